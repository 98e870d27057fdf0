//! Clears what people print beside the rows of a stacked puzzle: its label, the numbers of its rows,
//! a remark, the label of a remainder, a full stop. Every symbol that stays keeps its column.

use itertools::Itertools;

use super::class::{LineClass, classify};
use crate::notation::label;
use crate::notation::line::{Line, excerpt};
use crate::notation::one_line::list_number;
use crate::puzzle::Rules;

/// What was cleared that is worth telling.
#[derive(Default)]
pub(super) struct Margins {
    pub label: Option<String>,
    pub remarks: Vec<String>,
}

pub(super) fn clear(lines: &mut [Line], rules: &Rules) -> Margins {
    let mut margins = Margins::default();
    if lines.len() < 3 {
        return margins;
    }
    clear_row_numbers(lines, rules);
    margins.label = clear_number(lines).or_else(|| clear_label(lines, rules));
    margins.label = margins.label.or_else(|| clear_series(lines, rules));
    clear_remainder_label(lines);
    clear_remarks(lines, &mut margins, rules);
    clear_full_stop(lines);
    margins
}

fn width(text: &str) -> usize {
    text.trim_end().chars().count()
}

fn has_small_letter(text: &str) -> bool {
    text.contains(char::is_lowercase)
}

fn blank_start(line: &mut Line, count: usize) {
    let kept: String = line.text.chars().skip(count).collect();
    line.text = " ".repeat(count) + &kept;
}

/// `1.  SEND`. Where dots are blanks, or `1)` could be a divisor, it is left alone.
fn clear_number(lines: &mut [Line]) -> Option<String> {
    let last_with_dot = lines.iter().rposition(|line| line.text.contains('.'));
    let first_may_divide = lines[0].text.contains('(');
    for (index, line) in lines.iter_mut().enumerate() {
        let chars = line.chars();
        let (number, rest) = chars.split_at(list_number(&chars));
        let is_number = match number.last() {
            Some('.') => last_with_dot == Some(index) && !rest.contains(&'.'),
            Some(_) => index == 0 && !first_may_divide,
            None => false,
        };
        if is_number {
            blank_start(line, number.len());
            return Some(number.iter().filter(|symbol| symbol.is_ascii_digit()).collect());
        }
    }
    None
}

/// `C-1.  SEND` or `(a) SEND`, where the line is no row as it stands.
fn clear_label(lines: &mut [Line], rules: &Rules) -> Option<String> {
    let has_sum_sign = lines.iter().any(|line| line.text.trim_start().starts_with(['+', '×', 'x']));
    for line in lines {
        let Some(label) = label::leading(&line.text) else { continue };
        let is_row = match classify(line, rules) {
            LineClass::Marked => label.closing == Some(')') && !has_sum_sign,
            class => class.is_row(),
        };
        let row = Line::new(line.number, label.rest.into());
        if !is_row
            && !has_small_letter(label.rest.trim_start().trim_start_matches("x "))
            && classify(&row, rules).is_row()
        {
            let name = label.name.to_string();
            blank_start(line, line.text.chars().count() - label.rest.chars().count());
            return Some(name);
        }
    }
    None
}

/// `C-1` on either side of a row, after or before a wide gap.
fn clear_series(lines: &mut [Line], rules: &Rules) -> Option<String> {
    let is_row = |text: &str| classify(&Line::new(0, text.into()), rules).is_row();
    for line in lines.iter_mut().filter(|line| !is_row(&line.text) && line.text.contains('-')) {
        let text = line.text.trim_start();
        if let Some((margin, row)) = text.split_once("  ")
            && let Some(name) = label::in_margin(margin).map(String::from)
            && is_row(row)
        {
            blank_start(line, line.text.chars().count() - row.chars().count());
            return Some(name);
        }
        if let Some((row, margin)) = line.text.rsplit_once("  ")
            && let Some(name) = label::in_margin(margin).map(String::from)
            && is_row(row)
        {
            line.text.truncate(row.trim_end().len());
            return Some(name);
        }
    }
    None
}

/// `(1)`, `[1]` or `①`.
fn is_row_number(word: &str) -> bool {
    let word = word.strip_prefix("...").unwrap_or(word).trim_start_matches('…');
    let digits =
        word.strip_prefix(['(', '[', '（']).and_then(|rest| rest.strip_suffix([')', ']', '）']));
    digits.is_some_and(|digits| digits.len() <= 2 && digits.parse::<u8>().is_ok())
        || word.chars().exactly_one().is_ok_and(|symbol| ('①'..='⑳').contains(&symbol))
}

