//! Rules out every solution of a puzzle, so that "unsatisfiable" confirms their number.

use itertools::Itertools;

use super::Formula;
use crate::error::Result;
use crate::limits;
use crate::puzzle::{Puzzle, Solution};
use crate::runtime::Watch;
use crate::solve::{Options, Solutions, Wanted};

impl Puzzle {
    /// The formula that [`prove`](Self::prove) refutes: that of [`encode`](Self::encode), with a
    /// clause for each solution that rules it out.
    pub fn encode_blocked(&self, options: &Options) -> Result<Formula> {
        self.blocked(options, &options.watch()).map(|(formula, _)| formula)
    }

    /// That formula, and the solutions that it rules out.
    pub(super) fn blocked(
        &self,
        options: &Options,
        watch: &Watch,
    ) -> Result<(Formula, Vec<Solution>)> {
        let mut formula = Formula::new(self, options, watch)?;
        let solutions = formula.puzzle.solutions_to_block(options, watch)?;
        for solution in &solutions {
            formula.cnf.add(formula.map.block(solution.digits()));
        }
        formula.blocked = solutions.len();
        Ok((formula, solutions))
    }

    /// Every solution, in an order that does not depend on the engine.
    pub(super) fn solutions_to_block(
        &self,
        options: &Options,
        watch: &Watch,
    ) -> Result<Vec<Solution>> {
        let found = Solutions::new(self, &options.for_listing(), Wanted::All, watch.clone());
        let mut solutions: Vec<Solution> =
            found.take(limits::PROVED_SOLUTIONS.most + 1).try_collect()?;
        limits::PROVED_SOLUTIONS.check(solutions.len())?;
        solutions.sort_by(|a, b| a.digits().cmp(b.digits()));
        Ok(solutions)
    }
}
