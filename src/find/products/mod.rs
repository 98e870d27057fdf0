//! Searches a word list for products with exactly one solution.
//!
//! For each pair of factors, one walk multiplies them column by column from the right, and follows
//! all the possible results at once: those that end alike share the work on their last columns.
//! Once enough pairs of one pattern have come up, a table of that pattern takes the walk's place.

mod columns;
mod factors;

use std::ops::ControlFlow;

use itertools::Itertools;

use super::lexicon::Lexicon;
use super::run::{self, Finds, UnitSearch, WordUnit};
use super::tables::{Ledger, MOST_PLACES, SymbolMap, TablePurpose, Tables, ThirdWord};
use super::{Event, Query, WordList};
use crate::error::Result;
use crate::runtime::{Watch, sorted_set};
use crate::solve::Options;
use columns::{PossibleResult, ProductWalk};
pub use factors::{FactorQuery, factors};

/// Reports every product of two listed words that equals a third and has exactly one solution,
/// each once, until `report` breaks. The result is neither factor, for it would cancel.
/// It is used like [`sums`](super::sums).
pub fn products(
    words: &WordList,
    query: &Query,
    options: &Options,
    report: impl FnMut(Event) -> ControlFlow<()> + Send,
) -> Result<()> {
    let watch = options.watch();
    let lexicon = Lexicon::new(words, query.base, query.ideal, &query.word_use(), &watch)?;
    let endings = lexicon.results.iter().map(|&word| (lexicon.letters(word), word));
    let endings = sorted_set(endings, &watch)?;
    let by_ending = endings.into_iter().map(|(_, word)| word).collect_vec();
    let factors = (0..lexicon.words.len()).collect_vec();
    let selection = query.selection();
    let work = lexicon.work(&factors, 2).cut(&selection);
    let longest = by_ending.iter().map(|&word| lexicon.length(word)).max().unwrap_or(0);
    let tables = Tables::new(TablePurpose {
        third_word: ThirdWord::Product,
        base: lexicon.base,
        ideal: query.ideal,
        longest: longest.min(MOST_PLACES),
    });
    let tables = tables.filter(|_| lexicon.has_exact_sets());
    let new_searcher = |watch| ProductSearch {
        lexicon: &lexicon,
        query,
        by_ending: &by_ending,
        walk: ProductWalk::new(lexicon.base, lexicon.alphabet, &watch),
        ledger: tables.as_ref().map(|tables| Ledger::new(tables, &watch)),
        watch,
    };
    run::search(work, &selection, options, &watch, new_searcher, report)
}

struct ProductSearch<'a> {
    lexicon: &'a Lexicon<'a>,
    query: &'a Query,
    /// The words that may be results, sorted by their letters from the right.
    by_ending: &'a [usize],
    walk: ProductWalk<'a>,
    ledger: Option<Ledger<'a>>,
    watch: Watch,
}

impl<'a> ProductSearch<'a> {
    /// Those of `words` that might be the product of `factors`, by their lengths and letters.
    fn possible_results(&self, factors: [usize; 2], words: &[usize]) -> Vec<PossibleResult<'a>> {
        let lexicon = self.lexicon;
        let [first, second] = factors.map(|word| &lexicon.words[word]);
        let set = first.set | second.set;
        let longest = first.letters.len() + second.letters.len();
        let mut results = Vec::new();
        for &word in words {
            let fits = (longest - 1..=longest).contains(&lexicon.length(word))
                && lexicon.may_complete(set | lexicon.set(word));
            if fits && !factors.contains(&word) {
                results.push(PossibleResult { word, letters: lexicon.letters(word), solutions: 0 });
            }
        }
        results
    }

    /// Keeps the `results` that have one solution, but for some where the first factor is larger
    /// than `largest`.
    fn keep_unique(
        &mut self,
        factors: [usize; 2],
        results: &mut Vec<PossibleResult>,
        largest: u64,
    ) -> Result<()> {
        let factors = factors.map(|word| self.lexicon.letters(word));
        let Some(longest) = results.iter().map(|result| result.letters.len()).max() else {
            return Ok(());
        };
        if let Some(ledger) = self.ledger.as_mut().filter(|ledger| ledger.covers(longest)) {
            let mut symbols = SymbolMap::new();
            let pair = factors.map(|word| symbols.name(word));
            if let Some(table) = ledger.table_or(pair, || self.walk.count(factors, results))? {
                results.retain(|result| table.has(symbols.stencil(result.letters), largest));
                return Ok(());
            }
        } else {
            self.walk.count(factors, results)?;
        }
        results.retain(|result| result.solutions == 1);
        Ok(())
    }
}

impl UnitSearch<WordUnit> for ProductSearch<'_> {
    fn search(&mut self, unit: WordUnit, finds: &mut Finds) -> Result<()> {
        let lexicon = self.lexicon;
        let first = unit.word;
        let first_set = lexicon.set(first);
        let goes_with_first = |&word: &usize| {
            lexicon.is_tried(word, unit.others) && lexicon.has_room(first_set | lexicon.set(word))
        };
        let near = self.by_ending.iter().copied().filter(goes_with_first).collect_vec();
        // The second factor never comes later in the list, so each pair comes up once.
        let seconds = if self.query.no_repeats { first } else { first + 1 };
        for second in unit.share(seconds).filter(goes_with_first) {
            self.watch.check()?;
            let mut factors = [first, second];
            lexicon.sort_as_printed(&mut factors);
            let lacking = lexicon.included.iter().filter(|word| !factors.contains(word));
            let mut results = match lacking.at_most_one() {
                Ok(None) => self.possible_results(factors, &near),
                Ok(Some(&word)) if lexicon.results.binary_search(&word).is_ok() => {
                    self.possible_results(factors, &[word])
                }
                _ => continue,
            };
            if !lexicon.has_numbers {
                self.keep_unique(factors, &mut results, finds.largest_wanted())?;
            }
            results.sort_unstable_by_key(|result| result.word);
            for result in results {
                let confirm = || lexicon.confirm(&factors, " * ", &[result.word], &self.watch);
                if lexicon.has_exact_sets() && !lexicon.has_numbers {
                    finds.add_known(confirm)?;
                } else {
                    finds.add_if_some(confirm()?);
                }
            }
        }
        Ok(())
    }
}
