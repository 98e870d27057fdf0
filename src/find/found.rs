//! What a search reports: the puzzles that it found, and its progress.

use std::fmt;

use num_bigint::BigUint;

use super::{Candidate, Key};
use crate::explain::Rating;
use crate::message::Message;
use crate::puzzle::{Cell, Expr, Puzzle, Sign, Solution};

/// What a search reports as it runs. The order is the same for any number of threads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A puzzle that the query asks for.
    Found(Found),
    /// So many more puzzles, where [`count_only`](super::Selection::count_only) allows that.
    #[non_exhaustive]
    Counted {
        /// How many.
        finds: u64,
    },
    /// The search has moved on.
    #[non_exhaustive]
    Progress {
        /// How much of it is done, from 0 to 1.
        done: f64,
    },
    /// Something that a [`Request`](super::Request) skipped, such as a word.
    Note(Message),
}

impl Event {
    /// How many puzzles it stands for.
    pub fn finds(&self) -> u64 {
        match self {
            Event::Found(_) => 1,
            Event::Counted { finds } => *finds,
            Event::Progress { .. } | Event::Note(_) => 0,
        }
    }
}

/// A puzzle that a search found. It displays as a text that [`Puzzle::parse`] reads back, which has
/// a caption if it has a key or the base is not 10. Only a grid takes more than one line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The number of its solutions. Only [`shapes`](super::shapes) reports any but 1.
    pub count: u64,
    /// The solution, if there is exactly one.
    pub solution: Option<Solution>,
    /// How hard it is, if the search chose or sorted by that.
    pub rating: Option<Rating>,
    pub(super) candidate: Candidate,
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.candidate.fmt(f)
    }
}

impl Found {
    /// The key that it was made from, if it was.
    pub fn key(&self) -> Option<&Key> {
        self.candidate.key()
    }

    pub(super) fn has_every_digit(&self) -> bool {
        self.solution.as_ref().is_some_and(|solution| solution.unused_digits().is_empty())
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

    /// The same for two puzzles that differ only in the names of their letters, or in the order of
    /// their addends or factors. With one solution each, such puzzles hide the same digits of the
    /// same numbers.
    pub(crate) fn likeness(&self) -> Likeness {
        let model = self.puzzle.model();
        let digits = self.solution.as_ref().map_or(&[][..], Solution::digits);
        let relations = model.relations.iter().chain(model.cases.iter().flatten());
        let mut bytes = vec![model.base as u8];
        for side in relations.flat_map(|relation| [&relation.left, &relation.right]) {
            let mut words = Vec::new();
            side.each_word(&mut |word| {
                let byte = |cell: &Cell| match *cell {
                    Cell::Digit(digit) => digit,
                    Cell::Unknown(at) => HIDDEN | digits.get(usize::from(at)).unwrap_or(&0),
                };
                words.push(word.iter().map(byte).chain([WORD_END]).collect::<Vec<u8>>());
            });
            let commutes = match side {
                Expr::Sum(terms) => terms.iter().all(|(sign, _)| *sign == Sign::Plus),
                _ => matches!(side, Expr::Product(_)),
            };
            if commutes && model.relations.len() == 1 {
                words.sort_unstable();
            }
            bytes.extend(words.concat());
            bytes.push(SIDE_END);
        }
        Likeness(bytes.into())
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Likeness(Box<[u8]>);

const HIDDEN: u8 = 64;
const WORD_END: u8 = 254;
const SIDE_END: u8 = 255;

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
