//! Results as `serde` records, so that every front end gives the same JSON.
//!
//! The answer to one puzzle is one object: the fields of a [`Heading`], then `solutions`, a list of
//! [`Solution`]s, then the fields of a [`Conclusion`]. They are apart so that solutions can be
//! written as they are found.
//!
//! ```
//! use cryptarith::record::{self, Conclusion};
//! use cryptarith::{Options, Puzzle};
//!
//! let outcome = "TO + GO = OUT".parse::<Puzzle>()?.solve(&Options::default())?;
//! assert!(record::json(&outcome.solutions[0]).starts_with(r#"{"letters":{"T":2,"O":1,"#));
//! assert!(record::json(&Conclusion::of(&outcome)).starts_with(r#"{"verdict":"unique","#));
//! # Ok::<(), cryptarith::Error>(())
//! ```

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::explain::Rating;
use crate::fields::Fields;
use crate::find::{Composed, Found, Key, KeyPhrase, Pattern};
use crate::{Answer, Boxes, Clues, Engine, Outcome, Puzzle, Slip, Solution, Verdict};

pub(crate) use crate::json::as_map;
pub use crate::json::{is_unsafe, json};

/// Which puzzle an answer is to. An error that belongs to no puzzle has the default.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Heading {
    /// Where the puzzle starts in the input.
    pub line: Option<usize>,
    /// The name or number that was printed beside it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The puzzle as it was read, on one line; or its text, if it could not be read.
    pub puzzle: Option<String>,
    /// The number base.
    pub base: Option<u32>,
    /// Any other rule that is not at its default, so that the record reads back as the same puzzle.
    #[serde(flatten)]
    pub rules: Fields,
    /// The pieces of its text that were left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<String>,
}

impl Heading {
    /// For a puzzle that starts on `line`.
    pub fn of(puzzle: &Puzzle, line: usize) -> Heading {
        Heading {
            line: Some(line),
            label: puzzle.label().map(String::from),
            puzzle: Some(puzzle.to_string()),
            base: Some(puzzle.base()),
            rules: Fields::beside_one_line(puzzle.rules()),
            ignored: puzzle.ignored().to_vec(),
        }
    }
}

/// What was found out about a puzzle.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Conclusion {
    /// `None` after an error, and then written as `"error"`.
    #[serde(serialize_with = "verdict_or_error")]
    pub verdict: Option<Verdict>,
    /// The number of solutions, if it is known.
    pub count: Option<u64>,
    /// Whether the puzzle is ideal, if that is known.
    pub ideal: Option<bool>,
    /// The engine that answered.
    pub engine: Option<Engine>,
    /// The best value of the goal; if the verdict is unknown, the best so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimum: Option<String>,
    /// The answer to the puzzle's question.
    #[serde(flatten)]
    pub answer: Option<Answer>,
    /// What went wrong.
    #[serde(flatten)]
    pub fault: Option<Fault>,
    /// A plain cause of having no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Small changes that would give it exactly one solution.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub slips: Vec<Slip>,
    /// The verdict rests on an external solver's "unsatisfiable".
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub trusted: bool,
    /// Both engines agree.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cross_checked: bool,
    /// Givens that would leave one solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clues: Option<Clues>,
    /// Boxes to fill in that would, where no givens can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boxes: Option<Boxes>,
    /// How many solutions a decoded formula rules out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked: Option<usize>,
    /// What was said about the reading.
    pub notes: Vec<String>,
}

/// An error, as it is shown.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The message.
    pub error: String,
    /// Its place in its line, in characters from 1.
    pub column: Option<usize>,
    /// Its line, which in a stacked puzzle need not be the puzzle's first.
    pub error_line: Option<usize>,
}

