//! Rejects most sums of two long words without trying any digits.
//!
//! Each column is a linear equation in the letters and two carries; when every digit is used, so is
//! "the letters add up to 0 + 1 + ... + (base - 1)". With more equations than letters, some
//! combination of them has no letter left in it, and says only that certain multiples of the
//! carries have a certain total. Each carry is 0 or 1, so that is a small subset sum.
//!
//! All of this is done modulo 2^16, with one sum in each lane of a vector. What holds in the
//! integers holds there too, so a sum that has a solution is never rejected.

mod elimination;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, mask16x32};

use super::lanes::{LANES, lanes_in};
use super::pairs::HalfSum;
use crate::find::lexicon::{COLUMNS, Letters, Lexicon};
use elimination::{EQUATIONS, LetterPart};

/// More columns than this would make the subset sum cost more than they reject.
const MOST_COLUMNS: usize = EQUATIONS - 1;
/// The equation for the total of all the digits.
const TOTAL: usize = MOST_COLUMNS;
/// The subsets of so many carries are listed once, and compared with each subset of the others.
const CARRIES_IN_TABLE: usize = 4;
/// Stands for a digit that no letter takes. It is in no column.
const SPARE: i16 = -2;

/// Arbitrary multiples of the equations that no letter was eliminated with.
const MIX: [i16; EQUATIONS] = [
    7001, -19583, 12347, 30011, -4099, 21601, -27449, 9973, 15731, -11087, 25219, -2243, 18041,
    5501,
];

/// The sums of a result, a first addend, and a second addend for each lane.
struct SumLanes {
    result: [i8; COLUMNS],
    first: [i8; COLUMNS],
    seconds: [[i16; LANES]; MOST_COLUMNS],
    /// Each sum's letters, and then `SPARE`.
    letters: [[i16; LANES]; MOST_COLUMNS],
}

/// The lanes in which the subset sum is met with no carry, and those in which it is with some.
struct Subsets {
    empty: u64,
    some: u64,
}

/// The sieve for results of one length. Letters must be numbered below 64.
pub(super) struct Sieve {
    level: Level,
    base: usize,
    columns: usize,
    /// How many carries may be 1. None leaves the result's first column.
    carries: usize,
}

impl Sieve {
    /// `None` if the result is too short for there to be a spare equation.
    pub fn new(base: u32, length: usize) -> Option<Sieve> {
        let base = base as usize;
        let columns = length.min(MOST_COLUMNS);
        let carries = columns.min(length - 1);
        if carries < CARRIES_IN_TABLE || columns < base {
            return None;
        }
        Some(Sieve { level: Level::new(), base, columns, carries })
    }

    /// Keeps those of the places in the pool whose words might complete the sum.
    pub fn retain(&self, half: &HalfSum, lexicon: &Lexicon, places: &mut Vec<usize>) {
        dispatch!(self.level, simd => self.retain_with(simd, half, lexicon, places));
    }

    #[inline(always)]
    fn retain_with<S: Simd>(
        &self,
        simd: S,
        half: &HalfSum,
        lexicon: &Lexicon,
        places: &mut Vec<usize>,
    ) {
        let mut sums = SumLanes {
            result: lexicon.words[half.pool.result].columns,
            first: lexicon.words[half.first].columns,
            seconds: [[0; LANES]; MOST_COLUMNS],
            letters: [[SPARE; LANES]; MOST_COLUMNS],
        };
        for (row, letter) in sums.letters.iter_mut().zip(lanes_in(half.set)) {
            *row = [letter as i16; LANES];
        }
        let known = half.set.count_ones() as usize;
        let mut letters = [LetterPart::new(simd); MOST_COLUMNS];
        let mut kept = 0;
        for start in (0..places.len()).step_by(LANES) {
            let count = LANES.min(places.len() - start);
            for (lane, &place) in places[start..start + count].iter().enumerate() {
                let word = half.pool.words[place];
                for (column, letter) in sums.seconds.iter_mut().zip(lexicon.words[word].columns) {
                    column[lane % LANES] = letter.into();
                }
                let mut new = lanes_in(lexicon.set(word) & !half.set);
                for row in &mut sums.letters[known..self.base] {
                    row[lane % LANES] = new.next().map_or(SPARE, |letter| letter as i16);
                }
            }
            let subsets = self.subsets(simd, &sums, &mut letters[..self.base]);
            for lane in lanes_in((subsets.some | subsets.empty) & ((1 << count) - 1)) {
                let place = places[start + lane];
                let words = [half.first, half.pool.words[place], half.pool.result];
                if subsets.some >> lane & 1 == 1 || may_carry_nothing(words, self.columns, lexicon)
                {
                    places[kept] = place;
                    kept += 1;
                }
            }
        }
        places.truncate(kept);
    }

