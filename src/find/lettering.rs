//! Which letter stands for each digit of a composed puzzle or a grid.

use super::Key;
use crate::puzzle::letter::capital;
use crate::puzzle::{Letter, Solution};

/// Letters for the digits that the headline leaves without one. X and V, which can be read as
/// operators, are left out.
const FRESH: &str = "ABCDEFGHIJKLMNOPQRSTUWYZΓΔΘΛΞΠΣΦΨΩБЖЯ";

/// The capital letter of each digit, where it has one.
#[derive(Clone)]
pub(super) struct Lettering(Vec<Option<Letter>>);

impl Lettering {
    pub fn empty(base: u32) -> Lettering {
        Lettering(vec![None; base as usize])
    }

    pub fn from_key(key: &Key) -> Lettering {
        Lettering(key.letters().iter().map(|&letter| Some(letter.into())).collect())
    }

    pub fn with_letters_of(&self, solution: &Solution) -> Lettering {
        let mut lettering = self.clone();
        for (letter, digit) in solution.letters() {
            lettering.0[usize::from(digit)] = Some(letter.changed(capital));
        }
        lettering
    }

    /// Each letter with its digit.
    pub fn pairs(&self) -> impl Iterator<Item = (Letter, u8)> {
        self.0.iter().zip(0..).filter_map(|(&letter, digit)| Some((letter?, digit)))
    }

    pub fn is_complete(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    pub fn has(&self, letter: Letter) -> bool {
        self.0.contains(&Some(letter.changed(capital)))
    }

    /// The letter of a digit, which gets a fresh one if it has none.
    pub fn letter_for(&mut self, digit: u8) -> Letter {
        if let Some(letter) = self.0[usize::from(digit)] {
            return letter;
        }
        // There are more fresh letters than digits in any base.
        let fresh = Letter::split(FRESH)
            .find(|&letter| !self.0.contains(&Some(letter)))
            .unwrap_or('?'.into());
        self.0[usize::from(digit)] = Some(fresh);
        fresh
    }
}
