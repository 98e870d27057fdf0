//! A sum as one weight for each letter: which letters to fix first, and which digits cannot balance.
//!
//! This shares no code with `search::linear` on purpose, so that each engine still checks the other.

use std::collections::HashSet;

use itertools::Itertools;

use super::Fixed;
use crate::puzzle::{Cell, Comparison, Digits, Model, Relation, digits_in};

/// Words below 2 to this power leave room for any sum of them in 128 bits.
const BITS: f64 = 96.0;
/// The share of the letters that the mean column must hold for a split to pay. In a sum of few
/// words, the solver does far better with the columns in an order of its own.
const TALL: f64 = 0.4;
const FEWEST_WORDS: usize = 6;
/// A cube is solved soonest if it has about ten to this power assignments left at its widest.
const WIDTH_OF_A_CUBE: f64 = 3.0;
/// With fewer letters open, a cube takes longer to encode than to solve.
const FEWEST_LETTERS_IN_A_CUBE: usize = 11;

/// `constant + Σ weight * digit = 0`, with all digits different.
pub(super) struct SumBounds {
    weights: Vec<i128>,
    constant: i128,
    digits: Digits,
}

impl SumBounds {
    /// `None` unless the puzzle is a tall sum of letters of one key, perhaps with conditions.
    pub fn new(model: &Model) -> Option<SumBounds> {
        if model.lacks_digits() || model.unknowns.iter().any(|unknown| unknown.key != Some(0)) {
            return None;
        }
        let (relation, others) = model.relations.split_first()?;
        // Another equation may settle what this one leaves wide open.
        let is_equation =
            |one: &Relation| one.comparison == Comparison::Equal && one.as_property().is_none();
        if others.iter().any(is_equation) || !model.cases.is_empty() {
            return None;
        }
        let mut longest = 0;
        let is_sum = relation.as_sum(|_, word| longest = word.len().max(longest));
        if !is_sum || longest as f64 * f64::from(model.base).log2() > BITS {
            return None;
        }
        SumBounds::if_tall(relation, model, longest)
    }

    fn if_tall(relation: &Relation, model: &Model, columns: usize) -> Option<SumBounds> {
        let mut weights = vec![0; model.unknowns.len()];
        let mut constant = 0;
        let mut words = 0;
        let mut letters_in_columns = HashSet::new();
        relation.as_sum(|sign, word| {
            words += 1;
            let mut place = i128::from(sign);
            for (column, cell) in word.iter().rev().enumerate() {
                match *cell {
                    Cell::Digit(digit) => constant += place * i128::from(digit),
                    Cell::Unknown(index) => {
                        weights[usize::from(index)] += place;
                        letters_in_columns.insert((column, index));
                    }
                }
                place *= i128::from(model.base);
            }
        });
        let is_tall = letters_in_columns.len() as f64 >= TALL * (columns * weights.len()) as f64;
        // A few words are solved at once as they stand.
        if !is_tall || words < FEWEST_WORDS {
            return None;
        }
        Some(SumBounds { weights, constant, digits: model.key_digits(0) })
    }

    /// The weights of the letters that are not fixed, with a 0 for each unused digit, ascending.
    fn open_weights(&self, is_fixed: impl Fn(usize) -> bool) -> Vec<i128> {
        let open = self.weights.iter().enumerate().filter(|&(letter, _)| !is_fixed(letter));
        let unused = self.digits.count_ones() as usize - self.weights.len();
        open.map(|(_, &weight)| weight)
            .chain(std::iter::repeat_n(0, unused))
            .sorted_unstable()
            .collect()
    }

    /// The open letters add most when weights and digits are paired in the same order, and least in
    /// opposite orders.
    pub fn may_balance(&self, fixed: &Fixed) -> bool {
        let mut total = self.constant;
        let mut free = self.digits;
        for &(letter, digit) in fixed {
            total += self.weights[letter] * i128::from(digit);
            free &= !(1 << digit);
        }
        let open = self.open_weights(|letter| fixed.iter().any(|&(one, _)| one == letter));
        let product = |(weight, digit): (&i128, u8)| weight * i128::from(digit);
        let least: i128 = open.iter().rev().zip(digits_in(free)).map(product).sum();
        let most: i128 = open.iter().zip(digits_in(free)).map(product).sum();
        (least..=most).contains(&-total)
    }

    /// How far each weight is from the median. The digits' total is known, so only this counts.
    fn spreads(&self) -> Vec<i128> {
        let all = self.open_weights(|_| false);
        let median = all.get(all.len() / 2).copied().unwrap_or(0);
        self.weights.iter().map(|weight| (weight - median).abs()).collect()
    }

    pub fn heaviest_first(&self) -> Vec<usize> {
        let spreads = self.spreads();
        (0..spreads.len()).sorted_by_key(|&letter| -spreads[letter]).collect()
    }

    /// How many of the letters in `order` to fix. The assignments that survive grow with each
    /// letter's choices, and shrink with the range that the open letters can still make up.
    pub fn depth_to_split(&self, model: &Model, order: &[usize]) -> usize {
        let spreads = self.spreads();
        let digits = self.digits.count_ones();
        let range = |depth: usize| {
            let open: i128 = order[depth..].iter().map(|&letter| spreads[letter]).sum();
            (open as f64 * f64::from(digits) + 1.0).log10()
        };
        let mut widths = vec![0.0];
        for (depth, &letter) in order.iter().enumerate() {
            let choices = model.unknowns[letter].domain().count_ones().min(digits - depth as u32);
            let growth = f64::from(choices).log10() + range(depth + 1) - range(depth);
            widths.push((widths[depth] + growth).max(0.0));
        }
        let widest = widths.iter().copied().fold(0.0, f64::max);
        let is_small = |width: &f64| widest - width <= WIDTH_OF_A_CUBE;
        let depth = widths.iter().position(is_small).unwrap_or(0);
        depth.min(order.len().saturating_sub(FEWEST_LETTERS_IN_A_CUBE))
    }
}
