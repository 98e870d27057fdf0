//! The lines of one puzzle, cut out of a text but not yet parsed.

use std::sync::Arc;

use itertools::Itertools;

use super::caption::Caption;
use super::line::Line;
use super::{Entry, Reader, json, one_line, stacked};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Builder, Puzzle, Rules};

/// Which reader takes the lines.
#[derive(Clone, Debug)]
pub(super) enum SourceForm {
    Equations,
    Stacked,
    Json,
    /// No puzzle, but a caption that came too late for the JSON object above it.
    CaptionAfterJson,
    Unreadable(Error),
}

const CAPTION_AFTER_JSON: &str = "a JSON puzzle takes no caption after it; put \"base\" in the \
    object, or if this line is for the next puzzle, put it beside that one";

/// The text of one puzzle in a file. Parsing is a separate step, so that it can run on any thread.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) form: SourceForm,
    /// Never empty.
    pub(super) lines: Vec<Line>,
    pub(super) caption: Caption,
    pub(super) notes: Vec<String>,
    rules: Arc<Rules>,
}

impl Source {
    pub(super) fn new(form: SourceForm, lines: Vec<Line>, rules: &Arc<Rules>) -> Self {
        Source { form, lines, caption: Caption::default(), notes: Vec::new(), rules: rules.clone() }
    }

    /// Stands for a fault at a line, so that it is reported in its turn among the puzzles.
    pub(super) fn unreadable(number: usize, error: Error, rules: &Arc<Rules>) -> Self {
        Self::without_text(SourceForm::Unreadable(error), number, rules)
    }

    pub(super) fn caption_after_json(number: usize, rules: &Arc<Rules>) -> Self {
        Self::without_text(SourceForm::CaptionAfterJson, number, rules)
    }

    fn without_text(form: SourceForm, number: usize, rules: &Arc<Rules>) -> Self {
        Self::new(form, vec![Line::new(number, String::new())], rules)
    }

    /// The number of its first line, from 1.
    pub fn line(&self) -> usize {
        self.lines[0].number
    }

    pub(crate) fn in_base(&self, base: u32) -> Source {
        let rules = Rules { base: Some(base), ..Rules::clone(&self.rules) };
        Source { rules: rules.into(), ..self.clone() }
    }

    /// Its lines, without comments and captions.
    pub fn text(&self) -> String {
        self.lines.iter().map(|line| &line.text).join("\n")
    }

    /// The one puzzle of a text.
    pub(crate) fn only(text: &str, rules: &Rules) -> Result<Source> {
        let mut sources = Reader::new(text.as_bytes(), rules).filter_map(|entry| match entry {
            Entry::Puzzle(source) => Some(source),
            Entry::Title { .. } => None,
        });
        let first = sources.next().ok_or_else(|| Error::input("the text holds no puzzle"))?;
        let Some(second) = sources.next() else { return Ok(first) };
        // A fault in the first may be the reason why there seem to be two.
        first.parse()?;
        Err(second.lines[0].refuse(match second.form {
            SourceForm::CaptionAfterJson => CAPTION_AFTER_JSON,
            _ => "expected one puzzle, but another starts here",
        }))
    }

    /// Reads the puzzle. The reader's rules override its caption.
    pub fn parse(&self) -> Result<Puzzle> {
        super::finish(self.builder()?)
    }

    pub(super) fn builder(&self) -> Result<Builder> {
        let locate = |error: Error| match error.kind() {
            ErrorKind::Input => self.lines[0].locate(0, error),
            _ => error,
        };
        let mut rules = Rules::clone(&self.rules);
        let caption_note = self.caption.apply(&mut rules).map_err(locate)?;
        let mut builder = self.read_form(rules).map_err(locate)?;
        self.read_conditions(&mut builder)?;
        for remark in &self.caption.remarks {
            builder.notes.push(format!("the remark `{remark}` is ignored").into());
        }
        builder.notes.extend(caption_note.map(Into::into));
        builder.notes.extend(self.notes.iter().cloned().map(Into::into));
        Ok(builder)
    }

    /// Under a stack, the layout has them on a line of their own.
    fn read_conditions(&self, builder: &mut Builder) -> Result<()> {
        let start = builder.one_line.len() + " && ".len();
        for line in &self.caption.conditions {
            one_line::read(line, builder)?;
        }
        if let Some(layout) = &mut builder.layout
            && builder.one_line.len() > start
        {
            layout.push_text("\nwhere ");
            layout.push_tail(&builder.one_line, start);
        }
        Ok(())
    }

    fn read_form(&self, rules: Rules) -> Result<Builder> {
        match &self.form {
            SourceForm::Equations => {
                let mut builder = Builder::new(rules)?;
                for line in &self.lines {
                    one_line::read(line, &mut builder)?;
                }
                Ok(builder)
            }
            SourceForm::Stacked => stacked::read(&self.lines, &rules),
            SourceForm::Json => json::read(&self.lines, rules),
            SourceForm::CaptionAfterJson => Err(Error::input(CAPTION_AFTER_JSON)),
            SourceForm::Unreadable(error) => Err(error.clone()),
        }
    }
}
