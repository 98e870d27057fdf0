//! How a vector of nodes of a product gets its children.

use fearless_simd::prelude::*;

use super::{Factor, MOST_FACTORS, ProductLevel, Products, Side};
use crate::puzzle::{Digits, all_digits};
use crate::search::ROUNDER;
use crate::search::tree::{Block, Parents, Tree, float, highest, take_lowest};

/// A word or a product of words: with the open letters at 0, at their least, and at their most.
#[derive(Clone, Copy)]
pub(crate) struct Extent<S: Simd> {
    low_columns: S::f64s,
    least: S::f64s,
    most: S::f64s,
}

impl<S: Simd> Extent<S> {
    #[inline(always)]
    fn of(value: S::f64s) -> Self {
        Extent { low_columns: value, least: value, most: value }
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Extent {
            low_columns: self.low_columns * other.low_columns,
            least: self.least * other.least,
            most: self.most * other.most,
        }
    }

    #[inline(always)]
    fn plus(self, digit: S::f64s, weight: f64) -> Self {
        Extent {
            low_columns: digit.mul_add(weight, self.low_columns),
            least: digit.mul_add(weight, self.least),
            most: digit.mul_add(weight, self.most),
        }
    }
}

impl Factor {
    /// Without this level's letter. The open letters take digits from `lowest` to `highest`.
    #[inline(always)]
    fn extent<S: Simd>(&self, digits: S::u64s, [lowest, highest]: [S::f64s; 2]) -> Extent<S> {
        let mut value = S::f64s::splat(digits.token(), self.constant);
        for &(shift, weight) in &self.settled {
            value = float::<S>((digits >> shift) & 15).mul_add(weight, value);
        }
        Extent {
            low_columns: value,
            least: value + (lowest * self.open_weight).max(self.open_least),
            most: value + (highest * self.open_weight).min(self.open_most),
        }
    }
}

impl Side {
    /// Returns the product of the steady factors, and writes the others into `moving`.
    #[inline(always)]
    fn begin<S: Simd>(
        &self,
        digits: S::u64s,
        ends: [S::f64s; 2],
        moving: &mut [Extent<S>],
    ) -> Extent<S> {
        for (extent, factor) in moving.iter_mut().zip(&self.moving) {
            *extent = factor.extent(digits, ends);
        }
        let mut product = Extent::of(S::f64s::splat(digits.token(), 1.0));
        for factor in &self.steady {
            product = product.times(factor.extent(digits, ends));
        }
        product
    }

    #[inline(always)]
    fn with_digit<S: Simd>(
        &self,
        steady: Extent<S>,
        moving: &[Extent<S>],
        digit: S::f64s,
    ) -> Extent<S> {
        let mut product = steady;
        for (extent, factor) in moving.iter().zip(&self.moving) {
            product = product.times(extent.plus(digit, factor.weight));
        }
        product
    }
}

impl Tree for Products {
    /// For each side, the words that have the level's letter.
    type Scratch<S: Simd> = [[Extent<S>; MOST_FACTORS]; 2];

    #[inline(always)]
    fn scratch<S: Simd>(simd: S) -> Self::Scratch<S> {
        [[Extent::of(S::f64s::splat(simd, 0.0)); MOST_FACTORS]; 2]
    }

    fn root(&self) -> Option<(u64, Digits)> {
        Some((0, all_digits(self.base)))
    }

    fn levels(&self) -> usize {
        self.levels.len()
    }

    #[inline(always)]
    fn expand<S: Simd>(
        &self,
        depth: usize,
        parents: &Parents<S>,
        children: &mut Block,
        [left_moving, right_moving]: &mut Self::Scratch<S>,
    ) {
        let ProductLevel { domain, modulus, reciprocal, ref sides, .. } = self.levels[depth];
        let (_, lowest) = take_lowest::<S>(&mut { parents.free });
        let ends = [float::<S>(lowest), float::<S>(highest::<S>(parents.free))];
        let left_steady = sides[0].begin(parents.values, ends, left_moving);
        let right_steady = sides[1].begin(parents.values, ends, right_moving);
        let mut untried = parents.free;
        for _ in depth..self.base as usize {
            let (bit, digit) = take_lowest::<S>(&mut untried);
            let left = sides[0].with_digit(left_steady, left_moving, float::<S>(digit));
            let right = sides[1].with_digit(right_steady, right_moving, float::<S>(digit));
            let difference = left.low_columns - right.low_columns;
            let quotient = difference.mul_add(reciprocal, ROUNDER) - ROUNDER;
            let columns_agree = (quotient * modulus).simd_eq(difference);
            let ranges_overlap = left.least.simd_le(right.most) & right.least.simd_le(left.most);
            let keep = columns_agree & ranges_overlap & (bit & domain).simd_ne(0);
            children.push(parents, bit, parents.values | digit << (4 * depth as u32), keep);
        }
    }

    fn given_digits(&self) -> &[u8] {
        &[0; 16][..self.levels.len()]
    }

    #[inline(always)]
    fn unknown_at(&self, level: usize) -> usize {
        self.levels[level].unknown
    }
}
