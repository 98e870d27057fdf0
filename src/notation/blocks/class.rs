//! What a line is to a stack, judged without its neighbours.

use itertools::Itertools;

use crate::notation::line::Line;
use crate::notation::stacked::row::{self, Mark, Row, RowOrRule};
use crate::puzzle::Rules;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Rule,
    /// One word alone.
    Word,
    /// A word with an operator, a bracket or a radical; or an operator alone.
    Marked,
}

/// `DIVIDEND : DIVISOR = QUOTIENT`, under which working may stand.
pub(super) fn is_division_headline(line: &Line, rules: &Rules) -> bool {
    line.text.contains([':', '÷', '/'])
        && row::with_word(line, rules).is_some_and(|row| row.bracket.is_some())
}

/// `None` if it cannot be a line of a stack.
pub(super) fn classify(line: &Line, rules: &Rules) -> Option<Class> {
    let class = classify_as_typed(line, rules);
    if class.is_some() || !line.text.contains(['_', '*']) {
        return class;
    }
    // `second` will read `4 _` with a blank, and `**+ MORE**` as bold.
    let unstarred = line.text.trim().strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    let respelt = unstarred.unwrap_or(&line.text).replace('_', "□");
    classify_as_typed(&Line::new(line.number, respelt), rules)
}

fn classify_as_typed(line: &Line, rules: &Rules) -> Option<Class> {
    match row::read(line, rules).ok()? {
        RowOrRule::Rule(_) => Some(Class::Rule),
        RowOrRule::Sign(_) => Some(Class::Marked),
        RowOrRule::Row(row) => classify_row(&row),
    }
}

fn classify_row(row: &Row) -> Option<Class> {
    let is_one_word = row.word.is_evenly_spaced() || is_spread_out(row);
    if row.before.is_some() || row.after.is_some() || row.bracket.is_some() {
        // A radicand may be set off in groups.
        let is_row = is_one_word || matches!(row.before, Some(Mark::Radical(_)));
        return is_row.then_some(Class::Marked);
    }
    if row.word.is_evenly_spaced() {
        return Some(Class::Word);
    }
    match row.with_operator() {
        Some(doubtful) if doubtful.word.is_evenly_spaced() => Some(Class::Marked),
        _ => is_one_word.then_some(Class::Word),
    }
}

/// `RQ    4`, as the cells of a table come out when they are copied.
fn is_spread_out(row: &Row) -> bool {
    let mut steps = row.word.at.iter().tuple_windows().map(|(left, right)| right - left);
    steps.all(|step| step != 2)
        && row.word.groups().iter().all(|&group| group <= 2)
        && !row.word.symbols.iter().skip(1).any(|symbol| symbol.is_lowercase())
}

/// A times sign before the word does not count.
pub(super) fn has_small_letter(text: &str) -> bool {
    text.trim_start().trim_start_matches('x').contains(char::is_lowercase)
}

pub(super) fn is_mixed_case(text: &str) -> bool {
    has_small_letter(text)
        && text.trim_start().trim_start_matches("X ").contains(char::is_uppercase)
}

pub(super) fn has_wide_gap(line: &Line) -> bool {
    let text = line.text.trim();
    text.contains("  ") || text.contains('\t')
}
