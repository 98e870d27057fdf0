//! What a line looks like, judged without its neighbours.

use itertools::Itertools;

use crate::notation::label;
use crate::notation::line::{Line, is_symbol, is_undecoded, plain};
use crate::notation::stacked::row::{self, Mark, Row, RowOrRule};
use crate::notation::vocabulary::{Likeness, has_comparison, likeness, opening_joiner};
use crate::puzzle::Rules;
use crate::puzzle::letter::is_common_letter;

/// The class of a line that is not an equation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineClass {
    Rule,
    /// One word alone.
    Word,
    /// A word with an operator, a bracket or a radical.
    Marked,
    /// Several words, with no operator.
    Prose,
    /// One run of characters that is not a word.
    Garbled,
    /// Anything else that has an operator, and so is never a title.
    Arithmetic,
}

impl LineClass {
    /// Whether it can be a line of a stack as it stands.
    pub fn is_row(self) -> bool {
        matches!(self, LineClass::Rule | LineClass::Word | LineClass::Marked)
    }
}

/// Whether a line is only words of common letters with `+` and `=` between them, as most lines of a
/// large file are. Such a line has no markup, label, caption or condition to look for.
pub(super) fn is_plain_sum(text: &str) -> bool {
    let mut has_equals = false;
    let mut rest = text;
    loop {
        let after_word = rest.trim_start_matches(is_common_letter);
        let (sign, length) = match *after_word.as_bytes() {
            _ if after_word.len() == rest.len() => return false,
            [] => return has_equals,
            [b' ', b'=', b'=', b' ', ..] => (b'=', 4),
            [b' ', sign, b' ', ..] => (sign, 3),
            [sign, ..] => (sign, 1),
        };
        if sign != b'+' && sign != b'=' {
            return false;
        }
        has_equals |= sign == b'=';
        rest = &after_word[length..];
    }
}

/// `DIVIDEND : DIVISOR = QUOTIENT`, under which working may stand.
pub(super) fn is_division_headline(line: &Line, rules: &Rules) -> bool {
    line.text.contains([':', '÷', '/'])
        && matches!(row::read(line, rules), Ok(RowOrRule::Row(row)) if row.bracket.is_some())
}

pub(in crate::notation) fn is_equation(line: &Line, rules: &Rules) -> bool {
    has_inner_comparison(&line.text, rules) || says_gives_root(&line.text)
}

/// How much a line looks like a condition on the puzzle above. A bare relation is a puzzle itself.
pub(super) fn as_condition(line: &Line, is_equation: bool) -> Likeness {
    let text = &line.text;
    if !is_equation {
        return likeness(&text[opening(text).unwrap_or(0)..]);
    }
    if opening_joiner(text).is_some() {
        return Likeness::Sure;
    }
    // `TWO is odd, O > 2` goes on with a puzzle, where `prime(AB); AB + C = DE` is one.
    let first = text.split([',', ';']).next().unwrap_or_default();
    let first = first.split(" and ").take_while(|part| !has_comparison(part)).join(" and ");
    let has_sum = text.contains('=') && text.contains(['+', '-', '*', '×', '/', '^']);
    if !has_sum && likeness(&first) == Likeness::Sure { Likeness::Sure } else { Likeness::None }
}

/// The length in bytes of the `where`, `and` or bullet that opens a condition.
fn opening(text: &str) -> Option<usize> {
    let after_bullet = text.trim_start().strip_prefix("- ");
    opening_joiner(text).or(after_bullet.map(|rest| text.len() - rest.len()))
}

/// A condition without what opens it.
pub(super) fn without_joiner(line: Line) -> Line {
    let Some(length) = opening(&line.text) else { return line };
    line.ending(&line.text[length..]).unwrap_or(line)
}

/// Whether a comparison stands between two things, as it never does in a stacked row.
fn has_inner_comparison(text: &str, rules: &Rules) -> bool {
    // Each search goes on from where the one before it stopped.
    let mut rest = text.chars().map(plain);
    rest.any(|symbol| is_symbol(symbol, rules))
        && rest.any(|symbol| matches!(symbol, '=' | '<' | '>' | '≠' | '≤' | '≥'))
        && rest.next().is_some()
}

fn says_gives_root(text: &str) -> bool {
    let mut later_words = text.split_whitespace().skip(1);
    later_words.any(|word| word.eq_ignore_ascii_case("gives"))
        && text.to_lowercase().contains(" root ")
}

pub(super) fn classify(line: &Line, rules: &Rules) -> LineClass {
    let as_row = match row::read(line, rules) {
        Ok(RowOrRule::Rule(_)) => Some(LineClass::Rule),
        Ok(RowOrRule::Row(row)) => classify_row(&row),
        Err(_) => None,
    };
    as_row.unwrap_or_else(|| classify_text(line.text.trim()))
}

/// `None` if it is several words with no operator.
fn classify_row(row: &Row) -> Option<LineClass> {
    let is_one_word = row.word.is_evenly_spaced();
    if row.before.is_some() || row.after.is_some() || row.bracket.is_some() {
        // A radicand may be set off in groups.
        let is_row = is_one_word || matches!(row.before, Some(Mark::Radical(_)));
        return Some(if is_row { LineClass::Marked } else { LineClass::Arithmetic });
    }
    if is_one_word {
        return Some(LineClass::Word);
    }
    match row.doubtful_operator() {
        Some(doubtful) if doubtful.rest.is_evenly_spaced() => Some(LineClass::Marked),
        _ => None,
    }
}

fn classify_text(text: &str) -> LineClass {
    if is_hyphenated_prose(text) || label::whole(text).is_some() {
        return LineClass::Prose;
    }
    // Such a line must fail with its cause, not be skipped as a title.
    let is_undecoded_word = text.contains(is_undecoded) && !text.contains(' ');
    if has_operator(text) || is_undecoded_word {
        return LineClass::Arithmetic;
    }
    if text.contains(char::is_whitespace) || text.ends_with([':', '!']) || text.starts_with('(') {
        return LineClass::Prose;
    }
    LineClass::Garbled
}

fn has_operator(text: &str) -> bool {
    let has_inner_x =
        text.split_whitespace().tuple_windows().any(|(_, middle, _)| matches!(middle, "x" | "X"));
    has_inner_x || text.contains(|symbol| "+-*/%^=<>×÷√∛≠≤≥²³".contains(plain(symbol)))
}

/// `Brain-teaser` or `C-1. Division (Two words, 0-9)`, whose only signs are hyphens.
fn is_hyphenated_prose(text: &str) -> bool {
    let is_inside_word = |(before, after): (&str, &str)| {
        before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)
    };
    text.contains('-')
        && is_mixed_case(text)
        && text.split('-').tuple_windows().all(is_inside_word)
        && !has_operator(&text.replace('-', ""))
}

pub(super) fn is_mixed_case(text: &str) -> bool {
    text.contains(char::is_lowercase) && text.contains(char::is_uppercase)
}