/// Numbers in brackets on either side of two or more rows, or `1.`, `2.`, ... before all of them.
fn clear_row_numbers(lines: &mut [Line], rules: &Rules) {
    let ends_in_number = |line: &Line| {
        let (row, word) = line.text.rsplit_once([' ', '\t'])?;
        Some(row.trim_end().len()).filter(|&length| length > 0 && is_row_number(word))
    };
    if lines.iter().filter_map(ends_in_number).count() >= 2 {
        for line in lines.iter_mut() {
            line.text.truncate(ends_in_number(line).unwrap_or(line.text.len()));
        }
    }
    let rows: Vec<usize> =
        lines.iter().positions(|line| classify(line, rules) != LineClass::Rule).collect();
    let mut numbered = Vec::new();
    for (count, &index) in (1..).zip(&rows) {
        let Some((word, row)) = lines[index].text.trim_start().split_once([' ', '\t']) else {
            continue;
        };
        let counts =
            word.strip_suffix(['.', ')', ':']).is_some_and(|number| number.parse() == Ok(count));
        if is_row_number(word) || (counts && numbered.len() + 1 == count) {
            numbered.push((
                index,
                lines[index].text.chars().count() - row.chars().count() - 1,
                counts,
            ));
        }
    }
    let are_all_counted = numbered.len() == rows.len() && rows.len() >= 3;
    numbered.retain(|&(_, _, counts)| !counts || are_all_counted);
    if numbered.len() >= 2 {
        for (index, length, _) in numbered {
            blank_start(&mut lines[index], length);
        }
    }
}

/// A row in capitals, and the label or remark that stands after it.
fn split_aside<'a>(line: &'a Line, rules: &Rules) -> Option<(&'a str, &'a str)> {
    let text = &line.text;
    let signless = text.trim_start().trim_start_matches("x ");
    let small = text.len() - signless.len() + signless.find(char::is_lowercase)?;
    let gap = [" (", "  ", "\t"].iter().filter_map(|gap| text[..small].rfind(gap)).max()?;
    let row = text[..gap].trim_end();
    let aside = text[gap..].trim();
    let is_bracketed = aside.starts_with('(') && aside.ends_with(')');
    let is_prose = aside.matches(char::is_lowercase).count() > 2 && !text[gap..].starts_with(" (");
    let is_row = is_bracketed || classify(&Line::new(line.number, row.into()), rules).is_row();
    if !row.is_empty() && is_row && (is_bracketed || is_prose) { Some((row, aside)) } else { None }
}

/// `FORTY  (Wayne, 1947)` or `TALENT)THIRTEEN   Problem D-9`. Unlike a title, the row is in
/// capitals, and it ends where another row does or stands between two.
fn clear_remarks(lines: &mut [Line], margins: &mut Margins, rules: &Rules) {
    let asides: Vec<_> = lines.iter().map(|line| split_aside(line, rules)).collect();
    let rows =
        || lines.iter().zip(&asides).map(|(line, aside)| aside.map_or(&*line.text, |(row, _)| row));
    let in_capitals: Vec<bool> =
        rows().map(|row| !has_small_letter(row.trim_start().trim_start_matches("x "))).collect();
    let edges =
        rows().zip(&in_capitals).filter(|(_, is_row)| **is_row).map(|(row, _)| width(row)).counts();
    let mut lengths = Vec::new();
    for (index, aside) in asides.iter().enumerate() {
        let Some((row, aside)) = *aside else { continue };
        let is_between =
            index > 0 && in_capitals[index - 1] && in_capitals.get(index + 1) == Some(&true);
        if !is_between && edges.get(&width(row)) < Some(&2) {
            continue;
        }
        lengths.push((index, row.len()));
        match label::whole(aside) {
            Some(name) if margins.label.is_none() => margins.label = Some(name.into()),
            _ => margins.remarks.push(excerpt(aside.trim_matches(['(', ')']))),
        }
    }
    for (index, length) in lengths {
        lines[index].text.truncate(length);
    }
}

/// `R LDA` or `LDA remainder`, under working in which the label cannot be a word.
fn clear_remainder_label(lines: &mut [Line]) {
    let Some((last, above)) = lines.split_last_mut() else { return };
    let is_label = |word: &str| match word.trim_matches(['(', ')', '.', ':']) {
        "R" | "r" => !above.iter().any(|line| line.text.contains(['R', 'r'])),
        "rem" | "Rem" | "remainder" | "Remainder" => true,
        _ => false,
    };
    let words: Vec<&str> = last.text.split_whitespace().collect();
    match words[..] {
        [label, row] if is_label(label) && width(row) > 1 && !has_small_letter(row) => {
            blank_start(last, width(&last.text) - width(row));
        }
        [row, label] if width(label) > 1 && is_label(label) && !has_small_letter(row) => {
            last.text.truncate(last.text.len() - label.len());
            last.trim_end();
        }
        _ => {}
    }
}

/// `MONEY.`, where no other row has a dot and this one stands out beyond them all.
fn clear_full_stop(lines: &mut [Line]) {
    let Some((last, above)) = lines.split_last_mut() else { return };
    let rows = || above.iter().filter(|line| line.text.contains(char::is_alphanumeric));
    if let Some(row) = last.text.strip_suffix('.')
        && !row.contains('.')
        && rows().count() >= 2
        && rows().rev().take(2).all(|line| width(&line.text) == width(row))
        && !rows().any(|line| line.text.contains('.'))
    {
        last.text.truncate(row.trim_end().len());
    }
}
