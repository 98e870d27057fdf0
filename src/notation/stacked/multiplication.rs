//! Long multiplication: two factors, the partial products, and the total.

use super::row::{Mark, Row};
use crate::error::Result;
use crate::notation::printed::{Measure, Printed};
use crate::puzzle::worked::{Operation, Worked};

/// `None` unless the second row is a multiplier, and working follows it.
pub(super) fn recognise<'a>(rows: &[Row<'a>]) -> Result<Option<Worked<Printed<'a>>>> {
    let [multiplicand, multiplier, partials @ .., total] = rows else { return Ok(None) };
    let Some((first_partial, later_partials)) = partials.split_first() else { return Ok(None) };
    let has_third_factor = first_partial.before == Some(Mark::Times);
    if multiplier.before != Some(Mark::Times) || has_third_factor {
        return Ok(None);
    }
    if let Some(row) = later_partials.iter().find(|row| row.under_rule) {
        return Err(row.word.error("expected only the product under this rule"));
    }
    let mut worked = Worked {
        operation: Operation::Multiplication,
        operand: Some(multiplicand.word_after(None)?),
        factor: multiplier.word.clone(),
        whole: total.word_after(Some(Mark::Equals))?,
        rows: Vec::new(),
    };
    for partial in partials {
        worked.rows.push(partial.word_after(Some(Mark::Plus))?);
    }
    Ok(Some(worked))
}

/// The shift of each partial product, if the layout lines up by this measure.
pub(super) fn shifts(worked: &Worked<Printed>, measure: Measure) -> Option<Vec<usize>> {
    let factors = worked.operand.iter().chain([&worked.factor]);
    if !measure.flush_right(&worked.whole, factors) {
        return None;
    }
    measure.shifts(&worked.whole, &worked.rows)
}
