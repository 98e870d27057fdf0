//! The words and letters of a puzzle, by which its sentences are read.
//!
//! `two is odd` speaks of a word if the puzzle has `two`, and of a number if it has not.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::atom::{Atom, AtomKind, symbols_of};
use super::sentence::words_of;
use crate::Letter;
use crate::notation::line::Style;
use crate::notation::names::takes_argument;
use crate::puzzle::letter;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::notation) struct Known {
    /// Those of two or more symbols that have a letter or blank, in small letters.
    words: BTreeSet<String>,
    /// The first of those, as it was typed.
    first_word: Option<String>,
    /// In small letters.
    letters: FxHashSet<Letter>,
    /// The letters that stand in `words`.
    spelling: FxHashSet<Letter>,
    /// The letters, as they were first typed.
    typed: Vec<String>,
    pub blanks: usize,
    /// Some word of an equation is one letter.
    pub(super) has_lone_letter: bool,
    /// Some word has a bar or a line to show that it is a row of digits.
    pub(super) has_marked_digits: bool,
}

fn small(letter: Letter) -> Letter {
    letter.changed(|one| if one.is_ascii() { one.to_ascii_lowercase() } else { letter::small(one) })
}

fn is_letter(symbol: &Letter) -> bool {
    !symbol.first().is_ascii_digit() && !matches!(symbol.first(), '?' | '□' | '*' | '…')
}

impl Known {
    pub(super) fn learn(&mut self, atom: &Atom) {
        if atom.kind == AtomKind::Word && !(atom.is_prose() && takes_argument(&atom.text)) {
            self.has_marked_digits |= atom.style == Style::Digits;
            self.learn_word(&atom.symbols());
        }
    }

    /// Adds the longer words of a condition, such as `CAB` from `the result is CAB`.
    pub fn learn_condition(&mut self, condition: &str) {
        for symbols in words_of(condition).map(symbols_of) {
            // Its blanks have been counted already.
            if symbols.len() > 1 && symbols.iter().any(is_letter) {
                self.learn_word(&symbols);
            }
        }
    }

    pub fn learn_word(&mut self, symbols: &[Letter]) {
        self.blanks += symbols.iter().filter(|one| matches!(one.first(), '?' | '□')).count();
        for &letter in symbols.iter().filter(|symbol| is_letter(symbol)) {
            if self.letters.insert(small(letter)) {
                self.typed.push(letter.to_string());
            }
            if symbols.len() > 1 {
                self.spelling.insert(small(letter));
            }
        }
        self.has_lone_letter |= matches!(symbols, [only] if is_letter(only));
        if symbols.len() > 1 && !symbols.iter().all(|symbol| symbol.first().is_ascii_digit()) {
            self.words.insert(symbols.iter().copied().map(small).collect());
            self.first_word.get_or_insert_with(|| symbols.iter().copied().collect());
        }
    }

    pub(super) fn has_word(&self, atom: &Atom) -> bool {
        self.words.contains(&atom.symbols().into_iter().map(small).collect::<String>())
    }

    pub(super) fn has_letters_of(&self, atom: &Atom) -> bool {
        let symbols = atom.symbols();
        symbols.into_iter().filter(is_letter).all(|one| self.letters.contains(&small(one)))
    }

    /// Whether a letter stands in a word of two or more symbols.
    pub(super) fn spells_with(&self, letter: &str) -> bool {
        Letter::split(letter).all(|one| self.spelling.contains(&small(one)))
    }

    /// Whether it has every letter of `other`, and `other` has no blank.
    pub fn covers(&self, other: &Known) -> bool {
        other.blanks == 0 && other.letters.is_subset(&self.letters)
    }

    pub fn has_words_of(&self, other: &Known) -> bool {
        other.words.is_subset(&self.words)
    }

    /// Whether a text has all the words, perhaps with spaces between their letters.
    pub fn is_spelt_in(&self, text: &str) -> bool {
        let text = text.to_lowercase().replace(' ', "");
        let mut words = self.words.iter();
        words.all(|word| text.split(|sign: char| !sign.is_alphanumeric()).any(|one| one == word))
    }

    pub fn shares_letter(&self, other: &Known) -> bool {
        !self.letters.is_disjoint(&other.letters)
    }

    /// Whether it has a letter that `other` has and `last` lacks.
    pub fn needs_letter_of(&self, other: &Known, last: &Known) -> bool {
        self.letters.difference(&last.letters).any(|letter| other.letters.contains(letter))
    }

    /// Whether each of its letters is one of these, in either case.
    pub fn is_among(&self, letters: &[&str]) -> bool {
        let single = letters.iter().filter_map(|text| Letter::split(text).exactly_one().ok());
        self.letters.is_subset(&single.map(small).collect())
    }

    pub fn has_letter(&self, letter: Letter) -> bool {
        self.letters.contains(&small(letter))
    }

    /// Whether some word has both digits and letters or blanks.
    pub fn has_printed_digits(&self) -> bool {
        self.words.iter().any(|word| word.contains(|symbol: char| symbol.is_ascii_digit()))
    }

    /// Makes one letter of the blanks.
    pub fn name_blanks(&mut self, letter: Letter) {
        self.blanks = 0;
        self.learn_word(&[letter]);
    }

    pub fn letters(&self) -> &[String] {
        &self.typed
    }

    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn has_unknowns(&self) -> bool {
        self.blanks > 0 || !self.letters.is_empty()
    }

    pub(super) fn is_in_small_letters(&self) -> bool {
        self.typed.iter().any(|letter| letter.contains(char::is_lowercase))
    }

    /// What `the number` can mean.
    pub fn only_word(&self) -> Option<&str> {
        self.first_word.as_deref().filter(|_| self.words.len() == 1)
    }

    /// What `the missing digit` can mean.
    pub(super) fn only_letter(&self) -> Option<&str> {
        match (&self.typed[..], self.blanks) {
            ([letter], 0) => Some(letter),
            ([], 1) => Some("□"),
            _ => None,
        }
    }

    /// What `all the letters` can mean.
    pub(super) fn all_letters(&self) -> Option<&[String]> {
        Some(&self.typed[..]).filter(|all| all.len() > 1 && self.blanks == 0)
    }
}
