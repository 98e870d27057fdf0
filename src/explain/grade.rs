//! How hard a puzzle is: by the hardest technique that it needs, and then by the amount of work.
//! `docs/explaining.md` gives the formula.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::deduction::Move;
use super::techniques::Reason;
use super::{Rule, Techniques};
use crate::setting::Choice;
use crate::solve::Verdict;

/// The difficulty of a puzzle that is too hard to explain, and the most that any can have.
const CEILING: f64 = 10_000.0;
/// How much of the scale of difficulty each grade has, but the last.
const BAND: f64 = 100.0;
/// The most tables in an easy puzzle, and in a medium one.
const EASY_TABLES: usize = 1;
const MEDIUM_TABLES: usize = 4;
/// More steps in cases and rows in tables than this do not fit on a page.
const PAGE: usize = 70;

/// What a person must know to solve a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// A column or a times table with one unknown.
    Starter,
    /// Zero or nine, odd and even, sizes, and one small table.
    Easy,
    /// Relations between letters, the digits that are left, and a few tables.
    Medium,
    /// Chains of inequalities, long tables, and supposing.
    Hard,
    /// Supposing within supposing, or more trying than fits on a page.
    Expert,
}

impl Choice for Grade {
    const ALL: &[(&str, Grade)] = &[
        ("starter", Grade::Starter),
        ("easy", Grade::Easy),
        ("medium", Grade::Medium),
        ("hard", Grade::Hard),
        ("expert", Grade::Expert),
    ];
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// How hard a puzzle is. It has not been calibrated on people.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// It orders puzzles within and across grades: below 100 for a starter, from 100 if easy, and
    /// so on. It is 10,000 if the steps are too many to give.
    pub difficulty: f64,
    /// What a person must know.
    pub grade: Grade,
    /// The rules that the steps use.
    pub techniques: Techniques,
}

impl Rating {
    pub(super) const TOO_HARD: Rating =
        Rating { difficulty: CEILING, grade: Grade::Expert, techniques: Techniques::NONE };
}

/// A puzzle's verdict, with its rating if it has a solution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Grading {
    /// As the solver confirmed it.
    pub verdict: Verdict,
    /// `None` if there is no solution.
    #[serde(flatten)]
    pub rating: Option<Rating>,
}

/// What an argument asks of its reader.
pub(super) struct Load {
    hardest: Grade,
    techniques: Techniques,
    /// In half steps.
    work: usize,
    tables: usize,
    /// The cases, the steps in them, and the rows of tables.
    trying: usize,
    /// How many cases there are, at any depth.
    pub cases: usize,
}

impl Load {
    pub fn of(moves: &[Move]) -> Load {
        let techniques = Techniques::default();
        let mut load =
            Load { hardest: Grade::Starter, techniques, work: 0, tables: 0, trying: 0, cases: 0 };
        load.add(moves, 0);
        load
    }

    /// `depth` is how many suppositions the moves are in. The readings of a layout count as none,
    /// and neither does a list of solutions.
    fn add(&mut self, moves: &[Move], depth: usize) {
        for Move { deduction, .. } in moves {
            self.hardest = self.hardest.max(deduction.grade);
            self.techniques.add(deduction.rule);
            self.trying += usize::from(depth > 0);
            self.work += weight(deduction.rule);
            match &deduction.reason {
                Reason::Trial(trial) if trial.rows.len() > 1 => {
                    self.tables += 1;
                    self.trying += trial.rows.len();
                    self.work += trial.cost / 3;
                }
                Reason::Listing(trial) => {
                    self.cases += trial.fitting().count();
                    self.trying += trial.rows.len();
                    self.work += trial.cost / 3;
                }
                Reason::Cases(split) => {
                    let depth = depth + usize::from(deduction.grade >= Grade::Hard);
                    if depth > 1 {
                        self.hardest = Grade::Expert;
                    }
                    self.cases += split.branches.len();
                    self.trying += split.branches.len();
                    self.work += 2 * split.branches.len();
                    split.branches.iter().for_each(|branch| self.add(&branch.moves, depth));
                }
                _ => {}
            }
        }
    }

    pub fn add_answer(&mut self) {
        self.techniques.add(Rule::Answer);
    }

    pub fn grade(&self) -> Grade {
        self.hardest.max(match self.tables {
            _ if self.trying > PAGE => Grade::Expert,
            ..=EASY_TABLES => Grade::Starter,
            tables if tables <= MEDIUM_TABLES => Grade::Medium,
            _ => Grade::Hard,
        })
    }

    pub fn rating(&self) -> Rating {
        let grade = self.grade();
        let work = self.work as f64 / 2.0;
        // Below expert, any amount of work must stay within the grade's band.
        let extra = if grade == Grade::Expert { work } else { (BAND - 0.1) * work / (work + 30.0) };
        let difficulty = BAND * f64::from(grade as u8) + extra;
        let difficulty = ((difficulty * 10.0).round() / 10.0).min(CEILING);
        Rating { difficulty, grade, techniques: self.techniques }
    }

    /// For an argument that a limit has cut short.
    pub fn too_hard(&self) -> Rating {
        Rating { techniques: self.techniques, ..Rating::TOO_HARD }
    }
}

/// In half steps.
fn weight(rule: Rule) -> usize {
    match rule {
        Rule::Given | Rule::Allowed | Rule::LeadingZero | Rule::Answer => 0,
        Rule::DigitsTaken => 1,
        Rule::Carry | Rule::Calculation | Rule::Column | Rule::SameRow => 2,
        Rule::TwoColumns | Rule::Chain | Rule::CastingOutNines => 6,
        _ => 4,
    }
}
