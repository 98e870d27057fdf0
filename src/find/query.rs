//! What a search is asked for, and what it reports.

use std::ops::RangeInclusive;

use super::Found;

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
    /// A search that would have to hold more than a million fails with
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit), which a `limit` avoids.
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
