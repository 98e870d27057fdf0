//! Lists the values of each word with their prime factors, less those that cannot be balanced.

use std::collections::HashMap;

use itertools::Itertools;

use super::factor::Factor;
use crate::error::Result;
use crate::puzzle::{Cell, Digits, Model, digits_in};
use crate::runtime::Watch;

/// Dropping one word's values can strand another's, but later rounds drop very few.
const ROUNDS: usize = 3;
/// Far more than the rounding error of a sum of logarithms, so no value is dropped by rounding.
const MARGIN: f64 = 1e-6;

pub(super) struct ValueRow {
    /// For the table's unknowns.
    pub digits: Vec<u8>,
    logarithm: f64,
    /// Each prime factor with its exponent.
    pub primes: Vec<(u32, i64)>,
}

/// The values of one word, in the order of their digits.
pub(super) struct ValueTable {
    pub unknowns: Vec<usize>,
    pub power: i64,
    pub rows: Vec<ValueRow>,
}

/// `None` if a word is left with no value.
pub(super) fn tables(
    factors: &[Factor],
    model: &Model,
    domains: &[Digits],
    watch: &Watch,
) -> Result<Option<Vec<ValueTable>>> {
    let mut tables = Vec::new();
    for factor in factors {
        // Letters that other words share are decided first, so they go near the root of the trie.
        let sharing =
            |unknown| factors.iter().filter(|one| one.unknowns().contains(&unknown)).count();
        let unknowns = factor.unknowns().sorted_by_key(|&one| std::cmp::Reverse(sharing(one)));
        let unknowns = unknowns.collect_vec();
        let mut rows = Vec::new();
        let word = WordValues { word: &factor.word, unknowns: &unknowns, model, domains, watch };
        word.list(&mut Vec::new(), &mut rows)?;
        tables.push(ValueTable { unknowns, power: factor.power, rows });
    }
    for _ in 0..ROUNDS {
        watch.check()?;
        if tables.iter().any(|table| table.rows.is_empty()) {
            return Ok(None);
        }
        drop_unbalanced(&mut tables);
    }
    Ok(Some(tables).filter(|tables| tables.iter().all(|table| !table.rows.is_empty())))
}

/// What it takes to list the values of one word.
struct WordValues<'a> {
    word: &'a [Cell],
    /// In the order of a row's digits.
    unknowns: &'a [usize],
    model: &'a Model,
    domains: &'a [Digits],
    watch: &'a Watch,
}

impl WordValues<'_> {
    /// Adds the rows that start with `digits`.
    fn list(&self, digits: &mut Vec<u8>, rows: &mut Vec<ValueRow>) -> Result<()> {
        let Some(&next) = self.unknowns.get(digits.len()) else {
            let value = self.value(digits);
            rows.push(ValueRow {
                digits: digits.clone(),
                logarithm: f64::from(value).ln(),
                primes: factorise(value),
            });
            return if rows.len().is_multiple_of(256) { self.watch.check() } else { Ok(()) };
        };
        let fixed = self.unknowns.iter().copied().zip(digits.iter().copied());
        let free = self.domains[next] & !self.model.digits_taken(next, fixed);
        for digit in digits_in(free) {
            digits.push(digit);
            self.list(digits, rows)?;
            digits.pop();
        }
        Ok(())
    }

    fn value(&self, digits: &[u8]) -> u32 {
        let digit = |cell: &Cell| match *cell {
            Cell::Digit(digit) => digit,
            Cell::Unknown(index) => {
                let level = self.unknowns.iter().position(|&one| one == usize::from(index));
                level.map_or(0, |level| digits[level])
            }
        };
        self.word.iter().fold(0, |value, cell| value * self.model.base + u32::from(digit(cell)))
    }
}

impl ValueTable {
    /// The least and the most that it adds to the logarithm of the whole product.
    fn logarithms(&self) -> (f64, f64) {
        let all = self.rows.iter().map(|row| row.logarithm * self.power as f64);
        all.minmax().into_option().unwrap_or_default()
    }

    fn side(&self) -> usize {
        usize::from(self.power < 0)
    }
}

fn factorise(mut value: u32) -> Vec<(u32, i64)> {
    let mut primes = Vec::new();
    for divisor in [2].into_iter().chain((3..=u32::from(u16::MAX)).step_by(2)) {
        if divisor * divisor > value {
            break;
        }
        let mut exponent = 0;
        while value.is_multiple_of(divisor) {
            value /= divisor;
            exponent += 1;
        }
        if exponent > 0 {
            primes.push((divisor, exponent));
        }
    }
    if value > 1 {
        primes.push((value, 1));
    }
    primes
}

/// Drops each value that is too large or too small, or has more of a prime than the other side can.
fn drop_unbalanced(tables: &mut [ValueTable]) {
    let mut most_on_side: [HashMap<u32, i64>; 2] = Default::default();
    for table in tables.iter() {
        let own =
            table.rows.iter().flat_map(|row| row.primes.iter().copied()).into_grouping_map().max();
        for (prime, exponent) in own {
            *most_on_side[table.side()].entry(prime).or_default() += exponent * table.power.abs();
        }
    }
    let ranges = tables.iter().map(ValueTable::logarithms).collect_vec();
    let least: f64 = ranges.iter().map(|(least, _)| least).sum();
    let most: f64 = ranges.iter().map(|(_, most)| most).sum();
    for (table, (own_least, own_most)) in tables.iter_mut().zip(ranges) {
        let power = table.power;
        let opposite = &most_on_side[1 - table.side()];
        let is_matched = |&(prime, exponent): &(u32, i64)| {
            opposite.get(&prime).is_some_and(|&most| exponent * power.abs() <= most)
        };
        table.rows.retain(|row| {
            let own = row.logarithm * power as f64;
            let may_balance = least - own_least + own <= MARGIN && most - own_most + own >= -MARGIN;
            may_balance && row.primes.iter().all(is_matched)
        });
    }
}
