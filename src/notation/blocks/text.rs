//! Lines that are in no stack: joins those that are wrapped, and cuts those that hold a label or
//! several equations.

use super::class::{Class, classify};
use super::stack::choice;
use super::{Block, MOST_ABREAST};
use crate::notation::claim::Claim;
use crate::notation::english::Text;
use crate::notation::label::{self, Label};
use crate::notation::line::{Line, is_symbol, plain};
use crate::notation::names::{is_comparison, is_equation};
use crate::puzzle::Rules;

pub(super) fn add(lines: &[Line], rules: &Rules, blocks: &mut Vec<Block>) {
    for wrapped in lines.chunk_by(|above, below| is_wrapped(above, below, rules)) {
        match wrapped {
            [line] if classify(line, rules) == Some(Class::Rule) => {
                blocks.push(Block::Claimed(Claim::Margin(line.clone())))
            }
            [line] if choice(line).is_some() => {
                blocks.push(Block::Claimed(Claim::Harmless(line.clone())))
            }
            [line] => add_line(line.clone(), rules, blocks),
            _ => Line::unwrapped(wrapped).into_iter().for_each(|one| add_line(one, rules, blocks)),
        }
    }
}

fn is_operator(symbol: char) -> bool {
    "+-×*/÷".contains(plain(symbol))
}

/// Whether a line that has an equation may go on below.
pub(super) fn is_unfinished(line: &Line, rules: &Rules) -> bool {
    let may_be_prose = line.text.ends_with(|last: char| last.is_lowercase() || last == ',');
    line.text.ends_with(is_operator) || (may_be_prose && Text::new(line, rules).is_unfinished())
}

/// Whether an equation or a sentence that starts on one line goes on in the next.
pub(super) fn is_wrapped(above: &Line, below: &Line, rules: &Rules) -> bool {
    let (end, start) = (above.text.trim(), below.text.trim_start());
    if [above, below].iter().any(|line| classify(line, rules) == Some(Class::Rule)) {
        return false;
    }
    let has_sum = end.chars().skip(1).any(is_operator) && !end.contains(char::is_lowercase);
    let is_half = !end.contains(is_comparison) || !start.contains(is_comparison);
    let breaks_at_sign = end.ends_with(is_operator)
        || (has_sum
            && (end.ends_with('=')
                || start.starts_with(['+', '-', '=', '×']) && !is_equation(end, rules)));
    // At the end of a sentence, ` -` is a dash.
    if breaks_at_sign && is_half && (has_sum || !end.ends_with(" -")) {
        return true;
    }
    let (above, below) = (Text::new(above, rules), Text::new(below, rules));
    let goes_on = start.starts_with(char::is_lowercase) && end.split(' ').count() > 3;
    above.is_unfinished()
        && !below.is_formal()
        && (above.dangles() || goes_on)
        && label::leading(start).is_none_or(|label| label.name.len() == 1)
}

fn add_line(line: Line, rules: &Rules, blocks: &mut Vec<Block>) {
    for (index, piece) in abreast(line, rules).into_iter().enumerate() {
        let (label, text) = labelled(piece, rules);
        blocks.extend(label.map(Block::Claimed));
        blocks.extend(text.map(if index == 0 { Block::Text } else { Block::Beside }));
    }
}

/// The label before a text or far after it, and the text.
fn labelled(line: Line, rules: &Rules) -> (Option<Claim>, Option<Line>) {
    if let Some(label) = label::leading(&line.text).filter(|label| is_no_operand(label, rules)) {
        let (margin, rest) = line.split_at(line.text.len() - label.rest.len());
        return (margin.map(|margin| Claim::Label(margin, label.name.into())), rest);
    }
    let ends_word = |last| is_symbol(last, rules) && !matches!(last, 'x' | 'X');
    if let Some((equation, margin)) = line.text.rsplit_once("  ")
        && let Some(name) = label::in_margin(margin)
        && is_equation(equation, rules)
        // The `8)` of `(base  8)` is no label.
        && equation.matches('(').count() <= equation.matches(')').count()
        && equation.trim_end().ends_with(ends_word)
    {
        let (rest, margin) = line.split_at(equation.len());
        return (margin.map(|margin| Claim::Label(margin, name.into())), rest);
    }
    (None, Some(line))
}

fn is_no_operand(label: &Label, rules: &Rules) -> bool {
    let rest = label.rest.trim_start();
    match label.closing {
        None => true,
        // Under a puzzle, `(8)` may be its base.
        Some(')') if rest.is_empty() => label.name.parse::<u32>().is_err() || !label.is_bracketed,
        _ if rest.is_empty() => true,
        Some('.') => {
            !rules.is_blank('.')
                && (starts_word(rest, rules)
                    || label.name.len() > 1
                    || label.name.parse::<u32>().is_ok())
        }
        // `A1: B = C` is a division, since nothing else is left to work out. `A: odd` is about A.
        Some(':') if is_equation(rest, rules) => {
            rest.split('=').next().is_some_and(|left| left.contains(is_operator))
        }
        Some(':') => label.name.contains(char::is_numeric),
        Some(_) => starts_word(rest, rules),
    }
}

fn starts_word(text: &str, rules: &Rules) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let is_times =
        matches!(first, "x" | "X") && !text[1..].trim_start().starts_with(['+', '-', '=']);
    first.starts_with(|symbol| is_symbol(plain(symbol), rules)) && !is_times
}

/// Cuts at each wide gap that has a whole equation before it, and one after it.
fn abreast(line: Line, rules: &Rules) -> Vec<Line> {
    if !line.text.contains(is_comparison) {
        return vec![line];
    }
    let mut cuts = vec![0];
    let mut is_whole = false;
    let mut has_compared = false;
    let mut gap = 0;
    for (at, symbol) in line.text.char_indices() {
        if symbol.is_whitespace() {
            gap += if symbol == '\t' { 2 } else { 1 };
            continue;
        }
        let rest = &line.text[at..];
        if is_whole && gap >= 2 && (starts_word(rest, rules) || label::leading(rest).is_some()) {
            cuts.push(at);
            has_compared = false;
        }
        let is_times = matches!(symbol, 'x' | 'X') && gap > 0;
        has_compared |= is_comparison(symbol);
        is_whole = has_compared && !is_times && (is_symbol(plain(symbol), rules) || symbol == ')');
        gap = 0;
    }
    if !has_compared {
        cuts.pop();
    }
    cuts.push(line.text.len());
    if !(3..=MOST_ABREAST + 1).contains(&cuts.len()) {
        return vec![line];
    }
    let pieces: Vec<Line> = cuts.windows(2).filter_map(|cut| line.part(cut[0]..cut[1])).collect();
    // In a sentence, or beside `where`, a wide gap parts nothing.
    let is_puzzle = |piece: &Line| {
        let (_, text) = labelled(piece.clone(), rules);
        let text = text.map(|text| Text::new(&text, rules));
        text.is_some_and(|text| text.opens_with_sum() && !text.dangles())
    };
    if pieces.iter().all(is_puzzle) { pieces } else { vec![line] }
}
