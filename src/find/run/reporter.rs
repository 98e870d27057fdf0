//! The caller's end of a search: progress, sorting and the limit.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use super::finds::Demand;
use super::packed::Packed;
use super::sorter::{Rank, Sorter};
use crate::error::Result;
use crate::find::{Event, Found, Selection, Sort};
use crate::runtime::Watch;

/// How long a sorted search that was stopped may go on reporting what it had found.
const GRACE: Duration = Duration::from_millis(200);

pub(super) enum UnitMessage<U> {
    Found(Found),
    ToSort(Rank, Packed),
    Counted(u64),
    /// Means nothing. A thread that is ahead may hold back only so many messages, so a heavy find
    /// is followed by some of these, to keep memory bounded.
    Ballast,
    /// The unit was left when it had given as many finds as were wanted of it.
    CutShort(U),
    Done(Result<()>),
}

/// Turns the threads' messages, which reach it in order, into the caller's events.
pub(in crate::find) struct Reporter<'a, R> {
    report: R,
    demand: &'a Demand,
    sort: Option<Sort>,
    /// How many more finds may be reported as they come.
    wanted: u64,
    sorter: Sorter,
    units_done: f64,
    units_in_shard: f64,
}

impl<'a, R: FnMut(Event) -> ControlFlow<()>> Reporter<'a, R> {
    pub fn new(selection: &Selection, demand: &'a Demand, units: f64, report: R) -> Self {
        let (_, shards) = selection.shard;
        Reporter {
            report,
            demand,
            sort: selection.sort,
            wanted: selection.limit.map_or(u64::MAX, |limit| limit as u64),
            sorter: Sorter::new(selection.limit.unwrap_or(usize::MAX)),
            units_done: 0.0,
            units_in_shard: units / shards as f64,
        }
    }

    /// Breaks when the caller wants nothing more.
    pub(super) fn take<U>(&mut self, message: UnitMessage<U>) -> Result<ControlFlow<()>> {
        match message {
            UnitMessage::Found(found) => self.accept(found),
            UnitMessage::ToSort(rank, find) => {
                self.sorter.offer(rank, find)?;
                if self.sort == Some(Sort::Smallest)
                    && let Some(size) = self.sorter.largest_wanted()
                {
                    self.demand.want_no_more_than(size);
                }
                Ok(Continue(()))
            }
            UnitMessage::Counted(count) => {
                let count = count.min(self.wanted);
                Ok(self.pass_on(Event::Counted { finds: count }, count))
            }
            UnitMessage::Ballast | UnitMessage::CutShort(_) => Ok(Continue(())),
            UnitMessage::Done(searched) => {
                searched?;
                self.units_done += 1.0;
                let done = (self.units_done / self.units_in_shard).min(1.0);
                Ok(self.tell(Event::Progress { done }))
            }
        }
    }

    pub fn accept(&mut self, found: Found) -> Result<ControlFlow<()>> {
        if let Some(sort) = self.sort {
            self.sorter.offer(Rank::of(&found, sort), Packed::of(found))?;
            return Ok(Continue(()));
        }
        Ok(self.pass_on(Event::Found(found), 1))
    }

    /// Passes on an event that is no find.
    pub fn tell(&mut self, event: Event) -> ControlFlow<()> {
        (self.report)(event)
    }

    fn pass_on(&mut self, event: Event, finds: u64) -> ControlFlow<()> {
        self.wanted -= finds;
        let flow = (self.report)(event);
        if self.wanted == 0 { Break(()) } else { flow }
    }

    pub fn finish(self, ended: Result<ControlFlow<()>>, watch: &Watch) -> Result<()> {
        match ended {
            Ok(Continue(())) => self.report_sorted(watch),
            Ok(Break(())) => Ok(()),
            Err(error) => {
                if error.is_stop() {
                    self.report_sorted(&Watch::default().within(Some(GRACE)))?;
                }
                Err(error)
            }
        }
    }

    fn report_sorted(mut self, watch: &Watch) -> Result<()> {
        for find in self.sorter.into_ascending() {
            watch.check()?;
            let found = find.unpack()?;
            if (self.report)(Event::Found(found)).is_break() {
                break;
            }
        }
        Ok(())
    }
}
