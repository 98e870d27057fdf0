//! Collects the words of a list, and notes what it skips.

use super::WordList;
use super::text::{self, capitals, fields, split_heading, without_conjunction};
use crate::error::Result;
use crate::limits;
use crate::puzzle::letter::is_letter;
use crate::runtime::{Ticker, Watch, sorted_set};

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

pub(super) struct Gatherer {
    ticker: Ticker,
    /// Each word is followed by a space. One text is far quicker to fill and free than millions.
    words: String,
    headings: SkippedEntries,
    punctuated: SkippedEntries,
    with_symbol: SkippedEntries,
    too_long: SkippedEntries,
    notes: Vec<String>,
}

impl Gatherer {
    pub fn new(watch: &Watch) -> Self {
        Gatherer {
            ticker: Ticker::new(watch),
            words: String::new(),
            headings: SkippedEntries::default(),
            punctuated: SkippedEntries::default(),
            with_symbol: SkippedEntries::default(),
            too_long: SkippedEntries::default(),
            notes: Vec::new(),
        }
    }

    /// Takes the entries of a normalised line, and returns how many it had.
    pub fn take(&mut self, line: &str) -> Result<usize> {
        let mut entries = 0;
        let (heading, listed) = split_heading(line);
        if let Some(heading) = heading {
            self.headings.add(heading);
        }
        for field in without_conjunction(listed).into_iter().flat_map(fields) {
            self.ticker.advance(1 + field.len())?;
            if !field.is_empty() {
                self.take_entry(field)?;
                entries += 1;
            }
        }
        Ok(entries)
    }

    pub fn take_entry(&mut self, entry: &str) -> Result<()> {
        let word = text::converted(entry, self.ticker.watch(), capitals)?;
        match text::find_symbol(&word, self.ticker.watch(), |symbol| !is_letter(symbol))? {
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

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    pub fn finish(mut self) -> Result<WordList> {
        self.notes.extend(self.headings.note("with a colon that marks a heading"));
        self.notes.extend(self.punctuated.note("with an apostrophe or hyphen"));
        self.notes.extend(self.with_symbol.note("with a digit or other symbol"));
        self.notes.extend(self.too_long.note("past the limit on length"));
        let keyed = self.words.split_terminator(' ').map(|word| (first_bytes(word), word));
        let sorted = sorted_set(keyed, self.ticker.watch())?;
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