    #[inline(always)]
    fn subsets<S: Simd>(&self, simd: S, sums: &SumLanes, letters: &mut [LetterPart<S>]) -> Subsets {
        let uses_every_digit = i16x32::load_array(simd, sums.letters[self.base - 1]).simd_ne(SPARE);
        let mut spare = i16x32::splat(simd, 0);
        for (own, &letter) in letters.iter_mut().zip(&sums.letters) {
            let letter = i16x32::load_array(simd, letter);
            // True is -1 here.
            spare -= letter.simd_eq(SPARE).to_vector();
            for (column, coefficient) in own.coefficients[..MOST_COLUMNS].iter_mut().enumerate() {
                *coefficient = letter.simd_eq(i16::from(sums.result[column])).to_vector()
                    - letter.simd_eq(i16::from(sums.first[column])).to_vector()
                    - letter.simd_eq(i16x32::load_array(simd, sums.seconds[column])).to_vector();
            }
            own.coefficients[TOTAL] = -uses_every_digit.to_vector();
        }
        let unsettled = elimination::eliminate(simd, letters);
        let mut multiples = [i16x32::splat(simd, 0); EQUATIONS];
        for (multiple, share) in multiples.iter_mut().zip(MIX) {
            *multiple += share;
        }
        elimination::cancel(simd, letters, &mut multiples);

        // The carry out of a column takes `base` from it, and gives 1 to the next.
        let mut weights = [i16x32::splat(simd, 0); MOST_COLUMNS];
        for (column, weight) in weights[..self.carries].iter_mut().enumerate() {
            *weight -= multiples[column] * self.base as i16;
            if column + 1 < self.columns {
                *weight += multiples[column + 1];
            }
        }
        let total = uses_every_digit.to_vector() & (self.base * (self.base - 1) / 2) as i16;
        let target = multiples[TOTAL] * total;
        // With no carry and no total, the equations make each letter 0, if they settle them all.
        let may_be_other_than_zeros = uses_every_digit | unsettled.simd_gt(spare);
        Subsets {
            empty: (may_be_other_than_zeros & target.simd_eq(0)).to_bitmask(),
            some: any_subset(&weights[..self.carries], target).to_bitmask(),
        }
    }
}

/// Whether the last `columns` may add up with no carry. An addend's letter would then be below the
/// result's in its column, unless it is the same, and that cannot go round in a circle.
fn may_carry_nothing(words: [usize; 3], columns: usize, lexicon: &Lexicon) -> bool {
    let [first, second, result] = words;
    let mut above: [Letters; 64] = [0; 64];
    for addend in [first, second] {
        let pairs = lexicon.letters(addend).iter().zip(lexicon.letters(result));
        for (&letter, &higher) in pairs.take(columns) {
            above[letter] |= 1 << higher & !(1 << letter);
        }
    }
    let mut left = lexicon.set(first) | lexicon.set(second);
    while let Some(highest) = lanes_in(left).find(|&letter| above[letter] & left == 0) {
        left ^= 1 << highest;
    }
    left == 0
}

/// Whether one or more of the `weights` add up to `target`.
#[inline(always)]
fn any_subset<S: Simd>(weights: &[i16x32<S>], target: i16x32<S>) -> mask16x32<S> {
    let zero = i16x32::splat(target.simd, 0);
    let (listed, others) = weights.split_at(CARRIES_IN_TABLE);
    // The least value stands for 0, so that a running minimum shows whether it came up.
    let mut table = [zero + i16::MIN; 1 << CARRIES_IN_TABLE];
    for subset in 1..table.len() {
        table[subset] = table[subset & (subset - 1)] + listed[subset.trailing_zeros() as usize];
    }
    let mut least = zero;
    for &sum in &table[1..] {
        least = least.min(sum - target);
    }
    // The subsets of the others come in Gray's order, in which one weight changes at a time.
    let mut wanted = target;
    for step in 1..1usize << others.len() {
        let changed = step.trailing_zeros() as usize;
        let is_added = step >> (changed + 1) & 1 == 0;
        wanted -= others[changed] * if is_added { 1 } else { -1 };
        let mut halves = [zero; 2];
        for (index, &sum) in table.iter().enumerate() {
            halves[index % 2] = halves[index % 2].min(sum - wanted);
        }
        least = least.min(halves[0].min(halves[1]));
    }
    least.simd_eq(i16::MIN)
}
