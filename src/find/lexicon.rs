//! A word list prepared for one query: letters as numbers, and sets of letters as bit masks.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::named::{NamedWords, fits_base};
use super::run::{Others, WordWork};
use super::{Candidate, Found, WordList, WordUse};
use crate::error::{Error, Result};
use crate::message::{Message, Setting, message};
use crate::puzzle::check_base;
use crate::runtime::{Ticker, Watch};

/// A set of letters. In an alphabet of more than 64, letters share bits, so a count is only a floor.
pub(super) type Letters = u64;

/// How many columns of a word fit in one SIMD vector.
pub(super) const COLUMNS: usize = 16;
pub(super) const NO_LETTER: i8 = -1;

pub(super) struct SpeltWord<'a> {
    text: Cow<'a, str>,
    /// Where its letters are in [`Lexicon::spellings`].
    pub letters: Range<usize>,
    pub set: Letters,
    /// The bits of `set` for its last letters, from the right, and then `NO_LETTER`.
    pub columns: [i8; COLUMNS],
    /// The bit for its first letter.
    pub lead: u8,
}

pub(super) struct Lexicon<'a> {
    /// In order of their text. Everywhere else, a word is its index here.
    pub words: Vec<SpeltWord<'a>>,
    /// Word after word, each letter's number in the alphabet, from the right. One list is freed at
    /// once, where millions would hold up a search that was stopped.
    spellings: Vec<usize>,
    /// The number of different letters.
    pub alphabet: usize,
    /// The words that may stand on the right.
    pub results: Vec<usize>,
    /// The words that must occur, in the order in which they are printed.
    pub included: Vec<usize>,
    /// Those and the result, if the query names it.
    named: Vec<String>,
    /// Whether a named word is a number. Its digits are numbered like letters, but are in no set,
    /// so only solving a puzzle's text can judge it.
    pub has_numbers: bool,
    pub base: u32,
    ideal: bool,
}

impl<'a> Lexicon<'a> {
    /// Fails, with the reason, if it is plain that nothing can match.
    pub fn new(
        list: &'a WordList,
        base: u32,
        ideal: bool,
        usage: &WordUse,
        watch: &Watch,
    ) -> Result<Self> {
        check_base(base)?;
        list.check_not_empty()?;
        let names = NamedWords::new(usage, base)?;

        let mut ticker = Ticker::new(watch);
        let mut texts = Vec::new();
        for word in names.with_listed(list) {
            ticker.tick()?;
            if fits_base(&word, base) {
                texts.push(word);
            }
        }
        let alphabet = LetterNumbers::new(&texts, &mut ticker)?;
        let index_of = |word: &String| texts.partition_point(|text| text.as_ref() < word.as_str());
        let included = names.included.iter().map(index_of).collect_vec();
        let before_last = included.split_last().map_or(&[][..], |(_, before)| before);
        let results = match &names.result {
            Some(word) => vec![index_of(word)],
            None => (0..texts.len()).filter(|word| !before_last.contains(word)).collect(),
        };
        let mut words = Vec::with_capacity(texts.len());
        let mut spellings = Vec::new();
        for text in texts {
            ticker.tick()?;
            words.push(alphabet.spell(text, &mut spellings));
        }

        let lexicon = Lexicon {
            words,
            spellings,
            alphabet: alphabet.size,
            results,
            included,
            has_numbers: names.has_numbers(),
            named: names.all(),
            base,
            ideal,
        };
        match lexicon.obstacle() {
            Some(why) => Err(Error::usage(why).within("nothing can match")),
            None => Ok(lexicon),
        }
    }

    /// Why nothing can match, if that is plain.
    fn obstacle(&self) -> Option<Message> {
        let base = self.base as usize;
        if self.words.is_empty() {
            let why = format!("every word has more different letters than base {base} has digits");
            return Some(message!(why).advising(Setting::Base(None)));
        }
        if self.ideal && self.alphabet < base {
            let have = format!("the words have {} different letters, and ", self.alphabet);
            return Some(message!(have, Setting::Ideal, format!(" needs {base}")));
        }
        let symbols = self.named.iter().flat_map(|text| text.chars());
        let letters = symbols.filter(|symbol| !symbol.is_ascii_digit()).unique().count();
        if letters > base {
            let have =
                format!(" have {letters} different letters, more than base {base} has digits");
            return Some(message!(
                "the words of ",
                Setting::Result,
                " and ",
                Setting::Include,
                have
            ));
        }
        None
    }

