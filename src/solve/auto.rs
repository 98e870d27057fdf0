//! Starts the engine that the options choose.
//!
//! Under `Engine::Auto` an engine that clearly wins runs alone. Otherwise the likelier one has a
//! head start, and if it does not finish in that, both run.

use std::time::Duration;

use super::race::Race;
use super::relay::Relay;
use super::run::{Job, Run, Step, Wanted};
use super::scoreboard::Scoreboard;
use super::{Engine, Stats};
use crate::error::{ErrorKind, Result};
use crate::puzzle::Model;
use crate::runtime::threads;
use crate::search::{Prepared, expected_solutions};

/// How long the favourite runs alone. This much is lost when it has to start again in the race.
const HEAD_START: Duration = Duration::from_millis(25);
/// SAT finds solutions one solve at a time, so it cannot be first to list ten to this power.
const TOO_MANY_FOR_SAT: f64 = 5.0;
/// With so many words, a column holds too many letters for SAT to learn much from it.
const MANY_WORDS: usize = 6;
/// A sum with no more blanks than this is hard, if at all, because of its letters.
const FEW_BLANKS: usize = 8;
/// A lattice with no more nodes than ten to this power is searched sooner than a thread starts.
const BRIEF_LATTICE: f64 = 4.5;

/// SAT answers these within milliseconds, so it needs no rival.
fn is_ordinary(model: &Model) -> bool {
    let mut words = 0;
    let mut longest = 0;
    let is_sum = model.as_sum(|_, word| {
        words += 1;
        longest = word.len().max(longest);
    });
    is_sum && words <= 4 && longest <= 30 && model.base <= 10 && model.unknowns.len() <= 20
}

/// Whether the search will have answered sooner than a thread starts.
fn is_brief(model: &Model, prepared: &Prepared) -> bool {
    match prepared {
        Prepared::Linear(_, None) => model.base <= 10,
        Prepared::Lattice(..) => prepared.work() <= Some(BRIEF_LATTICE),
        _ => false,
    }
}

fn search_clearly_wins(job: &Job, prepared: &Prepared) -> bool {
    let model = job.puzzle.model();
    let mut words = 0;
    let is_tall_sum =
        model.as_sum(|_, _| words += 1) && words >= MANY_WORDS && blanks(model) <= FEW_BLANKS;
    let lists_very_many =
        job.wanted != Wanted::Few && expected_solutions(model, &model.relations) > TOO_MANY_FOR_SAT;
    match prepared {
        Prepared::Lattice(..) => prepared.is_quick_lattice() || is_tall_sum || lists_very_many,
        Prepared::Linear(..) | Prepared::Products(..) => lists_very_many,
        Prepared::General(_) => false,
    }
}

/// Learning from conflicts pays where the search would have to guess many blanks. A wide sum with
/// few of them is wide because of its letters, and those are the search's strength.
fn is_open_skeleton(model: &Model, prepared: &Prepared) -> bool {
    let is_wide = prepared.width().is_some_and(|width| width > 9.0);
    is_wide && blanks(model) > if model.as_sum(|_, _| ()) { FEW_BLANKS } else { 0 }
}

fn blanks(model: &Model) -> usize {
    model.unknowns.iter().filter(|unknown| unknown.letter.is_none()).count()
}

/// What finds a puzzle's solutions.
pub(super) enum Lister {
    Chosen(Run),
    HeadStart {
        run: Run,
        prepared: Prepared,
        /// The solutions that it has given.
        given: Vec<Vec<u8>>,
    },
    Race(Race),
    Relay(Relay),
}

impl Lister {
    pub fn start(job: &Job) -> Result<Lister> {
        let model = job.puzzle.model();
        let is_one_verdict = job.wanted == Wanted::Few && !job.options.bulk;
        let run = match job.options.chosen_engine()? {
            Engine::Sat => job.sat(&job.watch)?,
            Engine::Search => job.search(job.prepare()?, job.options.thread_count()?, &job.watch),
            Engine::Auto if is_one_verdict && is_ordinary(model) => job.sat(&job.watch)?,
            Engine::Auto => return Lister::likelier(job),
        };
        Ok(Lister::Chosen(run))
    }

    fn likelier(job: &Job) -> Result<Lister> {
        let model = job.puzzle.model();
        let brief = job.watch.clone().within(Some(HEAD_START));
        let prepared = match Prepared::hurried(model, &brief, &job.watch) {
            Err(error) if error.is_stop() => return Lister::both(job, None, Vec::new()),
            prepared => prepared?,
        };
        let threads = job.options.thread_count()?;
        if is_brief(model, &prepared) {
            return Ok(Lister::Chosen(job.search(prepared, 1, &job.watch)));
        }
        if search_clearly_wins(job, &prepared) {
            return Ok(Lister::Chosen(job.search(prepared, threads, &job.watch)));
        }
        let run = if is_open_skeleton(model, &prepared) {
            job.sat(&brief)
        } else {
            Ok(job.search(prepared.clone(), threads, &brief))
        };
        match run {
            // The search may yet take what is too large for SAT.
            Err(error) if error.is_stop() || error.kind() == ErrorKind::Limit => {
                Lister::both(job, Some(prepared), Vec::new())
            }
            run => Ok(Lister::HeadStart { run: run?, prepared, given: Vec::new() }),
        }
    }

    fn both(job: &Job, prepared: Option<Prepared>, given: Vec<Vec<u8>>) -> Result<Lister> {
        // It may have been the caller's own time that ran out.
        job.watch.check()?;
        let scoreboard = Scoreboard::new(given, job.wanted);
        let threads = job.options.thread_count()?;
        if threads == 1 || !threads::can_start() {
            return Ok(Lister::Relay(Relay::new(job, prepared, scoreboard)));
        }
        Ok(Lister::Race(Race::start(job, threads, prepared, scoreboard)))
    }

    pub fn step(&mut self, job: &Job) -> Result<Step> {
        let (run, prepared, given) = match self {
            Lister::Chosen(run) => return run.step(),
            Lister::Race(race) => return race.step(),
            Lister::Relay(relay) => return relay.step(),
            Lister::HeadStart { run, prepared, given } => (run, prepared, given),
        };
        match run.step() {
            Ok(Step::Found(digits)) => {
                given.push(digits.clone());
                Ok(Step::Found(digits))
            }
            Err(error) if error.is_stop() => {
                *self = Lister::both(job, Some(prepared.clone()), std::mem::take(given))?;
                self.step(job)
            }
            step => step,
        }
    }

    pub fn stats(&self) -> &Stats {
        match self {
            Lister::Chosen(run) | Lister::HeadStart { run, .. } => &run.stats,
            Lister::Race(race) => &race.stats,
            Lister::Relay(relay) => &relay.stats,
        }
    }
}
