//! Two columns that have letters in common, compared.

use itertools::Itertools;

use super::reduced::Reduced;
use super::{Reason, Scene};
use crate::explain::board::Var;
use crate::explain::deduction::{Cite, Deduction};
use crate::explain::facts::{Column, Operation, var_of};
use crate::explain::values::Values;
use crate::explain::{Grade, Rule};
use crate::puzzle::Cell;

/// The ones and the tens both add A and B. They end in different letters, so the tens must get a
/// carry. If they ended in the same letter, they could not.
pub(super) fn twins(scene: &Scene) -> Option<Deduction> {
    let board = scene.board;
    let is_simple = |column: &Column| {
        let carries = column.carries_in(board);
        column.operation != Operation::Multiply && carries.is_within(Values::between(0, 1))
    };
    let are_twins = |a: &Column, b: &Column| {
        let is_swapped = a.terms.iter().eq(b.terms.iter().rev());
        a.operation == b.operation && a.terms.len() == 2 && (a.terms == b.terms || is_swapped)
    };
    let in_force = scene.facts.columns.iter().enumerate();
    let in_force = in_force.filter(|(_, one)| scene.facts.is_in_force(one.statement, board));
    scene.columns().filter(|(_, column)| is_simple(column)).find_map(|(first, known)| {
        let carry = known.known_in(board)?;
        in_force.clone().find_map(|(second, other)| {
            let var = other.open_in(board)?;
            if !are_twins(known, other) || !is_simple(other) {
                return None;
            }
            let is_same = known.result == other.result;
            if !is_same && !super::rows::differ(known.result, other.result, board) {
                return None;
            }
            let mut deduction = Deduction::new(Rule::TwoColumns, Grade::Medium, Reason::Twins)
                .citing(Cite::Column(first), known.carry_in.as_slice(), board)
                .citing(Cite::Column(second), &[], board);
            deduction.needs_all(var, board);
            deduction.narrow(var, Values::only(if is_same { carry } else { 1 - carry }), board);
            Some(deduction)
        })
    })
}

/// One column turns `from` into `to`, and another turns it back. So all that they add, or all that
/// they take away, ends in 0: a letter so many times, a number, and perhaps a carry.
#[derive(Clone, Copy, Debug)]
pub(in crate::explain) struct RoundTrip {
    pub from: Var,
    pub to: Var,
    pub letter: (Var, i64),
    pub constant: i64,
    pub carry: Option<Var>,
}

/// In BASE + BALL = GAMES, E + L ends in S and S + L + carry ends in E. So L + L + carry ends in 0.
pub(super) fn round_trip(scene: &Scene) -> Option<Deduction> {
    let (facts, board) = (scene.facts, scene.board);
    let has_above = |column: &Column, cell: Cell| {
        column.operation != Operation::Multiply && column.terms.contains(&(1, cell))
    };
    scene.columns().find_map(|(first, there)| {
        let mut others = facts.columns.iter().enumerate().filter(|(_, back)| {
            has_above(there, back.result)
                && has_above(back, there.result)
                && there.operation == back.operation
        });
        others.find_map(|(second, back)| {
            let (first, second) = (first.min(second), first.max(second));
            let is_useful = facts.is_in_force(back.statement, board)
                && var_of(&back.result) != var_of(&there.result);
            let [a, b] =
                is_useful.then(|| [first, second].map(|index| Reduced::of(index, facts, board)))?;
            let trip = trip(&a, &b, scene)?;
            let carries = trip.carry.map_or(Values::only(0), |var| board.left(var));
            let ways = (0..a.base).cartesian_product(carries.iter());
            let ways = ways.filter(|(digit, carry)| {
                (trip.letter.1 * digit + trip.constant + carry) % a.base == 0
            });

            let mut deduction =
                a.deduction(Rule::TwoColumns, Grade::Medium, Reason::RoundTrip(trip), board);
            deduction = deduction.citing(Cite::Column(second), &b.column.vars, board);
            deduction.narrow(trip.letter.0, ways.clone().map(|way| way.0).collect(), board);
            if let Some(var) = trip.carry {
                deduction.needs_all(var, board);
                deduction.narrow(var, ways.map(|way| way.1).collect(), board);
            }
            scene.wanted(deduction)
        })
    })
}

fn trip(a: &Reduced, b: &Reduced, &Scene { board, .. }: &Scene) -> Option<RoundTrip> {
    let (to, from) = (a.result?, b.result?);
    if (a.times(from), a.times(to), b.times(from), b.times(to)) != (1, 0, 0, 1) {
        return None;
    }
    let others = a.parts.iter().chain(&b.parts).filter(|part| part.0 != from && part.0 != to);
    let var = others.clone().map(|part| part.0).all_equal_value().ok()?;
    let times = a.direction * others.map(|part| part.1).sum::<i64>();
    let carries = [a, b].map(|one| one.column.carry_in).into_iter().flatten();
    let carry = carries.clone().filter(|&var| board.is_open(var)).at_most_one().ok()?;
    let carried: i64 = carries.filter_map(|var| board.value(var)).sum();
    let constant = a.direction * (a.constant + b.constant) + carried;
    let is_simple = (1..=2).contains(&times) && carry.is_none_or(|var| board.left(var).len() == 2);
    is_simple.then_some(RoundTrip { from, to, letter: (var, times), constant, carry })
}
