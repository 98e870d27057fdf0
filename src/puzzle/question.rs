//! What is asked beyond the solutions: the best value of an expression, and values to show.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use super::worked::Origin;
use super::{Cell, Comparison, Expr, Puzzle, Relation, verify};
use crate::error::Result;
use crate::runtime::Watch;

/// An expression whose best value is wanted. Only what reaches that value is then a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// The largest value.
    Maximize(String),
    /// The smallest value.
    Minimize(String),
}

impl Goal {
    /// The expression, as it was given.
    pub fn expression(&self) -> &str {
        match self {
            Goal::Maximize(text) | Goal::Minimize(text) => text,
        }
    }

    /// `largest` or `smallest`.
    #[doc(hidden)]
    pub fn extreme(&self) -> &'static str {
        match self {
            Goal::Maximize(_) => "largest",
            Goal::Minimize(_) => "smallest",
        }
    }
}

/// What a question asks about the different values that the shown expressions take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tally {
    /// How many there are. Several expressions count as a tuple, and with none, solutions are counted.
    Count,
    /// Their sum.
    Sum,
    /// Their product.
    Product,
}

/// The expression of a goal, as it was read.
#[derive(Clone, Debug)]
pub(crate) struct Objective {
    pub expr: Expr,
    pub maximizes: bool,
}

impl Objective {
    /// A value as a score, which is better the higher it is; or a score as a value.
    pub fn oriented(&self, number: BigRational) -> BigRational {
        if self.maximizes { number } else { -number }
    }

    /// The relation that the score is above `bound`, or perhaps equal to it.
    fn beyond(&self, bound: &BigRational, may_equal: bool) -> Relation {
        let (numerator, denominator) = self.oriented(bound.clone()).into_raw();
        let mut left = self.expr.clone();
        if denominator != BigInt::from(1) {
            left = Expr::Product(vec![left, Expr::Constant(denominator)]);
        }
        let comparison = match (self.maximizes, may_equal) {
            (true, true) => Comparison::AtLeast,
            (true, false) => Comparison::Greater,
            (false, true) => Comparison::AtMost,
            (false, false) => Comparison::Less,
        };
        Relation::new(left, comparison, Expr::Constant(numerator)).arising(Origin::Goal)
    }
}

/// An expression whose value is printed with each solution.
#[derive(Clone, Debug)]
pub(crate) struct Asked {
    pub text: String,
    pub expr: Expr,
}

/// A number as the puzzle's digits would spell it, such as `-1A` or `7/2`.
pub(crate) fn spelt(value: &BigRational, base: u32) -> String {
    let digits = |number: &BigInt| number.to_str_radix(base).to_uppercase();
    if value.is_integer() {
        return digits(value.numer());
    }
    format!("{}/{}", digits(value.numer()), digits(value.denom()))
}

impl Puzzle {
    /// The goal's expression, unless there is none or its best value is known already.
    pub(crate) fn open_objective(&self) -> Option<&Objective> {
        self.0.objective.as_ref().filter(|_| self.0.optimum.is_none())
    }

    pub(crate) fn goal_expr(&self) -> Option<&Expr> {
        self.0.objective.as_ref().map(|objective| &objective.expr)
    }

    pub(crate) fn asked(&self) -> &[Asked] {
        &self.0.asked
    }

    /// The same puzzle, whose solutions are those in which `expr` has none of the `values`.
    pub(crate) fn avoiding(&self, expr: &Expr, values: impl Iterator<Item = BigInt>) -> Puzzle {
        self.clone().changed(|parts| {
            for value in values {
                if let Expr::Word(word) = expr
                    && let ([Cell::Unknown(index)], Ok(digit)) = (&word[..], u8::try_from(&value))
                {
                    parts.model.unknowns[usize::from(*index)].allowed &= !(1 << digit);
                    continue;
                }
                let differs =
                    Relation::new(expr.clone(), Comparison::NotEqual, Expr::Constant(value));
                parts.model.relations.push(differs.arising(Origin::Goal));
            }
        })
    }

    /// The value that the goal is held to, if it is.
    pub(crate) fn optimum(&self) -> Option<&BigRational> {
        self.0.optimum.as_ref()
    }

    /// The same puzzle, whose solutions are those at which the goal has `value` or a better one.
    pub(crate) fn held_to(&self, value: BigRational) -> Puzzle {
        let Some(objective) = self.open_objective() else { return self.clone() };
        let is_as_good = objective.beyond(&objective.oriented(value.clone()), true);
        self.clone().changed(|parts| {
            parts.model.relations.push(is_as_good);
            parts.optimum = Some(value);
        })
    }

    /// The same puzzle with no goal, whose solutions are those that score more than `bound`.
    pub(crate) fn scoring_above(&self, bound: Option<&BigRational>) -> Puzzle {
        self.clone().changed(|parts| {
            if let (Some(objective), Some(bound)) = (parts.objective.take(), bound) {
                parts.model.relations.push(objective.beyond(bound, false));
            }
        })
    }

    /// `None` where the expression is undefined.
    pub(crate) fn value_of(
        &self,
        expr: &Expr,
        digits: &[u8],
        watch: &Watch,
    ) -> Result<Option<BigRational>> {
        verify::value(expr, self.base(), digits, watch)
    }
}
