//! Markdown, and quotation marks.

use std::ops::Range;

use super::latex::{self, delimiters};
use super::table::{self, TableRow};
use crate::error::Result;
use crate::notation::line::{Glyph, Line, is_symbol, plain};
use crate::notation::names::is_comparison;
use crate::puzzle::Rules;

/// These have no other meaning, so they are dropped wherever they stand.
const WRAPPERS: &str = "`\"＂“”„«»•【】「」『』";

/// Takes the `>` of a block quote off a line.
pub(super) fn without_quote_marks(line: Line) -> Line {
    let marks = line.text.len() - line.text.trim_start_matches(['>', ' ']).len();
    let Some(last) = line.text[..marks].rfind('>') else { return line };
    let rest = line.glyphs().split_off(last + 1);
    Line::of_glyphs(rest).unwrap_or(Line::empty(line.number))
}

pub(super) fn is_fence(text: &str) -> bool {
    let text = text.trim();
    let language = text.trim_start_matches(['`', '~']);
    let is_in_name = |symbol: char| symbol.is_ascii_alphanumeric() || "+-#_".contains(symbol);
    text.len() - language.len() >= 3 && language.trim().chars().all(is_in_name)
}

/// Whether a line may be a row of a table. Upright equals signs, `||`, make none.
pub(super) fn has_bar(text: &str) -> bool {
    text.split("||").any(|piece| piece.contains('|'))
}

/// A table has a bar at each end of each row, or `--|--` under its first. A division has neither.
pub(super) fn is_table(lines: &[Line]) -> bool {
    let is_framed =
        |line: &Line| line.text.trim().starts_with('|') && line.text.trim_end().ends_with('|');
    let is_delimiter =
        |cell: &str| cell.contains('-') && cell.trim_matches([' ', ':', '-']).is_empty();
    let has_delimiters =
        |line: &Line| line.text.trim().trim_matches('|').split('|').all(is_delimiter);
    let bars = |line: &Line| line.text.matches('|').count();
    let is_headed = lines
        .get(1)
        .is_some_and(|second| has_delimiters(second) && !second.text.trim().starts_with('|'));
    lines.iter().all(is_framed)
        || (is_headed && (bars(&lines[0]) > 1 || lines.iter().any(|line| line.text.contains('+'))))
}

pub(super) fn read_table(lines: &[Line], rules: &Rules) -> Result<Vec<Vec<Glyph>>> {
    // In a grid, a row of `-` or `=` holds the signs of the columns.
    let may_be_grid = lines.iter().any(|line| has_inner_equals(&line.text));
    let mut rows = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let glyphs = line.glyphs();
        let is_rule = line.text.chars().map(plain).all(|symbol| "|-:=_─ \t".contains(symbol))
            && line.text.contains(['-', '—', '–', '=', '_', '─']);
        let mut inner_cells = line.text.trim().trim_matches('|').split('|');
        if is_rule && index == 1 && inner_cells.all(|cell| cell.contains('-')) {
            // Every table has this line under its first row.
            continue;
        }
        if is_rule && (!may_be_grid || line.text.contains("--")) {
            rows.push(TableRow::Rule(glyphs[0].clone()));
            continue;
        }
        let mut cells = Vec::new();
        for cell in glyphs.split(|glyph| glyph.symbol == '|') {
            cells.push(read_cell(cell, rules)?);
        }
        // The number of an equation that has a cell to itself.
        if let [_, number, equation, ..] = &mut cells[..]
            && table::is_equation(equation)
            && let Some(last) = number.last().filter(|last| last.symbol.is_ascii_digit())
        {
            number.push(last.with('.'));
        }
        rows.push(TableRow::Cells(cells));
    }
    let mut set = table::set(&rows)?;
    set.push(Vec::new());
    Ok(set)
}

fn has_inner_equals(row: &str) -> bool {
    row.trim_start_matches(['|', ' ', '=']).contains('=')
}

