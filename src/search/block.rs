//! The inner loop of the linear search: expands a block of nodes, several to a vector.
//!
//! Nothing here branches on whether a child survives, since a depth-first search spends most of its
//! time on those mispredictions. Sums are held as `f64`, which every vector unit can multiply, and
//! are exact because `Equation::fits` keeps them below 2^53.

use fearless_simd::prelude::*;

use crate::puzzle::Digits;

/// Enough for one vector of parents in base 36, and small enough for the first-level cache.
const CAPACITY: usize = 512;
/// The most lanes that a vector has. Whole vectors are loaded and stored, so blocks have this spare.
const LANES: usize = 8;
const PARENT_SHIFT: u32 = 48;
const DIGIT_BITS: u64 = (1 << PARENT_SHIFT) - 1;
const TWO_TO_52: f64 = (1u64 << 52) as f64;

/// Nodes of one level of the tree. Those from `next` to `end` are still to be visited.
#[derive(Clone)]
pub(super) struct Block {
    /// What the open letters must add up to.
    rests: [f64; CAPACITY + LANES],
    /// The free digits, and above them the parent's index in its block.
    states: [u64; CAPACITY + LANES],
    pub next: usize,
    pub end: usize,
}

/// The letter that one level gives a digit to.
pub(super) struct Step<'a> {
    pub weight: f64,
    pub may_be_zero: bool,
    /// The weights of the letters after it, ascending, with a 0 for each digit that will go unused.
    pub open: &'a [f64],
}

impl Block {
    pub const EMPTY: Block =
        Block { rests: [0.0; CAPACITY + LANES], states: [0; CAPACITY + LANES], next: 0, end: 0 };

    pub fn set_root(&mut self, rest: f64, free: Digits) {
        (self.rests[0], self.states[0], self.next, self.end) = (rest, free, 0, 1);
    }

    /// A node's free digits, and its parent's index.
    pub fn node(&self, index: usize) -> (Digits, usize) {
        (self.states[index] & DIGIT_BITS, (self.states[index] >> PARENT_SHIFT) as usize)
    }

    /// Fills `children` from the next nodes before `end`, with those whose open letters can still
    /// reach what is left. They reach most when weights and digits are paired in the same order,
    /// and least in opposite orders. `digits` is working space.
    #[inline(always)]
    pub fn expand<S: Simd>(
        &mut self,
        simd: S,
        end: usize,
        step: &Step,
        children: &mut Block,
        digits: &mut [(S::u64s, S::f64s); 37],
    ) {
        let (width, open) = (S::f64s::LEN, step.open);
        let digits = &mut digits[..=open.len() + 1];
        let forbidden = S::u64s::splat(simd, (!step.may_be_zero).into());
        let lanes = S::u64s::from_fn(simd, |lane| lane as u64);
        let (mut first, mut count) = (self.next, 0);
        while first < end && count + width * (open.len() + 1) <= CAPACITY {
            let indices = lanes + first as u64;
            let rest = S::f64s::from_slice(simd, &self.rests[first..first + width]);
            let rest =
                indices.simd_lt(end as u64).select(rest, S::f64s::splat(simd, f64::INFINITY));
            let free = S::u64s::from_slice(simd, &self.states[first..first + width]) & DIGIT_BITS;
            let state = free | indices << PARENT_SHIFT;

            // The bounds for the child that takes the lowest digit.
            let mut untaken = free;
            digits[0] = take_lowest::<S>(&mut untaken);
            let (mut least, mut most) = (S::f64s::splat(simd, 0.0), S::f64s::splat(simd, 0.0));
            for ((slot, &up), &down) in digits[1..].iter_mut().zip(open).zip(open.iter().rev()) {
                *slot = take_lowest::<S>(&mut untaken);
                (least, most) = (slot.1.mul_add(down, least), slot.1.mul_add(up, most));
            }

            for (index, pair) in digits.windows(2).enumerate() {
                let (bit, digit) = pair[0];
                let left = digit.mul_add(-step.weight, rest);
                let keep = least.simd_le(left) & left.simd_le(most) & bit.simd_ne(forbidden);
                let at = count % CAPACITY;
                left.compress(keep).store_slice(&mut children.rests[at..at + width]);
                (state ^ bit).compress(keep).store_slice(&mut children.states[at..at + width]);
                count += keep.to_bitmask().count_ones() as usize;
                // The next child gives this digit back, to the weights that had the next one.
                let Some(&up) = open.get(index) else { break };
                let change = digit - pair[1].1;
                (least, most) =
                    (change.mul_add(open[open.len() - 1 - index], least), change.mul_add(up, most));
            }
            first += width;
        }
        (self.next, children.next, children.end) = (first.min(end), 0, count);
    }
}

/// Removes the lowest digit from each set, and returns its bit and its value.
#[inline(always)]
fn take_lowest<S: Simd>(sets: &mut S::u64s) -> (S::u64s, S::f64s) {
    let others = *sets & (*sets - 1);
    let bit = std::mem::replace(sets, others) ^ others;
    // Few vector units count trailing zeros, but a power of two as a float has them in its exponent.
    let float = |integer: S::u64s, less: f64| {
        S::f64s::from_bits(integer | TWO_TO_52.to_bits()) - (TWO_TO_52 + less)
    };
    (bit, float(float(bit, 0.0).to_bits() >> 52, 1023.0))
}
