//! Where puzzles come from: the argument, a file, or standard input.

use std::collections::VecDeque;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use cryptarith::{Entry, Options, Puzzle, Reader, Rules, Source};

use super::console::console;
use super::failure::Failure;
use super::flags::RuleFlags;
use super::input::{Gauge, Input};
use super::naming::worded;
use super::style::excerpt;

const MOST_TITLES_AHEAD: usize = 64;

#[derive(Args)]
pub struct InputFlags {
    /// The puzzle, in quotes [default: standard input]
    puzzle: Vec<String>,
    /// Read from a file
    #[arg(short, long, value_name = "FILE", conflicts_with = "puzzle")]
    file: Option<PathBuf>,
}

pub fn title_note(line: usize, text: &str) -> String {
    format!("line {line} is skipped as a title: {}", excerpt(text))
}

impl InputFlags {
    fn input(&self) -> Result<Input, Failure> {
        let argument = self.puzzle.join(" ");
        match self.path() {
            Some(path) => Input::open(path),
            None if Path::new(&argument).is_file() && !argument.contains('=') => {
                Err(Failure::Usage(format!("{argument} is a file; read it with -f")))
            }
            None => Ok(Input::new(Cursor::new(argument), Some(0))),
        }
    }

    /// The file that is read, or `-` for standard input. `None` if the puzzle is an argument.
    pub fn path(&self) -> Option<&Path> {
        let is_standard = self.puzzle.is_empty() || self.puzzle == ["-"];
        self.file.as_deref().or(if is_standard { Some(Path::new("-")) } else { None })
    }

    pub fn open(&self, rules: &Rules) -> Result<Puzzles, Failure> {
        let input = self.input()?;
        let gauge = input.gauge.clone();
        Ok(Puzzles { reader: Reader::new(input, rules), ahead: VecDeque::new(), gauge })
    }

    /// Every puzzle, with its line. The first that cannot be read is the error.
    pub fn all_puzzles(
        &self,
        rules: &RuleFlags,
        options: &Options,
    ) -> Result<Vec<(usize, Puzzle)>, Failure> {
        let mut puzzles = self.open(&rules.0.rules)?;
        let first = puzzles.first()?;
        let sources = std::iter::once(first).chain(std::iter::from_fn(|| puzzles.next_puzzle()));
        sources
            .map(|source| Ok((source.line(), rules.parse(&source, &mut options.clone())?)))
            .collect()
    }

    /// For the commands that take exactly one puzzle.
    pub fn one_puzzle(&self, rules: &RuleFlags, options: &Options) -> Result<Puzzle, Failure> {
        let mut puzzles = self.open(&rules.0.rules)?;
        let puzzle = rules.parse(&puzzles.first()?, &mut options.clone())?;
        if let Some(second) = puzzles.next_puzzle() {
            second.parse()?;
            return Err(Failure::Usage(format!(
                "this command takes one puzzle, but another starts on line {} (if they are one \
                 system, use --system)",
                second.line()
            )));
        }
        for note in puzzle.notes() {
            console().note(&worded(note));
        }
        Ok(puzzle)
    }
}

/// The entries of the input, with a way to look ahead.
pub struct Puzzles {
    reader: Reader<Input>,
    ahead: VecDeque<Entry>,
    gauge: Arc<Gauge>,
}

impl Puzzles {
    pub fn gauge(&self) -> Arc<Gauge> {
        self.gauge.clone()
    }

    /// Whether reading on may have to wait for whoever writes the input.
    pub fn is_stream(&self) -> bool {
        self.gauge.size.is_none()
    }

    pub fn first(&mut self) -> Result<Source, Failure> {
        let why = "the input holds no puzzle; one looks like \"SEND + MORE = MONEY\"";
        self.next_puzzle().ok_or_else(|| Failure::Usage(why.into()))
    }

    pub fn put_back(&mut self, source: Source) {
        self.ahead.push_front(Entry::Puzzle(source));
    }

    /// Whether another puzzle has come already. It never waits.
    pub fn has_read_another(&self) -> bool {
        self.reader.has_more()
    }

    /// Reads on as far as it takes to know, or until many titles have come.
    pub fn has_another(&mut self) -> bool {
        while !self.reader.has_more() && self.ahead.len() < MOST_TITLES_AHEAD {
            let Some(entry) = self.reader.next() else { return false };
            let is_puzzle = matches!(entry, Entry::Puzzle(_));
            self.ahead.push_back(entry);
            if is_puzzle {
                break;
            }
        }
        true
    }

    fn next_puzzle(&mut self) -> Option<Source> {
        loop {
            match self.next()? {
                Entry::Puzzle(source) => return Some(source),
                Entry::Title { line, text, .. } => console().note(&title_note(line, &text)),
                _ => {}
            }
        }
    }
}

impl Iterator for Puzzles {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        self.ahead.pop_front().or_else(|| self.reader.next())
    }
}
