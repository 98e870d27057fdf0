//! Integers of any size, as columns of small terms whose carries are not yet resolved.
//!
//! Adding two such sums costs no clauses. Multiplying needs one term in each column, and `number` puts
//! a sum in that shape. A number that may be negative has a top digit of 0 or -1, as in ten's
//! complement, so signs need no cases of their own.

use std::ops::{Add, Neg, Sub};

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};

use super::Encoder;
use super::column::ColumnTerms;
use super::interval::Interval;
use super::order::Int;
use crate::error::Result;
use crate::limits;
use crate::sat::cnf::Lit;

/// `least` and `most` hold in every model of the formula.
#[derive(Clone, Default)]
pub(super) struct ColumnSum {
    pub columns: ColumnTerms,
    pub least: BigInt,
    pub most: BigInt,
}

impl Add for ColumnSum {
    type Output = ColumnSum;

    fn add(mut self, other: ColumnSum) -> ColumnSum {
        self.columns.resize(self.columns.len().max(other.columns.len()), Vec::new());
        for (own, terms) in self.columns.iter_mut().zip(other.columns) {
            own.extend(terms);
        }
        ColumnSum {
            columns: self.columns,
            least: self.least + other.least,
            most: self.most + other.most,
        }
    }
}

impl Neg for ColumnSum {
    type Output = ColumnSum;

    fn neg(mut self) -> ColumnSum {
        for term in self.columns.iter_mut().flatten() {
            *term = term.times(-1);
        }
        ColumnSum { columns: self.columns, least: -self.most, most: -self.least }
    }
}

impl Sub for ColumnSum {
    type Output = ColumnSum;

    fn sub(self, other: ColumnSum) -> ColumnSum {
        self + -other
    }
}

impl ColumnSum {
    pub fn magnitude(&self) -> BigInt {
        self.least.abs().max(self.most.abs())
    }
}

