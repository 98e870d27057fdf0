//! Backtracking for any puzzle: residues from the right, bounds from the left.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::Signed;

use super::compile::compile;
use super::number::Number;
use super::plan::{Plan, Test, plan};
use super::program::{Check, Program};
use super::registers::{Filter, Registers, Share};
use super::{Pace, Walk};
use crate::error::{Error, Result};
use crate::puzzle::{Digits, Model, Relation, Unknown};
use crate::runtime::Watch;

/// The search of one case of a puzzle, ready to run.
pub(crate) struct Search {
    base: u32,
    unknowns: Vec<Unknown>,
    blanks_differ: bool,
    pub(super) program: Program,
    pub(super) plan: Plan,
}

impl Search {
    pub(super) fn new(model: &Model, case: &[Relation], watch: &Watch) -> Result<Search> {
        let program = compile(model.relations.iter().chain(case), model.base, watch)?;
        let plan = plan(model, &program, watch)?;
        let Model { base, blanks_differ, .. } = *model;
        Ok(Search { base, unknowns: model.unknowns.clone(), blanks_differ, program, plan })
    }

    pub(super) fn forecast(&self) -> f64 {
        self.plan.widths.iter().copied().fold(0.0, f64::max)
    }

    fn start(&self) -> Result<Box<dyn Run>> {
        // Eight spare bits cover a modulus one column wider than any value, and differences of values.
        let bits = self.program.least.iter().chain(&self.program.most).map(BigInt::bits).max();
        Ok(match bits.unwrap_or(0) + 8 {
            ..=63 => Box::new(Machine::<i64>::new(self)?),
            64..=127 => Box::new(Machine::<i128>::new(self)?),
            _ => Box::new(Machine::<BigInt>::new(self)?),
        })
    }
}

trait Run {
    /// Goes on until it has passed `most` more solutions, and returns how many it passed.
    fn run(&mut self, most: u64, pace: &mut Pace) -> Result<u64>;

    fn digits(&self) -> Vec<u8>;
}

struct Level<N> {
    unknown: usize,
    domain: Digits,
    /// Which of the sets of used digits it joins, and masks for those it must stay out of.
    joins: usize,
    avoids: [Digits; 4],
    shares: Vec<Share<N>>,
    /// A check, and the place value of the column that gives the digit.
    solve: Option<(usize, N)>,
    filters: Vec<(usize, Filter<N>)>,
}

#[derive(Clone, Copy, Default)]
struct Frame {
    untried: Digits,
    digit: u8,
    /// The digits that the levels above have used: in each key, by other letters, by blanks.
    used: [Digits; 4],
}

struct Machine<N> {
    base: u32,
    checks: Vec<Check>,
    levels: Vec<Level<N>>,
    /// At `slope * base + start`, the digits `d` for which `start + slope * d` is a multiple of the base.
    roots: Vec<Digits>,
    registers: Registers<N>,
    /// One for each level that has a digit in the registers.
    frames: Vec<Frame>,
    /// The root has not been entered yet.
    fresh: bool,
    split: usize,
}

impl<N: Number> Machine<N> {
    fn new(search: &Search) -> Result<Self> {
        let Search { base, ref program, ref plan, .. } = *search;
        let narrow = |value: BigInt| {
            N::try_from(value).map_err(|_| Error::internal("a value is out of its range"))
        };
        let zeros = vec![N::zero(); program.sources.len()];
        let mut registers = Registers { least: zeros.clone(), most: zeros };
        let mut shares: Vec<Vec<Share<N>>> = search.unknowns.iter().map(|_| Vec::new()).collect();
        for (leaf, linear) in
            (0..program.sources.len()).filter_map(|index| Some((index, program.leaf(index)?)))
        {
            let constant = narrow(linear.constant.clone())?;
            (registers.least[leaf], registers.most[leaf]) = (constant.clone(), constant);
            for (&unknown, weight) in &linear.weights {
                let domain = search.unknowns[unknown].domain();
                let (low, high) =
                    (narrow(weight * domain.trailing_zeros())?, narrow(weight * domain.ilog2())?);
                let open = if weight.is_negative() { (high, low) } else { (low, high) };
                registers.least[leaf] += &open.0;
                registers.most[leaf] += &open.1;
                shares[unknown].push(Share { leaf, weight: narrow(weight.clone())?, open });
            }
        }
        let place = |column: usize| num_traits::pow(N::from(base as u8), column);
        let levels = plan.steps.iter().map(|step| {
            let unknown = &search.unknowns[step.unknown];
            let joins = unknown.key.unwrap_or(if unknown.letter.is_some() { 2 } else { 3 });
            let avoids = |set| {
                unknown.key == Some(set) || (search.blanks_differ && (set == 3) != (joins == 3))
            };
            let filter = |&(check, test): &(usize, Test)| match test {
                Test::Residue(columns) => (check, Filter::Residue(place(columns))),
                Test::Bounds => (check, Filter::Bounds),
                Test::Exact => (check, Filter::Exact),
            };
            Level {
                unknown: step.unknown,
                domain: unknown.domain(),
                joins,
                avoids: std::array::from_fn(|set| if avoids(set) { !0 } else { 0 }),
                shares: std::mem::take(&mut shares[step.unknown]),
                solve: step.solve.map(|(check, column)| (check, place(column))),
                filters: step.tests.iter().map(filter).collect(),
            }
        });
        let levels: Vec<Level<N>> = levels.collect();
        let mut roots = vec![0; (base * base) as usize];
        for (slope, digit) in itertools::iproduct!(0..base, 0..base) {
            roots[(slope * base + (base - slope * digit % base) % base) as usize] |= 1 << digit;
        }
        let holds = |&check: &usize| registers.passes(&program.checks[check], &Filter::Exact);
        let fresh = plan.constant_checks.iter().all(holds);
        // Deep enough for every thread to get many subtrees.
        let split = plan.widths.iter().position(|&width| width > 2.5).unwrap_or(0);
        let (checks, frames) = (program.checks.clone(), Vec::with_capacity(levels.len()));
        Ok(Machine { base, checks, levels, roots, registers, frames, fresh, split })
    }

