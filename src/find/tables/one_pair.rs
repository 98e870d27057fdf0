//! Builds one table, by giving two words every value that they can have.
//!
//! Each assignment makes the third number, and so is a solution for exactly one stencil of the
//! third word. The stencils that come up once are the table.

use rustc_hash::FxHashMap;

use super::stencil::Nibbles;
use super::{Pair, Stencil, Steps, TableEntry, TablePurpose, ThirdWord};
use crate::error::Result;
use crate::puzzle::{Digits, all_digits, digits_in};
use crate::runtime::{Ticker, Watch};

/// Each may be a stencil of its own, so a pair with more could take gigabytes. It gets no table.
const MOST_ASSIGNMENTS: Steps = 1 << 23;
/// The size of a stencil that has come up twice. No word is 0.
const SEVERAL: u64 = 0;

/// The entries of the pair's table.
pub(super) fn entries(purpose: TablePurpose, pair: Pair, watch: &Watch) -> Result<Vec<TableEntry>> {
    let mut builder = TableBuilder {
        purpose,
        pair,
        symbols: symbol_count(pair),
        columns: &columns(purpose.third_word, pair),
        sizes: FxHashMap::default(),
        ticker: Ticker::new(watch),
    };
    builder.fill(0, Partial { free: all_digits(purpose.base), ..Partial::default() })?;
    let unique = builder.sizes.into_iter().filter(|&(_, size)| size != SEVERAL);
    Ok(unique.map(|(third, size)| TableEntry::new(third, size)).collect())
}

/// About how many steps `entries` takes.
pub(super) fn cost(purpose: TablePurpose, pair: Pair) -> Steps {
    let base = u64::from(purpose.base);
    let symbols = u64::from(symbol_count(pair));
    let assignments = (base - symbols + 1..=base).product();
    if assignments > MOST_ASSIGNMENTS { Steps::MAX } else { assignments }
}

fn symbol_count(pair: Pair) -> u8 {
    let places = pair.into_iter().flat_map(|word| (0..word.len()).map(move |place| word.at(place)));
    places.max().unwrap_or(0)
}

/// One place of one of the two words.
#[derive(Clone, Copy)]
struct SymbolPlace {
    /// 0 past the word's end. That symbol's digit is always 0.
    symbol: u8,
    /// The digits to try, if the symbol first occurs here; else none.
    choices: Digits,
}

/// A place of each word.
type Column = [SymbolPlace; 2];

fn columns(third_word: ThirdWord, pair: Pair) -> Vec<Column> {
    let [first, second] = pair;
    let count = match third_word {
        ThirdWord::Difference => first.len().max(second.len()),
        ThirdWord::Product => first.len() + second.len(),
    };
    let leads = pair.map(|word| word.at(word.len() - 1));
    let mut is_met = [false; 16];
    let mut place = |word: Stencil, index: usize| {
        let symbol = if index < word.len() { word.at(index) } else { 0 };
        if symbol == 0 || is_met[usize::from(symbol)] {
            return SymbolPlace { symbol, choices: 0 };
        }
        is_met[usize::from(symbol)] = true;
        SymbolPlace { symbol, choices: if leads.contains(&symbol) { !1 } else { !0 } }
    };
    (0..count).map(|index| [place(first, index), place(second, index)]).collect()
}

/// The columns that are worked out so far.
#[derive(Clone, Copy, Default)]
struct Partial {
    /// The digit of each symbol.
    digits: Nibbles,
    /// The symbol of each digit.
    symbols: Nibbles,
    /// The digits that no symbol has.
    free: Digits,
    /// The third number.
    third: Nibbles,
    carry: u32,
}

impl Partial {
    #[inline]
    fn digit(&self, symbol: u8) -> u32 {
        self.digits.at(symbol.into()).into()
    }

    /// Itself with each digit that the place can have.
    #[inline]
    fn branches(self, place: SymbolPlace) -> impl Iterator<Item = Partial> {
        let is_new = place.choices != 0;
        let choices = if is_new { self.free & place.choices } else { 1 };
        digits_in(choices).map(move |digit| {
            if !is_new {
                return self;
            }
            Partial {
                digits: self.digits.with(place.symbol.into(), digit),
                symbols: self.symbols.with(digit.into(), place.symbol),
                free: self.free ^ 1 << digit,
                ..self
            }
        })
    }
}

struct TableBuilder<'a> {
    purpose: TablePurpose,
    pair: Pair,
    symbols: u8,
    columns: &'a [Column],
    /// For each stencil of the third word, the first word's value, or `SEVERAL`.
    sizes: FxHashMap<Stencil, u64>,
    ticker: Ticker,
}

impl TableBuilder<'_> {
    fn fill(&mut self, index: usize, partial: Partial) -> Result<()> {
        self.ticker.tick()?;
        let column = &self.columns[index];
        let is_last = index + 1 == self.columns.len();
        for half in partial.branches(column[0]) {
            for mut next in half.branches(column[1]) {
                let (digit, carry) = self.work_out(index, &next);
                next.carry = carry;
                if index < self.purpose.longest {
                    next.third = next.third.with(index, digit);
                } else if digit != 0 {
                    continue;
                }
                if !is_last {
                    self.fill(index + 1, next)?;
                } else if carry == 0 {
                    self.record(&next);
                }
            }
        }
        Ok(())
    }

    /// The third number's digit in this column, and what is carried or borrowed.
    #[inline]
    fn work_out(&self, index: usize, partial: &Partial) -> (u8, u32) {
        let base = self.purpose.base;
        let (digit, carry) = match self.purpose.third_word {
            ThirdWord::Difference => {
                let first = partial.digit(self.columns[index][0].symbol);
                let second = partial.digit(self.columns[index][1].symbol);
                let borrow = u32::from(first < second + partial.carry);
                (first + borrow * base - second - partial.carry, borrow)
            }
            ThirdWord::Product => {
                let mut total = partial.carry;
                for (right, left) in self.columns.iter().zip(self.columns[..=index].iter().rev()) {
                    total += partial.digit(right[0].symbol) * partial.digit(left[1].symbol);
                }
                (total % base, total / base)
            }
        };
        (digit as u8, carry)
    }

    #[inline]
    fn record(&mut self, solution: &Partial) {
        let mut symbols = solution.symbols;
        let mut count = self.symbols;
        let mut stencil = Stencil::default();
        for place in 0..solution.third.len() {
            let digit = solution.third.at(place).into();
            let known = symbols.at(digit);
            count += u8::from(known == 0);
            let symbol = if known == 0 { count } else { known };
            symbols = symbols.with(digit, symbol);
            stencil = stencil.with(place, symbol);
        }
        let lacks_a_digit = self.purpose.ideal && u32::from(count) < self.purpose.base;
        if stencil.len() == 0 || lacks_a_digit {
            return;
        }
        let first = self.pair[0];
        let base = u64::from(self.purpose.base);
        let size = || {
            let digits = (0..first.len()).rev().map(|place| solution.digit(first.at(place)));
            digits.fold(0, |value, digit| value * base + u64::from(digit))
        };
        self.sizes.entry(stencil).and_modify(|size| *size = SEVERAL).or_insert_with(size);
    }
}
