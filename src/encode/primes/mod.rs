//! The encoding of products by prime exponents.
//!
//! Two products are equal exactly when each prime has the same exponent in both. So each value that
//! a word can take gets a variable, which says what the word adds to each prime's exponent. One word
//! with a large prime factor then leaves few values for the words on the other side, and the solver
//! needs thousands of conflicts where a multiplier circuit needs hundreds of thousands.
//!
//! Its weakness is size: each further letter in a word multiplies its values by nearly the base.
//! It also needs words that cannot be 0, which has no factorisation.

mod factor;
mod values;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Encoder;
use super::one_hot::OneHot;
use super::order::Int;
use crate::error::Result;
use crate::puzzle::{Cell, Model, Relation, Unknown};
use crate::sat::cnf::Lit;
use factor::{Factor, factors};
use values::{Row, Table};

pub(super) const NEEDS: &str = "an equation between products of words that cannot be 0, are below \
    2^32, and have at most a million values in all";
const MOST_VALUES: f64 = 1e6;
/// With more values than this, listing them takes longer than the order encoding takes to solve.
const MOST_VALUES_TO_WIN: f64 = 1e5;
/// A part of a puzzle is solved soonest with about so many values.
const VALUES_IN_A_PART: f64 = 2_000.0;
/// Each part is encoded anew, so a split into more costs seconds before anything is solved.
const MOST_PARTS: f64 = 6_000.0;

/// About how many ways the `open` unknowns can take digits, once so many letters have `taken` theirs.
fn assignments(open: impl Iterator<Item = usize>, model: &Model, mut taken: u32) -> f64 {
    let choices = |Unknown { key, allowed, .. }: &Unknown| {
        let free = model.base.saturating_sub(if key.is_some() { taken } else { 0 });
        taken += u32::from(key.is_some());
        f64::from(allowed.count_ones().min(free).max(1))
    };
    open.map(|index| &model.unknowns[index]).map(choices).product()
}

/// About how many values the words have in all, once the `fixed` unknowns have a digit each.
fn value_count(factors: &[Factor], model: &Model, fixed: &[usize]) -> f64 {
    let of_word = |factor: &Factor| -> f64 {
        let open = factor.unknowns().filter(|index| !fixed.contains(index));
        assignments(open, model, fixed.len() as u32)
    };
    factors.iter().map(of_word).sum()
}

pub(super) fn takes(relation: &Relation, model: &Model) -> bool {
    factors(relation, model).is_some_and(|factors| value_count(&factors, model, &[]) <= MOST_VALUES)
}

/// A side that is one word is read off the other's columns, which the order encoding does well.
pub(super) fn is_quicker(model: &Model) -> bool {
    let mut products = model.relations.iter().filter(|relation| takes(relation, model));
    let Some(factors) = products.next().and_then(|relation| factors(relation, model)) else {
        return false;
    };
    let open = factors.iter().filter(|factor| factor.unknowns().next().is_some());
    let (left, right): (Vec<&Factor>, Vec<&Factor>) = open.partition(|factor| factor.power > 0);
    products.next().is_none()
        && left.len().min(right.len()) >= 2
        && value_count(&factors, model, &[]) <= MOST_VALUES_TO_WIN
        && value_count(&factors, model, &letters_to_split_on(model)) <= VALUES_IN_A_PART
}

/// The unknowns to fix, in turn, so that each part of the puzzle has few values to list.
pub(crate) fn letters_to_split_on(model: &Model) -> Vec<usize> {
    let taken = model.relations.iter().filter(|relation| takes(relation, model));
    let factors = taken.filter_map(|relation| factors(relation, model)).flatten().collect_vec();
    let mut fixed = Vec::new();
    while value_count(&factors, model, &fixed) > VALUES_IN_A_PART {
        let open =
            factors.iter().flat_map(Factor::unknowns).unique().filter(|one| !fixed.contains(one));
        let left =
            open.map(|one| (one, value_count(&factors, model, &[&fixed[..], &[one]].concat())));
        let Some((best, _)) = left.min_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        if assignments(fixed.iter().copied().chain([best]), model, 0) > MOST_PARTS {
            break;
        }
        fixed.push(best);
    }
    fixed
}

