//! Loops and sorts over millions of items that still stop promptly.

use itertools::Itertools;

use super::Watch;
use crate::error::Result;

/// So many steps, of a few microseconds at most, go by between two looks at the clock.
const STEPS_BETWEEN_CHECKS: usize = 4096;
/// So many items are sorted at a time, which takes some hundredths of a second.
const RUN_LENGTH: usize = 1 << 17;

/// Checks a [`Watch`] at the first step and then now and again, where a step costs less than a check.
pub(crate) struct Ticker {
    watch: Watch,
    steps_left: usize,
}

impl Ticker {
    pub fn new(watch: &Watch) -> Ticker {
        Ticker { watch: watch.clone(), steps_left: 0 }
    }

    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    #[inline]
    pub fn tick(&mut self) -> Result<()> {
        self.advance(1)
    }

    #[inline]
    pub fn advance(&mut self, steps: usize) -> Result<()> {
        if steps < self.steps_left {
            self.steps_left -= steps;
            return Ok(());
        }
        self.steps_left = STEPS_BETWEEN_CHECKS;
        self.watch.check()
    }
}

/// The items in ascending order, each once. A library sort cannot be stopped, so this one sorts
/// short runs and merges them.
pub(crate) fn sorted_set<T: Ord>(
    items: impl IntoIterator<Item = T>,
    watch: &Watch,
) -> Result<Vec<T>> {
    let mut items = items.into_iter();
    let mut runs = Vec::new();
    loop {
        watch.check()?;
        let mut run = items.by_ref().take(RUN_LENGTH).collect_vec();
        let is_last = run.len() < RUN_LENGTH;
        run.sort_unstable();
        run.dedup();
        if is_last && runs.is_empty() {
            return Ok(run);
        }
        run.shrink_to_fit();
        runs.push(run);
        if is_last {
            break;
        }
    }
    let mut ticker = Ticker::new(watch);
    let mut merged = Vec::new();
    for item in runs.into_iter().kmerge() {
        ticker.tick()?;
        if merged.last() != Some(&item) {
            merged.push(item);
        }
    }
    Ok(merged)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::sync::atomic::Ordering;

    use super::*;

    #[test]
    fn runs_merge_into_a_sorted_set() {
        for length in [0, 100, RUN_LENGTH, 2 * RUN_LENGTH + 7] {
            let mut random = fastrand::Rng::with_seed(1);
            let items = (0..length).map(|_| random.u32(..200_000)).collect_vec();
            let expected = Vec::from_iter(BTreeSet::from_iter(items.clone()));
            assert_eq!(sorted_set(items, &Watch::default()).unwrap(), expected);
        }
    }

    #[test]
    fn a_sort_stops_between_runs_and_in_the_merge() {
        for cancel_at in [0, RUN_LENGTH + 1] {
            let (watch, flag) = Watch::default().with_flag();
            let items = (0..RUN_LENGTH + 2)
                .inspect(|&item| flag.store(item >= cancel_at, Ordering::Relaxed));
            assert!(sorted_set(items, &watch).is_err());
        }
    }
}
