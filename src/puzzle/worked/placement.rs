//! Finds the placements under which the rows of a worked layout fit together.
//!
//! A placement is dropped only if no digits could satisfy it, so none of this changes the set of
//! solutions. What it adds is a message that names the row, where the solver would only say "none".

use super::fit::Fit;
use super::{Operation, Placement, Worked};
use crate::error::Error;
use crate::limits;
use crate::puzzle::Model;

/// Why the rows do not fit together.
#[derive(Clone, Debug)]
pub(crate) enum Misfit {
    Factor(String),
    Whole(String),
    /// A row of working, by its index.
    Row(usize, String),
    TooMany(Error),
}

/// Roughly how many cells may be compared before the layout is refused as too open.
const EFFORT: usize = 200_000_000;

impl Worked {
    /// Every placement that could have a solution; at least one.
    pub fn placements(&self, model: &Model) -> Result<Vec<Placement>, Misfit> {
        let fit = Fit { worked: self, model };
        fit.outline()?;
        let mut places: Vec<usize> = (0..self.factor.len()).collect();
        if self.operation != Operation::Multiplication {
            places.reverse();
        }
        let mut placer = Placer {
            fit,
            places: &places,
            likely_only: true,
            effort: 0,
            found: Vec::new(),
            furthest: None,
        };
        placer.extend(&mut Vec::new(), 0)?;
        if placer.found.is_empty() {
            // The rows may fit although the letters rule out every zero: that is "no solution".
            placer.likely_only = false;
            placer.furthest = None;
            placer.extend(&mut Vec::new(), 0)?;
        }
        match placer.furthest {
            Some(setback) if placer.found.is_empty() => Err(setback.misfit),
            _ => Ok(placer.found),
        }
    }

    /// Whether the rows fit together under one placement. Partial products may come in either order.
    pub fn fits(&self, placement: &[usize], model: &Model) -> bool {
        let is_falling = placement.is_sorted_by(|a, b| a > b);
        let is_rising = placement.is_sorted_by(|a, b| a < b);
        let is_in_order = is_falling || (is_rising && self.operation == Operation::Multiplication);
        if !is_in_order || placement.iter().any(|&place| place >= self.factor.len()) {
            return false;
        }
        let fit = Fit { worked: self, model };
        let mut skipped = (0..self.factor.len()).filter(|place| !placement.contains(place));
        fit.outline().is_ok()
            && skipped.all(|place| fit.may_skip(place))
            && (0..placement.len()).all(|step| fit.step(placement, step).is_ok())
            && fit.ending(placement).is_ok()
    }
}

/// Why a placement failed, after it got through so many `steps`.
struct Setback {
    steps: usize,
    misfit: Misfit,
}

struct Placer<'a> {
    fit: Fit<'a>,
    /// The factor's places in the order that the working takes them.
    places: &'a [usize],
    /// Skip placements whose zero digits the letters rule out.
    likely_only: bool,
    effort: usize,
    found: Vec<Placement>,
    furthest: Option<Setback>,
}

impl Placer<'_> {
    fn fail(&mut self, steps: usize, misfit: Misfit) {
        if self.furthest.as_ref().is_none_or(|furthest| steps > furthest.steps) {
            self.furthest = Some(Setback { steps, misfit });
        }
    }

    /// Whether the zeros among the first `passed` places are no reason to drop the placement.
    fn is_likely(&self, placement: &[usize], passed: usize) -> bool {
        !self.likely_only || self.fit.zeros_agree(placement, &self.places[..passed])
    }

    /// Places the next step in each way. The first `passed` places are dealt with.
    fn extend(&mut self, placement: &mut Placement, passed: usize) -> Result<(), Misfit> {
        self.effort += 100 + self.places.len().pow(2);
        if self.effort > EFFORT || self.found.len() > limits::PLACEMENTS.most {
            return Err(Misfit::TooMany(limits::PLACEMENTS.error()));
        }
        let step = placement.len();
        let steps_left = self.fit.worked.steps() - step;
        if steps_left == 0 {
            self.finish(placement, passed);
            return Ok(());
        }
        for index in passed..=self.places.len() - steps_left {
            let place = self.places[index];
            placement.push(place);
            if let Err(misfit) = self.fit.step(placement, step) {
                self.fail(step, misfit);
            } else if self.is_likely(placement, index + 1) {
                self.extend(placement, index + 1)?;
            }
            placement.pop();
            // One unlikely placement is enough to show that there is no solution.
            let has_enough = !self.likely_only && !self.found.is_empty();
            if has_enough || !self.fit.may_skip(place) {
                break;
            }
        }
        Ok(())
    }

    /// Keeps a placement of all the steps, if the digits after them may have none.
    fn finish(&mut self, placement: &[usize], passed: usize) {
        if !self.places[passed..].iter().all(|&place| self.fit.may_skip(place)) {
            let why = "expected a row of working for each digit that cannot be 0";
            self.fail(placement.len(), Misfit::Factor(why.into()));
        } else if let Err(misfit) = self.fit.ending(placement) {
            self.fail(placement.len() + 1, misfit);
        } else if self.is_likely(placement, self.places.len()) {
            self.found.push(placement.to_vec());
        }
    }
}
