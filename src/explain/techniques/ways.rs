//! A column with one unknown digit, or none. It can be filled in a way or two, and they are named.
//!
//! | Rule | Example |
//! |---|---|
//! | `carry` | In SEND + MORE = MONEY, nothing is added above M, so it is the carry |
//! | `calculation` | 5 + 5 = 10, so T is 0, and 1 is carried |
//! | `column` | □ + 7 ends in 2, so the box is 5 |
//! | `zero-or-nine` | O + E + carry ends in O, so E is 0 or 9 |
//! | `last-digits` | A × A ends in A, so A is 0, 1, 5 or 6 |
//! | `two-columns` | N + R + carry ends in E, and N is one more than E, so R is 8 or 9 |

use super::reduced::Reduced;
use super::{Reason, Scene};
use crate::explain::board::{Narrowing, Var};
use crate::explain::deduction::{Cite, Deduction, Premise};
use crate::explain::facts::{Operation, var_of};
use crate::explain::values::Values;
use crate::explain::{Grade, Rule};

/// More ways than this are too many for a sentence.
const MOST_WAYS: usize = 5;
/// The most values of a carry that are each followed up.
const MOST_CARRIES: usize = 3;

/// Values that make a column's arithmetic right.
#[derive(Clone, Copy, Debug)]
pub(in crate::explain) struct Way {
    /// Of its one open letter, if it has one.
    pub digit: i64,
    pub carry_in: i64,
    pub carry_out: i64,
    /// False if what is known already rules out its digit or its carry out.
    pub fits: bool,
}

/// Only what a beginner can do.
pub(super) fn plain(scene: &Scene) -> Option<Deduction> {
    any(&Scene { hardest: Grade::Starter, ..*scene })
}

pub(super) fn any(scene: &Scene) -> Option<Deduction> {
    scene.in_columns(|reduced| {
        let (rule, grade) = kind(reduced, scene)?;
        deduce(reduced, rule, grade, scene)
    })
}

pub(super) fn zero_or_nine(scene: &Scene) -> Option<Deduction> {
    scene.in_columns(|reduced| {
        let (rule, grade) = kind(reduced, scene).filter(|kind| kind.0 == Rule::ZeroOrNine)?;
        deduce(reduced, rule, grade, scene)
    })
}

pub(super) fn through_link(scene: &Scene) -> Option<Deduction> {
    if scene.board.links.is_empty() {
        return None;
    }
    scene.in_columns(|reduced| {
        scene.board.links.iter().find_map(|link| {
            let reduced = reduced.through(link)?;
            kind(&reduced, scene)?;
            let mut deduction = deduce(&reduced, Rule::TwoColumns, Grade::Medium, scene)?;
            deduction.cites.push(Cite::Link(link.clone()));
            Some(deduction)
        })
    })
}

/// Which technique it is, or `None` if the column cannot be solved without trying.
fn kind(reduced: &Reduced, scene: &Scene) -> Option<(Rule, Grade)> {
    let (column, board) = (reduced.column, scene.board);
    if reduced.letters().nth(1).is_some() {
        return None;
    }
    let letter = reduced.letters().next();
    let carries = column.carries_in(board);
    if column.terms.is_empty() {
        // A product's first digit is the carry too, but that says little until one of them is known.
        let is_vague =
            letter.is_some() && carries.len() > 2 && column.operation == Operation::Multiply;
        return (!is_vague).then_some((Rule::Carry, Grade::Starter));
    }
    if reduced.is_tangled() {
        // Everybody knows these times tables' last digits by heart.
        let is_known = reduced.pair.is_some() || matches!(reduced.parts[..], [(_, 5 | 6)]);
        let is_plain = carries == Values::only(0) && scene.facts.base == 10;
        let is_product = column.operation == Operation::Multiply;
        return (is_known && is_plain && is_product).then_some((Rule::LastDigits, Grade::Easy));
    }
    let is_in_times_table =
        reduced.pair.is_some() || reduced.parts.iter().any(|part| part.1.abs() > 2);
    let is_division = reduced.pair.is_none() && column.known_out(board).is_some();
    let most_carries = if is_in_times_table && !is_division { 1 } else { MOST_CARRIES };
    if letter.is_some() && carries.len() > most_carries {
        return None;
    }
    let has_dropped_out = |var: Var| board.is_open(var) && Some(var) != letter;
    let can_drop_out = column.operation != Operation::Multiply || reduced.unchanged.is_some();
    if can_drop_out && column.terms.iter().filter_map(|(_, cell)| var_of(cell)).any(has_dropped_out)
    {
        return Some((Rule::ZeroOrNine, Grade::Easy));
    }
    Some(match (carries.is_single(), letter) {
        (true, _) if letter == reduced.result => (Rule::Calculation, Grade::Starter),
        (true, _) | (false, None) => (Rule::Column, Grade::Starter),
        (false, Some(_)) => (Rule::Column, Grade::Easy),
    })
}

