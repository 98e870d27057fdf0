//! Puzzles on one line.
//!
//! `token` splits the line, and `spacing` settles what the gaps between words mean. Each part of
//! the line is then offered to each form in turn: `question`, `property`, `worked`, and `equation`,
//! which takes what is left.

mod decimal;
mod equation;
mod property;
mod question;
mod spacing;
mod token;
mod worked;

pub(super) use question::read_rules;
pub(super) use token::list_number;
use token::{TokenKind, Tokens};
pub(crate) use worked::headline;

use super::line::Line;
use crate::error::Result;
use crate::puzzle::{Builder, Role};

/// Adds the equations, conditions and questions of one line to the puzzle.
pub(super) fn read(line: &Line, builder: &mut Builder) -> Result<()> {
    read_as(line, Role::Operand, builder)
}

fn read_as(line: &Line, role: Role, builder: &mut Builder) -> Result<()> {
    let tokens = Tokens::new(line, builder.rules())?;
    if tokens.ended_in_full_stop && !tokens.ends_in_sentence() {
        builder.notes.push("the last `.` is read as a full stop, not as a blank".into());
    }
    let mut start = 0;
    loop {
        let end = read_part(&tokens, start, role, builder)?;
        if !tokens.ends_part(end) {
            return Err(tokens.unexpected(end, "an operator"));
        }
        start = if tokens.kind(end) == TokenKind::Find { end } else { end + 1 };
        // `A = B, and C = D`
        if tokens.kind(start) == TokenKind::And && tokens.symbols(start)[0].is_alphabetic() {
            start += 1;
        }
        if tokens.kind(start) == TokenKind::End {
            return Ok(());
        }
    }
}

/// Returns the end of the part that starts at token `start`.
fn read_part(tokens: &Tokens, start: usize, role: Role, builder: &mut Builder) -> Result<usize> {
    if tokens.kind(start) == TokenKind::Find && role == Role::Operand {
        return question::find(tokens, start, builder);
    }
    if !builder.one_line.is_empty() {
        builder.one_line.push_text(" && ");
    }
    if let Some(end) = property::read(tokens, start, builder)? {
        return Ok(end);
    }
    if role == Role::Operand
        && let Some(end) = worked::read(tokens, start, builder)?
    {
        return Ok(end);
    }
    equation::read(tokens, start, role, builder)
}
