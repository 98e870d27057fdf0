//! Powers: by a table where the base and exponent have few values, else by repeated squaring.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

use super::Encoder;
use super::column_sum::ColumnSum;
use super::expression::Fraction;
use crate::error::Result;
use crate::limits;

/// A table takes two clauses for each digit of each entry. Past this many entries, squaring is smaller.
const MOST_ENTRIES: u32 = 10_000;

impl Encoder<'_> {
    pub(super) fn power(&mut self, base: Fraction, exponent: ColumnSum) -> Result<Fraction> {
        let negative = self.negative(exponent.clone())?;
        let steps = self.absolute_given(exponent, negative)?;
        let numerator = self.natural_power(base.numerator, steps.clone())?;
        let denominator = base.denominator.map(|sum| self.natural_power(sum, steps)).transpose()?;
        if negative.is_constant() {
            return Ok(Fraction { numerator, denominator });
        }
        let up = self.number(numerator)?;
        let down = denominator.unwrap_or(self.constant(1));
        let top = self.select(negative, down.clone(), up.clone())?;
        let bottom = self.select(negative, up, down)?;
        self.fraction(top, bottom)
    }

    pub(super) fn fixed_power(&mut self, base: ColumnSum, exponent: u32) -> Result<ColumnSum> {
        let base = self.number(base)?;
        if exponent < 2 {
            return Ok(if exponent == 0 { self.constant(1) } else { base });
        }
        let half = self.fixed_power(base.clone(), exponent / 2)?;
        let half = self.number(half)?;
        let square = self.multiply(half.clone(), half)?;
        if exponent % 2 == 1 { self.multiply(square, base) } else { Ok(square) }
    }

    /// `base ^ exponent`, where the exponent is never negative.
    fn natural_power(&mut self, base: ColumnSum, exponent: ColumnSum) -> Result<ColumnSum> {
        let largest = exponent.most.to_u32().unwrap_or(u32::MAX);
        limits::EXPONENT.check(largest as usize)?;
        if exponent.least == exponent.most {
            return self.fixed_power(base, largest);
        }
        let most = base.magnitude().max(1.into()).pow(largest);
        let least = if base.least.is_negative() { -&most } else { BigInt::zero() };
        if (&base.most - &base.least + 1) * (largest + 1) <= MOST_ENTRIES.into() {
            let power = self.fresh(&least, &most)?;
            self.tabulate(base, exponent, &power)?;
            return Ok(ColumnSum { least, most, ..power });
        }
        // `total` is the value of the exponent's bits so far.
        let mut total = ColumnSum::default();
        let mut square = base;
        let mut power = self.constant(1);
        for place in 0..=largest.ilog2() {
            let bit = self.circuit.integer(vec![0, 1]);
            total = total + self.multiply(self.natural(vec![bit]), self.constant(1u32 << place))?;
            square = self.fixed_power(square, if place == 0 { 1 } else { 2 })?;
            square = self.number(square)?;
            let factor = self.select(bit, square.clone(), self.constant(1))?;
            power = self.multiply(power, factor)?;
            power.least = power.least.max(least.clone());
            power.most = power.most.min(most.clone());
        }
        self.require_zero((total - exponent).columns)?;
        Ok(power)
    }

    fn tabulate(&mut self, base: ColumnSum, exponent: ColumnSum, power: &ColumnSum) -> Result<()> {
        let bases = self.cases(base)?;
        let exponents = self.cases(exponent)?;
        for ((x, is_x), (n, is_n)) in bases.iter().cartesian_product(&exponents) {
            self.require_value_if(&[*is_x, *is_n], power, x.pow(n.to_u32().unwrap_or_default()))?;
            self.circuit.check()?;
        }
        Ok(())
    }
}
