//! One-hot digits, and the rules on them: domains, leading zeros and all-different.
//!
//! Each digit also has an order encoding, for the adder. Its chain of implications makes the
//! one-hot variables exclusive, so they need no pairwise clauses.

use itertools::Itertools;

use super::Encoder;
use super::order::Int;
use crate::puzzle::digits_in;
use crate::sat::cnf::{Assignment, Lit};

pub(super) struct Digit {
    /// For each digit of the base, the variable that says it is this one.
    pub hot: Vec<Lit>,
    pub value: Int,
}

/// For each letter and blank, the variable for each digit.
#[derive(Clone, Debug)]
pub(crate) struct DigitMap(pub Vec<Vec<Lit>>);

impl DigitMap {
    /// The digits that a model gives, unless it fails to give each unknown exactly one.
    pub fn read(&self, model: &Assignment) -> Option<Vec<u8>> {
        let digit =
            |hot: &Vec<Lit>| hot.iter().positions(|&one| model.is_true(one)).exactly_one().ok();
        self.0.iter().map(|hot| digit(hot).map(|digit| digit as u8)).collect()
    }

    /// The clause that rules out these digits and no others.
    pub fn block(&self, digits: &[u8]) -> Vec<Lit> {
        self.0.iter().zip(digits).map(|(hot, &digit)| !hot[usize::from(digit)]).collect()
    }
}

impl Encoder<'_> {
    /// The one-hot variables come first, so that they are numbered from 1 without gaps.
    pub(super) fn unknowns(&mut self) -> DigitMap {
        let model = self.model;
        let map = model.unknowns.iter().map(|_| self.one_hot()).collect_vec();
        if model.lacks_digits() {
            self.circuit.cnf.add([]);
            return DigitMap(map);
        }
        for (unknown, hot) in model.unknowns.iter().zip(&map) {
            for digit in (0..hot.len()).filter(|digit| unknown.domain() >> digit & 1 == 0) {
                self.circuit.cnf.add([!hot[digit]]);
            }
            self.channel(hot.clone(), digits_in(unknown.domain()).map(i64::from).collect());
        }
        DigitMap(map)
    }

    fn one_hot(&mut self) -> Vec<Lit> {
        (0..self.model.base).map(|_| self.circuit.cnf.fresh()).collect()
    }

    /// Adds a digit: it is `d` exactly when it is at least `d` and not at least the next value.
    fn channel(&mut self, hot: Vec<Lit>, values: Vec<i64>) {
        self.circuit.cnf.add(values.iter().map(|&digit| hot[digit as usize]));
        let value = self.circuit.integer(values.clone());
        for digit in values {
            let (is, [at_least, at_most]) =
                (hot[digit as usize], self.circuit.equals(value, digit));
            self.circuit.cnf.add([!is, at_least]);
            self.circuit.cnf.add([!is, at_most]);
            self.circuit.cnf.add([is, !at_least, !at_most]);
        }
        self.digits.push(Digit { hot, value });
    }

    pub(super) fn all_different(&mut self) {
        let base = self.model.base as usize;
        for key in 0..2 {
            let mut members = self.model.key_members(key).collect_vec();
            if members.len() + 1 == base && base > 2 {
                // A stand-in for the one unused digit makes the letters a permutation.
                members.push(self.digits.len());
                let hot = self.one_hot();
                self.channel(hot, (0..base as i64).collect());
            }
            for digit in 0..base {
                let holders =
                    members.iter().map(|&member| self.digits[member].hot[digit]).collect_vec();
                for [&a, &b] in holders.iter().array_combinations() {
                    self.circuit.cnf.add([!a, !b]);
                }
                // This is implied, but only by the pigeonhole principle, which solvers are bad at.
                if holders.len() == base {
                    self.circuit.cnf.add(holders);
                }
            }
            if members.len() == base {
                self.permutations.push(members);
            }
        }
        if self.model.blanks_differ {
            self.blanks_differ();
        }
    }

    fn blanks_differ(&mut self) {
        let digits = self.model.unknowns.iter().zip(&self.digits);
        let (letters, blanks): (Vec<_>, Vec<_>) =
            digits.partition(|(unknown, _)| unknown.letter.is_some());
        for digit in 0..self.model.base as usize {
            let free =
                self.circuit.cnf.all_of(letters.iter().map(|(_, letter)| !letter.hot[digit]));
            for (_, blank) in &blanks {
                self.circuit.cnf.add([!blank.hot[digit], free]);
            }
        }
    }
}
