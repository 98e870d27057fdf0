//! The second readings of a stacked puzzle.

use itertools::Itertools;

use super::rereading::{Rereading, without_punctuation};
use crate::limits;
use crate::notation::body::Notation;
use crate::notation::line::{Glyph, Line, plain};
use crate::notation::printed::Printed;
use crate::notation::stacked::operators;
use crate::notation::stacked::row::{self, Mark, Row, RowOrRule};
use crate::puzzle::Rules;

pub(super) fn offers(lines: &[Line], rules: &Rules) -> Vec<Rereading> {
    let mut offers = Vec::new();
    if lines.len() > limits::STACKED_LINES.most {
        return offers;
    }
    offers.extend(without_punctuation(Notation::Stacked, lines));
    offers.extend(without_bold(lines, rules));
    offers.extend(as_product(lines, rules));
    offers.extend(with_divisor_on_right(lines));
    offers.extend(with_underscores_as_blanks(lines, rules));
    offers.extend(as_decimals(lines, rules));
    offers.extend(flush_right(lines, rules));
    offers.extend(with_minus_alone(lines));
    offers
}

/// `**MONEY**`, whose stars are no blanks if no other row has any.
fn without_bold(lines: &[Line], rules: &Rules) -> Option<Rereading> {
    let inner = |line: &Line| {
        let inner = line.text.trim().strip_prefix("**")?.strip_suffix("**")?;
        Some(inner.to_string()).filter(|inner| !inner.is_empty())
    };
    let has_blank = |line: &Line| inner(line).as_ref().unwrap_or(&line.text).contains('*');
    if rules.is_blank('*')
        || lines.iter().any(has_blank)
        || !lines.iter().any(|line| inner(line).is_some())
    {
        return None;
    }
    let has_sign = lines.iter().filter_map(inner).any(|row| row.starts_with(['+', '-', '×', '÷']));
    let unstarred = |line: &Line| line.changed(|glyphs| glyphs.retain(|glyph| glyph.symbol != '*'));
    let reread = lines.iter().map(unstarred).collect::<Option<_>>()?;
    let taken = "`**` is read as bold type, since no digits fit there";
    let offered = "`**` is read as two blanks; if it is bold type, leave it out";
    Some(Rereading::of_stack(reread).taken(taken).offered(offered).shown(has_sign))
}

/// Rows with no sign at all, or with an `x` or `*` hard against the multiplier.
fn as_product(lines: &[Line], rules: &Rules) -> Option<Rereading> {
    let mut rows = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        match row::read(line, rules).ok()? {
            RowOrRule::Rule(None) => {}
            RowOrRule::Row(row) if row.bracket.is_none() && row.after.is_none() => {
                rows.push((index, row))
            }
            _ => return None,
        }
    }
    let [(_, first), (second_index, second), _, ..] = &rows[..] else { return None };
    if first.before.is_some() || second.before.is_some() || second.with_operator().is_some() {
        return None;
    }
    let mut reread = lines.to_vec();
    let stars: usize = lines.iter().map(|line| line.text.matches('*').count()).sum();
    let starts_with_sign = match second.word.symbols[0].first() {
        _ if second.word.symbols.len() < 2 => false,
        'x' | 'X' => !rules.is_blank('x'),
        '*' => stars == 1,
        _ => false,
    };
    if starts_with_sign {
        let start = second.word.start();
        let small_letters = lines.iter().flat_map(|line| line.text.matches(char::is_lowercase));
        let is_lone_x = small_letters.eq(["x"]) && second.word.symbols[0] == 'x';
        reread[*second_index] = second.word.line.changed(|glyphs| glyphs[start].symbol = '×')?;
        let taken =
            "the first symbol of the second row is read as times, and not as part of a word";
        let offered = "the rows are read as a sum; to multiply, put a space after the sign";
        return Some(Rereading::of_stack(reread).taken(taken).offered(offered).shown(is_lone_x));
    }
    // The rows of a sum end in one column, and partial products step to the left.
    let ends = rows.iter().map(|(_, row)| row.word.at[row.word.at.len() - 1]).collect_vec();
    let steps_left = ends.len() > 4
        && [ends[0], ends[1], ends[2], ends[ends.len() - 1]].iter().all_equal()
        && ends[2..ends.len() - 1].is_sorted_by(|above, below| above > below)
        && !rows.iter().map(|(_, row)| row.word.start()).all_equal();
    for (index, line) in reread.iter_mut().enumerate() {
        let sign = if index == *second_index { '×' } else { ' ' };
        *line = line.changed(|glyphs| {
            let margin = [glyphs[0].with(sign), glyphs[0].with(' ')];
            glyphs.splice(..0, margin);
        })?;
    }
    let taken =
        "the rows have no sign and do not fit as a sum, so they are read as a multiplication";
    let offered = "rows with no sign are read as a sum; to multiply, put × before the second";
    Some(Rereading::of_stack(reread).taken(taken).offered(offered).shown(steps_left))
}

