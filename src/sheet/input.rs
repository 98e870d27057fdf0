//! Reads the puzzles of a sheet.

use std::io::Read;

use crate::error::Result;
use crate::find::whole_text;
use crate::limits;
use crate::message::Message;
use crate::notation::line::excerpt;
use crate::notation::{Entry, Reader};
use crate::puzzle::{Puzzle, Rules};
use crate::runtime::Watch;

pub(super) struct Submitted {
    pub puzzle: Puzzle,
    /// How a message refers to it.
    pub place: String,
    /// What its caption says of the key, such as `Two words`.
    pub key_words: Option<String>,
}

pub(super) fn read(
    input: impl Read,
    rules: &Rules,
    notes: &mut Vec<Message>,
    watch: &Watch,
) -> Result<Vec<Submitted>> {
    let text = whole_text(input, watch)?;
    let mut submitted = Vec::new();
    let mut spans = Vec::new();
    for entry in Reader::new(text.as_bytes(), rules) {
        watch.check()?;
        match entry {
            Entry::Title { line, text } => {
                notes.push(format!("line {line} is skipped as a title: {}", excerpt(&text)).into());
            }
            Entry::Puzzle(source) => {
                let first = source.line();
                let place = format!("line {first}");
                let puzzle = source.parse().map_err(|error| match error.place() {
                    Some(_) => error,
                    None => error.within(&*place),
                })?;
                spans.push(first..first + source.text().lines().count());
                submitted.push(Submitted { puzzle, place, key_words: None });
                limits::SHEET_PUZZLES.check(submitted.len())?;
            }
        }
    }
    // The number of words has no bearing on a puzzle, so a `Puzzle` does not hold it.
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let Some(words) = key_words(line) else { continue };
        let started = spans.partition_point(|span| span.start <= number);
        let is_for_last = started > 0
            && (spans[started - 1].contains(&number) || line.trim_start().starts_with('('));
        let owner = if is_for_last { started - 1 } else { started };
        if let Some(one) = submitted.get_mut(owner) {
            one.key_words.get_or_insert(words);
        }
    }
    Ok(submitted)
}

/// The `Two words` of a caption such as `(Two words, 1-0)`, if the line has just one.
fn key_words(line: &str) -> Option<String> {
    let line = line.split('#').next()?;
    let mut counts = Vec::new();
    for bracket in line.split('(').skip(1) {
        let Some((inside, _)) = bracket.split_once(')') else { continue };
        for part in inside.split([',', ';', '.']) {
            let mut words = part.split_whitespace();
            if let (Some(count), Some(noun)) = (words.next(), words.next())
                && matches!(noun.to_lowercase().as_str(), "word" | "words")
            {
                counts.push(format!("{count} {noun}"));
            }
        }
    }
    counts.dedup();
    if counts.len() == 1 { counts.pop() } else { None }
}
