//! Finds the placements under which the rows of a worked layout fit together.
//!
//! A placement is dropped only if no digits could satisfy it, so none of this changes the set of
//! solutions. What it adds is a message that names the row, where the solver would only say "none".

use itertools::Itertools;

use super::{Operation, Placement, Worked};
use crate::error::Error;
use crate::limits;
use crate::puzzle::letter::digit_symbol;
use crate::puzzle::{Cell, Model};

/// Why the rows do not fit together.
#[derive(Clone, Debug)]
pub(crate) enum Misfit {
    Factor(String),
    Whole(String),
    /// A row of working, by its index.
    Row(usize, String),
    TooMany(Error),
}

/// Roughly how many cells may be compared before the layout is refused as too open.
const EFFORT: usize = 200_000_000;

impl Worked {
    /// Every placement that could have a solution; at least one.
    pub fn placements(&self, model: &Model) -> Result<Vec<Placement>, Misfit> {
        let fit = Fit { worked: self, model };
        fit.outline()?;
        let mut search =
            Placer { fit, likely_only: true, effort: 0, found: vec![], furthest: None };
        search.extend(&mut Vec::new())?;
        if search.found.is_empty() {
            // The rows may fit although the letters rule out every zero: that is "no solution".
            search.likely_only = false;
            search.furthest = None;
            search.extend(&mut Vec::new())?;
        }
        match search.furthest {
            Some((_, misfit)) if search.found.is_empty() => Err(misfit),
            _ => Ok(search.found),
        }
    }

    /// Whether the rows fit together under one placement. Partial products may come in either order.
    pub fn fits(&self, placement: &[usize], model: &Model) -> bool {
        let fit = Fit { worked: self, model };
        let falling = placement.is_sorted_by(|a, b| a > b);
        let rising = placement.is_sorted_by(|a, b| a < b);
        let mut skipped = (0..self.factor.len()).filter(|place| !placement.contains(place));
        (falling || (rising && self.operation == Operation::Multiplication))
            && placement.iter().all(|&place| place < self.factor.len())
            && fit.outline().is_ok()
            && skipped.all(|place| fit.may_skip(place))
            && (0..placement.len()).all(|step| fit.step(placement, step).is_ok())
            && fit.ending(placement).is_ok()
    }
}

struct Placer<'a> {
    fit: Fit<'a>,
    /// Skip placements whose zero digits the letters rule out.
    likely_only: bool,
    effort: usize,
    found: Vec<Placement>,
    /// The misfit of the placement that got through most steps.
    furthest: Option<(usize, Misfit)>,
}

