//! Fixes the order of the unknowns for the general search, and what to test after each.
//!
//! Once the unknowns of its lowest `k` columns are set, an equation must hold modulo `base^k`, and
//! each such column cuts the search by a factor of about `base`. The plan greedily takes the columns
//! that let the search grow least. Bounds are tested when a word's leading open digit is set.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::program::{Check, Operator, Program, Register};
use crate::error::Result;
use crate::puzzle::{Comparison, Model};
use crate::runtime::Watch;

/// What a check's widest level, and its unknowns' use in other checks, count for beside its final
/// growth. Both were tuned on published skeletons and worked layouts.
const PEAK_SHARE: f64 = 0.3;
const INFLUENCE_SHARE: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(super) enum Test {
    /// The check holds modulo `base` to this power.
    Residue(usize),
    Bounds,
    Exact,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Step {
    pub unknown: usize,
    /// A check and column that are linear in this unknown and wait only for it, so that its
    /// digit can be solved for.
    pub solve: Option<(usize, usize)>,
    pub tests: Vec<(usize, Test)>,
}

pub(super) struct Plan {
    pub steps: Vec<Step>,
    /// Checks that have no unknowns.
    pub constant_checks: Vec<usize>,
    /// The expected number of nodes after each step, as a power of ten. Bounds are not counted.
    pub widths: Vec<f64>,
}

/// How an unknown enters a check.
#[derive(Clone, Copy)]
struct Use {
    unknown: usize,
    /// The lowest column that it affects.
    column: usize,
    is_linear: bool,
}

struct Open {
    /// The unknowns that are not yet placed, by rising column.
    uses: Vec<Use>,
    /// For an equation, how many columns it has. Else 0.
    columns: usize,
}

impl Open {
    /// How many columns are settled if the first `placed` uses are.
    fn settled(&self, placed: usize) -> usize {
        self.uses.get(placed).map_or(self.columns, |next| next.column.min(self.columns))
    }
}

/// Columns beyond this add nothing to the forecast, and their moduli would be slow to divide by.
const MOST_COLUMNS: usize = 4096;

fn trailing_zeros(weight: &BigInt, base: u32) -> usize {
    let low = weight.magnitude()
        % num_bigint::BigUint::from(base).pow(MOST_COLUMNS.min(weight.bits() as usize) as u32);
    if low.is_zero() {
        MOST_COLUMNS
    } else {
        low.to_radix_le(base).iter().take_while(|&&digit| digit == 0).count()
    }
}

fn open(check: &Check, program: &Program, base: u32) -> Open {
    // How often each register is a factor of the result, where `MANY` also marks lost residues.
    const MANY: usize = usize::MAX;
    let mut opaque: HashMap<Register, bool> = HashMap::new();
    for operation in check.operations.iter().rev() {
        let lost =
            !operation.operator.keeps_residues() || opaque.get(&operation.output) == Some(&true);
        operation.inputs.iter().for_each(|&input| *opaque.entry(input).or_default() |= lost);
    }
    let mut columns = BTreeMap::new();
    let mut degrees: HashMap<Register, BTreeMap<usize, usize>> = HashMap::new();
    for (register, leaf) in
        check.leaves.iter().filter_map(|&leaf| Some((leaf, program.leaf(leaf)?)))
    {
        for (&unknown, weight) in &leaf.weights {
            let column =
                if opaque.get(&register) == Some(&true) { 0 } else { trailing_zeros(weight, base) };
            columns
                .entry(unknown)
                .and_modify(|lowest: &mut usize| *lowest = column.min(*lowest))
                .or_insert(column);
        }
        degrees.insert(register, leaf.weights.keys().map(|&unknown| (unknown, 1)).collect());
    }
    for operation in &check.operations {
        let [mut all, other] = operation.inputs.map(|input| degrees[&input].clone());
        for (unknown, degree) in other {
            let own = all.entry(unknown).or_default();
            *own = if operation.operator == Operator::Multiply {
                own.saturating_add(degree)
            } else {
                degree.max(*own)
            };
        }
        if !operation.operator.keeps_residues() {
            all.values_mut().for_each(|degree| *degree = MANY);
        }
        degrees.insert(operation.output, all);
    }
    // Above the lowest column, the square of a place value is beyond the modulus.
    let uses = columns.into_iter().map(|(unknown, column)| Use {
        unknown,
        column,
        is_linear: column > 0 || degrees[&check.result][&unknown] == 1,
    });
    let largest = program.least[check.result].abs().max(program.most[check.result].abs());
    let columns = (largest.bits() as f64 / f64::from(base).log2()).round().max(1.0) as usize;
    let columns = if check.comparison == Comparison::Equal { columns.min(MOST_COLUMNS) } else { 0 };
    Open { uses: uses.sorted_by_key(|one| one.column).collect(), columns }
}

struct Planner<'a> {
    model: &'a Model,
    program: &'a Program,
    checks: Vec<Open>,
    /// For each unknown, the checks that it is in.
    checks_of: Vec<Vec<usize>>,
    /// For each register that is a leaf, the unknowns that are not yet placed, heaviest last.
    heaviest: Vec<Vec<usize>>,
    /// For each unknown, its largest share of a leaf's range.
    share: Vec<f64>,
    placed: Vec<bool>,
    taken: [u32; 2],
    plan: Plan,
}

