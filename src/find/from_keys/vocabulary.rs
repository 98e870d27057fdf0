//! The words that a key can spell, as numbers.

use std::borrow::Cow;

use crate::error::{Error, Result};
use crate::find::named::NamedWords;
use crate::find::{Key, WordList, WordUse};
use crate::limits;
use crate::message::{Setting, message};
use crate::puzzle::Digits;
use crate::runtime::{Ticker, Watch};

/// The listed words and those that the query names.
pub(super) struct Vocabulary<'a> {
    words: Vec<Cow<'a, str>>,
    /// For each word, a bit for each letter. Letters may share a bit.
    letter_bits: Vec<u64>,
    pub named: NamedWords,
}

#[derive(Clone, Copy)]
pub(super) struct KeyedWord<'a> {
    pub value: u128,
    pub text: &'a str,
    pub digits: Digits,
}

fn letter_bits(letters: impl Iterator<Item = char>) -> u64 {
    letters.fold(0, |bits, letter| bits | 1 << (letter as u32 % 64))
}

impl<'a> Vocabulary<'a> {
    pub fn new(list: &'a WordList, usage: &WordUse, watch: &Watch) -> Result<Self> {
        list.check_not_empty()?;
        let named = NamedWords::new(usage, 36)?;
        if named.has_numbers() {
            return Err(Error::usage(message!("a number cannot be named with ", Setting::Key)));
        }
        let words = named.with_listed(list);
        let mut vocabulary = Vocabulary { words: Vec::new(), letter_bits: Vec::new(), named };
        let mut ticker = Ticker::new(watch);
        for word in words {
            ticker.tick()?;
            vocabulary.letter_bits.push(letter_bits(word.chars()));
            vocabulary.words.push(word);
        }
        Ok(vocabulary)
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Fails if a word that must occur is no number under the key.
    pub fn check_named(&self, key: &Key) -> Result<()> {
        for word in self.named.all() {
            key.number(&word)?;
        }
        Ok(())
    }

    /// The words that are numbers under the key, from the smallest. No two have the same value.
    pub fn under(&self, key: &Key, watch: &Watch) -> Result<Vec<KeyedWord<'_>>> {
        let foreign = !letter_bits(key.letters().iter().copied());
        let mut ticker = Ticker::new(watch);
        let mut table = Vec::new();
        for (word, bits) in self.words.iter().zip(&self.letter_bits) {
            ticker.tick()?;
            if bits & foreign == 0 {
                table.extend(spell(word, key)?);
            }
        }
        table.sort_unstable_by_key(|word| word.value);
        Ok(table)
    }
}

/// `None` if the key lacks a letter of the word, or makes it start with 0.
fn spell<'a>(text: &'a str, key: &Key) -> Result<Option<KeyedWord<'a>>> {
    let mut word = KeyedWord { value: 0, text, digits: 0 };
    for letter in text.chars() {
        let Some(digit) = key.digit(letter) else { return Ok(None) };
        word.value = word.value.saturating_mul(key.base().into()).saturating_add(digit.into());
        word.digits |= 1 << digit;
        if word.value == 0 {
            return Ok(None);
        }
    }
    // The limit leaves room to add up the most addends that a search may have.
    let length = word.value.checked_ilog10().unwrap_or(0) as usize + 1;
    limits::KEYED_DIGITS.check(length).map_err(|error| error.within(text))?;
    Ok(Some(word))
}
