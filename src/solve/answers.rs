//! Answers a puzzle's question over all of its solutions.
//!
//! `AB + BA = CDC. What is A × B?` has six solutions, in which the product is 24, 28 or 30. To show
//! the value in one solution would be a wrong answer.
//!
//! A few solutions are simply listed. Where there are many, the puzzle is solved again with the
//! values found so far ruled out, so the work grows with the values and not with the solutions.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::Zero;
use serde::Serialize;

use super::{Engine, Options, Outcome, Solutions, Verdict, Wanted};
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Asked, Expr, Puzzle, Solution, Tally, spelt};
use crate::runtime::Watch;

/// An expression with more values than this has no list of them.
pub(crate) const MOST_LISTED: usize = 1_000;
/// How many solutions are listed before the puzzle is set up again: about as many as take that long.
const ROUND_BY_SEARCH: usize = 4_096;
const ROUND_BY_SAT: usize = 64;

/// The answer to a puzzle's question. Values are written in the base that is asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// What the question asks for, if that is one number: the only value, the largest or smallest,
    /// how many values there are, or their sum or product.
    #[serde(rename = "answer", skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    /// Each expression that is asked for or shown, with its different values in rising order. One
    /// with more than 1,000 values is left out.
    #[serde(rename = "answers", serialize_with = "crate::json::as_map")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<(String, Vec<String>)>,
    /// The expressions that have no value in some solution, as `A / B` has none where B is 0.
    #[serde(skip)]
    pub sometimes_undefined: Vec<String>,
}

/// The different values of one expression. `None` stands for "undefined".
type Values = BTreeSet<Option<BigRational>>;

impl Puzzle {
    /// Whether it asks for values, a best value or a tally, and not only for its solutions.
    pub fn has_question(&self) -> bool {
        let rules = self.rules();
        !self.asked().is_empty() || rules.goal.is_some() || rules.tally.is_some()
    }

    /// Adds the answer to an outcome of this puzzle. A stop leaves it without one.
    pub(crate) fn answer(
        &self,
        mut outcome: Outcome,
        options: &Options,
        watch: &Watch,
    ) -> Result<Outcome> {
        if !self.has_question() {
            return Ok(outcome);
        }
        // A solution's own puzzle is held to the best value of the goal.
        let puzzle = outcome.solutions.first().map_or(self, Solution::puzzle).clone();
        let answered = match outcome.verdict {
            Verdict::Unknown => return Ok(outcome),
            Verdict::None if self.rules().tally != Some(Tally::Count) => return Ok(outcome),
            _ => Inquiry { puzzle: &puzzle, options, watch }.run(&mut outcome),
        };
        match answered {
            Ok(answer) => outcome.answer = Some(answer),
            Err(error) if error.is_stop() => {}
            Err(error) => return Err(error),
        }
        Ok(outcome)
    }
}

struct Inquiry<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    watch: &'a Watch,
}

