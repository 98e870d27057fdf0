//! Multiplies two words column by column, under every assignment, against many results at once.
//!
//! The results are sorted by their letters from the right. Those passed to a column have the same
//! letters in all the columns before it, and those columns add up under the digits given so far.

use crate::error::Result;
use crate::find::tables::Steps;
use crate::puzzle::{Digits, all_digits, digits_in};
use crate::runtime::{Ticker, Watch};

pub(super) struct PossibleResult<'a> {
    pub word: usize,
    /// From the right.
    pub letters: &'a [usize],
    pub solutions: u64,
}

pub(super) struct ProductWalk<'a> {
    factors: [&'a [usize]; 2],
    base: u32,
    /// By letter. All are `None` between counts.
    digits: Vec<Option<u8>>,
    ticker: Ticker,
    steps: Steps,
}

impl<'a> ProductWalk<'a> {
    pub fn new(base: u32, alphabet: usize, watch: &Watch) -> Self {
        let digits = vec![None; alphabet];
        ProductWalk { factors: [&[], &[]], base, digits, ticker: Ticker::new(watch), steps: 0 }
    }

    /// Counts the solutions of each of `results` as the product of `factors`, and returns what
    /// that cost.
    pub fn count(
        &mut self,
        factors: [&'a [usize]; 2],
        results: &mut [PossibleResult],
    ) -> Result<Steps> {
        self.factors = factors;
        self.steps = 0;
        self.column(0, 0, all_digits(self.base), results)?;
        Ok(self.steps)
    }

    fn column(
        &mut self,
        column: usize,
        carry: u32,
        free: Digits,
        results: &mut [PossibleResult],
    ) -> Result<()> {
        self.ticker.advance(results.len())?;
        self.steps += 1 + results.len() as Steps / 8;
        if let Some(letter) = self.open_letter(column) {
            for digit in digits_in(free) {
                self.digits[letter] = Some(digit);
                self.column(column, carry, free ^ 1 << digit, results)?;
            }
            self.digits[letter] = None;
            return Ok(());
        }
        let sum = carry + self.products_in(column);
        let digit = (sum % self.base) as u8;
        let carry = sum / self.base;
        for alike in results.chunk_by_mut(|a, b| a.letters.get(column) == b.letters.get(column)) {
            let Some(&letter) = alike[0].letters.get(column) else {
                // The result has ended, and no column past its end has products in it.
                if sum == 0 && !self.has_leading_zero(alike[0].letters) {
                    alike[0].solutions += 1;
                }
                continue;
            };
            match self.digits[letter] {
                Some(known) if known == digit => self.column(column + 1, carry, free, alike)?,
                None if free & 1 << digit != 0 => {
                    self.digits[letter] = Some(digit);
                    self.column(column + 1, carry, free ^ 1 << digit, alike)?;
                    self.digits[letter] = None;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A letter of a factor that stands in this column and has no digit yet.
    fn open_letter(&self, column: usize) -> Option<usize> {
        let mut letters = self.factors.iter().filter_map(|factor| factor.get(column).copied());
        letters.find(|&letter| self.digits[letter].is_none())
    }

    /// The total of the products of two digits whose places add up to `column`.
    fn products_in(&self, column: usize) -> u32 {
        let [first, second] = self.factors;
        let mut total = 0;
        for (place, &letter) in first.iter().enumerate().take(column + 1) {
            if let Some(&other) = second.get(column - place) {
                total += self.digit(letter) * self.digit(other);
            }
        }
        total
    }

    fn has_leading_zero(&self, result: &[usize]) -> bool {
        let [first, second] = self.factors;
        let mut leads = [first, second, result].into_iter().filter_map(|word| word.last());
        leads.any(|&letter| self.digit(letter) == 0)
    }

    fn digit(&self, letter: usize) -> u32 {
        self.digits[letter].unwrap_or(0).into()
    }
}
