//! Explains a puzzle as a teacher would, gives hints, and says how hard it is.
//!
//! ```
//! use cryptarith::{Options, Puzzle, Verdict};
//!
//! let puzzle: Puzzle = "SEND + MORE = MONEY".parse()?;
//! let explanation = puzzle.explain(&Options::default())?;
//! assert_eq!(explanation.verdict, Verdict::Unique);
//! assert!(explanation.steps.iter().any(|step| step.text.contains("So M = 1")));
//! assert_eq!(explanation.rating, Some(puzzle.grade(&Options::default())?));
//! # Ok::<(), cryptarith::Error>(())
//! ```
//!
//! To show steps, flatten them with [`lines`], and print those with [`text`] or [`html`].

// The puzzle is cut into `facts`. The `techniques` look at those on a `board` of what is known,
// and each returns a `deduction`. The `search` strings deductions into an `argument`, from which
// come the `grade` and, through the `voice`, the steps. None of them sees a solution from the
// solver, which only has the last word, in `confirm`.

mod argument;
mod board;
mod clashes;
mod confirm;
mod deduction;
mod facts;
mod grade;
mod guesses;
mod hint;
mod lines;
mod rule;
mod search;
mod step;
mod techniques;
mod values;
mod voice;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::puzzle::{Puzzle, Solution};
use crate::runtime::Watch;
use crate::solve::{Answer, Options, Outcome, Verdict};
use argument::Argument;
pub(crate) use clashes::{Carry, Referee};
use facts::Facts;
pub use grade::{Grade, Grading, Rating};
pub(crate) use guesses::{Guess, judged};
pub use hint::Hint;
pub(crate) use hint::hint;
pub use lines::{Line, html, lines, text};
pub(crate) use lines::{LineKind, escaped, wrapped};
pub use rule::{Rule, Techniques};
use search::{Aim, End};
pub use step::{Case, Left, Row, Site, Step, Table};
use voice::Narrator;

/// The steps by which a person solves a puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// As the solver confirmed it. It is unknown if the work was stopped.
    pub verdict: Verdict,
    /// How hard the puzzle is; `None` if it has no solution, or the work was stopped.
    #[serde(flatten)]
    pub rating: Option<Rating>,
    /// Whether the steps reach the verdict or the answer. If not, they are the steps so far.
    pub complete: bool,
    /// The limit that made the puzzle too hard to explain, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub too_hard: Option<String>,
    /// Sentences to read first, if the steps need any.
    pub preface: Vec<String>,
    /// The puzzle on one line with each blank under its [name](Left::name), if it has blanks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbered: Option<String>,
    /// The values that each carry can have before the first step.
    #[serde(serialize_with = "step::by_name")]
    pub carries: Vec<Left>,
    /// The argument.
    pub steps: Vec<Step>,
    /// The solutions that the steps reach. If they stop sooner, it is the solver's first one or two.
    #[serde(skip)]
    pub solutions: Vec<Solution>,
    /// How many solutions there are, if that is known.
    #[serde(skip)]
    pub count: Option<u64>,
    /// JSON has the same solutions as it has for `solve`.
    #[serde(rename = "solutions")]
    first_solutions: Vec<Solution>,
    /// The answer to the puzzle's question, if it has one.
    #[serde(flatten)]
    pub answer: Option<Answer>,
}

impl Explanation {
    fn empty() -> Explanation {
        Explanation {
            verdict: Verdict::Unknown,
            rating: None,
            complete: false,
            too_hard: None,
            preface: Vec::new(),
            numbered: None,
            carries: Vec::new(),
            steps: Vec::new(),
            solutions: Vec::new(),
            count: None,
            first_solutions: Vec::new(),
            answer: None,
        }
    }

    fn take_verdict(&mut self, outcome: Outcome) {
        self.verdict = outcome.verdict;
        self.count = self.count.or(outcome.count);
        if self.solutions.is_empty() {
            self.solutions = outcome.solutions.clone();
        }
        self.first_solutions = outcome.solutions;
        self.answer = outcome.answer;
    }
}

impl Puzzle {
    /// The steps by which a person solves the puzzle, or shows that it has no solution or several.
    /// If it asks a question, they end with the answer.
    ///
    /// If the work is stopped, the verdict is unknown and the steps are those so far.
    pub fn explain(&self, options: &Options) -> Result<Explanation> {
        let mut explanation = Explanation::empty();
        match explain(self, options, Output::Steps, &mut explanation) {
            Err(error) if !error.is_stop() => Err(error),
            _ => Ok(explanation),
        }
    }

