//! Both engines on one puzzle at once. Whichever ends first has given every solution.
//!
//! Each has half of the threads. With only one thread, a `Relay` takes the race's place.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::run::{Job, Step};
use super::scoreboard::Scoreboard;
use super::{Engine, Stats};
use crate::error::{Error, Result};
use crate::runtime::{Watch, Workers};
use crate::search::Prepared;

/// The engine in each lane.
const LANES: [Engine; 2] = [Engine::Search, Engine::Sat];

/// What one engine did next.
struct Report {
    step: Result<Step>,
    stats: Stats,
}

pub(super) struct Race {
    reports: Workers<Report>,
    /// For each lane, the flag that stops it.
    stops: [Arc<AtomicBool>; 2],
    scoreboard: Scoreboard,
    /// Why the engine that dropped out did so.
    dropout: Option<Error>,
    /// Those of the engine that was heard from last.
    pub stats: Stats,
}

impl Race {
    /// `prepared` is the search, if it has been prepared already. There must be two threads or more.
    pub fn start(
        job: &Job,
        threads: usize,
        prepared: Option<Prepared>,
        scoreboard: Scoreboard,
    ) -> Race {
        let shares = [threads.div_ceil(2), threads / 2];
        let stops: [Arc<AtomicBool>; 2] = Default::default();
        let (whole_job, flags) = (job.clone(), stops.clone());
        let next_lane = AtomicUsize::new(0);
        let reports = Workers::start(2, &job.watch, move |watch: Watch| {
            let lane = next_lane.fetch_add(1, Relaxed);
            let mut job =
                Job { watch: watch.until(Some(flags[lane].clone())), ..whole_job.clone() };
            job.options.threads = shares[lane];
            runner(LANES[lane], &job, prepared.clone())
        });
        Race { reports, stops, scoreboard, dropout: None, stats: Stats::default() }
    }

    /// Must not be called again after an error, or after the last step.
    pub fn step(&mut self) -> Result<Step> {
        loop {
            for (engine, stop) in LANES.into_iter().zip(&self.stops) {
                stop.store(self.scoreboard.retired == Some(engine), Relaxed);
            }
            let Some(Report { step, stats }) = self.reports.next()? else {
                let dropout = self.dropout.take();
                return Err(dropout.unwrap_or_else(|| Error::internal("no engine finished")));
            };
            let engine = stats.engine;
            if self.scoreboard.retired == Some(engine) {
                continue;
            }
            self.stats = stats;
            if self.scoreboard.passes_on(engine, &step) {
                return step;
            }
            if let Err(error) = step {
                self.dropout = Some(error);
            }
        }
    }
}

/// Gives a report for each step of one engine.
fn runner(
    engine: Engine,
    job: &Job,
    prepared: Option<Prepared>,
) -> impl FnMut() -> Result<Option<Report>> + use<> {
    let search = |prepared| job.search(prepared, job.options.threads, &job.watch);
    let mut run = Some(match (engine, prepared) {
        (Engine::Sat, _) => job.sat(&job.watch),
        (_, Some(prepared)) => Ok(search(prepared)),
        (_, None) => job.prepare().map(search),
    });
    move || {
        let (step, stats) = match &mut run {
            None => return Ok(None),
            Some(Ok(run)) => (run.step(), run.stats.clone()),
            Some(Err(error)) => (Err(error.clone()), Stats { engine, ..Stats::default() }),
        };
        if !matches!(step, Ok(Step::Found(_))) {
            run = None;
        }
        Ok(Some(Report { step, stats }))
    }
}
