//! The values of a `Program` part-way through a search, and the tests on them.
//!
//! Invariant: for each leaf, `least` and `most` hold its range given the digits set so far. An open
//! unknown adds a multiple of its weight to `least`, so `least` also has the leaf's settled low digits.

use std::cmp::Ordering;

use super::number::Number;
use super::program::{Check, Operation, Register};
use crate::puzzle::Comparison;

/// What an unknown's digit adds to a leaf.
pub(super) struct Share<N> {
    pub leaf: Register,
    pub weight: N,
    /// The least and most that it could add, which stand in the leaf while it is open.
    pub open: (N, N),
}

pub(super) enum Filter<N> {
    Residue(N),
    Bounds,
    Exact,
}

pub(super) struct Registers<N> {
    pub least: Vec<N>,
    pub most: Vec<N>,
}

impl<N: Number> Registers<N> {
    /// Puts a digit in, where the unknown was open.
    #[inline(always)]
    pub fn set(&mut self, shares: &[Share<N>], digit: u8) {
        for Share { leaf, weight, open } in shares {
            let own = weight.times(&digit.into());
            self.least[*leaf] += &(own.clone() - open.0.clone());
            self.most[*leaf] += &(own - open.1.clone());
        }
    }

    #[inline(always)]
    pub fn reopen(&mut self, shares: &[Share<N>], digit: u8) {
        for Share { leaf, weight, open } in shares {
            let own = weight.times(&digit.into());
            self.least[*leaf] -= &(own.clone() - open.0.clone());
            self.most[*leaf] -= &(own - open.1.clone());
        }
    }

    #[inline(always)]
    pub fn change(&mut self, shares: &[Share<N>], from: u8, to: u8) {
        let steps = N::from(to) - N::from(from);
        for Share { leaf, weight, .. } in shares {
            let change = weight.times(&steps);
            self.least[*leaf] += &change;
            self.most[*leaf] += &change;
        }
    }

    /// The check's value with every leaf at its least.
    #[inline(always)]
    pub fn point(&mut self, check: &Check) -> N {
        if let Some([a, b]) = &check.products {
            return product(a, &self.least) - product(b, &self.least);
        }
        for &Operation { operator, inputs: [a, b], output } in &check.operations {
            self.least[output] = operator.apply(&self.least[a], &self.least[b]);
        }
        self.least[check.result].clone()
    }

    /// How the least and the most that the check can be compare with 0.
    #[inline(always)]
    fn signs(&mut self, check: &Check) -> [Ordering; 2] {
        if let Some([a, b]) = &check.products {
            let least = product(a, &self.least).cmp(&product(b, &self.most));
            return [least, product(a, &self.most).cmp(&product(b, &self.least))];
        }
        for &Operation { operator, inputs, output } in &check.operations {
            let [a, b] = inputs.map(|input| [&self.least[input], &self.most[input]]);
            (self.least[output], self.most[output]) = operator.span(a, b);
        }
        [&self.least, &self.most].map(|side| side[check.result].cmp(&N::zero()))
    }

    #[inline(always)]
    fn may_hold(&mut self, check: &Check) -> bool {
        let [least, most] = self.signs(check);
        match check.comparison {
            Comparison::Equal => least.is_le() && most.is_ge(),
            other => other.accepts(least) || other.accepts(most),
        }
    }

    #[inline(always)]
    pub fn passes(&mut self, check: &Check, filter: &Filter<N>) -> bool {
        match filter {
            Filter::Residue(modulus) => self.point(check).is_multiple_of(modulus),
            Filter::Bounds => self.may_hold(check),
            Filter::Exact => check.comparison.accepts(self.point(check).cmp(&N::zero())),
        }
    }
}

#[inline(always)]
fn product<N: Number>(factors: &[Register], values: &[N]) -> N {
    factors.iter().fold(N::one(), |product, &factor| product.times(&values[factor]))
}
