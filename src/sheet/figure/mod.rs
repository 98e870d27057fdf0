//! A puzzle set out in rows and cells.
//!
//! Invariant: a figure is drawn from the typed layouts, and says what the puzzle says and no more.
//! What has no safe layout in columns stays on its one line.

mod lighting;
mod typeset;

use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::html;
use crate::puzzle::layout::drawn;
use crate::puzzle::{Puzzle, Solution};
use lighting::Anchor;

/// A puzzle or a solution, typeset. It displays as text for a fixed-width font.
///
/// ```
/// let puzzle: cryptarith::Puzzle = "TO + GO = OUT".parse()?;
/// let figure = puzzle.figure();
/// assert_eq!(figure.to_string(), "   TO\n+  GO\n-----\n  OUT");
/// assert_eq!(figure.blocks[0].rows[2][2].name.as_deref(), Some("O"));
/// assert!(figure.html().contains("<td>U</td>"));
/// # Ok::<(), cryptarith::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// One for each equation or condition that is written out, or one for a whole grid.
    pub blocks: Vec<Block>,
    /// What a solver must be told besides: the caption, any unusual rule, and the givens.
    pub terms: Vec<String>,
    #[serde(skip)]
    anchors: Vec<Anchor>,
}

/// A part of a figure that stands on its own.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Block {
    /// How its cells are to be set.
    pub kind: BlockKind,
    /// From the top, and each from the left.
    pub rows: Vec<Vec<Cell>>,
    /// Its last row is a total, and each row between that and the first starts with its sign.
    #[serde(skip)]
    pub(super) is_sum: bool,
}

/// How the cells of a block are to be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BlockKind {
    /// As a table, whose rows are all as long. `)`, `√` and `∛` are the brackets of a working.
    Columns,
    /// As one line, which may wrap at its spaces.
    Line,
}

/// One symbol of a figure: a letter, blank, digit, sign or space.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// What it shows. In a solution's figure, that is a digit for each letter and blank.
    pub text: String,
    /// The letter or blank that it stands for, as [steps](crate::explain::Left::name) name it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A line is drawn over it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rule_above: bool,
    /// A line is drawn under it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rule_below: bool,
    /// It is a blank with no symbol of its own, which is drawn as a box.
    #[serde(skip)]
    pub(super) is_box: bool,
}

/// What is drawn for a cell on paper.
pub(super) enum Glyph<'a> {
    Text(&'a str),
    /// With what is written in it.
    Box(&'a str),
}

impl Cell {
    pub(super) fn sign(symbol: char) -> Cell {
        Cell {
            text: symbol.into(),
            name: None,
            rule_above: false,
            rule_below: false,
            is_box: false,
        }
    }

    /// Its text, unless it stands for an unknown, whose symbol may look like a sign.
    pub(super) fn sign_text(&self) -> Option<&str> {
        self.name.is_none().then_some(&self.text)
    }

    pub(super) fn is_empty_box(&self) -> bool {
        self.is_box && matches!(self.text.as_str(), "?" | "□")
    }

    pub(super) fn glyph(&self) -> Glyph<'_> {
        match self.sign_text() {
            Some("-") => Glyph::Text("−"),
            Some("*") => Glyph::Text("×"),
            _ if self.is_empty_box() => Glyph::Box(""),
            _ if self.is_box => Glyph::Box(&self.text),
            _ => Glyph::Text(&self.text),
        }
    }
}

impl Puzzle {
    /// The puzzle, typeset as it was read. It gives no digit away but the givens.
    pub fn figure(&self) -> Figure {
        typeset::figure(self, None)
    }
}

impl Solution {
    /// Its puzzle's [figure](Puzzle::figure), with the digits filled in.
    pub fn figure(&self) -> Figure {
        typeset::figure(self.puzzle(), Some(self.digits()))
    }
}

impl Figure {
    /// An HTML element with its own styles and no script, to put in a page or a notebook.
    pub fn html(&self) -> String {
        html::fragment(self)
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.blocks.iter().format("\n\n"))?;
        self.terms.iter().try_for_each(|term| write!(f, "\n{term}"))
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // If any symbol takes two columns of a terminal, all are made to, so that the rows line up.
        let has_wide = self.rows.iter().flatten().any(|cell| cell.text.width() > 1);
        let width = if has_wide && self.kind == BlockKind::Columns { 2 } else { 1 };
        let look = |cell: &Cell| (cell.text.clone(), cell.rule_above, cell.rule_below);
        f.write_str(&drawn(&self.rows, width, look))
    }
}
