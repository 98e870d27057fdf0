//! Long division and roots, which share a layout: the answer, a head row with a bracket or a
//! radical, and then by turns what is subtracted and what is left.

use super::row::{Bracket, Mark, Row};
use crate::error::Result;
use crate::notation::printed::{Measure, Printed};
use crate::notation::working;
use crate::puzzle::worked::{Operation, Worked};

/// `None` if no row has a bracket or a radical, and the second has no `÷`.
pub(super) fn recognise<'a>(rows: &[Row<'a>]) -> Result<Option<Worked<Printed<'a>>>> {
    let Some(head_index) = rows.iter().position(Row::is_head) else { return under_sign(rows) };
    let head = &rows[head_index];
    let mut below = &rows[head_index + 1..];
    let factor = match (head_index, &head.bracket, below) {
        // A short division may have its quotient below.
        (0, Some(Bracket { quotient: None, .. }), [only]) => {
            below = &[];
            only.word_after(Some(Mark::Equals))?
        }
        _ => quotient_or_root(&rows[..head_index], head)?,
    };
    let divisor = head.bracket.as_ref().map(|bracket| bracket.divisor.clone());
    let operation = match (head.before, &divisor) {
        (Some(Mark::Radical(stated)), None) => {
            Operation::Root(working::degree(stated, &head.word, &factor)?)
        }
        (None, Some(_)) => Operation::Division,
        _ => return Err(head.word.error("expected either a divisor or a radical before this row")),
    };
    let mut working = Vec::new();
    for (index, row) in below.iter().enumerate() {
        let allowed = if index.is_multiple_of(2) { Mark::Minus } else { Mark::Equals };
        working.push(row.word_after(Some(allowed))?);
    }
    let whole = head.word.clone();
    Ok(Some(Worked { operation, operand: divisor, factor, whole, rows: working }))
}

/// The dividend, `÷` and the divisor, and the quotient, as a sum is stacked.
fn under_sign<'a>(rows: &[Row<'a>]) -> Result<Option<Worked<Printed<'a>>>> {
    let Some(signed) = rows.iter().find(|row| row.before == Some(Mark::Divide)) else {
        return Ok(None);
    };
    let [dividend, Row { before: Some(Mark::Divide), word: divisor, .. }, quotient] = rows else {
        let why = "expected the dividend above this row, and only the quotient below";
        return Err(signed.word.error(why));
    };
    Ok(Some(Worked {
        operation: Operation::Division,
        operand: Some(divisor.clone()),
        factor: quotient.word_after(Some(Mark::Equals))?,
        whole: dividend.word_after(None)?,
        rows: Vec::new(),
    }))
}

fn quotient_or_root<'a>(above: &[Row<'a>], head: &Row<'a>) -> Result<Printed<'a>> {
    let beside = head.bracket.as_ref().and_then(|bracket| bracket.quotient.as_ref());
    match (above, beside) {
        ([], Some(quotient)) => Ok(quotient.clone()),
        ([only], None) => only.word_after(None),
        ([], None) => Err(head.word.error("expected the quotient or root above this row")),
        ([first, ..], _) => {
            Err(first.word.error("expected just one quotient or root, and no row above it"))
        }
    }
}

/// The shift of each row of working, if the layout lines up by this measure.
pub(super) fn shifts(worked: &Worked<Printed>, measure: Measure) -> Option<Vec<usize>> {
    let mut placed = worked.rows.as_slice();
    // People put a last remainder of 0 wherever they like.
    let ends_in_remainder = placed.len().is_multiple_of(2);
    if let [above @ .., last] = placed
        && ends_in_remainder
        && last.symbols.iter().all(|&symbol| symbol == '0')
    {
        placed = above;
    }
    measure.shifts(&worked.whole, placed)
}
