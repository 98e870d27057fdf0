//! Reads back the layout of a puzzle, as a CNF stores it.
//!
//! A layout has no markup, margins or captions, and gets no second reading. So what is read here
//! does not change when the reader of users' text learns something new.

use itertools::Itertools;

use super::line::{Line, normalise};
use super::part::{self, Form, Part, WHERE, Wording};
use super::reader::is_equation;
use super::vocabulary::{Likeness, likeness};
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Builder, Puzzle, Rules};

/// The first release had no decimals, and no lone letter that could be 0.
pub(crate) fn read(texts: &[String], rules: Rules, is_first_release: bool) -> Result<Puzzle> {
    // Writing a puzzle back puts spaces round its operators.
    limits::PUZZLE_BYTES.check(texts.iter().map(String::len).sum::<usize>() / 2)?;
    let mut lines =
        (1..).zip(texts).map(|(number, text)| Line::new(number, normalise(text))).collect_vec();
    let mut conditions = Vec::new();
    if let [_, .., last] = &lines[..]
        && let Some(text) = last.text.strip_prefix(WHERE)
    {
        conditions.push(Line::new(last.number, text.into()));
        lines.pop();
    }
    let mut parts = Vec::new();
    for lines in lines.split(|line| line.text.is_empty()) {
        let form = match lines {
            [] => return Err(Error::input("the text holds no puzzle")),
            [line] if is_equation(line, &rules) || likeness(&line.text) == Likeness::Sure => {
                Form::Equation
            }
            _ => Form::Stacked,
        };
        parts.push(Part::new(form, lines.to_vec()));
    }
    let mut builder = Builder::new(rules)?;
    builder.is_first_release = is_first_release;
    part::read_all(parts.iter(), &conditions, Wording::Literal, &mut builder)?;
    super::finish(builder)
}
