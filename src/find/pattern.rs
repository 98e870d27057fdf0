//! The pattern of repeated letters in a word.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use super::words::capitals;
use crate::notation::line::normalise;
use crate::puzzle::letter::digit_symbol;

/// The pattern of repeated letters in a word, as pattern-word dictionaries write it.
///
/// Letters are numbered by first occurrence, and each first occurrence that is directly followed by
/// another is dropped. It displays as the word's length, a dash, and the numbers that remain.
///
/// ```
/// let pattern = cryptarith::find::Pattern::of("irrelievable");
/// assert_eq!(pattern.to_string(), "12-22413743");
/// assert_eq!((pattern.length(), pattern.distinct_letters()), (8, 7));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    word_length: usize,
    numbers: Vec<usize>,
}

impl Pattern {
    /// The pattern of a word, in which case is ignored.
    pub fn of(word: &str) -> Pattern {
        let word = capitals(&normalise(word));
        let mut seen = BTreeMap::new();
        let mut numbers = Vec::new();
        let mut last_was_new = false;
        for letter in word.chars() {
            let next = seen.len() + 1;
            let number = *seen.entry(letter).or_insert(next);
            let is_new = number == next;
            if is_new && last_was_new {
                numbers.pop();
            }
            numbers.push(number);
            last_was_new = is_new;
        }
        Pattern { word_length: word.chars().count(), numbers }
    }

    /// How many numbers stand after the dash. The more there are, the more the word repeats itself.
    pub fn length(&self) -> usize {
        self.numbers.len()
    }

    /// How many different letters the word has.
    pub fn distinct_letters(&self) -> usize {
        self.numbers.iter().copied().max().unwrap_or(0)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |&number: &usize| match number {
            ..36 => digit_symbol(number as u8).to_string(),
            _ => format!("({number})"),
        };
        f.pad(&format!("{}-{}", self.word_length, self.numbers.iter().map(symbol).format("")))
    }
}
