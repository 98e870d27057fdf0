//! Narrows tall columns when the letters use every digit.
//!
//! The total of such letters is known, so any one number can be taken off all their coefficients
//! in a column. The best leaves small coefficients, and many that are 0.

use super::Encoder;
use super::column::ColumnTerms;
use super::order::Int;
use super::pool::Pool;
use crate::error::Result;

/// A letter's being in a column at all costs as much as this much more in its coefficient.
const COST_OF_A_TERM: i64 = 3;

impl Encoder<'_> {
    /// Requires that the columns add up to zero.
    pub(super) fn require_zero(&mut self, mut columns: ColumnTerms) -> Result<()> {
        if self.circuit.pool.is_permutation() {
            for column in &mut columns {
                self.circuit.check()?;
                centre(column, &self.circuit.pool);
            }
        }
        self.circuit.require_zero(columns, self.model.base.into())
    }
}

fn centre(column: &mut Vec<Int>, pool: &Pool) {
    if 2 * column.len() < pool.letters.len() {
        return;
    }
    let mut coefficients = vec![0; pool.letters.len()];
    for &term in column.iter() {
        if let Some(position) = pool.position(term) {
            coefficients[position] += term.factor;
        }
    }
    let cost = |shift: i64| -> i64 {
        let left = coefficients.iter().filter(|&&one| one != shift);
        left.map(|one| (one - shift).abs() + COST_OF_A_TERM).sum()
    };
    let shifts = std::iter::once(0).chain(coefficients.iter().copied());
    let shift = shifts.min_by_key(|&shift| cost(shift)).unwrap_or(0);
    if shift != 0 {
        column.extend(pool.letters.iter().map(|letter| letter.times(-shift)));
        column.push(Int::constant(shift * pool.digits.iter().sum::<i64>()));
    }
}
