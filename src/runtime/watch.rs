//! Deadlines and cancellation, which every long loop polls.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Instant;
use super::turns::{Seat, Turns};
use crate::error::{Error, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct Watch {
    deadline: Option<Instant>,
    flags: Vec<Arc<AtomicBool>>,
    seat: Option<Arc<Seat>>,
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

    /// Waits for a turn, and from then on lets the others have theirs as it is polled. The watch and
    /// its clones must stay on this thread.
    pub fn taking(mut self, turns: Option<Arc<Turns>>) -> Self {
        self.seat = turns.map(|turns| Arc::new(Seat::take(turns))).or(self.seat);
        self
    }

    pub fn can_stop(&self) -> bool {
        self.deadline.is_some() || !self.flags.is_empty()
    }

    pub fn check(&self) -> Result<()> {
        if let Some(seat) = &self.seat {
            seat.poll();
        }
        let cancelled = self.flags.iter().any(|flag| flag.load(Ordering::Relaxed));
        if cancelled || self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Error::stopped());
        }
        Ok(())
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
