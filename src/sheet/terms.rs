//! What a solver must be told besides the arithmetic: the caption, and any unusual rule.

use itertools::Itertools;

use crate::puzzle::emoji::is_pictograph;
use crate::puzzle::{Goal, LeadingZero, Letter, LetterCase, Puzzle, Rules, Tally, digits_in};

/// What a sheet says once, above all its puzzles.
pub(super) fn instruction(puzzles: &[&Puzzle]) -> String {
    let letters = || puzzles.iter().flat_map(|puzzle| puzzle.letters());
    let is_shape = |letter: Letter| is_pictograph(letter.first());
    let noun = match (letters().all(is_shape), letters().any(is_shape)) {
        (true, false) => return "Write one digit in each box. Unless a puzzle says otherwise, no number starts with 0.".into(),
        (true, true) => "shape",
        (false, true) => "symbol",
        (false, false) => "letter",
    };
    let boxes =
        if puzzles.iter().copied().any(has_blanks) { " A box may hold any digit." } else { "" };
    format!(
        "Find the digit that each {noun} stands for. Unless a puzzle says otherwise, different \
        {noun}s have different digits, and no number starts with 0.{boxes}"
    )
}

fn has_blanks(puzzle: &Puzzle) -> bool {
    puzzle.model().unknowns.iter().any(|unknown| unknown.letter.is_none())
}

/// For a figure that stands alone, with no instruction to say what a blank is, and no boxes to
/// show the givens.
pub(super) fn of_figure(puzzle: &Puzzle) -> Vec<String> {
    let mut terms = of(puzzle);
    if has_blanks(puzzle) && puzzle.rules().blank_digits.is_none() {
        terms.push("Each blank is a digit.".into());
    }
    let givens = puzzle.rules().givens.iter().unique();
    let givens = givens.map(|(letter, digit)| format!("{letter} = {digit}")).join(", ");
    if !givens.is_empty() {
        terms.push(format!("Given: {givens}."));
    }
    terms
}

pub(super) fn of(puzzle: &Puzzle) -> Vec<String> {
    // Every field is named, so that a new rule cannot be forgotten here.
    let Rules {
        // These are in the caption, in the boxes or in the figure.
        base: _,
        key_order: _,
        givens: _,
        blanks: _,
        // These say only how the text was read.
        system: _,
        ignore_text: _,
        variants_differ: _,
        leading_zero,
        shared_digits,
        case,
        blank_digits,
        blanks_differ,
        digits,
        digits_differ,
        blank_sets,
        conditions,
        goal,
        shown,
        tally,
        answer_base,
        digits_once,
    } = puzzle.rules();
    let mut terms = Vec::from_iter(caption(puzzle));
    let mut say = |term: &str| terms.push(term.into());
    let listed = |digits: &[u8]| digits.iter().join(", ");
    for condition in conditions {
        say(&format!("where {condition}"));
    }
    match leading_zero {
        LeadingZero::Never => {}
        LeadingZero::Single => say("A letter on its own may be 0."),
        LeadingZero::Any => say("A number may start with 0."),
    }
    if *shared_digits {
        say("Different letters may have the same digit.");
    }
    match case {
        LetterCase::Ignored => {}
        LetterCase::Sensitive => say("Capital and small letters are different letters."),
        LetterCase::DoubleKey => say("Capital and small letters each have a key of their own."),
    }
    if *digits_once {
        let all = digits_in(puzzle.rules().letter_domain(puzzle.base())).collect_vec();
        say(&format!("Each of {} is used exactly once.", listed(&all)));
    } else if let Some(digits) = digits {
        say(&format!("Letters stand only for {}.", listed(digits)));
    }
    if *digits_differ {
        say("No letter stands for a digit that is printed.");
    }
    if has_blanks(puzzle) {
        if let Some(digits) = blank_digits {
            say(&format!("Each blank is one of {}.", listed(digits)));
        }
        for (symbol, digits) in blank_sets {
            say(&format!("Each {symbol} is a blank for one of {}.", listed(digits)));
        }
        if *blanks_differ {
            say("No blank has the digit of a letter.");
        }
    }
    match goal {
        Some(Goal::Maximize(value)) => say(&format!("Make {value} as large as it can be.")),
        Some(Goal::Minimize(value)) => say(&format!("Make {value} as small as it can be.")),
        None => {}
    }
    let asked = shown.iter().unique().join(", ");
    match tally {
        None if asked.is_empty() => {}
        None => say(&format!("Find {asked}.")),
        Some(Tally::Count) if asked.is_empty() => say("How many solutions are there?"),
        Some(Tally::Count) => say(&format!("How many values can {asked} have?")),
        Some(Tally::Sum) => say(&format!("Find the sum of the values that {asked} can have.")),
        Some(Tally::Product) => {
            say(&format!("Find the product of the values that {asked} can have."))
        }
    }
    if let Some(base) = answer_base {
        say(&format!("Give the answer in base {base}."));
    }
    terms
}

pub(crate) fn caption(puzzle: &Puzzle) -> Option<String> {
    let mut parts = Vec::from_iter(puzzle.key_words().map(String::from));
    if let Some(order) = &puzzle.rules().key_order {
        parts.push(order.to_string());
    }
    if puzzle.base() != 10 {
        parts.push(format!("base {}", puzzle.base()));
    }
    if parts.is_empty() { None } else { Some(format!("({})", parts.join(", "))) }
}
