//! One renderer for each format of an answer.

pub mod json;
pub mod layout;
mod map;
pub mod steps;
mod text;

use clap::ValueEnum;
use cryptarith::record::Heading;
use cryptarith::{Puzzle, Solution};

use super::Status;
use super::ending::Ending;
use super::failure::Failure;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Map,
}

impl Format {
    pub fn renderer(self) -> &'static dyn Renderer {
        match self {
            Format::Text => &text::Text,
            Format::Json => &json::Json,
            Format::Map => &map::Map,
        }
    }
}

/// Which answer is being written, and how far it has got.
pub struct Subject {
    /// Where the puzzle starts in the input.
    pub line: usize,
    pub among_many: bool,
    /// How many solutions have been written.
    pub shown: u64,
    /// The answer to its question, while that is known and not yet written.
    pub answer: Vec<String>,
}

/// A line for people, shown as `word: meaning`.
pub struct Finding {
    pub word: &'static str,
    pub status: Status,
    pub meaning: String,
}

impl Finding {
    pub fn passed(word: &'static str, meaning: impl Into<String>) -> Finding {
        Finding { word, status: Status::Passed, meaning: meaning.into() }
    }

    pub fn failed(word: &'static str, meaning: impl Into<String>) -> Finding {
        Finding { word, status: Status::Failed, meaning: meaning.into() }
    }

    pub fn stopped(word: &'static str, meaning: impl Into<String>) -> Finding {
        Finding { word, status: Status::Stopped, meaning: meaning.into() }
    }
}

/// An answer is `open`, any solutions, and `close`. `fail` may end it at any point, or stand alone.
pub trait Renderer {
    fn open(&self, _out: &mut String, _subject: &Subject, _puzzle: &Puzzle) {}

    fn solution(&self, out: &mut String, subject: &Subject, solution: &Solution, listed: bool);

    fn close(&self, out: &mut String, subject: &Subject, puzzle: &Puzzle, ending: &Ending);

    fn fail(&self, _out: &mut String, _subject: &Subject, _heading: &Heading, _failure: &Failure) {}
}
