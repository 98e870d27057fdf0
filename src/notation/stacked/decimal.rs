//! A division whose quotient has a decimal point.
//!
//! Without its point, the quotient is that of a dividend with a zero for each decimal place.

use crate::notation::printed::{Measure, Printed};
use crate::puzzle::worked::{Operation, Worked};

pub(super) const NOTE: &str =
    "the `.` is read as a decimal point, so on one line the dividend has a zero for each place";

/// Takes the points out of a division. False if it has none, or its dots may be blanks.
pub(super) fn remove_points(worked: &mut Worked<Printed>) -> bool {
    let (Operation::Division, Some(divisor)) = (worked.operation, &worked.operand) else {
        return false;
    };
    let Some(point) = only_dot(&worked.factor) else { return false };
    let places = worked.factor.symbols.len() - point - 1;
    let whole_point = only_dot(&worked.whole);
    let whole_length = whole_point.unwrap_or(worked.whole.symbols.len());
    let whole_places = worked.whole.symbols.len().saturating_sub(whole_length + 1);
    let mut others = worked.rows.iter().chain([divisor]);
    let has_other_dots = others.any(|word| word.symbols.contains(&'.'.into()))
        || (whole_point.is_none() && worked.whole.symbols.contains(&'.'.into()));
    // As a blank, the dot must make the quotient too long for its dividend.
    let is_too_long = worked.factor.symbols.len() + divisor.symbols.len() > whole_length + 1;
    let column = |word, index: usize| Measure::Symbols.columns(word)[index];
    // With a dot in each, the length shows nothing, but one under the other does.
    let is_clear = match whole_point {
        None => is_too_long,
        Some(index) => is_too_long && column(&worked.whole, index) == column(&worked.factor, point),
    };
    if places == 0 || has_other_dots || !is_clear || whole_places > places {
        return false;
    }
    worked.factor.remove(point);
    worked.factor.follows_point = point == 0;
    if let Some(point) = whole_point {
        worked.whole.remove(point);
        worked.whole.follows_point = point == 0;
    }
    worked.whole.zeros = places - whole_places;
    true
}

fn only_dot(word: &Printed) -> Option<usize> {
    let first = word.symbols.iter().position(|&symbol| symbol == '.')?;
    if word.symbols[first + 1..].contains(&'.'.into()) { None } else { Some(first) }
}
