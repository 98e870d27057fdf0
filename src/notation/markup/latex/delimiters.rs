//! Which lines are LaTeX.

use super::commands::command;
use crate::notation::line::{Line, is_symbol};
use crate::notation::names::is_comparison;
use crate::puzzle::Rules;

/// `\` is also a division bracket, and `$` may be a slip or a price.
pub(in crate::notation::markup) fn is_latex(line: &Line, rules: &Rules) -> bool {
    let text = line.text.trim();
    if !text.contains(['\\', '$', '{']) || rules.is_blank('\\') || rules.is_blank('$') {
        return false;
    }
    let is_equation = text.trim_matches('=').contains(is_comparison);
    let is_command = |after: &str| {
        let name = after.split(|symbol: char| !symbol.is_ascii_alphabetic()).next().unwrap_or("");
        let is_named = name.len() > 1 && (is_equation || command(name).is_some());
        is_named || after.starts_with(['(', ')', '[', ']'])
    };
    let has_delimiters = text.contains('$') && are_delimiters(text, rules);
    has_delimiters
        || text.split('\\').skip(1).any(is_command)
        || (is_equation && (text.contains("^{") || text.contains("_{")))
}

/// Whether the dollar signs stand in pairs round words, or are the `$$` of a display.
fn are_delimiters(text: &str, rules: &Rules) -> bool {
    if text == "$" || text.contains("$$") {
        return true;
    }
    let pieces: Vec<&str> = text.split('$').collect();
    let is_word =
        |symbol: char| is_symbol(symbol, rules) && symbol != '?' && !symbol.is_lowercase();
    let last = pieces.len() - 1;
    let mut outside = pieces.iter().enumerate().step_by(2);
    last.is_multiple_of(2)
        && outside.all(|(index, piece)| {
            (index == 0 || !piece.starts_with(is_word))
                && (index == last || !piece.ends_with(is_word))
        })
}

/// How many environments are open after a line.
pub(in crate::notation::markup) fn depth_after(depth: usize, text: &str) -> usize {
    (depth + text.matches("\\begin").count()).saturating_sub(text.matches("\\end").count())
}

/// Whether a display is open after a line. Its `$$` or `\[` may stand lines before its end.
pub(in crate::notation::markup) fn is_display_open(was_open: bool, text: &str) -> bool {
    let row_ends = text.matches("\\\\[").count();
    let marks = ["$$", "\\[", "\\]"].map(|mark| text.matches(mark).count()).iter().sum::<usize>();
    was_open == (marks - row_ends).is_multiple_of(2)
}
