//! Solve, count, prove and find cryptarithms such as SEND + MORE = MONEY.
//!
//! ```
//! use cryptarith::{Options, Puzzle, Verdict};
//!
//! let puzzle: Puzzle = "SEND + MORE = MONEY".parse()?;
//! let outcome = puzzle.solve(&Options::default())?;
//! assert_eq!(outcome.verdict, Verdict::Unique);
//! assert_eq!(outcome.solutions[0].digit('S'), Some(9));
//! # Ok::<(), cryptarith::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | solve a sum in one call | [`solve_words`] |
//! | read a puzzle, or a file of them | [`Puzzle::parse`], [`Puzzle::sum`], [`Reader`], [`Rules`] |
//! | solve, count, or check that it is ideal | [`Puzzle::solve`], [`Puzzle::count`], [`Puzzle::solutions`], [`Options`] |
//! | repair one with several solutions | [`Puzzle::clues`], [`Puzzle::boxes_to_show`] |
//! | explain it, give a hint, or grade it | [`Puzzle::explain`], [`Puzzle::hint`], [`Puzzle::grade`] |
//! | work with other solvers | [`Puzzle::encode`], [`Formula`], [`Puzzle::prove`], [`Puzzle::export`] |
//! | word errors for your users, or print JSON | [`Message`], [`record`] |
//! | find and compose new puzzles | [`find`] |
//! | make puzzles to order, from numbers | [`generate`] |
//! | typeset a puzzle or a solution | [`Puzzle::figure`], [`Solution::figure`] |
//! | print a worksheet and its answers | [`sheet`] |

mod alphabet;
mod cubes;
mod encode;
mod error;
pub mod explain;
mod export;
pub mod find;
pub mod generate;
mod json;
mod limits;
mod message;
mod notation;
mod output;
mod puzzle;
mod random;
pub mod record;
mod runtime;
mod sat;
mod search;
mod setting;
pub mod sheet;
mod solve;

// For this project's own front ends, and no part of the promised API.
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod request;
#[doc(hidden)]
pub use {message::listed, output::Outputs, puzzle::fields, runtime::in_order};

pub use alphabet::{Letter, letter_text};
pub use error::{Error, ErrorKind, Place};
pub use export::{ExportFormat, Family, Formula, Projection};
pub use message::Message;
pub use notation::{Entry, Purpose, Reader, Source, Span};
pub use puzzle::{Givens, Goal, KeyOrder, LetterCase, Puzzle, Rules, Solution, Tally};
pub use setting::{Choice, Encoding, Engine, LeadingZero, Setting};
pub use solve::{
    Answer, Boxes, Clues, Options, Outcome, Slip, Solutions, Stats, Verdict, solve_words,
};

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
