//! Factorials, by a table, and greatest common divisors, by Bézout's identity.

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};

use super::Encoder;
use super::column_sum::ColumnSum;
use super::order::Int;
use crate::error::Result;
use crate::limits;

impl Encoder<'_> {
    pub(super) fn factorial(&mut self, argument: ColumnSum) -> Result<ColumnSum> {
        self.require_non_negative(argument.clone())?;
        let most = argument.most.clone().max(BigInt::zero());
        let largest = most.to_usize().unwrap_or(usize::MAX);
        limits::FACTORIAL.check(largest)?;
        let mut table = vec![BigInt::one()];
        for factor in 1..=largest {
            table.push(&table[factor - 1] * factor);
        }
        let factorial = self.fresh(&BigInt::zero(), &table[largest])?;
        let natural = ColumnSum { least: BigInt::zero(), most, ..argument };
        for ((_, is_this), value) in self.cases(natural)?.into_iter().zip(&table) {
            self.require_value_if(&[is_this], &factorial, value.clone())?;
            self.circuit.check()?;
        }
        Ok(ColumnSum { least: BigInt::one(), most: table[largest].clone(), ..factorial })
    }

    pub(super) fn gcd(&mut self, a: ColumnSum, b: ColumnSum) -> Result<ColumnSum> {
        let a = self.absolute(a)?;
        let b = self.absolute(b)?;
        // A 0 gives way to the other number, which keeps the gcd, or to 1 if both are 0.
        let both_zero = self.zero_bit(a.clone() + b.clone())?;
        let unit = self.natural(vec![both_zero]);
        let positive_a = self.unless_zero(a.clone(), b.clone() + unit.clone())?;
        let positive_b = self.unless_zero(b, a + unit.clone())?;
        let gcd = self.positive_gcd(positive_a, positive_b)?;
        Ok(gcd - unit)
    }

    fn zero_bit(&mut self, sum: ColumnSum) -> Result<Int> {
        let is_zero = self.is_zero(sum)?;
        Ok(self.circuit.bit(is_zero))
    }

    /// `sum`, or `substitute` where `sum` is 0. Neither may be negative.
    fn unless_zero(&mut self, sum: ColumnSum, substitute: ColumnSum) -> Result<ColumnSum> {
        if sum.least > BigInt::zero() {
            return self.number(sum);
        }
        let is_zero = self.zero_bit(sum.clone())?;
        let chosen = self.select(is_zero, substitute, sum)?;
        self.number(chosen)
    }

    /// The `g` of `a = g * x`, `b = g * y` and `u * x - v * y = 1`. With `0 < u ≤ y`, all five are unique.
    fn positive_gcd(&mut self, a: ColumnSum, b: ColumnSum) -> Result<ColumnSum> {
        let zero = BigInt::zero();
        let one = self.constant(1);
        let g = self.fresh(&zero, (&a.most).min(&b.most))?;
        let x = self.fresh(&zero, &a.most)?;
        let y = self.fresh(&zero, &b.most)?;
        let u = self.fresh(&zero, &b.most)?;
        let v = self.fresh(&zero, &a.most)?;
        let g_x = self.multiply(g.clone(), x.clone())?;
        self.require_zero((g_x - a).columns)?;
        let g_y = self.multiply(g.clone(), y.clone())?;
        self.require_zero((g_y - b).columns)?;
        self.require_non_negative(y.clone() - u.clone())?;
        let combination = self.multiply(u, x)? - self.multiply(v, y)?;
        self.require_zero((combination - one).columns)?;
        Ok(g)
    }
}
