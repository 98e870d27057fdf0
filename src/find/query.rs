//! What a search is asked for, and what it reports.

use std::fmt;
use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::puzzle::{Puzzle, Rules, Solution};
use crate::runtime::Watch;
use crate::solve::{Engine, Options, Solutions, Verdict};

/// What to search for. Start from the default:
///
/// ```
/// let mut query = cryptarith::find::Query::default();
/// query.addends = 2..=4;
/// query.ideal = true;
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Query {
    /// 2 to 36; 10 by default.
    pub base: u32,
    /// For sums: how many words are added; 2 by default.
    pub addends: RangeInclusive<usize>,
    /// Only puzzles with one solution in which every digit occurs.
    pub ideal: bool,
    /// For word lists: no word is used twice.
    pub no_repeats: bool,
    /// For word lists: the word on the right. It need not be in the list.
    pub result: Option<String>,
    /// For word lists: words that must occur. They need not be in the list.
    pub include: Vec<String>,
    /// `(i, n)` is part `i`, from 1, of `n` disjoint parts whose union is the whole search.
    pub shard: (u64, u64),
    /// Report at the end, in order: sums by their result and products by their multiplicand.
    pub smallest_first: bool,
    /// Report no more than this many.
    pub limit: Option<usize>,
}

impl Default for Query {
    fn default() -> Self {
        Query {
            base: 10,
            addends: 2..=2,
            ideal: false,
            no_repeats: false,
            result: None,
            include: Vec::new(),
            shard: (1, 1),
            smallest_first: false,
            limit: None,
        }
    }
}

/// What a search reports as it runs. The order is the same for any number of threads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A puzzle that the query asks for.
    Found(Found),
    /// The search has moved on.
    #[non_exhaustive]
    Progress {
        /// How much of it is done, from 0 to 1.
        done: f64,
    },
}

/// A puzzle that a search found. It displays as a line that [`Puzzle::parse`] reads back, which has
/// a caption if the base is not 10.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The number of its solutions. Only [`shapes`](super::shapes) reports any but 1.
    pub count: u64,
    /// The solution, if there is exactly one.
    pub solution: Option<Solution>,
}

/// A puzzle's text with the caption that it needs in order to be read in its base.
pub(super) fn captioned(text: String, base: u32) -> String {
    let gap = if text.contains('\n') { "\n" } else { " " };
    if base == 10 { text } else { format!("{text}{gap}(base {base})") }
}

/// The solutions of a puzzle, as bulk work wants them: by search, on this thread.
pub(super) fn searched(puzzle: &Puzzle, watch: &Watch) -> Solutions {
    let options = Options { engine: Engine::Search, threads: 1, ..Options::default() };
    Solutions::watched(puzzle, &options, true, watch.clone())
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&captioned(self.puzzle.to_string(), self.puzzle.base()))
    }
}

impl Found {
    /// Solves the very text that will be printed. `None` if `needs_unique` and it is not.
    pub(super) fn solve(
        text: &str,
        base: u32,
        needs_unique: bool,
        watch: &Watch,
    ) -> Result<Option<Found>> {
        let puzzle =
            crate::notation::equation_line(text, Rules { base: Some(base), ..Rules::default() })?;
        let solutions = searched(&puzzle, watch);
        let mut outcome = if needs_unique { solutions.finish()? } else { solutions.count_all()? };
        let count = match (outcome.verdict, outcome.count) {
            (Verdict::Unknown, _) => return Err(Error::stopped()),
            (_, Some(count)) if count == 1 || !needs_unique => count,
            _ => return Ok(None),
        };
        Ok(Some(Found { puzzle, count, solution: outcome.solutions.pop().filter(|_| count == 1) }))
    }

    /// The order of `smallest_first`. Puzzles without exactly one solution come last.
    pub(super) fn size(&self) -> (usize, String) {
        let Some(numbers) = self.solution.as_ref().map(Solution::numbers) else {
            return (usize::MAX, String::new());
        };
        let mut words = numbers.split(' ');
        let number = if numbers.contains('*') { words.next() } else { words.next_back() }
            .unwrap_or_default();
        (number.len(), number.into())
    }
}
