//! A literal that is true exactly when a value has a property.
//!
//! Where the numbers with the property can be listed, the value's digits run through a decision
//! diagram of them, on which unit propagation is strong. Past that, squares and cubes are found by
//! their rounded roots. Primes have no such way, and so have a limit.

use std::collections::HashMap;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

use super::Encoder;
use super::column_sum::ColumnSum;
use super::expression::Fraction;
use super::order::Int;
use crate::error::Result;
use crate::limits;
use crate::puzzle::Property;
use crate::sat::cnf::Lit;

/// With more squares, cubes or triangular numbers than this, a root takes fewer clauses.
const MOST_LISTED: u64 = 4_000;

/// The nodes of a decision diagram, by their place and their child for each digit.
type Nodes = HashMap<(usize, Vec<Lit>), Lit>;

impl Encoder<'_> {
    pub(super) fn has(&mut self, property: Property, value: Fraction) -> Result<Lit> {
        let Some(denominator) = value.denominator.clone() else {
            return self.integer_has(property, value.numerator);
        };
        let floor = self.floor(value.clone())?;
        let multiple = self.multiply(floor.clone(), denominator)?;
        let is_integer = self.is_zero(value.numerator - multiple)?;
        let has = self.integer_has(property, floor)?;
        Ok(self.circuit.cnf.all_of([is_integer, has]))
    }

    fn integer_has(&mut self, property: Property, value: ColumnSum) -> Result<Lit> {
        match property {
            Property::Even => return self.is_even(value),
            Property::Odd => return Ok(!self.is_even(value)?),
            _ => {}
        }
        let negative = self.negative(value.clone())?;
        let absolute = self.absolute(value)?;
        let has = self.natural_has(property, absolute)?;
        if property == Property::Cube {
            return Ok(has);
        }
        let [_, is_natural] = self.circuit.equals(negative, 0);
        Ok(self.circuit.cnf.all_of([is_natural, has]))
    }

    fn is_even(&mut self, value: ColumnSum) -> Result<Lit> {
        // Only in an odd base do the higher places count, and then each as much as the units.
        let places = if self.model.base.is_multiple_of(2) { 1 } else { usize::MAX };
        let digits = self.number(value)?.columns.into_iter().take(places).flatten();
        let mut parity = Int::constant(0);
        for digit in digits {
            let sum =
                self.circuit.sum(parity, digit, self.circuit.range(&[parity, digit]).values());
            (parity, _) = self.circuit.split(sum, 2);
            self.circuit.check()?;
        }
        Ok(self.circuit.cnf.all_of(self.circuit.equals(parity, 0)))
    }

    fn natural_has(&mut self, property: Property, value: ColumnSum) -> Result<Lit> {
        let most = value.most.to_u64().unwrap_or(u64::MAX);
        let nth = |n: u64| match property {
            Property::Square => n * n,
            Property::Cube => n * n * n,
            _ => n * (n + 1) / 2,
        };
        if property == Property::Prime {
            limits::ENCODED_PRIME.check(usize::try_from(most).unwrap_or(usize::MAX))?;
            return self.is_among(value, &primes_to(most as usize));
        }
        if most < nth(MOST_LISTED) {
            let members = (0..).map(nth).take_while(|&member| member <= most).collect_vec();
            return self.is_among(value, &members);
        }
        match property {
            Property::Square => self.is_power(value, 2),
            Property::Cube => self.is_power(value, 3),
            _ => {
                let eight_times = self.multiply(value, self.constant(8))?;
                self.is_power(eight_times + self.constant(1), 2)
            }
        }
    }

    /// By the one root with `root ^ degree ≤ value < (root + 1) ^ degree`.
    fn is_power(&mut self, value: ColumnSum, degree: u32) -> Result<Lit> {
        let root = self.fresh(&BigInt::zero(), &value.most.nth_root(degree))?;
        let below = self.fixed_power(root.clone(), degree)?;
        let above = self.fixed_power(root + self.constant(1), degree)?;
        self.require_non_negative(above - value.clone() - self.constant(1))?;
        let excess = self.fresh(&BigInt::zero(), &value.most)?;
        self.require_zero((value - below - excess.clone()).columns)?;
        self.is_zero(excess)
    }

    /// `members` are ascending, and none is above the most that `value` can be.
    fn is_among(&mut self, value: ColumnSum, members: &[u64]) -> Result<Lit> {
        let number = self.canonical(value)?;
        let digits = number.columns.into_iter().flatten().collect_vec();
        self.node(&digits, members, &mut Nodes::new())
    }

    /// The literal that says that these low `digits` are those of one of `members`, which agree in
    /// all their higher digits.
    fn node(&mut self, digits: &[Int], members: &[u64], nodes: &mut Nodes) -> Result<Lit> {
        let Some((&digit, lower)) = digits.split_last().filter(|_| !members.is_empty()) else {
            return Ok(if members.is_empty() { Lit::FALSE } else { Lit::TRUE });
        };
        let base = u64::from(self.model.base);
        let place = base.pow(lower.len() as u32);
        let mut children = vec![Lit::FALSE; base as usize];
        for alike in members.chunk_by(|a, b| a / place == b / place) {
            children[(alike[0] / place % base) as usize] = self.node(lower, alike, nodes)?;
        }
        let key = (lower.len(), children);
        if let Some(&known) = nodes.get(&key) {
            return Ok(known);
        }
        let node = self.circuit.cnf.fresh();
        for value in self.circuit.values(digit).collect_vec() {
            let [at_least, at_most] = self.circuit.equals(digit, value);
            let child = key.1[value as usize];
            self.circuit.cnf.add([!at_least, !at_most, !child, node]);
            self.circuit.cnf.add([!at_least, !at_most, child, !node]);
        }
        self.circuit.check()?;
        nodes.insert(key, node);
        Ok(node)
    }

    /// A number that is not negative, with one digit of the base in each column.
    fn canonical(&mut self, sum: ColumnSum) -> Result<ColumnSum> {
        let is_digit = |column: &Vec<Int>| {
            let range = self.circuit.range(column);
            column.len() == 1 && range.least >= 0 && range.most < i64::from(self.model.base)
        };
        // The diagram's place values must fit a machine word.
        let is_short = sum.columns.len() < u64::MAX.ilog(self.model.base.into()) as usize;
        if is_short && !sum.least.is_negative() && sum.columns.iter().all(is_digit) {
            return Ok(sum);
        }
        self.resolved(sum)
    }
}

fn primes_to(most: usize) -> Vec<u64> {
    let mut is_composite = vec![false; most + 1];
    let mut primes = Vec::new();
    for number in 2..=most {
        if !is_composite[number] {
            primes.push(number as u64);
            for multiple in (number.saturating_mul(number)..=most).step_by(number) {
                is_composite[multiple] = true;
            }
        }
    }
    primes
}
