//! Finds a caption at the end of a line, or in a title.

use super::{Caption, wording};
use crate::notation::line::{Line, is_symbol, plain};
use crate::puzzle::Rules;

/// The most characters that a caption without brackets may have.
const LONGEST_BARE: usize = 16;

/// A caption that runs to the end of a text.
struct Found {
    /// The byte at which it starts.
    start: usize,
    caption: Caption,
}

/// Cuts a caption off the end of a line.
pub(in crate::notation) fn cut_off(line: &mut Line, rules: &Rules) -> Option<Caption> {
    // Most lines are told apart by their last character alone.
    let last = plain(line.text.chars().next_back()?);
    if !matches!(last, ')' | '.' | 'l' | 'L' | '0'..='9') {
        return None;
    }
    let text = String::from_iter(line.chars());
    let found = bracketed(&text).or_else(|| bare(&text)).or_else(|| remark(&text))?;
    let before = &text[..found.start];
    if awaits_operand(before.trim_end(), rules) {
        return None;
    }
    // `text` has the same characters as the line, but not the same bytes.
    let kept = before.chars().count();
    let mut caption = found.caption;
    caption.fault = caption.fault.map(|fault| line.locate(kept, fault));
    line.text = line.text.chars().take(kept).collect();
    line.trim_end();
    Some(caption)
}

/// A title such as `Duodecimal division`, `Base 8:` or `C-1. (Two words, 0-9) RAMBLER` says as
/// much as a caption does.
pub(in crate::notation) fn in_title(title: &str) -> Option<Caption> {
    let mut words = title.split(|symbol: char| !symbol.is_alphabetic());
    let stated = stated_in_title(title);
    let Some(base) = words.find_map(wording::base_named) else { return stated };
    let mut caption = Caption::of_base(base);
    if let Some(stated) = stated {
        caption.merge(stated);
    }
    Some(caption)
}

fn stated_in_title(title: &str) -> Option<Caption> {
    if let Some(close) = title.find(')')
        && let Some(found) = bracketed(&title[..=close])
    {
        return Some(found.caption);
    }
    let heading = title.trim().strip_suffix(':')?;
    Some(bare(heading)?.caption)
}

/// After an operator, what looks like a caption is part of the puzzle: `A = B * (1-0)`.
fn awaits_operand(before: &str, rules: &Rules) -> bool {
    let is_rule_line = !before.contains(|symbol| is_symbol(symbol, rules));
    if is_rule_line {
        return false;
    }
    if before.ends_with(|last| "+-×·/÷%^√∛(=<>≠≤≥".contains(last)) {
        return true;
    }
    // In a stacked row these would be blanks or letters.
    let is_equation = before.contains(['=', '<', '>']);
    is_equation
        && (before.ends_with('*') || before.ends_with("sqrt") || ends_in_times_x(before, rules))
}

fn ends_in_times_x(text: &str, rules: &Rules) -> bool {
    let Some(rest) = text.strip_suffix(" x").or(text.strip_suffix(" X")) else { return false };
    rest.trim_end().ends_with(|last| is_symbol(last, rules) || last == ')')
}

/// `(Two words, 1-0)`
fn bracketed(text: &str) -> Option<Found> {
    let unclosed = text.trim_end_matches('.').strip_suffix(')')?;
    let start = unclosed.rfind('(')?;
    let caption = wording::in_brackets(&unclosed[start + 1..])?;
    Some(Found { start, caption })
}

/// `base: 8` or `Duodecimal`
fn bare(text: &str) -> Option<Found> {
    let text = text.trim_end_matches('.');
    for (start, _) in text.char_indices().rev().take(LONGEST_BARE) {
        let starts_word = start == 0 || text[..start].ends_with([' ', '\t']);
        if starts_word && let Some(mut caption) = wording::stated_base(&text[start..]) {
            caption.may_be_heading = true;
            return Some(Found { start, caption });
        }
    }
    None
}

/// `(Dudeney)` after an equation in capitals. It says nothing about the puzzle.
fn remark(text: &str) -> Option<Found> {
    let (equation, remark) = text.strip_suffix(')')?.rsplit_once(" (")?;
    let is_prose = |symbol: char| symbol.is_alphanumeric() || " ,.'".contains(symbol);
    let is_remark = remark.chars().all(is_prose) && remark.matches(char::is_lowercase).count() > 2;
    let is_in_capitals = equation.contains('=') && !equation.contains(char::is_lowercase);
    if !is_remark || !is_in_capitals {
        return None;
    }
    Some(Found { start: equation.len() + 1, caption: Caption::default() })
}
