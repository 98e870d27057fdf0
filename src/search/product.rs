//! The tuned search for one product of words that equals another, with all digits different.
//!
//! Letters come in the order of the general search's plan. A node survives if the two products
//! agree in the low columns that no open letter affects, and their ranges overlap. A node's value
//! is its digits so far, four bits each.

use fearless_simd::prelude::*;
use itertools::Itertools;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::block::{Block, Parents, float, take_lowest};
use super::plan::Plan;
use super::program::Program;
use super::tree::Tree;
use crate::puzzle::{Comparison, Digits, Model, all_digits};

/// Products stay below 2 to this power, so as `f64` they are exact and their quotients round truly.
const BITS: u64 = 50;
const MOST_FACTORS: usize = 16;
/// Adding this and taking it off again rounds to an integer.
const ROUNDER: f64 = (3u64 << 51) as f64;

#[derive(Clone, Debug)]
pub(crate) struct Products {
    base: u32,
    /// How many of each level's factors are on the left.
    left: usize,
    levels: Vec<Level>,
}

#[derive(Clone, Debug)]
struct Level {
    unknown: usize,
    domain: Digits,
    /// What divides the weight of every letter below this level.
    modulus: f64,
    factors: Vec<Factor>,
}

/// One word, as one level sees it.
#[derive(Clone, Debug)]
struct Factor {
    constant: f64,
    /// The levels above whose letters it has, with their weights.
    settled: Vec<(u32, f64)>,
    /// The weight of this level's letter.
    weight: f64,
    /// The least and the most that the letters below can add.
    open: (f64, f64),
}

impl Products {
    /// `None` unless the puzzle has that form, and is small enough.
    pub(super) fn new(model: &Model, program: &Program, plan: &Plan) -> Option<Products> {
        let [check] = &program.checks[..] else { return None };
        let [left, right] = check.products.as_ref()?;
        let suits = check.comparison == Comparison::Equal
            && model.base <= 16
            && !plan.steps.is_empty()
            && left.len() + right.len() <= MOST_FACTORS
            && model.unknowns.iter().all(|unknown| unknown.key == Some(0))
            && program.most.iter().all(|most| most.bits() <= BITS);
        suits.then_some(())?;
        let order = plan.steps.iter().map(|step| step.unknown).collect_vec();
        let domains = order.iter().map(|&unknown| model.unknowns[unknown].domain()).collect_vec();
        // Each word's constant, and its weights by level.
        let word = |&register| {
            let leaf = program.leaf(register)?;
            let weight = |unknown| leaf.weights.get(unknown).map_or(Some(0), ToPrimitive::to_u64);
            Some((leaf.constant.to_f64()?, order.iter().map(weight).collect::<Option<Vec<u64>>>()?))
        };
        let words: Vec<_> = left.iter().chain(right).map(word).collect::<Option<_>>()?;
        let level = |depth: usize| {
            let factor = |(constant, weights): &(f64, Vec<u64>)| {
                let settled = (0..).zip(&weights[..depth]).filter(|(_, weight)| **weight > 0);
                let below = || weights.iter().zip(&domains).skip(depth + 1);
                let add = |digit: fn(Digits) -> u32| {
                    below().map(|(&weight, &domain)| weight as f64 * f64::from(digit(domain))).sum()
                };
                Factor {
                    constant: *constant,
                    settled: settled.map(|(level, &weight)| (level, weight as f64)).collect(),
                    weight: weights[depth] as f64,
                    open: (add(Digits::trailing_zeros), add(Digits::ilog2)),
                }
            };
            let modulus = words
                .iter()
                .flat_map(|(_, weights)| &weights[depth + 1..])
                .fold(0, |all, one| one.gcd(&all));
            let (modulus, factors) = (modulus.max(1) as f64, words.iter().map(factor).collect());
            Level { unknown: order[depth], domain: domains[depth], modulus, factors }
        };
        Some(Products {
            base: model.base,
            left: left.len(),
            levels: (0..order.len()).map(level).collect(),
        })
    }
}

/// The product of one side with the open letters at 0, at their least, and at their most.
#[inline(always)]
fn side<S: Simd>(factors: &[Factor], values: &[S::f64s], digit: S::f64s) -> [S::f64s; 3] {
    let [mut low_columns, mut least, mut most] = [S::f64s::splat(digit.token(), 1.0); 3];
    for (factor, &value) in factors.iter().zip(values) {
        let value = digit.mul_add(factor.weight, value);
        low_columns *= value;
        least *= value + factor.open.0;
        most *= value + factor.open.1;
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
        let Level { domain, modulus, ref factors, .. } = self.levels[depth];
        for (factor, value) in factors.iter().zip(values.iter_mut()) {
            *value = S::f64s::splat(parents.values.token(), factor.constant);
            for &(level, weight) in &factor.settled {
                *value = float::<S>((parents.values >> (4 * level)) & 15).mul_add(weight, *value);
            }
        }
        let (mut untried, reciprocal) = (parents.free, modulus.recip());
        for _ in depth..self.base as usize {
            let (bit, digit) = take_lowest::<S>(&mut untried);
            let [left, left_least, left_most] =
                side::<S>(&factors[..self.left], values, float::<S>(digit));
            let [right, right_least, right_most] =
                side::<S>(&factors[self.left..], &values[self.left..], float::<S>(digit));
            let quotient = (left - right) * reciprocal + ROUNDER - ROUNDER;
            let keep = (quotient * modulus).simd_eq(left - right)
                & left_least.simd_le(right_most)
                & right_least.simd_le(left_most)
                & (bit & domain).simd_ne(0);
            children.push(parents, bit, parents.values | digit << (4 * depth as u32), keep);
        }
    }

    fn solution(&self, path: &[u8]) -> Vec<u8> {
        let mut digits = vec![0; path.len()];
        self.levels.iter().zip(path).for_each(|(level, &digit)| digits[level.unknown] = digit);
        digits
    }
}
