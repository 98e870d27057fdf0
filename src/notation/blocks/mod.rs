//! Groups lines into blocks: stacks, grids and objects, which it claims, and the text round them.
//!
//! Blocks come out in the order of the text, as soon as it is known what they are. An equation or a
//! JSON object is known by its last line. Any other line waits until its neighbours show what it is:
//! in `crossing` if it may be part of a grid, else in `run`, and after a blank line in `spaced`.

mod abreast;
mod class;
mod crossing;
mod margin;
mod run;
mod spaced;
mod stack;
mod text;

use std::sync::Arc;

use class::{classify, is_division_headline};
use crossing::{Crossing, Progress};
use spaced::Spaced;

use super::body::Notation;
use super::claim::Claim;
use super::english::is_listed;
use super::grid;
use super::line::Line;
use super::names::is_equation;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::Rules;

/// A question is looked for in this many lines, which leaves room for its choices.
const MOST_QUESTION_LINES: usize = 8;

/// More than this many puzzles side by side are left on their line, to be refused there.
const MOST_ABREAST: usize = 64;

/// What lines are grouped into.
pub(super) enum Block {
    /// A line that is in no stack: equations, sentences, a title. A wrapped one is joined up.
    Text(Line),
    /// An equation that is printed beside the one before.
    Beside(Line),
    /// Words in the margin of the last stack.
    Aside(Line),
    /// What needs no reading as text: a stack, an object, a label, a margin.
    Claimed(Claim),
    /// More lines of the last equation, which make it a body in this notation.
    Rest(Notation, Vec<Line>),
    /// How the last stack was read.
    Note(&'static str),
    ParagraphEnd,
}

/// The last block, as far as the lines under it may go on with it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Above {
    #[default]
    Other,
    Equation,
    /// `DIVIDEND : DIVISOR = QUOTIENT`, with no blank line since.
    Division,
}

#[derive(Default)]
pub(super) struct Grouper {
    rules: Arc<Rules>,
    above: Above,
    /// Adjacent lines that may make a stacked puzzle, or an unfinished JSON object.
    run: Vec<Line>,
    spaced: Spaced,
    crossing: Option<Crossing>,
    /// Above 0 exactly when `run` is JSON.
    open_braces: usize,
    /// The size so far of the puzzle that is being read.
    bytes: usize,
    finished: Vec<Block>,
}

impl Grouper {
    pub fn new(rules: Arc<Rules>) -> Self {
        Grouper { rules, ..Grouper::default() }
    }

    pub fn is_in_json(&self) -> bool {
        self.open_braces > 0
    }

    /// Fails if the puzzle has grown too large.
    pub fn add(&mut self, line: Line) -> Result<()> {
        self.bytes += line.text.len() + 1;
        let text = line.text.trim_start();
        if self.is_in_json() || text.starts_with('{') {
            self.add_json(line);
        } else {
            self.route(line);
        }
        let bytes = self.bytes;
        if self.first_unfinished().is_none() {
            self.bytes = 0;
        }
        limits::PUZZLE_BYTES.check(bytes.saturating_sub(1))
    }

    /// Records that a line which is one equation has gone by, while no line was waiting.
    pub fn pass_equation(&mut self) {
        self.above = Above::Equation;
    }

    /// Adds a line that cannot be read. Rows just above it must not be solved as if they were whole.
    pub fn add_fault(&mut self, line: Line, error: Error) {
        let mut lines = Vec::new();
        if self.run.iter().all(|line| classify(line, &self.rules).is_some()) {
            lines.append(&mut self.run);
        }
        self.end_all();
        lines.push(line);
        self.finished.push(Block::Claimed(Claim::Fault(lines, error)));
    }

    pub fn finish(&mut self) {
        self.end_all();
        self.finished.push(Block::ParagraphEnd);
    }

    /// Hands over the blocks that are finished.
    pub fn drain(&mut self) -> impl Iterator<Item = Block> {
        self.finished.drain(..)
    }

    /// The number of the first line that is in no block yet.
    pub fn first_unfinished(&self) -> Option<usize> {
        let crossing = self.crossing.as_ref().and_then(|crossing| crossing.lines.first());
        self.spaced.first_line().or(crossing.or(self.run.first()).map(|line| line.number))
    }

    /// Whether the last equation is waiting for the rest of its grid or its working.
    pub fn has_unfinished_equation(&self) -> bool {
        self.crossing.is_some() || (self.above == Above::Division && !self.run.is_empty())
    }

