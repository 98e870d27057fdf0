//! Runs `solve`, `count` or `check` over every puzzle of the input, in order and on all cores.

use std::borrow::Cow;
use std::time::Instant;

use clap::Args;
use cryptarith::record::Heading;
use cryptarith::{Entry, Error, Options, Puzzle, Source};

use super::console::console;
use super::failure::Failure;
use super::flags::{EngineFlags, RuleFlags};
use super::input::{InputFlags, title_note};
use super::render::Format;
use super::report::{Emit, Ending, Piece, Report};
use super::style::labelled;
use super::{Status, signals};

#[derive(Args)]
#[command(mut_arg("timeout", |flag| flag.help("Stop after this long; in a file, for each puzzle")))]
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
type Task<'a> = dyn Fn(&Puzzle, &Options, &mut Report) -> Result<Ending, Error> + Sync + 'a;

impl Batch {
    pub fn format(&self) -> Format {
        self.format
    }

    pub fn run(&self, task: &Task) -> Result<Status, Failure> {
        let mut puzzles = self.input.open(&self.rules.rules())?;
        let first = puzzles.first()?;
        let alone = self.engine.options();
        // Many puzzles get a thread each; a single one gets them all.
        let mut among_many = alone.clone();
        among_many.threads = 1;
        among_many.bulk = true;
        console().start_progress();

        // A program at the other end of a pipe may wait for this answer before it sends more.
        let may_be_awaited = self.format != Format::Text && puzzles.is_stream();
        let is_alone =
            if may_be_awaited { !puzzles.has_read_another() } else { !puzzles.has_another() };
        let mut highest = Status::Passed;
        if is_alone {
            self.answer(&first, &alone, task, &mut |piece| note_status(&mut highest, piece).show());
        } else {
            puzzles.put_back(first);
        }

        let gauge = puzzles.gauge();
        let mut was_cut = false;
        let entries = puzzles.take_while(|_| {
            was_cut = signals::is_cancelled();
            !was_cut
        });
        cryptarith::in_order(
            entries,
            alone.threads,
            |entry, emit| self.take(entry, &among_many, task, emit),
            |piece| {
                if let (Piece::Last(..), Some(done)) = (&piece, gauge.done()) {
                    console().set_progress(done);
                }
                note_status(&mut highest, piece).show()
            },
        );
        if was_cut {
            return Err(Failure::Stopped("interrupted; the rest of the input was not read".into()));
        }
        Ok(highest)
    }

    fn take(&self, entry: Entry, options: &Options, task: &Task, emit: &mut Emit) {
        match entry {
            Entry::Puzzle(source) => self.answer(&source, options, task, emit),
            Entry::Title { line, text, .. } => {
                _ = emit(Piece::Aside(labelled("note", &title_note(line, &text))));
            }
            _ => {}
        }
    }

    fn answer(&self, source: &Source, options: &Options, task: &Task, emit: &mut Emit) {
        let mut report = Report::new(self.format, source.line(), options.bulk, emit);
        report.shows_stats = self.engine.stats;
        report.title_notes = source.title_notes();
        let mut options = Cow::Borrowed(options);
        let puzzle = match self.parse(source, &mut options) {
            Ok(puzzle) => puzzle,
            Err(error) => return report.fail(&self.unread(source), &error.into()),
        };
        let is_external = options.solver.is_some();
        let mut run = || task(&puzzle, &options, &mut report);
        match if is_external { signals::tidily(run) } else { run() } {
            Ok(mut ending) => {
                if is_external && ending.facts.count.is_some() {
                    ending.trust();
                }
                report.end(&puzzle, ending);
            }
            Err(error) => report.fail(&Heading::of(&puzzle, source.line()), &error.into()),
        }
    }

    /// Takes the time spent on finding a base off the puzzle's timeout.
    fn parse(&self, source: &Source, options: &mut Cow<Options>) -> Result<Puzzle, Error> {
        let Some(timeout) = options.timeout.filter(|_| self.rules.searches_bases()) else {
            return self.rules.parse(source, options);
        };
        let started = Instant::now();
        let puzzle = self.rules.parse(source, options);
        options.to_mut().timeout = Some(timeout.saturating_sub(started.elapsed()));
        puzzle
    }

    fn unread(&self, source: &Source) -> Heading {
        let mut heading = Heading::default();
        heading.line = Some(source.line());
        heading.label = source.label().map(String::from);
        heading.puzzle = Some(source.text());
        heading.base = self.rules.rules().base;
        heading
    }
}

fn note_status(highest: &mut Status, piece: Piece) -> Piece {
    if let Piece::Last(_, status) = piece {
        *highest = status.max(*highest);
    }
    piece
}