pub(super) fn plan(model: &Model, program: &Program, watch: &Watch) -> Result<Plan> {
    let count = model.unknowns.len();
    let checks: Vec<Open> = program
        .checks
        .iter()
        .map(|check| watch.check().map(|()| open(check, program, model.base)))
        .try_collect()?;
    let (mut checks_of, mut heaviest, mut share) =
        (vec![Vec::new(); count], vec![Vec::new(); program.sources.len()], vec![f64::MIN; count]);
    for (index, check) in checks.iter().enumerate() {
        check.uses.iter().for_each(|one| checks_of[one.unknown].push(index));
    }
    for (register, leaf) in
        (0..program.sources.len()).filter_map(|index| Some((index, program.leaf(index)?)))
    {
        let order =
            leaf.weights.iter().sorted_by_key(|(_, weight)| weight.magnitude()).collect_vec();
        for (&unknown, weight) in &leaf.weights {
            share[unknown] =
                share[unknown].max(weight.bits() as f64 - order[order.len() - 1].1.bits() as f64);
        }
        heaviest[register] = order.into_iter().map(|(&unknown, _)| unknown).collect();
    }
    let constant_checks = checks.iter().positions(|check| check.uses.is_empty()).collect();
    let plan = Plan { steps: Vec::new(), constant_checks, widths: Vec::new() };
    let placed = vec![false; count];
    let mut planner =
        Planner { model, program, checks, checks_of, heaviest, share, placed, taken: [0; 2], plan };
    for unknown in (0..count).filter(|&unknown| model.unknowns[unknown].domain().is_power_of_two())
    {
        watch.check()?;
        planner.place(unknown);
    }
    while planner.plan.steps.len() < count {
        for unknown in planner.next_group() {
            watch.check()?;
            planner.place(unknown);
        }
    }
    Ok(planner.plan)
}

