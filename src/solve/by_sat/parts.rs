//! Threads that take a puzzle's cubes in turn, and list the solutions of each.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use super::blocking::{Blocking, Sizes};
use crate::cubes::{Cube, Cubes, OpenCube};
use crate::encode::Encoding;
use crate::error::Result;
use crate::runtime::{Watch, Workers};
use crate::sat::{Branching, Builtin};

/// What the threads share.
pub(super) struct Parts {
    pub cubes: Mutex<Cubes>,
    pub encoding: Encoding,
    pub threads: usize,
    pub sizes: Arc<Sizes>,
    /// The solutions that were found before the split, which the parts will find again.
    pub known: HashSet<Vec<u8>>,
}

impl Parts {
    pub fn start(self, watch: &Watch) -> Workers<Vec<u8>> {
        let parts = Arc::new(self);
        Workers::start(parts.threads, watch, move |watch| {
            let parts = parts.clone();
            let mut current = None;
            move || parts.next(&mut current, &watch)
        })
    }

    /// One thread's next solution: from its current part, or from the next that nobody has taken.
    fn next(&self, current: &mut Option<Blocking>, watch: &Watch) -> Result<Option<Vec<u8>>> {
        loop {
            let found = match current {
                Some(part) => part.next()?,
                None => None,
            };
            match found {
                Some(digits) if self.known.contains(&digits) => {}
                Some(digits) => return Ok(Some(digits)),
                None => {
                    let Some(part) = self.take(watch)? else { return Ok(None) };
                    *current = Some(self.load(&part, watch)?);
                }
            }
        }
    }

    fn load(&self, part: &OpenCube, watch: &Watch) -> Result<Blocking> {
        let (cnf, map) = self.sizes.encode(&part.model, self.encoding, watch)?;
        let solver = if part.is_brief {
            Builtin::for_brief_solves(&cnf, watch)?
        } else {
            Builtin::new(&cnf, watch)?
        };
        let branches = part.branches.iter().map(|branch| map.literals(branch)).collect();
        Ok(Blocking::new(Branching::new(solver, branches), map))
    }

    fn take(&self, watch: &Watch) -> Result<Option<OpenCube>> {
        let mut cubes = self.cubes.lock().unwrap_or_else(PoisonError::into_inner);
        while let Some(cube) = cubes.next() {
            watch.check()?;
            if let Cube::Open { fixed, .. } = cube {
                return Ok(Some(cubes.open(&fixed)));
            }
        }
        Ok(None)
    }
}
