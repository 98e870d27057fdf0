//! Runs one search on several threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::{Pace, Prepared, Walk};
use crate::error::Result;
use crate::runtime::Watch;
use crate::runtime::workers::{Workers, lost_thread, no_thread};

/// Solutions as they are found. Dropping it stops the search.
pub(crate) struct Stream(Source);

enum Source {
    Direct(Box<dyn Walk>),
    /// With the number of nodes that they have visited.
    Threads(Workers, Arc<AtomicU64>),
}

impl Stream {
    pub fn new(prepared: &Prepared, threads: usize, watch: &Watch) -> Result<Stream> {
        if threads == 1 {
            return Ok(Stream(Source::Direct(prepared.walk(Pace::alone(watch)))));
        }
        let nodes = Arc::<AtomicU64>::default();
        let (prepared, pace, visited) = (prepared.clone(), Pace::shared(watch), nodes.clone());
        let workers = Workers::start(threads, watch, move |watch, deliver| {
            let (mut walk, mut reported) =
                (prepared.walk(Pace { watch: watch.clone(), ..pace.clone() }), 0);
            loop {
                let (found, total) = (walk.advance(), walk.nodes());
                visited
                    .fetch_add(total - std::mem::replace(&mut reported, total), Ordering::Relaxed);
                if !found? || deliver(walk.digits()).is_break() {
                    return Ok(());
                }
            }
        })?;
        Ok(Stream(Source::Threads(workers, nodes)))
    }

    pub fn next(&mut self) -> Result<Option<Vec<u8>>> {
        match &mut self.0 {
            Source::Direct(walk) => Ok(walk.advance()?.then(|| walk.digits())),
            Source::Threads(workers, _) => workers.next(),
        }
    }

    pub fn nodes(&self) -> u64 {
        match &self.0 {
            Source::Direct(walk) => walk.nodes(),
            Source::Threads(_, nodes) => nodes.load(Ordering::Relaxed),
        }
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
