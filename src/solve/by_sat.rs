//! Lists solutions through SAT: each model is blocked, until none is left.
//!
//! A puzzle with a split that is known to pay goes in cubes from the start, each encoded anew. Any
//! other starts whole on one solver, and is split only if that is slow and there are threads to spare.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{Options, Stats};
use crate::cubes::{Cube, Cubes, Part};
use crate::encode::{DigitMap, Encoding, encode};
use crate::error::{Error, Result};
use crate::puzzle::{Model, Property, Relation, magnitude};
use crate::runtime::{Watch, Workers};
use crate::sat::cnf::Cnf;
use crate::sat::{Branching, Builtin, External, Solver};
use crate::search::Filter;

/// How long one solver works alone. Most puzzles are done long before.
pub(crate) const ALONE: Duration = Duration::from_millis(250);
/// A larger formula is slow because of its size, and a copy for each thread would not help.
pub(crate) const MOST_CLAUSES_TO_SPLIT: usize = 200_000;
/// It is cheaper to test each model than to encode the primes of more decimal digits than this.
const MOST_PRIME_DIGITS: f64 = 5.0;

pub(super) struct BySat {
    stage: Stage,
    /// The relations that are left out of the formula.
    filter: Filter,
    sizes: Arc<Sizes>,
    watch: Watch,
}

enum Stage {
    Whole(Blocking, Option<Box<Parts>>),
    InParts(Workers<Vec<u8>>),
}

/// Of the largest formula so far, and how many there have been.
#[derive(Default)]
struct Sizes {
    variables: AtomicUsize,
    clauses: AtomicUsize,
    formulas: AtomicUsize,
}

impl Sizes {
    fn count(&self, cnf: &Cnf) {
        self.variables.fetch_max(cnf.variables(), Relaxed);
        self.clauses.fetch_max(cnf.len(), Relaxed);
        self.formulas.fetch_add(1, Relaxed);
    }
}

struct Blocking {
    solver: Box<dyn Solver>,
    map: DigitMap,
}

impl Blocking {
    fn next(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(model) = self.solver.solve()? else { return Ok(None) };
        let digits =
            self.map.read(&model).ok_or_else(|| Error::internal("a model has no digits"))?;
        self.solver.add_clause(&self.map.block(&digits));
        Ok(Some(digits))
    }
}

/// What the threads share.
struct Parts {
    cubes: Mutex<Cubes>,
    encoding: Encoding,
    threads: usize,
    sizes: Arc<Sizes>,
    /// The solutions that were found before the split, which the parts will find again.
    known: HashSet<Vec<u8>>,
}

impl Parts {
    fn start(self, watch: &Watch) -> Stage {
        let parts = Arc::new(self);
        Stage::InParts(Workers::start(parts.threads, watch, move |watch| {
            let parts = parts.clone();
            let mut current = None;
            move || parts.next(&mut current, &watch)
        }))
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

    fn load(&self, part: &Part, watch: &Watch) -> Result<Blocking> {
        let (cnf, map) = encode(&part.model, self.encoding, watch)?;
        self.sizes.count(&cnf);
        let solver = if part.is_brief {
            Builtin::for_brief_solves(&cnf, watch)?
        } else {
            Builtin::new(&cnf, watch)?
        };
        let branches = part.branches.iter().map(|branch| map.literals(branch)).collect();
        Ok(Blocking { solver: Box::new(Branching::new(solver, branches)), map })
    }

    fn take(&self, watch: &Watch) -> Result<Option<Part>> {
        let mut cubes = self.cubes.lock().unwrap_or_else(PoisonError::into_inner);
        while let Some(cube) = cubes.next() {
            watch.check()?;
            if let Cube::Open { fixed, .. } = cube {
                return Ok(Some(cubes.part(&fixed)));
            }
        }
        Ok(None)
    }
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
            stage: first_stage(alone, &model, options, &sizes, watch)?,
            sizes,
            watch: watch.clone(),
        })
    }

    /// The digits of the next solution. Must not be called again after an error.
    pub fn next(&mut self) -> Result<Option<Vec<u8>>> {
        while let Some(digits) = self.next_model()? {
            if self.filter.accepts(&digits, &mut Vec::new(), &self.watch)? {
                return Ok(Some(digits));
            }
        }
        Ok(None)
    }

    fn next_model(&mut self) -> Result<Option<Vec<u8>>> {
        let (whole, parts) = match &mut self.stage {
            Stage::Whole(whole, parts) => (whole, parts),
            Stage::InParts(workers) => return workers.next(),
        };
        let step = whole.next();
        // If it was the caller's time that ran out, the parts stop at once and say so.
        if step.as_ref().is_err_and(Error::is_stop)
            && let Some(parts) = parts.take()
        {
            self.stage = parts.start(&self.watch);
            return self.next_model();
        }
        if let (Ok(Some(digits)), Some(parts)) = (&step, parts) {
            parts.known.insert(digits.clone());
        }
        step
    }

    pub fn record(&self, stats: &mut Stats) {
        stats.variables = self.sizes.variables.load(Relaxed);
        stats.clauses = self.sizes.clauses.load(Relaxed);
        stats.formulas = self.sizes.formulas.load(Relaxed);
    }
}

fn first_stage(
    alone: Duration,
    model: &Model,
    options: &Options,
    sizes: &Arc<Sizes>,
    watch: &Watch,
) -> Result<Stage> {
    let encoding = options.encoding.resolve(model)?;
    if let Some(command) = &options.solver {
        let (cnf, map) = encode(model, encoding, watch)?;
        sizes.count(&cnf);
        let solver = Box::new(External::new(command, cnf, watch)?);
        return Ok(Stage::Whole(Blocking { solver, map }, None));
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
        return Ok(in_parts(cubes).start(watch));
    }
    let (cnf, map) = encode(model, encoding, watch)?;
    sizes.count(&cnf);
    if threads == 1 || cnf.len() > MOST_CLAUSES_TO_SPLIT {
        return Ok(Stage::Whole(
            Blocking { solver: Box::new(Builtin::new(&cnf, watch)?), map },
            None,
        ));
    }
    let later = in_parts(Cubes::on_busiest(model));
    match Builtin::new(&cnf, &watch.clone().within(Some(alone))) {
        Ok(solver) => {
            Ok(Stage::Whole(Blocking { solver: Box::new(solver), map }, Some(later.into())))
        }
        Err(error) if error.is_stop() => Ok(later.start(watch)),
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
            let Stage::Whole(_, Some(parts)) = stream.stage else { panic!("it cannot split") };
            stream.stage = parts.start(&watch);
            assert_eq!(early.into_iter().chain(rest(stream)).sorted().collect_vec(), all);
        }
    }
}
