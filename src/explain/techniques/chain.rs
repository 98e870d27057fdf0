//! Chains of inequalities, by which long divisions are solved.
//!
//! The subtractions and remainders give L < O, O < C and C < K. K is at most 6, so L is at most 3.

use itertools::Itertools;

use super::{Reason, Scene};
use crate::explain::board::{Board, Link, Var};
use crate::explain::deduction::{Cite, Deduction};
use crate::explain::values::Values;
use crate::explain::{Grade, Rule};
use crate::puzzle::worked::Origin;

/// The most letters in a chain. A longer one is taken a piece at a time.
const LONGEST: usize = 5;

/// O - L leaves G with nothing borrowed, so L and G are less than O. If it borrowed, they would be more.
pub(super) fn order_in_column(scene: &Scene) -> Option<Deduction> {
    let board = scene.board;
    scene.in_columns(|reduced| {
        let column = reduced.column;
        let (&[a, b], Some(result)) = (&reduced.parts[..], reduced.result) else { return None };
        let (top, bottom) = match (a, b) {
            ((top, 1), (bottom, -1)) | ((bottom, -1), (top, 1)) => (top, bottom),
            _ => return None,
        };
        let is_plain = matches!(
            scene.facts.statements[column.statement].relation.origin,
            Origin::Subtraction { .. }
        ) && column.terms.len() == 2
            && column.carries_in(board).is_within(Values::between(0, 1));
        let borrows = column.known_out(board).filter(|out| is_plain && (0..=1).contains(out))? == 1;
        let others = [bottom, result].into_iter().filter(|&other| board.must_differ(top, other));
        let mut links = others.map(|other| match borrows {
            true => Link::Less { low: top, high: other },
            false => Link::Less { low: other, high: top },
        });
        let link = links.find(|link| !scene.has(link))?;
        let mut deduction = reduced.deduction(Rule::Chain, Grade::Hard, Reason::ColumnLink, board);
        if let Some(var) = column.open_in(board) {
            deduction.needs(var, Values::between(0, 1), board);
        }
        Some(Deduction { link: Some(link), ..deduction })
    })
}

/// The chain that rules out the most digits.
pub(super) fn longest(scene: &Scene) -> Option<Deduction> {
    let board = scene.board;
    let starts = board.links.iter().filter_map(|link| match *link {
        Link::Less { low, .. } => Some(low),
        _ => None,
    });
    let mut best = (0, Vec::new());
    for start in starts.sorted().dedup() {
        extend(&mut vec![start], &mut best, scene);
    }
    let (1.., chain) = best else { return None };

    let is_long = chain.len() > 2;
    let (rule, grade) =
        if is_long { (Rule::Chain, Grade::Hard) } else { (Rule::Relation, Grade::Medium) };
    let mut deduction = Deduction::new(rule, grade, Reason::Chain(chain.clone()));
    let links = chain.iter().tuple_windows().map(|(&low, &high)| Link::Less { low, high });
    deduction.cites = links.map(Cite::Link).collect();
    for (var, is_most) in [(chain[0], false), (chain[chain.len() - 1], true)] {
        deduction.needs_bound(var, board.left(var).extreme(is_most), is_most, board);
    }
    room(&chain, board).for_each(|(var, values)| deduction.narrow(var, values, board));
    Some(deduction)
}

/// Where each letter of a chain must lie, to leave room for those below and above it.
fn room<'a>(chain: &'a [Var], board: &Board) -> impl Iterator<Item = (Var, Values)> + use<'a> {
    let least = board.left(chain[0]).least();
    let most = board.left(chain[chain.len() - 1]).most() + 1 - chain.len() as i64;
    (0..).zip(chain).map(move |(below, &var)| (var, Values::between(least + below, most + below)))
}

fn extend(chain: &mut Vec<Var>, best: &mut (usize, Vec<Var>), scene: &Scene) {
    let board = scene.board;
    scene.spend(1);
    let removed =
        room(chain, board).map(|(var, values)| board.left(var).without(values).len()).sum();
    if removed > best.0 {
        *best = (removed, chain.clone());
    }
    if chain.len() >= if scene.hardest >= Grade::Hard { LONGEST } else { 2 } {
        return;
    }
    for link in &board.links {
        if let Link::Less { low, high } = *link
            && chain.ends_with(&[low])
            && !chain.contains(&high)
        {
            chain.push(high);
            extend(chain, best, scene);
            chain.pop();
        }
    }
}