    /// The work of trying each of `words` with so many `picks` from the list.
    pub fn work<'w>(&self, words: &'w [usize], picks: usize) -> WordWork<'w> {
        WordWork { words, listed: self.words.len(), named: self.named.clone(), picks }
    }

    /// Whether a word is among `others`, or is one that the query names.
    pub fn is_tried(&self, word: usize, others: Others) -> bool {
        others.has(word) || self.included.contains(&word) || self.results == [word]
    }

    #[inline]
    pub fn set(&self, word: usize) -> Letters {
        self.words[word].set
    }

    /// A word's letters, from the right.
    #[inline]
    pub fn letters(&self, word: usize) -> &[usize] {
        &self.spellings[self.words[word].letters.clone()]
    }

    #[inline]
    pub fn length(&self, word: usize) -> usize {
        self.words[word].letters.len()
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
        if self.ideal && self.has_exact_sets() && !self.has_numbers {
            set.count_ones() == self.base
        } else {
            self.has_room(set)
        }
    }

    /// The words as they are printed. Included ones stand first, and then the longest, so that a
    /// puzzle has only one form.
    fn side(&self, words: &[usize], operator: &str) -> String {
        let mut words = words.to_vec();
        self.sort_as_printed(&mut words);
        words.iter().map(|&word| self.text(word)).join(operator)
    }

    pub fn sort_as_printed(&self, operands: &mut [usize]) {
        operands.sort_unstable_by_key(|&word| {
            let turn = self.included.iter().position(|&included| included == word);
            (turn.unwrap_or(usize::MAX), Reverse(self.length(word)), word)
        });
    }

    pub fn text(&self, word: usize) -> &str {
        &self.words[word].text
    }

    /// The equation of these words, read and solved from its text, if it has one solution, and is
    /// ideal where that is asked for.
    pub fn confirm(
        &self,
        left: &[usize],
        operator: &str,
        right: &[usize],
        watch: &Watch,
    ) -> Result<Option<Found>> {
        let line = match *right {
            [result] => format!("{} = {}", self.side(left, operator), self.text(result)),
            _ => format!("{} = {}", self.side(left, operator), self.side(right, operator)),
        };
        let found = Candidate::equation(line, self.base).if_unique(watch)?;
        Ok(found.filter(|found| !self.ideal || found.has_every_digit()))
    }
}

/// A number for each letter. The commonest come first, so that those that share a bit are rare.
struct LetterNumbers {
    by_code_point: Vec<usize>,
    size: usize,
}

impl LetterNumbers {
    fn new(words: &[Cow<str>], ticker: &mut Ticker) -> Result<LetterNumbers> {
        let mut counts: Vec<usize> = Vec::new();
        for word in words {
            ticker.tick()?;
            for letter in word.chars() {
                let code = letter as usize;
                if code >= counts.len() {
                    counts.resize(code + 1, 0);
                }
                counts[code] += 1;
            }
        }
        let mut codes = counts.iter().positions(|&count| count > 0).collect_vec();
        codes.sort_by_key(|&code| Reverse(counts[code]));
        let mut by_code_point = vec![0; counts.len()];
        for (number, &code) in codes.iter().enumerate() {
            by_code_point[code] = number;
        }
        Ok(LetterNumbers { by_code_point, size: codes.len() })
    }

    fn spell<'a>(&self, text: Cow<'a, str>, spellings: &mut Vec<usize>) -> SpeltWord<'a> {
        let start = spellings.len();
        let mut set = 0;
        let mut columns = [NO_LETTER; COLUMNS];
        let mut lead = 0;
        for (place, letter) in text.chars().rev().enumerate() {
            let number = self.by_code_point[letter as usize];
            spellings.push(number);
            lead = (number % 64) as u8;
            set |= Letters::from(!letter.is_ascii_digit()) << lead;
            if let Some(column) = columns.get_mut(place) {
                *column = lead as i8;
            }
        }
        SpeltWord { text, letters: start..spellings.len(), set, columns, lead }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn preparing_a_list_can_be_cancelled() {
        let list = WordList::new(["send more money"]).unwrap();
        assert!(Lexicon::new(&list, 10, false, &WordUse::default(), &Watch::default()).is_ok());
        let cancelled = Watch::default().until(Some(std::sync::Arc::new(true.into())));
        assert!(Lexicon::new(&list, 10, false, &WordUse::default(), &cancelled).is_err());
    }
}
