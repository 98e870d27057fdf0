//! What a puzzle is, apart from how it is written or solved.

mod builder;
mod expr;
pub mod fields;
mod givens;
mod key_order;
pub(crate) mod layout;
pub(crate) mod letter;
mod look_alike;
mod model;
mod obstacle;
mod property;
mod question;
mod rules;
mod size;
mod solution;
mod template;
mod verify;
pub(crate) mod worked;

use std::fmt;
use std::sync::Arc;

use num_rational::BigRational;

pub(crate) use crate::alphabet::{Letter, emoji};
use crate::message::Message;

pub(crate) use crate::setting::LeadingZero;
pub(crate) use builder::{Builder, Role};
pub(crate) use expr::{Cell, Comparison, Expr, Relation, Sign, Word};
pub use givens::Givens;
pub use key_order::KeyOrder;
use layout::Statement;
pub(crate) use model::{Digits, Model, Unknown, all_digits, digits_in};
pub(crate) use property::Property;
pub(crate) use question::{Asked, Objective, spelt};
pub use question::{Goal, Tally};
pub(crate) use rules::check_base;
pub use rules::{LetterCase, Rules};
pub(crate) use size::magnitude;
pub use solution::Solution;
pub(crate) use template::{Piece, Template};
pub(crate) use verify::holds;

/// A cryptarithm together with the rules it is solved under. Cloning is cheap.
///
/// It displays on one line, as it was read:
///
/// ```
/// let puzzle: cryptarith::Puzzle = "send+more==money".parse()?;
/// assert_eq!(puzzle.to_string(), "send + more = money");
/// # Ok::<(), cryptarith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle(Arc<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    model: Model,
    rules: Rules,
    /// The digits that are printed in the puzzle as themselves.
    printed_digits: Digits,
    one_line: Template,
    /// The text as it was typed, if any of it is stacked.
    stacked: Option<Template>,
    statements: Vec<Statement>,
    /// What the caption says of the key, such as `Two words`.
    key_words: Option<String>,
    key_phrase: Option<String>,
    message: Option<String>,
    notes: Vec<Message>,
    other_readings: Vec<Message>,
    label: Option<String>,
    ignored: Vec<String>,
    objective: Option<Objective>,
    /// The best value of the objective, once the model has been held to it.
    optimum: Option<BigRational>,
    asked: Vec<Asked>,
}

impl Puzzle {
    /// The number base, from the rules or the caption.
    pub fn base(&self) -> u32 {
        self.model().base
    }

    /// The rules in force, with what the caption said filled in.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The letters in order of first appearance, each in the case first typed.
    pub fn letters(&self) -> impl Iterator<Item = Letter> + '_ {
        self.model().unknowns.iter().filter_map(|unknown| unknown.letter)
    }

    /// The puzzle in its own layout: stacked if it was stacked, else on one line.
    pub fn layout(&self) -> String {
        self.layout_template().text()
    }

    /// Notes on how the text was read, such as indentation that was ignored.
    pub fn notes(&self) -> &[Message] {
        &self.0.notes
    }

    /// The pieces of its text that were left out: titles, credits, greetings, a written-out answer,
    /// and with [`Rules::ignore_text`] whatever was not understood.
    pub fn ignored(&self) -> &[String] {
        &self.0.ignored
    }

    /// The name or number that was printed beside the puzzle, such as `C-1`.
    pub fn label(&self) -> Option<&str> {
        self.0.label.as_deref()
    }

    /// The same puzzle with a change. Its parts are copied only if they are shared.
    fn changed(mut self, change: impl FnOnce(&mut Parts)) -> Puzzle {
        change(Arc::make_mut(&mut self.0));
        self
    }

    pub(crate) fn noting(self, note: Message) -> Puzzle {
        self.changed(|parts| parts.notes.push(note))
    }

    /// The same puzzle, as if its caption gave the words of its key, such as `Two words`.
    pub(crate) fn with_key_words(self, words: &str) -> Puzzle {
        self.changed(|parts| parts.key_words = Some(words.into()))
    }

    /// The same puzzle, with some unknowns held to a digit each.
    pub(crate) fn fixing(&self, digits: impl Iterator<Item = (usize, u8)>) -> Puzzle {
        self.clone().changed(|parts| {
            for (unknown, digit) in digits {
                parts.model.unknowns[unknown].allowed &= 1 << digit;
            }
        })
    }

    /// The same puzzle, in which the relations that `waive` picks hold whatever the digits.
    pub(crate) fn waiving(&self, waive: impl Fn(&Relation) -> bool) -> Puzzle {
        // Statements refer to relations by their indices, so none is taken out.
        self.clone().changed(|parts| {
            for relation in parts.model.relations.iter_mut().filter(|relation| waive(relation)) {
                *relation = Relation::equal(Expr::Constant(0.into()), Expr::Constant(0.into()));
            }
        })
    }

    pub(crate) fn other_readings(&self) -> &[Message] {
        &self.0.other_readings
    }

    pub(crate) fn model(&self) -> &Model {
        &self.0.model
    }

    pub(crate) fn one_line(&self) -> &Template {
        &self.0.one_line
    }

    pub(crate) fn is_stacked(&self) -> bool {
        self.0.stacked.is_some()
    }

    pub(crate) fn key_words(&self) -> Option<&str> {
        self.0.key_words.as_deref()
    }

    /// The whole key, if the puzzle came with it. It has not been checked against the solution.
    pub(crate) fn key_phrase(&self) -> Option<&str> {
        self.0.key_phrase.as_deref()
    }

    /// What a sheet is to spell in its digits.
    pub(crate) fn message(&self) -> Option<&str> {
        self.0.message.as_deref()
    }

    /// The index of the unknown that is this letter, in any case that the rules allow.
    pub(crate) fn unknown_of(&self, letter: Letter) -> Option<usize> {
        let identity = |letter| self.rules().identity(letter);
        let wanted = Some(identity(letter));
        self.model().unknowns.iter().position(|unknown| unknown.letter.map(identity) == wanted)
    }

    /// The digit that the rules give to an unknown, if they do.
    pub(crate) fn given(&self, unknown: usize) -> Option<u8> {
        let mut givens = self.rules().givens.iter();
        Some(givens.find(|&&(letter, _)| self.unknown_of(letter) == Some(unknown))?.1)
    }

    pub(crate) fn layout_template(&self) -> &Template {
        self.0.stacked.as_ref().unwrap_or(&self.0.one_line)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.one_line.text())
    }
}
