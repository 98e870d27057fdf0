//! Empty brackets as blanks: `7 6 ( ) 5`.

use itertools::Itertools;

use crate::notation::line::{Glyph, Line, is_symbol, plain};
use crate::notation::vocabulary::has_comparison;
use crate::puzzle::Rules;

/// Writes `□` for each pair of empty brackets.
pub(super) fn boxed(line: Line, rules: &Rules) -> Line {
    let marks = line.text.chars().map(plain).filter(|symbol| !symbol.is_whitespace());
    if !marks.tuple_windows().any(|(opening, closing)| is_pair(opening, closing)) {
        return line;
    }
    let mut glyphs: Vec<Glyph> = Vec::new();
    let mut last_mark: Option<usize> = None;
    for glyph in line.glyphs() {
        if glyph.symbol.is_whitespace() {
            glyphs.push(glyph);
        } else if let Some(index) = last_mark
            && is_pair(plain(glyphs[index].symbol), plain(glyph.symbol))
        {
            glyphs.truncate(index + 1);
            glyphs[index].symbol = '□';
        } else {
            last_mark = Some(glyphs.len());
            glyphs.push(glyph);
        }
    }
    let is_equation = has_comparison(line.text.trim_start().trim_start_matches('='));
    Line::of_glyphs(closed_up(glyphs, is_equation, rules)).unwrap_or(line)
}

fn is_pair(opening: char, closing: char) -> bool {
    matches!((opening, closing), ('(', ')') | ('[', ']'))
}

/// People space such words by eye, so a single space inside one is dropped. An `x` may be times,
/// and in an equation small letters may be English.
fn closed_up(glyphs: Vec<Glyph>, is_equation: bool, rules: &Rules) -> Vec<Glyph> {
    let symbols: Vec<char> = glyphs.iter().map(|glyph| plain(glyph.symbol)).collect();
    let is_part = |symbol: char| {
        let may_be_other = matches!(symbol, 'x' | 'X') || (is_equation && symbol.is_lowercase());
        is_symbol(symbol, rules) && !may_be_other
    };
    let is_inside_word = |index: usize| {
        matches!(symbols[index.saturating_sub(1)..], [before, ' ', after, ..]
            if index > 0 && is_part(before) && is_part(after))
    };
    let kept = glyphs.into_iter().enumerate().filter(|&(index, _)| !is_inside_word(index));
    kept.map(|(_, glyph)| glyph).collect()
}
