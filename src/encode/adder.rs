//! The column-carry adder: requires that columns of small integers add up to zero.
//!
//! In each column, `terms + carry in = radix * carry out`. Terms and carries may be negative, so
//! both sides of an equation go into the same columns. A column is summed in pairs, as a totalizer
//! does, which is quadratic in its range; a tall column is first cut down by carry-save steps.

use std::collections::HashMap;

use itertools::Itertools;
use num_integer::Integer;

use super::column::{ColumnTerms, MergedColumn};
use super::interval::Interval;
use super::order::{Circuit, Int, distinct};
use super::pool::Weighed;
use crate::error::Result;

/// With more columns than this, repeats among them are worth sharing.
const MANY_COLUMNS: usize = 40;
/// How many columns together bound a carry. Those further off add next to nothing.
const WINDOW: usize = 4;

/// A term, with what is known of the letters in it.
struct Addend {
    int: Int,
    sum: Weighed,
}

impl Circuit {
    pub(super) fn require_zero(&mut self, columns: ColumnTerms, radix: i64) -> Result<()> {
        let columns = self.shorten(columns, radix)?;
        let is_long = columns.len() > MANY_COLUMNS;
        let Some(carries) = self.carry_ranges(&columns, radix, is_long) else {
            self.cnf.add([]);
            return Ok(());
        };
        let mut carry_in = Int::constant(0);
        for (column, range) in columns.into_iter().zip(&carries[1..]) {
            let carry_out = self.integer(range.values().collect());
            let incoming = carry_in.plus(column.constant);
            let outgoing = carry_out.times(radix);
            if is_long {
                self.balance_shared(column.terms, incoming, outgoing)?;
            } else {
                self.balance(column.terms, incoming, outgoing)?;
            }
            carry_in = carry_out;
            self.check()?;
        }
        Ok(())
    }

    /// Requires `terms + incoming = outgoing`.
    fn balance(&mut self, mut terms: Vec<Int>, incoming: Int, outgoing: Int) -> Result<()> {
        terms.extend([incoming, outgoing.times(-1)]);
        self.require_total_zero(terms)
    }

    pub(super) fn require_total_zero(&mut self, terms: Vec<Int>) -> Result<()> {
        let addends = terms.into_iter().map(|int| Addend { int, sum: self.weigh(int) }).collect();
        let mut terms = self.add_pairs(addends, 3, Interval::point(0))?;
        terms.resize(3, Int::constant(0));
        self.require_sum(terms[0], terms[1], terms[2].times(-1));
        Ok(())
    }

    /// As `balance`, but the terms are summed apart from the carries, so that a column that repeats
    /// an earlier one costs little.
    fn balance_shared(&mut self, terms: Vec<Int>, incoming: Int, outgoing: Int) -> Result<()> {
        let carries = self.values(incoming).cartesian_product(self.values(outgoing));
        let allowed = distinct(carries.map(|(into, out)| out - into));
        let target = Interval { least: allowed[0], most: allowed[allowed.len() - 1] };
        let addends = terms.into_iter().map(|int| Addend { int, sum: self.opaque(int) }).collect();
        let total = match self.add_pairs(addends, 2, target)?[..] {
            [a, b] => self.sum(a, b, allowed.into_iter()),
            [only] => only,
            _ => Int::constant(0),
        };
        self.require_sum(total, incoming, outgoing);
        Ok(())
    }

