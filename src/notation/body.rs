//! The arithmetic of a puzzle: lines that one parser takes. Only a system has more than one body.

use super::line::Line;
use super::{grid, one_line, stacked};
use crate::error::Result;
use crate::puzzle::Builder;

/// Which parser takes the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// It has one line, unless that is wrapped.
    Equation,
    Stacked,
    Grid,
}

#[derive(Clone, Debug)]
pub(super) struct Body {
    pub notation: Notation,
    /// Never empty.
    pub lines: Vec<Line>,
}

impl Body {
    pub fn equation(line: Line) -> Body {
        Body { notation: Notation::Equation, lines: vec![line] }
    }

    /// Adds the lines, as they stand, to the puzzle.
    pub fn read(&self, builder: &mut Builder) -> Result<()> {
        match (self.notation, &self.lines[..]) {
            (Notation::Equation, [line]) => one_line::read(line, builder),
            (Notation::Equation, wrapped) => {
                Line::unwrapped(wrapped).map_or(Ok(()), |line| one_line::read(&line, builder))
            }
            (Notation::Stacked, lines) => stacked::read(lines, builder),
            (Notation::Grid, lines) => grid::read(lines, builder),
        }
    }
}
