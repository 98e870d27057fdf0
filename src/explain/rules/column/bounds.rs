//! The most and the least that the rest of a column leaves for one letter or carry.

use itertools::Itertools;

use crate::explain::board::{Board, Narrowing};
use crate::explain::facts::linear::{Linear, Term, added, multiple};
use crate::explain::rules::Finding;
use crate::explain::values::Values;
use crate::explain::wording::Text;

/// One step bounds at most so many letters and carries.
const MOST_TARGETS: usize = 3;

/// Which way the sum of the terms is pushed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Push {
    Down,
    Up,
}

impl Push {
    fn reversed(self) -> Push {
        if self == Push::Up { Push::Down } else { Push::Up }
    }
}

/// Whether the term's variable must be large to push the sum that way.
fn pushes_up(term: Term, push: Push) -> bool {
    (term.times > 0) == (push == Push::Up)
}

/// Gives each term but `skipped` the value that pushes their sum furthest. Different letters that
/// count equally often get different digits, as in 9 + 8.
fn extremes(
    board: &Board,
    open: &Linear,
    skipped: Option<Term>,
    push: Push,
    mut visit: impl FnMut(Term, i64),
) {
    for run in open.terms.chunk_by(|a, b| {
        a.times == b.times
            && board.must_differ(a.var, b.var)
            && board.kind(a.var) == board.kind(b.var)
    }) {
        let run = run.iter().filter(|&&term| Some(term) != skipped);
        let mut free = run.clone().fold(Values::NONE, |all, term| all.or(board.left(term.var)));
        for &term in run {
            let own = board.left(term.var);
            let value = if pushes_up(term, push) {
                free.at_most(own.most()).iter().last().unwrap_or(own.most())
            } else {
                free.at_least(own.least()).iter().next().unwrap_or(own.least())
            };
            free = free.without(Values::only(value));
            visit(term, value);
        }
    }
}

fn furthest(board: &Board, open: &Linear, skipped: Option<Term>, push: Push) -> i64 {
    let mut total = open.constant;
    extremes(board, open, skipped, push, |term, value| total += term.times * value);
    total
}

/// The way in which the sum cannot be pushed as far as 0, if there is one.
fn short_of_zero(board: &Board, open: &Linear) -> Option<Push> {
    if furthest(board, open, None, Push::Up) < 0 {
        return Some(Push::Up);
    }
    if furthest(board, open, None, Push::Down) > 0 {
        return Some(Push::Down);
    }
    None
}

/// The values of `target` that the other terms can still balance when they are pushed one way.
fn balanced(board: &Board, open: &Linear, target: Term, push: Push) -> Values {
    let rest = furthest(board, open, Some(target), push);
    let left = board.left(target.var);
    let is_balanced = |value: i64| match push {
        Push::Up => rest + target.times * value >= 0,
        Push::Down => rest + target.times * value <= 0,
    };
    if is_balanced(left.least()) && is_balanced(left.most()) {
        return left;
    }
    left.iter().filter(|&value| is_balanced(value)).collect()
}

/// The terms that are narrowed most, with what is left for each.
fn targets(board: &Board, open: &Linear) -> Vec<(Term, Values)> {
    let mut targets = Vec::new();
    for &target in &open.terms {
        let values =
            balanced(board, open, target, Push::Up).and(balanced(board, open, target, Push::Down));
        if values.is_empty() {
            return vec![(target, values)];
        }
        if values != board.left(target.var) {
            targets.push((target, values));
        }
    }
    targets.sort_by_key(|(_, values)| values.len());
    targets.truncate(MOST_TARGETS);
    targets
}

pub(super) fn look(board: &Board, open: &Linear) -> Option<Finding> {
    if short_of_zero(board, open).is_some() {
        return Some(Finding::Contradiction);
    }
    let targets = targets(board, open).into_iter();
    Finding::of(board, targets.map(|(term, values)| Narrowing { var: term.var, values }))
}

