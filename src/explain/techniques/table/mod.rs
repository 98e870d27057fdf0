//! Trying, in a table. Each row takes a digit for a letter or two, and follows it through a few
//! facts until it fails or fits. In AB + B = BA, once B is one more than A:
//!
//! | A | B | B + B | |
//! |---|---|---|---|
//! | 6 | 7 | 7 + 7 = 14 | it must end in 6 |
//! | 8 | 9 | 9 + 9 = 18 | fits |
//!
//! This file looks for the table that tells the most for the least work.

mod fact;
mod listing;
mod trial;

use itertools::Itertools;
use num_traits::Zero;

use super::links::is_linked;
use super::reduced::Reduced;
use super::{Reason, Scene};
use crate::explain::board::{Link, Touched, Var};
use crate::explain::deduction::{Cite, Deduction, Gain};
use crate::explain::facts::Scope;
use crate::explain::values::Values;
use crate::explain::{Grade, Rule};
use crate::puzzle::worked::Origin;
use crate::puzzle::{Cell, Expr};
use fact::Fact;
pub(in crate::explain) use listing::listing;
pub(in crate::explain) use trial::{Fault, Trial, Try, Work};

const SMALL: usize = 5;
const LARGE: usize = 10;
/// The most facts that one row is followed through.
const MOST_FACTS: usize = 3;
/// The most digits among which a person looks for a pair at a glance.
const MOST_ROOM: usize = 4;

/// A table of one row, with nothing to choose: 1234 × 5 = 6170, so the row is 6170.
pub(super) fn calculation(scene: &Scene) -> Option<Deduction> {
    let is_known = |vars: &[Var]| vars.iter().all(|&var| !scene.board.is_open(var));
    // A whole equation comes after its endings, and says more.
    let wholes = scene.wholes().filter(|(_, whole)| is_known(&whole.inputs)).collect_vec();
    wholes.into_iter().sorted_by_key(|(_, whole)| whole.scope != Scope::All).find_map(
        |(index, whole)| {
            let mut grade = Grade::Starter;
            if let (Scope::Quotient, Expr::Divide(_, divisor)) = (whole.scope, &whole.relation.left)
            {
                scene
                    .facts
                    .puzzle
                    .value_of(divisor, &scene.board.digits(), scene.watch)
                    .ok()?
                    .filter(|value| !value.is_zero())?;
                // To divide by a long number is no more than a times table, if it gives one digit.
                let is_long = |expr: &Expr| matches!(expr, Expr::Word(word) if word.len() > 1);
                if is_long(divisor) && is_long(&whole.relation.right) {
                    grade = Grade::Easy;
                }
            }
            let trial = Trial::new().then(Work::Whole(index), 1, scene)?;
            let is_news = !trial.vars.is_empty() || trial.fitting().next().is_none();
            (is_news && grade <= scene.hardest).then(|| Deduction {
                rule: Rule::Calculation,
                grade,
                ..deduction(trial, scene)
            })
        },
    )
}

pub(super) fn small(scene: &Scene) -> Option<Deduction> {
    best(SMALL, scene)
}

pub(super) fn large(scene: &Scene) -> Option<Deduction> {
    best(
        if scene.hardest > Grade::Easy { LARGE } else { SMALL },
        &Scene { changed: Touched::ALL, ..*scene },
    )
}

fn best(most_rows: usize, scene: &Scene) -> Option<Deduction> {
    // A link says what its column does, in fewer words.
    let columns = |one: &Reduced| !is_linked(one, scene);
    let usable = Fact::all(columns, |scope| scope != Scope::Quotient, &scene.board.links, scene);
    let mut planner = Planner { scene, usable: &usable, most_rows, best: None };
    for (index, fact) in usable.iter().enumerate() {
        if scene.changed.concerns(fact.touched) {
            planner.add(&Trial::new(), &[index]);
        }
    }
    Some(deduction(planner.best?.1, scene))
}

struct Planner<'a> {
    scene: &'a Scene<'a>,
    usable: &'a [Fact],
    most_rows: usize,
    best: Option<(Merit, Trial)>,
}

/// The larger the better: first whether it settles something, then an easier grade, and then how
/// much it tells for each cell.
type Merit = (bool, std::cmp::Reverse<Grade>, usize);

