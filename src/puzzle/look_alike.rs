//! Symbols that are printed alike, which a paste can mix without anyone seeing it.

use super::{Cell, Model};

/// Each Latin capital, with the Cyrillic and Greek capitals of the same shape.
const TWINS: [(char, &str); 15] = [
    ('A', "АΑ"),
    ('B', "ВΒ"),
    ('C', "С"),
    ('E', "ЕΕ"),
    ('H', "НΗ"),
    ('I', "ІΙ"),
    ('K', "КΚ"),
    ('M', "МΜ"),
    ('N', "Ν"),
    ('O', "ОΟ"),
    ('P', "РΡ"),
    ('T', "ТΤ"),
    ('X', "ХΧ"),
    ('Y', "УΥ"),
    ('Z', "Ζ"),
];

/// A warning, if the puzzle has a Latin letter and also its twin.
pub(super) fn note(model: &Model) -> Option<String> {
    let letters = || model.unknowns.iter().filter_map(|unknown| unknown.letter?.as_char());
    if letters().all(|letter| letter.is_ascii()) {
        return None;
    }
    let capitals = || letters().flat_map(char::to_uppercase);
    capitals().filter(|letter| !letter.is_ascii()).find_map(|other| {
        let (latin, _) = TWINS.iter().find(|(_, twins)| twins.contains(other))?;
        let code = u32::from(other);
        capitals().any(|letter| letter == *latin).then(|| {
            format!("{latin} and {other} (U+{code:04X}) look alike, but are read as two letters")
        })
    })
}

/// A warning, if the puzzle has the letter O, and a word of letters with the digit 0 among them.
pub(super) fn zero_note(model: &Model) -> Option<String> {
    let mut letters = model.unknowns.iter().filter_map(|unknown| unknown.letter);
    if !letters.any(|letter| letter == 'O' || letter == 'o') {
        return None;
    }
    let is_letter = |cell: &Cell| match *cell {
        Cell::Unknown(index) => model.unknowns[usize::from(index)].letter.is_some(),
        Cell::Digit(_) => false,
    };
    let is_zero = |cell: &Cell| matches!(cell, Cell::Digit(0));
    let mut is_mixed = false;
    for side in model.relations.iter().flat_map(|relation| [&relation.left, &relation.right]) {
        side.each_word(&mut |word| {
            is_mixed |= word.iter().any(is_letter) && word.iter().any(is_zero);
        });
    }
    is_mixed.then(|| "O and 0 look alike, but are read as a letter and the digit zero".into())
}
