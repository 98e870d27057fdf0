//! Gaussian elimination modulo 2^16, on a system of equations in each lane of a vector.
//!
//! Only an odd pivot can be undone modulo 2^16, so a row with none is halved until it has one.
//! There are always `EQUATIONS`, though some may be empty, so that a row can stay in registers.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use crate::find::sums::lanes::inverse;

pub(super) const EQUATIONS: usize = 14;
/// Each halving leaves one more of the top bits unknown. After so many, a pivot may be noise.
const MOST_HALVINGS: i16 = 8;

/// A number for each equation.
pub(super) type PerEquation<S> = [i16x32<S>; EQUATIONS];

/// One letter's part in the equations.
#[derive(Clone, Copy)]
pub(super) struct LetterPart<S: Simd> {
    pub coefficients: PerEquation<S>,
    /// All ones for the equation that it is eliminated with, if any.
    pivot: PerEquation<S>,
}

impl<S: Simd> LetterPart<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zeros = [i16x32::splat(simd, 0); EQUATIONS];
        LetterPart { coefficients: zeros, pivot: zeros }
    }
}

/// Gives each letter a pivot of 1, and clears that equation in the letters after it. Returns the
/// number of letters that the equations do not settle, or more.
#[inline(always)]
pub(super) fn eliminate<S: Simd>(simd: S, mut letters: &mut [LetterPart<S>]) -> i16x32<S> {
    let zero = i16x32::splat(simd, 0);
    let mut halvings = zero;
    let mut unsettled = zero;
    while let Some((letter, later)) = letters.split_first_mut() {
        let mut row = letter.coefficients;
        halvings += halve(&mut row, zero);
        let mut is_pivot = [zero; EQUATIONS];
        let mut has_pivot = zero;
        let mut pivot = zero;
        for equation in 0..EQUATIONS {
            let is_odd = (row[equation] << 15) >> 15;
            is_pivot[equation] = is_odd & !has_pivot;
            has_pivot |= is_odd;
            pivot |= row[equation] & is_pivot[equation];
        }
        // True is -1 here.
        unsettled -= !has_pivot | halvings.simd_gt(MOST_HALVINGS).to_vector();
        let undo = inverse(pivot);
        for coefficient in &mut row {
            *coefficient *= undo;
        }
        for other in later.iter_mut() {
            let mut excess = [zero; 2];
            for equation in 0..EQUATIONS {
                excess[equation % 2] |= other.coefficients[equation] & is_pivot[equation];
            }
            for (coefficient, own) in other.coefficients.iter_mut().zip(row) {
                *coefficient -= own * (excess[0] | excess[1]);
            }
        }
        *letter = LetterPart { coefficients: row, pivot: is_pivot };
        letters = later;
    }
    unsettled
}

/// Changes `multiples` at the pivots, so that those multiples of the equations have no letter left.
#[inline(always)]
pub(super) fn cancel<S: Simd>(simd: S, letters: &[LetterPart<S>], multiples: &mut PerEquation<S>) {
    for letter in letters.iter().rev() {
        let mut excess = i16x32::splat(simd, 0);
        for (&multiple, &coefficient) in multiples.iter().zip(&letter.coefficients) {
            excess += multiple * coefficient;
        }
        for (multiple, &is_pivot) in multiples.iter_mut().zip(&letter.pivot) {
            *multiple -= excess & is_pivot;
        }
    }
}

/// Halves the row until it has an odd number or is all 0, and returns how often.
#[inline(always)]
fn halve<S: Simd>(row: &mut PerEquation<S>, zero: i16x32<S>) -> i16x32<S> {
    let mut bits = zero;
    for &coefficient in row.iter() {
        bits |= coefficient;
    }
    let halvings = ((bits - 1) & !bits).count_ones() & 15;
    for coefficient in row.iter_mut() {
        *coefficient >>= halvings;
    }
    halvings
}
