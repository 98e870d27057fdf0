//! Where word lists come from, and the flags that filter them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use cryptarith::find::{Pattern, WordList};

use super::console::console;
use super::failure::Failure;
use super::flags::range;
use super::input::read_file;

#[derive(Args)]
pub struct WordFlags {
    /// The words [default: standard input]
    word: Vec<String>,
    /// Read the words from a file; - is standard input
    #[arg(short, long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Only words of these lengths, such as 12 or 5..12
    #[arg(long, value_name = "RANGE", value_parser = range)]
    length: Option<RangeInclusive<usize>>,
    /// Only words whose pattern has at least N digits
    #[arg(long, value_name = "N")]
    min_pattern: Option<usize>,
}

/// Reads a list, and adds `more` words to it. An empty list is an error.
pub fn read_list(file: Option<&Path>, more: &[String]) -> Result<WordList, Failure> {
    let mut list =
        file.map(|path| read_file(path, WordList::read)).transpose()?.unwrap_or_default();
    list.notes().iter().for_each(|note| console().note(note));
    if !more.is_empty() {
        list = WordList::new(list.words().iter().chain(more))?;
        list.notes().iter().for_each(|note| console().note(note));
    }
    if list.words().is_empty() {
        return Err(Failure::Usage("the word list is empty".into()));
    }
    Ok(list)
}

impl WordFlags {
    pub fn list(&self) -> Result<WordList, Failure> {
        let file = self.words.as_deref().or(self.word.is_empty().then_some(Path::new("-")));
        if let Some(name) =
            self.word.iter().find(|word| word.contains(['.', '/']) && Path::new(word).is_file())
        {
            return Err(Failure::Usage(format!("{name} is a file; read it with --words")));
        }
        let mut list = read_list(file, &self.word)?;
        let listed = list.words().len();
        list.retain(|word| {
            self.length.as_ref().is_none_or(|lengths| lengths.contains(&word.chars().count()))
                && self.min_pattern.is_none_or(|least| Pattern::of(word).length() >= least)
        });
        if list.words().is_empty() {
            return Err(Failure::Usage(format!(
                "--length or --min-pattern leaves none of the {listed} words"
            )));
        }
        Ok(list)
    }
}
