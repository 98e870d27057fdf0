//! `cryptarith sheet`

use std::io::{IsTerminal, Write, stdout};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use cryptarith::Error;
use cryptarith::sheet::{Design, FileFormat, Sheet};

use crate::cli::console::console;
use crate::cli::failure::Failure;
use crate::cli::flags::{RuleFlags, RunFlags, choice};
use crate::cli::input::read_file;
use crate::cli::naming::worded;
use crate::cli::{Status, outputs};

#[derive(Clone, Copy, ValueEnum)]
enum SortFlag {
    Difficulty,
}

/// Turn a file of puzzles into a page to print, with the answers apart
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith sheet -f puzzles.txt --title \"Week 3\" --sort difficulty --hints 1
  cryptarith sheet -f puzzles.txt -o sheet.html --answers answers.html --explain
  cryptarith sheet -f two.txt -o two.docx --message \"my nose\" --message \"got out\"")]
pub struct MakeSheet {
    /// A puzzle, in quotes, or a file of them [default: standard input]
    puzzle: Vec<String>,
    /// Read from a file
    #[arg(short, long, value_name = "FILE", conflicts_with = "puzzle")]
    file: Option<PathBuf>,
    /// text, html, latex or docx [default: by the file's name, else text]
    #[arg(long, hide_possible_values = true, value_parser = choice::<FileFormat>())]
    format: Option<FileFormat>,
    /// Write the sheet to a file [default: standard output]
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// Write the answer key to another file
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Put the steps of each solution in the answer key
    #[arg(long, requires = "answers")]
    explain: bool,
    /// The heading
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// difficulty: the easiest first
    #[arg(long, value_name = "ORDER", hide_possible_values = true)]
    sort: Option<SortFlag>,
    /// Give away N letters of each puzzle
    #[arg(long, value_name = "N")]
    hints: Option<usize>,
    /// Spell this in digits, to be decoded; once for all puzzles, or once each
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    message: Vec<String>,
    /// A key phrase of the puzzles, for the answer key to give whole; repeatable
    #[arg(long, value_name = "PHRASE", requires = "answers")]
    key: Vec<String>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl MakeSheet {
    pub fn run(&self) -> Result<Status, Failure> {
        if self.rules.0.smallest_base {
            return Err(Failure::Usage("a sheet states its base; give it with --base".into()));
        }
        let paths: Vec<&Path> =
            self.answers.as_deref().into_iter().chain([&*self.output]).collect();
        outputs::check(self.input_path(), &paths)?;
        let options = self.run.start();
        let rules = self.rules.0.rules.clone();
        let design = self.design();
        design.check()?;
        let format = self.format(&self.output)?;
        let answers = self.answers.as_deref().map(|path| self.format(path).map(|own| (path, own)));
        let answers = answers.transpose()?;
        if self.format == Some(FileFormat::Docx)
            && paths.contains(&Path::new("-"))
            && stdout().is_terminal()
        {
            return Err(Failure::Usage(
                "a Word document is not text; name a file, as in -o sheet.docx".into(),
            ));
        }
        console().start_progress();
        let sheet = match self.input_path() {
            Some(path) => read_file(path, |input| Sheet::read(input, &rules, &design, &options))?,
            None => Sheet::read(self.puzzle.join(" ").as_bytes(), &rules, &design, &options)?,
        };
        for note in sheet.notes().iter().chain(&sheet.note_on(format)) {
            console().note(&worded(note));
        }
        let page = sheet.page_bytes(format)?;
        let page = |out: &mut dyn Write| out.write_all(&page);
        match answers {
            Some((path, format)) => {
                let key = sheet.answers_bytes(format)?;
                outputs::write(&[(&self.output, &page), (path, &|out| out.write_all(&key))])?;
            }
            None => outputs::write(&[(&self.output, &page)])?,
        }
        Ok(Status::Passed)
    }

    fn design(&self) -> Design {
        let mut design = Design::default();
        design.title = self.title.clone();
        design.easiest_first = self.sort.is_some();
        design.hints = self.hints.unwrap_or(0);
        design.explain = self.explain;
        design.messages = self.message.clone();
        design.keys = self.key.clone();
        design
    }

    /// `None` if the puzzle is an argument.
    fn input_path(&self) -> Option<&Path> {
        match (&self.file, &self.puzzle[..]) {
            (Some(path), _) => Some(path),
            (None, []) => Some(Path::new("-")),
            (None, [name]) if !name.contains(['=', '\n', ';']) => Some(Path::new(name)),
            _ => None,
        }
    }

    fn format(&self, path: &Path) -> Result<FileFormat, Error> {
        self.format.map_or_else(|| FileFormat::of_path(path), Ok)
    }
}
