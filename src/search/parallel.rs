//! Runs one search on several threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Pace, Prepared, Walk};
use crate::error::{Error, Result};
use crate::puzzle::Model;
use crate::runtime::{Watch, Workers, threads};

/// Solutions as they are found. Dropping it stops the search.
pub(crate) enum Stream {
    One(Box<dyn Walk>),
    Several { workers: Workers<Vec<u8>>, nodes: Arc<AtomicU64> },
}

fn next_solution(walk: &mut dyn Walk) -> Result<Option<Vec<u8>>> {
    Ok(if walk.advance()? { Some(walk.digits().into()) } else { None })
}

impl Stream {
    /// The search of a model on this thread.
    pub fn alone(model: &Model, watch: &Watch) -> Result<Stream> {
        Ok(Stream::new(Prepared::new(model, watch)?, 1, watch))
    }

    pub fn new(prepared: Prepared, threads: usize, watch: &Watch) -> Stream {
        if threads == 1 {
            return Stream::One(prepared.walk(Pace::alone(watch)));
        }
        let nodes = Arc::<AtomicU64>::default();
        let all_nodes = nodes.clone();
        let pace = Pace::shared(watch);
        let workers = Workers::start(threads, watch, move |watch| {
            let mut pace = pace.clone();
            pace.watch = watch;
            let mut walk = prepared.clone().walk(pace);
            let all_nodes = all_nodes.clone();
            move || {
                let before = walk.nodes();
                let solution = next_solution(&mut *walk);
                all_nodes.fetch_add(walk.nodes() - before, Ordering::Relaxed);
                solution
            }
        });
        Stream::Several { workers, nodes }
    }

    pub fn next(&mut self) -> Result<Option<Vec<u8>>> {
        match self {
            Stream::One(walk) => next_solution(&mut **walk),
            Stream::Several { workers, .. } => {
                let step = workers.next();
                // A stop reaches every thread, and each adds its nodes as it ends.
                if step.as_ref().is_err_and(Error::is_stop) {
                    workers.join();
                }
                step
            }
        }
    }

    pub fn nodes(&self) -> u64 {
        match self {
            Stream::One(walk) => walk.nodes(),
            Stream::Several { nodes, .. } => nodes.load(Ordering::Relaxed),
        }
    }
}

/// What a count found. The nodes are known even if it stopped.
pub(crate) struct Count {
    pub solutions: Result<u64>,
    pub nodes: u64,
}

pub(crate) fn count(prepared: &Prepared, threads: usize, watch: &Watch) -> Count {
    let pace = if threads == 1 { Pace::alone(watch) } else { Pace::shared(watch) };
    let shares = threads::on_each(threads, || {
        let mut walk = prepared.clone().walk(pace.clone());
        let mut total = 0;
        Count { solutions: walk.count(&mut total).map(|()| total), nodes: walk.nodes() }
    });
    Count {
        nodes: shares.iter().map(|share| share.nodes).sum(),
        solutions: shares.into_iter().map(|share| share.solutions).sum(),
    }
}
