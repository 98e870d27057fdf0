//! Rejects most sums of two long words without trying any digits.
//!
//! Each column is a linear equation in the letters and two carries; when every digit is used, so is
//! "the letters add up to 0 + 1 + ... + (base - 1)". With more equations than letters, some
//! combination of them has no letter left in it, and says only that certain multiples of the
//! carries have a certain total. Each carry is 0 or 1, so that is a small subset sum. Each set of
//! carries that passes settles the letters, and rarely are they different digits.
//!
//! All of this is done modulo 2^16, in one vector with a lane for each equation. What holds in the
//! integers holds there too, so a sum that has a solution is never rejected.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16};

use super::elimination::LaneSystem;
use crate::find::lexicon::Letters;

/// More columns than this would make the subset sum cost more than they reject.
const MOST_COLUMNS: usize = 13;
/// The first four carries vary across the lanes of a vector, and the next three across vectors.
const CARRIES_IN_TABLE: usize = 7;
/// The lane of the equation for the total of all the digits.
const TOTAL_LANE: i16 = 15;
/// Equal to no letter and no lane.
const ABSENT: i16 = -1;

/// After this many halvings too few bits are left to tell digits from noise.
const MOST_HALVINGS: u32 = 8;

/// Arbitrary multiples of the equations that no letter was eliminated with.
const MIX: [i16; 16] = [
    7001, -19583, 12347, 30011, -4099, 21601, -27449, 9973, 15731, -11087, 25219, -2243, 18041, 0,
    0, 5501,
];

/// The letter in each column of a word, from the right.
#[derive(Clone, Copy)]
pub(super) struct ColumnLetters([i16; 16]);

impl ColumnLetters {
    pub fn of(letters: &[usize]) -> ColumnLetters {
        let letters = &letters[..letters.len().min(MOST_COLUMNS)];
        ColumnLetters(std::array::from_fn(|column| {
            letters.get(column).map_or(ABSENT, |&letter| letter as i16)
        }))
    }
}

/// The sieve for one result. Letters must be numbered below 64.
pub(super) struct Sieve {
    level: Level,
    base: u32,
    result: ColumnLetters,
    columns: usize,
    /// How many carries may be 1. None leaves the result's first column.
    carries: usize,
}

impl Sieve {
    /// `None` if the result is too short for there to be a spare equation.
    pub fn new(base: u32, result: &[usize]) -> Option<Sieve> {
        let columns = result.len().min(MOST_COLUMNS);
        let carries = columns.min(result.len() - 1);
        let pays = carries >= CARRIES_IN_TABLE && columns >= base as usize;
        if !pays {
            return None;
        }
        Some(Sieve {
            level: Level::new(),
            base,
            result: ColumnLetters::of(result),
            columns,
            carries,
        })
    }

    /// The indices of the `seconds` that might complete the sum with `first`. Each batch gives a
    /// range of them, and all the letters that their sums have.
    pub fn survivors(
        &self,
        first: &ColumnLetters,
        seconds: &[ColumnLetters],
        batches: impl Iterator<Item = (Letters, Range<usize>)>,
    ) -> Vec<usize> {
        dispatch!(self.level, simd => self.sift(simd, first, seconds, batches))
    }

    #[inline(always)]
    fn sift<S: Simd>(
        &self,
        simd: S,
        first: &ColumnLetters,
        seconds: &[ColumnLetters],
        batches: impl Iterator<Item = (Letters, Range<usize>)>,
    ) -> Vec<usize> {
        let first = i16x16::load_array(simd, first.0);
        let result = i16x16::load_array(simd, self.result.0);
        let mut survivors = Vec::new();
        let mut system = LaneSystem::new(simd);
        let lanes = system.lanes;
        let digit_total = (self.base * (self.base - 1) / 2) as i16;
        for (set, indices) in batches {
            let uses_every_digit = set.count_ones() == self.base;
            let total_lane = if uses_every_digit { TOTAL_LANE } else { ABSENT };
            let total = lanes.simd_eq(total_lane).to_vector();
            let equations = lanes.simd_lt(self.columns as i16).to_vector() | total;
            for index in indices {
                let second = i16x16::load_array(simd, seconds[index].0);
                if has_clash(first, second, result) {
                    continue;
                }
                let mut rest = set;
                system.letters = set.count_ones() as usize;
                for row in &mut system.rows[..system.letters] {
                    let letter = rest.trailing_zeros() as i16;
                    rest &= rest - 1;
                    // True is -1 here.
                    let holds = |word: i16x16<S>| word.simd_eq(letter).to_vector();
                    *row = holds(result) - holds(first) - holds(second) - total;
                }
                system.eliminate();
                if self.may_hold(&system, equations, total & digit_total) {
                    survivors.push(index);
                }
            }
        }
        survivors
    }

