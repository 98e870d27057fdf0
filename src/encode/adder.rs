//! The column-carry adder: requires that columns of small integers add up to zero.
//!
//! In each column, `terms + carry in = radix * carry out`. Terms and carries may be negative, so
//! both sides of an equation go into the same columns. A column is summed in pairs, as a totalizer
//! does, which is quadratic in its range; a tall column is first cut down by carry-save steps.

use itertools::Itertools;
use num_integer::Integer;

use super::order::{Circuit, Int};
use crate::error::Result;

/// Least significant first.
pub(super) type Columns = Vec<Vec<Int>>;

/// With more columns than this, repeats among them are worth sharing.
const MANY_COLUMNS: usize = 40;
/// The widest range of a column that is summed as it stands, in multiples of the radix.
const WIDEST_COLUMN: i64 = 25;
/// How many terms a column keeps when it is cut down.
const MOST_KEPT: usize = 8;

/// Merges the terms of a column that are multiples of one variable, and gathers its constants.
pub(super) fn merged(mut column: Vec<Int>) -> (Vec<Int>, i64) {
    let constant = column.iter().map(|term| term.offset).sum();
    column.sort_unstable();
    let terms =
        column.into_iter().filter(|term| !term.is_constant()).map(|term| Int { offset: 0, ..term });
    let terms = terms.coalesce(|a, b| match a.variable == b.variable {
        true => Ok(Int { factor: a.factor + b.factor, ..a }),
        false => Err((a, b)),
    });
    (terms.filter(|term| term.factor != 0).collect(), constant)
}

impl Circuit {
    pub(super) fn require_zero(&mut self, columns: Columns, radix: i64) -> Result<()> {
        let columns = self.shortened(columns, radix)?;
        let Some(ranges) = self.carry_ranges(&columns, radix) else {
            self.cnf.add([]);
            return Ok(());
        };
        // Apart from its carries a column may repeat an earlier one, and then it costs little.
        let share = columns.len() > MANY_COLUMNS;
        let mut carry_in = Int::constant(0);
        for ((terms, constant), &(least, most)) in columns.into_iter().zip(&ranges[1..]) {
            let carry_out = self.integer((least..=most).collect());
            let carries = [carry_in.plus(constant), carry_out.times(-radix)];
            if share {
                let totals = self.values(carries[0]).cartesian_product(self.values(carries[1]));
                let totals = totals.map(|(a, b)| -a - b).sorted_unstable().dedup().collect_vec();
                let total = self.total(terms, &totals);
                self.require_sum(total, carries[0], carries[1].times(-1));
            } else {
                let terms = self.paired([&terms[..], &carries].concat(), 3, (0, 0));
                let term = |index: usize| terms.get(index).copied().unwrap_or(Int::constant(0));
                self.require_sum(term(0), term(1), term(2).times(-1));
            }
            carry_in = carry_out;
            self.check()?;
        }
        Ok(())
    }

    /// Cuts down each column whose range is too wide, by moving multiples of the radix leftwards.
    fn shortened(&mut self, mut columns: Columns, radix: i64) -> Result<Vec<(Vec<Int>, i64)>> {
        let widest = WIDEST_COLUMN * radix.max(10);
        let mut done = Vec::with_capacity(columns.len());
        while done.len() < columns.len() {
            let (mut terms, mut constant) = merged(std::mem::take(&mut columns[done.len()]));
            if terms.iter().map(|&term| self.span(term)).sum::<i64>() > widest {
                let mut carried = Vec::new();
                let kept = self.carry_save(terms, radix, &mut carried)?;
                let (kept, offset) = merged(kept);
                (terms, constant) = (kept, constant + offset);
                columns.resize(columns.len().max(done.len() + 2), Vec::new());
                columns[done.len() + 1].append(&mut carried);
            }
            done.push((terms, constant));
        }
        Ok(done)
    }

