//! A table of tries, and how each further fact is worked into its rows.
//!
//! Invariant: every combination of values that is looked at has a row, and a row that fails keeps
//! the reason why. So a table never hides a try.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::explain::board::{Board, Link, Var};
use crate::explain::facts::{digit_of, var_of};
use crate::explain::techniques::Scene;
use crate::explain::techniques::reduced::Reduced;
use crate::explain::values::Values;
use crate::puzzle::{Cell, holds};

/// The most variables that a table can hold.
const MOST_VARS: usize = 20;
const UNSET: i8 = i8::MIN;

/// One stage in the working of each row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::explain) enum Work {
    /// Each value that is left for the variable gets a row.
    Choose(Var),
    /// The column is solved for a variable, or else checked.
    Column(usize, Option<Var>),
    /// The left side is worked out, and any letters of the total are read off.
    Whole(usize),
    /// The link gives a variable, or else is checked.
    Link(Link, Option<Var>),
    /// The digits that the row leaves must hold a pair for the link's two letters.
    Room(Link),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::explain) enum Fault {
    /// The variable would have a value that the board rules out.
    RuledOut(Var, i64),
    /// The variable would have the digit that the row gives to the other.
    Shared(Var, Var),
    /// No value of the variable fits, or none is left.
    NoValue(Var),
    /// This digit of the total comes out as another, which is given.
    Digit(Cell, i64),
    /// The column carries or borrows what it must not.
    Carry,
    /// The total comes out too long, negative or not whole.
    Length,
    False,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::explain) struct Try {
    /// For each of the trial's variables.
    values: [i8; MOST_VARS],
    /// The index of the work at which it fails, and why.
    pub fault: Option<(usize, Fault)>,
}

#[derive(Clone, Debug)]
pub(in crate::explain) struct Trial {
    /// The open variables that the rows give values to.
    pub vars: Vec<Var>,
    pub works: Vec<Work>,
    pub rows: Vec<Try>,
    /// How much a person has to work out: about one for each cell.
    pub cost: usize,
}

impl Trial {
    pub(super) fn new() -> Trial {
        let rows = vec![Try { values: [UNSET; MOST_VARS], fault: None }];
        Trial { vars: Vec::new(), works: Vec::new(), rows, cost: 0 }
    }

    pub fn fitting(&self) -> impl Iterator<Item = &Try> + Clone {
        self.rows.iter().filter(|row| row.fault.is_none())
    }

    /// What the row or the board gives a variable.
    pub fn value(&self, row: &Try, var: Var, board: &Board) -> Option<i64> {
        match self.vars.iter().position(|&own| own == var) {
            Some(at) => (row.values[at] != UNSET).then(|| row.values[at].into()),
            None => board.value(var),
        }
    }

    /// Whether neither the rows nor the board give a variable.
    pub(super) fn lacks(&self, var: Var, board: &Board) -> bool {
        board.is_open(var) && !self.vars.contains(&var)
    }

    /// The digits of the row and the board, as the exact check takes them. Open ones are 0.
    pub fn digits(&self, row: &Try, board: &Board) -> Vec<u8> {
        board.digit_vars().map(|var| self.value(row, var, board).unwrap_or(0) as u8).collect()
    }

    /// The variable of the row that keeps `var` from being `value`.
    pub fn rival(&self, row: &Try, var: Var, value: i64, board: &Board) -> Option<Var> {
        let mut pairs = self.vars.iter().zip(row.values);
        let rival =
            pairs.find(|&(&other, own)| i64::from(own) == value && board.must_differ(var, other));
        rival.map(|(&other, _)| other)
    }

    /// What is left for a variable that the row has not filled in.
    pub fn left(&self, row: &Try, var: Var, board: &Board) -> Values {
        board
            .left(var)
            .iter()
            .filter(|&value| self.rival(row, var, value, board).is_none())
            .collect()
    }