fn deduce(reduced: &Reduced, rule: Rule, grade: Grade, scene: &Scene) -> Option<Deduction> {
    let (column, board) = (reduced.column, scene.board);
    if grade > scene.hardest {
        return None;
    }
    let letter = reduced.letters().next();
    let ways = ways(reduced, letter, scene);
    let fitting = || ways.iter().filter(|way| way.fits);
    let conclusions = [
        (letter, fitting().map(|way| way.digit).collect()),
        (column.carry_in, fitting().map(|way| way.carry_in).collect()),
        (column.carry_out, fitting().map(|way| way.carry_out).collect::<Values>()),
    ];
    let conclusions = conclusions.into_iter().filter_map(|(var, values)| Some((var?, values)));
    let is_news = conclusions.clone().any(|(var, values)| board.left(var) != values);
    let is_dead_end = fitting().next().is_none();
    if !(is_news || is_dead_end) || (ways.len() > MOST_WAYS && rule != Rule::Carry) {
        return None;
    }

    // A times table that gives two digits needs another idea to choose between them.
    let is_choice = rule == Rule::Column && fitting().nth(1).is_some();
    let grade = if is_choice { Grade::Easy } else { grade };
    let mut deduction = reduced.deduction(rule, grade, Reason::Ways(ways.clone()), board);
    if let Some(var) = column.carry_in {
        deduction.needs_all(var, board);
    }
    for way in ways.iter().filter(|way| !way.fits) {
        match (letter, column.carry_out) {
            (Some(var), _) if !board.left(var).has(way.digit) => {
                deduction.needs_not(var, way.digit, board);
            }
            (_, Some(var)) => deduction.needs_not(var, way.carry_out, board),
            _ => {}
        }
    }
    conclusions.for_each(|(var, values)| deduction.narrow(var, values, board));
    // A calculation shows its own carry, so an earlier step that only found that can be dropped.
    if let (Rule::Calculation, Some(var), [way]) = (rule, column.carry_out, &ways[..])
        && !board.is_open(var)
    {
        deduction
            .premises
            .retain(|premise| !matches!(premise, &Premise::Settled(own) if own == var));
        deduction.narrowings.push(Narrowing::to(var, way.carry_out));
    }
    Some(if is_dead_end { deduction.contradicting() } else { deduction })
}

fn ways(reduced: &Reduced, letter: Option<Var>, scene: &Scene) -> Vec<Way> {
    let (column, board) = (reduced.column, scene.board);
    let is_above = letter.is_some_and(|var| reduced.is_above(var));
    let known_out = column.known_out(board);
    let mut ways = Vec::new();
    for carry_in in column.carries_in(board).iter() {
        for tried in 0..if is_above { reduced.base } else { 1 } {
            let (last, carry_out) = reduced.split(reduced.total(|_| tried, carry_in));
            let digit = if is_above { tried } else { last };
            let result = if reduced.result.is_some() { digit } else { reduced.digit };
            if last == result && known_out.is_none_or(|known| known == carry_out) {
                let fits = letter.is_none_or(|var| board.left(var).has(digit))
                    && column.carry_out.is_none_or(|var| board.left(var).has(carry_out));
                ways.push(Way { digit, carry_in, carry_out, fits });
            }
        }
    }
    ways
}
