//! The words that may be added to make one result, in groups that bring the same letters.

use std::ops::Range;

use super::sieve::Sieve;
use crate::error::Result;
use crate::find::Query;
use crate::find::lexicon::{Letters, Lexicon};
use crate::find::run::{Finds, Others, UnitSearch, WordUnit};
use crate::runtime::{Watch, sorted_set};
use crate::search::linear::Equation;

/// A way to find the sums in a unit's share of a pool.
pub(super) trait PoolSearch {
    fn search(&mut self, pool: &AddendPool, unit: WordUnit, finds: &mut Finds) -> Result<()>;
}

/// One thread's search. It keeps its pool for as long as its units have the same result.
pub(super) struct Pooled<'a, S> {
    search: S,
    lexicon: &'a Lexicon<'a>,
    query: &'a Query,
    watch: Watch,
    pool: Option<AddendPool>,
}

impl<'a, S> Pooled<'a, S> {
    pub fn new(search: S, lexicon: &'a Lexicon<'a>, query: &'a Query, watch: Watch) -> Self {
        Pooled { search, lexicon, query, watch, pool: None }
    }
}

impl<S: PoolSearch> UnitSearch<WordUnit> for Pooled<'_, S> {
    fn search(&mut self, unit: WordUnit, finds: &mut Finds) -> Result<()> {
        let lexicon = self.lexicon;
        let pool = match self.pool.take().filter(|pool| pool.id() == (unit.word, unit.others)) {
            Some(pool) => pool,
            None => AddendPool::new(unit, lexicon, self.query, &self.watch)?,
        };
        let pool = &*self.pool.insert(pool);
        let is_too_long = |&word: &usize| lexicon.length(word) > lexicon.length(pool.result);
        if !lexicon.has_room(pool.set) || pool.included.iter().any(is_too_long) {
            return Ok(());
        }
        self.search.search(pool, unit, finds)
    }
}

/// Addends that bring the same letters to a result, and are all long or all short.
#[derive(Clone)]
pub(super) struct AddendGroup {
    /// Their letters, together with those that the sum is known to have.
    pub set: Letters,
    pub is_long: bool,
    /// Places in [`AddendPool::words`].
    pub members: Range<usize>,
}

impl AddendGroup {
    pub fn members_in(&self, places: &Range<usize>) -> Range<usize> {
        self.members.start.max(places.start)..self.members.end.min(places.end)
    }
}

pub(super) struct AddendPool {
    pub result: usize,
    others: Others,
    /// The addends that the query insists on.
    pub included: Vec<usize>,
    /// The letters of those and of the result.
    pub set: Letters,
    /// Every sum needs a long addend, which is one of at least this length, to reach the result.
    pub long_length: usize,
    /// The other words that may be added, group by group.
    pub words: Vec<usize>,
    /// The long ones come first.
    pub groups: Vec<AddendGroup>,
    /// Whether the sums are small enough for the tuned search.
    pub fits_machine: bool,
    pub sieve: Option<Sieve>,
}

/// A word of the pool. It sorts in the pool's order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PoolMember {
    is_short: bool,
    set: Letters,
    word: usize,
}

/// What tells the pools of one search apart.
pub(super) type PoolId = (usize, Others);

impl AddendPool {
    pub fn id(&self) -> PoolId {
        (self.result, self.others)
    }

    pub fn new(
        unit: WordUnit,
        lexicon: &Lexicon,
        query: &Query,
        watch: &Watch,
    ) -> Result<AddendPool> {
        let WordUnit { word: result, others, .. } = unit;
        let most_addends = *query.addends.end();
        let length = lexicon.length(result);
        let carry_places = (most_addends - 1).ilog(lexicon.base as usize) as usize + 1;
        let long_length = length.saturating_sub(carry_places);
        let mut included = lexicon.included.clone();
        included.retain(|&word| word != result);
        let mut set = lexicon.set(result);
        for &word in &included {
            set |= lexicon.set(word);
        }

        let is_spent = |word| word == result || (query.no_repeats && included.contains(&word));
        let mut members = Vec::new();
        let needs_more = included.len() < most_addends && lexicon.has_room(set);
        for word in others.among(if needs_more { lexicon.words.len() } else { 0 }) {
            let listed = &lexicon.words[word];
            let set = set | listed.set;
            if lexicon.has_room(set) && listed.letters.len() <= length && !is_spent(word) {
                members.push(PoolMember {
                    is_short: listed.letters.len() < long_length,
                    set,
                    word,
                });
            }
        }
        let members = sorted_set(members, watch)?;
        let words: Vec<usize> = members.iter().map(|member| member.word).collect();

        let mut sieve = None;
        if most_addends == 2 && lexicon.has_exact_sets() {
            sieve = Sieve::new(lexicon.base, length);
        }
        let groups = grouped(&members);
        let fits_machine = Equation::fits(lexicon.base, most_addends + 1, length);
        Ok(AddendPool {
            result,
            others,
            included,
            set,
            long_length,
            words,
            groups,
            fits_machine,
            sieve,
        })
    }
}

fn grouped(members: &[PoolMember]) -> Vec<AddendGroup> {
    let mut groups = Vec::new();
    let mut start = 0;
    for alike in members.chunk_by(|a, b| a.is_short == b.is_short && a.set == b.set) {
        let end = start + alike.len();
        groups.push(AddendGroup {
            set: alike[0].set,
            is_long: !alike[0].is_short,
            members: start..end,
        });
        start = end;
    }
    groups
}
