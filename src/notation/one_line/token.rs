//! Splits a one-line puzzle into words and operators.

use std::ops::Range;

use super::spacing;
use crate::error::{Error, Result};
use crate::message::{Message, Setting, message};
use crate::notation::line::{Line, is_symbol, stray};
use crate::puzzle::{Comparison, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Word,
    /// A word with apostrophes between its groups of digits, as radicands have.
    Grouped,
    /// A word with a point, and perhaps with dots after it.
    Decimal,
    Constant,
    Plus,
    Minus,
    Times,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    Superscript,
    Factorial,
    Radical(u32),
    Open,
    Close,
    Compare(Comparison),
    Semicolon,
    /// `,`, `&&`, `and` or `where`.
    And,
    /// `is` or `are`.
    Is,
    Find,
    End,
}

pub(super) const EQUALS: TokenKind = TokenKind::Compare(Comparison::Equal);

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
    /// Some word has been read as English.
    pub has_keywords: bool,
}

/// A root that is written as a call, such as `sqrt(ATOM)`.
#[derive(Clone, Copy)]
pub(super) struct RootFunction {
    pub name: &'static str,
    pub degree: u32,
}

pub(super) enum Function {
    Root(RootFunction),
    Gcd,
}

const ROOT_FUNCTIONS: [RootFunction; 2] =
    [RootFunction { name: "sqrt", degree: 2 }, RootFunction { name: "cbrt", degree: 3 }];

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub(super) fn superscript_value(symbol: char) -> Option<usize> {
    SUPERSCRIPTS.iter().position(|&known| known == symbol)
}

/// The operator that starts `rest`, and its length.
fn operator(rest: &[char]) -> Option<(TokenKind, usize)> {
    use Comparison::*;
    Some(match rest {
        ['+', ..] => (TokenKind::Plus, 1),
        ['-', ..] => (TokenKind::Minus, 1),
        ['*', '*', ..] => (TokenKind::Power, 2),
        ['^', ..] => (TokenKind::Power, 1),
        ['*' | '×' | '·' | '⋅', ..] => (TokenKind::Times, 1),
        ['/', '/', ..] => (TokenKind::FloorDivide, 2),
        ['/' | '÷' | '∕' | ':', ..] => (TokenKind::Divide, 1),
        ['%', ..] => (TokenKind::Modulo, 1),
        ['√', ..] => (TokenKind::Radical(2), 1),
        ['∛', ..] => (TokenKind::Radical(3), 1),
        ['³', '√', ..] => (TokenKind::Radical(3), 2),
        ['(' | '[', ..] => (TokenKind::Open, 1),
        [')' | ']', ..] => (TokenKind::Close, 1),
        ['=', '=', ..] => (EQUALS, 2),
        ['=', ..] => (EQUALS, 1),
        ['!', '=', '=', ..] => (TokenKind::Factorial, 1),
        ['!', '=', ..] => (TokenKind::Compare(NotEqual), 2),
        ['!', ..] => (TokenKind::Factorial, 1),
        ['≠', ..] => (TokenKind::Compare(NotEqual), 1),
        ['<', '=', ..] => (TokenKind::Compare(AtMost), 2),
        ['≤', ..] => (TokenKind::Compare(AtMost), 1),
        ['<', ..] => (TokenKind::Compare(Less), 1),
        ['>', '=', ..] => (TokenKind::Compare(AtLeast), 2),
        ['≥', ..] => (TokenKind::Compare(AtLeast), 1),
        ['>', ..] => (TokenKind::Compare(Greater), 1),
        [';', ..] => (TokenKind::Semicolon, 1),
        [',', ..] => (TokenKind::And, 1),
        ['&', '&', ..] => (TokenKind::And, 2),
        _ => return None,
    })
}

/// The length of a list number such as `12. ` or `3) ` at the start of a line.
pub(in crate::notation) fn list_number(chars: &[char]) -> usize {
    let indent = count_leading(chars, char::is_whitespace);
    let digits = count_leading(&chars[indent..], |symbol| symbol.is_ascii_digit());
    match chars[indent + digits..] {
        ['.' | ')', ' ' | '\t', ..] if digits > 0 => indent + digits + 1,
        _ => 0,
    }
}

fn count_leading(chars: &[char], accept: impl Fn(char) -> bool) -> usize {
    chars.iter().take_while(|&&symbol| accept(symbol)).count()
}

