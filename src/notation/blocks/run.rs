//! Makes blocks of a run of adjacent lines: stacks, and the text round them.

use super::class::{Class, classify, has_wide_gap};
use super::margin::{self, Margined};
use super::{Block, abreast, stack, text};
use crate::notation::body::{Body, Notation};
use crate::notation::claim::{Claim, Standing};
use crate::notation::label;
use crate::notation::line::Line;
use crate::notation::stacked::row::{self, Mark};
use crate::puzzle::Rules;

pub(super) fn split(lines: &[Line], rules: &Rules, blocks: &mut Vec<Block>) {
    let side_by_side =
        lines.iter().any(has_wide_gap).then(|| abreast::find(lines, rules)).flatten();
    let Some(abreast) = side_by_side else { return split_plain(lines, rules, blocks) };
    split_plain(&lines[..abreast.lines.start], rules, blocks);
    for (index, column) in abreast.columns.into_iter().enumerate() {
        // Each has a label of its own, where a title would label only the first.
        let mut asides = Vec::new();
        for line in column.loose {
            match label::whole(&line.text).map(String::from) {
                Some(name) => blocks.push(Block::Claimed(Claim::Label(line, name))),
                None => asides.push(Block::Aside(line)),
            }
        }
        add_stack(column.rows, if index == 0 { Standing::Main } else { Standing::Beside }, blocks);
        blocks.append(&mut asides);
    }
    split_plain(&lines[abreast.lines.end..], rules, blocks);
}

fn split_plain(lines: &[Line], rules: &Rules, blocks: &mut Vec<Block>) {
    let mut done = 0;
    for (range, rows) in stack::find(lines, rules) {
        text::add(&lines[done..range.start], rules, blocks);
        add_stack(rows, Standing::Main, blocks);
        done = range.end;
    }
    text::add(&lines[done..], rules, blocks);
}

fn add_stack(rows: Vec<Margined>, standing: Standing, blocks: &mut Vec<Block>) {
    let (lines, labels, margins) = margin::claim(rows);
    blocks.extend(labels);
    blocks.push(Block::Claimed(Claim::Body(Body { notation: Notation::Stacked, lines }, standing)));
    blocks.extend(margins);
}

/// How many of the first lines are the working of a division whose headline stands above them.
///
/// What is subtracted comes first, and then what is left. So a rule under the first row, or a
/// `-` before it, shows that this is no stack of its own.
pub(super) fn count_working(lines: &[Line], rules: &Rules) -> usize {
    let count = lines.iter().take_while(|line| classify(line, rules).is_some()).count();
    let rows = Vec::from_iter(lines[..count].iter().filter_map(|line| row::with_word(line, rules)));
    let has_other_sign = rows.iter().enumerate().any(|(index, row)| {
        let is_subtracted = index.is_multiple_of(2) && row.before == Some(Mark::Minus);
        (row.before.is_some() && !is_subtracted)
            || row.bracket.is_some()
            || row.with_operator().is_some()
    });
    let is_ruled = count > 2 && classify(&lines[1], rules) == Some(Class::Rule);
    let is_signed = rows.first().is_some_and(|row| row.before.is_some());
    if rows.len() >= 2 && !has_other_sign && (is_ruled || is_signed) { count } else { 0 }
}
