//! The stream of checked solutions, from either engine.

use std::fmt;

use super::enumerate::Enumeration;
use super::optimum::Climb;
use super::{Engine, Options, Outcome, Stats, Verdict, auto};
use crate::error::{Error, ErrorKind, Result};
use crate::message::{Setting, message};
use crate::puzzle::{Puzzle, Solution, spelt};
use crate::runtime::{Instant, Watch};
use crate::search::{self, Prepared, Stream};

enum State {
    Unstarted,
    Sat(Box<Enumeration>),
    Search(Stream, Prepared),
    Exhausted,
    Failed(Error),
}

/// An iterator over the solutions of a puzzle.
///
/// It ends with `None` straight after a solution only if there are no more. If the work stops
/// early, its last item is an error of kind [`ErrorKind::Stopped`].
pub struct Solutions {
    puzzle: Puzzle,
    options: Options,
    wants_many: bool,
    watch: Watch,
    state: State,
    first: Vec<Solution>,
    /// What the search for the goal's best value found, to give out if the work stops.
    best_so_far: Option<Solution>,
    seen: u64,
    stats: Stats,
    started: Instant,
}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("seen", &self.seen).finish_non_exhaustive()
    }
}

impl Solutions {
    pub(super) fn new(puzzle: &Puzzle, options: &Options, wants_many: bool) -> Self {
        Self::watched(puzzle, options, wants_many, options.watch())
    }

    pub(crate) fn watched(
        puzzle: &Puzzle,
        options: &Options,
        wants_many: bool,
        watch: Watch,
    ) -> Self {
        Solutions {
            puzzle: puzzle.clone(),
            options: options.clone(),
            wants_many,
            watch,
            state: State::Unstarted,
            first: Vec::new(),
            best_so_far: None,
            seen: 0,
            stats: Stats::default(),
            started: Instant::now(),
        }
    }

    fn start(&mut self) -> Result<State> {
        let threads = self.options.thread_count()?;
        let needs_sat = self.options.engine == Engine::Sat || self.options.solver.is_some();
        self.stats.engine = if needs_sat { Engine::Sat } else { Engine::Search };
        if !self.settle_goal()? {
            return Ok(State::Exhausted);
        }
        match (self.options.engine, &self.options.solver) {
            (Engine::Search, Some(_)) => {
                let search = Setting::Engine(Engine::Search);
                return Err(Error::usage(message!(
                    Setting::Solver,
                    " is for the SAT engine, not ",
                    search
                )));
            }
            (Engine::Sat, _) | (_, Some(_)) => return self.start_sat(),
            _ => {}
        }
        let prepared = Prepared::new(self.puzzle.model(), &self.watch)?;
        let many = self.wants_many || self.options.bulk;
        if self.options.engine == Engine::Auto
            && auto::choose(self.puzzle.model(), many, prepared.forecast()) == Engine::Sat
        {
            match self.start_sat() {
                Err(error) if error.kind() == ErrorKind::Limit => {
                    self.stats.engine = Engine::Search
                }
                started => return started,
            }
        }
        self.stats.setup = self.started.elapsed();
        Ok(State::Search(Stream::new(&prepared, threads, &self.watch)?, prepared))
    }

    /// Holds the puzzle to its best value, if it has a goal. False if it turns out to have no solution.
    fn settle_goal(&mut self) -> Result<bool> {
        let Some(mut climb) = Climb::new(&self.puzzle, &self.options, &self.watch) else {
            return Ok(true);
        };
        let climbed = climb.run();
        let Some((value, solution)) = climb.best() else { return climbed.map(|()| false) };
        self.puzzle = self.puzzle.held_to(value);
        self.best_so_far = Some(solution);
        climbed.map(|()| true)
    }

    fn start_sat(&mut self) -> Result<State> {
        self.stats.engine = Engine::Sat;
        let stream =
            Enumeration::new(self.puzzle.model(), &self.options, &self.watch, &mut self.stats)?;
        self.stats.setup = self.started.elapsed();
        Ok(State::Sat(stream.into()))
    }

    fn step(&mut self) -> Result<Option<Solution>> {
        if matches!(self.state, State::Unstarted) {
            self.state = self.start()?;
        }
        let digits = match &mut self.state {
            State::Sat(stream) => stream.next()?,
            State::Search(stream, _) => {
                let digits = stream.next();
                self.stats.nodes = stream.nodes();
                digits?
            }
            _ => None,
        };
        let Some(digits) = digits else { return Ok(None) };
        match Solution::checked(&self.puzzle, digits, &self.watch)? {
            None => Err(Error::internal("an engine's solution failed the arithmetic check")),
            checked => Ok(checked),
        }
    }

    /// Goes on just far enough to know the verdict. The count is known if the solutions ran out.
    ///
    /// ```
    /// use cryptarith::{Options, Puzzle, Verdict};
    ///
    /// let mut solutions = "TWO + TWO = FOUR".parse::<Puzzle>()?.solutions(&Options::default());
    /// assert!(solutions.next().is_some());
    /// assert_eq!(solutions.finish()?.verdict, Verdict::Multiple);
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn finish(mut self) -> Result<Outcome> {
        while self.seen < 2 && self.next().is_some() {}
        let solver_gave_up = matches!(&self.state, State::Failed(error) if error.is_give_up());
        let (verdict, count) = match self.state {
            State::Failed(error) if error.is_stop() => (Verdict::Unknown, None),
            State::Failed(error) => return Err(error),
            State::Exhausted if self.seen == 0 => (Verdict::None, Some(0)),
            State::Exhausted if self.seen == 1 => (Verdict::Unique, Some(1)),
            State::Exhausted => (Verdict::Multiple, Some(self.seen)),
            _ => (Verdict::Multiple, None),
        };
        if self.first.is_empty() {
            self.first.extend(self.best_so_far);
        }
        let optimum = self.puzzle.optimum().map(|value| spelt(value, self.puzzle.base()));
        let stats = Stats { elapsed: self.started.elapsed(), ..self.stats };
        Ok(Outcome { verdict, solutions: self.first, count, optimum, solver_gave_up, stats })
    }

    pub(crate) fn count_all(mut self) -> Result<Outcome> {
        while self.next().is_some() {
            // The first two solutions are built and checked. The search counts the rest unseen.
            if let (State::Search(_, prepared), 2) = (&self.state, self.seen) {
                let counted = search::count(prepared, self.options.thread_count()?, &self.watch);
                self.stats.nodes = counted.nodes;
                self.state = State::Exhausted;
                match counted.solutions {
                    Ok(..2) => return Err(Error::internal("the count lost a solution")),
                    Ok(count) => self.seen = count,
                    Err(error) => self.state = State::Failed(error),
                }
            }
        }
        self.finish()
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Result<Solution>> {
        if matches!(self.state, State::Exhausted | State::Failed(_)) {
            return None;
        }
        let step = self.step().transpose();
        match &step {
            None => self.state = State::Exhausted,
            Some(Err(error)) => self.state = State::Failed(error.clone()),
            Some(Ok(solution)) => {
                self.seen += 1;
                if self.seen <= 2 {
                    self.first.push(solution.clone());
                }
            }
        }
        step
    }
}
