//! Answers that come with a puzzle, and that must not reach a solver.
//!
//! People keep `9567 + 1085 = 10652` or `S=9, E=5` beside SEND + MORE = MONEY, and both are
//! sound arithmetic to the reader.

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::puzzle::{Cell, Comparison, Expr, Puzzle, Relation, Solution, Word};
use crate::solve::{Options, Verdict};

/// The word that a relation such as `S = 9` or `MONEY = 10652` gives outright.
fn given_word(relation: &Relation) -> Option<&[Cell]> {
    let is_number = |expr: &Expr| match expr {
        Expr::Word(word) => word.iter().all(|cell| cell.unknown().is_none()),
        other => matches!(other, Expr::Constant(_)),
    };
    match (&relation.left, relation.comparison, &relation.right) {
        (Expr::Word(word), Comparison::Equal, other) if is_number(other) => Some(word),
        (other, Comparison::Equal, Expr::Word(word)) if is_number(other) => Some(word),
        _ => None,
    }
}

/// Whether it is no puzzle but an answer: it has no unknown, or only says what some are.
pub(crate) fn is_answer(puzzle: &Puzzle) -> bool {
    let model = puzzle.model();
    let only_gives = model.relations.iter().all(|relation| given_word(relation).is_some());
    model.unknowns.is_empty() || (only_gives && model.cases.is_empty())
}

/// For each unknown, whether the puzzle or its rules give its digit outright.
pub(crate) fn given_outright(puzzle: &Puzzle) -> Vec<bool> {
    let model = puzzle.model();
    let mut given: Vec<bool> =
        model.unknowns.iter().map(|one| one.allowed.count_ones() < 2).collect();
    let cells = model.relations.iter().filter_map(given_word).flatten();
    for unknown in cells.filter_map(|cell| cell.unknown()) {
        given[usize::from(unknown)] = true;
    }
    given
}

/// The unknowns of the expressions that the puzzle's question asks about.
pub(super) fn asked_for(puzzle: &Puzzle) -> Vec<usize> {
    let words = puzzle.asked().iter().flat_map(|asked| words(&asked.expr)).collect_vec();
    unknowns(&words).into_iter().map(usize::from).collect()
}

fn words(side: &Expr) -> Vec<Word> {
    let mut words = Vec::new();
    side.each_word(&mut |word| words.push(word.clone()));
    words
}

fn unknowns(words: &[Word]) -> Vec<u16> {
    words.iter().flatten().filter_map(|cell| cell.unknown()).collect()
}

/// The side of a stated equation that has unknowns, and the words of the other side, which has none.
fn equated_to_numbers(relation: &Relation) -> Option<(&Expr, Vec<Word>)> {
    if relation.comparison != Comparison::Equal || relation.is_working() {
        return None;
    }
    let (left, right) = (words(&relation.left), words(&relation.right));
    match (unknowns(&left).is_empty(), unknowns(&right).is_empty()) {
        (false, true) => Some((&relation.left, right)),
        (true, false) => Some((&relation.right, left)),
        _ => None,
    }
}

/// The word of two or more unknowns whose value a relation gives, as `MONEY = 9567 + 1085` does.
fn valued_word(relation: &Relation) -> Option<Vec<u16>> {
    let (side @ Expr::Word(_), _) = equated_to_numbers(relation)? else { return None };
    Some(unknowns(&words(side))).filter(|unknowns| unknowns.len() > 1)
}

/// Whether a relation has several words beside their numbers, as `SEND + MORE = 9567 + 1085` does.
fn spells_out(relation: &Relation, digits: &[u8]) -> bool {
    let Some((side, numbers)) = equated_to_numbers(relation) else { return false };
    let solved =
        |cell: &Cell| cell.unknown().map_or(*cell, |one| Cell::Digit(digits[usize::from(one)]));
    let solved = words(side).iter().map(|word| word.iter().map(solved).collect_vec()).collect_vec();
    numbers.len() > 1 && solved == numbers
}

/// Whether the values of whole words, such as `MONEY = 10652`, are the answer and not a clue.
///
/// They are if the puzzle has one solution without them, or if they leave only arithmetic to do.
pub(super) fn gives_words_away(solution: &Solution, options: &Options) -> Result<bool> {
    let puzzle = solution.puzzle();
    let relations = &puzzle.model().relations;
    if relations.iter().any(|relation| spells_out(relation, solution.digits())) {
        return Ok(true);
    }
    let valued = relations.iter().filter_map(valued_word).concat();
    if valued.is_empty() {
        return Ok(false);
    }
    let is_all_given = |side: &Expr| {
        let (words, unknowns) = (words(side), unknowns(&words(side)));
        words.len() > 1 && !unknowns.is_empty() && unknowns.iter().all(|one| valued.contains(one))
    };
    if relations
        .iter()
        .any(|relation| is_all_given(&relation.left) || is_all_given(&relation.right))
    {
        return Ok(true);
    }
    match puzzle.waiving(|relation| valued_word(relation).is_some()).solve(options)?.verdict {
        Verdict::Unknown => Err(Error::stopped()),
        verdict => Ok(verdict == Verdict::Unique),
    }
}
