//! What every search shares: threads, shards, progress, sorting and the limit.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Event, Found, Query};
use crate::error::{Error, Result};
use crate::runtime::Watch;
use crate::runtime::ordered::{self, Emit};
use crate::solve::Options;

/// One thread's part in a search that is cut into units.
pub(super) trait Worker<U> {
    fn search(&mut self, unit: U, found: &mut dyn FnMut(Found)) -> Result<()>;
}

enum Message {
    Found(Found),
    UnitDone(Result<()>),
}

/// The smallest finds so far. With a limit, memory follows the limit.
struct Smallest {
    finds: Vec<((usize, String), Found)>,
    limit: usize,
}

impl Smallest {
    fn trim(&mut self) {
        self.finds.sort_by(|a, b| a.0.cmp(&b.0));
        self.finds.truncate(self.limit);
    }

    fn push(&mut self, found: Found) {
        self.finds.push((found.size(), found));
        if self.finds.len() / 2 > self.limit {
            self.trim();
        }
    }
}

/// Searches the query's shard of `units`, of which there are about `total` in all.
pub(super) fn run<U, W: Worker<U>>(
    (units, total): (impl Iterator<Item = U> + Send, f64),
    query: &Query,
    options: &Options,
    new_worker: impl Fn(Watch) -> W + Sync,
    mut report: impl FnMut(Event) -> ControlFlow<()> + Send,
) -> Result<()> {
    let (shard, shards) = query.shard;
    if !(1..=shards).contains(&shard) {
        return Err(Error::usage(format!(
            "--shard {shard}/{shards}: the parts are numbered 1 to {shards}"
        )));
    }
    let (threads, limit) = (options.thread_count()?, query.limit.unwrap_or(usize::MAX));
    if limit == 0 {
        return Ok(());
    }
    let abandon = Arc::<AtomicBool>::default();
    let watch = options.watch().until(Some(abandon.clone()));
    let units = (0..).zip(units).filter(|(index, _)| index % shards == shard - 1);
    let new_worker = || {
        let (mut worker, watch) = (new_worker(watch.clone()), &watch);
        move |(_, unit), emit: &mut Emit<Message>| {
            let searched = watch
                .check()
                .and_then(|()| worker.search(unit, &mut |found| _ = emit(Message::Found(found))));
            _ = emit(Message::UnitDone(searched));
        }
    };
    let (mut done, mut reported, mut ended) = (0.0, 0, Ok(()));
    let mut smallest = Smallest { finds: Vec::new(), limit };
    ordered::run(units, threads, new_worker, |message| {
        let flow = match message {
            Message::Found(found) if query.smallest_first => {
                smallest.push(found);
                Continue(())
            }
            Message::Found(found) => {
                reported += 1;
                let flow = report(Event::Found(found));
                if reported == limit { Break(()) } else { flow }
            }
            Message::UnitDone(Ok(())) => {
                done += shards as f64;
                let flow = report(Event::Progress { done: (done / total).min(1.0) });
                if flow.is_break() {
                    smallest.finds.clear();
                }
                flow
            }
            Message::UnitDone(fault) => {
                ended = fault;
                Break(())
            }
        };
        abandon.store(flow.is_break(), Ordering::Relaxed);
        flow
    });
    smallest.trim();
    _ = smallest.finds.into_iter().try_for_each(|(_, found)| report(Event::Found(found)));
    ended
}
