//! Text to `Puzzle`, and worked layouts back to text.
//!
//! The source is lexed once, and each character that comes out is then claimed exactly once: as part
//! of the puzzle, a rule, a question, or harmless. What has no such claim is refused.
//!
//! | Stage | Where |
//! |---|---|
//! | Decode bytes into numbered lines | `line/` |
//! | Lex: drop comments, and set LaTeX, Markdown and HTML as they would print | `markup/` |
//! | Claim the rows and margins of stacks, grids and JSON objects; the rest is text | `blocks/` |
//! | Decide which text belongs to which puzzle, which makes a `Passage` | `gather/` |
//! | Claim the equations, rules and questions of that text | `english/` |
//! | Check the claims, and write the rules, what is left out, or the error | `reading/` |
//! | Choose between the literal reading of a body and a second one | `second/` |
//! | Parse each body | `one_line/`, `stacked/`, `grid`, `json` |
//!
//! Worked layouts, stacked or on one line, become relations in `working`, and text in `print`.
//! `stored` reads what this library wrote, and goes straight to the parsers.

mod assemble;
mod blocks;
mod body;
mod caption;
mod claim;
mod english;
mod gather;
mod grid;
mod json;
mod label;
pub(crate) mod line;
mod markup;
mod names;
mod one_line;
mod passages;
pub(crate) mod print;
mod printed;
mod reader;
mod reading;
mod second;
mod source;
mod stacked;
pub(crate) mod stored;
mod working;

use std::str::FromStr;

pub(crate) use caption::without_caption;
pub use claim::{Purpose, Span};
pub(crate) use one_line::headline;
pub use reader::{Entry, Reader};
pub use source::Source;

use crate::error::{Error, Result};
use crate::puzzle::{Builder, Puzzle, Rules};

/// Reads a line that is known to hold equations and nothing else, which is quicker than a `Reader`.
pub(crate) fn equation_line(text: &str, rules: Rules) -> Result<Puzzle> {
    let mut builder = Builder::new(rules)?;
    one_line::read(&line::Line::new(1, text.into()), &mut builder)?;
    assemble::finish(builder)
}

impl Puzzle {
    /// Reads one puzzle in any notation. For a text of many, use [`Reader`].
    ///
    /// ```
    /// use cryptarith::{Puzzle, Rules};
    ///
    /// let puzzle = Puzzle::parse("  SEND\n+ MORE\n------\n MONEY\n(base 12)", &Rules::default())?;
    /// assert_eq!((puzzle.to_string().as_str(), puzzle.base()), ("SEND + MORE = MONEY", 12));
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn parse(text: &str, rules: &Rules) -> Result<Puzzle> {
        Source::only(text, rules)?.parse()
    }

    /// The puzzle in which `words` add up to `result`.
    ///
    /// ```
    /// use cryptarith::{Puzzle, Rules};
    ///
    /// let puzzle = Puzzle::sum(&["SEND", "MORE"], "MONEY", &Rules::default())?;
    /// assert_eq!(puzzle.letters().collect::<String>(), "SENDMORY");
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn sum(words: &[impl AsRef<str>], result: &str, rules: &Rules) -> Result<Puzzle> {
        assemble::finish(json::sum(words, result, rules.clone())?)
    }
}

/// Reads one puzzle under the default rules.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle> {
        Puzzle::parse(text, &Rules::default())
    }
}
