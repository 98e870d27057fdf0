//! Finds the best value of a puzzle's goal, by solving it again under tighter and tighter bounds.
//!
//! Each round lists a few solutions past a bound. If they run out, the best of them is the best of
//! all. Rounds that ask for anything better take turns with rounds that halve the open range, so
//! their number grows with the digits of the value, and not with the number of solutions.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::{Engine, Options, Solutions, Wanted};
use crate::error::{Error, Result};
use crate::puzzle::{Objective, Puzzle, Solution, magnitude};
use crate::runtime::Watch;

/// How many solutions a round lists: about as many as take the time of setting the engine up.
const ROUND_BY_SEARCH: usize = 512;
const ROUND_BY_SAT: usize = 16;

pub(super) struct Climb<'a> {
    puzzle: &'a Puzzle,
    objective: &'a Objective,
    options: &'a Options,
    watch: &'a Watch,
    /// The highest score so far, with a solution that has it.
    best: Option<(BigRational, Solution)>,
}

/// How a round ended.
#[derive(PartialEq, Eq)]
enum Round {
    Empty,
    Exhausted,
    Unfinished,
}

impl<'a> Climb<'a> {
    /// `None` if the puzzle has no goal that is still open.
    pub fn new(puzzle: &'a Puzzle, options: &'a Options, watch: &'a Watch) -> Option<Self> {
        Some(Climb { puzzle, objective: puzzle.open_objective()?, options, watch, best: None })
    }

    /// The best value so far, with a solution that has it.
    pub fn best(self) -> Option<(BigRational, Solution)> {
        self.best.map(|(score, solution)| (self.objective.oriented(score), solution))
    }

    /// Goes on until `best` is the best of all.
    pub fn run(&mut self) -> Result<()> {
        let digits = magnitude(&self.objective.expr, self.puzzle.base()) as u32 + 1;
        let mut ceiling = BigRational::from(BigInt::from(10).pow(digits));
        loop {
            let better = self.puzzle.scoring_above(self.score());
            if self.round(&better)? != Round::Unfinished {
                return Ok(());
            }
            let Some(score) = self.score() else { return Ok(()) };
            let middle = halfway(score, &ceiling);
            match self.round(&self.puzzle.scoring_above(Some(&middle)))? {
                Round::Empty => ceiling = middle,
                Round::Exhausted => return Ok(()),
                Round::Unfinished => {}
            }
        }
    }

    fn score(&self) -> Option<&BigRational> {
        self.best.as_ref().map(|(score, _)| score)
    }

    fn round(&mut self, bounded: &Puzzle) -> Result<Round> {
        let by_sat = self.options.chosen_engine()? == Engine::Sat;
        let most = if by_sat { ROUND_BY_SAT } else { ROUND_BY_SEARCH };
        let mut seen = 0;
        for solution in
            Solutions::new(bounded, self.options, Wanted::Few, self.watch.clone()).take(most)
        {
            let solution = solution?;
            let value = bounded.value_of(&self.objective.expr, solution.digits(), self.watch)?;
            let value =
                value.ok_or_else(|| Error::internal("a solution gives the goal no value"))?;
            let score = self.objective.oriented(value);
            if self.score().is_none_or(|best| score > *best) {
                self.best = Some((score, solution));
            }
            seen += 1;
        }
        Ok(match seen {
            0 => Round::Empty,
            _ if seen < most => Round::Exhausted,
            _ => Round::Unfinished,
        })
    }
}

/// A whole number where there is room for one, which keeps the bound's relation simple.
fn halfway(low: &BigRational, high: &BigRational) -> BigRational {
    let middle = (low + high) / BigInt::from(2);
    if middle.floor() > *low { middle.floor() } else { middle }
}

impl Puzzle {
    /// The puzzle with its goal, if it has one, held to the best value.
    pub(crate) fn settled(&self, options: &Options, watch: &Watch) -> Result<Puzzle> {
        let Some(mut climb) = Climb::new(self, options, watch) else { return Ok(self.clone()) };
        climb.run()?;
        Ok(climb.best().map_or(self.clone(), |(value, _)| self.held_to(value)))
    }
}
