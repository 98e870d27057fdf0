//! The greedy choice of the unknowns to place next.
//!
//! Growth is a power of ten: an unknown adds its choice of digits, and each column that it settles
//! takes away a factor of the base.

use std::cmp::Ordering;

use super::columns::{OpenCheck, Use};
use super::{Habit, Planner};

/// What a check's widest level, and its unknowns' use in other checks, count for beside its final
/// growth. Both were tuned on published skeletons and worked layouts.
const PEAK_SHARE: f64 = 0.3;
const INFLUENCE_SHARE: f64 = 0.2;
/// How many unknowns of a check are looked at to score it.
const LOOKAHEAD: usize = 64;
/// A letter whose digit no blank may take counts as being in so many more checks.
const BLANKS_INFLUENCE: usize = 8;

impl Planner<'_> {
    /// The unknowns to place next, in order: those of an equation's lowest open column.
    pub(super) fn next_group(&self, equation: Option<usize>) -> Vec<usize> {
        let Some(equation) = equation.map(|index| &self.checks[index]) else {
            let mut rest: Vec<usize> =
                (0..self.placed.len()).filter(|&unknown| !self.placed[unknown]).collect();
            rest.sort_by(|&a, &b| self.by_worth(a, b));
            return rest;
        };
        let mut group = equation.lowest_group().to_vec();
        group.sort_by(|a, b| self.by_worth(a.unknown, b.unknown));
        // The last of the group is solved for, so it should be a linear one.
        if let Some(linear) = group.iter().rposition(|one| one.is_linear) {
            group[linear..].rotate_left(1);
        }
        group.iter().map(|one| one.unknown).collect()
    }

    /// How many digits an unknown can still take, as a power of ten.
    pub(super) fn growth(&self, unknown: usize) -> f64 {
        let unknown = &self.model.unknowns[unknown];
        let taken = unknown.key.map_or(0, |key| self.placed_of_key[key]);
        let choices = unknown.domain().count_ones().min(self.model.base - taken);
        f64::from(choices.max(1)).log10()
    }

    /// How much settling so many columns narrows the search, as a power of ten.
    pub(super) fn gain(&self, columns: usize) -> f64 {
        columns as f64 * f64::from(self.model.base).log10()
    }

    pub(super) fn cheapest_equation(&self, habit: Habit) -> Option<usize> {
        let mut cheapest = None;
        let mut lowest_score = f64::INFINITY;
        for (index, check) in self.checks.iter().enumerate() {
            if check.columns == 0 || check.uses.is_empty() {
                continue;
            }
            let influence = self.greatest_influence(check.lowest_group());
            let score = self.least_growth(check, habit) - INFLUENCE_SHARE * influence.ln();
            if score < lowest_score {
                cheapest = Some(index);
                lowest_score = score;
            }
        }
        cheapest
    }

    /// The growth from following a check's columns as far as is best, or to the end if that is the
    /// habit, with a charge for the widest level on the way.
    fn least_growth(&self, check: &OpenCheck, habit: Habit) -> f64 {
        let mut growth = 0.0;
        let mut peak = 0.0;
        let mut least = f64::MAX;
        for (placed, one) in (1..=LOOKAHEAD).zip(&check.uses) {
            growth += self.growth(one.unknown);
            let ends_column = check.uses.get(placed).is_none_or(|next| next.column > one.column);
            if ends_column || placed == LOOKAHEAD {
                let net = growth - self.gain(check.settled(placed) - check.settled(0));
                peak = net.max(peak);
                let charged = net + PEAK_SHARE * peak;
                least = if habit == Habit::Steady { charged } else { least.min(charged) };
            }
        }
        least
    }

    /// How much setting an unknown tells the other checks.
    fn influence(&self, unknown: usize) -> f64 {
        let mut checks = self.checks_of[unknown].len();
        if self.model.blanks_differ && self.model.unknowns[unknown].letter.is_some() {
            checks += BLANKS_INFLUENCE;
        }
        checks as f64
    }

    fn greatest_influence(&self, group: &[Use]) -> f64 {
        group.iter().map(|one| self.influence(one.unknown)).fold(0.0, f64::max)
    }

    /// Puts the more influential unknown first, and of two equal ones the heavier.
    fn by_worth(&self, a: usize, b: usize) -> Ordering {
        let by_influence = self.influence(b).total_cmp(&self.influence(a));
        by_influence.then(self.bits_from_top[a].cmp(&self.bits_from_top[b]))
    }
}
