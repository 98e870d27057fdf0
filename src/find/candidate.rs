//! Confirms a puzzle by reading and solving the very text that will be printed.
//!
//! To build its model directly would be quicker. But a text may mean more than its maker had in
//! mind, as where the rows of a working could stand in several places, and the text is what is solved.

use std::fmt;
use std::sync::Arc;

use super::{Found, Key};
use crate::error::{Error, Result};
use crate::notation::{equation_line, print};
use crate::puzzle::{Puzzle, Rules, Solution};
use crate::runtime::Watch;
use crate::solve::{Engine, Options, Solutions, Verdict, Wanted};

/// A puzzle as a search wrote it, before it is read back.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    /// With no caption.
    text: Box<str>,
    base: u32,
    /// Whether the text is one plain equation, which has a quicker reader.
    is_equation: bool,
    key: Option<Arc<Key>>,
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.key {
            Some(key) => f.pad(&print::with_caption(&self.text, key.caption())),
            None => f.pad(&captioned(self.text.to_string(), self.base)),
        }
    }
}

impl Candidate {
    pub fn equation(line: impl Into<Box<str>>, base: u32) -> Candidate {
        Candidate { text: line.into(), base, is_equation: true, key: None }
    }

    /// A worked layout or a grid.
    pub fn layout(text: String, base: u32) -> Candidate {
        Candidate { text: text.into(), base, is_equation: false, key: None }
    }

    pub fn keyed(text: String, key: &Arc<Key>) -> Candidate {
        Candidate { key: Some(key.clone()), ..Candidate::layout(text, key.base()) }
    }

    pub(super) fn key(&self) -> Option<&Key> {
        self.key.as_deref()
    }

    pub(super) fn text_bytes(&self) -> usize {
        self.text.len()
    }

    /// A caption is English, and takes far longer to read than a puzzle does to solve. So what it
    /// says is given as rules.
    pub fn read_back(&self) -> Result<Puzzle> {
        let key_order = self.key.as_ref().map(|key| key.order.clone());
        let rules = Rules { base: Some(self.base), key_order, ..Rules::default() };
        if self.is_equation {
            return equation_line(&self.text, rules);
        }
        let puzzle = Puzzle::parse(&self.text, &rules)?;
        Ok(match &self.key {
            Some(key) => puzzle.with_key_words(&key.words),
            None => puzzle,
        })
    }

    /// The puzzle, if it has exactly one solution.
    pub fn if_unique(self, watch: &Watch) -> Result<Option<Found>> {
        let (_, found) = self.solve(watch)?;
        Ok(found)
    }

    /// The same for a puzzle that was made from true numbers, which must therefore solve it.
    pub fn if_unique_as_made(self, watch: &Watch) -> Result<Option<Found>> {
        let (verdict, found) = self.clone().solve(watch)?;
        let solution = found.as_ref().and_then(|found| found.solution.as_ref());
        let fits_key = match (&self.key, solution) {
            (Some(key), Some(solution)) => {
                solution.letters().all(|(letter, digit)| key.digit(letter.first()) == Some(digit))
            }
            _ => true,
        };
        if verdict == Verdict::None || !fits_key {
            return Err(Error::internal(format!("{self} does not read back as made")));
        }
        Ok(found)
    }

    fn solve(self, watch: &Watch) -> Result<(Verdict, Option<Found>)> {
        watch.check()?;
        let puzzle = self.read_back()?;
        let mut outcome = searched(&puzzle, watch).finish()?;
        let found = match outcome.verdict {
            Verdict::Unknown => return Err(Error::stopped()),
            Verdict::Unique => Some(self.found(puzzle, 1, outcome.solutions.pop())),
            _ => None,
        };
        Ok((outcome.verdict, found))
    }

    /// The puzzle, however many solutions it has.
    pub fn counted(self, watch: &Watch) -> Result<Found> {
        watch.check()?;
        let puzzle = self.read_back()?;
        let mut outcome = searched(&puzzle, watch).count_all()?;
        let count = outcome.count.ok_or_else(Error::stopped)?;
        let solution = if count == 1 { outcome.solutions.pop() } else { None };
        Ok(self.found(puzzle, count, solution))
    }

    pub(super) fn found(self, puzzle: Puzzle, count: u64, solution: Option<Solution>) -> Found {
        Found { puzzle, count, solution, rating: None, candidate: self }
    }
}

/// A puzzle's text with the caption that it needs in order to be read in its base.
pub(super) fn captioned(text: String, base: u32) -> String {
    if base == 10 { text } else { print::with_caption(&text, &format!("(base {base})")) }
}

/// The solutions of a puzzle, as bulk work wants them: by search, on this thread.
pub(crate) fn searched(puzzle: &Puzzle, watch: &Watch) -> Solutions {
    let options = Options { engine: Engine::Search, threads: 1, ..Options::default() };
    Solutions::new(puzzle, &options, Wanted::All, watch.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_find_is_the_puzzle_that_its_printed_text_gives() {
        let key = Arc::new(Key::new("atmo spheric", &"1-0".parse().unwrap()).unwrap());
        let candidate = Candidate::keyed("MARE * HE = CHARTS".into(), &key);
        let (read, printed) = (candidate.read_back().unwrap(), candidate.to_string());
        let printed: Puzzle = printed.parse().unwrap();
        assert_eq!(read.model(), printed.model());
        assert_eq!(read.rules().key_order, printed.rules().key_order);
        assert_eq!((read.key_words(), printed.key_words()), (Some("Two words"), Some("Two words")));
    }
}
