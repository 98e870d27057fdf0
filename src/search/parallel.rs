//! Runs one search on several threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{self, JoinHandle};

use super::{Pace, Prepared, Walk};
use crate::error::{Error, Result};
use crate::watch::Watch;

/// Solutions as they are found. Dropping it stops the search.
pub(crate) struct Stream(Source);

enum Source {
    Direct(Box<dyn Walk>),
    Threads(Workers),
}

struct Workers {
    /// `None` only while dropping.
    found: Option<Receiver<Result<Vec<u8>>>>,
    handles: Vec<JoinHandle<()>>,
    abandon: Arc<AtomicBool>,
    nodes: Arc<AtomicU64>,
}

fn no_thread(error: std::io::Error) -> Error {
    Error::io("start a thread", error)
}

fn lost_thread() -> Error {
    Error::internal("a search thread died")
}

impl Stream {
    pub fn new(prepared: &Prepared, threads: usize, watch: &Watch) -> Result<Stream> {
        if threads == 1 {
            return Ok(Stream(Source::Direct(prepared.walk(Pace::alone(watch)))));
        }
        let (sender, found) = sync_channel(1024);
        let (abandon, nodes) = (Arc::<AtomicBool>::default(), Arc::default());
        let pace = Pace::shared(&watch.clone().until(Some(abandon.clone())));
        let mut workers = Workers { found: Some(found), handles: Vec::new(), abandon, nodes };
        for _ in 0..threads {
            let (prepared, pace) = (prepared.clone(), pace.clone());
            let (sender, nodes) = (sender.clone(), workers.nodes.clone());
            let work = move || {
                let (mut walk, mut reported) = (prepared.walk(pace), 0);
                loop {
                    let step = walk.advance().map(|found| found.then(|| walk.digits()));
                    let total = walk.nodes();
                    nodes.fetch_add(
                        total - std::mem::replace(&mut reported, total),
                        Ordering::Relaxed,
                    );
                    let Some(step) = step.transpose() else { break };
                    if step.is_err() | sender.send(step).is_err() {
                        break;
                    }
                }
            };
            workers.handles.push(thread::Builder::new().spawn(work).map_err(no_thread)?);
        }
        Ok(Stream(Source::Threads(workers)))
    }

    pub fn next(&mut self) -> Result<Option<Vec<u8>>> {
        match &mut self.0 {
            Source::Direct(walk) => Ok(walk.advance()?.then(|| walk.digits())),
            Source::Threads(workers) => {
                match workers.found.as_ref().and_then(|found| found.recv().ok()) {
                    Some(step) => step.map(Some),
                    // A thread that died must not pass for one that finished its share.
                    None => match workers.handles.drain(..).all(|handle| handle.join().is_ok()) {
                        true => Ok(None),
                        false => Err(lost_thread()),
                    },
                }
            }
        }
    }

    pub fn nodes(&self) -> u64 {
        match &self.0 {
            Source::Direct(walk) => walk.nodes(),
            Source::Threads(workers) => workers.nodes.load(Ordering::Relaxed),
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.abandon.store(true, Ordering::Relaxed);
        self.found = None;
        self.handles.drain(..).for_each(|handle| _ = handle.join());
    }
}

/// The numbers of solutions and of nodes visited.
pub(crate) fn count(prepared: &Prepared, threads: usize, watch: &Watch) -> Result<(u64, u64)> {
    let share = |pace: Pace| {
        let mut walk = prepared.walk(pace);
        Ok((walk.count()?, walk.nodes()))
    };
    if threads == 1 {
        return share(Pace::alone(watch));
    }
    let pace = Pace::shared(watch);
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || share(pace.clone()));
        let handles: Vec<_> = (0..threads).map(spawn).collect();
        handles.into_iter().try_fold((0, 0), |total, handle| {
            let (solutions, nodes) =
                handle.map_err(no_thread)?.join().map_err(|_| lost_thread())??;
            Ok((total.0 + solutions, total.1 + nodes))
        })
    })
}
