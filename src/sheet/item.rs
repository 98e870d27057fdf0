//! One puzzle of a sheet: what the solver sees, and what only the answer key has.

use std::cmp::Reverse;

use itertools::Itertools;

use super::document::{AnswerBox, Card, Sentence, Strip};
use super::figure::Block;
use super::{Design, secret, spoilers, terms};
use crate::error::{Error, Result};
use crate::explain::Rating;
use crate::notation::line::excerpt;
use crate::puzzle::letter::capital;
use crate::puzzle::{Letter, Puzzle, Solution};
use crate::solve::{Answer, Options, Verdict};

pub(super) struct Item {
    pub solution: Solution,
    pub rating: Rating,
    /// How many letters are given away.
    pub hints: usize,
    /// Its heading is left to the sheet, and so is the answer's.
    pub question: Card,
    pub answer: Card,
}

impl Item {
    pub fn new(puzzle: &Puzzle, message: &str, design: &Design, options: &Options) -> Result<Item> {
        let (solution, asked) = only_solution(puzzle, options)?;
        let hints = hints(puzzle, design.hints)?;
        if spoilers::gives_words_away(&solution, options)? {
            let why = "would show its own answer, in the values of its words; leave those out";
            return Err(refusal(puzzle, why));
        }
        let helped =
            puzzle.fixing(hints.iter().map(|&unknown| (unknown, solution.digits()[unknown])));
        let steps = design.explain.then(|| helped.explain(options)).transpose()?;
        let rating = match &steps {
            Some(steps) => steps.rating.ok_or_else(Error::stopped)?,
            None => helped.grade(options)?,
        };
        let mut strips = vec![letter_boxes(&solution, &hints), key_boxes(puzzle)];
        strips.push(secret::coded(message, &solution)?);
        strips.retain(|strip| strip.words.iter().any(|word| !word.is_empty()));
        let question = Card {
            grade: Some(rating.grade),
            blocks: with_unknowns(puzzle.figure().blocks),
            sentences: terms::of(puzzle).into_iter().map(Sentence::OfPuzzle).collect(),
            strips,
            ..Card::default()
        };
        let answer = Card {
            grade: Some(rating.grade),
            blocks: with_unknowns(solution.figure().blocks),
            sentences: facts(&solution, asked, message, design),
            steps,
            ..Card::default()
        };
        Ok(Item { solution, rating, hints: hints.len(), question, answer })
    }
}

fn refusal(puzzle: &Puzzle, why: &str) -> Error {
    Error::input(format!("{} {why}", excerpt(&puzzle.to_string())))
}

/// With the answer to its question, which is empty if it has none.
fn only_solution(puzzle: &Puzzle, options: &Options) -> Result<(Solution, Answer)> {
    let mut outcome = puzzle.solve(options)?;
    let has = match (outcome.verdict, outcome.solutions.pop()) {
        (Verdict::Unique, Some(solution)) => {
            return Ok((solution, outcome.answer.unwrap_or_default()));
        }
        (Verdict::None, _) => "no solution",
        (Verdict::Multiple, _) => "several solutions",
        _ => return Err(Error::stopped()),
    };
    Err(refusal(puzzle, &format!("has {has}, and a sheet needs exactly one")))
}

/// An equation with no unknown tells a solver nothing, unless it is the answer.
fn with_unknowns(mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.retain(|block| block.rows.iter().flatten().any(|cell| cell.name.is_some()));
    blocks
}

/// The unknowns to give away: the letters that are printed most often, but never the last unknown,
/// nor one that the question asks for.
fn hints(puzzle: &Puzzle, wanted: usize) -> Result<Vec<usize>> {
    let open = spoilers::given_outright(puzzle).into_iter().positions(|given| !given).collect_vec();
    if open.is_empty() {
        return Err(refusal(puzzle, "has every digit given, so it would show its own answer"));
    }
    let asked = spoilers::asked_for(puzzle);
    if !asked.is_empty() && !asked.iter().any(|unknown| open.contains(unknown)) {
        return Err(refusal(puzzle, "gives what it asks for, so it would show its own answer"));
    }
    let pieces = puzzle.one_line().pieces(0..puzzle.one_line().len());
    let uses = pieces.iter().filter_map(|&(_, unknown)| unknown).counts_by(usize::from);
    let letters =
        open.iter().copied().filter(|&index| puzzle.model().unknowns[index].letter.is_some());
    // A question about every letter leaves no choice.
    let has_others = open.iter().any(|unknown| !asked.contains(unknown));
    let letters = letters.filter(|unknown| !has_others || !asked.contains(unknown));
    let commonest = letters.sorted_by_key(|index| Reverse(uses.get(index)));
    Ok(commonest.take(wanted.min(open.len() - 1)).collect())
}

/// Each letter with its index, in the order of the alphabet, which does not depend on the solution.
fn alphabetical(puzzle: &Puzzle) -> impl Iterator<Item = (Letter, usize)> {
    let unknowns = puzzle.model().unknowns.iter().enumerate();
    let letters = unknowns.filter_map(|(index, unknown)| Some((unknown.letter?, index)));
    letters.sorted_by_key(|&(letter, _)| (letter.changed(capital), letter))
}

fn letter_boxes(solution: &Solution, hints: &[usize]) -> Strip {
    let answer_box = |(letter, index): (Letter, usize)| {
        let is_shown = hints.contains(&index) || solution.puzzle().given(index).is_some();
        let inside = if is_shown { solution.digits()[index].to_string() } else { String::new() };
        AnswerBox { above: letter.into(), inside: Some(inside) }
    };
    Strip { caption: None, words: vec![alphabetical(solution.puzzle()).map(answer_box).collect()] }
}

/// The digits in the order of the key, if one is stated, to write it under.
fn key_boxes(puzzle: &Puzzle) -> Strip {
    let digits = puzzle.rules().key_order.iter().flat_map(|order| order.digits(puzzle.base()));
    Strip { caption: Some("Key"), words: vec![digits.map(AnswerBox::empty).collect()] }
}

/// The digits, the key, the values asked for, and the message.
fn facts(solution: &Solution, asked: Answer, message: &str, design: &Design) -> Vec<Sentence> {
    let puzzle = solution.puzzle();
    let assigned =
        |(letter, index): (Letter, usize)| format!("{letter}={}", solution.digits()[index]);
    let mut facts = vec![alphabetical(puzzle).map(assigned).join(" ")];
    facts.extend(key(solution, design));
    for (name, values) in &asked.values {
        facts.push(format!("{name} = {}", values.first().map_or("undefined", String::as_str)));
    }
    if puzzle.rules().tally.is_some() {
        facts.extend(asked.number.map(|number| format!("Answer: {number}")));
    }
    facts.retain(|fact| !fact.is_empty());
    let message =
        (!message.trim().is_empty()).then(|| Sentence::Prose(format!("Message: {message}")));
    facts.into_iter().map(Sentence::OfPuzzle).chain(message).collect()
}

fn key(solution: &Solution, design: &Design) -> Option<String> {
    let puzzle = solution.puzzle();
    for phrase in puzzle.key_phrase().into_iter().chain(design.keys.iter().map(String::as_str)) {
        if let Some(order) = secret::order_of(phrase, solution) {
            return Some(format!("Key ({order}): {}", phrase.chars().map(capital).join("")));
        }
    }
    let (order, key) = (puzzle.rules().key_order.as_ref()?, solution.key()?);
    let gaps = if key.contains('?') { " (? is a letter that the puzzle does not use)" } else { "" };
    Some(format!("Key ({order}): {key}{gaps}"))
}
