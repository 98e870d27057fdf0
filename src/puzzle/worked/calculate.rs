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
        let power = |places: usize| BigUint::from(base).pow(places as u32);
        let mut rows = Vec::new();
        match (self.operation, &self.operand) {
            (Operation::Multiplication, Some(multiplicand)) => {
                placement.retain(|_| digits.len() > 1);
                rows.extend(placement.iter().map(|&place| multiplicand * digits[place]));
            }
            (_, divisor) => {
                placement.reverse();
                let (group, mut taken) = (self.group(), BigUint::ZERO);
                for (step, &place) in placement.iter().enumerate() {
                    let so_far = &self.factor - &self.factor % power(place);
                    let total = divisor
                        .as_ref()
                        .map_or_else(|| so_far.pow(group as u32), |divisor| divisor * &so_far);
                    let next = placement.get(step + 1).copied().unwrap_or(0);
                    rows.push((&total - taken) / power(place * group));
                    rows.push((&self.whole - &total) / power(next * group));
                    taken = total;
                }
            }
        }
        (Worked { rows, ..self.clone() }.map(|number| number.to_radix_be(base)), placement)
    }
}
