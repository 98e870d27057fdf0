//! One object for each puzzle. Its records are joined as they come, so that solutions can stream.

use cryptarith::record::{self, Conclusion, Heading};
use cryptarith::{Puzzle, Solution, Verdict};

use super::{Renderer, Subject};
use crate::cli::Status;
use crate::cli::ending::Ending;
use crate::cli::failure::Failure;

pub struct Json;

fn open(out: &mut String, heading: &Heading) {
    *out += &record::json(heading);
    // The closing brace gives way to more fields.
    out.pop();
    *out += r#","solutions":["#;
}

fn close(out: &mut String, facts: &Conclusion) {
    out.extend(["],", record::json(facts).trim_start_matches('{'), "\n"]);
}

fn failed(failure: &Failure) -> Conclusion {
    let mut facts = Conclusion::failed(failure.to_string(), failure.place());
    if failure.status() == Status::Stopped {
        facts.verdict = Some(Verdict::Unknown);
    }
    facts
}

/// An error that belongs to no puzzle.
pub fn error(failure: &Failure) -> String {
    let mut out = String::new();
    open(&mut out, &Heading::default());
    close(&mut out, &failed(failure));
    out
}

impl Renderer for Json {
    fn open(&self, out: &mut String, subject: &Subject, puzzle: &Puzzle) {
        open(out, &Heading::of(puzzle, subject.line));
    }

    fn solution(&self, out: &mut String, subject: &Subject, solution: &Solution, _: bool) {
        if subject.shown > 0 {
            out.push(',');
        }
        *out += &record::json(solution);
    }

    fn close(&self, out: &mut String, _: &Subject, _: &Puzzle, ending: &Ending) {
        close(out, &ending.facts);
    }

    fn fail(&self, out: &mut String, subject: &Subject, heading: &Heading, failure: &Failure) {
        if subject.shown == 0 {
            open(out, heading);
        }
        close(out, &failed(failure));
    }
}
