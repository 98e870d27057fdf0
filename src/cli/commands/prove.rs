//! `cryptarith prove`

use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;

use crate::cli::console::console;
use crate::cli::failure::Failure;
use crate::cli::flags::{EngineFlags, RuleFlags};
use crate::cli::puzzles::InputFlags;
use crate::cli::render::layout;
use crate::cli::style::{self, plural, printable};
use crate::cli::{Status, outputs, shell, signals};

/// Write evidence, for an independent checker, that no other solution exists
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith prove \"SEND + MORE = MONEY\" -o proof
  rate proof/puzzle.cnf proof/proof.drat")]
pub struct Prove {
    #[command(flatten)]
    input: InputFlags,
    /// The folder for solutions.txt, puzzle.cnf and proof.drat
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Prove {
    pub fn run(&self) -> Result<Status, Failure> {
        self.engine.run.start();
        let options = self.engine.options();
        let puzzle = self.input.one_puzzle(&self.rules, &options)?;
        for name in ["solutions.txt", "puzzle.cnf", "proof.drat"] {
            outputs::check(self.input.path(), &[&self.output.join(name)])?;
        }
        console().start_progress();
        let started = std::time::Instant::now();
        let proved = signals::tidily(|| {
            puzzle.prove_reporting(&self.output, &options, |done| console().set_progress(done))
        });
        let solutions = proved.map_err(Failure::or_stopped("nothing was proved or written"))?;
        let mut out = String::new();
        match &solutions[..] {
            [] => layout::unsolved(&mut out, &puzzle),
            [only] => layout::alone(&mut out, only, false),
            several => {
                for (index, solution) in several.iter().enumerate() {
                    layout::listed(&mut out, solution, index == 0);
                }
            }
        }
        let mut claim = match solutions.len() {
            0 => "no solution".into(),
            count => format!("exactly {}", plural(count as u64, "solution")),
        };
        if let (Some(goal), false) = (&puzzle.rules().goal, solutions.is_empty()) {
            claim += &format!(" with the {}, and none better", layout::goal(goal));
        }
        let [cnf, proof] = ["puzzle.cnf", "proof.drat"].map(|name| {
            let path = self.output.join(name).display().to_string();
            shell::quote(&printable(&path))
        });
        _ = writeln!(out, "{}: {claim}", style::verdict("proved", Status::Passed));
        _ = writeln!(out, "check it with a DRAT checker: rate {cnf} {proof}");
        _ = console().print(out);
        if self.engine.stats {
            let time = format!("{:.3} ms in all", started.elapsed().as_secs_f64() * 1e3);
            console().tell(&style::labelled("stats", &time));
        }
        Ok(Status::Passed)
    }
}
