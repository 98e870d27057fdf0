//! Stacks that have blank lines among their rows, as web pages give them when copied.
//!
//! Only paragraphs that are no puzzle by themselves are held, so joining them changes no reading.

use super::blocks::Block;
use super::class::{LineClass, classify, is_mixed_case};
use super::run;
use crate::limits;
use crate::notation::line::Line;
use crate::notation::stacked::row::{self, Mark, RowOrRule};
use crate::puzzle::Rules;

const NOTE: &str = "the blank lines among the rows are ignored";

/// What a line is to a stack.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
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

/// `None` if the line is no piece of a stack, or a whole one.
fn piece(line: &Line, rules: &Rules) -> Option<Piece> {
    let class = classify(line, rules);
    if !class.is_row() || is_mixed_case(line.text.trim_start().trim_start_matches("x ")) {
        return None;
    }
    let RowOrRule::Row(row) = row::read(line, rules).ok()? else { return Some(Piece::Rule) };
    if let Some(bracket) = &row.bracket {
        return if bracket.quotient.is_some() { None } else { Some(Piece::Head) };
    }
    let is_times = row
        .doubtful_operator()
        .is_some_and(|_| class == LineClass::Marked || row.word.symbols[0] == 'x');
    Some(match row.before.or(row.after) {
        Some(Mark::Plus | Mark::Minus) => Piece::Term,
        Some(Mark::Times | Mark::Divide) => Piece::Factor,
        Some(Mark::Radical(_)) => Piece::Head,
        None if is_times => Piece::Factor,
        Some(Mark::Equals) | None => Piece::Word,
    })
}

fn count_rows(pieces: &[Piece]) -> usize {
    pieces.iter().filter(|&&piece| piece != Piece::Rule).count()
}

fn has_sign(pieces: &[Piece]) -> bool {
    pieces.iter().any(|piece| !matches!(piece, Piece::Rule | Piece::Word))
}

#[derive(Default)]
pub(super) struct Spaced {
    lines: Vec<Line>,
    pieces: Vec<Piece>,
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
        let pieces: Option<Vec<Piece>> = paragraph.iter().map(|line| piece(line, rules)).collect();
        let Some(pieces) = pieces else { return false };
        let rows = count_rows(&pieces);
        let lacks_total = matches!(pieces[..], [.., Piece::Term | Piece::Factor, Piece::Rule]);
        let is_awaited =
            has_sign(&self.pieces) && count_rows(&self.pieces) < 3 && !has_sign(&pieces);
        let is_fragment = match rows {
            0 => !self.lines.is_empty(),
            1 => true,
            _ if pieces.contains(&Piece::Head) => false,
            2 => has_sign(&pieces) || pieces.contains(&Piece::Rule) || is_awaited,
            _ => lacks_total || is_awaited,
        };
        if is_fragment {
            self.follows_gap.extend((0..pieces.len()).map(|index| index == 0));
            self.lines.append(paragraph);
            self.pieces.extend(pieces);
        }
        is_fragment
    }

    /// Makes blocks of what is held. The last paragraph is not ended.
    pub fn release(&mut self, rules: &Rules, blocks: &mut Vec<Block>) {
        let Spaced { lines, pieces, follows_gap } = std::mem::take(self);
        let mut lines = lines.into_iter();
        let mut start = 0;
        while start < pieces.len() {
            if start > 0 {
                blocks.push(Block::ParagraphEnd);
            }
            let end = start + stack_length(&pieces[start..], &follows_gap[start..]);
            let stack = &pieces[start..end];
            let rows: Vec<Line> = lines.by_ref().take(stack.len()).collect();
            let has_ruled_total = stack.windows(2).any(|pair| pair == [Piece::Rule, Piece::Word]);
            let is_spaced = follows_gap[start + 1..end].contains(&true);
            if !is_spaced || has_sign(stack) || (has_ruled_total && count_rows(stack) >= 3) {
                let known = blocks.len();
                run::split(rows, rules, blocks);
                if is_spaced
                    && blocks[known..].iter().any(|block| matches!(block, Block::Puzzle(_)))
                {
                    blocks.push(Block::Note(NOTE));
                }
            } else {
                run::add_loose(rows, rules, blocks);
            }
            start = end;
        }
    }
}

/// Where the first stack ends, and another may start.
fn stack_length(pieces: &[Piece], follows_gap: &[bool]) -> usize {
    let mut first_sign = None;
    let mut last_row = Piece::Rule;
    let mut is_last_ruled = false;
    let rows = pieces.iter().enumerate().filter(|(_, piece)| **piece != Piece::Rule);
    for (above, (index, &piece)) in rows.enumerate() {
        let next = pieces[index + 1..].iter().copied().find(|&piece| piece != Piece::Rule);
        let may_end =
            above >= 3 && last_row == Piece::Word && piece == Piece::Word && follows_gap[index];
        let starts_another = match first_sign {
            // Working has signs of its own.
            Some(Piece::Head | Piece::Factor) => matches!(next, Some(Piece::Factor | Piece::Head)),
            Some(_) => is_last_ruled || next.is_some_and(|next| next != Piece::Word),
            None => false,
        };
        if may_end && starts_another {
            return index;
        }
        if piece != Piece::Word {
            first_sign.get_or_insert(piece);
        }
        last_row = piece;
        is_last_ruled = index > 0 && pieces[index - 1] == Piece::Rule;
    }
    pieces.len()
}