impl Planner<'_> {
    /// Works the last fact of `used` into the trial.
    fn add(&mut self, trial: &Trial, used: &[usize]) {
        let fact = &self.usable[used[used.len() - 1]];
        for longer in fact.worked_into(trial, self.most_rows, self.scene) {
            self.go_on(longer, used);
        }
    }

    fn go_on(&mut self, trial: Trial, used: &[usize]) {
        self.consider(&trial, used.len());
        if trial.fitting().nth(1).is_none() || used.len() >= MOST_FACTS {
            return;
        }
        let known = Touched::of(trial.vars.iter().copied());
        for (index, fact) in
            self.usable.iter().enumerate().filter(|(index, _)| !used.contains(index))
        {
            if fact.touched.meets(known) {
                self.add(&trial, &[used, &[index]].concat());
            } else if let Work::Link(link, _) = &fact.work
                && self.is_cramped(link, &trial)
                && let Some(longer) =
                    trial.clone().then(Work::Room(link.clone()), self.most_rows, self.scene)
            {
                self.consider(&longer, used.len() + 1);
            }
        }
    }

    /// Whether each row leaves only a few digits for the two letters of a link.
    fn is_cramped(&self, link: &Link, trial: &Trial) -> bool {
        let board = self.scene.board;
        link.pair().is_some_and(|[a, b]| {
            let room = |row| trial.left(row, a, board).or(trial.left(row, b, board)).len();
            board.is_open(a)
                && board.is_open(b)
                && trial.fitting().all(|row| room(row) <= MOST_ROOM)
        })
    }

    fn consider(&mut self, trial: &Trial, facts: usize) {
        let board = self.scene.board;
        let last = trial.works.len() - 1;
        let has_told =
            facts == 1 || trial.rows.iter().any(|row| row.fault.is_some_and(|(at, _)| at == last));
        let grade = grade(trial, facts);
        if !has_told || grade > self.scene.hardest || trial.rows.len() < 2 {
            return;
        }
        let mut gain = Gain::Little;
        let mut told = 0;
        for (var, values) in conclusions(trial, self.scene) {
            gain = gain.max(Gain::of(board.left(var), values));
            told += (board.left(var).doubt() - values.doubt()) as usize;
        }
        // To try carries, or follow rows through several facts, is worth it only if that settles something.
        let is_carry = |work: &&Work| matches!(work, &&Work::Choose(var) if !board.is_digit(var));
        let carries = trial.works.iter().filter(is_carry).count();
        if (facts > 1 || carries > 0) && gain < Gain::Settles {
            return;
        }
        // A table that leaves one row ends the trying, however many letters it has.
        let told = if trial.fitting().nth(1).is_none() { 1000 } else { told };
        // It is more natural to try a letter than a carry, and to add up than to work backwards.
        let is_backwards = |work: &&Work| match **work {
            Work::Column(index, Some(var)) => {
                self.scene.facts.columns[index].result != Cell::Unknown(var as u16)
            }
            _ => false,
        };
        let cost =
            4 + trial.cost + 4 * carries + 3 * trial.works.iter().filter(is_backwards).count();
        let merit = (gain == Gain::Settles, std::cmp::Reverse(grade), 100 * told / cost);
        if gain >= self.scene.least_gain && self.best.as_ref().is_none_or(|(best, _)| merit > *best)
        {
            self.best = Some((merit, trial.clone()));
        }
    }
}

fn grade(trial: &Trial, facts: usize) -> Grade {
    let counts_digits_left = matches!(trial.works.last(), Some(Work::Room(_)));
    match (trial.rows.len(), facts) {
        (..=SMALL, ..=2) if !counts_digits_left => Grade::Easy,
        (..=SMALL, _) | (_, 1) => Grade::Medium,
        _ => Grade::Hard,
    }
}

/// The values that each variable has in the rows that fit.
fn conclusions(trial: &Trial, scene: &Scene) -> impl Iterator<Item = (Var, Values)> {
    let values =
        |var| trial.fitting().filter_map(|row| trial.value(row, var, scene.board)).collect();
    trial.vars.iter().map(move |&var| (var, values(var)))
}

/// A deduction with the facts and premises of a trial, and as yet no conclusion.
fn resting_on(trial: &Trial, scene: &Scene) -> Deduction {
    let (facts, board) = (scene.facts, scene.board);
    let mut deduction = Deduction::new(Rule::Trial, Grade::Easy, Reason::Rules);
    for work in &trial.works {
        match *work {
            Work::Choose(var) => deduction.needs_all(var, board),
            Work::Column(index, _) => {
                deduction =
                    deduction.citing(Cite::Column(index), &facts.columns[index].vars, board);
            }
            Work::Whole(index) => {
                deduction = deduction.citing(Cite::Whole(index), &facts.wholes[index].vars, board);
            }
            Work::Link(ref link, _) => {
                deduction = deduction.citing(Cite::Link(link.clone()), &link.vars(), board);
            }
            Work::Room(ref link) => {
                link.pair().iter().flatten().for_each(|&var| deduction.needs_all(var, board));
                deduction.cites.push(Cite::Link(link.clone()));
            }
        }
    }
    for row in &trial.rows {
        if let Some((_, Fault::RuledOut(var, value))) = row.fault {
            deduction.needs_not(var, value, board);
        }
    }
    deduction
}

fn deduction(trial: Trial, scene: &Scene) -> Deduction {
    let board = scene.board;
    let mut deduction = resting_on(&trial, scene);
    conclusions(&trial, scene).for_each(|(var, values)| deduction.narrow(var, values, board));
    deduction.grade = grade(&trial, deduction.cites.len());
    deduction.rule = rule(&deduction.cites, scene);
    let is_dead_end = trial.fitting().next().is_none();
    deduction.reason = Reason::Trial(trial);
    if is_dead_end { deduction.contradicting() } else { deduction }
}

/// A few tables have names of their own.
fn rule(cites: &[Cite], &Scene { facts, .. }: &Scene) -> Rule {
    let wholes = cites.iter().filter_map(|cite| match *cite {
        Cite::Whole(index) => Some(&facts.wholes[index]),
        _ => None,
    });
    let mut rules = wholes.filter_map(|whole| {
        match (whole.scope, whole.relation.origin, &whole.relation.left) {
            (Scope::DigitSumTest, ..) => Some(Rule::CastingOutNines),
            (Scope::All, Origin::RootStep { row: 0 }, Expr::Product(_)) => Some(Rule::FirstPower),
            _ => None,
        }
    });
    rules.next().unwrap_or(Rule::Trial)
}
