//! A word list that is one or more columns of a table.

use itertools::Itertools;

use super::gather::Gatherer;
use crate::error::{Error, Result};
use crate::notation::line::{Line, excerpt};

/// A table's header may have so many lines of titles above it.
const MOST_TITLES: usize = 4;
/// What the column of words is called, in the languages that `--numbers` has.
const WORD_HEADINGS: [&str; 14] = [
    "word", "words", "mot", "mots", "wort", "wörter", "palabra", "palabras", "parola", "parole",
    "woord", "woorden", "lemma", "headword",
];

pub(super) fn is_word_heading(cell: &str) -> bool {
    WORD_HEADINGS.contains(&cell.trim().to_lowercase().as_str())
}

pub(super) fn is_number(cell: &str) -> bool {
    cell.contains(|symbol: char| symbol.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
}

/// Rows of cells under a header, as a spreadsheet saves them.
pub(super) struct Spreadsheet {
    /// The number of the header's line.
    header: usize,
    /// The columns that hold words, from 0, with their headings.
    columns: Vec<(usize, String)>,
    /// What stands between the cells.
    comma: char,
}

impl Spreadsheet {
    /// The table that these first lines start, if any. A header that names its words is preferred.
    pub fn among(lines: &[&Line]) -> Option<Spreadsheet> {
        let tops = (0..lines.len()).take(MOST_TITLES + 1).cartesian_product(['\t', ';', ',']);
        let tables = tops.filter_map(|(top, comma)| Spreadsheet::with_header(lines, top, comma));
        tables.min_by_key(|table| !table.columns.iter().any(|(_, name)| is_word_heading(name)))
    }

    /// Line `top` is a header if it names a column of words, or stands over one of numbers.
    fn with_header(lines: &[&Line], top: usize, comma: char) -> Option<Spreadsheet> {
        let (header, rest) = lines[top..].split_first()?;
        let mut cutter = CellCutter::new(comma);
        let headings = cutter.row(&header.text)?;
        let rows = rest.iter().filter_map(|line| cutter.row(&line.text)).collect_vec();
        let full_rows = rows.iter().filter(|row| row.len() == headings.len()).count();
        if headings.len() < 2
            || full_rows * 2 <= rows.len()
            || headings.iter().any(|cell| is_number(cell))
        {
            return None;
        }
        let has_numbers = |column: usize| {
            let cells = rows.iter().filter_map(|row| row.get(column));
            cells.filter(|cell| is_number(cell)).count() * 2 > rows.len()
        };
        // Above a header stand titles, or the headings of groups of columns, but no row of the list.
        let is_numbered = (0..headings.len()).any(has_numbers);
        let is_listed = |line: &&Line| {
            let cells = line.text.split(comma).map(str::trim);
            let single = cells.filter(|cell| !cell.is_empty() && !cell.contains(' ')).collect_vec();
            single.len() > 1 && (!is_numbered || single.into_iter().any(is_number))
        };
        if lines[..top].iter().any(is_listed) {
            return None;
        }
        let mut columns = headings.iter().positions(|cell| is_word_heading(cell)).collect_vec();
        if columns.is_empty() {
            columns = (0..headings.len()).filter(|&column| !has_numbers(column)).collect();
            // A title has one cell, however many commas a spreadsheet puts after it.
            let named = headings.iter().filter(|cell| !cell.is_empty()).count();
            if columns.len() == headings.len() || named < 2 {
                return None;
            }
        }
        let columns = columns.into_iter().map(|column| (column, headings[column].clone()));
        Some(Spreadsheet { header: header.number, columns: columns.collect(), comma })
    }

    /// Takes the words of the file, whose lines come from its start.
    pub fn gather(
        &self,
        lines: impl Iterator<Item = Result<Line>>,
        gatherer: &mut Gatherer,
    ) -> Result<()> {
        let header = self.header;
        let headings = self.columns.iter().map(|(_, heading)| excerpt(heading)).join(", ");
        gatherer.note(format!(
            "line {header} is a table's header; the words under {headings} are used"
        ));
        let mut cutter = CellCutter::new(self.comma);
        let mut last_row_end = header;
        for line in lines {
            let line = line?;
            if line.number <= header {
                continue;
            }
            let row = cutter.row(&line.text).unwrap_or_default();
            for cell in self.columns.iter().filter_map(|(column, _)| row.get(*column)) {
                gatherer.take(cell)?;
            }
            if !cutter.is_in_quotes {
                last_row_end = line.number;
            }
        }
        if cutter.is_in_quotes {
            let start = last_row_end + 1;
            return Err(Error::input(format!(
                "a quote in the row on line {start} is never closed"
            )));
        }
        Ok(())
    }
}

/// Cuts lines into cells. A cell in quotes may hold commas and line ends.
struct CellCutter {
    comma: char,
    cells: Vec<String>,
    cell: String,
    is_in_quotes: bool,
}

impl CellCutter {
    fn new(comma: char) -> CellCutter {
        CellCutter { comma, cells: Vec::new(), cell: String::new(), is_in_quotes: false }
    }

    /// `None` if the row goes on in the next line, or is a comment.
    fn row(&mut self, line: &str) -> Option<Vec<String>> {
        if !self.is_in_quotes && line.trim_start().starts_with('#') {
            return None;
        }
        let mut symbols = line.chars().peekable();
        while let Some(symbol) = symbols.next() {
            match symbol {
                // A doubled quote stands for one.
                '"' if self.is_in_quotes => self.is_in_quotes = symbols.next_if_eq(&'"').is_some(),
                '"' if self.cell.is_empty() => self.is_in_quotes = true,
                _ if symbol == self.comma && !self.is_in_quotes => self.end_cell(),
                ' ' if self.cell.is_empty() => {}
                _ => self.cell.push(symbol),
            }
        }
        if self.is_in_quotes {
            self.cell.push(' ');
            return None;
        }
        self.end_cell();
        Some(std::mem::take(&mut self.cells))
    }

    fn end_cell(&mut self) {
        self.cells.push(self.cell.trim_end().into());
        self.cell.clear();
    }
}
