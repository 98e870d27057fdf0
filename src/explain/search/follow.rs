//! Takes one step after another, with no cases, for as long as some rule applies.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{HURRY, Search};
use crate::explain::board::{Board, Kind, Touched};
use crate::explain::proof::{End, Line, Move};
use crate::explain::rules::{Finding, Tier};

/// So many other first steps are tried for a line that needs no cases.
const OTHER_STARTS: usize = 3;

/// Whether a line is to be shown, or only to judge a split by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// Takes a step of the plainest tier that has one, however many steps that makes.
    Gentle,
    /// Takes the step that tells most.
    Best,
    /// Takes the first step that it finds.
    Quick,
}

/// What a view finds on the board at hand.
#[derive(Clone)]
enum Sight {
    /// One of its variables has changed since it last looked.
    Stale,
    Nothing,
    Found(Finding),
}

impl Search<'_> {
    /// The views that are not `touched` must have nothing to find.
    pub(super) fn follow_rules(
        &mut self,
        board: &mut Board,
        mut touched: Touched,
        care: Care,
    ) -> Line {
        let views = self.views();
        let mut sights = vec![Sight::Nothing; views.all.len()];
        let mut moves = Vec::new();
        let end = loop {
            if self.must_halt() {
                break End::Open;
            }
            if board.emptied().is_some() {
                moves.push(Move::Look(views.taken()));
                break End::Contradiction;
            }
            for (sight, listed) in sights.iter_mut().zip(&views.all) {
                if touched.is_all() || listed.watches.meets(touched) {
                    *sight = Sight::Stale;
                }
            }
            let Some(index) = self.next_view(board, &mut sights, care) else {
                // A look that the watch stopped finds nothing, and that must not pass for a check.
                break if is_settled(board) && !self.must_halt() { End::Solved } else { End::Open };
            };
            moves.push(Move::Look(index));
            match &sights[index] {
                Sight::Found(Finding::Narrows(narrowings)) => touched = board.apply(narrowings),
                _ => break End::Contradiction,
            }
        };
        Line { moves, end }
    }

    fn next_view(&mut self, board: &Board, sights: &mut [Sight], care: Care) -> Option<usize> {
        let mut best = None;
        let mut best_merit = 0;
        for (index, sight) in sights.iter_mut().enumerate().skip(self.views().openings) {
            let tier = |index: usize| self.views().all[index].tier;
            if care == Care::Gentle && best.is_some_and(|best| tier(best) < tier(index)) {
                break;
            }
            if matches!(sight, Sight::Stale) {
                *sight = self.player.look(index, board).map_or(Sight::Nothing, Sight::Found);
            }
            let Sight::Found(finding) = sight else { continue };
            if care == Care::Quick || *finding == Finding::Contradiction {
                return Some(index);
            }
            let merit = self.merit(index, finding, board);
            if merit > best_merit {
                best = Some(index);
                best_merit = merit;
            }
        }
        best
    }

    /// Above 0. A step that puts facts together must tell more to be preferred.
    fn merit(&self, index: usize, finding: &Finding, board: &Board) -> u32 {
        let weight = match self.views().all[index].tier {
            Tier::Plain => 10,
            Tier::Joined | Tier::Scaled => 7,
        };
        finding.gain(board) * weight
    }

    /// Prunes a line that has no cases. The best step each time need not make the shortest line,
    /// so other first steps are tried too.
    pub(super) fn shortened(&mut self, mut best: Line, board: &Board) -> Line {
        self.player.prune_all(&mut best, board);
        if best.moves.len() <= 2 || self.spent() > HURRY {
            return best;
        }
        let views = self.views();
        let indices = views.openings..views.all.len();
        let mut starts = indices
            .filter_map(|index| Some((index, self.player.look(index, board)?)))
            .collect_vec();
        starts.sort_by_key(|(index, finding)| Reverse(self.merit(*index, finding, board)));
        for (index, finding) in starts.into_iter().skip(1).take(OTHER_STARTS) {
            let mut next = board.clone();
            next.apply(finding.narrowings());
            let mut line = self.follow_rules(&mut next, Touched::ALL, Care::Best);
            line.moves.insert(0, Move::Look(index));
            self.player.prune_all(&mut line, board);
            if line.is_better_than(&best) {
                best = line;
            }
        }
        best
    }
}

/// With every letter and blank settled, and the reading too, each fact has been checked.
fn is_settled(board: &Board) -> bool {
    board.vars().all(|var| board.kind(var) == Kind::Carry || !board.is_open(var))
}
