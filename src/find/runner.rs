//! What every search shares: threads, shards, progress, samples, sorting and the limit.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::sample::Sampler;
use super::smallest::{PackedFind, Rank, Smallest};
use super::{Event, Found, Selection, Sort};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Setting, message};
use crate::runtime::Watch;
use crate::runtime::ordered::{self, Emit};
use crate::solve::Options;

/// No more threads run than have room for their tables in this many bytes.
const BYTES_FOR_TABLES: usize = 2_000_000_000;
/// What one message from each thread may weigh in all. A thread that is ahead holds back a few
/// thousand messages before it waits, so together they hold a few hundred megabytes at most.
const BYTES_PER_ROUND: usize = 64 * 1024;
/// How long a sorted search that was stopped may go on reporting what it had found.
const GRACE: Duration = Duration::from_millis(200);

/// A search, cut into units that can be done in any order.
pub(super) struct Workload<I> {
    pub units: I,
    /// About how many units there are.
    pub count: f64,
    /// About how much memory each thread needs for tables of its own.
    pub bytes_per_thread: usize,
}

/// One thread's part in a search.
pub(super) trait UnitSearch<U> {
    fn search(&mut self, unit: U, report: &mut dyn FnMut(Found)) -> Result<()>;
}

enum UnitMessage<U> {
    Found(Found),
    ToSort(Rank, PackedFind),
    /// What is held back is bounded by its count, so a heavy find is made to count as several.
    Ballast,
    /// The unit was left when it had given as many finds as were wanted of it.
    CutShort(U),
    Done(Result<()>),
}

/// Searches the selection's shard of the work.
pub(super) fn run<U: Clone + Send, S: UnitSearch<U>>(
    work: Workload<impl Iterator<Item = U> + Send>,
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
    if selection.limit == Some(0) || selection.sample == Some(0) {
        return Ok(());
    }
    let crew = Crew { selection, threads, watch, new_searcher };
    let mut reporter = FindReporter::new(selection, work.count, report);
    let ended = match selection.sample {
        Some(size) => crew.sample(work.units, size, &mut reporter),
        None => {
            crew.search(work.units, selection.shard, usize::MAX, |message| reporter.take(message))
        }
    };
    reporter.finish(ended, watch)
}

/// The threads of a search.
struct Crew<'a, N> {
    selection: &'a Selection,
    threads: usize,
    watch: &'a Watch,
    new_searcher: N,
}

impl<S, N: Fn(Watch) -> S + Sync> Crew<'_, N> {
    /// Passes the units' messages to `take`, in order, until it breaks or fails.
    fn search<U: Clone + Send>(
        &self,
        units: impl Iterator<Item = U> + Send,
        shard: (u64, u64),
        finds_per_unit: usize,
        mut take: impl FnMut(UnitMessage<U>) -> Result<ControlFlow<()>> + Send,
    ) -> Result<ControlFlow<()>>
    where
        S: UnitSearch<U>,
    {
        // Set when no more finds are wanted, to stop the threads in the middle of their units.
        let abandon = Arc::new(AtomicBool::new(false));
        let crew_watch = &self.watch.clone().until(Some(abandon.clone()));
        let new_worker = || {
            let has_enough = Arc::new(AtomicBool::new(false));
            let watch = crew_watch.clone().until(Some(has_enough.clone()));
            let mut searcher = (self.new_searcher)(watch.clone());
            move |unit: Result<U>, emit: &mut Emit<UnitMessage<U>>| {
                let unit = match unit {
                    Ok(unit) => unit,
                    Err(stopped) => {
                        _ = emit(UnitMessage::Done(Err(stopped)));
                        return;
                    }
                };
                let mut finds = 0;
                let mut searched = searcher.search(unit.clone(), &mut |found| {
                    if finds < finds_per_unit {
                        finds += 1;
                        self.send(found, emit);
                        has_enough.store(finds == finds_per_unit, Ordering::Relaxed);
                    }
                });
                if has_enough.swap(false, Ordering::Relaxed) {
                    if searched.as_ref().is_err_and(Error::is_stop) {
                        // A searcher that was stopped may have left its tables half changed.
                        searcher = (self.new_searcher)(watch.clone());
                        searched = Ok(());
                    }
                    _ = emit(UnitMessage::CutShort(unit));
                }
                _ = emit(UnitMessage::Done(searched));
            }
        };
        let mut ended = Ok(Continue(()));
        let units = units_of_shard(units, shard, crew_watch);
        ordered::run(units, self.threads, new_worker, |message| {
            ended = take(message);
            if matches!(ended, Ok(Continue(()))) {
                return Continue(());
            }
            abandon.store(true, Ordering::Relaxed);
            Break(())
        });
        ended
    }

    /// A break from `emit` is not passed on, because the thread's watch stops it soon after.
    fn send<U>(&self, found: Found, emit: &mut Emit<UnitMessage<U>>) {
        let ballast = found.bytes() * self.threads / BYTES_PER_ROUND;
        match self.selection.sort {
            Some(sort) if self.selection.sample.is_none() => {
                _ = emit(UnitMessage::ToSort(Rank::of(&found, sort), PackedFind::of(&found)));
            }
            _ => _ = emit(UnitMessage::Found(found)),
        }
        for _ in 0..ballast {
            _ = emit(UnitMessage::Ballast);
        }
    }

    /// Takes one find from each unit, which come shuffled, since those of one unit are much alike.
    /// Only if that gives too few does it go back to those units for more.
    fn sample<U: Clone + Send>(
        &self,
        units: impl Iterator<Item = U> + Send,
        size: usize,
        reporter: &mut FindReporter<impl FnMut(Event) -> ControlFlow<()> + Send>,
    ) -> Result<ControlFlow<()>>
    where
        S: UnitSearch<U>,
    {
        let mut sampler = Sampler::new(size);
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
        let shard = self.selection.shard;
        let mut ended =
            self.search(units, shard, 1, |message| take(message, &mut sampler, &mut fruitful));
        if matches!(ended, Ok(Continue(()))) && sampler.seen() < size {
            ended = self.search(fruitful.into_iter(), (1, 1), size, |message| {
                take(message, &mut sampler, &mut Vec::new())
            });
        }
        // A search that was stopped still gives what it had found.
        while caller.is_continue()
            && let Some(found) = sampler.next_best()
        {
            caller = reporter.accept(found)?;
        }
        ended.map(|_| caller)
    }
}

