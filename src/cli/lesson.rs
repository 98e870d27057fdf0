//! What `explain`, `hint` and `grade` share: one record, or some lines of text, for each puzzle.

use std::fmt::Write;

use clap::Args;
use cryptarith::record::{self, Conclusion, Heading};
use cryptarith::{Error, Options, Puzzle};
use serde::Serialize;

use super::batch::Batch;
use super::ending::Ending;
use super::failure::Failure;
use super::naming::worded;
use super::render::{Finding, Format, layout};
use super::{Status, style};

#[derive(Args)]
#[command(mut_arg("format", |flag| flag.help("text or json")))]
pub struct Lessons {
    #[command(flatten)]
    batch: Batch,
}

/// What is said about one puzzle.
pub trait Lesson: Serialize {
    /// The text between the puzzle and the findings.
    fn write(&self, _out: &mut String) {}

    /// The last lines. There is at least one, and the highest status among them is the command's.
    fn findings(&self) -> Vec<Finding>;
}

#[derive(Serialize)]
struct Record<'a, L> {
    #[serde(flatten)]
    heading: Heading,
    #[serde(flatten)]
    lesson: &'a L,
    notes: Vec<String>,
}

impl Lessons {
    pub fn run<L: Lesson>(
        &self,
        teach: impl Fn(&Puzzle, &Options) -> Result<L, Error> + Sync,
    ) -> Result<Status, Failure> {
        if self.batch.format() == Format::Map {
            return Err(Failure::Usage(
                "this command has no --format map; use text or json".into(),
            ));
        }
        self.batch.run(&|puzzle, options, report| {
            let lesson = teach(puzzle, options)?;
            let findings = lesson.findings();
            let subject = report.subject();
            let written = if report.format() == Format::Json {
                let heading = Heading::of(puzzle, subject.line);
                let remarks = puzzle.notes().iter().map(worded);
                let notes = remarks.collect();
                record::json(&Record { heading, lesson: &lesson, notes }) + "\n"
            } else if subject.among_many {
                format!("line {}:\n{}\n", subject.line, text(puzzle, &lesson, &findings))
            } else {
                text(puzzle, &lesson, &findings)
            };
            let worst = findings.into_iter().max_by_key(|finding| finding.status);
            let mut ending =
                Ending::new(Conclusion::default(), worst.unwrap_or(Finding::passed("", "")));
            ending.written = Some(written);
            Ok(ending)
        })
    }
}

fn text(puzzle: &Puzzle, lesson: &impl Lesson, findings: &[Finding]) -> String {
    let mut out = String::new();
    layout::unsolved(&mut out, puzzle);
    lesson.write(&mut out);
    for Finding { word, status, meaning } in findings {
        _ = writeln!(out, "{}: {meaning}", style::verdict(word, *status));
    }
    out
}

/// A limit kept the steps from being given in full.
pub fn too_hard(meaning: String) -> Finding {
    Finding { word: "too hard", status: Status::BadInput, meaning }
}
