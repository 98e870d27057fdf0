//! Why a puzzle has no solution, where a setting would change that.

use std::time::Duration;

use itertools::Itertools;

use crate::message::{Message, Setting, message};
use crate::puzzle::{LeadingZero, Puzzle};
use crate::runtime::Watch;
use crate::search::{Prepared, Stream};

/// A diagnosis is not worth a wait.
const PATIENCE: Duration = Duration::from_millis(200);

impl Puzzle {
    /// For a puzzle with no solution: the cause, if it is a plain one, and the setting that would
    /// change it.
    pub fn obstacle(&self) -> Option<Message> {
        self.model()
            .obstacle()
            .or_else(|| self.mistaken_blank())
            .or_else(|| self.needs_single_zero())
            .or_else(|| self.needs_leading_zero())
    }

    /// [`obstacle`](Self::obstacle) as text.
    pub fn why_unsolvable(&self) -> Option<String> {
        self.obstacle().map(|cause| cause.to_string())
    }

    /// Books draw skeletons with `x`.
    fn mistaken_blank(&self) -> Option<Message> {
        let unknowns = &self.model().unknowns;
        let index =
            unknowns.iter().position(|unknown| matches!(unknown.letter, Some('x' | 'X')))?;
        let uses = self.model().uses();
        let fills_most_places = uses[index] > 4 && 2 * uses[index] > uses.iter().sum();
        if !fills_most_places {
            return None;
        }
        let letter = unknowns[index].letter?;
        Some(message!(format!("every {letter} is the same digit")).advising(Setting::Blank(letter)))
    }

    fn needs_single_zero(&self) -> Option<Message> {
        let name = self.zero_if_allowed(|length| length == 1)?;
        let cause = format!("the one-letter word {name} would have to be 0");
        Some(message!(cause).advising(Setting::LeadingZero(LeadingZero::Single)))
    }

    /// Some books print rows of working such as `0000` or `060`.
    fn needs_leading_zero(&self) -> Option<Message> {
        if self.model().relations.len() <= 1 {
            return None;
        }
        let name = self.zero_if_allowed(|length| length > 0)?;
        let cause = format!("{name} starts a word but would have to be 0");
        Some(message!(cause).advising(Setting::LeadingZero(LeadingZero::Any)))
    }

    /// A symbol that is 0 in a solution, once words of the `allowed` lengths may start with 0.
    fn zero_if_allowed(&self, allowed: fn(usize) -> bool) -> Option<char> {
        let mut relaxed = self.model().clone();
        let freed = relaxed.unknowns.iter().positions(|one| allowed(one.leads)).collect_vec();
        if freed.is_empty() {
            return None;
        }
        for &index in &freed {
            relaxed.unknowns[index].leads = 0;
        }
        let watch = Watch::default().within(Some(PATIENCE));
        let prepared = Prepared::new(&relaxed, &watch).ok()?;
        let digits = Stream::new(&prepared, 1, &watch).ok()?.next().ok()??;
        let zero = freed.into_iter().find(|&index| digits[index] == 0)?;
        Some(relaxed.unknowns[zero].letter.unwrap_or('?'))
    }
}
