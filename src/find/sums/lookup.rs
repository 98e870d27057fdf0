//! Finds the second addends of short sums in the tables of patterns.
//!
//! The second addend is the difference of the result and the first.

use std::sync::OnceLock;

use super::pairs::{HalfSum, Partners};
use super::pool::{AddendPool, PoolId};
use crate::error::Result;
use crate::find::Query;
use crate::find::lexicon::Lexicon;
use crate::find::tables::{Ledger, Steps, SymbolMap, TablePurpose, Tables, ThirdWord, WordIndex};
use crate::runtime::Watch;

const NOT_IN_POOL: usize = usize::MAX;

/// What the threads share.
pub(super) struct SumTables {
    tables: Tables,
    /// Made when the first table is. `None` if the list is too long for one, or the search stopped.
    index: OnceLock<Option<WordIndex>>,
    /// The whole search's. A thread's own also stops when it leaves a unit.
    watch: Watch,
}

impl SumTables {
    pub fn new(lexicon: &Lexicon, query: &Query, watch: &Watch) -> Option<SumTables> {
        if !lexicon.has_exact_sets() {
            return None;
        }
        let tables = Tables::new(TablePurpose {
            third_word: ThirdWord::Difference,
            base: lexicon.base,
            ideal: query.ideal,
            longest: WordIndex::LONGEST,
        })?;
        Some(SumTables { tables, index: OnceLock::new(), watch: watch.clone() })
    }

    #[cfg(test)]
    pub fn free(mut self) -> Self {
        self.tables.is_free = true;
        self
    }
}

/// One thread's use of the tables.
pub(super) struct Lookup<'a> {
    lexicon: &'a Lexicon<'a>,
    shared: &'a SumTables,
    ledger: Ledger<'a>,
    /// The pool that `places` is for.
    pool: Option<PoolId>,
    /// Each word's place in the pool.
    places: Vec<usize>,
    seconds: Vec<usize>,
}

impl<'a> Lookup<'a> {
    pub fn new(lexicon: &'a Lexicon<'a>, shared: &'a SumTables, watch: &Watch) -> Self {
        Lookup {
            lexicon,
            shared,
            ledger: Ledger::new(&shared.tables, watch),
            pool: None,
            places: Vec::new(),
            seconds: Vec::new(),
        }
    }

    /// The places of the second addends that make a puzzle, in order, but for some that are larger
    /// than `largest`. If the pattern has no table yet, it leaves the work to `solve`, and gives none.
    pub fn seconds_or(
        &mut self,
        half: &HalfSum,
        partners: &mut Partners,
        largest: u64,
        solve: impl FnOnce(&mut Partners) -> Result<Steps>,
    ) -> Result<&[usize]> {
        let lexicon = self.lexicon;
        let pool = half.pool;
        if !self.ledger.covers(lexicon.length(pool.result)) {
            solve(partners)?;
            return Ok(&[]);
        }
        let mut symbols = SymbolMap::new();
        let pair = [pool.result, half.first].map(|word| symbols.name(lexicon.letters(word)));
        let Some(table) = self.ledger.table_or(pair, || solve(partners))? else { return Ok(&[]) };
        self.seconds.clear();
        if !table.has_any(largest) {
            return Ok(&[]);
        }
        let SumTables { index, watch, .. } = self.shared;
        let index = index.get_or_init(|| WordIndex::new(lexicon, watch).ok()?);
        // Go through the stencils or the words, whichever are fewer.
        match index {
            Some(index) if table.len() < half.places.len() => {
                if self.pool != Some(pool.id()) {
                    self.pool = Some(pool.id());
                    place_words(pool, lexicon, &mut self.places);
                }
                index.each_in(table, &symbols, largest, |word| {
                    if half.places.contains(&self.places[word]) {
                        self.seconds.push(self.places[word]);
                    }
                });
                self.seconds.sort_unstable();
            }
            _ => {
                for place in partners.of(half, lexicon) {
                    let stencil = symbols.stencil(lexicon.letters(pool.words[place]));
                    if table.has(stencil, largest) {
                        self.seconds.push(place);
                    }
                }
            }
        }
        Ok(&self.seconds)
    }
}

fn place_words(pool: &AddendPool, lexicon: &Lexicon, places: &mut Vec<usize>) {
    places.clear();
    places.resize(lexicon.words.len(), NOT_IN_POOL);
    for (place, &word) in pool.words.iter().enumerate() {
        places[word] = place;
    }
}
