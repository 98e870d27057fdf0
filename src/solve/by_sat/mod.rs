//! Lists solutions through SAT: each model is blocked, until none is left.
//!
//! A puzzle with a split that is known to pay goes in cubes from the start, each encoded anew. Any
//! other starts whole on one solver, and is split only if that is slow and there are threads to spare.

mod blocking;
mod parts;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Options, Stats};
use crate::cubes::{ALONE, Cubes};
use crate::error::{Error, Result};
use crate::puzzle::{Model, Property, Relation, magnitude};
use crate::runtime::{Watch, Workers};
use crate::sat::{Builtin, External};
use crate::search::Filter;
use blocking::{Blocking, Sizes};
use parts::Parts;

/// It is cheaper to test each model than to encode the primes of more decimal digits than this.
const MOST_PRIME_DIGITS: f64 = 5.0;

pub(super) struct BySat {
    phase: Phase,
    /// The relations that are left out of the formula.
    filter: Option<Arc<Filter>>,
    sizes: Arc<Sizes>,
    watch: Watch,
}

enum Phase {
    /// With the split that takes over if the solver is too slow.
    Whole(Blocking, Option<Box<Parts>>),
    InParts(Workers<Vec<u8>>),
}

fn is_tested_afterwards(relation: &Relation, base: u32) -> bool {
    let Some((Property::Prime, value, _)) = relation.as_property() else { return false };
    magnitude(value, base) > MOST_PRIME_DIGITS
}

impl BySat {
    pub fn new(model: &Model, options: &Options, watch: &Watch) -> Result<BySat> {
        BySat::splitting_after(ALONE, model, options, watch)
    }

    fn splitting_after(
        alone: Duration,
        model: &Model,
        options: &Options,
        watch: &Watch,
    ) -> Result<BySat> {
        let base = model.base;
        let mut model = model.clone();
        let tested: Vec<Relation> =
            model.relations.extract_if(.., |one| is_tested_afterwards(one, base)).collect();
        let sizes = Arc::default();
        Ok(BySat {
            filter: Filter::new(tested.iter(), base, watch)?,
            phase: first_phase(alone, &model, options, &sizes, watch)?,
            sizes,
            watch: watch.clone(),
        })
    }

    /// The digits of the next solution. Must not be called again after an error.
    pub fn next(&mut self) -> Result<Option<Vec<u8>>> {
        while let Some(digits) = self.next_model()? {
            let Some(filter) = &self.filter else { return Ok(Some(digits)) };
            if filter.accepts(&digits, &mut Vec::new(), &self.watch)? {
                return Ok(Some(digits));
            }
        }
        Ok(None)
    }

    fn next_model(&mut self) -> Result<Option<Vec<u8>>> {
        let (whole, parts) = match &mut self.phase {
            Phase::Whole(whole, parts) => (whole, parts),
            Phase::InParts(workers) => return workers.next(),
        };
        let step = whole.next();
        // If it was the caller's time that ran out, the parts stop at once and say so.
        if step.as_ref().is_err_and(Error::is_stop)
            && let Some(parts) = parts.take()
        {
            self.phase = Phase::InParts(parts.start(&self.watch));
            return self.next_model();
        }
        if let (Ok(Some(digits)), Some(parts)) = (&step, parts) {
            parts.known.insert(digits.clone());
        }
        step
    }

    pub fn record(&self, stats: &mut Stats) {
        self.sizes.record(stats);
    }
}

fn first_phase(
    alone: Duration,
    model: &Model,
    options: &Options,
    sizes: &Arc<Sizes>,
    watch: &Watch,
) -> Result<Phase> {
    let encoding = options.encoding.resolve(model)?;
    if let Some(command) = &options.solver {
        let (cnf, map) = sizes.encode(model, encoding, watch)?;
        return Ok(Phase::Whole(Blocking::new(External::new(command, cnf, watch)?, map), None));
    }
    let threads = options.thread_count()?;
    let in_parts = |cubes: Cubes| Parts {
        threads: if cubes.is_whole() { 1 } else { threads },
        cubes: Mutex::new(cubes),
        encoding,
        sizes: sizes.clone(),
        known: HashSet::new(),
    };
    if let Some(cubes) = Cubes::planned(model, encoding) {
        return Ok(Phase::InParts(in_parts(cubes).start(watch)));
    }
    let (cnf, map) = sizes.encode(model, encoding, watch)?;
    if !Cubes::may_help(&cnf, threads) {
        return Ok(Phase::Whole(Blocking::new(Builtin::new(&cnf, watch)?, map), None));
    }
    let later = in_parts(Cubes::on_busiest(model));
    match Builtin::new(&cnf, &watch.clone().within(Some(alone))) {
        Ok(solver) => Ok(Phase::Whole(Blocking::new(solver, map), Some(later.into()))),
        Err(error) if error.is_stop() => Ok(Phase::InParts(later.start(watch))),
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::Puzzle;

    #[test]
    fn a_split_at_any_moment_loses_and_repeats_nothing() {
        let puzzle: Puzzle = "2 * TWO = FOUR".parse().unwrap();
        let options = Options { threads: 3, ..Options::default() };
        let watch = Watch::default();
        let start =
            |alone| BySat::splitting_after(alone, puzzle.model(), &options, &watch).unwrap();
        let rest = |mut stream: BySat| std::iter::from_fn(move || stream.next().unwrap());
        let all = rest(start(Duration::ZERO)).sorted().collect_vec();
        assert_eq!(all.iter().unique().count(), 7);
        for before in 0..=7 {
            let mut stream = start(Duration::from_secs(3600));
            let early = (0..before).map(|_| stream.next().unwrap().unwrap()).collect_vec();
            let Phase::Whole(_, Some(parts)) = stream.phase else { panic!("it cannot split") };
            stream.phase = Phase::InParts(parts.start(&watch));
            assert_eq!(early.into_iter().chain(rest(stream)).sorted().collect_vec(), all);
        }
    }
}
