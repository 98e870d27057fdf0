//! A headline of numbers, such as `387769 / 1407`, `12 x 34`, `√1582925` or `cbrt(1582925)`.
//! Under a key, words are numbers too.
//!
//! It may be typed as freely as a puzzle on one line: after a list number, with any of the signs
//! for an operator, and with its digits spaced out or, under a root, in groups.

use num_bigint::BigUint;

use crate::error::{Error, Result};
use crate::find::{Key, working};
use crate::limits;
use crate::notation::line::{normalise, plain};
use crate::puzzle::letter::is_letter;
use crate::puzzle::worked::Worked;

/// How the numbers are written.
#[derive(Clone, Copy)]
pub(super) enum Numerals<'a> {
    /// In this base.
    Digits(u32),
    Letters(&'a Key),
}

#[derive(Clone, Copy, PartialEq)]
enum HeadlineSign {
    Times,
    Divide,
    Radical(usize),
    Open,
    Close,
}

enum HeadlinePart {
    /// A number, the name of a root, or an `x` for times.
    Text(String),
    Sign(HeadlineSign),
}

use HeadlinePart::{Sign, Text};
use HeadlineSign::{Close, Divide, Open, Radical, Times};

/// Reads the headline, and works out the number that it leaves unsaid.
pub(super) fn read(text: &str, numerals: Numerals) -> Result<Worked<BigUint>> {
    limits::PUZZLE_BYTES.check(text.len())?;
    let text: String = normalise(text).chars().map(plain).collect();
    let mut parts = split(without_list_number(&text))?;
    if is_spaced_out(&parts) {
        parts = closed_up(parts)?;
    }
    match &parts[..] {
        [Text(left), Sign(Times), Text(right)] => product(left, right, numerals),
        [Text(left), Text(sign), Text(right)] if is_x(sign) => product(left, right, numerals),
        [Text(left), Sign(Divide), Text(right)] => quotient(left, right, numerals),
        [Sign(Radical(degree)), Text(radicand)] => root(*degree, radicand, numerals),
        [Text(name), Sign(Open), Text(radicand), Sign(Close)] => {
            match name.to_ascii_lowercase().as_str() {
                "sqrt" => root(2, radicand, numerals),
                "cbrt" => root(3, radicand, numerals),
                _ => Err(refusal()),
            }
        }
        _ => Err(refusal()),
    }
}

fn refusal() -> Error {
    Error::input(
        "expected numbers above 0, as in `387769 / 1407` or `√1582925`, or words with `=`, as in `THIRTEEN / TALENT = AH`",
    )
}

/// Drops a start such as `12. ` or `3) `.
fn without_list_number(text: &str) -> &str {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    match rest.as_bytes() {
        [b'.' | b')', b' ' | b'\t', ..] if rest.len() < text.len() => &rest[1..],
        _ => text,
    }
}

fn split(text: &str) -> Result<Vec<HeadlinePart>> {
    let mut parts = Vec::new();
    let mut word = String::new();
    for symbol in text.replace("³√", "∛").chars().chain([' ']) {
        if symbol.is_ascii_digit() || is_letter(symbol) || symbol == '\'' {
            word.push(symbol);
            continue;
        }
        if !word.is_empty() {
            parts.push(Text(std::mem::take(&mut word)));
        }
        let sign = match symbol {
            '*' | '×' | '·' | '⋅' => Times,
            '/' | '÷' | '∕' => Divide,
            '√' => Radical(2),
            '∛' => Radical(3),
            '(' | '[' => Open,
            ')' | ']' => Close,
            _ if symbol.is_whitespace() => continue,
            _ => return Err(refusal()),
        };
        parts.push(Sign(sign));
    }
    Ok(parts)
}

fn is_x(text: &str) -> bool {
    text.eq_ignore_ascii_case("x")
}

/// Whether it is written as `1 2 x 3 4` is.
fn is_spaced_out(parts: &[HeadlinePart]) -> bool {
    let is_long =
        |part: &HeadlinePart| matches!(part, Text(text) if text.len() > 1 && !text.contains('\''));
    let is_digit =
        |part: &HeadlinePart| matches!(part, Text(text) if text.len() == 1 && !is_x(text));
    !parts.iter().any(is_long) && parts.windows(2).any(|pair| pair.iter().all(is_digit))
}

/// Joins single symbols that stand side by side, except for an `x` between two of them. In a large
/// base that could be a digit, so it must stand out as the only small letter.
fn closed_up(parts: Vec<HeadlinePart>) -> Result<Vec<HeadlinePart>> {
    let has_other_small_letter = parts.iter().any(|part| match part {
        Text(text) => text != "x" && text.contains(char::is_lowercase),
        Sign(_) => false,
    });
    let mut closed = Vec::new();
    let mut parts = parts.into_iter().peekable();
    while let Some(part) = parts.next() {
        let precedes_text = matches!(parts.peek(), Some(Text(_)));
        match (closed.last_mut(), part) {
            (Some(Text(_)), Text(symbol)) if is_x(&symbol) && precedes_text => {
                if symbol != "x" || has_other_small_letter {
                    return Err(refusal());
                }
                closed.push(Sign(Times));
            }
            (Some(Text(number)), Text(symbol)) => number.push_str(&symbol),
            (_, part) => closed.push(part),
        }
    }
    Ok(closed)
}

fn number(digits: &str, numerals: Numerals) -> Result<BigUint> {
    limits::WORKED_LENGTH.check(digits.len())?;
    let base = match numerals {
        Numerals::Digits(base) => base,
        Numerals::Letters(key) => return key.number(digits),
    };
    match BigUint::parse_bytes(digits.as_bytes(), base) {
        Some(number) if number != BigUint::ZERO => Ok(number),
        _ => Err(refusal()),
    }
}

fn product(multiplicand: &str, multiplier: &str, numerals: Numerals) -> Result<Worked<BigUint>> {
    Ok(working::product(number(multiplicand, numerals)?, number(multiplier, numerals)?))
}

fn quotient(dividend: &str, divisor: &str, numerals: Numerals) -> Result<Worked<BigUint>> {
    let whole = number(dividend, numerals)?;
    let divisor = number(divisor, numerals)?;
    if divisor > whole {
        return Err(Error::input(
            "the divisor is larger than the dividend, so there is no working",
        ));
    }
    Ok(working::division(whole, divisor))
}

/// The radicand may have apostrophes between its groups of digits.
fn root(degree: usize, radicand: &str, numerals: Numerals) -> Result<Worked<BigUint>> {
    let groups: Vec<&str> = radicand.split('\'').collect();
    let is_regular = match &groups[..] {
        [first, rest @ ..] if !rest.is_empty() => {
            (1..=degree).contains(&first.chars().count())
                && rest.iter().all(|group| group.chars().count() == degree)
        }
        _ => true,
    };
    if !is_regular {
        return Err(refusal());
    }
    Ok(working::root(degree, number(&groups.concat(), numerals)?))
}
