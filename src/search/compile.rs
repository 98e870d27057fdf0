//! Relations to a `Program`. Fractions are cleared, and what can be undefined becomes a total
//! operation plus a check of its own.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::program::{Check, Linear, Operation, Operator, Program, Register, Source};
use crate::error::Result;
use crate::limits;
use crate::puzzle::{Cell, Comparison, Expr, Relation, Sign};
use crate::runtime::Watch;

pub(super) fn compile<'a>(
    relations: impl Iterator<Item = &'a Relation>,
    base: u32,
    watch: &Watch,
) -> Result<Program> {
    let mut compiler = Compiler { program: Program::default(), base, watch };
    for relation in relations {
        compiler.relation(relation)?;
    }
    Ok(compiler.program)
}

/// An integer during compilation. Linear parts are gathered for as long as possible.
#[derive(Clone)]
enum Value {
    Linear(Linear),
    Register(Register),
}

impl Value {
    fn constant(constant: impl Into<BigInt>) -> Value {
        Value::Linear(Linear { constant: constant.into(), weights: BTreeMap::new() })
    }

    fn as_constant(&self) -> Option<&BigInt> {
        match self {
            Value::Linear(linear) if linear.weights.is_empty() => Some(&linear.constant),
            _ => None,
        }
    }
}

/// A numerator and a denominator, which may be negative.
type Fraction = (Value, Value);

struct Compiler<'a> {
    program: Program,
    base: u32,
    watch: &'a Watch,
}

