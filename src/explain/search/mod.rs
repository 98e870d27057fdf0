//! Strings deductions into an argument.
//!
//! It always takes the simplest deduction that there is. Only when no technique has anything to
//! say does it suppose each value of a variable in turn, and it supposes within a supposition only
//! when no value fails without that.

mod attempt;
mod choice;
mod trim;

use std::cell::Cell;

use itertools::Itertools;

use super::board::{Board, Narrowing, Touched};
use super::deduction::{Deduction, Gain, Move};
use super::facts::Facts;
use super::techniques::{CHECKING_STAGES, Reason, STAGES, Scene, answer, table};
use super::values::Values;
use super::{Grade, Rule};
use crate::limits::{self, Limit};

use crate::runtime::Watch;
pub(super) use attempt::{Attempt, Branch, End, Split};
pub(super) use trim::{Needs, trim};

/// How much effort is spent between two looks at the clock.
const POLLED_EVERY: usize = 256;

/// How far an argument goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// To every solution.
    Solutions,
    /// To the answer of the puzzle's question, or else to every solution.
    Answer,
    /// To the first letter or box that it can fill in.
    Digit,
}

/// Why a search gave up.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    Stopped,
    Past(Limit),
    /// The puzzle is harder than the grade that is asked for.
    TooHard,
}

pub(super) struct Search<'a> {
    facts: &'a Facts,
    watch: &'a Watch,
    aim: Aim,
    hardest: Grade,
    /// Digits by variable. No deduction may show that a letter has its own, so none is given away.
    pub secrets: Option<&'a [u8]>,
    effort: Cell<usize>,
    next_poll: usize,
    /// How many steps and cases the finished suppositions hold.
    length: usize,
    pub halt: Option<Halt>,
    /// The digits of each solution that has been met, by variable, perhaps with repeats.
    pub solutions: Vec<Vec<u8>>,
}

impl<'a> Search<'a> {
    pub fn new(facts: &'a Facts, aim: Aim, hardest: Grade, watch: &'a Watch) -> Self {
        let effort = Cell::new(0);
        Search {
            facts,
            watch,
            aim,
            hardest,
            secrets: None,
            effort,
            next_poll: 0,
            length: 0,
            halt: None,
            solutions: Vec::new(),
        }
    }

