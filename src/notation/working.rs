//! What the stacked and one-line worked notations share: from printed rows to relations.

use itertools::Itertools;

use super::line::Line;
use super::print::{self, Shown};
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::worked::{Misfit, Operation, Placement, Worked};
use crate::puzzle::{Builder, Cell, Role};

/// A word where it stands in the text.
#[derive(Clone, Debug)]
pub(super) struct Printed<'a> {
    pub line: &'a Line,
    pub symbols: Vec<char>,
    /// Each symbol's index in the line.
    pub at: Vec<usize>,
}

impl Printed<'_> {
    fn start(&self) -> usize {
        self.at.first().copied().unwrap_or_default()
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.line.error(self.start(), message)
    }

    pub fn text(&self) -> String {
        self.symbols.iter().collect()
    }

    /// Adds the word to the puzzle, and gives the layout its slots.
    pub fn register(&self, builder: &mut Builder, role: Role) -> Result<Shown> {
        let cells = builder.word(&self.symbols, role);
        let cells = cells.map_err(|(index, error)| self.line.locate(self.at[index], error))?;
        if let Some(layout) = &mut builder.layout {
            layout.bind(self.line.number, &self.at, &cells);
        }
        Ok(Shown { symbols: self.symbols.clone(), cells })
    }

    /// The lengths of the runs of symbols that stand together.
    fn groups(&self) -> Vec<usize> {
        let steps = || self.at.iter().tuple_windows().map(|(a, b)| b - a);
        let (pitch, mut groups) = (steps().min().unwrap_or(1), vec![1]);
        for step in steps() {
            match groups.last_mut() {
                Some(last) if step == pitch => *last += 1,
                _ => groups.push(1),
            }
        }
        groups
    }
}

/// The degree of a root: as stated, else by the radicand's groups, else by the root's length.
pub(super) fn degree(stated: Option<usize>, radicand: &Printed, root: &Printed) -> Result<usize> {
    let (length, groups) = (radicand.symbols.len(), radicand.groups());
    let by_length = [2, 3].into_iter().find(|&n| length.div_ceil(n) == root.symbols.len());
    let degree = stated.or(groups.get(1).copied()).or(by_length).unwrap_or(2);
    let regular = groups[0] <= degree && groups[1..].iter().all(|&group| group == degree);
    if groups.len() > 1 && !(regular && (2..=3).contains(&degree)) {
        return Err(radicand.error(
            "expected groups of two for a square root, or of three for a cube root, from the right",
        ));
    }
    Ok(degree)
}

/// Adds a worked layout. `indents` holds the rows' shifts by each way of counting columns that
/// lines them up; the result is the index of the one that was used, if any.
pub(super) fn add(
    builder: &mut Builder,
    printed: Worked<Printed>,
    indents: &[Vec<usize>],
) -> Result<Option<usize>> {
    let mut shown = register(builder, &printed)?;
    let worked = shown.map(|word| word.cells.clone());
    if worked.rows.is_empty() {
        print::one_line(&shown, &mut builder.one_line);
        builder.require(worked.exact_headline()).map_err(|e| printed.whole.line.locate(0, e))?;
        return Ok(None);
    }
    let by_indent = indents.iter().enumerate().find_map(|(index, shifts)| {
        let placement = worked.placement_at(shifts);
        let lined_up = worked.shifts(&placement).starts_with(shifts);
        (lined_up && placement.len() == worked.steps() && worked.fits(&placement, builder.model()))
            .then_some((index, placement))
    });
    let placements = match &by_indent {
        Some((_, placement)) => Ok(vec![placement.clone()]),
        None => worked.placements(builder.model()),
    };
    let unshifted = indents.iter().any(|shifts| shifts.iter().all(|&shift| shift == 0));
    let (pad, padded) = worked.padded(builder.model()).unzip();
    let shifted = |placements: Vec<Placement>| {
        placements.iter().map(|one| worked.relations(one)).collect_vec()
    };
    let (cases, reading) = match (placements, padded) {
        (Ok(_), Some(padded)) if unshifted && pad == Some(Cell::Digit(0)) => (padded, Some("are")),
        // Flush-right rows that end in a letter may be padded, or may have lost their shifts.
        (Ok(placements), Some(padded)) if unshifted => {
            ([shifted(placements), padded].concat(), Some("are also"))
        }
        (Err(_), Some(padded)) => (padded, Some("are")),
        (Ok(placements), _) => (shifted(placements), None),
        (Err(misfit), None) => return Err(explain(misfit, &printed)),
    };
    builder
        .notes
        .extend(reading.map(|are| format!("the partial products {are} read as padded with zeros")));
    builder.require_any(cases).map_err(|error| printed.whole.line.locate(0, error))?;
    // On one line the partial product of the last digit always comes first.
    let falling = by_indent.as_ref().is_some_and(|(_, placement)| !placement.is_sorted());
    if worked.operation == Operation::Multiplication && falling {
        shown.rows.reverse();
    }
    print::one_line(&shown, &mut builder.one_line);
    Ok(by_indent.map(|(index, _)| index))
}

/// Registers the words in reading order, so that each letter keeps the case first typed.
fn register(builder: &mut Builder, printed: &Worked<Printed>) -> Result<Worked<Shown>> {
    let position = |word: &Printed| (word.line.number, word.start());
    let heads = printed.operand.iter().chain([&printed.factor, &printed.whole]);
    let words = heads.map(|word| (word, Role::Operand));
    let words = words.chain(printed.rows.iter().map(|row| (row, Role::Working)));
    let mut shown = std::collections::HashMap::new();
    for (word, role) in words.sorted_by_key(|(word, _)| position(word)) {
        if !printed.rows.is_empty() {
            let fits = limits::WORKED_LENGTH.check(word.symbols.len());
            fits.map_err(|error| word.line.locate(word.start(), error))?;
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
    let (name, word, expected) = match misfit {
        Misfit::Factor(expected) => (factor.into(), &printed.factor, expected),
        Misfit::Whole(expected) => (whole.into(), &printed.whole, expected),
        Misfit::Row(index, expected) => {
            (format!("row {} of the working", index + 1), &printed.rows[index], expected)
        }
        Misfit::TooMany(error) => return printed.factor.line.locate(printed.factor.start(), error),
    };
    word.error(format!("{name}, {}, does not fit: {expected}", word.text()))
}
