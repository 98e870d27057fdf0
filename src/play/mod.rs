//! What a front end needs to let a person solve a puzzle: its slots, clashes, checks and lessons.
//!
//! ```
//! use cryptarith::play::{Entries, Game};
//! use cryptarith::Options;
//!
//! let game = Game::new(&"SEND + MORE = MONEY".parse()?)?;
//! let entries = Entries::from([("M".into(), 1), ("S".into(), 1)]);
//! let review = game.review(&entries, &Options::default())?;
//! assert_eq!(review.clashes[0].text, "S and M cannot share the digit 1.");
//! assert_eq!(game.check(&entries, &Options::default())?.wrong, ["S"]);
//! # Ok::<(), cryptarith::Error>(())
//! ```

mod bare;
mod lesson;

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::error::{Error, Result};
use crate::explain::{Carry, Guess, Referee, judged};
use crate::puzzle::{Puzzle, Solution};
use crate::sheet::Figure;
use crate::solve::{Options, Verdict};
pub use lesson::{Frame, Lesson};

/// What the player has written, by the [name](Slot::name) of its slot.
pub type Entries = BTreeMap<String, i64>;

/// A puzzle that is set out to be played. It holds no entries, and no solution.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Game {
    /// The puzzle, typeset. Clashes and frames refer to its cells by [number](Figure::cells_at).
    pub figure: Figure,
    /// The letters and blanks as they first appear, and then the carries.
    pub slots: Vec<Slot>,
    #[serde(serialize_with = "on_one_line")]
    puzzle: Puzzle,
    #[serde(skip)]
    referee: Referee,
}

fn on_one_line<S: Serializer>(puzzle: &Puzzle, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(puzzle)
}

/// Something that the player can fill in.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Slot {
    /// A letter as first typed, a blank such as `?₂`, or a carry such as `c1`. Saved games hold it.
    pub name: String,
    /// What to call it, such as `M` or `the carry into the tens`.
    pub label: String,
    /// What may be written in it: every digit of the base, or what the column can carry.
    pub values: Vec<i64>,
    /// Its digit, if the rules give it.
    pub given: Option<u8>,
    /// For a carry, where it is written.
    pub carry: Option<CarryPlace>,
}

/// The cell of a figure over which a carry is written. A borrow stands over the column that lends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CarryPlace {
    /// An index into the figure's blocks.
    pub block: usize,
    /// An index into that block's rows.
    pub row: usize,
    /// An index into that row.
    pub column: usize,
}

/// What can be seen at a glance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// Empty if the puzzle is solved.
    pub clashes: Vec<Clash>,
    /// The letters and blanks are a solution, by the check in exact arithmetic.
    pub solved: bool,
}

/// A rule that the entries break, or arithmetic that they make false.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Clash {
    /// As a sentence.
    pub text: String,
    /// The slots that break a rule.
    pub names: Vec<String>,
    /// The cells of the arithmetic.
    pub cells: Vec<usize>,
}

/// What the solver says of the entries.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The puzzle's own verdict, whatever the entries.
    pub verdict: Verdict,
    /// The slots whose entry is in no solution. Carries are judged only if there is one solution,
    /// and only until every letter and blank is right.
    pub wrong: Vec<String>,
    /// The letters and blanks cannot all hold. With several solutions none need be wrong.
    pub stuck: bool,
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("slots", &self.slots).finish_non_exhaustive()
    }
}

impl Game {
    /// Fails if the puzzle is past a limit of what is explained.
    pub fn new(puzzle: &Puzzle) -> Result<Game> {
        let referee = Referee::of(puzzle)?;
        let figure = puzzle.figure();
        let names = puzzle.model().names();
        let mut slots = Vec::new();
        for (unknown, (name, label)) in names.into_iter().zip(referee.labels()).enumerate() {
            slots.push(Slot {
                name,
                label,
                values: (0..puzzle.base().into()).collect(),
                given: puzzle.given(unknown),
                carry: None,
            });
        }
        for Carry { name, label, values, into } in referee.carries() {
            if let Some([block, row, column]) = figure.carry_at(&into) {
                let carry = Some(CarryPlace { block, row, column });
                slots.push(Slot { name, label, values, given: None, carry });
            }
        }
        Ok(Game { figure, slots, puzzle: puzzle.clone(), referee })
    }

