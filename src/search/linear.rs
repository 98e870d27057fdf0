//! The tuned search for plain sums: `Σ weight * digit = target`, with all digits different.
//!
//! Letters are taken from the outside of the sorted weights inwards, so that those still open are
//! always a tight cluster, and a node survives only if they can reach what is left of the target.

use std::cell::Cell as Slot;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::block::{Block, Step};
use super::{Pace, Walk};
use crate::error::Result;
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

thread_local! {
    /// Clearing new blocks would take a good part of the time of an everyday puzzle.
    static SPARE: Slot<Vec<Block>> = Slot::default();
}

pub(crate) struct LinearSearch {
    equation: Equation,
    /// One for each level, and one for the solutions.
    blocks: Vec<Block>,
    depth: usize,
    pace: Pace,
}

impl Drop for LinearSearch {
    fn drop(&mut self) {
        _ = SPARE.try_with(|spare| spare.set(std::mem::take(&mut self.blocks)));
    }
}

impl LinearSearch {
    pub fn new(equation: &Equation, pace: Pace) -> Self {
        let blocks = SPARE.try_with(Slot::take).unwrap_or_default();
        let mut search = LinearSearch { equation: equation.clone(), blocks, depth: 0, pace };
        search.restart(|_| ());
        search
    }

    /// Starts again, after `change` has altered the equation.
    pub fn restart(&mut self, change: impl FnOnce(&mut Equation)) {
        change(&mut self.equation);
        let Equation { ref terms, target, free, .. } = self.equation;
        self.blocks.resize_with(self.blocks.len().max(terms.len() + 1), || Block::EMPTY);
        self.blocks[0].set_root(target as f64, free);
        self.depth = 0;
        // With no letter open the root is the only candidate, and one thread takes it.
        if terms.is_empty() && !(target == 0 && self.pace.claim()) {
            self.blocks[0].end = 0;
        }
    }

    /// Moves on to a block of solutions that are not all visited. False if there is none.
    fn find_block(&mut self) -> Result<bool> {
        dispatch!(Level::new(), simd => self.find_block_with(simd))
    }

    #[inline(always)]
    fn find_block_with<S: Simd>(&mut self, simd: S) -> Result<bool> {
        let Equation { terms, sorted, starts, .. } = &self.equation;
        let split = self.pace.is_shared().then(|| (terms.len() / 3).min(3));
        let mut digits = [(S::u64s::splat(simd, 0), S::f64s::splat(simd, 0.0)); 37];
        loop {
            let depth = self.depth;
            let (above, below) = self.blocks.split_at_mut(depth + 1);
            let block = &mut above[depth];
            if block.next == block.end {
                let Some(up) = depth.checked_sub(1) else { return Ok(false) };
                self.depth = up;
                continue;
            }
            let Some(&Term { weight, may_be_zero, .. }) = terms.get(depth) else { return Ok(true) };
            let (first, mut end) = (block.next, block.end);
            if split == Some(depth) {
                end = first + 1;
                if !self.pace.claim() {
                    block.next = end;
                    continue;
                }
            }
            let open = &sorted[starts[depth]..][..sorted.len() - depth - 1];
            let step = Step { weight: weight as f64, may_be_zero, open };
            block.expand(simd, end, &step, &mut below[0], &mut digits);
            self.pace.visit((block.next - first) as u64, 1 << 16)?;
            self.depth += 1;
        }
    }

    /// The number of solutions, or `most` if there are more.
    pub fn count_to(&mut self, most: u64) -> Result<u64> {
        let mut count = 0;
        while count < most && self.find_block()? {
            let block = &mut self.blocks[self.depth];
            count += (block.end - block.next) as u64;
            block.next = block.end;
        }
        Ok(count.min(most))
    }
}

impl Walk for LinearSearch {
    fn advance(&mut self) -> Result<bool> {
        let found = self.find_block()?;
        self.blocks[self.depth].next += usize::from(found);
        Ok(found)
    }

    fn digits(&self) -> Vec<u8> {
        let (last, mut digits) = (&self.blocks[self.depth], self.equation.start.clone());
        let (mut free, mut parent) = last.node(last.next - 1);
        for (term, block) in self.equation.terms.iter().zip(&self.blocks[..self.depth]).rev() {
            let free_below = free;
            (free, parent) = block.node(parent);
            if let Some(digit) = digits.get_mut(term.letter) {
                *digit = (free ^ free_below).trailing_zeros() as u8;
            }
        }
        digits
    }

    fn count(&mut self) -> Result<u64> {
        self.count_to(u64::MAX)
    }

    fn nodes(&self) -> u64 {
        self.pace.nodes
    }
}
