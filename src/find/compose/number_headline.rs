//! A headline with no result, such as `387769 / 1407`, `12 x 34`, `√1582925` or `cbrt(1582925)`.
//! Under a key, words are numbers too.
//!
//! It may be typed as freely as a puzzle on one line: after a list number, with any of the signs
//! for an operator, and with its digits spaced out or, under a root, in groups.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::error::{Error, Result};
use crate::find::{Key, working};
use crate::limits;
use crate::notation::headline;
use crate::notation::line::{normalise, plain};
use crate::puzzle::worked::{Operation, Worked};
use crate::puzzle::{Letter, Rules};

/// Reads the headline, and works out the number that it leaves unsaid.
pub(super) fn read(
    text: &str,
    key: Option<&Key>,
    rules: &Rules,
    base: u32,
) -> Result<Worked<BigUint>> {
    let text: String = normalise(text).chars().map(plain).collect();
    // The reader of headlines needs a result. This one is never looked at.
    let closed = without_list_number(&text).split_whitespace().chain(["= 1"]).join(" ");
    let words = headline(&closed, &Rules::default()).map_err(|_| refusal())?;
    let words = words.map(|word: &Vec<Letter>| word.iter().copied().collect::<String>());

    let in_digits = worked_out(&words, |word| number_in_base(word, base));
    let Some(key) = key else { return in_digits };
    let in_words = worked_out(&words, |word| key.number(word));
    // `FACE` could be either, and is digits where the base was asked for.
    let is_base_stated = rules.checked_base().is_ok_and(|stated| stated == base);
    let has_digit = text.contains(|symbol: char| symbol.is_ascii_digit());
    match (in_digits, in_words) {
        (Ok(numbers), _) if is_base_stated => Ok(numbers),
        (_, Ok(numbers)) => Ok(numbers),
        (in_digits, _) if has_digit => in_digits,
        (_, in_words) => in_words,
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

fn number_in_base(digits: &str, base: u32) -> Result<BigUint> {
    // `parse_bytes` would skip an underscore.
    let is_plain = digits.chars().all(|digit| digit.is_digit(base));
    match BigUint::parse_bytes(digits.as_bytes(), base) {
        Some(number) if is_plain && number != BigUint::ZERO => Ok(number),
        _ => Err(refusal()),
    }
}

fn worked_out(
    words: &Worked<String>,
    value: impl Fn(&str) -> Result<BigUint>,
) -> Result<Worked<BigUint>> {
    let number = |word: &str| {
        limits::WORKED_LENGTH.check(word.len())?;
        value(word)
    };
    let operand = || number(words.operand.as_ref().ok_or_else(refusal)?);
    match words.operation {
        Operation::Multiplication => Ok(working::product(operand()?, number(&words.factor)?)),
        Operation::Division => {
            let (dividend, divisor) = (number(&words.whole)?, operand()?);
            if divisor > dividend {
                return Err(Error::input(
                    "the divisor is larger than the dividend, so there is no working",
                ));
            }
            Ok(working::division(dividend, divisor))
        }
        Operation::Root(degree) => Ok(working::root(degree, number(&words.whole)?)),
    }
}