/// The layout of much of Europe, which is rewritten as `DIVISOR)DIVIDEND(QUOTIENT`:
///
/// ```text
/// DIVIDEND | DIVISOR
/// WORKING  |---------
/// WORKING  | QUOTIENT
/// ```
fn with_divisor_on_right(lines: &[Line]) -> Option<Rereading> {
    let is_bar = |glyph: &Glyph| plain(glyph.symbol) == '|';
    if !lines[0].text.contains(|symbol| plain(symbol) == '|') {
        return None;
    }
    let mut lefts = Vec::new();
    let mut words = Vec::new();
    for line in lines {
        let mut left = line.glyphs();
        let mut right = left.split_off(left.iter().position(is_bar).unwrap_or(left.len()));
        right.retain(|glyph| {
            !"|+-_─".contains(plain(glyph.symbol)) && !glyph.symbol.is_whitespace()
        });
        if !right.is_empty() {
            words.push(right);
        }
        lefts.push(left);
    }
    let [mut divisor, quotient] = <[Vec<Glyph>; 2]>::try_from(words).ok()?;
    if divisor.len() > limits::WORKED_LENGTH.most {
        return None;
    }
    divisor.push(divisor[0].with(')'));
    let indent = vec![divisor[0].with(' '); divisor.len()];
    let head = [&divisor[..], &lefts[0], &[quotient[0].with('(')], &quotient].concat();
    let working = lefts[1..].iter().map(|left| [&indent[..], left].concat());
    let reread = [head].into_iter().chain(working).filter_map(Line::of_glyphs).collect();
    let taken = "the divisor is read from the right of the bar, with the quotient under it";
    Some(Rereading::of_stack(reread).taken(taken))
}

/// `4 _`, where `_` would otherwise underline the row.
fn with_underscores_as_blanks(lines: &[Line], rules: &Rules) -> Option<Rereading> {
    let has_other_rule =
        lines.iter().any(|line| line.text.contains(['-', '=', '─', '―']) && is_rule(line, rules));
    let is_row = |line: &Line| {
        let is_broken = has_other_rule && !line.text.contains("__") && !line.text.contains('-');
        let has_sign = line.text.trim_start().starts_with("+ ") && !line.text.contains("____");
        line.text.contains('_') && (!is_rule(line, rules) || is_broken || has_sign)
    };
    let is_letter = |symbol: char| symbol.is_alphabetic() && symbol != 'x';
    let is_underlining = |line: &Line| {
        let inner = line.text.trim().trim_start_matches(['+', '-', '×', 'x', ' ']);
        line.text.contains("___")
            || (inner.starts_with('_') && inner.ends_with('_') && !inner.contains(' '))
    };
    let has_letters = lines.iter().any(|line| line.text.contains(is_letter));
    let rows = lines.iter().filter(|line| is_row(line)).collect_vec();
    if rows.is_empty()
        || rules.is_blank('_')
        || (has_letters && rows.iter().all(|row| is_underlining(row)))
    {
        return None;
    }
    let mut reread = lines.to_vec();
    for line in reread.iter_mut().filter(|line| is_row(line)) {
        line.replace(&['_'], '□');
    }
    Some(Rereading::of_stack(reread).shown(true))
}

fn is_rule(line: &Line, rules: &Rules) -> bool {
    matches!(row::read(line, rules), Ok(RowOrRule::Rule(_)))
}

/// The rows of a stack that is no division or root.
fn plain_rows<'a>(lines: &'a [Line], rules: &Rules) -> Option<Vec<Row<'a>>> {
    let mut rows = operators::rows(lines, rules).ok()?;
    let rows = operators::settle_doubtful(&mut rows).unwrap_or(rows);
    Some(rows).filter(|rows| rows.len() > 2 && !rows.iter().any(Row::is_head))
}

