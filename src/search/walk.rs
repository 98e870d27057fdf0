//! What every path gives a thread to run, and how threads share a tree, pause and stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::runtime::Watch;

/// One thread's walk through the tree. It is of no use after an error, unless that was a pause.
pub(crate) trait Walk: Send {
    /// Moves to the next solution. False if there is none.
    fn advance(&mut self) -> Result<bool>;

    /// The solution that `advance` found.
    fn digits(&self) -> &[u8];

    /// Adds the solutions not yet visited to `total`.
    fn count(&mut self, total: &mut u64) -> Result<()> {
        while self.advance()? {
            *total += 1;
        }
        Ok(())
    }

    fn pace(&self) -> &Pace;

    fn pace_mut(&mut self) -> &mut Pace;

    fn nodes(&self) -> u64 {
        self.pace().nodes
    }
}

/// Tells a walk when to stop, and which subtrees are its own.
///
/// Every thread walks the top of the tree in the same order, numbering the nodes of one level.
/// It descends only into those whose number it has drawn from a shared counter.
#[derive(Clone, Default)]
pub(crate) struct Pace {
    pub(super) watch: Watch,
    /// Stops when the walk is to pause. It is polled only where the walk can go on afterwards.
    turn: Watch,
    is_paused: bool,
    /// The shared counter, if other threads walk the same tree.
    tickets: Option<Arc<AtomicU64>>,
    /// The number drawn, until the walk reaches that node.
    ticket: Option<u64>,
    /// How many nodes of the split level the walk has reached.
    passed: u64,
    nodes: u64,
    next_poll: u64,
}

impl Pace {
    pub fn alone(watch: &Watch) -> Pace {
        Pace { watch: watch.clone(), ..Pace::default() }
    }

    pub(super) fn shared(watch: &Watch) -> Pace {
        Pace { tickets: Some(Arc::default()), ..Pace::alone(watch) }
    }

    /// Makes the walk fail as stopped once this time has passed.
    pub fn pause_after(&mut self, turn: Duration) {
        self.turn = Watch::default().within(Some(turn));
    }

    /// Whether the walk has just paused, and so may go on.
    pub fn resume(&mut self) -> bool {
        std::mem::take(&mut self.is_paused)
    }

    pub(super) fn is_shared(&self) -> bool {
        self.tickets.is_some()
    }

    /// Whether the next node of the split level is this thread's.
    pub(super) fn claim(&mut self) -> bool {
        let Some(tickets) = &self.tickets else { return true };
        let ticket = *self.ticket.get_or_insert_with(|| tickets.fetch_add(1, Ordering::Relaxed));
        let is_own = ticket == self.passed;
        self.passed += 1;
        if is_own {
            self.ticket = None;
        }
        is_own
    }

    /// Counts nodes, and looks at the watch once in `interval` of them.
    #[inline]
    pub(super) fn visit(&mut self, nodes: u64, interval: u64) -> Result<()> {
        self.nodes += nodes;
        if self.nodes < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.nodes + interval;
        self.poll()
    }

    pub(super) fn poll(&mut self) -> Result<()> {
        self.watch.check()?;
        self.is_paused = self.turn.check().is_err();
        if self.is_paused { Err(Error::stopped()) } else { Ok(()) }
    }
}