    /// Writes a value in, even if it fails, so that the table can show it.
    fn write(&self, row: &mut Try, var: Var, value: i64, board: &Board) -> Result<(), Fault> {
        let rival = self.rival(row, var, value, board);
        let at = self.vars.iter().position(|&own| own == var).expect("the work has added it");
        row.values[at] = value.clamp(-100, 100) as i8;
        match rival {
            Some(other) => Err(Fault::Shared(var, other)),
            None if !board.left(var).has(value) => Err(Fault::RuledOut(var, value)),
            None => Ok(()),
        }
    }

    /// Does one more work in each row that still fits. `None` if that makes more than `most_rows`.
    pub(super) fn then(mut self, work: Work, most_rows: usize, scene: &Scene) -> Option<Trial> {
        let (facts, board) = (scene.facts, scene.board);
        let reduced = match work {
            Work::Column(index, _) => Some(Reduced::of(index, facts, board)),
            _ => None,
        };
        let mut add = |var: Var| {
            if self.lacks(var, board) {
                self.vars.push(var);
            }
        };
        match work {
            Work::Choose(var) | Work::Link(_, Some(var)) => add(var),
            Work::Column(index, var) => {
                var.into_iter().chain(facts.columns[index].carry_out).for_each(add)
            }
            Work::Whole(index) => facts.wholes[index].vars.iter().copied().for_each(add),
            Work::Link(_, None) | Work::Room(_) => {}
        }
        if self.vars.len() > MOST_VARS {
            return None;
        }
        let mut rows = Vec::with_capacity(most_rows + 1);
        let mut cost = 0;
        for &row in &self.rows {
            if row.fault.is_some() {
                rows.push(row);
                continue;
            }
            let mut emit = |mut row: Try, result: Result<(), Fault>| {
                row.fault = result.err().map(|fault| (self.works.len(), fault));
                rows.push(row);
                cost += 1;
            };
            match (&work, &reduced) {
                (&Work::Choose(var), _) => self.choose(row, var, board, &mut emit),
                (&Work::Column(_, var), Some(reduced)) => {
                    self.column(row, reduced, var, board, &mut emit)
                }
                (&Work::Whole(index), _) => {
                    let mut row = row;
                    let result = self.whole(&mut row, index, scene)?;
                    emit(row, result);
                    cost += 1;
                }
                (Work::Link(link, var), _) => {
                    let mut row = row;
                    let result = self.link(&mut row, link, *var, board);
                    emit(row, result);
                }
                (Work::Room(link), _) => emit(row, self.room(&row, link, board)),
                (Work::Column(..), None) => unreachable!("a column has been reduced"),
            }
            if rows.len() > most_rows {
                return None;
            }
        }
        scene.spend(cost);
        self.works.push(work);
        (rows.len() <= most_rows).then_some(Trial { rows, cost: self.cost + cost, ..self })
    }

    fn choose(
        &self,
        row: Try,
        var: Var,
        board: &Board,
        emit: &mut impl FnMut(Try, Result<(), Fault>),
    ) {
        let left = self.left(&row, var, board);
        if left.is_empty() {
            emit(row, Err(Fault::NoValue(var)));
        }
        for value in left.iter() {
            let mut row = row;
            let result = self.write(&mut row, var, value, board);
            emit(row, result);
        }
    }

