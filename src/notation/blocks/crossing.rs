//! Gathers the lines under an equation for as long as they may make a grid with it.

use super::class::{Class, classify};
use crate::notation::line::{Line, plain};
use crate::notation::names::is_equation;
use crate::notation::{grid, one_line};
use crate::puzzle::Rules;

/// What the last line was to the grid.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Progress {
    #[default]
    Signs,
    Row,
    /// The rule, or the row of `=`.
    Closing,
    Complete,
    /// It is no grid after all.
    Broken,
}

#[derive(Default)]
pub(super) struct Crossing {
    /// With any blank ones, which count again if this is no grid.
    pub lines: Vec<Line>,
    last: Progress,
    columns: usize,
    /// The signs so far could be a broken rule, such as `- - -` between two puzzles.
    may_be_rule: bool,
    /// The first signs are far apart, as under words.
    is_spread: bool,
}

impl Crossing {
    /// Starts with the signs under the first row.
    pub fn start(signs: Line, columns: usize) -> Crossing {
        let is_spread = signs.text.trim().contains("   ");
        let may_be_rule = is_dashes(&signs);
        Crossing { lines: vec![signs], last: Progress::Signs, columns, may_be_rule, is_spread }
    }

    pub fn add(&mut self, line: Line, rules: &Rules) -> Progress {
        self.last = self.follow(&line, rules);
        self.lines.push(line);
        self.last
    }

    fn follow(&mut self, line: &Line, rules: &Rules) -> Progress {
        if line.text.is_empty() {
            return self.last;
        }
        if is_equation(&line.text, rules) {
            let fits =
                || one_line::grid_words(line, rules).is_ok_and(|words| words.len() == self.columns);
            return match self.last {
                _ if self.may_be_rule && !fits() => Progress::Broken,
                Progress::Signs => Progress::Row,
                Progress::Row if self.may_be_rule && !self.is_spread => Progress::Broken,
                _ => Progress::Complete,
            };
        }
        if self.last != Progress::Row {
            return Progress::Broken;
        }
        // More signs than there are columns are the dashes of the closing rule.
        if grid::count_signs(&line.text)
            .is_some_and(|signs| self.may_be_rule || signs <= self.columns)
        {
            self.may_be_rule &= is_dashes(line);
            return Progress::Signs;
        }
        let is_upright_equals =
            line.text.split_whitespace().all(|sign| matches!(sign, "‖" | "∥" | "║" | "||"));
        if is_upright_equals || classify(line, rules) == Some(Class::Rule) {
            Progress::Closing
        } else {
            Progress::Broken
        }
    }
}

fn is_dashes(line: &Line) -> bool {
    line.text.chars().all(|symbol| plain(symbol) == '-' || symbol.is_whitespace())
}
