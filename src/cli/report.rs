//! The answer to one puzzle, handed to a renderer as it becomes known.

use std::ops::ControlFlow;

use cryptarith::record::Heading;
use cryptarith::{Engine, Puzzle, Solution, Stats};

use super::Status;
use super::console::console;
use super::ending::{Ending, TRUSTED};
use super::failure::Failure;
use super::naming::worded;
use super::render::{Format, Renderer, Subject};
use super::style::labelled;

pub enum Piece {
    Result(String),
    /// For standard error.
    Aside(String),
    /// The end of one puzzle's result.
    Last(String, Status),
}

impl Piece {
    pub fn show(self) -> ControlFlow<()> {
        match self {
            Piece::Result(text) | Piece::Last(text, _) => return console().print(text),
            Piece::Aside(text) => console().tell(&text),
        }
        ControlFlow::Continue(())
    }
}

pub type Emit<'a> = dyn FnMut(Piece) -> ControlFlow<()> + 'a;

pub struct Report<'a, 'e> {
    format: Format,
    renderer: &'static dyn Renderer,
    subject: Subject,
    pub shows_stats: bool,
    emit: &'a mut Emit<'e>,
    /// What is written but not yet sent.
    pending: String,
}

impl<'a, 'e> Report<'a, 'e> {
    /// `line` is where the puzzle starts in the input.
    pub fn new(format: Format, line: usize, among_many: bool, emit: &'a mut Emit<'e>) -> Self {
        Report {
            format,
            renderer: format.renderer(),
            subject: Subject { line, among_many, shown: 0, answer: Vec::new() },
            shows_stats: false,
            emit,
            pending: String::with_capacity(512),
        }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// Gives the answer to the puzzle's question. It comes first, unless solutions are out already.
    pub fn lead_with(&mut self, answer: Vec<String>) {
        self.subject.answer = answer;
    }

    /// Adds a solution. One that is `listed` among others takes less room.
    pub fn solution(&mut self, solution: &Solution, listed: bool) {
        if self.subject.shown == 0 {
            self.open(solution.puzzle());
        }
        self.renderer.solution(&mut self.pending, &self.subject, solution, listed);
        self.subject.shown += 1;
    }

    /// Sends what there is so far.
    pub fn flush(&mut self) -> ControlFlow<()> {
        (self.emit)(Piece::Result(std::mem::take(&mut self.pending)))
    }

    fn open(&mut self, puzzle: &Puzzle) {
        for note in puzzle.notes() {
            self.aside("note", &worded(note));
        }
        self.renderer.open(&mut self.pending, &self.subject, puzzle);
        self.subject.answer.clear();
    }

    fn aside(&mut self, label: &str, text: &str) {
        let text = format!("line {}: {text}", self.subject.line);
        _ = (self.emit)(Piece::Aside(labelled(label, &text)));
    }

    pub fn end(mut self, puzzle: &Puzzle, mut ending: Ending) -> Status {
        if self.subject.shown == 0 {
            self.open(puzzle);
        }
        let late_notes = ending.facts.notes.clone();
        ending.facts.notes.splice(..0, puzzle.notes().iter().map(worded));
        match ending.written.take() {
            Some(written) => self.pending = written,
            None => self.renderer.close(&mut self.pending, &self.subject, puzzle, &ending),
        }
        let status = ending.status;
        _ = (self.emit)(Piece::Last(std::mem::take(&mut self.pending), status));
        for note in &late_notes {
            self.aside("note", note);
        }
        if ending.facts.trusted && self.format == Format::Map {
            _ = (self.emit)(Piece::Aside(labelled("note", TRUSTED)));
        }
        if self.shows_stats
            && let Some(stats) = &ending.stats
        {
            self.aside("stats", &figures(stats));
        }
        status
    }

    /// Ends the answer with an error in place of a verdict.
    pub fn fail(mut self, heading: &Heading, failure: &Failure) {
        self.renderer.fail(&mut self.pending, &self.subject, heading, failure);
        _ = (self.emit)(Piece::Last(self.pending, failure.status()));
        let line = Some(self.subject.line).filter(|_| self.subject.among_many);
        _ = (self.emit)(Piece::Aside(failure.render(line)));
    }
}

fn figures(stats: &Stats) -> String {
    let size = match stats.engine {
        Engine::Sat if stats.formulas > 1 => format!(
            "{} formulas of up to {} variables, {} clauses",
            stats.formulas, stats.variables, stats.clauses
        ),
        Engine::Sat => format!("{} variables, {} clauses", stats.variables, stats.clauses),
        _ => format!("{} path, {} nodes", stats.path, stats.nodes),
    };
    let setup = stats.setup.as_secs_f64() * 1e3;
    let all = stats.elapsed.as_secs_f64() * 1e3;
    format!("engine {}, {size}, {setup:.3} ms to set up, {all:.3} ms in all", stats.engine)
}