    /// `equations` marks the lanes in use, and `constants` is their right side with no carries.
    #[inline(always)]
    fn may_hold<S: Simd>(
        &self,
        system: &LaneSystem<S>,
        equations: i16x16<S>,
        constants: i16x16<S>,
    ) -> bool {
        let simd = system.lanes.simd;
        let base = self.base as i16;
        if system.halvings > MOST_HALVINGS {
            return true;
        }
        let multiples = system.cancelling(i16x16::load_array(simd, MIX) & equations);
        // The carry out of a column takes `base` from it and gives 1 to the next.
        let weights = multiples.shift_elements_left::<1>(0) - multiples * base;
        let target = multiples[TOTAL_LANE as usize].wrapping_mul(constants[TOTAL_LANE as usize]);
        let bits = i16x16::from_fn(simd, |lane| (1u16 << lane) as i16);
        any_subset(
            simd,
            &weights.as_slice()[..self.carries],
            target,
            #[inline(always)]
            |subset| {
                let out = (bits & subset as i16).simd_ne(0).to_vector() & 1;
                let right = constants + out * base - out.shift_elements_right::<1>(0);
                system.may_give_digits(right, self.base)
            },
        )
    }
}

/// Where an addend has the result's letter, the other addend has 0 or the highest digit. So there
/// can be only two such letters.
#[inline(always)]
fn has_clash<S: Simd>(first: i16x16<S>, second: i16x16<S>, result: i16x16<S>) -> bool {
    let absent = i16x16::splat(first.simd, ABSENT);
    let beside_second = second.simd_eq(result).select(first, absent);
    let mut extremes = first.simd_eq(result).select(second, beside_second);
    // Strike out two letters, and see whether a third is left.
    for _ in 0..2 {
        extremes = extremes.simd_eq(extremes.reduce_max()).select(absent, extremes);
    }
    extremes.simd_ne(absent).any_true()
}

/// Whether `accept` takes any of the subsets of `weights`, given as bits, that add up to `target`.
#[inline(always)]
fn any_subset<S: Simd>(
    simd: S,
    weights: &[i16],
    target: i16,
    mut accept: impl FnMut(usize) -> bool,
) -> bool {
    // The sums of the subsets of the first weights: lane and index together are the subset.
    let mut table = [i16x16::splat(simd, 0); 1 << (CARRIES_IN_TABLE - 4)];
    for (bit, &weight) in weights[..4].iter().enumerate() {
        table[0] += i16x16::from_fn(simd, |lane| (lane >> bit & 1) as i16) * weight;
    }
    for index in 1..table.len() {
        table[index] = table[index & (index - 1)] + weights[4 + index.trailing_zeros() as usize];
    }
    // For each subset of the other weights, what it leaves for the first ones to make up.
    let mut targets = [target; 1 << (MOST_COLUMNS - CARRIES_IN_TABLE)];
    for high in 0..1usize << (weights.len() - CARRIES_IN_TABLE) {
        if high > 0 {
            let weight = weights[CARRIES_IN_TABLE + high.trailing_zeros() as usize];
            targets[high] = targets[high & (high - 1)].wrapping_sub(weight);
        }
        let mut any = table[0].simd_eq(targets[high]);
        for sums in &table[1..] {
            any |= sums.simd_eq(targets[high]);
        }
        if any.all_false() {
            continue;
        }
        let mut hits = 0u128;
        for (index, sums) in table.iter().enumerate() {
            hits |= u128::from(sums.simd_eq(targets[high]).to_bitmask()) << (16 * index);
        }
        while hits != 0 {
            if accept(high << CARRIES_IN_TABLE | hits.trailing_zeros() as usize) {
                return true;
            }
            hits &= hits - 1;
        }
    }
    false
}