    fn column(
        &self,
        mut row: Try,
        reduced: &Reduced,
        subject: Option<Var>,
        board: &Board,
        emit: &mut impl FnMut(Try, Result<(), Fault>),
    ) {
        let column = reduced.column;
        let start = row;
        let known = |var: Var| self.value(&start, var, board);
        let worked = |tried: i64| {
            let value = |var: Var| known(var).unwrap_or(tried);
            reduced.split(reduced.total_with(value))
        };
        let result = reduced.result.map_or(Some(reduced.digit), known);
        let known_out = column.carry_out.map_or(column.known_out(board), known);
        let carry_out = |row: &mut Try, out: i64| match (known_out, column.carry_out) {
            (Some(known), _) if known != out => Err(Fault::Carry),
            (None, Some(var)) => self.write(row, var, out, board),
            _ => Ok(()),
        };

        let Some(var) = subject.filter(|&var| Some(var) != reduced.result) else {
            let (last, out) = worked(0);
            let written = carry_out(&mut row, out).and_then(|()| match subject {
                Some(var) => self.write(&mut row, var, last, board),
                None if result == Some(last) => Ok(()),
                None => Err(Fault::Digit(column.result, last)),
            });
            return emit(row, written);
        };
        let mut is_solved = false;
        for tried in board.start(var).iter() {
            let (last, out) = worked(tried);
            if result == Some(last) && known_out.is_none_or(|known| known == out) {
                let mut row = start;
                let written =
                    self.write(&mut row, var, tried, board).and_then(|()| carry_out(&mut row, out));
                emit(row, written);
                is_solved = true;
            }
        }
        if !is_solved {
            emit(row, Err(Fault::NoValue(var)));
        }
    }

    /// `None` if the work is stopped.
    fn whole(&self, row: &mut Try, index: usize, scene: &Scene) -> Option<Result<(), Fault>> {
        let Scene { facts, board, watch, .. } = *scene;
        let whole = &facts.wholes[index];
        let digits = self.digits(row, board);
        let truth = |is_true| if is_true { Ok(()) } else { Err(Fault::False) };
        let places = whole.ending();
        if whole.total().is_none() && places.is_none() {
            scene.spend(4);
            return Some(truth(holds(&whole.relation, facts.model.base, &digits, watch).ok()?));
        }
        let value = |side| facts.puzzle.value_of(side, &digits, watch).ok();
        let left = value(&whole.relation.left)?.filter(|value| value.is_integer());
        let Some(mut number) = left.map(|value| value.to_integer()) else {
            return Some(Err(Fault::Length));
        };
        scene.spend(4 + number.bits() as usize / 8);
        let base = BigInt::from(facts.base);
        if let Some(places) = places {
            let unit = base.pow(places as u32);
            number = number.mod_floor(&unit);
            if whole.total().is_none() {
                let right = value(&whole.relation.right)??.to_integer();
                return Some(truth(right.mod_floor(&unit) == number));
            }
        }
        let total = whole.total()?;
        if number.is_negative() || !(&number / base.pow(total.len() as u32)).is_zero() {
            return Some(Err(Fault::Length));
        }
        for &cell in total.iter().rev() {
            let (rest, digit) = number.div_rem(&base);
            let (digit, var) = (digit.to_i64()?, var_of(&cell));
            number = rest;
            let known = var.map_or(digit_of(cell, board), |var| self.value(row, var, board));
            let written = match (known, var) {
                (None, Some(var)) => self.write(row, var, digit, board),
                _ if known == Some(digit) => Ok(()),
                _ => Err(Fault::Digit(cell, digit)),
            };
            if written.is_err() {
                return Some(written);
            }
        }
        Some(Ok(()))
    }

    fn link(
        &self,
        row: &mut Try,
        link: &Link,
        subject: Option<Var>,
        board: &Board,
    ) -> Result<(), Fault> {
        let value = |var| self.value(row, var, board).expect("the row has the link's other letter");
        let holds = match (link, link.pair(), subject) {
            (_, Some([a, b]), Some(var)) => {
                let from = if var == a { b } else { a };
                let partner = link.partner(from, value(from));
                return self.write(row, var, partner, board);
            }
            (_, Some([a, b]), None) => link.partner(a, value(a)) == value(b),
            (&Link::Less { low, high }, ..) => value(low) < value(high),
            _ => true,
        };
        if holds { Ok(()) } else { Err(Fault::False) }
    }

    fn room(&self, row: &Try, link: &Link, board: &Board) -> Result<(), Fault> {
        let Some([a, b]) = link.pair() else { return Ok(()) };
        let others = self.left(row, b, board);
        let has_pair =
            self.left(row, a, board).iter().any(|value| others.has(link.partner(a, value)));
        if has_pair { Ok(()) } else { Err(Fault::False) }
    }
}
