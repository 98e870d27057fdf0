//! What to read before the steps: only what they rely on, and the puzzle itself does not show.

use itertools::Itertools;

use super::Narrator;
use crate::explain::facts::Operation;
use crate::explain::{Step, lines};
use crate::puzzle::Expr;
use crate::puzzle::worked::Origin;

impl Narrator<'_> {
    pub fn preface<'s>(&self, steps: impl IntoIterator<Item = &'s Step>) -> Vec<String> {
        let (facts, base) = (self.facts, self.facts.base);
        let lines = lines(steps);
        let mentions = |words: &str| lines.iter().any(|line| line.text.contains(words));
        let mut sentences = Vec::new();
        if base != 10 {
            sentences.push(format!(
                "The puzzle is in base {base}, so a column carries 1 for each {base}. The steps write numbers in base ten."
            ));
        }
        let has_points = facts.statements.iter().any(|one| one.decimals > 0);
        if has_points {
            sentences.push(
                "The steps leave the decimal points out, with a 0 for any missing last place."
                    .into(),
            );
        }
        let relations = || self.facts.puzzle.model().relations.iter();
        let sides = || relations().flat_map(|one| [&one.left, &one.right]);
        if sides().any(|side| matches!(side, Expr::Divide(..) | Expr::Root(..)))
            && mentions("×")
            && !has_points
        {
            sentences.push("A division or a root is checked by multiplying back.".into());
        }
        if relations().any(|one| matches!(one.origin, Origin::RootStep { row: 1.. }))
            && mentions("(")
        {
            let is_square = facts.columns.iter().any(|column| column.is_open_ended);
            sentences.push(match is_square {
                true => format!("For each new digit, a square root takes away ({} × the root so far + that digit) × that digit.", 2 * base),
                false => "For each new digit, a cube root takes away what that digit adds to the cube.".into(),
            });
        }
        let has_two_sums = |one: &crate::puzzle::Relation| {
            matches!((&one.left, &one.right), (Expr::Sum(_), Expr::Sum(_))) && one.as_sum(|_, _| ())
        };
        if relations().any(has_two_sums) {
            sentences.push(
                "Where both sides are sums, all but one number on the right are moved to the left."
                    .into(),
            );
        }
        for (operation, words, meaning) in [
            (
                Operation::Subtract,
                "- borrow",
                "“borrow” is what a column has lent to the one on its right",
            ),
            (Operation::Add, "+ carry", "“carry” is what a column gets from the one on its right"),
        ] {
            let is_own =
                |own: Operation| (own == Operation::Subtract) == (operation == Operation::Subtract);
            let columns = facts.columns.iter().filter(|column| is_own(column.operation));
            let ranges =
                columns.filter_map(|column| column.carry_in).map(|var| facts.variables[var].start);
            let range = match ranges.clone().all_equal_value() {
                _ if ranges.clone().any(|range| range.least() < 0) => ". It can be below 0".into(),
                Ok(range) => format!(": {}", super::words::choices(range)),
                Err(_) => format!(
                    ": {} at most",
                    ranges.clone().map(|range| range.most()).max().unwrap_or(0)
                ),
            };
            if mentions(words) {
                sentences.push(format!("Below, {meaning}{range}."));
            }
        }
        sentences
    }
}
