//! The encodings by name, and which one suits a puzzle. `docs/benchmarks.md` compares them.

use std::fmt;

use super::{direct, primes};
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::puzzle::{Model, Relation};

/// How a puzzle's arithmetic becomes clauses. The digit variables are the same in all.
///
/// `Direct` and `Primes` each take equations of one form, and leave a puzzle's other relations to
/// `Order`. It is an error to ask for one where the puzzle has no such equation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// `Primes` where that is quicker; else `Order`.
    #[default]
    Auto,
    /// Column-carry adders on order-encoded integers. It takes every puzzle.
    Order,
    /// For sums: one-hot totals and carries, with a table of clauses for each step of a column.
    Direct,
    /// For products: a variable for each value of each word, and each prime's exponents in balance.
    Primes,
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Encoding::Auto => "auto",
            Encoding::Order => "order",
            Encoding::Direct => "direct",
            Encoding::Primes => "primes",
        })
    }
}

impl Encoding {
    /// The encoding to use, which is never `Auto`.
    pub(crate) fn resolve(self, model: &Model) -> Result<Encoding> {
        let needed = match self {
            Encoding::Auto if primes::is_quicker(model) => return Ok(Encoding::Primes),
            Encoding::Auto | Encoding::Order => return Ok(Encoding::Order),
            Encoding::Direct => direct::NEEDS,
            Encoding::Primes => primes::NEEDS,
        };
        if model.relations.iter().any(|relation| self.takes(relation, model)) {
            return Ok(self);
        }
        Err(Error::usage(message!(
            Setting::Encoding(self),
            " does not fit this puzzle: it needs ",
            needed
        )))
    }

    /// Whether it encodes this relation itself, and does not leave it to the order encoding.
    pub(super) fn takes(self, relation: &Relation, model: &Model) -> bool {
        match self {
            Encoding::Direct => direct::takes(relation),
            Encoding::Primes => primes::takes(relation, model),
            Encoding::Auto | Encoding::Order => false,
        }
    }
}
