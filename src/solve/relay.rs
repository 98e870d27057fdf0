//! Both engines on one puzzle and one thread, as in a browser. Each has half of the time.
//!
//! The search can pause and go on later, but the SAT solver cannot. So SAT keeps the thread, and the
//! search takes its turns *inside* SAT, whenever that polls its watch. What the search finds waits
//! in a queue until SAT returns. Only if it cannot wait is SAT stopped, to start afresh later.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::run::{Job, Run, Step, Wanted};
use super::scoreboard::Scoreboard;
use super::{Engine, Stats};
use crate::error::{Error, Result};
use crate::runtime::{Guest, Instant};
use crate::search::{Pace, Prepared, Walk};

/// Long enough that a handover costs nothing, and short enough that nobody notices the wait.
const TURN: Duration = Duration::from_millis(4);
/// The search rests while so many of its solutions wait.
const BACKLOG: usize = 1024;

pub(super) struct Relay {
    /// `None` until it starts, and after it has been stopped.
    sat: Option<Run>,
    search: Arc<Mutex<Searcher>>,
    scoreboard: Scoreboard,
    /// Those of the engine that was heard from last.
    pub stats: Stats,
}

/// The search, as SAT's guest.
struct Searcher {
    job: Job,
    /// `None` until it is prepared.
    walk: Option<Box<dyn Walk>>,
    found: u64,
    queue: VecDeque<Result<Step>>,
    /// It has queued its last step, or has retired.
    has_ended: bool,
    stats: Stats,
    /// The shortest turn.
    turn: Duration,
    own_time: Duration,
    sat_time: Duration,
    /// When SAT last took over.
    sat_since: Instant,
    /// What `sat_time` was when the queue was last empty.
    queued_at: Duration,
}

impl Relay {
    /// `prepared` is the search, if it has been prepared already.
    pub fn new(job: &Job, prepared: Option<Prepared>, scoreboard: Scoreboard) -> Relay {
        let mut job = job.clone();
        job.options.threads = 1;
        let mut search = Searcher {
            job,
            walk: None,
            found: 0,
            queue: VecDeque::new(),
            has_ended: false,
            stats: Stats { engine: Engine::Search, ..Stats::default() },
            turn: TURN,
            own_time: Duration::ZERO,
            sat_time: Duration::ZERO,
            sat_since: Instant::now(),
            queued_at: Duration::ZERO,
        };
        if let Some(prepared) = prepared {
            search.start(prepared);
        }
        Relay { sat: None, search: Arc::new(search.into()), scoreboard, stats: Stats::default() }
    }

    /// Must not be called again after an error, or after the last step.
    pub fn step(&mut self) -> Result<Step> {
        loop {
            let (engine, step) = match self.step_of_search() {
                Some(step) => (Engine::Search, step),
                None => (Engine::Sat, self.step_of_sat()),
            };
            // SAT is stopped when the search has steps that cannot wait.
            let is_handover =
                step.as_ref().is_err_and(Error::is_stop) && !lock(&self.search).queue.is_empty();
            if !is_handover && self.scoreboard.passes_on(engine, &step) {
                return step;
            }
        }
    }

    /// `None` if it is for SAT to go on.
    fn step_of_search(&mut self) -> Option<Result<Step>> {
        match self.scoreboard.retired {
            Some(Engine::Sat) => self.sat = None,
            Some(_) => lock(&self.search).retire(),
            None => {}
        }
        let mut search = lock(&self.search);
        while self.scoreboard.retired == Some(Engine::Sat) && search.queue.is_empty() {
            search.take_turn(TURN);
        }
        let step = search.queue.pop_front()?;
        self.stats = search.stats.clone();
        Some(step)
    }

    fn step_of_sat(&mut self) -> Result<Step> {
        lock(&self.search).sat_since = Instant::now();
        let mut sat = match self.sat.take() {
            Some(sat) => sat,
            None => {
                let job = lock(&self.search).job.clone();
                job.sat(&job.watch.clone().hosting(self.search.clone()))?
            }
        };
        let step = sat.step();
        lock(&self.search).charge_sat();
        self.stats = sat.stats.clone();
        self.sat = step.is_ok().then_some(sat);
        step
    }
}

impl Drop for Relay {
    /// SAT polls its watch as it is dropped, and the search must not take a turn then.
    fn drop(&mut self) {
        lock(&self.search).retire();
    }
}

fn lock(search: &Mutex<Searcher>) -> MutexGuard<'_, Searcher> {
    search.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Guest for Mutex<Searcher> {
    fn poll(&self) -> Result<()> {
        let mut search = lock(self);
        search.charge_sat();
        let owed = search.sat_time.saturating_sub(search.own_time);
        if owed >= search.turn {
            search.take_turn(owed);
            search.sat_since = Instant::now();
        }
        if search.cannot_wait() { Err(Error::stopped()) } else { Ok(()) }
    }
}

