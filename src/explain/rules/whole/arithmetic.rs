//! The value of an expression, or the range of its values, in small numbers.
//!
//! Both give `None` for an operation that they do not know, and on overflow.

use num_traits::ToPrimitive;

use crate::explain::board::Var;
use crate::explain::values::Values;
use crate::puzzle::{Cell, Expr, Sign};

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::explain::rules) struct Span {
    pub least: i128,
    pub most: i128,
}

impl Span {
    fn at(value: i128) -> Span {
        Span { least: value, most: value }
    }

    fn plus(self, other: Span) -> Option<Span> {
        Some(Span {
            least: self.least.checked_add(other.least)?,
            most: self.most.checked_add(other.most)?,
        })
    }

    fn minus(self, other: Span) -> Option<Span> {
        Some(Span {
            least: self.least.checked_sub(other.most)?,
            most: self.most.checked_sub(other.least)?,
        })
    }

    fn times(self, other: Span) -> Option<Span> {
        if self.least < 0 || other.least < 0 {
            return None;
        }
        Some(Span {
            least: self.least.checked_mul(other.least)?,
            most: self.most.checked_mul(other.most)?,
        })
    }

    /// Only where the power grows with both of them.
    fn power(self, exponent: Span) -> Option<Span> {
        if self.least < 0 || (self.least == 0 && exponent.least == 0) {
            return None;
        }
        let least = self.least.checked_pow(exponent.least.to_u32()?)?;
        let most = self.most.checked_pow(exponent.most.to_u32()?)?;
        Some(Span { least, most })
    }
}

/// Each place of each word is taken by itself, so the most that `AB` can be may be 99.
pub(in crate::explain::rules) fn span(
    expr: &Expr,
    base: u32,
    left: &impl Fn(Var) -> Values,
) -> Option<Span> {
    match expr {
        Expr::Word(word) => word_span(word, base, left),
        Expr::Constant(value) => value.to_i128().map(Span::at),
        Expr::Sum(terms) => terms.iter().try_fold(Span::at(0), |total, (sign, term)| match sign {
            Sign::Plus => total.plus(span(term, base, left)?),
            Sign::Minus => total.minus(span(term, base, left)?),
        }),
        Expr::Product(factors) => {
            factors.iter().try_fold(Span::at(1), |total, one| total.times(span(one, base, left)?))
        }
        Expr::Power(root, exponent) => span(root, base, left)?.power(span(exponent, base, left)?),
        _ => None,
    }
}

pub(in crate::explain::rules) fn word_span(
    word: &[Cell],
    base: u32,
    left: &impl Fn(Var) -> Values,
) -> Option<Span> {
    let mut least: i64 = 0;
    let mut most: i64 = 0;
    for &cell in word {
        let values = match cell {
            Cell::Digit(digit) => Values::only(digit.into()),
            Cell::Unknown(var) => left(var.into()),
        };
        most = most.checked_mul(base.into())?.checked_add(values.most())?;
        least = least * i64::from(base) + values.least();
    }
    Some(Span { least: least.into(), most: most.into() })
}

/// `digits` has one for each letter and blank.
pub(super) fn value(expr: &Expr, base: u32, digits: &[u8]) -> Option<i64> {
    match expr {
        Expr::Word(word) => word.iter().try_fold(0i64, |total, &cell| {
            let digit = match cell {
                Cell::Digit(digit) => digit,
                Cell::Unknown(var) => digits[usize::from(var)],
            };
            total.checked_mul(base.into())?.checked_add(digit.into())
        }),
        Expr::Constant(value) => value.to_i64(),
        Expr::Sum(terms) => terms.iter().try_fold(0i64, |total, (sign, term)| {
            total.checked_add(value(term, base, digits)?.checked_mul(sign.factor())?)
        }),
        Expr::Product(factors) => {
            factors.iter().try_fold(1i64, |total, one| total.checked_mul(value(one, base, digits)?))
        }
        Expr::Power(root, exponent) => {
            let exponent =
                value(exponent, base, digits)?.to_u32().filter(|&exponent| exponent > 0)?;
            value(root, base, digits)?.checked_pow(exponent)
        }
        _ => None,
    }
}
