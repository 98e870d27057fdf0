//! Reads the lines of a word list's file, in the form that it has.

use super::form::{self, ListForm, TELLING_LINES};
use super::gather::Gatherer;
use super::spreadsheet::is_word_heading;
use super::text::{self, fields};
use crate::error::Result;
use crate::notation::line::Line;
use crate::runtime::Watch;

/// A first line of several words is a title only above a list of at least so many single ones.
const LEAST_UNDER_A_TITLE: usize = 3;

pub(super) fn gather(contents: &str, gatherer: &mut Gatherer, watch: &Watch) -> Result<()> {
    let mut lines = text::lines(contents, watch);
    let first_lines = lines.by_ref().take(TELLING_LINES).collect::<Result<Vec<Line>>>()?;
    let form = ListForm::of(&first_lines);
    let lines = first_lines.into_iter().map(Ok).chain(lines);
    match form {
        ListForm::Plain => gather_plain(lines, gatherer, watch),
        ListForm::Hunspell => gather_stems(lines, gatherer),
        ListForm::Spreadsheet(table) => table.gather(lines, gatherer),
    }
}

fn gather_stems(lines: impl Iterator<Item = Result<Line>>, gatherer: &mut Gatherer) -> Result<()> {
    gatherer.note("this is a Hunspell dictionary, so only its stems are used: SEND, but not SENDS");
    for line in lines {
        let line = line?;
        let stem = form::hunspell_stem(&line.text);
        if stem.contains(char::is_alphabetic) {
            gatherer.take_entry(stem)?;
        }
    }
    Ok(())
}

/// What stands under the first line, which alone can show whether that is a title.
#[derive(Default)]
struct Below {
    /// A line with no words, and no comment, comes straight after the first.
    has_gap: bool,
    lines: usize,
    most_entries: usize,
    /// How many of the lines start with a capital and go on in small letters.
    capitalised: usize,
}

fn gather_plain(
    lines: impl Iterator<Item = Result<Line>>,
    gatherer: &mut Gatherer,
    watch: &Watch,
) -> Result<()> {
    let mut first = None;
    let mut below = Below::default();
    for line in lines {
        let mut line = line?;
        let length = line.text.len();
        line.cut_comment();
        if text::find_symbol(&line.text, watch, char::is_alphanumeric)?.is_none() {
            let is_comment = line.text.len() < length;
            below.has_gap |= first.is_some() && below.lines == 0 && !is_comment;
        } else if first.is_none() {
            first = Some(line);
        } else {
            below.lines += 1;
            below.most_entries = below.most_entries.max(gatherer.take(&line.text)?);
            below.capitalised += usize::from(is_capitalised(&line.text));
        }
    }
    first.map_or(Ok(()), |first| gather_first(&first, &below, gatherer))
}

fn is_capitalised(line: &str) -> bool {
    let mut letters = line.chars().filter(|symbol| symbol.is_alphabetic());
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase)
}

/// The first line is skipped if it is plainly a title. If it only may be one, a note says so.
fn gather_first(line: &Line, below: &Below, gatherer: &mut Gatherer) -> Result<()> {
    let number = line.number;
    let entries: Vec<&str> = fields(&line.text).filter(|field| !field.is_empty()).take(2).collect();
    let stands_out = below.most_entries == 1 && !line.text.contains(':');
    let (is_title, doubt) = match entries[..] {
        [only] if stands_out && is_word_heading(only) => {
            let differs = is_capitalised(only) && below.capitalised * 2 < below.lines;
            (differs, format!("{only} on line {number} is used as a word"))
        }
        [_, _] if stands_out => {
            let is_set_off = below.has_gap && below.lines >= LEAST_UNDER_A_TITLE;
            (is_set_off, format!("only line {number} has several words: its words are used"))
        }
        _ => return gatherer.take(&line.text).map(drop),
    };
    if is_title {
        gatherer.note(format!("line {number} is skipped as a title"));
        return Ok(());
    }
    gatherer.note(format!("{doubt}; if it is a title, start it with #"));
    gatherer.take(&line.text).map(drop)
}
