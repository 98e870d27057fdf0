//! A finished argument, at the lowest grade whose techniques finish the puzzle.

use super::deduction::Move;
use super::facts::Facts;
use super::grade::{Grade, Load};
use super::search::{Aim, Attempt, End, Halt, Needs, Search, trim};
use crate::error::{Error, Result};
use crate::limits::Limit;

use crate::runtime::Watch;

pub(super) struct Argument {
    /// Only those that its end needs.
    pub moves: Vec<Move>,
    pub end: End,
    pub load: Load,
    halt: Option<Halt>,
}

impl Argument {
    /// Ends an attempt, and drops what it did not need.
    pub fn of(attempt: Attempt, search: &Search) -> Argument {
        let mut needs = Needs::at_end(&attempt);
        let moves = trim(attempt.moves, &mut needs, &attempt.board);
        Argument { load: Load::of(&moves), moves, end: attempt.end, halt: search.halt }
    }

    fn within(hardest: Grade, aim: Aim, facts: &Facts, watch: &Watch) -> Argument {
        let mut search = Search::new(facts, aim, hardest, watch);
        let mut attempt = Attempt::new(facts, &[]);
        search.argue(&mut attempt, 0);
        Argument::of(attempt, &search)
    }

    pub fn simplest(aim: Aim, facts: &Facts, watch: &Watch) -> Argument {
        Argument::within(Grade::Expert, aim, facts, watch).eased(aim, facts, watch)
    }

    /// The same as `simplest`, or `None` as soon as it is plain that that is harder than `hardest`.
    pub fn up_to(hardest: Grade, facts: &Facts, watch: &Watch) -> Option<Argument> {
        let argument = Argument::within(hardest, Aim::Solutions, facts, watch);
        match argument.end {
            End::Open => None,
            // Every technique is allowed from that grade on, so the search has taken the same path.
            _ if hardest >= Grade::Hard => Some(argument.eased(Aim::Solutions, facts, watch)),
            _ => Some(Argument::simplest(Aim::Solutions, facts, watch)),
        }
    }

    /// The search prefers a neat technique to a laborious one of a lower grade. So it is run again
    /// without the hardest that it used. That is of no use if it needed cases, since all had failed.
    fn eased(self, aim: Aim, facts: &Facts, watch: &Watch) -> Argument {
        let lower = match self.load.grade() {
            _ if self.end == End::Open || self.load.cases > 0 => return self,
            Grade::Starter | Grade::Easy => return self,
            Grade::Medium => Grade::Easy,
            _ => Grade::Medium,
        };
        let other = Argument::within(lower, aim, facts, watch);
        let is_easier = other.end != End::Open && other.load.grade() < self.load.grade();
        if is_easier { other.eased(aim, facts, watch) } else { self }
    }

    /// The limit that cut it short, if it is not finished.
    pub fn limit(&self) -> Result<Option<Limit>> {
        match (self.end, self.halt) {
            (End::Open, Some(Halt::Past(limit))) => Ok(Some(limit)),
            (End::Open, Some(Halt::Stopped)) => Err(Error::stopped()),
            (End::Open, _) => Err(Error::internal("an explanation broke off")),
            _ => Ok(None),
        }
    }
}
