//! `cryptarith encode`

use std::path::PathBuf;

use clap::Args;

use super::Status;
use super::console::console;
use super::failure::Failure;
use super::flags::{RuleFlags, RunFlags};
use super::input::InputFlags;
use super::style::labelled;

/// Write a puzzle as DIMACS CNF, for any SAT solver or model counter
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith encode \"SEND + MORE = MONEY\" -o money.cnf
  cadical money.cnf | cryptarith decode money.cnf -")]
pub struct Encode {
    #[command(flatten)]
    input: InputFlags,
    /// Write to a file, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the size of the formula on stderr
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Encode {
    pub fn run(&self) -> Result<Status, Failure> {
        let puzzle = self.input.one_puzzle(&self.rules.rules())?;
        let formula = puzzle
            .encode(&self.run.options())
            .map_err(Failure::or_stopped("nothing was written"))?;
        match self.output.as_ref().filter(|path| *path != "-") {
            Some(path) => console().tidily(|| formula.save(path))?,
            None => {
                formula.write(console()).map_err(|error| Failure::Stopped(error.to_string()))?
            }
        }
        if self.stats {
            let size = format!("{} variables, {} clauses", formula.variables(), formula.clauses());
            console().tell(&labelled("stats", &size));
        }
        Ok(Status::Passed)
    }
}