    /// The range of the carry into each column and out of the last, bounded from both ends.
    /// `None` if one is empty.
    fn carry_ranges(
        &self,
        columns: &[MergedColumn],
        radix: i64,
        is_long: bool,
    ) -> Option<Vec<Interval>> {
        let total = |column: &MergedColumn| {
            let mut total = self.opaque(Int::constant(column.constant));
            for &term in &column.terms {
                total.add(&if is_long { self.opaque(term) } else { self.weigh(term) }, 1);
            }
            total
        };
        let totals = columns.iter().map(total).collect_vec();
        let has_letters = totals.iter().any(|total| !total.weights.is_empty());
        let window = if has_letters { WINDOW } else { 1 };
        // What the columns from one place up to another are worth, and the weight of the carry out.
        let worth = |from: usize, to: usize| {
            let mut sum = Weighed::ZERO;
            let mut weight = 1;
            for total in &totals[from..to] {
                sum.add(total, weight);
                weight *= radix;
            }
            (self.reach(&sum), weight)
        };
        let mut carries = vec![Interval::point(0)];
        for to in 1..=totals.len() {
            let from_right = (to.saturating_sub(window)..to).map(|from| {
                let (sum, weight) = worth(from, to);
                (carries[from] + sum).exact_quotients(weight)
            });
            carries.push(from_right.reduce(Interval::intersect)?);
        }
        // Nothing may be carried out of the last column.
        carries[totals.len()] = carries[totals.len()].intersect(Interval::point(0));
        for from in (0..totals.len()).rev() {
            for to in from + 1..=totals.len().min(from + window) {
                if carries[to].is_empty() {
                    return None;
                }
                let (sum, weight) = worth(from, to);
                carries[from] = carries[from].intersect(carries[to].times(weight) - sum);
            }
        }
        if carries[0].is_empty() { None } else { Some(carries) }
    }

    /// Adds terms in pairs until at most `left` remain. Their total is known to be within `target`.
    fn add_pairs(
        &mut self,
        mut addends: Vec<Addend>,
        left: usize,
        target: Interval,
    ) -> Result<Vec<Int>> {
        let mut all = Weighed::ZERO;
        for addend in &addends {
            all.add(&addend.sum, 1);
        }
        let mut costs = HashMap::new();
        while addends.len() > left {
            self.check()?;
            let apart = self.range(&addends.iter().map(|addend| addend.int).collect_vec());
            let joined = |a: &Addend, b: &Addend| {
                let mut sum = a.sum.clone();
                sum.add(&b.sum, 1);
                let own = self.range(&[a.int, b.int]);
                let others = apart.without(own).intersect(self.reach(&all.without(&sum)));
                (own.intersect(self.reach(&sum)).intersect(target - others), sum)
            };
            let mut cost = |a: &Addend, b: &Addend| {
                if all.weights.is_empty() {
                    return self.most_values(a.int, b.int, joined(a, b).0);
                }
                *costs
                    .entry((a.int, b.int))
                    .or_insert_with(|| self.growth(a.int, b.int, joined(a, b).0))
            };
            let pairs = (0..addends.len()).array_combinations();
            let Some([i, j]) = pairs.min_by_key(|&[i, j]| cost(&addends[i], &addends[j])) else {
                break;
            };
            let (range, sum) = joined(&addends[i], &addends[j]);
            let b = addends.remove(j).int;
            addends[i] = Addend { int: self.add(addends[i].int, b, range), sum };
        }
        Ok(addends.into_iter().map(|addend| addend.int).collect())
    }

    fn add(&mut self, a: Int, b: Int, range: Interval) -> Int {
        if a.is_constant() {
            b.plus(a.offset)
        } else if b.is_constant() {
            a.plus(b.offset)
        } else {
            self.sum(a, b, range.values())
        }
    }

    /// The most values that `a + b` can have within `range`. The pair with the fewest makes the
    /// smallest gadgets after it.
    fn most_values(&self, a: Int, b: Int, range: Interval) -> i64 {
        let step = if a.is_constant() || b.is_constant() { 1 } else { a.factor.gcd(&b.factor) };
        let pairs = self.size(a) * self.size(b);
        (range.width() / step + 1).min(pairs as i64)
    }

    /// A closer measure for columns of letters: the values that `a + b` has within `range`, less
    /// most of those of the two terms that it replaces. It is in tenths.
    fn growth(&self, a: Int, b: Int, range: Interval) -> i64 {
        let mut occurs = vec![false; (range.width() + 1).max(0) as usize];
        for x in self.values(a) {
            for sum in self.values(b).map(|y| x + y).filter(|sum| range.values().contains(sum)) {
                occurs[(sum - range.least) as usize] = true;
            }
        }
        let values = occurs.into_iter().filter(|&occurs| occurs).count();
        10 * values as i64 - 7 * (self.size(a) + self.size(b)) as i64
    }
}
