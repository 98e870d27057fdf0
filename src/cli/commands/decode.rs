//! `cryptarith decode`

use std::path::PathBuf;

use clap::Args;
use cryptarith::record::Conclusion;
use cryptarith::{Engine, Formula, Verdict};

use crate::cli::Status;
use crate::cli::ending::Ending;
use crate::cli::failure::Failure;
use crate::cli::input::read_file;
use crate::cli::render::{Finding, Format};
use crate::cli::report::{Piece, Report};
use crate::cli::style::plural;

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
        let mut show = Piece::show;
        let mut report = Report::new(self.format, 1, false, &mut show);
        let mut facts = Conclusion::default();
        facts.verdict = Some(Verdict::Unknown);
        facts.engine = Some(Engine::Sat);
        let ending = match read_file(&self.answer, |answer| formula.decode(answer)) {
            Ok(Some(solution)) => {
                report.solution(&solution, false);
                let meaning = "this solution is checked; there may be others";
                Ending::new(facts, Finding::passed("solved", meaning))
            }
            Ok(None) => unsatisfiable(facts, formula.blocked()),
            Err(failure) if failure.status() == Status::Stopped => {
                let meaning = "the solver gave up; there may or may not be a solution";
                Ending::new(facts, Finding::stopped("unknown", meaning))
            }
            Err(failure) => return Err(failure),
        };
        Ok(report.end(formula.puzzle(), ending))
    }
}

fn unsatisfiable(mut facts: Conclusion, blocked: usize) -> Ending {
    let verdict = if blocked == 0 {
        facts.verdict = Some(Verdict::None);
        facts.count = Some(0);
        facts.ideal = Some(false);
        Finding::failed("none", "the solver found no solution")
    } else {
        // That the blocked clauses are solutions is for the proof folder to show.
        facts.blocked = Some(blocked);
        let blocked = plural(blocked as u64, "solution");
        Finding::failed(
            "no other",
            format!("the solver found none but the {blocked} that this CNF blocks"),
        )
    };
    let mut ending = Ending::new(facts, verdict);
    ending.trust();
    ending
}
