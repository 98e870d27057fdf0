//! Names the letters, blanks and carries.

use crate::explain::board::{Kind, Variable};
use crate::explain::values::Values;
use crate::puzzle::{Model, all_digits};

/// A variable for each unknown. Blanks are numbered in reading order, which `old_index` has.
pub(super) fn of_unknowns(model: &Model, old_index: &[usize]) -> Vec<Variable> {
    let blanks = (0..old_index.len()).filter(|&var| model.unknowns[var].letter.is_none());
    let mut blanks: Vec<usize> = blanks.map(|var| old_index[var]).collect();
    blanks.sort();
    let start = Values::of_digits(all_digits(model.base));
    let mut variables = Vec::new();
    for (unknown, old) in model.unknowns.iter().zip(old_index) {
        variables.push(match unknown.letter {
            Some(letter) => {
                Variable { name: letter.into(), kind: Kind::Letter { key: unknown.key }, start }
            }
            None => {
                let number = blanks.partition_point(|other| other <= old);
                let kind = Kind::Blank { avoids_letters: model.blanks_differ };
                Variable { name: format!("?{}", subscript(number)), kind, start }
            }
        });
    }
    variables
}

fn subscript(number: usize) -> String {
    const LOWERED: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];
    number.to_string().bytes().map(|digit| LOWERED[usize::from(digit - b'0')]).collect()
}

/// What the names of carries start with. It is none of the puzzle's letters.
pub(super) fn carry_prefix(model: &Model) -> char {
    let is_free = |symbol: &char| model.unknowns.iter().all(|one| one.letter != Some(*symbol));
    ['c', 'k', 'q', 'z'].into_iter().find(is_free).unwrap_or('#')
}
