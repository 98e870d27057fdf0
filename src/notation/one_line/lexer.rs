//! What the next token of a one-line puzzle is, judged by its characters alone.

use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::notation::line::{is_symbol, stray, word_length};
use crate::notation::names::{base_length, superscript_value};
use crate::puzzle::{Comparison, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Word,
    /// A word with apostrophes between its groups of digits, as radicands have.
    Grouped,
    /// A word with a point, and perhaps with dots after it.
    Decimal,
    /// A word with the mark of its own base, as `AB₇` or `AB_7`.
    Based,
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
    /// `or` or `||`.
    Or,
    End,
}

pub(super) const EQUALS: TokenKind = TokenKind::Compare(Comparison::Equal);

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
        ['|', '|', ..] => (TokenKind::Or, 2),
        _ => return None,
    })
}

fn count_leading(chars: &[char], accept: impl Fn(char) -> bool) -> usize {
    chars.iter().take_while(|&&symbol| accept(symbol)).count()
}

/// The word that starts `rest`, and its length.
fn word(rest: &[char], rules: &Rules) -> (TokenKind, usize) {
    let mut kind = TokenKind::Word;
    let mut length = 0;
    loop {
        length += word_length(&rest[length..], rules);
        kind = match rest[length..] {
            ['\'', next, ..] if kind != TokenKind::Decimal && is_symbol(next, rules) => {
                TokenKind::Grouped
            }
            ['.', next, ..] if kind == TokenKind::Word && is_symbol(next, rules) => {
                TokenKind::Decimal
            }
            ['.', '.', '.', ..] if kind == TokenKind::Decimal => return (kind, length + 3),
            ['…', ..] if kind == TokenKind::Decimal => return (kind, length + 1),
            _ if kind == TokenKind::Word && base_length(&rest[length..]) > 0 => {
                return (TokenKind::Based, length + base_length(&rest[length..]));
            }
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

/// The token that starts `rest`, and its length. `None` for a space or a closing full stop.
pub(super) fn token(rest: &[char], rules: &Rules) -> Result<Option<(TokenKind, usize)>> {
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
            Setting::Blank('.'.into())
        )));
    }
    Err(Error::input(stray(first)))
}
