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
use crate::solve::{Engine, Options, Outcome, Solutions, Verdict, Wanted};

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
            None if self.base == 10 => f.pad(&self.text),
            None => f.pad(&print::with_caption(&self.text, &format!("(base {})", self.base))),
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
        let (puzzle, outcome) = self.solve(watch)?;
        Ok(self.found_if_unique(puzzle, outcome))
    }

    /// The same for a puzzle that was made from true numbers, which must therefore solve it.
    pub fn if_unique_as_made(self, watch: &Watch) -> Result<Option<Found>> {
        let (puzzle, outcome) = self.solve(watch)?;
        let is_as_made = match (outcome.verdict, &self.key) {
            (Verdict::None, _) => false,
            (Verdict::Unique, Some(key)) => {
                let mut letters = outcome.solutions.iter().flat_map(Solution::letters);
                letters.all(|(letter, digit)| key.digit(letter.first()) == Some(digit))
            }
            _ => true,
        };
        if !is_as_made {
            return Err(Error::internal(format!("{self} does not read back as made")));
        }
        Ok(self.found_if_unique(puzzle, outcome))
    }

    fn solve(&self, watch: &Watch) -> Result<(Puzzle, Outcome)> {
        watch.check()?;
        let puzzle = self.read_back()?;
        let outcome = searched(&puzzle, watch).finish()?;
        if outcome.verdict == Verdict::Unknown {
            return Err(Error::stopped());
        }
        Ok((puzzle, outcome))
    }

    fn found_if_unique(self, puzzle: Puzzle, mut outcome: Outcome) -> Option<Found> {
        (outcome.verdict == Verdict::Unique).then(|| self.found(puzzle, 1, outcome.solutions.pop()))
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

/// The options for one of a great many small puzzles: by search, on this thread. Of the caller's,
/// only the timeout and cancellation count.
pub(crate) fn search_alone(options: &Options) -> Options {
    let (timeout, cancel) = (options.timeout, options.cancel.clone());
    Options { engine: Engine::Search, threads: 1, timeout, cancel, ..Options::default() }
}

/// The solutions of such a puzzle.
pub(crate) fn searched(puzzle: &Puzzle, watch: &Watch) -> Solutions {
    Solutions::new(puzzle, &search_alone(&Options::default()), Wanted::All, watch.clone())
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
