//! The answer to one puzzle, written in the chosen format as it becomes known.

use std::fmt::Write;
use std::ops::ControlFlow;

use clap::ValueEnum;
use cryptarith::{Engine, Options, Outcome, Puzzle, Rules, Solution, Source, Stats, Verdict};

use super::console::console;
use super::failure::Failure;
use super::style::{self, labelled, plural};
use super::{Status, json, text};
use crate::ordered::Emit;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Map,
}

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

pub struct Report<'a> {
    format: Format,
    /// Where the puzzle starts in the input.
    line: usize,
    among_many: bool,
    is_external: bool,
    pub shows_stats: bool,
    emit: &'a mut Emit<'a, Piece>,
    puzzle: Option<Puzzle>,
    pending: String,
    /// Standard error, held until the result's line is whole.
    asides: String,
    shown: u64,
}

impl<'a> Report<'a> {
    pub fn new(
        format: Format,
        line: usize,
        options: &Options,
        emit: &'a mut Emit<'a, Piece>,
    ) -> Self {
        Report {
            format,
            line,
            among_many: options.bulk,
            is_external: options.solver.is_some(),
            shows_stats: false,
            emit,
            puzzle: None,
            pending: String::with_capacity(512),
            asides: String::new(),
            shown: 0,
        }
    }

    pub fn open(&mut self, puzzle: &Puzzle) {
        for note in puzzle.notes() {
            _ = (self.emit)(Piece::Aside(labelled("note", &format!("line {}: {note}", self.line))));
        }
        match self.format {
            Format::Json => {
                json::open(&mut self.pending, self.line, &puzzle.to_string(), Some(puzzle.base()))
            }
            Format::Text if self.among_many => _ = writeln!(self.pending, "line {}:", self.line),
            Format::Text | Format::Map => {}
        }
        self.puzzle = Some(puzzle.clone());
    }

    /// Adds a solution. One that is `listed` among others takes less room.
    pub fn solution(&mut self, solution: &Solution, listed: bool) {
        let (out, is_first) = (&mut self.pending, self.shown == 0);
        match self.format {
            Format::Text if listed => text::listed(out, solution, is_first),
            Format::Text => text::alone(out, solution, self.among_many),
            Format::Json => json::solution(out, solution, is_first),
            Format::Map => {
                json::letters(out, solution);
                out.push('\n');
            }
        }
        self.shown += 1;
    }

    /// Adds a solution only in the format that has nothing else to show.
    pub fn solution_if_map(&mut self, solution: Option<&Solution>) {
        if let (Some(solution), Format::Map) = (solution, self.format) {
            self.solution(solution, false);
        }
    }

    /// Sends what there is so far.
    pub fn flush(&mut self) -> ControlFlow<()> {
        (self.emit)(Piece::Result(std::mem::take(&mut self.pending)))
    }

    /// Adds the verdict, as `solve` words it.
    pub fn verdict(&mut self, outcome: &Outcome) {
        let (word, status, meaning) = match (outcome.verdict, outcome.count) {
            (Verdict::Unique, _) => ("unique", Status::Passed, "exactly one solution".into()),
            (Verdict::Multiple, Some(count)) => {
                ("multiple", Status::Passed, plural(count, "solution"))
            }
            (Verdict::Multiple, None) => {
                ("multiple", Status::Passed, "there are more solutions; --all lists them".into())
            }
            (Verdict::None, _) => ("none", Status::Failed, self.no_solution()),
            _ => ("unknown", Status::Stopped, stopped(outcome).into()),
        };
        self.conclude(outcome, word, status, &meaning);
    }

    /// `no solution`, with the cause if it is plain.
    pub fn no_solution(&self) -> String {
        let puzzle = self.puzzle.as_ref().filter(|_| self.format == Format::Text);
        let cause = puzzle.and_then(Puzzle::why_unsolvable);
        cause.map_or("no solution".into(), |cause| format!("no solution, because {cause}"))
    }

