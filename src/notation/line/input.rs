//! From bytes to numbered lines.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Line, normalise};
use crate::error::{Error, Result};
use crate::limits::Limit;

pub(crate) type Decoded<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

/// A file's bytes as UTF-8. A byte-order mark may say that they are UTF-16.
pub(crate) fn decoded<R: Read>(input: R) -> Decoded<R> {
    BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(input))
}

/// The normalised lines of a UTF-8 text with any line ends. It ends after an error.
pub(crate) struct Lines<R> {
    input: R,
    longest: Limit,
    bytes: Vec<u8>,
    number: usize,
    /// The last line ended in `\r`, so a `\n` that follows is part of that line end.
    after_return: bool,
    /// Some of the next line has arrived already.
    is_next_at_hand: bool,
    exhausted: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R, longest: Limit) -> Self {
        Lines {
            input,
            longest,
            bytes: vec![],
            number: 0,
            after_return: false,
            is_next_at_hand: false,
            exhausted: false,
        }
    }

    /// The number of the line last read.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether it is known, without reading, that no line follows.
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// Whether the next line can be read without waiting for whoever writes the input.
    pub fn is_next_at_hand(&self) -> bool {
        self.is_next_at_hand
    }

    /// Fills `bytes` with the next line. False at the end of the input.
    fn read(&mut self) -> Result<bool> {
        self.bytes.clear();
        loop {
            let available = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other.map_err(|error| Error::io("read the input", error))?,
            };
            if available.is_empty() {
                self.exhausted = true;
                return Ok(!self.bytes.is_empty());
            }
            if std::mem::take(&mut self.after_return) && available[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = available.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let taken = end.unwrap_or(available.len());
            self.bytes.extend_from_slice(&available[..taken]);
            self.after_return = available.get(taken) == Some(&b'\r');
            self.is_next_at_hand = !matches!(&available[taken..], [] | [_] | b"\r\n");
            self.input.consume(taken + usize::from(end.is_some()));
            self.longest.check(self.bytes.len())?;
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        if self.exhausted {
            return None;
        }
        self.number += 1;
        match self.read() {
            Ok(true) => {
                let text = match str::from_utf8(&self.bytes) {
                    Ok(text) => normalise(text),
                    Err(_) => normalise(&String::from_utf8_lossy(&self.bytes)),
                };
                Some(Ok(Line::new(self.number, text)))
            }
            Ok(false) => None,
            Err(error) => {
                self.exhausted = true;
                Some(Err(error))
            }
        }
    }
}