impl Searcher {
    fn start(&mut self, prepared: Prepared) {
        self.stats.path = prepared.path();
        self.walk = Some(prepared.walk(Pace::alone(&self.job.watch)));
    }

    fn retire(&mut self) {
        self.has_ended = true;
        self.queue.clear();
    }

    fn charge_sat(&mut self) {
        let now = Instant::now();
        self.sat_time += now - std::mem::replace(&mut self.sat_since, now);
    }

    /// Whether SAT must be stopped, so that the caller can have what is in the queue.
    fn cannot_wait(&self) -> bool {
        let is_due = match self.job.wanted {
            Wanted::Few => self.found >= 2,
            // Each wait is twice the last, so SAT loses no more than half of its time by these stops.
            Wanted::All => self.sat_time >= 2 * self.queued_at,
            Wanted::Count => false,
        };
        !self.queue.is_empty() && (self.has_ended || is_due)
    }

    fn take_turn(&mut self, length: Duration) {
        let started = Instant::now();
        if self.queue.is_empty() {
            self.queued_at = self.sat_time;
        }
        if let Some(walk) = &mut self.walk {
            walk.pace_mut().pause_after(length);
        }
        let most = if self.job.wanted == Wanted::Few { 2 } else { BACKLOG };
        while !self.has_ended && self.queue.len() < most {
            let Some(step) = self.step(length).transpose() else { break };
            self.has_ended = !matches!(step, Ok(Step::Found(_)));
            self.queue.push_back(step);
        }
        self.stats.nodes = self.walk.as_ref().map_or(0, |walk| walk.nodes());
        self.own_time += started.elapsed();
    }

    /// `None` if the turn ended first.
    fn step(&mut self, turn: Duration) -> Result<Option<Step>> {
        let Some(walk) = &mut self.walk else { return self.prepare(turn).map(|()| None) };
        let step = if self.job.wanted == Wanted::Count && self.found >= 2 {
            walk.count(&mut self.found).map(|()| Step::Counted(self.found))
        } else {
            walk.advance().map(|is_found| {
                self.found += u64::from(is_found);
                if is_found { Step::Found(walk.digits().into()) } else { Step::Exhausted }
            })
        };
        if walk.pace_mut().resume() { Ok(None) } else { step.map(Some) }
    }

    /// Preparing cannot pause, so each try has as long as all the tries before it.
    fn prepare(&mut self, turn: Duration) -> Result<()> {
        let brief = self.job.watch.clone().within(Some(turn.max(self.own_time)));
        match Prepared::new(self.job.puzzle.model(), &brief) {
            Err(error) if error.is_stop() => self.job.watch.check(),
            prepared => prepared.map(|prepared| self.start(prepared)),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::Options;
    use crate::runtime::Watch;

    /// A relay whose search has a turn at nearly every poll.
    fn hasty(text: &str, wanted: Wanted) -> Relay {
        let (puzzle, options) = (text.parse().unwrap(), Options::default());
        let job = Job { puzzle, options, wanted, watch: Watch::default() };
        let relay = Relay::new(&job, None, Scoreboard::new(Vec::new(), wanted));
        lock(&relay.search).turn = Duration::ZERO;
        relay
    }

    #[test]
    fn turns_lose_and_repeat_nothing() {
        for (wanted, retired) in
            iproduct!([Wanted::Few, Wanted::All], [None, Some(Engine::Sat), Some(Engine::Search)])
        {
            let mut relay = hasty("AB + CD = EF", wanted);
            let mut found = Vec::new();
            while let Step::Found(digits) = relay.step().unwrap() {
                found.push(digits);
                if found.len() == 100 {
                    relay.scoreboard.retired = retired;
                }
            }
            assert_eq!((found.len(), found.iter().unique().count()), (476, 476));
        }
    }

    #[test]
    fn a_search_that_pauses_at_every_poll_counts_as_one_that_does_not() {
        for text in [
            "ABCD + EFGH = IJKL (base 12)",
            "ABC * DE = FGH * IJ",
            "AB * C > D?",
            "ABC + DEF = GHI && A * B > C * D",
            "IBJNJKMMNC + FDMDKIMDOD + FAAFPFDMPL + HIJMDNCBPK + FICBIJOMDH = EEHBGIHELHI (base 16)",
        ] {
            let relay = hasty(text, Wanted::Count);
            let mut search = lock(&relay.search);
            let prepared = search.job.prepare().unwrap();
            search.start(prepared);
            let mut turns = 0;
            while !search.has_ended {
                search.take_turn(Duration::ZERO);
                turns += 1;
            }
            let options = Options { engine: Engine::Search, ..Options::default() };
            assert_eq!(Some(search.found), search.job.puzzle.count(&options).unwrap().count);
            assert!(turns > 1, "{text}");
        }
    }
}
