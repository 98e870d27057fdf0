//! Symbols and emoji as letters.
//!
//! A letter is one `char`, and an emoji may be several code points. So each such emoji is interned:
//! for the life of the process, one private-use character stands in for it. `join` puts the
//! stand-ins into a text that is read, and `whole` takes them out of one that is written.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

const FIRST_STAND_IN: u32 = 0xF0000;
/// Unicode recommends fewer than 5,000 sequences, of at most 35 bytes.
const MOST_STAND_INS: usize = 65_000;
const LONGEST_EMOJI: usize = 64;
/// For an emoji past those bounds. It is no letter, so its puzzle is refused.
const REFUSED: char = '\u{10FFFD}';
const JOINER: char = '\u{200D}';

struct Interned {
    text: String,
    /// The letter for the same emoji without variation selectors.
    bare: char,
}

struct Table {
    emoji: Vec<Interned>,
    stand_ins: BTreeMap<String, char>,
}

fn table() -> MutexGuard<'static, Table> {
    static TABLE: Mutex<Table> =
        Mutex::new(Table { emoji: Vec::new(), stand_ins: BTreeMap::new() });
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Table {
    fn letter(&mut self, text: &str) -> char {
        if let Ok(single) = text.chars().exactly_one() {
            return single;
        }
        if let Some(&known) = self.stand_ins.get(text) {
            return known;
        }
        if text.len() > LONGEST_EMOJI || self.emoji.len() >= MOST_STAND_INS {
            return REFUSED;
        }
        let bare = text.contains(is_selector).then(|| self.letter(&text.replace(is_selector, "")));
        let letter = char::from_u32(FIRST_STAND_IN + self.emoji.len() as u32).unwrap_or(REFUSED);
        self.emoji.push(Interned { text: text.into(), bare: bare.unwrap_or(letter) });
        self.stand_ins.insert(text.into(), letter);
        letter
    }
}

fn look_up<T>(symbol: char, part: impl FnOnce(&Interned) -> T) -> Option<T> {
    let index = u32::from(symbol).checked_sub(FIRST_STAND_IN)?;
    table().emoji.get(index as usize).map(part)
}

/// Shapes, suits, dingbats and emoji, less those that are read as operators or blanks.
pub(crate) fn is_pictograph(symbol: char) -> bool {
    match symbol {
        ..'∆' => false,
        '□' | '▢' | '☐' | '⬜' | '✕' | '✖' | '➕' | '➖' | '➗' | '🟰' | '❓' | '❔' => {
            false
        }
        // After an equation these mark it as right or wrong.
        '✓' | '✔' | '✅' | '✗' | '✘' | '❌' => false,
        '∆' | '∇' | '⌚' | '⌛' | '⏩'..='⏺' | '■'..='❧' | '➰' | '➿' | '⬒'..='⭙' => {
            true
        }
        '\u{1F000}'..='\u{1F0FF}' | '\u{1F170}'..='\u{1FAFF}' => true,
        _ => look_up(symbol, |_| ()).is_some(),
    }
}

fn is_selector(symbol: char) -> bool {
    matches!(symbol, '\u{FE0E}' | '\u{FE0F}')
}

fn is_modifier(symbol: char) -> bool {
    let is_skin_tone = matches!(symbol, '\u{1F3FB}'..='\u{1F3FF}');
    let is_tag = matches!(symbol, '\u{E0020}'..='\u{E007F}');
    is_selector(symbol) || is_skin_tone || is_tag
}

fn is_half_of_flag(symbol: char) -> bool {
    matches!(symbol, '\u{1F1E6}'..='\u{1F1FF}')
}

/// The length in bytes of the emoji that starts `text`, by the grammar of Unicode's TS #51.
fn emoji_length(text: &str) -> usize {
    let mut rest = text.chars();
    let mut last = rest.next();
    let mut is_flag_open = last.is_some_and(is_half_of_flag);
    while let Some(next) = rest.clone().next() {
        let is_joined = last == Some(JOINER) && !next.is_ascii();
        let joins = next == JOINER && rest.clone().nth(1).is_some_and(|after| after >= '←');
        if !(is_modifier(next) || is_joined || joins || (is_flag_open && is_half_of_flag(next))) {
            break;
        }
        is_flag_open = false;
        last = rest.next();
    }
    text.len() - rest.as_str().len()
}

/// The text with one character for each emoji.
pub(crate) fn join(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find(|symbol| is_pictograph(symbol) && !is_stand_in(symbol)) {
        let end = start + emoji_length(&rest[start..]);
        joined.push_str(&rest[..start]);
        joined.push(table().letter(&rest[start..end]));
        rest = &rest[end..];
    }
    joined + rest
}

fn is_stand_in(symbol: char) -> bool {
    u32::from(symbol) >= FIRST_STAND_IN
}

/// Undoes `join`.
pub(crate) fn whole(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(is_stand_in) {
        return text.into();
    }
    text.chars().map(letter_text).collect::<String>().into()
}

/// As `whole`, for a text that is no longer needed.
pub(crate) fn into_whole(text: String) -> String {
    match whole(&text) {
        Cow::Borrowed(_) => text,
        Cow::Owned(whole) => whole,
    }
}

/// One form for an emoji with and without the selectors that only say how it is drawn.
#[inline]
pub(crate) fn bare(symbol: char) -> char {
    if is_stand_in(symbol) { look_up(symbol, |emoji| emoji.bare).unwrap_or(symbol) } else { symbol }
}

/// How many columns of a terminal a character takes.
pub(crate) fn width(symbol: char) -> usize {
    if is_stand_in(symbol) { 2 } else { symbol.width().unwrap_or(1) }
}

/// How a letter is written.
///
/// That is the letter itself, except for an emoji of several code points, such as one with a skin
/// tone. Its `char` is a private-use stand-in, which has a meaning only in this process.
///
/// ```
/// let puzzle: cryptarith::Puzzle = "👍🏽 + 👍🏽 = 👍".parse()?;
/// let letters: Vec<String> = puzzle.letters().map(cryptarith::letter_text).collect();
/// assert_eq!(letters, ["👍🏽", "👍"]);
/// assert_eq!(puzzle.letters().next(), cryptarith::letter_from("👍🏽"));
/// # Ok::<(), cryptarith::Error>(())
/// ```
pub fn letter_text(letter: char) -> String {
    look_up(letter, |emoji| emoji.text.clone()).unwrap_or_else(|| letter.into())
}

/// The `char` for a text that is one character or one emoji. It undoes [`letter_text`].
pub fn letter_from(text: &str) -> Option<char> {
    join(text).chars().exactly_one().ok()
}
