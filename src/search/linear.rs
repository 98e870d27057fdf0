//! The tuned search for plain sums: `Σ weight * digit = target`, with all digits different.
//!
//! Letters are taken from the outside of the sorted weights inwards, so that those still open are
//! always a tight cluster, and a node survives only if they can reach what is left of the target.
//! That remainder is the node's value, as an `f64`, which every vector unit can multiply.

use fearless_simd::prelude::*;

use super::block::{Block, Parents, float, take_lowest};
use super::tree::Tree;
use crate::puzzle::{Cell, Digits, Model, all_digits};

/// Integers below this are exact in an `f64`.
const ROOM: u128 = 1 << 53;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Term {
    pub weight: i64,
    pub may_be_zero: bool,
    /// Its index among the digits of a solution.
    pub letter: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Equation {
    /// In the order of the search.
    terms: Vec<Term>,
    target: i64,
    free: Digits,
    /// The digits of the letters that are given; the search fills in the others.
    start: Vec<u8>,
    /// All the weights, ascending, with a 0 for each digit that goes unused.
    sorted: Vec<f64>,
    /// For each term, where the weights after it start in `sorted`.
    starts: Vec<usize>,
}

impl Equation {
    /// Whether so many words of this length are small enough for this search.
    pub fn fits(base: u32, words: usize, longest: usize) -> bool {
        // No partial sum exceeds the total of the words with every digit at its highest.
        let total = u128::from(base)
            .checked_pow(longest as u32)
            .and_then(|word| word.checked_mul(words as u128));
        total.is_some_and(|total| total < ROOM)
    }

    /// `None` unless the puzzle is a sum of words of one key that fits machine integers.
    pub(super) fn from_model(model: &Model) -> Option<Equation> {
        let (base, letters) = (model.base, model.unknowns.len());
        if model.unknowns.iter().any(|unknown| unknown.key != Some(0)) {
            return None;
        }
        // Wrapping is harmless: the result is used only if `fits` proves that none happened.
        let (mut weights, mut target, mut words, mut longest) = ([0i64; 36], 0i64, 0, 0);
        let is_sum = model.as_sum(|mut place, word| {
            (words, longest) = (words + 1, word.len().max(longest));
            for cell in word.iter().rev() {
                match *cell {
                    Cell::Digit(digit) => {
                        target = target.wrapping_sub(place.wrapping_mul(digit.into()))
                    }
                    Cell::Unknown(index) => {
                        weights[usize::from(index)] =
                            weights[usize::from(index)].wrapping_add(place);
                    }
                }
                place = place.wrapping_mul(base.into());
            }
        });
        if !is_sum || !Self::fits(base, words, longest) {
            return None;
        }
        let (mut free, mut start, mut terms) =
            (all_digits(base), vec![0; letters], Vec::with_capacity(letters + 1));
        for (letter, unknown) in model.unknowns.iter().enumerate() {
            let (domain, weight) = (unknown.domain(), weights[letter]);
            if !domain.is_power_of_two() {
                terms.push(Term { weight, may_be_zero: domain & 1 == 1, letter });
                continue;
            }
            // Two letters that need the same digit are left to the general search.
            (free & domain != 0).then_some(())?;
            (free, start[letter]) = (free ^ domain, domain.trailing_zeros() as u8);
            target -= weight * i64::from(start[letter]);
        }
        let mut equation = Equation { terms, target, free, start, ..Equation::default() };
        equation.arrange();
        Some(equation)
    }

    /// Makes this the equation in which `terms` add up to zero. There must be no more of them
    /// than digits, and they must come from words that `fits` accepts.
    pub fn set(&mut self, base: u32, terms: impl Iterator<Item = Term>) {
        (self.target, self.free) = (0, all_digits(base));
        self.terms.clear();
        self.terms.extend(terms);
        self.start.resize(self.terms.len(), 0);
        self.arrange();
    }

    /// Puts the terms in search order. Each is then the heaviest or the lightest of those from it
    /// on, counting the digits that go unused as letters of weight 0; the bounds rely on this.
    fn arrange(&mut self) {
        let mut spare = self.free.count_ones() as usize - self.terms.len();
        if spare == 1 {
            // As a letter of its own, the one unused digit need not wait until the end.
            self.terms.push(Term { weight: 0, may_be_zero: true, letter: usize::MAX });
            spare = 0;
        }
        self.terms.sort_unstable_by_key(|term| -term.weight);
        self.sorted.clear();
        self.sorted.extend(self.terms.iter().rev().map(|term| term.weight as f64));
        let zeros = self.sorted.partition_point(|&weight| weight < 0.0);
        self.sorted.splice(zeros..zeros, std::iter::repeat_n(0.0, spare));
        self.starts.clear();
        let mut start = 0;
        let mut total: i64 = self.terms.iter().map(|term| term.weight).sum();
        for first in 0..self.terms.len() {
            let open = &mut self.terms[first..];
            let (heaviest, lightest) = (open[0].weight, open[open.len() - 1].weight);
            let mean = total / (open.len() + spare) as i64;
            let light_stands_out = mean - lightest > heaviest - mean;
            if (light_stands_out && (spare == 0 || lightest <= 0)) || (spare > 0 && heaviest < 0) {
                open.rotate_right(1);
                start += 1;
            }
            self.starts.push(start);
            total -= open[0].weight;
        }
    }
}

impl Tree for Equation {
    /// A node's free digits, ascending, as bits and as values.
    type Scratch<S: Simd> = [(S::u64s, S::f64s); 37];

    #[inline(always)]
    fn scratch<S: Simd>(simd: S) -> Self::Scratch<S> {
        [(S::u64s::splat(simd, 0), S::f64s::splat(simd, 0.0)); 37]
    }

    fn root(&self) -> Option<(u64, Digits)> {
        (!self.terms.is_empty() || self.target == 0)
            .then_some(((self.target as f64).to_bits(), self.free))
    }

    fn levels(&self) -> usize {
        self.terms.len()
    }

    /// The open letters reach most when weights and digits are paired in the same order, and least
    /// in opposite orders.
    #[inline(always)]
    fn expand<S: Simd>(
        &self,
        depth: usize,
        parents: &Parents<S>,
        children: &mut Block,
        digits: &mut Self::Scratch<S>,
    ) {
        let (Term { weight, may_be_zero, .. }, rest) =
            (self.terms[depth], S::f64s::from_bits(parents.values));
        let open = &self.sorted[self.starts[depth]..][..self.sorted.len() - depth - 1];
        let (digits, mut untaken) = (&mut digits[..open.len() + 2], parents.free);
        for slot in &mut digits[..=open.len()] {
            let (bit, digit) = take_lowest::<S>(&mut untaken);
            *slot = (bit, float::<S>(digit));
        }
        // The bounds for the child that takes the lowest digit.
        let [mut least, mut most] = [S::f64s::splat(rest.token(), 0.0); 2];
        for ((slot, &up), &down) in digits[1..].iter().zip(open).zip(open.iter().rev()) {
            (least, most) = (slot.1.mul_add(down, least), slot.1.mul_add(up, most));
        }
        for (index, pair) in digits.windows(2).enumerate() {
            let (bit, digit) = pair[0];
            let left = digit.mul_add(-weight as f64, rest);
            let keep =
                least.simd_le(left) & left.simd_le(most) & bit.simd_ne(u64::from(!may_be_zero));
            children.push(parents, bit, left.to_bits(), keep);
            // The next child gives this digit back, to the weights that had the next one.
            let Some(&up) = open.get(index) else { break };
            let (change, down) = (digit - pair[1].1, open[open.len() - 1 - index]);
            (least, most) = (change.mul_add(down, least), change.mul_add(up, most));
        }
    }

    fn solution(&self, path: &[u8]) -> Vec<u8> {
        let mut digits = self.start.clone();
        for (term, &digit) in self.terms.iter().zip(path) {
            digits.get_mut(term.letter).into_iter().for_each(|slot| *slot = digit);
        }
        digits
    }
}
