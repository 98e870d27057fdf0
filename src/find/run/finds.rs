//! Where a searcher puts its finds.
//!
//! Solving a find again from its text costs far more than finding it in a table. So that is done
//! only for those that may be reported.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, Result};
use crate::find::{Found, Selection};

/// What is wanted of all the threads of a search.
pub(in crate::find) struct Demand {
    is_count: bool,
    largest_wanted: AtomicU64,
}

impl Demand {
    pub fn new(selection: &Selection) -> Demand {
        let chooses = selection.sample.is_some() || selection.grade.is_some();
        Demand {
            is_count: selection.count_only && !chooses && selection.sort.is_none(),
            largest_wanted: AtomicU64::new(u64::MAX),
        }
    }

    /// Says that enough finds are held of this size or less.
    pub fn want_no_more_than(&self, size: u64) {
        self.largest_wanted.store(size, Ordering::Relaxed);
    }
}

/// The finds of one unit.
pub(in crate::find) struct Finds<'a> {
    demand: &'a Demand,
    report: &'a mut dyn FnMut(Found),
    has_reported: bool,
    /// Those that were counted and not reported.
    pub counted: u64,
}

impl<'a> Finds<'a> {
    pub fn new(demand: &'a Demand, report: &'a mut dyn FnMut(Found)) -> Self {
        Finds { demand, report, has_reported: false, counted: 0 }
    }

    pub fn add(&mut self, found: Found) {
        self.has_reported = true;
        (self.report)(found);
    }

    /// Takes what came of solving a candidate.
    pub fn add_if_some(&mut self, found: Option<Found>) {
        if let Some(found) = found {
            self.add(found);
        }
    }

    /// Takes a puzzle that is known to have one solution, and that `solve_again` builds.
    /// A count builds the first of each unit, as a check.
    pub fn add_known(&mut self, solve_again: impl FnOnce() -> Result<Option<Found>>) -> Result<()> {
        if self.demand.is_count && self.has_reported {
            self.counted += 1;
            return Ok(());
        }
        let Some(found) = solve_again()? else {
            return Err(Error::internal(
                "a puzzle that was found unique is not so when solved again",
            ));
        };
        self.add(found);
        Ok(())
    }

    /// A find that is larger, by [`Sort::Smallest`](crate::find::Sort::Smallest), would not be reported.
    pub fn largest_wanted(&self) -> u64 {
        self.demand.largest_wanted.load(Ordering::Relaxed)
    }
}
