//! Does a multiplication, division or root by hand, to get its rows of working.

use itertools::Itertools;
use num_bigint::BigUint;

use super::{Operation, Placement, Worked};

impl Worked<BigUint> {
    /// The digits of the whole layout, for a headline that is true but for a remainder.
    /// A zero digit of the factor gets no row.
    pub fn calculate(&self, base: u32) -> (Worked<Vec<u8>>, Placement) {
        let digits = self.factor.to_radix_le(base);
        let mut placement = digits.iter().positions(|&digit| digit > 0).collect_vec();
        let rows = match (self.operation, &self.operand) {
            // The one partial product would only repeat the product.
            (Operation::Multiplication, Some(_)) if digits.len() == 1 => {
                placement.clear();
                Vec::new()
            }
            (Operation::Multiplication, Some(multiplicand)) => {
                placement.iter().map(|&place| multiplicand * digits[place]).collect()
            }
            _ => {
                placement.reverse();
                self.subtracted_and_left(&placement, base)
            }
        };
        let worked = Worked { rows, ..self.clone() };
        (worked.map(|number| number.to_radix_be(base)), placement)
    }

    /// The two rows of each step of a division or root.
    fn subtracted_and_left(&self, placement: &[usize], base: u32) -> Vec<BigUint> {
        let power = |places: usize| BigUint::from(base).pow(places as u32);
        let group = self.group();
        let mut rows = Vec::new();
        let mut taken_before = BigUint::ZERO;
        for (step, &place) in placement.iter().enumerate() {
            let factor_so_far = &self.factor - &self.factor % power(place);
            let taken = match &self.operand {
                Some(divisor) => divisor * factor_so_far,
                None => factor_so_far.pow(group as u32),
            };
            let next_place = placement.get(step + 1).copied().unwrap_or(0);
            rows.push((&taken - taken_before) / power(place * group));
            rows.push((&self.whole - &taken) / power(next_place * group));
            taken_before = taken;
        }
        rows
    }
}