impl Placer<'_> {
    /// The factor's places in the order that the working takes them.
    fn places(&self) -> Vec<usize> {
        let places = 0..self.fit.worked.factor.len();
        match self.fit.worked.operation {
            Operation::Multiplication => places.collect(),
            _ => places.rev().collect(),
        }
    }

    fn fail(&mut self, steps: usize, misfit: Misfit) {
        if self.furthest.as_ref().is_none_or(|(best, _)| steps > *best) {
            self.furthest = Some((steps, misfit));
        }
    }

    fn extend(&mut self, placement: &mut Placement) -> Result<(), Misfit> {
        self.effort += 100 + self.fit.worked.factor.len().pow(2);
        if self.effort > EFFORT || self.found.len() > limits::PLACEMENTS.most {
            return Err(Misfit::TooMany(limits::PLACEMENTS.error()));
        }
        let (places, step) = (self.places(), placement.len());
        let next = placement.last().and_then(|last| places.iter().position(|place| place == last));
        let open = &places[next.map_or(0, |index| index + 1)..];
        let steps_left = self.fit.worked.steps() - step;
        if steps_left == 0 {
            if !open.iter().all(|&place| self.fit.may_skip(place)) {
                let why = "expected a row of working for each digit that cannot be 0";
                self.fail(step, Misfit::Factor(why.into()));
            } else if let Err(misfit) = self.fit.ending(placement) {
                self.fail(step + 1, misfit);
            } else if !self.likely_only || self.fit.zeros_agree(placement, &places) {
                self.found.push(placement.clone());
            }
            return Ok(());
        }
        for (index, &place) in open[..=open.len() - steps_left].iter().enumerate() {
            let passed = &places[..=places.len() - open.len() + index];
            placement.push(place);
            match self.fit.step(placement, step) {
                Err(misfit) => self.fail(step, misfit),
                Ok(()) if self.likely_only && !self.fit.zeros_agree(placement, passed) => {}
                Ok(()) => self.extend(placement)?,
            }
            placement.pop();
            if !self.fit.may_skip(place) || (!self.likely_only && !self.found.is_empty()) {
                break;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Fit<'a> {
    worked: &'a Worked,
    model: &'a Model,
}

impl Fit<'_> {
    fn factor_digit(&self, place: usize) -> Cell {
        self.worked.factor[self.worked.factor.len() - 1 - place]
    }

    fn may_be_zero(&self, cell: Cell) -> bool {
        match cell {
            Cell::Digit(digit) => digit == 0,
            Cell::Unknown(index) => self.model.unknowns[usize::from(index)].domain() & 1 == 1,
        }
    }

    /// The fewest significant digits that a word can have.
    fn least(&self, word: &[Cell]) -> usize {
        word.len() - word.iter().take_while(|&&cell| self.may_be_zero(cell)).count()
    }

    fn differ(&self, a: Cell, b: Cell) -> bool {
        let key = |index: u16| self.model.unknowns[usize::from(index)].key;
        match (a, b) {
            (Cell::Digit(a), Cell::Digit(b)) => a != b,
            (Cell::Unknown(a), Cell::Unknown(b)) => a != b && key(a).is_some() && key(a) == key(b),
            _ => false,
        }
    }

    fn name(&self, cell: Cell) -> char {
        match cell {
            Cell::Digit(digit) => digit_symbol(digit),
            Cell::Unknown(index) => self.model.unknowns[usize::from(index)].letter.unwrap_or('?'),
        }
    }

    /// Whether a digit can lack a row, going by its own symbol and place alone.
    fn may_skip(&self, place: usize) -> bool {
        let (cell, leading) = (self.factor_digit(place), place + 1 == self.worked.factor.len());
        self.may_be_zero(cell) || (matches!(cell, Cell::Unknown(_)) && !leading)
    }

    /// Whether the `passed` digits that have no row can all be 0 while those with a row above 0 are not.
    fn zeros_agree(&self, placement: &[usize], passed: &[usize]) -> bool {
        let skipped = passed.iter().filter(|place| !placement.contains(place));
        let zeros = skipped.map(|&place| self.factor_digit(place)).unique().collect_vec();
        let rows = self.worked.rows.iter().step_by(self.worked.rows_per_step());
        let mut above_zero = placement.iter().zip(rows).filter(|(_, row)| self.least(row) > 0);
        zeros.iter().all(|&zero| self.may_be_zero(zero))
            && !zeros.iter().array_combinations().any(|[&a, &b]| self.differ(a, b))
            && !above_zero.any(|(&place, _)| zeros.contains(&self.factor_digit(place)))
    }

    /// The checks that hold under every placement.
    fn outline(&self) -> Result<(), Misfit> {
        let Worked { operation, operand, factor, whole, rows } = self.worked;
        let operand = operand.as_deref().unwrap_or_default();
        let (digits, steps) = (factor.len(), self.worked.steps());
        if steps > digits {
            let why = format!("expected no more rows: {digits} digits take at most {digits} steps");
            return Err(Misfit::Row(digits * self.worked.rows_per_step(), why));
        }
        let expected = |least: usize, most: usize| {
            if least == most {
                format!("expected a length of {most}")
            } else {
                format!("expected a length of {least} or {most}")
            }
        };
        match *operation {
            Operation::Multiplication => {
                let (a, b) = (self.least(operand), self.least(factor));
                let most = operand.len() + digits;
                if self.least(whole) > most || (a > 0 && b > 0 && whole.len() + 1 < a + b) {
                    return Err(Misfit::Whole(expected(most - 1, most)));
                }
            }
            Operation::Division => {
                let most = (whole.len() + 1).saturating_sub(self.least(operand).max(1)).max(1);
                let least = self.least(whole).saturating_sub(operand.len()).max(1);
                if self.least(factor) > most || digits < least || digits > whole.len() {
                    return Err(Misfit::Factor(expected(least, most)));
                }
            }
            Operation::Root(degree) => {
                let groups = whole.len().div_ceil(degree);
                if digits > groups || digits < self.least(whole).div_ceil(degree) {
                    let why = format!(", one for each group of {degree} in the radicand");
                    return Err(Misfit::Factor(expected(groups, groups) + &why));
                }
                return Ok(());
            }
        }
        let products = rows.iter().enumerate().step_by(self.worked.rows_per_step());
        for (index, row) in products {
            let too_short = self.least(row) > 0 && row.len() < self.least(operand);
            if too_short || self.least(row) > operand.len() + 1 {
                return Err(Misfit::Row(index, expected(operand.len(), operand.len() + 1)));
            }
        }
        Ok(())
    }

    fn step(&self, placement: &[usize], step: usize) -> Result<(), Misfit> {
        let Worked { operation, whole, rows, .. } = self.worked;
        let (index, place) = (step * self.worked.rows_per_step(), placement[step]);
        let room = whole.len().saturating_sub(place * self.worked.group());
        let room = if *operation != Operation::Multiplication && step > 0 {
            self.brought_down(index - 1, placement[step - 1], place)?;
            room.min(rows[index - 1].len())
        } else {
            room
        };
        if self.least(&rows[index]) > room {
            return Err(Misfit::Row(index, format!("expected a length of at most {room}")));
        }
        Ok(())
    }

    fn ending(&self, placement: &[usize]) -> Result<(), Misfit> {
        let Worked { operation, rows, .. } = self.worked;
        match placement.last() {
            Some(&last) if *operation != Operation::Multiplication && rows.len() % 2 == 0 => {
                self.brought_down(rows.len() - 1, last, 0)
            }
            _ => Ok(()),
        }
    }

    /// Checks a difference against the digits brought down between two places of the factor.
    fn brought_down(&self, index: usize, from: usize, to: usize) -> Result<(), Misfit> {
        let (row, brought) = (&self.worked.rows[index], self.worked.between(from, to));
        if row.iter().rev().zip(brought.iter().rev()).any(|(&a, &b)| self.differ(a, b)) {
            let brought: String = brought.iter().map(|&cell| self.name(cell)).collect();
            return Err(Misfit::Row(
                index,
                format!("expected it to end in {brought}, brought down"),
            ));
        }
        let remainder = match &self.worked.operand {
            Some(divisor) => divisor.len(),
            None => self.worked.down_to(from).len(),
        };
        let last = index + 1 == self.worked.rows.len() && self.worked.operand.is_some();
        let most = if last { remainder } else { remainder + brought.len() };
        if self.least(row) > most {
            return Err(Misfit::Row(index, format!("expected a length of at most {most}")));
        }
        Ok(())
    }
}
