//! `cryptarith count`

use clap::Args;

use crate::cli::Status;
use crate::cli::batch::Batch;
use crate::cli::failure::Failure;
use crate::cli::render::{Finding, Format};
use crate::cli::report::Ending;
use crate::cli::style::plural;

/// Print the exact number of solutions
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith count \"TWO + TWO = FOUR\"
  cryptarith count --base 16 \"ABCD + EFGH = IJKL\"")]
pub struct Count {
    #[command(flatten)]
    batch: Batch,
}

impl Count {
    pub fn run(&self) -> Result<Status, Failure> {
        self.batch.run(&|puzzle, options, report| {
            let outcome = puzzle.count(options)?;
            // That format has nothing else to show.
            if report.format() == Format::Map
                && let Some(first) = outcome.solutions.first()
            {
                report.solution(first, false);
            }
            Ok(Ending::of(puzzle, &outcome, |no_solution| match outcome.count {
                Some(count @ 1..) => Finding::passed("count", plural(count, "solution")),
                _ => Finding::passed("count", format!("0; {no_solution}")),
            }))
        })
    }
}
