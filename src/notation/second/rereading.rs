//! Another way to read a puzzle.

use crate::notation::body::{Body, Notation};
use crate::notation::line::Line;

pub(super) struct Rereading {
    pub body: Body,
    /// The note, if it is taken.
    pub taken: Option<&'static str>,
    /// What to say if it is not, and there is no solution.
    pub offered: Option<&'static str>,
    /// The layout shows that this is meant, so it is taken even if the literal reading could hold.
    pub is_shown: bool,
    /// An expression whose value it asks for.
    pub asks: Option<String>,
}

impl Rereading {
    pub fn new(notation: Notation, lines: Vec<Line>) -> Rereading {
        let body = Body { notation, lines };
        Rereading { body, taken: None, offered: None, is_shown: false, asks: None }
    }

    pub fn of_equation(line: Line) -> Rereading {
        Rereading::new(Notation::Equation, vec![line])
    }

    pub fn of_stack(lines: Vec<Line>) -> Rereading {
        Rereading::new(Notation::Stacked, lines)
    }

    pub fn taken(self, note: &'static str) -> Rereading {
        Rereading { taken: Some(note), ..self }
    }

    pub fn offered(self, advice: &'static str) -> Rereading {
        Rereading { offered: Some(advice), ..self }
    }

    pub fn shown(self, is_shown: bool) -> Rereading {
        Rereading { is_shown, ..self }
    }
}

/// `MONEY?`, `MONEY???` or `MONEY!`, at the end of the last of `lines`.
pub(super) fn without_punctuation(notation: Notation, lines: &[Line]) -> Option<Rereading> {
    let (last, above) = lines.split_last()?;
    let (taken, offered) = match last.text.chars().next_back()? {
        '?' | '？' => (
            "the last `?` is read as a question mark, since no digit fits there",
            "the last `?` is read as a blank; if it is a question mark, leave it out",
        ),
        '!' | '！' => (
            "the last `!` is read as an exclamation mark, since no factorial fits there",
            "the last `!` is read as a factorial; if it is an exclamation mark, leave it out",
        ),
        _ => return None,
    };
    let kept = last.text.trim_end_matches(['?', '？', '!', '！']);
    // Among other blanks it is one more, and a row that does not fit should be named.
    let mut texts = above.iter().map(|line| line.text.as_str()).chain([kept]);
    if texts.any(|text| text.contains(['?', '？'])) && !last.text.ends_with(['!', '！']) {
        return None;
    }
    let lines = above.iter().cloned().chain([last.part(0..kept.len())?]).collect();
    Some(Rereading::new(notation, lines).taken(taken).offered(offered))
}
