//! An equation between products, as words with powers whose product is 1.

use itertools::Itertools;
use num_traits::{Signed, ToPrimitive};

use crate::puzzle::{Cell, Comparison, Expr, Model, Relation, Word};

/// Values below 2 to this power are quick to factorise.
const BITS: f64 = 32.0;
/// Higher powers and more factors would make the sums of exponents too wide.
const HIGHEST_POWER: i64 = 16;
const MOST_FACTORS: usize = 32;

pub(super) struct Factor {
    pub word: Word,
    /// Negative on the right of the equation.
    pub power: i64,
}

impl Factor {
    /// Each once.
    pub fn unknowns(&self) -> impl Iterator<Item = usize> + '_ {
        self.word.iter().filter_map(|cell| cell.unknown()).map(usize::from).unique()
    }
}

/// `None` unless the relation has that form, with words that are small and never 0.
pub(super) fn factors(relation: &Relation, model: &Model) -> Option<Vec<Factor>> {
    if relation.comparison != Comparison::Equal {
        return None;
    }
    let mut factors = Vec::new();
    gather(&relation.left, 1, model.base, &mut factors)?;
    gather(&relation.right, -1, model.base, &mut factors)?;
    let is_above_zero = |cell: &Cell| match *cell {
        Cell::Digit(digit) => digit > 0,
        Cell::Unknown(index) => model.unknowns[usize::from(index)].domain() & 1 == 0,
    };
    let suits = |factor: &Factor| {
        let bits = factor.word.len() as f64 * f64::from(model.base).log2();
        bits <= BITS && factor.word.iter().any(is_above_zero)
    };
    if factors.iter().all(suits) { Some(factors) } else { None }
}

fn gather(expr: &Expr, power: i64, base: u32, factors: &mut Vec<Factor>) -> Option<()> {
    if factors.len() == MOST_FACTORS || power.abs() > HIGHEST_POWER {
        return None;
    }
    match expr {
        Expr::Word(word) => factors.push(Factor { word: word.clone(), power }),
        Expr::Constant(value) if value.is_positive() => {
            let (_, digits) = value.to_radix_be(base);
            factors.push(Factor { word: digits.into_iter().map(Cell::Digit).collect(), power });
        }
        Expr::Product(parts) => {
            for part in parts {
                gather(part, power, base, factors)?;
            }
        }
        Expr::Divide(dividend, divisor) => {
            gather(dividend, power, base, factors)?;
            gather(divisor, -power, base, factors)?;
        }
        Expr::Power(inner, exponent) => {
            let exponent = small_exponent(exponent).filter(|&exponent| exponent > 0)?;
            gather(inner, power * i64::from(exponent), base, factors)?;
        }
        _ => return None,
    }
    Some(())
}

fn small_exponent(exponent: &Expr) -> Option<u8> {
    match exponent {
        Expr::Constant(value) => value.to_u8(),
        Expr::Word(word) => match word[..] {
            [Cell::Digit(digit)] => Some(digit),
            _ => None,
        },
        _ => None,
    }
}
