//! Seeded choices and orders. They are written out here, on 64 bits, so that a seed keeps its
//! meaning on every system, and whatever a library of random numbers does next.

use std::ops::RangeInclusive;

const ROUNDS: u64 = 6;

/// A stream of choices.
pub(crate) struct Random {
    state: u64,
}

impl Random {
    /// Different lists of numbers give unrelated choices.
    pub fn new(seeds: [u64; 3]) -> Random {
        Random { state: seeds.into_iter().fold(0, |state, seed| scrambled(state ^ seed)) }
    }

    /// The count must be above 0.
    pub fn below(&mut self, count: usize) -> usize {
        self.state = self.state.wrapping_add(1);
        (scrambled(self.state) % count as u64) as usize
    }

    pub fn within(&mut self, range: &RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// An order for more numbers than memory could hold.
///
/// A Feistel network permutes the numbers of an even count of bits. One that lands past the end is
/// sent through again, which keeps it a permutation.
#[derive(Clone, Copy)]
pub(crate) struct Shuffle {
    count: u64,
    half_bits: u32,
    key: u64,
}

impl Shuffle {
    pub fn new(count: u64, seed: u64) -> Shuffle {
        let bits = u64::BITS - count.leading_zeros();
        Shuffle { count, half_bits: bits.div_ceil(2), key: scrambled(seed) }
    }

    /// The number at `place`. Both are below the count.
    pub fn at(self, place: u64) -> u64 {
        let mut number = self.permuted(place);
        while number >= self.count {
            number = self.permuted(number);
        }
        number
    }

    fn permuted(self, number: u64) -> u64 {
        let mask = (1 << self.half_bits) - 1;
        let mut high = number >> self.half_bits;
        let mut low = number & mask;
        for round in 0..ROUNDS {
            let noise = scrambled(self.key ^ (round << 32) ^ low);
            (high, low) = (low, high ^ (noise & mask));
        }
        high << self.half_bits | low
    }
}

/// One step of SplitMix64.
pub(crate) fn scrambled(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn each_number_comes_once() {
        for count in 0..300 {
            let shuffle = Shuffle::new(count, count);
            assert!((0..count).map(|place| shuffle.at(place)).sorted().eq(0..count));
        }
    }
}
