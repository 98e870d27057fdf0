//! Streams the puzzles of a file.

use std::collections::VecDeque;
use std::io::Read;

use super::line::{Decoded, decoded};
use super::passages::Passages;
use super::source::Source;
use crate::puzzle::Rules;

/// What a [`Reader`] finds in a text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A puzzle, or something that was meant to be one.
    Puzzle(Source),
    /// A line that is left out as harmless, such as a title. [`Puzzle::ignored`](crate::Puzzle::ignored) has it too.
    #[non_exhaustive]
    Title {
        /// Its number, from 1.
        line: usize,
        /// What it says.
        text: String,
    },
}

/// Streams the puzzles of a file in UTF-8, or in UTF-16 with a byte-order mark.
///
/// A puzzle is given out when the next one starts or the input ends, since a caption might still
/// follow. A JSON object takes no caption after it, and is given out as soon as its last line is read.
///
/// ```
/// use cryptarith::{Entry, Reader, Rules};
///
/// let (text, rules) = ("Two old sums\n\nA + A = B\nTO + GO = OUT\n", Rules::default());
/// let mut lines = Vec::new();
/// for entry in Reader::new(text.as_bytes(), &rules) {
///     if let Entry::Puzzle(source) = entry {
///         source.parse()?;
///         lines.push(source.line());
///     }
/// }
/// assert_eq!(lines, [3, 4]);
/// # Ok::<(), cryptarith::Error>(())
/// ```
pub struct Reader<R> {
    passages: Passages<Decoded<R>>,
    /// Those of the last passage that have not been given out.
    entries: VecDeque<Entry>,
}

impl<R: Read> Reader<R> {
    /// `rules` apply to every puzzle of the text.
    pub fn new(input: R, rules: &Rules) -> Self {
        Reader { passages: Passages::new(decoded(input), rules), entries: VecDeque::new() }
    }

    /// True if another puzzle has been read already. It reads nothing, so it never waits.
    pub fn has_more(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry, Entry::Puzzle(_)))
            || self.passages.has_more()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.entries.is_empty() {
            let mut passage = self.passages.next()?;
            let mut titles = std::mem::take(&mut passage.titles).into_iter().peekable();
            let title = |(line, text)| Entry::Title { line, text };
            for source in Source::all_in(passage, &self.passages.rules) {
                while let Some(above) = titles.next_if(|&(line, _)| line <= source.line()) {
                    self.entries.push_back(title(above));
                }
                self.entries.push_back(Entry::Puzzle(source));
            }
            self.entries.extend(titles.map(title));
        }
        self.entries.pop_front()
    }
}
