//! One thread's walk through the regions of a lattice, and the points of each.

use std::sync::Arc;

use super::LatticeSearch;
use super::points::Points;
use super::region::{Region, bit};
use super::split::split;
use crate::error::Result;
use crate::puzzle::Digits;
use crate::search::{Pace, Walk};

/// A region with no more than this share of all the work goes whole to one thread.
const SMALL_SHARE: f64 = 1.0 / 200.0;
/// So does one with so few nodes.
const FEW_NODES: f64 = 1e4;

pub(in crate::search) struct LatticeWalk {
    search: Arc<LatticeSearch>,
    /// The regions still to search, the next one last, each with whether it is this thread's alone.
    /// Every thread splits the others in the same way, and so meets them in the same order.
    pending: Vec<(Region, bool)>,
    /// For the region that is being searched.
    reader: DigitReader,
    points: Points,
    solution: Vec<u8>,
    pace: Pace,
}

impl LatticeWalk {
    pub fn new(search: Arc<LatticeSearch>, pace: Pace) -> Self {
        LatticeWalk {
            pending: search
                .whole
                .iter()
                .map(|region| (region.clone(), !pace.is_shared()))
                .collect(),
            reader: DigitReader::default(),
            points: Points::default(),
            solution: vec![0; search.is_blank.len()],
            search,
            pace,
        }
    }

    fn is_small(&self, region: &Region) -> bool {
        let all = self.search.whole.as_ref().map_or(0.0, Region::work);
        region.work() <= FEW_NODES.max(SMALL_SHARE * all)
    }
}

impl Walk for LatticeWalk {
    fn advance(&mut self) -> Result<bool> {
        loop {
            while let Some(z) = self.points.next(&mut self.pace)? {
                if self.reader.read(z, &self.search, &mut self.solution) {
                    return Ok(true);
                }
            }
            let Some((region, mut is_own)) = self.pending.pop() else { return Ok(false) };
            if !is_own && self.is_small(&region) {
                is_own = self.pace.claim();
                if !is_own {
                    continue;
                }
            }
            if let Some(regions) = split(&region, &self.pace.watch)? {
                self.pending.extend(regions.into_iter().map(|region| (region, is_own)));
            } else {
                self.reader = DigitReader::new(&region);
                self.points.restart(&region.squares, !is_own)?;
            }
            self.pace.poll()?;
        }
    }

    fn digits(&self) -> &[u8] {
        &self.solution
    }

    fn pace(&self) -> &Pace {
        &self.pace
    }

    fn pace_mut(&mut self) -> &mut Pace {
        &mut self.pace
    }
}

/// Turns a point into digits one coordinate at a time, since most points fail within a few.
#[derive(Default)]
struct DigitReader {
    axes: Vec<Axis>,
}

struct Axis {
    unknown: Option<usize>,
    key: Option<usize>,
    domain: Digits,
    /// This coordinate of the lattice's point, and of each vector of its basis.
    start: i64,
    steps: Vec<i64>,
}

impl DigitReader {
    fn new(Region { coordinates, lattice, .. }: &Region) -> DigitReader {
        let axes = coordinates.iter().enumerate().map(|(index, coordinate)| Axis {
            unknown: coordinate.unknown,
            key: coordinate.key,
            domain: coordinate.domain,
            start: lattice.point.entries[index].into(),
            steps: lattice.basis.iter().map(|vector| vector.entries[index].into()).collect(),
        });
        let mut axes: Vec<Axis> = axes.collect();
        // A fixed coordinate never fails, so it goes last.
        axes.sort_by_key(|axis| axis.domain.is_power_of_two());
        DigitReader { axes }
    }

    /// Returns whether the point is a way to hand out the digits. If so, `digits` has them.
    #[inline]
    fn read(&self, z: &[i64], search: &LatticeSearch, digits: &mut [u8]) -> bool {
        let mut used: [Digits; 2] = [0; 2];
        for axis in &self.axes {
            let digit = axis.start + axis.steps.iter().zip(z).map(|(a, b)| a * b).sum::<i64>();
            let taken = axis.key.map_or(0, |key| used[key]);
            if bit(digit) & axis.domain & !taken == 0 {
                return false;
            }
            if let Some(key) = axis.key {
                used[key] |= bit(digit);
            }
            if let Some(unknown) = axis.unknown {
                digits[unknown] = digit as u8;
            }
        }
        search.blanks_allow(digits)
    }
}
