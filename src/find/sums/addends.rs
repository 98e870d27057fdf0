//! Chooses addends from a pool, depth first, and tries each sum.
//!
//! The tally always holds the pool's result, with a minus sign, and then the addends so far. An
//! addend never comes earlier in the pool than the one before it, so each sum comes up once.

use std::borrow::Cow;
use std::ops::Range;

use super::pool::{AddendGroup, AddendPool};
use super::sieve::{ColumnLetters, Sieve};
use super::tally::Tally;
use crate::error::Result;
use crate::find::lexicon::{Letters, Lexicon};
use crate::find::runner::UnitSearch;
use crate::find::stoppable::Ticker;
use crate::find::units::WordUnit;
use crate::find::{Found, Query};
use crate::runtime::Watch;
use crate::search::linear::Equation;
use crate::search::{Pace, TreeWalk};

/// The sieve cannot be stopped, so it is given no more words at a time than this.
const SIEVED_AT_ONCE: usize = 1 << 16;
/// After this many addends, no more than `MOST_GROUPS_COPIED` groups are copied for each further
/// one. Otherwise memory would grow as the length of the list times the number of addends.
const ADDENDS_WITH_FULL_COPIES: usize = 3;
const MOST_GROUPS_COPIED: usize = 1 << 14;

/// One thread's search. It keeps its pool for as long as its units have the same result.
pub(super) struct AddendSearch<'a> {
    pool: Option<AddendPool>,
    sum: GrowingSum<'a>,
}

impl<'a> AddendSearch<'a> {
    pub fn new(lexicon: &'a Lexicon<'a>, query: &'a Query, watch: Watch) -> Self {
        let sum = GrowingSum {
            lexicon,
            query,
            walk: TreeWalk::new(Equation::default(), Pace::alone(&watch)),
            ticker: Ticker::new(&watch),
            watch,
            tally: Tally::new(lexicon.base, lexicon.alphabet),
            result: None,
            addends: Vec::new(),
        };
        AddendSearch { pool: None, sum }
    }
}

impl UnitSearch<WordUnit> for AddendSearch<'_> {
    fn search(&mut self, unit: WordUnit, report: &mut dyn FnMut(Found)) -> Result<()> {
        let sum = &mut self.sum;
        let lexicon = sum.lexicon;
        let pool = match self.pool.take().filter(|pool| pool.result == unit.word) {
            Some(pool) => pool,
            None => AddendPool::new(unit.word, lexicon, sum.query, &sum.watch)?,
        };
        let pool = &*self.pool.insert(pool);
        if pool.included.iter().any(|&word| lexicon.length(word) > lexicon.length(pool.result)) {
            return Ok(());
        }
        sum.restart(pool);
        if unit.is_first() {
            sum.try_sum(pool, report)?;
        }
        let chosen = pool.included.len();
        if chosen >= sum.most_addends() {
            return Ok(());
        }
        let groups = sum.narrowed(&pool.groups, pool.set, chosen);
        sum.extend(pool, &groups, pool.set, unit.share(pool.words.len()), report)
    }
}

struct GrowingSum<'a> {
    lexicon: &'a Lexicon<'a>,
    query: &'a Query,
    watch: Watch,
    ticker: Ticker,
    walk: TreeWalk<Equation>,
    tally: Tally,
    result: Option<usize>,
    addends: Vec<usize>,
}

impl GrowingSum<'_> {
    fn most_addends(&self) -> usize {
        *self.query.addends.end()
    }

    fn push(&mut self, word: usize) {
        self.addends.push(word);
        self.tally.push(self.lexicon.letters(word), 1);
    }

    fn pop(&mut self) {
        if let Some(word) = self.addends.pop() {
            self.tally.pop(self.lexicon.letters(word), 1);
        }
    }

    /// Leaves only the pool's result, and the addends that must be included.
    fn restart(&mut self, pool: &AddendPool) {
        while !self.addends.is_empty() {
            self.pop();
        }
        if let Some(old) = self.result.replace(pool.result) {
            self.tally.pop(self.lexicon.letters(old), -1);
        }
        self.tally.push(self.lexicon.letters(pool.result), -1);
        for &word in &pool.included {
            self.push(word);
        }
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
        report: &mut dyn FnMut(Found),
    ) -> Result<()> {
        self.ticker.advance(groups.len())?;
        // Long words come first in the pool, so a sum that has none by now must take one next.
        let has_long =
            self.addends.iter().any(|&word| self.lexicon.length(word) >= pool.long_length);
        let usable = groups.partition_point(|group| has_long || group.is_long);
        if let (Some(sieve), &[first]) = (&pool.sieve, &self.addends[..]) {
            return self.complete_by_sieve(pool, sieve, first, &groups[..usable], places, report);
        }
        let count = self.addends.len() + 1;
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
                self.push(pool.words[place]);
                self.try_sum(pool, report)?;
                if !next_groups.is_empty() {
                    let next_place = if self.query.no_repeats { place + 1 } else { place };
                    self.extend(pool, &next_groups, set, next_place..pool.words.len(), report)?;
                }
                self.pop();
            }
        }
        Ok(())
    }

    /// Adds a second and last addend, trying only those that pass the sieve.
    fn complete_by_sieve(
        &mut self,
        pool: &AddendPool,
        sieve: &Sieve,
        first: usize,
        groups: &[AddendGroup],
        places: Range<usize>,
        report: &mut dyn FnMut(Found),
    ) -> Result<()> {
        let first = ColumnLetters::of(self.lexicon.letters(first));
        for start in places.clone().step_by(SIEVED_AT_ONCE) {
            self.watch.check()?;
            let stretch = start..places.end.min(start + SIEVED_AT_ONCE);
            let batches = groups.iter().map(|group| (group.set, group.members_in(&stretch)));
            for place in sieve.survivors(&first, &pool.columns, batches) {
                self.push(pool.words[place]);
                self.try_sum(pool, report)?;
                self.pop();
            }
        }
        Ok(())
    }

    /// Reports the addends so far, if they make a puzzle.
    fn try_sum(&mut self, pool: &AddendPool, report: &mut dyn FnMut(Found)) -> Result<()> {
        self.ticker.tick()?;
        let base = self.lexicon.base;
        let letters = self.tally.distinct_letters() as u32;
        let has_right_letters = if self.query.ideal { letters == base } else { letters <= base };
        if !has_right_letters || !self.query.addends.contains(&self.addends.len()) {
            return Ok(());
        }
        if pool.fits_machine {
            self.walk.restart(|equation| equation.set(base, self.tally.terms()));
            if self.walk.count_to(2)? != 1 {
                return Ok(());
            }
        }
        let line = self.lexicon.line(&self.addends, " + ", pool.result);
        if let Some(found) = Found::if_unique(&line, base, &self.watch)? {
            report(found);
        }
        Ok(())
    }
}
