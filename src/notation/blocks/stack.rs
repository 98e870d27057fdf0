//! Finds the stacks in a run of adjacent lines, and where each starts and ends.
//!
//! A row must not pass for a title, or what is left would be solved as if it were whole. So a word
//! beside a stack is one of its rows unless something shows that it is not, and a damaged line that
//! stands where a row would stays in the stack, to be refused there.

use std::ops::Range;

use itertools::Itertools;

use super::class::{Class, has_small_letter, has_wide_gap, is_mixed_case};
use super::margin::{self, Margined};
use crate::notation::english::is_listed;
use crate::notation::label;
use crate::notation::line::Line;
use crate::notation::names::is_equation;
use crate::notation::stacked::row;
use crate::puzzle::{LetterCase, Rules};

/// The lines of each stack, and which of the run's they are.
pub(super) fn find(lines: &[Line], rules: &Rules) -> Vec<(Range<usize>, Vec<Margined>)> {
    let mut split = margin::split(lines, rules);
    // Between two stacks in capitals, `and` joins them.
    let mut rows = split.iter().flatten().map(|line| line.row.text.trim());
    let is_in_capitals = !rows.any(|row| row != "and" && has_small_letter(row));
    let has_choices =
        ['a', 'b', 'c'].iter().all(|letter| lines.iter().filter_map(choice).contains(letter));
    for (line, parts) in lines.iter().zip(&mut split) {
        if parts.as_ref().is_some_and(|parts| is_equation(&parts.row.text, rules))
            || (is_in_capitals && line.text.trim() == "and")
            || (has_choices && choice(line).is_some())
        {
            *parts = None;
        }
    }
    keep_damaged_rows(lines, &mut split, rules);
    let mut stacks = Vec::new();
    let mut start = 0;
    let mut floor = 0;
    while start < lines.len() {
        let rows = split[start..].iter_mut().map_while(Option::take).collect_vec();
        let end = start + rows.len();
        if let Some((kept, mut rows)) = trimmed(rows, rules) {
            let mut range = start + kept.start..start + kept.end;
            if range.start == start
                && start > floor
                && is_damaged_above(&lines[start - 1], &rows[0], rules)
            {
                range.start -= 1;
                rows.insert(0, Margined::bare(lines[range.start].clone(), Class::Word));
            }
            while range.end >= end
                && lines.get(range.end).is_some_and(|line| is_row_below(line, &rows, rules))
            {
                split[range.end] = None;
                rows.push(Margined::bare(lines[range.end].clone(), Class::Word));
                range.end += 1;
            }
            floor = range.end;
            stacks.push((range, rows));
        }
        start = floor.max(end + 1);
    }
    stacks
}

/// The letter of `A.10`, `(b) 14` or `3. 18`, which may be one of the choices of a test.
pub(super) fn choice(line: &Line) -> Option<char> {
    let text = line.text.trim().trim_start_matches('(').to_lowercase();
    let (name, value) = text.split_once(['.', ')'])?;
    let value = value.trim();
    let is_number = !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit());
    let letter = match name.as_bytes() {
        [letter @ b'a'..=b'e'] => *letter,
        [digit @ b'1'..=b'5'] if text[1..].starts_with(". ") => digit - b'1' + b'a',
        _ => return None,
    };
    let is_none = matches!(value.trim_end_matches('.'), "none of these" | "none of the above");
    (is_number || is_none).then_some(letter.into())
}

/// Puzzles side by side with no signs cannot be told apart. They stay in the stack, as does a
/// damaged row with a sign between two others, and the stacked parser names the cause.
fn keep_damaged_rows(lines: &[Line], split: &mut [Option<Margined>], rules: &Rules) {
    let is_crowded = |line: &Line| has_wide_gap(line) && may_be_row(line, rules);
    let crowded =
        (0..lines.len()).filter(|&at| split[at].is_none() && is_crowded(&lines[at])).collect_vec();
    for at in 1..lines.len().saturating_sub(1) {
        let is_signed = lines[at].text.trim_start().starts_with(['+', '×'])
            && !is_equation(&lines[at].text, rules);
        if is_signed && split[at].is_none() && split[at - 1].is_some() && split[at + 1].is_some() {
            split[at] = Some(Margined::bare(lines[at].clone(), Class::Marked));
        }
    }
    // Beside the bar of a division whose divisor is on the right, a row may have a rule or no word.
    let has_bar = |line: &Line| line.text.contains(['|', '│']) && !has_small_letter(&line.text);
    for at in 1..lines.len() {
        if split[at].is_none()
            && split[at - 1].is_some()
            && has_bar(&lines[at])
            && has_bar(&lines[at - 1])
        {
            split[at] = Some(Margined::bare(lines[at].clone(), Class::Marked));
        }
    }
    if crowded.len() >= 3 {
        for at in crowded {
            split[at] = Some(Margined::bare(lines[at].clone(), Class::Word));
        }
    }
}

fn count_rows(rows: &[Margined]) -> usize {
    rows.iter().filter(|line| line.class != Class::Rule).count()
}

