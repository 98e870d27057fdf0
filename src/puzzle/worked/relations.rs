//! The arithmetic that a worked layout states, once its steps are placed.

use super::{Operation, Origin, Worked};
use crate::puzzle::{Cell, Comparison, Expr, Relation};

const ZERO: &[Cell] = &[Cell::Digit(0)];

fn word(cells: &[Cell]) -> Expr {
    Expr::Word(cells.to_vec())
}

/// A word moved left by `places`.
fn shifted(cells: &[Cell], places: usize) -> Expr {
    let mut cells = cells.to_vec();
    cells.resize(cells.len() + places, Cell::Digit(0));
    Expr::Word(cells)
}

fn number(value: u8) -> Expr {
    Expr::Constant(value.into())
}

impl Worked {
    /// The whole, down to the group that goes with one place of the factor.
    pub(super) fn down_to(&self, place: usize) -> &[Cell] {
        let length = self.whole.len().saturating_sub(place * self.group());
        &self.whole[..length]
    }

    /// The digits that are brought down between two places of the factor.
    pub(super) fn between(&self, from: usize, to: usize) -> &[Cell] {
        let already_down = self.down_to(from).len();
        &self.down_to(to)[already_down..]
    }

    pub(super) fn factor_digit(&self, place: usize) -> Cell {
        self.factor[self.factor.len() - 1 - place]
    }

    pub fn relations(&self, placement: &[usize]) -> Vec<Relation> {
        let mut relations = Vec::new();
        for place in 0..self.factor.len() {
            if !placement.contains(&place) {
                let is_zero = Relation::equal(word(&[self.factor_digit(place)]), word(ZERO));
                relations.push(is_zero.arising(Origin::MissingStep));
            }
        }
        for (step, &place) in placement.iter().enumerate() {
            relations.push(self.step_product(step, place));
        }
        if self.operation == Operation::Multiplication {
            relations.push(self.total(placement));
        } else {
            relations.extend(self.subtractions(placement));
        }
        relations
    }

    /// What the headline says when there is no working, and so no remainder.
    pub fn exact_headline(&self) -> Relation {
        let factor = word(&self.factor);
        let whole = word(&self.whole);
        let Some(operand) = self.operand.as_deref().map(word) else {
            return Relation::equal(Expr::Root(self.group() as u32, whole.into()), factor);
        };
        if self.operation == Operation::Multiplication {
            return Relation::equal(Expr::Product(vec![operand, factor]), whole);
        }
        Relation::equal(Expr::Divide(whole.into(), operand.into()), factor)
    }

    /// What the headline says when a remainder may be left.
    pub fn open_headline(&self) -> Vec<Relation> {
        if self.operation == Operation::Multiplication {
            return vec![self.exact_headline()];
        }
        let factor = word(&self.factor);
        let whole = word(&self.whole);
        let product = match &self.operand {
            Some(divisor) => Expr::Product(vec![word(divisor), factor]),
            None => Expr::Product(vec![factor; self.group()]),
        };
        let remainder = whole.clone().minus(product.clone());
        vec![Relation::new(product, Comparison::AtMost, whole), self.remainder_is_small(remainder)]
    }

    /// Says what the partial product is, or what is subtracted, for one digit of the factor.
    fn step_product(&self, step: usize, place: usize) -> Relation {
        let row = step * self.rows_per_step();
        let (cofactor, origin) = match &self.operand {
            Some(operand) => (word(operand), Origin::Multiple { row }),
            None => (self.root_cofactor(place), Origin::RootStep { row }),
        };
        let product = Expr::Product(vec![cofactor, word(&[self.factor_digit(place)])]);
        Relation::equal(product, word(&self.rows[row])).arising(origin)
    }

    /// With x the root so far and y the same with a last digit of 0, a step subtracts xⁿ - yⁿ.
    /// That is the last digit, x - y, times this.
    fn root_cofactor(&self, place: usize) -> Expr {
        let so_far = &self.factor[..self.factor.len() - place];
        let x = word(so_far);
        let y = shifted(&so_far[..so_far.len() - 1], 1);
        let x_plus_y = Expr::sum([x.clone(), y.clone()]);
        if self.group() == 2 {
            return x_plus_y;
        }
        Expr::sum([Expr::Product(vec![x_plus_y, x]), Expr::Product(vec![y.clone(), y])])
    }

    fn total(&self, placement: &[usize]) -> Relation {
        let rows = self.rows.iter().zip(placement).map(|(row, &place)| shifted(row, place));
        let adds_up = Relation::equal(Expr::sum(rows), word(&self.whole));
        adds_up.arising(Origin::Total { rows: self.rows.len() })
    }

    fn subtractions(&self, placement: &[usize]) -> Vec<Relation> {
        let mut relations = Vec::new();
        let mut current = self.down_to(placement.first().copied().unwrap_or(0));
        let mut current_row = None;
        for (step, &place) in placement.iter().enumerate() {
            let row = 2 * step;
            let next_place = placement.get(step + 1).copied();
            let brought = self.between(place, next_place.unwrap_or(0));
            let minuend = Expr::Word([current, brought].concat());
            let difference = minuend.minus(shifted(&self.rows[row], brought.len()));

            let is_result_written = row + 1 < self.rows.len();
            current = if is_result_written { &self.rows[row + 1] } else { ZERO };
            current_row = if is_result_written { Some(row + 1) } else { None };
            let leaves = Relation::equal(difference, word(current));
            relations.push(leaves.arising(Origin::Subtraction { row, is_result_written }));

            if let Some(divisor) = &self.operand
                && next_place.is_some()
            {
                let bound = shifted(divisor, brought.len());
                let is_small = Relation::new(word(current), Comparison::Less, bound);
                relations.push(is_small.arising(Origin::Remainder { row: current_row }));
            }
        }
        // No row is negative, so a small last remainder makes every earlier one small too.
        let is_small = self.remainder_is_small(word(current));
        relations.push(is_small.arising(Origin::Remainder { row: current_row }));
        relations
    }

    /// The remainder is less than the divisor, or than the step to the next power.
    fn remainder_is_small(&self, remainder: Expr) -> Relation {
        if let Some(divisor) = &self.operand {
            return Relation::new(remainder, Comparison::Less, word(divisor));
        }
        let root = word(&self.factor);
        let most = if self.group() == 2 {
            Expr::sum([root.clone(), root])
        } else {
            let next = Expr::sum([root.clone(), number(1)]);
            Expr::Product(vec![root, next, number(3)])
        };
        Relation::new(remainder, Comparison::AtMost, most)
    }
}
