//! Stacked puzzles that are printed side by side, with gutters of empty columns between them.

use std::ops::Range;

use itertools::Itertools;

use super::class::{Class, classify, has_wide_gap};
use super::margin::Margined;
use super::{MOST_ABREAST, stack};
use crate::notation::line::{Glyph, Line, is_symbol};
use crate::notation::printed::Measure;
use crate::puzzle::Rules;

/// How many widths of gutter are tried, from the widest down.
const MOST_WIDTHS: usize = 8;

/// Puzzles side by side, and which lines of the run they are on.
pub(super) struct Abreast {
    pub lines: Range<usize>,
    pub columns: Vec<Column>,
}

/// One of those puzzles.
pub(super) struct Column {
    pub rows: Vec<Margined>,
    /// The lines above and below its rows.
    pub loose: Vec<Line>,
}

/// A character, and the column in which it ends.
struct Placed {
    glyph: Glyph,
    column: usize,
}

/// `None` unless the run falls apart into two or more stacks, each with a sign or a rule.
pub(super) fn find(run: &[Line], rules: &Rules) -> Option<Abreast> {
    let classes = run.iter().map(|line| classify(line, rules)).collect_vec();
    let is_crowded = |index: &usize| classes[*index].is_none() && has_wide_gap(&run[*index]);
    let mut start = (0..run.len()).find(is_crowded)?;
    let mut end = (0..run.len()).rfind(is_crowded)? + 1;
    while start > 0 && classes[start - 1].is_some() {
        start -= 1;
    }
    while end < run.len() && classes[end].is_some() {
        end += 1;
    }
    let lines: Vec<Vec<Placed>> = run[start..end].iter().map(placed).collect();
    let gutters = gutters(&lines);
    let widths = gutters.iter().map(Range::len).sorted().rev().dedup();
    for width in widths.take(MOST_WIDTHS) {
        let cuts = gutters.iter().filter(|gutter| gutter.len() >= width).map(|gutter| gutter.start);
        let Some(cuts) = between_puzzles(&lines, cuts.collect(), rules) else { continue };
        let columns: Option<Vec<Column>> =
            pieces(&lines, &cuts).into_iter().map(|piece| as_stack(piece, rules)).collect();
        if let Some(columns) = columns {
            return Some(Abreast { lines: start..end, columns });
        }
    }
    None
}

/// The characters of a line, with a space for each column of a tab.
fn placed(line: &Line) -> Vec<Placed> {
    let mut placed = Vec::new();
    let mut last = 0;
    for (glyph, end) in line.glyphs().into_iter().zip(Measure::Width.ends(&line.text)) {
        if glyph.symbol == '\t' {
            placed.extend((last + 1..=end).map(|column| Placed { glyph: glyph.with(' '), column }));
        } else {
            placed.push(Placed { glyph, column: end });
        }
        last = end;
    }
    placed
}

fn marks(line: &[Placed]) -> impl Iterator<Item = &Placed> {
    line.iter().filter(|one| !one.glyph.symbol.is_whitespace())
}

/// The runs of two or more columns that are empty in every line.
fn gutters(lines: &[Vec<Placed>]) -> Vec<Range<usize>> {
    let used = lines.iter().flat_map(|line| marks(line)).map(|one| one.column).sorted();
    used.tuple_windows()
        .map(|(left, right)| left + 1..right)
        .filter(|gutter| gutter.len() >= 2)
        .collect()
}

/// Leaves out the cuts that would part a puzzle from its signs or its label.
fn between_puzzles(lines: &[Vec<Placed>], cuts: Vec<usize>, rules: &Rules) -> Option<Vec<usize>> {
    let mut rows = vec![0; cuts.len() + 1];
    for line in lines {
        let is_word = |one: &&Placed| {
            is_symbol(one.glyph.symbol, rules) || matches!(one.glyph.symbol, '*' | '.')
        };
        for piece in marks(line).filter(is_word).map(|one| piece_of(one, &cuts)).dedup() {
            rows[piece] += 1;
        }
    }
    let mut kept: Vec<usize> = (0..rows.len()).filter(|&piece| rows[piece] > 2).collect();
    kept.pop();
    if kept.is_empty() || kept.len() >= MOST_ABREAST {
        return None;
    }
    Some(kept.into_iter().map(|piece| cuts[piece]).collect())
}

fn piece_of(placed: &Placed, cuts: &[usize]) -> usize {
    cuts.partition_point(|&cut| cut <= placed.column)
}

fn pieces(lines: &[Vec<Placed>], cuts: &[usize]) -> Vec<Vec<Line>> {
    let mut pieces = vec![Vec::new(); cuts.len() + 1];
    for line in lines {
        for (piece, glyphs) in &line.iter().chunk_by(|one| piece_of(one, cuts)) {
            pieces[piece].extend(Line::of_glyphs(glyphs.map(|one| one.glyph.clone()).collect()));
        }
    }
    pieces
}

fn as_stack(mut lines: Vec<Line>, rules: &Rules) -> Option<Column> {
    let (range, rows) = stack::find(&lines, rules).into_iter().exactly_one().ok()?;
    lines.drain(range);
    let is_marked = rows.iter().any(|line| line.class != Class::Word);
    let is_whole = rows.iter().all(|line| classify(&line.row, rules).is_some());
    let has_broken_line =
        lines.iter().any(|line| line.text.trim_start().starts_with(['+', '-', '×', '=']));
    Some(Column { rows, loose: lines }).filter(|_| is_marked && is_whole && !has_broken_line)
}
