//! Has the solver confirm what an explanation reached. A disagreement is a fault in the library.

use itertools::Itertools;

use super::board::Board;
use super::facts::Facts;
use crate::error::{Error, Result};
use crate::puzzle::{Puzzle, Solution};
use crate::runtime::Watch;
use crate::solve::{Options, Outcome, Solutions, Verdict, Wanted};

/// What an explanation reached.
pub(super) struct Claim<'a> {
    pub facts: &'a Facts,
    /// As it stands after the last step.
    pub board: &'a Board<'a>,
    /// By variable, perhaps with repeats.
    pub solutions: &'a [Vec<u8>],
    /// There are no other solutions.
    pub is_complete: bool,
}

/// The solver's answer, which is never unknown.
pub(super) fn outcome(puzzle: &Puzzle, options: &Options, watch: &Watch) -> Result<Outcome> {
    let options = Options { bulk: true, ..options.clone() };
    let outcome = Solutions::new(puzzle, &options, Wanted::Few, watch.clone()).finish()?;
    if outcome.verdict == Verdict::Unknown {
        return Err(Error::stopped());
    }
    Ok(outcome)
}

impl Claim<'_> {
    pub fn checked_solutions(&self, puzzle: &Puzzle, watch: &Watch) -> Result<Vec<Solution>> {
        let mut checked = Vec::new();
        for by_var in self.solutions.iter().unique() {
            let mut digits = vec![0; by_var.len()];
            for (&old, &digit) in self.facts.old_index.iter().zip(by_var) {
                digits[old] = digit;
            }
            let solution = Solution::checked(puzzle, digits, watch)?;
            checked.push(
                solution
                    .ok_or_else(|| Error::internal("an explanation reached a false solution"))?,
            );
        }
        Ok(checked)
    }

    /// The verdict.
    pub fn confirmed(&self, puzzle: &Puzzle, options: &Options, watch: &Watch) -> Result<Verdict> {
        let outcome = outcome(puzzle, options, watch)?;
        let own = match self.solutions.iter().unique().count() {
            0 => Verdict::None,
            1 => Verdict::Unique,
            _ => Verdict::Multiple,
        };
        let allows_all = outcome.solutions.iter().all(|solution| self.allows(solution));
        if !allows_all || (self.is_complete && own != outcome.verdict) {
            return Err(Error::internal("the explanation and the solver disagree"));
        }
        Ok(outcome.verdict)
    }

    fn allows(&self, solution: &Solution) -> bool {
        let by_var = self.facts.old_index.iter().map(|&old| solution.digits()[old]).collect_vec();
        if self.is_complete {
            return self.solutions.contains(&by_var);
        }
        by_var.iter().enumerate().all(|(var, &digit)| self.board.left(var).has(digit.into()))
    }
}
