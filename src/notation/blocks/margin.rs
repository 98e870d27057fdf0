//! Tells a row of a stack from what people print beside it: the puzzle's label, the row's number or
//! name, its base, a remark, a full stop. Every symbol keeps its column.

use itertools::Itertools;

use super::Block;
use super::class::{Class, classify, has_small_letter};
use crate::notation::claim::Claim;
use crate::notation::english::{Fact, Verb, is_listed};
use crate::notation::label;
use crate::notation::line::{Line, plain};
use crate::notation::names::{is_equation, is_subscript, split_base};
use crate::puzzle::Rules;

/// A line of a stack, in its parts.
pub(super) struct Margined {
    /// With the name that it gives.
    left: Option<(Line, String)>,
    pub row: Line,
    pub class: Class,
    right: Option<Line>,
}

impl Margined {
    pub fn bare(row: Line, class: Class) -> Margined {
        Margined { left: None, row, class, right: None }
    }

    pub fn has_aside(&self) -> bool {
        self.right.is_some()
    }

    /// The column in which the row ends.
    pub fn edge(&self) -> usize {
        self.row.text.chars().count()
    }
}

/// What a run of lines shows about each one's margin.
struct Surroundings {
    /// Some row has dots for blanks, so `12.` may be a row.
    has_dots: bool,
    /// Some row has `+` or `×`, so `1)` is no divisor.
    is_no_division: bool,
    has_letter_r: bool,
}

/// Each line in its parts, or `None` if it is no row.
pub(super) fn split(lines: &[Line], rules: &Rules) -> Vec<Option<Margined>> {
    let unlabelled = || {
        lines.iter().map(|line| label::leading(&line.text).map_or(&*line.text, |label| label.rest))
    };
    let rows = || unlabelled().filter(|text| !has_small_letter(text));
    let surroundings = Surroundings {
        has_dots: rows().any(|text| text.trim_end_matches('.').contains('.')),
        is_no_division: unlabelled().any(|text| text.trim_start().starts_with(['+', '×', 'x'])),
        has_letter_r: rows().any(|text| text.trim_start().trim_start_matches("R ").contains('R')),
    };
    let split_one = |line: &Line| {
        let (left, rest) = left_margin(line, &surroundings).unzip();
        let rest = rest.unwrap_or_else(|| line.clone());
        let whole = || Some(Margined::bare(line.clone(), classify(line, rules)?));
        let Some((row, class, right)) = right_margin(rest, rules) else { return whole() };
        let is_prose =
            left.is_some() && has_small_letter(&row.text) && !surroundings.is_no_division;
        if is_prose { None } else { Some(Margined { left, row, class, right }) }
    };
    lines.iter().map(split_one).collect()
}

/// `FOUR (base=8)`, whose `=` makes no equation of it.
pub(super) fn is_row_with_aside(line: &Line, rules: &Rules) -> bool {
    let row =
        line.text.strip_suffix(')').and_then(|text| text.split_once(" (")).map(|(row, _)| row);
    row.is_some_and(|row| {
        !is_equation(row, rules) && classify(&Line::new(0, row.into()), rules).is_some()
    })
}

/// The margin with its name, and the rest: `1.  SEND`, `(a) SEND`, `C-1   SEND`, or `R LDA` for a remainder.
fn left_margin(line: &Line, surroundings: &Surroundings) -> Option<((Line, String), Line)> {
    let text = line.text.trim_start();
    let (first, after) = text.split_once([' ', '\t'])?;
    let is_one_word = !after.trim().contains(' ') && after.trim().len() > 1;
    let (name, rest) = match label::leading(text) {
        Some(label) => {
            let may_be_row = match label.closing {
                Some('.') => surroundings.has_dots,
                Some(')') => !label.is_bracketed && !surroundings.is_no_division,
                _ => false,
            };
            Some((label.name, label.rest)).filter(|_| !may_be_row)?
        }
        None if is_row_number(first) => ("", after),
        None if first == "R" && !surroundings.has_letter_r && is_one_word => ("", after),
        None if names_row(first) && first.len() > 2 && !has_small_letter(after) => ("", after),
        None => (label::in_margin(first).filter(|_| after.starts_with(' '))?, after),
    };
    let (margin, row) = line.split_at(line.text.len() - rest.len());
    Some(((margin?, name.into()), row?))
}

