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
mod forecast;
mod values;

use std::collections::BTreeMap;

pub(crate) use forecast::letters_to_split_on;
pub(super) use forecast::{NEEDS, is_quicker, takes};

use super::Encoder;
use super::one_hot::OneHot;
use super::order::Int;
use crate::error::Result;
use crate::puzzle::{Cell, Relation};
use crate::sat::cnf::Lit;
use factor::{Factor, factors};
use values::{ValueRow, ValueTable};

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
    fn row_literals(&mut self, table: &ValueTable) -> Result<Vec<Lit>> {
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
    fn exponents(&mut self, rows: &[ValueRow], is_row: &[Lit]) -> Vec<(u32, Int)> {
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
