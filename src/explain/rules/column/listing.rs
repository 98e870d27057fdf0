//! Works a column out, or lists the few ways to fill it.

use std::ops::ControlFlow;

use itertools::Itertools;

use crate::explain::board::{Board, Narrowing, Var};
use crate::explain::facts::linear::{Linear, Term};
use crate::explain::rules::ways::MOST_TRIES;
use crate::explain::rules::{Finding, Ways};
use crate::explain::values::Values;
use crate::explain::wording::{Text, any};

const MOST_TERMS: usize = 6;

/// Every way to satisfy the equation, if they are few and take few tries to find.
pub(super) fn ways(board: &Board, open: &Linear) -> Option<Ways> {
    let count = open.terms.len();
    if count > MOST_TERMS {
        return None;
    }
    let mut terms = [Term::default(); MOST_TERMS];
    terms[..count].copy_from_slice(&open.terms);
    // The last term is worked out and not tried, so it should be the one with most values.
    terms[..count].sort_by_key(|term| (-term.times.abs(), board.left(term.var).len()));
    let mut least = [0; MOST_TERMS + 1];
    let mut most = [0; MOST_TERMS + 1];
    for (index, term) in terms[..count].iter().enumerate().rev() {
        let left = board.left(term.var);
        let ends = [term.times * left.least(), term.times * left.most()];
        least[index] = least[index + 1] + ends[0].min(ends[1]);
        most[index] = most[index + 1] + ends[0].max(ends[1]);
    }
    let mut lister = Lister {
        board,
        terms: &terms[..count],
        least,
        most,
        chosen: [0; MOST_TERMS],
        tries_left: MOST_TRIES,
        found: Vec::new(),
    };
    if lister.extend(0, -open.constant).is_break() {
        return None;
    }

    let mut ways = Ways::new(terms[..count].iter().map(|term| term.var).sorted().collect());
    let mut positions = [0; MOST_TERMS];
    for (position, &var) in positions.iter_mut().zip(&ways.vars) {
        *position = terms.iter().position(|term| term.var == var)?;
    }
    for chosen in &lister.found {
        if !ways.push(positions[..count].iter().map(|&position| chosen[position])) {
            return None;
        }
    }
    Some(ways)
}

struct Lister<'a> {
    board: &'a Board<'a>,
    terms: &'a [Term],
    /// The least and the most that the terms from each index on can add up to.
    least: [i64; MOST_TERMS + 1],
    most: [i64; MOST_TERMS + 1],
    chosen: [i64; MOST_TERMS],
    tries_left: usize,
    found: Vec<[i64; MOST_TERMS]>,
}

impl Lister<'_> {
    /// Makes the terms from `index` on add up to `needed`. It breaks if that takes too many tries.
    fn extend(&mut self, index: usize, needed: i64) -> ControlFlow<()> {
        if needed < self.least[index] || needed > self.most[index] {
            return ControlFlow::Continue(());
        }
        let Some(&term) = self.terms.get(index) else {
            self.found.push(self.chosen);
            return if Ways::has_room_for(self.found.len()) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            };
        };
        let mut values = self.board.left(term.var);
        for (earlier, &value) in self.terms[..index].iter().zip(&self.chosen) {
            if self.board.must_differ(earlier.var, term.var) {
                values = values.without(Values::only(value));
            }
        }
        if index + 1 == self.terms.len() {
            if self.tries_left == 0 {
                return ControlFlow::Break(());
            }
            self.tries_left -= 1;
            values = values.and(Values::only(needed / term.times));
        }
        for value in values.iter() {
            self.chosen[index] = value;
            self.extend(index + 1, needed - term.times * value)?;
        }
        ControlFlow::Continue(())
    }
}

pub(super) fn tell(board: &Board, open: &Linear, ways: &Ways, text: &mut Text) {
    if let [a, b] = open.terms[..]
        && a.times == -b.times
        && open.constant == 0
        && board.must_differ(a.var, b.var)
    {
        return text.say("But different letters have different digits.");
    }
    text.recall_values(board, &worth_recalling(board, open));
    if ways.len() == 0 {
        text.say("No choice of these fits.");
        return;
    }
    ways.tell(board, text, |row| {
        open.written_with(board, |var| ways.value(row, var).unwrap_or_default().to_string())
    });
}

/// A carry that can be 0 or 1 needs no mention.
fn worth_recalling(board: &Board, open: &Linear) -> Vec<Var> {
    let is_plain = |var: Var| !board.is_digit(var) && board.left(var) == Values::between(0, 1);
    open.in_reading_order(board).iter().map(|term| term.var).filter(|&var| !is_plain(var)).collect()
}

/// Whether nothing is open but one variable, or one digit and the carry out.
pub(super) fn is_calculation(board: &Board, open: &Linear, base: i64) -> bool {
    match open.terms[..] {
        [] | [_] => true,
        [carry, digit] => {
            carry.times.abs() == base
                && !board.is_digit(carry.var)
                && digit.times.abs() == 1
                && board.is_digit(digit.var)
        }
        _ => false,
    }
}

/// The one way to fill a column in which only carries are open, and perhaps one digit.
pub(super) fn only_way_for_one_digit(board: &Board, open: &Linear) -> Option<Vec<Narrowing>> {
    if open.vars().filter(|&var| board.is_digit(var)).count() > 1 {
        return None;
    }
    let ways = ways(board, open)?;
    let row = ways.rows().exactly_one().ok()?;
    Some(ways.assumption(row))
}

/// A calculation that works needs no more words than its conclusion.
pub(super) fn tell_calculation(
    board: &Board,
    open: &Linear,
    finding: &Finding,
    base: i64,
    text: &mut Text,
) {
    if *finding != Finding::Contradiction {
        return;
    }
    let (var, value) = match open.terms[..] {
        [only] if open.constant % only.times == 0 => (only.var, -open.constant / only.times),
        [only] => return text.say(format!("No whole number {} fits that.", board.name(only.var))),
        [carry, digit] => {
            let value = (-open.constant * digit.times).rem_euclid(base);
            if board.left(digit.var).has(value) {
                (carry.var, -(open.constant + digit.times * value) / carry.times)
            } else {
                (digit.var, value)
            }
        }
        _ => return text.say("That is false."),
    };
    let name = board.name(var);
    let objection = objection(board, var, value, base);
    text.say_or(
        format!("That needs {name} = {value}, but {objection}."),
        format!("That needs {name} = {value}, which it cannot be."),
    );
}

/// Why a variable cannot have a value.
fn objection(board: &Board, var: Var, value: i64, base: i64) -> String {
    if board.is_digit(var) && !(0..base).contains(&value) {
        return "that is not a digit".into();
    }
    match board.owner(value, var) {
        Some(owner) => format!("{value} is taken by {}", board.name(owner)),
        None => format!("{} can only be {}", board.name(var), any(board.left(var))),
    }
}
