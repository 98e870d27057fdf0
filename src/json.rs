//! JSON with more characters escaped than the standard asks, so that users' text stays text.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

struct Escaping {
    /// It picks no printable ASCII but the space.
    escapes: fn(char) -> bool,
    escapes_space: bool,
}

impl Formatter for Escaping {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let is_plain = |byte: u8| byte.is_ascii_graphic() || (byte == b' ' && !self.escapes_space);
        // This looks at many bytes at a time, since it never stops early.
        if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            return out.write_all(text.as_bytes());
        }
        let mut rest = text;
        while let Some((at, symbol)) = rest.char_indices().find(|&(_, one)| (self.escapes)(one)) {
            out.write_all(&rest.as_bytes()[..at])?;
            for unit in symbol.encode_utf16(&mut [0; 2]) {
                write!(out, "\\u{unit:04x}")?;
            }
            rest = &rest[at + symbol.len_utf8()..];
        }
        out.write_all(rest.as_bytes())
    }
}

/// `value` on one line, with each character that `escapes` picks written as `\uXXXX`.
pub(crate) fn escaped(value: &impl Serialize, escapes: fn(char) -> bool) -> String {
    let mut bytes = Vec::with_capacity(256);
    let escaping = Escaping { escapes, escapes_space: escapes(' ') };
    // Memory takes any bytes, and the records have nothing that JSON cannot hold.
    _ = value.serialize(&mut Serializer::with_formatter(&mut bytes, escaping));
    String::from_utf8(bytes).unwrap_or_default()
}

/// Whether a character could move a terminal's cursor, start an escape sequence, or reorder a line.
pub fn is_unsafe(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// A record as one line of JSON, in which every [unsafe](is_unsafe) character is escaped.
pub fn json(record: &impl Serialize) -> String {
    escaped(record, is_unsafe)
}

/// Writes pairs as an object, in their order.
pub(crate) fn as_map<K: Serialize, V: Serialize, S: serde::Serializer>(
    pairs: &[(K, V)],
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}
