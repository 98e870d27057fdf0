//! `cryptarith solve`

use clap::Args;
use cryptarith::{Error, Options, Outcome, Puzzle, Verdict};

use crate::cli::Status;
use crate::cli::batch::Batch;
use crate::cli::failure::Failure;
use crate::cli::render::Finding;
use crate::cli::report::{Ending, Report};
use crate::cli::style::plural;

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
                for solution in outcome.solutions.iter().take(most) {
                    report.solution(solution, false);
                }
                outcome
            };
            Ok(Ending::of(puzzle, &outcome, |no_solution| match (outcome.verdict, outcome.count) {
                (Verdict::None, _) => Finding::failed("none", no_solution),
                (Verdict::Unique, _) => Finding::passed("unique", "exactly one solution"),
                (_, Some(count)) => Finding::passed("multiple", plural(count, "solution")),
                (_, None) => {
                    Finding::passed("multiple", "there are more solutions; --all lists them")
                }
            }))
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
    let mut is_empty = true;
    // An error ends the list, and `finish` gives it again.
    for solution in solutions.by_ref().take(most).map_while(Result::ok) {
        report.solution(&solution, true);
        is_empty = false;
        if report.flush().is_break() {
            break;
        }
    }
    let outcome = solutions.finish()?;
    // A search for the best value that was stopped has only its best so far.
    if is_empty && let Some(best) = outcome.solutions.first() {
        report.solution(best, true);
    }
    Ok(outcome)
}
