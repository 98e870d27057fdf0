//! What a sheet or its answer key says, apart from the format that it is written in.

use super::figure::Block;
use crate::explain::{self, Explanation, Grade};
use crate::record::is_unsafe;

pub(super) const UNFINISHED: &str = "The rest is too long to give in steps.";

#[derive(Clone, Debug)]
pub(super) struct Document {
    pub title: Option<String>,
    /// A sheet has one, and with it a line for the solver's name and room for working. A key has none.
    pub instruction: Option<String>,
    pub cards: Vec<Card>,
}

/// One puzzle, or its answer.
#[derive(Clone, Debug, Default)]
pub(super) struct Card {
    /// Such as `3.` or `C-1.`
    pub heading: String,
    pub grade: Option<Grade>,
    pub blocks: Vec<Block>,
    /// Under the blocks, each on a line of its own.
    pub sentences: Vec<Sentence>,
    pub strips: Vec<Strip>,
    /// Printed after the card, at the full width of the page.
    pub steps: Option<Explanation>,
}

#[derive(Clone, Debug)]
pub(super) enum Sentence {
    /// It runs from left to right, as the puzzle does, whatever the script of the letters in it.
    OfPuzzle(String),
    /// A user's own words, which run in the direction of their script.
    Prose(String),
}

/// Boxes to write in, each under what it is for.
#[derive(Clone, Debug)]
pub(super) struct Strip {
    pub caption: Option<&'static str>,
    /// A word is kept on one row if it can be.
    pub words: Vec<Vec<AnswerBox>>,
}

/// One place of a strip. The default is the gap between two words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct AnswerBox {
    pub above: String,
    /// What is written in the box already. `None` if there is no box, as under punctuation.
    pub inside: Option<String>,
}

impl Document {
    /// The heading, in a format that always has one.
    pub fn heading(&self) -> &str {
        self.title.as_deref().unwrap_or("Cryptarithms")
    }
}

impl Sentence {
    pub fn text(&self) -> &str {
        match self {
            Sentence::OfPuzzle(text) | Sentence::Prose(text) => text,
        }
    }
}

impl AnswerBox {
    pub fn empty(above: impl ToString) -> AnswerBox {
        AnswerBox { above: above.to_string(), inside: Some(String::new()) }
    }
}

impl Strip {
    /// The boxes in rows of at most `most`, with a gap between the words of a row.
    pub fn rows(&self, most: usize) -> Vec<Vec<AnswerBox>> {
        let mut rows: Vec<Vec<AnswerBox>> = Vec::new();
        for piece in self.words.iter().flat_map(|word| word.chunks(most)) {
            match rows.last_mut() {
                Some(row) if row.len() + 1 + piece.len() <= most => {
                    row.push(AnswerBox::default());
                    row.extend_from_slice(piece);
                }
                _ => rows.push(piece.to_vec()),
            }
        }
        rows
    }
}

/// One line of a user's text, with nothing in it that could steer a terminal or reorder a page.
pub(super) fn harmless(text: &str) -> String {
    let harmless = |symbol: char| match symbol {
        '\t' | '\n' | '\r' => ' ',
        // XML has no way to write the last two.
        _ if is_unsafe(symbol) || matches!(symbol, '\u{FFFE}' | '\u{FFFF}') => {
            char::REPLACEMENT_CHARACTER
        }
        _ => symbol,
    };
    text.chars().map(harmless).collect()
}

/// A user's text as the content of an element of HTML or XML.
pub(super) fn escaped(text: &str) -> String {
    explain::escaped(&harmless(text))
}
