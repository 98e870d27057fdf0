//! What every search shares: threads, shards, progress, sorting and the limit.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::smallest::{PackedFind, Rank, Smallest};
use super::{Event, Found, Query};
use crate::error::{Error, ErrorKind, Result};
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

enum UnitMessage {
    Found(Found),
    ToSort(Rank, PackedFind),
    /// What is held back is bounded by its count, so a heavy find is made to count as several.
    Ballast,
    Done(Result<()>),
}

/// Searches the query's shard of the work.
pub(super) fn run<U, S: UnitSearch<U>>(
    work: Workload<impl Iterator<Item = U> + Send>,
    query: &Query,
    options: &Options,
    watch: &Watch,
    new_searcher: impl Fn(Watch) -> S + Sync,
    report: impl FnMut(Event) -> ControlFlow<()> + Send,
) -> Result<()> {
    let (shard, shards) = query.shard;
    if !(1..=shards).contains(&shard) {
        let why = format!(" {shard}/{shards}: the parts are numbered 1 to {shards}");
        return Err(Error::usage(message!(Setting::Shard, why)));
    }
    let threads_with_room = BYTES_FOR_TABLES / work.bytes_per_thread.max(1);
    let threads = options.thread_count()?.min(threads_with_room).max(1);
    if query.limit == Some(0) {
        return Ok(());
    }
    // Set when no more finds are wanted, to stop the threads in the middle of their units.
    let abandon = Arc::new(AtomicBool::new(false));
    let thread_watch = &watch.clone().until(Some(abandon.clone()));
    let new_worker = || {
        let mut searcher = new_searcher(thread_watch.clone());
        move |unit: Result<U>, emit: &mut Emit<UnitMessage>| {
            let searched = unit.and_then(|unit| {
                searcher.search(unit, &mut |found| send(found, query, threads, emit))
            });
            _ = emit(UnitMessage::Done(searched));
        }
    };
    let mut reporter = FindReporter::new(query, work.count, report);
    let units = units_of_shard(work.units, query, thread_watch);
    ordered::run(units, threads, new_worker, |message| {
        let flow = reporter.take(message);
        if flow.is_break() {
            abandon.store(true, Ordering::Relaxed);
        }
        flow
    });
    reporter.finish(watch)
}

/// The units of the query's shard, or an error in place of each once the search is stopped.
/// Passing over the other shards' units can itself take long, so they are watched too.
fn units_of_shard<U>(
    units: impl Iterator<Item = U>,
    query: &Query,
    watch: &Watch,
) -> impl Iterator<Item = Result<U>> {
    let (shard, shards) = query.shard;
    (0..).zip(units).filter_map(move |(index, unit)| match watch.check() {
        Err(stopped) => Some(Err(stopped)),
        Ok(()) if index % shards == shard - 1 => Some(Ok(unit)),
        Ok(()) => None,
    })
}

/// A break from `emit` is not passed on, because the thread's watch stops it soon after.
fn send(found: Found, query: &Query, threads: usize, emit: &mut Emit<UnitMessage>) {
    let ballast = found.bytes() * threads / BYTES_PER_ROUND;
    if query.smallest_first {
        _ = emit(UnitMessage::ToSort(Rank::of(&found), PackedFind::of(&found)));
    } else {
        _ = emit(UnitMessage::Found(found));
    }
    for _ in 0..ballast {
        _ = emit(UnitMessage::Ballast);
    }
}

/// Turns the threads' messages, which reach it in order, into the caller's events.
struct FindReporter<R> {
    report: R,
    base: u32,
    /// How many more finds may be reported as they come.
    wanted: usize,
    smallest: Smallest,
    units_done: f64,
    units_in_shard: f64,
    /// Why the search ended before its last unit, if it did.
    early_end: Option<EarlyEnd>,
}

enum EarlyEnd {
    /// The caller wants nothing more.
    Satisfied,
    Failed(Error),
}

impl<R: FnMut(Event) -> ControlFlow<()>> FindReporter<R> {
    fn new(query: &Query, units: f64, report: R) -> Self {
        let wanted = query.limit.unwrap_or(usize::MAX);
        let (_, shards) = query.shard;
        FindReporter {
            report,
            base: query.base,
            wanted,
            smallest: Smallest::new(wanted),
            units_done: 0.0,
            units_in_shard: units / shards as f64,
            early_end: None,
        }
    }

    fn take(&mut self, message: UnitMessage) -> ControlFlow<()> {
        match self.handle(message) {
            Ok(Continue(())) => return Continue(()),
            Ok(Break(())) => self.early_end = Some(EarlyEnd::Satisfied),
            Err(error) => self.early_end = Some(EarlyEnd::Failed(error)),
        }
        Break(())
    }

    fn handle(&mut self, message: UnitMessage) -> Result<ControlFlow<()>> {
        match message {
            UnitMessage::Found(found) => {
                self.wanted -= 1;
                let flow = (self.report)(Event::Found(found));
                Ok(if self.wanted == 0 { Break(()) } else { flow })
            }
            UnitMessage::ToSort(rank, find) => {
                self.smallest.offer(rank, find)?;
                Ok(Continue(()))
            }
            UnitMessage::Ballast => Ok(Continue(())),
            UnitMessage::Done(searched) => {
                searched?;
                self.units_done += 1.0;
                let done = (self.units_done / self.units_in_shard).min(1.0);
                Ok((self.report)(Event::Progress { done }))
            }
        }
    }

    fn finish(mut self, watch: &Watch) -> Result<()> {
        match self.early_end.take() {
            None => self.report_sorted(watch),
            Some(EarlyEnd::Satisfied) => Ok(()),
            Some(EarlyEnd::Failed(error)) => {
                if error.kind() == ErrorKind::Stopped {
                    self.report_sorted(&Watch::default().within(Some(GRACE)))?;
                }
                Err(error)
            }
        }
    }

    fn report_sorted(mut self, watch: &Watch) -> Result<()> {
        for find in self.smallest.into_ascending() {
            watch.check()?;
            let found = find.unpack(self.base)?;
            if (self.report)(Event::Found(found)).is_break() {
                break;
            }
        }
        Ok(())
    }
}
