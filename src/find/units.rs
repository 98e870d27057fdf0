//! Cuts the search of a word list into units for threads and shards.

use std::ops::Range;

use super::runner::Workload;

/// A search is cut into at least this many units where it can be, so that threads and shards balance.
const LEAST_UNITS: usize = 2048;
/// About what a thread's tables take for each listed word.
const TABLE_BYTES_PER_WORD: usize = 128;

/// One of `parts` equal stretches of the work on one word.
#[derive(Clone, Copy)]
pub(super) struct WordUnit {
    pub word: usize,
    part: usize,
    parts: usize,
}

impl WordUnit {
    /// Its stretch of `0..length`.
    pub fn share(self, length: usize) -> Range<usize> {
        let start = length * self.part / self.parts;
        let end = length * (self.part + 1) / self.parts;
        start..end
    }

    pub fn is_first(self) -> bool {
        self.part == 0
    }
}

/// The work of trying each of `words` against a list of `listed` words.
pub(super) fn of_words(
    words: &[usize],
    listed: usize,
) -> Workload<impl Iterator<Item = WordUnit> + Send> {
    let parts = LEAST_UNITS.div_ceil(words.len().max(1)).min(listed).max(1);
    let units_of = move |&word: &usize| (0..parts).map(move |part| WordUnit { word, part, parts });
    Workload {
        units: words.iter().flat_map(units_of),
        count: (words.len() * parts) as f64,
        bytes_per_thread: listed * TABLE_BYTES_PER_WORD,
    }
}
