//! Makes blocks of a run of adjacent lines that are not equations: stacks, and the lines round them.

use super::blocks::Block;
use super::class::{LineClass, classify};
use super::margin::{self, Margins};
use super::{abreast, title};
use crate::notation::caption::Caption;
use crate::notation::label;
use crate::notation::line::Line;
use crate::notation::part::{Form, Part};
use crate::notation::stacked::row::{self, Mark, RowOrRule};
use crate::puzzle::Rules;

/// A run, cut into its stack and the loose lines above and below. Any of them may be empty.
pub(super) struct Cut {
    pub above: Vec<Line>,
    pub rows: Vec<Line>,
    pub below: Vec<Line>,
    margins: Margins,
}

impl Cut {
    pub fn of(mut lines: Vec<Line>, rules: &Rules) -> Cut {
        let uncleared = lines.clone();
        let margins = margin::clear(&mut lines, rules);
        let Some(stack) = title::stack_among(&lines, &classes(&lines, rules), rules) else {
            let none = Vec::new;
            return Cut {
                above: uncleared,
                rows: none(),
                below: none(),
                margins: Margins::default(),
            };
        };
        let below = lines.split_off(stack.end);
        let rows = lines.split_off(stack.start);
        Cut { above: lines, rows, below, margins }
    }
}

pub(super) fn classes(lines: &[Line], rules: &Rules) -> Vec<LineClass> {
    lines.iter().map(|line| classify(line, rules)).collect()
}

pub(super) fn split(mut lines: Vec<Line>, rules: &Rules, blocks: &mut Vec<Block>) {
    take_off_bold(&mut lines);
    let mut below = Vec::new();
    let mut cuts = Vec::new();
    if lines.iter().any(abreast::has_wide_gap)
        && let Some(abreast) = abreast::find(&lines, &classes(&lines, rules), rules)
    {
        below = lines.split_off(abreast.lines.end);
        lines.truncate(abreast.lines.start);
        add_loose(lines, rules, blocks);
        cuts = abreast.stacks;
    } else {
        cuts.push(Cut::of(lines, rules));
    }
    let is_abreast = cuts.len() > 1;
    let mut parts = Vec::new();
    let mut remarks = Vec::new();
    for Cut { mut above, rows, below: mut under, mut margins } in cuts {
        // Each has a label of its own, where a title would label only the first.
        if is_abreast && let Some(name) = above.last().and_then(|line| label::whole(&line.text)) {
            margins.label = Some(name.into());
            above.pop();
        }
        add_loose(above, rules, blocks);
        if !rows.is_empty() {
            parts.push(Part { label: margins.label, ..Part::new(Form::Stacked, rows) });
        }
        remarks.append(&mut margins.remarks);
        below.append(&mut under);
    }
    let line = parts.first().map_or(0, |part| part.lines[0].number);
    if is_abreast {
        blocks.push(Block::Abreast(parts));
    } else {
        blocks.extend(parts.pop().map(Block::Puzzle));
    }
    if !remarks.is_empty() {
        blocks.push(Block::Caption {
            line,
            caption: Box::new(Caption::of_remarks(remarks)),
            is_early: false,
        });
    }
    add_loose(below, rules, blocks);
}

/// Stars round a sign, as in `**+ MORE**`, are no blanks. So nor are those round the other rows.
fn take_off_bold(lines: &mut [Line]) {
    fn bold(line: &Line) -> Option<&str> {
        line.text.trim().strip_prefix("**")?.strip_suffix("**")
    }
    if !lines.iter().filter_map(bold).any(|row| row.starts_with(['+', '-', '×', '÷'])) {
        return;
    }
    for line in lines.iter_mut().filter(|line| bold(line).is_some()) {
        let mut glyphs = line.glyphs();
        let indent = glyphs.iter().take_while(|glyph| glyph.symbol.is_whitespace()).count();
        glyphs.truncate(glyphs.len() - 2);
        glyphs.drain(indent..indent + 2);
        if let Some(row) = Line::of_glyphs(glyphs) {
            *line = row;
        }
    }
}

/// Lines that are in no stack: titles, or broken equations.
pub(super) fn add_loose(lines: Vec<Line>, rules: &Rules, blocks: &mut Vec<Block>) {
    for line in lines {
        match classify(&line, rules) {
            LineClass::Rule => {}
            LineClass::Arithmetic | LineClass::Marked => {
                blocks.push(Block::Puzzle(Part::equation(line)))
            }
            LineClass::Word | LineClass::Prose | LineClass::Garbled => {
                blocks.push(Block::Title(line))
            }
        }
    }
}

/// How many of the first lines are the working of a division whose headline stands above them.
///
/// What is subtracted comes first, and then what is left. So a rule under the first row, or a
/// `-` before it, shows that this is no stack of its own.
pub(super) fn count_working(lines: &[Line], rules: &Rules) -> usize {
    let count = lines.iter().take_while(|line| classify(line, rules).is_row()).count();
    let mut rows = Vec::new();
    for line in &lines[..count] {
        if let Ok(RowOrRule::Row(row)) = row::read(line, rules) {
            rows.push(row);
        }
    }
    let has_other_sign = rows.iter().enumerate().any(|(index, row)| {
        let is_subtracted = index.is_multiple_of(2) && row.before == Some(Mark::Minus);
        (row.before.is_some() && !is_subtracted)
            || row.bracket.is_some()
            || row.doubtful_operator().is_some()
    });
    let is_ruled = count > 2 && classify(&lines[1], rules) == LineClass::Rule;
    let is_signed = rows.first().is_some_and(|row| row.before.is_some());
    if rows.len() >= 2 && !has_other_sign && (is_ruled || is_signed) { count } else { 0 }
}
