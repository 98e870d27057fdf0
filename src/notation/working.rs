//! What the stacked and one-line worked notations share: from printed rows to relations.

use std::collections::HashMap;

use super::print::{self, Shown};
use super::printed::Printed;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::layout::{Indent, RowsOfWorking};
use crate::puzzle::worked::{Misfit, Operation, Placement, Worked};
use crate::puzzle::{Builder, Cell, Relation, Role, Word};

/// The degree of a root: as stated, else by the radicand's groups, else by the root's length.
pub(super) fn degree(stated: Option<usize>, radicand: &Printed, root: &Printed) -> Result<usize> {
    let groups = radicand.groups();
    let length = radicand.symbols.len();
    let by_groups = groups.get(1).copied();
    let by_length =
        [2, 3].into_iter().find(|&degree| length.div_ceil(degree) == root.symbols.len());
    let degree = stated.or(by_groups).or(by_length).unwrap_or(2);
    let is_regular = matches!(degree, 2 | 3)
        && groups[0] <= degree
        && groups[1..].iter().all(|&group| group == degree);
    if groups.len() > 1 && !is_regular {
        return Err(radicand.error(
            "expected groups of two for a square root, or of three for a cube root, from the right",
        ));
    }
    Ok(degree)
}

/// The ways to read a working. The puzzle holds if all the relations of any one case do.
type Cases = Vec<Vec<Relation>>;

/// Adds a worked layout. `indents` holds the rows' shifts by each way of counting columns that
/// lines them up; the result is the index of the one that was used, if any.
pub(super) fn add(
    builder: &mut Builder,
    printed: Worked<Printed>,
    indents: &[Vec<usize>],
) -> Result<Option<usize>> {
    let locate = |error| printed.whole.line.locate(0, error);
    let mut shown = register(builder, &printed)?;
    let worked = shown.map(|word| word.cells.clone());
    if worked.rows.is_empty() {
        print::one_line(&shown, &mut builder.one_line);
        builder.require(worked.exact_headline()).map_err(locate)?;
        return Ok(None);
    }
    let (used, indented) = place_by_indent(&worked, indents, builder).unzip();
    let is_falling = indented.as_ref().is_some_and(|placement| !placement.is_sorted());
    let placements = match indented {
        Some(placement) => Ok(vec![placement]),
        None => worked.placements(builder.model()),
    };
    let indent = match placements.as_deref() {
        Ok([only]) => Indent::Placed(only.clone()),
        _ => Indent::Open,
    };
    let is_flush_right = indents.iter().any(|shifts| shifts.iter().all(|&shift| shift == 0));
    let (cases, note) = cases(&worked, placements, is_flush_right, builder)
        .map_err(|misfit| explain(misfit, &printed))?;
    builder.notes.extend(note.map(Into::into));
    builder.require_any(cases).map_err(locate)?;
    let indent = if note.is_some() { Indent::Padded } else { indent };
    builder.set_working(RowsOfWorking { worked, indent });
    // On one line the partial product of the last digit always comes first.
    if shown.operation == Operation::Multiplication && is_falling {
        shown.rows.reverse();
    }
    print::one_line(&shown, &mut builder.one_line);
    Ok(used)
}

/// The first of `indents` that places every row, by its index, and that placement.
fn place_by_indent(
    worked: &Worked<Word>,
    indents: &[Vec<usize>],
    builder: &Builder,
) -> Option<(usize, Placement)> {
    for (index, shifts) in indents.iter().enumerate() {
        let placement = worked.placement_at(shifts);
        let lines_up = worked.shifts(&placement).starts_with(shifts);
        let places_every_step = placement.len() == worked.steps();
        if lines_up && places_every_step && worked.fits(&placement, builder.model()) {
            return Some((index, placement));
        }
    }
    None
}

/// Decides whether the rows are shifted as in `placements`, padded with zeros, or perhaps either.
/// Rows that are read as padded get a note.
fn cases(
    worked: &Worked<Word>,
    placements: Result<Vec<Placement>, Misfit>,
    is_flush_right: bool,
    builder: &Builder,
) -> Result<(Cases, Option<&'static str>), Misfit> {
    let shifted =
        |all: Vec<Placement>| all.iter().map(|one| worked.relations(one)).collect::<Cases>();
    let Some((pad, padded)) = worked.padded(builder.model()) else {
        return Ok((shifted(placements?), None));
    };
    Ok(match placements {
        Ok(placements) if !is_flush_right => (shifted(placements), None),
        // Flush-right rows that end in a letter may be padded, or may have lost their shifts.
        Ok(placements) if pad != Cell::Digit(0) => {
            let both = shifted(placements).into_iter().chain(padded).collect();
            (both, Some("the partial products are also read as padded with zeros"))
        }
        // They end in a written 0, or fit in no other way.
        _ => (padded, Some("the partial products are read as padded with zeros")),
    })
}

/// Registers the words in reading order, so that each letter keeps the case first typed.
fn register(builder: &mut Builder, printed: &Worked<Printed>) -> Result<Worked<Shown>> {
    let headline = printed.operand.iter().chain([&printed.factor, &printed.whole]);
    let mut words = Vec::from_iter(headline.map(|word| (word, Role::Operand)));
    words.extend(printed.rows.iter().map(|row| (row, Role::Working)));
    let position = |word: &Printed| (word.line.number, word.start());
    words.sort_by_key(|(word, _)| position(word));
    let mut shown = HashMap::new();
    for (word, role) in words {
        if !printed.rows.is_empty() {
            limits::WORKED_LENGTH.check(word.symbols.len()).map_err(|error| word.locate(error))?;
        }
        shown.insert(position(word), word.register(builder, role)?);
    }
    Ok(printed.map(|word| shown.get(&position(word)).cloned().unwrap_or_default()))
}

fn explain(misfit: Misfit, printed: &Worked<Printed>) -> Error {
    let (factor, whole) = match printed.operation {
        Operation::Multiplication => ("the multiplier", "the product"),
        Operation::Division => ("the quotient", "the dividend"),
        Operation::Root(_) => ("the root", "the radicand"),
    };
    let refuse = |name: &str, word: &Printed, expected: String| {
        word.error(format!("{name}, {}, does not fit: {expected}", word.text()))
    };
    match misfit {
        Misfit::Factor(expected) => refuse(factor, &printed.factor, expected),
        Misfit::Whole(expected) => refuse(whole, &printed.whole, expected),
        Misfit::Row(index, expected) => {
            let name = format!("row {} of the working", index + 1);
            refuse(&name, &printed.rows[index], expected)
        }
        Misfit::TooMany(error) => printed.factor.locate(error),
    }
}
