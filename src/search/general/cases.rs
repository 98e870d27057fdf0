//! Runs the cases of a puzzle in turn. A solution belongs to the first case that it satisfies.

use std::sync::Arc;

use super::CaseSearch;
use super::machine::AnyMachine;
use crate::error::Result;
use crate::search::{Pace, Walk};

pub(in crate::search) struct Cases {
    searches: Arc<[CaseSearch]>,
    current: usize,
    running: Option<Box<dyn AnyMachine>>,
    solution: Vec<u8>,
    pace: Pace,
}

impl Cases {
    pub fn new(searches: Arc<[CaseSearch]>, pace: Pace) -> Self {
        Cases { searches, current: 0, running: None, solution: Vec::new(), pace }
    }

    /// Starts the current case, unless it is running or no case is left.
    fn start(&mut self) -> Result<()> {
        if let (None, Some(search)) = (&self.running, self.searches.get(self.current)) {
            self.running = Some(search.start(&self.pace.watch)?);
        }
        Ok(())
    }

    /// Whether the solution just found belongs to an earlier case.
    fn is_repeat(&self) -> Result<bool> {
        for earlier in &self.searches[..self.current] {
            if earlier.program.accepts(&self.solution, &self.pace.watch)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Walk for Cases {
    fn advance(&mut self) -> Result<bool> {
        loop {
            self.start()?;
            let Some(running) = &mut self.running else { return Ok(false) };
            if !running.advance(&mut self.solution, &mut self.pace)? {
                self.current += 1;
                self.running = None;
            } else if !self.is_repeat()? {
                return Ok(true);
            }
        }
    }

    fn digits(&self) -> &[u8] {
        &self.solution
    }

    fn count(&mut self, total: &mut u64) -> Result<()> {
        self.start()?;
        // Only the first case can be counted without looking at its solutions.
        if let (0, Some(running)) = (self.current, &mut self.running) {
            running.count(total, &mut self.pace)?;
        }
        while self.advance()? {
            *total += 1;
        }
        Ok(())
    }

    fn pace(&self) -> &Pace {
        &self.pace
    }

    fn pace_mut(&mut self) -> &mut Pace {
        &mut self.pace
    }
}
