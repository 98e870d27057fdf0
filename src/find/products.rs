//! Searches a word list for products with exactly one solution.
//!
//! For each pair of factors, one walk multiplies them column by column from the right, and follows
//! all the possible results at once: those that end alike share the work on their last columns.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::lexicon::{Lexicon, Unit};
use super::runner::{self, Worker};
use super::{Event, Found, Query, WordList};
use crate::error::Result;
use crate::puzzle::{Digits, all_digits, digits_in};
use crate::runtime::Watch;
use crate::solve::Options;

/// Reports every product of two listed words that equals a third and has exactly one solution,
/// each once, until `report` breaks. It is used like [`sums`](super::sums).
pub fn products(
    words: &WordList,
    query: &Query,
    options: &Options,
    report: impl FnMut(Event) -> ControlFlow<()> + Send,
) -> Result<()> {
    let lexicon = Lexicon::new(words, query)?;
    let factors = (0..lexicon.words.len()).collect_vec();
    let by_ending = lexicon
        .results
        .iter()
        .copied()
        .sorted_by_key(|&word| &lexicon.words[word].letters)
        .collect_vec();
    let worker = |watch| Multiplier { lexicon: &lexicon, query, by_ending: &by_ending, watch };
    runner::run(Unit::all(&factors, factors.len()), query, options, worker, report)
}

struct Multiplier<'a> {
    lexicon: &'a Lexicon,
    query: &'a Query,
    by_ending: &'a [usize],
    watch: Watch,
}

impl Worker<Unit> for Multiplier<'_> {
    fn search(&mut self, unit: Unit, found: &mut dyn FnMut(Found)) -> Result<()> {
        let Multiplier { lexicon, query, .. } = *self;
        let (first, words) = (unit.word, &lexicon.words);
        let near = self
            .by_ending
            .iter()
            .filter(|&&word| lexicon.has_room(words[first].set | words[word].set))
            .collect_vec();
        let mut digits = vec![None; lexicon.alphabet];
        for second in unit.share(first + usize::from(!query.no_repeats)) {
            let (set, factors) = (words[first].set | words[second].set, [first, second]);
            if !lexicon.has_room(set) {
                continue;
            }
            self.watch.check()?;
            let longest = words[first].letters.len() + words[second].letters.len();
            let may_match = |&word: &usize| {
                (longest - 1..=longest).contains(&words[word].letters.len())
                    && lexicon.may_complete(set | words[word].set)
                    && !(query.no_repeats && factors.contains(&word))
                    && lexicon
                        .included
                        .iter()
                        .all(|named| *named == word || factors.contains(named))
            };
            let results = near.iter().map(|&&word| word).filter(may_match);
            let mut results = results
                .map(|word| Candidate { word, letters: &words[word].letters, solutions: 0 })
                .collect_vec();
            let factors_letters = factors.map(|word| &words[word].letters[..]);
            let mut walk = Walk {
                factors: factors_letters,
                base: lexicon.base,
                digits: &mut digits,
                watch: &self.watch,
                nodes: 0,
            };
            walk.column(0, 0, all_digits(lexicon.base), &mut results)?;
            for result in results
                .iter()
                .filter(|result| result.solutions == 1)
                .map(|result| result.word)
                .sorted()
            {
                let unique = Found::solve(
                    &lexicon.line(&factors, " * ", result),
                    lexicon.base,
                    true,
                    &self.watch,
                )?;
                let is_wanted = |one: &Found| {
                    !query.ideal || one.puzzle.letters().count() == lexicon.base as usize
                };
                unique.filter(is_wanted).into_iter().for_each(&mut *found);
            }
        }
        Ok(())
    }
}

struct Candidate<'a> {
    word: usize,
    letters: &'a [usize],
    solutions: u64,
}

struct Walk<'a> {
    factors: [&'a [usize]; 2],
    base: u32,
    /// By letter.
    digits: &'a mut [Option<u8>],
    watch: &'a Watch,
    nodes: u32,
}

impl Walk<'_> {
    fn digit(&self, letter: usize) -> u32 {
        self.digits[letter].unwrap_or(0).into()
    }

    /// Counts the solutions of `results`, whose letters agree and fit to the right of `column`.
    fn column(
        &mut self,
        column: usize,
        carry: u32,
        free: Digits,
        results: &mut [Candidate],
    ) -> Result<()> {
        if results.is_empty() {
            return Ok(());
        }
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(1 << 16) {
            self.watch.check()?;
        }
        let [a, b] = self.factors;
        if let Some(&letter) = [a, b]
            .iter()
            .filter_map(|word| word.get(column))
            .find(|&&letter| self.digits[letter].is_none())
        {
            for digit in digits_in(free) {
                self.digits[letter] = Some(digit);
                self.column(column, carry, free ^ 1 << digit, results)?;
            }
            self.digits[letter] = None;
            return Ok(());
        }
        let pairs = a
            .iter()
            .enumerate()
            .take(column + 1)
            .filter_map(|(place, &x)| Some((x, *b.get(column - place)?)));
        let sum = carry + pairs.map(|(x, y)| self.digit(x) * self.digit(y)).sum::<u32>();
        let (digit, carry) = ((sum % self.base) as u8, sum / self.base);
        for alike in results.chunk_by_mut(|x, y| x.letters.get(column) == y.letters.get(column)) {
            match alike[0].letters.get(column).map(|&letter| (letter, self.digits[letter])) {
                // A result has at least as many columns as there are columns with products in them.
                None => {
                    let leads = [a, b, alike[0].letters]
                        .map(|word| word.last().map_or(0, |&first| self.digit(first)));
                    alike[0].solutions += u64::from(sum == 0 && !leads.contains(&0));
                }
                Some((_, Some(known))) if known == digit => {
                    self.column(column + 1, carry, free, alike)?
                }
                Some((letter, None)) if free >> digit & 1 == 1 => {
                    self.digits[letter] = Some(digit);
                    self.column(column + 1, carry, free ^ 1 << digit, alike)?;
                    self.digits[letter] = None;
                }
                Some(_) => {}
            }
        }
        Ok(())
    }
}
