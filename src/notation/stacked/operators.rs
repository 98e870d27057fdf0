//! Which symbols of a stack are operators, and which row each applies to.
//!
//! In the rows that come out, every operator is the `before` of its row, and `after` is empty.

use super::row::{self, Mark, Row, RowOrRule};
use crate::error::Result;
use crate::notation::line::Line;
use crate::notation::printed::Printed;
use crate::puzzle::Rules;

/// The rows that hold words.
pub(in crate::notation) fn rows<'a>(lines: &'a [Line], rules: &Rules) -> Result<Vec<Row<'a>>> {
    let mut rows = without_rule_lines(lines, rules)?;
    if row::has_lone_small_x(&rows, rules) {
        for row in rows.iter_mut().take(2) {
            take_trailing_x(row);
        }
    }
    move_operators_before(&mut rows)?;
    Ok(rows)
}

/// An operator beside a rule line counts as standing after the row above.
fn without_rule_lines<'a>(lines: &'a [Line], rules: &Rules) -> Result<Vec<Row<'a>>> {
    let mut rows: Vec<Row> = Vec::new();
    let mut under_rule = false;
    let mut sign = None;
    for line in lines {
        match row::read(line, rules)? {
            RowOrRule::Row(row) if sign.is_some() && row.before.is_some() => {
                return Err(row.word.error("this row has two operators"));
            }
            RowOrRule::Row(row) => {
                rows.push(Row { under_rule, before: sign.take().or(row.before), ..*row });
                under_rule = false;
            }
            RowOrRule::Sign(mark) => sign = Some(mark),
            RowOrRule::Rule(operator) => {
                under_rule = true;
                if let Some(above) = rows.last_mut() {
                    above.after = above.after.or(operator);
                }
            }
        }
    }
    match lines.last().filter(|_| sign.is_some()) {
        Some(last) => Err(last.refuse("expected a row under this operator")),
        None => Ok(rows),
    }
}

/// Reads a small `x` that stands apart after a word as a times sign.
fn take_trailing_x(row: &mut Row) {
    let [.., previous, last] = row.word.at[..] else { return };
    let is_apart = last > previous + row.word.symbols[row.word.at.len() - 2].code_points();
    if row.after.is_none() && row.word.symbols.last() == Some(&'x'.into()) && is_apart {
        row.word.remove(row.word.at.len() - 1);
        row.after = Some(Mark::Times);
    }
}

/// If the first row has an operator after it, such operators lead on to the next row, as `=` always
/// does. Otherwise each goes with its own row.
fn move_operators_before(rows: &mut [Row]) -> Result<()> {
    let leads_on = rows.first().is_some_and(|row| row.after.is_some());
    for index in 0..rows.len() {
        let Some(mark) = rows[index].after.take() else { continue };
        let target = if leads_on || mark == Mark::Equals { index + 1 } else { index };
        let is_free = rows.get(target).is_some_and(|row| row.before.is_none());
        if !is_free {
            return Err(rows[index].word.error("the operator after this row applies to nothing"));
        }
        rows[target].before = Some(mark);
    }
    Ok(())
}

/// Makes an operator of each `x`, `X`, `*` or `V` that clearly is one. If the second row could be
/// read either way, it is left as a word, and the other reading of the rows is returned.
pub(in crate::notation) fn settle_doubtful<'a>(rows: &mut [Row<'a>]) -> Option<Vec<Row<'a>>> {
    if rows.iter().any(|row| row.bracket.is_some()) {
        return None;
    }
    // An operator has a place at the start of the second row.
    let second = rows.get(1).filter(|row| row.before.is_none())?;
    let doubtful = second.with_operator()?;
    if !stands_apart(rows, 1, &doubtful.word) {
        let mut with_operator = rows.to_vec();
        with_operator[1] = doubtful;
        return Some(with_operator);
    }
    rows[1] = doubtful;
    settle_further_factors(rows);
    None
}

/// A times sign also has a place in the row after another, down to the total.
fn settle_further_factors(rows: &mut [Row]) {
    for index in 2..rows.len() - 1 {
        let row = &rows[index];
        let follows_times = rows[index - 1].before == Some(Mark::Times);
        if !follows_times || row.under_rule || row.before.is_some() {
            return;
        }
        let Some(doubtful) = row.with_operator() else { return };
        if doubtful.before != Some(Mark::Times) || !stands_apart(rows, index, &doubtful.word) {
            return;
        }
        rows[index] = doubtful;
    }
}

/// Whether the first symbol of a row is set off from `rest` more than letter spacing explains, or
/// is an `x` among capitals.
fn stands_apart(rows: &[Row], index: usize, rest: &Printed) -> bool {
    let word = &rows[index].word;
    let other_rows = rows[..index].iter().chain(&rows[index + 1..]);
    let other_words = other_rows.map(|row| &row.word);
    let letter_spacing = match rest.pitch() {
        // A single symbol shows no spacing. Of the other rows the closest counts, since the root
        // above a radical is spaced out even where the rest is not.
        Some(0) => other_words.clone().filter_map(Printed::pitch).filter(|&pitch| pitch > 0).min(),
        own => own,
    };
    let gap = rest.at[0] - word.at[0];
    let mut other_symbols = other_words.chain([rest]).flat_map(|word| &word.symbols);
    let is_only_small_letter =
        word.symbols[0] == 'x' && !other_symbols.any(|symbol| symbol.is_lowercase());
    letter_spacing != Some(gap) || is_only_small_letter
}
