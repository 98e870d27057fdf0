//! Cuts a sum into columns, with a carry between each and the next.

use itertools::Itertools;

use super::linear::{Linear, Term, added, multiple};
use crate::explain::board::Var;
use crate::explain::values::Values;
use crate::puzzle::{Cell, Expr, Relation, Word};

/// An equation of added words. A subtraction is turned into the addition that checks it.
pub(super) struct Sum {
    /// The side with more words.
    addends: Vec<Word>,
    totals: Vec<Word>,
}

/// One column of a sum, before it is written out.
#[derive(Clone, Debug)]
pub(super) struct Column {
    addends: Vec<Cell>,
    totals: Vec<Cell>,
    pub carry_in: Option<Var>,
    pub carry_out: Option<Var>,
}

impl Sum {
    pub fn of(relation: &Relation) -> Option<Sum> {
        let mut sum = Sum { addends: Vec::new(), totals: Vec::new() };
        let is_sum = relation.as_sum(|sign, word| {
            let side = if sign > 0 { &mut sum.addends } else { &mut sum.totals };
            side.push(word.clone());
        });
        if sum.totals.len() > sum.addends.len() {
            std::mem::swap(&mut sum.addends, &mut sum.totals);
        }
        if is_sum { Some(sum) } else { None }
    }

    pub fn as_relation(&self) -> Relation {
        let side = |words: &[Word]| Expr::sum(words.iter().cloned().map(Expr::Word));
        Relation::equal(side(&self.addends), side(&self.totals))
    }

    pub fn width(&self) -> usize {
        self.addends.iter().chain(&self.totals).map(Vec::len).max().unwrap_or(0)
    }

    /// The column at `place` from the right, without carries or zeros.
    pub fn column(&self, place: usize) -> Column {
        let cells = |words: &[Word]| {
            let cells = words.iter().filter_map(|word| word.iter().rev().nth(place));
            cells.copied().filter(|&cell| cell != Cell::Digit(0)).collect_vec()
        };
        Column {
            addends: cells(&self.addends),
            totals: cells(&self.totals),
            carry_in: None,
            carry_out: None,
        }
    }

    /// What each column but the last can carry, going only by how many digits it has.
    /// `None` if there are so many words that a carry is out of range.
    pub fn carries(&self, base: u32) -> Option<Vec<Values>> {
        let base = i64::from(base);
        let mut carries = Vec::new();
        let mut most = 0;
        let mut least = 0;
        for place in 0..self.width().saturating_sub(1) {
            let column = self.column(place);
            // Both divisions round towards 0, as they should.
            most = (most + (base - 1) * column.addends.len() as i64) / base;
            least = (least - (base - 1) * column.totals.len() as i64) / base;
            if least < Values::LOWEST || most > Values::HIGHEST {
                return None;
            }
            carries.push(Values::between(least, most));
        }
        Some(carries)
    }
}

impl Column {
    pub fn equation(&self, base: u32) -> Linear {
        let mut terms = Vec::new();
        let mut constant = 0;
        for (sign, cells) in [(1, &self.addends), (-1, &self.totals)] {
            for &cell in cells {
                match cell {
                    Cell::Digit(digit) => constant += sign * i64::from(digit),
                    Cell::Unknown(var) => terms.push(Term::new(var.into(), sign)),
                }
            }
        }
        terms.extend(self.carry_in.map(|var| Term::new(var, 1)));
        terms.extend(self.carry_out.map(|var| Term::new(var, -i64::from(base))));
        Linear::new(terms, constant)
    }

    /// The letters that stand both above and below the line, and so cancel.
    pub fn cancelled(&self) -> Vec<Var> {
        let both = self.totals.iter().filter(|cell| self.addends.contains(cell));
        both.filter_map(super::var_of).unique().collect()
    }

    /// Whether nothing is added here but the carry.
    pub fn is_only_carry(&self) -> bool {
        self.addends.is_empty() && self.totals.len() == 1 && self.carry_out.is_none()
    }

    /// Such as `N + R + c1 = E + 10×c2`. A letter that occurs three times or more is counted.
    pub fn written(&self, base: i64, name: impl Fn(Var) -> String) -> String {
        let side = |cells: &[Cell], carry: Option<Var>, times: i64| {
            let mut parts = Vec::new();
            for cell in cells.iter().unique() {
                let symbol = match *cell {
                    Cell::Digit(digit) => digit.to_string(),
                    Cell::Unknown(var) => name(var.into()),
                };
                match cells.iter().filter(|&other| other == cell).count() {
                    2 => parts.extend([symbol.clone(), symbol]),
                    count => parts.push(multiple(count as i64, &symbol)),
                }
            }
            parts.extend(carry.map(|var| multiple(times, &name(var))));
            added(&parts)
        };
        let above = side(&self.addends, self.carry_in, 1);
        let below = side(&self.totals, self.carry_out, base);
        format!("{above} = {below}")
    }
}
