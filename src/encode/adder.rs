//! The column-carry adder: requires that columns of small integers add up to zero.
//!
//! In each column, `terms + carry in = radix * carry out`. Terms and carries may be negative, so
//! both sides of an equation go into the same columns. A column is summed in pairs, as a totalizer
//! does, which is quadratic in its range; a tall column is first cut down by carry-save steps.

use itertools::Itertools;
use num_integer::Integer;

use super::column::{ColumnTerms, MergedColumn};
use super::interval::Interval;
use super::order::{Circuit, Int};
use crate::error::Result;

/// With more columns than this, repeats among them are worth sharing.
const MANY_COLUMNS: usize = 40;

impl Circuit {
    pub(super) fn require_zero(&mut self, columns: ColumnTerms, radix: i64) -> Result<()> {
        let columns = self.shorten(columns, radix)?;
        let Some(carries) = self.carry_ranges(&columns, radix) else {
            self.cnf.add([]);
            return Ok(());
        };
        let is_long = columns.len() > MANY_COLUMNS;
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
        let mut terms = self.add_pairs(terms, 3, Interval::point(0))?;
        terms.resize(3, Int::constant(0));
        self.require_sum(terms[0], terms[1], terms[2].times(-1));
        Ok(())
    }

    /// As `balance`, but the terms are summed apart from the carries, so that a column that repeats
    /// an earlier one costs little.
    fn balance_shared(&mut self, terms: Vec<Int>, incoming: Int, outgoing: Int) -> Result<()> {
        let carries = self.values(incoming).cartesian_product(self.values(outgoing));
        let allowed = carries.map(|(into, out)| out - into).sorted_unstable().dedup().collect_vec();
        let target = Interval { least: allowed[0], most: allowed[allowed.len() - 1] };
        let total = match self.add_pairs(terms, 2, target)?[..] {
            [a, b] => self.sum(a, b, allowed.into_iter()),
            [only] => only,
            _ => Int::constant(0),
        };
        self.require_sum(total, incoming, outgoing);
        Ok(())
    }

    /// The range of the carry into each column and out of the last, bounded from both ends.
    /// `None` if one is empty.
    fn carry_ranges(&self, columns: &[MergedColumn], radix: i64) -> Option<Vec<Interval>> {
        let total = |one: &MergedColumn| self.range(&one.terms) + Interval::point(one.constant);
        let totals = columns.iter().map(total).collect_vec();
        let mut carries = vec![Interval::point(0)];
        for (place, &total) in totals.iter().enumerate() {
            carries.push((total + carries[place]).exact_quotients(radix));
        }
        // Nothing may be carried out of the last column.
        let mut allowed = Interval::point(0);
        for (place, carry) in carries.iter_mut().enumerate().rev() {
            *carry = carry.intersect(allowed);
            if carry.is_empty() {
                return None;
            }
            if place > 0 {
                allowed = carry.times(radix) - totals[place - 1];
            }
        }
        Some(carries)
    }

    /// Adds terms in pairs until at most `left` remain. Their total is known to be within `target`.
    fn add_pairs(
        &mut self,
        mut terms: Vec<Int>,
        left: usize,
        target: Interval,
    ) -> Result<Vec<Int>> {
        while terms.len() > left {
            self.check()?;
            let all = self.range(&terms);
            let pair_range = |a: Int, b: Int| {
                let own = self.range(&[a, b]);
                own.intersect(target - all.without(own))
            };
            // The pair whose sum has the fewest values makes the smallest gadgets after it.
            let cost = |a: Int, b: Int| self.sum_size(a, b, pair_range(a, b));
            let pairs = (0..terms.len()).array_combinations();
            let Some([i, j]) = pairs.min_by_key(|&[i, j]| cost(terms[i], terms[j])) else { break };
            let a = terms[i];
            let b = terms.remove(j);
            let range = pair_range(a, b);
            terms[i] = if a.is_constant() {
                b.plus(a.offset)
            } else if b.is_constant() {
                a.plus(b.offset)
            } else {
                self.sum(a, b, range.values())
            };
        }
        Ok(terms)
    }

    /// The most values that `a + b` can have within `range`.
    fn sum_size(&self, a: Int, b: Int, range: Interval) -> i64 {
        let step = if a.is_constant() || b.is_constant() { 1 } else { a.factor.gcd(&b.factor) };
        let pairs = self.size(a) * self.size(b);
        (range.width() / step + 1).min(pairs as i64)
    }
}
