//! `cryptarith prove`

use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;

use super::console::console;
use super::failure::Failure;
use super::flags::{EngineFlags, RuleFlags};
use super::input::InputFlags;
use super::style::{self, plural, printable};
use super::{Status, text};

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
        let puzzle = self.input.one_puzzle(&self.rules.rules())?;
        console().start_progress();
        let started = std::time::Instant::now();
        let proved = console().tidily(|| puzzle.prove(&self.output, &self.engine.options()));
        let solutions = proved.map_err(Failure::or_stopped("nothing was proved or written"))?;
        let mut out = String::new();
        match &solutions[..] {
            [] => text::unsolved(&mut out, &puzzle),
            [only] => text::alone(&mut out, only, false),
            several => several
                .iter()
                .enumerate()
                .for_each(|(index, one)| text::listed(&mut out, one, index == 0)),
        }
        let claim = match solutions.len() {
            0 => "no solution".into(),
            count => format!("exactly {}", plural(count as u64, "solution")),
        };
        let [cnf, proof] = ["puzzle.cnf", "proof.drat"].map(|name| {
            let path = self.output.join(name).display().to_string();
            shlex::try_quote(&printable(&path)).unwrap_or_default().into_owned()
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
