//! Finds the first base in which a puzzle has a solution.

use super::{Options, Solutions, Wanted};
use crate::error::{Error, ErrorKind, Result};
use crate::notation::Source;
use crate::puzzle::{Puzzle, Rules};

impl Source {
    /// Reads the puzzle in the first base, from 2 up, in which it has a solution. This overrides any
    /// other base. If there is none, the puzzle is in the last base tried, and has a note.
    pub fn parse_in_smallest_base(&self, options: &Options) -> Result<Puzzle> {
        let watch = options.watch();
        let mut unsolvable = None;
        let mut unreadable = None;
        for base in 2..=36 {
            let puzzle = match self.in_base(base).parse() {
                Ok(puzzle) => puzzle,
                // A digit, a given or a layout may not suit this base.
                Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Usage) => {
                    unreadable = Some(error);
                    continue;
                }
                Err(error) => return Err(error.within(format!("in base {base}"))),
            };
            let any_score = puzzle.scoring_above(None);
            let mut solutions = Solutions::new(&any_score, options, Wanted::Few, watch.clone());
            if solutions.next().transpose()?.is_some() {
                return Ok(puzzle);
            }
            unsolvable = Some(puzzle);
        }
        match unsolvable {
            Some(puzzle) => {
                Ok(puzzle.noting("there is no solution in any base from 2 to 36".into()))
            }
            None => Err(unreadable.unwrap_or_else(|| Error::internal("no base was tried"))),
        }
    }
}

impl Puzzle {
    /// As [`parse`](Self::parse), in the first base, from 2 up, in which the puzzle has a solution.
    ///
    /// ```
    /// use cryptarith::{Options, Puzzle, Rules};
    ///
    /// let (rules, options) = (Rules::default(), Options::default());
    /// assert_eq!(Puzzle::parse_in_smallest_base("TWO + TWO = FOUR", &rules, &options)?.base(), 7);
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn parse_in_smallest_base(text: &str, rules: &Rules, options: &Options) -> Result<Puzzle> {
        Source::only(text, rules)?.parse_in_smallest_base(options)
    }
}
