//! A walk that gives only the solutions that a filter accepts.

use std::sync::Arc;

use super::general::Filter;
use super::{Pace, Walk};
use crate::error::Result;

/// About how many operations of the filter may pass between two polls of the watch.
const OPERATIONS_PER_POLL: usize = 1 << 14;

struct Filtered<W> {
    walk: W,
    filter: Arc<Filter>,
    values: Vec<i64>,
    unpolled: usize,
}

pub(super) fn filtered(walk: impl Walk + 'static, filter: Option<Arc<Filter>>) -> Box<dyn Walk> {
    match filter {
        Some(filter) => Box::new(Filtered { walk, filter, values: Vec::new(), unpolled: 0 }),
        None => Box::new(walk),
    }
}

impl<W: Walk> Walk for Filtered<W> {
    #[inline]
    fn advance(&mut self) -> Result<bool> {
        loop {
            self.unpolled += self.filter.cost();
            if self.unpolled >= OPERATIONS_PER_POLL {
                self.unpolled = 0;
                self.walk.pace_mut().poll()?;
            }
            if !self.walk.advance()? {
                return Ok(false);
            }
            if self.filter.accepts(self.walk.digits(), &mut self.values, &self.walk.pace().watch)? {
                return Ok(true);
            }
        }
    }

    fn digits(&self) -> &[u8] {
        self.walk.digits()
    }

    fn pace(&self) -> &Pace {
        self.walk.pace()
    }

    fn pace_mut(&mut self) -> &mut Pace {
        self.walk.pace_mut()
    }
}
