//! Bytes from a file or standard input, with a gauge for the progress line.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use cryptarith::Error;

use super::console::console;
use super::failure::Failure;
use super::shell::END_OF_INPUT;

/// A stream of bytes that knows how much of it has been read.
pub struct Input {
    bytes: Box<dyn Read + Send>,
    pub gauge: Arc<Gauge>,
}

#[derive(Default)]
pub struct Gauge {
    read: AtomicU64,
    /// `None` for a pipe or terminal.
    pub size: Option<u64>,
}

impl Gauge {
    pub fn done(&self) -> Option<f64> {
        let size = self.size.filter(|&size| size > 0)?;
        Some(self.read.load(Ordering::Relaxed) as f64 / size as f64)
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.gauge.read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl Input {
    pub fn new(bytes: impl Read + Send + 'static, size: Option<u64>) -> Input {
        Input { bytes: Box::new(bytes), gauge: Arc::new(Gauge { size, ..Gauge::default() }) }
    }

    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Input, Failure> {
        if path == "-" {
            if io::stdin().is_terminal() {
                console().note(&format!("type or paste the input, and end it with {END_OF_INPUT}"));
            }
            return Ok(Input::new(io::stdin(), None));
        }
        let unreadable = |error| Failure::unreadable(path.display(), error);
        let file = File::open(path).map_err(unreadable)?;
        let about = file.metadata().map_err(unreadable)?;
        if about.is_dir() {
            return Err(Failure::unreadable(path.display(), "it is a folder"));
        }
        Ok(Input::new(file, Some(about.len()).filter(|_| about.is_file())))
    }
}

/// Reads a whole file with `parse`, and names the file in any error.
pub fn read_file<T>(
    path: &Path,
    parse: impl FnOnce(Input) -> Result<T, Error>,
) -> Result<T, Failure> {
    let name = if path == "-" { "standard input".into() } else { path.display().to_string() };
    parse(Input::open(path)?).map_err(|error| Failure::InFile(name, error))
}