/// The word that starts `rest`, and its length.
fn word(rest: &[char], rules: &Rules) -> (TokenKind, usize) {
    let mut kind = TokenKind::Word;
    let mut length = 0;
    loop {
        length += count_leading(&rest[length..], |symbol| is_symbol(symbol, rules));
        kind = match rest[length..] {
            ['\'', next, ..] if kind != TokenKind::Decimal && is_symbol(next, rules) => {
                TokenKind::Grouped
            }
            ['.', next, ..] if kind == TokenKind::Word && is_symbol(next, rules) => {
                TokenKind::Decimal
            }
            ['.', '.', '.', ..] if kind == TokenKind::Decimal => return (kind, length + 3),
            ['…', ..] if kind == TokenKind::Decimal => return (kind, length + 1),
            ['_', ..] => return (kind, name_length(rest).max(length)),
            _ => return (kind, length),
        };
        length += 1;
    }
}

/// The length of a name such as `is_prime`, if a bracket follows it. Otherwise 0.
fn name_length(rest: &[char]) -> usize {
    let length = count_leading(rest, |symbol| symbol.is_ascii_alphabetic() || symbol == '_');
    if matches!(rest[length..], ['(', ..] | [' ', '(', ..]) { length } else { 0 }
}

/// Whether `rest` starts with a full stop, and a question follows it.
fn is_stop_before_question(rest: &[char]) -> bool {
    matches!(rest, ['.', ' ', 'F' | 'f', 'i', 'n', 'd', ' ', ..])
}

/// The token that starts `rest`, and its length. `None` for a space or a closing full stop.
fn token(rest: &[char], rules: &Rules) -> Result<Option<(TokenKind, usize)>> {
    let first = rest[0];
    if is_symbol(first, rules) {
        return Ok(Some(word(rest, rules)));
    }
    if first.is_whitespace() || rest == ['.'] {
        return Ok(None);
    }
    if let Some(operator) = operator(rest) {
        return Ok(Some(operator));
    }
    if matches!(rest, ['.', next, ..] if is_symbol(*next, rules)) {
        return Ok(Some(word(rest, rules)));
    }
    if is_stop_before_question(rest) {
        return Ok(Some((TokenKind::Semicolon, 1)));
    }
    if first == '\'' {
        let digits = count_leading(&rest[1..], |symbol| symbol.is_ascii_digit());
        if digits == 0 || rest.get(1 + digits) != Some(&'\'') {
            return Err(Error::input("a constant is decimal digits in quotes, as '10'"));
        }
        return Ok(Some((TokenKind::Constant, digits + 2)));
    }
    let superscripts = count_leading(rest, |symbol| superscript_value(symbol).is_some());
    if superscripts > 0 {
        return Ok(Some((TokenKind::Superscript, superscripts)));
    }
    if first == '.' {
        return Err(Error::input(message!(
            "on one line a blank is `?`; or say ",
            Setting::Blank('.')
        )));
    }
    Err(Error::input(stray(first)))
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a Line, rules: &Rules) -> Result<Self> {
        let symbols = line.chars();
        let mut list = Vec::with_capacity(symbols.len() / 2 + 2);
        let mut ended_in_full_stop = false;
        let mut at = if rules.is_blank('.') { 0 } else { list_number(&symbols) };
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
        let mut tokens = Tokens { line, list, symbols, ended_in_full_stop, has_keywords: false };
        spacing::settle(&mut tokens)?;
        Ok(tokens)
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

    /// Whether the last thing on the line is a property or a question, and no relation.
    pub fn ends_in_sentence(&self) -> bool {
        for token in self.list.iter().rev() {
            match token.kind {
                TokenKind::Is | TokenKind::Find => return true,
                TokenKind::Compare(_) => break,
                _ => {}
            }
        }
        false
    }

    /// The function that is named at `index`, if a bracket follows it.
    pub fn function(&self, index: usize) -> Option<Function> {
        if self.kind(index + 1) == TokenKind::Open && self.is_keyword(index, "gcd") {
            return Some(Function::Gcd);
        }
        self.root_function(index).map(Function::Root)
    }

    pub fn root_function(&self, index: usize) -> Option<RootFunction> {
        if self.kind(index + 1) != TokenKind::Open {
            return None;
        }
        ROOT_FUNCTIONS.into_iter().find(|function| self.is_keyword(index, function.name))
    }

    /// Whether an equation or a worked form may end before this token.
    pub fn ends_part(&self, index: usize) -> bool {
        use TokenKind::{And, End, Find, Semicolon};
        matches!(self.kind(index), Semicolon | And | Find | End)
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
