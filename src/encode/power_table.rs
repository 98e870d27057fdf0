//! Powers whose base and exponent have wide ranges but few letters, by a table of the letters' digits.

use itertools::Itertools;
use num_bigint::BigInt;

use super::Encoder;
use super::column_sum::ColumnSum;
use crate::error::Result;
use crate::puzzle::{Cell, Expr, digits_in, magnitude};

/// The most assignments that a table has a row for.
const MOST_ROWS: f64 = 2_000.0;
/// Past this many digits in all its rows, a table is no smaller than repeated squaring.
const MOST_DIGITS: f64 = 1e6;

impl Encoder<'_> {
    /// `None` unless the base and exponent are small polynomials in few unknowns, and the exponent
    /// varies but is never negative.
    pub(super) fn power_of_few_letters(
        &mut self,
        base: &Expr,
        exponent: &Expr,
    ) -> Result<Option<ColumnSum>> {
        let unknowns =
            unknowns_of(exponent).into_iter().chain(unknowns_of(base)).unique().collect_vec();
        let rows: f64 =
            unknowns.iter().map(|&one| f64::from(self.domains[one].count_ones())).product();
        let length =
            magnitude(base, self.model.base) * 10f64.powf(magnitude(exponent, self.model.base));
        if unknowns_of(exponent).is_empty() || rows > MOST_ROWS || rows * length > MOST_DIGITS {
            return Ok(None);
        }
        let mut table = Vec::new();
        let mut digits = vec![0; self.domains.len()];
        for row in
            unknowns.iter().map(|&one| digits_in(self.domains[one])).multi_cartesian_product()
        {
            self.circuit.check()?;
            for (&unknown, &digit) in unknowns.iter().zip(&row) {
                digits[unknown] = digit;
            }
            let Some(power) = self.power_at(base, exponent, &digits) else { return Ok(None) };
            table.push((row, power));
        }
        let powers = table.iter().map(|(_, power)| power.clone());
        let (least, most) = powers.minmax().into_option().unwrap_or_default();
        let power = self.fresh(&least, &most)?;
        for (row, value) in table {
            let fixed = unknowns.iter().copied().zip(row).collect_vec();
            let is_row = self.circuit.cnf.all_of(self.map.literals(&fixed));
            self.require_value_if(&[is_row], &power, value)?;
        }
        Ok(Some(ColumnSum { least, most, ..power }))
    }

    fn power_at(&self, base: &Expr, exponent: &Expr, digits: &[u8]) -> Option<BigInt> {
        let exponent = u32::try_from(self.polynomial(exponent, digits)?).ok()?;
        Some(BigInt::from(self.polynomial(base, digits)?).pow(exponent))
    }

    /// `None` for any other expression, or for a value past a machine word.
    fn polynomial(&self, expr: &Expr, digits: &[u8]) -> Option<i64> {
        match expr {
            Expr::Word(word) => word.iter().try_fold(0i64, |value, cell| {
                let digit = match *cell {
                    Cell::Digit(digit) => digit,
                    Cell::Unknown(index) => digits[usize::from(index)],
                };
                value.checked_mul(self.model.base.into())?.checked_add(digit.into())
            }),
            Expr::Constant(value) => value.try_into().ok(),
            Expr::Sum(terms) => terms.iter().try_fold(0i64, |total, (sign, term)| {
                total.checked_add(self.polynomial(term, digits)?.checked_mul(sign.factor())?)
            }),
            Expr::Product(factors) => factors
                .iter()
                .try_fold(1i64, |all, one| all.checked_mul(self.polynomial(one, digits)?)),
            _ => None,
        }
    }
}

fn unknowns_of(expr: &Expr) -> Vec<usize> {
    let mut unknowns = Vec::new();
    expr.each_word(&mut |word| unknowns.extend(word.iter().filter_map(|cell| cell.unknown())));
    unknowns.into_iter().map(usize::from).collect()
}
