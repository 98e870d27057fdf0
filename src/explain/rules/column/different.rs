//! A value that would give two different letters the same digit, as B = 0 would in A + B = C.

use itertools::Itertools;

use crate::explain::board::{Board, Narrowing, Var};
use crate::explain::facts::linear::{Linear, Term};
use crate::explain::rules::Finding;
use crate::explain::values::Values;
use crate::explain::wording::{Text, any, names};

/// `var` cannot have `values`, or else the `twins` would be equal.
struct Clash {
    var: Var,
    values: Values,
    twins: [Var; 2],
}

fn clashes(board: &Board, open: &Linear, base: i64) -> Vec<Clash> {
    // Whole tens do not change a last digit.
    let units = open.terms.iter().copied().filter(|term| term.times % base != 0);
    let Some([a, b, c]) = units.collect_array::<3>() else { return Vec::new() };
    let mut clashes = Vec::new();
    for [third, x, y] in [[a, b, c], [b, a, c], [c, a, b]] {
        let are_twins =
            x.times.abs() == 1 && x.times == -y.times && board.must_differ(x.var, y.var);
        let Term { var, times, .. } = third;
        if are_twins {
            let values: Values = board
                .left(var)
                .iter()
                .filter(|value| (times * value + open.constant) % base == 0)
                .collect();
            if !values.is_empty() {
                clashes.push(Clash { var, values, twins: [x.var, y.var] });
            }
        }
    }
    clashes
}

pub(super) fn look(board: &Board, open: &Linear, base: i64) -> Option<Finding> {
    let kept = |clash: Clash| Narrowing {
        var: clash.var,
        values: board.left(clash.var).without(clash.values),
    };
    Finding::of(board, clashes(board, open, base).into_iter().map(kept))
}

pub(super) fn tell(board: &Board, open: &Linear, base: i64, text: &mut Text) {
    for Clash { var, values, twins } in clashes(board, open, base) {
        let name = board.name(var);
        let twins = names(board, &twins);
        text.say_or(
            format!("If {name} were {}, {twins} would be the same digit.", any(values)),
            format!("{twins} must differ."),
        );
        if values == board.left(var) {
            text.say(format!("But {name} can be nothing else."));
            return;
        }
    }
}
