//! An argument under way: its board, the moves that led there, and the cases that they split into.

use super::trim::{Needs, trim};
use crate::explain::board::{Board, Narrowing, Touched, Var};
use crate::explain::deduction::{Cite, Deduction, Move, Premise};
use crate::explain::facts::Facts;
use crate::explain::techniques::{STAGES, opening};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::explain) enum End {
    /// It has not got there, or a limit has stopped it.
    Open,
    Contradiction,
    /// The board is a solution, or the last move splits into cases that lead to several.
    Solved,
    /// It has reached the answer or the digit that it aimed at.
    Reached,
}

/// Suppositions about one variable, each with what follows from it.
#[derive(Clone, Debug)]
pub(in crate::explain) struct Split {
    pub var: Var,
    pub branches: Vec<Branch>,
}

#[derive(Clone, Debug)]
pub(in crate::explain) struct Branch {
    pub value: i64,
    /// Only those that its end needs.
    pub moves: Vec<Move>,
    /// What they need from outside the supposition.
    pub needs: Needs,
    pub holds: bool,
}

#[derive(Clone)]
pub(in crate::explain) struct Attempt<'a> {
    pub board: Board<'a>,
    pub moves: Vec<Move>,
    pub end: End,
    /// For each stage, the variables that have changed since it last found nothing.
    pub(super) changed: [Touched; STAGES.len()],
}

impl<'a> Attempt<'a> {
    /// It starts from what the rules say, and from the digits that the reader `knows`.
    pub fn new(facts: &'a Facts, knows: &[Narrowing]) -> Attempt<'a> {
        let changed = [Touched::ALL; STAGES.len()];
        let mut attempt =
            Attempt { board: facts.board(), moves: Vec::new(), end: End::Open, changed };
        attempt.board.apply_all(knows);
        for mut deduction in opening::deductions(facts) {
            deduction.narrowings.retain(|&one| attempt.board.is_news(one));
            if attempt.end == End::Open && !deduction.narrowings.is_empty() {
                attempt.make(deduction, facts);
            }
        }
        attempt
    }

    /// A fresh argument from this board, with one more thing supposed.
    pub fn supposing(&self, narrowing: Narrowing, facts: &Facts) -> Attempt<'a> {
        let board = self.board.clone();
        let mut inner = Attempt { board, moves: Vec::new(), end: End::Open, changed: self.changed };
        let robbed = inner.board.apply(narrowing).robbed;
        inner.touch(narrowing.var, robbed, facts);
        inner
    }

    fn touch(&mut self, var: Var, mut others: Touched, facts: &Facts) {
        // A reading brings new facts into force.
        others.add(if Some(var) == facts.reading { Touched::ALL } else { Touched::of([var]) });
        self.changed.iter_mut().for_each(|changed| changed.add(others));
    }

    pub(super) fn make(&mut self, mut deduction: Deduction, facts: &Facts) {
        let is_in_reading = |cite: &Cite| {
            cite.statement(facts).is_some_and(|own| facts.statements[own].reading.is_some())
        };
        if let Some(var) = facts.reading.filter(|_| deduction.cites.iter().any(is_in_reading)) {
            deduction.premises.push(Premise::Settled(var));
        }
        let mut effects = Vec::with_capacity(deduction.narrowings.len());
        for &narrowing in &deduction.narrowings {
            let effect = self.board.apply(narrowing);
            self.touch(narrowing.var, effect.robbed, facts);
            effects.push(effect);
            if effect.after.is_empty() {
                break;
            }
        }
        deduction.narrowings.truncate(effects.len());
        if let Some(link) = &deduction.link {
            self.changed.iter_mut().for_each(|changed| changed.add(Touched::of(link.vars())));
            self.board.links.push(link.clone());
        }
        let made = Move { deduction, effects };
        if made.is_dead_end() {
            self.end = End::Contradiction;
        }
        self.moves.push(made);
    }

    /// Ends the supposition that `var` has `value`, and keeps only the moves that its end needs.
    pub fn into_branch(self, var: Var, value: i64) -> Branch {
        let mut needs = Needs::at_end(&self);
        let moves = trim(self.moves, &mut needs, &self.board);
        needs.suppose(var, value, &self.board);
        Branch { value, moves, needs, holds: self.end == End::Solved }
    }
}
