//! The most and the least that a column can come to.
//!
//! D + E must be at least 12, and E is at most 7. With D = 4 that is only 11, so D is at least 5.

use itertools::Itertools;

use super::reduced::Reduced;
use super::{Reason, Scene};
use crate::explain::board::{Board, Var};
use crate::explain::deduction::{Cite, Deduction, Gain};
use crate::explain::facts::{Operation, as_multiple, var_of};
use crate::explain::values::Values;
use crate::explain::{Grade, Rule};
use crate::puzzle::Cell;

/// Values with which a column falls short even at its most, or overshoots even at its least.
#[derive(Clone, Debug)]
pub(in crate::explain) struct Bounds {
    pub is_most: bool,
    /// The variable that is narrowed. If there is none, the column cannot be right at all.
    pub subject: Option<Var>,
    /// Each open variable at its extreme, but the subject at the first value that fails.
    pub picks: Vec<(Var, i64)>,
    /// The letters that share out the best digits, since they cannot all have the same one.
    pub sharing: Vec<Var>,
}

impl Bounds {
    pub fn value(&self, var: Var, board: &Board) -> i64 {
        let pick = self.picks.iter().find(|pick| pick.0 == var);
        pick.map_or_else(|| board.left(var).least(), |pick| pick.1)
    }

    fn set(&mut self, var: Var, value: i64) {
        self.picks.iter_mut().filter(|pick| pick.0 == var).for_each(|pick| pick.1 = value);
    }

    /// How much there is to spare. It is negative if the values fail.
    fn slack(&self, reduced: &Reduced, board: &Board) -> i64 {
        let value = |var| self.value(var, board);
        let total = reduced.total_with(value);
        let carried = reduced.direction * reduced.base * reduced.column.carry_out.map_or(0, value);
        let excess = total - carried - reduced.result.map_or(reduced.digit, value);
        if self.is_most { excess } else { -excess }
    }
}

pub(super) fn column(scene: &Scene) -> Option<Deduction> {
    scene.in_columns(|reduced| {
        if reduced.is_tangled()
            || reduced.column.is_open_ended
            || super::links::is_linked(reduced, scene)
        {
            return None;
        }
        let weights = weights(reduced, scene.board);
        [true, false].into_iter().find_map(|is_most| one_side(reduced, &weights, is_most, scene))
    })
}

/// Each open variable, with how much it can add to what is above the line less what is below it.
/// They come in the order in which a person would narrow them.
fn weights(reduced: &Reduced, board: &Board) -> Vec<(Var, i64)> {
    let mut weights = Vec::with_capacity(reduced.column.vars.len());
    let Reduced { direction, base, column, .. } = *reduced;
    weights.extend(column.open_out(board).map(|var| (var, -direction * base)));
    weights.extend(reduced.result.map(|var| (var, -1)));
    weights.extend(column.open_in(board).map(|var| (var, direction)));
    weights.extend(reduced.pair.iter().flatten().dedup().map(|&var| (var, 2 * base)));
    weights.extend(&reduced.parts);
    weights
}

fn one_side(
    reduced: &Reduced,
    weights: &[(Var, i64)],
    is_most: bool,
    scene: &Scene,
) -> Option<Deduction> {
    let (column, board) = (reduced.column, scene.board);
    let wants_most = |weight: i64| (weight > 0) == is_most;
    let picks =
        weights.iter().map(|&(var, weight)| (var, board.left(var).extreme(wants_most(weight))));
    let plain = Bounds { is_most, subject: None, picks: picks.collect(), sharing: Vec::new() };
    let slack = plain.slack(reduced, board);
    let shared = shared_out(&plain, reduced, board);
    let least_slack = shared.as_ref().map_or(slack, |shared| shared.slack(reduced, board));
    if least_slack < 0 {
        let bounds = shared.filter(|_| slack >= 0).unwrap_or(plain);
        return Some(
            deduction(relaxed(bounds, reduced, weights, board), reduced, weights, board)
                .contradicting(),
        );
    }

    let is_out_open = column.known_out(board).is_none();
    weights.iter().find_map(|&(var, weight)| {
        let left = board.left(var);
        // Until it is known whether a subtraction borrows, its other bounds cannot be told simply.
        let is_too_soon = is_out_open
            && Some(var) != column.carry_out
            && (column.operation == Operation::Subtract || Some(var) == reduced.result);
        if is_too_soon || weight.abs() * (left.most() - left.least()) <= least_slack {
            return None;
        }
        let aimed = Bounds { subject: Some(var), ..plain.clone() };
        let is_rising = !wants_most(weight);
        let narrowed = |mut bounds: Bounds| {
            let failing = first_failing(&mut bounds, var, left, is_rising, reduced, board)?;
            Some((left.and(short_of(failing, is_rising)).len(), bounds))
        };
        let candidates = [shared_out(&aimed, reduced, board), Some(aimed)];
        let candidates = candidates.into_iter().rev().flatten().filter_map(narrowed);
        let (_, bounds) = candidates.min_by_key(|&(kept, _)| kept)?;
        if Gain::of(left, short_of(bounds.value(var, board), is_rising)) < scene.least_gain {
            return None;
        }
        let mut bounds = relaxed(bounds, reduced, weights, board);
        let failing = first_failing(&mut bounds, var, board.start(var), is_rising, reduced, board)?;
        let mut deduction = deduction(bounds, reduced, weights, board);
        deduction.narrow(var, short_of(failing, is_rising), board);
        // It takes more foresight to use a bound that settles nothing yet.
        if deduction.gain(board) < Gain::Settles {
            deduction.grade = Grade::Medium;
        }
        Some(deduction)
    })
}

