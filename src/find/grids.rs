//! Makes 3 × 3 grids of crossing equations.
//!
//! The four numbers at the top left and the signs fix all the others. A unit is one choice of those
//! four. There are far too many to go through, so they always come in the order of the seed.

use std::ops::{ControlFlow, Range, RangeInclusive};

use itertools::iproduct;
use num_bigint::BigUint;

use super::lettering::Lettering;
use super::run::{self, Finds, UnitSearch, Workload};
use super::{Candidate, Event, Found, Selection};
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::Cell;
use crate::puzzle::check_base;
use crate::puzzle::layout::{Columns, Grid, Row, Symbol};
use crate::random::{Shuffle, scrambled};
use crate::runtime::Watch;
use crate::solve::Options;

const SIGNS: [char; 4] = ['+', '-', '*', '/'];

/// Which grids to make. Start from the default.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridQuery {
    /// 2 to 36; 10 by default.
    pub base: u32,
    /// The lengths of the four words at the top left; 2 or 3 by default.
    pub lengths: RangeInclusive<usize>,
    /// Some of `+`, `-`, `*` and `/`; the first two by default.
    pub operators: Vec<char>,
    /// Only grids in which every digit occurs.
    pub ideal: bool,
    /// Which finds are reported. The search is vast, so it needs a sample or a limit.
    pub selection: Selection,
}

impl Default for GridQuery {
    fn default() -> Self {
        GridQuery {
            base: 10,
            lengths: 2..=3,
            operators: vec!['+', '-'],
            ideal: false,
            selection: Selection::default(),
        }
    }
}

/// Reports every grid of numbers above 0 that has exactly one solution in letters, each once, until
/// `report` breaks. Letters are handed out in reading order. It is used like [`sums`](super::sums).
pub fn grids(
    query: &GridQuery,
    options: &Options,
    report: impl FnMut(Event) -> ControlFlow<()> + Send,
) -> Result<()> {
    let watch = options.watch();
    let numbers = numbers_of(&query.lengths, check_base(query.base)?)?;
    if query.operators.is_empty() || !query.operators.iter().all(|sign| SIGNS.contains(sign)) {
        return Err(Error::usage("the operators of a grid are some of +, -, * and /"));
    }
    let choices = numbers.end - numbers.start;
    let count = choices.pow(4);
    let shuffle = Shuffle::new(count, query.selection.seed);
    let corner_at = |place| {
        let index = shuffle.at(place);
        [0, 1, 2, 3].map(|cell| numbers.start + index / choices.pow(cell) % choices)
    };
    let work = Workload::dealt((0..count).map(corner_at), count as f64);
    let new_searcher = |watch| GridSearch { query, watch };
    run::search(work, &query.selection, options, &watch, new_searcher, report)
}

fn numbers_of(lengths: &RangeInclusive<usize>, base: u32) -> Result<Range<u64>> {
    let lengths = 1.max(*lengths.start())..=*lengths.end();
    if lengths.is_empty() {
        return Err(Error::usage("the words of a grid need a length of 1 or more"));
    }
    let power = |exponent: usize| u64::from(base).checked_pow(exponent.try_into().ok()?);
    let (Some(start), Some(end)) = (power(lengths.start() - 1), power(*lengths.end())) else {
        return Err(limits::GRID_NUMBERS.error());
    };
    limits::GRID_NUMBERS.check((end - start).try_into().unwrap_or(usize::MAX))?;
    Ok(start..end)
}

struct GridSearch<'a> {
    query: &'a GridQuery,
    watch: Watch,
}

/// An equation's sign and result.
#[derive(Clone, Copy)]
struct SignAndResult {
    sign: char,
    value: u64,
}

/// A grid that is true.
struct NumberGrid {
    numbers: [[u64; 3]; 3],
    row_signs: [char; 3],
    column_signs: [char; 3],
}

impl UnitSearch<[u64; 4]> for GridSearch<'_> {
    fn search(&mut self, corner: [u64; 4], finds: &mut Finds) -> Result<()> {
        let mut grids = self.completions(corner);
        // A sample takes the first find, which would otherwise have the same signs every time.
        if !grids.is_empty() {
            let noise = corner.iter().fold(0, |noise, number| scrambled(noise ^ number));
            let start = (noise % grids.len() as u64) as usize;
            grids.rotate_left(start);
        }
        for grid in grids {
            finds.add_if_some(self.confirm(&grid)?);
        }
        Ok(())
    }
}

impl GridSearch<'_> {
    /// The whole results above 0 that the operators give.
    fn outcomes(&self, left: u64, right: u64) -> impl Iterator<Item = SignAndResult> + Clone {
        let signs = SIGNS.into_iter().filter(|sign| self.query.operators.contains(sign));
        signs.filter_map(move |sign| {
            let value = match sign {
                '+' => left.checked_add(right)?,
                '-' if left > right => left - right,
                '*' => left.checked_mul(right)?,
                '/' if left.is_multiple_of(right) => left / right,
                _ => return None,
            };
            Some(SignAndResult { sign, value })
        })
    }

    fn completions(&self, [a, b, c, d]: [u64; 4]) -> Vec<NumberGrid> {
        let mut grids = Vec::new();
        let rows = iproduct!(self.outcomes(a, b), self.outcomes(c, d));
        let columns = iproduct!(self.outcomes(a, c), self.outcomes(b, d));
        for ((top, middle), (left, centre)) in iproduct!(rows, columns) {
            let bottoms = self.outcomes(left.value, centre.value);
            for (bottom, right) in iproduct!(bottoms, self.outcomes(top.value, middle.value)) {
                if bottom.value == right.value {
                    grids.push(NumberGrid {
                        numbers: [
                            [a, b, top.value],
                            [c, d, middle.value],
                            [left.value, centre.value, right.value],
                        ],
                        row_signs: [top.sign, middle.sign, bottom.sign],
                        column_signs: [left.sign, centre.sign, right.sign],
                    });
                }
            }
        }
        grids
    }

    fn confirm(&self, grid: &NumberGrid) -> Result<Option<Found>> {
        let base = self.query.base;
        let mut lettering = Lettering::empty(base);
        let mut spell = |number: u64| -> Row {
            let digits = BigUint::from(number).to_radix_be(base);
            let symbol =
                |digit| Symbol { shown: lettering.letter_for(digit), cell: Cell::Digit(digit) };
            digits.into_iter().map(symbol).collect()
        };
        let words = grid.numbers.map(|row| row.map(&mut spell));
        if self.query.ideal && !lettering.is_complete() {
            return Ok(None);
        }
        let grid = Grid { words, row_signs: grid.row_signs, column_signs: grid.column_signs };
        Candidate::layout(Columns::of_grid(&grid).text(), base).if_unique_as_made(&self.watch)
    }
}
