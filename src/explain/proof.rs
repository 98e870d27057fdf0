//! An argument as a tree of moves, and how the needless ones are dropped.
//!
//! A move names only where to look, never what was found. So an argument can be played again with
//! a move left out, and whatever it then reaches is still sound. A move is needed if the rest no
//! longer reaches the end without it.

use std::ops::Range;

use super::board::{Board, Var};
use super::rules::{Finding, Views, Ways};
use crate::error::Result;
use crate::limits;
use crate::runtime::Watch;

#[derive(Clone, Debug)]
pub(super) enum Move {
    /// Look through the view with this index.
    Look(usize),
    Cases(Split),
}

/// Where the cases of a split come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fork {
    /// The values that are left for a variable.
    Values(Var),
    /// The ways to satisfy the view with this index.
    Ways(usize),
}

/// Either every branch fails, and the line goes on with the other ways; or the branches cover every
/// way, and the line ends here.
#[derive(Clone, Debug)]
pub(super) struct Split {
    pub fork: Fork,
    pub vars: Vec<Var>,
    pub branches: Vec<Branch>,
}

#[derive(Clone, Debug)]
pub(super) struct Branch {
    /// One for each of the split's variables.
    pub values: Vec<i64>,
    pub line: Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Contradiction,
    /// Every solution is reached, and there is at least one.
    Solved,
    /// The work was cut short.
    Open,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub moves: Vec<Move>,
    pub end: End,
}

impl Fork {
    pub fn ways(self, views: &Views, board: &Board) -> Option<Ways> {
        match self {
            _ if board.emptied().is_some() => None,
            Fork::Values(var) => Some(Ways::of_var(board, var)),
            Fork::Ways(index) if views.is_active(index, board) => views.all[index].view.ways(board),
            Fork::Ways(_) => None,
        }
    }
}

impl Split {
    pub fn branch(&self, row: &[i64]) -> Option<&Branch> {
        self.branches.iter().find(|branch| branch.values == row)
    }

    pub fn has_solutions(&self) -> bool {
        self.branches.iter().any(|branch| branch.line.end == End::Solved)
    }

    /// The ways of the fork on this board, if they are still of the same variables.
    pub fn ways(&self, views: &Views, board: &Board) -> Option<Ways> {
        self.fork.ways(views, board).filter(|ways| ways.vars == self.vars)
    }

    /// The ways that no branch follows up.
    pub fn rest(&self, ways: &Ways) -> Ways {
        ways.without(|row| self.branch(row).is_some())
    }
}

impl Line {
    /// Goes on from an open end.
    pub fn append(&mut self, rest: Line) {
        self.moves.extend(rest.moves);
        self.end = rest.end;
    }

    pub fn is_better_than(&self, other: &Line) -> bool {
        self.end != End::Open && (other.end == End::Open || self.length() < other.length())
    }

    /// Its steps and cases, nested ones included.
    pub fn length(&self) -> usize {
        let length = |one: &Move| match one {
            Move::Look(_) => 1,
            Move::Cases(split) => {
                1 + split.branches.iter().map(|branch| 1 + branch.line.length()).sum::<usize>()
            }
        };
        self.moves.iter().map(length).sum()
    }
}

/// Plays arguments again, and counts the work.
pub(super) struct Player<'a> {
    pub views: &'a Views<'a>,
    pub watch: &'a Watch,
    pub effort: usize,
}

impl Player<'_> {
    pub fn may_go_on(&self) -> Result<()> {
        self.watch.check()?;
        limits::EXPLAINING_EFFORT.check(self.effort)
    }

    pub fn look(&mut self, index: usize, board: &Board) -> Option<Finding> {
        self.effort += self.views.all[index].effort;
        self.views.look(index, board)
    }

    /// Plays one move. It gives the end of the line, if that is reached.
    fn play(&mut self, one: &Move, board: &mut Board) -> Option<End> {
        let finding = match one {
            Move::Look(index) => self.look(*index, board)?,
            Move::Cases(split) => {
                let Some(ways) = split.ways(self.views, board) else { return Some(End::Open) };
                let rest = split.rest(&ways);
                if (split.has_solutions() && rest.len() > 0)
                    || !self.branches_hold(split, &ways, board)
                {
                    return Some(End::Open);
                }
                if split.has_solutions() {
                    return Some(End::Solved);
                }
                rest.finding(board)?
            }
        };
        if finding == Finding::Contradiction {
            return Some(End::Contradiction);
        }
        board.apply(finding.narrowings());
        None
    }

    fn branches_hold(&mut self, split: &Split, ways: &Ways, board: &Board) -> bool {
        ways.rows().all(|row| {
            let Some(branch) = split.branch(row) else { return true };
            let mut inner = board.clone();
            inner.apply(&ways.assumption(row));
            self.reaches(&branch.line.moves, inner, branch.line.end)
        })
    }

    fn reaches(&mut self, moves: &[Move], mut board: Board, goal: End) -> bool {
        for one in moves {
            if let Some(end) = self.play(one, &mut board) {
                return end == goal;
            }
        }
        goal == End::Solved && board.is_full()
    }

    pub fn prune_all(&mut self, line: &mut Line, board: &Board) {
        self.prune(line, board, 0..line.moves.len());
    }

    /// Drops the needless ones of the moves at `range`, from the last to the first. `board` is as
    /// it stands before the line.
    pub fn prune(&mut self, line: &mut Line, board: &Board, range: Range<usize>) {
        if line.end == End::Open {
            return;
        }
        let mut boards = Vec::new();
        let mut current = board.clone();
        for one in &line.moves[..range.end] {
            boards.push(current.clone());
            self.play(one, &mut current);
        }
        for (index, before) in boards.into_iter().enumerate().skip(range.start).rev() {
            if self.may_go_on().is_err() {
                return;
            }
            if self.reaches(&line.moves[index + 1..], before, line.end) {
                line.moves.remove(index);
            }
        }
    }
}
