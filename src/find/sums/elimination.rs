//! Gaussian elimination modulo 2^16, on up to 16 equations that stand in the lanes of a vector.
//!
//! Only an odd pivot can be undone modulo 2^16, so a row with none is halved until it has one.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

pub(super) struct LaneSystem<S: Simd> {
    /// One for each letter: its coefficient in each equation.
    pub rows: [i16x16<S>; 16],
    pub letters: usize,
    /// Each row as a combination of the rows first given, times 2 to the power of `halvings`.
    sources: [i16x16<S>; 16],
    pub halvings: u32,
    /// For each row, the equation that its letter is eliminated with.
    pivots: [usize; 16],
    /// Not 0 for the letters that the equations do not settle.
    unsettled: i16x16<S>,
    /// 0, 1, 2, ...
    pub lanes: i16x16<S>,
}

impl<S: Simd> LaneSystem<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = i16x16::splat(simd, 0);
        let lanes = i16x16::from_fn(simd, |lane| lane as i16);
        LaneSystem {
            rows: [zero; 16],
            letters: 0,
            sources: [zero; 16],
            halvings: 0,
            pivots: [0; 16],
            unsettled: zero,
            lanes,
        }
    }

    /// Gives each row a pivot, and clears that lane in the rows after it.
    #[inline(always)]
    pub fn eliminate(&mut self) {
        let rows = &mut self.rows[..self.letters];
        let sources = &mut self.sources[..self.letters];
        for (index, source) in sources.iter_mut().enumerate() {
            *source = self.lanes.simd_eq(index as i16).to_vector() & 1;
        }
        self.halvings = 0;
        self.unsettled = self.lanes.simd_ge(rows.len() as i16).to_vector();
        for index in 0..rows.len() {
            let mut row = rows[index];
            let source = sources[index];
            let mut odd = (row & 1).simd_eq(1).to_bitmask();
            while odd == 0 && row.simd_ne(0).any_true() {
                row >>= 1;
                self.halvings += 1;
                // Doubling all the other sources keeps them on one scale with this one.
                for other in sources.iter_mut() {
                    *other += *other;
                }
                rows[index] = row;
                sources[index] = source;
                odd = (row & 1).simd_eq(1).to_bitmask();
            }
            let pivot = odd.trailing_zeros() as usize % 16;
            self.pivots[index] = pivot;
            if odd == 0 {
                self.unsettled |= source;
                continue;
            }
            let scale = rows[index][pivot];
            for (later, later_source) in rows[index + 1..].iter_mut().zip(&mut sources[index + 1..])
            {
                let excess = later[pivot];
                *later = *later * scale - row * excess;
                *later_source = *later_source * scale - source * excess;
            }
        }
    }

    /// Changes the pivots' share of `multiples`, so that the equations add up to one with no letters.
    #[inline(always)]
    pub fn cancelling(&self, mut multiples: i16x16<S>) -> i16x16<S> {
        for (row, &pivot) in self.rows[..self.letters].iter().zip(&self.pivots).rev() {
            let excess = (multiples * *row).reduce_sum();
            let scale = row[pivot] | 1;
            let at_pivot = self.lanes.simd_eq(pivot as i16).to_vector();
            multiples = multiples * scale - (at_pivot & excess);
        }
        multiples
    }

    /// Whether, with this right side, the letters that are settled come out as different digits.
    #[inline(always)]
    pub fn may_give_digits(&self, mut right: i16x16<S>, base: u32) -> bool {
        let mut values = i16x16::splat(right.simd, 0);
        let mut scales = 1i16;
        for ((row, source), &pivot) in
            self.rows[..self.letters].iter().zip(&self.sources).zip(&self.pivots)
        {
            let share = right[pivot];
            let scale = row[pivot] | 1;
            right = right * scale - *row * share;
            values = values * scale + *source * share;
            scales = scales.wrapping_mul(scale);
        }
        let values = values * inverse(scales);
        let settled = self.unsettled.simd_eq(0);
        let digits = values >> self.halvings;
        let is_digit = (digits << self.halvings).simd_eq(values)
            & digits.simd_ge(0)
            & digits.simd_lt(base as i16);
        if (settled & !is_digit).any_true() {
            return false;
        }
        let settled = settled.to_bitmask();
        let mut used = 0u64;
        for lane in 0..self.letters {
            used |= (settled >> lane & 1) << (digits[lane] & 63);
        }
        used.count_ones() == settled.count_ones()
    }
}

/// The inverse of an odd number modulo 2^16, by Newton's method.
#[inline(always)]
fn inverse(odd: i16) -> i16 {
    // An odd number is its own inverse to three bits, and each step doubles them.
    let mut inverse = odd;
    for _ in 0..3 {
        inverse = inverse.wrapping_mul(2i16.wrapping_sub(odd.wrapping_mul(inverse)));
    }
    inverse
}
