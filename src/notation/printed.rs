//! A word where it stands in the text.

use itertools::Itertools;

use super::line::Line;
use super::print::Shown;
use crate::error::{Error, Result};
use crate::message::Message;
use crate::puzzle::{Builder, Role};

#[derive(Clone, Debug)]
pub(super) struct Printed<'a> {
    pub line: &'a Line,
    pub symbols: Vec<char>,
    /// Each symbol's index in the line, in rising order.
    pub at: Vec<usize>,
}

impl<'a> Printed<'a> {
    pub fn empty(line: &'a Line) -> Self {
        Printed { line, symbols: Vec::new(), at: Vec::new() }
    }

    pub fn push(&mut self, symbol: char, at: usize) {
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
        self.symbols.iter().collect()
    }

    /// Adds the word to the puzzle, and gives the layout its slots.
    pub fn register(&self, builder: &mut Builder, role: Role) -> Result<Shown> {
        let cells = builder
            .word(&self.symbols, role)
            .map_err(|(index, error)| self.line.locate(self.at[index], error))?;
        if let Some(layout) = &mut builder.layout {
            layout.bind(self.line.number, &self.at, &cells);
        }
        Ok(Shown { symbols: self.symbols.clone(), cells })
    }

    /// The distance from each symbol to the next.
    fn steps(&self) -> impl Iterator<Item = usize> {
        self.at.iter().tuple_windows().map(|(left, right)| right - left)
    }

    pub fn is_evenly_spaced(&self) -> bool {
        self.steps().all_equal()
    }

    /// The distance between symbols, if it is the same throughout. A single symbol has pitch 0.
    pub fn pitch(&self) -> Option<usize> {
        if !self.is_evenly_spaced() {
            return None;
        }
        Some(self.steps().next().unwrap_or(0))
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
