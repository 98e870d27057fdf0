//! `cryptarith keys`

use std::path::PathBuf;

use clap::Args;
use cryptarith::find::{self, KeyPhrase, WordSource};
use cryptarith::{Verdict, record};

use crate::cli::Status;
use crate::cli::console::console;
use crate::cli::failure::Failure;
use crate::cli::flags::{ListFormat, RuleFlags, RunFlags};
use crate::cli::puzzles::InputFlags;
use crate::cli::words::{EVERYDAY, OmitFlags, list_of, read_list};

/// Find phrases of one to three words that can be a puzzle's key
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith keys \"PLACE + DOOM = REDID\" --words /usr/share/dict/words --limit 20")]
pub struct Keys {
    #[command(flatten)]
    input: InputFlags,
    /// A file of words, - for standard input, or everyday for 10,000 common ones
    #[arg(short, long, value_name = "FILE", default_value = EVERYDAY)]
    words: PathBuf,
    #[command(flatten)]
    omit: OmitFlags,
    /// Print at most N phrases
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// text or json
    #[arg(long, default_value = "text", hide_possible_values = true)]
    format: ListFormat,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Keys {
    pub fn run(&self) -> Result<Status, Failure> {
        let options = self.run.start();
        let puzzle = self.input.one_puzzle(&self.rules, &options)?;
        let mut source = WordSource::default();
        source.list = Some(read_list(&self.words, &options)?);
        self.omit.fill(&mut source, &options)?;
        let words = list_of(source, &options)?;
        console().start_progress();
        let outcome = puzzle.solve(&options)?;
        let solution = match (outcome.verdict, &outcome.solutions[..]) {
            (Verdict::Unique, [only]) => only,
            (Verdict::Unknown, _) => {
                return Err(Failure::Stopped("the puzzle was not solved in time".into()));
            }
            (_, solutions) => {
                let has = if solutions.is_empty() { "no solution" } else { "several solutions" };
                console()
                    .note(&format!("{puzzle} has {has}, so it has no key; see `cryptarith check`"));
                return Ok(Status::Failed);
            }
        };
        let phrases = find::keys(solution, &words, &options)?;
        if phrases.is_empty() {
            let letters: String = puzzle.letters().collect();
            console().note(&format!(
                "no phrase of up to three listed words has exactly the letters {letters}"
            ));
        }
        let mut shown = phrases.iter().take(self.limit.unwrap_or(usize::MAX));
        _ = shown.try_for_each(|phrase| console().print(self.line(phrase)));
        Ok(Status::Passed)
    }

    fn line(&self, key: &KeyPhrase) -> String {
        match self.format {
            ListFormat::Text => format!("{}  {}\n", key.phrase, key.caption),
            ListFormat::Json => record::json(key) + "\n",
        }
    }
}
