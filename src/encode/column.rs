//! Prepares columns for the adder: merges like terms, and cuts tall columns down by carry-save steps.

use super::order::{Circuit, Int};
use crate::error::Result;

/// The widest range of a column that is summed as it stands, in multiples of the radix.
const WIDEST_COLUMN: i64 = 25;
/// How many terms a column keeps when it is cut down.
const MOST_KEPT: usize = 8;

/// The terms of each column, least significant first.
pub(super) type ColumnTerms = Vec<Vec<Int>>;

/// A column with one term for each variable, in their order, and its constants gathered.
pub(super) struct MergedColumn {
    pub terms: Vec<Int>,
    pub constant: i64,
}

impl MergedColumn {
    pub fn new(mut column: Vec<Int>) -> MergedColumn {
        column.sort_unstable();
        let mut terms = Vec::new();
        for alike in column.chunk_by(|a, b| a.variable == b.variable) {
            let factor = alike.iter().map(|term| term.factor).sum();
            if factor != 0 && !alike[0].is_constant() {
                terms.push(Int { variable: alike[0].variable, factor, offset: 0 });
            }
        }
        MergedColumn { terms, constant: column.iter().map(|term| term.offset).sum() }
    }
}

impl Circuit {
    /// Cuts down each column whose range is too wide, by moving multiples of the radix leftwards.
    pub(super) fn shorten(
        &mut self,
        mut columns: ColumnTerms,
        radix: i64,
    ) -> Result<Vec<MergedColumn>> {
        let widest = WIDEST_COLUMN * radix.max(10);
        let mut done = Vec::with_capacity(columns.len());
        while done.len() < columns.len() {
            self.check()?;
            let place = done.len();
            let mut column = MergedColumn::new(std::mem::take(&mut columns[place]));
            if self.range(&column.terms).width() > widest {
                if place + 1 == columns.len() {
                    columns.push(Vec::new());
                }
                let mut kept = self.carry_save(column.terms, radix, &mut columns[place + 1])?;
                kept.push(Int::constant(column.constant));
                column = MergedColumn::new(kept);
            }
            done.push(column);
        }
        Ok(done)
    }

    /// Splits each wide term into a digit and a carry, and adds digits up until few are left.
    fn carry_save(&mut self, terms: Vec<Int>, radix: i64, next: &mut Vec<Int>) -> Result<Vec<Int>> {
        let mut kept = Vec::new();
        for mut term in terms {
            if self.bounds(term).width() >= 2 * radix {
                term = self.carry_off(term, radix, next);
            }
            kept.push(term);
            self.check()?;
        }
        while let [.., a, b] = kept[..]
            && kept.len() > MOST_KEPT
        {
            let mut sum = self.sum(a, b, self.range(&[a, b]).values());
            if self.bounds(sum).width() >= 3 * radix {
                sum = self.carry_off(sum, radix, next);
            }
            kept.truncate(kept.len() - 2);
            kept.push(sum);
            self.check()?;
        }
        Ok(kept)
    }

    /// Puts a term's carry in the `next` column, and returns its digit.
    fn carry_off(&mut self, term: Int, radix: i64, next: &mut Vec<Int>) -> Int {
        // The sign is kept outside, so that a term and its negation share one split.
        let sign = term.factor.signum();
        let (digit, carry) = self.split(term.times(sign), radix);
        next.push(carry.times(sign));
        digit.times(sign)
    }
}
