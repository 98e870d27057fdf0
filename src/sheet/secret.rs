//! What a solution spells: a message in its digits, and its key.

use itertools::Itertools;

use super::document::{AnswerBox, Strip};
use crate::error::{Error, Result};
use crate::find::Key;
use crate::message::{Setting, message};
use crate::notation::line::normalise;
use crate::puzzle::emoji::is_pictograph;
use crate::puzzle::letter::{capital, is_letter};
use crate::puzzle::{KeyOrder, Letter, Solution};

/// A box under the digit of each letter of `text`. Punctuation stays as it is.
pub(super) fn coded(text: &str, solution: &Solution) -> Result<Strip> {
    let word =
        |word: &str| Letter::split(word).map(|symbol| answer_box(symbol, solution)).collect();
    let words = normalise(text).split_whitespace().map(word).collect::<Result<_>>()?;
    Ok(Strip { caption: Some("Message"), words })
}

fn answer_box(symbol: Letter, solution: &Solution) -> Result<AnswerBox> {
    let why = match solution.digit(symbol) {
        Some(digit) if has_one_letter(digit, solution) => return Ok(AnswerBox::empty(digit)),
        Some(_) => "whose digit another letter has too",
        None if symbol.first().is_numeric() => "which a solver would take for part of the code",
        None if is_letter(symbol.first()) || is_pictograph(symbol.first()) => {
            "which the puzzle lacks"
        }
        None => return Ok(AnswerBox { above: symbol.into(), inside: None }),
    };
    let usable = solution.letters().filter(|&(_, digit)| has_one_letter(digit, solution));
    let advice = match usable.map(|(letter, _)| letter).sorted().join(" ") {
        none if none.is_empty() => "this puzzle has no letter to spell with".into(),
        letters => format!("the letters that can be used are {letters}"),
    };
    Err(Error::usage(message!(Setting::Message, format!(" has {symbol}, {why}; {advice}"))))
}

fn has_one_letter(digit: u8, solution: &Solution) -> bool {
    solution.letters().filter(|&(_, other)| other == digit).count() == 1
}

/// The order in which `phrase` is the key of the solution, if it is.
///
/// The phrase may have letters that the puzzle does not use, and that no solution can show.
pub(super) fn order_of(phrase: &str, solution: &Solution) -> Option<KeyOrder> {
    let puzzle = solution.puzzle();
    let orders = match &puzzle.rules().key_order {
        Some(stated) => vec![stated.clone()],
        None => KeyOrder::usual().into(),
    };
    let agrees = |key: Key| {
        let digit = |letter: Letter| key.digit(capital(letter.first()));
        key.base() == puzzle.base()
            && solution.letters().all(|(letter, own)| digit(letter) == Some(own))
    };
    puzzle.letters().next()?;
    orders.into_iter().find(|order| Key::new(phrase, order).is_ok_and(agrees))
}
