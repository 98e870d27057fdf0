//! Threads that each produce some of the items of one stream.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::JoinHandle;

use super::{Watch, threads};
use crate::error::{Error, Result};

/// How many items may wait to be read.
const BACKLOG: usize = 1024;

/// Dropping it stops the threads, and waits for them.
pub(crate) enum Workers<T> {
    Threads(Crew<T>),
    /// The one producer runs on the thread that reads.
    Inline(Box<dyn FnMut() -> Result<Option<T>>>),
}

pub(crate) struct Crew<T> {
    /// `None` once the threads are stopped.
    items: Option<Receiver<Result<T>>>,
    handles: Vec<JoinHandle<()>>,
    abandon: Arc<AtomicBool>,
}

impl<T: Send + 'static> Workers<T> {
    /// Starts up to `count` producers. Each gives one item a call and `None` at its end, and must
    /// poll the watch that it is made with. However few start, they must share out all the work.
    pub fn start<P: FnMut() -> Result<Option<T>> + 'static>(
        count: usize,
        watch: &Watch,
        new_producer: impl Fn(Watch) -> P + Send + Sync + 'static,
    ) -> Workers<T> {
        let new_producer = Arc::new(new_producer);
        let (crew_watch, abandon) = watch.with_flag();
        let (sender, items) = sync_channel(BACKLOG);
        let mut handles = Vec::new();
        while count > 1 && handles.len() < count {
            let sender = sender.clone();
            let new_producer = new_producer.clone();
            let watch = crew_watch.clone();
            match threads::spawn(move || forward(new_producer(watch), &sender)) {
                Some(handle) => handles.push(handle),
                None => break,
            }
        }
        if handles.is_empty() {
            return Workers::Inline(Box::new(new_producer(watch.clone())));
        }
        Workers::Threads(Crew { items: Some(items), handles, abandon })
    }

    /// `None` once every producer has ended. Must not be called again after an error.
    pub fn next(&mut self) -> Result<Option<T>> {
        match self {
            Workers::Threads(crew) => crew.next(),
            Workers::Inline(produce) => produce(),
        }
    }

    /// Stops the threads, and waits for them.
    pub fn join(&mut self) {
        if let Workers::Threads(crew) = self {
            crew.join();
        }
    }
}

fn forward<T>(mut produce: impl FnMut() -> Result<Option<T>>, sender: &SyncSender<Result<T>>) {
    while let Some(item) = produce().transpose() {
        let is_last = item.is_err();
        if sender.send(item).is_err() || is_last {
            return;
        }
    }
}

impl<T> Crew<T> {
    fn next(&mut self) -> Result<Option<T>> {
        // Threads that were told to stop have not given everything.
        let items = self.items.as_ref().ok_or_else(Error::stopped)?;
        if let Ok(item) = items.recv() {
            return item.map(Some);
        }
        // A thread that died must not pass for one that finished.
        let all_finished = self.handles.drain(..).all(|handle| handle.join().is_ok());
        if all_finished { Ok(None) } else { Err(Error::internal("a thread died")) }
    }

    fn join(&mut self) {
        self.abandon.store(true, Ordering::Relaxed);
        // This wakes the threads that wait for room in the backlog.
        self.items = None;
        for handle in self.handles.drain(..) {
            _ = handle.join();
        }
    }
}

impl<T> Drop for Crew<T> {
    fn drop(&mut self) {
        self.join();
    }
}
