//! Lists solutions through SAT: each model is blocked, until none is left.
//!
//! One solver starts on the whole formula. If it is slow and there are threads to spare, the puzzle
//! is split by the digit of one letter, and each part gets a solver of its own.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::{Options, Stats};
use crate::encode::{DigitMap, encode};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Model, Property, Relation, magnitude};
use crate::runtime::{Watch, Workers};
use crate::sat::{Builtin, External, Solver};
use crate::search::Filter;

/// How long one solver works alone. Most puzzles are done long before.
const ALONE: Duration = Duration::from_millis(250);
/// A larger formula is slow because of its size, and a copy for each thread would not help.
const MOST_CLAUSES_TO_SPLIT: usize = 200_000;
const MOST_PRIME_DIGITS: f64 = 5.0;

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

/// What it takes to go on in parts.
struct Split {
    model: Model,
    unknown: usize,
    threads: usize,
    watch: Watch,
    /// Those that the first solver found, which the parts will find again.
    known: HashSet<Vec<u8>>,
    next_digit: AtomicU32,
}

impl Split {
    fn start(self) -> Workers<Vec<u8>> {
        let split = Arc::new(self);
        let threads = split.threads.min(split.model.base as usize);
        Workers::start(threads, &split.watch.clone(), move |watch| {
            let split = split.clone();
            let mut part = None;
            move || split.next(&mut part, &watch)
        })
    }

    /// One thread's next solution: from its part, or from the next that nobody has taken.
    fn next(&self, part: &mut Option<Blocking>, watch: &Watch) -> Result<Option<Vec<u8>>> {
        loop {
            while let Some(digits) = part.as_mut().map(Blocking::next).transpose()?.flatten() {
                if !self.known.contains(&digits) {
                    return Ok(Some(digits));
                }
            }
            let digit = self.next_digit.fetch_add(1, Ordering::Relaxed);
            if digit >= self.model.base {
                return Ok(None);
            }
            let mut model = self.model.clone();
            model.unknowns[self.unknown].allowed &= 1 << digit;
            let (cnf, map) = encode(&model, watch)?;
            *part = Some(Blocking { solver: Box::new(Builtin::new(&cnf, watch)?), map });
        }
    }
}

/// The open letter or blank that occurs most often: fixing it simplifies the most.
fn busiest(model: &Model) -> Option<usize> {
    let (uses, open) =
        (model.uses(), |&index: &usize| model.unknowns[index].domain().count_ones() > 1);
    (0..uses.len()).filter(open).max_by_key(|&index| uses[index])
}

/// Whether a relation tests so large a value as prime that it is cheaper to test each model.
fn is_tested_afterwards(relation: &Relation, base: u32) -> bool {
    matches!(relation.as_property(), Some((Property::Prime, value, _)) if magnitude(value, base) > MOST_PRIME_DIGITS)
}

pub(super) struct Enumeration {
    models: Models,
    filter: Filter,
    watch: Watch,
}

impl Enumeration {
    /// Encodes the puzzle, and puts the size of its formula in `stats`.
    pub fn new(model: &Model, options: &Options, watch: &Watch, stats: &mut Stats) -> Result<Self> {
        let mut encoded = model.clone();
        let base = model.base;
        let tested: Vec<Relation> =
            encoded.relations.extract_if(.., |one| is_tested_afterwards(one, base)).collect();
        Ok(Enumeration {
            models: Models::splitting_after(ALONE, &encoded, options, watch, stats)?,
            filter: Filter::new(tested.iter(), base, watch)?,
            watch: watch.clone(),
        })
    }

    /// The digits of the next solution. Must not be called again after an error.
    pub fn next(&mut self) -> Result<Option<Vec<u8>>> {
        while let Some(digits) = self.models.next()? {
            if self.filter.accepts(&digits, &mut Vec::new(), &self.watch)? {
                return Ok(Some(digits));
            }
        }
        Ok(None)
    }
}

struct Models(Stage);

enum Stage {
    Whole(Blocking, Option<Split>),
    Parts(Workers<Vec<u8>>),
}

impl Models {
    fn splitting_after(
        alone: Duration,
        model: &Model,
        options: &Options,
        watch: &Watch,
        stats: &mut Stats,
    ) -> Result<Self> {
        let ((cnf, map), threads) = (encode(model, watch)?, options.thread_count()?);
        (stats.variables, stats.clauses) = (cnf.variables(), cnf.len());
        if let Some(command) = &options.solver {
            let solver = Box::new(External::new(command, cnf, watch)?);
            return Ok(Models(Stage::Whole(Blocking { solver, map }, None)));
        }
        let may_split = threads > 1 && cnf.len() <= MOST_CLAUSES_TO_SPLIT;
        let split = may_split.then(|| busiest(model)).flatten().map(|unknown| Split {
            model: model.clone(),
            unknown,
            threads,
            watch: watch.clone(),
            known: HashSet::new(),
            next_digit: AtomicU32::new(0),
        });
        let own_watch = watch.clone().within(split.as_ref().map(|_| alone));
        Ok(Models(match (Builtin::new(&cnf, &own_watch), split) {
            (Err(error), Some(split)) if error.kind() == ErrorKind::Stopped => {
                Stage::Parts(split.start())
            }
            (solver, split) => Stage::Whole(Blocking { solver: Box::new(solver?), map }, split),
        }))
    }

    /// The digits of the next solution. Must not be called again after an error.
    pub fn next(&mut self) -> Result<Option<Vec<u8>>> {
        let (whole, split) = match &mut self.0 {
            Stage::Whole(whole, split) => (whole, split),
            Stage::Parts(workers) => return workers.next(),
        };
        let step = whole.next();
        let is_stopped = step.as_ref().is_err_and(|error| error.kind() == ErrorKind::Stopped);
        // If it was the caller's time that ran out, the parts stop at once and say so.
        if let Some(split) = split.take_if(|_| is_stopped) {
            self.0 = Stage::Parts(split.start());
            return self.next();
        }
        if let (Ok(Some(digits)), Some(split)) = (&step, split) {
            split.known.insert(digits.clone());
        }
        step
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::Puzzle;

    #[test]
    fn a_split_at_any_moment_loses_and_repeats_nothing() {
        let puzzle: Puzzle = "TWO + TWO = FOUR".parse().unwrap();
        let options = Options { threads: 3, ..Options::default() };
        let start = |alone| {
            let (watch, stats) = (Watch::default(), &mut Stats::default());
            Models::splitting_after(alone, puzzle.model(), &options, &watch, stats).unwrap()
        };
        let rest = |mut stream: Models| std::iter::from_fn(move || stream.next().unwrap());
        let all = rest(start(Duration::ZERO)).sorted().collect_vec();
        assert_eq!(all.iter().unique().count(), 7);
        for before in 0..=7 {
            let mut stream = start(Duration::from_secs(3600));
            let early = (0..before).map(|_| stream.next().unwrap().unwrap()).collect_vec();
            let Stage::Whole(_, Some(split)) = stream.0 else { panic!("it cannot split") };
            let late = rest(Models(Stage::Parts(split.start())));
            assert_eq!(early.into_iter().chain(late).sorted().collect_vec(), all);
        }
    }
}
