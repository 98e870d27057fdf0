//! Cuts a text into puzzles, and gives each its caption.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use super::caption::Caption;
use super::line::{Line, Lines, is_symbol, plain};
use super::margin;
use super::source::{Form, Source};
use super::title::{self, Kind};
use crate::error::Error;
use crate::limits;
use crate::puzzle::Rules;

/// What a [`Reader`] finds in a text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A puzzle, or something that was meant to be one.
    Puzzle(Source),
    /// A line that is not part of any puzzle.
    #[non_exhaustive]
    Title {
        /// Its number, from 1.
        line: usize,
        /// What it says.
        text: String,
    },
}

/// Streams the puzzles of a file in UTF-8, or in UTF-16 with a byte-order mark.
///
/// ```
/// use cryptarith::{Entry, Reader, Rules};
///
/// let (text, rules) = ("Two old sums\n\nA + A = B\nTO + GO = OUT\n", Rules::default());
/// let mut lines = Vec::new();
/// for entry in Reader::new(text.as_bytes(), &rules) {
///     if let Entry::Puzzle(source) = entry {
///         source.parse()?;
///         lines.push(source.line());
///     }
/// }
/// assert_eq!(lines, [3, 4]);
/// # Ok::<(), cryptarith::Error>(())
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
    rules: Arc<Rules>,
    /// The last puzzle stays here until it is known that no caption follows.
    ready: VecDeque<Entry>,
    /// Adjacent lines that may make a stacked puzzle, or an unfinished JSON object.
    run: Vec<Line>,
    run_bytes: usize,
    open_braces: isize,
    /// Captions that have no puzzle yet, with the line of the first.
    waiting: Option<(usize, Caption)>,
    /// A puzzle stands earlier in this paragraph.
    in_paragraph: bool,
    /// The line of a caption that stands alone under the last puzzle and states its base.
    loose_base: Option<usize>,
    ended: bool,
}

/// How many titles may queue up behind a puzzle that still waits for its caption.
const MOST_HELD: usize = 64;

impl<R: Read> Reader<R> {
    /// `rules` apply to every puzzle of the text.
    pub fn new(input: R, rules: &Rules) -> Self {
        Reader {
            lines: Lines::new(input, limits::PUZZLE_BYTES),
            rules: Arc::new(rules.clone()),
            ready: VecDeque::new(),
            run: Vec::new(),
            run_bytes: 0,
            open_braces: 0,
            waiting: None,
            in_paragraph: false,
            loose_base: None,
            ended: false,
        }
    }

    /// False once it is known that no more puzzles will come. It reads nothing, so it never waits.
    pub fn may_have_more(&self) -> bool {
        !self.ended || self.ready.iter().any(|entry| matches!(entry, Entry::Puzzle(_)))
    }

    fn advance(&mut self) {
        let fault = match self.lines.next() {
            Some(Ok(line)) => {
                self.run_bytes += line.text.len() + 1;
                self.take(line);
                if self.run.is_empty() && !self.rules.system {
                    self.run_bytes = 0;
                }
                match limits::PUZZLE_BYTES.check(self.run_bytes) {
                    Ok(()) => return,
                    Err(error) => Some(error),
                }
            }
            Some(Err(error)) => Some(error),
            None => None,
        };
        self.ended = true;
        if let Some(error) = fault {
            // Half a puzzle must not be solved as if it were whole.
            let number = self.run.first().map_or(self.lines.number(), |line| line.number);
            self.ready.retain(|_| !self.rules.system);
            let error =
                Error::new(error.kind(), format!("{error}; the rest of the input was not read"));
            return self.push_unreadable(number, error);
        }
        self.end_paragraph();
        if let Some((number, _)) = self.waiting.take() {
            self.push_unreadable(number, Error::input("this caption belongs to no puzzle"));
        }
    }

    fn push_unreadable(&mut self, number: usize, error: Error) {
        let lines = vec![Line { number, text: String::new() }];
        self.ready.push_back(Entry::Puzzle(Source::new(
            Form::Unreadable(error),
            lines,
            &self.rules,
        )));
    }

    fn take(&mut self, mut line: Line) {
        if self.open_braces > 0 || line.text.trim_start().starts_with('{') {
            return self.take_json(line);
        }
        if line.text.trim().is_empty() {
            return self.end_paragraph();
        }
        if !self.rules.is_blank('#') {
            line.cut_comment();
        }
        line.trim_end();
        // A last row that spells a base is still a row.
        let awaits_total =
            self.run.last().is_some_and(|last| title::kind(last, &self.rules) == Kind::Rule);
        let is_total = awaits_total
            && title::kind(&line, &self.rules) == Kind::Word
            && !line.text.contains(char::is_lowercase);
        let caption = if is_total { None } else { Caption::take(&mut line, &self.rules) };
        let (number, is_empty) = (line.number, line.text.trim_start().is_empty());
        if self.is_equation(&line) {
            self.end_run();
            self.push_equation(line);
        } else if !is_empty {
            self.run.push(line);
        } else if caption.is_some() {
            self.end_run();
        }
        if let Some(caption) = caption {
            self.wait(number, caption);
            if self.in_paragraph && self.run.is_empty() {
                self.caption_last();
            }
        }
    }

    fn take_json(&mut self, mut line: Line) {
        let starts_object = line.text.starts_with('{');
        if self.open_braces == 0 || starts_object {
            self.end_run();
        }
        self.open_braces += line.text.matches('{').count() as isize;
        self.open_braces -= line.text.matches('}').count() as isize;
        if self.open_braces > 0 {
            return self.run.push(line);
        }
        if let Some(end) = line.text.rfind('}')
            && line.text[end + 1..].trim_start().starts_with('#')
        {
            line.text.truncate(end + 1);
        }
        self.run.push(line);
        self.open_braces = 1;
        self.end_run();
    }

