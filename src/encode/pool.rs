//! Bounds on weighted sums of letters that all differ.
//!
//! Such a sum is largest when weights and digits are paired in the same order, and smallest in
//! opposite orders (the rearrangement inequality). The bounds are much tighter than those of each
//! letter alone, so the adder's integers have fewer values, and its formula fewer clauses.

use super::interval::Interval;
use super::order::{Circuit, Int};
use crate::puzzle::{Digits, digits_in};

/// Letters that all differ, and the digits that they choose from.
#[derive(Clone, Default)]
pub(super) struct Pool {
    /// In the order of their variables. There are no more of them than digits.
    pub letters: Vec<Int>,
    pub digits: Vec<i64>,
}

/// `Σ weight * letter`, plus something within `rest`.
#[derive(Clone)]
pub(super) struct Weighed {
    /// One for each letter of the pool, or none at all.
    pub weights: Vec<i64>,
    pub rest: Interval,
}

impl Weighed {
    pub const ZERO: Weighed = Weighed { weights: Vec::new(), rest: Interval::point(0) };

    /// Adds a positive multiple of `other`.
    pub fn add(&mut self, other: &Weighed, times: i64) {
        self.add_weights(other, times);
        self.rest = self.rest + other.rest.times(times);
    }

    /// What is left of a sum, once a `part` of it is taken out.
    pub fn without(&self, part: &Weighed) -> Weighed {
        let mut left =
            Weighed { weights: self.weights.clone(), rest: self.rest.without(part.rest) };
        left.add_weights(part, -1);
        left
    }

    fn add_weights(&mut self, other: &Weighed, times: i64) {
        self.weights.resize(self.weights.len().max(other.weights.len()), 0);
        for (own, weight) in self.weights.iter_mut().zip(&other.weights) {
            *own += weight * times;
        }
    }
}

impl Pool {
    pub fn new(letters: Vec<Int>, digits: Digits) -> Pool {
        Pool { letters, digits: digits_in(digits).map(i64::from).collect() }
    }

    /// Whether the letters use every digit, so that their total is known.
    pub fn is_permutation(&self) -> bool {
        !self.letters.is_empty() && self.letters.len() == self.digits.len()
    }

    /// Which letter a term is a multiple of, if any.
    pub fn position(&self, term: Int) -> Option<usize> {
        self.letters.binary_search_by_key(&term.variable, |letter| letter.variable).ok()
    }

    fn rearranged(&self, weights: &[i64]) -> Interval {
        // An unused digit goes with a weight of 0.
        let mut sorted = [0; 36];
        sorted[..weights.len()].copy_from_slice(weights);
        let sorted = &mut sorted[..self.digits.len()];
        sorted.sort_unstable();
        let product = |(weight, digit): (&i64, &i64)| weight * digit;
        Interval {
            least: sorted.iter().zip(self.digits.iter().rev()).map(product).sum(),
            most: sorted.iter().zip(&self.digits).map(product).sum(),
        }
    }
}

impl Circuit {
    /// A term in which no letter is looked for.
    pub(super) fn opaque(&self, term: Int) -> Weighed {
        Weighed { weights: Vec::new(), rest: self.bounds(term) }
    }

    pub(super) fn weigh(&self, term: Int) -> Weighed {
        let Some(position) = self.pool.position(term) else { return self.opaque(term) };
        let mut weights = vec![0; self.pool.letters.len()];
        weights[position] = term.factor;
        Weighed { weights, rest: Interval::point(term.offset) }
    }

    pub(super) fn reach(&self, sum: &Weighed) -> Interval {
        if sum.weights.is_empty() {
            return sum.rest;
        }
        let mut apart = Interval::point(0);
        for (letter, &weight) in self.pool.letters.iter().zip(&sum.weights) {
            if weight != 0 {
                apart = apart + self.bounds(letter.times(weight));
            }
        }
        apart.intersect(self.pool.rearranged(&sum.weights)) + sum.rest
    }
}
