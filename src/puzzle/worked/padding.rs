//! Partial products with zeros written after them, as schools teach.
//!
//! Either every place of the shift has a zero, or only those of the multiplier's zero digits.

use itertools::Itertools;

use super::{Operation, Origin, Worked};
use crate::puzzle::{Cell, Expr, Model, Relation};

/// A longer multiplier has too many placements to try, so each of its digits must have a row.
const LONGEST_WITH_GAPS: usize = 9;

/// One way to read the rows as padded.
struct Padded {
    pad: Cell,
    relations: Vec<Relation>,
}

impl Worked {
    /// If the rows allow a padded reading: the symbol that pads them, and the relations of each case.
    pub fn padded(&self, model: &Model) -> Option<(Cell, Vec<Vec<Relation>>)> {
        let digits = self.factor.len();
        let steps = self.steps();
        let is_too_open = digits > LONGEST_WITH_GAPS && steps != digits;
        if self.operation != Operation::Multiplication || is_too_open {
            return None;
        }
        let mut readings = Vec::new();
        for placement in (0..digits).combinations(steps) {
            readings.extend(self.unpadded(&placement, &placement, model));
            let gaps = gaps(&placement);
            if gaps != placement {
                readings.extend(self.unpadded(&placement, &gaps, model));
            }
        }
        let pad = readings.first()?.pad;
        Some((pad, readings.into_iter().map(|reading| reading.relations).collect()))
    }

    /// The reading in which each row ends in so many `zeros`.
    fn unpadded(&self, placement: &[usize], zeros: &[usize], model: &Model) -> Option<Padded> {
        let mut trimmed = self.clone();
        let mut padding = Vec::new();
        for (row, &count) in trimmed.rows.iter_mut().zip(zeros) {
            if count >= row.len() {
                return None;
            }
            padding.extend(row.drain(row.len() - count..));
        }
        let pad = padding.into_iter().all_equal_value().ok()?;
        let may_be_zero = match pad {
            Cell::Digit(digit) => digit == 0,
            Cell::Unknown(index) => model.unknowns[usize::from(index)].letter.is_some(),
        };
        if !may_be_zero || !trimmed.fits(placement, model) {
            return None;
        }
        let mut relations = trimmed.relations(placement);
        let is_zero = Relation::equal(Expr::Word(vec![pad]), Expr::Word(vec![Cell::Digit(0)]));
        relations.push(is_zero.arising(Origin::Padding));
        Some(Padded { pad, relations })
    }
}

/// For each step of a rising placement, how many digits were skipped just before it.
fn gaps(placement: &[usize]) -> Vec<usize> {
    let mut gaps = Vec::new();
    let mut next = 0;
    for &place in placement {
        gaps.push(place - next);
        next = place + 1;
    }
    gaps
}
