//! Why a command failed, and how that is shown.

use std::fmt::Display;

use cryptarith::{Error, ErrorKind, Place};
use unicode_width::UnicodeWidthStr;

use super::Status;
use super::style::{labelled, printable};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Library(#[from] Error),
    /// A fault in a named file.
    #[error("{0}: {1}")]
    InFile(String, Error),
    #[error("{0}")]
    Usage(String),
    /// With what that means for the output.
    #[error("{0}")]
    Stopped(String),
}

/// How many characters of a long line are shown on each side of the caret.
const CONTEXT: usize = 50;

impl Failure {
    pub fn unreadable(name: impl Display, cause: impl Display) -> Failure {
        Failure::Usage(format!("cannot read {name}: {cause}"))
    }

    /// Explains a stop by what it means for the output, and passes other errors on.
    pub fn or_stopped(consequence: &str) -> impl FnOnce(Error) -> Failure {
        move |error| match error.kind() {
            ErrorKind::Stopped => Failure::Stopped(consequence.into()),
            _ => error.into(),
        }
    }

    fn error(&self) -> Option<&Error> {
        match self {
            Failure::Library(error) | Failure::InFile(_, error) => Some(error),
            Failure::Usage(_) | Failure::Stopped(_) => None,
        }
    }

    pub fn status(&self) -> Status {
        let is_stop = self.error().is_some_and(|error| error.kind() == ErrorKind::Stopped);
        if is_stop || matches!(self, Failure::Stopped(_)) {
            Status::Stopped
        } else {
            Status::BadInput
        }
    }

    pub fn place(&self) -> Option<&Place> {
        self.error()?.place()
    }

    /// The message with a caret at its place. `line` is where the puzzle starts, among many.
    pub fn render(&self, line: Option<usize>) -> String {
        let label = if self.status() == Status::Stopped { "stopped" } else { "error" };
        let place = self.place().filter(|place| !place.text.is_empty());
        let message = match self.place().map(|place| place.line).or(line) {
            Some(line) => format!("line {line}: {self}"),
            None => self.to_string(),
        };
        labelled(label, &message) + &place.map(caret).unwrap_or_default()
    }
}

fn caret(place: &Place) -> String {
    let (index, symbols) = (place.column - 1, || place.text.chars());
    let skipped = index.saturating_sub(CONTEXT);
    let before: String = symbols().take(index).skip(skipped).collect();
    let after: String = symbols().skip(index).take(CONTEXT).collect();
    let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
    let before = format!("{}{}", ellipsis(skipped > 0), printable(&before));
    let end = ellipsis(symbols().nth(index + CONTEXT).is_some());
    format!("  | {before}{}{end}\n  | {}^\n", printable(&after), " ".repeat(before.width()))
}
