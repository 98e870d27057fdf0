//! Relations as straight-line integer programs, which run on points and on intervals.
//!
//! The inputs are *leaves*: linear in the digits, with one weight for each unknown.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::number::Number;
use crate::puzzle::Comparison;

pub(super) type Register = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Floor division, with 0 for a divisor of 0.
    Floor,
    /// What `Floor` leaves, with 0 for a divisor of 0.
    Modulo,
    /// A negative exponent counts as 0. The compiler sees to it that none is too large.
    Power,
    /// The root of this degree, rounded towards 0. The square root of a negative number is 0.
    Root(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Operation {
    pub operator: Operator,
    pub inputs: [Register; 2],
    pub output: Register,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Linear {
    pub constant: BigInt,
    pub weights: BTreeMap<usize, BigInt>,
}

/// Compares a register with zero.
#[derive(Clone, Debug)]
pub(super) struct Check {
    pub operations: Vec<Operation>,
    pub leaves: Vec<Register>,
    pub result: Register,
    pub comparison: Comparison,
    /// If the result is one product of natural leaves less another, their factors. Most checks are,
    /// and they are quicker to work out from this than from the operations.
    pub products: Option<[Vec<Register>; 2]>,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    Leaf(Linear),
    Operation(Operation),
}

#[derive(Default)]
pub(super) struct Program {
    pub sources: Vec<Source>,
    /// The range of each register over all digits, allowed or not.
    pub least: Vec<BigInt>,
    pub most: Vec<BigInt>,
    pub checks: Vec<Check>,
}

impl Operator {
    /// Whether the low digits of the result depend only on the low digits of the inputs.
    pub fn keeps_residues(self) -> bool {
        matches!(self, Operator::Add | Operator::Subtract | Operator::Multiply)
    }

    #[inline]
    pub fn apply<N: Number>(self, a: &N, b: &N) -> N {
        match self {
            Operator::Add => a.clone() + b.clone(),
            Operator::Subtract => a.clone() - b.clone(),
            Operator::Multiply => a.times(b),
            _ => self.apply_rare(a, b),
        }
    }

    fn apply_rare<N: Number>(self, a: &N, b: &N) -> N {
        match self {
            Operator::Floor if !b.is_zero() => a.div_floor(b),
            Operator::Modulo if !b.is_zero() => a.mod_floor(b),
            Operator::Power => num_traits::pow(a.clone(), b.to_usize().unwrap_or(0)),
            Operator::Root(degree) if degree % 2 == 1 || !a.is_negative() => a.nth_root(degree),
            _ => N::zero(),
        }
    }

    /// Bounds on the result, from `[least, most]` of each input. Exact if the inputs are.
    #[inline]
    pub fn span<N: Number>(self, a: [&N; 2], b: [&N; 2]) -> (N, N) {
        let natural = !a[0].is_negative() && !b[0].is_negative();
        match self {
            Operator::Subtract => (self.apply(a[0], b[1]), self.apply(a[1], b[0])),
            Operator::Add | Operator::Root(_) => (self.apply(a[0], b[0]), self.apply(a[1], b[1])),
            Operator::Multiply if natural => (a[0].times(b[0]), a[1].times(b[1])),
            _ => self.span_rare(a, b),
        }
    }

    fn span_rare<N: Number>(self, a: [&N; 2], b: [&N; 2]) -> (N, N) {
        let is_monotone = match self {
            Operator::Floor => b[0].is_positive() || b[1].is_negative(),
            Operator::Power => a[0].is_positive(),
            Operator::Modulo => false,
            _ => true,
        };
        if is_monotone || (a[0] == a[1] && b[0] == b[1]) {
            let mut corners = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, j)| self.apply(a[i], b[j]));
            corners.sort_unstable();
            let [least, _, _, most] = corners;
            return (least, most);
        }
        if self == Operator::Modulo {
            let (least, most) = (b[0].clone() + N::one(), b[1].clone() - N::one());
            return (least.min(N::zero()), most.max(N::zero()));
        }
        let mut most = a[0].abs().max(a[1].abs());
        if self == Operator::Power {
            most = self.apply(&most, b[1]).max(N::one());
        }
        let is_natural = !a[0].is_negative() && (self == Operator::Power || !b[0].is_negative());
        (if is_natural { N::zero() } else { -most.clone() }, most)
    }
}

impl Program {
    pub fn leaf(&self, register: Register) -> Option<&Linear> {
        match &self.sources[register] {
            Source::Leaf(linear) => Some(linear),
            Source::Operation(_) => None,
        }
    }

    /// The two products of `Check::products`, if `result` has that form.
    pub fn products(&self, result: Register) -> Option<[Vec<Register>; 2]> {
        let factors = |product: Register| {
            let (mut factors, mut open) = (Vec::new(), vec![product]);
            while let Some(register) = open.pop() {
                match self.sources[register] {
                    Source::Leaf(_) if !self.least[register].is_negative() => {
                        factors.push(register)
                    }
                    Source::Operation(Operation {
                        operator: Operator::Multiply, inputs, ..
                    }) => open.extend(inputs),
                    _ => return None,
                }
                // A high power is quicker by its squarings.
                (factors.len() + open.len() <= 16).then_some(())?;
            }
            // Multiplied in another order, they could overflow before a factor of 0 came.
            factors.iter().all(|&factor| self.most[factor].is_positive()).then_some(factors)
        };
        match self.sources[result] {
            Source::Operation(Operation {
                operator: Operator::Subtract, inputs: [a, b], ..
            }) => Some([factors(a)?, factors(b)?]),
            _ => None,
        }
    }

    /// Whether all the checks pass for these digits.
    pub fn accepts(&self, digits: &[u8]) -> bool {
        let mut values: Vec<BigInt> = Vec::with_capacity(self.sources.len());
        for source in &self.sources {
            values.push(match source {
                Source::Leaf(leaf) => {
                    leaf.weights
                        .iter()
                        .map(|(&index, weight)| weight * digits[index])
                        .sum::<BigInt>()
                        + &leaf.constant
                }
                Source::Operation(Operation { operator, inputs: [a, b], .. }) => {
                    operator.apply(&values[*a], &values[*b])
                }
            });
        }
        self.checks
            .iter()
            .all(|check| check.comparison.accepts(values[check.result].cmp(&BigInt::zero())))
    }
}
