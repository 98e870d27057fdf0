//! The tuned search for one product of words that equals another, with all digits different.
//!
//! A node survives if the two products agree in the low columns that no open letter affects, and
//! their ranges overlap. A node's value is its digits so far, four bits each.

mod expand;
mod order;

use num_integer::Integer;
use num_traits::ToPrimitive;

use super::general::program::{Linear, Program};
use crate::puzzle::{Comparison, Digits, Model};

/// Products stay below 2 to this power, so as `f64` they are exact and their quotients round truly.
const BITS: u64 = 50;
const MOST_FACTORS: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Products {
    base: u32,
    levels: Vec<ProductLevel>,
}

#[derive(Clone, Debug)]
struct ProductLevel {
    unknown: usize,
    domain: Digits,
    /// What divides the weight of every letter below this level.
    modulus: f64,
    reciprocal: f64,
    sides: [Side; 2],
}

/// The words on one side of the equation, as one level sees them.
#[derive(Clone, Debug)]
struct Side {
    /// Those that have the level's letter.
    moving: Vec<Factor>,
    steady: Vec<Factor>,
}

/// One word, as one level sees it.
#[derive(Clone, Debug)]
struct Factor {
    constant: f64,
    /// For each of its letters that is set: where its digit lies in a node's value, and its weight.
    settled: Vec<(u32, f64)>,
    /// The weight of this level's letter.
    weight: f64,
    /// The total weight of the letters below.
    open_weight: f64,
    /// The least that those can add, going by their domains.
    open_least: f64,
    open_most: f64,
}

impl Products {
    /// `None` unless the puzzle has that form, and is small enough.
    pub(super) fn new(model: &Model, program: &Program) -> Option<Products> {
        let [check] = &program.checks[..] else { return None };
        let [left, right] = check.products.as_ref()?;
        let suits = check.comparison == Comparison::Equal
            && model.base <= 16
            && !model.unknowns.is_empty()
            && left.len() + right.len() <= MOST_FACTORS
            && model.unknowns.iter().all(|unknown| unknown.key == Some(0))
            && program.most.iter().all(|most| most.bits() <= BITS);
        if !suits {
            return None;
        }
        let leaves = left.iter().chain(right).map(|&register| program.leaf(register));
        let count = model.unknowns.len();
        let mut words: Vec<WeightedWord> =
            leaves.map(|leaf| WeightedWord::new(leaf?, count)).collect::<Option<_>>()?;
        let domains: Vec<Digits> = model.unknowns.iter().map(|one| one.domain()).collect();
        let order = order::best(&words, &domains, model.base);
        let domains: Vec<Digits> = order.iter().map(|&one| domains[one]).collect();
        for word in &mut words {
            word.weights = order.iter().map(|&one| word.weights[one]).collect();
        }
        let level = |depth: usize| {
            let side = |words: &[WeightedWord]| {
                let factors = words.iter().map(|word| word.seen_from(depth, &domains));
                let (moving, steady) = factors.partition(|factor| factor.weight > 0.0);
                Side { moving, steady }
            };
            let modulus = modulus_below(depth, &words) as f64;
            ProductLevel {
                unknown: order[depth],
                domain: domains[depth],
                modulus,
                reciprocal: modulus.recip(),
                sides: [side(&words[..left.len()]), side(&words[left.len()..])],
            }
        };
        Some(Products { base: model.base, levels: (0..count).map(level).collect() })
    }
}

/// A word, with the weight of each letter. They are by level once the order is known.
struct WeightedWord {
    constant: f64,
    weights: Vec<u64>,
}

impl WeightedWord {
    /// `None` if a weight is negative.
    fn new(leaf: &Linear, unknowns: usize) -> Option<WeightedWord> {
        let weight = |unknown| leaf.weights.get(&unknown).map_or(Some(0), ToPrimitive::to_u64);
        let weights = (0..unknowns).map(weight).collect::<Option<_>>()?;
        Some(WeightedWord { constant: leaf.constant.to_f64()?, weights })
    }

    fn seen_from(&self, depth: usize, domains: &[Digits]) -> Factor {
        let mut factor = Factor {
            constant: self.constant,
            settled: Vec::new(),
            weight: self.weights[depth] as f64,
            open_weight: 0.0,
            open_least: 0.0,
            open_most: 0.0,
        };
        for (level, (&weight, domain)) in self.weights.iter().zip(domains).enumerate() {
            let weight = weight as f64;
            if level < depth && weight > 0.0 {
                factor.settled.push((4 * level as u32, weight));
            } else if level > depth {
                factor.open_weight += weight;
                factor.open_least += weight * f64::from(domain.trailing_zeros());
                factor.open_most += weight * f64::from(domain.ilog2());
            }
        }
        factor
    }
}

/// The greatest common divisor of the weights below a level, or 1 if there are none.
fn modulus_below(depth: usize, words: &[WeightedWord]) -> u64 {
    let weights = words.iter().flat_map(|word| &word.weights[depth + 1..]);
    weights.fold(0, |all, one| one.gcd(&all)).max(1)
}
