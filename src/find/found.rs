//! A puzzle that a search found, confirmed by solving the very text that will be printed.

use std::fmt;

use num_bigint::BigUint;

use crate::error::{Error, Result};
use crate::notation::equation_line;
use crate::puzzle::{Cell, Puzzle, Rules, Solution};
use crate::runtime::Watch;
use crate::solve::{Engine, Options, Solutions, Verdict, Wanted};

/// A puzzle that a search found. It displays as a line that [`Puzzle::parse`] reads back, which has
/// a caption if the base is not 10.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The number of its solutions. Only [`shapes`](super::shapes) reports any but 1.
    pub count: u64,
    /// The solution, if there is exactly one.
    pub solution: Option<Solution>,
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&captioned(self.puzzle.to_string(), self.puzzle.base()))
    }
}

impl Found {
    /// The puzzle on this line, if it has exactly one solution.
    pub(super) fn if_unique(line: &str, base: u32, watch: &Watch) -> Result<Option<Found>> {
        watch.check()?;
        let puzzle = read_line(line, base)?;
        let mut outcome = searched(&puzzle, watch).finish()?;
        match outcome.verdict {
            Verdict::Unknown => Err(Error::stopped()),
            Verdict::Unique => {
                Ok(Some(Found { puzzle, count: 1, solution: outcome.solutions.pop() }))
            }
            _ => Ok(None),
        }
    }

    /// The puzzle on this line, however many solutions it has.
    pub(super) fn counted(line: &str, base: u32, watch: &Watch) -> Result<Found> {
        watch.check()?;
        let puzzle = read_line(line, base)?;
        let mut outcome = searched(&puzzle, watch).count_all()?;
        let count = outcome.count.ok_or_else(Error::stopped)?;
        let solution = if count == 1 { outcome.solutions.pop() } else { None };
        Ok(Found { puzzle, count, solution })
    }

    /// Roughly how much memory it takes, on the high side.
    pub(super) fn bytes(&self) -> usize {
        let mut bytes = 1024;
        for relation in &self.puzzle.model().relations {
            for side in [&relation.left, &relation.right] {
                side.each_word(&mut |word| bytes += 128 + 32 * word.len());
            }
        }
        bytes
    }
}

pub(super) fn read_line(line: &str, base: u32) -> Result<Puzzle> {
    equation_line(line, Rules { base: Some(base), ..Rules::default() })
}

/// A puzzle's text with the caption that it needs in order to be read in its base.
pub(super) fn captioned(text: String, base: u32) -> String {
    let gap = if text.contains('\n') { "\n" } else { " " };
    if base == 10 { text } else { format!("{text}{gap}(base {base})") }
}

/// The solutions of a puzzle, as bulk work wants them: by search, on this thread.
pub(super) fn searched(puzzle: &Puzzle, watch: &Watch) -> Solutions {
    let options = Options { engine: Engine::Search, threads: 1, ..Options::default() };
    Solutions::new(puzzle, &options, Wanted::All, watch.clone())
}

/// The number that a word of the solved puzzle stands for.
pub(super) fn value(word: &[Cell], solution: &Solution) -> BigUint {
    let base = solution.puzzle().base();
    let mut value = BigUint::ZERO;
    for &cell in word {
        value *= base;
        value += match cell {
            Cell::Digit(digit) => digit,
            Cell::Unknown(index) => solution.digits()[usize::from(index)],
        };
    }
    value
}