    /// Whether a line that is in no block yet may turn out to be a question.
    pub fn may_hold_question(&self) -> bool {
        let is_asking =
            |word: &str| word.ends_with('?') || is_listed("asking", &word.to_lowercase());
        self.run
            .iter()
            .rev()
            .take(MOST_QUESTION_LINES)
            .any(|line| line.text.split(' ').any(is_asking))
    }

    /// An empty line ends a paragraph.
    fn route(&mut self, line: Line) {
        if let Some(crossing) = &mut self.crossing {
            match crossing.add(line, &self.rules) {
                Progress::Signs | Progress::Row | Progress::Closing => {}
                Progress::Complete => self.end_grid(),
                Progress::Broken => self.give_up_grid(),
            }
        } else if self.above != Above::Other
            && self.first_unfinished().is_none()
            && let Some(columns) = grid::count_signs(&line.text)
        {
            self.crossing = Some(Crossing::start(line, columns));
        } else {
            self.add_outside_grid(line);
        }
    }

    fn end_grid(&mut self) {
        let mut lines = self.crossing.take().unwrap_or_default().lines;
        lines.retain(|line| !line.text.is_empty());
        self.finished.push(Block::Rest(Notation::Grid, lines));
        self.above = Above::Other;
    }

    fn give_up_grid(&mut self) {
        for line in self.crossing.take().unwrap_or_default().lines {
            self.add_outside_grid(line);
        }
    }

    fn add_outside_grid(&mut self, line: Line) {
        if line.text.is_empty() {
            return self.end_paragraph();
        }
        if !is_equation(&line.text, &self.rules) || margin::is_row_with_aside(&line, &self.rules) {
            return self.run.push(line);
        }
        if !self.run.last().is_some_and(|above| text::is_wrapped(above, &line, &self.rules)) {
            self.end_run();
        }
        let is_division = is_division_headline(&line, &self.rules);
        let is_unfinished = text::is_unfinished(&line, &self.rules);
        self.above = Above::Other;
        self.run.push(line);
        if !is_unfinished {
            self.end_run();
            if matches!(self.finished.last(), Some(Block::Text(_))) {
                self.above = if is_division { Above::Division } else { Above::Equation };
            }
        }
    }

    fn add_json(&mut self, line: Line) {
        // A brace in the first column always starts an object, so a broken one spoils no others.
        if self.open_braces == 0 || line.text.starts_with('{') {
            self.end_all();
        }
        self.open_braces = braces_left_open(self.open_braces, &line.text);
        self.run.push(line);
        if self.open_braces == 0 {
            self.end_json();
        }
    }

    fn end_json(&mut self) {
        self.open_braces = 0;
        let lines = std::mem::take(&mut self.run);
        self.finished.push(Block::Claimed(Claim::Json(lines)));
    }

    fn end_all(&mut self) {
        self.give_up_grid();
        self.end_run();
        self.above = Above::Other;
    }

    fn end_paragraph(&mut self) {
        self.take_working();
        if self.above == Above::Division {
            self.above = Above::Equation;
        }
        let is_held = match self.run[..] {
            [] => self.spaced.first_line().is_some(),
            _ => self.spaced.take(&mut self.run, &self.rules),
        };
        if !is_held {
            self.end_run();
            self.finished.push(Block::ParagraphEnd);
        }
    }

    fn end_run(&mut self) {
        if self.is_in_json() {
            return self.end_json();
        }
        self.take_working();
        if self.spaced.first_line().is_some() {
            let is_joined = !self.run.is_empty() && self.spaced.take(&mut self.run, &self.rules);
            self.spaced.release(&self.rules, &mut self.finished);
            if !is_joined {
                self.finished.push(Block::ParagraphEnd);
            }
            self.above = Above::Other;
        }
        if !self.run.is_empty() {
            run::split(&std::mem::take(&mut self.run), &self.rules, &mut self.finished);
            self.above = Above::Other;
        }
    }

    /// Gives a division's headline the working that stands under it.
    fn take_working(&mut self) {
        if self.above != Above::Division {
            return;
        }
        let count = run::count_working(&self.run, &self.rules);
        if count > 0 {
            self.finished.push(Block::Rest(Notation::Stacked, self.run.drain(..count).collect()));
            self.above = Above::Other;
        }
    }
}

/// How many braces are open after a line of JSON. Those in strings do not count.
fn braces_left_open(mut open: usize, line: &str) -> usize {
    let mut in_string = false;
    let mut bytes = line.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => _ = bytes.next(),
            b'{' if !in_string => open += 1,
            b'}' if !in_string => open = open.saturating_sub(1),
            _ => {}
        }
    }
    // A string cannot run on to the next line, so this object is broken, and ends here.
    if in_string { 0 } else { open }
}
