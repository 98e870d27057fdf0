//! The last step of a puzzle that asks a question.

use itertools::Itertools;
use num_traits::One;

use super::Voice;
use super::words::{Text, all, any};
use crate::explain::deduction::Cite;
use crate::explain::facts::print::Printer;
use crate::explain::techniques::answer;
use crate::explain::{Rule, Step};
use crate::puzzle::{Asked, Puzzle, Solution, Tally, spelt};
use crate::runtime::Watch;
use crate::solve::Outcome;

impl Voice<'_> {
    pub(super) fn answer(&mut self, values: &[answer::Value]) {
        let links = self.deduction.cites.iter().filter_map(|cite| match cite {
            Cite::Link(link) => Some(self.link(link)),
            _ => None,
        });
        let links = links.collect_vec();
        let mut results = Vec::new();
        for (expr, value) in self.facts.asked.iter().zip(values) {
            let printed = Printer(&|word| self.names.printed(word)).expr(expr);
            let number = value.as_ref().map(|value| match value.denom().is_one() {
                true => self.names.number(value.numer().clone()),
                false => value.to_string(),
            });
            let forms = [Some(printed), Some(self.expr(expr, &|_| None)), number];
            let undefined = if value.is_none() { ", which has no value" } else { "" };
            results.push(forms.into_iter().flatten().dedup().join(" = ") + undefined);
        }
        if !links.is_empty() && links != results {
            self.text.say(format!("We know that {}", all(links)));
        }
        self.text.say_or(
            format!("Now we have what is asked for: {}", all(results)),
            "Now what is asked for can be worked out",
        );
    }
}

/// Gathers the values from the solutions that the steps have reached, unless their last step has
/// the value already, and says what that makes the answer. If the steps have listed the
/// `candidates` for a best value, it picks that out first.
pub(in crate::explain) fn end_with_answer(
    steps: &mut Vec<Step>,
    puzzle: &Puzzle,
    outcome: &Outcome,
    candidates: &[Solution],
    watch: &Watch,
) {
    let Some(answer) = &outcome.answer else { return };
    let mut text = Text::default();
    let last = steps.pop_if(|last| last.rule == Rule::Answer);
    let rules = puzzle.rules();
    let mut those = "In those solutions";
    if let (Some(goal), Some(expr), Some(best), [_, ..]) =
        (&rules.goal, puzzle.goal_expr(), puzzle.optimum(), candidates)
    {
        let values =
            candidates.iter().filter_map(|one| puzzle.value_of(expr, one.digits(), watch).ok()?);
        let values = any(values.sorted().dedup().map(|value| spelt(&value, puzzle.base())));
        let name = goal.expression().replace(" * ", " × ");
        text.say_or(
            format!("In those solutions, {name} is {values}"),
            format!("Work out {name} in each"),
        );
        text.say(format!("The {} is {}", goal.extreme(), spelt(best, puzzle.base())));
        those = "With that";
    }
    let is_picked = |name: &str| {
        let is_goal = |one: &&Asked| Some(&one.expr) == puzzle.goal_expr();
        !candidates.is_empty() && puzzle.asked().iter().filter(is_goal).any(|one| one.text == name)
    };
    match &last {
        Some(last) => text.say(&last.text),
        None => {
            answer.values.iter().filter(|(name, _)| !is_picked(name)).for_each(|(name, values)| {
                let name = name.replace(" * ", " × ");
                let counted = format!("{those}, {name} has {} values", values.len());
                text.say_or(format!("{those}, {name} is {}", any(values)), counted);
            })
        }
    }
    let base = rules.answer_base.unwrap_or(puzzle.base());
    let in_base =
        if base == 10 && puzzle.base() == 10 { String::new() } else { format!(" in base {base}") };
    let how = match rules.tally {
        Some(Tally::Count) => "Counting them, the",
        Some(Tally::Sum) => "Adding them up, the",
        Some(Tally::Product) => "Multiplying them, the",
        _ => "So the",
    };
    match &answer.number {
        Some(number) => text.say(format!("{how} answer is {number}{in_base}")),
        None if answer.values.is_empty() && last.is_none() => {
            text.say("Those are all the solutions")
        }
        None => {}
    }
    steps.push(Step {
        text: text.finish(),
        ..last.unwrap_or(Step::new(Rule::Answer, String::new()))
    });
}
