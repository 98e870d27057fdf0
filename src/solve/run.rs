//! One engine at work on one puzzle. Its solutions are digits that are not yet checked.

use super::by_sat::BySat;
use super::{Engine, Options, Stats};
use crate::error::{Error, Result};
use crate::puzzle::{Model, Puzzle};
use crate::runtime::Watch;
use crate::search::{self, Prepared, Stream};

/// How many solutions the caller is likely to ask for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// Two at most, for the verdict.
    Few,
    All,
    /// Two, and then only the number of them all.
    Count,
}

pub(super) enum Step {
    Found(Vec<u8>),
    /// The number of all solutions, of which at least two have been given. Nothing follows.
    Counted(u64),
    Exhausted,
}

impl From<Option<Vec<u8>>> for Step {
    fn from(next: Option<Vec<u8>>) -> Step {
        next.map_or(Step::Exhausted, Step::Found)
    }
}

pub(super) struct Run {
    next: NextStep,
    pub stats: Stats,
}

/// Takes an engine's next step, and brings the statistics up to date.
type NextStep = Box<dyn FnMut(&mut Stats) -> Result<Step>>;

/// Starts the SAT engine. This pointer is the only way to it, so that a program which uses only
/// [`Options::search_only`] is linked without it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SatEngine(fn(&Model, &Options, &Watch) -> Result<NextStep>);

impl SatEngine {
    pub const ABSENT: SatEngine =
        SatEngine(|_, _, _| Err(Error::internal("these options have no SAT engine")));
}

impl Default for SatEngine {
    fn default() -> Self {
        SatEngine(|model, options, watch| {
            let mut sat = BySat::new(model, options, watch)?;
            Ok(Box::new(move |stats| {
                let digits = sat.next();
                sat.record(stats);
                Ok(digits?.into())
            }))
        })
    }
}

/// What the engines work on.
#[derive(Clone)]
pub(super) struct Job {
    pub puzzle: Puzzle,
    pub options: Options,
    pub wanted: Wanted,
    pub watch: Watch,
}

impl Job {
    pub fn prepare(&self) -> Result<Prepared> {
        Prepared::new(self.puzzle.model(), &self.watch)
    }

    pub fn sat(&self, watch: &Watch) -> Result<Run> {
        let next = (self.options.sat.0)(self.puzzle.model(), &self.options, watch)?;
        Ok(Run { next, stats: Stats { engine: Engine::Sat, ..Stats::default() } })
    }

    pub fn search(&self, prepared: Prepared, threads: usize, watch: &Watch) -> Run {
        let stats = Stats { engine: Engine::Search, path: prepared.path(), ..Stats::default() };
        if self.wanted == Wanted::Count {
            return Run { next: counting(prepared, threads, watch.clone()), stats };
        }
        let mut stream = Stream::new(prepared, threads, watch);
        Run { next: Box::new(move |stats| listed(&mut stream, stats)), stats }
    }
}

impl Run {
    /// Must not be called again after an error, or after the last step.
    pub fn step(&mut self) -> Result<Step> {
        (self.next)(&mut self.stats)
    }
}

fn listed(stream: &mut Stream, stats: &mut Stats) -> Result<Step> {
    let digits = stream.next();
    stats.nodes = stream.nodes();
    Ok(digits?.into())
}

/// A search that gives two solutions, and then starts again to count them all unseen.
fn counting(prepared: Prepared, threads: usize, watch: Watch) -> NextStep {
    let mut stream = Some(Stream::new(prepared.clone(), threads, &watch));
    let mut steps = 0;
    Box::new(move |stats| {
        steps += 1;
        match &mut stream {
            Some(stream) if steps <= 2 => listed(stream, stats),
            _ => {
                // This frees its threads for the count.
                stream = None;
                let count = search::count(&prepared, threads, &watch);
                stats.nodes = count.nodes;
                count.solutions.map(Step::Counted)
            }
        }
    })
}
