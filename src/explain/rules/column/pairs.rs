//! Two columns, added or subtracted so that a letter or carry cancels.

use itertools::Itertools;

use crate::explain::board::Board;
use crate::explain::facts::linear::Linear;
use crate::explain::facts::{ColumnFact, Fact, Facts};
use crate::explain::wording::{Text, names};

/// With more letters than this left in it, a pair says too little to be worth a reader's while.
const MOST_LETTERS: usize = 4;
const MOST_PAIRS: usize = 60;
/// Pairs are looked for among this many columns.
const MOST_COLUMNS: usize = 80;

/// The first column plus `factor` times the second.
pub(super) struct Pair<'a> {
    pub first: &'a ColumnFact,
    pub second: &'a ColumnFact,
    pub factor: i64,
}

/// The pairs with the fewest letters, and no two that say the same.
pub(super) fn useful(facts: &Facts) -> Vec<Pair<'_>> {
    let board = facts.board();
    let letters = |equation: &Linear| equation.vars().filter(|&var| board.is_digit(var)).count();
    let mut found: Vec<(Linear, Pair)> = Vec::new();
    for [a, b] in facts
        .columns
        .iter()
        .filter(|column| !column.is_only_carry)
        .take(MOST_COLUMNS)
        .array_combinations()
    {
        for term in &a.equation.terms {
            let other = b.equation.times(term.var);
            let pair = match other {
                0 => continue,
                _ if term.times % other == 0 => {
                    Pair { first: a, second: b, factor: -term.times / other }
                }
                _ if other % term.times == 0 => {
                    Pair { first: b, second: a, factor: -other / term.times }
                }
                _ => continue,
            };
            let equation = pair.equation();
            if letters(&equation) <= MOST_LETTERS && found.iter().all(|(old, _)| *old != equation) {
                found.push((equation, pair));
            }
        }
    }
    found.sort_by_key(|(equation, pair)| (letters(equation), pair.factor.abs()));
    found.into_iter().take(MOST_PAIRS).map(|(_, pair)| pair).collect()
}

impl Pair<'_> {
    pub fn equation(&self) -> Linear {
        self.first.equation.plus(self.factor, &self.second.equation)
    }

    pub fn introduce(&self, board: &Board, text: &mut Text) {
        let equation = self.equation();
        let gone = self.first.equation.vars().filter(|&var| equation.times(var) == 0).collect_vec();
        let verb = if gone.len() == 1 { "cancels" } else { "cancel" };
        let purpose = format!("so that {} {verb}", names(board, &gone));
        let action = |first: &str, second: &str| match self.factor {
            1 => format!("Add {first} to {second}"),
            -1 => format!("Take {second} from {first}"),
            ..=0 => format!("Take {} times {second} from {first}", -self.factor),
            _ => format!("Add {first} to {} times {second}", self.factor),
        };
        let quoted = |fact: &Fact| format!("{} ({})", fact.name, fact.text);
        let first = &self.first.fact;
        let second = &self.second.fact;
        text.say_or(
            format!("{}, {purpose}.", action(&quoted(first), &quoted(second))),
            format!("{}.", action(&first.name, &second.name)),
        );
    }
}
