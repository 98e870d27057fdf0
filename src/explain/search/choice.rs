//! Chooses what to split into cases, by a quick look at where each case leads.

use std::cmp::Reverse;

use super::Search;
use super::follow::Care;
use crate::explain::board::{Board, Kind, Touched};
use crate::explain::proof::{End, Fork};
use crate::explain::rules::{Tier, Ways};

// A forecast is in tenths of a step. These were fitted to published sums of two addends.
const EACH_CASE: u64 = 20;
/// Less than a step, because pruning will drop some.
const EACH_MOVE: u64 = 7;
const EACH_OPEN_END: u64 = 30;
/// The work that is left at an open end doubles with this much doubt, which is seven bits.
const DOUBLING: u64 = 7 * 16;

/// A fork, with its ways on the board at hand.
pub(super) struct Choice {
    pub fork: Fork,
    pub ways: Ways,
}

impl Choice {
    /// Supposes one of the ways. A new reading of the layout brings new facts into play.
    pub fn assume(&self, row: &[i64], board: &mut Board) -> Touched {
        let touched = board.apply(&self.ways.assumption(row));
        let is_reading = self.ways.vars.iter().any(|&var| board.kind(var) == Kind::Reading);
        if is_reading { Touched::ALL } else { touched }
    }
}

impl Search<'_> {
    /// The `wanted` most promising splits, of the `judged` that look best at a glance.
    pub(super) fn choices(&mut self, board: &Board, judged: usize, wanted: usize) -> Vec<Choice> {
        if self.must_halt() {
            return Vec::new();
        }
        let mut ranked: Vec<(u64, Choice)> = Vec::new();
        for choice in self.candidates(board).into_iter().take(judged) {
            let to_beat = ranked.get(wanted - 1).map_or(u64::MAX, |(length, _)| *length);
            let length = self.forecast(board, &choice, to_beat);
            let position = ranked.partition_point(|(other, _)| *other <= length);
            ranked.insert(position, (length, choice));
            ranked.truncate(wanted);
        }
        ranked.into_iter().map(|(_, choice)| choice).collect()
    }

    /// Every split, with first those that fix most for the fewest cases.
    fn candidates(&mut self, board: &Board) -> Vec<Choice> {
        let views = self.views();
        let of_var = |var| Choice { fork: Fork::Values(var), ways: Ways::of_var(board, var) };
        if let Some(reading) = views.facts.reading.filter(|&var| board.is_open(var)) {
            return vec![of_var(reading)];
        }
        let mut choices = Vec::new();
        // Each fact shares out the same pull among its open variables.
        let mut pull = vec![0; board.vars().len()];
        for (index, listed) in views.all.iter().enumerate().skip(views.openings) {
            if listed.tier != Tier::Plain || !listed.has_facts || !views.is_active(index, board) {
                continue;
            }
            let open = listed.vars.iter().filter(|&&var| board.is_open(var));
            let count = open.clone().count();
            for &var in open {
                pull[var] += 60_000usize.div_ceil(count);
            }
            self.player.effort += listed.effort;
            if count > 1
                && let Some(ways) = listed.view.ways(board).filter(|ways| ways.len() > 1)
            {
                choices.push(Choice { fork: Fork::Ways(index), ways });
            }
        }
        for var in board.vars().filter(|&var| board.left(var).len() > 1) {
            if board.is_digit(var) || pull[var] > 0 {
                choices.push(of_var(var));
            }
        }
        choices.sort_by_cached_key(|choice| {
            let pull: usize = choice.ways.vars.iter().map(|&var| pull[var]).sum();
            Reverse(pull / choice.ways.len())
        });
        choices
    }

    /// A guess at the length of a split. It stops once it passes `to_beat`.
    fn forecast(&mut self, board: &Board, choice: &Choice, to_beat: u64) -> u64 {
        let mut total = 0;
        for row in choice.ways.rows() {
            let mut inner = board.clone();
            let touched = choice.assume(row, &mut inner);
            let line = self.follow_rules(&mut inner, touched, Care::Quick);
            total += EACH_CASE + EACH_MOVE * line.moves.len() as u64;
            if line.end == End::Open {
                total += work_left(&inner);
            }
            if total >= to_beat {
                break;
            }
        }
        total
    }
}

/// It doubles with each `DOUBLING` of doubt, and grows evenly in between.
fn work_left(board: &Board) -> u64 {
    let doubt: u64 = board.vars().map(|var| u64::from(board.left(var).doubt())).sum();
    let doublings = (doubt / DOUBLING).min(40);
    (EACH_OPEN_END << doublings) * (DOUBLING + doubt % DOUBLING) / DOUBLING
}
