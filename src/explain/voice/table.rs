//! A table of tries, with the working in its cells and the reason why each row fails.

use itertools::Itertools;
use num_traits::Signed;

use super::Voice;
use super::arithmetic::{Filling, carry_word};

use super::words::all;
use crate::explain::board::Var;
use crate::explain::facts::{Scope, Whole, as_division};
use crate::explain::techniques::reduced::Reduced;
use crate::explain::techniques::table::{Fault, Trial, Try, Work};
use crate::explain::{Row, Table};
use crate::puzzle::Expr;

impl Voice<'_> {
    /// There is no table if there is nothing to try, and only something to work out.
    pub(super) fn trial(&mut self, trial: &Trial) -> Option<Table> {
        if let ([Work::Whole(index)], [row]) = (&trial.works[..], &trial.rows[..]) {
            self.whole_calculation(&self.facts.wholes[*index], trial, row);
            return None;
        }
        let mut chosen = Vec::new();
        for work in &trial.works {
            match *work {
                Work::Choose(var) => chosen.push(var),
                Work::Column(index, _) => {
                    let reduced = Reduced::of(index, self.facts, self.board);
                    self.text.say_or(
                        self.statement(&reduced),
                        format!("Use {}", self.names.place(reduced.column)),
                    );
                }
                Work::Whole(index) => {
                    let whole = &self.facts.wholes[index];
                    let title = self.names.title(whole.statement).unwrap_or("the puzzle");
                    self.text.say_or(self.whole_statement(whole), format!("Use {title}"));
                }
                Work::Link(ref link, _) | Work::Room(ref link) => {
                    self.text.say(format!("We know that {}", self.link(link)));
                }
            }
        }
        let limited = chosen.iter().filter(|&&var| self.board.left(var) != self.board.start(var));
        let limits = limited.map(|&var| self.can_be(var)).collect_vec();
        if !limits.is_empty() {
            self.text.say_if_room(format!("Here {}", all(limits)));
        }
        self.text.say(match trial.fitting().count() {
            0 => "Try each: none fits".into(),
            1 => "Try each: only one fits".into(),
            count if count == trial.rows.len() => "Try each".into(),
            count => format!("Try each: {count} fit"),
        });
        self.conclude();
        let columns = trial.works.iter().flat_map(|work| self.headings(work, trial)).collect();
        Some(Table { columns, rows: trial.rows.iter().map(|row| self.row(trial, row)).collect() })
    }

    fn whole_calculation(&mut self, whole: &Whole, trial: &Trial, row: &Try) {
        let title = self.names.title(whole.statement).unwrap_or("the puzzle");
        self.text.say_or(self.whole_statement(whole), format!("Look at {title}"));
        let worked = self.whole_cell(whole, &|_| None, &self.board.digits());
        self.text.say_if_room(format!("Work it out: {worked}"));
        match row.fault {
            Some((_, fault)) => self
                .text
                .say(format!("That fails: {}", self.fault(fault, &trial.works[0], trial, row))),
            None if self
                .deduction
                .narrowings
                .iter()
                .filter(|one| self.names.is_box(one.var))
                .count()
                > 1 =>
            {
                self.text.say("Write its digits in");
            }
            None => self.conclude(),
        }
    }

    fn heading(&self, var: Var, trial: &Trial) -> String {
        match self.names.carried_out_of(var) {
            Some(column) if has_one_column(trial) => carry_word(column).into(),
            None if !self.names.is_box(var) => self.names.symbol(var).into(),
            _ => self.names.noun(var).trim_start_matches("the ").into(),
        }
    }

    fn headings(&self, work: &Work, trial: &Trial) -> Vec<String> {
        match *work {
            Work::Choose(var) | Work::Link(_, Some(var)) => vec![self.heading(var, trial)],
            Work::Column(index, subject) => {
                let reduced = Reduced::of(index, self.facts, self.board);
                let borrowed = reduced.column.known_out(self.board).unwrap_or(0);
                let working = self.arithmetic(&reduced, &|_| None, borrowed);
                let place = self.names.short_place(reduced.column.statement, reduced.column.place);
                let working = if has_one_column(trial) {
                    working
                } else {
                    format!("{}: {working}", place.trim_start_matches("the "))
                };
                [working].into_iter().chain(subject.map(|var| self.heading(var, trial))).collect()
            }
            Work::Whole(index) => {
                let whole = &self.facts.wholes[index];
                let side = |side| self.expr(side, &|_| None);
                vec![match (as_division(&whole.relation), whole.relation.as_property()) {
                    (Some([number, divisor, _]), _) => division(side(number), side(divisor)),
                    (_, Some((_, subject, _))) => side(subject),
                    _ if whole.total().is_some() => side(&whole.relation.left),
                    _ => format!("{}; {}", side(&whole.relation.left), side(&whole.relation.right)),
                }]
            }
            Work::Link(_, None) => Vec::new(),
            Work::Room(_) => vec!["digits left".into()],
        }
    }

    fn row(&self, trial: &Trial, row: &Try) -> Row {
        let value = |var| trial.value(row, var, self.board);
        let shown = |var| value(var).map_or(String::new(), |value| value.to_string());
        let mut cells = Vec::new();
        for (index, work) in trial.works.iter().enumerate() {
            if row.fault.is_some_and(|(at, _)| at < index) {
                cells.extend(self.headings(work, trial).iter().map(|_| String::new()));
                continue;
            }
            match *work {
                Work::Choose(var) | Work::Link(_, Some(var)) => cells.push(shown(var)),
                Work::Column(column, subject) => {
                    let reduced = Reduced::of(column, self.facts, self.board);
                    let is_unsolved =
                        matches!(row.fault, Some((at, Fault::NoValue(_))) if at == index);
                    cells.push(match is_unsolved {
                        true => self.arithmetic(
                            &reduced,
                            &value,
                            reduced.column.carry_out.and_then(value).unwrap_or(0),
                        ),
                        false => self.worked(&reduced, &value, None),
                    });
                    cells.extend(subject.map(shown));
                }
                Work::Whole(whole) => {
                    cells.push(self.whole_cell(
                        &self.facts.wholes[whole],
                        &value,
                        &trial.digits(row, self.board),
                    ));
                }
                Work::Link(_, None) => {}
                Work::Room(ref link) => {
                    let left = link
                        .vars()
                        .into_iter()
                        .flat_map(|var| trial.left(row, var, self.board).iter());
                    cells.push(left.sorted().dedup().join(", "));
                }
            }
        }
        Row {
            cells,
            fails: row.fault.map(|(at, fault)| self.fault(fault, &trial.works[at], trial, row)),
        }
    }

    fn whole_cell(&self, whole: &Whole, filling: Filling, digits: &[u8]) -> String {
        let value = |expr| self.facts.puzzle.value_of(expr, digits, self.watch).ok().flatten();
        let number = |expr| match value(expr) {
            None => "no value".into(),
            Some(value) if value.is_integer() && !value.is_negative() => {
                self.names.number(value.to_integer())
            }
            Some(value) if whole.scope == Scope::Quotient => {
                format!("{} and a bit", value.to_integer())
            }
            Some(value) => value.to_string(),
        };
        let worked = |expr| match expr {
            &Expr::Word(_) | &Expr::Constant(_) => number(expr),
            _ => format!("{} = {}", self.expr(expr, filling), number(expr)),
        };
        let relation = &whole.relation;
        match (as_division(relation), relation.as_property()) {
            (Some([dividend, divisor, _]), _) => {
                format!(
                    "{} leaves {}",
                    division(number(dividend), number(divisor)),
                    number(&relation.left)
                )
            }
            (_, Some((_, subject, _))) => worked(subject),
            _ if whole.total().is_some() => worked(&relation.left),
            _ => format!("{}; {}", worked(&relation.left), worked(&relation.right)),
        }
    }
}

/// If so, a heading need not say which column it means.
fn has_one_column(trial: &Trial) -> bool {
    trial.works.iter().filter(|work| matches!(work, Work::Column(..))).count() == 1
}

fn division(number: String, divisor: String) -> String {
    let bracketed = |text: String| if text.contains(' ') { format!("({text})") } else { text };
    format!("{} ÷ {}", bracketed(number), bracketed(divisor))
}
