//! Makes entries of blocks, and attaches to each puzzle what belongs to it: its captions, the rest
//! of its working, and in a system the other equations.
//!
//! No caption is lost. It reaches the puzzle that it stands beside or under, else the next one,
//! with a note. If it can reach none, it becomes an entry that fails to parse.

use std::sync::Arc;

use super::blocks::Block;
use super::queue::Queue;
use crate::error::Error;
use crate::limits;
use crate::message::{Setting, message};
use crate::notation::caption::{self, Caption};
use crate::notation::line::{Line, plain};
use crate::notation::source::{Source, SourceForm};
use crate::puzzle::Rules;

/// Captions that have no puzzle yet, merged into one.
struct Waiting {
    first_line: usize,
    caption: Caption,
}

pub(super) struct Attacher {
    rules: Arc<Rules>,
    waiting: Option<Waiting>,
    paragraph_has_puzzle: bool,
    /// The line of a base that stands alone under the last puzzle, and might head the next.
    loose_base: Option<usize>,
}

impl Attacher {
    pub fn new(rules: Arc<Rules>) -> Self {
        Attacher { rules, waiting: None, paragraph_has_puzzle: false, loose_base: None }
    }

    pub fn add(&mut self, block: Block, queue: &mut Queue) {
        match block {
            Block::Equation(line) => self.add_equation(line, queue),
            Block::Puzzle(form, lines) => self.add_puzzle(form, lines, queue),
            Block::Title(line) => {
                if let Some(caption) = caption::in_title(&line.text) {
                    self.wait(line.number, caption);
                }
                queue.push_title(&line);
            }
            Block::Caption { line, caption, is_early } => {
                self.wait(line, caption);
                if self.paragraph_has_puzzle && !is_early {
                    self.caption_last_puzzle(queue);
                }
            }
            Block::ParagraphEnd => self.end_paragraph(queue),
        }
    }

    /// Reports a caption that still waits when the text ends.
    pub fn finish(&mut self, queue: &mut Queue) {
        if let Some(waiting) = self.waiting.take() {
            let error = Error::input("this caption belongs to no puzzle");
            queue.push_puzzle(Source::unreadable(waiting.first_line, error, &self.rules));
        }
    }

    fn add_equation(&mut self, line: Line, queue: &mut Queue) {
        if self.paragraph_has_puzzle
            && queue.ends_in_puzzle()
            && let Some(Source { form: SourceForm::Equations, lines, .. }) = queue.open_puzzle()
            && let Some(above) = lines.last_mut()
            && is_wrapped(above, &line)
        {
            above.text.push(' ');
            above.text.push_str(line.text.trim_start());
            return;
        }
        self.add_puzzle(SourceForm::Equations, vec![line], queue);
    }

    fn add_puzzle(&mut self, form: SourceForm, lines: Vec<Line>, queue: &mut Queue) {
        let first_line = lines[0].number;
        let is_json = matches!(form, SourceForm::Json);
        self.note_loose_base(queue);
        match queue.open_puzzle() {
            Some(system) if self.rules.system => join_system(system, form, lines),
            _ => queue.push_puzzle(Source::new(form, lines, &self.rules)),
        }
        self.paragraph_has_puzzle = true;
        self.note_caption_above(first_line, queue);
        self.caption_last_puzzle(queue);
        // A program that sends one object must get its answer before it sends another.
        if is_json && !self.rules.system {
            queue.close_puzzle();
        }
    }

    /// A base between two puzzles went to the upper one, which its writer may not have meant.
    fn note_loose_base(&mut self, queue: &mut Queue) {
        if let Some(number) = self.loose_base.take()
            && let Some(above) = queue.open_puzzle()
        {
            above.notes.push(format!(
                "the base on line {number} is applied to this puzzle; if it heads the next, end it with a colon"
            ));
        }
    }

    /// A caption above a puzzle may have been meant for all that follow.
    fn note_caption_above(&self, first_line: usize, queue: &mut Queue) {
        if let Some(Waiting { first_line: number, .. }) = self.waiting
            && number < first_line
            && let Some(source) = queue.open_puzzle()
        {
            let note = format!("the caption on line {number} is applied to this puzzle only");
            source.notes.push(note);
        }
    }

    fn wait(&mut self, line: usize, caption: Caption) {
        match &mut self.waiting {
            Some(waiting) => waiting.caption.merge(caption),
            None => self.waiting = Some(Waiting { first_line: line, caption }),
        }
    }

    /// Gives the waiting caption to the last puzzle. With none to give it to, it goes on waiting.
    fn caption_last_puzzle(&mut self, queue: &mut Queue) {
        let Some(waiting) = self.waiting.take() else { return };
        if let Some(source) = queue.open_puzzle() {
            source.caption.merge(waiting.caption);
        } else if queue.last_puzzle_is_closed() {
            // Left to wait, it would go to the next puzzle, which it does not describe.
            queue.push_closed(Source::caption_after_json(waiting.first_line, &self.rules));
        } else {
            self.waiting = Some(waiting);
        }
    }

    fn end_paragraph(&mut self, queue: &mut Queue) {
        if self.paragraph_has_puzzle {
            self.caption_last_puzzle(queue);
        } else if queue.ends_in_puzzle() {
            // A caption in a paragraph of its own stands under the puzzle before it.
            if let Some(waiting) = &self.waiting
                && waiting.caption.may_be_heading
            {
                self.loose_base = Some(waiting.first_line);
            }
            self.caption_last_puzzle(queue);
        }
        self.paragraph_has_puzzle = false;
    }
}

/// Whether `line` carries on working that was wrapped just before or after a semicolon.
fn is_wrapped(above: &Line, line: &Line) -> bool {
    let ends_in_semicolon = above.text.ends_with(';');
    let carries_on = match line.text.trim_start().chars().next().map(plain) {
        Some('+' | '-') => ends_in_semicolon,
        Some(';') => !ends_in_semicolon,
        _ => false,
    };
    carries_on && above.text.len() < limits::PUZZLE_BYTES.most
}

fn join_system(system: &mut Source, form: SourceForm, mut lines: Vec<Line>) {
    match (&system.form, form) {
        (SourceForm::Equations, SourceForm::Equations) => {}
        // The first fault is the one to report.
        (SourceForm::Unreadable(_), _) => {}
        _ => {
            let why = message!("with ", Setting::System, ", write each equation on one line");
            system.form = SourceForm::Unreadable(lines[0].refuse(why));
        }
    }
    system.lines.append(&mut lines);
}
