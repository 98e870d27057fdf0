//! What each piece of a text is for.
//!
//! A recogniser never changes the text or drops any of it. It returns claims, and `reading` requires
//! that they cover every character that the lexer gave, each exactly once.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::body::Body;
use super::english::{Clause, Fact, Known, Sense};
use super::line::Line;
use crate::error::Error;

#[derive(Clone, Debug)]
pub(super) enum Claim {
    Body(Body, Standing),
    /// The lines of one object.
    Json(Vec<Line>),
    /// With its name. It comes before the body that it names.
    Label(Line, String),
    /// Rules, conditions and questions; or a word that joins them, which has no facts.
    Facts(Line, Vec<Fact>),
    /// A title, a credit, a greeting, or a written-out answer.
    Harmless(Line),
    /// A row's number or name, or a rule between two puzzles.
    Margin(Line),
    /// With the reason, if it is more than that no phrase fits.
    Unknown(Line, Option<&'static str>),
    /// What was meant as an equation, and is none.
    Broken(Line),
    /// Markup that cannot be read, with the rows above it.
    Fault(Vec<Line>, Error),
}

/// What a body is to the others of its passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// It is the puzzle, or one equation of it.
    Main,
    /// It is printed beside the one before, and is another puzzle unless they are a system.
    Beside,
    /// It is a further equation, after `where` or the like.
    Condition,
    /// It only narrows the solutions, as `A < B` does, so a lone letter in it may be 0.
    Aside,
}

impl Standing {
    pub fn is_main(self) -> bool {
        matches!(self, Standing::Main | Standing::Beside)
    }
}

impl Claim {
    pub fn of_clause(Clause { text, sense }: Clause, standing: Standing) -> Claim {
        match sense {
            Sense::Equation => Claim::Body(Body::equation(text), standing),
            Sense::Broken => Claim::Broken(text),
            Sense::Facts(facts) => Claim::Facts(text, facts),
            Sense::Harmless => Claim::Harmless(text),
            Sense::Unknown(why) => Claim::Unknown(text, why),
        }
    }

    /// Never empty.
    pub fn lines(&self) -> &[Line] {
        match self {
            Claim::Body(Body { lines, .. }, _) | Claim::Json(lines) | Claim::Fault(lines, _) => {
                lines
            }
            Claim::Label(line, _)
            | Claim::Facts(line, _)
            | Claim::Harmless(line)
            | Claim::Margin(line)
            | Claim::Unknown(line, _)
            | Claim::Broken(line) => std::slice::from_ref(line),
        }
    }

    /// Whether it could change the answer.
    pub fn matters(&self) -> bool {
        match self {
            Claim::Label(..) | Claim::Harmless(_) | Claim::Margin(_) => false,
            Claim::Facts(_, facts) => !facts.is_empty(),
            _ => true,
        }
    }

    /// Whether it is a puzzle or one of its equations, or was meant to be.
    pub fn is_main(&self) -> bool {
        match self {
            Claim::Body(_, standing) => standing.is_main(),
            other => matches!(other, Claim::Json(_) | Claim::Broken(_) | Claim::Fault(..)),
        }
    }

    fn purpose(&self) -> Purpose {
        match self {
            Claim::Body(..) | Claim::Json(_) | Claim::Margin(_) => Purpose::Puzzle,
            Claim::Facts(_, facts) if facts.iter().any(|fact| fact.verb.asks()) => {
                Purpose::Question
            }
            Claim::Facts(..) => Purpose::Rule,
            Claim::Label(..) | Claim::Harmless(_) => Purpose::Harmless,
            Claim::Unknown(..) | Claim::Broken(_) | Claim::Fault(..) => Purpose::NotUnderstood,
        }
    }

    /// Its stretch of each line of the source.
    pub fn spans(&self) -> Vec<Span> {
        let spots = self.lines().iter().flat_map(Line::spots).into_grouping_map().minmax();
        let spans = spots.into_iter().filter_map(|(line, ends)| {
            let (first, last) = ends.into_option()?;
            Some(Span { line, columns: first + 1..last + 2, purpose: self.purpose() })
        });
        spans.collect()
    }
}

/// What a piece of a text was read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Purpose {
    /// Rows or equations.
    Puzzle,
    /// A rule or a condition.
    Rule,
    /// A question.
    Question,
    /// A label, a title or the like, which is left out.
    Harmless,
    /// It is refused, unless [`Rules::ignore_text`](crate::Rules::ignore_text) leaves it out.
    NotUnderstood,
}

/// A piece of one line of a text, and what it was read as.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Span {
    /// The line number, from 1.
    pub line: usize,
    /// In characters from 1, as in a [`Place`](crate::Place).
    pub columns: Range<usize>,
    /// What it was read as.
    pub purpose: Purpose,
}

/// The text of one puzzle, or of several that stand side by side.
#[derive(Clone, Debug, Default)]
pub(super) struct Passage {
    /// As the lexer gave it.
    pub lexed: Vec<Line>,
    pub claims: Vec<Claim>,
    /// The words and letters by which its sentences were read, if it has any.
    pub known: Option<Arc<Known>>,
    /// How its text was told from its neighbours'.
    pub notes: Vec<String>,
    /// A rule above an earlier puzzle, which may have been meant for this one too.
    pub doubt: Option<Line>,
    /// The lines that are harmless from end to end, with their numbers.
    pub titles: Vec<(usize, String)>,
}

impl Passage {
    pub fn has_puzzles_side_by_side(&self) -> bool {
        self.claims.iter().any(|claim| matches!(claim, Claim::Body(_, Standing::Beside)))
    }

    /// The place of a character that has no claim, or two.
    pub fn misclaimed(&self) -> Option<(usize, usize)> {
        if let ([line], [claim]) = (&self.lexed[..], &self.claims[..])
            && matches!(claim.lines(), [same] if same.text == line.text)
        {
            return None;
        }
        let lexed = self.lexed.iter().flat_map(Line::spots).sorted_unstable();
        let claimed =
            self.claims.iter().flat_map(Claim::lines).flat_map(Line::spots).sorted_unstable();
        let mut pairs = lexed.merge_join_by(claimed, Ord::cmp);
        pairs.find(|pair| !pair.is_both()).map(|pair| pair.into_left())
    }
}
