//! Lets several threads share one core's worth of time, by running only one of them at a time.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::Instant;

/// Long enough that a handover costs nothing, and short enough that nobody notices the wait.
const TURN: Duration = Duration::from_millis(4);

/// A queue in which each thread draws a ticket and waits for it to come up.
#[derive(Debug, Default)]
pub(crate) struct Turns {
    tickets: Mutex<Tickets>,
    moved: Condvar,
}

#[derive(Debug, Default)]
struct Tickets {
    drawn: u64,
    served: u64,
}

impl Turns {
    fn wait(&self) {
        let mut tickets = self.tickets.lock().unwrap_or_else(PoisonError::into_inner);
        let own = tickets.drawn;
        tickets.drawn += 1;
        drop(self.moved.wait_while(tickets, |tickets| tickets.served < own));
    }

    fn pass(&self) {
        self.tickets.lock().unwrap_or_else(PoisonError::into_inner).served += 1;
        self.moved.notify_all();
    }
}

/// One thread's place among them. It has the turn whenever its thread runs, until it is dropped.
#[derive(Debug)]
pub(super) struct Seat {
    turns: Arc<Turns>,
    since: Mutex<Instant>,
}

impl Seat {
    pub fn take(turns: Arc<Turns>) -> Seat {
        turns.wait();
        Seat { turns, since: Mutex::new(Instant::now()) }
    }

    /// Lets the others run, if this thread has had its time.
    pub fn poll(&self) {
        let mut since = self.since.lock().unwrap_or_else(PoisonError::into_inner);
        if since.elapsed() >= TURN {
            self.turns.pass();
            self.turns.wait();
            *since = Instant::now();
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.turns.pass();
    }
}