fn short_of(failing: i64, is_rising: bool) -> Values {
    if is_rising { Values::ALL.at_most(failing - 1) } else { Values::ALL.at_least(failing + 1) }
}

/// Moves `var` from its best value towards its worst, and leaves it at the first that fails.
fn first_failing(
    bounds: &mut Bounds,
    var: Var,
    values: Values,
    is_rising: bool,
    reduced: &Reduced,
    board: &Board,
) -> Option<i64> {
    let mut left = values;
    while !left.is_empty() {
        let value = left.extreme(!is_rising);
        bounds.set(var, value);
        if bounds.slack(reduced, board) < 0 {
            return Some(value);
        }
        left = left.without(Values::only(value));
    }
    None
}

/// Two different letters add up to 9 + 8 at most. `None` if that is no tighter than each alone.
fn shared_out(plain: &Bounds, reduced: &Reduced, board: &Board) -> Option<Bounds> {
    let added = reduced.parts.iter().filter(|part| part.1 > 0 && Some(part.0) != plain.subject);
    let first = added.clone().next()?.0;
    let is_rival =
        |var: Var| var != first && board.key(var).is_some() && board.key(var) == board.key(first);
    added.clone().find(|part| is_rival(part.0))?;
    let mut sharing = added.filter(|part| part.0 == first || is_rival(part.0)).collect_vec();
    sharing.sort_by_key(|&&(_, times)| -times);
    let mut digits = sharing.iter().fold(Values::NONE, |all, part| all.or(board.left(part.0)));
    if digits.len() < sharing.len() {
        return None;
    }
    let mut shared = plain.clone();
    for &(var, _) in sharing {
        let digit = digits.extreme(plain.is_most);
        digits = digits.without(Values::only(digit));
        shared.set(var, digit);
        shared.sharing.push(var);
    }
    (shared.slack(reduced, board) < plain.slack(reduced, board)).then_some(shared)
}

/// Forgets what is known of each variable, where the values fail without it. That spares the
/// reader the steps that showed it.
fn relaxed(mut bounds: Bounds, reduced: &Reduced, weights: &[(Var, i64)], board: &Board) -> Bounds {
    for &(var, weight) in weights {
        if Some(var) != bounds.subject && !bounds.sharing.contains(&var) {
            let known = bounds.value(var, board);
            bounds.set(var, board.start(var).extreme((weight > 0) == bounds.is_most));
            if bounds.slack(reduced, board) >= 0 {
                bounds.set(var, known);
            }
        }
    }
    bounds
}

fn deduction(
    bounds: Bounds,
    reduced: &Reduced,
    weights: &[(Var, i64)],
    board: &Board,
) -> Deduction {
    let reason = Reason::Bounds(bounds.clone());
    let mut deduction = reduced.deduction(Rule::Bounds, Grade::Easy, reason, board);
    let shared: Values = bounds.sharing.iter().map(|&var| bounds.value(var, board)).collect();
    for &(var, weight) in weights.iter().filter(|weight| Some(weight.0) != bounds.subject) {
        let is_most = (weight > 0) == bounds.is_most;
        if bounds.sharing.contains(&var) {
            let worse = short_of(shared.extreme(!is_most), is_most);
            deduction.needs(var, shared.or(worse), board);
        } else {
            deduction.needs_bound(var, bounds.value(var, board), is_most, board);
        }
    }
    deduction
}

/// Multiplying by 4 never carries more than 3.
pub(super) fn carry_limit(scene: &Scene) -> Option<Deduction> {
    let board = scene.board;
    scene.wholes().find_map(|(index, whole)| {
        let (_, digit @ Cell::Unknown(_), _) = as_multiple(&whole.relation)? else { return None };
        let multiplier = var_of(&digit)?;
        let most = board.left(multiplier).most();
        let deduction = Deduction::new(Rule::Bounds, Grade::Easy, Reason::CarryLimit);
        let mut deduction = deduction.citing(Cite::Whole(index), &[], board);
        deduction.needs_bound(multiplier, most, true, board);
        let columns = scene.facts.columns.iter().filter(|one| one.statement == whole.statement);
        for var in columns.filter_map(|column| column.carry_out) {
            deduction.narrow(var, Values::between(0, (most - 1).max(0)), board);
        }
        scene.wanted(deduction)
    })
}
