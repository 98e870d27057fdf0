//! Clears what people print beside the rows of a stacked puzzle: its number, a remark, the label of
//! a remainder, a full stop. Every symbol that stays keeps its column.

use std::collections::HashSet;

use crate::notation::line::Line;
use crate::notation::one_line::list_number;

pub(super) fn clear(lines: &mut [Line]) {
    if lines.len() < 3 {
        return;
    }
    clear_number(lines);
    clear_remarks(lines);
    clear_remainder_label(lines);
    clear_full_stop(lines);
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
fn clear_number(lines: &mut [Line]) {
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
            return;
        }
    }
}

/// `FORTY  (Wayne, 1947)`. Unlike a title, the word is in capitals and ends where another row does.
fn clear_remarks(lines: &mut [Line]) {
    let is_plain = |line: &&Line| !line.text.contains('(') && !has_small_letter(&line.text);
    let edges: HashSet<usize> =
        lines.iter().filter(is_plain).map(|line| width(&line.text)).collect();
    for line in lines {
        if let Some((row, remark)) = line.text.split_once(" (")
            && remark.ends_with(')')
            && has_small_letter(remark)
            && !has_small_letter(row)
            && width(row) > 0
            && edges.contains(&width(row))
        {
            line.text.truncate(row.trim_end().len());
        }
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
