//! Makes entries of blocks, and attaches to each puzzle what belongs to it: its captions, the rest
//! of its working, and in a system the other equations.
//!
//! No caption is lost. It reaches the puzzle that it stands beside or under, else the next one,
//! with a note. If it can reach none, it becomes an entry that fails to parse.

use std::sync::Arc;

use super::blocks::Block;
use super::class::without_joiner;
use super::queue::Queue;
use crate::error::Error;
use crate::limits;
use crate::message::{Setting, message};
use crate::notation::caption::{self, Caption};
use crate::notation::line::{Line, plain};
use crate::notation::source::{Source, SourceForm};
use crate::notation::vocabulary::Likeness;
use crate::puzzle::Rules;

/// How many of a puzzle's last lines are searched for the subject of a sentence.
const NEAR_LINES: usize = 32;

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
    /// The last puzzle is made of conditions alone.
    is_bare: bool,
}

impl Attacher {
    pub fn new(rules: Arc<Rules>) -> Self {
        Attacher {
            rules,
            waiting: None,
            paragraph_has_puzzle: false,
            loose_base: None,
            is_bare: false,
        }
    }

    pub fn add(&mut self, block: Block, queue: &mut Queue) {
        match block {
            Block::Equation(line) => self.add_equation(line, queue),
            Block::Puzzle(form, lines) => self.add_puzzle(form, lines, queue),
            Block::Condition(line, likeness) => self.add_condition(line, likeness, queue),
            Block::Title(line) if self.is_about_last_puzzle(&line, queue) => {
                self.add_condition(line, Likeness::AfterPuzzle, queue);
            }
            Block::Title(line) => self.add_title(&line, queue),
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

    fn add_title(&mut self, line: &Line, queue: &mut Queue) {
        if let Some(caption) = caption::in_title(&line.text) {
            self.wait(line.number, caption);
        }
        queue.push_title(line);
    }

    /// `two is lucky`, under a puzzle that has the word `two`.
    fn is_about_last_puzzle(&self, line: &Line, queue: &mut Queue) -> bool {
        let mut words = line.text.split_whitespace();
        let (Some(subject), Some("is" | "IS")) = (words.next(), words.next()) else { return false };
        let Some(source) = queue.open_puzzle() else { return false };
        let near = source.lines.iter().rev().take(NEAR_LINES).filter(|line| line.text.len() < 1000);
        let mut words = near.flat_map(|line| line.text.split(|one: char| !one.is_alphanumeric()));
        self.paragraph_has_puzzle && words.any(|word| word.eq_ignore_ascii_case(subject))
    }

    fn add_condition(&mut self, line: Line, likeness: Likeness, queue: &mut Queue) {
        let is_near = self.paragraph_has_puzzle || self.rules.system;
        let is_below = queue.ends_in_puzzle() && !self.is_bare;
        if (is_near || is_below)
            && let Some(source) = queue.open_puzzle()
        {
            if !is_near {
                let number = line.number;
                source.notes.push(format!("line {number} is read as part of this puzzle"));
            }
            source.caption.conditions.push(without_joiner(line));
            self.paragraph_has_puzzle = true;
        } else if self.paragraph_has_puzzle && queue.last_puzzle_is_closed() {
            let error =
                line.refuse("a JSON puzzle takes no condition after it; put it in \"where\"");
            queue.push_closed(Source::unreadable(line.number, error, &self.rules));
        } else if likeness == Likeness::Sure {
            self.add_puzzle(SourceForm::Equations, vec![without_joiner(line)], queue);
            self.is_bare = true;
        } else {
            self.add_title(&line, queue);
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
            // Conditions that stand directly above a puzzle are its own.
            Some(bare) if self.is_bare && self.paragraph_has_puzzle => {
                let conditions = std::mem::replace(&mut bare.lines, lines);
                bare.caption.conditions.splice(..0, conditions);
                bare.form = form;
            }
            _ => queue.push_puzzle(Source::new(form, lines, &self.rules)),
        }
        self.is_bare = false;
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
