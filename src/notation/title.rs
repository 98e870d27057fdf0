//! Tells titles from the rows of a stacked puzzle.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::line::{Line, is_undecoded};
use super::row::{self, Mark, Shape};
use crate::puzzle::{LetterCase, Rules};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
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

fn has_operator(line: &Line) -> bool {
    let words: Vec<&str> = line.text.split_whitespace().collect();
    let inner = words.get(1..words.len().saturating_sub(1)).unwrap_or_default();
    inner.iter().any(|word| matches!(*word, "x" | "X"))
        || line.chars().iter().any(|&symbol| "+-*/%^=<>×÷√∛≠≤≥²³".contains(symbol))
}

/// `Brain-teaser` or `C-1. Division (Two words, 0-9)`, whose only signs are hyphens.
fn is_hyphenated_prose(text: &str) -> bool {
    let joins = |(before, after): (&str, &str)| {
        before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)
    };
    text.contains('-')
        && is_mixed_case(text)
        && text.split('-').tuple_windows().all(joins)
        && !has_operator(&Line { number: 0, text: text.replace('-', "") })
}

fn is_mixed_case(text: &str) -> bool {
    text.contains(char::is_lowercase) && text.contains(char::is_uppercase)
}

/// `12.`, `12)` or `IV.` alone.
fn is_number(line: &Line) -> bool {
    let number = line.text.trim().strip_suffix(['.', ')']).filter(|number| !number.is_empty());
    number.is_some_and(|number| {
        number.chars().all(|c| c.is_ascii_digit()) || number.chars().all(|c| "IVX".contains(c))
    })
}

pub(super) fn kind(line: &Line, rules: &Rules) -> Kind {
    match row::shape(line, rules) {
        Ok(Shape::Rule(_)) => return Kind::Rule,
        Ok(Shape::Row(row))
            if row.before.is_some() || row.after.is_some() || row.bracket.is_some() =>
        {
            let is_row = row.word.pitch().is_some() || matches!(row.before, Some(Mark::Radical(_)));
            return if is_row { Kind::Marked } else { Kind::Arithmetic };
        }
        Ok(Shape::Row(row)) if row.word.pitch().is_some() => return Kind::Word,
        Ok(Shape::Row(row))
            if row.word.after_doubtful_mark().is_some_and(|(_, w)| w.pitch().is_some()) =>
        {
            return Kind::Marked;
        }
        _ => {}
    }
    let text = line.text.trim();
    if is_hyphenated_prose(text) {
        Kind::Prose
    } else if has_operator(line) || text.chars().any(is_undecoded) && !text.contains(' ') {
        Kind::Arithmetic
    } else if text.contains(char::is_whitespace)
        || text.ends_with([':', '!'])
        || text.starts_with('(')
    {
        Kind::Prose
    } else {
        Kind::Garbled
    }
}

/// Which of these adjacent lines make a stacked puzzle. Those before and after are titles.
pub(super) fn stack_among(lines: &[Line], kinds: &[Kind], rules: &Rules) -> Option<Range<usize>> {
    let has_wide_gap = |index: usize| {
        lines[index].text.trim().contains("  ") || lines[index].text.trim().contains('\t')
    };
    let in_columns =
        (0..lines.len()).filter(|&index| kinds[index] != Kind::Word && has_wide_gap(index));
    if in_columns.clone().count() >= 3
        && in_columns.clone().any(|index| kinds[index] == Kind::Prose)
    {
        // Puzzles side by side: the stacked reader will name that cause.
        let first = in_columns.min()?;
        return Some(
            first.min(kinds.iter().position(|&kind| kind == Kind::Word).unwrap_or(first))
                ..lines.len(),
        );
    }
    let mut start = kinds.iter().position(|kind| !matches!(kind, Kind::Prose | Kind::Rule))?;
    let end = kinds.iter().rposition(|&kind| kind != Kind::Prose)? + 1;
    let rows =
        |range: Range<usize>| kinds[range].iter().filter(|&&kind| kind != Kind::Rule).count();
    let count = |kind| kinds[start..end].iter().filter(|&&other| other == kind).count();
    let ruled_between = kinds[start..end].windows(2).any(|pair| pair == [Kind::Rule, Kind::Word]);
    if count(Kind::Marked) == 0 && !ruled_between && count(Kind::Word) + count(Kind::Garbled) < 3 {
        return None;
    }
    // Prose where the first operand or the total should be is a damaged row, not a title.
    let lacks_first =
        start > 0 && kinds[start - 1] == Kind::Prose && starts_with_operator(&lines[start], rules);
    let lacks_total = end < lines.len() && matches!(kinds[end - 1], Kind::Marked | Kind::Rule);
    let has_dots = lines[start + 1..end].iter().any(|line| line.text.contains('.'));
    if lacks_first {
        start -= 1;
    } else if is_number(&lines[start]) && !has_dots && rows(start + 1..end) >= 3 {
        start += 1;
    } else if kinds[start] == Kind::Word
        && rows(start + 1..end) >= 3
        && is_heading(&lines[start..end], &kinds[start..end], rules)
    {
        start += 1 + usize::from(kinds[start + 1] == Kind::Rule);
    }
    let grouped = grouped_rows(&lines[start..end], &lines[end..]);
    Some(start..end + grouped.max(usize::from(lacks_total && rows(start..end) < 4)))
}

/// How many of the lines `below` a division or root look like prose, but are rows in groups of
/// up to three symbols.
fn grouped_rows(stack: &[Line], below: &[Line]) -> usize {
    let symbols: HashSet<char> = stack.iter().flat_map(|line| line.text.chars()).collect();
    if !")|\\│√∛V".chars().any(|sign| symbols.contains(&sign)) {
        return 0;
    }
    let is_group =
        |group: &str| group.chars().count() <= 3 && group.chars().all(char::is_alphanumeric);
    let is_known = |group: &str| group.chars().all(|symbol| symbols.contains(&symbol));
    let is_row = |line: &&Line| {
        let mut groups = line.text.split_whitespace();
        groups.clone().all(is_group) && groups.next_back().is_some_and(is_known)
    };
    below.iter().take_while(is_row).count()
}

fn starts_with_operator(line: &Line, rules: &Rules) -> bool {
    matches!(row::shape(line, rules), Ok(Shape::Row(row)) if row.before.is_some())
}

/// Whether the first line, a single word, heads the puzzle rather than starts it: it is
/// underlined or alone in being Capitalised, and the next line does not need a row above it.
fn is_heading(lines: &[Line], kinds: &[Kind], rules: &Rules) -> bool {
    let underlined = kinds[1] == Kind::Rule;
    let is_mixed = |line: &Line| {
        is_mixed_case(line.text.trim_start().trim_start_matches("x ").trim_start_matches("X "))
    };
    let capitalised = rules.case == LetterCase::Ignored
        && is_mixed(&lines[0])
        && !lines[1..].iter().any(is_mixed);
    let next = 1 + usize::from(underlined);
    let stands_first = match row::shape(&lines[next], rules) {
        Ok(Shape::Row(row)) => match row.bracket {
            Some((_, quotient)) => quotient.is_some(),
            None => kinds[next] == Kind::Word && row.word.after_doubtful_mark().is_none(),
        },
        _ => false,
    };
    (underlined || capitalised) && stands_first
}