/// The units of a shard, or an error in place of each once the search is stopped.
/// Passing over the other shards' units can itself take long, so they are watched too.
fn units_of_shard<U>(
    units: impl Iterator<Item = U>,
    (shard, shards): (u64, u64),
    watch: &Watch,
) -> impl Iterator<Item = Result<U>> {
    (0..).zip(units).filter_map(move |(index, unit)| match watch.check() {
        Err(stopped) => Some(Err(stopped)),
        Ok(()) if index % shards == shard - 1 => Some(Ok(unit)),
        Ok(()) => None,
    })
}

/// Turns the threads' messages, which reach it in order, into the caller's events.
struct FindReporter<R> {
    report: R,
    sort: Option<Sort>,
    /// How many more finds may be reported as they come.
    wanted: usize,
    smallest: Smallest,
    units_done: f64,
    units_in_shard: f64,
}

impl<R: FnMut(Event) -> ControlFlow<()>> FindReporter<R> {
    fn new(selection: &Selection, units: f64, report: R) -> Self {
        let wanted = selection.limit.unwrap_or(usize::MAX);
        let (_, shards) = selection.shard;
        FindReporter {
            report,
            sort: selection.sort,
            wanted,
            smallest: Smallest::new(wanted),
            units_done: 0.0,
            units_in_shard: units / shards as f64,
        }
    }

    /// Breaks when the caller wants nothing more.
    fn take<U>(&mut self, message: UnitMessage<U>) -> Result<ControlFlow<()>> {
        match message {
            UnitMessage::Found(found) => self.accept(found),
            UnitMessage::ToSort(rank, find) => self.smallest.offer(rank, find).map(Continue),
            UnitMessage::Ballast | UnitMessage::CutShort(_) => Ok(Continue(())),
            UnitMessage::Done(searched) => {
                searched?;
                self.units_done += 1.0;
                let done = (self.units_done / self.units_in_shard).min(1.0);
                Ok((self.report)(Event::Progress { done }))
            }
        }
    }

    fn accept(&mut self, found: Found) -> Result<ControlFlow<()>> {
        if let Some(sort) = self.sort {
            self.smallest.offer(Rank::of(&found, sort), PackedFind::of(&found))?;
            return Ok(Continue(()));
        }
        self.wanted -= 1;
        let flow = (self.report)(Event::Found(found));
        Ok(if self.wanted == 0 { Break(()) } else { flow })
    }

    fn finish(self, ended: Result<ControlFlow<()>>, watch: &Watch) -> Result<()> {
        match ended {
            Ok(Continue(())) => self.report_sorted(watch),
            Ok(Break(())) => Ok(()),
            Err(error) => {
                if error.is_stop() {
                    self.report_sorted(&Watch::default().within(Some(GRACE)))?;
                }
                Err(error)
            }
        }
    }

    fn report_sorted(mut self, watch: &Watch) -> Result<()> {
        for find in self.smallest.into_ascending() {
            watch.check()?;
            let found = find.unpack()?;
            if (self.report)(Event::Found(found)).is_break() {
                break;
            }
        }
        Ok(())
    }
}
