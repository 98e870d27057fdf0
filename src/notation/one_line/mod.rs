//! Puzzles on one line.
//!
//! `lexer` and `token` split the line, and `spacing` settles what the gaps between words mean. Each part of
//! the line is then offered to each form in turn: `worked`, `property`, and `equation`, which takes
//! what is left. Parts are joined by `;`, `,`, `&&`, `and` or `where`, and `or` binds more tightly.

mod decimal;
mod equation;
mod lexer;
mod property;
mod spacing;
mod token;
mod worked;

use std::ops::Range;

use lexer::TokenKind;
use token::Tokens;
pub(crate) use worked::headline;

use super::line::Line;
use crate::error::Result;
use crate::puzzle::{Builder, Expr, Role, Rules};

/// Adds the equations and conditions of one line to the puzzle.
pub(super) fn read(line: &Line, builder: &mut Builder) -> Result<()> {
    read_as(line, Role::Operand, builder)
}

/// Where the words of a grid's row are. It must have words and operators by turns, and `=` last.
pub(super) fn grid_words(line: &Line, rules: &Rules) -> Result<Vec<Range<usize>>> {
    use TokenKind::{Divide, End, Minus, Plus, Times, Word};
    let tokens = spacing::tokens(line, rules)?;
    let wanted = "`=` before the last word, else an operator";
    let mut words = Vec::new();
    for index in (0..tokens.list.len()).step_by(2) {
        if tokens.kind(index) != Word {
            return Err(tokens.unexpected(index, "a word of the grid"));
        }
        words.push(tokens.list[index].at..tokens.list[index + 1].at);
        let is_last_but_one = tokens.kind(index + 3) == End;
        match tokens.kind(index + 1) {
            End => break,
            lexer::EQUALS if is_last_but_one => {}
            Plus | Minus | Times | Divide if !is_last_but_one => {}
            _ => return Err(tokens.unexpected(index + 1, wanted)),
        }
    }
    Ok(words)
}

/// A line that is one expression.
pub(super) fn expression(line: &Line, role: Role, builder: &mut Builder) -> Result<Expr> {
    let tokens = spacing::tokens(line, builder.rules())?;
    let (expr, end) = equation::expression(&tokens, 0, role, builder)?;
    if tokens.kind(end) != TokenKind::End {
        return Err(tokens.unexpected(end, "an operator"));
    }
    Ok(expr)
}

/// As `read`, where the words have this role.
pub(super) fn read_as(line: &Line, role: Role, builder: &mut Builder) -> Result<()> {
    let tokens = spacing::tokens(line, builder.rules())?;
    if tokens.ended_in_full_stop {
        builder.notes.push("the last `.` is read as a full stop, not as a blank".into());
    }
    let mut start = 0;
    loop {
        builder.begin_statement();
        let worked =
            if role == Role::Operand { worked::read(&tokens, start, builder)? } else { None };
        let end = match worked {
            Some(end) => end,
            None => read_alternatives(&tokens, start, role, builder)?,
        };
        if !tokens.ends_part(end) || tokens.kind(end) == TokenKind::Or {
            return Err(tokens.unexpected(end, "an operator"));
        }
        start = end + 1;
        // `A = B, and C = D`
        if tokens.kind(start) == TokenKind::And && tokens.symbols(start)[0].is_alphabetic() {
            start += 1;
        }
        if tokens.kind(start) == TokenKind::End {
            return Ok(());
        }
    }
}

/// Adds a relation, or several with `or` between them, and returns the end.
fn read_alternatives(
    tokens: &Tokens,
    start: usize,
    role: Role,
    builder: &mut Builder,
) -> Result<usize> {
    let mut cases = Vec::with_capacity(1);
    let mut next = start;
    let end = loop {
        let (relations, end) = match property::read(tokens, next, builder)? {
            Some(property) => property,
            None => equation::read(tokens, next, role, builder)?,
        };
        cases.push(relations);
        if tokens.kind(end) != TokenKind::Or {
            break end;
        }
        builder.one_line.push_text(" or ");
        next = end + 1;
    };
    if cases.len() > 1 && may_bind_otherwise(tokens, start, next - 1, end) {
        let why = "this can be read in two ways; put `;` before and after the alternatives";
        return Err(tokens.error(next - 1, why));
    }
    builder.require_one_of(cases).map_err(|error| tokens.locate(start, error))?;
    Ok(end)
}

/// In `A = 1 and B = 2 or A = 2 and B = 1`, and with `&&` and `||`, it is `and` that binds tightly.
fn may_bind_otherwise(tokens: &Tokens, start: usize, or: usize, end: usize) -> bool {
    let is_code = |index: usize| tokens.is_keyword(index, "&&") && tokens.is_keyword(or, "||");
    let follows_and = start > 0 && tokens.is_keyword(start - 1, "and");
    let has_one_subject = tokens.symbols(start) == tokens.symbols(or + 1);
    let is_beside_and = (follows_and || tokens.is_keyword(end, "and")) && !has_one_subject;
    is_beside_and || is_code(end) || (start > 0 && is_code(start - 1))
}