/// The row, and what stands after it: a bracket, the mark of a base, or words after a gap.
fn right_margin(line: Line, rules: &Rules) -> Option<(Line, Class, Option<Line>)> {
    if let Some(class) = classify(&line, rules) {
        return Some((line, class, None));
    }
    let text = &line.text;
    let indent = text.len() - text.trim_start_matches([' ', '\t', '+', '-', '×', 'x', '=']).len();
    let is_start = |&(_, symbol): &(usize, char)| {
        symbol.is_lowercase()
            || is_subscript(symbol)
            || matches!(plain(symbol), '(' | '[' | '①'..='⑳' | '…')
    };
    let first =
        text.char_indices().skip_while(|&(at, _)| at <= indent).find(is_start).map(|(at, _)| at);
    let gap_before =
        |at: usize| [text[..at].rfind("  "), text[..at].rfind('\t')].into_iter().max()?;
    let word_start = first.and_then(|at| text[..at].rfind(' '));
    let bracket = text.rfind(" (").filter(|_| text.ends_with(')'));
    let starts = [first, word_start, gap_before(first.unwrap_or(text.len())), bracket];
    starts.into_iter().flatten().find_map(|start| {
        let aside = text[start..].trim();
        let is_apart =
            text[start..].starts_with([' ', '\t']) || text[..start].ends_with([' ', '\t']);
        let is_wide = text[start..].starts_with("  ") || text[start..].starts_with('\t');
        let is_bracketed = aside.starts_with(['(', '（']) && aside.ends_with([')', '）']);
        let is_prose =
            aside.matches(char::is_lowercase).count() > 2 && !has_small_letter(&text[..start]);
        let is_margin = (is_apart
            && (is_bracketed || is_row_number(aside) || names_row(aside) && is_prose))
            || (is_wide && (is_prose || label::in_margin(aside).is_some()))
            || aside.chars().all(is_subscript);
        let (row, aside) = Some(line.split_at(start)).filter(|_| is_margin)?;
        let row = row?;
        let class = classify(&row, rules)?;
        Some((row, class, aside))
    })
}

/// `(1)`, `[1]` or `①`.
fn is_row_number(word: &str) -> bool {
    let word = word.strip_prefix("...").unwrap_or(word).trim_start_matches('…');
    bracketed_number(word).is_some()
        || word.chars().exactly_one().is_ok_and(|symbol| ('①'..='⑳').contains(&symbol))
}

fn bracketed_number(word: &str) -> Option<u32> {
    let digits = word.strip_prefix(['(', '[', '（'])?.strip_suffix([')', ']', '）'])?;
    digits.parse().ok().filter(|_| digits.len() <= 2)
}

/// `first addend` or `(remainder)`.
fn names_row(text: &str) -> bool {
    let words = text.split(|symbol: char| !symbol.is_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    words.peek().is_some() && words.all(|word| is_listed("rows", &word.to_lowercase()))
}

/// The base that `₈` or `(8)` states.
fn base_in(margin: &Line) -> Option<u32> {
    let text = margin.text.trim();
    split_base(&text.chars().collect_vec()).1.or(bracketed_number(text))
}

/// The rows of a stack, with the blocks of its label, and those of the rest of its margins.
pub(super) fn claim(mut stack: Vec<Margined>) -> (Vec<Line>, Vec<Block>, Vec<Block>) {
    let (mut labels, mut others) = (Vec::new(), Vec::new());
    let label = |line, name| Block::Claimed(Claim::Label(line, name));
    let margin = |line| Block::Claimed(Claim::Margin(line));
    let stop = take_full_stop(&mut stack);
    let names = stack.iter().flat_map(|line| &line.left).filter(|(_, name)| !name.is_empty());
    // Several names are the numbers of the rows.
    let has_label = names.count() == 1;
    let long_rows =
        stack.iter().filter(|line| line.row.text.matches(char::is_alphanumeric).count() > 1);
    let bases = long_rows.map(|line| line.right.as_ref().and_then(base_in)).collect_vec();
    let has_one_base = bases.iter().all_equal() && bases.len() > 1;
    let marks = stack.iter().filter_map(|line| line.right.as_ref().map(|right| right.text.trim()));
    let are_numbered = marks.clone().filter(|mark| is_row_number(mark)).count() > 1
        && marks.filter(|mark| is_row_number(mark)).all_unique();
    let mut rows = Vec::new();
    for Margined { left, row, right, .. } in stack {
        match left {
            Some((line, name)) if has_label && !name.is_empty() => labels.push(label(line, name)),
            left => others.extend(left.map(|(line, _)| margin(line))),
        }
        rows.push(row);
        let Some(line) = right else { continue };
        let text = line.text.trim();
        match (base_in(&line), label::in_margin(text).map(String::from)) {
            (Some(base), _) if has_one_base => {
                let fact = Fact { verb: Verb::Base, text: base.to_string() };
                others.push(Block::Claimed(Claim::Facts(line, vec![fact])));
            }
            _ if names_row(text) || (are_numbered && is_row_number(text)) => {
                others.push(margin(line))
            }
            (Some(_), _) if !text.starts_with('[') => {
                let why = "may be the base of its row alone; write such a sum on one line";
                others.push(Block::Claimed(Claim::Unknown(line, Some(why))));
            }
            (_, Some(name)) => labels.push(label(line, name)),
            _ => others.push(Block::Aside(line)),
        }
    }
    others.extend(stop.map(margin));
    (rows, labels, others)
}

/// `MONEY.`, where no other row has a dot and this one stands out beyond them all.
fn take_full_stop(stack: &mut [Margined]) -> Option<Line> {
    let (last, above) = stack.split_last_mut()?;
    let rows = || above.iter().filter(|line| line.class != Class::Rule);
    let word = last.row.text.strip_suffix('.').filter(|word| !word.contains('.'))?;
    let is_stop = rows().count() >= 2
        && rows().rev().take(2).all(|line| line.edge() == word.trim_end().chars().count())
        && !rows().any(|line| line.row.text.contains('.'));
    let (row, stop) = Some(last.row.split_at(word.len())).filter(|_| is_stop)?;
    last.row = row?;
    stop
}
