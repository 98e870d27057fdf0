//! Backtracking for any puzzle: residues from the right, bounds from the left.
//!
//! `compile` turns the relations into a `program`, `plan` orders the unknowns, and a `machine`
//! walks the tree on the narrowest `number` type that fits. `cases` runs one machine after another.

mod cases;
mod compile;
mod filter;
mod machine;
mod meter;
mod number;
mod operator;
mod plan;
pub(super) mod program;
mod properties;
mod registers;
mod stage;

use num_bigint::BigInt;

pub(super) use cases::Cases;
pub(super) use compile::compile;
pub(crate) use filter::Filter;

use crate::error::Result;
use crate::puzzle::{Model, Unknown};
use crate::runtime::Watch;
use machine::{AnyMachine, Machine};
use plan::Plan;
use program::Program;

/// The search of one case of a puzzle, ready to run.
pub(crate) struct CaseSearch {
    base: u32,
    unknowns: Vec<Unknown>,
    blanks_differ: bool,
    program: Program,
    plan: Plan,
}

impl CaseSearch {
    pub(super) fn new(model: &Model, program: Program, watch: &Watch) -> Result<CaseSearch> {
        let plan = plan::plan(model, &program, watch)?;
        Ok(CaseSearch {
            base: model.base,
            unknowns: model.unknowns.clone(),
            blanks_differ: model.blanks_differ,
            program,
            plan,
        })
    }

    /// The expected number of nodes at the widest level, as a power of ten.
    pub(super) fn forecast(&self) -> f64 {
        self.plan.widest()
    }

    fn start(&self, watch: &Watch) -> Result<Box<dyn AnyMachine>> {
        Ok(match self.program.bits() {
            ..=63 => Box::new(Machine::<i64>::new(self, watch)?),
            64..=127 => Box::new(Machine::<i128>::new(self, watch)?),
            _ => Box::new(Machine::<BigInt>::new(self, watch)?),
        })
    }
}
