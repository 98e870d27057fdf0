//! A page of puzzles to print, its answer key, and the [`Figure`] of one puzzle.
//!
//! ```
//! use cryptarith::sheet::{Design, FileFormat, Format, Sheet};
//! use cryptarith::{Options, Rules};
//!
//! let mut design = Design::default();
//! design.title = Some("Money matters".into());
//! let file = "SEND + MORE = MONEY".as_bytes();
//! let sheet = Sheet::read(file, &Rules::default(), &design, &Options::default())?;
//! assert!(sheet.page(Format::Text).contains("+  MORE"));
//! assert!(sheet.answers(Format::Text).contains("+  1085"));
//! assert!(sheet.page_bytes(FileFormat::Docx)?.starts_with(b"PK"));
//! # Ok::<(), cryptarith::Error>(())
//! ```

// Each puzzle becomes an `item`: one card for the page and one for the key. The two `document`s
// hold those cards, `paper` fits them onto pages, and each format only draws what it is given.
//
// Invariant: the page's document holds no digit of a solution but the hints and the coded message.

mod document;
mod docx;
mod figure;
mod format;
mod html;
mod input;
mod item;
mod latex;
mod paper;
mod secret;
pub(crate) mod spoilers;
pub(crate) mod terms;
mod text;

use std::collections::HashSet;
use std::io::Read;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Message, Setting, message};
use crate::notation::line::excerpt;
use crate::puzzle::{Puzzle, Rules};
use crate::solve::Options;
use document::{Card, Document};
pub use figure::{Block, BlockKind, Cell, Figure};
pub use format::{FileFormat, Format};
use input::Submitted;
use item::Item;

/// What goes on a sheet besides its puzzles. Start from the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Design {
    /// The heading.
    pub title: Option<String>,
    /// Order the puzzles by difficulty, and not as they came.
    pub easiest_first: bool,
    /// How many letters of each puzzle are given away, the commonest first. Grades allow for them.
    /// A puzzle always keeps something to find, so one with few letters may get fewer.
    pub hints: usize,
    /// The answer key has the steps of each solution.
    pub explain: bool,
    /// Texts that are spelt in digits for the solver to decode: one for all the puzzles, or one for
    /// each in the order in which they come. With none, a puzzle has the `message` of its JSON.
    pub messages: Vec<String>,
    /// Key phrases. Where one fits a solution, the answer key gives it whole, even if the puzzle
    /// does not use all its letters.
    pub keys: Vec<String>,
}

impl Design {
    /// Fails if a text is too long. Making a sheet checks this too.
    pub fn check(&self) -> Result<()> {
        let title = self.title.iter().map(|title| (title, Setting::Named("title")));
        let messages = self.messages.iter().map(|message| (message, Setting::Message));
        title.chain(messages).try_for_each(|(text, setting)| check_length(text, setting))
    }

    fn message_for<'a>(&'a self, index: usize, puzzle: &'a Puzzle) -> &'a str {
        let own = self.messages.get(index).or(self.messages.first());
        own.map(String::as_str).or(puzzle.message()).unwrap_or_default()
    }
}

fn check_length(text: &str, setting: Setting) -> Result<()> {
    limits::SHEET_TEXT.check(text.chars().count()).map_err(|error| error.within(setting))
}

/// Puzzles that have been solved, graded and laid out.
#[derive(Clone, Debug)]
pub struct Sheet {
    page: Document,
    answers: Document,
    notes: Vec<Message>,
}

impl Sheet {
    /// Fails if a puzzle has not exactly one solution, or cannot spell its message.
    pub fn new(puzzles: &[Puzzle], design: &Design, options: &Options) -> Result<Sheet> {
        let submitted = (1..).zip(puzzles).map(|(number, puzzle)| Submitted {
            puzzle: puzzle.clone(),
            place: format!("puzzle {number}"),
        });
        Sheet::of(submitted.collect(), Vec::new(), design, options)
    }

    /// As [`new`](Self::new), for a file of puzzles in any notation.
    pub fn read(
        input: impl Read,
        rules: &Rules,
        design: &Design,
        options: &Options,
    ) -> Result<Sheet> {
        let mut notes = Vec::new();
        let submitted = input::read(input, rules, &mut notes, &options.watch())?;
        Sheet::of(submitted, notes, design, options)
    }

