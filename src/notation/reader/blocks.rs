//! Groups lines into blocks, leaving out comments and cutting off captions.
//!
//! Blocks come out in the order of the text, as soon as it is known what they are. An equation or a
//! JSON object is known by its last line. Any other line waits in `run` until its neighbours show
//! whether it is a row or a title.

use std::sync::Arc;

use super::class::{LineClass, as_condition, classify, is_equation};
use super::{margin, title};
use crate::error::Result;
use crate::limits;
use crate::notation::caption::{self, Caption};
use crate::notation::line::Line;
use crate::notation::source::SourceForm;
use crate::notation::vocabulary::Likeness;
use crate::puzzle::Rules;

pub(super) enum Block {
    /// A line with a comparison. It may carry on the working of the line above.
    Equation(Line),
    Puzzle(SourceForm, Vec<Line>),
    /// A condition or question that stands on its own line.
    Condition(Line, Likeness),
    Title(Line),
    Caption {
        line: usize,
        caption: Caption,
        /// It stood beside a line whose block is still to come.
        is_early: bool,
    },
    ParagraphEnd,
}

pub(super) struct Grouper {
    rules: Arc<Rules>,
    /// Adjacent lines that may make a stacked puzzle, or an unfinished JSON object.
    run: Vec<Line>,
    /// Above 0 exactly when `run` is JSON.
    open_braces: usize,
    /// The size so far of the puzzle that is being read.
    bytes: usize,
    finished: Vec<Block>,
}

impl Grouper {
    pub fn new(rules: Arc<Rules>) -> Self {
        Grouper { rules, run: Vec::new(), open_braces: 0, bytes: 0, finished: Vec::new() }
    }

    /// Fails if the puzzle has grown too large.
    pub fn add(&mut self, line: Line) -> Result<()> {
        self.bytes += line.text.len() + 1;
        let text = line.text.trim_start();
        if self.open_braces > 0 || text.starts_with('{') {
            self.add_json(line);
        } else if text.is_empty() {
            self.end_paragraph();
        } else {
            self.add_text(line);
        }
        if self.run.is_empty() && !self.rules.system {
            self.bytes = 0;
        }
        limits::PUZZLE_BYTES.check(self.bytes)
    }

    pub fn end_paragraph(&mut self) {
        self.end_run();
        self.finished.push(Block::ParagraphEnd);
    }

    /// Hands over the blocks that are finished.
    pub fn drain(&mut self) -> impl Iterator<Item = Block> {
        self.finished.drain(..)
    }

    /// The number of the first line that is in no block yet.
    pub fn first_unfinished(&self) -> Option<usize> {
        self.run.first().map(|line| line.number)
    }

    fn add_text(&mut self, mut line: Line) {
        let number = line.number;
        if !self.rules.is_blank('#') {
            line.cut_comment();
        }
        line.trim_end();
        let caption =
            if self.is_total(&line) { None } else { caption::cut_off(&mut line, &self.rules) };
        let is_equation = is_equation(&line, &self.rules);
        let likeness = as_condition(&line, is_equation);
        if likeness != Likeness::None {
            self.end_run();
            self.finished.push(Block::Condition(line, likeness));
        } else if is_equation {
            self.end_run();
            self.finished.push(Block::Equation(line));
        } else if !line.text.is_empty() {
            self.run.push(line);
        } else if caption.is_some() {
            self.end_run();
        }
        if let Some(caption) = caption {
            let is_early = !self.run.is_empty();
            self.finished.push(Block::Caption { line: number, caption, is_early });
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
            self.end_run();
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

    fn end_run(&mut self) {
        if self.open_braces > 0 {
            self.end_json();
        } else if !self.run.is_empty() {
            self.end_rows();
        }
    }

    fn end_json(&mut self) {
        self.open_braces = 0;
        let lines = std::mem::take(&mut self.run);
        self.finished.push(Block::Puzzle(SourceForm::Json, lines));
    }

    /// Splits the run into a stack, if it has one, and the loose lines above and below.
    fn end_rows(&mut self) {
        let mut lines = std::mem::take(&mut self.run);
        margin::clear(&mut lines);
        let classes: Vec<LineClass> =
            lines.iter().map(|line| classify(line, &self.rules)).collect();
        let stack = title::stack_among(&lines, &classes, &self.rules).unwrap_or_default();
        let below = lines.split_off(stack.end);
        let rows = lines.split_off(stack.start);
        self.add_loose(lines, &classes[..stack.start]);
        if !rows.is_empty() {
            self.finished.push(Block::Puzzle(SourceForm::Stacked, rows));
        }
        self.add_loose(below, &classes[stack.end..]);
    }

    /// Lines that are in no stack: titles, or broken equations.
    fn add_loose(&mut self, lines: Vec<Line>, classes: &[LineClass]) {
        for (line, class) in lines.into_iter().zip(classes) {
            match class {
                LineClass::Rule => {}
                LineClass::Arithmetic | LineClass::Marked => {
                    self.finished.push(Block::Puzzle(SourceForm::Equations, vec![line]));
                }
                LineClass::Word | LineClass::Prose | LineClass::Garbled => {
                    self.finished.push(Block::Title(line));
                }
            }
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