impl Inquiry<'_> {
    /// It also fills in the outcome's count, if it comes to know that.
    fn run(&self, outcome: &mut Outcome) -> Result<Answer> {
        let (asked, rules) = (self.puzzle.asked(), self.puzzle.rules());
        let is_known = outcome.count == Some(outcome.solutions.len() as u64);
        let (first, are_all) = match is_known || asked.is_empty() {
            true => (outcome.solutions.clone(), is_known),
            false => self.round(self.puzzle)?,
        };
        if are_all {
            outcome.count = Some(first.len() as u64);
        }
        let mut all_values = Vec::new();
        for Asked { expr, .. } in asked {
            let mut values = self.values_in(expr, &first)?;
            if !are_all {
                self.complete(expr, &mut values)?;
            }
            all_values.push(values);
        }

        // `Find the largest X` shows X too, but a further expression would be what is asked for.
        let subjects = asked.iter().zip(&all_values);
        let subjects =
            subjects.filter(|(one, _)| Some(&one.expr) != self.puzzle.goal_expr()).collect_vec();
        let number = match (rules.tally, &subjects[..]) {
            (Some(Tally::Count), []) => Some(whole(self.solution_count(outcome)?)),
            (Some(tally), [(_, values)]) if values.len() <= MOST_LISTED => {
                tallied(tally, values.iter().flatten())?
            }
            (Some(tally), [(one, _)]) => {
                tallied(tally, self.all_tuples(&[&one.expr])?.iter().flatten())?
            }
            (Some(Tally::Count), several) => {
                let exprs = several.iter().map(|(one, _)| &one.expr).collect_vec();
                Some(whole(self.all_tuples(&exprs)?.len() as u64))
            }
            (None, []) => self.puzzle.optimum().cloned(),
            (None, [(_, values)]) => values.iter().exactly_one().ok().cloned().flatten(),
            _ => None,
        };

        let spell =
            |value: &BigRational| spelt(value, rules.answer_base.unwrap_or(self.puzzle.base()));
        let mut answer = Answer { number: number.as_ref().map(spell), ..Answer::default() };
        for (one, values) in asked.iter().zip(&all_values) {
            if values.len() <= MOST_LISTED {
                answer
                    .values
                    .push((one.text.clone(), values.iter().flatten().map(spell).collect()));
            }
            if values.contains(&None) {
                answer.sometimes_undefined.push(one.text.clone());
            }
        }
        Ok(answer)
    }

    fn solutions(&self, puzzle: &Puzzle, wanted: Wanted) -> Solutions {
        Solutions::new(puzzle, self.options, wanted, self.watch.clone())
    }

    /// Some solutions, and whether they are all that there are.
    fn round(&self, puzzle: &Puzzle) -> Result<(Vec<Solution>, bool)> {
        let by_sat = self.options.chosen_engine()? == Engine::Sat;
        let most = if by_sat { ROUND_BY_SAT } else { ROUND_BY_SEARCH };
        let found: Vec<_> = self.solutions(puzzle, Wanted::All).take(most).try_collect()?;
        let are_all = found.len() < most;
        Ok((found, are_all))
    }

    fn value(&self, expr: &Expr, solution: &Solution) -> Result<Option<BigRational>> {
        self.puzzle.value_of(expr, solution.digits(), self.watch)
    }

    fn values_in(&self, expr: &Expr, solutions: &[Solution]) -> Result<Values> {
        solutions.iter().map(|solution| self.value(expr, solution)).collect()
    }

    /// Adds the values that are missing, or enough of them to pass `MOST_LISTED`.
    fn complete(&self, expr: &Expr, values: &mut Values) -> Result<()> {
        // Ruling values out would also rule out the solutions in which there is none.
        if !is_always_defined(expr) {
            for solution in self.solutions(self.puzzle, Wanted::All) {
                values.insert(self.value(expr, &solution?)?);
                if values.len() > MOST_LISTED {
                    break;
                }
            }
            return Ok(());
        }
        while values.len() <= MOST_LISTED {
            let known = values.iter().flatten().map(BigRational::to_integer);
            let (found, are_all) = self.round(&self.puzzle.avoiding(expr, known))?;
            values.extend(self.values_in(expr, &found)?);
            if are_all {
                break;
            }
        }
        Ok(())
    }

    fn solution_count(&self, outcome: &mut Outcome) -> Result<u64> {
        if outcome.count.is_none() {
            outcome.count = self.solutions(self.puzzle, Wanted::All).count_all()?.count;
        }
        outcome.count.ok_or_else(Error::stopped)
    }

    /// The different tuples of values, over the solutions in which all are defined.
    fn all_tuples(&self, exprs: &[&Expr]) -> Result<HashSet<Vec<BigRational>>> {
        let mut tuples = HashSet::new();
        for solution in self.solutions(self.puzzle, Wanted::All) {
            let solution = solution?;
            let values = exprs.iter().map(|expr| self.value(expr, &solution));
            let tuple: Option<Vec<_>> = values.collect::<Result<_>>()?;
            tuples.extend(tuple);
            limits::TALLIED_VALUES.check(tuples.len() * exprs.len())?;
        }
        Ok(tuples)
    }
}

fn whole(number: u64) -> BigRational {
    BigRational::from_integer(number.into())
}

/// A sum or product of no values is no answer.
fn tallied<'a>(
    tally: Tally,
    values: impl Iterator<Item = &'a BigRational>,
) -> Result<Option<BigRational>> {
    let values = values.collect_vec();
    Ok(match tally {
        Tally::Count => Some(whole(values.len() as u64)),
        _ if values.is_empty() => None,
        Tally::Product if values.iter().any(|value| value.is_zero()) => Some(whole(0)),
        Tally::Sum => {
            check_size(values.iter().map(|value| value.denom().bits() - 1).sum())?;
            Some(values.into_iter().sum())
        }
        Tally::Product => {
            check_size(
                values.iter().map(|value| value.numer().bits() + value.denom().bits()).sum(),
            )?;
            Some(values.into_iter().product())
        }
    })
}

fn check_size(bits: u64) -> Result<()> {
    limits::REDUCED_DIGITS.check((bits as f64 * std::f64::consts::LOG10_2) as usize)
}

/// Whether it has a value, and a whole one, whatever the digits.
fn is_always_defined(expr: &Expr) -> bool {
    match expr {
        Expr::Word(_) | Expr::Constant(_) => true,
        Expr::Sum(terms) => terms.iter().all(|(_, term)| is_always_defined(term)),
        Expr::Product(factors) => factors.iter().all(is_always_defined),
        _ => false,
    }
}