    fn of(
        submitted: Vec<Submitted>,
        mut notes: Vec<Message>,
        design: &Design,
        options: &Options,
    ) -> Result<Sheet> {
        design.check()?;
        let (answers, puzzles): (Vec<_>, Vec<_>) =
            submitted.into_iter().partition(|one| spoilers::is_answer(&one.puzzle));
        for Submitted { place, .. } in &answers {
            notes
                .push(format!("{place} is left out: it is an answer, with nothing to find").into());
        }
        if puzzles.is_empty() {
            let but = if answers.is_empty() { "" } else { ", only answers with nothing to find" };
            return Err(Error::input(format!("the input holds no puzzle{but}")));
        }
        let mut items = items(&puzzles, design, options, &mut notes)?;
        if design.easiest_first {
            items.sort_by(|a, b| a.rating.difficulty.total_cmp(&b.rating.difficulty));
        }
        let puzzles = items.iter().map(|item| item.solution.puzzle()).collect_vec();
        let (labels, instruction) = (labels(&puzzles), terms::instruction(&puzzles));
        let key_title =
            design.title.as_ref().map_or("Answers".into(), |own| format!("{own}: answers"));
        let mut page = Document {
            title: design.title.clone(),
            instruction: Some(instruction),
            cards: Vec::new(),
        };
        let mut answers = Document { title: Some(key_title), instruction: None, cards: Vec::new() };
        for (Item { mut question, mut answer, .. }, label) in items.into_iter().zip(labels) {
            question.heading = format!("{label}.");
            answer.heading = question.heading.clone();
            if answer.steps.is_some() {
                // The steps speak of the letters, so the puzzle stands beside its solution.
                answers.cards.push(Card { strips: Vec::new(), ..question.clone() });
                (answer.heading, answer.grade) = ("Solution".into(), None);
            }
            page.cards.push(question);
            answers.cards.push(answer);
        }
        Ok(Sheet { page, answers, notes })
    }

    /// The puzzles, with room for working. Nothing in it gives a key away.
    pub fn page(&self, format: Format) -> String {
        format.write(&self.page)
    }

    /// The answer key.
    pub fn answers(&self, format: Format) -> String {
        format.write(&self.answers)
    }

    /// The [page](Self::page) as the contents of a file, in any format.
    pub fn page_bytes(&self, format: FileFormat) -> Result<Vec<u8>> {
        format.write(&self.page)
    }

    /// The [answer key](Self::answers) as the contents of a file, in any format.
    pub fn answers_bytes(&self, format: FileFormat) -> Result<Vec<u8>> {
        format.write(&self.answers)
    }

    /// What was said about the reading, and about the hints and keys.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// What a format cannot show of the page, if anything.
    pub fn note_on(&self, format: FileFormat) -> Option<Message> {
        let lacking = (format == FileFormat::Latex).then(|| latex::lacking(&self.page))?;
        let shown = excerpt(&lacking.iter().join(" "));
        let note = format!(
            "LaTeX's base fonts have no {shown}, so pdflatex prints their code points; HTML and Word show them"
        );
        (!lacking.is_empty()).then(|| note.into())
    }
}

fn items(
    puzzles: &[Submitted],
    design: &Design,
    options: &Options,
    notes: &mut Vec<Message>,
) -> Result<Vec<Item>> {
    limits::SHEET_PUZZLES.check(puzzles.len())?;
    let (messages, count) = (design.messages.len(), puzzles.len());
    if messages > 1 && messages != count {
        let why = format!(
            " is given {messages} times; give it once for all, or once for each of the {count} puzzles"
        );
        return Err(Error::usage(message!(Setting::Message, why)));
    }
    let watch = options.watch();
    let mut items = Vec::new();
    for (index, Submitted { puzzle, place }) in puzzles.iter().enumerate() {
        watch.check()?;
        let message = design.message_for(index, puzzle);
        let item = check_length(message, Setting::Message)
            .and_then(|()| Item::new(puzzle, message, design, options))
            .map_err(|error| error.within(&**place))?;
        notes.extend(puzzle.notes().iter().map(|note| message!(&**place, ": ", note.clone())));
        items.push(item);
    }
    // A number of hints that no puzzle with letters can take is more likely a slip than a wish.
    let letters = puzzles.iter().map(|one| one.puzzle.letters().count()).max().unwrap_or(0);
    if letters > 1 && items.iter().all(|item| item.hints < design.hints) {
        let why = format!(" {} would leave none of its {letters} letters to find", design.hints);
        return Err(
            Error::usage(message!(Setting::Hints, why)).within("even in the largest puzzle")
        );
    }
    let short = puzzles.iter().zip(&items).filter(|(_, item)| item.hints < design.hints);
    let places = short.map(|(one, _)| &one.place).join(", ");
    if !places.is_empty() {
        let why = format!(" gives fewer where a puzzle has too few letters: {}", excerpt(&places));
        notes.push(message!(Setting::Hints, why));
    }
    for phrase in &design.keys {
        if items.iter().all(|item| secret::order_of(phrase, &item.solution).is_none()) {
            notes.push(message!(Setting::Key, format!(" {} fits no puzzle", excerpt(phrase))));
        }
    }
    Ok(items)
}

/// Each puzzle's own label, or else its number. No two are the same.
fn labels(puzzles: &[&Puzzle]) -> Vec<String> {
    let own =
        puzzles.iter().map(|puzzle| puzzle.label().map(|label| label.trim().trim_end_matches('.')));
    let own = own.map(|label| label.filter(|label| !label.is_empty())).collect_vec();
    let reserved: HashSet<&str> = own.iter().copied().flatten().collect();
    let mut used = HashSet::new();
    let mut labels = Vec::new();
    for (number, own) in (1usize..).zip(own) {
        let is_free = |label: &String| !reserved.contains(label.as_str()) && !used.contains(label);
        let label = match own {
            Some(own) if !used.contains(own) => Some(own.to_string()),
            Some(own) => (2..).map(|count: usize| format!("{own}-{count}")).find(is_free),
            None => (number..).map(|number| number.to_string()).find(is_free),
        };
        used.extend(label.clone());
        labels.extend(label);
    }
    labels
}
