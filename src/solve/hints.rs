//! Why a puzzle has no solution, where a flag would change that.

use std::time::Duration;

use itertools::Itertools;

use crate::puzzle::Puzzle;
use crate::runtime::Watch;
use crate::search::{Prepared, Stream};

/// A hint is not worth a wait.
const PATIENCE: Duration = Duration::from_millis(200);

impl Puzzle {
    /// For a puzzle with no solution: the cause, if it is a plain one, and the flag that would change it.
    pub fn why_unsolvable(&self) -> Option<String> {
        let cause = self.model().obstacle().or_else(|| self.mistaken_blank());
        cause.or_else(|| self.needs_single_zero()).or_else(|| self.needs_leading_zero())
    }

    /// Books draw skeletons with `x`.
    fn mistaken_blank(&self) -> Option<String> {
        let unknowns = &self.model().unknowns;
        let index =
            unknowns.iter().position(|unknown| matches!(unknown.letter, Some('x' | 'X')))?;
        let (uses, letter) = (self.model().uses(), unknowns[index].letter?);
        (uses[index] > 4 && 2 * uses[index] > uses.iter().sum())
            .then(|| format!("every {letter} is the same digit (try --blank {letter})"))
    }

    fn needs_single_zero(&self) -> Option<String> {
        let name = self.zero_if_allowed(|length| length == 1)?;
        Some(format!("the one-letter word {name} would have to be 0 (try --leading-zero single)"))
    }

    /// Some books print rows of working such as `0000` or `060`.
    fn needs_leading_zero(&self) -> Option<String> {
        (self.model().relations.len() > 1).then_some(())?;
        let name = self.zero_if_allowed(|length| length > 0)?;
        Some(format!("{name} starts a word but would have to be 0 (try --leading-zero any)"))
    }

    /// A symbol that is 0 in a solution, once words of the `allowed` lengths may start with 0.
    fn zero_if_allowed(&self, allowed: fn(usize) -> bool) -> Option<char> {
        let freed =
            self.model().unknowns.iter().positions(|unknown| allowed(unknown.leads)).collect_vec();
        freed.first()?;
        let (mut relaxed, watch) = (self.model().clone(), Watch::default().within(Some(PATIENCE)));
        freed.iter().for_each(|&index| relaxed.unknowns[index].leads = 0);
        let digits =
            Stream::new(&Prepared::new(&relaxed, &watch).ok()?, 1, &watch).ok()?.next().ok()??;
        let zero = freed.into_iter().find(|&index| digits[index] == 0)?;
        Some(relaxed.unknowns[zero].letter.unwrap_or('?'))
    }
}
