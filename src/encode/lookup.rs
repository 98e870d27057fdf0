//! The two ends of a table that gives a function's values: which row applies, and what it requires.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::Encoder;
use super::column_sum::ColumnSum;
use crate::error::Result;
use crate::sat::cnf::Lit;

impl Encoder<'_> {
    /// Each value of a sum, with the literal that says it has that value.
    pub(super) fn cases(&mut self, sum: ColumnSum) -> Result<Vec<(BigInt, Lit)>> {
        let number = self.resolved(sum)?;
        let mut cases = Vec::new();
        let mut value = number.least.clone();
        while value <= number.most {
            let digits_match = self.equals(&number, value.clone())?;
            cases.push((value.clone(), self.circuit.cnf.all_of(digits_match)));
            value += 1;
        }
        Ok(cases)
    }

    /// Requires that a resolved number has `value` wherever all the `conditions` hold.
    pub(super) fn require_value_if(
        &mut self,
        conditions: &[Lit],
        number: &ColumnSum,
        value: BigInt,
    ) -> Result<()> {
        for holds in self.equals(number, value)? {
            self.circuit.cnf.add(conditions.iter().map(|&one| !one).chain([holds]));
        }
        Ok(())
    }

    /// The literals that together say that a resolved number has `value`.
    fn equals(&self, number: &ColumnSum, mut value: BigInt) -> Result<Vec<Lit>> {
        let base = BigInt::from(self.model.base);
        let mut literals = Vec::new();
        for &digit in number.columns.iter().flatten() {
            self.circuit.check()?;
            let (rest, lowest) = value.div_mod_floor(&base);
            // The sign is the top digit, and stands for all that is left.
            let is_sign = self.circuit.bounds(digit).least < 0;
            let own = if is_sign { &value } else { &lowest };
            literals.extend(self.circuit.equals(digit, own.to_i64().unwrap_or(i64::MAX)));
            value = rest;
        }
        Ok(literals)
    }
}
