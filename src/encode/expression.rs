//! Expressions and relations, as fractions of column sums.

use std::collections::HashMap;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::Encoder;
use super::column_sum::ColumnSum;
use super::order::Int;
use crate::error::Result;
use crate::puzzle::{Cell, Comparison, Expr, Relation, Sign};
use crate::sat::cnf::Lit;

#[derive(Clone, Default)]
pub(super) struct Fraction {
    pub numerator: ColumnSum,
    /// Positive in every model. `None` stands for 1.
    pub denominator: Option<ColumnSum>,
}

impl From<ColumnSum> for Fraction {
    fn from(numerator: ColumnSum) -> Self {
        Fraction { numerator, denominator: None }
    }
}

/// What a relation says about one integer.
enum Demand {
    Zero(ColumnSum),
    NotZero(ColumnSum),
    NotNegative(ColumnSum),
}

impl Encoder<'_> {
    pub(super) fn require(&mut self, relation: &Relation) -> Result<()> {
        match self.demand(relation)? {
            Demand::Zero(sum) => self.require_zero(sum.columns)?,
            Demand::NotNegative(sum) => self.require_non_negative(sum)?,
            Demand::NotZero(sum) => {
                let is_zero = self.is_zero(sum)?;
                self.circuit.cnf.add([!is_zero]);
            }
        }
        Ok(())
    }

    /// A case's literal is defined in both directions, so cases that overlap add no models.
    pub(super) fn require_a_case(&mut self) -> Result<()> {
        let mut known = HashMap::new();
        let mut cases = Vec::new();
        for case in &self.model.cases {
            for relation in case {
                if !known.contains_key(relation) {
                    known.insert(relation, self.truth(relation)?);
                }
            }
            cases.push(self.circuit.cnf.all_of(case.iter().map(|relation| known[relation])));
        }
        if !cases.is_empty() {
            self.circuit.cnf.add(cases);
        }
        Ok(())
    }

    fn truth(&mut self, relation: &Relation) -> Result<Lit> {
        Ok(match self.demand(relation)? {
            Demand::Zero(sum) => self.is_zero(sum)?,
            Demand::NotZero(sum) => !self.is_zero(sum)?,
            Demand::NotNegative(sum) => {
                let negative = self.negative(sum)?;
                self.circuit.equals(negative, 0)[1]
            }
        })
    }

    fn demand(&mut self, relation: &Relation) -> Result<Demand> {
        let left = self.value(&relation.left)?;
        let right = self.value(&relation.right)?;
        let (left, right) = self.cross(&left, &right)?;
        let difference = left - right;
        let one = self.constant(1);
        Ok(match relation.comparison {
            Comparison::Equal => Demand::Zero(difference),
            Comparison::NotEqual => Demand::NotZero(difference),
            Comparison::AtLeast => Demand::NotNegative(difference),
            Comparison::Greater => Demand::NotNegative(difference - one),
            Comparison::AtMost => Demand::NotNegative(-difference),
            Comparison::Less => Demand::NotNegative(-difference - one),
        })
    }

    /// It calls itself once for each level of nesting, so it leaves the work, which needs much room
    /// on the stack, to functions that return first.
    fn value(&mut self, expr: &Expr) -> Result<Fraction> {
        self.circuit.check()?;
        let operands: &[&Expr] = match expr {
            Expr::Word(_) | Expr::Constant(_) => &[],
            Expr::Sum(terms) => {
                return terms.iter().try_fold(Fraction::default(), |total, (sign, term)| {
                    let term = self.value(term)?;
                    self.add(total, *sign, term)
                });
            }
            Expr::Product(factors) => {
                let one = self.constant(1).into();
                return factors.iter().try_fold(one, |all, factor| {
                    let factor = self.value(factor)?;
                    self.times(all, factor)
                });
            }
            Expr::Power(base, exponent) => match self.power_of_few_letters(base, exponent)? {
                Some(power) => return Ok(power.into()),
                None => &[base, exponent],
            },
            Expr::Divide(a, b) | Expr::FloorDivide(a, b) | Expr::Modulo(a, b) | Expr::Gcd(a, b) => {
                &[a, b]
            }
            Expr::Root(_, inner) | Expr::Factorial(inner) | Expr::Has(_, inner) => &[inner],
        };
        let mut values = [Fraction::default(), Fraction::default()];
        for (value, operand) in values.iter_mut().zip(operands) {
            *value = self.value(operand)?;
        }
        self.applied(expr, values)
    }

    /// The value of `expr`, given those of the operands that it has.
    #[inline(never)]
    fn applied(&mut self, expr: &Expr, [a, b]: [Fraction; 2]) -> Result<Fraction> {
        Ok(match expr {
            Expr::Word(word) => {
                let digits = word.iter().rev().map(|cell| match *cell {
                    Cell::Digit(digit) => Int::constant(digit.into()),
                    Cell::Unknown(index) => self.digits[usize::from(index)],
                });
                self.natural(digits.collect()).into()
            }
            Expr::Constant(value) => self.constant(value.clone()).into(),
            Expr::Sum(_) | Expr::Product(_) => self.value(expr)?,
            Expr::Divide(..) | Expr::FloorDivide(..) | Expr::Modulo(..) => {
                let (numerator, denominator) = self.cross(&a, &b)?;
                let quotient = self.fraction(numerator, denominator)?;
                if matches!(expr, Expr::Divide(..)) {
                    return Ok(quotient);
                }
                let floor = self.floor(quotient)?.into();
                if matches!(expr, Expr::FloorDivide(..)) {
                    return Ok(floor);
                }
                self.remainder(a, b, floor)?
            }
            Expr::Power(..) => self.power(a, b.numerator)?,
            Expr::Root(degree, _) => self.root(*degree, a)?.into(),
            Expr::Factorial(_) => self.factorial(a.numerator)?.into(),
            Expr::Gcd(..) => self.gcd(a.numerator, b.numerator)?.into(),
            Expr::Has(property, _) => {
                let has = self.has(*property, a)?;
                let bit = self.circuit.bit(has);
                self.natural(vec![bit]).into()
            }
        })
    }

    fn scaled(&mut self, sum: ColumnSum, by: &Option<ColumnSum>) -> Result<ColumnSum> {
        match by {
            Some(by) => self.multiply(sum, by.clone()),
            None => Ok(sum),
        }
    }

    /// The two numerators over a common denominator.
    fn cross(&mut self, a: &Fraction, b: &Fraction) -> Result<(ColumnSum, ColumnSum)> {
        Ok((
            self.scaled(a.numerator.clone(), &b.denominator)?,
            self.scaled(b.numerator.clone(), &a.denominator)?,
        ))
    }

    /// `numerator` over the product of two denominators.
    fn over(&mut self, numerator: ColumnSum, [a, b]: [Option<ColumnSum>; 2]) -> Result<Fraction> {
        let Some(a) = a else { return Ok(Fraction { numerator, denominator: b }) };
        let product = self.scaled(a, &b)?;
        Ok(Fraction { numerator, denominator: Some(self.number(product)?) })
    }

    fn add(&mut self, a: Fraction, sign: Sign, b: Fraction) -> Result<Fraction> {
        let x = self.scaled(a.numerator, &b.denominator)?;
        let y = self.scaled(b.numerator, &a.denominator)?;
        let numerator = if sign == Sign::Plus { x + y } else { x - y };
        self.over(numerator, [a.denominator, b.denominator])
    }

    fn times(&mut self, a: Fraction, b: Fraction) -> Result<Fraction> {
        let numerator = self.multiply(a.numerator, b.numerator)?;
        self.over(numerator, [a.denominator, b.denominator])
    }

    /// `numerator / denominator`, which rules out a denominator of 0.
    pub(super) fn fraction(
        &mut self,
        mut numerator: ColumnSum,
        mut denominator: ColumnSum,
    ) -> Result<Fraction> {
        if denominator.least.is_negative() {
            let negative = self.negative(denominator.clone())?;
            let most = denominator.magnitude();
            let sign = self.select(negative, self.constant(-1), self.constant(1))?;
            let sign = self.number(sign)?;
            numerator = self.multiply(numerator, sign.clone())?;
            denominator =
                ColumnSum { least: BigInt::zero(), most, ..self.multiply(denominator, sign)? };
        }
        let denominator = self.number(denominator)?;
        self.require_non_negative(denominator.clone() - self.constant(1))?;
        Ok(Fraction { numerator, denominator: Some(denominator) })
    }

    /// The `q` of `numerator = q * denominator + r` with `0 ≤ r < denominator`.
    pub(super) fn floor(&mut self, fraction: Fraction) -> Result<ColumnSum> {
        let Fraction { numerator, denominator } = fraction;
        let Some(denominator) = denominator else { return Ok(numerator) };
        let smallest = denominator.least.clone().max(1.into());
        let quotient = self.fresh(&numerator.least, &(&numerator.most / smallest))?;
        let remainder = self.fresh(&BigInt::zero(), &denominator.most)?;
        self.require_non_negative(denominator.clone() - remainder.clone() - self.constant(1))?;
        let multiple = self.multiply(quotient.clone(), denominator)?;
        let least = numerator.least.clone().min(BigInt::zero());
        let most = numerator.most.clone().max(BigInt::zero());
        self.require_zero((numerator - multiple - remainder).columns)?;
        Ok(ColumnSum {
            least: least.max(quotient.least),
            most: most.min(quotient.most),
            columns: quotient.columns,
        })
    }

    /// `a - b * floor`. It lies between 0 and `b`, which the ranges of its parts do not show.
    fn remainder(&mut self, a: Fraction, b: Fraction, floor: Fraction) -> Result<Fraction> {
        let scale = a.denominator.as_ref().map_or(1.into(), |sum| sum.most.clone());
        let least = BigInt::zero().min(&b.numerator.least * &scale + 1);
        let most = BigInt::zero().max(&b.numerator.most * &scale - 1);
        let multiple = self.times(b, floor)?;
        let Fraction { numerator, denominator } = self.add(a, Sign::Minus, multiple)?;
        Ok(Fraction { numerator: ColumnSum { least, most, ..numerator }, denominator })
    }

    fn root(&mut self, degree: u32, radicand: Fraction) -> Result<ColumnSum> {
        let most = radicand.numerator.magnitude().nth_root(degree);
        let is_signed = degree % 2 == 1 && radicand.numerator.least.is_negative();
        let least = if is_signed { -&most } else { BigInt::zero() };
        let root = self.fresh(&least, &most)?;
        let power = self.fixed_power(root.clone(), degree)?;
        let power = self.scaled(power, &radicand.denominator)?;
        self.require_zero((power - radicand.numerator).columns)?;
        Ok(ColumnSum { least, most, columns: root.columns })
    }
}
