//! Worked multiplications, divisions and roots, from their numbers to their text.

use num_bigint::BigUint;

use crate::notation::print::{self, Shown};
use crate::puzzle::worked::{Operation, Worked};
use crate::puzzle::{Cell, Letter, Template};

pub(crate) fn product(multiplicand: BigUint, multiplier: BigUint) -> Worked<BigUint> {
    let whole = &multiplicand * &multiplier;
    headline(Operation::Multiplication, Some(multiplicand), multiplier, whole)
}

/// The divisor must not be 0. A remainder may be left.
pub(crate) fn division(dividend: BigUint, divisor: BigUint) -> Worked<BigUint> {
    let quotient = &dividend / &divisor;
    headline(Operation::Division, Some(divisor), quotient, dividend)
}

/// A remainder may be left.
pub(crate) fn root(degree: usize, radicand: BigUint) -> Worked<BigUint> {
    headline(Operation::Root(degree), None, radicand.nth_root(degree as u32), radicand)
}

/// It has no rows yet. [`Worked::calculate`] gives those.
fn headline(
    operation: Operation,
    operand: Option<BigUint>,
    factor: BigUint,
    whole: BigUint,
) -> Worked<BigUint> {
    Worked { operation, operand, factor, whole, rows: Vec::new() }
}

/// The working with a symbol for each digit.
pub(super) fn spelt<L: Into<Letter>>(
    digits: &Worked<Vec<u8>>,
    mut symbol_for: impl FnMut(u8) -> L,
) -> Worked<Shown> {
    digits.map(|number| Shown {
        cells: number.iter().map(|&digit| Cell::Digit(digit)).collect(),
        symbols: number.iter().map(|&digit| symbol_for(digit).into()).collect(),
    })
}

pub(crate) fn one_line(worked: &Worked<Shown>) -> String {
    let mut line = Template::default();
    print::one_line(worked, &mut line);
    line.text()
}
