//! Worked multiplications, divisions and roots, from their numbers to their text.

use crate::notation::print::{self, Shown};
use crate::puzzle::worked::Worked;
use crate::puzzle::{Cell, Letter, Template};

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
