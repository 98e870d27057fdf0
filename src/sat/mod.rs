//! Formulas and solvers. Nothing here knows about puzzles.

pub(crate) mod answer;
mod builtin;
pub(crate) mod cnf;
pub(crate) mod dimacs;
pub(crate) mod drat;
mod external;

pub(crate) use builtin::{Branching, Builtin, unwritable};
use cnf::{Assignment, Lit};
pub(crate) use external::External;

use crate::error::Result;

/// A solver that holds a formula, to which clauses can be added between solves.
pub(crate) trait Solver {
    /// A model, or `None` if the formula is unsatisfiable.
    fn solve(&mut self) -> Result<Option<Assignment>>;

    fn add_clause(&mut self, clause: &[Lit]);
}