/// Dots that are decimal points, and no blanks. A stack has no place for those, so it becomes a line.
fn as_decimals(lines: &[Line], rules: &Rules) -> Option<Rereading> {
    if rules.is_blank('.') || !lines.iter().any(|line| line.text.contains('.')) {
        return None;
    }
    let rows = plain_rows(lines, rules)?;
    let (total, operands) = rows.split_last()?;
    let mut points = Vec::new();
    for Row { word, .. } in &rows {
        match word.symbols.iter().positions(|&symbol| symbol == '.').collect_vec()[..] {
            [] => {}
            [at] if at > 0 && at + 1 < word.symbols.len() => {
                points.push((word.at[at], word.symbols.len() - at))
            }
            _ => return None,
        }
    }
    let is_product = rows.len() == 3 && rows[1].before == Some(Mark::Times);
    let are_in_line = points.iter().map(|point| point.0).all_equal()
        || points.iter().map(|point| point.1).all_equal();
    let is_sum =
        points.len() == rows.len() && are_in_line && !operands.iter().any(|row| row.under_rule);
    let subtracts = rows.iter().any(|row| row.before == Some(Mark::Minus));
    let mut glyphs = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let sign = match row.before {
            None if index == 0 => "",
            None | Some(Mark::Equals) if index == operands.len() => " = ",
            Some(Mark::Times) if is_product && points.len() > 1 => " × ",
            Some(Mark::Minus) if is_sum => " - ",
            Some(Mark::Plus) if is_sum => " + ",
            None if is_sum && !subtracts => " + ",
            _ => return None,
        };
        let typed = row.word.line.glyphs();
        glyphs.extend(typed[row.word.start()].spelling(sign));
        glyphs.extend(symbols_of(&row.word, &typed));
    }
    let note = "the `.` in each row is read as a decimal point";
    let is_whole = total.before.is_none_or(|mark| mark == Mark::Equals);
    Some(Rereading::of_equation(Line::of_glyphs(glyphs)?).taken(note).shown(true))
        .filter(|_| is_whole)
}

/// The characters of a word, without the spaces between them.
fn symbols_of(word: &Printed, typed: &[Glyph]) -> Vec<Glyph> {
    let spans = word.at.iter().zip(&word.symbols);
    spans.flat_map(|(&at, symbol)| typed[at..at + symbol.code_points()].to_vec()).collect()
}

/// Rows that are spaced unevenly, or partial products that are padded with zeros and pushed to the left.
fn flush_right(lines: &[Line], rules: &Rules) -> Option<Rereading> {
    let rows = plain_rows(lines, rules)?;
    let is_uneven = |row: &Row| !row.word.is_evenly_spaced();
    let multiplies = rows[1].before == Some(Mark::Times);
    let has_sign = rows.iter().any(|row| row.before.is_some());
    let is_spread = |row: &Row| row.word.groups().iter().all(|&group| group <= 2);
    let may_apply = match rows.iter().any(is_uneven) {
        true => has_sign && rows.iter().filter(|row| is_uneven(row)).all(is_spread),
        false => multiplies && rows.len() > 4,
    };
    if !may_apply {
        return None;
    }
    let width = rows.iter().map(|row| row.word.symbols.len()).max()? + 1;
    limits::WORKED_LENGTH.check(width).ok()?;
    let mut reread = Vec::new();
    for row in &rows {
        let typed = row.word.line.glyphs();
        let first = &typed[row.word.start()];
        if row.under_rule {
            reread.extend(Line::of_glyphs(vec![first.with('-'); width + 1]));
        }
        let sign = match row.before {
            Some(Mark::Plus) => '+',
            Some(Mark::Minus) => '-',
            Some(Mark::Times) => '×',
            Some(Mark::Divide) => '÷',
            Some(_) => '=',
            None => ' ',
        };
        let margin = format!("{sign}{}", " ".repeat(width - row.word.symbols.len()));
        let glyphs = first.spelling(&margin).chain(symbols_of(&row.word, &typed));
        reread.extend(Line::of_glyphs(glyphs.collect()));
    }
    let taken = "the rows are read as if they were closed up and flush right";
    Some(Rereading::of_stack(reread).taken(taken))
}

/// A `-` alone under the first row of a difference, which would otherwise be a rule.
fn with_minus_alone(lines: &[Line]) -> Option<Rereading> {
    let [first, minus, second, rest @ ..] = lines else { return None };
    if minus.chars().iter().filter(|symbol| !symbol.is_whitespace()).ne(&['-']) {
        return None;
    }
    let signed = second.changed(|glyphs| glyphs.insert(0, glyphs[0].with('-')))?;
    let lines = [first.clone(), signed].into_iter().chain(rest.iter().cloned()).collect();
    Some(Rereading::of_stack(lines))
}
