//! Word lists as they come: any case, duplicates, comments, several words to a line.

use std::collections::HashSet;
use std::io::Read;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};
use crate::limits;
use crate::notation::line::{Line, Lines, NOT_TEXT, is_undecoded, plain};
use crate::puzzle::letter::{capital, is_letter};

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

/// A word in the form that lists hold.
pub(super) fn capitals(word: &str) -> String {
    let capital = |symbol| capital(plain(symbol));
    if word.is_ascii() {
        return word.to_ascii_uppercase();
    }
    // A capital may compose with a mark that its small letter does not compose with.
    word.chars().map(capital).nfc().map(capital).collect()
}

fn entries(line: &str) -> impl Iterator<Item = &str> {
    let separates = |symbol| matches!(plain(symbol), ',' | ';' | '、') || symbol.is_whitespace();
    let entries = line.split(separates).map(|entry| entry.trim_matches(['"', '“', '”']));
    entries.filter(|entry| !entry.is_empty())
}

const SKIPS: [&str; 3] =
    ["with an apostrophe or hyphen", "with a digit or other symbol", "past the limit on length"];

#[derive(Default)]
struct Gatherer {
    words: HashSet<String>,
    /// For each of `SKIPS`: how many entries, and the first.
    skipped: [(usize, String); 3],
    notes: Vec<String>,
}

impl Gatherer {
    fn take(&mut self, line: &str) {
        for word in entries(line).map(capitals) {
            let reason = match word.chars().find(|&symbol| !is_letter(symbol)) {
                Some('\'' | '-') => 0,
                Some(_) => 1,
                None if word.chars().count() > limits::LISTED_LENGTH.most => 2,
                None => {
                    self.words.insert(word);
                    continue;
                }
            };
            let (count, first) = &mut self.skipped[reason];
            *count += 1;
            if *count == 1 {
                *first = word.chars().take(20).collect();
            }
        }
    }

    /// The first line is a title if it looks like one, and is otherwise taken with a warning.
    fn take_first(&mut self, line: &Line, is_set_off: bool, rest_are_single: bool) {
        let stands_out = rest_are_single && entries(&line.text).nth(1).is_some();
        let number = line.number;
        if line.text.ends_with(':') || (stands_out && is_set_off) {
            return self.notes.push(format!("line {number} is skipped as a title"));
        }
        if stands_out {
            let advice = "its words are used; if it is a title, start it with #";
            self.notes.push(format!("only line {number} has several words: {advice}"));
        }
        self.take(&line.text);
    }

    fn finish(mut self) -> WordList {
        for ((count, first), why) in
            self.skipped.iter().zip(SKIPS).filter(|((count, _), _)| *count > 0)
        {
            let entries = if *count == 1 { "entry" } else { "entries" };
            self.notes.push(format!("skipped {count} {entries} {why}, such as {first}"));
        }
        WordList { words: self.words.into_iter().sorted_unstable().collect(), notes: self.notes }
    }
}

impl WordList {
    /// Takes words from memory. An item may hold several.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<WordList> {
        let (mut gatherer, mut bytes) = (Gatherer::default(), 0);
        for word in words {
            bytes += word.as_ref().len();
            limits::LIST_BYTES.check(bytes)?;
            gatherer.take(&crate::notation::line::normalise(word.as_ref()));
        }
        Ok(gatherer.finish())
    }

    /// Reads a file in UTF-8, or in UTF-16 with a byte-order mark. Spaces, commas and semicolons
    /// separate words, and `#` starts a comment. Entries that are not all letters are skipped.
    pub fn read(input: impl Read) -> Result<WordList> {
        // The bytes come first, so that a list past the limit is refused before any work on it.
        let mut bytes = Vec::new();
        let read = input.take(limits::LIST_BYTES.most as u64 + 1).read_to_end(&mut bytes);
        limits::LIST_BYTES.check(read.map_err(|error| Error::io("read the input", error))?)?;
        let (mut gatherer, mut first) = (Gatherer::default(), None);
        // The lines of words after the first: where they start, and the most words on one.
        let (mut second, mut widest) = (None, 0);
        for line in Lines::new(&bytes[..], limits::LIST_BYTES) {
            let mut line = line?;
            line.cut_comment();
            line.trim_end();
            if let Some(index) = line.text.chars().position(is_undecoded) {
                return Err(line.error(index, NOT_TEXT));
            }
            if !line.text.contains(char::is_alphanumeric) {
                continue;
            }
            if first.is_none() {
                first = Some(line);
                continue;
            }
            second.get_or_insert(line.number);
            widest = widest.max(entries(&line.text).count());
            gatherer.take(&line.text);
        }
        if let Some(first) = first {
            gatherer.take_first(&first, second > Some(first.number + 1), widest == 1);
        }
        Ok(gatherer.finish())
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