    /// Adds the outcome, which the text format puts as `word: meaning`.
    pub fn conclude(&mut self, outcome: &Outcome, word: &str, status: Status, meaning: &str) {
        self.state(outcome.verdict, outcome.count, outcome.is_ideal(), outcome.stats.engine);
        self.say(word, status, meaning);
        if outcome.verdict == Verdict::None && self.format != Format::Text {
            let cause = self.puzzle.as_ref().and_then(Puzzle::why_unsolvable);
            cause.inspect(|cause| self.field("reason", &json::string(cause)));
        }
        if self.is_external && outcome.count.is_some() {
            self.trust();
        }
        if self.shows_stats {
            self.asides +=
                &labelled("stats", &format!("line {}: {}", self.line, figures(&outcome.stats)));
        }
    }

    /// The part of the outcome that programs read.
    pub fn state(
        &mut self,
        verdict: Verdict,
        count: Option<u64>,
        ideal: Option<bool>,
        engine: Engine,
    ) {
        match (self.format, &self.puzzle) {
            (Format::Json, _) => {
                json::outcome(&mut self.pending, verdict, count, ideal, Some(engine))
            }
            (Format::Map, _) if verdict == Verdict::None => self.pending += "null\n",
            (Format::Text, Some(puzzle)) if self.shown == 0 => {
                text::unsolved(&mut self.pending, puzzle)
            }
            _ => {}
        }
    }

    /// A line that only the text format has.
    pub fn say(&mut self, word: &str, status: Status, meaning: &str) {
        if self.format == Format::Text {
            self.pending.extend([&style::verdict(word, status), ": ", meaning, "\n"]);
        }
    }

    /// A field that only the JSON format has. It must follow the outcome.
    pub fn field(&mut self, name: &str, value: &str) {
        if self.format == Format::Json {
            self.pending.extend([",\"", name, "\":", value]);
        }
    }

    /// Says that the verdict rests on an external solver's word.
    pub fn trust(&mut self) {
        let caveat = "the external solver's \"unsatisfiable\" is trusted, not checked";
        self.say("note", Status::Stopped, caveat);
        self.field("trusted", "true");
        if self.format == Format::Map {
            self.asides += &labelled("note", caveat);
        }
    }

    /// Ends the answer with an error in place of a verdict.
    pub fn fail(&mut self, failure: &Failure, source: &Source, rules: &Rules) -> Status {
        match self.format {
            Format::Json => {
                if self.puzzle.is_none() {
                    json::open(&mut self.pending, self.line, &source.text(), rules.base);
                }
                json::outcome(&mut self.pending, "error", None, None, None);
                self.field("error", &json::string(&failure.to_string()));
            }
            Format::Text if self.shown == 0 => self.pending.clear(),
            Format::Text | Format::Map => {}
        }
        self.puzzle = None;
        self.asides += &failure.render(Some(self.line).filter(|_| self.among_many));
        failure.status()
    }

    pub fn end(mut self, status: Status) -> ControlFlow<()> {
        match self.format {
            Format::Json => self.pending += "}\n",
            Format::Text if self.among_many && self.puzzle.is_some() => self.pending.push('\n'),
            Format::Text | Format::Map => {}
        }
        (self.emit)(Piece::Last(self.pending, status))?;
        if self.asides.is_empty() {
            ControlFlow::Continue(())
        } else {
            (self.emit)(Piece::Aside(self.asides))
        }
    }
}

/// What an early stop leaves open.
pub fn stopped(outcome: &Outcome) -> &'static str {
    match outcome.solutions.len() {
        0 => "stopped early; there may or may not be a solution",
        1 => "stopped early; there may be more solutions",
        _ => "stopped early; there are at least two solutions, and may be more",
    }
}

fn figures(stats: &Stats) -> String {
    let size = match stats.engine {
        Engine::Sat => format!("{} variables, {} clauses", stats.variables, stats.clauses),
        _ => format!("{} nodes", stats.nodes),
    };
    let [setup, all] = [stats.setup, stats.elapsed].map(|time| time.as_secs_f64() * 1e3);
    format!("engine {}, {size}, {setup:.3} ms to set up, {all:.3} ms in all", stats.engine)
}
