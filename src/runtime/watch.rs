//! Deadlines and cancellation, which every long loop polls.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Instant;
use crate::error::{Error, Result};

/// Work that borrows the thread of some other work, which cannot pause but does poll a watch.
pub(crate) trait Guest: Send + Sync {
    /// Takes a turn, if one is due. An error stops the host.
    fn poll(&self) -> Result<()>;
}

#[derive(Clone, Default)]
pub(crate) struct Watch {
    deadline: Option<Instant>,
    flags: Vec<Arc<AtomicBool>>,
    guest: Option<Arc<dyn Guest>>,
}

impl Watch {
    /// Also stops once `timeout` has passed from now.
    pub fn within(mut self, timeout: Option<Duration>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        self.deadline = self.deadline.into_iter().chain(deadline).min();
        self
    }

    /// Also stops once `flag` is set.
    pub fn until(mut self, flag: Option<Arc<AtomicBool>>) -> Self {
        self.flags.extend(flag);
        self
    }

    /// A copy that also stops once the flag that comes with it is set.
    pub fn with_flag(&self) -> (Watch, Arc<AtomicBool>) {
        let flag = Arc::<AtomicBool>::default();
        (self.clone().until(Some(flag.clone())), flag)
    }

    /// Lets a guest work whenever this watch is polled, and stops if the guest says so.
    pub fn hosting(mut self, guest: Arc<dyn Guest>) -> Self {
        self.guest = Some(guest);
        self
    }

    pub fn can_stop(&self) -> bool {
        self.deadline.is_some() || !self.flags.is_empty() || self.guest.is_some()
    }

    pub fn check(&self) -> Result<()> {
        let cancelled = self.flags.iter().any(|flag| flag.load(Ordering::Relaxed));
        if cancelled || self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Error::stopped());
        }
        self.guest.as_ref().map_or(Ok(()), |guest| guest.poll())
    }

    /// A writer that fails once the watch stops.
    pub fn over<W: Write>(&self, writer: W) -> Watched<W> {
        Watched { writer, watch: self.clone() }
    }
}

pub(crate) struct Watched<W> {
    writer: W,
    watch: Watch,
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watch.check().map_err(io::Error::other)?;
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
