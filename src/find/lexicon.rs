//! A word list prepared for one query: letters as numbers, and sets of letters as bit masks.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use itertools::Itertools;

use super::{Query, WordList};
use crate::error::{Error, Result};
use crate::puzzle::check_base;

/// A set of letters. In an alphabet of more than 64, letters share bits, so a count is only a floor.
pub(super) type Letters = u64;

pub(super) struct Entry {
    pub text: String,
    /// Each letter's number in the alphabet, from the right.
    pub letters: Vec<usize>,
    pub set: Letters,
}

pub(super) struct Lexicon {
    pub words: Vec<Entry>,
    /// The number of different letters.
    pub alphabet: usize,
    /// The words that may stand on the right.
    pub results: Vec<usize>,
    /// The words that must occur.
    pub included: Vec<usize>,
    pub base: u32,
    pub ideal: bool,
}

/// A search is cut into at least this many units where it can be, so that threads and shards balance.
const UNITS: usize = 2048;

/// One of `parts` equal stretches of the work on one word.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub word: usize,
    part: usize,
    parts: usize,
}

impl Unit {
    pub fn all(words: &[usize], most_parts: usize) -> (impl Iterator<Item = Unit> + Send, f64) {
        let parts = UNITS.div_ceil(words.len().max(1)).min(most_parts).max(1);
        let units = words
            .iter()
            .flat_map(move |&word| (0..parts).map(move |part| Unit { word, part, parts }));
        (units, (words.len() * parts) as f64)
    }

    /// Its stretch of `0..length`.
    pub fn share(self, length: usize) -> Range<usize> {
        length * self.part / self.parts..length * (self.part + 1) / self.parts
    }

    pub fn is_first(self) -> bool {
        self.part == 0
    }
}

fn one_word(flag: &str, text: &str, base: u32) -> Result<String> {
    let list = WordList::new([text])?;
    let ([word], []) = (list.words(), list.notes()) else {
        return Err(Error::usage(format!("{flag} takes one word, all of letters")));
    };
    match word.chars().unique().count() {
        letters if letters > base as usize => Err(Error::usage(format!(
            "{flag} {word} has {letters} different letters, and base {base} has only {base} digits"
        ))),
        _ => Ok(word.clone()),
    }
}

impl Lexicon {
    /// Fails, with the reason, if it is plain that nothing can match.
    pub fn new(list: &WordList, query: &Query) -> Result<Lexicon> {
        let base = check_base(query.base)?;
        if list.words().is_empty() {
            return Err(Error::input("the word list is empty"));
        }
        let result =
            query.result.as_ref().map(|word| one_word("--result", word, base)).transpose()?;
        let included: BTreeSet<String> =
            query.include.iter().map(|word| one_word("--include", word, base)).try_collect()?;
        let usable =
            list.words().iter().filter(|word| word.chars().unique().count() <= base as usize);
        let texts: BTreeSet<&String> = usable.chain(&result).chain(&included).collect();
        let counts = texts.iter().flat_map(|text| text.chars()).counts();
        // The commonest letters come first, so that those that share a bit are rare.
        let alphabet =
            counts.into_iter().sorted_by_key(|&(letter, count)| (Reverse(count), letter));
        let numbers: HashMap<char, usize> = alphabet.map(|(letter, _)| letter).zip(0..).collect();
        let entry = |text: &String| {
            let letters = text.chars().rev().map(|letter| numbers[&letter]).collect_vec();
            let set = letters.iter().fold(0, |set, letter| set | 1 << (letter % 64));
            Entry { text: text.clone(), letters, set }
        };
        let words = texts.into_iter().map(entry).collect_vec();
        let results = words
            .iter()
            .positions(|word| result.as_ref().is_none_or(|only| *only == word.text))
            .collect();
        let included = words.iter().positions(|word| included.contains(&word.text)).collect_vec();
        let named = included.iter().map(|&index| &words[index].text).chain(&result);
        let named_letters = named.flat_map(|text| text.chars()).unique().count();
        let why = if words.is_empty() {
            format!(
                "every word has more different letters than base {base} has digits (try --base)"
            )
        } else if query.ideal && numbers.len() < base as usize {
            format!("the words have {} different letters, and --ideal needs {base}", numbers.len())
        } else if named_letters > base as usize {
            format!(
                "the words of --result and --include have {named_letters} different letters, more than base {base} has digits"
            )
        } else {
            return Ok(Lexicon {
                words,
                alphabet: numbers.len(),
                results,
                included,
                base,
                ideal: query.ideal,
            });
        };
        Err(Error::usage(format!("nothing can match: {why}")))
    }

    pub fn has_exact_sets(&self) -> bool {
        self.alphabet <= 64
    }

    /// Whether there may be digits enough for these letters.
    #[inline]
    pub fn has_room(&self, set: Letters) -> bool {
        set.count_ones() <= self.base
    }

    /// Whether these may be all the letters of a puzzle that the query asks for.
    #[inline]
    pub fn may_complete(&self, set: Letters) -> bool {
        if self.ideal && self.has_exact_sets() {
            set.count_ones() == self.base
        } else {
            self.has_room(set)
        }
    }

    /// The puzzle's text. Operands stand longest first, so that a puzzle has only one form.
    pub fn line(&self, operands: &[usize], operator: &str, result: usize) -> String {
        let operands =
            operands.iter().sorted_by_key(|&&word| (Reverse(self.words[word].letters.len()), word));
        let left = operands.map(|&word| &self.words[word].text).format(operator);
        format!("{left} = {}", self.words[result].text)
    }
}
