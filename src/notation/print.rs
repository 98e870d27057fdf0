//! Writes worked layouts in the notations that the readers take.

use itertools::Itertools;

use crate::puzzle::worked::{Operation, Worked};
use crate::puzzle::{Template, Word};

/// A word with the symbols that it is printed as.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shown {
    pub symbols: Vec<char>,
    pub cells: Word,
}

impl Shown {
    pub fn write(&self, before: &str, out: &mut Template) {
        out.push_text(before);
        out.push_word(&self.symbols, &self.cells);
    }
}

pub(crate) fn one_line(worked: &Worked<Shown>, out: &mut Template) {
    let Worked { operation, operand, factor, whole, rows } = worked;
    match (operation, operand) {
        (Operation::Multiplication, Some(multiplicand)) => {
            multiplicand.write("", out);
            factor.write(" * ", out);
            for (index, row) in rows.iter().enumerate() {
                row.write(if index == 0 { " = " } else { "; + " }, out);
            }
            return whole.write(" = ", out);
        }
        (_, Some(divisor)) => {
            whole.write("", out);
            divisor.write(" / ", out);
            factor.write(" = ", out);
        }
        (_, None) => {
            let (degree, length) = (worked.group(), whole.symbols.len());
            let groups = whole.symbols.rchunks(degree).zip(whole.cells.rchunks(degree));
            for (index, (symbols, cells)) in groups.rev().enumerate() {
                out.push_text(if index == 0 { "" } else { "'" });
                out.push_word(symbols, cells);
            }
            let shows_degree = degree == 2 || length >= 3;
            factor.write(if shows_degree { " gives root " } else { " gives cube root " }, out);
        }
    }
    for (index, row) in rows.iter().enumerate() {
        row.write(if index % 2 == 0 { "; - " } else { " = " }, out);
    }
}

/// The layout in columns, one code point a column.
pub(crate) fn stacked(worked: &Worked<Shown>, placement: &[usize]) -> String {
    let text = |word: &Shown| String::from_iter(&word.symbols);
    let rule = |symbol: &str, length: usize| symbol.repeat(length);
    let width = worked.whole.symbols.len();
    let rows = worked.rows.iter().zip(worked.shifts(placement));
    // Each line with the number of places that it ends left of the right edge.
    let mut lines: Vec<(String, usize)> = Vec::new();
    match (worked.operation, &worked.operand) {
        (Operation::Multiplication, Some(multiplicand)) => {
            let multiplier = format!("× {:>width$}", text(&worked.factor));
            lines.extend([(text(multiplicand), 0), (multiplier, 0), (rule("-", width + 2), 0)]);
            lines.extend(rows.map(|(row, shift)| (text(row), shift)));
            lines.extend((!worked.rows.is_empty()).then(|| (rule("-", width + 2), 0)));
            lines.push((text(&worked.whole), 0));
        }
        (_, divisor) => {
            let gap = rule(" ", worked.group() - 1);
            let radical = if worked.group() == 2 { "√" } else { "∛" };
            let bracket = divisor.as_ref().map_or(radical.into(), |divisor| text(divisor) + ")");
            lines.push((worked.factor.symbols.iter().join(&gap), 0));
            lines.extend([(rule("_", width), 0), (bracket + &text(&worked.whole), 0)]);
            for (index, (row, shift)) in rows.enumerate() {
                lines.push((text(row), shift));
                lines.extend((index % 2 == 0).then(|| (rule("-", row.symbols.len()), shift)));
            }
        }
    }
    let edge = lines.iter().map(|(line, shift)| line.chars().count() + shift).max().unwrap_or(0);
    lines.iter().map(|(line, shift)| format!("{line:>0$}", edge - shift)).join("\n")
}
