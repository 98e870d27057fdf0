//! Builds the tables of all the ideal sums whose result and first addend have given lengths.
//!
//! Swapping the addends' digits within a column keeps a sum true, and keeps its number of solutions.
//! So it is enough to list the true sums that have every digit, with each column in one order. That
//! is some thirty times fewer. Those that are alone in their pattern are then swapped every way.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::stencil::MOST_SYMBOLS;
use super::{Pair, Steps, SymbolMap, TableEntry};
use crate::error::Result;
use crate::puzzle::Digits;
use crate::runtime::{Ticker, Watch};

const MOST_COLUMNS: usize = 5;

/// Where a digit stands: three bits for each column. It does not change with a swap.
type Role = u16;
const IN_LONG: Role = 1;
const IN_SHORT: Role = 2;
const IN_RESULT: Role = 4;
/// The roles of all the digits, in order. Two true sums solve the same puzzles if these are equal.
type Roles = [Role; MOST_SYMBOLS];
/// The digits of the long addend, the short one and the result, in each column from the right.
type TrueSum = [[u8; 3]; MOST_COLUMNS];

/// With longer words or fewer digits, ideal sums are too common to hold them all.
pub(super) fn suits(base: u32, length: usize) -> bool {
    length <= MOST_COLUMNS && 2 * length <= base as usize
}

/// The lengths of the words of a pair.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Lengths {
    pub result: usize,
    pub first: usize,
}

/// About how many steps `entries` takes.
pub(super) fn cost(base: u32, lengths: Lengths) -> Steps {
    let base = u64::from(base);
    let full_columns = lengths.first.min(lengths.result);
    let other_columns = lengths.result - full_columns;
    (base * base / 2).pow(full_columns as u32) * base.pow(other_columns as u32) / 8
}

/// The entries of each pair of these lengths, in order.
pub(super) fn entries(
    base: u32,
    lengths: Lengths,
    watch: &Watch,
) -> Result<Vec<(Pair, TableEntry)>> {
    let Lengths { result, first } = lengths;
    let mut entries = Vec::new();
    for second in 1..=result {
        let long = first.max(second);
        if long + 1 < result || long > result {
            continue;
        }
        let shape = Shape { base, lengths: [long, first.min(second), result] };
        let mut lister = Lister {
            columns: &(0..result).map(|column| shape.fillings(column)).collect_vec(),
            sum: TrueSum::default(),
            shape,
            by_roles: FxHashMap::default(),
            ticker: Ticker::new(watch),
        };
        lister.fill(0, 0, 0)?;
        for sum in lister.by_roles.into_values().flatten() {
            shape.add_swaps(&sum, first, &mut entries);
        }
    }
    entries.sort_unstable();
    entries.dedup();
    Ok(entries)
}

/// One way for a column to add up.
#[derive(Clone, Copy)]
struct Filling {
    digits: [u8; 3],
    /// Those digits, but for the zeros past the end of an addend.
    set: Digits,
    carry: usize,
}

#[derive(Clone, Copy)]
struct Shape {
    base: u32,
    /// Of the long addend, the short one and the result.
    lengths: [usize; 3],
}

impl Shape {
    /// A digit that leads a word cannot swap with one that does not, which may be 0.
    fn can_swap(&self, column: usize) -> bool {
        let [long, short, _] = self.lengths;
        column + 1 < short || (long == short && column < short)
    }

    /// The column's fillings, for a carry of 0 and of 1 into it.
    fn fillings(&self, column: usize) -> [Vec<Filling>; 2] {
        let base = self.base as u8;
        let [longs, shorts, results] =
            self.lengths.map(|length| match length.saturating_sub(column) {
                0 => 0..1,
                1 => 1..base,
                _ => 0..base,
            });
        let is_last = column + 1 == self.lengths[2];
        [0, 1].map(|carry_in| {
            let mut fillings = Vec::new();
            for (long, short) in longs.clone().cartesian_product(shorts.clone()) {
                let total = long + short + carry_in;
                let digits = [long, short, total % base];
                let carry = usize::from(total / base);
                let is_swapped = self.can_swap(column) && long > short;
                if is_swapped || !results.contains(&digits[2]) || (is_last && carry > 0) {
                    continue;
                }
                let rows = (0..3).filter(|&row| column < self.lengths[row]);
                let set = rows.fold(0, |set: Digits, row| set | 1 << digits[row]);
                fillings.push(Filling { digits, set, carry });
            }
            fillings
        })
    }

    fn roles(&self, sum: &TrueSum) -> Roles {
        let mut roles = Roles::default();
        for (column, digits) in sum.iter().enumerate() {
            let marks =
                [IN_LONG, if self.can_swap(column) { IN_LONG } else { IN_SHORT }, IN_RESULT];
            for row in 0..3 {
                if column < self.lengths[row] {
                    roles[usize::from(digits[row])] += marks[row] << (3 * column);
                }
            }
        }
        roles[..self.base as usize].sort_unstable();
        roles
    }

    fn add_swaps(&self, sum: &TrueSum, first_length: usize, entries: &mut Vec<(Pair, TableEntry)>) {
        let swappable = (0..MOST_COLUMNS).filter(|&column| self.can_swap(column));
        for columns in swappable.powerset() {
            let mut sum = *sum;
            for column in columns {
                sum[column].swap(0, 1);
            }
            // A digit serves as its own letter.
            let [long, short, result] = [0, 1, 2].map(|row| {
                sum[..self.lengths[row]].iter().map(|digits| usize::from(digits[row])).collect_vec()
            });
            let size =
                result.iter().rev().fold(0, |size, &digit| size * self.base as usize + digit);
            // Addends of one length come in both orders, since all their columns can swap.
            let [first, second] =
                if long.len() == first_length { [long, short] } else { [short, long] };
            let mut symbols = SymbolMap::new();
            let pair = [symbols.name(&result), symbols.name(&first)];
            entries.push((pair, TableEntry::new(symbols.name(&second), size as u64)));
        }
    }
}

struct Lister<'a> {
    shape: Shape,
    columns: &'a [[Vec<Filling>; 2]],
    sum: TrueSum,
    /// The one true sum of each pattern, or `None` if there are several.
    by_roles: FxHashMap<Roles, Option<TrueSum>>,
    ticker: Ticker,
}

impl Lister<'_> {
    fn fill(&mut self, column: usize, carry: usize, seen: Digits) -> Result<()> {
        self.ticker.tick()?;
        let columns_left = self.columns.len() - column - 1;
        let least_seen = self.shape.base.saturating_sub(3 * columns_left as u32);
        for filling in &self.columns[column][carry] {
            let seen = seen | filling.set;
            if seen.count_ones() < least_seen {
                continue;
            }
            self.sum[column] = filling.digits;
            if columns_left > 0 {
                self.fill(column + 1, filling.carry, seen)?;
            } else {
                self.record();
            }
        }
        Ok(())
    }

    fn record(&mut self) {
        let roles = self.shape.roles(&self.sum);
        // Two letters of one role can trade digits, which is a second solution.
        if roles[..self.shape.base as usize].windows(2).all(|pair| pair[0] != pair[1]) {
            self.by_roles.entry(roles).and_modify(|only| *only = None).or_insert(Some(self.sum));
        }
    }
}
