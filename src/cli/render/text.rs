//! The format for people: the puzzle, its solutions, and a line for each finding.

use std::fmt::Write;

use cryptarith::{Puzzle, Solution};

use super::{Finding, Renderer, Subject, layout};
use crate::cli::ending::Ending;
use crate::cli::style;

pub struct Text;

impl Renderer for Text {
    fn open(&self, out: &mut String, subject: &Subject, puzzle: &Puzzle) {
        if let Some(label) = puzzle.label() {
            _ = writeln!(out, "{}:", style::printable(label));
        } else if subject.among_many {
            _ = writeln!(out, "line {}:", subject.line);
        }
        answer(out, subject);
        if !subject.answer.is_empty() && !subject.among_many {
            out.push('\n');
        }
    }

    fn solution(&self, out: &mut String, subject: &Subject, solution: &Solution, listed: bool) {
        if listed {
            layout::listed(out, solution, subject.shown == 0);
        } else {
            layout::alone(out, solution, subject.among_many);
        }
    }

    fn close(&self, out: &mut String, subject: &Subject, puzzle: &Puzzle, ending: &Ending) {
        if subject.shown == 0 {
            layout::unsolved(out, puzzle);
        }
        answer(out, subject);
        for Finding { word, status, meaning } in &ending.findings {
            out.extend([&style::verdict(word, *status), ": ", meaning, "\n"]);
        }
        if subject.among_many {
            out.push('\n');
        }
    }
}

fn answer(out: &mut String, subject: &Subject) {
    for sentence in &subject.answer {
        out.extend([&style::printable(sentence), "\n"]);
    }
}
