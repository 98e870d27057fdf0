//! What each of two engines has given, so that a solution which both find is given only once.

use std::collections::HashSet;

use super::Engine;
use super::run::{Step, Wanted};
use crate::error::{ErrorKind, Result};

/// The most bytes of solutions that are held. Then one engine retires, and no more need be.
const MOST_HELD: usize = 16 << 20;
/// What a held solution takes besides its digits.
const OVERHEAD: usize = 64;

pub(super) struct Scoreboard {
    /// The solutions given before an engine retired.
    given: HashSet<Vec<u8>>,
    /// How many more solutions SAT has found than the search.
    lead_of_sat: i64,
    wanted: Wanted,
    pub retired: Option<Engine>,
}

impl Scoreboard {
    /// `given` are the solutions that the caller has had already.
    pub fn new(given: Vec<Vec<u8>>, wanted: Wanted) -> Scoreboard {
        Scoreboard { given: given.into_iter().collect(), lead_of_sat: 0, wanted, retired: None }
    }

    /// Notes a step of an engine that has not retired, and returns whether the caller is to have it.
    pub fn passes_on(&mut self, engine: Engine, step: &Result<Step>) -> bool {
        match step {
            Ok(Step::Found(digits)) => self.is_new(engine, digits),
            // A formula may be too large where the search is not.
            Err(error) if error.kind() == ErrorKind::Limit && self.retired.is_none() => {
                self.retired = Some(engine);
                false
            }
            _ => true,
        }
    }

    fn is_new(&mut self, engine: Engine, digits: &[u8]) -> bool {
        self.lead_of_sat += if engine == Engine::Sat { 1 } else { -1 };
        if self.given.contains(digits) {
            return false;
        }
        if self.retired.is_none() {
            self.given.insert(digits.into());
            if self.given.len() * (digits.len() + OVERHEAD) > MOST_HELD {
                // A search that counts gives few solutions, but is far ahead.
                let sat_is_ahead = self.lead_of_sat > 0 && self.wanted != Wanted::Count;
                self.retired = Some(if sat_is_ahead { Engine::Search } else { Engine::Sat });
            }
        }
        true
    }
}
