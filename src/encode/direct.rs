//! The direct encoding of sums, as textbooks have it.
//!
//! A column is added one letter at a time, from the carry in. Each running total is one-hot, and
//! each step is a table: "if the total is t and the letter is d, the next total is t + d". The last
//! total must be a multiple of the base, and that multiple is the carry out.
//!
//! Its weakness: a clause acts only once two of its three numbers are known, so nothing is learnt
//! from bounds, and tall columns or large bases leave the solver to try digits nearly blind.

use std::collections::BTreeMap;

use super::Encoder;
use super::one_hot::OneHot;
use crate::error::Result;
use crate::puzzle::{Cell, Relation};

pub(super) const NEEDS: &str = "an equation of added and subtracted words";

pub(super) fn takes(relation: &Relation) -> bool {
    relation.as_sum(|_, _| ())
}

/// One column, with every word on the left.
#[derive(Clone, Default)]
struct Column {
    /// By unknown.
    coefficients: BTreeMap<usize, i64>,
    constant: i64,
}

fn columns(relation: &Relation) -> Vec<Column> {
    let mut columns = Vec::new();
    relation.as_sum(|sign, word| {
        columns.resize(columns.len().max(word.len()), Column::default());
        for (column, cell) in columns.iter_mut().zip(word.iter().rev()) {
            match *cell {
                Cell::Digit(digit) => column.constant += sign * i64::from(digit),
                Cell::Unknown(index) => {
                    *column.coefficients.entry(index.into()).or_default() += sign
                }
            }
        }
    });
    columns
}

impl Encoder<'_> {
    pub(super) fn require_directly(&mut self, relation: &Relation) -> Result<()> {
        let base = i64::from(self.model.base);
        let mut carry = OneHot::constant(0);
        for column in columns(relation) {
            let shifted = carry.0.into_iter().map(|(value, is)| (value + column.constant, is));
            let mut total = OneHot(shifted.collect());
            for (&unknown, &coefficient) in column.coefficients.iter().filter(|(_, one)| **one != 0)
            {
                let digit = self.one_hot(unknown);
                total =
                    self.circuit.table(&total, &digit, |sum, digit| sum + coefficient * digit)?;
            }
            carry = OneHot(BTreeMap::new());
            for (value, is) in total.0 {
                if value % base == 0 {
                    carry.0.insert(value / base, is);
                } else {
                    self.circuit.cnf.add([!is]);
                }
            }
        }
        self.circuit.cnf.add([carry.is(0)]);
        Ok(())
    }
}