fn read_cell(glyphs: &[Glyph], rules: &Rules) -> Result<Vec<Glyph>> {
    let mut cell = table::tidied(glyphs.to_vec());
    if let Some(line) = Line::of_glyphs(cell.clone())
        && delimiters::is_latex(&line, rules)
    {
        cell = table::tidied(latex::read(cell, false, rules)?.concat());
    }
    cell.retain(|glyph| !is_wrapper(glyph.symbol, rules) && glyph.symbol != '\\');
    // One symbol in bold. A longer word may start and end with blanks.
    if let [a, b, symbol, c, d] = &cell[..]
        && [a, b, c, d].iter().all(|glyph| glyph.symbol == '*')
        && symbol.symbol != '*'
    {
        return Ok(vec![symbol.clone()]);
    }
    Ok(cell)
}

fn is_wrapper(symbol: char, rules: &Rules) -> bool {
    WRAPPERS.contains(symbol) && !rules.is_blank(symbol)
}

/// Drops code marks, quotation marks, emphasis and bullets.
pub(super) fn without_inline_marks(line: Line, rules: &Rules) -> Line {
    let may_pair = |symbol: char| matches!(plain(symbol), '*' | '_' | '\'');
    if !line.text.contains(|symbol| may_pair(symbol) || WRAPPERS.contains(symbol)) {
        return line;
    }
    let chars = line.chars();
    let mut is_mark: Vec<bool> = chars.iter().map(|&symbol| is_wrapper(symbol, rules)).collect();
    if is_no_row(&line.text) {
        mark_pairs(&chars, &mut is_mark, rules);
    }
    if !is_mark.contains(&true) {
        return line;
    }
    let kept = line.glyphs().into_iter().zip(is_mark).filter(|(_, is_mark)| !is_mark);
    Line::of_glyphs(kept.map(|(glyph, _)| glyph).collect()).unwrap_or(Line::empty(line.number))
}

/// In a row of a stack `*` is a blank, `_` underlines and `'` sets off a group.
fn is_no_row(text: &str) -> bool {
    let text = text.trim();
    let inner = text.trim_matches(['*', '_']);
    let is_wrapped = text.starts_with(['*', '_']) && text.ends_with(['*', '_']);
    let is_equation = inner.trim_matches(['=', ' ']).contains(is_comparison);
    let is_prose =
        inner.starts_with(char::is_uppercase) && inner.matches(char::is_lowercase).count() > 2;
    let is_sentence = inner.contains(' ') && inner.matches(char::is_lowercase).count() > 3;
    is_equation || (is_wrapped && is_prose) || is_sentence
}

/// Marks the runs of `*`, `_` or `'` that stand round something.
fn mark_pairs(chars: &[char], is_mark: &mut [bool], rules: &Rules) {
    let is_operand = |symbol: char| is_symbol(symbol, rules) || ")]!²³".contains(symbol);
    // In `_3 + 4_ = 95` they are blanks.
    let has_letters = chars.iter().any(|&symbol| symbol.is_alphabetic() && symbol != 'x');
    // The runs of marks that have opened emphasis or a quotation.
    let mut open: Vec<Range<usize>> = Vec::new();
    let indent = chars.iter().take_while(|symbol| symbol.is_whitespace()).count();
    let mut follows_operand = false;
    let mut start = 0;
    for run in chars.chunk_by(|a, b| a == b) {
        let symbol = run[0];
        let end = start + run.len();
        let before = if start == 0 { ' ' } else { chars[start - 1] };
        let after = chars.get(end).copied().unwrap_or(' ');
        if !(matches!(symbol, '*' | '\'') || (symbol == '_' && has_letters))
            || rules.is_blank(symbol)
        {
            let is_times = matches!(symbol, 'x' | 'X') && before == ' ' && follows_operand;
            if !symbol.is_whitespace() && !is_mark[start] {
                follows_operand = is_operand(symbol) && !is_times;
            }
        } else if !before.is_whitespace()
            && !is_symbol(after, rules)
            && after != '('
            && let Some(opening) = open.pop_if(|one| chars[one.clone()] == *run)
        {
            let inside = &chars[opening.end..start];
            let is_constant = symbol == '\'' && inside.iter().all(char::is_ascii_digit);
            if !is_constant {
                is_mark[opening].fill(true);
                is_mark[start..end].fill(true);
            }
        } else if symbol == '*' && follows_operand {
            follows_operand = false;
        } else if symbol == '*' && after == ' ' && start == indent {
            // A bullet.
            is_mark[start] = run.len() == 1;
        } else if !after.is_whitespace() && !is_symbol(before, rules) {
            open.push(start..end);
        }
        start = end;
    }
}
