//! Fixes the order of the unknowns for the general search, and what to test after each.
//!
//! Once the unknowns of its lowest `k` columns are set, an equation must hold modulo `base^k`, and
//! each such column cuts the search by a factor of about `base`. The plan greedily takes the columns
//! that let the search grow least. Bounds are tested when a word's leading open digit is set.

mod choice;
mod columns;

use itertools::Itertools;

use super::program::{Program, Register};
use crate::error::Result;
use crate::puzzle::Model;
use crate::runtime::Watch;
use columns::OpenCheck;

/// What is asked of a check.
#[derive(Clone, Copy, Debug)]
pub(super) enum Test<M> {
    /// It holds in its low columns. A plan has their number, and a machine has their modulus.
    Residue(M),
    Bounds,
    Exact,
}

/// One column of one check.
#[derive(Clone, Copy, Debug)]
pub(super) struct CheckColumn {
    pub check: usize,
    pub column: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PlanStep {
    pub unknown: usize,
    /// A column that is linear in this unknown and waits only for it, so that its digit can be
    /// solved for.
    pub solve: Option<CheckColumn>,
    /// Checks, each with the test to put it to.
    pub tests: Vec<(usize, Test<usize>)>,
}

pub(super) struct Plan {
    pub steps: Vec<PlanStep>,
    /// Checks that have no unknowns.
    pub constant_checks: Vec<usize>,
    /// The expected number of nodes after each step, as a power of ten. Bounds are not counted.
    pub widths: Vec<f64>,
}

/// A search no wider than ten to this power is over before a second plan could be made.
const NARROW: f64 = 4.0;
/// By how much, as a power of ten, the second plan must be narrower, since forecasts are rough.
const CLEAR_GAIN: f64 = 0.5;

impl Plan {
    /// The expected number of nodes at the widest level, as a power of ten.
    pub fn widest(&self) -> f64 {
        self.widths.iter().copied().fold(0.0, f64::max)
    }
}

/// How the planner moves among the equations.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Habit {
    /// Any column that is cheapest now, which suits equations that share many letters.
    Roaming,
    /// One equation to its end, which suits skeletons: they say little until a row is whole.
    Steady,
}

pub(super) fn plan(model: &Model, program: &Program, watch: &Watch) -> Result<Plan> {
    let roaming = plan_by(Habit::Roaming, model, program, watch)?;
    let has_blanks = model.unknowns.iter().any(|unknown| unknown.letter.is_none());
    if roaming.widest() <= NARROW || program.checks.len() == 1 || !has_blanks {
        return Ok(roaming);
    }
    let steady = plan_by(Habit::Steady, model, program, watch)?;
    Ok(if steady.widest() + CLEAR_GAIN < roaming.widest() { steady } else { roaming })
}

fn plan_by(habit: Habit, model: &Model, program: &Program, watch: &Watch) -> Result<Plan> {
    let mut planner = Planner::new(model, program, watch)?;
    // An unknown with one possible digit costs nothing, so it goes first.
    let mut group = model.unknowns.iter().positions(|one| one.domain().is_power_of_two()).collect();
    let mut equation: Option<usize> = None;
    loop {
        planner.place_all(group, watch)?;
        if planner.plan.steps.len() == model.unknowns.len() {
            return Ok(planner.plan);
        }
        let unfinished = equation.filter(|&index| !planner.checks[index].uses.is_empty());
        let kept = unfinished.filter(|_| habit == Habit::Steady);
        equation = kept.or_else(|| planner.cheapest_equation(habit));
        group = planner.next_group(equation);
    }
}

struct Planner<'a> {
    model: &'a Model,
    program: &'a Program,
    checks: Vec<OpenCheck>,
    /// For each unknown, the checks that it is in.
    checks_of: Vec<Vec<usize>>,
    /// For each register that is a leaf, its unknowns by rising weight. The last is not yet placed.
    by_weight: Vec<Vec<usize>>,
    /// For each unknown, the fewest bits by which its weight falls short of the heaviest in a leaf.
    bits_from_top: Vec<u64>,
    placed: Vec<bool>,
    placed_of_key: [u32; 2],
    plan: Plan,
}

