//! The way to one more digit, or the reason why a guess is wrong.
//!
//! The solver says which guesses are wrong. The steps are found as in an explanation, from the
//! digits that the player has and nothing else, so they show where each carry comes from.

use itertools::Itertools;
use serde::Serialize;

use super::argument::Argument;
use super::board::{Board, Narrowing, Var};
use super::deduction::{Deduction, Move};
use super::facts::Facts;
use super::guesses::{Guess, Judged, judged};
use super::search::{Aim, Attempt, Branch, End, Halt, Search, Split};
use super::techniques::Reason;
use super::values::Values;
use super::voice::Narrator;
use super::{Grade, Left, Rule, Step};
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::puzzle::Puzzle;
use crate::runtime::Watch;
use crate::solve::{Options, Verdict};
use crate::{Givens, Letter};

/// The level that gives the result.
const FULL: u8 = 3;

/// The least help that moves a solver on.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The puzzle's own verdict, whatever the guesses.
    pub verdict: Verdict,
    /// 1 says where to look, 2 adds the idea, and 3 adds the result.
    pub level: u8,
    /// How many guesses it starts from.
    #[serde(skip)]
    pub guessed: usize,
    /// The guessed letters whose digit is in no solution.
    pub wrong: Vec<Letter>,
    /// The guesses cannot all hold. With several solutions that can be so though none is wrong.
    pub stuck: bool,
    /// The steps that lead up to `step`, such as those that find its carries. None finds a digit.
    pub before: Vec<Step>,
    /// Why the guesses cannot hold; or else the step that finds the next digit. `None` if the
    /// guesses solve the puzzle, or if the step is too hard to give.
    pub step: Option<Step>,
    /// The limit that made the step too hard to give, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub too_hard: Option<String>,
    /// Sentences to read first, if the steps need any.
    pub preface: Vec<String>,
    /// As in an [explanation](super::Explanation::numbered).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbered: Option<String>,
    /// The values that each carry can have before the first of the steps.
    #[serde(serialize_with = "super::step::by_name")]
    pub carries: Vec<Left>,
}

impl Hint {
    /// `before`, and then `step`.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.before.iter().chain(&self.step)
    }
}

impl Puzzle {
    /// The way from the `guesses` to one more digit, or the reason why one of them is wrong.
    /// If the work is stopped, that is an error.
    ///
    /// ```
    /// use cryptarith::{Options, Puzzle};
    ///
    /// let puzzle: Puzzle = "SEND + MORE = MONEY".parse()?;
    /// let hint = puzzle.hint(&[('M', 1), ('O', 0), ('S', 8)], &Options::default())?;
    /// assert_eq!(hint.wrong, ['S']);
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn hint(&self, guesses: impl Into<Givens>, options: &Options) -> Result<Hint> {
        self.hint_at(FULL, guesses, options)
    }

    /// As [`hint`](Self::hint), which is `level` 3. Level 1 says only where to look, and level 2
    /// adds the idea.
    pub fn hint_at(
        &self,
        level: u8,
        guesses: impl Into<Givens>,
        options: &Options,
    ) -> Result<Hint> {
        let guesses = guesses.into();
        let guesses = guesses.iter().map(|&(letter, digit)| Guess::new(self, letter, digit));
        let guesses: Vec<Guess> = guesses.try_collect()?;
        hint(self, &guesses.into_iter().unique().collect_vec(), level, options)
    }
}

pub(crate) fn hint(
    puzzle: &Puzzle,
    guesses: &[Guess],
    level: u8,
    options: &Options,
) -> Result<Hint> {
    if !(1..=FULL).contains(&level) {
        return Err(Error::usage("a hint's level is 1, 2 or 3"));
    }
    let watch = &options.watch();
    let Judged { puzzle, outcome, trusted, wrong, clashing } =
        judged(puzzle, guesses, options, watch)?;
    let letter = |guess: &Guess| puzzle.model().unknowns[usize::from(guess.unknown)].letter;
    let mut hint = Hint {
        verdict: outcome.verdict,
        level,
        guessed: guesses.len(),
        wrong: wrong.iter().filter_map(letter).unique().collect(),
        stuck: trusted.len() < guesses.len(),
        before: Vec::new(),
        step: None,
        too_hard: None,
        preface: Vec::new(),
        numbered: None,
        carries: Vec::new(),
    };
    let facts = &match Facts::of(&puzzle) {
        Ok(facts) => facts,
        Err(limit) => return Ok(Hint { too_hard: Some(limit.to_string()), ..hint }),
    };
    let narrowings = |guesses: &[Guess]| {
        guesses.iter().map(|guess| facts.guess(guess.unknown.into(), guess.digit)).collect_vec()
    };
    let mut known = narrowings(&trusted);
    if outcome.verdict != Verdict::None {
        let unknowns = 0..facts.old_index.len();
        known.extend(
            unknowns.filter_map(|unknown| Some(facts.guess(unknown, puzzle.given(unknown)?))),
        );
    }
    let narrator = Narrator::new(facts, watch);
    let tutor = Tutor { facts, narrator: &narrator, known, level, watch };
    let steps = match (&outcome.solutions[..], hint.stuck) {
        ([], _) => tutor.next(Aim::Solutions)?,
        (_, false) => tutor.next(Aim::Digit)?,
        ([solution, ..], true) => {
            let secrets = facts.old_index.iter().map(|&old| solution.digits()[old]).collect_vec();
            let secrets = if outcome.verdict == Verdict::Unique { &secrets[..] } else { &[] };
            tutor.refute(&narrowings(if wrong.is_empty() { &clashing } else { &wrong }), secrets)?
        }
    };
    watch.check()?;
    match steps {
        Ok(steps) => hint.before = steps,
        Err(limit) => hint.too_hard = Some(limit.error().to_string()),
    }
    hint.step = hint.before.pop();
    hint.preface = if level == FULL { narrator.preface(hint.steps()) } else { Vec::new() };
    hint.numbered = narrator.numbered();
    hint.carries = narrator.carries(&facts.board());
    Ok(hint)
}

