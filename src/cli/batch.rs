//! Runs `solve`, `count` or `check` over every puzzle of the input, in order and on all cores.

use std::ops::ControlFlow;

use clap::Args;
use cryptarith::{Entry, Error, Options, Puzzle, Rules, Source};

use super::Status;
use super::console::console;
use super::failure::Failure;
use super::flags::{EngineFlags, RuleFlags};
use super::input::{InputFlags, title_note};
use super::report::{Format, Piece, Report};
use super::style::labelled;
use crate::ordered::{self, Emit};

#[derive(Args)]
pub struct Batch {
    #[command(flatten)]
    input: InputFlags,
    /// text, json, or map for the letters only
    #[arg(long, default_value = "text", hide_possible_values = true)]
    format: Format,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

/// What a command does with one puzzle.
type Task<'a> = dyn Fn(&Puzzle, &Options, &mut Report) -> Result<Status, Error> + Sync + 'a;

impl Batch {
    pub fn run(&self, task: &Task) -> Result<Status, Failure> {
        let (rules, mut options) = (self.rules.rules(), self.engine.options());
        let (first, reader, gauge) = self.input.start(&rules)?;
        options.bulk = reader.may_have_more();
        // Many puzzles get a thread each; a single one gets them all.
        let threads = if options.bulk { std::mem::replace(&mut options.threads, 1) } else { 1 };
        console().start_progress();
        let (mut highest, mut was_cut) = (Status::Passed, false);
        let entries = [Entry::Puzzle(first)].into_iter().chain(reader).take_while(|_| {
            was_cut = console().is_cancelled();
            !was_cut
        });
        let work = |entry, emit: &mut Emit<Piece>| match entry {
            Entry::Puzzle(source) => self.answer(&source, &rules, &options, task, emit),
            Entry::Title { line, text, .. } => {
                _ = emit(Piece::Aside(labelled("note", &title_note(line, &text))));
            }
            _ => {}
        };
        ordered::run(
            entries,
            threads,
            || work,
            |piece| {
                if let Piece::Last(_, status) = piece {
                    highest = highest.max(status);
                    gauge
                        .done()
                        .filter(|_| options.bulk)
                        .inspect(|&done| console().set_progress(done));
                }
                piece.show()
            },
        );
        if was_cut {
            return Err(Failure::Stopped("interrupted; the rest of the input was not read".into()));
        }
        Ok(highest)
    }

    fn answer(
        &self,
        source: &Source,
        rules: &Rules,
        options: &Options,
        task: &Task,
        emit: &mut Emit<Piece>,
    ) {
        let mut report = Report::new(self.format, source.line(), options, emit);
        report.shows_stats = self.engine.stats;
        let answered = source.parse().and_then(|puzzle| {
            report.open(&puzzle);
            match options.solver {
                Some(_) => console().tidily(|| task(&puzzle, options, &mut report)),
                None => task(&puzzle, options, &mut report),
            }
        });
        let status = answered.unwrap_or_else(|error| report.fail(&error.into(), source, rules));
        let _: ControlFlow<()> = report.end(status);
    }
}
