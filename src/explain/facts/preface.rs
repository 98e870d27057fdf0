//! What a reader must be told before the first step: how columns, carries and blanks are named.

use itertools::Itertools;

use super::Facts;
use super::print::Printer;
use crate::explain::board::Var;
use crate::explain::wording::{all, any, capitalised};
use crate::puzzle::worked::Origin;
use crate::puzzle::{Puzzle, Relation};

/// A sum that was cut into columns.
pub(super) struct CutSum {
    pub name: String,
    pub written: String,
    /// It is the puzzle's only sum.
    pub is_alone: bool,
    pub reading: Option<i64>,
    pub carries: Vec<CarryOut>,
}

pub(super) struct CarryOut {
    pub var: Var,
    /// From 1.
    pub column: usize,
}

impl Facts {
    pub fn preface(&self, puzzle: &Puzzle) -> Vec<String> {
        let mut lines = Vec::new();
        let base = self.model.base;
        if base != 10 {
            lines.push(format!(
                "The puzzle is in base {base}, so a column carries at {base}. The steps write plain numbers in base ten."
            ));
        }
        lines.extend(self.blanks_line(puzzle));
        if !self.sums.is_empty() {
            lines.push("Columns are counted from the right.".into());
        }
        for sum in &self.sums {
            lines.push(self.sum_line(sum));
        }
        lines.retain(|line| !line.is_empty());
        lines
    }

    fn blanks_line(&self, puzzle: &Puzzle) -> Option<String> {
        if self.model.unknowns.iter().all(|unknown| unknown.letter.is_some()) {
            return None;
        }
        let mut names = vec![""; self.old_index.len()];
        for (variable, &old) in self.variables.iter().zip(&self.old_index) {
            names[old] = &variable.name;
        }
        Some(format!("The blanks are numbered: {}", puzzle.one_line().named(|old| names[old])))
    }

    fn sum_line(&self, sum: &CutSum) -> String {
        let board = self.board();
        let mut line = String::new();
        let is_plain = sum.is_alone && self.model.relations.iter().all(|one| !is_subtraction(one));
        if !is_plain {
            let name = capitalised(&sum.name);
            let way = sum.reading.map(|reading| format!(" in layout {}", reading + 1));
            line = format!("{name}{} is read as {}. ", way.unwrap_or_default(), sum.written);
        }
        let names = all(sum.carries.iter().map(|carry| board.name(carry.var)));
        let columns = all(sum.carries.iter().map(|carry| carry.column));
        let ranges = sum.carries.iter().map(|carry| board.left(carry.var)).collect_vec();
        match ranges[..] {
            [] => {}
            [only] => {
                line += &format!(
                    "The carry out of column {columns} is {names}, which is {}.",
                    any(only)
                )
            }
            _ if ranges.iter().all_equal() => {
                line += &format!(
                    "The carries out of columns {columns} are {names}; each is {}.",
                    any(ranges[0])
                );
            }
            _ => {
                let each = sum.carries.iter().map(|carry| {
                    format!("{} ({})", board.name(carry.var), any(board.left(carry.var)))
                });
                line += &format!("The carries out of columns {columns} are {}.", all(each));
            }
        }
        line.trim_end().into()
    }

    /// What sets one reading of the layout apart, such as `layout 2, in which E = 0`.
    pub fn reading_name(&self, reading: i64) -> String {
        let board = self.board();
        let printer = Printer::plain(&board, self.model.base);
        let case = self.model.cases[reading as usize].iter();
        let zeros = case.filter(|one| matches!(one.origin, Origin::MissingStep | Origin::Padding));
        let zeros = zeros.map(|relation| printer.relation(relation)).unique().collect_vec();
        if zeros.is_empty() {
            return format!("layout {}", reading + 1);
        }
        format!("layout {}, in which {}", reading + 1, all(zeros))
    }
}

fn is_subtraction(relation: &Relation) -> bool {
    let mut has_minus = false;
    for side in [&relation.left, &relation.right] {
        side.signed_words(1, &mut |sign, _| has_minus |= sign < 0);
    }
    has_minus
}
