//! Lists the integers `z` whose `Squares` fit the budget, by the method of Fincke and Pohst.
//!
//! The last square has one unknown, the one before it one more, and so on. So each level of a tree
//! sets one `z`, to each value for which its square fits what the levels above have left. A block
//! of nodes is expanded at a time, since a plain depth-first walk mostly waits on mispredictions.
//!
//! # Why floating point loses nothing here
//!
//! Every stored number is an integer below 2⁵³, and so is exact: `Squares` sees to the budget, and
//! `most_times` to the totals. Only the ends of a range are rounded. A value of `z` fits if
//! `(lead × z + total)² ≤ budget`, and the highest that is tried is `(√budget − total) / lead`.
//! Each of those three operations is correctly rounded, and such rounding never takes a result
//! past a number that a float can hold. So the results stay at or above the integers
//! `lead × z + total`, `lead × z` and `z` in turn. The lowest is found in the same way.

use fearless_simd::{Level, dispatch};

use super::basis::overflow;
use super::squares::Squares;
use crate::error::Result;
use crate::search::{Pace, ROUNDER};

const NODES_PER_POLL: u64 = 1 << 15;
/// Threads share out the first level that has so many nodes.
const SHARED_WIDTH: f64 = 500.0;
/// A block takes no more children once it has this many, so that it stays in the cache.
const FULL: usize = 256;
/// So many children are written for every parent, and those that it lacks are then written over.
const USUAL_CHILDREN: usize = 4;

/// Totals are kept in groups that fill a vector register.
type Lanes = [f64; 4];

/// Some nodes that have set the same number of `z`. Those from `next` to `end` are still to be visited.
#[derive(Clone, Default)]
struct PointBlock {
    next: usize,
    end: usize,
    /// Each node's index in the block above, and the `z` that it has set.
    origins: Vec<(u32, i32)>,
    /// What each node has left of the budget.
    budgets: Vec<f64>,
    /// For each node, the part that is known of each square still to come.
    totals: Vec<Lanes>,
    /// The last of those, which is the square that its children complete.
    last_totals: Vec<f64>,
    /// The lowest `z` among each node's children, and how many they are.
    ranges: Vec<(i32, i32)>,
}

/// What one `z` adds to the squares.
struct Column {
    /// Its factor in its own square.
    lead: f64,
    /// Its factors in the squares before that.
    factors: Vec<Lanes>,
}

#[derive(Default)]
pub(super) struct Points {
    columns: Vec<Column>,
    /// The nodes of block `i` have `i` of the `z` still to set, so block 0 has whole points.
    blocks: Vec<PointBlock>,
    at: usize,
    /// The block whose nodes are shared out among threads.
    shared: Option<usize>,
    /// No `z` up to this size can take a total past 2⁵².
    most_times: f64,
    z: Vec<i64>,
}

impl Points {
    /// Begins a new list, in the memory of the last.
    pub fn restart(&mut self, squares: &Squares, is_shared: bool) -> Result<()> {
        let rank = squares.rows.len();
        let factors_of = |z: usize| {
            let mut factors = vec![Lanes::default(); groups(z)];
            for (factor, row) in factors.as_flattened_mut().iter_mut().zip(&squares.rows[..z]) {
                *factor = row[z] as f64;
            }
            factors
        };
        let column = |z: usize| Column { lead: squares.rows[z][z] as f64, factors: factors_of(z) };
        self.columns = (0..rank).map(column).collect();
        let heaviest = squares.rows.iter().map(|row| row.iter().map(|one| one.abs()).sum()).max();
        self.most_times = ((1i64 << 52) / heaviest.unwrap_or(1i64)).min(i16::MAX.into()) as f64;
        let depth = squares.widths().position(|width| width > SHARED_WIDTH);
        self.shared = is_shared.then_some(depth.map_or(rank, |depth| rank - 1 - depth));
        self.z.resize(rank, 0);
        self.at = rank;

        self.blocks.resize_with(self.blocks.len().max(rank + 1), PointBlock::default);
        let root = &mut self.blocks[rank];
        root.resize(1, rank);
        root.budgets[0] = squares.budget as f64;
        root.totals[..groups(rank)].copy_from_slice(&factors_of(rank));
        let Some(column) = self.columns.last() else { return Ok(()) };
        root.last_totals[0] = squares.rows[rank - 1][rank] as f64;
        root.find_ranges(column.lead, self.most_times)
    }

    /// The next `z`, or `None` at the end.
    #[inline]
    pub fn next(&mut self, pace: &mut Pace) -> Result<Option<&[i64]>> {
        loop {
            if !dispatch!(Level::new(), _ => self.find_points(pace))? {
                return Ok(None);
            }
            let mut index = self.blocks[0].next;
            self.blocks[0].next += 1;
            if self.shared == Some(0) && !pace.claim() {
                continue;
            }
            for (z, block) in self.z.iter_mut().zip(&self.blocks) {
                let (parent, own) = block.origins[index];
                (index, *z) = (parent as usize, own.into());
            }
            return Ok(Some(&self.z));
        }
    }