    /// Whether a comparison stands between two things, as it never does in a stacked row.
    fn is_equation(&self, line: &Line) -> bool {
        let mut rest = line.text.chars().map(plain);
        let has_operand = rest.any(|symbol| is_symbol(symbol, &self.rules));
        (has_operand
            && rest.any(|symbol| matches!(symbol, '=' | '<' | '>' | '≠' | '≤' | '≥'))
            && rest.next().is_some())
            || line.text.split_whitespace().skip(1).any(|word| word.eq_ignore_ascii_case("gives"))
                && line.text.to_lowercase().contains(" root ")
    }

    fn push_equation(&mut self, line: Line) {
        // Working that was wrapped at a semicolon goes on in the next line.
        let goes_on = line.text.trim_start().chars().next().map(plain);
        if let (Some('+' | '-' | ';'), true) = (goes_on, self.in_paragraph)
            && let Some(Entry::Puzzle(Source { form: Form::Equations, lines, .. })) =
                self.ready.back_mut()
            && let Some(last) =
                lines.last_mut().filter(|last| last.text.ends_with(';') != (goes_on == Some(';')))
            && last.text.len() < limits::PUZZLE_BYTES.most
        {
            last.text.extend([" ", line.text.trim_start()]);
            return;
        }
        self.push(Form::Equations, vec![line]);
    }

    fn push(&mut self, form: Form, mut lines: Vec<Line>) {
        let (first, is_system) = (lines[0].number, self.rules.system);
        if let (Some(number), Some(above)) = (self.loose_base.take(), self.last_puzzle()) {
            above.notes.push(format!(
                "the base on line {number} is applied to this puzzle; if it heads the next, end it with a colon"
            ));
        }
        match self.last_puzzle() {
            Some(system) if is_system => {
                if !matches!(
                    (&system.form, form),
                    (Form::Equations, Form::Equations) | (Form::Unreadable(_), _)
                ) {
                    let why = "with --system, write each equation on one line";
                    system.form = Form::Unreadable(lines[0].refuse(why));
                }
                system.lines.append(&mut lines);
            }
            _ => self.ready.push_back(Entry::Puzzle(Source::new(form, lines, &self.rules))),
        }
        self.in_paragraph = true;
        let above =
            self.waiting.as_ref().map(|&(number, _)| number).filter(|&number| number < first);
        if let (Some(number), Some(source)) = (above, self.last_puzzle()) {
            source
                .notes
                .push(format!("the caption on line {number} is applied to this puzzle only"));
        }
        self.caption_last();
    }

    fn last_puzzle(&mut self) -> Option<&mut Source> {
        self.ready.iter_mut().rev().find_map(|entry| match entry {
            Entry::Puzzle(source) => Some(source),
            Entry::Title { .. } => None,
        })
    }

    fn wait(&mut self, number: usize, caption: Caption) {
        self.waiting.get_or_insert((number, Caption::default())).1.merge(caption);
    }

    fn caption_last(&mut self) {
        if let Some((number, caption)) = self.waiting.take() {
            match self.last_puzzle() {
                Some(source) => source.caption.merge(caption),
                None => self.waiting = Some((number, caption)),
            }
        }
    }

    fn end_paragraph(&mut self) {
        self.end_run();
        // A caption in a paragraph of its own stands under the puzzle before it.
        if self.in_paragraph || matches!(self.ready.back(), Some(Entry::Puzzle(_))) {
            if let Some((number, caption)) = &self.waiting
                && !self.in_paragraph
                && caption.may_be_heading
            {
                self.loose_base = Some(*number);
            }
            self.caption_last();
        }
        self.in_paragraph = false;
    }

    fn end_run(&mut self) {
        let mut lines = std::mem::take(&mut self.run);
        if std::mem::take(&mut self.open_braces) > 0 {
            return self.push(Form::Json, lines);
        }
        if lines.is_empty() {
            return;
        }
        margin::clear(&mut lines);
        let kinds: Vec<Kind> = lines.iter().map(|line| title::kind(line, &self.rules)).collect();
        let stack = title::stack_among(&lines, &kinds, &self.rules).unwrap_or_default();
        let below = lines.split_off(stack.end);
        let rows = lines.split_off(stack.start);
        self.push_loose(lines, &kinds);
        if !rows.is_empty() {
            self.push(Form::Stacked, rows);
        }
        self.push_loose(below, &kinds[stack.end..]);
    }

    /// Lines that are in no stack: titles, or broken equations.
    fn push_loose(&mut self, lines: Vec<Line>, kinds: &[Kind]) {
        for (line, kind) in lines.into_iter().zip(kinds) {
            match kind {
                Kind::Rule => {}
                Kind::Arithmetic | Kind::Marked => self.push(Form::Equations, vec![line]),
                Kind::Word | Kind::Prose | Kind::Garbled => {
                    if let Some(caption) = Caption::in_title(&line.text) {
                        self.wait(line.number, caption);
                    }
                    let text = line.text.trim().into();
                    self.ready.push_back(Entry::Title { line: line.number, text });
                }
            }
        }
    }

    fn front_is_final(&self) -> bool {
        let is_puzzle = |entry: &Entry| matches!(entry, Entry::Puzzle(_));
        let superseded = self.ready.len() > MOST_HELD || self.ready.iter().skip(1).any(is_puzzle);
        self.ready
            .front()
            .is_some_and(|front| !is_puzzle(front) || (superseded && !self.rules.system))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while !self.ended && !self.front_is_final() {
            self.advance();
        }
        self.ready.pop_front()
    }
}
