//! A key phrase, which gives each digit a letter.

use std::fmt::Display;
use std::io::Read;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, de};

use super::words::{capitals, entry_lines};
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::notation::line::{excerpt, normalise};
use crate::notation::print::Shown;
use crate::puzzle::KeyOrder;
use crate::puzzle::letter::is_letter;
use crate::puzzle::worked::Worked;
use crate::solve::Options;

const COUNTS: [&str; 6] = ["One", "Two", "Three", "Four", "Five", "Six"];

/// A phrase with one letter for each digit. Its length is the base.
///
/// ```
/// let key = cryptarith::find::Key::new("black horse", &"1-0".parse()?)?;
/// assert_eq!((key.base(), key.caption()), (10, "(Two words, 1-0)"));
/// # Ok::<(), cryptarith::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    phrase: String,
    caption: String,
    /// What the caption says: the number of words, such as `One word`, and the order.
    pub(super) words: String,
    pub(super) order: KeyOrder,
    /// The letter of each digit, from 0 up.
    letters: Vec<char>,
}

impl Key {
    /// Takes 2 to 36 different letters, in any case. Spaces, hyphens and apostrophes do not count.
    pub fn new(phrase: &str, order: &KeyOrder) -> Result<Key> {
        let phrase = capitals(&normalise(phrase)).split_whitespace().join(" ");
        let refuse = |why: String| Error::usage(format!("the key {} {why}", excerpt(&phrase)));
        let spelt = phrase.chars().filter(|&symbol| !" -'’".contains(symbol)).collect_vec();
        if let Some(stray) = spelt.iter().find(|&&symbol| !is_letter(symbol)) {
            return Err(refuse(format!("has {stray:?}, which is not a letter")));
        }
        if let Some(letter) = spelt.iter().duplicates().next() {
            return Err(refuse(format!("repeats the letter {letter}")));
        }
        if !(2..=36).contains(&spelt.len()) {
            return Err(refuse("must have 2 to 36 letters, one for each digit".into()));
        }
        let base = spelt.len() as u32;
        if !order.agrees_with(base) {
            return Err(refuse(format!(
                "has {base} letters, which does not go with the order {order}"
            )));
        }
        let mut letters = spelt.clone();
        for (digit, letter) in order.digits(base).into_iter().zip(spelt) {
            letters[usize::from(digit)] = letter;
        }
        let words = phrase.split(' ').filter(|word| word.contains(is_letter)).count();
        let words = COUNTS
            .get(words - 1)
            .map_or_else(|| word_count(words, words), |name| word_count(name, words));
        let caption = caption(&words, order, base);
        Ok(Key { phrase, caption, words, order: order.clone(), letters })
    }

    /// Reads a file with one phrase a line, and `#` for comments. A caption after a phrase, such
    /// as `(2 words, 1-0)`, gives it an order of its own. A line that ends in a colon is a title.
    pub fn read_all(input: impl Read, order: &KeyOrder, options: &Options) -> Result<Vec<Key>> {
        let mut keys = Vec::new();
        for line in entry_lines(input, &options.watch())? {
            if !line.text.ends_with(':') {
                keys.push(Key::on_line(&line.text, order).map_err(|error| line.locate(0, error))?);
            }
        }
        if keys.is_empty() {
            return Err(Error::input("the list has no key"));
        }
        Ok(keys)
    }

    fn on_line(line: &str, usual_order: &KeyOrder) -> Result<Key> {
        let is_padding = |symbol: char| symbol.is_whitespace() || ",;\"“”".contains(symbol);
        let text = line.trim_matches(is_padding);
        let Some((phrase, caption)) = text.strip_suffix(')').and_then(|text| text.split_once('('))
        else {
            return Key::new(text, usual_order);
        };
        let mut order = usual_order.clone();
        for part in caption.to_uppercase().split(',').map(str::trim) {
            // The phrase itself shows its words and its base.
            if !(part.ends_with(" WORD") || part.ends_with(" WORDS") || part.starts_with("BASE ")) {
                order = part.parse()?;
            }
        }
        Key::new(phrase, &order)
    }

    /// The phrase, in capitals.
    pub fn phrase(&self) -> &str {
        &self.phrase
    }

    /// What to print with a puzzle, such as `(One word, 1-0)`.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// The number of its letters.
    pub fn base(&self) -> u32 {
        self.letters.len() as u32
    }

    pub(super) fn letters(&self) -> &[char] {
        &self.letters
    }

    pub(super) fn letter(&self, digit: u8) -> char {
        self.letters[usize::from(digit)]
    }

    /// The digit of a capital letter.
    pub(crate) fn digit(&self, letter: char) -> Option<u8> {
        self.letters.iter().position(|&own| own == letter).map(|digit| digit as u8)
    }

    /// The number that a word, in any case, stands for.
    pub(super) fn number(&self, word: &str) -> Result<BigUint> {
        let word = capitals(word);
        let mut number = BigUint::ZERO;
        for letter in word.chars() {
            let lacking =
                || message!(Setting::Key, format!(" has no {letter}, which {word} needs"));
            number =
                number * self.base() + self.digit(letter).ok_or_else(|| Error::usage(lacking()))?;
            if number == BigUint::ZERO {
                let why = format!(" makes {letter} 0, so {word} would start with 0");
                return Err(Error::usage(message!(Setting::Key, why)));
            }
        }
        Ok(number)
    }

    /// Its letters that a layout does not show, in the order of the phrase.
    pub(super) fn missing_from(&self, layout: &Worked<Shown>) -> Vec<char> {
        let is_shown =
            |letter: &char| layout.words().any(|word| word.symbols.contains(&(*letter).into()));
        self.phrase.chars().filter(|&letter| is_letter(letter) && !is_shown(&letter)).collect()
    }
}

/// Such as `Two words`, where `number` is how the count is written.
pub(super) fn word_count(number: impl Display, words: usize) -> String {
    format!("{number} {}", if words == 1 { "word" } else { "words" })
}

pub(super) fn caption(words: &str, order: &KeyOrder, base: u32) -> String {
    match base {
        10 => format!("({words}, {order})"),
        _ => format!("({words}, {order}, base {base})"),
    }
}

/// From a line of a file of keys, such as `BLACK HORSE (1-0)`.
impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Key::on_line(&String::deserialize(input)?, &KeyOrder::default()).map_err(de::Error::custom)
    }
}
