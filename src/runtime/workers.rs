//! Threads that each find some of the solutions, and are read as one stream.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{self, JoinHandle};

use crate::error::{Error, Result};
use crate::runtime::Watch;

/// Takes the digits of one solution, and says whether more are wanted.
pub(crate) type Deliver<'a> = dyn FnMut(Vec<u8>) -> ControlFlow<()> + 'a;

/// Dropping it stops the threads, and waits for them.
pub(crate) struct Workers {
    /// `None` only while dropping.
    found: Option<Receiver<Result<Vec<u8>>>>,
    handles: Vec<JoinHandle<()>>,
    abandon: Arc<AtomicBool>,
}

pub(crate) fn no_thread(error: std::io::Error) -> Error {
    Error::io("start a thread", error)
}

pub(crate) fn lost_thread() -> Error {
    Error::internal("a thread died")
}

impl Workers {
    /// Runs `work` on each of `threads` threads. It must poll the watch that it is given.
    pub fn start(
        threads: usize,
        watch: &Watch,
        work: impl Fn(&Watch, &mut Deliver) -> Result<()> + Send + Sync + 'static,
    ) -> Result<Workers> {
        let ((sender, found), work) = (sync_channel(1024), Arc::new(work));
        let mut workers =
            Workers { found: Some(found), handles: Vec::new(), abandon: Arc::default() };
        let watch = watch.clone().until(Some(workers.abandon.clone()));
        for _ in 0..threads {
            let (sender, work, watch) = (sender.clone(), work.clone(), watch.clone());
            let run = move || {
                let mut deliver = |digits| match sender.send(Ok(digits)) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                };
                if let Err(error) = work(&watch, &mut deliver) {
                    _ = sender.send(Err(error));
                }
            };
            workers.handles.push(thread::Builder::new().spawn(run).map_err(no_thread)?);
        }
        Ok(workers)
    }

    /// `None` once every thread has finished its share.
    pub fn next(&mut self) -> Result<Option<Vec<u8>>> {
        if let Some(step) = self.found.as_ref().and_then(|found| found.recv().ok()) {
            return step.map(Some);
        }
        // A thread that died must not pass for one that finished.
        let all_finished = self.handles.drain(..).all(|handle| handle.join().is_ok());
        if all_finished { Ok(None) } else { Err(lost_thread()) }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.abandon.store(true, Ordering::Relaxed);
        self.found = None;
        self.handles.drain(..).for_each(|handle| _ = handle.join());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn a_thread_that_dies_is_not_the_end_of_the_solutions() {
        let mut workers =
            Workers::start(2, &Watch::default(), |_, _| panic!("on purpose")).unwrap();
        assert_eq!(workers.next().unwrap_err().kind(), ErrorKind::Internal);
    }
}
