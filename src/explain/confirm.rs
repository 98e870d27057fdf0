//! Has the solver confirm what an argument reached. A disagreement is a fault in the library.

use itertools::Itertools;

use super::argument::Argument;
use super::board::{Board, Narrowing};
use super::deduction::Move;
use super::facts::Facts;
use super::search::End;
use super::techniques::Reason;
use crate::error::{Error, Result};
use crate::puzzle::{Puzzle, Solution};
use crate::runtime::Watch;
use crate::solve::{Options, Outcome, Solutions, Verdict, Wanted};

/// The most solutions from which the steps pick the best.
const FEW: usize = 12;

/// The solver's verdict, which is never unknown.
pub(super) fn outcome(puzzle: &Puzzle, options: &Options, watch: &Watch) -> Result<Outcome> {
    let options = Options { bulk: true, ..options.clone() };
    let outcome = Solutions::new(puzzle, &options, Wanted::Few, watch.clone()).finish()?;
    if outcome.verdict == Verdict::Unknown {
        return Err(Error::stopped());
    }
    Ok(outcome)
}

/// The same, with the answer to any question.
pub(super) fn answered(puzzle: &Puzzle, options: &Options, watch: &Watch) -> Result<Outcome> {
    let outcome = puzzle.answer(outcome(puzzle, options, watch)?, options, watch)?;
    watch.check()?;
    Ok(outcome)
}

/// The puzzle without its goal, if it has one, and only a few solutions to choose the best from.
pub(super) fn without_goal_if_few(
    puzzle: &Puzzle,
    options: &Options,
    watch: &Watch,
) -> Result<Option<Puzzle>> {
    if puzzle.open_objective().is_none() {
        return Ok(None);
    }
    let open = puzzle.scoring_above(None);
    let first = Solutions::new(&open, options, Wanted::All, watch.clone()).take(FEW + 1);
    let first: Vec<Solution> = first.try_collect()?;
    Ok(Some(open).filter(|_| first.len() <= FEW))
}

/// The solutions that an argument reaches, once they are checked and agree with `outcome`.
pub(super) fn solutions(
    argument: &Argument,
    outcome: &Outcome,
    facts: &Facts,
    watch: &Watch,
) -> Result<Vec<Solution>> {
    let puzzle = &facts.puzzle;
    let mut board = facts.board();
    let mut reached = Vec::new();
    replay(&argument.moves, argument.end == End::Solved, &mut board, &mut reached);
    let reached = reached.iter().unique().map(|by_var| facts.in_own_order(by_var)).collect_vec();

    let mut agrees = match argument.end {
        End::Contradiction => outcome.verdict == Verdict::None,
        End::Solved => reached.len().min(2) == outcome.solutions.len(),
        End::Open | End::Reached => true,
    };
    for solution in &outcome.solutions {
        let digit = |var: usize| solution.digits()[facts.old_index[var]].into();
        agrees &= board.digit_vars().all(|var| board.left(var).has(digit(var)));
        agrees &= argument.end != End::Solved || reached.iter().any(|one| one == solution.digits());
        if let Some(Reason::Answer(values)) =
            argument.moves.last().map(|last| &last.deduction.reason)
        {
            for (asked, value) in puzzle.asked().iter().zip(values) {
                agrees &= puzzle.value_of(&asked.expr, solution.digits(), watch)? == *value;
            }
        }
    }
    if !agrees {
        return Err(Error::internal("the explanation and the solver disagree"));
    }
    let checked = reached.into_iter().map(|digits| {
        let solution = Solution::checked(puzzle, digits, watch)?;
        solution.ok_or_else(|| Error::internal("an explanation reached a false solution"))
    });
    checked.collect()
}

/// Makes the moves on the board. If they `hold`, it gathers the digits that they end in.
fn replay(moves: &[Move], hold: bool, board: &mut Board, reached: &mut Vec<Vec<u8>>) {
    board.apply_all(moves.iter().flat_map(|made| &made.deduction.narrowings));
    match moves.last().map(|last| &last.deduction.reason) {
        Some(Reason::Cases(split)) if split.branches.iter().any(|branch| branch.holds) => {
            for branch in split.branches.iter().filter(|branch| branch.holds) {
                let mut inner = board.clone();
                inner.apply(Narrowing::to(split.var, branch.value));
                replay(&branch.moves, true, &mut inner, reached);
            }
        }
        Some(Reason::Listing(trial)) => {
            reached.extend(trial.fitting().map(|row| trial.digits(row, board)))
        }
        _ if hold => reached.push(board.digits()),
        _ => {}
    }
}
