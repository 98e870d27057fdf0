//! Tells titles from the rows of a stacked puzzle.
//!
//! A damaged row must not pass for a title, or what is left would be solved as if it were whole. So
//! a line that stands where a row is missing stays in the stack, to be refused there.

use std::collections::HashSet;
use std::ops::Range;

use super::abreast::has_wide_gap;
use super::class::LineClass::{self, Garbled, Marked, Prose, Rule, Word};
use super::class::is_mixed_case;
use crate::notation::line::Line;
use crate::notation::stacked::row::{self, RowOrRule};
use crate::puzzle::{LetterCase, Rules};

/// Adjacent lines, each with its class.
struct Run<'a> {
    lines: &'a [Line],
    classes: &'a [LineClass],
    rules: &'a Rules,
}

/// Which of these adjacent lines make a stacked puzzle. Those before and after are titles.
pub(super) fn stack_among(
    lines: &[Line],
    classes: &[LineClass],
    rules: &Rules,
) -> Option<Range<usize>> {
    let run = Run { lines, classes, rules };
    if let Some(start) = run.start_of_side_by_side() {
        // The stacked reader will name that cause.
        return Some(start..lines.len());
    }
    let core = run.core()?;
    let start = run.settle_start(core.clone());
    let end = run.settle_end(start..core.end);
    Some(start..end)
}

impl Run<'_> {
    /// Where puzzles printed side by side begin, if the run looks like such.
    fn start_of_side_by_side(&self) -> Option<usize> {
        let in_columns: Vec<usize> = (0..self.lines.len())
            .filter(|&index| self.classes[index] != Word && has_wide_gap(&self.lines[index]))
            .collect();
        let has_prose = in_columns.iter().any(|&index| self.classes[index] == Prose);
        if in_columns.len() < 3 || !has_prose {
            return None;
        }
        let first = in_columns[0];
        let word_above = self.classes[..first].iter().position(|&class| class == Word);
        Some(word_above.unwrap_or(first))
    }

    /// The run without the prose at either end, if that looks like a stack.
    fn core(&self) -> Option<Range<usize>> {
        let first = self.classes.iter().position(|class| !matches!(class, Prose | Rule))?;
        let last = self.classes.iter().rposition(|&class| class != Prose)?;
        let core = &self.classes[first..=last];
        let has_ruled_total = core.windows(2).any(|pair| pair == [Rule, Word]);
        let words = core.iter().filter(|class| matches!(class, Word | Garbled)).count();
        if core.contains(&Marked) || has_ruled_total || words >= 3 {
            Some(first..last + 1)
        } else {
            None
        }
    }

    fn count_rows(&self, range: Range<usize>) -> usize {
        self.classes[range].iter().filter(|&&class| class != Rule).count()
    }

    /// Takes in a damaged first row, or leaves out a number or a heading.
    fn settle_start(&self, core: Range<usize>) -> usize {
        let Range { start, end } = core;
        let follows_prose = start > 0 && self.classes[start - 1] == Prose;
        if follows_prose && starts_with_operator(&self.lines[start], self.rules) {
            return start - 1;
        }
        let can_spare_a_row = self.count_rows(start + 1..end) >= 3;
        if !can_spare_a_row {
            return start;
        }
        // Where dots are blanks, `12.` is a row.
        let has_dots = self.lines[start + 1..end].iter().any(|line| line.text.contains('.'));
        if is_list_number(&self.lines[start]) && !has_dots {
            return start + 1;
        }
        self.start_under_heading(start..end).unwrap_or(start)
    }

    /// Where the stack starts if its first line is a heading: a single word that is underlined or
    /// alone in being Capitalised, above a line that needs no row above it.
    fn start_under_heading(&self, stack: Range<usize>) -> Option<usize> {
        let heading = stack.start;
        if self.classes[heading] != Word {
            return None;
        }
        let is_underlined = self.classes[heading + 1] == Rule;
        let is_capitalised = self.rules.case == LetterCase::Ignored
            && has_mixed_case_word(&self.lines[heading])
            && !self.lines[heading + 1..stack.end].iter().any(has_mixed_case_word);
        let next = if is_underlined { heading + 2 } else { heading + 1 };
        if (is_underlined || is_capitalised) && self.can_be_first_row(next) {
            Some(next)
        } else {
            None
        }
    }

    fn can_be_first_row(&self, index: usize) -> bool {
        let Ok(RowOrRule::Row(row)) = row::read(&self.lines[index], self.rules) else {
            return false;
        };
        match &row.bracket {
            Some(bracket) => bracket.quotient.is_some(),
            None => self.classes[index] == Word && row.doubtful_operator().is_none(),
        }
    }

    /// Takes in the rows below that look like prose: working in groups, or a damaged total.
    fn settle_end(&self, stack: Range<usize>) -> usize {
        let end = stack.end;
        let below = &self.lines[end..];
        let grouped = count_grouped_rows(&self.lines[stack.clone()], below);
        if grouped > 0 {
            return end + grouped;
        }
        let lacks_total =
            matches!(self.classes[end - 1], Marked | Rule) && self.count_rows(stack) < 4;
        if lacks_total && !below.is_empty() { end + 1 } else { end }
    }
}

/// A times sign before the word does not count.
fn has_mixed_case_word(line: &Line) -> bool {
    is_mixed_case(line.text.trim_start().trim_start_matches("x ").trim_start_matches("X "))
}

/// `12.`, `12)` or `IV.` alone.
fn is_list_number(line: &Line) -> bool {
    let Some(number) = line.text.trim().strip_suffix(['.', ')']) else { return false };
    let is_arabic = number.chars().all(|symbol| symbol.is_ascii_digit());
    let is_roman = number.chars().all(|symbol| "IVX".contains(symbol));
    !number.is_empty() && (is_arabic || is_roman)
}

fn starts_with_operator(line: &Line, rules: &Rules) -> bool {
    matches!(row::read(line, rules), Ok(RowOrRule::Row(row)) if row.before.is_some())
}

/// How many of the lines `below` a division or root are rows of its working, set off in groups.
fn count_grouped_rows(stack: &[Line], below: &[Line]) -> usize {
    let symbols: HashSet<char> = stack.iter().flat_map(|line| line.text.chars()).collect();
    let is_division_or_root = ")|\\│√∛V".chars().any(|sign| symbols.contains(&sign));
    if !is_division_or_root {
        return 0;
    }
    below.iter().take_while(|line| is_grouped_row(line, &symbols)).count()
}

/// Groups of up to three symbols, of which the last was brought down, and so is made of `known` ones.
fn is_grouped_row(line: &Line, known: &HashSet<char>) -> bool {
    let is_group =
        |group: &str| group.chars().count() <= 3 && group.chars().all(char::is_alphanumeric);
    let Some(last) = line.text.split_whitespace().next_back() else { return false };
    line.text.split_whitespace().all(is_group) && last.chars().all(|symbol| known.contains(&symbol))
}
