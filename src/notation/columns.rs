//! The ways to count the columns of a line.

use unicode_width::UnicodeWidthChar;

use crate::alphabet::{Letter, emoji};

const TAB_WIDTH: usize = 8;

/// A way of counting columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Symbols,
    Width,
    /// East Asian fonts draw `□`, `×` and Greek letters wide too.
    EastAsianWidth,
}

impl Measure {
    pub const ALL: [Measure; 3] = [Measure::Symbols, Measure::Width, Measure::EastAsianWidth];

    fn width(self, symbol: Letter) -> usize {
        match self {
            Measure::Symbols => 1,
            Measure::Width => symbol.width(),
            Measure::EastAsianWidth if emoji::is_pictograph(symbol.first()) => 2,
            Measure::EastAsianWidth => symbol.first().width_cjk().unwrap_or(1),
        }
    }

    /// The column in which each character ends. Those of one emoji all end together.
    pub fn ends(self, text: &str) -> Vec<usize> {
        let mut ends = Vec::new();
        let mut column = 0;
        for symbol in Letter::split(text) {
            column +=
                if symbol == '\t' { TAB_WIDTH - column % TAB_WIDTH } else { self.width(symbol) };
            ends.resize(ends.len() + symbol.code_points(), column);
        }
        ends
    }
}
