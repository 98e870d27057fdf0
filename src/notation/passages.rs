//! The stages that cut a text into passages.
//!
//! ```text
//! bytes ─ Lines ─ Lexer ─▶ Line ─ Grouper ─▶ Block ─ Gatherer ─▶ Passage
//! ```
//!
//! A line is read only when no passage is ready, and it passes through every stage before the next
//! is read. So the reader waits for input only when what comes next could change a passage. Under
//! adjacent equations it also looks for a question, but only in input that has arrived already.

use std::io::BufRead;
use std::sync::Arc;

use super::blocks::Grouper;
use super::claim::{Claim, Passage};
use super::gather::Gatherer;
use super::line::{Line, Lines};
use super::markup::{Lexed, Lexer};
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::Rules;
use crate::puzzle::letter::is_common_letter;

pub(super) struct Passages<R> {
    pub rules: Arc<Rules>,
    lines: Lines<R>,
    lexer: Lexer,
    grouper: Grouper,
    gatherer: Gatherer,
    has_ended: bool,
}

impl<R: BufRead> Passages<R> {
    pub fn new(input: R, rules: &Rules) -> Self {
        let rules = Arc::new(rules.clone());
        Passages {
            lines: Lines::new(input, limits::PUZZLE_BYTES),
            lexer: Lexer::default(),
            grouper: Grouper::new(rules.clone()),
            gatherer: Gatherer::new(rules.clone()),
            has_ended: false,
            rules,
        }
    }

    /// Whether another puzzle has been read already.
    pub fn has_more(&self) -> bool {
        self.gatherer.ready.iter().any(|passage| passage.claims.iter().any(Claim::matters))
            || (self.gatherer.has_open_puzzle() && !self.has_ended)
    }

    fn has_ready(&self) -> bool {
        let may_be_asked = || self.lines.is_next_at_hand() || self.grouper.may_hold_question();
        let count = self.gatherer.ready.len();
        count > self.gatherer.count_in_doubt() || (count > 0 && !may_be_asked())
    }

    fn advance(&mut self) -> Result<()> {
        if let Some(line) = self.lines.next() {
            self.add(line?)?;
        }
        if self.lines.is_exhausted() {
            self.lexer.finish(&self.rules);
            self.group()?;
            self.grouper.finish();
            self.gather()?;
            self.gatherer.finish();
            self.has_ended = true;
        }
        Ok(())
    }

    fn add(&mut self, line: Line) -> Result<()> {
        if self.grouper.is_in_json() {
            self.lexer.add_json(line);
        } else if self.first_unfinished().is_none() && is_plain_sum(&line.text) {
            self.grouper.pass_equation();
            self.gatherer.record(&line);
            self.gatherer.add_plain_sum(line);
            return self.check_size();
        } else {
            self.lexer.add(line, &self.rules)?;
        }
        self.group()?;
        self.gather()
    }

    fn group(&mut self) -> Result<()> {
        for Lexed { line, fault } in self.lexer.drain() {
            self.gatherer.record(&line);
            match fault {
                Some(error) => self.grouper.add_fault(line, error),
                None => self.grouper.add(line)?,
            }
        }
        Ok(())
    }

    fn gather(&mut self) -> Result<()> {
        self.grouper.drain().for_each(|block| self.gatherer.add(block));
        self.check_size()
    }

    fn check_size(&self) -> Result<()> {
        limits::PUZZLE_BYTES.check(self.gatherer.bytes().saturating_sub(1))
    }

    /// The number of the first line that is in no block yet.
    fn first_unfinished(&self) -> Option<usize> {
        self.grouper.first_unfinished().or(self.lexer.first_unfinished())
    }

    /// Ends with an error in place of the unfinished puzzle, which must not be solved as if whole.
    fn give_up(&mut self, cause: Error) {
        let is_too_large = self.check_size().is_err();
        let is_whole =
            !(self.rules.system || self.grouper.has_unfinished_equation() || is_too_large);
        let first_line = self.gatherer.give_up(is_whole);
        let number = first_line.or(self.first_unfinished()).unwrap_or(self.lines.number());
        let error =
            Error::new(cause.kind(), format!("{cause}; the rest of the input was not read"));
        let claims = vec![Claim::Fault(vec![Line::empty(number)], error)];
        self.gatherer.ready.push_back(Passage { claims, ..Passage::default() });
        self.has_ended = true;
    }
}

impl<R: BufRead> Iterator for Passages<R> {
    type Item = Passage;

    fn next(&mut self) -> Option<Passage> {
        while !self.has_ended && !self.has_ready() {
            if let Err(error) = self.advance() {
                self.give_up(error);
            }
        }
        self.gatherer.ready.pop_front()
    }
}

/// Whether a line is only words of common letters with `+`, `*` and `=` between them, as most lines
/// of a large file are. It may have constants in quotes, and `&&` between such equations.
/// Such a line has no markup, label, caption or sentence to look for.
fn is_plain_sum(text: &str) -> bool {
    let (mut has_equals, mut has_operator) = (false, false);
    let mut rest = text;
    loop {
        let Some(after) = after_operand(rest) else { return false };
        let (sign, length) = match *after.as_bytes() {
            [] => return has_equals && has_operator,
            [b' ', sign @ (b'=' | b'&'), again, b' ', ..] if sign == again => (sign, 4),
            [b' ', sign, b' ', ..] => (sign, 3),
            [sign, ..] => (sign, 1),
        };
        match (sign, length) {
            (b'=', _) => has_equals = true,
            (b'+' | b'*', _) => has_operator = true,
            (b'&', 4) if has_equals && has_operator => (has_equals, has_operator) = (false, false),
            _ => return false,
        }
        rest = &after[length..];
    }
}

/// What follows the word of common letters, or the constant, that starts a text.
fn after_operand(text: &str) -> Option<&str> {
    let (rest, shortest) = match text.strip_prefix('\'') {
        Some(digits) => {
            (digits.trim_start_matches(|one: char| one.is_ascii_digit()).strip_prefix('\'')?, 3)
        }
        None => (text.trim_start_matches(is_common_letter), 1),
    };
    (text.len() - rest.len() >= shortest).then_some(rest)
}
