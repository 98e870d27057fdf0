//! Odd and even: when every term but one is a multiple of something, that fixes the last one.

use num_integer::Integer;

use crate::explain::board::{Board, Narrowing};
use crate::explain::facts::linear::{Linear, Term, multiple};
use crate::explain::rules::Finding;
use crate::explain::values::Values;
use crate::explain::wording::Text;

/// Every term but `odd_one` is a multiple of `divisor`.
struct Multiples {
    divisor: i64,
    odd_one: Option<Term>,
    finding: Finding,
}

fn find(board: &Board, open: &Linear) -> Option<Multiples> {
    let divisor_without = |skipped: Option<Term>| {
        let mut divisor = 0;
        for term in open.terms.iter().filter(|&&term| Some(term) != skipped) {
            if term.times.abs() == 1 {
                return 1;
            }
            divisor = term.times.gcd(&divisor);
        }
        divisor
    };
    let divisor = divisor_without(None);
    if divisor > 1 && open.constant % divisor != 0 {
        return Some(Multiples { divisor, odd_one: None, finding: Finding::Contradiction });
    }
    for &term in &open.terms {
        let divisor = divisor_without(Some(term));
        if divisor < 2 {
            continue;
        }
        let left = board.left(term.var);
        let values: Values = left
            .iter()
            .filter(|value| (term.times * value + open.constant) % divisor == 0)
            .collect();
        if values != left {
            let finding = Finding::of(board, [Narrowing { var: term.var, values }])?;
            return Some(Multiples { divisor, odd_one: Some(term), finding });
        }
    }
    None
}

pub(super) fn look(board: &Board, open: &Linear) -> Option<Finding> {
    find(board, open).map(|multiples| multiples.finding)
}

pub(super) fn tell(board: &Board, open: &Linear, text: &mut Text) {
    let Some(Multiples { divisor, odd_one, finding }) = find(board, open) else { return };
    let kind = if divisor == 2 { "even".into() } else { format!("a multiple of {divisor}") };
    let Some(term) = odd_one else {
        text.say(format!(
            "Every part of that is {kind} except {}, so it cannot balance.",
            open.constant.abs()
        ));
        return;
    };
    let mut subject = multiple(term.times.abs(), board.name(term.var));
    match open.constant * term.times.signum() {
        offset if offset % divisor == 0 => {}
        offset @ 0.. => subject += &format!(" + {offset}"),
        offset => subject += &format!(" - {}", -offset),
    }
    text.say(format!("Every other part is {kind}, so {subject} must be {kind} too."));
    if finding == Finding::Contradiction {
        text.recall_values(board, &[term.var]);
        text.say("That cannot be.");
    }
}