    /// Opens the next level, unless it has no digit to try.
    #[inline]
    fn descend(&mut self, used: [Digits; 4]) {
        let level = &self.levels[self.frames.len()];
        let taken = used.iter().zip(level.avoids).fold(0, |all, (set, mask)| all | set & mask);
        let (mut untried, mut digit) = (level.domain & !taken, 0);
        self.registers.set(&level.shares, 0);
        if let Some((check, place)) = &level.solve {
            let (check, base) = (&self.checks[*check], N::from(self.base as u8));
            let column =
                |value: N| (value / place.clone()).mod_floor(&base).to_usize().unwrap_or(0);
            let start = self.registers.point(check);
            self.registers.change(&level.shares, 0, 1);
            let slope = column(self.registers.point(check) - start.clone());
            untried &= self.roots[slope * self.base as usize + column(start)];
            digit = 1;
        }
        self.frames.push(Frame { untried, digit, used });
    }
}

impl<N: Number> Run for Machine<N> {
    fn run(&mut self, most: u64, pace: &mut Pace) -> Result<u64> {
        if std::mem::take(&mut self.fresh) {
            if self.levels.is_empty() {
                return Ok(pace.claim().into());
            }
            self.descend([0; 4]);
        }
        let mut found = 0;
        while let Some(depth) = self.frames.len().checked_sub(1) {
            let (frame, level) = (&mut self.frames[depth], &self.levels[depth]);
            if frame.untried == 0 {
                self.registers.reopen(&level.shares, frame.digit);
                self.frames.pop();
                continue;
            }
            pace.visit(1, N::POLL)?;
            let digit = frame.untried.trailing_zeros() as u8;
            frame.untried &= frame.untried - 1;
            self.registers.change(&level.shares, std::mem::replace(&mut frame.digit, digit), digit);
            let passes = |(check, filter): &(usize, Filter<N>)| {
                self.registers.passes(&self.checks[*check], filter)
            };
            if !level.filters.iter().all(passes) || (depth == self.split && !pace.claim()) {
                continue;
            }
            if depth + 1 < self.levels.len() {
                let mut used = frame.used;
                used[level.joins] |= 1 << digit;
                self.descend(used);
                continue;
            }
            found += 1;
            if found == most {
                break;
            }
        }
        Ok(found)
    }

    fn digits(&self) -> Vec<u8> {
        let mut digits = vec![0; self.levels.len()];
        self.levels
            .iter()
            .zip(&self.frames)
            .for_each(|(level, frame)| digits[level.unknown] = frame.digit);
        digits
    }
}

/// Runs the cases in turn. A solution belongs to the first case that it satisfies.
pub(super) struct Cases {
    searches: Arc<[Search]>,
    index: usize,
    running: Option<Box<dyn Run>>,
    pace: Pace,
}

impl Cases {
    pub fn new(searches: Arc<[Search]>, pace: Pace) -> Self {
        Cases { searches, index: 0, running: None, pace }
    }

    /// Runs the current case for at most `most` solutions. `None` when no case is left.
    fn run(&mut self, most: u64) -> Result<Option<u64>> {
        let Some(search) = self.searches.get(self.index) else { return Ok(None) };
        let running = match &mut self.running {
            Some(running) => running,
            empty => empty.insert(search.start()?),
        };
        let found = running.run(most, &mut self.pace)?;
        if found < most {
            (self.index, self.running) = (self.index + 1, None);
        }
        Ok(Some(found))
    }
}

impl Walk for Cases {
    fn advance(&mut self) -> Result<bool> {
        while let Some(found) = self.run(1)? {
            let seen = |earlier: &Search| earlier.program.accepts(&self.digits());
            if found == 1 && !self.searches[..self.index].iter().any(seen) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn digits(&self) -> Vec<u8> {
        self.running.as_ref().map(|running| running.digits()).unwrap_or_default()
    }

    fn count(&mut self) -> Result<u64> {
        // Only the first case can be counted without looking at its solutions.
        let mut count = if self.index == 0 { self.run(u64::MAX)?.unwrap_or(0) } else { 0 };
        while self.advance()? {
            count += 1;
        }
        Ok(count)
    }

    fn nodes(&self) -> u64 {
        self.pace.nodes
    }
}
