//! Word lists as they come: any case, duplicates, comments, several words to a line.

mod file;
mod form;
mod gather;
mod spreadsheet;
mod text;

use std::io::Read;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, de};

use crate::error::{Error, Result};
use crate::limits;
use crate::solve::Options;
use gather::Gatherer;
pub(crate) use text::read as whole_text;
pub(super) use text::{capitals, entry_lines};

/// Words in capitals, each once, in order of their code points.
///
/// ```
/// let list = cryptarith::find::WordList::read("Red, green\r\nRED, blue  # note\r\no'clock\r\n".as_bytes())?;
/// assert_eq!(list.words(), ["BLUE", "GREEN", "RED"]);
/// assert_eq!(list.notes(), ["skipped 1 entry with an apostrophe or hyphen, such as O'CLOCK"]);
/// # Ok::<(), cryptarith::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct WordList {
    words: Vec<String>,
    notes: Vec<String>,
}

impl WordList {
    /// Takes words from memory. An item may hold several.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<WordList> {
        WordList::new_within(words, &Options::default())
    }

    /// As [`new`](Self::new), but it stops at the timeout or cancellation of `options`.
    pub fn new_within(
        words: impl IntoIterator<Item = impl AsRef<str>>,
        options: &Options,
    ) -> Result<WordList> {
        let watch = options.watch();
        let mut gatherer = Gatherer::new(&watch);
        let mut bytes = 0;
        for item in words {
            let item = item.as_ref();
            bytes += item.len();
            limits::LIST_BYTES.check(bytes)?;
            gatherer.take(&text::normalised(item, &watch)?)?;
        }
        gatherer.finish()
    }

    /// Reads a file in UTF-8, or in UTF-16 with a byte-order mark. Spaces, commas and semicolons
    /// separate words, and `#` starts a comment. Entries that are not all letters are skipped.
    /// It also reads Hunspell dictionaries, and tables with a header.
    pub fn read(input: impl Read) -> Result<WordList> {
        WordList::read_within(input, &Options::default())
    }

    /// As [`read`](Self::read), but it fails with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped)
    /// at the timeout or cancellation of `options`. It cannot stop while `input` itself blocks.
    pub fn read_within(input: impl Read, options: &Options) -> Result<WordList> {
        let watch = options.watch();
        // The text comes first, so that a list past the limit is refused before any work on it.
        let contents = text::read(input, &watch)?;
        let mut gatherer = Gatherer::new(&watch);
        file::gather(&contents, &mut gatherer, &watch)?;
        gatherer.finish()
    }

    /// Some ten thousand common English words that are fit for a class. They are from SCOWL, by
    /// Kevin Atkinson and others, under [their own licence](Self::EVERYDAY_LICENCE).
    pub fn everyday() -> WordList {
        WordList::of_sorted(include_str!("../../../data/everyday.txt").lines())
    }

    /// The copyright notice that must go with the [everyday](Self::everyday) words.
    pub const EVERYDAY_LICENCE: &str = include_str!("../../../data/everyday.licence");

    /// The words.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// What was skipped, and why.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Keeps only the words that `keep` accepts.
    pub fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.words.retain(|word| keep(word));
    }

    /// English slurs and obscenities. `data/README.md` gives their source.
    pub(super) fn offensive() -> WordList {
        WordList::of_sorted(include_str!("../../../data/offensive.txt").lines())
    }

    /// The words must be all letters, and in order, each once.
    pub(super) fn of_sorted<'a>(words: impl Iterator<Item = &'a str>) -> WordList {
        WordList { words: words.map(capitals).collect(), notes: Vec::new() }
    }

    pub(super) fn check_not_empty(&self) -> Result<()> {
        if self.words.is_empty() { Err(Error::input("the word list is empty")) } else { Ok(()) }
    }

    /// Whether it has a word, which must be in capitals.
    pub(super) fn has(&self, word: &str) -> bool {
        self.words.binary_search_by(|own| own.as_str().cmp(word)).is_ok()
    }

    /// Adds the words of another list.
    pub(super) fn add(&mut self, other: &WordList) {
        let own = std::mem::take(&mut self.words).into_iter();
        self.words = own.merge(other.words.iter().cloned()).dedup().collect();
    }
}

/// From the text of a file.
impl<'de> Deserialize<'de> for WordList {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        WordList::read(String::deserialize(input)?.as_bytes()).map_err(de::Error::custom)
    }
}

/// Whether a word, in any case, is one of the [everyday](WordList::everyday) words.
pub fn is_everyday(word: &str) -> bool {
    static EVERYDAY: std::sync::LazyLock<WordList> = std::sync::LazyLock::new(WordList::everyday);
    EVERYDAY.has(&word.to_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_that_are_compiled_in_are_in_order_and_share_no_word() {
        let (everyday, offensive) = (WordList::everyday(), WordList::offensive());
        for list in [&everyday, &offensive] {
            assert_eq!(WordList::new(list.words()).unwrap().words(), list.words());
        }
        assert!(everyday.has("MONEY") && offensive.has("BASTARDS") && !offensive.has("BUTTER"));
        assert!(!everyday.words().iter().any(|word| offensive.has(word)));
    }
}
