//! Lists solutions through SAT: each model is blocked, until none is left.
//!
//! One solver starts on the whole formula. If it is slow and there are threads to spare, the puzzle
//! is split by the digit of one letter, and each part gets a solver of its own.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::{Options, Stats};
use crate::encode::{DigitMap, encode};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Model, Puzzle};
use crate::runtime::Watch;
use crate::runtime::workers::Workers;
use crate::sat::{Builtin, External, Solver};

/// How long one solver works alone. Most puzzles are done long before.
const ALONE: Duration = Duration::from_millis(250);
/// A larger formula is slow because of its size, and a copy for each thread would not help.
const MOST_CLAUSES_TO_SPLIT: usize = 200_000;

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
    puzzle: Puzzle,
    unknown: usize,
    threads: usize,
    watch: Watch,
    /// Those that the first solver found, which the parts will find again.
    known: HashSet<Vec<u8>>,
}

impl Split {
    fn start(self) -> Result<Workers> {
        let Split { puzzle, unknown, threads, watch, known } = self;
        let (threads, next_digit) = (threads.min(puzzle.base() as usize), AtomicU32::new(0));
        Workers::start(threads, &watch, move |watch, deliver| {
            let digits = std::iter::repeat_with(|| next_digit.fetch_add(1, Ordering::Relaxed));
            for digit in digits.take_while(|&digit| digit < puzzle.base()) {
                let mut part = puzzle.model().clone();
                part.unknowns[unknown].allowed &= 1 << digit;
                let (cnf, map) = encode(&part, watch)?;
                let mut part = Blocking { solver: Box::new(Builtin::new(&cnf, watch)?), map };
                while let Some(digits) = part.next()? {
                    if !known.contains(&digits) && deliver(digits).is_break() {
                        return Ok(());
                    }
                }
            }
            Ok(())
        })
    }
}

/// The open letter or blank that occurs most often: fixing it simplifies the most.
fn busiest(model: &Model) -> Option<usize> {
    let (uses, open) =
        (model.uses(), |&index: &usize| model.unknowns[index].domain().count_ones() > 1);
    (0..uses.len()).filter(open).max_by_key(|&index| uses[index])
}

pub(super) struct Enumeration(Stage);

enum Stage {
    Whole(Blocking, Option<Split>),
    Parts(Workers),
}

impl Enumeration {
    /// Encodes the puzzle, and puts the size of its formula in `stats`.
    pub fn new(
        puzzle: &Puzzle,
        options: &Options,
        watch: &Watch,
        stats: &mut Stats,
    ) -> Result<Self> {
        Self::splitting_after(ALONE, puzzle, options, watch, stats)
    }

    fn splitting_after(
        alone: Duration,
        puzzle: &Puzzle,
        options: &Options,
        watch: &Watch,
        stats: &mut Stats,
    ) -> Result<Self> {
        let ((cnf, map), threads) = (encode(puzzle.model(), watch)?, options.thread_count()?);
        (stats.variables, stats.clauses) = (cnf.variables(), cnf.len());
        if let Some(command) = &options.solver {
            let solver = Box::new(External::new(command, cnf, watch)?);
            return Ok(Enumeration(Stage::Whole(Blocking { solver, map }, None)));
        }
        let may_split = threads > 1 && cnf.len() <= MOST_CLAUSES_TO_SPLIT;
        let split = may_split.then(|| busiest(puzzle.model())).flatten().map(|unknown| Split {
            puzzle: puzzle.clone(),
            unknown,
            threads,
            watch: watch.clone(),
            known: HashSet::new(),
        });
        let own_watch = watch.clone().within(split.as_ref().map(|_| alone));
        Ok(Enumeration(match (Builtin::new(&cnf, &own_watch), split) {
            (Err(error), Some(split)) if error.kind() == ErrorKind::Stopped => {
                Stage::Parts(split.start()?)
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
            self.0 = Stage::Parts(split.start()?);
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

    #[test]
    fn a_split_at_any_moment_loses_and_repeats_nothing() {
        let puzzle: Puzzle = "TWO + TWO = FOUR".parse().unwrap();
        let options = Options { threads: 3, ..Options::default() };
        let start = |alone| {
            let (watch, stats) = (Watch::default(), &mut Stats::default());
            Enumeration::splitting_after(alone, &puzzle, &options, &watch, stats).unwrap()
        };
        let rest = |mut stream: Enumeration| std::iter::from_fn(move || stream.next().unwrap());
        let all = rest(start(Duration::ZERO)).sorted().collect_vec();
        assert_eq!(all.iter().unique().count(), 7);
        for before in 0..=7 {
            let mut stream = start(Duration::from_secs(3600));
            let early = (0..before).map(|_| stream.next().unwrap().unwrap()).collect_vec();
            let Stage::Whole(_, Some(split)) = stream.0 else { panic!("it cannot split") };
            let late = rest(Enumeration(Stage::Parts(split.start().unwrap())));
            assert_eq!(early.into_iter().chain(late).sorted().collect_vec(), all);
        }
    }
}
