//! Solves long sums as a lattice, where trying digits one by one would never end.
//!
//! Write the digits of the letters as a point, such as `(S, E, N, D, M, O, R, Y)`. Two facts say
//! where a solution can be:
//!
//! 1. **It is on a lattice.** Forget that digits lie between 0 and 9, and allow any integers. Each
//!    column is a linear equation, as in `D + E = Y + 10 × carry`, so the points that satisfy the
//!    columns form a regular grid: one point, plus any whole numbers of some steps, the *basis*.
//!    Each further column keeps one point in ten, so the grid of a long sum is very sparse.
//! 2. **It is in a ball.** Ten letters with ten different digits are always the same distance from
//!    `(4½, 4½, …)`, whichever letter has which. Fewer letters are no further away than that.
//!
//! So we list the points of the grid that are in the ball, and keep those that are different
//! digits. That gives every solution. A longer sum has a sparser grid and is *less* work, however
//! many words it has. The hard sums are those with just enough columns to have one solution.
//!
//! | File | Its step |
//! |---|---|
//! | `sum`, `build` | Read the columns from the right, and impose each on the lattice |
//! | `basis` | The lattice itself, in exact integers |
//! | `reduce` | Trade the basis for one of short steps, without which the listing would take for ever |
//! | `ball` | The ball, which also allows for givens, blanks and digit sets |
//! | `squares` | Distance from the centre as a sum of squares, and the proof that no point is missed |
//! | `points` | List the points in the ball |
//! | `region`, `split` | Keep a lattice and its ball in step, and split a crowded ball into smaller ones |
//! | `walk` | Share the regions out among threads, and read the digits of each point |
//!
//! Floating point is used only to choose among steps that are all correct, and for forecasts.
//!
//! The idea is from Aardal, Hurkens and Lenstra, "Solving a system of linear Diophantine equations
//! with lower and upper bounds on the variables" (2000), and Wassermann, "Attacking the market split
//! problem with lattice point enumeration" (2002).

mod ball;
mod basis;
mod build;
mod points;
mod reduce;
mod region;
mod split;
mod squares;
mod sum;
#[cfg(test)]
mod tests;
mod walk;

pub(super) use walk::LatticeWalk;

use super::expected_solutions;
use crate::error::Result;
use crate::puzzle::{Digits, Model, Relation};
use crate::runtime::Watch;
use build::{Built, build};
use region::Region;
use sum::Sum;

/// Building the lattice takes as long as so many nodes, times the cube of the number of letters.
const NODES_TO_BUILD: f64 = 15.0;
/// Forecasts for everyday sums run high, so up to ten to this power they are left to the other path.
const EVERYDAY: f64 = 5.0;
/// A ball with no more nodes than ten to this power is searched whole.
const NEVER_SPLIT: f64 = 6.0;
/// Splitting saves about this share of each further power of ten.
const SAVED_BY_SPLITS: f64 = 0.25;
/// But it saves no more than this power of ten for each letter beyond `FEWEST_SPLIT`.
const SAVED_BY_A_SPLIT: f64 = 0.5;
const FEWEST_SPLIT: usize = 12;

/// The points that satisfy all the sums of a puzzle, ready to be listed.
pub(crate) struct LatticeSearch {
    /// `None` if the sums have turned out to have no solution.
    whole: Option<Region>,
    /// For each unknown.
    is_blank: Vec<bool>,
    blanks_differ: bool,
}

/// Whether the lattice takes a relation in. Any other must filter what it finds.
pub(super) fn takes(relation: &Relation, base: u32) -> bool {
    Sum::new(relation, base).is_some()
}

/// Whether it is worth building the lattice, given the forecast of another path.
pub(super) fn may_beat(model: &Model, other: f64) -> bool {
    let open = model.unknowns.len().min(model.base as usize) as f64;
    let building = (NODES_TO_BUILD * open.powi(3)).log10().max(EVERYDAY);
    if other <= building || model.relations.iter().any(Relation::is_working) {
        return false;
    }
    // The other path may have found two solutions by the time the lattice is built.
    let is_slow = other - expected_solutions(model, &model.relations).max(0.0) > building;
    // The lattice must list all that its sums allow, where the other path may know better.
    let sums = model.relations.iter().filter(|relation| takes(relation, model.base));
    is_slow && expected_solutions(model, sums) < other
}

impl LatticeSearch {
    /// `None` if the puzzle has cases, has no sum, or leaves too many unknowns open at once.
    pub(super) fn new(model: &Model, watch: &Watch) -> Result<Option<LatticeSearch>> {
        let sums: Vec<Sum> =
            model.relations.iter().filter_map(|relation| Sum::new(relation, model.base)).collect();
        if sums.is_empty() || !model.cases.is_empty() {
            return Ok(None);
        }
        let whole = match build(model, sums, watch)? {
            Built::Region(region) => Some(region),
            Built::NoSolution => None,
            Built::TooWide => return Ok(None),
        };
        let is_blank = model.unknowns.iter().map(|unknown| unknown.letter.is_none()).collect();
        Ok(Some(LatticeSearch { whole, is_blank, blanks_differ: model.blanks_differ }))
    }

    /// About how many nodes the whole search has, as a power of ten.
    pub(super) fn forecast(&self) -> f64 {
        let Some(whole) = &self.whole else { return 0.0 };
        let unsplit = whole.work().log10();
        let letters = whole.coordinates.iter().filter(|one| one.key.is_some() && !one.is_fixed);
        let most_saved = SAVED_BY_A_SPLIT * letters.count().saturating_sub(FEWEST_SPLIT) as f64;
        unsplit - (SAVED_BY_SPLITS * (unsplit - NEVER_SPLIT)).clamp(0.0, most_saved)
    }

    /// False if a blank has the digit of a letter, and the rules forbid that.
    fn blanks_allow(&self, digits: &[u8]) -> bool {
        let used_by = |blanks: bool| -> Digits {
            let own =
                digits.iter().zip(&self.is_blank).filter(|&(_, &is_blank)| is_blank == blanks);
            own.fold(0, |used, (digit, _)| used | 1 << digit)
        };
        !self.blanks_differ || used_by(true) & used_by(false) == 0
    }
}
