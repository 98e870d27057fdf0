//! Solving, listing, counting and checking one puzzle.

use std::ops::ControlFlow;

use serde::Deserialize;

use super::sentences;
use crate::error::Result;
use crate::message::Message;
use crate::puzzle::{Puzzle, Solution};
use crate::record::Conclusion;
use crate::solve::{Boxes, Clues, Options, Outcome, Slip, Verdict};

/// What is to be found out about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "task", rename_all = "lowercase")]
pub enum Task {
    /// Whether it has no solution, one, or several.
    Solve,
    /// The same, telling each solution as it is found.
    List {
        /// How many to tell at most.
        limit: usize,
    },
    /// How many solutions it has.
    Count,
    /// Whether it is ideal, and what would repair it if it has several solutions.
    Check {
        /// Ask only for exactly one solution.
        #[serde(default)]
        unique: bool,
        /// Run both engines, and fail if they differ.
        #[serde(default)]
        cross_check: bool,
    },
}

/// What would leave one of several solutions.
#[derive(Clone, Debug)]
pub enum Repair {
    /// These clues do.
    Clues(Clues),
    /// The solutions differ in blanks, and to fill these in does.
    Boxes(Boxes),
    /// No clue can.
    Impossible,
    /// There were too many solutions to compare in the time.
    NotFound,
}

/// What a task found out.
#[derive(Clone, Debug)]
pub struct Reply {
    /// The puzzle that it is about.
    pub puzzle: Puzzle,
    /// The verdict, the first solutions, and the answer to any question.
    pub outcome: Outcome,
    /// After a check that reached a verdict: whether the puzzle passed.
    pub passed: Option<bool>,
    /// After a check of a puzzle with several solutions.
    pub repair: Option<Repair>,
    /// Empty until [`look_for_slips`](Reply::look_for_slips).
    pub slips: Vec<Slip>,
    /// Both engines ran, and agree.
    pub cross_checked: bool,
    /// The count rests on an external solver's "unsatisfiable".
    pub trusted: bool,
}

impl Task {
    /// Does the task, and takes its time off the timeout. Only [`List`](Task::List) calls `tell`,
    /// and ends early if that breaks.
    pub fn run(
        self,
        puzzle: &Puzzle,
        options: &mut Options,
        tell: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<Reply> {
        let outcome = options.spend(|options| match self {
            Task::Solve | Task::Check { cross_check: false, .. } => puzzle.solve(options),
            Task::List { limit } => list(puzzle, limit, options, tell),
            Task::Count => puzzle.count(options),
            Task::Check { .. } => {
                let watch = options.watch();
                puzzle.answer(puzzle.cross_check(options)?, options, &watch)
            }
        })?;
        let trusted = options.solver.is_some() && outcome.count.is_some();
        let mut reply = Reply { trusted, ..Reply::new(puzzle, outcome) };
        let verdict = reply.outcome.verdict;
        if let Task::Check { unique, cross_check } = self
            && verdict != Verdict::Unknown
        {
            reply.cross_checked = cross_check;
            reply.passed =
                if unique { Some(verdict == Verdict::Unique) } else { reply.outcome.is_ideal() };
            if verdict == Verdict::Multiple {
                reply.repair = Some(Repair::find(puzzle, options)?);
            }
        }
        Ok(reply)
    }
}

fn list(
    puzzle: &Puzzle,
    limit: usize,
    options: &Options,
    tell: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
) -> Result<Outcome> {
    let watch = options.watch();
    let mut solutions = puzzle.solutions(options);
    let mut is_empty = true;
    // An error ends the list, and `finish` gives it again.
    for solution in solutions.by_ref().take(limit).map_while(Result::ok) {
        is_empty = false;
        if tell(&solution).is_break() {
            return solutions.finish();
        }
    }
    let outcome = solutions.finish()?;
    // A search for the best value that was stopped has only its best so far.
    if is_empty
        && limit > 0
        && let Some(best) = outcome.solutions.first()
    {
        _ = tell(best);
    }
    puzzle.answer(outcome, options, &watch)
}

impl Repair {
    /// A verdict stands even if there is no time for a suggestion, so a stop is no error here.
    pub fn find(puzzle: &Puzzle, options: &mut Options) -> Result<Repair> {
        let repair = options.spend(|options| puzzle.clues(options)).and_then(|clues| match clues {
            Some(clues) => Ok(Repair::Clues(clues)),
            None => Ok(puzzle.boxes_to_show(options)?.map_or(Repair::Impossible, Repair::Boxes)),
        });
        match repair {
            Err(error) if error.is_stop() => Ok(Repair::NotFound),
            repair => repair,
        }
    }
}

impl Reply {
    /// A reply that has an outcome and no more.
    pub fn new(puzzle: &Puzzle, outcome: Outcome) -> Reply {
        Reply {
            puzzle: puzzle.clone(),
            outcome,
            passed: None,
            repair: None,
            slips: Vec::new(),
            cross_checked: false,
            trusted: false,
        }
    }

    /// If the puzzle has no solution, finds the [slips](Puzzle::slips) that may be the cause. That takes
    /// much longer than the verdict did, so it is for a puzzle that someone has typed.
    pub fn look_for_slips(&mut self, options: &Options, is_word: &dyn Fn(&str) -> bool) {
        if self.outcome.verdict == Verdict::None && self.outcome.answer.is_none() {
            self.slips = self.puzzle.slips(options, is_word);
        }
    }

    /// The reply as a record, with each message as `word` puts it. Its notes are those that depend
    /// on the outcome; the puzzle has its own.
    pub fn conclusion(&self, word: impl Fn(&Message) -> String) -> Conclusion {
        let mut conclusion = Conclusion::of(&self.outcome);
        if self.outcome.verdict == Verdict::None {
            conclusion.reason = self.puzzle.obstacle().as_ref().map(&word);
        }
        conclusion.notes = self.puzzle.notes_on(&self.outcome).iter().map(&word).collect();
        conclusion.slips = self.slips.clone();
        conclusion.trusted = self.trusted;
        conclusion.cross_checked = self.cross_checked;
        match &self.repair {
            Some(Repair::Clues(clues)) => conclusion.clues = Some(clues.clone()),
            Some(Repair::Boxes(boxes)) => conclusion.boxes = Some(boxes.clone()),
            _ => {}
        }
        conclusion
    }

    /// The answer to the puzzle's question in words, such as `A + B = 11, in all 6 solutions`.
    pub fn answer_in_words(&self) -> Vec<String> {
        sentences::answer(&self.puzzle, &self.outcome)
    }

    /// Whether the work stopped after the verdict, but before the question was answered.
    pub fn leaves_question_open(&self) -> bool {
        let has_solutions = matches!(self.outcome.verdict, Verdict::Unique | Verdict::Multiple);
        has_solutions && self.puzzle.has_question() && self.outcome.answer.is_none()
    }
}
