//! Finds that wait to be reported, as for a sort or a sample.

use crate::error::{Error, Result};
use crate::explain::Rating;
use crate::find::{Candidate, Found};
use crate::puzzle::Solution;
use crate::runtime::Watch;

/// A find in a fraction of the room: without the puzzle that was read.
pub(super) struct Packed {
    candidate: Candidate,
    count: u64,
    digits: Option<Box<[u8]>>,
    rating: Option<Rating>,
}

impl Packed {
    pub fn of(found: Found) -> Packed {
        let Found { count, solution, rating, candidate, .. } = found;
        Packed {
            candidate,
            count,
            digits: solution.map(|solution| solution.digits().into()),
            rating,
        }
    }

    pub fn text_bytes(&self) -> usize {
        self.candidate.text_bytes()
    }

    /// Reads the find back a last time, and checks its solution.
    pub fn unpack(self) -> Result<Found> {
        let puzzle = self.candidate.read_back()?;
        let mut solution = None;
        if let Some(digits) = self.digits {
            let misfit = || Error::internal(format!("the solution kept for {puzzle} does not fit"));
            let checked = Solution::checked(&puzzle, digits.into(), &Watch::default())?;
            solution = Some(checked.ok_or_else(misfit)?);
        }
        Ok(Found { rating: self.rating, ..self.candidate.found(puzzle, self.count, solution) })
    }
}
