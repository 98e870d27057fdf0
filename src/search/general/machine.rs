//! The depth-first walk of the general search, with an explicit stack.
//!
//! Invariant: the registers hold the digit of every frame, and all later unknowns are open.

use super::CaseSearch;
use super::number::Number;
use super::plan::Test;
use super::program::Check;
use super::registers::Registers;
use super::stage::{Stage, UsedDigits, lay_out};
use crate::error::Result;
use crate::puzzle::Digits;
use crate::runtime::Watch;
use crate::search::Pace;

/// Threads share out the first level that is wider than ten to this power, so each gets many subtrees.
const SPLIT_WIDTH: f64 = 2.5;
/// About how many operations on machine integers may pass between two polls of the watch.
const OPERATIONS_PER_POLL: usize = 1 << 17;
const MOST_NODES_PER_POLL: usize = 1 << 10;

/// A machine, whatever its number type.
pub(super) trait AnyMachine: Send {
    /// Moves to the next solution, and writes it into `digits`. False if there is none.
    fn advance(&mut self, digits: &mut Vec<u8>, pace: &mut Pace) -> Result<bool>;

    /// Adds the solutions not yet visited to `total`.
    fn count(&mut self, total: &mut u64, pace: &mut Pace) -> Result<()>;
}

#[derive(Clone, Copy)]
struct Frame {
    untried: Digits,
    digit: u8,
    /// By the frames above.
    used: UsedDigits,
}

pub(super) struct Machine<N> {
    base: u32,
    checks: Vec<Check>,
    stages: Vec<Stage<N>>,
    congruences: Congruences,
    registers: Registers<N>,
    /// One for each stage that has a digit in the registers.
    frames: Vec<Frame>,
    root_is_pending: bool,
    /// The depth whose nodes are shared out among threads.
    split_depth: usize,
    nodes_per_poll: u64,
}

impl<N: Number> Machine<N> {
    pub fn new(search: &CaseSearch, watch: &Watch) -> Result<Self> {
        let CaseSearch { program, plan, .. } = search;
        let (stages, mut registers) = lay_out(search, watch)?;
        let mut root_is_pending = true;
        for &check in &plan.constant_checks {
            root_is_pending &= registers.passes(&program.checks[check], &Test::Exact)?;
        }
        let operations: usize = program.checks.iter().map(Check::size).sum();
        let nodes_per_poll = OPERATIONS_PER_POLL / operations.max(1);
        Ok(Machine {
            base: search.base,
            checks: program.checks.clone(),
            frames: Vec::with_capacity(stages.len()),
            stages,
            congruences: Congruences::new(search.base as usize),
            registers,
            root_is_pending,
            split_depth: plan.widths.iter().position(|&width| width > SPLIT_WIDTH).unwrap_or(0),
            nodes_per_poll: nodes_per_poll.clamp(1, MOST_NODES_PER_POLL) as u64,
        })
    }

    /// Pushes a frame for the next stage.
    #[inline(always)]
    fn descend(&mut self, used: UsedDigits) -> Result<()> {
        let stage = &self.stages[self.frames.len()];
        let mut frame = Frame { untried: stage.candidates(&used), digit: 0, used };
        self.registers.set(&stage.shares, 0)?;
        if let Some((check, place)) = &stage.solve {
            // The column is linear in the digit, so its values at 0 and 1 give all the others.
            let check = &self.checks[*check];
            let at_zero = self.registers.point(check)?;
            self.registers.change(&stage.shares, 0, 1)?;
            frame.digit = 1;
            let at_one = self.registers.point(check)?;
            let slope = column_digit(at_one - at_zero.clone(), place, self.base);
            let start = column_digit(at_zero, place, self.base);
            frame.untried &= self.congruences.solutions(slope, start);
        }
        self.frames.push(frame);
        Ok(())
    }

    /// The number of solutions below the node at `depth`, if that is plain without visiting them.
    #[inline(always)]
    fn count_unseen(&mut self, depth: usize, used: &UsedDigits) -> Result<Option<u64>> {
        let Some(inequalities) = &self.stages[depth].inequalities else { return Ok(None) };
        // Above the split, every thread would count them.
        if depth < self.split_depth {
            return Ok(None);
        }
        for &check in inequalities {
            if !self.registers.must_hold(&self.checks[check])? {
                return Ok(None);
            }
        }
        Ok(self.stages[depth + 1].ways(self.stages.len() - depth - 1, used))
    }

    /// Goes on to the next solution, and returns whether there was one. Given a `total`, it counts
    /// solutions there and does not stop at them.
    fn run(&mut self, mut total: Option<&mut u64>, pace: &mut Pace) -> Result<bool> {
        if self.root_is_pending {
            self.root_is_pending = false;
            if self.stages.is_empty() {
                return Ok(pace.claim());
            }
            self.descend(UsedDigits::default())?;
        }
        while let Some(depth) = self.frames.len().checked_sub(1) {
            let frame = &mut self.frames[depth];
            let stage = &self.stages[depth];
            if frame.untried == 0 {
                self.registers.reopen(&stage.shares, frame.digit)?;
                self.frames.pop();
                continue;
            }
            pace.visit(1, self.nodes_per_poll)?;
            let digit = frame.untried.trailing_zeros() as u8;
            frame.untried &= frame.untried - 1;
            self.registers.change(&stage.shares, frame.digit, digit)?;
            frame.digit = digit;
            if !self.registers.passes_all(&self.checks, &stage.tests)? {
                continue;
            }
            if depth == self.split_depth && !pace.claim() {
                continue;
            }
            if depth + 1 < self.stages.len() {
                let mut used = frame.used;
                used[stage.group] |= 1 << digit;
                if let Some(total) = &mut total
                    && let Some(unseen) = self.count_unseen(depth, &used)?
                {
                    **total += unseen;
                } else {
                    self.descend(used)?;
                }
                continue;
            }
            match &mut total {
                Some(total) => **total += 1,
                None => return Ok(true),
            }
        }
        Ok(false)
    }
}

impl<N: Number> AnyMachine for Machine<N> {
    fn advance(&mut self, digits: &mut Vec<u8>, pace: &mut Pace) -> Result<bool> {
        let is_found = self.run(None, pace)?;
        digits.resize(self.stages.len(), 0);
        for (stage, frame) in self.stages.iter().zip(&self.frames) {
            digits[stage.unknown] = frame.digit;
        }
        Ok(is_found)
    }

    fn count(&mut self, total: &mut u64, pace: &mut Pace) -> Result<()> {
        // A puzzle with no unknowns has its one solution at the root.
        *total += u64::from(self.run(Some(total), pace)?);
        Ok(())
    }
}

/// The digit of `value` in the column with this place value, which must divide it.
#[inline(always)]
fn column_digit<N: Number>(value: N, place: &N, base: u32) -> usize {
    let shifted = value / place.clone();
    shifted.mod_floor(&N::from(base as u8)).to_usize().unwrap_or(0)
}

/// A table of the digits `d` for which `start + slope * d` is a multiple of the base.
struct Congruences {
    base: usize,
    table: Vec<Digits>,
}

impl Congruences {
    fn new(base: usize) -> Self {
        let mut table = vec![0; base * base];
        for slope in 0..base {
            for digit in 0..base {
                let start = (base - slope * digit % base) % base;
                table[slope * base + start] |= 1 << digit;
            }
        }
        Congruences { base, table }
    }

    #[inline(always)]
    fn solutions(&self, slope: usize, start: usize) -> Digits {
        self.table[slope * self.base + start]
    }
}
