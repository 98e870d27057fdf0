//! One thread of a search. It searches a unit, grades its finds, and sends them on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::packed::Packed;
use super::reporter::UnitMessage;
use super::sorter::Rank;
use super::{Finds, Shared, UnitSearch};
use crate::error::Result;
use crate::find::{Found, Selection, Sort};
use crate::runtime::Watch;
use crate::runtime::ordered::Emit;

/// What one message from each thread may weigh in all. A thread that is ahead holds back a few
/// thousand messages before it waits, so together they hold a few hundred megabytes at most.
const BYTES_PER_ROUND: usize = 64 * 1024;

pub(super) struct Worker<'a, N, S> {
    shared: &'a Shared<'a, N>,
    searcher: S,
    finds_per_unit: usize,
    /// Set to stop the searcher in the middle of a unit that nothing more is wanted of.
    leave_unit: Arc<AtomicBool>,
    watch: Watch,
}

impl<'a, S, N: Fn(Watch) -> S + Sync> Worker<'a, N, S> {
    pub fn new(shared: &'a Shared<'a, N>, watch: &Watch, finds_per_unit: usize) -> Self {
        let (watch, leave_unit) = watch.with_flag();
        let searcher = (shared.new_searcher)(watch.clone());
        Worker { shared, searcher, finds_per_unit, leave_unit, watch }
    }

    pub fn search<U: Clone>(&mut self, unit: U, emit: &mut Emit<UnitMessage<U>>) -> Result<()>
    where
        S: UnitSearch<U>,
    {
        let mut sent = 0;
        let mut failure = None;
        let mut report = |found| {
            if self.leave_unit.load(Ordering::Relaxed) {
                return;
            }
            match self.shared.graded(found) {
                Ok(Some(found)) => {
                    sent += 1;
                    self.shared.send(found, emit);
                }
                Ok(None) => {}
                Err(error) => failure = Some(error),
            }
            let is_over = failure.is_some() || sent == self.finds_per_unit;
            self.leave_unit.store(is_over, Ordering::Relaxed);
        };
        let mut finds = Finds::new(self.shared.demand, &mut report);
        let searched = self.searcher.search(unit.clone(), &mut finds);
        let counted = finds.counted;
        if counted > 0 {
            _ = emit(UnitMessage::Counted(counted));
        }
        if !self.leave_unit.swap(false, Ordering::Relaxed) {
            return searched;
        }
        match searched {
            Ok(()) => {}
            // A searcher that was stopped may have left its tables half changed.
            Err(error) if error.is_stop() => {
                self.searcher = (self.shared.new_searcher)(self.watch.clone())
            }
            Err(error) => return Err(error),
        }
        if let Some(error) = failure {
            return Err(error);
        }
        _ = emit(UnitMessage::CutShort(unit));
        Ok(())
    }
}

impl<N> Shared<'_, N> {
    /// The find, unless it is of another grade than is asked for. It is graded only if need be.
    fn graded(&self, mut found: Found) -> Result<Option<Found>> {
        let Selection { grade, sort, .. } = *self.selection;
        if grade.is_none() && sort != Some(Sort::Difficulty) {
            return Ok(Some(found));
        }
        found.rating = match (found.count, grade) {
            // A shape may have no solution, and so no grade.
            (0, _) => None,
            (1, Some(grade)) => found.puzzle.grade_up_to(grade, &self.grading)?,
            _ => Some(found.puzzle.grade(&self.grading)?),
        };
        let has_grade = |grade| found.rating.is_some_and(|rating| rating.grade == grade);
        Ok(grade.is_none_or(has_grade).then_some(found))
    }

    /// A break from `emit` is not passed on, because the thread's watch stops it soon after.
    fn send<U>(&self, found: Found, emit: &mut Emit<UnitMessage<U>>) {
        let ballast = found.bytes() * self.threads / BYTES_PER_ROUND;
        match self.selection.sort {
            Some(sort) if self.selection.sample.is_none() => {
                _ = emit(UnitMessage::ToSort(Rank::of(&found, sort), Packed::of(found)));
            }
            _ => _ = emit(UnitMessage::Found(found)),
        }
        for _ in 0..ballast {
            _ = emit(UnitMessage::Ballast);
        }
    }
}
