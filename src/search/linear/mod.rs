//! The tuned search for plain sums: `Σ weight * digit = target`, with all digits different.
//!
//! Letters are taken from the outside of the sorted weights inwards, so that those still open are
//! always a tight cluster, and a node survives only if they can reach what is left of the target.
//! That remainder is the node's value, as an `f64`, which every vector unit can multiply.

mod expand;

use crate::puzzle::{Cell, Digits, Model, Relation, all_digits};

/// Integers below this are exact in an `f64`.
const ROOM: u128 = 1 << 53;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Term {
    pub weight: i64,
    pub domain: Digits,
    /// Its index among the digits of a solution.
    pub letter: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Equation {
    /// In the order of the search.
    terms: Vec<Term>,
    target: i64,
    free: Digits,
    /// The digits of the letters that are given; the search fills in the others.
    start: Vec<u8>,
    /// All the weights, ascending, with a 0 for each digit that goes unused.
    sorted: Vec<f64>,
    /// For each term, where the weights after it start in `sorted`.
    starts: Vec<usize>,
}

impl Equation {
    /// Whether so many words of this length are small enough for this search.
    pub fn fits(base: u32, words: usize, longest: usize) -> bool {
        // No partial sum exceeds the total of the words with every digit at its highest.
        let total = u128::from(base)
            .checked_pow(longest as u32)
            .and_then(|word| word.checked_mul(words as u128));
        total.is_some_and(|total| total < ROOM)
    }

    /// `None` unless the relation is a sum that fits machine integers, and all letters are of one key.
    /// There must be digits enough for them.
    pub(super) fn new(model: &Model, relation: &Relation) -> Option<Equation> {
        if model.unknowns.iter().any(|unknown| unknown.key != Some(0)) {
            return None;
        }
        let (weights, constant) = fold_words(relation, model.base)?;
        let mut equation = Equation {
            terms: Vec::with_capacity(model.unknowns.len() + 1),
            target: -constant,
            free: model.key_digits(0),
            start: vec![0; model.unknowns.len()],
            sorted: Vec::with_capacity(model.base as usize),
            starts: Vec::with_capacity(model.unknowns.len() + 1),
        };
        for (letter, unknown) in model.unknowns.iter().enumerate() {
            let domain = unknown.domain();
            let weight = weights[letter];
            if !domain.is_power_of_two() {
                equation.terms.push(Term { weight, domain, letter });
                continue;
            }
            // Two letters that need the same digit are left to the general search.
            if equation.free & domain == 0 {
                return None;
            }
            let digit = domain.trailing_zeros() as u8;
            equation.free ^= domain;
            equation.start[letter] = digit;
            equation.target -= weight * i64::from(digit);
        }
        equation.arrange();
        Some(equation)
    }

    /// Makes this the equation in which `terms` add up to zero. There must be no more of them
    /// than digits, and they must come from words that `fits` accepts.
    pub fn set(&mut self, base: u32, terms: impl Iterator<Item = Term>) {
        self.target = 0;
        self.free = all_digits(base);
        self.terms.clear();
        self.terms.extend(terms);
        self.start.resize(self.terms.len(), 0);
        self.arrange();
    }

    /// About how many nodes the search has, as a power of ten.
    ///
    /// A level keeps the share of its assignments that come within reach of the target. That is
    /// the range of the open letters, over the spread of the whole sum.
    pub(super) fn forecast(&self) -> f64 {
        let digits = self.sorted.len();
        let mean = self.sorted.iter().sum::<f64>() / digits as f64;
        let scatter = self.sorted.iter().map(|weight| (weight - mean).powi(2)).sum::<f64>().sqrt();
        // Each digit has a deviation of `digits / √12`, and a bell curve is `√2π` deviations wide.
        let spread = (scatter * digits as f64 * (std::f64::consts::PI / 6.0).sqrt()).max(1.0);
        let mut assignments = 1.0;
        let mut nodes = 1.0;
        for (level, &start) in self.starts.iter().enumerate() {
            assignments *= (digits - level) as f64;
            let open = &self.sorted[start..][..digits - level - 1];
            let differences = open.iter().zip(open.iter().rev()).map(|(up, down)| up - down);
            let range: f64 =
                (0..).zip(differences).map(|(digit, one)| f64::from(digit) * one).sum();
            nodes += assignments * ((range + 1.0) / spread).min(1.0);
        }
        nodes.log10()
    }

    /// Puts the terms in search order. Each is then the heaviest or the lightest of those from it
    /// on, counting the digits that go unused as letters of weight 0; the bounds rely on this.
    fn arrange(&mut self) {
        let mut spare = self.free.count_ones() as usize - self.terms.len();
        if spare == 1 {
            // As a letter of its own, the one unused digit need not wait until the end.
            self.terms.push(Term { weight: 0, domain: self.free, letter: usize::MAX });
            spare = 0;
        }
        self.terms.sort_unstable_by_key(|term| -term.weight);
        self.list_weights(spare);
        self.take_outliers_first(spare);
    }

    /// Fills `sorted` from the terms, which are by falling weight. `spare` digits go unused.
    fn list_weights(&mut self, spare: usize) {
        self.sorted.clear();
        self.sorted.extend(self.terms.iter().rev().map(|term| term.weight as f64));
        let zeros = self.sorted.partition_point(|&weight| weight < 0.0);
        self.sorted.splice(zeros..zeros, std::iter::repeat_n(0.0, spare));
    }

    /// Brings forward, at each step, the heaviest or lightest term: whichever is further from the mean.
    fn take_outliers_first(&mut self, spare: usize) {
        self.starts.clear();
        let mut start = 0;
        let mut total: i64 = self.terms.iter().map(|term| term.weight).sum();
        for first in 0..self.terms.len() {
            let open = &mut self.terms[first..];
            let heaviest = open[0].weight;
            let lightest = open[open.len() - 1].weight;
            let mean = total / (open.len() + spare) as i64;
            let light_stands_out = mean - lightest > heaviest - mean;
            // A term is not at an end if the zeros of the unused digits lie beyond it.
            let light_is_at_end = spare == 0 || lightest <= 0;
            let heavy_is_at_end = spare == 0 || heaviest >= 0;
            if (light_stands_out && light_is_at_end) || !heavy_is_at_end {
                open.rotate_right(1);
                start += 1;
            }
            self.starts.push(start);
            total -= open[0].weight;
        }
    }
}

/// Each letter's weight and the total of the printed digits, with all words on the left.
/// `None` unless the relation is a sum that fits.
fn fold_words(relation: &Relation, base: u32) -> Option<([i64; 36], i64)> {
    let mut weights = [0i64; 36];
    let mut constant = 0i64;
    let mut words = 0;
    let mut longest = 0;
    // Wrapping is harmless: the result is used only if `fits` proves that none happened.
    let is_sum = relation.as_sum(|sign, word| {
        words += 1;
        longest = word.len().max(longest);
        let mut place = sign;
        for cell in word.iter().rev() {
            match *cell {
                Cell::Digit(digit) => {
                    constant = constant.wrapping_add(place.wrapping_mul(digit.into()));
                }
                Cell::Unknown(index) => {
                    let weight = &mut weights[usize::from(index)];
                    *weight = weight.wrapping_add(place);
                }
            }
            place = place.wrapping_mul(base.into());
        }
    });
    if is_sum && Equation::fits(base, words, longest) { Some((weights, constant)) } else { None }
}
