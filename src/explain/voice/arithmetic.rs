//! A column in the terms of its own form: a sum carries, and a subtraction borrows.

use itertools::Itertools;

use super::Voice;
use super::words::{counted, signed};
use crate::explain::board::Var;
use crate::explain::facts::{Column, Operation, var_of};
use crate::explain::techniques::reduced::Reduced;
use crate::puzzle::Cell;
use crate::puzzle::worked::Origin;

/// A column with more digits than this is written with like ones gathered.
pub(super) const MOST_LISTED: usize = 4;
/// Arithmetic that is longer than this is not written out.
const LONGEST: usize = 70;

/// Values for some variables, beyond those that are settled.
pub(super) type Filling<'a> = &'a dyn Fn(Var) -> Option<i64>;

pub(super) fn carry_word(column: &Column) -> &'static str {
    if column.operation == Operation::Subtract { "borrow" } else { "carry" }
}

/// `no carry`, or `a carry of 2`.
pub(super) fn carry_of(column: &Column, amount: i64) -> String {
    let word = carry_word(column);
    if amount == 0 { format!("no {word}") } else { format!("a {word} of {amount}") }
}

impl Voice<'_> {
    pub(super) fn filled(&self, var: Var, filling: Filling) -> Option<i64> {
        self.board.value(var).or_else(|| filling(var))
    }

    /// What is above the line: `S + 1 + carry`, `13 - B - 1`. A subtraction has `borrowed` so much.
    pub(super) fn arithmetic(&self, reduced: &Reduced, filling: Filling, borrowed: i64) -> String {
        let column = reduced.column;
        let value = |var| self.filled(var, filling);
        let shown =
            |var| value(var).map_or(self.names.symbol(var).into(), |digit| digit.to_string());
        let cell = |cell: Cell| self.cell(cell, filling);
        let is_as_printed = !reduced.is_linked && column.terms.len() <= MOST_LISTED;
        let is_unchanged = |&(sign, cell): &(i64, Cell)| {
            sign > 0 && reduced.unchanged.is_some() && cell == column.result
        };
        let dropped = column.terms.iter().position(is_unchanged);
        let mut terms = match column.terms[..] {
            _ if column.operation == Operation::Multiply && reduced.unchanged.is_some() => {
                Vec::new()
            }
            [(_, a), (_, b)] if column.operation == Operation::Multiply && !reduced.is_linked => {
                vec![(1, format!("{} × {}", cell(a), cell(b)))]
            }
            _ if is_as_printed => {
                let kept =
                    column.terms.iter().enumerate().filter(|&(index, _)| Some(index) != dropped);
                let flip = reduced.direction * column.direction();
                kept.map(|(_, &(sign, own))| (flip * sign, cell(own))).collect()
            }
            _ => {
                let parts =
                    reduced.parts.iter().flat_map(|&(var, times)| counted(shown(var), times));
                let constant = (reduced.constant, reduced.constant.abs().to_string());
                parts.chain(Some(constant).filter(|(value, _)| *value != 0)).collect_vec()
            }
        };
        if reduced.direction < 0 && borrowed != 0 {
            let extra = borrowed * reduced.base;
            let top = terms.iter_mut().find(|(sign, _)| *sign > 0);
            match top.and_then(|(_, top)| Some((top.parse::<i64>().ok()? + extra, top))) {
                Some((sum @ 0.., top)) => *top = sum.to_string(),
                _ => terms.insert(0, (extra, extra.abs().to_string())),
            }
        }
        match column.carry_in.map(value) {
            None | Some(Some(0)) => {}
            Some(Some(carry)) => terms.push((reduced.direction * carry, carry.abs().to_string())),
            Some(None) => terms.push((reduced.direction, carry_word(column).into())),
        }
        Some(signed(terms))
            .filter(|text| text.chars().count() <= LONGEST)
            .unwrap_or("the column".into())
    }

    pub(super) fn cell(&self, cell: Cell, filling: Filling) -> String {
        self.names.word(&[cell], &|var| self.filled(var, filling))
    }

    /// The arithmetic with every value filled in, and what it comes to: `9 + 1 + 1 = 11`. A
    /// subtraction has `borrowed` so much, or else as much as it needs.
    pub(super) fn worked(
        &self,
        reduced: &Reduced,
        filling: Filling,
        borrowed: Option<i64>,
    ) -> String {
        let value = |var| self.filled(var, filling).unwrap_or(0);
        let total = reduced.total_with(value);
        let borrowed =
            if reduced.direction < 0 { borrowed.unwrap_or(reduced.split(total).1) } else { 0 };
        let total = total + borrowed * reduced.base;
        let arithmetic = self.arithmetic(reduced, filling, borrowed);
        match arithmetic.as_str() {
            _ if total < 0 && reduced.direction < 0 => format!("{arithmetic}, which is below 0"),
            text if text == "the column" || !text.contains(' ') => self.names.number(total),
            _ => format!("{arithmetic} = {}", self.names.number(total)),
        }
    }

    /// The start of a sentence on a column, which says where to look and what its carries are:
    /// `In the tens, 1 is carried in and nothing out: `.
    pub(super) fn opening(&self, reduced: &Reduced) -> String {
        self.opening_with(reduced, true)
    }

    pub(super) fn opening_with(&self, reduced: &Reduced, tells_out: bool) -> String {
        let column = reduced.column;
        let known = |carry: Option<Var>| carry.and_then(|var| self.board.value(var));
        let amount = |carry: i64| if carry == 0 { "nothing".into() } else { carry.to_string() };
        let carry_out = known(column.carry_out).filter(|_| tells_out);
        let carries = (known(column.carry_in).map(amount), carry_out.map(amount));
        let notes = match (column.operation == Operation::Subtract, carries) {
            (_, (None, None)) => String::new(),
            (false, (Some(into), None)) => format!("{into} is carried in"),
            (false, (None, Some(out))) => format!("{out} is carried out"),
            (false, (Some(into), Some(out))) => {
                format!("{into} is carried in, and {out} is carried out")
            }
            (true, (Some(lent), None)) => format!("{lent} has been lent"),
            (true, (None, Some(out))) => format!("{out} is borrowed"),
            (true, (Some(lent), Some(out))) => {
                format!("{lent} has been lent and {out} is borrowed")
            }
        };
        let place = self.names.place(column);
        let Some(var) = reduced.unchanged else {
            return if notes.is_empty() {
                format!("In {place}, ")
            } else {
                format!("In {place}, {notes}: ")
            };
        };
        let change = match column.operation {
            Operation::Add => "what is added to",
            Operation::Subtract => "what is taken from",
            Operation::Multiply => "multiplying 1 by",
        };
        let notes = if notes.is_empty() { notes } else { format!(" ({notes})") };
        format!("In {place}, {change} {} leaves it as it was{notes}. So ", self.names.noun(var))
    }

    /// What the column requires: `D + E ends in Y`, `4 + □ + 1 = 8`.
    pub(super) fn requirement(&self, reduced: &Reduced) -> String {
        let carry_out = reduced.column.known_out(self.board);
        let above = self.arithmetic(reduced, &|_| None, carry_out.unwrap_or(0));
        let below =
            reduced.result.map_or(reduced.digit.to_string(), |var| self.names.symbol(var).into());
        match (carry_out, reduced.direction > 0) {
            (None, true) => format!("{above} ends in {below}"),
            (None, false) => format!("{above} leaves {below}"),
            (Some(0), _) | (Some(_), false) => format!("{above} = {below}"),
            (Some(out), true) if reduced.result.is_none() => {
                format!("{above} = {}", self.names.number(out * reduced.base + reduced.digit))
            }
            (Some(out), true) => format!("{above} = {} + {below}", out * reduced.base),
        }
    }

    /// Where the column is, and what it requires.
    pub(super) fn statement(&self, reduced: &Reduced) -> String {
        let column = reduced.column;
        let own = &self.facts.statements[column.statement];
        let name = |cell: Cell| {
            var_of(&cell).map_or(self.cell(cell, &|_| None), |var| self.names.noun(var))
        };
        let first = column.terms.first().map_or("0".into(), |&(_, cell)| name(cell));
        match own.relation.origin {
            Origin::MissingStep => {
                format!("There is no row of working for {first}, so it must be 0")
            }
            Origin::Padding => {
                format!("The rows of working are padded with {first}, so it must be 0")
            }
            _ if column.place < own.brought_down => {
                let (above, below) =
                    (self.arithmetic(reduced, &|_| None, 0), self.cell(column.result, &|_| None));
                let title = self.names.title(column.statement).unwrap_or_default();
                format!(
                    "After {title}, the digit that is brought down stays the same: {above} becomes {below}"
                )
            }
            _ if own.is_one_column() => {
                format!(
                    "We need {}",
                    self.names
                        .title(column.statement)
                        .map_or(self.requirement(reduced), String::from)
                )
            }
            _ if column.terms.is_empty() && column.operation != Operation::Subtract => {
                format!(
                    "In {}, {} is just the carry",
                    self.names.place(column),
                    self.cell(column.result, &|_| None)
                )
            }
            _ => self.opening(reduced) + &self.requirement(reduced),
        }
    }
}