impl Compiler<'_> {
    fn push(&mut self, source: Source, (least, most): (BigInt, BigInt)) -> Register {
        self.program.sources.push(source);
        self.program.least.push(least);
        self.program.most.push(most);
        self.program.sources.len() - 1
    }

    fn register(&mut self, value: Value) -> Register {
        let mut linear = match value {
            Value::Register(register) => return register,
            Value::Linear(linear) => linear,
        };
        linear.weights.retain(|_, weight| !weight.is_zero());
        let extreme = |keep: fn(&BigInt) -> bool| {
            linear.weights.values().filter(|weight| keep(weight)).sum::<BigInt>() * (self.base - 1)
                + &linear.constant
        };
        let range = (extreme(BigInt::is_negative), extreme(BigInt::is_positive));
        self.push(Source::Leaf(linear), range)
    }

    fn apply(&mut self, operator: Operator, a: Value, b: Value) -> Value {
        let is_one = |value: &Value| value.as_constant().is_some_and(BigInt::is_one);
        match (operator, a, b) {
            (Operator::Multiply, one, other) | (Operator::Multiply, other, one) if is_one(&one) => {
                other
            }
            (Operator::Floor, other, one) | (Operator::Power, one, other) if is_one(&one) => {
                if operator == Operator::Floor {
                    other
                } else {
                    one
                }
            }
            (Operator::Add | Operator::Subtract, Value::Linear(mut a), Value::Linear(b)) => {
                let sign = if operator == Operator::Add { 1 } else { -1 };
                a.constant += b.constant * sign;
                b.weights.into_iter().for_each(|(index, weight)| {
                    *a.weights.entry(index).or_default() += weight * sign
                });
                Value::Linear(a)
            }
            (Operator::Multiply, Value::Linear(a), Value::Linear(b))
                if a.weights.is_empty() || b.weights.is_empty() =>
            {
                let (factor, mut scaled) =
                    if a.weights.is_empty() { (a.constant, b) } else { (b.constant, a) };
                scaled
                    .weights
                    .values_mut()
                    .chain([&mut scaled.constant])
                    .for_each(|weight| *weight *= &factor);
                Value::Linear(scaled)
            }
            (Operator::Add, zero, other) if zero.as_constant().is_some_and(BigInt::is_zero) => {
                other
            }
            (_, a, b) => {
                let inputs = [self.register(a), self.register(b)];
                let [a, b] =
                    inputs.map(|input| [&self.program.least[input], &self.program.most[input]]);
                let (range, output) = (operator.span(a, b), self.program.sources.len());
                Value::Register(
                    self.push(Source::Operation(Operation { operator, inputs, output }), range),
                )
            }
        }
    }

    fn times(&mut self, a: &Value, b: &Value) -> Value {
        self.apply(Operator::Multiply, a.clone(), b.clone())
    }

    fn require(&mut self, value: Value, comparison: Comparison) {
        let result = self.register(value);
        let (mut needed, mut operations, mut leaves) = (BTreeSet::from([result]), vec![], vec![]);
        while let Some(register) = needed.pop_last() {
            match self.program.sources[register] {
                Source::Leaf(_) => leaves.push(register),
                Source::Operation(operation) => {
                    needed.extend(operation.inputs);
                    operations.push(operation);
                }
            }
        }
        operations.reverse();
        let products = self.program.products(result);
        self.program.checks.push(Check { operations, leaves, result, comparison, products });
    }

    fn relation(&mut self, relation: &Relation) -> Result<()> {
        let (left, right) = (self.value(&relation.left)?, self.value(&relation.right)?);
        let (mut difference, denominator) = self.add(left, Operator::Subtract, right);
        if !matches!(relation.comparison, Comparison::Equal | Comparison::NotEqual) {
            // The product has the sign of the quotient.
            difference = self.apply(Operator::Multiply, difference, denominator);
        }
        self.require(difference, relation.comparison);
        Ok(())
    }

    fn add(&mut self, a: Fraction, operator: Operator, b: Fraction) -> Fraction {
        let denominator = self.times(&a.1, &b.1);
        let (x, y) =
            (self.apply(Operator::Multiply, a.0, b.1), self.apply(Operator::Multiply, b.0, a.1));
        (self.apply(operator, x, y), denominator)
    }

    fn word(&mut self, word: &[Cell]) -> Value {
        // A long word goes in halves: adding one place at a time would take quadratic time.
        if word.len() > 64 {
            let (high, low) = word.split_at(word.len() / 2);
            let shift = Value::constant(BigInt::from(self.base).pow(low.len() as u32));
            let (high, low) = (self.word(high), self.word(low));
            let high = self.apply(Operator::Multiply, high, shift);
            return self.apply(Operator::Add, high, low);
        }
        let (mut linear, mut place) = (Linear::default(), BigInt::one());
        for cell in word.iter().rev() {
            match *cell {
                Cell::Digit(digit) => linear.constant += &place * digit,
                Cell::Unknown(index) => *linear.weights.entry(index.into()).or_default() += &place,
            }
            place *= self.base;
        }
        Value::Linear(linear)
    }

    fn value(&mut self, expr: &Expr) -> Result<Fraction> {
        self.watch.check()?;
        let whole = |value| (value, Value::constant(1));
        Ok(match expr {
            Expr::Word(word) => whole(self.word(word)),
            Expr::Constant(value) => whole(Value::constant(value.clone())),
            // Long chains are joined in pairs. Every partial result has its range stored, which
            // from left to right would take quadratic memory.
            Expr::Sum(terms) => {
                let mut total = |wanted: Sign| -> Result<_> {
                    let terms = terms.iter().filter(|(sign, _)| *sign == wanted);
                    let values: Vec<_> = terms.map(|(_, term)| self.value(term)).try_collect()?;
                    Ok(values.into_iter().tree_reduce(|a, b| self.add(a, Operator::Add, b)))
                };
                let added = total(Sign::Plus)?.unwrap_or(whole(Value::constant(0)));
                match total(Sign::Minus)? {
                    Some(subtracted) => self.add(added, Operator::Subtract, subtracted),
                    None => added,
                }
            }
            Expr::Product(factors) => {
                let values: Vec<_> =
                    factors.iter().map(|factor| self.value(factor)).try_collect()?;
                let times =
                    |a: Fraction, b: Fraction| (self.times(&a.0, &b.0), self.times(&a.1, &b.1));
                values.into_iter().tree_reduce(times).unwrap_or(whole(Value::constant(1)))
            }
            Expr::Divide(a, b) | Expr::FloorDivide(a, b) | Expr::Modulo(a, b) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                self.require(b.0.clone(), Comparison::NotEqual);
                let quotient = (self.times(&a.0, &b.1), self.times(&a.1, &b.0));
                match expr {
                    Expr::Divide(..) => quotient,
                    Expr::FloorDivide(..) => {
                        whole(self.apply(Operator::Floor, quotient.0, quotient.1))
                    }
                    _ => (
                        self.apply(Operator::Modulo, quotient.0, quotient.1),
                        self.times(&a.1, &b.1),
                    ),
                }
            }
            Expr::Power(base, exponent) => {
                let (base, exponent) = (self.value(base)?, self.value(exponent)?);
                self.power(base, exponent.0)?
            }
            Expr::Root(degree, radicand) => {
                let (numerator, denominator) = self.value(radicand)?;
                let floor = self.apply(Operator::Floor, numerator.clone(), denominator.clone());
                let root = self.apply(Operator::Root(*degree), floor, Value::constant(0));
                let power = whole(self.fixed_power(&root, *degree as usize));
                let (error, _) = self.add(power, Operator::Subtract, (numerator, denominator));
                self.require(error, Comparison::Equal);
                whole(root)
            }
        })
    }

    /// By multiplications, which keep the residues that `Operator::Power` would lose.
    fn fixed_power(&mut self, base: &Value, exponent: usize) -> Value {
        if exponent == 0 {
            return Value::constant(1);
        }
        let half = self.fixed_power(base, exponent / 2);
        let square = self.times(&half, &half);
        if exponent % 2 == 1 { self.times(&square, base) } else { square }
    }

    fn power(&mut self, base: Fraction, exponent: Value) -> Result<Fraction> {
        if let Some(Ok(fixed)) = exponent.as_constant().map(usize::try_from) {
            return Ok((self.fixed_power(&base.0, fixed), self.fixed_power(&base.1, fixed)));
        }
        let register = self.register(exponent);
        let largest = self.program.most[register].abs().max(self.program.least[register].abs());
        limits::EXPONENT.check(largest.try_into().unwrap_or(usize::MAX))?;
        let mut raise = |(a, b): Fraction, exponent: Value| {
            (
                self.apply(Operator::Power, a, exponent.clone()),
                self.apply(Operator::Power, b, exponent),
            )
        };
        let up = raise(base.clone(), Value::Register(register));
        if !self.program.least[register].is_negative() {
            return Ok(up);
        }
        let negated = self.apply(Operator::Subtract, Value::constant(0), Value::Register(register));
        let down = [base.1, base.0].map(|part| self.apply(Operator::Power, part, negated.clone()));
        self.require(down[1].clone(), Comparison::NotEqual);
        Ok((self.times(&up.0, &down[0]), self.times(&up.1, &down[1])))
    }
}
