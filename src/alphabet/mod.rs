//! What puzzles are spelt with. A `Letter` holds its own text, so no table is needed to print it.

pub(crate) mod emoji;

use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthChar;

use emoji::{is_pictograph, is_selector};

/// The longest emoji that Unicode recommends has 35 bytes.
const LONGEST: usize = 64;

/// One symbol of a puzzle: a character, or an emoji of any number of code points.
///
/// It holds its own text, and converts from and compares with a `char`.
///
/// ```
/// use cryptarith::{Letter, Puzzle};
///
/// let puzzle: Puzzle = "👍🏽 + 👍🏽 = B".parse()?;
/// let letters: Vec<Letter> = puzzle.letters().collect();
/// assert_eq!(letters[0].as_str(), "👍🏽");
/// assert_eq!(letters[0], "👍🏽".parse::<Letter>()?);
/// assert_eq!(letters[1], 'B');
/// # Ok::<(), cryptarith::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Letter(Spelt);

/// The bytes are UTF-8, with zeros after it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spelt {
    /// Files of many puzzles make millions of these, so they keep their `char` ready.
    Single(char, [u8; 4]),
    /// Two or more code points, and their length in bytes.
    Several([u8; LONGEST], u8),
}

impl Letter {
    /// How it is written.
    #[inline]
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.bytes()).unwrap_or_default()
    }

    #[inline]
    fn bytes(&self) -> &[u8] {
        match &self.0 {
            Spelt::Single(single, bytes) => &bytes[..single.len_utf8()],
            Spelt::Several(bytes, length) => &bytes[..usize::from(*length)],
        }
    }

    /// The letter as a `char`, unless it is an emoji of several code points.
    #[inline]
    pub fn as_char(&self) -> Option<char> {
        if let Spelt::Single(single, _) = self.0 { Some(single) } else { None }
    }

    /// Each character or emoji of a text.
    pub fn split(mut text: &str) -> impl Iterator<Item = Letter> + Clone {
        std::iter::from_fn(move || {
            let letter = Letter::starting(text)?;
            text = &text[letter.bytes().len()..];
            Some(letter)
        })
    }

    /// As `split`, for a text that is a list of code points.
    #[inline]
    pub(crate) fn group(mut symbols: &[char]) -> impl Iterator<Item = Letter> + Clone {
        std::iter::from_fn(move || {
            let letter = match *symbols.first()? {
                first if !is_pictograph(first) => first.into(),
                _ => Letter::emoji_starting(symbols)?,
            };
            symbols = &symbols[letter.code_points()..];
            Some(letter)
        })
    }

    #[cold]
    fn emoji_starting(symbols: &[char]) -> Option<Letter> {
        Letter::starting(&String::from_iter(symbols.iter().take(LONGEST)))
    }

    #[inline]
    fn starting(text: &str) -> Option<Letter> {
        let first = text.chars().next()?;
        if !is_pictograph(first) {
            return Some(first.into());
        }
        // A sequence that is too long to hold ends in a joiner or a tag, which the reader refuses.
        Some(Letter::holding(emoji::first(&text[..text.floor_char_boundary(LONGEST)])))
    }

    /// `text` must fit.
    fn holding(text: &str) -> Letter {
        if let Ok(single) = text.chars().exactly_one() {
            return single.into();
        }
        let mut bytes = [0; LONGEST];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Letter(Spelt::Several(bytes, text.len() as u8))
    }

    /// Its first code point, which tells what kind of symbol it is.
    #[inline]
    pub(crate) fn first(&self) -> char {
        self.as_char().or_else(|| self.as_str().chars().next()).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn code_points(&self) -> usize {
        if self.as_char().is_some() { 1 } else { self.as_str().chars().count() }
    }

    pub(crate) fn is_lowercase(self) -> bool {
        self.first().is_lowercase()
    }

    /// How many columns of a terminal it takes.
    pub(crate) fn width(&self) -> usize {
        self.as_char().map_or(2, |single| single.width().unwrap_or(1))
    }

    /// The letter with `change` made to it. An emoji only loses the selectors that say how it is drawn.
    #[inline]
    pub(crate) fn changed(self, change: impl FnOnce(char) -> char) -> Letter {
        match self.as_char() {
            Some(single) => change(single).into(),
            None => self.without_selectors(),
        }
    }

    #[cold]
    fn without_selectors(&self) -> Letter {
        Letter::holding(&self.as_str().replace(is_selector, ""))
    }
}

/// How a letter is written, as a `String`.
pub fn letter_text(letter: impl Into<Letter>) -> String {
    letter.into().as_str().into()
}

impl From<char> for Letter {
    #[inline]
    fn from(symbol: char) -> Letter {
        let mut bytes = [0; 4];
        symbol.encode_utf8(&mut bytes);
        Letter(Spelt::Single(symbol, bytes))
    }
}

impl From<Letter> for String {
    fn from(letter: Letter) -> String {
        letter.as_str().into()
    }
}

impl PartialEq<char> for Letter {
    #[inline]
    fn eq(&self, other: &char) -> bool {
        self.as_char() == Some(*other)
    }
}

/// As their texts do.
impl Ord for Letter {
    fn cmp(&self, other: &Letter) -> Ordering {
        self.bytes().cmp(other.bytes())
    }
}

impl PartialOrd for Letter {
    fn partial_cmp(&self, other: &Letter) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Extend<Letter> for String {
    fn extend<I: IntoIterator<Item = Letter>>(&mut self, letters: I) {
        for letter in letters {
            match letter.as_char() {
                Some(single) => self.push(single),
                None => self.push_str(letter.as_str()),
            }
        }
    }
}

impl FromIterator<Letter> for String {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> String {
        let mut text = String::new();
        text.extend(letters);
        text
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// In single quotes, as a `char` is shown.
impl fmt::Debug for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_char() {
            Some(single) => write!(f, "{single:?}"),
            None => write!(f, "'{self}'"),
        }
    }
}

impl Serialize for Letter {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.as_str())
    }
}
