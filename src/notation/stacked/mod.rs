//! Stacked puzzles.
//!
//! `row` reads each line on its own, and `operators` settles which row each operator applies to.
//! Then the rows are offered to each form in turn: `division` (with roots), `multiplication`, and
//! `sum`, which takes what is left.

mod decimal;
mod division;
mod multiplication;
pub(super) mod operators;
pub(super) mod row;
mod sum;

use row::Row;

use super::line::Line;
use super::printed::{Measure, Printed};
use super::working;
use crate::error::Result;
use crate::limits;
use crate::puzzle::Builder;
use crate::puzzle::worked::{Operation, Worked};

/// One way to read the rows, tried on its own.
struct Trial {
    one_line: String,
    lines_up: bool,
}

/// Adds a stack to the puzzle, and to its layout if it has one.
pub(super) fn read(lines: &[Line], builder: &mut Builder) -> Result<()> {
    limits::STACKED_LINES.check(lines.len())?;
    // Rows are known by their numbers, and LaTeX may have several on one line.
    if !lines.is_sorted_by(|above, below| above.number < below.number) {
        let lines: Vec<Line> = (1..).zip(lines).map(|(row, line)| line.renumbered(row)).collect();
        return read(&lines, builder);
    }
    let mut rows = operators::rows(lines, builder.rules())?;
    if let Some(with_operator) = operators::settle_doubtful(&mut rows) {
        let as_operator = try_rows(lines, &with_operator, builder);
        let as_symbol = try_rows(lines, &rows, builder);
        if is_operator(as_operator, as_symbol, &rows[1].word)? {
            rows = with_operator;
        }
    }
    read_rows(lines, &rows, builder).map(drop)
}

fn try_rows(lines: &[Line], rows: &[Row], like: &Builder) -> Result<Trial> {
    let mut builder = Builder::new(like.rules().clone())?;
    let lines_up = read_rows(lines, rows, &mut builder)?;
    Ok(Trial { one_line: builder.one_line.text(), lines_up })
}

/// Picks between reading the first symbol of `word` as an operator and as part of the word.
fn is_operator(operator: Result<Trial>, symbol: Result<Trial>, word: &Printed) -> Result<bool> {
    let (operator, symbol) = match (operator, symbol) {
        (Ok(operator), Ok(symbol)) => (operator, symbol),
        (Ok(_), Err(_)) => return Ok(true),
        (Err(_), Ok(_)) => return Ok(false),
        (Err(error), Err(_)) => return Err(error),
    };
    if operator.lines_up != symbol.lines_up {
        return Ok(operator.lines_up);
    }
    Err(word.error(format!(
        "`{}` may be an operator, giving {}, or part of the row, giving {}; write × or √ for the \
         first, or + before the row for the second",
        word.symbols[0], operator.one_line, symbol.one_line,
    )))
}

/// Returns whether the rows line up.
fn read_rows(lines: &[Line], rows: &[Row], builder: &mut Builder) -> Result<bool> {
    if let Some(layout) = &mut builder.layout {
        layout.push_lines(lines.iter().map(|line| (line.number, line.text.as_str())));
    }
    builder.begin_statement();
    let mut worked = match division::recognise(rows)? {
        None => multiplication::recognise(rows)?,
        division => division,
    };
    let may_have_point = !builder.rules().is_blank('.');
    if may_have_point && worked.as_mut().is_some_and(decimal::remove_points) {
        builder.notes.push(decimal::NOTE.into());
    }
    let operation = worked.as_ref().map(|worked| worked.operation);
    // Only a root sets its digits off in groups.
    if !matches!(operation, Some(Operation::Root(_))) {
        check_even_spacing(rows)?;
    }
    let measure = match worked {
        Some(worked) => add_worked(worked, builder)?,
        None if rows.len() < 3 => {
            let why = "a stacked puzzle needs at least three rows";
            return Err(lines[0].refuse(why));
        }
        None => sum::read(rows, builder)?,
    };
    if measure.is_none() {
        let mut note = String::from("the rows do not fit their columns, so indentation is ignored");
        if operation == Some(Operation::Multiplication) {
            note += ", and the first partial product is taken to be the last digit's";
        }
        builder.notes.push(note.into());
    }
    if let Some(layout) = &mut builder.layout {
        layout.by_width |= measure.is_some_and(|measure| measure != Measure::Symbols);
    }
    Ok(measure.is_some())
}

fn check_even_spacing(rows: &[Row]) -> Result<()> {
    let words = rows.iter().map(|row| &row.word);
    let divisors = rows.iter().flat_map(|row| &row.bracket).map(|bracket| &bracket.divisor);
    for word in words.chain(divisors) {
        if !word.is_evenly_spaced() {
            return Err(word.error(
                "expected one evenly spaced word in this row; a remark needs a # before it, and \
                 puzzles side by side need a sign or a rule each, and two spaces between them",
            ));
        }
    }
    Ok(())
}

/// Adds a worked layout to the puzzle, and returns the measure by which it lines up, if any.
fn add_worked(worked: Worked<Printed>, builder: &mut Builder) -> Result<Option<Measure>> {
    let mut measures = Vec::new();
    let mut indents = Vec::new();
    for measure in Measure::ALL {
        let shifts = match worked.operation {
            Operation::Multiplication => multiplication::shifts(&worked, measure),
            Operation::Division | Operation::Root(_) => division::shifts(&worked, measure),
        };
        if let Some(shifts) = shifts {
            measures.push(measure);
            indents.push(shifts);
        }
    }
    let has_working = !worked.rows.is_empty();
    let used = working::add(builder, worked, &indents)?;
    Ok(if has_working { used.map(|index| measures[index]) } else { measures.first().copied() })
}
