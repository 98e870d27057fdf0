//! The tuned search for plain sums: `Σ weight * digit = target`, with all digits different.
//!
//! Letters are taken from the outside of the sorted weights inwards, so that those still open are
//! always a tight cluster, and a node survives only if they can reach what is left of the target.
//! A block of nodes is expanded at a time, a level at a time, with no branch on the outcome: a
//! depth-first search would spend most of its time on mispredictions.

use std::cell::Cell as Slot;

use super::bounds::{Bounds, Computed, Table};
use super::{Pace, Walk};
use crate::error::Result;
use crate::puzzle::{Cell, Digits, Model, all_digits};

/// The total of `|weight| * base` stays below this, so no sum here overflows, even with
/// `UNREACHABLE` added to it.
const ROOM: u128 = 1 << 59;
pub(super) const UNREACHABLE: i64 = 1 << 61;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Term {
    pub weight: i64,
    pub may_be_zero: bool,
    /// Its index among the digits of a solution.
    pub letter: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Equation {
    base: u32,
    /// In the order of the search.
    terms: Vec<Term>,
    target: i64,
    free: Digits,
    /// The digits of the letters that are given; the search fills in the others.
    start: Vec<u8>,
}

impl Equation {
    /// Whether so many words of this length are small enough for this search.
    pub fn fits(base: u32, words: usize, longest: usize) -> bool {
        let bound = u128::from(base).checked_pow(longest as u32 + 1);
        bound
            .and_then(|bound| bound.checked_mul(2 * words as u128))
            .is_some_and(|bound| bound < ROOM * u128::from(base - 1))
    }

    /// `None` unless the puzzle is a sum of words of one key that fits machine integers.
    pub(super) fn from_model(model: &Model) -> Option<Equation> {
        let (base, letters) = (model.base, model.unknowns.len());
        if model.unknowns.iter().any(|unknown| unknown.key != Some(0)) {
            return None;
        }
        // Wrapping is harmless: the result is used only if `fits` proves that none happened.
        let (mut weights, mut target, mut words, mut longest) = ([0i64; 36], 0i64, 0, 0);
        let is_sum = model.as_sum(|mut place, word| {
            (words, longest) = (words + 1, word.len().max(longest));
            for cell in word.iter().rev() {
                match *cell {
                    Cell::Digit(digit) => {
                        target = target.wrapping_sub(place.wrapping_mul(digit.into()))
                    }
                    Cell::Unknown(index) => {
                        weights[usize::from(index)] =
                            weights[usize::from(index)].wrapping_add(place);
                    }
                }
                place = place.wrapping_mul(base.into());
            }
        });
        if !is_sum || !Self::fits(base, words, longest) {
            return None;
        }
        let (mut free, mut start, mut terms) =
            (all_digits(base), vec![0; letters], Vec::with_capacity(letters + 1));
        for (letter, unknown) in model.unknowns.iter().enumerate() {
            let (domain, weight) = (unknown.domain(), weights[letter]);
            if !domain.is_power_of_two() {
                terms.push(Term { weight, may_be_zero: domain & 1 == 1, letter });
                continue;
            }
            // Two letters that need the same digit are left to the general search.
            (free & domain != 0).then_some(())?;
            (free, start[letter]) = (free ^ domain, domain.trailing_zeros() as u8);
            target -= weight * i64::from(start[letter]);
        }
        let mut equation = Equation { base, terms, target, free, start };
        equation.arrange();
        Some(equation)
    }

    /// Makes this the equation in which `terms` add up to zero. There must be no more of them
    /// than digits, and they must come from words that `fits` accepts.
    pub fn set(&mut self, base: u32, terms: impl Iterator<Item = Term>) {
        (self.base, self.target, self.free) = (base, 0, all_digits(base));
        self.terms.clear();
        self.terms.extend(terms);
        self.start.resize(self.terms.len(), 0);
        self.arrange();
    }

    /// Puts the terms in search order. Each is then the heaviest or the lightest of those from it
    /// on, counting the digits that go unused as letters of weight 0; the bounds rely on this.
    fn arrange(&mut self) {
        let mut spare = self.free.count_ones() as usize - self.terms.len();
        if spare == 1 {
            // As a letter of its own, the one unused digit need not wait until the end.
            self.terms.push(Term { weight: 0, may_be_zero: true, letter: usize::MAX });
            spare = 0;
        }
        self.terms.sort_unstable_by_key(|term| -term.weight);
        let mut total: i64 = self.terms.iter().map(|term| term.weight).sum();
        for first in 0..self.terms.len() {
            let open = &mut self.terms[first..];
            let (heaviest, lightest) = (open[0].weight, open[open.len() - 1].weight);
            let mean = total / (open.len() + spare) as i64;
            let light_stands_out = mean - lightest > heaviest - mean;
            if (light_stands_out && (spare == 0 || lightest <= 0)) || (spare > 0 && heaviest < 0) {
                open.rotate_right(1);
            }
            total -= open[0].weight;
        }
    }
}

/// Nodes in a block. All levels together stay within the first-level cache.
const BLOCK: usize = 256;
const PARENT_SHIFT: u32 = 48;
const DIGIT_BITS: u64 = (1 << PARENT_SHIFT) - 1;

#[derive(Clone, Copy, Default)]
struct Node {
    /// What the open letters must add up to.
    rest: i64,
    /// The free digits, and above them the parent's index in its block.
    state: u64,
}

#[derive(Clone)]
struct Level {
    nodes: [Node; BLOCK],
    next: usize,
    end: usize,
}

#[derive(Default)]
struct Memory {
    levels: Vec<Level>,
    table: Table,
}

thread_local! {
    /// Clearing new memory would take a good part of the time of an everyday puzzle.
    static SPARE: Slot<Memory> = Slot::default();
}

pub(crate) struct LinearSearch {
    equation: Equation,
    memory: Memory,
    uses_table: bool,
    depth: usize,
    pace: Pace,
}

impl Drop for LinearSearch {
    fn drop(&mut self) {
        _ = SPARE.try_with(|spare| spare.set(std::mem::take(&mut self.memory)));
    }
}

impl LinearSearch {
    pub fn new(equation: &Equation, pace: Pace) -> Self {
        let (equation, memory) = (equation.clone(), SPARE.try_with(Slot::take).unwrap_or_default());
        let mut search = LinearSearch { equation, memory, uses_table: false, depth: 0, pace };
        search.restart(|_| ());
        search
    }

    /// Starts again, after `change` has altered the equation.
    pub fn restart(&mut self, change: impl FnOnce(&mut Equation)) {
        change(&mut self.equation);
        let Equation { base, ref terms, target, free, .. } = self.equation;
        let Memory { levels, table } = &mut self.memory;
        let empty = || Level { nodes: [Node::default(); BLOCK], next: 0, end: 0 };
        levels.resize_with(levels.len().max(terms.len() + 1), empty);
        levels[0].nodes[0] = Node { rest: target, state: free };
        (levels[0].next, levels[0].end) = (0, usize::from(!terms.is_empty() || target == 0));
        self.depth = 0;
        self.uses_table = Table::pays(base, terms.len());
        if self.uses_table {
            table.fill(base, terms, free.count_ones() as usize);
        }
    }

    /// Moves on to a block of solutions that are not all visited. False if there is none.
    fn find_block(&mut self) -> Result<bool> {
        let Equation { terms, free, .. } = &self.equation;
        let Memory { levels, table } = &mut self.memory;
        let split = (terms.len() / 2).clamp(1, 4);
        loop {
            let depth = self.depth;
            let (above, below) = levels.split_at_mut(depth + 1);
            let level = &mut above[depth];
            if level.next == level.end {
                let Some(up) = depth.checked_sub(1) else { return Ok(false) };
                self.depth = up;
                continue;
            }
            let Some(term) = terms.get(depth) else {
                // With no letters open there is no level to split, so one thread takes the root.
                if depth == 0 && !self.pace.claim() {
                    level.next = level.end;
                    continue;
                }
                return Ok(true);
            };
            let (first, choices) = (level.next, free.count_ones() as usize - depth);
            let mut end = level.end;
            if self.pace.is_shared() && depth + 1 == split.min(terms.len()) {
                end = first + 1;
                if !self.pace.claim() {
                    level.next = end;
                    continue;
                }
            }
            let step = Step { term, choices, end };
            match self.uses_table {
                true => step.expand(level, &mut below[0], table),
                false => step.expand(level, &mut below[0], &Computed::new(&terms[depth + 1..])),
            }
            self.pace.visit((level.next - first) as u64, 1 << 14)?;
            self.depth += 1;
        }
    }

    /// The number of solutions, or `most` if there are more.
    pub fn count_to(&mut self, most: u64) -> Result<u64> {
        let mut count = 0;
        while count < most && self.find_block()? {
            let level = &mut self.memory.levels[self.depth];
            count += (level.end - level.next) as u64;
            level.next = level.end;
        }
        Ok(count.min(most))
    }
}

struct Step<'a> {
    term: &'a Term,
    /// How many digits are free in each node.
    choices: usize,
    end: usize,
}

