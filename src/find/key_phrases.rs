//! Finds key phrases: anagrams of a puzzle's letters, with the captions that make them its key.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::WordList;
use super::key::{caption, word_count};
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::letter::capital;
use crate::puzzle::{Digits, KeyOrder, LetterCase, Solution, all_digits, digits_in};
use crate::runtime::{Ticker, sorted_set};
use crate::solve::Options;

/// With more digits than this that have no letter, too many phrases would fit to mean anything.
const MOST_COMPLETED: u32 = 2;

/// A phrase that has each of a puzzle's letters once, and perhaps letters for the digits left over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyPhrase {
    /// One to three words, with spaces between them.
    pub phrase: String,
    /// The order of digits in which the key spells the phrase. Digits that no letter has come last.
    pub order: KeyOrder,
    /// The caption to print with the puzzle, such as `(2 words, 1-0)`.
    pub caption: String,
}

/// Every phrase of one to three listed words that is made of the solved puzzle's letters. Those in
/// one of the four usual orders come first, and then those with the fewest words.
///
/// If one or two digits have no letter, so are the phrases that fill those gaps with new letters, in
/// a usual order or the puzzle's own: `TRAMPOLIN?` gives `TRAMPOLINE`.
///
/// ```
/// use cryptarith::find::{self, WordList};
/// use cryptarith::{Options, Puzzle};
///
/// let options = Options::default();
/// let outcome = "PLACE + DOOM = REDID".parse::<Puzzle>()?.solve(&options)?;
/// let phrases = find::keys(&outcome.solutions[0], &WordList::new(["coda", "prelim"])?, &options)?;
/// assert_eq!((&*phrases[0].phrase, &*phrases[0].caption), ("PRELIM CODA", "(2 words, 1-0)"));
/// # Ok::<(), cryptarith::Error>(())
/// ```
pub fn keys(solution: &Solution, words: &WordList, options: &Options) -> Result<Vec<KeyPhrase>> {
    let watch = options.watch();
    let rules = solution.puzzle().rules();
    if rules.shared_digits || rules.case != LetterCase::Ignored {
        return Err(Error::usage(
            "a key phrase needs one case of letters, each with a digit of its own",
        ));
    }
    watch.check()?;
    let mut ticker = Ticker::new(&watch);
    let speller = Speller::new(solution, words.words());
    let anagrams = speller.anagrams(&mut ticker)?;
    let mut choices = speller.completions(&mut ticker)?;
    for split in splits(speller.used, &anagrams, &mut ticker)? {
        let parts = split.iter().filter_map(|part| anagrams.get(part));
        for chosen in parts.multi_cartesian_product() {
            for arranged in chosen.iter().map(|&&word| word).permutations(chosen.len()) {
                ticker.tick()?;
                choices.push(speller.choice(&arranged));
                limits::KEY_PHRASES.check(choices.len())?;
            }
        }
    }
    let mut phrases = Vec::with_capacity(choices.len());
    for choice in sorted_set(choices, &watch)? {
        ticker.tick()?;
        phrases.push(speller.phrase(&choice));
    }
    Ok(phrases)
}

/// For each set of digits, the places in the list of the words that spell each of them once.
type Anagrams = BTreeMap<Digits, Vec<usize>>;

/// The words of a phrase. It sorts as the phrases are listed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct WordChoice {
    has_unusual_order: bool,
    count: usize,
    /// Places in the list, which is sorted. Only the first `count` mean anything.
    words: [usize; 3],
}

/// Reads listed words as digits, under one solution.
struct Speller<'a> {
    words: &'a [String],
    base: u32,
    digit_of: BTreeMap<char, u8>,
    /// The digits that have a letter.
    used: Digits,
    /// The usual orders and the puzzle's own, each with its digits.
    usual: Vec<(Vec<u8>, KeyOrder)>,
}

impl<'a> Speller<'a> {
    fn new(solution: &Solution, words: &'a [String]) -> Self {
        let base = solution.puzzle().base();
        let digit_of: BTreeMap<char, u8> =
            solution.letters().map(|(letter, digit)| (capital(letter.first()), digit)).collect();
        let used = solution.letters().fold(0, |set, (_, digit)| set | 1 << digit);
        let orders =
            KeyOrder::usual().into_iter().chain(solution.puzzle().rules().key_order.clone());
        let usual = orders.map(|order| (order.digits(base), order)).collect();
        Speller { words, base, digit_of, used, usual }
    }

    /// `None` if the word repeats a letter, or has one that the puzzle lacks.
    fn digit_set(&self, word: &str) -> Option<Digits> {
        let mut set = 0;
        for letter in word.chars() {
            let bit: Digits = 1 << self.digit_of.get(&letter)?;
            if set & bit != 0 {
                return None;
            }
            set |= bit;
        }
        Some(set)
    }

    fn anagrams(&self, ticker: &mut Ticker) -> Result<Anagrams> {
        let mut anagrams = Anagrams::new();
        for (place, word) in self.words.iter().enumerate() {
            ticker.tick()?;
            if let Some(set) = self.digit_set(word) {
                anagrams.entry(set).or_default().push(place);
            }
        }
        Ok(anagrams)
    }

