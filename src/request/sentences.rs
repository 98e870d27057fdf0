//! The answer to a question in words. It names no setting, so every front end can say it alike.

use itertools::Itertools;

use crate::message::listed;
use crate::puzzle::{Puzzle, Tally};
use crate::solve::{Answer, MOST_LISTED, Outcome, Verdict};

/// More values than this are summed up by their number and their range.
const MOST_NAMED: usize = 12;

pub(super) fn answer(puzzle: &Puzzle, outcome: &Outcome) -> Vec<String> {
    let Some(answer) = &outcome.answer else { return Vec::new() };
    let rules = puzzle.rules();
    let is_goal = |expr| Some(expr) == puzzle.goal_expr();
    let subjects = puzzle.asked().iter().filter(|one| !is_goal(&one.expr));
    let subjects = subjects.map(|one| one.text.as_str()).collect_vec();
    let mut sentences = Vec::new();
    match (rules.tally, &answer.number) {
        (Some(tally), Some(number)) => sentences.push(tallied(tally, number, &subjects, answer)),
        _ => sentences.extend(subjects.iter().map(|name| values(name, answer, outcome))),
    }
    let base = rules.answer_base.unwrap_or(puzzle.base());
    if let (Some(goal), Some(best)) = (&rules.goal, puzzle_optimum(outcome, base)) {
        sentences.push(format!("The {} {} is {best}", goal.extreme(), printed(goal.expression())));
    }
    if base != 10 || puzzle.base() != 10 {
        sentences.iter_mut().for_each(|sentence| *sentence += &format!(" (in base {base})"));
    }
    sentences
}

fn puzzle_optimum(outcome: &Outcome, base: u32) -> Option<String> {
    Some(crate::puzzle::spelt(outcome.solutions.first()?.puzzle().optimum()?, base))
}

fn printed(expression: &str) -> String {
    expression.replace(" * ", " × ")
}

fn values_of<'a>(name: &str, answer: &'a Answer) -> Option<&'a [String]> {
    answer.values.iter().find(|(own, _)| own == name).map(|(_, values)| &values[..])
}

fn values(name: &str, answer: &Answer, outcome: &Outcome) -> String {
    let may_be_undefined = answer.sometimes_undefined.iter().any(|one| one == name);
    let shown = printed(name);
    let sentence = match values_of(name, answer) {
        None => format!("{shown} has more than {MOST_LISTED} values"),
        Some([]) => return format!("{shown} is undefined"),
        Some([only]) if outcome.verdict == Verdict::Unique || may_be_undefined => {
            format!("{shown} = {only}")
        }
        Some([only]) => match outcome.count {
            Some(2) => format!("{shown} = {only}, in both solutions"),
            Some(count) => format!("{shown} = {only}, in all {count} solutions"),
            None => format!("{shown} = {only}, in every solution"),
        },
        Some(few) if few.len() <= MOST_NAMED => format!("{shown} is {}", listed(few, "or")),
        Some(many @ [least, .., most]) => {
            format!("{shown} has {} values, from {least} to {most}", many.len())
        }
    };
    if may_be_undefined { sentence + ", where it is defined" } else { sentence }
}

fn tallied(tally: Tally, number: &str, subjects: &[&str], answer: &Answer) -> String {
    let plural = if number == "1" { "" } else { "s" };
    let (name, values) = match subjects {
        [] if number == "1" => return "There is 1 solution".into(),
        [] => return format!("There are {number} solutions"),
        [one] => (printed(one), values_of(one, answer).unwrap_or_default()),
        several => (format!("({})", printed(&several.join(", "))), &[][..]),
    };
    let sentence = match tally {
        Tally::Count => format!("{name} has {number} possible value{plural}"),
        Tally::Sum => format!("The sum of the values of {name} is {number}"),
        Tally::Product => format!("The product of the values of {name} is {number}"),
    };
    match (tally, values.len()) {
        (_, 0) => sentence,
        (_, count) if count > MOST_NAMED => sentence,
        (Tally::Count, _) => format!("{sentence}: {}", listed(values, "and")),
        _ => format!("{sentence}, since {name} is {}", listed(values, "or")),
    }
}
