//! Letters of two alphabets that are printed alike, which a paste can mix without anyone seeing it.

use super::Model;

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
    let letters = || model.unknowns.iter().filter_map(|unknown| unknown.letter);
    let capitals = || letters().flat_map(char::to_uppercase);
    capitals().filter(|letter| !letter.is_ascii()).find_map(|other| {
        let (latin, _) = TWINS.iter().find(|(_, twins)| twins.contains(other))?;
        let code = u32::from(other);
        capitals().any(|letter| letter == *latin).then(|| {
            format!("{latin} and {other} (U+{code:04X}) look alike, but are read as two letters")
        })
    })
}
