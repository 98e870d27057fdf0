//! `cryptarith count`

use clap::Args;

use super::Status;
use super::batch::Batch;
use super::failure::Failure;
use super::report::stopped;
use super::style::plural;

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
            let (word, status, meaning) = match outcome.count {
                Some(0) => ("count", Status::Passed, format!("0; {}", report.no_solution())),
                Some(count) => ("count", Status::Passed, plural(count, "solution")),
                None => ("unknown", Status::Stopped, stopped(&outcome).into()),
            };
            report.solution_if_map(outcome.solutions.first());
            report.conclude(&outcome, word, status, &meaning);
            Ok(status)
        })
    }
}
