//! The values of a `Program` part-way through a search, and the tests on them.
//!
//! Invariant: for each leaf, `least` and `most` hold its range given the digits set so far. An open
//! unknown adds a multiple of its weight to `least`, so `least` also has the leaf's settled low digits.
//! A method fails only when the watch stops it, and the registers are then of no further use.

use std::cmp::Ordering;

use super::meter::Meter;
use super::number::{Interval, Number};
use super::plan::Test;
use super::program::{Check, Operation, Register};
use crate::error::Result;
use crate::puzzle::Comparison;
use crate::runtime::Watch;

/// What an unknown's digit adds to a leaf.
pub(super) struct Share<N> {
    pub leaf: Register,
    pub weight: N,
    /// What it could add, which stands in the leaf while it is open.
    pub open: Interval<N>,
}

pub(super) struct Registers<N> {
    least: Vec<N>,
    most: Vec<N>,
    meter: Meter,
}

impl<N: Number> Registers<N> {
    /// So many registers, all 0.
    pub fn new(count: usize, watch: &Watch) -> Self {
        let zeros = vec![N::zero(); count];
        Registers { least: zeros.clone(), most: zeros, meter: Meter::new(watch) }
    }

    /// Adds to the two ends of a leaf's range.
    #[inline(always)]
    pub fn add(&mut self, leaf: Register, to_least: &N, to_most: &N) -> Result<()> {
        self.least[leaf] += to_least;
        self.most[leaf] += to_most;
        self.meter.count(to_most)
    }

    /// Puts a digit in, where the unknown was open.
    #[inline(always)]
    pub fn set(&mut self, shares: &[Share<N>], digit: u8) -> Result<()> {
        for Share { leaf, weight, open } in shares {
            let own = weight.times(&digit.into());
            self.add(*leaf, &(own.clone() - open.least.clone()), &(own - open.most.clone()))?;
        }
        Ok(())
    }

    /// Undoes `set`.
    #[inline(always)]
    pub fn reopen(&mut self, shares: &[Share<N>], digit: u8) -> Result<()> {
        for Share { leaf, weight, open } in shares {
            let own = weight.times(&digit.into());
            self.add(*leaf, &(open.least.clone() - own.clone()), &(open.most.clone() - own))?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn change(&mut self, shares: &[Share<N>], from: u8, to: u8) -> Result<()> {
        let steps = N::from(to) - N::from(from);
        for Share { leaf, weight, .. } in shares {
            let change = weight.times(&steps);
            self.add(*leaf, &change, &change)?;
        }
        Ok(())
    }

    /// The check's value with every leaf at its least.
    #[inline(always)]
    pub fn point(&mut self, check: &Check) -> Result<N> {
        if let Some([a, b]) = &check.products {
            let left = product(a, &self.least, &mut self.meter)?;
            return Ok(left - product(b, &self.least, &mut self.meter)?);
        }
        for &Operation { operator, inputs: [a, b], output } in &check.operations {
            self.least[output] = operator.apply(&self.least[a], &self.least[b]);
            self.meter.count(&self.least[a])?;
            self.meter.count(&self.least[output])?;
        }
        Ok(self.least[check.result].clone())
    }

    /// How the least and the most that the check can be compare with 0.
    #[inline(always)]
    fn signs(&mut self, check: &Check) -> Result<Interval<Ordering>> {
        let Registers { least, most, meter } = self;
        if let Some([a, b]) = &check.products {
            return Ok(Interval {
                least: product(a, least, meter)?.cmp(&product(b, most, meter)?),
                most: product(a, most, meter)?.cmp(&product(b, least, meter)?),
            });
        }
        for &Operation { operator, inputs: [a, b], output } in &check.operations {
            let first = Interval { least: &least[a], most: &most[a] };
            let second = Interval { least: &least[b], most: &most[b] };
            let range = operator.span(first, second);
            for value in [first.least, first.most, &range.least, &range.most] {
                meter.count(value)?;
            }
            least[output] = range.least;
            most[output] = range.most;
        }
        let zero = N::zero();
        Ok(Interval { least: least[check.result].cmp(&zero), most: most[check.result].cmp(&zero) })
    }

    #[inline(always)]
    fn may_hold(&mut self, check: &Check) -> Result<bool> {
        let Interval { least, most } = self.signs(check)?;
        Ok(match check.comparison {
            Comparison::Equal => least.is_le() && most.is_ge(),
            other => other.accepts(least) || other.accepts(most),
        })
    }

    /// Whether an inequality holds whichever digits the open unknowns take.
    #[inline(always)]
    pub fn must_hold(&mut self, check: &Check) -> Result<bool> {
        let Interval { least, most } = self.signs(check)?;
        let between = Ordering::Equal.clamp(least.min(most), most);
        Ok([least, between, most].into_iter().all(|sign| check.comparison.accepts(sign)))
    }

    #[inline(always)]
    pub fn passes(&mut self, check: &Check, test: &Test<N>) -> Result<bool> {
        Ok(match test {
            Test::Residue(modulus) => self.point(check)?.is_multiple_of(modulus),
            Test::Bounds => self.may_hold(check)?,
            Test::Exact => check.comparison.accepts(self.point(check)?.cmp(&N::zero())),
        })
    }

    /// Each of `tests` names one of `checks`.
    #[inline(always)]
    pub fn passes_all(&mut self, checks: &[Check], tests: &[(usize, Test<N>)]) -> Result<bool> {
        for (check, test) in tests {
            if !self.passes(&checks[*check], test)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[inline(always)]
fn product<N: Number>(factors: &[Register], values: &[N], meter: &mut Meter) -> Result<N> {
    let mut product = N::one();
    for &factor in factors {
        product = product.times(&values[factor]);
        meter.count(&product)?;
    }
    Ok(product)
}