impl<'a> Planner<'a> {
    fn new(model: &'a Model, program: &'a Program, watch: &Watch) -> Result<Self> {
        let count = model.unknowns.len();
        let mut planner = Planner {
            model,
            program,
            checks: Vec::new(),
            checks_of: vec![Vec::new(); count],
            by_weight: vec![Vec::new(); program.len()],
            bits_from_top: vec![u64::MAX; count],
            placed: vec![false; count],
            placed_of_key: [0; 2],
            plan: Plan { steps: Vec::new(), constant_checks: Vec::new(), widths: Vec::new() },
        };
        for check in &program.checks {
            watch.check()?;
            planner.add_check(OpenCheck::new(check, program, model.base, watch)?);
        }
        planner.rank_weights();
        Ok(planner)
    }

    fn add_check(&mut self, check: OpenCheck) {
        let index = self.checks.len();
        if check.uses.is_empty() {
            self.plan.constant_checks.push(index);
        }
        for one in &check.uses {
            self.checks_of[one.unknown].push(index);
        }
        self.checks.push(check);
    }

    fn rank_weights(&mut self) {
        for (register, leaf) in self.program.leaves() {
            let top = leaf.weights.values().map(|weight| weight.bits()).max().unwrap_or(0);
            let rising = leaf.weights.iter().sorted_by_key(|(_, weight)| weight.magnitude());
            for (&unknown, weight) in rising {
                self.by_weight[register].push(unknown);
                self.bits_from_top[unknown] = self.bits_from_top[unknown].min(top - weight.bits());
            }
        }
    }

    fn place_all(&mut self, group: Vec<usize>, watch: &Watch) -> Result<()> {
        for unknown in group {
            watch.check()?;
            self.add_step(unknown);
            self.mark_placed(unknown);
        }
        Ok(())
    }

    /// Takes an unknown out of its checks, and plans the tests that this makes possible.
    fn add_step(&mut self, unknown: usize) {
        let mut step = PlanStep { unknown, ..PlanStep::default() };
        let mut width = self.plan.widths.last().copied().unwrap_or(0.0) + self.growth(unknown);
        let mut bounds_tests = Vec::new();
        for &index in &self.checks_of[unknown] {
            let check = &mut self.checks[index];
            let mut tested = check.settled(0);
            let Some(own) = check.take(unknown) else { continue };
            let settled = check.settled(0);
            let is_complete = check.uses.is_empty();
            let most_gain = check.values;
            width -= self.gain(settled - tested).min(most_gain);
            if settled > tested && own.is_linear && step.solve.is_none() {
                step.solve = Some(CheckColumn { check: index, column: tested });
                tested += 1;
            }
            if is_complete {
                step.tests.push((index, Test::Exact));
                continue;
            }
            if settled > tested {
                step.tests.push((index, Test::Residue(settled)));
            }
            if self.leads_a_leaf(unknown, &self.program.checks[index].leaves) {
                bounds_tests.push((index, Test::Bounds));
            }
        }
        step.tests.append(&mut bounds_tests);
        self.plan.steps.push(step);
        self.plan.widths.push(width.max(0.0));
    }

    /// Whether an unknown is the heaviest open one of any of these leaves.
    fn leads_a_leaf(&self, unknown: usize, leaves: &[Register]) -> bool {
        leaves.iter().any(|&leaf| self.by_weight[leaf].last() == Some(&unknown))
    }

    fn mark_placed(&mut self, unknown: usize) {
        self.placed[unknown] = true;
        if let Some(key) = self.model.unknowns[unknown].key {
            self.placed_of_key[key] += 1;
        }
        for &check in &self.checks_of[unknown] {
            for &leaf in &self.program.checks[check].leaves {
                let rising = &mut self.by_weight[leaf];
                while rising.last().is_some_and(|&heaviest| self.placed[heaviest]) {
                    rising.pop();
                }
            }
        }
    }
}