impl Conclusion {
    /// The part that an outcome holds.
    pub fn of(outcome: &Outcome) -> Conclusion {
        Conclusion {
            verdict: Some(outcome.verdict),
            count: outcome.count,
            ideal: outcome.is_ideal(),
            engine: Some(outcome.stats.engine),
            optimum: outcome.optimum.clone(),
            answer: outcome.answer.clone(),
            ..Conclusion::default()
        }
    }

    /// An error in place of a verdict.
    pub fn failed(message: String, place: Option<&crate::Place>) -> Conclusion {
        let fault = Fault {
            error: message,
            column: place.map(|place| place.column),
            error_line: place.map(|place| place.line),
        };
        Conclusion { fault: Some(fault), ..Conclusion::default() }
    }
}

fn verdict_or_error<S: Serializer>(verdict: &Option<Verdict>, out: S) -> Result<S::Ok, S::Error> {
    match verdict {
        Some(verdict) => verdict.serialize(out),
        None => out.serialize_str("error"),
    }
}

/// A solution's letters alone, as an object from letters to digits.
#[derive(Clone, Copy, Debug)]
pub struct Letters<'a>(&'a Solution);

impl<'a> From<&'a Solution> for Letters<'a> {
    fn from(solution: &'a Solution) -> Self {
        Letters(solution)
    }
}

impl Serialize for Letters<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.letters())
    }
}

#[derive(Serialize)]
struct Values<'a>(#[serde(serialize_with = "as_map")] Vec<(&'a str, Option<String>)>);

/// `letters`, `numbers` and `key`; and `values`, if any were asked for.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut record = out.serialize_struct("Solution", 3)?;
        record.serialize_field("letters", &Letters(self))?;
        record.serialize_field("numbers", &self.numbers())?;
        record.serialize_field("key", &self.key())?;
        let values = self.values();
        if !values.is_empty() {
            record.serialize_field("values", &Values(values))?;
        }
        record.end()
    }
}

/// A puzzle that a search found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listed<'a> {
    /// A line that reads back as the puzzle.
    pub puzzle: String,
    /// The number of its solutions.
    pub count: u64,
    /// Its solution, where it has just one.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub solutions: &'a [Solution],
    /// The key phrase that it was made from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phrase: Option<&'a str>,
    /// That key's caption, which `puzzle` ends with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caption: Option<&'a str>,
    /// How hard it is, if the search chose or sorted by that.
    #[serde(flatten)]
    pub rating: Option<Rating>,
}

impl<'a> From<&'a Found> for Listed<'a> {
    fn from(found: &'a Found) -> Self {
        Listed {
            puzzle: found.to_string(),
            count: found.count,
            solutions: found.solution.as_slice(),
            phrase: found.key().map(Key::phrase),
            caption: found.key().map(Key::caption),
            rating: found.rating,
        }
    }
}

/// A word with its pattern.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Patterned<'a> {
    /// The word.
    pub word: &'a str,
    /// Its pattern, such as `12-22413743`.
    pub pattern: String,
}

impl<'a> From<&'a str> for Patterned<'a> {
    fn from(word: &'a str) -> Self {
        Patterned { word, pattern: Pattern::of(word).to_string() }
    }
}

/// `puzzle` and `numbers`; and with a key, `phrase`, `caption` and `missing`.
impl Serialize for Composed {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut record = out.serialize_struct("Composed", 2)?;
        record.serialize_field("puzzle", &self.text)?;
        record.serialize_field("numbers", &self.numbers)?;
        if let Some(caption) = &self.caption {
            record.serialize_field("phrase", &self.phrase)?;
            record.serialize_field("caption", caption)?;
            record.serialize_field("missing", &self.missing)?;
        }
        record.end()
    }
}

/// `phrase`, `order` and `caption`.
impl Serialize for KeyPhrase {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut record = out.serialize_struct("KeyPhrase", 3)?;
        record.serialize_field("phrase", &self.phrase)?;
        record.serialize_field("order", &self.order)?;
        record.serialize_field("caption", &self.caption)?;
        record.end()
    }
}
