//! Chooses any number of addends from a pool, depth first, and tries each sum.
//!
//! An addend never comes earlier in the pool than the one before it, so each sum comes up once.

use std::borrow::Cow;
use std::ops::Range;

use super::pool::{AddendGroup, AddendPool, PoolSearch};
use super::trial::TrialSum;
use crate::error::Result;
use crate::find::Query;
use crate::find::lexicon::{Letters, Lexicon};
use crate::find::run::{Finds, WordUnit};
use crate::runtime::{Ticker, Watch};

/// After this many addends, no more than `MOST_GROUPS_COPIED` groups are copied for each further
/// one. Otherwise memory would grow as the length of the list times the number of addends.
const ADDENDS_WITH_FULL_COPIES: usize = 3;
const MOST_GROUPS_COPIED: usize = 1 << 14;

pub(super) struct AddendSearch<'a> {
    lexicon: &'a Lexicon<'a>,
    query: &'a Query,
    ticker: Ticker,
    sum: TrialSum<'a>,
}

impl PoolSearch for AddendSearch<'_> {
    fn search(&mut self, pool: &AddendPool, unit: WordUnit, finds: &mut Finds) -> Result<()> {
        self.sum.restart(pool.result);
        for &word in &pool.included {
            self.sum.push(word);
        }
        if unit.is_first() {
            self.sum.try_sum(pool, finds)?;
        }
        let chosen = pool.included.len();
        if chosen >= self.most_addends() {
            return Ok(());
        }
        let groups = self.narrowed(&pool.groups, pool.set, chosen);
        self.extend(pool, &groups, pool.set, unit.share(pool.words.len()), finds)
    }
}

impl<'a> AddendSearch<'a> {
    pub fn new(lexicon: &'a Lexicon<'a>, query: &'a Query, watch: &Watch) -> Self {
        let sum = TrialSum::new(lexicon, query, watch);
        AddendSearch { lexicon, query, ticker: Ticker::new(watch), sum }
    }

    fn most_addends(&self) -> usize {
        *self.query.addends.end()
    }

    /// Whether a sum of `count` addends with these letters is, or may grow into, a puzzle.
    #[inline]
    fn is_promising(&self, set: Letters, count: usize) -> bool {
        if count == self.most_addends() {
            self.lexicon.may_complete(set)
        } else {
            self.lexicon.has_room(set)
        }
    }

    /// The groups that can follow `chosen` addends with the letters of `set`; or all of them, where
    /// a copy would take too much room.
    fn narrowed<'g>(
        &self,
        groups: &'g [AddendGroup],
        set: Letters,
        chosen: usize,
    ) -> Cow<'g, [AddendGroup]> {
        if chosen > ADDENDS_WITH_FULL_COPIES && groups.len() > MOST_GROUPS_COPIED {
            return Cow::Borrowed(groups);
        }
        let joined =
            groups.iter().map(|group| AddendGroup { set: group.set | set, ..group.clone() });
        joined.filter(|group| self.is_promising(group.set, chosen + 1)).collect()
    }

    /// Adds each word of `groups` whose place in the pool is in `places`, and goes on from there.
    /// `set` has the letters of the sum so far.
    fn extend(
        &mut self,
        pool: &AddendPool,
        groups: &[AddendGroup],
        set: Letters,
        places: Range<usize>,
        finds: &mut Finds,
    ) -> Result<()> {
        self.ticker.advance(groups.len())?;
        // Long words come first in the pool, so a sum that has none by now must take one next.
        let addends = self.sum.addends();
        let has_long = addends.iter().any(|&word| self.lexicon.length(word) >= pool.long_length);
        let usable = groups.partition_point(|group| has_long || group.is_long);
        let count = addends.len() + 1;
        for (index, group) in groups[..usable].iter().enumerate() {
            let members = group.members_in(&places);
            let set = set | group.set;
            if members.is_empty() || !self.is_promising(set, count) {
                continue;
            }
            let mut next_groups = Cow::default();
            if count < self.most_addends() {
                self.ticker.advance(groups.len() - index)?;
                next_groups = self.narrowed(&groups[index..], set, count);
            }
            for place in members {
                self.ticker.tick()?;
                self.sum.push(pool.words[place]);
                self.sum.try_sum(pool, finds)?;
                if !next_groups.is_empty() {
                    let next_place = if self.query.no_repeats { place + 1 } else { place };
                    self.extend(pool, &next_groups, set, next_place..pool.words.len(), finds)?;
                }
                self.sum.pop();
            }
        }
        Ok(())
    }
}
