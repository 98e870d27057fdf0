//! The text of a word list: its lines, entries and capitals.
//!
//! A whole list may stand on one line, or even be one entry. So whatever is slow for each character
//! is done a piece at a time, with a check of the watch between pieces.

use std::io::{ErrorKind, Read};

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};
use crate::limits;
use crate::notation::line::{Line, NOT_TEXT, decoded, is_undecoded, normalise, plain};
use crate::puzzle::letter::capital;
use crate::runtime::{Ticker, Watch};

const PIECE_BYTES: usize = 1 << 16;

/// All of the input, decoded. What is not Unicode text becomes the replacement character.
pub(crate) fn read(mut input: impl Read, watch: &Watch) -> Result<String> {
    let failed = |error| Error::io("read the input", error);
    let mut bytes = Vec::new();
    let mut piece = vec![0; PIECE_BYTES];
    loop {
        watch.check()?;
        match input.read(&mut piece) {
            Ok(0) => break,
            Ok(length) => bytes.extend_from_slice(&piece[..length]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(failed(error)),
        }
        limits::LIST_BYTES.check(bytes.len())?;
    }
    let mut text = Vec::with_capacity(bytes.len());
    decoded(&bytes[..]).read_to_end(&mut text).map_err(failed)?;
    watch.check()?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// The normalised lines of a text with any line ends.
pub(super) fn lines(text: &str, watch: &Watch) -> impl Iterator<Item = Result<Line>> {
    let mut ticker = Ticker::new(watch);
    // `lines` knows of LF and CR LF, but not of CR alone.
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).map(move |(number, line)| {
        ticker.advance(1 + line.len())?;
        let line = Line::new(number, normalised(line, watch)?);
        // A comment may be in any encoding.
        match line.text.chars().take_while(|&symbol| symbol != '#').position(is_undecoded) {
            Some(index) => Err(line.error(index, NOT_TEXT)),
            None => Ok(line),
        }
    })
}

/// The lines of a file that has one entry on each, without comments and empty lines.
pub(in crate::find) fn entry_lines(input: impl Read, watch: &Watch) -> Result<Vec<Line>> {
    let contents = read(input, watch)?;
    let mut entries = Vec::new();
    for line in lines(&contents, watch) {
        let mut line = line?;
        line.cut_comment();
        line.trim_end();
        if line.text.contains(char::is_alphanumeric) {
            entries.push(line);
            limits::LISTED_LINES.check(entries.len())?;
        }
    }
    Ok(entries)
}

fn is_separator(symbol: char) -> bool {
    matches!(plain(symbol), ',' | ';' | '、') || symbol.is_whitespace()
}

/// What stands between the separators, without its punctuation. Some of these may be empty.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).map(unpunctuated)
}

/// Drops the quotes or brackets round a word, and the mark that ends a sentence.
fn unpunctuated(field: &str) -> &str {
    let field = field.trim_start_matches(|symbol| "\"“„«([{*¿¡".contains(symbol));
    let field = field.trim_end_matches(|symbol| "\"“”»)]}*.!?…。".contains(symbol));
    // A quote at one end only is an apostrophe, as in `'tis`.
    let quoted = field.strip_prefix(['\'', '‘']).and_then(|rest| rest.strip_suffix(['\'', '’']));
    quoted.unwrap_or(field)
}

/// Parts `Inner planets: venus, mars` into its heading and its list.
pub(super) fn split_heading(line: &str) -> (Option<&str>, &str) {
    let Some((heading, listed)) = line.split_once([':', '：']) else { return (None, line) };
    let is_in_list = heading.contains([',', ';']) && listed.contains(char::is_alphabetic);
    // As in a word with its count, or a web address.
    let is_in_entry = listed.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '/');
    if is_in_list || is_in_entry { (None, line) } else { (Some(heading.trim()), listed) }
}

/// What stands before and after the `and` of `sun, moon and star`.
pub(super) fn without_conjunction(line: &str) -> [&str; 2] {
    let last_item = line.rsplit_once(',').map_or("", |(_, item)| item);
    let around = [" and ", " or "].iter().find_map(|word| last_item.split_once(word));
    match around {
        Some((before, after)) if after.contains(char::is_alphabetic) => {
            [&line[..line.len() - last_item.len() + before.len()], after]
        }
        _ => [line, ""],
    }
}

/// A word in the form that lists hold.
pub(in crate::find) fn capitals(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_uppercase();
    }
    let capital = |symbol| capital(plain(symbol));
    // A capital may compose with a mark that its small letter does not compose with.
    word.chars().map(capital).nfc().map(capital).collect()
}

pub(super) fn normalised(text: &str, watch: &Watch) -> Result<String> {
    converted(text, watch, normalise)
}

/// `convert(text)`, a piece at a time.
pub(super) fn converted(text: &str, watch: &Watch, convert: fn(&str) -> String) -> Result<String> {
    let (first, mut rest) = split_piece(text);
    let mut whole = convert(first);
    while !rest.is_empty() {
        watch.check()?;
        let piece;
        (piece, rest) = split_piece(rest);
        whole.push_str(&convert(piece));
    }
    Ok(whole)
}

/// The first character that is `wanted`, looked for a piece at a time.
pub(super) fn find_symbol(
    mut text: &str,
    watch: &Watch,
    wanted: impl Fn(char) -> bool,
) -> Result<Option<char>> {
    loop {
        let (piece, rest) = split_piece(text);
        let found = piece.chars().find(|&symbol| wanted(symbol));
        if found.is_some() || rest.is_empty() {
            return Ok(found);
        }
        watch.check()?;
        text = rest;
    }
}

/// The first piece of a text, and the rest. The cut comes before a separator, so that it parts no
/// letter from its marks. Where there is none, the entry is far too long to be a word.
fn split_piece(text: &str) -> (&str, &str) {
    if text.len() <= PIECE_BYTES {
        return (text, "");
    }
    let longest = text.floor_char_boundary(PIECE_BYTES);
    let separator = text[..longest].rfind(is_separator).filter(|&at| at > 0);
    text.split_at(separator.unwrap_or(longest))
}
