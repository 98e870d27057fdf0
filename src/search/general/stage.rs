//! A step of the plan in the form that a machine runs: on its number type, with digits as bit sets.

use num_bigint::BigInt;
use num_traits::Signed;

use super::CaseSearch;
use super::number::{Interval, Number};
use super::plan::{Step, Test};
use super::registers::{Registers, Share, Trial};
use crate::error::{Error, Result};
use crate::puzzle::{Digits, Unknown};
use crate::runtime::Watch;

/// The digits in use by each group of unknowns: key 0, key 1, letters with no key, and blanks.
pub(super) type UsedDigits = [Digits; 4];

const KEYLESS_LETTERS: usize = 2;
const BLANKS: usize = 3;

pub(super) struct Stage<N> {
    pub unknown: usize,
    domain: Digits,
    /// Its own group in `UsedDigits`.
    pub group: usize,
    /// All ones for each group whose digits it must not take.
    avoids: UsedDigits,
    pub shares: Vec<Share<N>>,
    /// A check, and the place value of the column that gives the digit.
    pub solve: Option<(usize, N)>,
    /// Checks, each with the test to put it to.
    pub trials: Vec<(usize, Trial<N>)>,
}

impl<N: Number> Stage<N> {
    pub fn new(search: &CaseSearch, step: &Step, shares: Vec<Share<N>>) -> Self {
        let unknown = &search.unknowns[step.unknown];
        let place = |column: usize| num_traits::pow(N::from(search.base as u8), column);
        let trial = |test: Test| match test {
            Test::Residue(columns) => Trial::Residue(place(columns)),
            Test::Bounds => Trial::Bounds,
            Test::Exact => Trial::Exact,
        };
        Stage {
            unknown: step.unknown,
            domain: unknown.domain(),
            group: group(unknown),
            avoids: avoided_groups(unknown, search.blanks_differ),
            shares,
            solve: step.solve.map(|at| (at.check, place(at.column))),
            trials: step.tests.iter().map(|&(check, test)| (check, trial(test))).collect(),
        }
    }

    /// The digits that the rules still allow its unknown.
    #[inline(always)]
    pub fn candidates(&self, used: &UsedDigits) -> Digits {
        let taken = used.iter().zip(self.avoids).fold(0, |all, (set, mask)| all | (set & mask));
        self.domain & !taken
    }
}

fn group(unknown: &Unknown) -> usize {
    match (unknown.key, unknown.letter) {
        (Some(key), _) => key,
        (None, Some(_)) => KEYLESS_LETTERS,
        (None, None) => BLANKS,
    }
}

fn avoided_groups(unknown: &Unknown, blanks_differ: bool) -> UsedDigits {
    let is_blank = group(unknown) == BLANKS;
    std::array::from_fn(|other| {
        let is_own_key = unknown.key == Some(other);
        let is_other_kind = is_blank != (other == BLANKS);
        if is_own_key || (blanks_differ && is_other_kind) { Digits::MAX } else { 0 }
    })
}

/// The stages in the plan's order, and the registers with every unknown open.
pub(super) fn lay_out<N: Number>(
    search: &CaseSearch,
    watch: &Watch,
) -> Result<(Vec<Stage<N>>, Registers<N>)> {
    let mut registers = Registers::new(search.program.len(), watch);
    let mut shares: Vec<Vec<Share<N>>> = search.unknowns.iter().map(|_| Vec::new()).collect();
    for (leaf, linear) in search.program.leaves() {
        let constant: N = narrow(linear.constant.clone())?;
        registers.add(leaf, &constant, &constant)?;
        for (&unknown, weight) in &linear.weights {
            let open = reach(weight, search.unknowns[unknown].domain())?;
            registers.add(leaf, &open.least, &open.most)?;
            shares[unknown].push(Share { leaf, weight: narrow(weight.clone())?, open });
        }
    }
    let mut stages = Vec::with_capacity(search.plan.steps.len());
    for step in &search.plan.steps {
        watch.check()?;
        stages.push(Stage::new(search, step, std::mem::take(&mut shares[step.unknown])));
    }
    Ok((stages, registers))
}

/// What `weight` times a digit of `domain` can be.
fn reach<N: Number>(weight: &BigInt, domain: Digits) -> Result<Interval<N>> {
    let at_lowest = narrow(weight * domain.trailing_zeros())?;
    let at_highest = narrow(weight * domain.ilog2())?;
    if weight.is_negative() {
        return Ok(Interval { least: at_highest, most: at_lowest });
    }
    Ok(Interval { least: at_lowest, most: at_highest })
}

fn narrow<N: Number>(value: BigInt) -> Result<N> {
    N::try_from(value).map_err(|_| Error::internal("a value is out of its range"))
}