    fn scene<'s>(&'s self, board: &'s Board<'s>, changed: Touched, least_gain: Gain) -> Scene<'s> {
        let Search { facts, watch, hardest, .. } = *self;
        Scene { facts, board, changed, hardest, least_gain, effort: &self.effort, watch }
    }

    fn is_halted(&mut self) -> bool {
        if self.halt.is_none() && self.effort.get() >= self.next_poll {
            self.next_poll = self.effort.get() + POLLED_EVERY;
            if self.watch.check().is_err() {
                self.halt = Some(Halt::Stopped);
            }
            self.keep_within(limits::EXPLAINING_EFFORT, self.effort.get());
        }
        self.halt.is_some()
    }

    fn keep_within(&mut self, limit: Limit, amount: usize) {
        if amount > limit.most {
            self.halt.get_or_insert(Halt::Past(limit));
        }
    }

    /// Makes deductions by the first so many `stages`, until none has anything to say.
    /// Outside all suppositions, which `is_sure` says, it also stops at its aim.
    fn deduce(&mut self, attempt: &mut Attempt<'a>, stages: usize, is_sure: bool) {
        while attempt.end == End::Open && !self.is_halted() {
            if is_sure && self.reach_aim(attempt) {
                return;
            }
            let Some(deduction) = self.simplest(attempt, stages) else {
                let board = &attempt.board;
                if board.is_full() && self.facts.open_reading(board).is_none() {
                    attempt.end = End::Solved;
                    self.solutions.push(board.digits());
                }
                return;
            };
            attempt.make(deduction, self.facts);
        }
    }

    fn simplest(&self, attempt: &mut Attempt<'a>, stages: usize) -> Option<Deduction> {
        let board = &attempt.board;

        let stages = if board.is_full() { CHECKING_STAGES } else { stages };
        let stages = STAGES.iter().zip(&mut attempt.changed).take(stages);
        for (stage, changed) in stages.filter(|(stage, _)| stage.grade <= self.hardest) {
            if changed.is_empty() {
                continue;
            }
            let found = (stage.look)(&self.scene(board, *changed, stage.least_gain));
            match found {
                Some(deduction) if !self.tells_secret(&deduction, board) => return Some(deduction),
                Some(_) => {}
                None => *changed = Touched::default(),
            }
        }
        None
    }

    fn tells_secret(&self, deduction: &Deduction, board: &Board) -> bool {
        let Some(secrets) = self.secrets else { return false };
        deduction.narrowings.iter().any(|&Narrowing { var, values }| {
            let digit = board.left(var).and(values).single();
            digit.is_some() && digit == secrets.get(var).map(|&own| own.into())
        })
    }

    fn reach_aim(&self, attempt: &mut Attempt<'a>) -> bool {
        match self.aim {
            Aim::Solutions => return false,
            Aim::Answer => {
                let scene = self.scene(&attempt.board, Touched::ALL, Gain::Little);
                let Some(deduction) = answer::look(&scene) else { return false };
                attempt.make(deduction, self.facts);
            }
            Aim::Digit => {
                let found = |made: &Move| made.digits_found(&attempt.board).next().is_some();
                let Some(first) = attempt.moves.iter().position(found) else { return false };
                attempt.moves.truncate(first + 1);
            }
        }
        attempt.end = End::Reached;
        true
    }

    /// Takes an attempt to its end, unless the search halts. `depth` is how many cases it is in.
    pub fn argue(&mut self, attempt: &mut Attempt<'a>, depth: usize) {
        self.keep_within(limits::EXPLAINED_DEPTH, depth);
        loop {
            self.deduce(attempt, STAGES.len(), depth == 0);
            if attempt.end != End::Open || self.is_halted() {
                return;
            }
            self.split(attempt, depth);
        }
    }

    /// Supposes each value of one variable.
    fn split(&mut self, attempt: &mut Attempt<'a>, depth: usize) {
        let reading = self.facts.open_reading(&attempt.board);
        let needed = if reading.is_some() { Grade::Medium } else { Grade::Hard };
        if self.hardest < needed || self.secrets.is_some() {
            self.halt = Some(Halt::TooHard);
            return;
        }
        if reading.is_none() && depth > 0 && self.aim != Aim::Digit && self.list(attempt) {
            return;
        }
        let (var, mut inner) = self.choose(attempt, reading);
        let fails = |(_, one): &(i64, Attempt)| one.end == End::Contradiction;
        if !inner.iter().any(fails) {
            let is_nested = reading.is_none() && inner.iter().any(|(_, one)| one.end == End::Open);
            if is_nested && self.hardest < Grade::Expert {
                self.halt = Some(Halt::TooHard);
                return;
            }
            self.follow_up(&mut inner, depth);
        }
        if self.is_halted() {
            return;
        }

        // Inside a case, a hint needs to know only that some solution follows.
        if self.aim == Aim::Digit
            && depth > 0
            && inner.iter().any(|(_, one)| one.end == End::Solved)
        {
            attempt.end = End::Solved;
            return;
        }
        let (failed, mut others): (Vec<_>, Vec<_>) = inner.into_iter().partition(fails);
        let has_several = others.len() > 1 && others.iter().all(|(_, one)| one.end == End::Solved);
        let is_final = has_several && (failed.is_empty() || self.aim != Aim::Digit);
        let ruled_out: Values = failed.iter().map(|&(value, _)| value).collect();
        // Two readings of a layout can lead to one and the same solution.
        let mut boards = others.iter().map(|(_, one)| &one.board);

        let shared = (is_final && boards.clone().all(Board::is_full))
            .then(|| boards.by_ref().map(Board::digits).all_equal_value().ok());
        // To list solutions, with no case that fails, takes no skill.
        let needed = if is_final && failed.is_empty() && depth == 0 { Grade::Easy } else { needed };
        let told = failed.into_iter().chain(others.extract_if(.., |_| is_final));
        let told = told.sorted_by_key(|&(value, _)| value);
        let branches = told.map(|(value, one)| one.into_branch(var, value)).collect_vec();
        self.lengthen(branches.iter().map(|branch| 1 + branch.moves.len()).sum());

        let mut deduction =
            Deduction::new(Rule::Cases, needed, Reason::Cases(Split { var, branches }));
        if is_final {
            deduction.needs_all(var, &attempt.board);
            for (var, digit) in shared.flatten().into_iter().flatten().enumerate() {
                deduction.narrow(var, Values::only(digit.into()), &attempt.board);
            }
            attempt.end = End::Solved;
        } else {
            deduction.narrow(var, Values::ALL.without(ruled_out), &attempt.board);
        }
        attempt.make(deduction, self.facts);
        // The one case that is left has been argued already, and the argument goes on with it.
        if let (Ok((_, left)), true) =
            (others.into_iter().exactly_one(), depth > 0 || self.aim == Aim::Solutions)
        {
            let mut moves = std::mem::take(&mut attempt.moves);
            moves.extend(left.moves);
            *attempt = Attempt { moves, ..left };
        }
    }

    /// Ends a case with a table of its solutions. False if they do not go into one.
    fn list(&mut self, attempt: &mut Attempt<'a>) -> bool {
        let scene = self.scene(&attempt.board, Touched::ALL, Gain::Little);
        let Some(deduction) = table::listing(&scene) else { return false };
        if let Reason::Listing(trial) = &deduction.reason {
            self.lengthen(trial.fitting().count());
        }
        attempt.make(deduction, self.facts);
        attempt.end = End::Solved;
        true
    }

    fn lengthen(&mut self, steps: usize) {
        self.length += steps;
        self.keep_within(limits::EXPLAINED_STEPS, self.length);
    }

    /// Argues each case to its end. If all but one fail, that one is left for the caller, since
    /// it is no longer a supposition.
    fn follow_up(&mut self, inner: &mut [(i64, Attempt<'a>)], depth: usize) {
        inner.sort_by_key(|(_, one)| choice::doubt(&one.board));
        let mut has_solution = false;
        for index in 0..inner.len() {
            let is_last_hope = !has_solution && index + 1 == inner.len();
            if is_last_hope || (has_solution && self.aim == Aim::Digit && depth > 0) {
                return;
            }
            self.argue(&mut inner[index].1, depth + 1);
            has_solution |= inner[index].1.end != End::Contradiction;
        }
    }
}
