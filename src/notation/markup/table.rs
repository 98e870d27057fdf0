//! Sets the cells of a table in columns, as a stacked puzzle is typed.

use crate::error::Result;
use crate::limits;
use crate::notation::line::{Glyph, Style, is_symbol, text_of};
use crate::puzzle::{Letter, Rules};

/// A space that counts even at the edge of a cell.
pub(super) const HARD_SPACE: char = '\u{A0}';

pub(super) enum TableRow {
    Cells(Vec<Vec<Glyph>>),
    /// A rule, and where it was asked for.
    Rule(Glyph),
}

/// Without soft spaces at its ends, and with no two in a row.
pub(super) fn tidied(cell: Vec<Glyph>) -> Vec<Glyph> {
    let is_soft = |glyph: &Glyph| matches!(glyph.symbol, ' ' | '\t');
    let mut tidy: Vec<Glyph> = Vec::new();
    for glyph in cell {
        if !is_soft(&glyph) {
            tidy.push(glyph);
        } else if tidy.last().is_some_and(|last| !is_soft(last)) {
            tidy.push(glyph.with(' '));
        }
    }
    tidy.pop_if(|last| is_soft(last));
    tidy
}

/// A formula prints no space inside a word, as in `1 \square 3`. But people write `$A x B$` and
/// `$A and B$` too.
pub(super) fn closed_up(cell: Vec<Glyph>, rules: &Rules) -> Vec<Glyph> {
    let is_part = |side: &mut dyn Iterator<Item = &Glyph>| {
        let word: Vec<&Glyph> =
            side.take_while(|glyph| is_symbol(glyph.symbol, rules)).take(2).collect();
        match word[..] {
            [] => false,
            [only] => only.style == Style::Digits || !matches!(only.symbol, 'x' | 'X'),
            _ => word.iter().any(|one| one.style == Style::Digits || !one.symbol.is_lowercase()),
        }
    };
    let is_inside_word = |at: usize| {
        let is_marked = |at: usize| cell.get(at).is_some_and(|glyph| glyph.style == Style::Digits);
        (cell[at].style != Style::Plain || (is_marked(at.wrapping_sub(1)) && is_marked(at + 1)))
            && cell[at].symbol == ' '
            && is_part(&mut cell[..at].iter().rev())
            && is_part(&mut cell[at + 1..].iter())
    };
    (0..cell.len()).filter(|&at| !is_inside_word(at)).map(|at| cell[at].clone()).collect()
}

/// The rows as one line with `;` between them, if each is an equation or goes on from one.
pub(super) fn as_system(rows: &[TableRow]) -> Option<Vec<Glyph>> {
    let mut line: Vec<Glyph> = Vec::new();
    for row in rows {
        let TableRow::Cells(cells) = row else { return None };
        let Some(first) = cells.iter().flatten().next() else { continue };
        let mut row = tidied(cells.join(&first.with(' ')));
        let is_punctuation =
            |one: &mut Glyph| one.symbol.is_whitespace() || ",;.".contains(one.symbol);
        while row.pop_if(is_punctuation).is_some() {}
        let goes_on = first.symbol == '=' && !line.is_empty();
        if !goes_on && !is_equation(&row) {
            return None;
        }
        line.extend(first.spelling(if goes_on || line.is_empty() { " " } else { "; " }));
        line.extend(row);
    }
    Some(line)
}

/// Whether a cell has a whole relation, so that the next cell must not run on from it.
pub(super) fn is_equation(cell: &[Glyph]) -> bool {
    matches!(cell, [_, inner @ .., _] if inner.iter().any(|glyph| "=<>≠≤≥".contains(glyph.symbol)))
}

fn width_of(cell: &[Glyph]) -> usize {
    Letter::split(&text_of(cell)).map(|symbol| symbol.width()).sum()
}

/// The lines of the table. Each cell is flush right, and rows with nothing in them are left out.
pub(super) fn set(rows: &[TableRow]) -> Result<Vec<Vec<Glyph>>> {
    let mut widths: Vec<usize> = Vec::new();
    let mut has_equation = false;
    for row in rows {
        let TableRow::Cells(cells) = row else { continue };
        widths.resize(widths.len().max(cells.len()), 0);
        for (most, cell) in widths.iter_mut().zip(cells) {
            *most = width_of(cell).max(*most);
            has_equation |= is_equation(cell);
        }
    }
    if has_equation {
        for most in widths.iter_mut().filter(|most| **most > 0) {
            *most += 1;
        }
    }
    let whole_width = widths.iter().filter(|&&most| most > 0).map(|most| most + 1).sum::<usize>();
    limits::PUZZLE_BYTES.check(whole_width.saturating_mul(rows.len()))?;
    let mut lines = Vec::new();
    for row in rows {
        let line = match row {
            TableRow::Rule(place) => vec![place.with('-'); whole_width.max(3) - 1],
            TableRow::Cells(cells) => in_columns(cells, &widths),
        };
        if line.iter().any(|glyph| !glyph.symbol.is_whitespace()) {
            lines.push(line);
        }
    }
    Ok(lines)
}

fn in_columns(cells: &[Vec<Glyph>], widths: &[usize]) -> Vec<Glyph> {
    let Some(first) = cells.iter().flatten().next() else { return Vec::new() };
    let space = first.with(' ');
    let mut line = Vec::new();
    for (cell, &most) in cells.iter().zip(widths).filter(|&(_, &most)| most > 0) {
        line.resize(line.len() + most - width_of(cell), space.clone());
        for glyph in cell {
            line.push(if glyph.symbol == HARD_SPACE { space.clone() } else { glyph.clone() });
        }
        line.push(space.clone());
    }
    line
}