    /// Moves on until block 0 has a point that is not yet visited. False if there is none.
    #[inline(always)]
    fn find_points(&mut self, pace: &mut Pace) -> Result<bool> {
        loop {
            let at = self.at;
            let Some(block) = self.blocks.get_mut(at) else { return Ok(false) };
            if block.next == block.end {
                if at == self.columns.len() {
                    return Ok(false);
                }
                self.at += 1;
                continue;
            }
            if at == 0 {
                return Ok(true);
            }
            let mut end = block.end;
            if self.shared == Some(at) {
                end = block.next + 1;
                if !pace.claim() {
                    block.next = end;
                    continue;
                }
            }
            let nodes = self.expand(end)?;
            self.at -= 1;
            pace.visit(nodes as u64, NODES_PER_POLL)?;
        }
    }

    /// Fills the block below with the children of nodes before `end`, and returns how many it has.
    #[inline(always)]
    fn expand(&mut self, end: usize) -> Result<usize> {
        let level = self.at - 1;
        let (below, above) = self.blocks.split_at_mut(self.at);
        let (children, parents) = (&mut below[level], &mut above[0]);
        let count = children.list_children(parents, end);
        children.resize(count, level);
        if level > 0 {
            children.work_out(parents, &self.columns[level], level);
            children.find_ranges(self.columns[level - 1].lead, self.most_times)?;
        }
        Ok(count)
    }
}

impl PointBlock {
    /// Makes this a block of so many nodes, which each have `squares` still to come.
    #[inline(always)]
    fn resize(&mut self, nodes: usize, squares: usize) {
        (self.next, self.end) = (0, nodes);
        if self.budgets.len() < nodes {
            self.budgets.resize(nodes, 0.0);
            self.totals.resize(nodes * groups(squares), Lanes::default());
            self.last_totals.resize(nodes, 0.0);
            self.ranges.resize(nodes, (0, 0));
        }
    }

    /// Fills `origins` from the next parents, and returns how many children they have.
    #[inline(always)]
    fn list_children(&mut self, parents: &mut PointBlock, end: usize) -> usize {
        if self.origins.is_empty() {
            self.origins.resize(FULL + USUAL_CHILDREN, (0, 0));
        }
        let mut count = 0;
        let mut parent = parents.next;
        while parent < end && count < FULL {
            let (lowest, children) = parents.ranges[parent];
            let children = children as usize;
            let child = |index: usize| (parent as u32, lowest + index as i32);
            let usual: [_; USUAL_CHILDREN] = std::array::from_fn(child);
            self.origins[count..][..USUAL_CHILDREN].copy_from_slice(&usual);
            if children > USUAL_CHILDREN {
                self.origins.resize(self.origins.len().max(count + children), (0, 0));
                for index in USUAL_CHILDREN..children {
                    self.origins[count + index] = child(index);
                }
            }
            count += children;
            parent += 1;
        }
        parents.next = parent;
        count
    }

    /// Works out each node's budget and totals from those of its parent.
    #[inline(always)]
    fn work_out(&mut self, parents: &PointBlock, column: &Column, level: usize) {
        let (width, parents_width) = (groups(level), groups(level + 1));
        let factors = &column.factors[..width];
        let nodes = self.origins[..self.end].iter().zip(self.totals.chunks_exact_mut(width));
        let results = self.budgets.iter_mut().zip(&mut self.last_totals);
        for ((&(parent, z), totals), (budget, last_total)) in nodes.zip(results) {
            let (parent, z) = (parent as usize, f64::from(z));
            let completed = column.lead * z + parents.last_totals[parent];
            *budget = parents.budgets[parent] - completed * completed;
            let known = &parents.totals[parent * parents_width..][..width];
            for ((total, known), factors) in totals.iter_mut().zip(known).zip(factors) {
                *total = std::array::from_fn(|lane| known[lane] + z * factors[lane]);
            }
            *last_total = known.as_flattened()[level - 1] + z * factors.as_flattened()[level - 1];
        }
    }

    #[inline(always)]
    fn find_ranges(&mut self, lead: f64, most_times: f64) -> Result<()> {
        let mut is_too_far = false;
        let nodes = self.budgets.iter().zip(&self.last_totals);
        for (range, (budget, total)) in self.ranges[..self.end].iter_mut().zip(nodes) {
            // A node that rounding let in has a budget below 0, and leads to no point of the ball.
            let reach = budget.abs().sqrt();
            let (least, most) = ((-reach - total) / lead, (reach - total) / lead);
            is_too_far |= (least < -most_times) | (most > most_times);
            let lowest = floor(-least).wrapping_neg();
            *range = (lowest, floor(most).wrapping_sub(lowest).wrapping_add(1));
        }
        if is_too_far { Err(overflow()) } else { Ok(()) }
    }
}

/// How many `Lanes` hold so many totals.
fn groups(totals: usize) -> usize {
    totals.div_ceil(Lanes::default().len())
}

/// For a number that fits 32 bits. Unlike `f64::floor` and `as`, every vector unit can do this.
#[inline(always)]
fn floor(number: f64) -> i32 {
    let shifted = number + ROUNDER;
    (shifted.to_bits() as i32).wrapping_sub((shifted - ROUNDER > number).into())
}