impl Step<'_> {
    /// Fills `children` from the next nodes of `parents`.
    fn expand(&self, parents: &mut Level, children: &mut Level, bounds: &impl Bounds) {
        let weight = self.term.weight;
        let (mut index, mut count) = (parents.next, 0);
        let forbidden = u64::from(!self.term.may_be_zero);
        while index < self.end && count + self.choices <= BLOCK {
            let Node { rest, state } = parents.nodes[index % BLOCK];
            let (free, parent) = (state & DIGIT_BITS, (index as u64) << PARENT_SHIFT);
            let mut untried = free;
            for _ in 0..self.choices {
                let (digit, bit) = (untried.trailing_zeros(), untried & untried.wrapping_neg());
                untried ^= bit;
                let (rest, free) = (rest - weight * i64::from(digit), free ^ bit);
                let (least, most) = bounds.of(free);
                children.nodes[count % BLOCK] = Node { rest, state: free | parent };
                count += usize::from((least <= rest) & (rest <= most) & (bit != forbidden));
            }
            index += 1;
        }
        (parents.next, children.next, children.end) = (index, 0, count);
    }
}

impl Walk for LinearSearch {
    fn advance(&mut self) -> Result<bool> {
        let found = self.find_block()?;
        self.memory.levels[self.depth].next += usize::from(found);
        Ok(found)
    }

    fn digits(&self) -> Vec<u8> {
        let (levels, mut digits) = (&self.memory.levels, self.equation.start.clone());
        let mut node = levels[self.depth].nodes[levels[self.depth].next - 1];
        for (term, level) in self.equation.terms.iter().zip(&levels[..self.depth]).rev() {
            let parent = level.nodes[(node.state >> PARENT_SHIFT) as usize];
            if let Some(digit) = digits.get_mut(term.letter) {
                *digit = (parent.state ^ node.state).trailing_zeros() as u8;
            }
            node = parent;
        }
        digits
    }

    fn count(&mut self) -> Result<u64> {
        self.count_to(u64::MAX)
    }

    fn nodes(&self) -> u64 {
        self.pace.nodes
    }
}
