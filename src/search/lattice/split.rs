//! Splits a crowded ball into smaller ones.
//!
//! Most points of a ball are no permutations. With 26 digits only one in a thousand million is, and
//! each further digit makes that three times worse. So we ask which letter takes the 0. The answers
//! are 26 balls for the other 25 digits, which hold a third as many points between them. But each
//! needs its own reduction and has a sparser lattice, so a split is kept only if the forecasts say
//! that it pays.

use super::ball::OpenLetters;
use super::basis::{Kept, LinearForm};
use super::region::Region;
use crate::error::Result;
use crate::puzzle::digits_in;
use crate::runtime::Watch;

/// A split is tried if searching the whole would take this many times as long as making the regions.
const WORTH_TRYING: f64 = 6.0;
/// It is kept if the regions have at most this share of the work.
const WORTH_KEEPING: f64 = 0.8;

/// One of the answers to a question about the digits.
#[derive(Clone, Copy)]
pub(super) enum Branch {
    Takes { coordinate: usize, digit: u8 },
    Unused { key: usize, digit: u8 },
}

/// Smaller regions that have the same solutions between them, the most promising last. `None` if
/// they would be no quicker to search.
pub(super) fn split(whole: &Region, watch: &Watch) -> Result<Option<Vec<Region>>> {
    let branches = branches(whole);
    let work = whole.work();
    if branches.is_empty() || work < WORTH_TRYING * branches.len() as f64 * whole.overhead() {
        return Ok(None);
    }
    let mut regions = Vec::new();
    let mut work_of_regions = 0.0;
    for branch in branches {
        let Some(region) = branch.of(whole, watch)? else { continue };
        work_of_regions += region.work();
        if work_of_regions > WORTH_KEEPING * work {
            return Ok(None);
        }
        regions.push(region);
    }
    // Floats that are not negative are in the order of their bits.
    regions.sort_by_cached_key(|region| region.squares.promise().to_bits());
    Ok(Some(regions))
}

/// Every solution is in exactly one of them, unless there are none.
pub(super) fn branches(region: &Region) -> Vec<Branch> {
    let keys = OpenLetters::of_each_key(&region.coordinates).into_iter().enumerate();
    let busiest = keys.max_by_key(|(_, open)| open.members.len());
    if let Some((key, open)) = busiest.filter(|(_, open)| open.members.len() > 1) {
        let for_digit = |digit: u32| -> Vec<Branch> {
            let may_take = |&&one: &&usize| region.coordinates[one].domain >> digit & 1 == 1;
            let digit = digit as u8;
            let takers = open.members.iter().filter(may_take);
            let unused = (open.spare() != Some(0)).then_some(Branch::Unused { key, digit });
            takers.map(|&coordinate| Branch::Takes { coordinate, digit }).chain(unused).collect()
        };
        // Few letters may take the 0, which makes it a good question. But the other low digits are
        // left for last, since the first letter of a total needs one, and the ball does not know that.
        let [lowest, highest] = [open.digits.trailing_zeros(), open.digits.ilog2()].map(for_digit);
        return if lowest.len() < highest.len() { lowest } else { highest };
    }
    // What is open is blanks, or letters that may share digits. We ask for the digit of one.
    let Some(coordinate) = region.coordinates.iter().position(|one| !one.is_fixed) else {
        return Vec::new();
    };
    let digits = digits_in(region.coordinates[coordinate].domain);
    digits.map(|digit| Branch::Takes { coordinate, digit }).collect()
}

impl Branch {
    /// `None` if it has no solution.
    pub fn of(self, whole: &Region, watch: &Watch) -> Result<Option<Region>> {
        let mut region = whole.clone();
        match self {
            Branch::Takes { coordinate, digit } => {
                let form = LinearForm { constant: -i64::from(digit), terms: vec![(1, coordinate)] };
                if region.lattice.impose(&form)? == Kept::None {
                    return Ok(None);
                }
            }
            Branch::Unused { key, digit } => region.withhold(key, 1 << digit),
        }
        Ok(region.polish(watch)?.then_some(region))
    }
}