/// Some steps, or the limit that they would pass.
type Steps = std::result::Result<Vec<Step>, Limit>;

struct Tutor<'a> {
    facts: &'a Facts,
    narrator: &'a Narrator<'a>,
    /// The digits that the player has, and that are right.
    known: Vec<Narrowing>,
    level: u8,
    watch: &'a Watch,
}

impl<'a> Tutor<'a> {
    fn search(&self, aim: Aim) -> Search<'a> {
        Search::new(self.facts, aim, Grade::Expert, self.watch)
    }

    /// What the player has written.
    fn board(&self) -> Board<'a> {
        let mut board = self.facts.board();
        board.apply_all(&self.known);
        board
    }

    fn next(&self, aim: Aim) -> Result<Steps> {
        let mut search = self.search(aim);
        let mut attempt = Attempt::new(self.facts, &self.known);
        search.argue(&mut attempt, 0);
        let argument = Argument::of(attempt, &search);
        if let Some(limit) = argument.limit()? {
            return Ok(Err(limit));
        }
        let mut board = self.board();
        if argument.end == End::Solved {
            let open = board.digit_vars().filter(|&var| board.is_open(var));
            let choice =
                open.min_by_key(|&var| self.facts.old_index[var]).zip(search.solutions.first());
            let choice = choice.map(|(var, digits)| Narrowing::to(var, digits[var].into()));
            return Ok(Ok(Vec::from_iter(
                choice.map(|one| self.narrator.free_choice(one, self.level, &board)),
            )));
        }
        // The player knows the rules, and a step that leans on one says so.
        let is_rule = |made: &&Move| matches!(made.deduction.reason, Reason::Rules);
        let rules = argument.moves.iter().dropping_back(1).take_while(is_rule).count();
        let (rules, moves) = argument.moves.split_at(rules);
        board.apply_all(rules.iter().flat_map(|made| &made.deduction.narrowings));
        Ok(Ok(match self.level {
            FULL => self.narrator.steps(moves, &mut board),
            _ => vec![self.narrator.pointer(moves, self.level, None, &board)],
        }))
    }

    /// The reason why one of the `suspects` cannot hold that gives away the fewest of the
    /// `secrets`, and then the shortest.
    fn refute(&self, suspects: &[Narrowing], secrets: &'a [u8]) -> Result<Steps> {
        let start = Attempt::new(self.facts, &self.known);
        if let Some(&guess) =
            suspects.iter().find(|one| !one.values.is_within(start.board.left(one.var)))
        {
            return Ok(Ok(vec![self.narrator.broken_rule(guess, &start.board)]));
        }
        let mut reasons = Vec::new();
        let mut limit = None;
        for (&guess, is_discreet) in suspects.iter().cartesian_product([true, false]) {
            let mut search = self.search(Aim::Solutions);
            search.secrets = is_discreet.then_some(secrets);
            let mut attempt = start.supposing(guess, self.facts);
            search.argue(&mut attempt, 1);
            match (attempt.end, search.halt) {
                (End::Contradiction, _) => {
                    let branch = attempt.into_branch(guess.var, guess.values.least());
                    reasons.push((given_away(&branch, secrets, &start.board), guess, branch));
                }
                (End::Open, Some(Halt::Past(passed))) => limit = Some(passed),
                (End::Open, _) => self.watch.check()?,
                _ => return Err(Error::internal("a hint and the solver disagree")),
            }
        }
        let best = reasons.into_iter().min_by_key(|(told, _, branch)| (told.len(), length(branch)));
        let Some((told, guess, branch)) = best else {
            return limit.map(Err).ok_or_else(|| Error::internal("a hint broke off"));
        };
        if self.level < FULL {
            return Ok(Ok(vec![self.narrator.pointer(
                &branch.moves,
                self.level,
                Some(guess),
                &start.board,
            )]));
        }
        let split = Split { var: guess.var, branches: vec![branch] };
        let mut deduction = Deduction::new(Rule::Cases, Grade::Hard, Reason::Cases(split));
        deduction.narrowings.push(Narrowing { values: Values::ALL.without(guess.values), ..guess });
        Ok(Ok(vec![self.narrator.refutation(&deduction, guess, &told, &start.board)]))
    }
}

fn inner_branches(made: &Move) -> &[Branch] {
    if let Reason::Cases(split) = &made.deduction.reason { &split.branches } else { &[] }
}

fn length(branch: &Branch) -> usize {
    branch.moves.len() + branch.moves.iter().flat_map(inner_branches).map(length).sum::<usize>()
}

/// The letters and boxes whose true digits a supposition comes to.
fn given_away(branch: &Branch, secrets: &[u8], board: &Board) -> Vec<Var> {
    let found = branch.moves.iter().flat_map(|made| made.digits_found(board));
    let is_true =
        |&(var, digit): &(Var, i64)| secrets.get(var).is_some_and(|&own| digit == i64::from(own));
    found.filter(is_true).map(|(var, _)| var).collect()
}
