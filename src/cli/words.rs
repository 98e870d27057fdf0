//! Where word lists come from, and the flags that filter them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use cryptarith::Options;
use cryptarith::find::{Pattern, WordList};

use super::console::console;
use super::failure::Failure;
use super::flags::range;
use super::input::read_file;
use super::signals;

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
pub fn read_list(
    file: Option<&Path>,
    more: &[String],
    options: &Options,
) -> Result<WordList, Failure> {
    let mut list = WordList::default();
    if let Some(path) = file {
        list = read_file(path, |input| WordList::read_within(input, options))?;
        tell_notes(&list);
    }
    if !more.is_empty() {
        list = WordList::new_within(list.words().iter().chain(more), options)?;
        tell_notes(&list);
    }
    if list.words().is_empty() {
        return Err(Failure::Usage("the word list is empty".into()));
    }
    Ok(list)
}

fn tell_notes(list: &WordList) {
    for note in list.notes() {
        console().note(note);
    }
}

impl WordFlags {
    /// Whether the filters let a word through.
    pub fn keeps(&self, word: &str) -> bool {
        self.length.as_ref().is_none_or(|lengths| lengths.contains(&word.chars().count()))
            && self.min_pattern.is_none_or(|least| Pattern::of(word).length() >= least)
    }

    pub fn reads_standard_input(&self) -> bool {
        self.words.as_ref().map_or(self.word.is_empty(), |path| path == "-")
    }

    pub fn list(&self, options: &Options) -> Result<WordList, Failure> {
        let standard_input = if self.word.is_empty() { Some(Path::new("-")) } else { None };
        let file = self.words.as_deref().or(standard_input);
        let is_file = |word: &&String| word.contains(['.', '/', '\\']) && Path::new(word).is_file();
        if let Some(name) = self.word.iter().find(is_file) {
            return Err(Failure::Usage(format!("{name} is a file; read it with --words")));
        }
        let mut list = read_list(file, &self.word, options)?;
        let listed = list.words().len();
        list.retain(|word| !signals::is_cancelled() && self.keeps(word));
        if signals::is_cancelled() {
            return Err(Failure::Stopped("the word list was not read to its end".into()));
        }
        if list.words().is_empty() {
            return Err(Failure::Usage(format!(
                "--length or --min-pattern leaves none of the {listed} words"
            )));
        }
        Ok(list)
    }
}
