//! `cryptarith solve`

use clap::Args;
use cryptarith::{Error, Options, Outcome, Puzzle, Verdict};

use super::Status;
use super::batch::Batch;
use super::failure::Failure;
use super::report::Report;

/// Print a solution, and say whether it is the only one
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith solve \"SEND + MORE = MONEY\"
  cryptarith solve --all \"TWO + TWO = FOUR\"
  cryptarith solve -f puzzles.txt --format json")]
pub struct Solve {
    /// List every solution, as it is found
    #[arg(long)]
    all: bool,
    /// List at most N solutions
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    batch: Batch,
}

impl Solve {
    pub fn run(&self) -> Result<Status, Failure> {
        let most = self.limit.unwrap_or(if self.all { usize::MAX } else { 1 });
        self.batch.run(&|puzzle, options, report| {
            let outcome = if most > 1 {
                list(puzzle, options, most, report)?
            } else {
                let outcome = puzzle.solve(options)?;
                outcome.solutions.iter().take(most).for_each(|one| report.solution(one, false));
                outcome
            };
            report.verdict(&outcome);
            Ok(match outcome.verdict {
                Verdict::Unique | Verdict::Multiple => Status::Passed,
                Verdict::None => Status::Failed,
                _ => Status::Stopped,
            })
        })
    }
}

fn list(
    puzzle: &Puzzle,
    options: &Options,
    most: usize,
    report: &mut Report,
) -> Result<Outcome, Error> {
    let mut solutions = puzzle.solutions(options);
    // An error ends the list, and `finish` gives it again.
    for solution in solutions.by_ref().take(most).map_while(Result::ok) {
        report.solution(&solution, true);
        if report.flush().is_break() {
            break;
        }
    }
    solutions.finish()
}
