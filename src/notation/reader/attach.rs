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
use crate::notation::caption::{self, Caption};
use crate::notation::label;
use crate::notation::line::{Line, excerpt, plain};
use crate::notation::part::{Form, Part};
use crate::notation::source::Source;
use crate::notation::vocabulary::{Likeness, opening_joiner};
use crate::puzzle::Rules;

/// How many of a puzzle's last lines are searched for the subject of a sentence.
const NEAR_LINES: usize = 32;

/// A puzzle names this many of the titles next to it.
const MOST_TITLE_NOTES: usize = 32;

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
    /// Notes on the titles that have been skipped since the last puzzle.
    title_notes: Vec<String>,
    /// How many of those the last puzzle has, since they stand in its paragraph.
    titles_given: usize,
    /// The label that the last title gives to the next puzzle.
    label: Option<String>,
    /// The size of the lines that have been joined to the last equation.
    wrapped_bytes: usize,
}

impl Attacher {
    pub fn new(rules: Arc<Rules>) -> Self {
        Attacher {
            rules,
            waiting: None,
            paragraph_has_puzzle: false,
            loose_base: None,
            is_bare: false,
            title_notes: Vec::new(),
            titles_given: 0,
            label: None,
            wrapped_bytes: 0,
        }
    }

    pub fn add(&mut self, block: Block, queue: &mut Queue) {
        match block {
            Block::Equation(part) => self.add_equation(part, queue),
            Block::Puzzle(part) => self.add_puzzle(part, queue),
            Block::Abreast(parts) => self.add_abreast(parts, queue),
            Block::Rest(form, lines) => {
                if let Some(source) = queue.open_puzzle() {
                    source.last_part().form = form;
                    source.last_part().lines.extend(lines);
                }
                self.paragraph_has_puzzle = true;
            }
            Block::Note(note) => {
                if let Some(source) = queue.open_puzzle() {
                    source.notes.push(note.into());
                }
            }
            Block::Condition(line, likeness) => self.add_condition(line, likeness, queue),
            Block::Title(line) if self.is_about_last_puzzle(&line, queue) => {
                self.add_condition(line, Likeness::AfterPuzzle, queue);
            }
            Block::Title(line) => self.add_title(&line, queue),
            Block::Caption { line, caption, is_early } => {
                self.wait(line, *caption);
                if self.paragraph_has_puzzle && !is_early {
                    self.caption_last_puzzle(queue);
                }
            }
            Block::ParagraphEnd => self.end_paragraph(queue),
        }
    }

    /// Reports a caption that still waits when the text ends.
    pub fn finish(&mut self, queue: &mut Queue) {
        self.give_titles_to_last(queue);
        if let Some(waiting) = self.waiting.take() {
            let error = Error::input("this caption belongs to no puzzle");
            queue.push_puzzle(Source::unreadable(waiting.first_line, error, &self.rules));
        }
    }

    fn add_title(&mut self, line: &Line, queue: &mut Queue) {
        if let Some(caption) = caption::in_title(&line.text) {
            self.wait(line.number, caption);
        }
        if let Some(label) = label::leading(&line.text) {
            self.label = Some(label.name.into());
            if label.rest.trim().is_empty() {
                return queue.end_puzzle_text();
            }
        }
        let number = line.number;
        if self.title_notes.len() < MOST_TITLE_NOTES {
            let text = excerpt(&line.as_typed());
            self.title_notes.push(format!("line {number} is skipped as a title: {text}"));
        } else if self.title_notes.len() == MOST_TITLE_NOTES {
            self.title_notes.push(format!("more titles are skipped, from line {number} on"));
        }
        if self.paragraph_has_puzzle && !self.rules.system {
            self.give_titles_to_last(queue);
        }
        queue.push_title(line);
    }

    fn give_titles_to_last(&mut self, queue: &mut Queue) {
        if let Some(source) = queue.open_puzzle() {
            source.title_notes.extend_from_slice(&self.title_notes[self.titles_given..]);
            self.titles_given = self.title_notes.len();
        }
    }

