//! Finds a caption at the end of a line, or in a title.

use super::{Caption, bracket, wording};
use crate::notation::line::{Line, is_symbol, plain};
use crate::notation::vocabulary::{has_comparison, takes_argument};
use crate::puzzle::Rules;

/// The most characters that a caption without brackets may have.
const LONGEST_BARE: usize = 16;

/// Each takes a pass over the line, so more are left in it, to be refused there.
const MOST_CAPTIONS: usize = 8;

/// A caption that runs to the end of a line.
struct Found {
    /// The character at which it starts.
    start: usize,
    caption: Caption,
}

/// Cuts the captions, and any brackets with conditions or remarks, off the end of a line.
pub(in crate::notation) fn cut_off(line: &mut Line, rules: &Rules) -> Option<Caption> {
    let mut all = cut_last(line, rules)?;
    for _ in 1..MOST_CAPTIONS {
        // A bare base further left would be a word of the puzzle.
        if !line.text.ends_with([')', '）']) {
            break;
        }
        let Some(mut earlier) = cut_last(line, rules) else { break };
        earlier.merge(all);
        all = earlier;
    }
    Some(all)
}

fn cut_last(line: &mut Line, rules: &Rules) -> Option<Caption> {
    // Most lines are told apart by their last character alone.
    let last = plain(line.text.chars().next_back()?);
    if !matches!(last, ')' | '.' | 'l' | 'L' | 'o' | 's' | 'd' | '0'..='9') {
        return None;
    }
    let chars = line.chars();
    let Found { start, mut caption } =
        bracketed(line, &chars).or_else(|| bare(&chars)).or_else(|| no_zero(&chars))?;
    let before = String::from_iter(&chars[..start]);
    if awaits_operand(before.trim_end(), rules) {
        return None;
    }
    caption.fault = caption.fault.map(|fault| line.locate(start, fault));
    line.text = line.text.chars().take(start).collect();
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
    if let Some((unclosed, _)) = title.split_once(')')
        && let Some((_, inside)) = unclosed.rsplit_once('(')
    {
        let mut caption = wording::in_brackets(inside);
        // The title is noted as a whole.
        caption.remarks.clear();
        if caption.says_something() {
            return Some(caption);
        }
    }
    let heading: Vec<char> = title.trim().strip_suffix(':')?.chars().collect();
    Some(bare(&heading)?.caption)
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
    is_equation && (before.ends_with(['*', ':']) || ends_in_times_x(before, rules))
}

/// Whether the bracket after `before` holds the argument of a function or property.
fn is_argument(before: &str, inside: &str) -> bool {
    let trimmed = before.trim_end();
    let stem = trimmed.trim_end_matches(|symbol: char| symbol.is_alphanumeric() || symbol == '_');
    let name = &trimmed[stem.len()..];
    if !takes_argument(name) {
        return false;
    }
    // `SQUARE (base 8)` and `PRIME (1-0)` end in a word of the puzzle, which no root's name is.
    let is_root = ["sqrt", "cbrt"].iter().any(|root| name.eq_ignore_ascii_case(root));
    let is_joined = trimmed.len() == before.len();
    let follows_operator = stem.trim_end().ends_with(['=', '+', '-']);
    if is_root {
        return is_joined || !inside.contains(char::is_lowercase);
    }
    is_joined && (!follows_operator || name.eq_ignore_ascii_case("gcd"))
}

fn ends_in_times_x(text: &str, rules: &Rules) -> bool {
    let Some(rest) = text.strip_suffix(" x").or(text.strip_suffix(" X")) else { return false };
    rest.trim_end().ends_with(|last| is_symbol(last, rules) || last == ')')
}

/// `(Two words, 1-0)`, `(TWO is odd)` or `(Dudeney)`
fn bracketed(line: &Line, chars: &[char]) -> Option<Found> {
    let close = chars.iter().rposition(|&symbol| symbol != '.')?;
    let start = opening(chars, close)?;
    let before = String::from_iter(&chars[..start]);
    let inside = String::from_iter(&chars[start + 1..close]);
    if is_argument(&before, &inside) {
        return None;
    }
    let caption = bracket::read(line, chars, start + 1..close);
    if caption.says_something() || is_remark(&before, &inside) {
        Some(Found { start, caption })
    } else {
        None
    }
}

/// The bracket that the character at `close` closes, if it is one.
fn opening(chars: &[char], close: usize) -> Option<usize> {
    let mut depth = 0usize;
    for index in (0..=close).rev() {
        match chars[index] {
            ')' => depth += 1,
            '(' if depth == 1 => return Some(index),
            _ if depth == 0 => break,
            '(' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// `base: 8` or `Duodecimal`
fn bare(chars: &[char]) -> Option<Found> {
    let end = chars.iter().rposition(|&symbol| symbol != '.')? + 1;
    for start in (0..end).rev().take(LONGEST_BARE) {
        let starts_word = start == 0 || matches!(chars[start - 1], ' ' | '\t');
        let may_name_base = matches!(chars[start].to_ascii_lowercase(), 'b' | 'd' | 'h' | 'u');
        if starts_word
            && may_name_base
            && let Some(mut caption) = wording::stated_base(&String::from_iter(&chars[start..end]))
        {
            caption.may_be_heading = true;
            return Some(Found { start, caption });
        }
    }
    None
}

/// `no zero`, alone or after a comma.
fn no_zero(chars: &[char]) -> Option<Found> {
    let comma = chars.iter().rposition(|symbol| matches!(symbol, ',' | ';'));
    let text = String::from_iter(&chars[comma.map_or(0, |comma| comma + 1)..]);
    let is_prose = text.contains(char::is_lowercase);
    if !is_prose || !wording::forbids_zero(text.trim_end_matches('.')) {
        return None;
    }
    Some(Found { start: comma.unwrap_or(0), caption: Caption::without_zero() })
}

/// Whether a bracket after an equation cannot be one of its factors: `(Dudeney)`, `(1924)`.
fn is_remark(before: &str, inside: &str) -> bool {
    let last_word = before.split_whitespace().next_back().unwrap_or_default();
    let is_argument = takes_argument(last_word) && last_word.contains(char::is_lowercase);
    let mut earlier = before.rsplit([';', ',', '&']);
    if !earlier.next().is_some_and(has_comparison) || is_argument {
        return false;
    }
    let small_letters = inside.matches(char::is_lowercase).count();
    let is_small_among_capitals = small_letters > 2 && !before.contains(char::is_lowercase);
    if !before.ends_with(char::is_whitespace) {
        return is_small_among_capitals && !inside.contains(['(', '+', '*', '/']);
    }
    let is_arithmetic = inside.contains(['+', '-', '*', '×', '/', '^', '%']);
    let is_phrase = inside.trim().contains([' ', ',']) && !is_arithmetic;
    let is_name = small_letters > 1 && inside.starts_with(char::is_uppercase);
    let is_number = inside.chars().all(|symbol| symbol.is_ascii_digit());
    is_small_among_capitals || is_phrase || is_name || is_number
}
