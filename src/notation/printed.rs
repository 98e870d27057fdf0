//! A word where it stands in the text, and whether such words line up.

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

use super::line::Line;
use super::print::Shown;
use crate::alphabet::emoji;
use crate::error::{Error, Result};
use crate::message::Message;
use crate::puzzle::{Builder, Cell, Letter, Role};

#[derive(Clone, Debug)]
pub(super) struct Printed<'a> {
    pub line: &'a Line,
    pub symbols: Vec<Letter>,
    /// The code point of the line at which each symbol starts, in rising order.
    pub at: Vec<usize>,
    /// How many zeros follow it that are not printed, as a dividend has under a decimal quotient.
    pub zeros: usize,
    /// It is the places of a decimal with no whole part, so it may start with 0.
    pub follows_point: bool,
}

impl<'a> Printed<'a> {
    pub fn empty(line: &'a Line) -> Self {
        Printed { line, symbols: Vec::new(), at: Vec::new(), zeros: 0, follows_point: false }
    }

    pub fn push(&mut self, symbol: Letter, at: usize) {
        self.symbols.push(symbol);
        self.at.push(at);
    }

    pub fn start(&self) -> usize {
        self.at.first().copied().unwrap_or_default()
    }

    pub fn locate(&self, error: Error) -> Error {
        self.line.locate(self.start(), error)
    }

    pub fn error(&self, message: impl Into<Message>) -> Error {
        self.locate(Error::input(message))
    }

    pub fn text(&self) -> String {
        self.symbols.iter().copied().collect()
    }

    pub fn remove(&mut self, index: usize) {
        self.symbols.remove(index);
        self.at.remove(index);
    }

    /// Adds the word to the puzzle, and gives the layout its slots.
    pub fn register(&self, builder: &mut Builder, role: Role) -> Result<Shown> {
        let registered = if self.follows_point {
            builder.places(self.symbols.iter().copied(), role)
        } else {
            builder.word(self.symbols.iter().copied(), role)
        };
        let mut cells =
            registered.map_err(|(index, error)| self.line.locate(self.at[index], error))?;
        if let Some(layout) = &mut builder.layout {
            layout.bind(self.line.number, &self.at, &cells);
        }
        let mut symbols = self.symbols.clone();
        symbols.resize(symbols.len() + self.zeros, '0'.into());
        cells.resize(symbols.len(), Cell::Digit(0));
        Ok(Shown { symbols, cells })
    }

    /// The distance from each symbol to the next, in which an emoji counts as one character.
    fn steps(&self) -> impl Iterator<Item = usize> {
        let starts = self.at.iter().tuple_windows().zip(&self.symbols);
        starts.map(|((left, right), symbol)| right - left + 1 - symbol.code_points())
    }

    pub fn is_evenly_spaced(&self) -> bool {
        // A narrow symbol among wide ones may be padded to their width.
        let is_even_by_width = || {
            let columns = Measure::Width.columns(self);
            columns.iter().tuple_windows().map(|(left, right)| right - left).all_equal()
        };
        self.steps().all_equal() || (!self.line.text.is_ascii() && is_even_by_width())
    }

    /// The distance between symbols, if it is the same throughout. A single symbol has pitch 0.
    pub fn pitch(&self) -> Option<usize> {
        self.steps().all_equal().then(|| self.steps().next().unwrap_or(0))
    }

    /// The lengths of the runs of symbols that stand together.
    pub fn groups(&self) -> Vec<usize> {
        let closest = self.steps().min();
        let mut groups = Vec::new();
        let mut length = 1;
        for step in self.steps() {
            if Some(step) == closest {
                length += 1;
            } else {
                groups.push(length);
                length = 1;
            }
        }
        groups.push(length);
        groups
    }
}

const TAB_WIDTH: usize = 8;

/// A way of counting columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Symbols,
    Width,
    /// East Asian fonts draw `□`, `×` and Greek letters wide too.
    EastAsianWidth,
}

impl Measure {
    pub const ALL: [Measure; 3] = [Measure::Symbols, Measure::Width, Measure::EastAsianWidth];

    fn width(self, symbol: Letter) -> usize {
        match self {
            Measure::Symbols => 1,
            Measure::Width => symbol.width(),
            Measure::EastAsianWidth if emoji::is_pictograph(symbol.first()) => 2,
            Measure::EastAsianWidth => symbol.first().width_cjk().unwrap_or(1),
        }
    }

    /// The column in which each character ends. Those of one emoji all end together.
    pub fn ends(self, text: &str) -> Vec<usize> {
        let mut ends = Vec::new();
        let mut column = 0;
        for symbol in Letter::split(text) {
            column +=
                if symbol == '\t' { TAB_WIDTH - column % TAB_WIDTH } else { self.width(symbol) };
            ends.resize(ends.len() + symbol.code_points(), column);
        }
        ends
    }

    /// The column in which each symbol of the word ends.
    pub fn columns(self, word: &Printed) -> Vec<usize> {
        let ends = self.ends(&word.line.text);
        let mut columns: Vec<usize> = word.at.iter().map(|&index| ends[index]).collect();
        let pitch = if let [.., before, last] = columns[..] { last - before } else { 1 };
        let end = columns.last().copied().unwrap_or_default();
        columns.extend((1..=word.zeros).map(|count| end + count * pitch));
        columns
    }

    /// How many places each row ends left of the end of `whole`, if every row stands under
    /// symbols of `whole`.
    pub fn shifts<'a>(
        self,
        whole: &Printed,
        rows: impl IntoIterator<Item = &'a Printed<'a>>,
    ) -> Option<Vec<usize>> {
        let grid = self.columns(whole);
        let mut shifts = Vec::new();
        for row in rows {
            let columns = self.columns(row);
            let end = grid.binary_search(columns.last()?).ok()? + 1;
            // A row may be longer than a difference's result, and overhang it on the left.
            let overlap = columns.len().min(end);
            if !columns.ends_with(&grid[end - overlap..end]) {
                return None;
            }
            shifts.push(grid.len() - end);
        }
        Some(shifts)
    }

    /// Whether all the rows end where `whole` does.
    pub fn flush_right<'a>(
        self,
        whole: &Printed,
        rows: impl IntoIterator<Item = &'a Printed<'a>>,
    ) -> bool {
        self.shifts(whole, rows).is_some_and(|shifts| shifts.iter().all(|&shift| shift == 0))
    }
}
