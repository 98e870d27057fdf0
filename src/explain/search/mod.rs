//! Finds a short argument: rules while any applies, and then the split that promises least work.
//!
//! All its budgets count looks and never time, so every machine finds the same argument.

mod choice;
mod follow;

use itertools::Itertools;

use super::board::{Board, Touched};
use super::proof::{Branch, End, Line, Move, Player, Split};
use super::rules::{Finding, Views};
use crate::error::Error;
use crate::limits;
use crate::runtime::Watch;
use choice::Choice;
use follow::Care;

/// How hard a split is looked for.
#[derive(Clone, Copy)]
struct Breadth {
    /// So many splits are judged by a forecast.
    judged: usize,
    /// The best of those are followed to the end, while the effort spent is below `until`.
    followed: usize,
    until: usize,
}

/// The first split matters most.
const AT_FIRST: Breadth = Breadth { judged: 30, followed: 6, until: 20_000 };
const LATER: Breadth = Breadth { judged: 5, followed: 2, until: 15_000 };
const IN_A_HURRY: Breadth = Breadth { judged: 2, followed: 1, until: 0 };
/// Past this effort, finishing matters more than being short.
const HURRY: usize = 300_000;

pub(super) struct Search<'a> {
    player: Player<'a>,
    /// The effort that went before the argument at hand.
    earlier_effort: usize,
    /// How many cases are supposed at present.
    depth: usize,
    /// Why the work was cut short: a limit, or the watch.
    pub halt: Option<Error>,
}

impl<'a> Search<'a> {
    pub fn new(views: &'a Views<'a>, watch: &'a Watch) -> Self {
        Search {
            player: Player { views, watch, effort: 0 },
            earlier_effort: 0,
            depth: 0,
            halt: None,
        }
    }

    /// Argues from the opening moves to the end.
    pub fn explain(&mut self, board: &Board) -> Line {
        let mut opened = board.clone();
        let mut line = self.open(&mut opened);
        if line.end == End::Open {
            line.append(self.argue(&opened));
        }
        // Givens stay as the first step, whether or not they are needed.
        let all = line.moves.len();
        let kept = usize::from(self.views().has_givens).min(all);
        self.player.prune(&mut line, board, kept..all);
        line
    }

    /// Argues from any board to the end. If the line is left open, `halt` says why.
    pub fn argue(&mut self, board: &Board) -> Line {
        self.earlier_effort = self.player.effort;
        // An argument with no cases is short anyway, so it can afford the plainest steps.
        let mut gentle = self.follow_rules(&mut board.clone(), Touched::ALL, Care::Gentle);
        if gentle.end != End::Open {
            self.player.prune_all(&mut gentle, board);
            return gentle;
        }
        let line = self.solve(board, Touched::ALL, limits::EXPLAINED_STEPS.most, AT_FIRST);
        if line.end == End::Open {
            self.halt.get_or_insert_with(|| limits::EXPLAINED_STEPS.error());
        }
        line
    }

    fn views(&self) -> &'a Views<'a> {
        self.player.views
    }

    fn spent(&self) -> usize {
        self.player.effort - self.earlier_effort
    }

    fn must_halt(&mut self) -> bool {
        if self.halt.is_none() {
            self.halt =
                self.player.may_go_on().and(limits::EXPLAINED_DEPTH.check(self.depth)).err();
        }
        self.halt.is_some()
    }

    /// Plays the opening views.
    fn open(&mut self, board: &mut Board) -> Line {
        let mut moves = Vec::new();
        for index in 0..self.views().openings {
            let Some(finding) = self.player.look(index, board) else { continue };
            moves.push(Move::Look(index));
            if finding == Finding::Contradiction {
                return Line { moves, end: End::Contradiction };
            }
            board.apply(finding.narrowings());
        }
        Line { moves, end: End::Open }
    }

    /// Argues to the end, or else leaves the line open once its cases take more than `room` steps.
    fn solve(&mut self, board: &Board, touched: Touched, room: usize, breadth: Breadth) -> Line {
        let mut stalled = board.clone();
        let start = self.follow_rules(&mut stalled, touched, Care::Best);
        if start.end != End::Open {
            return self.shortened(start, board);
        }
        let wanted = if self.spent() < breadth.until { breadth.followed } else { 1 };
        let mut best: Option<Line> = None;
        for choice in self.choices(&stalled, breadth.judged, wanted) {
            let room = best.as_ref().map_or(room, Line::length);
            let mut line = start.clone();
            line.append(self.split(&stalled, &choice, room));
            self.player.prune(&mut line, board, 0..start.moves.len());
            if best.as_ref().is_none_or(|best| line.is_better_than(best)) {
                best = Some(line);
            }
            if self.spent() > breadth.until || self.halt.is_some() {
                break;
            }
        }
        best.unwrap_or(start)
    }

    /// Follows up every way of a choice. If it is cut short, it keeps the cases that failed.
    fn split(&mut self, board: &Board, choice: &Choice, room: usize) -> Line {
        let mut split =
            Split { fork: choice.fork, vars: choice.ways.vars.clone(), branches: Vec::new() };
        let mut used = 0;
        for row in choice.ways.rows().sorted() {
            let mut inner = board.clone();
            let touched = choice.assume(row, &mut inner);
            let breadth = if self.spent() < HURRY { LATER } else { IN_A_HURRY };
            self.depth += 1;
            let line = self.solve(&inner, touched, room.saturating_sub(used + 1), breadth);
            self.depth -= 1;
            used += 1 + line.length();
            if line.end == End::Open || used > room {
                split.branches.retain(|branch| branch.line.end == End::Contradiction);
                let moves =
                    if split.branches.is_empty() { vec![] } else { vec![Move::Cases(split)] };
                return Line { moves, end: End::Open };
            }
            split.branches.push(Branch { values: row.to_vec(), line });
        }
        flattened(split)
    }
}

/// Once all other cases have failed, the last is no supposition, and the line goes on with it.
/// That is the one with a solution, or else the longest.
fn flattened(mut split: Split) -> Line {
    let solved = split.branches.iter().positions(|branch| branch.line.end == End::Solved);
    let last = match solved.collect_vec()[..] {
        [] => split.branches.iter().position_max_by_key(|branch| branch.line.length()),
        [only] => Some(only),
        _ => None,
    };
    let Some(last) = last else {
        return Line { moves: vec![Move::Cases(split)], end: End::Solved };
    };
    let mut line = split.branches.remove(last).line;
    line.moves.insert(0, Move::Cases(split));
    line
}
