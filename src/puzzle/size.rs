//! Refuses expressions that could grow astronomically, before any engine computes them.
//!
//! Sizes are decimal logarithms of upper bounds, for fractions that are never reduced.

use num_traits::{Signed, ToPrimitive};

use super::{Cell, Expr, Property, Relation, Sign};
use crate::error::{Error, Result};
use crate::limits;

#[derive(Clone, Copy, Default)]
struct Size {
    numerator: f64,
    denominator: f64,
    may_be_negative: bool,
    may_be_fraction: bool,
}

impl Size {
    fn natural(numerator: f64) -> Size {
        Size { numerator: numerator.max(0.0), ..Size::default() }
    }

    fn times(self, other: Size) -> Size {
        Size {
            numerator: self.numerator + other.numerator,
            denominator: self.denominator + other.denominator,
            may_be_negative: self.may_be_negative || other.may_be_negative,
            may_be_fraction: self.may_be_fraction || other.may_be_fraction,
        }
    }

    fn plus(self, other: Size) -> Size {
        let a = self.numerator + other.denominator;
        let b = other.numerator + self.denominator;
        // The logarithm of 10^a + 10^b, without overflow.
        let numerator = a.max(b) + (1.0 + 10f64.powf(-(a - b).abs())).log10();
        Size { numerator, ..self.times(other) }
    }

    fn inverse(self) -> Size {
        Size {
            numerator: self.denominator,
            denominator: self.numerator,
            may_be_fraction: true,
            ..self
        }
    }

    /// `demand` says what must be an integer.
    fn integer(self, demand: &str) -> Result<Size> {
        if self.may_be_fraction {
            return Err(Error::input(format!(
                "{demand} whatever the digits; use // in place of /"
            )));
        }
        Ok(self)
    }

    /// The largest absolute value, for an integer that is known to be small.
    fn largest(self) -> f64 {
        10f64.powf(self.numerator).round()
    }

    fn checked(self) -> Result<Size> {
        limits::VALUE_DIGITS.check(self.numerator.max(self.denominator) as usize)?;
        Ok(self)
    }
}

pub(super) fn check(relation: &Relation, base: u32) -> Result<()> {
    let sides = [&relation.left, &relation.right];
    // A sum of words is within the limit because its words are.
    if sides.iter().all(|side| side.signed_words(1, &mut |_, _| ())) {
        return Ok(());
    }
    size(&relation.left, base)?.plus(size(&relation.right, base)?).checked().map(drop)
}

/// For an expression whose value is printed, in its lowest terms.
pub(super) fn check_shown(expr: &Expr, base: u32) -> Result<()> {
    let size = size(expr, base)?;
    limits::REDUCED_DIGITS.check(size.numerator.max(size.denominator) as usize)
}

/// A power of ten that the absolute value of an expression within the limits does not exceed.
pub(crate) fn magnitude(expr: &Expr, base: u32) -> f64 {
    size(expr, base).map_or(f64::INFINITY, |size| size.numerator)
}

fn word_size(word: &[Cell], base: u32) -> Size {
    let significant = &word[word.iter().take_while(|&&cell| cell == Cell::Digit(0)).count()..];
    let (head, tail) = significant.split_at(significant.len().min(20));
    let largest = head.iter().fold(0.0, |value, cell| match *cell {
        Cell::Digit(digit) => value * f64::from(base) + f64::from(digit),
        Cell::Unknown(_) => value * f64::from(base) + f64::from(base - 1),
    });
    Size::natural(largest.log10() + tail.len() as f64 * f64::from(base).log10())
}

fn size(expr: &Expr, base: u32) -> Result<Size> {
    let of = |expr| size(expr, base);
    match expr {
        Expr::Word(word) => word_size(word, base),
        Expr::Constant(value) => {
            let rough = value.bits() as f64 * 2f64.log10();
            let exact = value.abs().to_f64().map_or(rough, f64::log10);
            Size { may_be_negative: value.is_negative(), ..Size::natural(exact.min(rough)) }
        }
        Expr::Sum(terms) => {
            let mut total = None;
            for (sign, term) in terms {
                let mut term = of(term)?;
                term.may_be_negative |= *sign == Sign::Minus;
                total = Some(total.map_or(term, |total: Size| total.plus(term)));
            }
            total.unwrap_or_default()
        }
        Expr::Product(factors) => {
            factors.iter().try_fold(Size::default(), |all, one| Ok(all.times(of(one)?)))?
        }
        Expr::Divide(a, b) => of(a)?.times(of(b)?.inverse()),
        Expr::FloorDivide(a, b) => {
            let quotient = of(a)?.times(of(b)?.inverse()).checked()?;
            Size { denominator: 0.0, may_be_fraction: false, ..quotient }
        }
        Expr::Modulo(a, b) => {
            let a = of(a)?;
            let b = of(b)?;
            let numerator = b.numerator + a.denominator;
            Size { numerator, may_be_negative: b.may_be_negative, ..a.plus(b).checked()? }
        }
        Expr::Power(a, b) => power_size(of(a)?, of(b)?)?,
        Expr::Root(degree, a) => {
            let a = of(a)?;
            let may_be_negative = a.may_be_negative && degree % 2 == 1;
            Size { may_be_negative, ..Size::natural(a.numerator / f64::from(*degree)) }
        }
        Expr::Factorial(a) => factorial_size(of(a)?)?,
        Expr::Gcd(a, b) => {
            let what = "the arguments of gcd must be integers";
            let longer = of(a)?.integer(what)?.numerator.max(of(b)?.integer(what)?.numerator);
            limits::REDUCED_DIGITS.check(longer as usize)?;
            Size::natural(longer)
        }
        Expr::Has(property, a) => {
            let a = of(a)?;
            if *property == Property::Prime {
                limits::PRIME_DIGITS.check(a.numerator as usize)?;
            }
            Size::default()
        }
    }
    .checked()
}

fn power_size(base: Size, exponent: Size) -> Result<Size> {
    if exponent.may_be_fraction {
        return Err(Error::input(
            "an exponent with letters must be an integer whatever the digits; use // in it",
        ));
    }
    let largest = exponent.largest();
    limits::EXPONENT.check(largest as usize)?;
    let numerator = base.numerator * largest;
    let denominator = base.denominator * largest;
    let power = Size { numerator, denominator, ..base };
    if !exponent.may_be_negative {
        return Ok(power);
    }
    let either = numerator.max(denominator);
    Ok(Size { numerator: either, denominator: either, ..power.inverse() })
}

fn factorial_size(argument: Size) -> Result<Size> {
    let largest = argument.integer("the argument of a factorial must be an integer")?.largest();
    limits::FACTORIAL.check(largest as usize)?;
    Ok(Size::natural((1..=largest as u32).map(|factor| f64::from(factor).log10()).sum()))
}
