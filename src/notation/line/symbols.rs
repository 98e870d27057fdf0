//! The plain forms of users' characters, and which of them make words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::alphabet::emoji::is_pictograph;
use crate::puzzle::letter::{is_letter, narrow};
use crate::puzzle::{Letter, Rules};

/// One spelling for the many ways to type a space, a minus sign, an apostrophe, a bar or a box.
#[inline]
pub(crate) fn plain(symbol: char) -> char {
    if symbol.is_ascii() {
        return symbol;
    }
    match narrow(symbol) {
        '‐'..='―' | '−' | '﹣' | '➖' => '-',
        '➕' => '+',
        '➗' => '÷',
        '🟰' => '=',
        '❓' | '❔' => '?',
        '∶' => ':',
        '‘' | '’' | 'ʼ' | '′' => '\'',
        '✕' | '⨯' | '✖' => '×',
        '│' | '⟌' => '|',
        '∗' => '*',
        '☐' | '▢' | '⬜' => '□',
        other if !other.is_ascii() && other.is_whitespace() => ' ',
        other => other,
    }
}

/// Whether a character can be part of a word in every notation.
#[inline]
pub(crate) fn is_symbol(symbol: char, rules: &Rules) -> bool {
    symbol.is_ascii_alphanumeric()
        || (!symbol.is_ascii() && (is_letter(symbol) || is_pictograph(symbol)))
        || rules.is_blank(symbol)
}

/// How many of the first `chars` are symbols. An emoji counts with all of its code points.
#[inline]
pub(crate) fn word_length(chars: &[char], rules: &Rules) -> usize {
    let mut length = chars.iter().take_while(|symbol| symbol.is_ascii_alphanumeric()).count();
    while let Some(&next) = chars.get(length).filter(|&&next| is_symbol(next, rules)) {
        length +=
            if is_pictograph(next) { first_symbol(&chars[length..]).code_points() } else { 1 };
    }
    length
}

/// The character or emoji that starts `chars`.
pub(crate) fn first_symbol(chars: &[char]) -> Letter {
    Letter::group(chars).next().unwrap_or(' '.into())
}

/// The start of a text that a message quotes.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 120;
    let text = text.trim();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

pub(crate) const NOT_TEXT: &str =
    "this is not Unicode text; save the file as UTF-8, or as UTF-16 with a byte-order mark";

/// Whether a character is what decoding leaves of bytes that are not Unicode text.
pub(crate) fn is_undecoded(symbol: char) -> bool {
    matches!(symbol, '\0' | char::REPLACEMENT_CHARACTER)
}

pub(crate) fn stray(symbol: char) -> String {
    if is_undecoded(symbol) { NOT_TEXT.into() } else { format!("unexpected character {symbol:?}") }
}

fn is_invisible(symbol: char) -> bool {
    matches!(
        symbol,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{20E3}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}'
    )
}

/// Composes letters. Outside emoji, drops the characters that nobody can see and the frames of keycaps.
pub(crate) fn normalise(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let mut widened = String::with_capacity(text.len());
    let mut letters = Letter::split(text).peekable();
    while let Some(letter) = letters.next() {
        let Some(symbol) = letter.as_char() else {
            widened.push_str(letter.as_str());
            continue;
        };
        match symbol {
            // This joins what cannot be one letter. It stays, so that the puzzle is refused.
            '\u{200D}' if letters.peek().is_some_and(|next| is_pictograph(next.first())) => {
                widened.push(symbol)
            }
            _ if is_invisible(symbol) => {}
            // Half-width kana must be widened first, or their voicing marks would not compose.
            '｡'..='ﾟ' => widened.extend(symbol.nfkd()),
            // Likewise a full-width letter must be narrowed to compose with a mark.
            _ if is_combining_mark(symbol) => {
                if let Some(marked) = widened.pop() {
                    widened.push(narrow(marked));
                }
                widened.push(symbol);
            }
            _ => widened.push(symbol),
        }
    }
    widened.nfc().collect()
}
