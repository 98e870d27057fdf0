//! Collects the words of a list, and notes what it skips.

use super::WordList;
use super::text::{self, capitals, fields};
use crate::error::Result;
use crate::find::stoppable::{self, Ticker};
use crate::limits;
use crate::notation::line::Line;
use crate::puzzle::letter::is_letter;
use crate::runtime::Watch;

/// The entries that were skipped for one reason.
#[derive(Default)]
struct SkippedEntries {
    count: usize,
    example: String,
}

impl SkippedEntries {
    fn add(&mut self, entry: &str) {
        if self.count == 0 {
            self.example = entry.chars().take(20).collect();
        }
        self.count += 1;
    }

    fn note(&self, why: &str) -> Option<String> {
        let SkippedEntries { count, example } = self;
        match count {
            0 => None,
            1 => Some(format!("skipped 1 entry {why}, such as {example}")),
            _ => Some(format!("skipped {count} entries {why}, such as {example}")),
        }
    }
}

pub(super) struct Gatherer<'a> {
    watch: &'a Watch,
    ticker: Ticker,
    /// Each word is followed by a space. One text is far quicker to fill and free than millions.
    words: String,
    punctuated: SkippedEntries,
    with_symbol: SkippedEntries,
    too_long: SkippedEntries,
    notes: Vec<String>,
}

impl<'a> Gatherer<'a> {
    pub fn new(watch: &'a Watch) -> Self {
        Gatherer {
            watch,
            ticker: Ticker::new(watch),
            words: String::new(),
            punctuated: SkippedEntries::default(),
            with_symbol: SkippedEntries::default(),
            too_long: SkippedEntries::default(),
            notes: Vec::new(),
        }
    }

    /// Takes the entries of a normalised line, and returns how many it had.
    pub fn take(&mut self, line: &str) -> Result<usize> {
        let mut entries = 0;
        for field in fields(line) {
            self.ticker.advance(1 + field.len())?;
            if !field.is_empty() {
                self.take_entry(field)?;
                entries += 1;
            }
        }
        Ok(entries)
    }

    fn take_entry(&mut self, entry: &str) -> Result<()> {
        let word = text::converted(entry, self.watch, capitals)?;
        match text::find_symbol(&word, self.watch, |symbol| !is_letter(symbol))? {
            Some('\'' | '-') => self.punctuated.add(&word),
            Some(_) => self.with_symbol.add(&word),
            None if word.chars().count() > limits::LISTED_LENGTH.most => self.too_long.add(&word),
            None => {
                self.words.push_str(&word);
                self.words.push(' ');
            }
        }
        Ok(())
    }

    /// The first line is a title if it looks like one, and is otherwise taken with a warning.
    pub fn take_first(
        &mut self,
        line: &Line,
        is_set_off: bool,
        rest_are_single: bool,
    ) -> Result<()> {
        let mut entries = fields(&line.text).filter(|field| !field.is_empty());
        let stands_out = rest_are_single && entries.nth(1).is_some();
        let number = line.number;
        if line.text.ends_with(':') || (stands_out && is_set_off) {
            self.notes.push(format!("line {number} is skipped as a title"));
            return Ok(());
        }
        if stands_out {
            let advice = "its words are used; if it is a title, start it with #";
            self.notes.push(format!("only line {number} has several words: {advice}"));
        }
        self.take(&line.text)?;
        Ok(())
    }

    pub fn finish(mut self) -> Result<WordList> {
        self.notes.extend(self.punctuated.note("with an apostrophe or hyphen"));
        self.notes.extend(self.with_symbol.note("with a digit or other symbol"));
        self.notes.extend(self.too_long.note("past the limit on length"));
        let keyed = self.words.split_terminator(' ').map(|word| (first_bytes(word), word));
        let sorted = stoppable::sorted_set(keyed, self.watch)?;
        let mut words = Vec::with_capacity(sorted.len());
        for (_, word) in sorted {
            self.ticker.tick()?;
            words.push(word.to_owned());
        }
        Ok(WordList { words, notes: self.notes })
    }
}

/// A number that sorts as the start of the word does, and so settles most comparisons at once.
fn first_bytes(word: &str) -> u64 {
    let mut bytes = [0; 8];
    let length = word.len().min(bytes.len());
    bytes[..length].copy_from_slice(&word.as_bytes()[..length]);
    u64::from_be_bytes(bytes)
}
