//! Cuts the search of a word list into units for threads and shards.

use std::ops::Range;

use super::Selection;
use super::runner::Workload;
use super::shuffle::Shuffle;

/// A search is cut into at least this many units where it can be, so that threads and shards balance.
const LEAST_UNITS: usize = 2048;
/// A sample takes the first find of a unit, so it needs several places to start in each word.
const LEAST_SAMPLED_PARTS: usize = 8;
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
    selection: &Selection,
) -> Workload<impl Iterator<Item = WordUnit> + Send> {
    let mut parts = LEAST_UNITS.div_ceil(words.len().max(1));
    if selection.sample.is_some() {
        parts = parts.max(LEAST_SAMPLED_PARTS);
    }
    let parts = parts.min(listed).max(1);
    let count = words.len() * parts;
    let shuffle = selection.sample.map(|_| Shuffle::new(count as u64, selection.seed));
    let unit_at = move |place: usize| {
        let index = shuffle.map_or(place, |shuffle| shuffle.at(place as u64) as usize);
        WordUnit { word: words[index / parts], part: index % parts, parts }
    };
    Workload {
        units: (0..count).map(unit_at),
        count: count as f64,
        bytes_per_thread: listed * TABLE_BYTES_PER_WORD,
    }
}