/// The rows less any heading or closing word, if they look like a stack.
fn trimmed(mut rows: Vec<Margined>, rules: &Rules) -> Option<(Range<usize>, Vec<Margined>)> {
    let mut kept = rows.iter().position(|line| line.class != Class::Rule)?..rows.len();
    // Each step looks at every row, and no stack has more than a few words round it.
    for _ in 0..4 {
        let (first, last) = (kept.start, kept.end - 1);
        let is_underlined = rows.get(first + 1).is_some_and(|line| line.class == Class::Rule);
        let below = first + 1 + usize::from(is_underlined);
        if below < last
            && can_be_first(&rows[below..kept.end], rules)
            && (is_underlined || is_heading(&rows[first], &rows[below..kept.end], rules))
            && rows[first].class == Class::Word
        {
            kept.start = below;
        } else if is_closing_word(&rows[last], &rows[first..last], rules) {
            kept.end = last;
        }
    }
    let rows = rows.drain(kept.clone()).collect_vec();
    let has_ruled_total =
        rows.windows(2).any(|pair| (pair[0].class, pair[1].class) == (Class::Rule, Class::Word));
    let is_marked = rows.iter().any(|line| line.class == Class::Marked);
    let has_bracket = rows.iter().any(|line| line.row.text.contains([')', '）', '\\']));
    let is_list = rows.iter().all(|line| {
        line.row.text.trim_start().starts_with("- ") && has_small_letter(&line.row.text)
    });
    let is_stack =
        count_rows(&rows) >= 3 || has_ruled_total || (is_marked && (rows.len() > 1 || has_bracket));
    Some((kept, rows)).filter(|_| is_stack && !is_list)
}

/// Whether these rows need none above them.
fn can_be_first(rows: &[Margined], rules: &Rules) -> bool {
    let Some(row) = row::with_word(&rows[0].row, rules) else { return false };
    match &row.bracket {
        Some(bracket) => bracket.quotient.is_some(),
        None => {
            rows[0].class == Class::Word && row.with_operator().is_none() && count_rows(rows) >= 3
        }
    }
}

/// Whether a word beside `rows` is none of them, by its case, its length or its place.
fn is_heading(word: &Margined, rows: &[Margined], rules: &Rules) -> bool {
    let text = word.row.text.trim();
    let rows = rows.iter().filter(|line| line.class != Class::Rule).collect_vec();
    let any = |test: fn(&str) -> bool| rows.iter().any(|line| test(&line.row.text));
    // Where dots are blanks, `12.` is a row.
    if label::whole(text).is_some() && !any(|row| row.contains('.')) {
        return true;
    }
    let is_in_line = rows.iter().any(|line| line.edge() == word.edge());
    let stands_out = !is_in_line
        && rows.iter().take(2).map(|line| line.edge()).all_equal()
        && rows.last().map(|line| line.edge()) == rows.first().map(|line| line.edge());
    let length = |text: &str| text.matches(|symbol: char| !symbol.is_whitespace()).count();
    let is_longest = rows.iter().all(|line| length(&line.row.text) < length(text));
    let is_listed = is_listed("headings", &text.trim_end_matches('.').to_lowercase());
    let has_other_case = rules.case == LetterCase::Ignored
        && ((has_small_letter(text) && !any(has_small_letter))
            || (is_mixed_case(text) && !any(is_mixed_case)));
    let is_subtracted_from = rows.iter().any(|line| line.row.text.trim_start().starts_with('-'));
    (has_other_case && (is_listed || stands_out || (is_longest && !is_subtracted_from)))
        || (is_listed && (stands_out || is_longest))
        || (word.has_aside() && !is_in_line)
}

/// `Thanks` or `octal`, under a stack that has its total.
fn is_closing_word(word: &Margined, rows: &[Margined], rules: &Rules) -> bool {
    let has_total = rows.last().is_some_and(|last| {
        last.class == Class::Word || last.row.text.trim_start().starts_with('=')
    });
    let is_in_capitals = rules.case == LetterCase::Ignored
        && !rows.iter().any(|line| has_small_letter(&line.row.text));
    let is_small = is_in_capitals && has_small_letter(&word.row.text);
    // A double key has its working in small letters.
    let has_working = rows.iter().any(|line| line.row.text.contains([')', '|', '√', '×']));
    word.class == Class::Word
        && has_total
        && count_rows(rows) >= 3
        && ((is_small && !has_working)
            || (is_mixed_case(&word.row.text) || !has_working) && is_heading(word, rows, rules))
}

/// Whether a line that cannot be read as a row may have been meant as one.
fn may_be_row(line: &Line, rules: &Rules) -> bool {
    !has_small_letter(&line.text) && !is_equation(&line.text, rules)
}

fn is_in_line(line: &Line, row: &Margined) -> bool {
    line.text.chars().count() == row.edge() && !line.text.ends_with([':', ')', '.'])
}

fn is_damaged_above(line: &Line, first: &Margined, rules: &Rules) -> bool {
    let needs_row = row::with_word(&first.row, rules).is_some_and(|row| row.before.is_some());
    may_be_row(line, rules) && (needs_row || is_in_line(line, first))
}

/// A damaged total; or working in groups, as a root may have.
fn is_row_below(line: &Line, rows: &[Margined], rules: &Rules) -> bool {
    let last = &rows[rows.len() - 1];
    let is_group =
        |group: &str| group.chars().count() <= 3 && group.chars().all(char::is_alphanumeric);
    let has = |symbol: char| rows.iter().any(|row| row.row.text.contains(symbol));
    // The last group was brought down, so the stack has its symbols already.
    let is_grouped = line.text.split_whitespace().all(is_group)
        && ")|\\│√∛V".chars().any(has)
        && line.text.split_whitespace().next_back().is_some_and(|group| group.chars().all(has))
        && rows.len() < crate::limits::WORKED_LENGTH.most;
    let is_total = last.class != Class::Word && (count_rows(rows) < 3 || is_in_line(line, last));
    is_grouped || (is_total && may_be_row(line, rules))
}
