//! How a vector of nodes of a product gets its children.

use fearless_simd::prelude::*;

use super::{Factor, MOST_FACTORS, ProductLevel, Products};
use crate::puzzle::{Digits, all_digits};
use crate::search::tree::{Block, Parents, Tree, float, take_lowest};

/// Adding this and taking it off again rounds to an integer.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// The product of one side with the open letters at 0, at their least, and at their most.
#[inline(always)]
fn side<S: Simd>(factors: &[Factor], values: &[S::f64s], digit: S::f64s) -> [S::f64s; 3] {
    let [mut low_columns, mut least, mut most] = [S::f64s::splat(digit.token(), 1.0); 3];
    for (factor, &value) in factors.iter().zip(values) {
        let value = digit.mul_add(factor.weight, value);
        low_columns *= value;
        least *= value + factor.open_least;
        most *= value + factor.open_most;
    }
    [low_columns, least, most]
}

impl Tree for Products {
    type Scratch<S: Simd> = [S::f64s; MOST_FACTORS];

    #[inline(always)]
    fn scratch<S: Simd>(simd: S) -> Self::Scratch<S> {
        [S::f64s::splat(simd, 0.0); MOST_FACTORS]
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
        values: &mut Self::Scratch<S>,
    ) {
        let ProductLevel { domain, modulus, ref factors, .. } = self.levels[depth];
        for (factor, value) in factors.iter().zip(values.iter_mut()) {
            *value = S::f64s::splat(parents.values.token(), factor.constant);
            for &(level, weight) in &factor.settled {
                let digit = (parents.values >> (4 * level)) & 15;
                *value = float::<S>(digit).mul_add(weight, *value);
            }
        }
        let reciprocal = modulus.recip();
        let mut untried = parents.free;
        for _ in depth..self.base as usize {
            let (bit, digit) = take_lowest::<S>(&mut untried);
            let [left, left_least, left_most] =
                side::<S>(&factors[..self.left], values, float::<S>(digit));
            let [right, right_least, right_most] =
                side::<S>(&factors[self.left..], &values[self.left..], float::<S>(digit));
            let quotient = (left - right) * reciprocal + ROUNDER - ROUNDER;
            let columns_agree = (quotient * modulus).simd_eq(left - right);
            let ranges_overlap = left_least.simd_le(right_most) & right_least.simd_le(left_most);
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
