//! A column must not make two letters equal.
//!
//! In the tens of AB + B = BA nothing is added to A, yet it becomes B. So 1 was carried, and B is
//! one more than A.

use super::reduced::Reduced;
use super::{Reason, Scene};
use crate::explain::board::{Link, Var};
use crate::explain::deduction::Deduction;
use crate::explain::facts::Operation;
use crate::explain::values::Values;
use crate::explain::{Grade, Rule};

pub(super) fn letters(scene: &Scene) -> Option<Deduction> {
    scene.in_columns(|reduced| {
        if reduced.parts.len() > 3 {
            return None;
        }
        let terms = reduced.linear()?;
        let with = |times| terms.iter().filter(move |term| term.1 == times).map(|term| term.0);
        let mut pairs = with(1).flat_map(|plus| with(-1).map(move |minus| [plus, minus]));
        pairs.find_map(|pair| {
            let mut others = terms.iter().filter(|term| !pair.contains(&term.0));
            match (others.next(), others.next()) {
                _ if !scene.board.must_differ(pair[0], pair[1]) => None,
                (None, _) => one_more(reduced, pair, scene).or_else(|| carry(reduced, pair, scene)),
                (Some(&(var, times @ (1 | -1))), None) => third(reduced, pair, var, times, scene),
                _ => None,
            }
        })
    })
}

fn equal_if(
    reduced: &Reduced,
    pair: [Var; 2],
    culprit: Option<(Var, i64)>,
    scene: &Scene,
) -> Option<Deduction> {
    let board = scene.board;
    if culprit.is_some_and(|(var, value)| !board.left(var).has(value)) {
        return None;
    }
    let reason = Reason::WouldBeEqual { pair, culprit };
    let mut deduction = reduced.deduction(Rule::DifferentLetters, Grade::Easy, reason, board);
    let Some((var, value)) = culprit else { return Some(deduction.contradicting()) };
    deduction.narrow(var, Values::ALL.without(Values::only(value)), board);
    scene.wanted(deduction)
}

/// A + 9 + carry ends in B, so the carry is not 1.
fn carry(reduced: &Reduced, pair: [Var; 2], scene: &Scene) -> Option<Deduction> {
    let mut carries = reduced.column.carries_in(scene.board).iter();
    let carry = carries.find(|&carry| reduced.excess(carry) % reduced.base == 0)?;
    let open = reduced.column.open_in(scene.board);
    equal_if(reduced, pair, open.map(|var| (var, carry)), scene)
}

/// A + C ends in B, so C is not 0.
fn third(
    reduced: &Reduced,
    pair: [Var; 2],
    var: Var,
    times: i64,
    scene: &Scene,
) -> Option<Deduction> {
    let excess = reduced.excess(reduced.column.known_in(scene.board)?);
    equal_if(reduced, pair, Some((var, (-times * excess).rem_euclid(reduced.base))), scene)
}

fn one_more(reduced: &Reduced, [from, to]: [Var; 2], scene: &Scene) -> Option<Deduction> {
    let (column, board) = (reduced.column, scene.board);
    let carry_in = column.carry_in.filter(|&var| board.left(var) == Values::between(0, 1))?;
    let is_plain = column.operation != Operation::Multiply && reduced.result == Some(to);
    if !is_plain || reduced.constant != 0 {
        return None;
    }
    let (low, high) = if reduced.direction > 0 { (from, to) } else { (to, from) };
    let wrap = [(high, 0), (low, reduced.base - 1)]
        .into_iter()
        .find(|&(var, value)| !board.left(var).has(value))
        .filter(|_| column.known_out(board).is_none());

    let reason = Reason::OneMore { from, to, wrap };
    let mut deduction = reduced.deduction(Rule::DifferentLetters, Grade::Easy, reason, board);
    deduction.needs_all(carry_in, board);
    deduction.narrow(carry_in, Values::only(1), board);
    if let (Some((var, value)), Some(carry_out)) = (wrap, column.carry_out) {
        deduction.needs_not(var, value, board);
        deduction.narrow(carry_out, Values::only(0), board);
    }
    if wrap.is_some() || column.known_out(board) == Some(0) {
        deduction.link = Some(Link::Gap { high, low, by: 1 });
    }
    Some(deduction)
}
