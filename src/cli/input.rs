//! Where puzzles come from: the argument, a file, or standard input.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use clap::Args;
use cryptarith::{Entry, Error, Puzzle, Reader, Rules, Source};

use super::console::console;
use super::failure::Failure;
use super::style::excerpt;

#[derive(Args)]
pub struct InputFlags {
    /// The puzzle, in quotes [default: standard input]
    puzzle: Vec<String>,
    /// Read from a file
    #[arg(short, long, value_name = "FILE", conflicts_with = "puzzle")]
    file: Option<PathBuf>,
}

/// A stream of bytes that knows how much of it has been read.
pub struct Input {
    bytes: Box<dyn Read + Send>,
    gauge: Arc<Gauge>,
}

#[derive(Default)]
pub struct Gauge {
    read: AtomicU64,
    /// 0 if it is not known.
    size: u64,
}

impl Gauge {
    pub fn done(&self) -> Option<f64> {
        (self.size > 0).then(|| self.read.load(Ordering::Relaxed) as f64 / self.size as f64)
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
    fn new(bytes: impl Read + Send + 'static, size: u64) -> Input {
        Input { bytes: Box::new(bytes), gauge: Arc::new(Gauge { size, ..Gauge::default() }) }
    }

    /// `-` is standard input.
    fn open(path: &Path) -> Result<Input, Failure> {
        if path == "-" {
            if io::stdin().is_terminal() {
                console().note("type or paste the input, and end it with Ctrl-D");
            }
            return Ok(Input::new(io::stdin(), 0));
        }
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?, file)));
        match opened.map_err(|error| Failure::unreadable(path.display(), error))? {
            (about, _) if about.is_dir() => {
                Err(Failure::unreadable(path.display(), "it is a folder"))
            }
            (about, file) => Ok(Input::new(file, about.len())),
        }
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

pub fn title_note(line: usize, text: &str) -> String {
    format!("line {line} is skipped as a title: {}", excerpt(text))
}

impl InputFlags {
    /// A reader that has just given out its first puzzle.
    pub fn start(&self, rules: &Rules) -> Result<(Source, Reader<Input>, Arc<Gauge>), Failure> {
        let argument = self.puzzle.join(" ");
        let input = match &self.file {
            Some(path) => Input::open(path)?,
            None if self.puzzle.is_empty() || argument == "-" => Input::open(Path::new("-"))?,
            None if Path::new(&argument).is_file() && !argument.contains('=') => {
                return Err(Failure::Usage(format!("{argument} is a file; read it with -f")));
            }
            None => Input::new(Cursor::new(argument), 0),
        };
        let gauge = input.gauge.clone();
        let mut reader = Reader::new(input, rules);
        let why = "the input holds no puzzle; one looks like \"SEND + MORE = MONEY\"";
        let first = next_puzzle(&mut reader).ok_or_else(|| Failure::Usage(why.into()))?;
        Ok((first, reader, gauge))
    }

    /// For the commands that take exactly one puzzle.
    pub fn one_puzzle(&self, rules: &Rules) -> Result<Puzzle, Failure> {
        let (first, mut reader, _) = self.start(rules)?;
        let puzzle = first.parse()?;
        if let Some(second) = next_puzzle(&mut reader) {
            return Err(Failure::Usage(format!(
                "this command takes one puzzle, but another starts on line {} (if they are one \
                 system, use --system)",
                second.line()
            )));
        }
        puzzle.notes().iter().for_each(|note| console().note(note));
        Ok(puzzle)
    }
}

fn next_puzzle(reader: &mut Reader<Input>) -> Option<Source> {
    reader.find_map(|entry| match entry {
        Entry::Puzzle(source) => Some(source),
        Entry::Title { line, text, .. } => {
            console().note(&title_note(line, &text));
            None
        }
        _ => None,
    })
}
