//! Reads back a puzzle that this library wrote: in a CNF's comments, or in one of the page's links.
//!
//! ```text
//! stored     = body (EMPTY-LINE body)* (LINE-END "where " conditions)? ((" " | LINE-END) caption)?
//! body       = one line with a comparison or a property | the rows of a stack
//! caption    = "(" part (", " part)* ")"
//! part       = COUNT (" word" | " words") | ORDER | "base " NUMBER
//! ```
//!
//! This grammar is frozen. It has no markup, margins, labels or sentences, and no second readings, so
//! a stored text keeps its meaning when the reader of users' text learns something new.

use std::borrow::Cow;

use itertools::Itertools;

use super::assemble::{self, WHERE};
use super::body::{Body, Notation};
use super::line::{Line, normalise};
use super::one_line;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Builder, KeyOrder, Puzzle, Rules};

/// Reads the lines of a layout, which has no caption.
pub(crate) fn read(texts: &[String], rules: Rules) -> Result<Puzzle> {
    assemble::finish(builder(texts, rules)?)
}

fn builder(texts: &[String], rules: Rules) -> Result<Builder> {
    // Writing a puzzle back puts spaces round its operators.
    limits::PUZZLE_BYTES.check(texts.iter().map(String::len).sum::<usize>() / 2)?;
    let mut lines =
        (1..).zip(texts).map(|(number, text)| Line::new(number, normalise(text))).collect_vec();
    let has_several = lines.len() > 1;
    let conditions = lines.pop_if(|last| has_several && last.text.starts_with(WHERE));
    let conditions = conditions.and_then(|line| line.split_at(WHERE.len()).1);
    let mut bodies = Vec::new();
    for lines in lines.split(|line| line.text.is_empty()) {
        let notation = match lines {
            [] => return Err(Error::input("the text holds no puzzle")),
            // `DIVISOR)DIVIDEND(QUOTIENT` and `DIVISOR / DIVIDEND \ QUOTIENT` are stacks of one row.
            [line]
                if line.text.contains(['=', '<', '>'])
                    || line.text.contains(" root ")
                    || line.text.ends_with(')') =>
            {
                Notation::Equation
            }
            _ => Notation::Stacked,
        };
        bodies.push(Cow::Owned(Body { notation, lines: lines.to_vec() }));
    }
    let mut builder = Builder::new(rules)?;
    assemble::read_all(&bodies, &mut builder, |builder| {
        conditions.map_or(Ok(()), |line| one_line::read(&line, builder))
    })?;
    Ok(builder)
}

/// Rewrites what a CNF of format 1 holds, so that it means today what it meant then.
pub(crate) fn migrate_format_1(texts: &mut [String], rules: &mut Rules) {
    if let [line] = texts {
        // No lone letter could be 0, not even in `O = 0`. In brackets it still cannot.
        let kept = |part: &str| match part.split_once(" = ") {
            Some((letter, "0")) if letter.chars().count() == 1 => format!("({letter}) = 0"),
            Some(("0", letter)) if letter.chars().count() == 1 => format!("0 = ({letter})"),
            _ => part.into(),
        };
        *line = line.split(" && ").map(kept).join(" && ");
    }
    // There were no decimals, so a dot in a stack was always a blank.
    if texts.iter().any(|line| line.contains(['.', '．'])) {
        rules.blanks.push('.'.into());
    }
}

/// Cuts off the caption, fills in what `rules` leave open, and returns what it says of the key.
fn take_caption(text: &mut &str, rules: &mut Rules) -> Option<String> {
    let (before, inside) = text.strip_suffix(')')?.rsplit_once('(')?;
    let follows_operand = |layout: &&str| !layout.ends_with(|last| "+-*/%^=<>,".contains(last));
    let layout = before.strip_suffix('\n').or(before.strip_suffix(' ').filter(follows_operand))?;
    let (mut base, mut order, mut words) = (None, None, None);
    for part in inside.split(", ") {
        match part.split_once(' ') {
            Some(("base", number)) => base = Some(number.parse().ok()?),
            Some((_, noun)) if matches!(&*noun.to_lowercase(), "word" | "words") => {
                words = Some(part.into())
            }
            Some(_) => return None,
            None => order = Some(part.parse::<KeyOrder>().ok()?),
        }
    }
    // A caption leaves out base ten, whatever its order might imply.
    rules.base = rules.base.or(base).or(order.as_ref().map(|_| 10));
    rules.key_order = rules.key_order.take().or(order);
    *text = layout;
    words
}

impl Puzzle {
    /// Reads a text of the page's format 1, as its links and saved games hold: a layout and its caption.
    #[doc(hidden)]
    pub fn from_link(mut text: &str, rules: &Rules) -> Result<Puzzle> {
        // In that format `ς` and `σ` were two letters.
        let mut rules = Rules { variants_differ: true, ..rules.clone() };
        let key_words = take_caption(&mut text, &mut rules);
        let mut builder = builder(&text.lines().map(String::from).collect_vec(), rules)?;
        builder.key_words = key_words;
        assemble::finish(builder)
    }
}
