//! What stands beside an equation on its line: a label, a heading, or another equation.

use super::blocks::Block;
use super::class::is_mixed_case;
use crate::notation::label::{self, Label};
use crate::notation::line::{Line, is_symbol, plain};
use crate::notation::part::Part;
use crate::notation::vocabulary::{has_comparison, is_english};
use crate::puzzle::Rules;

/// More than this many side by side are left on their line, to be refused there.
pub(super) const MOST_ABREAST: usize = 64;

pub(super) fn split(mut line: Line, rules: &Rules, blocks: &mut Vec<Block>) {
    if let Some((heading, equation)) = cut_heading(&line) {
        blocks.push(Block::Title(heading));
        line = equation;
    }
    line = without_opening_word(line, rules);
    let mut parts: Vec<Part> =
        abreast(line, rules).into_iter().map(|line| labelled(line, rules)).collect();
    if parts.len() > 1 {
        blocks.push(Block::Abreast(parts));
    } else {
        blocks.extend(parts.pop().map(Block::Equation));
    }
}

/// `Solve: A + B = C`, where a word of prose keeps the colon from being a division.
fn cut_heading(line: &Line) -> Option<(Line, Line)> {
    let (heading, rest) = line.text.split_once(": ")?;
    let is_prose = heading.matches(char::is_lowercase).count() > 2
        && (is_mixed_case(heading) || !rest.contains(char::is_lowercase))
        && !heading.contains(['=', '+', '*', '/', '<', '>'])
        && !heading.ends_with(' ');
    let has_colon = &line.text[..=heading.len()];
    if !is_prose || label::whole(has_colon).is_some() {
        return None;
    }
    Some((Line::new(line.number, has_colon.into()), line.ending(rest)?))
}

/// `If A + B = C, find C` or `Solve A + B = C`.
fn without_opening_word(line: Line, rules: &Rules) -> Line {
    let Some((first, rest)) = line.text.trim_start().split_once(' ') else { return line };
    if !matches!(first, "If" | "Solve" | "Given") || !starts_word(rest.trim_start(), rules) {
        return line;
    }
    line.ending(rest).unwrap_or(line)
}

fn labelled(mut line: Line, rules: &Rules) -> Part {
    let mut name = None;
    if let Some(label) = label::leading(&line.text)
        && is_no_operand(&label, rules)
        && let Some(rest) = line.ending(label.rest)
    {
        name = Some(label.name.to_string());
        line = rest;
    } else if let Some((equation, margin)) = line.text.rsplit_once("  ")
        && let Some(label) = label::in_margin(margin)
        && equation
            .trim_end()
            .ends_with(|last| is_symbol(last, rules) && !matches!(last, 'x' | 'X'))
    {
        name = Some(label.to_string());
        line.text.truncate(equation.trim_end().len());
    }
    Part { label: name, ..Part::equation(line) }
}

fn is_no_operand(label: &Label, rules: &Rules) -> bool {
    let rest = label.rest.trim_start();
    match label.closing {
        None => true,
        Some('.') => {
            !rules.is_blank('.') && (starts_word(rest, rules) || label.name.parse::<u32>().is_ok())
        }
        // `A1: B = C` is a division, since nothing else is left to work out.
        Some(':') => {
            let left = rest.split('=').next().unwrap_or_default();
            left.contains(['+', '-', '*', '×', '/', '÷'])
        }
        Some(_) => starts_word(rest, rules),
    }
}

fn starts_word(text: &str, rules: &Rules) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let is_times =
        matches!(first, "x" | "X") && !text[1..].trim_start().starts_with(['+', '-', '=']);
    first.starts_with(|symbol| is_symbol(plain(symbol), rules)) && !is_times && !is_english(first)
}

/// Cuts at each wide gap that has a whole equation before it, and one after it.
fn abreast(line: Line, rules: &Rules) -> Vec<Line> {
    if !line.text.trim_start().contains("  ") && !line.text.contains('\t') {
        return vec![line];
    }
    let last_comparison = line.text.rfind(['=', '<', '>']).unwrap_or(0);
    let mut cuts = Vec::new();
    let mut is_whole = false;
    let mut has_compared = false;
    let mut gap = 0;
    for (index, (at, symbol)) in line.text.char_indices().enumerate() {
        if symbol.is_whitespace() {
            gap += if symbol == '\t' { 2 } else { 1 };
            continue;
        }
        let rest = &line.text[at..];
        if is_whole && gap >= 2 && at < last_comparison {
            let is_labelled = label::leading(rest)
                .is_some_and(|label| starts_word(label.rest.trim_start(), rules));
            if starts_word(rest, rules) || is_labelled {
                cuts.push(index);
                has_compared = false;
            }
        }
        let is_times = matches!(symbol, 'x' | 'X') && gap > 0;
        // After a word of English the sentence goes on.
        has_compared &=
            !(gap > 0 && is_english(rest.split_whitespace().next().unwrap_or_default()));
        has_compared |= has_comparison(&rest[..symbol.len_utf8()]);
        is_whole = has_compared && !is_times && (is_symbol(plain(symbol), rules) || symbol == ')');
        gap = 0;
    }
    if cuts.is_empty() || cuts.len() >= MOST_ABREAST {
        return vec![line];
    }
    let mut glyphs = line.glyphs();
    let mut pieces: Vec<_> = cuts.iter().rev().map(|&cut| glyphs.split_off(cut)).collect();
    pieces.push(glyphs);
    pieces.into_iter().rev().filter_map(Line::of_glyphs).collect()
}
