//! JSON with more characters escaped than the standard asks, so that users' text stays text.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::puzzle::emoji;

/// Escapes the characters that its function picks. It picks no printable ASCII but the space.
struct Escaping(fn(char) -> bool);

impl Formatter for Escaping {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let text = emoji::whole(text);
        let mut rest = &*text;
        while let Some((at, symbol)) = rest.char_indices().find(|&(_, symbol)| self.0(symbol)) {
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
    // Memory takes any bytes, and the records have nothing that JSON cannot hold.
    _ = value.serialize(&mut Serializer::with_formatter(&mut bytes, Escaping(escapes)));
    String::from_utf8(bytes).unwrap_or_default()
}
