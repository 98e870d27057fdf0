//! Steps about the most and the least that a column can come to. Each shows the arithmetic that fails.

use itertools::Itertools;

use super::Voice;
use super::arithmetic::{carry_of, carry_word};
use super::words::{Text, all, at, since};
use crate::explain::board::Var;
use crate::explain::facts::{as_multiple, var_of};
use crate::explain::techniques::Bounds;
use crate::explain::techniques::reduced::Reduced;

impl Voice<'_> {
    pub(super) fn bounds(&mut self, bounds: &Bounds) {
        let reduced = self.column(0);
        let column = reduced.column;
        let value = |var| bounds.value(var, self.board);
        if let (true, Some(subject), None) =
            (column.terms.is_empty() && reduced.direction > 0, bounds.subject, column.carry_out)
        {
            self.text.say(self.statement(&reduced));
            for &(var, bound) in bounds.picks.iter().filter(|pick| pick.0 != subject) {
                let is_most = bounds.is_most == (Some(var) == column.carry_in);
                self.text.say(format!("Now {} is {} {bound}", self.names.noun(var), at(is_most)));
            }
            return self.conclude();
        }
        let mut carry_out = column.carry_out.map_or(0, value);
        let total = reduced.total_with(value);
        let is_about_out = bounds.subject.is_some() && bounds.subject == column.carry_out;
        let needs_no_borrow = is_about_out
            && reduced.direction < 0
            && !bounds.is_most
            && carry_out == 1
            && total >= 0;
        if needs_no_borrow {
            carry_out = 0;
        }
        let opening = self.opening(&reduced);
        let above = self.arithmetic(&reduced, &|_| None, carry_out);
        let picked = |var| bounds.picks.iter().any(|pick| pick.0 == var).then(|| value(var));
        let worked = self.worked(&reduced, &picked, Some(carry_out));
        let is_alone = |var: Var| {
            Some(var) == bounds.subject
                || Some(var) == reduced.result
                || Some(var) == column.carry_out
        };
        let is_exact = bounds.picks.iter().all(|pick| is_alone(pick.0));
        let reached = if is_exact { worked } else { format!("{} {worked}", at(bounds.is_most)) };
        let reasons = since(&self.bounds_above(bounds, &reduced));

        let carried = if reduced.direction > 0 { carry_out * reduced.base } else { 0 };
        let target = self.names.number(carried + reduced.result.map_or(reduced.digit, value));
        let is_out_open = column.open_out(self.board).is_some();
        let mut why = Vec::new();
        let is_limited = |&var: &Var| value(var) != self.board.start(var).extreme(!bounds.is_most);
        if let Some(var) =
            column.carry_out.filter(is_limited).filter(|_| is_out_open && !is_about_out)
        {
            why.push(format!("it carries {} {}", at(!bounds.is_most), value(var)));
        }
        why.extend(reduced.result.and_then(|var| self.bound(var, value(var), !bounds.is_most)));
        let is_loose =
            reduced.result.is_some() || (is_out_open && bounds.subject != column.carry_out);
        let needed = if is_loose {
            format!("{} {target}{}", at(!bounds.is_most), since(&why))
        } else {
            target
        };

        let best = if bounds.is_most { "largest" } else { "smallest" };
        let briefly = if bounds.sharing.is_empty() {
            String::new()
        } else {
            format!(", with the {best} digits left")
        };
        let say = |text: &mut Text, clause: String| {
            text.say_or(format!("{clause}{reasons}"), clause + &briefly)
        };
        match bounds.subject {
            Some(var) if Some(var) == reduced.result => {
                say(&mut self.text, format!("{opening}{above} is {reached}"))
            }
            Some(var) if Some(var) == column.carry_out => {
                let is_borrowing = reduced.direction < 0 && carry_out > 0;
                let clause = match is_borrowing {
                    true => format!("{opening}if it borrowed, {above} would be {reached}"),
                    false => format!("{opening}{above} is {reached}"),
                };
                say(&mut self.text, clause);
                let is_plain = (reduced.result.is_some() && why.is_empty())
                    || needs_no_borrow
                    || (reduced.direction < 0 && total < 0);
                if is_borrowing {
                    self.text.say(format!("But it must be {needed}"));
                } else if !is_plain {
                    let supposed = match carry_out {
                        _ if reduced.direction < 0 => "Without borrowing".into(),
                        0 => format!("With {} out", carry_of(column, 0)),
                        _ => format!("To {} {carry_out}", carry_word(column)),
                    };

                    self.text.say(format!("{supposed} it would have to be {needed}"));
                }
            }
            subject => {
                let condition = match subject {
                    None => "But".into(),
                    Some(var) if Some(var) == column.carry_in => {
                        format!("With {}", carry_of(column, value(var)))
                    }
                    Some(var) if self.names.is_box(var) => {
                        format!("With {} in {}", value(var), self.names.noun(var))
                    }
                    Some(var) => format!("With {} = {}", self.names.symbol(var), value(var)),
                };
                self.named = subject;
                self.text.say(match needed.as_str() {
                    "at least 0" => format!("{opening}{above} must not go below 0"),
                    _ if is_out_open
                        && reduced.direction > 0
                        && !why.is_empty()
                        && reduced.result.is_some() =>
                    {
                        format!("{opening}{}, so it must be {needed}", self.requirement(&reduced))
                    }
                    _ => format!("{opening}{above} must be {needed}"),
                });
                say(&mut self.text, format!("{condition} it is {reached}"));
            }
        }
        self.conclude();
    }

    /// Where the values above the line come from, unless they are just 9s and 0s.
    fn bounds_above(&self, bounds: &Bounds, reduced: &Reduced) -> Vec<String> {
        let value = |var| bounds.value(var, self.board);
        let is_told = |&var: &Var| Some(var) != bounds.subject && !bounds.sharing.contains(&var);
        let letters = reduced.letters().filter(|&var| reduced.is_above(var)).filter(is_told);
        let bound = |var| self.bound(var, value(var), bounds.is_most == (reduced.times(var) >= 0));
        let mut reasons = letters.filter_map(bound).collect_vec();
        if !bounds.sharing.is_empty() {
            let letters = all(bounds.sharing.iter().map(|&var| self.names.noun(var)));
            let digits = all(bounds.sharing.iter().map(|&var| value(var)));
            let size = if bounds.is_most { "largest" } else { "smallest" };
            reasons.push(format!("{digits} are the {size} digits left for {letters}"));
        }
        if let Some(var) = reduced.column.open_in(self.board).filter(is_told) {
            let is_most = bounds.is_most == (reduced.direction > 0);
            if value(var) != i64::from(is_most) {
                reasons.push(format!(
                    "the {} is {} {}",
                    carry_word(reduced.column),
                    at(is_most),
                    value(var)
                ));
            }
        }
        reasons
    }

    pub(super) fn carry_limit(&mut self) {
        let whole = self.whole(0);
        let multiplier = as_multiple(&whole.relation).and_then(|(_, digit, _)| var_of(&digit));
        let multiplier =
            multiplier.expect("a printed multiplier limits its carries from the start");
        let most = self.board.left(multiplier).most();
        let place = self.names.title(whole.statement).map(|title| format!("In {title}, "));
        let digit = self.bound(multiplier, most, true).filter(|_| self.board.is_open(multiplier));
        let digit = digit.unwrap_or_else(|| self.claim(multiplier, self.board.left(multiplier)));
        self.text.say(format!("{}{digit}", place.unwrap_or_default()));
        self.text.say(match most {
            ..=1 => format!("Multiplying by {most} never carries"),
            _ => format!("Multiplying by {most} never carries more than {}", most - 1),
        });
        self.strike_out();
    }
}
