//! Integer arithmetic during compilation. Linear parts are gathered for as long as possible, and
//! only what is left becomes an operation of the program.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::Compiler;
use crate::error::Result;
use crate::puzzle::Cell;
use crate::search::general::number::Interval;
use crate::search::general::operator::Operator;
use crate::search::general::program::{Definition, Linear, Operation, Register};

/// A longer word goes in halves: adding one place at a time would take quadratic time.
const SHORT_WORD: usize = 64;

#[derive(Clone)]
pub(super) enum Value {
    Linear(Linear),
    Register(Register),
}

impl Value {
    pub fn constant(constant: impl Into<BigInt>) -> Value {
        Value::Linear(Linear { constant: constant.into(), ..Linear::default() })
    }

    pub fn as_constant(&self) -> Option<&BigInt> {
        match self {
            Value::Linear(linear) if linear.weights.is_empty() => Some(&linear.constant),
            _ => None,
        }
    }

    fn is_zero(&self) -> bool {
        self.as_constant().is_some_and(BigInt::is_zero)
    }

    fn is_one(&self) -> bool {
        self.as_constant().is_some_and(BigInt::is_one)
    }
}

impl Compiler {
    /// The register that holds a value. A linear one becomes a new leaf.
    pub(super) fn register(&mut self, value: Value) -> Result<Register> {
        let mut linear = match value {
            Value::Register(register) => return Ok(register),
            Value::Linear(linear) => linear,
        };
        linear.weights.retain(|_, weight| !weight.is_zero());
        let mut range = Interval { least: linear.constant.clone(), most: linear.constant.clone() };
        for weight in linear.weights.values() {
            let end = if weight.is_negative() { &mut range.least } else { &mut range.most };
            *end += weight * (self.base - 1);
            self.meter.count(weight)?;
        }
        Ok(self.program.define(Definition::Leaf(linear), range))
    }

    pub(super) fn apply(&mut self, operator: Operator, a: Value, b: Value) -> Result<Value> {
        use Operator::{Add, Floor, Multiply, Power, Subtract};
        match (operator, a, b) {
            (Multiply, a, b) if a.is_one() => Ok(b),
            (Multiply | Floor, a, b) if b.is_one() => Ok(a),
            (Power, a, _) if a.is_one() => Ok(a),
            (Add, Value::Linear(a), Value::Linear(b)) => self.add_linear(a, 1, b),
            (Subtract, Value::Linear(a), Value::Linear(b)) => self.add_linear(a, -1, b),
            (Multiply, Value::Linear(a), Value::Linear(b)) if a.weights.is_empty() => {
                self.scale(b, &a.constant)
            }
            (Multiply, Value::Linear(a), Value::Linear(b)) if b.weights.is_empty() => {
                self.scale(a, &b.constant)
            }
            (Add, a, b) if a.is_zero() => Ok(b),
            (_, a, b) => self.emit(operator, a, b),
        }
    }

    pub(super) fn times(&mut self, a: &Value, b: &Value) -> Result<Value> {
        self.apply(Operator::Multiply, a.clone(), b.clone())
    }

    /// `total + sign * other`.
    fn add_linear(&mut self, mut total: Linear, sign: i32, other: Linear) -> Result<Value> {
        total.constant += other.constant * sign;
        self.meter.count(&total.constant)?;
        for (unknown, weight) in other.weights {
            self.meter.count(&weight)?;
            *total.weights.entry(unknown).or_default() += weight * sign;
        }
        Ok(Value::Linear(total))
    }

    fn scale(&mut self, mut linear: Linear, factor: &BigInt) -> Result<Value> {
        for number in linear.weights.values_mut().chain([&mut linear.constant]) {
            *number *= factor;
            self.meter.count(number)?;
        }
        Ok(Value::Linear(linear))
    }

    fn emit(&mut self, operator: Operator, a: Value, b: Value) -> Result<Value> {
        let a = self.register(a)?;
        let b = self.register(b)?;
        let first = self.program.range(a);
        let range = operator.span(first, self.program.range(b));
        for value in [first.least, first.most, &range.least, &range.most] {
            self.meter.count(value)?;
        }
        let operation = Operation { operator, inputs: [a, b], output: self.program.len() };
        Ok(Value::Register(self.program.define(Definition::Operation(operation), range)))
    }

    pub(super) fn word(&mut self, word: &[Cell]) -> Result<Value> {
        if word.len() > SHORT_WORD {
            let (high, low) = word.split_at(word.len() / 2);
            let shift = Value::constant(BigInt::from(self.base).pow(low.len() as u32));
            let high = self.word(high)?;
            let low = self.word(low)?;
            let high = self.apply(Operator::Multiply, high, shift)?;
            return self.apply(Operator::Add, high, low);
        }
        let mut linear = Linear::default();
        let mut place = BigInt::one();
        for cell in word.iter().rev() {
            match *cell {
                Cell::Digit(digit) => linear.constant += &place * digit,
                Cell::Unknown(index) => *linear.weights.entry(index.into()).or_default() += &place,
            }
            place *= self.base;
        }
        self.meter.count(&place)?;
        Ok(Value::Linear(linear))
    }

    /// By multiplications, which keep the residues that `Operator::Power` would lose.
    pub(super) fn fixed_power(&mut self, base: &Value, exponent: usize) -> Result<Value> {
        if exponent == 0 {
            return Ok(Value::constant(1));
        }
        let half = self.fixed_power(base, exponent / 2)?;
        let square = self.times(&half, &half)?;
        if exponent % 2 == 1 { self.times(&square, base) } else { Ok(square) }
    }
}
