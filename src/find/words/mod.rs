//! Word lists as they come: any case, duplicates, comments, several words to a line.

mod gather;
mod text;

use std::io::Read;

use crate::error::Result;
use crate::limits;
use crate::notation::line::{NOT_TEXT, is_undecoded};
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
        // The first line of words may be a title, which only the lines after it can show.
        let mut first = None;
        let mut second_number = None;
        let mut most_entries = 0;
        for line in text::lines(&contents, &watch) {
            let mut line = line?;
            line.cut_comment();
            line.trim_end();
            if let Some(index) = line.text.chars().position(is_undecoded) {
                return Err(line.error(index, NOT_TEXT));
            }
            if text::find_symbol(&line.text, &watch, char::is_alphanumeric)?.is_none() {
                continue;
            }
            if first.is_none() {
                first = Some(line);
                continue;
            }
            second_number.get_or_insert(line.number);
            most_entries = most_entries.max(gatherer.take(&line.text)?);
        }
        if let Some(first) = first {
            let is_set_off = second_number.is_some_and(|second| second > first.number + 1);
            gatherer.take_first(&first, is_set_off, most_entries == 1)?;
        }
        gatherer.finish()
    }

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
}