    /// `two is lucky`, under a puzzle that has the word `two`.
    fn is_about_last_puzzle(&self, line: &Line, queue: &mut Queue) -> bool {
        let mut words = line.text.split_whitespace();
        let (Some(subject), Some("is" | "IS")) = (words.next(), words.next()) else { return false };
        let Some(source) = queue.open_puzzle() else { return false };
        let near = source
            .last_part()
            .lines
            .iter()
            .rev()
            .take(NEAR_LINES)
            .filter(|line| line.text.len() < 1000);
        let mut words = near.flat_map(|line| line.text.split(|one: char| !one.is_alphanumeric()));
        self.paragraph_has_puzzle && words.any(|word| word.eq_ignore_ascii_case(subject))
    }

    fn add_condition(&mut self, line: Line, likeness: Likeness, queue: &mut Queue) {
        let is_near = self.paragraph_has_puzzle || self.rules.system;
        // A title between them may head a puzzle of properties, but none starts with `where`.
        let is_below =
            !self.is_bare && (queue.ends_in_puzzle() || opening_joiner(&line.text).is_some());
        if (is_near || is_below)
            && let Some(source) = queue.open_puzzle()
        {
            if !is_near {
                let number = line.number;
                source.notes.push(format!("line {number} is read as part of this puzzle").into());
            }
            source.caption().conditions.push(without_joiner(line));
            self.paragraph_has_puzzle = true;
        } else if self.paragraph_has_puzzle && queue.last_puzzle_is_closed() {
            let error =
                line.refuse("a JSON puzzle takes no condition after it; put it in \"where\"");
            queue.push_closed(Source::unreadable(line.number, error, &self.rules));
        } else if likeness == Likeness::Sure {
            self.add_puzzle(Part::equation(without_joiner(line)), queue);
            self.is_bare = true;
        } else {
            self.add_title(&line, queue);
        }
    }

    fn add_equation(&mut self, part: Part, queue: &mut Queue) {
        if self.paragraph_has_puzzle
            && queue.ends_in_puzzle()
            && let Some(source) = queue.open_puzzle()
            && let Part { form: Form::Equation, lines, .. } = source.last_part()
            && lines.last().is_some_and(|above| is_wrapped(above, &part.lines[0]))
        {
            self.wrapped_bytes += part.lines[0].text.len();
            match limits::PUZZLE_BYTES.check(self.wrapped_bytes) {
                Ok(()) => lines.extend(part.lines),
                Err(error) => source.last_part().form = Form::Unreadable(error),
            }
            return;
        }
        self.add_puzzle(part, queue);
    }

    fn add_abreast(&mut self, parts: Vec<Part>, queue: &mut Queue) {
        let mut parts = parts.into_iter();
        if let Some(first) = parts.next() {
            self.add_puzzle(first, queue);
        }
        if let Some(source) = queue.open_puzzle() {
            source.more.extend(parts);
        }
    }

    fn add_puzzle(&mut self, mut part: Part, queue: &mut Queue) {
        let first_line = part.lines[0].number;
        let is_json = matches!(part.form, Form::Json);
        if let Some(label) = self.label.take() {
            part.label.get_or_insert(label);
        }
        self.note_loose_base(queue);
        match queue.open_puzzle() {
            Some(system) if self.rules.system => system.more.push(part),
            // Conditions that stand directly above a puzzle are its own.
            Some(bare) if self.is_bare && self.paragraph_has_puzzle => {
                let conditions = std::mem::replace(&mut bare.first, part).lines;
                bare.caption().conditions.splice(..0, conditions);
            }
            _ => {
                queue.push_puzzle(Source::new(part, &self.rules));
                self.titles_given = 0;
            }
        }
        if !self.title_notes.is_empty() {
            self.give_titles_to_last(queue);
            self.title_notes.clear();
            self.titles_given = 0;
        }
        self.is_bare = false;
        self.wrapped_bytes = 0;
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
            ).into());
        }
    }

    /// A caption above a puzzle may have been meant for all that follow.
    fn note_caption_above(&self, first_line: usize, queue: &mut Queue) {
        if let Some(Waiting { first_line: number, .. }) = self.waiting
            && number < first_line
            && let Some(source) = queue.open_puzzle()
        {
            let note = format!("the caption on line {number} is applied to this puzzle only");
            source.notes.push(note.into());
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
            source.caption().merge(waiting.caption);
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
    match line.text.trim_start().chars().next().map(plain) {
        Some('+' | '-') => ends_in_semicolon,
        Some(';') => !ends_in_semicolon,
        _ => false,
    }
}
