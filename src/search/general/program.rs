//! Relations as straight-line integer programs, which run on points and on intervals.
//!
//! The inputs are *leaves*: linear in the digits, with one weight for each unknown.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::meter::Meter;
use super::number::Interval;
use super::operator::Operator;
use crate::error::Result;
use crate::puzzle::Comparison;
use crate::runtime::Watch;

/// A product of more leaves than this is a high power, and quicker by its squarings.
const MOST_FACTORS: usize = 16;

/// These cover a modulus one column wider than any value, and differences of values.
const SPARE_BITS: u64 = 8;

pub(in crate::search) type Register = usize;

#[derive(Clone, Copy, Debug)]
pub(super) struct Operation {
    pub operator: Operator,
    pub inputs: [Register; 2],
    pub output: Register,
}

#[derive(Clone, Debug, Default)]
pub(in crate::search) struct Linear {
    pub constant: BigInt,
    /// By the index of the unknown.
    pub weights: BTreeMap<usize, BigInt>,
}

/// Compares a register with zero.
#[derive(Clone, Debug)]
pub(in crate::search) struct Check {
    pub(super) operations: Vec<Operation>,
    pub leaves: Vec<Register>,
    pub result: Register,
    pub comparison: Comparison,
    /// If the result is one product of natural leaves less another, their factors. Most checks are,
    /// and they are quicker to work out from this than from the operations.
    pub products: Option<[Vec<Register>; 2]>,
}

impl Check {
    /// How many registers it reads.
    pub fn size(&self) -> usize {
        self.operations.len() + self.leaves.len()
    }
}

/// What a register holds.
#[derive(Clone, Debug)]
pub(super) enum Definition {
    Leaf(Linear),
    Operation(Operation),
}

#[derive(Default)]
pub(in crate::search) struct Program {
    definitions: Vec<Definition>,
    /// The range of each register over all digits, allowed or not.
    pub least: Vec<BigInt>,
    pub most: Vec<BigInt>,
    pub checks: Vec<Check>,
}

impl Program {
    /// The number of registers.
    pub fn len(&self) -> usize {
        self.definitions.len()
    }

    pub fn leaf(&self, register: Register) -> Option<&Linear> {
        match &self.definitions[register] {
            Definition::Leaf(linear) => Some(linear),
            Definition::Operation(_) => None,
        }
    }

    pub fn leaves(&self) -> impl Iterator<Item = (Register, &Linear)> {
        (0..self.len()).filter_map(|register| Some((register, self.leaf(register)?)))
    }

    pub(super) fn range(&self, register: Register) -> Interval<&BigInt> {
        Interval { least: &self.least[register], most: &self.most[register] }
    }

    /// The largest absolute value that a register can have.
    pub fn magnitude(&self, register: Register) -> BigInt {
        self.least[register].abs().max(self.most[register].abs())
    }

    /// How many bits a signed integer needs in order to run the program.
    pub fn bits(&self) -> u64 {
        self.least.iter().chain(&self.most).map(BigInt::bits).max().unwrap_or(0) + SPARE_BITS
    }

    pub(super) fn define(&mut self, definition: Definition, range: Interval<BigInt>) -> Register {
        self.definitions.push(definition);
        self.least.push(range.least);
        self.most.push(range.most);
        self.len() - 1
    }

    /// Adds the check that `result` compares with zero in this way.
    pub fn require(&mut self, result: Register, comparison: Comparison) {
        let mut operations = Vec::new();
        let mut leaves = Vec::new();
        let mut needed = BTreeSet::from([result]);
        while let Some(register) = needed.pop_last() {
            match self.definitions[register] {
                Definition::Leaf(_) => leaves.push(register),
                Definition::Operation(operation) => {
                    needed.extend(operation.inputs);
                    operations.push(operation);
                }
            }
        }
        operations.reverse();
        let products = self.products(result);
        self.checks.push(Check { operations, leaves, result, comparison, products });
    }

    /// The inputs of a register, if it is the result of `operator`.
    fn inputs(&self, register: Register, operator: Operator) -> Option<[Register; 2]> {
        match self.definitions[register] {
            Definition::Operation(own) if own.operator == operator => Some(own.inputs),
            _ => None,
        }
    }

    /// The two products of `Check::products`, if `result` has that form.
    fn products(&self, result: Register) -> Option<[Vec<Register>; 2]> {
        let [a, b] = self.inputs(result, Operator::Subtract)?;
        Some([self.factors(a)?, self.factors(b)?])
    }

    fn factors(&self, product: Register) -> Option<Vec<Register>> {
        let mut factors = Vec::new();
        let mut pending = vec![product];
        while let Some(register) = pending.pop() {
            if self.leaf(register).is_none() {
                pending.extend(self.inputs(register, Operator::Multiply)?);
            } else if self.least[register].is_negative() || self.most[register].is_zero() {
                // Multiplied in another order, the rest could overflow before a factor of 0 came.
                return None;
            } else {
                factors.push(register);
            }
            if factors.len() + pending.len() > MOST_FACTORS {
                return None;
            }
        }
        Some(factors)
    }

    /// Whether all the checks pass for these digits.
    pub fn accepts(&self, digits: &[u8], watch: &Watch) -> Result<bool> {
        let mut meter = Meter::new(watch);
        let mut values: Vec<BigInt> = Vec::with_capacity(self.len());
        for definition in &self.definitions {
            let value = match definition {
                Definition::Leaf(leaf) => leaf.at(digits),
                Definition::Operation(Operation { operator, inputs: [a, b], .. }) => {
                    operator.apply(&values[*a], &values[*b])
                }
            };
            meter.count(&value)?;
            values.push(value);
        }
        let zero = BigInt::zero();
        let passes = |check: &Check| check.comparison.accepts(values[check.result].cmp(&zero));
        Ok(self.checks.iter().all(passes))
    }
}

impl Linear {
    fn at(&self, digits: &[u8]) -> BigInt {
        let terms = self.weights.iter().map(|(&unknown, weight)| weight * digits[unknown]);
        terms.sum::<BigInt>() + &self.constant
    }
}
