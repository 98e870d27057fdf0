//! Cuts the search of a word list into units for threads and shards.
//!
//! The work on each word is cut into equal parts, and the parts are dealt to the shards in turn. A sample has
//! the same parts, so that a shard holds the same puzzles either way, but it shuffles them.
//!
//! To show that one word makes no puzzle can take seconds, and a sample should not wait for that. So
//! it may go through the parts in rounds. At first it tries each word with only a few hundred of the
//! others, then with more, and with all of them only in the last round, which few samples reach.

use std::iter::StepBy;
use std::ops::Range;

use super::{Feature, Workload};
use crate::find::Selection;
use crate::random::{Shuffle, scrambled};

/// A search is cut into at least this many parts where it can be, so that threads and shards balance.
const LEAST_PARTS: usize = 2048;
/// About what a thread's tables take for each listed word.
const TABLE_BYTES_PER_WORD: usize = 128;

/// Every `stride`th word of the list, from `offset` on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::find) struct Others {
    stride: usize,
    offset: usize,
}

impl Others {
    pub const ALL: Others = Others { stride: 1, offset: 0 };

    pub fn among(self, listed: usize) -> StepBy<Range<usize>> {
        (self.offset..listed).step_by(self.stride)
    }

    /// The stride is a power of two.
    pub fn has(self, word: usize) -> bool {
        word & (self.stride - 1) == self.offset
    }
}

/// One of `parts` equal stretches of the work on one word.
#[derive(Clone, Copy)]
pub(in crate::find) struct WordUnit {
    pub word: usize,
    /// The words to try it with.
    pub others: Others,
    part: usize,
    parts: usize,
}

impl WordUnit {
    /// Its stretch of `0..length`.
    pub fn share(self, length: usize) -> Range<usize> {
        let place = |part: usize| (length as u64 * part as u64 / self.parts as u64) as usize;
        place(self.part)..place(self.part + 1)
    }

    pub fn is_first(self) -> bool {
        self.part == 0
    }
}

/// A search that tries each of `words` against a list.
pub(in crate::find) struct WordWork<'a> {
    pub words: &'a [usize],
    /// How many words the list has.
    pub listed: usize,
    /// The words that every find has.
    pub named: Vec<String>,
    /// How many more words a unit picks from [`WordUnit::others`]; 0 if it takes no heed of those.
    pub picks: usize,
}

impl<'a> WordWork<'a> {
    pub fn cut(
        self,
        selection: &Selection,
    ) -> Workload<impl Iterator<Item = (u64, WordUnit)> + Send + use<'a>> {
        let WordWork { words, listed, .. } = self;
        let parts = LEAST_PARTS.div_ceil(words.len().max(1)).min(listed).max(1);
        let count = (words.len() * parts) as u64;
        let seed = selection.sample.map(|_| selection.seed);
        // A part of fewer words is another stretch, whose puzzles may be in another shard.
        let keeps_shards = parts == 1 || selection.shard.1 == 1;
        let strides = if seed.is_some() && keeps_shards { self.strides() } else { vec![1] };
        let unit_at = move |stride: usize, place: u64| {
            let index = seed.map_or(place, |seed| Shuffle::new(count, seed).at(place));
            let noise = scrambled(scrambled(seed.unwrap_or(0) ^ stride as u64) ^ index);
            let others = Others { stride, offset: (noise % stride as u64) as usize };
            let (word, part) = (words[index as usize / parts], index as usize % parts);
            (index, WordUnit { word, others, part, parts })
        };
        let round = move |stride| (0..count).map(move |place| unit_at(stride, place));
        Workload {
            count: count as f64 * strides.len() as f64,
            units: strides.into_iter().flat_map(round),
            bytes_per_thread: listed * TABLE_BYTES_PER_WORD,
            common: self.named.into_iter().map(Feature::Word).collect(),
        }
    }

    /// One for each round. A unit of the first takes about a millisecond, and each round takes
    /// several times as long as the one before, so together they add little to the last.
    fn strides(&self) -> Vec<usize> {
        let (first_words, growth) = match self.picks {
            0 => return vec![1],
            1 => (4096, 4),
            2 => (512, 4),
            3 => (64, 2),
            _ => (32, 2),
        };
        let first = self.listed.div_ceil(first_words).next_power_of_two();
        let next = |&stride: &usize| (stride > 1).then(|| stride.div_ceil(growth));
        std::iter::successors(Some(first), next).collect()
    }
}
