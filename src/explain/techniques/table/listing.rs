//! A table that finishes a case with several solutions. It gives a digit to every open letter and
//! goes through every fact that is left, so each row that fits is a solution.
//!
//! To suppose each letter in turn would take several steps for each solution.

use super::fact::Fact;
use super::{LARGE, Trial, Work, resting_on};
use crate::explain::deduction::Deduction;
use crate::explain::facts::{Operation, Scope};
use crate::explain::techniques::reduced::Reduced;
use crate::explain::techniques::{Reason, Scene};
use crate::explain::{Grade, Rule};

/// The most facts that a step may cite.
const MOST_CITED: usize = 4;

/// The reading must be settled, and the other techniques must have had their say.
pub(in crate::explain) fn listing(scene: &Scene) -> Option<Deduction> {
    let board = scene.board;
    // A product is taken whole, which says all that its columns do.
    let is_of_sum = |one: &Reduced| one.column.operation != Operation::Multiply;
    let mut left = Fact::all(is_of_sum, |scope| scope == Scope::All, &[], scene);
    if left.len() > MOST_CITED {
        return None;
    }
    let mut trial = Trial::new();
    while !left.is_empty() {
        let ways = left.iter().enumerate().flat_map(|(index, fact)| {
            fact.worked_into(&trial, LARGE, scene).map(move |longer| (index, longer))
        });
        let (index, smallest) = ways.min_by_key(|(_, longer)| longer.rows.len())?;
        trial = smallest;
        left.remove(index);
    }
    for var in board.digit_vars() {
        if trial.lacks(var, board) {
            trial = trial.then(Work::Choose(var), LARGE, scene)?;
        }
    }
    trial.fitting().nth(1)?;
    let deduction = resting_on(&trial, scene);
    Some(Deduction {
        rule: Rule::Cases,
        grade: Grade::Hard,
        reason: Reason::Listing(trial),
        ..deduction
    })
}
