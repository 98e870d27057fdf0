//! Writes worked layouts, grids and captions in the notations that the readers take.

use itertools::Itertools;

use super::caption;
use super::line::{Line, normalise};
use crate::error::Result;
use crate::puzzle::worked::{Operation, Worked};
use crate::puzzle::{Rules, Template, Word};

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

    fn text(&self) -> String {
        self.symbols.iter().collect()
    }
}

/// A caption stands beside one line, and under several.
pub(crate) fn with_caption(text: &str, caption: &str) -> String {
    let gap = if text.contains('\n') { "\n" } else { " " };
    format!("{text}{gap}{caption}")
}

/// Undoes `with_caption` for one line, and fills in the base and key order that `rules` leave open.
pub(crate) fn without_caption(text: &str, rules: &mut Rules) -> Result<String> {
    let whole = Line::new(1, normalise(text.trim_end()));
    let mut line = whole.clone();
    let Some(caption) = caption::cut_off(&mut line, rules) else { return Ok(text.into()) };
    let notes = caption.apply(rules)?;
    if !notes.is_empty() || !caption.conditions.is_empty() || rules.digits.is_some() {
        let why = "this caption can give only the words of the key, its order, and the base";
        return Err(whole.error(line.text.chars().count(), why));
    }
    Ok(line.text)
}

/// Three equations across, and three down.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub words: [[String; 3]; 3],
    pub row_signs: [char; 3],
    pub column_signs: [char; 3],
}

impl Grid {
    /// Five rows of five: the words, with the signs between them.
    pub fn cells(&self) -> [[String; 5]; 5] {
        let across = |row: usize| {
            let [left, right, result] = self.words[row].clone();
            [left, self.row_signs[row].into(), right, "=".into(), result]
        };
        let down = |[left, middle, right]: [char; 3]| {
            [left.into(), String::new(), middle.into(), String::new(), right.into()]
        };
        [across(0), down(self.column_signs), across(1), down(['='; 3]), across(2)]
    }

    pub fn text(&self) -> String {
        let cells = self.cells();
        let width =
            |column: usize| cells.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let line = |row: &[String; 5]| {
            (0..5).map(|column| format!("{:>1$}", row[column], width(column))).join(" ")
        };
        cells.iter().map(line).join("\n")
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
            whole.write(" = ", out);
        }
        (_, Some(divisor)) => {
            whole.write("", out);
            divisor.write(" / ", out);
            factor.write(" = ", out);
            write_subtractions(rows, out);
        }
        // Between two words, a lone X would be read back as times.
        (_, None) if matches!(factor.symbols[..], ['x' | 'X']) => {
            whole.write(if worked.group() == 2 { "√" } else { "∛" }, out);
            factor.write(" = ", out);
            write_subtractions(rows, out);
        }
        (_, None) => {
            let degree = worked.group();
            write_in_groups(whole, degree, out);
            // A radicand of less than one whole group would be read back as a square root's.
            let groups_show_degree = degree == 2 || whole.symbols.len() >= 3;
            factor
                .write(if groups_show_degree { " gives root " } else { " gives cube root " }, out);
            write_subtractions(rows, out);
        }
    }
}

fn write_in_groups(radicand: &Shown, size: usize, out: &mut Template) {
    let groups = radicand.symbols.rchunks(size).zip(radicand.cells.rchunks(size));
    for (index, (symbols, cells)) in groups.rev().enumerate() {
        out.push_text(if index == 0 { "" } else { "'" });
        out.push_word(symbols, cells);
    }
}

fn write_subtractions(rows: &[Shown], out: &mut Template) {
    for (index, row) in rows.iter().enumerate() {
        row.write(if index.is_multiple_of(2) { "; - " } else { " = " }, out);
    }
}

/// A line of a stacked layout.
struct Shifted {
    text: String,
    /// How many places it ends left of the right edge.
    shift: usize,
}

impl Shifted {
    fn flush(text: String) -> Self {
        Shifted { text, shift: 0 }
    }
}

/// The layout in columns, one code point a column.
pub(crate) fn stacked(worked: &Worked<Shown>, placement: &[usize]) -> String {
    let shifts = worked.shifts(placement);
    let lines = match (worked.operation, &worked.operand) {
        (Operation::Multiplication, Some(multiplicand)) => {
            multiplication_lines(worked, multiplicand, &shifts)
        }
        _ => division_lines(worked, &shifts),
    };
    let edge = lines.iter().map(|line| line.text.chars().count() + line.shift).max().unwrap_or(0);
    lines.iter().map(|line| format!("{:>end$}", line.text, end = edge - line.shift)).join("\n")
}

fn multiplication_lines(
    worked: &Worked<Shown>,
    multiplicand: &Shown,
    shifts: &[usize],
) -> Vec<Shifted> {
    let width = worked.whole.symbols.len();
    let rule = || Shifted::flush("-".repeat(width + 2));
    let multiplier = format!("× {:>width$}", worked.factor.text());
    let mut lines = vec![Shifted::flush(multiplicand.text()), Shifted::flush(multiplier), rule()];
    for (row, &shift) in worked.rows.iter().zip(shifts) {
        lines.push(Shifted { text: row.text(), shift });
    }
    if !worked.rows.is_empty() {
        lines.push(rule());
    }
    lines.push(Shifted::flush(worked.whole.text()));
    lines
}

/// A division, or a root, each of whose digits stands over its group.
fn division_lines(worked: &Worked<Shown>, shifts: &[usize]) -> Vec<Shifted> {
    let gap = " ".repeat(worked.group() - 1);
    let bracket = match &worked.operand {
        Some(divisor) => divisor.text() + ")",
        None if worked.group() == 2 => "√".into(),
        None => "∛".into(),
    };
    let mut lines = vec![
        Shifted::flush(worked.factor.symbols.iter().join(&gap)),
        Shifted::flush("_".repeat(worked.whole.symbols.len())),
        Shifted::flush(bracket + &worked.whole.text()),
    ];
    for (index, (row, &shift)) in worked.rows.iter().zip(shifts).enumerate() {
        lines.push(Shifted { text: row.text(), shift });
        let is_subtracted = index.is_multiple_of(2);
        if is_subtracted {
            lines.push(Shifted { text: "-".repeat(row.symbols.len()), shift });
        }
    }
    lines
}