impl Encoder<'_> {
    pub(super) fn require_by_primes(&mut self, relation: &Relation) -> Result<()> {
        let factors = factors(relation, self.model).unwrap_or_default();
        let Some(tables) =
            values::tables(&factors, self.model, &self.domains, self.circuit.watch())?
        else {
            self.circuit.cnf.add([]);
            return Ok(());
        };
        let mut exponents: BTreeMap<u32, Vec<Int>> = BTreeMap::new();
        for table in &tables {
            let is_row = self.row_literals(table)?;
            for (prime, exponent) in self.exponents(&table.rows, &is_row) {
                exponents.entry(prime).or_default().push(exponent.times(table.power));
            }
        }
        for terms in exponents.into_values() {
            self.circuit.require_total_zero(terms)?;
        }
        self.last_digits_agree(&factors)
    }

    /// A literal for each row, which is true exactly when the word has its digits. They are the
    /// leaves of a trie, so that ruling out one digit rules out all its rows in few steps.
    fn row_literals(&mut self, table: &Table) -> Result<Vec<Lit>> {
        let mut nodes = vec![(Lit::TRUE, &table.rows[..])];
        for (level, &unknown) in table.unknowns.iter().enumerate() {
            let digit = self.one_hot(unknown);
            let cnf = &mut self.circuit.cnf;
            let mut children = Vec::new();
            let mut with_digit = vec![Vec::new(); self.model.base as usize];
            for (parent, rows) in nodes {
                let first_child = children.len();
                for alike in rows.chunk_by(|a, b| a.digits[level] == b.digits[level]) {
                    let value = alike[0].digits[level];
                    let has_digit = digit.is(value.into());
                    let child = cnf.all_of([parent, has_digit]);
                    with_digit[usize::from(value)].push(child);
                    children.push((child, alike));
                }
                cnf.add(children[first_child..].iter().map(|&(child, _)| child).chain([!parent]));
            }
            for (&value, &has_digit) in &digit.0 {
                cnf.add(with_digit[value as usize].iter().copied().chain([!has_digit]));
            }
            self.circuit.check()?;
            nodes = children;
        }
        Ok(nodes.into_iter().map(|(literal, _)| literal).collect())
    }

    /// For each prime that divides some value of a word, its exponent in the word.
    fn exponents(&mut self, rows: &[Row], is_row: &[Lit]) -> Vec<(u32, Int)> {
        let mut rows_with: BTreeMap<u32, BTreeMap<i64, Vec<Lit>>> = BTreeMap::new();
        for (row, &literal) in rows.iter().zip(is_row) {
            for &(prime, exponent) in &row.primes {
                rows_with.entry(prime).or_default().entry(exponent).or_default().push(literal);
            }
        }
        let mut exponents = Vec::new();
        for (prime, by_exponent) in rows_with {
            let exponent =
                self.circuit.integer([0].into_iter().chain(by_exponent.keys().copied()).collect());
            for (value, rows) in by_exponent {
                let [at_least, at_most] = self.circuit.equals(exponent, value);
                for &row in &rows {
                    self.circuit.cnf.add([!row, at_least]);
                }
                self.circuit.cnf.add(rows.into_iter().chain([!at_least, !at_most]));
            }
            exponents.push((prime, exponent));
        }
        exponents
    }

    /// This follows from the primes, but only once whole words are known.
    fn last_digits_agree(&mut self, factors: &[Factor]) -> Result<()> {
        let base = i64::from(self.model.base);
        let mut sides = [OneHot::constant(1), OneHot::constant(1)];
        for factor in factors {
            let last = match factor.word.last() {
                Some(&Cell::Unknown(index)) => self.one_hot(index.into()),
                Some(&Cell::Digit(digit)) => OneHot::constant(digit.into()),
                None => continue,
            };
            let times =
                |so_far, digit| (0..factor.power.abs()).fold(so_far, |all, _| all * digit % base);
            let side = &mut sides[usize::from(factor.power < 0)];
            *side = self.circuit.table(side, &last, times)?;
        }
        let [left, right] = sides;
        for digit in 0..base {
            self.circuit.cnf.add([!left.is(digit), right.is(digit)]);
            self.circuit.cnf.add([left.is(digit), !right.is(digit)]);
        }
        Ok(())
    }
}
