//! Runs the cases of a puzzle in turn. A solution belongs to the first case that it satisfies.

use std::sync::Arc;

use super::CaseSearch;
use super::machine::Run;
use crate::error::Result;
use crate::search::{Pace, Walk};

pub(in crate::search) struct Cases {
    searches: Arc<[CaseSearch]>,
    current: usize,
    running: Option<Box<dyn Run>>,
    pace: Pace,
}

impl Cases {
    pub fn new(searches: Arc<[CaseSearch]>, pace: Pace) -> Self {
        Cases { searches, current: 0, running: None, pace }
    }

    /// Runs the current case for at most `most` solutions. `None` when no case is left.
    fn run(&mut self, most: u64) -> Result<Option<u64>> {
        let Some(search) = self.searches.get(self.current) else { return Ok(None) };
        let running = match &mut self.running {
            Some(running) => running,
            empty => empty.insert(search.start(&self.pace.watch)?),
        };
        let found = running.run(most, &mut self.pace)?;
        if found < most {
            self.current += 1;
            self.running = None;
        }
        Ok(Some(found))
    }

    /// Whether the solution just found belongs to an earlier case.
    fn is_repeat(&self) -> Result<bool> {
        for earlier in &self.searches[..self.current] {
            if earlier.program.accepts(&self.digits(), &self.pace.watch)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Walk for Cases {
    fn advance(&mut self) -> Result<bool> {
        while let Some(found) = self.run(1)? {
            if found == 1 && !self.is_repeat()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn digits(&self) -> Vec<u8> {
        self.running.as_ref().map(|running| running.digits()).unwrap_or_default()
    }

    fn count(&mut self) -> Result<u64> {
        // Only the first case can be counted without looking at its solutions.
        let mut count = if self.current == 0 { self.run(u64::MAX)?.unwrap_or(0) } else { 0 };
        while self.advance()? {
            count += 1;
        }
        Ok(count)
    }

    fn nodes(&self) -> u64 {
        self.pace.nodes
    }
}
