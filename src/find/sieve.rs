//! Rejects most sums of two long words without trying any digits.
//!
//! Each column is a linear equation in the letters and two carries; when every digit is used, so is
//! "the letters add up to 0 + 1 + ... + (base - 1)". With more equations than letters, some
//! combination of them has no letter left in it, and says only that certain multiples of the
//! carries have a certain total. Each carry is 0 or 1, so that is a small subset sum, and it rarely
//! has a solution.
//!
//! All of this is done modulo 2^16, in one vector with a lane for each equation. What holds in the
//! integers holds there too, so a sum that has a solution is never rejected.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16};

use super::lexicon::Letters;

/// More columns than this would make the subset sum cost more than they reject.
const MOST_COLUMNS: usize = 13;
/// The first four carries vary across the lanes of a vector, and the next three across vectors.
const CARRIES_IN_TABLE: usize = 7;
const TOTAL_LANE: usize = 15;
const ABSENT: i16 = -1;

/// Arbitrary multiples of the equations that no letter was eliminated with, one row for each try.
const MIXES: [[i16; 16]; 3] = [
    [
        7001, -19583, 12347, 30011, -4099, 21601, -27449, 9973, 15731, -11087, 25219, -2243, 18041,
        0, 0, 5501,
    ],
    [
        -23327, 4937, 28663, -9157, 17383, -30853, 1367, 22091, -14419, 26701, -6271, 10859,
        -20369, 0, 0, 13619,
    ],
    [
        16067, 29599, -3571, 20233, -25759, 8419, 11489, -17929, 2861, -28211, 23689, 14537, -7727,
        0, 0, -21911,
    ],
];

/// The letter in each column of a word, from the right.
#[derive(Clone, Copy)]
pub(super) struct Columns([i16; 16]);

impl Columns {
    pub fn of(letters: &[usize]) -> Columns {
        let letters = &letters[..letters.len().min(MOST_COLUMNS)];
        Columns(std::array::from_fn(|column| {
            letters.get(column).map_or(ABSENT, |&letter| letter as i16)
        }))
    }
}

/// The sieve for one result. Letters must be numbered below 64.
pub(super) struct Sieve {
    level: Level,
    base: u32,
    result: Columns,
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
        pays.then(|| Sieve {
            level: Level::new(),
            base,
            result: Columns::of(result),
            columns,
            carries,
        })
    }

    /// The indices of the `seconds` that might complete the sum with `first`. Each batch gives a
    /// range of them, and all the letters that their sums have.
    pub fn survivors(
        &self,
        first: &Columns,
        seconds: &[Columns],
        batches: impl Iterator<Item = (Letters, Range<usize>)>,
    ) -> Vec<usize> {
        dispatch!(self.level, simd => self.sift(simd, first, seconds, batches))
    }

    #[inline(always)]
    fn sift<S: Simd>(
        &self,
        simd: S,
        first: &Columns,
        seconds: &[Columns],
        batches: impl Iterator<Item = (Letters, Range<usize>)>,
    ) -> Vec<usize> {
        let (first, result) =
            (i16x16::load_array(simd, first.0), i16x16::load_array(simd, self.result.0));
        let (mut survivors, mut rows) = (Vec::new(), [i16x16::splat(simd, 0); MOST_COLUMNS]);
        for (set, indices) in batches {
            let uses_every_digit = set.count_ones() == self.base;
            let mut total = [0; 16];
            total[TOTAL_LANE] = uses_every_digit.into();
            let rows = &mut rows[..set.count_ones() as usize];
            for index in indices {
                let second = i16x16::load_array(simd, seconds[index].0);
                // One row for each letter: its coefficient in each equation. True is -1 here.
                let mut rest = set;
                for row in rows.iter_mut() {
                    let letter = rest.trailing_zeros() as i16;
                    rest &= rest - 1;
                    *row = i16x16::load_array(simd, total) + result.simd_eq(letter).to_vector()
                        - first.simd_eq(letter).to_vector()
                        - second.simd_eq(letter).to_vector();
                }
                if self.may_hold(simd, rows, uses_every_digit) {
                    survivors.push(index);
                }
            }
        }
        survivors
    }

    #[inline(always)]
    fn may_hold<S: Simd>(&self, simd: S, rows: &mut [i16x16<S>], uses_every_digit: bool) -> bool {
        let (pivots, has_full_rank) = eliminate(rows);
        // Without the total, having no carries always fits. At full rank it makes every letter 0.
        let trivial = i16::from(has_full_rank && !uses_every_digit);
        let lanes = i16x16::from_fn(simd, |lane| lane as i16);
        let in_use = lanes.simd_lt(self.columns as i16)
            | lanes.simd_eq(if uses_every_digit { TOTAL_LANE as i16 } else { ABSENT });
        for mix in MIXES {
            let mut multiples = i16x16::load_array(simd, mix) & in_use.to_vector();
            // Settle each pivot's multiple so that its row's letter cancels.
            for (row, &pivot) in rows.iter().zip(&pivots).rev() {
                let (excess, scale) = ((multiples * *row).reduce_sum(), row[pivot] | 1);
                multiples = multiples * scale - (lanes.simd_eq(pivot as i16).to_vector() & excess);
            }
            // The carry out of a column takes `base` from it and gives 1 to the next.
            let weights = multiples.shift_elements_left::<1>(0) - multiples * self.base as i16;
            let target =
                multiples[TOTAL_LANE].wrapping_mul((self.base * (self.base - 1) / 2) as i16);
            if subsets_with_sum(simd, &weights.as_slice()[..self.carries], target) <= trivial {
                return false;
            }
        }
        true
    }
}

