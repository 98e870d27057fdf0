//! One-hot digits, and the rules on them: domains, leading zeros and all-different.
//!
//! Where the order encoding is in use, each digit also has a ladder. Its chain of implications
//! makes the one-hot variables exclusive, so they then need no pairwise clauses.

use itertools::Itertools;

use super::Encoder;
use super::one_hot::OneHot;
use super::order::Int;
use super::pool::Pool;
use crate::puzzle::{Digits, Model, Unknown, digits_in};
use crate::sat::cnf::{Assignment, Cnf, Lit};

/// For each letter and blank, the variable for each digit.
#[derive(Clone, Debug)]
pub(crate) struct DigitMap(pub Vec<Vec<Lit>>);

impl DigitMap {
    /// These variables come first, so that they are numbered from 1 without gaps.
    pub(super) fn new(model: &Model, cnf: &mut Cnf) -> DigitMap {
        DigitMap(model.unknowns.iter().map(|_| digit_variables(model.base, cnf)).collect())
    }

    /// The digits that a model gives, unless it fails to give each unknown exactly one.
    pub fn read(&self, model: &Assignment) -> Option<Vec<u8>> {
        let digit =
            |hot: &Vec<Lit>| hot.iter().positions(|&one| model.is_true(one)).exactly_one().ok();
        self.0.iter().map(|hot| digit(hot).map(|digit| digit as u8)).collect()
    }

    /// The variables that say that these unknowns have these digits.
    pub fn literals(&self, fixed: &[(usize, u8)]) -> Vec<Lit> {
        fixed.iter().map(|&(unknown, digit)| self.0[unknown][usize::from(digit)]).collect()
    }

    /// The clause that rules out these digits and no others.
    pub fn block(&self, digits: &[u8]) -> Vec<Lit> {
        self.0.iter().zip(digits).map(|(hot, &digit)| !hot[usize::from(digit)]).collect()
    }
}

fn digit_variables(base: u32, cnf: &mut Cnf) -> Vec<Lit> {
    (0..base).map(|_| cnf.fresh()).collect()
}

/// Each unknown's domain, less the digits of the fixed letters of its key. `None` if the digits
/// cannot be handed out.
pub(super) fn domains(model: &Model) -> Option<Vec<Digits>> {
    if model.lacks_digits() {
        return None;
    }
    let mut domains = model.unknowns.iter().map(Unknown::domain).collect_vec();
    for key in 0..2 {
        let mut open = model.key_members(key).collect_vec();
        while let Some(position) = open.iter().position(|&index| domains[index].is_power_of_two()) {
            let taken = domains[open.remove(position)];
            for &other in &open {
                domains[other] &= !taken;
            }
        }
    }
    if domains.contains(&0) { None } else { Some(domains) }
}

/// A letter that has a choice of digits, or the stand-in for a digit that no letter takes.
struct Holder {
    hot: Vec<Lit>,
    domain: Digits,
    ladder: Option<Int>,
}

impl Encoder<'_> {
    pub(super) fn digit_rules(&mut self, with_ladders: bool) {
        for index in 0..self.domains.len() {
            let hot = self.map.0[index].clone();
            let ladder = self.one_digit(&hot, self.domains[index], with_ladders);
            self.digits.extend(ladder);
        }
        for key in 0..2 {
            self.all_different(key, with_ladders);
        }
        if self.model.blanks_differ {
            self.blanks_differ();
        }
    }

    pub(super) fn one_hot(&self, unknown: usize) -> OneHot {
        let literal = |digit: u8| (digit.into(), self.map.0[unknown][usize::from(digit)]);
        OneHot(digits_in(self.domains[unknown]).map(literal).collect())
    }

    /// Makes exactly one of `hot` true, for a digit of `domain`.
    fn one_digit(&mut self, hot: &[Lit], domain: Digits, with_ladder: bool) -> Option<Int> {
        let cnf = &mut self.circuit.cnf;
        for digit in (0..hot.len()).filter(|digit| domain >> digit & 1 == 0) {
            cnf.add([!hot[digit]]);
        }
        let allowed = digits_in(domain).map(|digit| hot[usize::from(digit)]).collect_vec();
        cnf.add(allowed.iter().copied());
        if !with_ladder {
            at_most_one(&allowed, cnf);
            return None;
        }
        // The digit is `d` exactly when it is at least `d` and at most `d`.
        let ladder = self.circuit.integer(digits_in(domain).map(i64::from).collect());
        for (digit, is) in digits_in(domain).zip(allowed) {
            let [at_least, at_most] = self.circuit.equals(ladder, digit.into());
            self.circuit.cnf.add([!is, at_least]);
            self.circuit.cnf.add([!is, at_most]);
            self.circuit.cnf.add([is, !at_least, !at_most]);
        }
        Some(ladder)
    }

    fn all_different(&mut self, key: usize, with_ladders: bool) {
        let open =
            self.model.key_members(key).filter(|&index| !self.domains[index].is_power_of_two());
        let holder = |index: usize| Holder {
            hot: self.map.0[index].clone(),
            domain: self.domains[index],
            ladder: self.digits.get(index).copied(),
        };
        let mut holders = open.map(holder).collect_vec();
        let free = holders.iter().fold(0, |set, holder| set | holder.domain);
        let free_count = free.count_ones() as usize;
        if holders.len() > free_count {
            return self.circuit.cnf.add([]);
        }
        if holders.len() + 1 == free_count && free_count > 2 {
            // A stand-in for the one unused digit makes the letters a permutation.
            let hot = digit_variables(self.model.base, &mut self.circuit.cnf);
            let ladder = self.one_digit(&hot, free, with_ladders);
            holders.push(Holder { hot, domain: free, ladder });
        }
        for digit in digits_in(free) {
            let may_take = holders.iter().filter(|holder| holder.domain >> digit & 1 == 1);
            let takes = may_take.map(|holder| holder.hot[usize::from(digit)]).collect_vec();
            at_most_one(&takes, &mut self.circuit.cnf);
            // This is implied, but only by the pigeonhole principle, which solvers are bad at.
            if holders.len() == free_count {
                self.circuit.cnf.add(takes);
            }
        }
        if key == 0 {
            self.circuit.pool =
                Pool::new(holders.iter().filter_map(|one| one.ladder).collect(), free);
        }
    }

    fn blanks_differ(&mut self) {
        let hot = self.model.unknowns.iter().zip(&self.map.0);
        let (letters, blanks): (Vec<_>, Vec<_>) =
            hot.partition(|(unknown, _)| unknown.letter.is_some());
        for digit in 0..self.model.base as usize {
            let free = self.circuit.cnf.all_of(letters.iter().map(|(_, letter)| !letter[digit]));
            for (_, blank) in &blanks {
                self.circuit.cnf.add([!blank[digit], free]);
            }
        }
    }
}

fn at_most_one(literals: &[Lit], cnf: &mut Cnf) {
    for [&a, &b] in literals.iter().array_combinations() {
        cnf.add([!a, !b]);
    }
}