    /// How hard the puzzle is, going by its [explanation](Self::explain). It does not depend on
    /// time or on the letters' names. It is an error if the puzzle has no solution, or if the work
    /// is stopped.
    pub fn grade(&self, options: &Options) -> Result<Rating> {
        let rating = self.assess(options)?.rating;
        rating.ok_or_else(|| Error::usage("the puzzle has no solution, so it has no grade"))
    }

    /// The verdict, and the [grade](Self::grade) if there is a solution. If the work is stopped,
    /// that is an error.
    pub fn assess(&self, options: &Options) -> Result<Grading> {
        let mut explanation = Explanation::empty();
        explain(self, options, Output::Rating, &mut explanation)?;
        Ok(Grading { verdict: explanation.verdict, rating: explanation.rating })
    }

    /// The [grade](Self::grade), if the puzzle has a solution and is no harder than `hardest`.
    /// It gives up early on harder ones, and does not have the solver confirm the verdict.
    /// It may also give up on an easier one that has several solutions, since it cannot tell
    /// beforehand that its cases only list them.
    #[doc(hidden)]
    pub fn grade_up_to(&self, hardest: Grade, options: &Options) -> Result<Option<Rating>> {
        let rating = match Facts::of(self) {
            Ok(facts) if hardest < Grade::Expert && !self.has_question() => {
                let watch = &options.watch();
                let argument = Argument::up_to(hardest, &facts, watch);
                watch.check()?;
                argument.filter(|one| one.end == End::Solved).map(|one| one.load.rating())
            }
            _ => self.assess(options)?.rating,
        };
        Ok(rating.filter(|rating| rating.grade <= hardest))
    }
}

#[derive(PartialEq)]
enum Output {
    Steps,
    Rating,
}

/// Fills in `explanation` as far as it gets. The verdict and rating come last.
fn explain(
    asked: &Puzzle,
    options: &Options,
    output: Output,
    explanation: &mut Explanation,
) -> Result<()> {
    let watch = &options.watch();
    let settled = &asked.settled(options, watch)?;
    let solve = || match output {
        Output::Steps => confirm::answered(settled, options, watch),
        Output::Rating => confirm::outcome(settled, options, watch),
    };
    // Of a few solutions, a person finds the best by finding them all.
    let listed = confirm::without_goal_if_few(asked, options, watch)?;
    let facts = match Facts::of(listed.as_ref().unwrap_or(settled)) {
        Ok(facts) => facts,
        Err(limit) => {
            let outcome = solve()?;
            explanation.too_hard = Some(limit.to_string());
            explanation.rating =
                Some(Rating::TOO_HARD).filter(|_| outcome.verdict != Verdict::None);
            explanation.take_verdict(outcome);
            return Ok(());
        }
    };
    // Steps that stop at the answer would not notice that there is no solution at all.
    let early = if facts.asked.is_empty() || listed.is_some() { None } else { Some(solve()?) };
    let has_answer = early.as_ref().is_some_and(|outcome| outcome.verdict != Verdict::None);
    let aim = if has_answer { Aim::Answer } else { Aim::Solutions };
    let mut argument = Argument::simplest(aim, &facts, watch);
    if output == Output::Steps {
        tell(&argument, &facts, watch, explanation);
    }
    watch.check()?;

    let outcome = early.map_or_else(solve, Ok)?;
    let own = listed.as_ref().map(|open| confirm::outcome(open, options, watch)).transpose()?;
    let reached = confirm::solutions(&argument, own.as_ref().unwrap_or(&outcome), &facts, watch)?;
    explanation.complete = argument.end != End::Open;
    if explanation.complete && asked.has_question() && outcome.verdict != Verdict::None {
        argument.load.add_answer();
        let candidates = if listed.is_some() { &reached[..] } else { &[] };
        voice::end_with_answer(&mut explanation.steps, settled, &outcome, candidates, watch);
    }
    if argument.end == End::Solved && listed.is_none() {
        explanation.count = Some(reached.len() as u64);
        explanation.solutions = reached;
    }
    explanation.too_hard = argument.limit()?.map(|limit| limit.error().to_string());
    let rating =
        if explanation.complete { argument.load.rating() } else { argument.load.too_hard() };
    explanation.rating = Some(rating).filter(|_| outcome.verdict != Verdict::None);
    explanation.take_verdict(outcome);
    Ok(())
}

fn tell(argument: &Argument, facts: &Facts, watch: &Watch, explanation: &mut Explanation) {
    let narrator = Narrator::new(facts, watch);
    let mut board = facts.board();
    explanation.numbered = narrator.numbered();
    explanation.carries = narrator.carries(&board);
    explanation.steps = narrator.steps(&argument.moves, &mut board);
    explanation.preface = narrator.preface(&explanation.steps);
}
