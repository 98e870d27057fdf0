//! Polls the watch in step with the work done on long numbers.
//!
//! One node may take thousands of operations of many milliseconds each, or a few of nanoseconds,
//! so neither a poll for each node nor one for each operation would do.

use super::number::Number;
use crate::error::Result;
use crate::runtime::Watch;

/// The machine words of operands between two polls.
const WORDS_PER_POLL: u64 = 1 << 10;

pub(super) struct Meter {
    watch: Watch,
    words: u64,
}

impl Meter {
    pub fn new(watch: &Watch) -> Meter {
        Meter { watch: watch.clone(), words: 0 }
    }

    /// Counts some work on `value`. For machine integers this compiles to nothing.
    #[inline(always)]
    pub fn count<N: Number>(&mut self, value: &N) -> Result<()> {
        let Some(words) = value.heap_words() else { return Ok(()) };
        self.words += words;
        if self.words < WORDS_PER_POLL {
            return Ok(());
        }
        self.words = 0;
        self.watch.check()
    }
}
