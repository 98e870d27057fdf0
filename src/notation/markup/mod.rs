//! The lexer: from the lines of the source to the lines that they print.
//!
//! It runs once, and is the only stage that leaves anything out unclaimed: comments, and the markup of
//! LaTeX, Markdown and HTML. Markup that it does not know is an error. Each character that comes out
//! knows its place in the source. A line that was only markup comes out empty, and ends a paragraph.

mod latex;
mod markdown;
mod spelling;
mod table;
mod web;

use latex::delimiters;

use super::line::{Glyph, Line, is_symbol, plain};
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::Rules;

/// A line as it prints. If its markup cannot be read, it is the first line of that, as typed.
pub(super) struct Lexed {
    pub line: Line,
    pub fault: Option<Error>,
}

#[derive(Default)]
pub(super) struct Lexer {
    /// How many LaTeX environments are open.
    depth: usize,
    is_in_display: bool,
    /// The lines of an open environment; or else lines with bars, which may be a table.
    lines: Vec<Line>,
    bytes: usize,
    finished: Vec<Lexed>,
}

impl Lexer {
    /// The number of the first line that is held back.
    pub fn first_unfinished(&self) -> Option<usize> {
        self.lines.first().map(|line| line.number)
    }

    /// Hands over the lines that are finished.
    pub fn drain(&mut self) -> impl Iterator<Item = Lexed> {
        self.finished.drain(..)
    }

    /// Fails if what is open has grown too large.
    pub fn add(&mut self, line: Line, rules: &Rules) -> Result<()> {
        let line = markdown::without_quote_marks(line);
        if self.depth == 0 && line.text.trim_start().starts_with('{') {
            self.finish(rules);
            self.add_json(line);
            return Ok(());
        }
        // A table's heading may be `#`.
        let is_table_row = line.text.trim_start().starts_with('|');
        let Some(line) = (if is_table_row { Some(line) } else { without_comment(line, rules) })
        else {
            return Ok(());
        };
        match web::lines(&line, rules) {
            None => self.add_printed(line, rules),
            Some(lines) if lines.is_empty() => self.add_printed(Line::empty(line.number), rules),
            Some(lines) => lines.into_iter().try_for_each(|line| self.add_printed(line, rules)),
        }
    }

    /// A line of an object has no markup, and `#` starts a comment only after the last brace.
    pub fn add_json(&mut self, mut line: Line) {
        if let Some(brace) = line.text.rfind('}')
            && line.text[brace + 1..].trim_start().starts_with('#')
        {
            line.text.truncate(brace + 1);
        }
        self.finished.push(Lexed { line, fault: None });
    }

    fn add_printed(&mut self, line: Line, rules: &Rules) -> Result<()> {
        if self.depth > 0 || line.text.contains("\\begin") {
            if self.depth == 0 {
                self.finish(rules);
            }
            self.depth = delimiters::depth_after(self.depth, &line.text);
            self.hold(line)?;
            if self.depth == 0 {
                let lines = self.release();
                self.add_latex(lines, rules);
            }
        } else if markdown::has_bar(&line.text) {
            self.hold(line)?;
        } else {
            self.finish(rules);
            self.add_alone(line, rules);
        }
        Ok(())
    }

    fn add_alone(&mut self, line: Line, rules: &Rules) {
        self.is_in_display &= !line.text.trim().is_empty();
        if markdown::is_fence(&line.text) {
            self.end_paragraph(line.number);
        } else if delimiters::is_latex(&line, rules) {
            self.add_latex(vec![line], rules);
        } else {
            self.give(line, rules);
        }
    }

    fn add_latex(&mut self, mut lines: Vec<Line>, rules: &Rules) {
        let rows = latex::read(Line::joined(&lines), self.is_in_display, rules);
        for line in &lines {
            self.is_in_display = delimiters::is_display_open(self.is_in_display, &line.text);
        }
        self.give_rows(lines.swap_remove(0), rows, rules);
    }

    fn hold(&mut self, line: Line) -> Result<()> {
        self.bytes += line.text.len() + 1;
        self.lines.push(line);
        limits::PUZZLE_BYTES.check(self.bytes)
    }

    fn release(&mut self) -> Vec<Line> {
        self.bytes = 0;
        std::mem::take(&mut self.lines)
    }

    /// Reads whatever is open.
    pub fn finish(&mut self, rules: &Rules) {
        let mut lines = self.release();
        if std::mem::take(&mut self.depth) > 0 {
            self.add_latex(lines, rules);
        } else if !lines.is_empty() && markdown::is_table(&lines) {
            let rows = markdown::read_table(&lines, rules);
            self.give_rows(lines.swap_remove(0), rows, rules);
        } else {
            lines.into_iter().for_each(|line| self.add_alone(line, rules));
        }
    }

    fn give_rows(&mut self, first: Line, rows: Result<Vec<Vec<Glyph>>>, rules: &Rules) {
        let rows = match rows {
            Ok(rows) => rows,
            Err(error) => return self.finished.push(Lexed { line: first, fault: Some(error) }),
        };
        for row in rows {
            match Line::of_glyphs(row) {
                Some(line) => self.give(line, rules),
                None => self.end_paragraph(first.number),
            }
        }
    }

    fn give(&mut self, line: Line, rules: &Rules) {
        let mut line = spelling::standard(markdown::without_inline_marks(line, rules), rules);
        line.trim_end();
        self.finished.push(Lexed { line, fault: None });
    }

    fn end_paragraph(&mut self, number: usize) {
        self.finished.push(Lexed { line: Line::empty(number), fault: None });
    }
}

/// `None` if the line is only a comment, which ends no paragraph. A `#` that touches a word starts
/// no comment, as in `Clue #1` or `9#`.
fn without_comment(line: Line, rules: &Rules) -> Option<Line> {
    let is_word = |symbol: char| is_symbol(plain(symbol), rules);
    let mut marks = line.text.match_indices(['#', '＃']).filter(|_| !rules.is_blank('#'));
    let comment = marks.find(|&(at, mark)| {
        !line.text[..at].ends_with(is_word) && !line.text[at + mark.len()..].starts_with(is_word)
    });
    match comment {
        Some((at, _)) => line.part(0..at),
        None => Some(line),
    }
}
