//! A linear equation, read a column at a time from the right.

use std::borrow::Cow;

use num_traits::ToPrimitive;

use crate::puzzle::{Cell, Comparison, Expr, Relation};

/// A word may be multiplied by a printed number up to this, as in `3 * TWO = SIX`.
const MOST_FACTOR: i32 = 1 << 20;

/// Words, each times a factor, that add up to 0.
pub(super) struct Sum<'a> {
    words: Vec<(i32, Cow<'a, [Cell]>)>,
    /// How many columns have been read.
    column: usize,
}

impl<'a> Sum<'a> {
    /// `None` unless the relation is such an equation.
    pub fn new(relation: &'a Relation, base: u32) -> Option<Sum<'a>> {
        if relation.comparison != Comparison::Equal {
            return None;
        }
        let mut sum = Sum { words: Vec::new(), column: 0 };
        sum.add(1, &relation.left, base)?;
        sum.add(-1, &relation.right, base)?;
        Some(sum)
    }

    fn add(&mut self, factor: i32, expr: &'a Expr, base: u32) -> Option<()> {
        match expr {
            Expr::Word(word) => self.words.push((factor, word.into())),
            Expr::Constant(value) => {
                let (sign, digits) = value.to_radix_be(base);
                let factor = if sign == num_bigint::Sign::Minus { -factor } else { factor };
                self.words.push((factor, digits.into_iter().map(Cell::Digit).collect()));
            }
            Expr::Sum(terms) => {
                for (sign, term) in terms {
                    self.add(factor * sign.factor() as i32, term, base)?;
                }
            }
            Expr::Product(factors) => {
                let [a, b] = &factors[..] else { return None };
                let (times, other) =
                    printed(a, base).zip(Some(b)).or(printed(b, base).zip(Some(a)))?;
                let factor = factor.checked_mul(times);
                let small = factor.filter(|one| (-MOST_FACTOR..=MOST_FACTOR).contains(one))?;
                self.add(small, other, base)?;
            }
            _ => return None,
        }
        Some(())
    }

    /// The length of its longest word.
    pub fn columns(&self) -> usize {
        self.words.iter().map(|(_, word)| word.len()).max().unwrap_or(0)
    }

    /// The cells of the next column, with their factors. There are none once the words have ended.
    pub fn next_column(&mut self) -> impl Iterator<Item = (i32, Cell)> {
        self.column += 1;
        let column = self.column;
        self.words.retain(|(_, word)| word.len() >= column);
        self.words.iter().map(move |(factor, word)| (*factor, word[word.len() - column]))
    }
}

/// The value of a small number that has no unknowns.
fn printed(expr: &Expr, base: u32) -> Option<i32> {
    match expr {
        Expr::Constant(value) => value.to_i32(),
        Expr::Word(word) => word.iter().try_fold(0i32, |value, cell| match *cell {
            Cell::Digit(digit) => value.checked_mul(base as i32)?.checked_add(digit.into()),
            Cell::Unknown(_) => None,
        }),
        _ => None,
    }
}
