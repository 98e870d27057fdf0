//! Runs jobs on several threads and delivers their output in the order of the jobs.
//!
//! The oldest unfinished job delivers as it goes, so results stream. Later jobs hold theirs back,
//! and wait when they hold too much, so memory stays bounded.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::threads;
use crate::error::Result;

/// Items that one job may hold back, and that all finished jobs together may.
const MOST_HELD: usize = 4096;

/// Takes one item of a job's output, and says whether to go on.
pub(crate) type Emit<'a, T> = dyn FnMut(T) -> ControlFlow<()> + 'a;

struct Outlet<T, S> {
    sink: S,
    /// The output of jobs that ended before their turn.
    finished: BTreeMap<u64, Vec<T>>,
    /// The items in `finished`, and one more for each job.
    held: usize,
    /// How many threads wait for their turn.
    waiting: usize,
}

struct Queue<T, S> {
    outlet: Mutex<Outlet<T, S>>,
    /// The job whose turn it is, or `CLOSED`. Changed only under the lock.
    turn: AtomicU64,
    moved: Condvar,
}

const CLOSED: u64 = u64::MAX;

type Guard<'a, T, S> = MutexGuard<'a, Outlet<T, S>>;

impl<T, S> Queue<T, S> {
    fn lock(&self) -> Guard<'_, T, S> {
        self.outlet.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn turn(&self) -> u64 {
        self.turn.load(Ordering::Relaxed)
    }

    fn pass_turn(&self, outlet: &Outlet<T, S>, to: u64) {
        self.turn.store(to, Ordering::Relaxed);
        if outlet.waiting > 0 {
            self.moved.notify_all();
        }
    }
}

impl<T, S: FnMut(T) -> ControlFlow<()>> Queue<T, S> {
    fn wait_for<'a>(&self, job: u64, mut outlet: Guard<'a, T, S>) -> Guard<'a, T, S> {
        outlet.waiting += 1;
        let waited = self.moved.wait_while(outlet, |_| self.turn() < job);
        let mut outlet = waited.unwrap_or_else(PoisonError::into_inner);
        outlet.waiting -= 1;
        outlet
    }

    fn deliver(&self, outlet: &mut Outlet<T, S>, items: &mut Vec<T>) -> ControlFlow<()> {
        if self.turn() == CLOSED || items.drain(..).try_for_each(&mut outlet.sink).is_break() {
            self.pass_turn(outlet, CLOSED);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Delivers a running job's items if it is its turn, or if it holds too many.
    fn offer(&self, job: u64, items: &mut Vec<T>) -> ControlFlow<()> {
        if self.turn() < job && items.len() < MOST_HELD {
            return ControlFlow::Continue(());
        }
        self.deliver(&mut self.wait_for(job, self.lock()), items)
    }

    /// Delivers a job's last items, and those of the finished jobs that follow it.
    fn finish(&self, mut job: u64, mut items: Vec<T>) -> ControlFlow<()> {
        let mut outlet = self.lock();
        if self.turn() < job && outlet.held < MOST_HELD {
            outlet.held += items.len() + 1;
            outlet.finished.insert(job, items);
            return ControlFlow::Continue(());
        }
        outlet = self.wait_for(job, outlet);
        loop {
            self.deliver(&mut outlet, &mut items)?;
            job += 1;
            let Some(next) = outlet.finished.remove(&job) else { break };
            outlet.held -= next.len() + 1;
            items = next;
        }
        self.pass_turn(&outlet, job);
        ControlFlow::Continue(())
    }
}

/// Keeps a panic in one thread from leaving the others waiting for its job.
struct CloseOnPanic<'a, T, S>(&'a Queue<T, S>);

impl<T, S> Drop for CloseOnPanic<'_, T, S> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.pass_turn(&self.0.lock(), CLOSED);
        }
    }
}

/// Does `work` on each job, on up to `threads` threads, and gives `sink` what the jobs emit, in the
/// order of the jobs. It ends when the jobs run out or `sink` breaks.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use cryptarith::{Options, Puzzle};
///
/// let mut counts = Vec::new();
/// cryptarith::in_order(
///     ["TWO + TWO = FOUR", "TO + GO = OUT"].into_iter(),
///     2,
///     |text, emit| _ = emit(text.parse::<Puzzle>().and_then(|one| one.count(&Options::default()))),
///     |outcome| {
///         counts.push(outcome.ok().and_then(|outcome| outcome.count));
///         ControlFlow::Continue(())
///     },
/// );
/// assert_eq!(counts, [Some(7), Some(1)]);
/// ```
pub fn in_order<J, T: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J, &mut dyn FnMut(T) -> ControlFlow<()>) + Sync,
    mut sink: impl FnMut(T) -> ControlFlow<()> + Send,
) {
    let new_worker = || |job, emit: &mut Emit<T>| work(job, emit);
    _ = run(jobs, threads::allowed(threads), &AtomicBool::default(), new_worker, |item| {
        Ok(sink(item))
    });
}

/// As `in_order`, with a worker for each thread that keeps its own state.
///
/// When `sink` breaks or fails, that is returned. `abandon` is then set at once, so that the jobs
/// that watch it can stop in the middle.
pub(crate) fn run<J, T: Send, W: FnMut(J, &mut Emit<T>)>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    abandon: &AtomicBool,
    new_worker: impl Fn() -> W + Sync,
    mut sink: impl FnMut(T) -> Result<ControlFlow<()>> + Send,
) -> Result<ControlFlow<()>> {
    let mut ended = Ok(ControlFlow::Continue(()));
    let sink = |item| {
        ended = sink(item);
        if matches!(ended, Ok(ControlFlow::Continue(()))) {
            return ControlFlow::Continue(());
        }
        abandon.store(true, Ordering::Relaxed);
        ControlFlow::Break(())
    };
    let outlet = Mutex::new(Outlet { sink, finished: BTreeMap::new(), held: 0, waiting: 0 });
    let queue = Queue { outlet, turn: AtomicU64::new(0), moved: Condvar::new() };
    let jobs = Mutex::new((0..).zip(jobs.fuse()));
    let next_job = || jobs.lock().ok()?.next();
    threads::on_each(threads, || {
        let _guard = CloseOnPanic(&queue);
        let mut worker = new_worker();
        while let Some((number, job)) = next_job() {
            let mut items = Vec::new();
            worker(job, &mut |item| {
                items.push(item);
                queue.offer(number, &mut items)
            });
            if queue.finish(number, items).is_break() {
                break;
            }
        }
    });
    ended
}
