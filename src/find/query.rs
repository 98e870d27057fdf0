//! What a search is asked for.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::explain::Grade;
use crate::limits;
use crate::message::{Setting, message};
use crate::setting::Choice;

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
    /// For word lists: words or numbers that must occur, in this order. They need not be in the list.
    pub include: Vec<String>,
    /// `(i, n)` is part `i`, from 1, of `n` disjoint parts whose union is the whole search.
    pub shard: (u64, u64),
    /// Report at the end, in order: sums by their result and products by their multiplicand.
    /// A search that would have to hold more than a million fails with
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit), which a `limit` avoids.
    pub smallest_first: bool,
    /// Report no more than this many.
    pub limit: Option<usize>,
    /// For word lists: as [`Selection::sample`].
    pub sample: Option<usize>,
    /// As [`Selection::seed`].
    pub seed: u64,
    /// As [`Selection::grade`].
    pub grade: Option<Grade>,
    /// As [`Sort::Difficulty`]. It overrides `smallest_first`.
    pub easiest_first: bool,
    /// As [`Selection::count_only`].
    pub count_only: bool,
}

impl Default for Query {
    fn default() -> Self {
        Query::of(10, 2..=2, false, WordUse::default(), Selection::default())
    }
}

impl Query {
    pub(super) fn of(
        base: u32,
        addends: RangeInclusive<usize>,
        ideal: bool,
        words: WordUse,
        selection: Selection,
    ) -> Query {
        let WordUse { no_repeats, result, include } = words;
        let Selection { shard, sort, limit, sample, seed, grade, count_only } = selection;
        Query {
            base,
            addends,
            ideal,
            no_repeats,
            result,
            include,
            shard,
            smallest_first: sort == Some(Sort::Smallest),
            limit,
            sample,
            seed,
            grade,
            easiest_first: sort == Some(Sort::Difficulty),
            count_only,
        }
    }

    pub(super) fn selection(&self) -> Selection {
        let sort = match (self.easiest_first, self.smallest_first) {
            (true, _) => Some(Sort::Difficulty),
            (_, true) => Some(Sort::Smallest),
            _ => None,
        };
        Selection {
            shard: self.shard,
            sort,
            limit: self.limit,
            sample: self.sample,
            seed: self.seed,
            grade: self.grade,
            count_only: self.count_only,
        }
    }

    pub(super) fn word_use(&self) -> WordUse {
        WordUse {
            no_repeats: self.no_repeats,
            result: self.result.clone(),
            include: self.include.clone(),
        }
    }
}

/// How a puzzle must use the listed words.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WordUse {
    /// No word is used twice.
    pub no_repeats: bool,
    /// A word that stands on the right.
    pub result: Option<String>,
    /// Words that must occur, in this order.
    pub include: Vec<String>,
}

/// Which of a search's finds are reported, and in what order. The default is all, as they come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selection {
    /// `(i, n)` is part `i`, from 1, of `n` disjoint parts whose union is the whole search.
    pub shard: (u64, u64),
    /// Report at the end, in this order. A search that would have to hold more than a million
    /// fails with [`ErrorKind::Limit`](crate::ErrorKind::Limit), which a `limit` avoids.
    pub sort: Option<Sort>,
    /// Report no more than this many.
    pub limit: Option<usize>,
    /// Take this many from all over the search, with few words or keys in common, and stop there.
    /// No two are alike after renaming. They are fewer only if the whole search has fewer.
    pub sample: Option<usize>,
    /// The same seed gives the same sample, on any machine and with any number of threads.
    pub seed: u64,
    /// Only puzzles of this grade.
    pub grade: Option<Grade>,
    /// Only the number of finds is wanted. Some may then come as [`Event::Counted`](super::Event::Counted),
    /// which is far quicker.
    pub count_only: bool,
}

impl Default for Selection {
    fn default() -> Self {
        Selection {
            shard: (1, 1),
            sort: None,
            limit: None,
            sample: None,
            seed: 0,
            grade: None,
            count_only: false,
        }
    }
}

impl Selection {
    /// The most finds that are reported, if there is a bound.
    pub(super) fn most(&self) -> Option<usize> {
        self.limit.into_iter().chain(self.sample).min()
    }
}

/// An order for finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sort {
    /// Sums by their result, products by their first factor, divisions and roots by the number
    /// under the bracket, and grids by their last number.
    Smallest,
    /// The easiest first.
    Difficulty,
}

impl Choice for Sort {
    const ALL: &[(&str, Self)] = &[("smallest", Sort::Smallest), ("difficulty", Sort::Difficulty)];
}

/// Fails unless the range starts at `least` or above, and holds something.
pub(super) fn check_count(
    range: &RangeInclusive<usize>,
    least: usize,
    setting: Setting,
) -> Result<()> {
    if *range.start() < least || range.is_empty() {
        return Err(Error::usage(message!(setting, format!(" must be {least} or more"))));
    }
    Ok(())
}

pub(super) fn check_addends(addends: &RangeInclusive<usize>) -> Result<()> {
    check_count(addends, 2, Setting::Addends)?;
    limits::ADDENDS.check(*addends.end())
}