pub(super) fn tell(board: &Board, open: &Linear, text: &mut Text) {
    if let Some(push) = short_of_zero(board, open) {
        let [left, right] = [1, -1].map(|side| one_side(board, open, push, side));
        let [low, high] = if push == Push::Up { ["most", "least"] } else { ["least", "most"] };
        let sentence = |left: &str, right: &str| {
            format!("The left side is at {low} {left}, but the right side is at {high} {right}.")
        };
        tell_if_crowded(board, open, None, push, text);
        text.say_or(sentence(&left.working, &right.working), sentence(&left.total, &right.total));
        return;
    }
    for (index, (target, values)) in targets(board, open).into_iter().enumerate() {
        tell_target(board, open, target, if index == 0 { "Then" } else { "Also," }, text);
        if values.is_empty() {
            text.say(format!("No value that is left for {} fits.", board.name(target.var)));
        }
    }
}

fn tell_target(board: &Board, open: &Linear, target: Term, lead: &str, text: &mut Text) {
    let subject = multiple(target.times.abs(), board.name(target.var));
    let mut bounds = Vec::new();
    for push in [Push::Up, Push::Down] {
        if balanced(board, open, target, push) != board.left(target.var) {
            // What is on the other side of the equals sign from the target counts towards it.
            let own_push = if target.times < 0 { push } else { push.reversed() };
            let word = if own_push == Push::Up { "most" } else { "least" };
            tell_if_crowded(board, open, Some(target), push, text);
            bounds.push((word, isolated(board, open, target, push)));
        }
    }
    let sentence = |pick: fn(&Worked) -> &String| {
        let each = bounds.iter().map(|(word, worked)| format!("at {word} {}", pick(worked)));
        format!("{lead} {subject} is {}.", each.format(" and "))
    };
    text.say_or(sentence(|worked| &worked.working), sentence(|worked| &worked.total));
}

/// Says why a bound has 9 + 8 where the reader may expect 9 + 9.
fn tell_if_crowded(
    board: &Board,
    open: &Linear,
    skipped: Option<Term>,
    push: Push,
    text: &mut Text,
) {
    let mut is_crowded = false;
    extremes(board, open, skipped, push, |term, value| {
        let left = board.left(term.var);
        is_crowded |= value != if pushes_up(term, push) { left.most() } else { left.least() };
    });
    if is_crowded {
        text.say_once("No two letters are equal.");
    }
}

/// Some arithmetic, such as `9 + 8 - 2 = 15`, and its answer alone.
struct Worked {
    working: String,
    total: String,
}

fn worked(plus: &[(i64, i64)], minus: &[(i64, i64)]) -> Worked {
    let sum = |parts: &[(i64, i64)]| parts.iter().map(|(times, value)| times * value).sum::<i64>();
    let part = |&(times, value): &(i64, i64)| multiple(times, &value.to_string());
    let total = (sum(plus) - sum(minus)).to_string();
    let mut working = added(&plus.iter().map(part).collect_vec());
    for taken in minus {
        working += &format!(" - {}", part(taken));
    }
    if working != total {
        working += &format!(" = {total}");
    }
    Worked { working, total }
}

/// How often each value counts on one side of the equation, in reading order.
fn parts(
    board: &Board,
    open: &Linear,
    skipped: Option<Term>,
    push: Push,
    side: i64,
) -> Vec<(i64, i64)> {
    let mut values = Vec::new();
    extremes(board, open, skipped, push, |term, value| values.push((term, value)));
    let order = open.in_reading_order(board);
    values.sort_by_key(|(term, _)| order.iter().position(|other| other == term));
    let own = values.iter().filter(|(term, _)| term.times.signum() == side);
    let mut parts = own.map(|(term, value)| (term.times.abs(), *value)).collect_vec();
    if open.constant.signum() == side {
        parts.push((1, open.constant.abs()));
    }
    parts
}

fn one_side(board: &Board, open: &Linear, push: Push, side: i64) -> Worked {
    worked(&parts(board, open, None, push, side), &[])
}

/// The other side of the equation, less the rest of the target's own.
fn isolated(board: &Board, open: &Linear, target: Term, push: Push) -> Worked {
    let own_side = target.times.signum();
    worked(
        &parts(board, open, Some(target), push, -own_side),
        &parts(board, open, Some(target), push, own_side),
    )
}
