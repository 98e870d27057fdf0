//! True arithmetic, for a puzzle to hide.

use std::ops::Range;

use itertools::Itertools;

use super::Kind;
use crate::find::working::one_line;
use crate::notation::print::Shown;
use crate::puzzle::Cell;
use crate::puzzle::worked::{Operation, Worked};

/// The digits of a number, most significant first.
pub(super) type Number = Vec<u8>;

/// The numbers of a puzzle, in the order in which one line prints them. A *place* counts their digits
/// from the left of that line.
#[derive(Clone)]
pub(super) struct Numbers {
    pub kind: Kind,
    pub base: u32,
    pub rows: Vec<Number>,
}

/// A digit 0 or 1 makes a row that is empty or a copy. The smallest bases have too few others.
pub(super) fn least_in_factor(base: u32) -> u8 {
    if base > 3 { 2 } else { 1 }
}

impl Numbers {
    /// The digit in each place.
    pub fn digits(&self) -> Vec<u8> {
        self.rows.concat()
    }

    /// Numbers of the same lengths, with other digits.
    pub fn with_digits(&self, digits: &[u8]) -> Numbers {
        Numbers { rows: self.cut(digits), ..*self }
    }

    fn cut<T: Copy>(&self, places: &[T]) -> Vec<Vec<T>> {
        let mut places = places.iter().copied();
        self.rows.iter().map(|row| places.by_ref().take(row.len()).collect()).collect()
    }

    /// The places of the numbers from which all the others are worked out.
    pub fn operands(&self) -> Range<usize> {
        let count = match self.kind {
            Kind::Sum => self.rows.len() - 1,
            Kind::Root => 1,
            _ => 2,
        };
        0..self.rows[..count].iter().map(Vec::len).sum()
    }

    /// The number that sums up the puzzle: the result, or what stands under the bracket.
    pub fn total(&self) -> &[u8] {
        let is_first = matches!(self.kind, Kind::Division | Kind::Root);
        &self.rows[if is_first { 0 } else { self.rows.len() - 1 }]
    }

    /// Whether it multiplies or divides by 1 or by a round number, or has a row that does.
    pub fn is_trivial(&self) -> bool {
        let (operand, factor) = match self.kind {
            Kind::Sum | Kind::Difference => return false,
            Kind::Product | Kind::LongProduct => (Some(&self.rows[0]), &self.rows[1]),
            Kind::Division => (Some(&self.rows[1]), &self.rows[2]),
            Kind::Root => (None, &self.rows[1]),
        };
        // The first digit of a root is squared, and copies no row.
        let repeating = &factor[usize::from(operand.is_none() && factor.len() > 1)..];
        *factor == [1]
            || repeating.iter().any(|&digit| digit < least_in_factor(self.base))
            || operand.is_some_and(|operand| *operand == [1] || operand.ends_with(&[0]))
    }

    /// The line that has these symbols in its places.
    pub fn text(&self, symbols: &[char]) -> String {
        let plain = |sign: &str| {
            let mut words = self.cut(symbols).into_iter().map(String::from_iter);
            let result = words.next_back().unwrap_or_default();
            format!("{} = {result}", words.join(sign))
        };
        let last = self.rows.len() - 1;
        let (operation, operand, factor, whole, working) = match self.kind {
            Kind::Sum => return plain(" + "),
            Kind::Difference => return plain(" - "),
            Kind::Product => return plain(" * "),
            Kind::LongProduct => (Operation::Multiplication, Some(0), 1, last, 2..last),
            Kind::Division => (Operation::Division, Some(1), 2, 0, 3..last + 1),
            Kind::Root => (Operation::Root(2), None, 1, 0, 2..last + 1),
        };
        let rows = self.cut(symbols);
        let indices = Worked { operation, operand, factor, whole, rows: working.collect() };
        one_line(&indices.map(|&index| Shown {
            symbols: rows[index].iter().map(|&symbol| symbol.into()).collect(),
            cells: self.rows[index].iter().map(|&digit| Cell::Digit(digit)).collect(),
        }))
    }
}
