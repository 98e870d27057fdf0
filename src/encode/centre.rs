//! Narrows tall columns when the letters use every digit.
//!
//! Such letters add up to 0 + 1 + ... + (base - 1), so any one number can be taken off all their
//! coefficients in a column. Taking the median leaves the smallest terms and the tightest bounds.

use itertools::Itertools;

use super::Encoder;
use super::column::{ColumnTerms, MergedColumn};
use super::order::Int;
use crate::error::Result;

impl Encoder<'_> {
    /// Requires that the columns add up to zero.
    pub(super) fn require_zero(&mut self, mut columns: ColumnTerms) -> Result<()> {
        for members in &self.permutations {
            let digits = members.iter().map(|&member| self.digits[member].value).collect_vec();
            for column in &mut columns {
                self.circuit.check()?;
                centre(column, &digits);
            }
        }
        self.circuit.require_zero(columns, self.model.base.into())
    }
}

/// `digits` must hold each digit of the base once.
fn centre(column: &mut Vec<Int>, digits: &[Int]) {
    if 2 * column.len() < digits.len() {
        return;
    }
    let terms = MergedColumn::new(column.clone()).terms;
    let coefficient = |digit: &Int| {
        let found = terms.binary_search_by_key(&digit.variable, |term| term.variable);
        found.map_or(0, |index| terms[index].factor)
    };
    let open = digits.iter().filter(|digit| !digit.is_constant());
    let coefficients = open.map(coefficient).sorted_unstable().collect_vec();
    let Some(&median) = coefficients.get(coefficients.len() / 2) else { return };
    let size = |less: i64| coefficients.iter().map(|one| (one - less).abs()).sum::<i64>();
    // Letters that were not in the column enter it, which a small saving does not pay for.
    if 5 * size(median) < 4 * size(0) {
        column.extend(digits.iter().map(|digit| digit.times(-median)));
        column.push(Int::constant(median * (0..digits.len() as i64).sum::<i64>()));
    }
}
