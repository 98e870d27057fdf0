//! Why a row of a table fails.

use super::Voice;
use super::arithmetic::carry_word;
use super::words::{all, as_needed};
use crate::explain::facts::{Scope, Whole, as_division, digit_of, var_of};
use crate::explain::techniques::reduced::Reduced;
use crate::explain::techniques::table::{Fault, Trial, Try, Work};
use crate::puzzle::Comparison;

impl Voice<'_> {
    pub(super) fn fault(&self, fault: Fault, work: &Work, trial: &Trial, row: &Try) -> String {
        let value = |var| trial.value(row, var, self.board);
        let name = |var| match self.names.carried_out_of(var) {
            Some(column) => format!("the {}", carry_word(column)),
            None if self.names.is_box(var) => "the box".into(),
            None => self.names.noun(var),
        };
        match (fault, work) {
            (Fault::RuledOut(var, value), _) => match self.board.owner(value, var) {
                Some(_) => format!("{} cannot be {value}, which is taken", name(var)),
                None if value == 0 && self.starts_a_number(var) => {
                    format!("{} cannot be 0", name(var))
                }
                None if !self.board.start(var).has(value) => {
                    format!("{} cannot be {value}", name(var))
                }
                None => format!("{value} is ruled out for {}", name(var)),
            },
            (Fault::Shared(var, other), _) => {
                format!(
                    "{} and {} cannot both be {}",
                    name(other),
                    name(var),
                    value(other).unwrap_or(0)
                )
            }
            (Fault::NoValue(var), Work::Choose(_)) => format!("no digit is left for {}", name(var)),
            (Fault::NoValue(_), &Work::Column(index, _)) => {
                let reduced = Reduced::of(index, self.facts, self.board);
                let last = reduced.result.and_then(value).unwrap_or(reduced.digit);
                match reduced.column.carry_out.map_or(reduced.column.known_out(self.board), value) {
                    Some(out) if reduced.direction > 0 => {
                        format!("it cannot come to {}", out * reduced.base + last)
                    }
                    Some(_) => format!("it cannot come to {last}"),
                    None => format!("it cannot end in {last}"),
                }
            }
            (Fault::Digit(..), &Work::Whole(index))
                if as_division(&self.facts.wholes[index].relation).is_some() =>
            {
                self.falsehood(&self.facts.wholes[index])
            }
            (Fault::Digit(cell, digit), _) => {
                let wanted = var_of(&cell).map_or(digit_of(cell, self.board), value).unwrap_or(0);
                match (work, var_of(&cell).filter(|&var| !self.names.is_box(var))) {
                    (Work::Column(..), _) => format!("it must end in {wanted}"),
                    (_, Some(var)) => format!("{} cannot be both {wanted} and {digit}", name(var)),
                    (_, None) => format!("it has {digit} in place of {wanted}"),
                }
            }
            (Fault::Carry, &Work::Column(index, _)) => {
                let column = &self.facts.columns[index];
                match column.carry_out.and_then(value).unwrap_or(0) {
                    0 => format!("it must not {}", carry_word(column)),
                    amount => format!("it must {} {amount}", carry_word(column)),
                }
            }
            (_, &Work::Whole(index)) => self.falsehood(&self.facts.wholes[index]),
            (_, Work::Room(link)) => {
                format!("no two of those suit {}", all(link.vars().into_iter().map(name)))
            }
            (_, Work::Link(link, _)) => {
                format!("we need {}", as_needed(&self.link(link)))
            }
            _ => "it does not work".into(),
        }
    }

    fn falsehood(&self, whole: &Whole) -> String {
        let relation = &whole.relation;
        if let Some((property, _, holds)) = relation.as_property() {
            return format!("it is {}{}", if holds { "not " } else { "" }, property.name());
        }
        if let Some([.., rest]) = as_division(relation) {
            return format!("it must leave {}", self.expr(rest, &|_| None));
        }
        match (whole.total(), whole.scope, relation.comparison) {
            (Some(total), ..) if total.len() == 1 => "it must be a single digit".into(),
            (Some(total), ..) => format!("it must be a whole number of {} digits", total.len()),
            (_, Scope::Ending(_), _) => "they end differently".into(),
            (.., Comparison::Equal) => "they differ".into(),
            (.., Comparison::NotEqual) => "they must differ".into(),
            _ => "the first is too large".into(),
        }
    }
}
