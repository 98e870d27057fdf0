//! Searches a word list for products with several words on either side.
//!
//! The words of each side are chosen in the order of the list, so each product comes up once. A
//! choice is dropped when its letters are too many, or the two sides cannot be of one length.

use std::ops::{ControlFlow, Range, RangeInclusive};

use itertools::Itertools;

use crate::error::Result;
use crate::find::lexicon::{Letters, Lexicon};
use crate::find::query::check_count;
use crate::find::run::{self, Finds, Others, UnitSearch, WordUnit};
use crate::find::{Event, Selection, WordList, WordUse};
use crate::limits;
use crate::message::Setting;
use crate::runtime::Ticker;
use crate::solve::Options;

/// Which products of many factors to search for. Start from the default.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FactorQuery {
    /// 2 to 36; 10 by default.
    pub base: u32,
    /// How many words stand on the left; 2 by default.
    pub factors: RangeInclusive<usize>,
    /// How many words stand on the right; 1 by default.
    pub result_factors: RangeInclusive<usize>,
    /// Only puzzles in which every digit occurs.
    pub ideal: bool,
    /// How the words are used. Words that it names need not be listed.
    pub words: WordUse,
    /// Which finds are reported.
    pub selection: Selection,
}

impl Default for FactorQuery {
    fn default() -> Self {
        FactorQuery {
            base: 10,
            factors: 2..=2,
            result_factors: 1..=1,
            ideal: false,
            words: WordUse::default(),
            selection: Selection::default(),
        }
    }
}

/// Reports every equation between two products of listed words that has exactly one solution, each
/// once, until `report` breaks. No word stands on both sides, where it would cancel. It is used
/// like [`sums`](crate::find::sums).
pub fn factors(
    words: &WordList,
    query: &FactorQuery,
    options: &Options,
    report: impl FnMut(Event) -> ControlFlow<()> + Send,
) -> Result<()> {
    let watch = options.watch();
    check_count(&query.factors, 2, Setting::Factors)?;
    check_count(&query.result_factors, 1, Setting::ResultFactors)?;
    limits::FACTORS.check(*query.factors.end().max(query.result_factors.end()))?;
    let lexicon = Lexicon::new(words, query.base, query.ideal, &query.words, &watch)?;
    let firsts = (0..lexicon.words.len()).collect_vec();
    let picks = query.factors.end() + query.result_factors.end() - 1;
    let work = lexicon.work(&firsts, picks).cut(&query.selection);
    let new_searcher = |watch| FactorSearch {
        lexicon: &lexicon,
        query,
        ticker: Ticker::new(&watch),
        others: Others::ALL,
        left: Vec::new(),
        right: Vec::new(),
    };
    run::search(work, &query.selection, options, &watch, new_searcher, report)
}

struct FactorSearch<'a> {
    lexicon: &'a Lexicon<'a>,
    query: &'a FactorQuery,
    ticker: Ticker,
    others: Others,
    left: Vec<usize>,
    right: Vec<usize>,
}

impl UnitSearch<WordUnit> for FactorSearch<'_> {
    fn search(&mut self, unit: WordUnit, finds: &mut Finds) -> Result<()> {
        self.others = unit.others;
        self.left = vec![unit.word];
        let seconds = unit.share(self.after(unit.word).end);
        self.extend_left(seconds, self.lexicon.set(unit.word), finds)
    }
}

impl FactorSearch<'_> {
    /// The words that may follow `word` on its side.
    fn after(&self, word: usize) -> Range<usize> {
        0..if self.query.words.no_repeats { word } else { word + 1 }
    }

    /// How many digits the product of these words can have.
    fn lengths(&self, side: &[usize]) -> RangeInclusive<usize> {
        let most: usize = side.iter().map(|&word| self.lexicon.length(word)).sum();
        most + 1 - side.len()..=most
    }

    fn extend_left(
        &mut self,
        words: Range<usize>,
        letters: Letters,
        finds: &mut Finds,
    ) -> Result<()> {
        for word in words {
            self.ticker.tick()?;
            if !self.lexicon.is_tried(word, self.others) {
                continue;
            }
            let letters = letters | self.lexicon.set(word);
            if !self.lexicon.has_room(letters) {
                continue;
            }
            self.left.push(word);
            if self.query.factors.contains(&self.left.len()) {
                self.extend_right(0..self.lexicon.words.len(), letters, finds)?;
            }
            if self.left.len() < *self.query.factors.end() {
                self.extend_left(self.after(word), letters, finds)?;
            }
            self.left.pop();
        }
        Ok(())
    }

    fn extend_right(
        &mut self,
        words: Range<usize>,
        letters: Letters,
        finds: &mut Finds,
    ) -> Result<()> {
        let wanted = self.lengths(&self.left);
        for word in words {
            self.ticker.tick()?;
            if !self.lexicon.is_tried(word, self.others) {
                continue;
            }
            let letters = letters | self.lexicon.set(word);
            if !self.lexicon.has_room(letters) || self.left.contains(&word) {
                continue;
            }
            self.right.push(word);
            let lengths = self.lengths(&self.right);
            if lengths.start() <= wanted.end() {
                if lengths.end() >= wanted.start() && self.lexicon.may_complete(letters) {
                    self.offer(finds)?;
                }
                if self.right.len() < *self.query.result_factors.end() {
                    self.extend_right(self.after(word), letters, finds)?;
                }
            }
            self.right.pop();
        }
        Ok(())
    }

    fn may_stand(&self, left: &[usize], right: &[usize]) -> bool {
        let has_result = match self.query.words.result {
            Some(_) => self.lexicon.results.iter().all(|word| right.contains(word)),
            None => true,
        };
        let is_in_order = self.lexicon.included.iter().map(|word| right.contains(word)).is_sorted();
        has_result
            && is_in_order
            && self.query.factors.contains(&left.len())
            && self.query.result_factors.contains(&right.len())
    }

    fn offer(&self, finds: &mut Finds) -> Result<()> {
        let FactorSearch { lexicon, left, right, .. } = self;
        let occurs = |word: &usize| left.contains(word) || right.contains(word);
        if !self.may_stand(left, right) || !lexicon.included.iter().all(occurs) {
            return Ok(());
        }
        // Of an equation and its mirror image, the one with more factors on the left is kept.
        if self.may_stand(right, left) && (left.len(), right) < (right.len(), left) {
            return Ok(());
        }
        finds.add_if_some(lexicon.confirm(left, " * ", right, self.ticker.watch())?);
        Ok(())
    }
}
