//! Puzzles on one line.
//!
//! `token` splits the line, and `spacing` settles what the gaps between words mean. Each part of
//! the line is then offered to each form in turn: `worked`, and `equation`, which takes what is left.

mod equation;
mod spacing;
mod token;
mod worked;

pub(super) use token::list_number;
use token::{TokenKind, Tokens};
pub(crate) use worked::headline;

use super::line::Line;
use crate::error::Result;
use crate::puzzle::Builder;

/// Adds the equations of one line to the puzzle.
pub(super) fn read(line: &Line, builder: &mut Builder) -> Result<()> {
    let tokens = Tokens::new(line, builder.rules())?;
    if tokens.ended_in_full_stop {
        builder.notes.push("the last `.` is read as a full stop, not as a blank".into());
    }
    let mut start = 0;
    loop {
        if !builder.one_line.is_empty() {
            builder.one_line.push_text(" && ");
        }
        let end = match worked::read(&tokens, start, builder)? {
            Some(end) => end,
            None => equation::read(&tokens, start, builder)?,
        };
        if !tokens.ends_part(end) {
            return Err(tokens.unexpected(end, "an operator"));
        }
        start = end + 1;
        if tokens.kind(start) == TokenKind::End {
            return Ok(());
        }
    }
}
