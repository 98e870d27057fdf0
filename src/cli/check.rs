//! `cryptarith check`

use clap::Args;
use cryptarith::{Error, ErrorKind, Options, Outcome, Puzzle, Solution, Verdict};
use itertools::Itertools;

use super::batch::Batch;
use super::failure::Failure;
use super::report::{Report, stopped};
use super::style::listed;
use super::{Status, json};

/// Check that a puzzle is ideal: one solution, in which every digit occurs
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith check \"PLACE + DOOM = REDID\"
  cryptarith check --unique --cross-check -f puzzles.txt")]
pub struct Check {
    /// Ask only for exactly one solution
    #[arg(long)]
    unique: bool,
    /// Run both engines, and fail if they differ
    #[arg(long)]
    cross_check: bool,
    #[command(flatten)]
    batch: Batch,
}

impl Check {
    pub fn run(&self) -> Result<Status, Failure> {
        self.batch.run(&|puzzle, options, report| {
            let outcome = if self.cross_check {
                puzzle.cross_check(options)?
            } else {
                puzzle.solve(options)?
            };
            let are_several = outcome.solutions.len() > 1;
            outcome.solutions.iter().for_each(|one| report.solution(one, are_several));
            let (word, status, meaning) = self.judge(&outcome, report);
            report.conclude(&outcome, word, status, &meaning);
            if self.cross_check && status != Status::Stopped {
                report.say("cross-check", Status::Passed, "SAT and search agree");
                report.field("cross_checked", "true");
            }
            if outcome.verdict == Verdict::Multiple {
                let mut options = options.clone();
                options.timeout =
                    options.timeout.map(|all| all.saturating_sub(outcome.stats.elapsed));
                suggest(puzzle, &options, report)?;
            }
            Ok(status)
        })
    }

    fn judge(&self, outcome: &Outcome, report: &Report) -> (&'static str, Status, String) {
        let failed =
            |why| (if self.unique { "not unique" } else { "not ideal" }, Status::Failed, why);
        match (outcome.verdict, &outcome.solutions[..]) {
            (Verdict::None, _) => failed(report.no_solution()),
            (Verdict::Multiple, [a, b]) => {
                failed(format!("these two solutions differ in {}", differences(a, b)))
            }
            (Verdict::Unique, _) if self.unique => {
                ("unique", Status::Passed, "exactly one solution".into())
            }
            (Verdict::Unique, [only]) => match &only.unused_digits()[..] {
                [] => {
                    ("ideal", Status::Passed, "exactly one solution, and every digit occurs".into())
                }
                unused => {
                    failed(format!("exactly one solution, but it leaves {} unused", listed(unused)))
                }
            },
            _ => ("unknown", Status::Stopped, stopped(outcome).into()),
        }
    }
}

fn differences(a: &Solution, b: &Solution) -> String {
    let letters = a.letters().zip(b.letters()).filter(|(a, b)| a != b);
    match &letters.map(|((letter, _), _)| letter).collect_vec()[..] {
        [] => "their blanks only".into(),
        letters => listed(letters),
    }
}

/// Names the givens that would leave one solution.
fn suggest(puzzle: &Puzzle, options: &Options, report: &mut Report) -> Result<(), Error> {
    let advice = match puzzle.clues(options) {
        Ok(Some(clues)) => {
            let mut givens = String::new();
            json::map(&mut givens, clues.givens.iter().copied());
            report.field("clues", &format!(r#"{{"givens":{givens},"fewest":{}}}"#, clues.fewest));
            let flags =
                clues.givens.iter().map(|(letter, digit)| format!("--given {letter}={digit}"));
            let caveat = if clues.fewest { "no fewer clues do" } else { "fewer clues might too" };
            format!("{} leaves one solution; {caveat}", flags.format(" "))
        }
        Ok(None) => "no --given can leave one solution, because they differ in blanks".into(),
        Err(error) if error.kind() == ErrorKind::Stopped => {
            "no clues were found; there are too many solutions to compare".into()
        }
        Err(error) => return Err(error),
    };
    report.say("repair", Status::Stopped, &advice);
    Ok(())
}
