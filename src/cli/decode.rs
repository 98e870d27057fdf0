//! `cryptarith decode`

use std::path::PathBuf;

use clap::Args;
use cryptarith::{Engine, Formula, Options, Verdict};

use super::Status;
use super::failure::Failure;
use super::input::read_file;
use super::report::{Format, Piece, Report};
use super::style::plural;

/// Turn a SAT solver's answer back into the solved puzzle
#[derive(Args)]
#[command(after_help = "Examples:
  cadical money.cnf | cryptarith decode money.cnf -
  minisat money.cnf answer.txt; cryptarith decode money.cnf answer.txt")]
pub struct Decode {
    /// A file that `encode` or `prove` wrote
    cnf: PathBuf,
    /// What the solver printed; - is standard input
    #[arg(default_value = "-")]
    answer: PathBuf,
    /// text, json, or map for the letters only
    #[arg(long, default_value = "text", hide_possible_values = true)]
    format: Format,
}

impl Decode {
    pub fn run(&self) -> Result<Status, Failure> {
        let formula = read_file(&self.cnf, Formula::read)?;
        let solution = read_file(&self.answer, |answer| formula.decode(answer))?;
        let (mut show, blocked) = (Piece::show, formula.blocked() as u64);
        let mut report = Report::new(self.format, 1, &Options::default(), &mut show);
        report.open(formula.puzzle());
        if let Some(solution) = &solution {
            report.solution(solution, false);
            report.state(Verdict::Unknown, None, None, Engine::Sat);
            report.say("solved", Status::Passed, "this solution is checked; there may be others");
        } else if blocked == 0 {
            report.state(Verdict::None, Some(0), Some(false), Engine::Sat);
            report.say("none", Status::Failed, "the solver found no solution");
            report.trust();
        } else {
            // That the blocked clauses are solutions is for the proof folder to show.
            report.state(Verdict::Unknown, None, None, Engine::Sat);
            let meaning = format!(
                "the solver found none but the {} that this CNF blocks",
                plural(blocked, "solution")
            );
            report.say("no other", Status::Failed, &meaning);
            report.field("blocked", &blocked.to_string());
            report.trust();
        }
        let status = Status::passed_if(solution.is_some());
        _ = report.end(status);
        Ok(status)
    }
}
