//! Stacks that have blank lines among their rows, as web pages give them when copied.
//!
//! Only paragraphs that are no puzzle by themselves are held, so joining them changes no reading.

use super::class::{Class, classify, is_mixed_case};
use super::{Block, run, text};
use crate::limits;
use crate::notation::claim::Claim;
use crate::notation::line::Line;
use crate::notation::stacked::row::{self, Mark, RowOrRule};
use crate::puzzle::Rules;

const NOTE: &str = "the blank lines among the rows are ignored";

/// What a line is to a stack.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    Rule,
    /// A word with no operator, or with `=`.
    Word,
    /// `+` or `-` stands beside it.
    Term,
    /// `×` or `÷` stands beside it.
    Factor,
    /// It has a division bracket or a radical.
    Head,
}

/// `None` if the line is no part of a stack, or a whole one.
fn share(line: &Line, rules: &Rules) -> Option<Share> {
    let class = classify(line, rules)?;
    if is_mixed_case(&line.text) {
        return None;
    }
    let RowOrRule::Row(row) = row::read(line, rules).ok()? else { return Some(Share::Rule) };
    if let Some(bracket) = &row.bracket {
        return if bracket.quotient.is_some() { None } else { Some(Share::Head) };
    }
    let is_times =
        row.with_operator().is_some_and(|_| class == Class::Marked || row.word.symbols[0] == 'x');
    Some(match row.before.or(row.after) {
        Some(Mark::Plus | Mark::Minus) => Share::Term,
        Some(Mark::Times | Mark::Divide) => Share::Factor,
        Some(Mark::Radical(_)) => Share::Head,
        None if is_times => Share::Factor,
        Some(Mark::Equals) | None => Share::Word,
    })
}

fn count_rows(shares: &[Share]) -> usize {
    shares.iter().filter(|&&share| share != Share::Rule).count()
}

fn has_sign(shares: &[Share]) -> bool {
    shares.iter().any(|share| !matches!(share, Share::Rule | Share::Word))
}

#[derive(Default)]
pub(super) struct Spaced {
    lines: Vec<Line>,
    shares: Vec<Share>,
    /// Whether each line is the first of its paragraph.
    follows_gap: Vec<bool>,
}

impl Spaced {
    pub fn first_line(&self) -> Option<usize> {
        self.lines.first().map(|line| line.number)
    }

    /// Takes the lines of a paragraph, if they may be part of a longer stack.
    pub fn take(&mut self, paragraph: &mut Vec<Line>, rules: &Rules) -> bool {
        if self.lines.len() + paragraph.len() > limits::STACKED_LINES.most {
            return false;
        }
        let shares: Option<Vec<Share>> = paragraph.iter().map(|line| share(line, rules)).collect();
        let Some(shares) = shares else { return false };
        let rows = count_rows(&shares);
        let lacks_total = matches!(shares[..], [.., Share::Term | Share::Factor, Share::Rule]);
        let is_awaited =
            has_sign(&self.shares) && count_rows(&self.shares) < 3 && !has_sign(&shares);
        let is_fragment = match rows {
            0 => !self.lines.is_empty(),
            1 => true,
            _ if shares.contains(&Share::Head) => false,
            2 => has_sign(&shares) || shares.contains(&Share::Rule) || is_awaited,
            _ => lacks_total || is_awaited,
        };
        if is_fragment {
            self.follows_gap.extend((0..shares.len()).map(|index| index == 0));
            self.lines.append(paragraph);
            self.shares.extend(shares);
        }
        is_fragment
    }

    /// Makes blocks of what is held. The last paragraph is not ended.
    pub fn release(&mut self, rules: &Rules, blocks: &mut Vec<Block>) {
        let Spaced { lines, shares, follows_gap } = std::mem::take(self);
        let mut lines = lines.into_iter();
        let mut start = 0;
        while start < shares.len() {
            if start > 0 {
                blocks.push(Block::ParagraphEnd);
            }
            let end = start + stack_length(&shares[start..], &follows_gap[start..]);
            let stack = &shares[start..end];
            let rows: Vec<Line> = lines.by_ref().take(stack.len()).collect();
            let has_ruled_total = stack.windows(2).any(|pair| pair == [Share::Rule, Share::Word]);
            let is_spaced = follows_gap[start + 1..end].contains(&true);
            if !is_spaced || has_sign(stack) || (has_ruled_total && count_rows(stack) >= 3) {
                let known = blocks.len();
                run::split(&rows, rules, blocks);
                let is_stack = |block: &Block| matches!(block, Block::Claimed(Claim::Body(..)));
                if is_spaced && blocks[known..].iter().any(is_stack) {
                    blocks.push(Block::Note(NOTE));
                }
            } else {
                // A blank line stands between them, so they are not one wrapped line.
                for line in rows {
                    text::add(&[line], rules, blocks);
                    blocks.push(Block::ParagraphEnd);
                }
            }
            start = end;
        }
    }
}

/// Where the first stack ends, and another may start.
fn stack_length(shares: &[Share], follows_gap: &[bool]) -> usize {
    let mut first_sign = None;
    let mut last_row = Share::Rule;
    let mut is_last_ruled = false;
    let rows = shares.iter().enumerate().filter(|(_, share)| **share != Share::Rule);
    for (above, (index, &share)) in rows.enumerate() {
        let next = shares[index + 1..].iter().copied().find(|&share| share != Share::Rule);
        let may_end =
            above >= 3 && last_row == Share::Word && share == Share::Word && follows_gap[index];
        let starts_another = match first_sign {
            // Working has signs of its own.
            Some(Share::Head | Share::Factor) => matches!(next, Some(Share::Factor | Share::Head)),
            Some(_) => is_last_ruled || next.is_some_and(|next| next != Share::Word),
            None => false,
        };
        if may_end && starts_another {
            return index;
        }
        if share != Share::Word {
            first_sign.get_or_insert(share);
        }
        last_row = share;
        is_last_ruled = index > 0 && shares[index - 1] == Share::Rule;
    }
    shares.len()
}