impl Encoder<'_> {
    /// The number with these digits, least significant first. None of them may be negative.
    pub(super) fn natural(&self, digits: Vec<Int>) -> ColumnSum {
        let (least, most): (Vec<u8>, Vec<u8>) = digits
            .iter()
            .map(|&digit| self.circuit.bounds(digit))
            .map(|range| (range.least as u8, range.most as u8))
            .unzip();
        let value = |digits: &[u8]| {
            BigUint::from_radix_le(digits, self.model.base).unwrap_or_default().into()
        };
        ColumnSum {
            columns: digits.into_iter().map(|digit| vec![digit]).collect(),
            least: value(&least),
            most: value(&most),
        }
    }

    pub(super) fn constant(&self, value: impl Into<BigInt>) -> ColumnSum {
        let (sign, digits) = value.into().to_radix_le(self.model.base);
        let sum =
            self.natural(digits.into_iter().map(|digit| Int::constant(digit.into())).collect());
        if sign == num_bigint::Sign::Minus { -sum } else { sum }
    }

    /// A new number that can take every value from `least` to `most`, and perhaps more.
    pub(super) fn fresh(&mut self, least: &BigInt, most: &BigInt) -> Result<ColumnSum> {
        let base = self.model.base;
        let widest = most.clone().max(-least - 1).max(BigInt::zero()).magnitude().to_radix_le(base);
        let mut digits = Vec::new();
        for (place, &top) in widest.iter().enumerate() {
            let is_top = place + 1 == widest.len() && !least.is_negative();
            let highest = if is_top { top.into() } else { i64::from(base) - 1 };
            digits.push(self.circuit.integer((0..=highest).collect()));
            self.circuit.check()?;
        }
        let mut number = self.natural(digits);
        if least.is_negative() {
            number.least = -BigInt::from(base).pow(widest.len() as u32);
            number.columns.push(vec![self.circuit.integer(vec![-1, 0])]);
        }
        Ok(number)
    }

    /// A new number equal to `sum`, in its one canonical set of digits.
    pub(super) fn resolved(&mut self, sum: ColumnSum) -> Result<ColumnSum> {
        let number = self.fresh(&sum.least, &sum.most)?;
        let resolved = ColumnSum {
            columns: number.columns.clone(),
            least: sum.least.clone(),
            most: sum.most.clone(),
        };
        self.require_zero((sum - number).columns)?;
        Ok(resolved)
    }

    /// `sum` with at most one digit, or negated digit, in each column.
    pub(super) fn number(&mut self, sum: ColumnSum) -> Result<ColumnSum> {
        if sum.least == sum.most {
            return Ok(self.constant(sum.least));
        }
        let is_digit = |&term: &Int| {
            let Interval { least, most } = self.circuit.bounds(term);
            (least >= 0 || most <= 0) && most.max(-least) < i64::from(self.model.base)
        };
        if sum.columns.iter().all(|column| column.len() <= 1 && column.iter().all(is_digit)) {
            return Ok(sum);
        }
        self.resolved(sum)
    }

    /// Columns of digit-by-digit partial products.
    pub(super) fn multiply(&mut self, a: ColumnSum, b: ColumnSum) -> Result<ColumnSum> {
        let a = self.number(a)?;
        let b = self.number(b)?;
        // Each partial product takes clauses, even where it repeats an earlier one.
        limits::CLAUSES.check(a.columns.len().saturating_mul(b.columns.len()))?;
        let mut columns = vec![Vec::new(); (a.columns.len() + b.columns.len()).saturating_sub(1)];
        for (i, x) in a.columns.iter().enumerate() {
            for (j, y) in b.columns.iter().enumerate() {
                if let ([x], [y]) = (&x[..], &y[..]) {
                    columns[i + j].push(self.circuit.product(*x, *y));
                    limits::CLAUSES.check(self.circuit.cnf.len())?;
                }
            }
            self.circuit.check()?;
        }
        let corners = [&a.least, &a.most].into_iter().cartesian_product([&b.least, &b.most]);
        let (least, most) = corners.map(|(x, y)| x * y).minmax().into_option().unwrap_or_default();
        Ok(ColumnSum { columns, least, most })
    }

    pub(super) fn require_non_negative(&mut self, sum: ColumnSum) -> Result<()> {
        if !sum.least.is_negative() {
            return Ok(());
        }
        let slack = self.fresh(&BigInt::zero(), &sum.most)?;
        self.require_zero((sum - slack).columns)
    }

    /// 1 if `sum` is negative, else 0.
    pub(super) fn negative(&mut self, sum: ColumnSum) -> Result<Int> {
        if !sum.least.is_negative() {
            return Ok(Int::constant(0));
        }
        let number = self.resolved(sum)?;
        Ok(number.columns[number.columns.len() - 1][0].times(-1))
    }

    pub(super) fn absolute(&mut self, sum: ColumnSum) -> Result<ColumnSum> {
        let negative = self.negative(sum.clone())?;
        self.absolute_given(sum, negative)
    }

    /// As `absolute`, where the result of `negative` is at hand.
    pub(super) fn absolute_given(&mut self, sum: ColumnSum, negative: Int) -> Result<ColumnSum> {
        if !sum.least.is_negative() {
            return Ok(sum);
        }
        let most = sum.magnitude();
        let absolute = self.select(negative, -sum.clone(), sum)?;
        Ok(ColumnSum { least: BigInt::zero(), most, ..absolute })
    }

    pub(super) fn is_zero(&mut self, sum: ColumnSum) -> Result<Lit> {
        if sum.least.is_positive() || sum.most.is_negative() {
            return Ok(Lit::FALSE);
        }
        let digits = self.resolved(sum)?.columns.into_iter().flatten();
        let zeros = digits.flat_map(|digit| self.circuit.equals(digit, 0)).collect_vec();
        Ok(self.circuit.cnf.all_of(zeros))
    }

    /// `when_set` if `bit` is 1, else `when_clear`.
    pub(super) fn select(
        &mut self,
        bit: Int,
        when_set: ColumnSum,
        when_clear: ColumnSum,
    ) -> Result<ColumnSum> {
        let least = when_set.least.clone().min(when_clear.least.clone());
        let most = when_set.most.clone().max(when_clear.most.clone());
        let set = self.multiply(self.natural(vec![bit]), when_set)?;
        let clear = self.multiply(self.natural(vec![bit.times(-1).plus(1)]), when_clear)?;
        Ok(ColumnSum { least, most, ..set + clear })
    }
}
