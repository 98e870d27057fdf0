//! A walk that gives only the solutions that a filter accepts.

use std::sync::Arc;

use super::{Tree, TreeWalk};
use crate::error::Result;
use crate::search::Walk;
use crate::search::general::Filter;

/// About how many operations of the filter may pass between two polls of the watch.
const OPERATIONS_PER_POLL: usize = 1 << 14;

pub(in crate::search) struct Filtered<T> {
    walk: TreeWalk<T>,
    filter: Arc<Filter>,
    values: Vec<i64>,
    unpolled: usize,
}

impl<T: Tree> Filtered<T> {
    pub fn new(walk: TreeWalk<T>, filter: Arc<Filter>) -> Self {
        Filtered { walk, filter, values: Vec::new(), unpolled: 0 }
    }
}

impl<T: Tree> Walk for Filtered<T> {
    #[inline]
    fn advance(&mut self) -> Result<bool> {
        while self.walk.advance()? {
            let watch = &self.walk.pace.watch;
            self.unpolled += self.filter.cost();
            if self.unpolled >= OPERATIONS_PER_POLL {
                self.unpolled = 0;
                watch.check()?;
            }
            if self.filter.accepts(&self.walk.solution, &mut self.values, watch)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn digits(&self) -> Vec<u8> {
        self.walk.digits()
    }

    fn count(&mut self) -> Result<u64> {
        let mut count = 0;
        while self.advance()? {
            count += 1;
        }
        Ok(count)
    }

    fn nodes(&self) -> u64 {
        self.walk.nodes()
    }
}
