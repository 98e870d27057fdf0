//! The arithmetic that a worked layout states, once its steps are placed.

use super::{Operation, Worked};
use crate::puzzle::{Cell, Comparison, Expr, Relation};

fn word(cells: &[Cell]) -> Expr {
    Expr::Word(cells.to_vec())
}

/// A word moved left by `places`.
fn shifted(cells: &[Cell], places: usize) -> Expr {
    Expr::Word([cells, &vec![Cell::Digit(0); places]].concat())
}

impl Worked {
    /// The whole, down to the group that goes with one place of the factor.
    pub(super) fn down_to(&self, place: usize) -> &[Cell] {
        &self.whole[..self.whole.len().saturating_sub(place * self.group())]
    }

    /// The digits that are brought down between two places of the factor.
    pub(super) fn between(&self, from: usize, to: usize) -> &[Cell] {
        &self.down_to(to)[self.down_to(from).len()..]
    }

    /// The factor, down to and including one place.
    fn factor_to(&self, place: usize) -> &[Cell] {
        &self.factor[..self.factor.len() - place]
    }

    pub fn relations(&self, placement: &[usize]) -> Vec<Relation> {
        let skipped = (0..self.factor.len()).filter(|place| !placement.contains(place));
        let mut relations: Vec<Relation> =
            skipped.map(|place| Relation::equal(self.digit(place), shifted(&[], 1))).collect();
        for (row, &place) in self.rows.iter().step_by(self.rows_per_step()).zip(placement) {
            relations.push(Relation::equal(self.step_product(place), word(row)));
        }
        if self.operation == Operation::Multiplication {
            let rows = self.rows.iter().zip(placement).map(|(row, &place)| shifted(row, place));
            relations.push(Relation::equal(Expr::sum(rows), word(&self.whole)));
        } else {
            self.subtractions(placement, &mut relations);
        }
        relations
    }

    /// What the headline says when there is no working, and so no remainder.
    pub fn exact_headline(&self) -> Relation {
        let (factor, whole) = (word(&self.factor), word(&self.whole));
        match (self.operation, &self.operand) {
            (Operation::Multiplication, Some(multiplicand)) => {
                Relation::equal(Expr::Product(vec![word(multiplicand), factor]), whole)
            }
            (_, Some(divisor)) => {
                Relation::equal(Expr::Divide(whole.into(), word(divisor).into()), factor)
            }
            (_, None) => Relation::equal(Expr::Root(self.group() as u32, whole.into()), factor),
        }
    }

    /// What the headline says when a remainder may be left.
    pub fn open_headline(&self) -> Vec<Relation> {
        let (factor, whole) = (word(&self.factor), word(&self.whole));
        let product = Expr::Product(match (self.operation, &self.operand) {
            (Operation::Multiplication, _) => return vec![self.exact_headline()],
            (_, Some(divisor)) => vec![word(divisor), factor],
            (_, None) => vec![factor; self.group()],
        });
        let small = self.remainder_is_small(whole.clone().minus(product.clone()));
        vec![Relation::new(product, Comparison::AtMost, whole), small]
    }

    fn digit(&self, place: usize) -> Expr {
        word(&self.factor_to(place)[self.factor.len() - place - 1..])
    }

    /// The partial product, or what is subtracted, for one digit of the factor.
    fn step_product(&self, place: usize) -> Expr {
        let cofactor = match &self.operand {
            Some(operand) => word(operand),
            None => {
                // With x the root so far and y the same with a last digit of 0, the step
                // subtracts xⁿ - yⁿ, which has that last digit, x - y, as a factor.
                let root = self.factor_to(place);
                let (x, y) = (word(root), shifted(&root[..root.len() - 1], 1));
                let x_plus_y = Expr::sum([x.clone(), y.clone()]);
                match self.group() {
                    2 => x_plus_y,
                    _ => Expr::sum([
                        Expr::Product(vec![x_plus_y, x]),
                        Expr::Product(vec![y.clone(), y]),
                    ]),
                }
            }
        };
        Expr::Product(vec![cofactor, self.digit(place)])
    }

    fn subtractions(&self, placement: &[usize], relations: &mut Vec<Relation>) {
        let zero = vec![Cell::Digit(0)];
        let mut current = self.down_to(placement.first().copied().unwrap_or_default());
        for (step, &place) in placement.iter().enumerate() {
            let brought = self.between(place, placement.get(step + 1).copied().unwrap_or(0));
            let left = self.rows.get(2 * step + 1).unwrap_or(&zero);
            let subtracted = shifted(&self.rows[2 * step], brought.len());
            let difference = Expr::Word([current, brought].concat()).minus(subtracted);
            relations.push(Relation::equal(difference, word(left)));
            current = left;
            if let Some(divisor) = &self.operand
                && step + 1 < placement.len()
            {
                let bound = shifted(divisor, brought.len());
                relations.push(Relation::new(word(left), Comparison::Less, bound));
            }
        }
        // No row is negative, so a small last remainder makes every earlier one small too.
        relations.push(self.remainder_is_small(word(current)));
    }

    /// The remainder is less than the divisor, or than the step to the next power.
    fn remainder_is_small(&self, remainder: Expr) -> Relation {
        let (root, number) = (word(&self.factor), |n: u8| Expr::Constant(n.into()));
        match (&self.operand, self.group()) {
            (Some(divisor), _) => Relation::new(remainder, Comparison::Less, word(divisor)),
            (None, 2) => {
                Relation::new(remainder, Comparison::AtMost, Expr::sum([root.clone(), root]))
            }
            (None, _) => {
                let next = Expr::sum([root.clone(), number(1)]);
                let step = Expr::Product(vec![root, next, number(3)]);
                Relation::new(remainder, Comparison::AtMost, step)
            }
        }
    }
}
