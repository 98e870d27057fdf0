//! The words and operators of a one-line puzzle.

use std::ops::Range;

use super::lexer::{TokenKind, token};
use crate::error::{Error, Result};
use crate::message::Message;
use crate::notation::line::Line;
use crate::puzzle::Rules;

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    /// Where its symbols are in `Tokens::symbols`.
    pub span: Range<usize>,
    /// Where it starts in the line.
    pub at: usize,
}

/// The tokens of a line. The last one is `End`.
pub(super) struct Tokens<'a> {
    pub line: &'a Line,
    pub list: Vec<Token>,
    pub symbols: Vec<char>,
    pub ended_in_full_stop: bool,
}

impl<'a> Tokens<'a> {
    /// Each word is a token of its own here. `spacing` then settles what two in a row mean.
    pub fn unsettled(line: &'a Line, rules: &Rules) -> Result<Self> {
        let symbols = line.chars();
        let mut list = Vec::with_capacity(symbols.len() / 2 + 2);
        let mut ended_in_full_stop = false;
        let mut at = 0;
        while at < symbols.len() {
            match token(&symbols[at..], rules) {
                Ok(Some((kind, length))) => {
                    list.push(Token { kind, span: at..at + length, at });
                    at += length;
                }
                Ok(None) => {
                    ended_in_full_stop = symbols[at] == '.';
                    at += 1;
                }
                Err(error) => return Err(line.locate(at, error)),
            }
        }
        list.push(Token { kind: TokenKind::End, span: at..at, at });
        Ok(Tokens { line, list, symbols, ended_in_full_stop })
    }

    pub fn kind(&self, index: usize) -> TokenKind {
        self.list.get(index).map_or(TokenKind::End, |token| token.kind)
    }

    pub fn symbols(&self, index: usize) -> &[char] {
        self.list.get(index).map_or(&[], |token| &self.symbols[token.span.clone()])
    }

    pub fn is_keyword(&self, index: usize, keyword: &str) -> bool {
        self.symbols(index).iter().map(char::to_ascii_lowercase).eq(keyword.chars())
    }

    pub fn text(&self, index: usize) -> String {
        self.symbols(index).iter().collect()
    }

    /// Whether a token follows the one before it with no space between.
    pub fn is_joined(&self, index: usize) -> bool {
        let before = &self.list[index - 1];
        before.at + before.span.len() == self.list[index].at
    }

    /// The bracket that closes the one at `opening`.
    pub fn closing(&self, opening: usize) -> Option<usize> {
        let mut depth = 0usize;
        for index in opening..self.list.len() {
            match self.kind(index) {
                TokenKind::Open => depth += 1,
                TokenKind::Close if depth == 1 => return Some(index),
                TokenKind::Close => depth -= 1,
                _ => {}
            }
        }
        None
    }

    /// Whether the function `name` is called at `index`.
    pub fn calls(&self, index: usize, name: &str) -> bool {
        self.kind(index + 1) == TokenKind::Open && self.is_keyword(index, name)
    }

    /// The name and degree of the root that is called at `index`, as in `sqrt(ATOM)`.
    pub fn root_called(&self, index: usize) -> Option<(&'static str, u32)> {
        [("sqrt", 2), ("cbrt", 3)].into_iter().find(|(name, _)| self.calls(index, name))
    }

    /// Whether an equation or a worked form may end before this token.
    pub fn ends_part(&self, index: usize) -> bool {
        use TokenKind::{And, End, Or, Semicolon};
        matches!(self.kind(index), Semicolon | And | Or | End)
    }

    pub fn locate(&self, index: usize, error: Error) -> Error {
        self.line.locate(self.list[index].at, error)
    }

    pub fn error(&self, index: usize, message: impl Into<Message>) -> Error {
        self.locate(index, Error::input(message))
    }

    /// The error for finding this token in place of `wanted`.
    pub fn unexpected(&self, index: usize, wanted: &str) -> Error {
        let message = match self.kind(index) {
            TokenKind::End => format!("expected {wanted}, but the line ends"),
            TokenKind::Close => format!("expected {wanted}, not a closing bracket"),
            TokenKind::Word if self.follows_wide_gap(index) => {
                format!("expected {wanted}; each puzzle side by side needs its own `=`")
            }
            _ => format!("expected {wanted} here"),
        };
        self.error(index, message)
    }

    fn follows_wide_gap(&self, index: usize) -> bool {
        let before = &self.line.chars()[..self.list[index].at];
        matches!(before, [.., first, second] if first.is_whitespace() && second.is_whitespace())
    }
}
