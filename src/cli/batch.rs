//! Runs a command over every puzzle of the input, in order and on all cores.

use clap::Args;
use cryptarith::record::Heading;
use cryptarith::request::Task;
use cryptarith::{Entry, Error, Options, Puzzle, Source};

use super::console::console;
use super::ending::{Ending, Judge};
use super::failure::Failure;
use super::flags::{EngineFlags, RuleFlags};
use super::puzzles::{InputFlags, title_note};
use super::render::Format;
use super::report::{Emit, Piece, Report};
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
type Work<'a> = dyn Fn(&Puzzle, &mut Options, &mut Report) -> Result<Ending, Error> + Sync + 'a;

impl Batch {
    pub fn format(&self) -> Format {
        self.format
    }

    /// Does one of the library's tasks on each puzzle. `judge` words a reply that has a verdict.
    pub fn run_task(&self, task: Task, judge: Judge) -> Result<Status, Failure> {
        self.run(&|puzzle, options, report| {
            let mut reply = task.run(puzzle, options, &mut |solution| {
                report.solution(solution, true);
                report.flush()
            })?;
            if !options.bulk && self.format != Format::Map {
                reply.look_for_slips(options, &cryptarith::find::is_everyday);
            }
            report.lead_with(reply.answer_in_words());
            let shown = match task {
                Task::Solve => 1,
                // That format has nothing else to show.
                Task::Count if self.format == Format::Map => 1,
                Task::Check { .. } => reply.outcome.solutions.len(),
                _ => 0,
            };
            for solution in reply.outcome.solutions.iter().take(shown) {
                report.solution(solution, shown > 1);
            }
            Ok(Ending::of(&reply, judge))
        })
    }

    pub fn run(&self, work: &Work) -> Result<Status, Failure> {
        let mut puzzles = self.input.open(&self.rules.0.rules)?;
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
            self.answer(&first, &alone, work, &mut |piece| note_status(&mut highest, piece).show());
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
            |entry, emit| self.take(entry, &among_many, work, emit),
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

    fn take(&self, entry: Entry, options: &Options, work: &Work, emit: &mut Emit) {
        match entry {
            Entry::Puzzle(source) => self.answer(&source, options, work, emit),
            Entry::Title { line, text, .. } => {
                _ = emit(Piece::Aside(labelled("note", &title_note(line, &text))));
            }
            _ => {}
        }
    }

    fn answer(&self, source: &Source, options: &Options, work: &Work, emit: &mut Emit) {
        let mut report = Report::new(self.format, source.line(), options.bulk, emit);
        report.shows_stats = self.engine.stats;
        let mut options = options.clone();
        let puzzle = match self.rules.parse(source, &mut options) {
            Ok(puzzle) => puzzle,
            Err(error) => return report.fail(&self.unread(source), &error.into()),
        };
        let is_external = options.solver.is_some();
        let mut run = || work(&puzzle, &mut options, &mut report);
        match if is_external { signals::tidily(run) } else { run() } {
            Ok(ending) => _ = report.end(&puzzle, ending),
            Err(error) => report.fail(&Heading::of(&puzzle, source.line()), &error.into()),
        }
    }

    fn unread(&self, source: &Source) -> Heading {
        let mut heading = Heading::default();
        heading.line = Some(source.line());
        heading.label = source.label().map(String::from);
        heading.puzzle = Some(source.text());
        heading.base = self.rules.0.rules.base;
        heading
    }
}

fn note_status(highest: &mut Status, piece: Piece) -> Piece {
    if let Piece::Last(_, status) = piece {
        *highest = status.max(*highest);
    }
    piece
}
