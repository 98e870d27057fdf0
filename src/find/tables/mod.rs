//! Tables of patterns, after Keller: for two words, the third words that make a puzzle.
//!
//! Whether a sum or product has one solution depends only on which of its places share a letter. So
//! the answer for one pair of words serves every pair of the same pattern. A sum is looked up by its
//! result and one addend, and a product by its factors.

mod ideal_sums;
mod index;
mod ledger;
mod one_pair;
mod stencil;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::runtime::Watch;
pub(super) use index::WordIndex;
pub(super) use ledger::Ledger;
pub(super) use stencil::{Stencil, SymbolMap};

/// No more tables are built once they take this much in all.
const MOST_BYTES: usize = 256 << 20;
const BYTES_BESIDE_A_TABLE: usize = 384;
/// The bits of a `TableEntry` that hold a size. The others have room for a word of `MOST_PLACES`.
const SIZE_BITS: u32 = 20;
pub(super) const MOST_PLACES: usize = 11;

/// What the third word is of the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ThirdWord {
    Difference,
    Product,
}

/// The stencils of the first two words.
pub(super) type Pair = [Stencil; 2];

/// Work, in steps of the building of a table, which take some nanoseconds each.
pub(super) type Steps = u64;

/// A third word's stencil in the high bits, and in the low ones the value that the first word has in the one solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TableEntry(u64);

impl TableEntry {
    fn new(stencil: Stencil, size: u64) -> TableEntry {
        TableEntry(stencil.0 << SIZE_BITS | size.min((1 << SIZE_BITS) - 1))
    }

    fn stencil(self) -> Stencil {
        stencil::Nibbles(self.0 >> SIZE_BITS)
    }

    /// The value of the first word; or less, if that is very large.
    fn size(self) -> u64 {
        self.0 & ((1 << SIZE_BITS) - 1)
    }
}

/// The third words that give one pair exactly one solution, in order of their stencils.
pub(super) struct PatternTable {
    entries: Vec<TableEntry>,
    /// The least of their sizes.
    smallest: u64,
}

impl PatternTable {
    fn new(mut entries: Vec<TableEntry>) -> PatternTable {
        entries.sort_unstable();
        entries.shrink_to_fit();
        let smallest = entries.iter().map(|entry| entry.size()).min().unwrap_or(u64::MAX);
        PatternTable { entries, smallest }
    }

    /// Whether it may have a puzzle no larger than `largest`.
    pub fn has_any(&self, largest: u64) -> bool {
        !self.entries.is_empty() && self.smallest <= largest
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether the word makes a puzzle, and one that may be no larger than `largest`.
    pub fn has(&self, third: Stencil, largest: u64) -> bool {
        let place = self.entries.binary_search_by_key(&third, |entry| entry.stencil());
        place.is_ok_and(|place| self.entries[place].size() <= largest)
    }
}

/// What the tables of one search are for.
#[derive(Clone, Copy, Debug)]
pub(super) struct TablePurpose {
    pub third_word: ThirdWord,
    pub base: u32,
    /// Only puzzles with a letter for every digit.
    pub ideal: bool,
    /// No word of a puzzle is longer.
    pub longest: usize,
}

/// Tables that are built in one go.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Batch {
    OnePair(Pair),
    IdealSums(ideal_sums::Lengths),
}

/// A batch's tables. A pair that has none makes no puzzle.
type Built = Arc<FxHashMap<Pair, PatternTable>>;
/// It is locked while its batch is built, so that other threads wait and do not build it too.
type Slot = Arc<Mutex<Option<Built>>>;

/// The tables that the threads of a search share.
pub(super) struct Tables {
    purpose: TablePurpose,
    slots: Mutex<FxHashMap<Batch, Slot>>,
    bytes: AtomicUsize,
    /// Each table is built as soon as it is asked for.
    #[cfg(test)]
    pub is_free: bool,
}

impl Tables {
    /// `None` if the base or the words are too large for stencils.
    pub fn new(purpose: TablePurpose) -> Option<Tables> {
        if purpose.base as usize > stencil::MOST_SYMBOLS || purpose.longest > MOST_PLACES {
            return None;
        }
        Some(Tables {
            purpose,
            slots: Mutex::default(),
            bytes: AtomicUsize::new(0),
            #[cfg(test)]
            is_free: false,
        })
    }

    fn batch_of(&self, pair: Pair) -> Batch {
        let TablePurpose { third_word, base, ideal, .. } = self.purpose;
        let length = pair[0].len();
        if third_word == ThirdWord::Difference && ideal && ideal_sums::suits(base, length) {
            return Batch::IdealSums(ideal_sums::Lengths { result: length, first: pair[1].len() });
        }
        Batch::OnePair(pair)
    }

    fn cost(&self, batch: Batch) -> Steps {
        #[cfg(test)]
        if self.is_free {
            return 0;
        }
        match batch {
            Batch::OnePair(pair) => one_pair::cost(self.purpose, pair),
            Batch::IdealSums(lengths) => ideal_sums::cost(self.purpose.base, lengths),
        }
    }

    fn get(&self, batch: Batch) -> Option<Built> {
        let slot = locked(&self.slots).get(&batch)?.clone();
        locked(&slot).clone()
    }

    /// `None` if there is no more room.
    fn get_or_build(&self, batch: Batch, watch: &Watch) -> Result<Option<Built>> {
        if self.bytes.load(Ordering::Relaxed) > MOST_BYTES {
            return Ok(self.get(batch));
        }
        let slot = locked(&self.slots).entry(batch).or_default().clone();
        let mut built = locked(&slot);
        if built.is_none() {
            *built = Some(self.build(batch, watch)?);
        }
        Ok(built.clone())
    }

    fn build(&self, batch: Batch, watch: &Watch) -> Result<Built> {
        let mut tables = FxHashMap::default();
        match batch {
            Batch::OnePair(pair) => {
                tables
                    .insert(pair, PatternTable::new(one_pair::entries(self.purpose, pair, watch)?));
            }
            Batch::IdealSums(lengths) => {
                let entries = ideal_sums::entries(self.purpose.base, lengths, watch)?;
                for alike in entries.chunk_by(|a, b| a.0 == b.0) {
                    tables.insert(
                        alike[0].0,
                        PatternTable::new(alike.iter().map(|one| one.1).collect()),
                    );
                }
            }
        }
        for table in tables.values() {
            let bytes = BYTES_BESIDE_A_TABLE + table.len() * size_of::<TableEntry>();
            self.bytes.fetch_add(bytes, Ordering::Relaxed);
        }
        Ok(tables.into())
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