impl Planner<'_> {
    /// How many digits an unknown can still take, as a power of ten.
    fn growth(&self, unknown: usize) -> f64 {
        let unknown = &self.model.unknowns[unknown];
        let free = unknown.key.map_or(self.model.base, |key| self.model.base - self.taken[key]);
        f64::from(unknown.domain().count_ones().min(free).max(1)).log10()
    }

    /// How much setting an unknown tells the other checks.
    fn influence(&self, unknown: usize) -> f64 {
        let binds_blanks =
            self.model.blanks_differ && self.model.unknowns[unknown].letter.is_some();
        (self.checks_of[unknown].len() + if binds_blanks { 8 } else { 0 }) as f64
    }

    /// The unknowns to place next, in order.
    fn next_group(&self) -> Vec<usize> {
        let column_gain = f64::from(self.model.base).log10();
        let mut best: Option<(f64, &[Use])> = None;
        for check in self.checks.iter().filter(|check| check.columns > 0 && !check.uses.is_empty())
        {
            let group =
                &check.uses[..check.uses.partition_point(|one| one.column == check.uses[0].column)];
            let influence = group.iter().map(|one| self.influence(one.unknown)).fold(0.0, f64::max);
            let (mut cost, mut peak, mut least) = (0.0, 0.0, f64::MAX);
            for (index, one) in check.uses.iter().enumerate().take(64) {
                cost += self.growth(one.unknown);
                let net = cost - (check.settled(index + 1) - check.settled(0)) as f64 * column_gain;
                if index + 1 >= group.len().min(64)
                    && check
                        .uses
                        .get(index + 1)
                        .is_none_or(|next| next.column > one.column || index == 63)
                {
                    peak = net.max(peak);
                    least = least.min(net + PEAK_SHARE * peak);
                }
            }
            let score = least - INFLUENCE_SHARE * influence.ln();
            if best.is_none_or(|(known, _)| score < known) {
                best = Some((score, group));
            }
        }
        let worth = |unknown: usize| (self.influence(unknown), self.share[unknown]);
        let by_worth = |a: &usize, b: &usize| {
            worth(*b).partial_cmp(&worth(*a)).unwrap_or(std::cmp::Ordering::Equal)
        };
        let Some((_, group)) = best else {
            return (0..self.placed.len())
                .filter(|&unknown| !self.placed[unknown])
                .sorted_by(by_worth)
                .collect();
        };
        // The last of the group is solved for, so it should be a linear one.
        let mut order =
            group.iter().sorted_by(|a, b| by_worth(&a.unknown, &b.unknown)).collect_vec();
        if let Some(linear) = order.iter().rposition(|one| one.is_linear) {
            order[linear..].rotate_left(1);
        }
        order.into_iter().map(|one| one.unknown).collect()
    }

    fn place(&mut self, unknown: usize) {
        let mut step = Step { unknown, ..Step::default() };
        let mut width = self.plan.widths.last().copied().unwrap_or(0.0) + self.growth(unknown);
        let is_heaviest = |leaf: &Register| self.heaviest[*leaf].last() == Some(&unknown);
        let mut bounds = Vec::new();
        for &index in &self.checks_of[unknown] {
            let check = &mut self.checks[index];
            let Some(position) = check.uses.iter().position(|one| one.unknown == unknown) else {
                continue;
            };
            let (mut before, own) = (check.settled(0), check.uses.remove(position));
            let after = check.settled(0);
            width -= (after - before) as f64 * f64::from(self.model.base).log10();
            if after > before && own.is_linear && step.solve.is_none() {
                step.solve = Some((index, before));
                before += 1;
            }
            if check.uses.is_empty() {
                step.tests.push((index, Test::Exact));
                continue;
            }
            step.tests.extend((after > before).then_some((index, Test::Residue(after))));
            bounds.extend(
                self.program.checks[index]
                    .leaves
                    .iter()
                    .any(is_heaviest)
                    .then_some((index, Test::Bounds)),
            );
        }
        step.tests.append(&mut bounds);
        self.placed[unknown] = true;
        for &leaf in
            self.checks_of[unknown].iter().flat_map(|&index| &self.program.checks[index].leaves)
        {
            while self.heaviest[leaf].pop_if(|last| self.placed[*last]).is_some() {}
        }
        if let Some(key) = self.model.unknowns[unknown].key {
            self.taken[key] += 1;
        }
        self.plan.steps.push(step);
        self.plan.widths.push(width.max(0.0));
    }
}
