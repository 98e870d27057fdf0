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
//! | repair one with several solutions | [`Puzzle::clues`] |
//! | work with other solvers | [`Puzzle::encode`], [`Formula`], [`Puzzle::prove`] |
//! | find and compose new puzzles | [`find`] |

mod encode;
mod error;
mod export;
pub mod find;
mod limits;
mod notation;
mod ordered;
mod puzzle;
mod sat;
mod search;
mod solve;
mod watch;

pub use error::{Error, ErrorKind, Place};
pub use export::Formula;
pub use notation::{Entry, Reader, Source};
pub use puzzle::{KeyOrder, LeadingZero, LetterCase, Puzzle, Rules, Solution};
pub use solve::{Clues, Engine, Options, Outcome, Solutions, Stats, Verdict, solve_words};

pub(crate) fn tune(name: &'static str, default: i64) -> i64 {
    thread_local!(static C: std::cell::RefCell<Vec<(&'static str, i64)>> = Default::default());
    C.with_borrow_mut(|c| match c.iter().find(|e| e.0.as_ptr() == name.as_ptr()) {
        Some(e) => e.1,
        None => {
            let v = std::env::var(name).map_or(default, |v| v.parse().unwrap());
            c.push((name, v));
            v
        }
    })
}
