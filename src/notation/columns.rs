//! Whether the rows of a stacked puzzle still stand in their columns.

use unicode_width::UnicodeWidthChar;

use super::working::Printed;

/// A way of counting columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    CodePoints,
    Width,
    /// East Asian fonts draw `□`, `×` and Greek letters wide too.
    EastAsianWidth,
}

impl Measure {
    pub const ALL: [Measure; 3] = [Measure::CodePoints, Measure::Width, Measure::EastAsianWidth];

    /// The column in which each symbol of the word ends.
    fn columns(self, word: &Printed) -> Vec<usize> {
        let ends = word.line.text.chars().scan(0, |column, symbol| {
            *column += match (symbol, self) {
                ('\t', _) => 8 - *column % 8,
                (_, Measure::CodePoints) => 1,
                (_, Measure::Width) => symbol.width().unwrap_or(1),
                (_, Measure::EastAsianWidth) => symbol.width_cjk().unwrap_or(1),
            };
            Some(*column)
        });
        let ends: Vec<usize> = ends.collect();
        word.at.iter().map(|&index| ends[index]).collect()
    }

    /// How many places each row ends left of the end of `whole`, if every row stands under
    /// symbols of `whole`.
    pub fn shifts<'a>(
        self,
        whole: &Printed,
        rows: impl IntoIterator<Item = &'a Printed<'a>>,
    ) -> Option<Vec<usize>> {
        let grid = self.columns(whole);
        let shift = |row: &Printed| {
            let columns = self.columns(row);
            let end = grid.binary_search(columns.last()?).ok()? + 1;
            // A row may be longer than a difference's result, and overhang it on the left.
            let under = columns.iter().rev().zip(grid[..end].iter().rev()).all(|(a, b)| a == b);
            under.then_some(grid.len() - end)
        };
        rows.into_iter().map(shift).collect()
    }

    /// Whether all the rows end where `whole` does.
    pub fn flush_right<'a>(
        self,
        whole: &Printed,
        rows: impl IntoIterator<Item = &'a Printed<'a>>,
    ) -> bool {
        self.shifts(whole, rows).is_some_and(|shifts| shifts.iter().all(|&shift| shift == 0))
    }
}
