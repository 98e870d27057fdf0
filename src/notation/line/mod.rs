//! Lines of users' text. However one is rewritten, its errors point into the text as it was given.

mod input;
mod symbols;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use input::{Decoded, Lines, decoded};
pub(crate) use symbols::*;

use crate::error::Error;
use crate::message::Message;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
    /// If the text has been rewritten: where each of its characters came from.
    origin: Option<Arc<Vec<Glyph>>>,
}

/// What the markup round a character said of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Style {
    #[default]
    Plain,
    /// It stood in a formula, so it is no English.
    Math,
    /// It had a bar over it or a line under it, so it is one digit of a number.
    Digits,
}

/// The reader's token: a character that knows its place in the text as the user gave it.
#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub symbol: char,
    pub style: Style,
    line: Arc<Line>,
    index: usize,
}

impl Glyph {
    /// Another character in the same place.
    pub fn with(&self, symbol: char) -> Glyph {
        Glyph { symbol, ..self.clone() }
    }

    /// A text that stands for this character, as `&times;` does for `×`.
    pub fn spelling<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Glyph> + 'a {
        text.chars().map(|symbol| self.with(symbol))
    }

    /// The number of its line in the source, and its index there.
    pub fn spot(&self) -> (usize, usize) {
        (self.line.number, self.index)
    }

    pub fn locate(&self, error: Error) -> Error {
        self.line.locate(self.index, error)
    }
}

pub(crate) fn text_of(glyphs: &[Glyph]) -> String {
    glyphs.iter().map(|glyph| glyph.symbol).collect()
}

impl Line {
    pub fn new(number: usize, text: String) -> Line {
        Line { number, text, origin: None }
    }

    pub fn empty(number: usize) -> Line {
        Line::new(number, String::new())
    }

    /// A text that was given by itself, and is no line of a file.
    pub fn alone(text: &str) -> Line {
        Line::new(1, normalise(text))
    }

    /// A rewritten line, without the spaces at its end. `None` if nothing else is left.
    pub fn of_glyphs(mut glyphs: Vec<Glyph>) -> Option<Line> {
        let last = glyphs.iter().rposition(|glyph| !glyph.symbol.is_whitespace())?;
        glyphs.truncate(last + 1);
        let text = text_of(&glyphs);
        Some(Line { number: glyphs[last].line.number, text, origin: Some(Arc::new(glyphs)) })
    }

    /// The characters of a range of bytes, in the columns that they have here.
    pub fn part(&self, bytes: Range<usize>) -> Option<Line> {
        let [start, end] = [bytes.start, bytes.end].map(|at| self.text[..at].chars().count());
        let mut glyphs = self.glyphs();
        glyphs.truncate(end);
        glyphs[..start].iter_mut().for_each(|glyph| glyph.symbol = ' ');
        Line::of_glyphs(glyphs)
    }

    /// What stands before a byte, and what stands from there on.
    pub fn split_at(&self, byte: usize) -> (Option<Line>, Option<Line>) {
        (self.part(0..byte), self.part(byte..self.text.len()))
    }

    /// The line after a change to a copy of its characters, or `None` if nothing is left of it.
    pub fn changed(&self, change: impl FnOnce(&mut Vec<Glyph>)) -> Option<Line> {
        let mut glyphs = self.glyphs();
        change(&mut glyphs);
        Line::of_glyphs(glyphs)
    }

    /// Puts `new` in the place of each of the `old` characters.
    pub fn replace(&mut self, old: &[char], new: char) {
        let mut glyphs = self.glyphs();
        glyphs.iter_mut().filter(|one| old.contains(&one.symbol)).for_each(|one| one.symbol = new);
        self.text = text_of(&glyphs);
        self.origin = Some(Arc::new(glyphs));
    }

    /// Where in the source each character is, but for the spaces.
    pub fn spots(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let marks = self.text.chars().enumerate().filter(|(_, symbol)| !symbol.is_whitespace());
        marks.map(|(at, _)| self.spot(at))
    }

    pub fn last_spot(&self) -> Option<(usize, usize)> {
        Some(self.spot(self.text.trim_end().chars().count().checked_sub(1)?))
    }

    fn spot(&self, index: usize) -> (usize, usize) {
        self.origin.as_ref().map_or((self.number, index), |all| all[index].spot())
    }

    /// The characters of some lines, with a space for each line end.
    pub fn joined(lines: &[Line]) -> Vec<Glyph> {
        let mut glyphs: Vec<Glyph> = Vec::new();
        for line in lines {
            if let Some(last) = glyphs.last() {
                glyphs.push(last.with(' '));
            }
            glyphs.extend(line.glyphs());
        }
        glyphs
    }

    /// The one line that was wrapped into these.
    pub fn unwrapped(lines: &[Line]) -> Option<Line> {
        Line::of_glyphs(Line::joined(lines))
    }

    /// The number of the line of the source on which it starts. If it was wrapped, `number` is the last.
    pub fn first_number(&self) -> usize {
        self.spots().next().map_or(self.number, |(line, _)| line)
    }

    /// The strongest style among these characters.
    pub fn style(&self, chars: Range<usize>) -> Style {
        let glyphs = self.origin.iter().flat_map(|all| &all[chars.clone()]);
        glyphs.map(|glyph| glyph.style).max().unwrap_or_default()
    }

    /// A line that has another number, and whose errors still have their places.
    pub fn renumbered(&self, number: usize) -> Line {
        Line { number, text: self.text.clone(), origin: Some(Arc::new(self.glyphs())) }
    }

    pub fn glyphs(&self) -> Vec<Glyph> {
        let symbols = self.text.chars();
        if let Some(origin) = &self.origin {
            return symbols.zip(origin.iter()).map(|(symbol, glyph)| glyph.with(symbol)).collect();
        }
        let line = Arc::new(self.clone());
        symbols
            .enumerate()
            .map(|(index, symbol)| Glyph { symbol, style: Style::Plain, line: line.clone(), index })
            .collect()
    }

    /// The characters in their plain forms, one for each character of `text`.
    pub fn chars(&self) -> Vec<char> {
        if self.text.is_ascii() {
            return self.text.bytes().map(char::from).collect();
        }
        self.text.chars().map(plain).collect()
    }

    pub fn locate(&self, index: usize, error: Error) -> Error {
        let Some(origin) = &self.origin else {
            return error.at(self.number, &self.text, index);
        };
        match (origin.get(index), origin.last()) {
            (Some(glyph), _) => glyph.locate(error),
            (None, Some(last)) => last.line.locate(last.index + 1, error),
            (None, None) => error,
        }
    }

    pub fn error(&self, index: usize, message: impl Into<Message>) -> Error {
        self.locate(index, Error::input(message))
    }

    /// An error about the line as a whole.
    pub fn refuse(&self, message: impl Into<Message>) -> Error {
        self.error(self.text.chars().take_while(|symbol| symbol.is_whitespace()).count(), message)
    }

    pub fn cut_comment(&mut self) {
        let comment =
            if self.text.is_ascii() { self.text.find('#') } else { self.text.find(['#', '＃']) };
        self.text.truncate(comment.unwrap_or(self.text.len()));
    }

    pub fn trim_end(&mut self) {
        self.text.truncate(self.text.trim_end().len());
    }
}
