//! Stacked puzzles.
//!
//! `row` reads each line on its own, and `operators` settles which row each operator applies to.
//! Then the rows are offered to each form in turn: `division` (with roots), `multiplication`, and
//! `sum`, which takes what is left. `columns` tells whether their indentation can be trusted.

mod columns;
mod decimal;
mod division;
mod multiplication;
mod operators;
pub(super) mod row;
mod sum;

use columns::Measure;
use row::Row;

use super::line::Line;
use super::printed::Printed;
use super::working;
use crate::error::Result;
use crate::limits;
use crate::puzzle::worked::{Operation, Worked};
use crate::puzzle::{Builder, Rules, Template};

/// One way to read the rows.
struct Reading {
    builder: Builder,
    lines_up: bool,
}

pub(super) fn read(lines: &[Line], rules: &Rules) -> Result<Builder> {
    limits::STACKED_LINES.check(lines.len())?;
    let mut rows = operators::rows(lines, rules)?;
    let Some(with_operator) = operators::settle_doubtful(&mut rows) else {
        return Ok(read_rows(lines, &rows, rules)?.builder);
    };
    let as_operator = read_rows(lines, &with_operator, rules);
    let as_symbol = read_rows(lines, &rows, rules);
    choose(as_operator, as_symbol, &rows[1].word)
}

/// Picks between reading the first symbol of `word` as an operator and as part of the word.
fn choose(operator: Result<Reading>, symbol: Result<Reading>, word: &Printed) -> Result<Builder> {
    let (operator, symbol) = match (operator, symbol) {
        (Ok(operator), Ok(symbol)) => (operator, symbol),
        (Ok(only), Err(_)) | (Err(_), Ok(only)) => return Ok(only.builder),
        (Err(error), Err(_)) => return Err(error),
    };
    if operator.lines_up != symbol.lines_up {
        return Ok(if operator.lines_up { operator.builder } else { symbol.builder });
    }
    Err(word.error(format!(
        "`{}` may be an operator, giving {}, or part of the row, giving {}; write × or √ for the \
         first, or + before the row for the second",
        word.symbols[0],
        operator.builder.one_line.text(),
        symbol.builder.one_line.text(),
    )))
}

fn read_rows(lines: &[Line], rows: &[Row], rules: &Rules) -> Result<Reading> {
    let mut builder = Builder::new(rules.clone())?;
    let numbered = lines.iter().map(|line| (line.number, line.text.as_str()));
    builder.layout = Some(Template::from_lines(numbered));
    let mut worked = recognise_worked(rows)?;
    if !rules.is_blank('.') && worked.as_mut().is_some_and(decimal::remove_points) {
        builder.notes.push(decimal::NOTE.into());
    }
    let operation = worked.as_ref().map(|worked| worked.operation);
    // Only a root sets its digits off in groups.
    if !matches!(operation, Some(Operation::Root(_))) {
        check_even_spacing(rows)?;
    }
    let measure = match worked {
        Some(worked) => add_worked(worked, &mut builder)?,
        None if rows.len() < 3 => {
            let why = "a stacked puzzle needs at least three rows, with no blank line among them";
            return Err(lines[0].refuse(why));
        }
        None => sum::read(rows, &mut builder)?,
    };
    if measure.is_none() {
        let mut note = String::from("the rows do not fit their columns, so indentation is ignored");
        if operation == Some(Operation::Multiplication) {
            note += ", and the first partial product is taken to be the last digit's";
        }
        builder.notes.push(note.into());
    }
    if let Some(layout) = &mut builder.layout {
        layout.by_width = measure.is_some_and(|measure| measure != Measure::CodePoints);
    }
    Ok(Reading { builder, lines_up: measure.is_some() })
}

/// The worked layout that the rows make, or `None` if they are a sum or a plain product.
fn recognise_worked<'a>(rows: &[Row<'a>]) -> Result<Option<Worked<Printed<'a>>>> {
    match division::recognise(rows)? {
        Some(worked) => Ok(Some(worked)),
        None => multiplication::recognise(rows),
    }
}

fn check_even_spacing(rows: &[Row]) -> Result<()> {
    let words = rows.iter().map(|row| &row.word);
    let divisors = rows.iter().flat_map(|row| &row.bracket).map(|bracket| &bracket.divisor);
    for word in words.chain(divisors) {
        if !word.is_evenly_spaced() {
            return Err(word.error(
                "expected one evenly spaced word in this row; a remark needs a # before it, and \
                 puzzles printed side by side must be separated",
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
    if !has_working {
        return Ok(measures.first().copied());
    }
    Ok(used.map(|index| measures[index]))
}
