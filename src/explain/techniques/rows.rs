//! Whole rows compared with each other, by their lengths and their first digits.

use itertools::Itertools;

use super::{Reason, Scene};
use crate::explain::board::{Board, Link, Var};
use crate::explain::deduction::{Cite, Deduction};
use crate::explain::facts::{Scope, as_multiple, digit_of, var_of};
use crate::explain::values::Values;
use crate::explain::{Grade, Rule};
use crate::puzzle::worked::Origin;
use crate::puzzle::{Cell, Comparison, Expr};

/// What shows that one number is not another.
#[derive(Clone, Copy, Debug)]
pub(in crate::explain) enum RowDifference {
    Length,
    /// They are as long, but have these two digits in one place.
    Digits([Cell; 2]),
}

/// Whether two cells differ as they are printed: two digits, or two letters of one key.
pub(super) fn differ(a: Cell, b: Cell, board: &Board) -> bool {
    match (var_of(&a), var_of(&b)) {
        (Some(a), Some(b)) => board.must_differ(a, b),
        (None, None) => a != b,
        _ => false,
    }
}

fn left(cell: Cell, board: &Board) -> Values {
    var_of(&cell).map_or_else(|| digit_of(cell, board).into_iter().collect(), |var| board.left(var))
}

/// Whether a word is sure not to start with 0. If so, the deduction is rested on that.
fn starts_above_zero(word: &[Cell], deduction: &mut Deduction, board: &Board) -> bool {
    let is_above = !left(word[0], board).has(0);
    if let Some(var) = var_of(&word[0]).filter(|_| is_above) {
        deduction.needs_not(var, 0, board);
    }
    is_above
}

/// OPERA × P = OPERA, so P is 1. TIME × H = HRTI, which is neither TIME nor 0, so H is 2 or more.
pub(super) fn same_row(scene: &Scene) -> Option<Deduction> {
    let board = scene.board;
    scene.full_wholes().find_map(|(index, whole)| {
        let (operand, digit, row) = as_multiple(&whole.relation)?;
        let var = var_of(&digit).filter(|&var| board.is_open(var))?;
        let mut pairs = operand.iter().zip(row).map(|(&a, &b)| [a, b]);
        let difference = match row.len().cmp(&operand.len()) {
            _ if row == operand => None,
            _ if board.left(var).least() > 1 => return None,
            std::cmp::Ordering::Greater => Some(RowDifference::Length),
            std::cmp::Ordering::Equal => {
                Some(RowDifference::Digits(pairs.find(|&[a, b]| differ(a, b, board))?))
            }
            std::cmp::Ordering::Less => return None,
        };
        let deduction = Deduction::new(Rule::SameRow, Grade::Easy, Reason::SameRow(difference));
        let mut deduction = deduction.citing(Cite::Whole(index), &[], board);
        if !starts_above_zero(row, &mut deduction, board) {
            return None;
        }
        let digits = if difference.is_some() { Values::ALL.at_least(2) } else { Values::only(1) };
        deduction.narrow(var, digits, board);
        scene.wanted(deduction)
    })
}

/// The divisor times 8 has three digits, and times □ it has four. So that box is more than 8.
pub(super) fn larger_row(scene: &Scene) -> Option<Deduction> {
    let board = scene.board;
    let wholes = scene.facts.wholes.iter().enumerate().filter(|(_, whole)| {
        whole.scope == Scope::All && scene.facts.is_in_force(whole.statement, board)
    });
    let multiples = wholes.filter_map(|(index, one)| Some((index, as_multiple(&one.relation)?)));
    let multiples = multiples.collect_vec();
    scene.spend(multiples.len().pow(2));
    multiples.iter().cartesian_product(&multiples).find_map(|(large, small)| {
        let (&(first, (operand, high, larger)), &(second, (other, low, smaller))) = (large, small);
        if operand != other || high == low || left(high, board).least() > left(low, board).most() {
            return None;
        }
        let mut deduction = Deduction::new(Rule::RowOrder, Grade::Medium, Reason::Rules);
        deduction.cites = vec![Cite::Whole(first), Cite::Whole(second)];
        let difference = exceeds(larger, smaller, &mut deduction, board)?;
        deduction.reason = Reason::LargerRow(difference);
        order(low, high, &mut deduction, scene);
        scene.wanted(deduction)
    })
}

/// What shows that `larger` is more than `smaller`. The deduction is rested on it.
fn exceeds(
    larger: &[Cell],
    smaller: &[Cell],
    deduction: &mut Deduction,
    board: &Board,
) -> Option<RowDifference> {
    if larger.len() != smaller.len() {
        let is_longer = larger.len() > smaller.len() && starts_above_zero(larger, deduction, board);
        return is_longer.then_some(RowDifference::Length);
    }
    let (&high, &low) = larger.iter().zip(smaller).find(|(a, b)| a != b)?;
    let link = var_of(&low).zip(var_of(&high)).map(|(low, high)| Link::Less { low, high });
    if left(high, board).least() > left(low, board).most() {
        for (cell, is_most) in [(high, false), (low, true)] {
            if let Some(var) = var_of(&cell) {
                deduction.needs_bound(var, board.left(var).extreme(is_most), is_most, board);
            }
        }
    } else {
        deduction.cites.push(Cite::Link(link.filter(|link| board.links.contains(link))?));
    }
    Some(RowDifference::Digits([high, low]))
}

/// Concludes that `low` is less than `high`: as a bound if one of them is known, or else as a link.
fn order(low: Cell, high: Cell, deduction: &mut Deduction, scene: &Scene) {
    let board = scene.board;
    let open = |cell: Cell| var_of(&cell).filter(|&var| board.is_open(var));
    let (var, known, values): (Var, Cell, _) = match (open(low), open(high)) {
        (Some(low), Some(high)) => {
            deduction.link = Some(Link::Less { low, high }).filter(|link| !scene.has(link));
            return;
        }
        (Some(var), None) => (var, high, Values::ALL.at_most(left(high, board).least() - 1)),
        (None, Some(var)) => (var, low, Values::ALL.at_least(left(low, board).least() + 1)),
        (None, None) => return,
    };
    if let Some(known) = var_of(&known) {
        deduction.needs_all(known, board);
    }
    deduction.narrow(var, values, board);
}

/// The remainder LGAB is less than the divisor COOK, so L is less than C.
pub(super) fn first_digits(scene: &Scene) -> Option<Deduction> {
    let board = scene.board;
    scene.wholes().find_map(|(index, whole)| {
        let relation = &whole.relation;
        let (Expr::Word(smaller), Expr::Word(larger)) = (&relation.left, &relation.right) else {
            return None;
        };
        let (low, high) = smaller.iter().zip(larger).find(|(a, b)| a != b)?;
        let (low, high) = (var_of(low)?, var_of(high)?);
        let link = Link::Less { low, high };
        let is_useful = matches!(relation.comparison, Comparison::Less | Comparison::AtMost)
            && smaller.len() == larger.len()
            && (board.is_open(low) && board.is_open(high))
            && (board.must_differ(low, high) && !scene.has(&link));
        let is_remainder = matches!(relation.origin, Origin::Remainder { .. });
        let rule = if is_remainder { Rule::Remainder } else { Rule::Relation };
        is_useful.then(|| {
            let deduction = Deduction::new(rule, Grade::Medium, Reason::FirstDigits);
            Deduction { link: Some(link), ..deduction.citing(Cite::Whole(index), &[], board) }
        })
    })
}
