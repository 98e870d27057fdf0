//! The lines of one puzzle, cut out of a text but not yet parsed.

use std::sync::Arc;

use itertools::Itertools;

use super::caption::Caption;
use super::line::Line;
use super::{equation, json, stacked};
use crate::error::{Error, Result};
use crate::puzzle::{Builder, Puzzle, Rules};

#[derive(Clone, Debug)]
pub(super) enum Form {
    Equations,
    Stacked,
    Json,
    Unreadable(Error),
}

/// The text of one puzzle in a file. Parsing is a separate step, so that it can run on any thread.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) form: Form,
    /// Never empty.
    pub(super) lines: Vec<Line>,
    pub(super) caption: Caption,
    pub(super) notes: Vec<String>,
    rules: Arc<Rules>,
}

impl Source {
    pub(super) fn new(form: Form, lines: Vec<Line>, rules: &Arc<Rules>) -> Self {
        Source { form, lines, caption: Caption::default(), notes: Vec::new(), rules: rules.clone() }
    }

    /// The number of its first line, from 1.
    pub fn line(&self) -> usize {
        self.lines[0].number
    }

    /// Its lines, without comments and captions.
    pub fn text(&self) -> String {
        self.lines.iter().map(|line| &line.text).join("\n")
    }

    pub(super) fn refuse(&self, message: &str) -> Error {
        self.lines[0].refuse(message)
    }

    /// Reads the puzzle. The reader's rules override its caption.
    pub fn parse(&self) -> Result<Puzzle> {
        let mut builder = self.builder().map_err(|error| match error.kind() {
            crate::ErrorKind::Input => self.lines[0].locate(0, error),
            _ => error,
        })?;
        builder.notes.extend_from_slice(&self.notes);
        builder.finish()
    }

    fn builder(&self) -> Result<Builder> {
        let (mut rules, mut notes) = (Rules::clone(&self.rules), Vec::new());
        self.caption.apply(&mut rules, &mut notes)?;
        let mut builder = match &self.form {
            Form::Equations => {
                let mut builder = Builder::new(rules)?;
                self.lines.iter().try_for_each(|line| equation::read(line, &mut builder))?;
                builder
            }
            Form::Stacked => stacked::read(&self.lines, &rules)?,
            Form::Json => json::read(&self.lines, rules)?,
            Form::Unreadable(error) => return Err(error.clone()),
        };
        builder.notes.append(&mut notes);
        Ok(builder)
    }
}
