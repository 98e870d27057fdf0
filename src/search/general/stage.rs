//! A step of the plan in the form that a machine runs: on its number type, with digits as bit sets.

use num_bigint::BigInt;
use num_traits::Signed;

use super::CaseSearch;
use super::number::{Interval, Number};
use super::plan::{PlanStep, Test};
use super::registers::{Registers, Share};
use crate::error::{Error, Result};
use crate::puzzle::{Comparison, Digits, Unknown};
use crate::runtime::Watch;

/// The digits in use by each group of unknowns: key 0, key 1, letters with no key, and blanks.
pub(super) type UsedDigits = [Digits; 4];

/// The most solutions that are counted at a stroke. It keeps every count that can be waited for
/// within 53 bits, which any reader of JSON holds exactly.
const MOST_UNSEEN: u64 = 1 << 12;
/// The most unknowns that are counted at a stroke, so that their ways fit 64 bits.
const LONGEST_TAIL: usize = 12;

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
    pub tests: Vec<(usize, Test<N>)>,
    /// The checks that wait for later stages, if those are all inequalities and the later unknowns
    /// are all alike. Once these checks must hold, the solutions below can be counted unseen.
    pub inequalities: Option<Vec<usize>>,
}

impl<N: Number> Stage<N> {
    pub fn new(search: &CaseSearch, step: &PlanStep, shares: Vec<Share<N>>) -> Self {
        let unknown = &search.unknowns[step.unknown];
        let place = |column: usize| num_traits::pow(N::from(search.base as u8), column);
        let with_modulus = |test| match test {
            Test::Residue(columns) => Test::Residue(place(columns)),
            Test::Bounds => Test::Bounds,
            Test::Exact => Test::Exact,
        };
        Stage {
            unknown: step.unknown,
            domain: unknown.domain(),
            group: group(unknown),
            avoids: avoided_groups(unknown, search.blanks_differ),
            shares,
            solve: step.solve.map(|at| (at.check, place(at.column))),
            tests: step.tests.iter().map(|&(check, test)| (check, with_modulus(test))).collect(),
            inequalities: None,
        }
    }

    /// The digits that the rules still allow its unknown.
    #[inline(always)]
    pub fn candidates(&self, used: &UsedDigits) -> Digits {
        let taken = used.iter().zip(self.avoids).fold(0, |all, (set, mask)| all | (set & mask));
        self.domain & !taken
    }

    /// In how many ways so many unknowns like this one can take digits. `None` if in very many.
    #[inline]
    pub fn ways(&self, unknowns: usize, used: &UsedDigits) -> Option<u64> {
        let digits = u64::from(self.candidates(used).count_ones());
        let must_differ = self.avoids[self.group] != 0;
        let choices = |before| if must_differ { digits.saturating_sub(before) } else { digits };
        let ways: u64 = (0..unknowns as u64).map(choices).product();
        (ways <= MOST_UNSEEN).then_some(ways)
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
        let constant: N = converted(linear.constant.clone())?;
        registers.add(leaf, &constant, &constant)?;
        for (&unknown, weight) in &linear.weights {
            let open = reach(weight, search.unknowns[unknown].domain())?;
            registers.add(leaf, &open.least, &open.most)?;
            shares[unknown].push(Share { leaf, weight: converted(weight.clone())?, open });
        }
    }
    let mut stages = Vec::with_capacity(search.plan.steps.len());
    for step in &search.plan.steps {
        watch.check()?;
        stages.push(Stage::new(search, step, std::mem::take(&mut shares[step.unknown])));
    }
    note_inequalities(&mut stages, search);
    Ok((stages, registers))
}

fn note_inequalities<N>(stages: &mut [Stage<N>], search: &CaseSearch) {
    let Some(last) = stages.last().map(|last| (last.domain, last.group)) else { return };
    let mut waiting = Vec::new();
    for later in (1..stages.len()).rev().take(LONGEST_TAIL) {
        let Stage { domain, group, ref tests, .. } = stages[later];
        let completed = tests.iter().filter(|(_, test)| matches!(test, Test::Exact));
        waiting.extend(completed.map(|&(check, _)| check));
        let is_equation = |&one: &usize| search.program.checks[one].comparison == Comparison::Equal;
        if (domain, group) != last || waiting.iter().any(is_equation) {
            return;
        }
        stages[later - 1].inequalities = Some(waiting.clone());
    }
}

/// What `weight` times a digit of `domain` can be.
fn reach<N: Number>(weight: &BigInt, domain: Digits) -> Result<Interval<N>> {
    let at_lowest = converted(weight * domain.trailing_zeros())?;
    let at_highest = converted(weight * domain.ilog2())?;
    if weight.is_negative() {
        return Ok(Interval { least: at_highest, most: at_lowest });
    }
    Ok(Interval { least: at_lowest, most: at_highest })
}

fn converted<N: Number>(value: BigInt) -> Result<N> {
    N::try_from(value).map_err(|_| Error::internal("a value is out of its range"))
}
