//! Takes off what a puzzle was wrapped in where it was copied from: LaTeX, Markdown, quotation marks.
//!
//! A line that has no markup comes out as it went in. In any other, each character still knows its
//! place in the user's text. A line that was only markup comes out empty, and so ends a paragraph.

mod blanks;
mod commands;
mod delimiters;
mod latex;
mod markdown;
mod table;

use super::line::{Glyph, Line};
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::Rules;

pub(super) enum Unwrapped {
    Line(Line),
    /// Markup that cannot be read, and the line on which it starts.
    Fault(Line, Error),
}

/// Markup that runs over several lines.
#[derive(Default)]
enum Open {
    #[default]
    Nothing,
    Environment {
        depth: usize,
    },
    Table,
}

#[derive(Default)]
pub(super) struct Unwrapper {
    open: Open,
    /// The lines of what is open.
    lines: Vec<Line>,
    bytes: usize,
    finished: Vec<Unwrapped>,
}

impl Unwrapper {
    /// The number of the first line that is held back.
    pub fn first_unfinished(&self) -> Option<usize> {
        self.lines.first().map(|line| line.number)
    }

    /// Hands over the lines that are finished.
    pub fn drain(&mut self) -> impl Iterator<Item = Unwrapped> {
        self.finished.drain(..)
    }

    /// Fails if what is open has grown too large.
    pub fn add(&mut self, line: Line, rules: &Rules) -> Result<()> {
        let number = line.number;
        let mut line = markdown::without_quote_marks(line);
        let is_in_environment = matches!(self.open, Open::Environment { .. });
        if !is_in_environment && line.text.trim_start().starts_with('{') {
            self.finish(rules);
            self.finished.push(Unwrapped::Line(line));
            return Ok(());
        }
        // A table's heading may be `#`.
        if !is_in_environment && markdown::is_table_row(&line.text) {
            self.open = Open::Table;
            return self.hold(line);
        }
        let is_blank = line.text.trim().is_empty();
        if !rules.is_blank('#') {
            line.cut_comment();
        }
        // A comment ends no paragraph.
        if line.text.trim().is_empty() && (!is_blank || is_in_environment) {
            return Ok(());
        }
        let depth = if let Open::Environment { depth } = self.open { depth } else { 0 };
        if depth > 0 || line.text.contains("\\begin") {
            return self.add_to_environment(line, depth, rules);
        }
        self.finish(rules);
        if markdown::is_fence(&line.text) {
            self.end_paragraph(number);
        } else if delimiters::is_latex(&line, rules) {
            let rows = latex::read(line.glyphs(), rules);
            self.give_rows(line, rows, rules);
        } else {
            self.give(line, rules);
        }
        Ok(())
    }

    fn add_to_environment(&mut self, line: Line, depth: usize, rules: &Rules) -> Result<()> {
        if depth == 0 {
            self.finish(rules);
        }
        let depth = delimiters::depth_after(depth, &line.text);
        self.open = Open::Environment { depth };
        self.hold(line)?;
        if depth == 0 {
            self.finish(rules);
        }
        Ok(())
    }

    fn hold(&mut self, line: Line) -> Result<()> {
        self.bytes += line.text.len() + 1;
        self.lines.push(line);
        limits::PUZZLE_BYTES.check(self.bytes)
    }

    /// Reads whatever is open.
    pub fn finish(&mut self, rules: &Rules) {
        let open = std::mem::take(&mut self.open);
        let mut lines = std::mem::take(&mut self.lines);
        self.bytes = 0;
        let rows = match open {
            Open::Nothing => return,
            Open::Environment { .. } => latex::read(Line::joined(&lines), rules),
            Open::Table => markdown::read_table(&lines, rules),
        };
        self.give_rows(lines.swap_remove(0), rows, rules);
    }

    fn give_rows(&mut self, first: Line, rows: Result<Vec<Vec<Glyph>>>, rules: &Rules) {
        match rows {
            Ok(rows) => {
                for row in rows {
                    match Line::of_glyphs(row) {
                        Some(line) => self.give(line, rules),
                        None => self.end_paragraph(first.number),
                    }
                }
            }
            Err(error) => self.finished.push(Unwrapped::Fault(first, error)),
        }
    }

    fn give(&mut self, line: Line, rules: &Rules) {
        let line = blanks::boxed(markdown::without_inline_marks(line, rules), rules);
        self.finished.push(Unwrapped::Line(line));
    }

    fn end_paragraph(&mut self, number: usize) {
        self.finished.push(Unwrapped::Line(Line::new(number, String::new())));
    }
}
