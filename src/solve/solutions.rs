//! The stream of checked solutions, from either engine.

use std::fmt;

use super::auto::Lister;
use super::optimum::Climb;
use super::run::{Job, Step, Wanted};
use super::{Engine, Options, Outcome, Stats, Verdict};
use crate::error::{Error, Result};
use crate::puzzle::{Puzzle, Solution, spelt};
use crate::runtime::{Instant, Watch};

/// The search polls by nodes, and may give tens of thousands of solutions between two polls.
const SOLUTIONS_PER_POLL: u64 = 64;

enum State {
    Unstarted,
    Running(Box<Lister>),
    Exhausted,
    Failed(Error),
}

/// An iterator over the solutions of a puzzle.
///
/// It ends with `None` straight after a solution only if there are no more. If the work stops
/// early, its last item is an error of kind [`Stopped`](crate::ErrorKind::Stopped).
pub struct Solutions {
    job: Job,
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
    pub(crate) fn new(puzzle: &Puzzle, options: &Options, wanted: Wanted, watch: Watch) -> Self {
        let is_sat = options.chosen_engine().is_ok_and(|engine| engine == Engine::Sat);
        Solutions {
            job: Job { puzzle: puzzle.clone(), options: options.clone(), wanted, watch },
            state: State::Unstarted,
            first: Vec::new(),
            best_so_far: None,
            seen: 0,
            stats: Stats {
                engine: if is_sat { Engine::Sat } else { Engine::Search },
                ..Stats::default()
            },
            started: Instant::now(),
        }
    }

    /// Holds the puzzle to its best value, if it has a goal. False if it turns out to have no solution.
    fn settle_goal(&mut self) -> Result<bool> {
        let Job { puzzle, options, watch, .. } = &self.job;
        let Some(mut climb) = Climb::new(puzzle, options, watch) else { return Ok(true) };
        let climbed = climb.run();
        let Some((value, solution)) = climb.best() else { return climbed.map(|()| false) };
        self.job.puzzle = puzzle.held_to(value);
        self.best_so_far = Some(solution);
        climbed.map(|()| true)
    }

    fn step(&mut self) -> Result<Option<Solution>> {
        if matches!(self.state, State::Unstarted) && self.settle_goal()? {
            self.state = State::Running(Lister::start(&self.job)?.into());
            self.stats.setup = self.started.elapsed();
        }
        let State::Running(lister) = &mut self.state else { return Ok(None) };
        if (self.seen + 1).is_multiple_of(SOLUTIONS_PER_POLL) {
            self.job.watch.check()?;
        }
        let step = lister.step(&self.job);
        self.stats = Stats { setup: self.stats.setup, ..lister.stats().clone() };
        match step? {
            Step::Found(digits) => {
                let checked = Solution::checked(&self.job.puzzle, digits, &self.job.watch)?;
                let misfit = || Error::internal("an engine's solution failed the arithmetic check");
                checked.ok_or_else(misfit).map(Some)
            }
            Step::Counted(all) if all < self.seen => {
                Err(Error::internal("the count lost a solution"))
            }
            Step::Counted(all) => {
                self.seen = all;
                Ok(None)
            }
            Step::Exhausted if self.job.options.solver.is_some() => {
                let Job { puzzle, options, watch, .. } = &self.job;
                puzzle.doubt_solver(self.seen, options, watch).map(|()| None)
            }
            Step::Exhausted => Ok(None),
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
        let puzzle = &self.job.puzzle;
        let optimum = puzzle.optimum().map(|value| spelt(value, puzzle.base()));
        let stats = Stats { elapsed: self.started.elapsed(), ..self.stats };
        Ok(Outcome {
            verdict,
            solutions: self.first,
            count,
            optimum,
            answer: None,
            solver_gave_up,
            stats,
        })
    }

    pub(crate) fn count_all(mut self) -> Result<Outcome> {
        self.job.wanted = Wanted::Count;
        while self.next().is_some() {}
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
