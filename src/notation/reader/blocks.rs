//! Groups lines into blocks, leaving out comments and cutting off captions.
//!
//! Blocks come out in the order of the text, as soon as it is known what they are. An equation or a
//! JSON object is known by its last line. Any other line waits until its neighbours show what it is:
//! in `crossing` if it may be part of a grid, else in `run`, and after a blank line in `spaced`.

use std::sync::Arc;

use super::class::{LineClass, as_condition, classify, is_division_headline, is_equation};
use super::crossing::{Crossing, Progress};
use super::spaced::Spaced;
use super::{beside, run};
use crate::error::{Error, Result};
use crate::limits;
use crate::notation::caption::{self, Caption};
use crate::notation::grid;
use crate::notation::line::Line;
use crate::notation::part::{Form, Part};
use crate::notation::vocabulary::Likeness;
use crate::puzzle::Rules;

pub(super) enum Block {
    /// A line with a comparison. It may carry on the working of the line above.
    Equation(Part),
    Puzzle(Part),
    /// Puzzles that are printed side by side.
    Abreast(Vec<Part>),
    /// More lines of the last equation, which make it a puzzle of this form.
    Rest(Form, Vec<Line>),
    /// A condition or question that stands on its own line.
    Condition(Line, Likeness),
    /// How the last puzzle was read.
    Note(&'static str),
    Title(Line),
    Caption {
        line: usize,
        caption: Box<Caption>,
        /// It stood beside a line whose block is still to come.
        is_early: bool,
    },
    ParagraphEnd,
}

/// The last block, as far as the lines under it may go on with it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Above {
    Other,
    Equation,
    /// `DIVIDEND : DIVISOR = QUOTIENT`, with no blank line since.
    Division,
}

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
        Grouper {
            rules,
            above: Above::Other,
            run: Vec::new(),
            spaced: Spaced::default(),
            crossing: None,
            open_braces: 0,
            bytes: 0,
            finished: Vec::new(),
        }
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
        } else if text.is_empty() {
            self.route(Line::new(line.number, String::new()));
        } else {
            self.add_text(line);
        }
        self.check_size()
    }

    /// As `add`, for a line that is known to be an equation alone, when no line is waiting.
    pub fn add_plain_sum(&mut self, line: Line) -> Result<()> {
        self.bytes += line.text.len() + 1;
        self.finished.push(Block::Equation(Part::equation(line)));
        self.above = Above::Equation;
        self.check_size()
    }

    fn check_size(&mut self) -> Result<()> {
        if !self.rules.system && self.first_unfinished().is_none() {
            self.bytes = 0;
        }
        limits::PUZZLE_BYTES.check(self.bytes)
    }

    /// Adds a line that cannot be read. Rows just above it must not be solved as if they were whole.
    pub fn add_fault(&mut self, line: Line, error: Error) {
        let mut lines = Vec::new();
        if self.run.iter().all(|line| classify(line, &self.rules).is_row()) {
            lines.append(&mut self.run);
        }
        self.end_all();
        lines.push(line);
        self.finished.push(Block::Puzzle(Part::new(Form::Unreadable(error), lines)));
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

    fn add_text(&mut self, mut line: Line) {
        let number = line.number;
        line.trim_end();
        let caption =
            if self.is_total(&line) { None } else { caption::cut_off(&mut line, &self.rules) };
        if line.text.is_empty() {
            self.end_all();
        } else {
            self.route(line);
        }
        if let Some(caption) = caption {
            let is_early = !self.run.is_empty() && !self.has_unfinished_equation();
            self.finished.push(Block::Caption { line: number, caption: caption.into(), is_early });
        }
    }

    /// Takes a line that has no caption. An empty one is a blank line.
    fn route(&mut self, line: Line) {
        if let Some(crossing) = &mut self.crossing {
            match crossing.add(line, &self.rules) {
                Progress::Open => {}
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
        self.finished.push(Block::Rest(Form::Grid, lines));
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
        let is_equation = is_equation(&line, &self.rules);
        let likeness = as_condition(&line, is_equation);
        if likeness != Likeness::None {
            self.end_run();
            self.finished.push(Block::Condition(line, likeness));
            self.above = Above::Other;
        } else if is_equation {
            self.end_run();
            beside::split(line, &self.rules, &mut self.finished);
            self.above = match self.finished.last() {
                Some(Block::Equation(part))
                    if is_division_headline(&part.lines[0], &self.rules) =>
                {
                    Above::Division
                }
                Some(Block::Equation(_)) => Above::Equation,
                _ => Above::Other,
            };
        } else {
            self.run.push(line);
        }
    }

    /// A word in capitals under a rule is a row, even if it spells a base.
    fn is_total(&self, line: &Line) -> bool {
        let Some(above) = self.run.last() else { return false };
        classify(above, &self.rules) == LineClass::Rule
            && classify(line, &self.rules) == LineClass::Word
            && !line.text.contains(char::is_lowercase)
    }

    fn add_json(&mut self, mut line: Line) {
        // A brace in the first column always starts an object, so a broken one spoils no others.
        if self.open_braces == 0 || line.text.starts_with('{') {
            self.end_all();
        }
        self.open_braces = braces_left_open(self.open_braces, &line.text);
        if self.open_braces > 0 {
            self.run.push(line);
            return;
        }
        cut_comment_after_object(&mut line);
        self.run.push(line);
        self.end_json();
    }

    fn end_json(&mut self) {
        self.open_braces = 0;
        let lines = std::mem::take(&mut self.run);
        self.finished.push(Block::Puzzle(Part::new(Form::Json, lines)));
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
            run::split(std::mem::take(&mut self.run), &self.rules, &mut self.finished);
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
            self.finished.push(Block::Rest(Form::Stacked, self.run.drain(..count).collect()));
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

/// Inside an object, `#` is ordinary text.
fn cut_comment_after_object(line: &mut Line) {
    if let Some(brace) = line.text.rfind('}')
        && line.text[brace + 1..].trim_start().starts_with('#')
    {
        line.text.truncate(brace + 1);
    }
}