    /// Splits each wide term into a digit and a carry, and adds digits up until few are left.
    fn carry_save(
        &mut self,
        terms: Vec<Int>,
        radix: i64,
        carried: &mut Vec<Int>,
    ) -> Result<Vec<Int>> {
        let mut narrow = |circuit: &mut Self, term: Int, widest: i64| {
            if circuit.span(term) < widest {
                return term;
            }
            // The sign is kept outside, so that a term and its negation share one split.
            let sign = term.factor.signum();
            let (digit, carry) = circuit.split(term.times(sign), radix);
            carried.push(carry.times(sign));
            digit.times(sign)
        };
        let mut kept = Vec::new();
        for term in terms {
            kept.push(narrow(self, term, 2 * radix));
            self.check()?;
        }
        while let [.., a, b] = kept[..]
            && kept.len() > MOST_KEPT
        {
            let ((a_least, a_most), (b_least, b_most)) = (self.bounds(a), self.bounds(b));
            let sum = self.sum(a, b, a_least + b_least..=a_most + b_most);
            kept.truncate(kept.len() - 2);
            kept.push(narrow(self, sum, 3 * radix));
            self.check()?;
        }
        Ok(kept)
    }

    fn range(&self, terms: &[Int]) -> (i64, i64) {
        terms.iter().map(|&term| self.bounds(term)).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1))
    }

    /// The range of the carry into each column and out of the last, bounded from both ends.
    /// `None` if one is empty.
    fn carry_ranges(&self, columns: &[(Vec<Int>, i64)], radix: i64) -> Option<Vec<(i64, i64)>> {
        let totals = columns.iter().map(|(terms, constant)| {
            let (least, most) = self.range(terms);
            (least + constant, most + constant)
        });
        let (totals, mut carries) = (totals.collect_vec(), vec![(0, 0)]);
        for (index, total) in totals.iter().enumerate() {
            let (least, most) = (total.0 + carries[index].0, total.1 + carries[index].1);
            carries.push((Integer::div_ceil(&least, &radix), Integer::div_floor(&most, &radix)));
        }
        let mut allowed = (0, 0);
        for (index, carry) in carries.iter_mut().enumerate().rev() {
            *carry = (carry.0.max(allowed.0), carry.1.min(allowed.1));
            (carry.0 <= carry.1).then_some(())?;
            let total = totals.get(index.wrapping_sub(1)).unwrap_or(&(0, 0));
            allowed = (carry.0 * radix - total.1, carry.1 * radix - total.0);
        }
        Some(carries)
    }

    /// The sum of `terms`, which must be one of the ascending `allowed` values.
    fn total(&mut self, terms: Vec<Int>, allowed: &[i64]) -> Int {
        match self.paired(terms, 2, (allowed[0], allowed[allowed.len() - 1]))[..] {
            [a, b] => self.sum(a, b, allowed.iter().copied()),
            [only] => only,
            _ => Int::constant(0),
        }
    }

    /// Adds terms in pairs until at most `left` remain. Their total is known to be within `target`.
    fn paired(&mut self, mut terms: Vec<Int>, left: usize, target: (i64, i64)) -> Vec<Int> {
        while terms.len() > left {
            let all = self.range(&terms);
            let bounds = |a: Int, b: Int| {
                let own = self.range(&[a, b]);
                (own.0.max(target.0 - (all.1 - own.1)), own.1.min(target.1 - (all.0 - own.0)))
            };
            // The pair whose sum has the fewest values makes the smallest gadgets after it.
            let values = |&[i, j]: &[usize; 2]| {
                let (a, b) = (terms[i], terms[j]);
                let (least, most) = bounds(a, b);
                let step =
                    if a.is_constant() || b.is_constant() { 1 } else { a.factor.gcd(&b.factor) };
                ((most - least) / step + 1).min((self.size(a) * self.size(b)) as i64)
            };
            let Some([i, j]) = (0..terms.len()).array_combinations().min_by_key(values) else {
                break;
            };
            let (a, b, (least, most)) = (terms[i], terms[j], bounds(terms[i], terms[j]));
            terms.remove(j);
            terms[i] = match (a.is_constant(), b.is_constant()) {
                (true, _) => b.plus(a.offset),
                (_, true) => a.plus(b.offset),
                _ => self.sum(a, b, least..=most),
            };
        }
        terms
    }
}
