//! A solution for people: letters and digits side by side, the assignment, and the key.

use std::fmt::Write;

use cryptarith::fields::Fields;
use cryptarith::{Goal, KeyOrder, Puzzle, Solution};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::cli::naming::with_value;
use crate::cli::style::printable;

/// A sum that is wider or taller than this is shown on one line, with its digits below.
const WIDEST_STACK: usize = 46;
const TALLEST_STACK: usize = 300;

/// Files of many puzzles spend a good part of their time on these, so they avoid `write!`.
fn push_decimal(out: &mut String, digit: u8) {
    if digit >= 10 {
        out.push(char::from(b'0' + digit / 10));
    }
    out.push(char::from(b'0' + digit % 10));
}

/// A sum in columns, in its letters and in its digits.
fn stacked(solution: &Solution) -> Option<[String; 2]> {
    if !solution.puzzle().is_sum_within(TALLEST_STACK, WIDEST_STACK) {
        return None;
    }
    let [letters, digits] =
        [solution.puzzle().figure(), solution.figure()].map(|figure| figure.blocks[0].to_string());
    letters.lines().all(|line| line.width() <= WIDEST_STACK).then_some([letters, digits])
}

fn side_by_side(out: &mut String, letters: &str, digits: &str) {
    let [letters, digits] =
        [letters, digits].map(|layout| layout.lines().map(printable).collect_vec());
    let width = letters.iter().map(|line| line.width()).max().unwrap_or(0);
    for (left, right) in letters.iter().zip(&digits) {
        _ = writeln!(out, "{left}{}{}", " ".repeat(width + 4 - left.width()), right.trim_end());
    }
}

fn assignment(out: &mut String, solution: &Solution, before: &str) {
    for (index, (letter, digit)) in solution.letters().enumerate() {
        out.push_str(if index == 0 { before } else { " " });
        out.push_str(letter.as_str());
        out.push('=');
        push_decimal(out, digit);
    }
}

fn keys(out: &mut String, solution: &Solution, is_brief: bool) {
    let puzzle = solution.puzzle();
    let stated = puzzle.rules().key_order.as_ref();
    let orders = match stated {
        _ if puzzle.letters().next().is_none() => vec![],
        Some(order) => vec![order.clone()],
        None if !is_brief && solution.unused_digits().is_empty() => KeyOrder::usual().into(),
        None => vec![KeyOrder::default()],
    };
    for order in orders {
        if let Some(key) = solution.key_in(&order) {
            _ = writeln!(out, "key ({order}): {key}");
        }
    }
}

/// The rules that the puzzle's own text does not show.
fn terms(out: &mut String, puzzle: &Puzzle) {
    if puzzle.base() != 10 {
        _ = writeln!(out, "base {}", puzzle.base());
    }
    for condition in &puzzle.rules().conditions {
        _ = writeln!(out, "where {}", printable(condition));
    }
    // The key and the answer to a question show their own rules.
    let has_own_line =
        ["where", "key_order", "show", "maximize", "minimize", "tally", "answer_base"];
    let rules = Fields::beside_one_line(puzzle.rules());
    let others = rules.iter().filter(|(field, _)| !has_own_line.contains(&field.name));
    let flags = others.map(|(field, value)| with_value(field.name, value)).join(" ");
    if !flags.is_empty() {
        _ = writeln!(out, "rules: {}", printable(&flags));
    }
}

/// The values that were asked for, each between `before` and `after`.
fn values(out: &mut String, solution: &Solution, before: &str, after: &str) {
    for (name, value) in solution.values() {
        match value {
            Some(value) => _ = write!(out, "{before}{name} = {value}{after}"),
            None => _ = write!(out, "{before}{name} is undefined{after}"),
        }
    }
}

/// `largest MONEY`.
pub fn goal(goal: &Goal) -> String {
    format!("{} {}", goal.extreme(), printable(goal.expression()))
}

/// The puzzle as it was read.
pub fn unsolved(out: &mut String, puzzle: &Puzzle) {
    _ = writeln!(out, "{puzzle}");
    terms(out, puzzle);
}

/// A solution in full. Among many puzzles, one-line sums are not stacked.
pub fn alone(out: &mut String, solution: &Solution, among_many: bool) {
    let letters = solution.puzzle().layout();
    let digits = solution.layout();
    if letters.contains('\n') {
        _ = writeln!(out, "{}\n", solution.puzzle());
        side_by_side(out, &letters, &digits);
        out.push('\n');
    } else if !among_many && let Some([left, right]) = stacked(solution) {
        out.extend([&letters, "\n\n"]);
        side_by_side(out, &left, &right);
        out.push('\n');
    } else {
        out.extend([&letters, "\n", &digits, "\n"]);
    }
    terms(out, solution.puzzle());
    assignment(out, solution, "");
    if solution.letters().next().is_some() {
        out.push('\n');
    }
    keys(out, solution, false);
}

/// One of several solutions, on one line under the puzzle. A stacked puzzle keeps its layout.
pub fn listed(out: &mut String, solution: &Solution, is_first: bool) {
    let digits = solution.layout();
    if is_first {
        unsolved(out, solution.puzzle());
    }
    if digits.contains('\n') {
        if is_first {
            out.push('\n');
        }
        side_by_side(out, &solution.puzzle().layout(), &digits);
        assignment(out, solution, "");
        out.push('\n');
        keys(out, solution, true);
        values(out, solution, "", "\n");
    } else {
        out.push_str(&digits);
        assignment(out, solution, "    ");
        values(out, solution, "    ", "");
    }
    out.push('\n');
}
