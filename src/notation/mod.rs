//! Text to `Puzzle`, and worked layouts back to text.

mod caption;
mod columns;
mod equation;
mod json;
pub(crate) mod line;
mod margin;
pub(crate) mod print;
mod reader;
mod row;
mod source;
mod stacked;
mod stacked_sum;
mod title;
mod token;
mod worked_line;
mod working;

use std::str::FromStr;

pub use reader::{Entry, Reader};
pub use source::Source;
pub(crate) use worked_line::headline;

use crate::error::{Error, Result};
use crate::puzzle::{Builder, Puzzle, Rules};

/// Reads a line that is known to hold equations and nothing else, which is quicker than a `Reader`.
pub(crate) fn equation_line(text: &str, rules: Rules) -> Result<Puzzle> {
    let mut builder = Builder::new(rules)?;
    equation::read(&line::Line { number: 1, text: text.into() }, &mut builder)?;
    builder.finish()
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
        let mut sources = Reader::new(text.as_bytes(), rules).filter_map(|entry| match entry {
            Entry::Puzzle(source) => Some(source),
            Entry::Title { .. } => None,
        });
        let first = sources.next().ok_or_else(|| Error::input("the text holds no puzzle"))?;
        let puzzle = first.parse()?;
        match sources.next() {
            None => Ok(puzzle),
            Some(second) => Err(second.refuse("expected one puzzle, but another starts here")),
        }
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
        json::sum(words, result, rules.clone())?.finish()
    }
}

/// Reads one puzzle under the default rules.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle> {
        Puzzle::parse(text, &Rules::default())
    }
}
