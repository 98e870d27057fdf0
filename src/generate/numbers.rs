//! True arithmetic, picked at random, for a puzzle to hide.

use std::ops::Range;

use itertools::Itertools;
use num_bigint::BigUint;

use super::Kind;
use crate::find::working::one_line;
use crate::notation::print::Shown;
use crate::puzzle::Cell;
use crate::puzzle::worked::{Operation, Worked};
use crate::random::Random;

/// How often a column is drawn again, to make its total end in a digit of the palette.
const TRIES_FOR_A_COLUMN: usize = 40;

/// The digits of a number, most significant first.
type Number = Vec<u8>;

/// The numbers of a puzzle, in the order in which one line prints them. A *place* counts their digits
/// from the left of that line.
#[derive(Clone)]
pub(super) struct Numbers {
    kind: Kind,
    pub base: u32,
    rows: Vec<Number>,
}

/// What picks the numbers of one attempt.
pub(super) struct Picker<'a> {
    pub base: u32,
    /// The digits that the operands may have. At least one is not 0.
    pub palette: &'a [u8],
    pub random: &'a mut Random,
}

impl Picker<'_> {
    /// `None` if the numbers that came up do not have these lengths, or are trivial.
    pub fn pick(&mut self, kind: Kind, lengths: &[usize]) -> Option<Numbers> {
        let rows = match (kind, lengths) {
            (Kind::Sum, _) => self.sum(lengths),
            (Kind::Difference, &[first, second]) => self.difference(first, second)?,
            (Kind::Product | Kind::LongProduct, &[first, second]) => {
                self.product(kind, first, second)?
            }
            (Kind::Division, &[dividend, divisor]) => self.division(dividend, divisor)?,
            (Kind::Root, &[radicand]) => self.root(radicand)?,
            _ => return None,
        };
        Some(Numbers { kind, base: self.base, rows }).filter(|numbers| !numbers.is_trivial())
    }

    fn digit_from(&mut self, least: u8) -> u8 {
        let start =
            self.palette.partition_point(|&digit| digit < least).min(self.palette.len() - 1);
        self.random.one_of(&self.palette[start..])
    }

    fn number(&mut self, length: usize) -> BigUint {
        self.number_from(length, 0)
    }

    /// A multiplier, quotient or root.
    fn factor(&mut self, length: usize) -> BigUint {
        self.number_from(length, least_in_factor(self.base))
    }

    fn number_from(&mut self, length: usize, least: u8) -> BigUint {
        let least_at = |place| if place == 0 { least.max(1) } else { least };
        let base = self.base;
        (0..length)
            .fold(BigUint::ZERO, |number, place| number * base + self.digit_from(least_at(place)))
    }

    /// What is left over: half of the time nothing, and otherwise less than `bound`.
    fn remainder(&mut self, bound: &BigUint) -> BigUint {
        if self.random.below(2) == 0 {
            return BigUint::ZERO;
        }
        self.number(bound.to_radix_be(self.base).len() + 2) % bound
    }

    /// It goes column by column from the right, so that the total keeps to the palette too.
    fn sum(&mut self, lengths: &[usize]) -> Vec<Number> {
        let base = self.base as usize;
        let mut rows = lengths.iter().map(|&length| vec![0; length]).collect_vec();
        let mut total = Vec::new();
        let mut carry = 0;
        while carry > 0 || lengths.iter().any(|&length| length > total.len()) {
            let mut column = carry;
            for _ in 0..TRIES_FOR_A_COLUMN {
                column = carry;
                for row in rows.iter_mut().filter(|row| row.len() > total.len()) {
                    let place = row.len() - 1 - total.len();
                    row[place] = self.digit_from(u8::from(place == 0));
                    column += usize::from(row[place]);
                }
                if self.palette.contains(&((column % base) as u8)) {
                    break;
                }
            }
            total.push((column % base) as u8);
            carry = column / base;
        }
        total.reverse();
        rows.push(total);
        rows
    }

    fn difference(&mut self, first: usize, second: usize) -> Option<Vec<Number>> {
        let left = (first - self.random.below(2)).max(1);
        let mut rows = self.sum(&[second, left]);
        rows.rotate_right(1);
        Some(rows).filter(|rows| rows[0].len() == first)
    }

    fn product(&mut self, kind: Kind, first: usize, second: usize) -> Option<Vec<Number>> {
        let (multiplicand, multiplier) = (self.number(first), self.factor(second));
        let whole = &multiplicand * &multiplier;
        let Worked { operand, factor, whole, rows, .. } =
            self.worked(Operation::Multiplication, Some(multiplicand), multiplier, whole);
        match kind {
            Kind::LongProduct if rows.len() < 2 => None,
            Kind::LongProduct => Some([vec![operand?, factor], rows, vec![whole]].concat()),
            _ => Some(vec![operand?, factor, whole]),
        }
    }

    fn division(&mut self, dividend: usize, divisor: usize) -> Option<Vec<Number>> {
        let steps = dividend.checked_sub(divisor)? + self.random.below(2);
        // A single step is no long division, but it is all that some lengths allow.
        let steps = steps.max(if dividend > divisor { 2 } else { 1 });
        let (divisor, quotient) = (self.number(divisor), self.factor(steps));
        let whole = &divisor * &quotient + self.remainder(&divisor);
        let Worked { operand, factor, whole, rows, .. } =
            self.worked(Operation::Division, Some(divisor), quotient, whole);
        (whole.len() == dividend).then_some([vec![whole, operand?, factor], rows].concat())
    }

    fn root(&mut self, radicand: usize) -> Option<Vec<Number>> {
        let root = self.number(radicand.div_ceil(2));
        let whole = &root * &root + self.remainder(&(&root * 2u8 + 1u8));
        let Worked { factor, whole, rows, .. } = self.worked(Operation::Root(2), None, root, whole);
        (whole.len() == radicand).then(|| [vec![whole, factor], rows].concat())
    }

    /// The working. A remainder of 0 gets no row, as in a printed skeleton.
    fn worked(
        &self,
        operation: Operation,
        operand: Option<BigUint>,
        factor: BigUint,
        whole: BigUint,
    ) -> Worked<Number> {
        let headline = Worked { operation, operand, factor, whole, rows: Vec::new() };
        let (mut worked, _) = headline.calculate(self.base);
        worked.rows.pop_if(|last| *last == [0]);
        worked
    }
}

/// A digit 0 or 1 makes a row that is empty or a copy. The smallest bases have too few others.
fn least_in_factor(base: u32) -> u8 {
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
