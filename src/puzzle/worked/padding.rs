//! Partial products with zeros written after them, as schools teach.
//!
//! Either every place of the shift has a zero, or only those of the multiplier's zero digits.

use itertools::Itertools;

use super::{Operation, Worked};
use crate::puzzle::{Cell, Expr, Model, Relation};

/// A longer multiplier has too many placements to try, so each of its digits must have a row.
const LONGEST_WITH_GAPS: usize = 9;

impl Worked {
    /// If the rows allow a padded reading: the symbol that pads them, and the relations of each case.
    pub fn padded(&self, model: &Model) -> Option<(Cell, Vec<Vec<Relation>>)> {
        let (digits, steps) = (self.factor.len(), self.steps());
        if self.operation != Operation::Multiplication
            || (digits > LONGEST_WITH_GAPS && steps != digits)
        {
            return None;
        }
        let mut readings = (0..digits)
            .combinations(steps)
            .flat_map(|placement| {
                let after = [0].into_iter().chain(placement.iter().map(|place| place + 1));
                let gaps =
                    placement.iter().zip(after).map(|(place, after)| place - after).collect_vec();
                [&placement, &gaps]
                    .into_iter()
                    .dedup()
                    .filter_map(|zeros| self.unpadded(&placement, zeros, model))
                    .collect_vec()
            })
            .peekable();
        let pad = readings.peek()?.0;
        Some((pad, readings.map(|(_, relations)| relations).collect()))
    }

    /// The reading in which each row ends in so many `zeros`.
    fn unpadded(
        &self,
        placement: &[usize],
        zeros: &[usize],
        model: &Model,
    ) -> Option<(Cell, Vec<Relation>)> {
        let (mut trimmed, mut padding) = (self.clone(), Vec::new());
        for (row, &count) in trimmed.rows.iter_mut().zip(zeros) {
            padding.extend(row.drain(row.len().checked_sub(count).filter(|&kept| kept > 0)?..));
        }
        let pad = padding.into_iter().all_equal_value().ok()?;
        let may_be_zero = match pad {
            Cell::Digit(digit) => digit == 0,
            Cell::Unknown(index) => model.unknowns[usize::from(index)].letter.is_some(),
        };
        (may_be_zero && trimmed.fits(placement, model)).then(|| {
            let is_zero = Relation::equal(Expr::Word(vec![pad]), Expr::Word(vec![Cell::Digit(0)]));
            (pad, [trimmed.relations(placement), vec![is_zero]].concat())
        })
    }
}
