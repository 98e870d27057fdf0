//! Words that stand for numbers, from a file or from a language.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, de};

use super::names::{LARGEST, Language};
use crate::error::{Error, Result};
use crate::find::words::{capitals, entry_lines};
use crate::limits;
use crate::notation::line::{excerpt, normalise, plain};
use crate::puzzle::letter::is_letter;
use crate::solve::Options;

const EXPECTED: &str = "expected a word and its whole number, in digits alone, as in `FORTY 40`";

/// Words in capitals, each with the number that it names. Several may name one number.
///
/// ```
/// use cryptarith::find::NumberWords;
///
/// let list = NumberWords::read("dozen 12\ntwenty-one,21".as_bytes(), &Default::default())?;
/// assert!(list.words().eq([("DOZEN", 12), ("TWENTYONE", 21)]));
/// # Ok::<(), cryptarith::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct NumberWords {
    values: BTreeMap<String, u64>,
    notes: Vec<String>,
}

impl NumberWords {
    /// Takes words from memory. Spaces, hyphens and apostrophes in a word are dropped.
    pub fn new(words: impl IntoIterator<Item = (impl AsRef<str>, u64)>) -> Result<NumberWords> {
        let mut list = NumberWords::default();
        for (word, value) in words {
            list.insert(word.as_ref(), value)?;
        }
        Ok(list)
    }

    /// The names of these numbers, none of which may be above 1000.
    pub fn spelt(numbers: RangeInclusive<u64>, language: Language) -> Result<NumberWords> {
        if *numbers.end() > LARGEST {
            return Err(Error::usage(format!(
                "numbers are spelt up to {LARGEST}; larger ones need a list of words with their values"
            )));
        }
        NumberWords::new(numbers.map(|number| (language.name(number as usize), number)))
    }

    /// Reads a file with a word and its number on each line, in either order, and `#` for comments.
    /// Lines with no digit before the first entry are skipped as headings.
    pub fn read(input: impl Read, options: &Options) -> Result<NumberWords> {
        let mut list = NumberWords::default();
        for line in entry_lines(input, &options.watch())? {
            let text: String = line.text.chars().map(plain).collect();
            if list.values.is_empty() && !text.contains(|symbol: char| symbol.is_ascii_digit()) {
                let shown = excerpt(text.trim());
                list.notes.push(format!("line {} is skipped as a heading: {shown}", line.number));
                continue;
            }
            let (word, value) = entry(&text).ok_or_else(|| line.refuse(EXPECTED))?;
            list.insert(&word, value).map_err(|error| line.locate(0, error))?;
        }
        if list.values.is_empty() {
            return Err(Error::input(format!("the list is empty: {EXPECTED}")));
        }
        Ok(list)
    }

    /// Each word with its number, in order of their code points.
    pub fn words(&self) -> impl Iterator<Item = (&str, u64)> {
        self.values.iter().map(|(word, &value)| (word.as_str(), value))
    }

    /// What was skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Keeps only the words that `keep` accepts.
    pub fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.values.retain(|word, _| keep(word));
    }

    pub(super) fn value(&self, word: &str) -> Option<u64> {
        self.values.get(word).copied()
    }

    fn insert(&mut self, name: &str, value: u64) -> Result<()> {
        let mut word = capitals(&normalise(name));
        word.retain(|symbol| !symbol.is_whitespace() && !"-'’".contains(symbol));
        if word.is_empty() || !word.chars().all(is_letter) {
            return Err(Error::input(format!("`{}` is not a word of letters", excerpt(name))));
        }
        limits::LISTED_LENGTH.check(word.chars().count())?;
        if let Some(earlier) = self.value(&word).filter(|&earlier| earlier != value) {
            return Err(Error::input(format!("{word} cannot be both {earlier} and {value}")));
        }
        self.values.insert(word, value);
        limits::LISTED_LINES.check(self.values.len())
    }
}

/// From an object, such as `{"FORTY": 40}`.
impl<'de> Deserialize<'de> for NumberWords {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        NumberWords::new(BTreeMap::<String, u64>::deserialize(input)?).map_err(de::Error::custom)
    }
}

/// A line's word and number. `1,000` and `1.000` could each mean two things, and are neither.
fn entry(text: &str) -> Option<(String, u64)> {
    let is_separator = |symbol: char| ",;:=|\t\"“”".contains(symbol);
    let is_padding = |symbol: char| symbol.is_whitespace() || is_separator(symbol);
    let text = text.trim_matches(is_padding);
    let (word, number) = if text.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        let (number, word) = text.split_once(is_padding)?;
        (word, number)
    } else {
        text.rsplit_once(is_padding)?
    };
    let word = word.trim_matches(is_padding);
    if word.contains(|symbol: char| is_separator(symbol) || symbol.is_ascii_digit()) {
        return None;
    }
    // Some programs export every number with a decimal place.
    let number = number.strip_suffix(".0").unwrap_or(number);
    Some((word.into(), number.parse().ok()?))
}
