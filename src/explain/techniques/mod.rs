//! The techniques, and the order in which a person turns to them.
//!
//! A technique looks at the board and returns a `Deduction`, whose `Reason` holds what the voice
//! needs to tell it. Each file has one technique or a few that belong together, with an example.

pub(super) mod answer;
mod bounds;
mod chain;
mod different;
mod digits;
mod links;
mod nines;
pub(super) mod opening;
mod parity;
mod reason;
pub(super) mod reduced;
mod rows;
pub(super) mod size;
pub(super) mod table;
mod two_columns;
mod ways;

use std::cell::Cell;

use super::Grade;
use super::board::{Board, Link, Touched};
use super::deduction::{Deduction, Gain};
use super::facts::{Column, Facts, Scope, Whole};

use crate::runtime::Watch;
pub(super) use bounds::Bounds;
pub(super) use nines::Nines;
pub(super) use reason::Reason;
use reduced::Reduced;
pub(super) use rows::RowDifference;
pub(super) use two_columns::RoundTrip;
pub(super) use ways::Way;

/// What every technique may look at.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub facts: &'a Facts,
    pub board: &'a Board<'a>,
    /// The variables that have changed since this technique last found nothing.
    pub changed: Touched,
    /// Harder deductions are of no use.
    pub hardest: Grade,
    /// Deductions that gain less are of no use.
    pub least_gain: Gain,
    /// Counts the facts that are looked at, and the rows that are tried.
    pub effort: &'a Cell<usize>,
    pub watch: &'a Watch,
}

impl<'a> Scene<'a> {
    pub fn spend(&self, effort: usize) {
        self.effort.set(self.effort.get() + effort);
    }

    /// The columns that are worth another look.
    fn columns(&self) -> impl Iterator<Item = (usize, &'a Column)> {
        let all = self.facts.columns.iter().enumerate();
        all.filter(|(_, column)| self.is_due(column.statement, column.touched))
    }

    fn wholes(&self) -> impl Iterator<Item = (usize, &'a Whole)> {
        let all = self.facts.wholes.iter().enumerate();
        all.filter(|(_, whole)| self.is_due(whole.statement, whole.touched))
    }

    /// Those that say all that their statement does.
    fn full_wholes(&self) -> impl Iterator<Item = (usize, &'a Whole)> {
        self.wholes().filter(|(_, whole)| whole.scope == Scope::All)
    }

    fn is_due(&self, statement: usize, vars: Touched) -> bool {
        let is_due = self.changed.concerns(vars) && self.facts.is_in_force(statement, self.board);
        self.spend(is_due.into());
        is_due
    }

    fn wanted(&self, deduction: Deduction) -> Option<Deduction> {
        let is_wanted =
            |one: &Deduction| one.grade <= self.hardest && one.gain(self.board) >= self.least_gain;
        deduction.if_news().filter(is_wanted)
    }

    /// The first wanted deduction that `look` finds in a column.
    fn in_columns(&self, look: impl Fn(&Reduced) -> Option<Deduction>) -> Option<Deduction> {
        self.columns()
            .find_map(|(index, _)| self.wanted(look(&Reduced::of(index, self.facts, self.board))?))
    }

    fn has(&self, link: &Link) -> bool {
        self.board.links.contains(link)
    }
}

/// One technique, at one place in the order.
pub(super) struct Stage {
    pub look: fn(&Scene) -> Option<Deduction>,
    /// The grade of the easiest deduction that it can make.
    pub grade: Grade,
    pub least_gain: Gain,
}

const fn stage(look: fn(&Scene) -> Option<Deduction>, grade: Grade, least_gain: Gain) -> Stage {
    Stage { look, grade, least_gain }
}

/// How many of the first stages work each fact out, which finds any fault in a full board.
pub(super) const CHECKING_STAGES: usize = 3;
/// How many of the first stages are cheap enough to run just to see where a supposition leads.
pub(super) const QUICK_STAGES: usize = 12;

/// After each deduction the search starts again from the top, so a later stage is reached only
/// when no earlier one has anything to say. What settles a digit comes before what narrows one,
/// and a small table that ends the matter comes before narrowing a digit bit by bit.
pub(super) const STAGES: [Stage; 35] = {
    use Gain::{Little, Much, Settles};
    use Grade::{Easy, Hard, Medium, Starter};
    [
        stage(digits::last_digit, Starter, Little),
        stage(table::calculation, Starter, Little),
        stage(ways::plain, Starter, Little),
        stage(digits::condition, Starter, Little),
        stage(rows::same_row, Easy, Settles),
        stage(ways::any, Easy, Settles),
        stage(links::follow, Easy, Settles),
        stage(ways::zero_or_nine, Easy, Little),
        stage(different::letters, Easy, Settles),
        stage(bounds::carry_limit, Easy, Much),
        stage(size::first_digits, Easy, Settles),
        stage(bounds::column, Easy, Settles),
        // The quick stages end here.
        stage(ways::any, Easy, Little),
        stage(parity::multiples, Easy, Little),
        stage(parity::last_digits, Easy, Much),
        stage(links::from_column, Medium, Little),
        stage(ways::through_link, Medium, Little),
        stage(two_columns::twins, Medium, Little),
        stage(two_columns::round_trip, Medium, Little),
        stage(size::first_digits, Easy, Much),
        stage(rows::larger_row, Medium, Little),
        stage(rows::first_digits, Medium, Little),
        stage(table::small, Easy, Settles),
        stage(bounds::column, Medium, Much),
        stage(digits::left, Medium, Little),
        stage(links::follow, Easy, Much),
        stage(rows::same_row, Easy, Little),
        stage(chain::order_in_column, Hard, Little),
        stage(chain::longest, Medium, Little),
        stage(size::first_digits, Easy, Little),
        stage(bounds::column, Medium, Little),
        stage(different::letters, Easy, Little),
        stage(links::follow, Easy, Little),
        stage(nines::cast_out, Hard, Much),
        stage(table::large, Easy, Much),
    ]
};
