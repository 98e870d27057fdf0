//! Folds a sum of many words into one row for each letter, so that its columns stay short however
//! many words there are.
//!
//! A letter's weight is the sum of its place values. Its row is `weight * digit`, written out by
//! table look-up from the one-hot digit. The rows then go through the same adder, in a small radix:
//! a column costs the square of its range, so more and narrower columns are cheaper. The weakness
//! is that a row says little until its letter is known, so short sums are not folded.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::Encoder;
use super::adder::{Columns, merged};
use super::order::Int;
use crate::error::Result;

impl Encoder<'_> {
    /// Requires that the columns add up to zero, folded first if that is likely to be quicker.
    pub(super) fn require_zero(&mut self, columns: Columns) -> Result<()> {
        let columns = columns.into_iter().map(merged).collect_vec();
        let radix = crate::tune("RADIX", 4);
        match self.weights(&columns, radix) {
            Some((weights, constant)) => {
                let rows = self.rows(weights, constant, radix)?;
                self.circuit.require_zero(rows, radix)
            }
            None => {
                let whole = |(terms, constant): (Vec<Int>, i64)| {
                    [terms, vec![Int::constant(constant)]].concat()
                };
                self.circuit
                    .require_zero(columns.into_iter().map(whole).collect(), self.model.base.into())
            }
        }
    }

    /// Each digit's weight and the constant, if the columns hold only digits and are worth folding.
    fn weights(
        &self,
        columns: &[(Vec<Int>, i64)],
        radix: i64,
    ) -> Option<(BTreeMap<usize, BigInt>, BigInt)> {
        let variables: HashSet<usize> =
            columns.iter().flat_map(|(terms, _)| terms).map(|term| term.variable).collect();
        let span = |terms: &Vec<Int>| {
            terms.iter().map(|&term| self.circuit.span(term) as f64).sum::<f64>()
        };
        let plain: f64 =
            columns.iter().map(|(terms, _)| terms).unique().map(|terms| span(terms).powi(2)).sum();
        let places = columns.len() as f64 * f64::from(self.model.base).log(radix as f64);
        let folded = places * (variables.len() as f64 * radix as f64).powi(2);
        if plain * 100.0 < folded * crate::tune("FOLD", 100) as f64
            || folded > crate::limits::CLAUSES.most as f64
        {
            return None;
        }
        let digit_of: HashMap<usize, usize> = self
            .digits
            .iter()
            .enumerate()
            .map(|(index, digit)| (digit.value.variable, index))
            .collect();
        let (mut weights, mut constant, mut place) =
            (BTreeMap::new(), BigInt::zero(), BigInt::from(1));
        for (terms, own) in columns {
            for term in terms {
                *weights.entry(*digit_of.get(&term.variable)?).or_default() += &place * term.factor;
            }
            constant += &place * own;
            place *= self.model.base;
        }
        Some((weights, constant))
    }

    fn rows(
        &mut self,
        mut weights: BTreeMap<usize, BigInt>,
        mut constant: BigInt,
        radix: i64,
    ) -> Result<Columns> {
        // The digits of a permutation have a known total, so any one number can be taken off all
        // their weights. Taking the median leaves the smallest rows, and the tightest bounds.
        for members in self.permutations.iter().filter(|_| crate::tune("MEDIAN", 1) == 1) {
            let sorted =
                members.iter().map(|&member| weights.entry(member).or_default().clone()).sorted();
            let median = sorted.collect_vec().swap_remove(members.len() / 2);
            members.iter().for_each(|&member| *weights.entry(member).or_default() -= &median);
            constant += median * (0..members.len()).sum::<usize>();
        }
        let mut columns = Columns::new();
        let mut put = |place: usize, term: Int| {
            columns.resize(columns.len().max(place + 1), Vec::new());
            columns[place].push(term);
        };
        let written = |value: &BigInt| value.magnitude().to_radix_le(radix as u32);
        let sign = |value: &BigInt| if value.is_negative() { -1 } else { 1 };
        for (index, weight) in weights {
            let digit = &self.digits[index];
            let rows = self
                .circuit
                .values(digit.value)
                .map(|value| (digit.hot[value as usize], written(&(&weight * value))));
            let rows = rows.collect_vec();
            for place in 0..rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0) {
                let entry = |row: &Vec<u8>| row.get(place).map_or(0, |&entry| i64::from(entry));
                let table = rows.iter().map(|(hot, row)| (*hot, entry(row))).collect_vec();
                put(place, self.circuit.table(digit.value, &table).times(sign(&weight)));
            }
            self.circuit.check()?;
        }
        for (place, entry) in written(&constant).into_iter().enumerate() {
            put(place, Int::constant(i64::from(entry) * sign(&constant)));
        }
        Ok(columns)
    }
}
