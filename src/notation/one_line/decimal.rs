//! Decimals, recurring ones, and exponents that are fractions.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Cell, Expr, Sign};

/// No exponent within the limit needs more bits, above or below its line.
const EXPONENT_BITS: u64 = 256;

/// The value of `cells`, of which the last `places` stand after the point.
pub(super) fn plain(cells: &[Cell], places: usize, base: u32) -> Expr {
    let scale = BigInt::from(base).pow(places as u32);
    Expr::Divide(Expr::Word(cells.to_vec()).into(), Expr::Constant(scale).into())
}

/// As `plain`, where the places end in a group that is written twice or more, and goes on for ever.
pub(super) fn recurring(cells: &[Cell], places: usize, base: u32) -> Result<Expr> {
    let Some((length, period)) = longest_repeat(&cells[cells.len() - places..]) else {
        return Err(Error::input("write the digits that recur twice, as in .ABAB..."));
    };
    let head = &cells[..cells.len() - length];
    let mut numerator = Expr::Word(cells[..head.len() + period].to_vec());
    if !head.is_empty() {
        numerator = numerator.minus(Expr::Word(head.to_vec()));
    }
    let power = |exponent: usize| BigInt::from(base).pow(exponent as u32);
    let denominator = power(places - length) * (power(period) - 1);
    Ok(Expr::Divide(numerator.into(), Expr::Constant(denominator).into()))
}

/// The length and period of the longest ending that holds its period at least twice, by Knuth,
/// Morris and Pratt's borders.
fn longest_repeat(cells: &[Cell]) -> Option<(usize, usize)> {
    let backwards: Vec<Cell> = cells.iter().rev().copied().collect();
    let mut borders = vec![0; backwards.len()];
    let mut longest = None;
    for index in 1..backwards.len() {
        let mut border = borders[index - 1];
        while border > 0 && backwards[index] != backwards[border] {
            border = borders[border - 1];
        }
        if backwards[index] == backwards[border] {
            border += 1;
        }
        borders[index] = border;
        let length = index + 1;
        if 2 * border >= length {
            longest = Some((length, length - border));
        }
    }
    longest
}

/// `number ^ exponent`. A constant exponent p/q makes it the pth power of a whole qth root.
pub(super) fn power(number: Expr, exponent: Expr, base: u32) -> Result<Expr> {
    let mut divides = false;
    let Some(fraction) = constant(&exponent, base, &mut divides).filter(|_| divides) else {
        return Ok(Expr::Power(number.into(), exponent.into()));
    };
    let degree = fraction.denom().to_u32().unwrap_or(u32::MAX);
    limits::EXPONENT.check(degree as usize)?;
    let root = if degree == 1 { number } else { Expr::Root(degree, number.into()) };
    if *fraction.numer() == BigInt::from(1) {
        return Ok(root);
    }
    let mut whole = Expr::Constant(fraction.numer().abs());
    if fraction.is_negative() {
        whole = Expr::Sum(vec![(Sign::Minus, whole)]);
    }
    Ok(Expr::Power(root.into(), whole.into()))
}

/// The value of a small expression that has only digits and the four operations.
fn constant(expr: &Expr, base: u32, divides: &mut bool) -> Option<BigRational> {
    let small = |value: BigRational| {
        let bits = value.numer().bits().max(value.denom().bits());
        if bits <= EXPONENT_BITS { Some(value) } else { None }
    };
    let mut value = BigRational::zero();
    match expr {
        Expr::Constant(number) => value = number.clone().into(),
        Expr::Word(cells) => {
            for cell in cells {
                let Cell::Digit(digit) = *cell else { return None };
                value = small(value * BigInt::from(base) + BigInt::from(digit))?;
            }
        }
        Expr::Sum(terms) => {
            for (sign, term) in terms {
                let term = constant(term, base, divides)? * BigInt::from(sign.factor());
                value = small(value + term)?;
            }
        }
        Expr::Product(factors) => {
            value = BigInt::from(1).into();
            for factor in factors {
                value = small(value * constant(factor, base, divides)?)?;
            }
        }
        Expr::Divide(above, below) => {
            *divides = true;
            let below = constant(below, base, divides).filter(|below| !below.is_zero())?;
            value = constant(above, base, divides)? / below;
        }
        _ => return None,
    }
    small(value)
}