    /// The clashes among the entries and the givens, and whether they solve the puzzle.
    pub fn review(&self, entries: &Entries, options: &Options) -> Result<Review> {
        let watch = &options.watch();
        let values = self.values(entries)?;
        let mut clashes = Vec::new();
        for conflict in self.referee.conflicts(&self.named(&values), watch)? {
            clashes.push(Clash {
                text: conflict.text,
                names: conflict.names,
                cells: conflict.site.map(|site| self.figure.cells_at(&site)).unwrap_or_default(),
            });
        }
        let digits = self.guesses(&values).iter().map(|guess| guess.digit).collect_vec();
        if digits.len() < self.unknowns() {
            return Ok(Review { clashes, solved: false });
        }
        let text = if Solution::checked(&self.puzzle, digits.clone(), watch)?.is_none() {
            "These digits do not fit the working, wherever its rows stand."
        } else if Solution::checked(&self.puzzle.settled(options, watch)?, digits, watch)?.is_none()
        {
            "These digits fit, but they do not give the best value."
        } else {
            return Ok(Review { clashes: Vec::new(), solved: true });
        };
        if clashes.is_empty() {
            clashes.push(Clash { text: text.into(), names: Vec::new(), cells: Vec::new() });
        }
        Ok(Review { clashes, solved: false })
    }

    /// Asks the solver which entries are wrong. If the work is stopped, that is an error.
    pub fn check(&self, entries: &Entries, options: &Options) -> Result<Check> {
        let values = self.values(entries)?;
        let guesses = self.guesses(&values);
        let judged = judged(&self.puzzle, &guesses, options, &options.watch())?;
        let mut wrong = judged.wrong.iter().map(|guess| usize::from(guess.unknown)).collect_vec();
        let is_solved = judged.trusted.len() == self.unknowns();
        if let ([only], false) = (&judged.outcome.solutions[..], is_solved) {
            let digits = only.digits().iter().map(|&digit| Some(digit.into())).collect_vec();
            let carried = self.referee.carried(&self.named(&digits));
            for (slot, value) in values.iter().enumerate().skip(self.unknowns()) {
                if value
                    .is_some_and(|value| !carried.contains(&(self.slots[slot].name.clone(), value)))
                {
                    wrong.push(slot);
                }
            }
        }
        Ok(Check {
            verdict: judged.outcome.verdict,
            wrong: wrong.into_iter().map(|slot| self.slots[slot].name.clone()).collect(),
            stuck: judged.trusted.len() < guesses.len(),
        })
    }

    fn unknowns(&self) -> usize {
        self.puzzle.model().unknowns.len()
    }

    /// What each slot holds.
    fn values(&self, entries: &Entries) -> Result<Vec<Option<i64>>> {
        for (name, value) in entries {
            if !self.slots.iter().any(|slot| slot.name == *name && slot.values.contains(value)) {
                return Err(Error::usage(format!("this puzzle has no place for {name} = {value}")));
            }
        }
        let value = |slot: &Slot| slot.given.map(i64::from).or(entries.get(&slot.name).copied());
        Ok(self.slots.iter().map(value).collect())
    }

    fn named(&self, values: &[Option<i64>]) -> Vec<(&str, i64)> {
        let pairs = self.slots.iter().zip(values);
        pairs.filter_map(|(slot, value)| Some((slot.name.as_str(), (*value)?))).collect()
    }

    fn guesses(&self, values: &[Option<i64>]) -> Vec<Guess> {
        let digits = (0..).zip(&values[..self.unknowns()]);
        digits
            .filter_map(|(unknown, value)| Some(Guess { unknown, digit: (*value)? as u8 }))
            .collect()
    }
}
