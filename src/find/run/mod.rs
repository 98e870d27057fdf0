//! What every search shares: threads, shards, samples, grades and sorting.
//!
//! A search is cut into *units*. Each thread has a `Worker`, whose searcher puts a unit's puzzles
//! in `Finds`. They reach the `Reporter` in the order of the units, through the `Sampler` if a
//! sample is wanted. The reporter passes them to the caller, or holds them in the `Sorter`.

mod finds;
mod packed;
mod reporter;
mod sample;
mod sorter;
mod units;
mod worker;

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Event, Selection, search_alone};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Setting, message};
use crate::runtime::Watch;
use crate::runtime::ordered::{self, Emit};
use crate::solve::Options;
pub(super) use finds::{Demand, Finds};
pub(super) use reporter::Reporter;
use reporter::UnitMessage;
pub(super) use sample::Feature;
use sample::Sampler;
pub(super) use units::{Others, WordUnit, WordWork};
use worker::Worker;

/// No more threads run than have room for their tables in this many bytes.
const BYTES_FOR_TABLES: usize = 2_000_000_000;
/// A larger sample takes several finds from each unit, since starting a unit costs more than a find.
const UNITS_IN_A_SAMPLE: usize = 16_384;

/// A search, cut into units that can be done in any order.
pub(super) struct Workload<I> {
    /// Each with the number that decides its shard.
    pub units: I,
    /// About how many units there are.
    pub count: f64,
    /// About how much memory each thread needs for tables of its own.
    pub bytes_per_thread: usize,
    /// What all the finds share, so that a sample need not try to vary it.
    pub common: Vec<Feature>,
}

impl Workload<()> {
    /// Units that are dealt to the shards in turn, and need no tables.
    pub fn dealt<U>(
        units: impl Iterator<Item = U> + Send,
        count: f64,
    ) -> Workload<impl Iterator<Item = (u64, U)> + Send> {
        Workload { units: (0..).zip(units), count, bytes_per_thread: 0, common: Vec::new() }
    }
}

/// One thread's part in a search.
pub(super) trait UnitSearch<U> {
    fn search(&mut self, unit: U, finds: &mut Finds) -> Result<()>;
}

/// Searches the selection's shard of the work.
pub(super) fn search<U: Clone + Send, S: UnitSearch<U>>(
    work: Workload<impl Iterator<Item = (u64, U)> + Send>,
    selection: &Selection,
    options: &Options,
    watch: &Watch,
    new_searcher: impl Fn(Watch) -> S + Sync,
    report: impl FnMut(Event) -> ControlFlow<()> + Send,
) -> Result<()> {
    let (shard, shards) = selection.shard;
    if !(1..=shards).contains(&shard) {
        let why = format!(" {shard}/{shards}: the parts are numbered 1 to {shards}");
        return Err(Error::usage(message!(Setting::Shard, why)));
    }
    limits::SAMPLE.check(selection.sample.unwrap_or(0))?;
    let threads_with_room = BYTES_FOR_TABLES / work.bytes_per_thread.max(1);
    let threads = options.thread_count()?.min(threads_with_room).max(1);
    if selection.most() == Some(0) {
        return Ok(());
    }
    let grading = search_alone(options);
    let demand = &Demand::new(selection);
    let shared = Shared { selection, demand, threads, watch, grading, new_searcher };
    let mut reporter = Reporter::new(selection, demand, work.count, report);
    let ended = match selection.sample {
        Some(size) => shared.sample(work, size, &mut reporter),
        None => shared.search_units(work.units, selection.shard, usize::MAX, |message| {
            reporter.take(message)
        }),
    };
    reporter.finish(ended, watch)
}

/// What the threads of a search share.
struct Shared<'a, N> {
    selection: &'a Selection,
    demand: &'a Demand,
    threads: usize,
    watch: &'a Watch,
    grading: Options,
    new_searcher: N,
}

impl<S, N: Fn(Watch) -> S + Sync> Shared<'_, N> {
    /// Passes the units' messages to `take`, in order, until it breaks or fails.
    fn search_units<U: Clone + Send>(
        &self,
        units: impl Iterator<Item = (u64, U)> + Send,
        shard: (u64, u64),
        finds_per_unit: usize,
        take: impl FnMut(UnitMessage<U>) -> Result<ControlFlow<()>> + Send,
    ) -> Result<ControlFlow<()>>
    where
        S: UnitSearch<U>,
    {
        let (watch, abandon) = &self.watch.with_flag();
        let new_worker = || {
            let mut worker = Worker::new(self, watch, finds_per_unit);
            move |unit: Result<U>, emit: &mut Emit<UnitMessage<U>>| {
                let searched = unit.and_then(|unit| worker.search(unit, emit));
                _ = emit(UnitMessage::Done(searched));
            }
        };
        ordered::run(units_of_shard(units, shard, watch), self.threads, abandon, new_worker, take)
    }

    /// Takes few finds from each unit, which come shuffled, since those of one unit are much alike.
    /// Only if that gives too few does it go back to those units, each time for more.
    fn sample<U: Clone + Send>(
        &self,
        work: Workload<impl Iterator<Item = (u64, U)> + Send>,
        size: usize,
        reporter: &mut Reporter<impl FnMut(Event) -> ControlFlow<()> + Send>,
    ) -> Result<ControlFlow<()>>
    where
        S: UnitSearch<U>,
    {
        let mut sampler = Sampler::new(size, work.common);
        let mut fruitful = Vec::new();
        let mut caller = Continue(());
        let mut take = |message, sampler: &mut Sampler, fruitful: &mut Vec<U>| {
            match message {
                UnitMessage::Found(found) => {
                    if let Some(fresh) = sampler.offer(found) {
                        caller = reporter.accept(fresh)?;
                    }
                }
                UnitMessage::CutShort(unit) => fruitful.push(unit),
                other => caller = reporter.take(other)?,
            }
            Ok(if sampler.has_seen_enough() { Break(()) } else { caller })
        };
        let mut per_unit = 1 + size / UNITS_IN_A_SAMPLE;
        let mut ended = self.search_units(work.units, self.selection.shard, per_unit, |message| {
            take(message, &mut sampler, &mut fruitful)
        });
        while matches!(ended, Ok(Continue(())))
            && !sampler.can_fill_every_place()
            && !fruitful.is_empty()
        {
            per_unit = per_unit.saturating_mul(4);
            let units = (0..).zip(std::mem::take(&mut fruitful));
            ended = self.search_units(units, (1, 1), per_unit, |message| {
                take(message, &mut sampler, &mut fruitful)
            });
        }
        // A search that was stopped still gives what it had found.
        while caller.is_continue()
            && let Some(found) = sampler.next_best()
        {
            caller = reporter.accept(found?)?;
        }
        ended.map(|_| caller)
    }
}

/// The units of a shard, or an error in place of each once the search is stopped.
/// Passing over the other shards' units can itself take long, so they are watched too.
fn units_of_shard<U>(
    units: impl Iterator<Item = (u64, U)>,
    (shard, shards): (u64, u64),
    watch: &Watch,
) -> impl Iterator<Item = Result<U>> {
    units.filter_map(move |(index, unit)| match watch.check() {
        Err(stopped) => Some(Err(stopped)),
        Ok(()) if index % shards == shard - 1 => Some(Ok(unit)),
        Ok(()) => None,
    })
}