    fn digits(&self, words: &[usize]) -> Vec<u8> {
        self.letters(words).filter_map(|letter| self.digit_of.get(&letter).copied()).collect()
    }

    /// Whether these letters can stand for the first of these digits. A letter that the puzzle lacks
    /// can stand for any digit that has none.
    fn spells(&self, mut letters: impl Iterator<Item = char>, digits: &[u8]) -> bool {
        let mut digits = digits.iter();
        letters.all(|letter| match (self.digit_of.get(&letter), digits.next()) {
            (_, None) => false,
            (Some(own), Some(digit)) => own == digit,
            (None, Some(digit)) => self.used & 1 << digit == 0,
        })
    }

    fn letters(&self, words: &[usize]) -> impl Iterator<Item = char> {
        words.iter().flat_map(|&word| self.words[word].chars())
    }

    fn usual_order(&self, words: &[usize]) -> Option<&KeyOrder> {
        let fits = |digits: &[u8]| self.spells(self.letters(words), digits);
        let (_, order) = self.usual.iter().find(|(digits, _)| fits(digits))?;
        Some(order)
    }

    /// The phrases that have a new letter for each digit that lacks one.
    fn completions(&self, ticker: &mut Ticker) -> Result<Vec<WordChoice>> {
        let mut choices = Vec::new();
        let gaps = self.base - self.used.count_ones();
        if !(1..=MOST_COMPLETED).contains(&gaps) {
            return Ok(choices);
        }
        for (digits, _) in &self.usual {
            let mut starting_at = vec![Vec::new(); digits.len()];
            for (place, word) in self.words.iter().enumerate() {
                ticker.tick()?;
                for (start, fitting) in starting_at.iter_mut().enumerate() {
                    if self.spells(word.chars(), &digits[start..]) {
                        fitting.push(place);
                    }
                }
            }
            self.complete(&starting_at, &mut Vec::new(), &mut choices, ticker)?;
        }
        Ok(choices)
    }

    /// Goes on from the `chosen` words, with those that fit at each place of the key.
    fn complete(
        &self,
        starting_at: &[Vec<usize>],
        chosen: &mut Vec<usize>,
        choices: &mut Vec<WordChoice>,
        ticker: &mut Ticker,
    ) -> Result<()> {
        ticker.tick()?;
        let Some(fitting) = starting_at.get(self.letters(chosen).count()) else {
            if self.letters(chosen).all_unique() {
                choices.push(self.choice(chosen));
            }
            return limits::KEY_PHRASES.check(choices.len());
        };
        if chosen.len() == 3 {
            return Ok(());
        }
        for &word in fitting {
            chosen.push(word);
            self.complete(starting_at, chosen, choices, ticker)?;
            chosen.pop();
        }
        Ok(())
    }

    fn choice(&self, chosen: &[usize]) -> WordChoice {
        let mut words = [0; 3];
        words[..chosen.len()].copy_from_slice(chosen);
        let has_unusual_order = self.usual_order(chosen).is_none();
        WordChoice { has_unusual_order, count: chosen.len(), words }
    }

    fn phrase(&self, choice: &WordChoice) -> KeyPhrase {
        let count = choice.count;
        let words = &choice.words[..count];
        let order = match self.usual_order(words) {
            Some(order) => order.clone(),
            None => {
                let mut digits = self.digits(words);
                digits.extend(digits_in(all_digits(self.base) & !self.used));
                KeyOrder::listed(digits)
            }
        };
        let caption = caption(&word_count(count, count), &order, self.base);
        let phrase = words.iter().map(|&word| &self.words[word]).join(" ");
        KeyPhrase { phrase, order, caption }
    }
}

/// Every way to split `all` into up to three sets that have words; the sets left over are empty.
/// Each split comes up once, because each part holds the highest digit that is left.
fn splits(all: Digits, anagrams: &Anagrams, ticker: &mut Ticker) -> Result<Vec<[Digits; 3]>> {
    let mut splits = Vec::new();
    for first in parts_with_highest(all, anagrams, ticker)? {
        let rest = all ^ first;
        if rest == 0 {
            splits.push([first, 0, 0]);
        }
        for second in parts_with_highest(rest, anagrams, ticker)? {
            ticker.tick()?;
            let third = rest ^ second;
            if third == 0 || anagrams.contains_key(&third) {
                splits.push([first, second, third]);
            }
        }
        limits::KEY_PHRASES.check(splits.len())?;
    }
    Ok(splits)
}

/// The subsets of `whole` that have words, and hold its highest digit.
fn parts_with_highest(
    whole: Digits,
    anagrams: &Anagrams,
    ticker: &mut Ticker,
) -> Result<Vec<Digits>> {
    let mut parts = Vec::new();
    let Some(highest) = whole.checked_ilog2() else { return Ok(parts) };
    for (&set, _) in anagrams.range(1 << highest..=whole) {
        ticker.tick()?;
        if set & !whole == 0 {
            parts.push(set);
        }
    }
    Ok(parts)
}
