//! The end of a step, and reminders of what is known: "So R is 8 or 9. But 9 is taken, so R = 8."

use itertools::Itertools;

use super::Voice;
use super::words::{all, as_needed, at, choices, description};
use crate::explain::board::{Board, Link, Narrowing, Var};
use crate::explain::deduction::Cite;
use crate::explain::facts::Operation;
use crate::explain::values::Values;

impl Voice<'_> {
    /// Says what the deduction shows, and what is left once the board has had its say.
    pub(super) fn conclude(&mut self) {
        let link = self.deduction.link.iter().map(|link| self.link(link));
        let narrowings = &self.deduction.narrowings;
        let claims = narrowings.iter().map(|one| self.claim(one.var, one.values)).chain(link);
        let claims = claims.collect_vec();
        if !claims.is_empty() {
            let are_named = narrowings.iter().all(|one| one.values.is_single());
            let shorter = if are_named {
                "Write in the digits that this gives"
            } else {
                "Rule out the other digits"
            };
            self.text.say_or(format!("So {}", all(claims)), shorter);
        }
        if let [only] = narrowings[..] {
            self.named = Some(only.var);
        }
        self.strike_out();
    }

    /// Says what a statement needs, if the conclusion would only repeat that. False otherwise.
    pub(super) fn need_outright(&mut self, statement: usize, need: &str) -> bool {
        let [Narrowing { var, values }] = self.deduction.narrowings[..] else { return false };
        if need != format!("We need {}", as_needed(&self.claim(var, values))) {
            return false;
        }
        // The case that it is in has just supposed it.
        let is_supposed = self.facts.statements[statement].reading.is_some();
        let noun = self.names.noun(var);
        match (is_supposed, values.single()) {
            (true, Some(digit)) => self.text.say(format!("Write {digit} for {noun}")),
            (true, None) => self.text.say(format!("Then {noun} is {}", choices(values))),
            (false, Some(_)) => self.text.say(need),
            (false, None) => self.text.say(format!("{need}: {}", choices(values))),
        }
        self.strike_out();
        true
    }

    /// Says where what is known already leaves a narrowing one value, or none.
    pub(super) fn strike_out(&mut self) {
        let mut board = self.board.clone();
        for &narrowing in &self.deduction.narrowings {
            let Narrowing { var, values } = narrowing;
            let left = board.left(var).and(values);
            let why = self.exclusions(var, values.without(left), &board);
            match left.single() {
                _ if values.is_empty() => self.text.say("That cannot be"),
                None if left.is_empty() => self.text.say(format!("But {why}")),
                Some(_) if left != values => {
                    let claim = self.claim(var, left);
                    self.text.say_or(
                        format!("But {why}, so {claim}"),
                        format!("That leaves only this: {claim}"),
                    );
                }
                _ => {}
            }
            board.apply(narrowing);
        }
    }

    /// That `var` is one of `values`: `R = 8`, `R is odd`, `1 is carried into the tens`.
    pub(super) fn claim(&self, var: Var, values: Values) -> String {
        let Some(column) = self.names.carried_out_of(var) else {
            let is_named = self.named == Some(var) && self.names.is_box(var);
            let noun = if is_named { "this box".into() } else { self.names.noun(var) };
            return match values.single() {
                Some(digit) if !self.names.is_box(var) => {
                    format!("{} = {digit}", self.names.symbol(var))
                }
                _ if values.is_empty() => format!("no digit fits {noun}"),
                _ => format!("{noun} is {}", description(values, self.board.start(var))),
            };
        };
        let is_borrow = column.operation == Operation::Subtract;
        let place = column.place + usize::from(!is_borrow);
        let place = match self.deduction.cites[..] {
            [Cite::Column(_)] | [Cite::Column(_), Cite::Link(_)] => {
                self.names.short_place(column.statement, place)
            }
            _ if is_borrow => self.names.place(column),
            _ => self.names.place_after(column),
        };
        let (noun, verb) =
            if is_borrow { ("borrow for", "borrowed for") } else { ("carry into", "carried into") };
        match values.single() {
            _ if values.is_empty() => format!("no {noun} {place} fits"),
            Some(0) => format!("nothing is {verb} {place}"),
            Some(amount) => format!("{amount} is {verb} {place}"),
            None => format!("the {noun} {place} is {}", description(values, self.board.start(var))),
        }
    }

    pub(super) fn link(&self, link: &Link) -> String {
        let noun = |var| self.names.noun(var);
        match *link {
            Link::Gap { high, low, by: 0 } => {
                format!("{} is the same as {}", noun(high), noun(low))
            }
            Link::Gap { high, low, by: 1 } => {
                format!("{} is one more than {}", noun(high), noun(low))
            }
            Link::Gap { high, low, by } => {
                format!("{} is {by} more than {}", noun(high), noun(low))
            }
            Link::Less { low, high } => format!("{} is less than {}", noun(low), noun(high)),
            Link::Total { ref vars, sum } if vars.iter().any(|&var| self.names.is_box(var)) => {
                format!("{} add up to {sum}", all(vars.iter().map(|&var| noun(var))))
            }
            Link::Total { ref vars, sum } => {
                format!(
                    "{} = {sum}",
                    vars.iter().map(|&var| self.names.symbol(var)).sorted().join(" + ")
                )
            }
        }
    }

    /// Why `var` is none of `values`, which the board rules out.
    pub(super) fn exclusions(&self, var: Var, values: Values, board: &Board) -> String {
        let taken: Values =
            values.iter().filter(|&value| board.owner(value, var).is_some()).collect();
        let others = values.without(taken);
        // What is known of it covers any taken digits that it rules out anyway.
        let is_plain =
            others.is_empty() || (others == Values::only(0) && self.starts_a_number(var));
        let taken = if is_plain { taken } else { taken.and(board.said(var)) };
        let mut reasons = Vec::new();
        if others == Values::only(0) && self.starts_a_number(var) {
            reasons.push("no number starts with 0".into());
        } else if !others.is_empty() {
            reasons.push(format!("we know that {}", self.claim(var, board.said(var))));
        }
        if !taken.is_empty() {
            reasons.push(are_taken(taken));
        }
        reasons.join(", and ")
    }

    pub(super) fn starts_a_number(&self, var: Var) -> bool {
        self.facts.model.unknowns.get(var).is_some_and(|unknown| unknown.leads > 0)
    }

    /// `E can be 2 to 7`.
    pub(super) fn can_be(&self, var: Var) -> String {
        format!("{} can be {}", self.names.noun(var), choices(self.board.left(var)))
    }

    /// `E is at most 7 (8 and 9 are taken)`, or nothing if every digit is within that bound.
    pub(super) fn bound(&self, var: Var, bound: i64, is_most: bool) -> Option<String> {
        let start = self.board.start(var);
        let beyond = if is_most { start.at_least(bound + 1) } else { start.at_most(bound - 1) };
        if beyond.is_empty() {
            return None;
        }
        let noun = self.names.noun(var);
        let taken = beyond.and(self.board.said(var));
        Some(match taken.len() {
            _ if beyond == Values::only(0) && self.starts_a_number(var) => {
                format!("{noun} cannot be 0")
            }
            1..=3 if beyond.without(taken) == Values::only(0) && self.starts_a_number(var) => {
                format!("{noun} is at least {bound} (it cannot be 0, and {})", are_taken(taken))
            }
            1..=3 => format!("{noun} is {} {bound} ({})", at(is_most), are_taken(taken)),
            _ => format!("{noun} is {} {bound}", at(is_most)),
        })
    }
}

pub(super) fn are_taken(digits: Values) -> String {
    format!("{} {} taken", all(digits.iter()), if digits.is_single() { "is" } else { "are" })
}
