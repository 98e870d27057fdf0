//! The few names and marks that the notation itself has: functions, properties, comparisons, bases.

use super::line::{is_symbol, plain};
use crate::puzzle::{Property, Rules};

/// A bracket after one of these is never a product, although only the first three can be called.
const FUNCTIONS: [&str; 20] = [
    "sqrt",
    "cbrt",
    "gcd",
    "abs",
    "ceil",
    "cos",
    "exp",
    "fact",
    "factorial",
    "floor",
    "int",
    "lcm",
    "ln",
    "log",
    "max",
    "min",
    "mod",
    "pow",
    "sin",
    "tan",
];

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// `prime`, `primes`, `is_prime` or `isPrime`, in any case.
pub(super) fn property_named(word: &str) -> Option<Property> {
    let name = match word.as_bytes() {
        [b'i' | b'I', b's' | b'S', b'_', name @ ..] | [b'i' | b'I', b's' | b'S', name @ ..] => name,
        name => name,
    };
    let name = if let [singular @ .., b's' | b'S'] = name { singular } else { name };
    Property::ALL.into_iter().find(|property| name.eq_ignore_ascii_case(property.name().as_bytes()))
}

pub(super) fn is_function(word: &str) -> bool {
    FUNCTIONS.iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// Whether a bracket after this word holds its argument.
pub(super) fn takes_argument(word: &str) -> bool {
    is_function(word) || property_named(word).is_some()
}

pub(super) fn is_comparison(symbol: char) -> bool {
    matches!(plain(symbol), '=' | '<' | '>' | '≠' | '≤' | '≥')
}

/// Whether a text states a relation, as a row of a stack never does: it has a comparison between
/// two things, or `gives root`.
pub(super) fn is_equation(text: &str, rules: &Rules) -> bool {
    // Each search goes on from where the one before it stopped.
    let mut rest = text.chars().map(plain);
    let compares = rest.any(|symbol| is_symbol(symbol, rules))
        && rest.any(is_comparison)
        && rest.next().is_some();
    let mut later_words = text.split_whitespace().skip(1);
    compares
        || (later_words.any(|word| word.eq_ignore_ascii_case("gives"))
            && text.to_lowercase().contains(" root "))
}

pub(super) fn superscript_value(symbol: char) -> Option<usize> {
    SUPERSCRIPTS.iter().position(|&known| known == symbol)
}

pub(super) fn is_subscript(symbol: char) -> bool {
    ('₀'..='₉').contains(&symbol)
}

/// The mark of a word's own base, such as `₁₂`.
pub(super) fn subscript(base: u32) -> String {
    base.to_string().chars().map(lowered).collect()
}

/// A digit as a subscript.
pub(super) fn lowered(digit: char) -> char {
    let lowered = digit.to_digit(10).and_then(|digit| char::from_u32(u32::from('₀') + digit));
    lowered.unwrap_or(digit)
}

/// Cuts the mark of its base off a word: `AB₁₂` or `AB_12`.
pub(super) fn split_base(word: &[char]) -> (&[char], Option<u32>) {
    let start = word.iter().position(|&symbol| is_subscript(symbol) || symbol == '_');
    let (symbols, mark) = word.split_at(start.unwrap_or(word.len()));
    let value = |&digit: &char| digit.to_digit(10).or(u32::from(digit).checked_sub('₀'.into()));
    let mut digits = mark.iter().filter(|&&symbol| symbol != '_').map(value);
    match digits.try_fold(0u32, |base, digit| Some(base.saturating_mul(10).saturating_add(digit?)))
    {
        Some(base) if !mark.is_empty() => (symbols, Some(base)),
        _ => (word, None),
    }
}

/// The length of the mark of a base that starts `rest`.
pub(super) fn base_length(rest: &[char]) -> usize {
    match rest {
        ['_', digits @ ..] if digits.first().is_some_and(char::is_ascii_digit) => {
            1 + digits.iter().take_while(|symbol| symbol.is_ascii_digit()).count()
        }
        _ => rest.iter().take_while(|&&symbol| is_subscript(symbol)).count(),
    }
}