/// Gaussian elimination. Returns each row's pivot lane, and whether the rows are surely independent.
#[inline(always)]
fn eliminate<S: Simd>(rows: &mut [i16x16<S>]) -> ([usize; MOST_COLUMNS], bool) {
    let (mut pivots, mut halvings) = ([0; MOST_COLUMNS], 0);
    for index in 0..rows.len() {
        // Only an odd pivot can be undone modulo 2^16. Whatever cancels half a row cancels the row.
        let mut row = rows[index];
        let mut odd = (row & 1).simd_eq(1).to_bitmask();
        while odd == 0 && row.simd_ne(0).any_true() {
            (row, halvings) = (row >> 1, halvings + 1);
            odd = (row & 1).simd_eq(1).to_bitmask();
        }
        rows[index] = row;
        if odd == 0 {
            halvings += 16;
            continue;
        }
        let pivot = odd.trailing_zeros() as usize % 16;
        pivots[index] = pivot;
        let scale = rows[index][pivot];
        for later in &mut rows[index + 1..] {
            *later = *later * scale - row * later[pivot];
        }
    }
    (pivots, halvings < 16)
}

/// How many subsets of `weights` add up to `target`.
#[inline(always)]
fn subsets_with_sum<S: Simd>(simd: S, weights: &[i16], target: i16) -> i16 {
    let mut table = [i16x16::splat(simd, 0); 1 << (CARRIES_IN_TABLE - 4)];
    for (bit, &weight) in weights[..4].iter().enumerate() {
        table[0] += i16x16::from_fn(simd, |lane| (lane >> bit & 1) as i16) * weight;
    }
    for index in 1..table.len() {
        table[index] = table[index & (index - 1)] + weights[4 + index.trailing_zeros() as usize];
    }
    let mut targets = [target; 1 << (MOST_COLUMNS - CARRIES_IN_TABLE)];
    let mut hits = i16x16::splat(simd, 0);
    for index in 0..1usize << (weights.len() - CARRIES_IN_TABLE) {
        if index > 0 {
            let weight = weights[CARRIES_IN_TABLE + index.trailing_zeros() as usize];
            targets[index] = targets[index & (index - 1)].wrapping_sub(weight);
        }
        for sums in table {
            hits -= sums.simd_eq(targets[index]).to_vector();
        }
    }
    hits.reduce_sum()
}
