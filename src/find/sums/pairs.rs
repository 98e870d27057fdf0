//! Searches a pool for sums of two words, by the quickest method for their length.
//!
//! Short words are looked up in a table of patterns, once that has paid for itself. Otherwise sums
//! with a clash are dropped, and long ones go through the sieve. What is left is solved by squares,
//! or else by trying digits. Every method gives the same sums, in the pool's order.

use std::ops::Range;

use super::clash;
use super::lookup::{Lookup, SumTables};
use super::pool::{AddendGroup, AddendPool, PoolId, PoolSearch};
use super::squares::SquareSolver;
use super::trial::TrialSum;
use crate::error::Result;
use crate::find::Query;
use crate::find::lexicon::{Letters, Lexicon};
use crate::find::run::{Finds, WordUnit};
use crate::find::tables::Steps;
use crate::runtime::{Ticker, Watch};

/// The sieve takes as long for one sum as for a vector of them. Fewer are quicker to solve.
const LEAST_SIEVED: usize = 5;

/// A first addend, and where its partners may be.
pub(super) struct HalfSum<'a> {
    pub pool: &'a AddendPool,
    pub first: usize,
    /// Its letters and the result's.
    pub set: Letters,
    /// The places in the pool that the second addend may have.
    pub places: Range<usize>,
}

/// The groups that complete the letters of the last half sum. The next is likely to have the same.
#[derive(Default)]
pub(super) struct Partners {
    /// The pool, the letters, and the first place that they were chosen for.
    chosen_for: Option<(PoolId, Letters, usize)>,
    groups: Vec<AddendGroup>,
}

impl Partners {
    /// The places of the words that bring the letters that `half` lacks, in order.
    pub fn of(&mut self, half: &HalfSum, lexicon: &Lexicon) -> impl Iterator<Item = usize> {
        let HalfSum { pool, set, places, .. } = half;
        let is_current = self.chosen_for.is_some_and(|(id, letters, start)| {
            id == pool.id() && letters == *set && start <= places.start
        });
        if !is_current {
            let passed = pool.groups.partition_point(|group| group.members.end <= places.start);
            let later = pool.groups[passed..].iter();
            self.groups.clear();
            self.groups
                .extend(later.filter(|group| lexicon.may_complete(group.set | set)).cloned());
            self.chosen_for = Some((pool.id(), *set, places.start));
        }
        self.groups.iter().flat_map(|group| group.members_in(places))
    }
}

pub(super) struct PairSearch<'a> {
    lexicon: &'a Lexicon<'a>,
    query: &'a Query,
    lookup: Option<Lookup<'a>>,
    partners: Partners,
    solver: PairSolver<'a>,
}

/// The methods that need no table.
struct PairSolver<'a> {
    lexicon: &'a Lexicon<'a>,
    ticker: Ticker,
    squares: SquareSolver,
    sum: TrialSum<'a>,
    /// Room for places in the pool.
    seconds: Vec<usize>,
}

impl PoolSearch for PairSearch<'_> {
    fn search(&mut self, pool: &AddendPool, unit: WordUnit, finds: &mut Finds) -> Result<()> {
        self.solver.sum.restart(pool.result);
        let share = unit.share(pool.words.len());
        match pool.included[..] {
            [] => {
                for place in share {
                    let first = pool.words[place];
                    // Long words come first, and a sum needs one.
                    if self.lexicon.length(first) < pool.long_length {
                        break;
                    }
                    let next = if self.query.no_repeats { place + 1 } else { place };
                    self.complete(pool, first, next..pool.words.len(), finds)?;
                }
            }
            [first] => self.complete(pool, first, share, finds)?,
            [first, second] if unit.is_first() => {
                self.solver.try_digits(pool, [first, second], finds)?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl<'a> PairSearch<'a> {
    pub fn new(
        lexicon: &'a Lexicon<'a>,
        query: &'a Query,
        tables: Option<&'a SumTables>,
        watch: &Watch,
    ) -> Self {
        let solver = PairSolver {
            lexicon,
            ticker: Ticker::new(watch),
            squares: SquareSolver::new(lexicon.base),
            sum: TrialSum::new(lexicon, query, watch),
            seconds: Vec::new(),
        };
        let lookup = tables.map(|tables| Lookup::new(lexicon, tables, watch));
        let partners = Partners::default();
        PairSearch { lexicon, query, lookup, partners, solver }
    }

    /// Reports the puzzles of `first` and a word at one of these places.
    fn complete(
        &mut self,
        pool: &AddendPool,
        first: usize,
        places: Range<usize>,
        finds: &mut Finds,
    ) -> Result<()> {
        let lexicon = self.lexicon;
        self.solver.ticker.advance(1 + places.len() / 64)?;
        let set = pool.set | lexicon.set(first);
        if !lexicon.has_room(set) {
            return Ok(());
        }
        let half = HalfSum { pool, first, set, places };
        let largest = finds.largest_wanted();
        let mut solve = |partners: &mut Partners| self.solver.try_partners(&half, partners, finds);
        let Some(lookup) = &mut self.lookup else { return solve(&mut self.partners).map(drop) };
        for &place in lookup.seconds_or(&half, &mut self.partners, largest, solve)? {
            let addends = [first, pool.words[place]];
            finds.add_known(|| {
                lexicon.confirm(&addends, " + ", &[pool.result], self.solver.ticker.watch())
            })?;
        }
        Ok(())
    }
}

impl PairSolver<'_> {
    fn try_partners(
        &mut self,
        half: &HalfSum,
        partners: &mut Partners,
        finds: &mut Finds,
    ) -> Result<Steps> {
        let HalfSum { pool, first, .. } = *half;
        let mut seconds = std::mem::take(&mut self.seconds);
        seconds.clear();
        seconds.extend(partners.of(half, self.lexicon));
        self.ticker.advance(seconds.len())?;
        if self.lexicon.has_exact_sets() && !seconds.is_empty() {
            clash::retain(half, self.lexicon, &mut seconds);
        }
        if let Some(sieve) = &pool.sieve
            && seconds.len() >= LEAST_SIEVED
        {
            sieve.retain(half, self.lexicon, &mut seconds);
        }
        let mut steps = 0;
        for &place in &seconds {
            steps += self.try_sum(pool, [first, pool.words[place]], finds)?;
        }
        self.seconds = seconds;
        Ok(steps)
    }

    fn try_sum(
        &mut self,
        pool: &AddendPool,
        addends: [usize; 2],
        finds: &mut Finds,
    ) -> Result<Steps> {
        let lexicon = self.lexicon;
        let [first, second] = addends;
        let words = [first, second, pool.result].map(|word| lexicon.letters(word));
        let set = pool.set | lexicon.set(first) | lexicon.set(second);
        let ruling = if lexicon.has_exact_sets() { self.squares.judge(words, set) } else { None };
        let Some(ruling) = ruling else { return self.try_digits(pool, addends, finds) };
        self.ticker.advance(ruling.steps as usize / 64 + 1)?;
        if ruling.is_unique {
            finds.add_known(|| {
                lexicon.confirm(&addends, " + ", &[pool.result], self.ticker.watch())
            })?;
        }
        Ok(ruling.steps)
    }

    fn try_digits(
        &mut self,
        pool: &AddendPool,
        addends: [usize; 2],
        finds: &mut Finds,
    ) -> Result<Steps> {
        self.ticker.tick()?;
        for word in addends {
            self.sum.push(word);
        }
        let steps = self.sum.try_sum(pool, finds)?;
        self.sum.pop();
        self.sum.pop();
        Ok(steps)
    }
}
