//! The text of one puzzle, cut out of a longer one but not yet parsed.

use std::sync::Arc;

use itertools::Itertools;

use super::claim::{Claim, Passage, Span};
use super::line::Line;
use super::passages::Passages;
use super::{assemble, reading};
use crate::error::{Error, ErrorKind, Result};
use crate::message::{Setting, message};
use crate::puzzle::{Builder, Puzzle, Rules};

/// The text of one puzzle in a file. Parsing is a separate step, so that it can run on any thread.
#[derive(Clone, Debug)]
pub struct Source {
    passage: Arc<Passage>,
    /// If puzzles stand side by side: the index of this one's claim. They share the rest.
    pick: Option<usize>,
    rules: Arc<Rules>,
}

impl Source {
    /// The puzzles of a passage, of which there is usually one, and none if it has only titles.
    pub(super) fn all_in(passage: Passage, rules: &Arc<Rules>) -> Vec<Source> {
        let passage = Arc::new(passage);
        let source = |pick| Source { passage: passage.clone(), pick, rules: rules.clone() };
        if passage.has_puzzles_side_by_side() && !rules.system {
            return passage.claims.iter().positions(Claim::is_main).map(Some).map(source).collect();
        }
        Vec::from_iter(passage.claims.iter().any(Claim::matters).then(|| source(None)))
    }

    /// The one puzzle of a text.
    pub(crate) fn only(text: &str, rules: &Rules) -> Result<Source> {
        // This needs no decoder, whose tables would weigh on the web page.
        let passages =
            Passages::new(text.strip_prefix('\u{feff}').unwrap_or(text).as_bytes(), rules);
        let rules = passages.rules.clone();
        let mut sources = passages.flat_map(|passage| Source::all_in(passage, &rules));
        let first = sources.next().ok_or_else(|| Error::input("the text holds no puzzle"))?;
        let Some(second) = sources.next() else { return Ok(first) };
        // A fault in the first may be the reason why there seem to be two.
        first.parse()?;
        Err(match second.main() {
            Some((_, Claim::Fault(_, error))) => error.clone(),
            _ => second.first_line().refuse("expected one puzzle, but another starts here"),
        })
    }

    fn keeps(&self, index: usize) -> bool {
        self.pick.is_none_or(|pick| pick == index || !self.passage.claims[index].is_main())
    }

    fn claims(&self) -> impl Iterator<Item = (usize, &Claim)> + Clone {
        self.passage.claims.iter().enumerate().filter(|&(index, _)| self.keeps(index))
    }

    /// Its first equation or stack; else the first thing that it says.
    fn main(&self) -> Option<(usize, &Claim)> {
        self.claims()
            .find(|(_, claim)| claim.is_main())
            .or_else(|| self.claims().find(|(_, claim)| claim.matters()))
    }

    fn first_line(&self) -> &Line {
        &self.main().map_or(&self.passage.claims[0], |(_, claim)| claim).lines()[0]
    }

    /// The number of its first line, from 1.
    pub fn line(&self) -> usize {
        self.first_line().first_number()
    }

    /// The name or number that is printed beside it, such as `C-1`.
    pub fn label(&self) -> Option<&str> {
        let (before, after) = self.passage.claims.split_at(self.main()?.0);
        let labels_another =
            |pair: &[Claim]| matches!(pair[0], Claim::Label(..)) && pair[1].is_main();
        let mut own = before.iter().rev().take_while(|claim| !claim.is_main());
        let name = own.find_map(|claim| {
            if let Claim::Label(_, name) = claim { Some(name.as_str()) } else { None }
        });
        name.filter(|_| self.pick.is_some() || !after.windows(2).any(labels_another))
    }

    pub(crate) fn in_base(&self, base: u32) -> Source {
        let rules = Rules { base: Some(base), ..Rules::clone(&self.rules) };
        Source { rules: rules.into(), ..self.clone() }
    }

    /// Its equations and rows, without the text round them; or that text, if it has no others.
    pub fn text(&self) -> String {
        let has_main = self.claims().any(|(_, claim)| claim.is_main());
        let shown = self.claims().filter(|(_, claim)| claim.is_main() || !has_main);
        let gap = if has_main { "\n" } else { " " };
        shown.flat_map(|(_, claim)| claim.lines()).map(|line| &line.text).join(gap)
    }

    /// What each piece of its text was read as, in order. Comments and markup have no span of their own.
    pub fn spans(&self) -> Vec<Span> {
        let spans = self.claims().flat_map(|(_, claim)| claim.spans());
        spans.sorted_by_key(|span| (span.line, span.columns.start)).collect()
    }

    /// Reads the puzzle. The reader's rules override what its text says.
    pub fn parse(&self) -> Result<Puzzle> {
        self.builder().and_then(assemble::finish).map_err(|error| match error.kind() {
            ErrorKind::Input => self.first_line().locate(0, error),
            _ => error,
        })
    }

    fn builder(&self) -> Result<Builder> {
        let rules = Rules::clone(&self.rules);
        let mut builder =
            reading::read(&self.passage, |index| self.keeps(index), rules, read_quoted)?;
        if self.pick.is_some() {
            builder.notes.push(message!(
                "puzzles side by side are read one by one; if they are one, use ",
                Setting::System
            ));
        }
        builder.label = self.label().map(String::from).or(builder.label);
        Ok(builder)
    }
}

/// The text in an object's `puzzle`.
fn read_quoted(text: &str, rules: &Rules) -> Result<Builder> {
    let source = Source::only(text, rules)?;
    if matches!(source.main(), Some((_, Claim::Json(_)))) {
        return Err(Error::input("\"puzzle\" holds a puzzle's text, not more JSON"));
    }
    source.builder()
}
