//! Drops every step that the end of an argument does not need.
//!
//! It walks back from the end with a list of what is needed. A step is kept if it shows something
//! on the list. Then what it shows comes off the list, and its own premises go on.

use super::{Attempt, End};
use crate::explain::Rule;
use crate::explain::board::{Board, Effect, Link, Narrowing, Touched, Var};
use crate::explain::deduction::{Cite, Move, Premise};
use crate::explain::techniques::Reason;
use crate::explain::values::Values;

/// What later steps take as shown.
#[derive(Clone, Debug)]
pub(in crate::explain) struct Needs {
    /// For each variable, the values that must have been ruled out.
    out: Vec<Values>,
    /// For each variable, whether its value must have been named.
    settled: Vec<bool>,
    links: Vec<Link>,
}

impl Needs {
    pub fn at_end(attempt: &Attempt) -> Needs {
        let board = &attempt.board;
        let count = board.vars().len();
        let mut needs = Needs {
            out: vec![Values::NONE; count],
            settled: vec![false; count],
            links: Vec::new(),
        };
        let last = attempt.moves.last();
        match attempt.end {
            End::Contradiction => {}
            End::Reached => {
                let found = last.into_iter().flat_map(|made| made.digits_found(board));
                found.for_each(|(var, _)| needs.settled[var] = true);
            }
            End::Solved | End::Open => {
                board.digit_vars().for_each(|var| needs.add(Premise::Settled(var), board));
            }
        }
        if attempt.end == End::Open {
            board
                .digit_vars()
                .for_each(|var| needs.add(Premise::Within(var, board.left(var)), board));
        }
        needs
    }

    fn add(&mut self, premise: Premise, board: &Board) {
        match premise {
            Premise::Settled(var) => self.settled[var] = true,
            Premise::Within(var, values) => {
                self.out[var] = self.out[var].or(board.start(var).without(values));
            }
        }
    }

    fn include(&mut self, other: &Needs) {
        self.out.iter_mut().zip(&other.out).for_each(|(own, &other)| *own = own.or(other));
        self.settled.iter_mut().zip(&other.settled).for_each(|(own, &other)| *own |= other);
        other.links.iter().for_each(|link| self.add_link(link));
    }

    fn add_link(&mut self, link: &Link) {
        if !self.links.contains(link) {
            self.links.push(link.clone());
        }
    }

    /// Takes off what follows from `var` being settled at `value`.
    pub fn suppose(&mut self, var: Var, value: i64, board: &Board) {
        self.settled[var] = false;
        self.out[var] = Values::NONE;
        for other in board.digit_vars().filter(|&other| board.must_differ(var, other)) {
            self.out[other] = self.out[other].without(Values::only(value));
        }
    }

    /// Whether a narrowing is needed. If so, what it shows comes off the list. `Some(true)` if it
    /// is needed to leave one value or none, for which all the others must be ruled out.
    fn take(
        &mut self,
        Narrowing { var, values }: Narrowing,
        effect: Effect,
        board: &Board,
    ) -> Option<bool> {
        let robs = |other: Var| {
            effect.robbed.meets(Touched::of([other])) && effect.after.is_within(self.out[other])
        };
        let is_final = match effect.after.single() {
            Some(_) => self.settled[var] || board.digit_vars().any(robs),
            None => effect.after.is_empty(),
        };
        if !is_final && effect.before.without(values).and(self.out[var]).is_empty() {
            return None;
        }
        self.out[var] = self.out[var].and(values);
        if is_final {
            if let Some(value) = effect.after.single() {
                self.suppose(var, value, board);
            }
            self.out[var] = board.start(var).and(values).without(effect.after);
        }
        Some(is_final)
    }
}

/// The moves that `needs` calls for. It is left with what they need from before the first.
pub(in crate::explain) fn trim(moves: Vec<Move>, needs: &mut Needs, board: &Board) -> Vec<Move> {
    let mut kept: Vec<Move> =
        moves.into_iter().rev().filter_map(|made| trimmed(made, needs, board)).collect();
    kept.reverse();
    kept
}

fn trimmed(
    Move { mut deduction, mut effects }: Move,
    needs: &mut Needs,
    board: &Board,
) -> Option<Move> {
    if let (Reason::Cases(split), [narrowing], [effect]) =
        (&mut deduction.reason, &mut deduction.narrowings[..], &effects[..])
        && narrowing.var == split.var
    {
        // Only the cases whose failure matters are told.
        let matters = needs.out[split.var];
        if needs.clone().take(*narrowing, *effect, board) == Some(false) {
            split.branches.retain(|branch| matters.has(branch.value));
            let failed = split.branches.iter().map(|branch| branch.value).collect();
            narrowing.values = board.start(split.var).without(failed);
        }
    }
    for index in (0..effects.len()).rev() {
        let narrowing = deduction.narrowings[index];
        if deduction.rule == Rule::Given {
            needs.settled[narrowing.var] = true;
        }
        if needs.take(narrowing, effects[index], board).is_none() {
            deduction.narrowings.remove(index);
            effects.remove(index);
        }
    }
    deduction.link = deduction.link.filter(|link| needs.links.contains(link));
    needs.links.retain(|link| Some(link) != deduction.link.as_ref());

    let is_an_end = match &deduction.reason {
        Reason::Cases(split) => split.branches.iter().any(|branch| branch.holds),
        reason => {
            deduction.is_contradiction || matches!(reason, Reason::Answer(_) | Reason::Listing(_))
        }
    };
    if !is_an_end && effects.is_empty() && deduction.link.is_none() {
        return None;
    }
    deduction.premises.iter().for_each(|&premise| needs.add(premise, board));
    for cite in &deduction.cites {
        if let Cite::Link(link) = cite {
            needs.add_link(link);
        }
    }
    if let Reason::Cases(split) = &deduction.reason {
        split.branches.iter().for_each(|branch| needs.include(&branch.needs));
    }
    Some(Move { deduction, effects })
}
