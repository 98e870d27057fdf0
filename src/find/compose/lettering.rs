//! Which letter stands for each digit of a composed puzzle.

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::find::words::capitals;
use crate::message::{Setting, message};
use crate::notation::line::normalise;
use crate::puzzle::letter::{capital, is_letter};
use crate::puzzle::{KeyOrder, Solution};

/// Letters for the digits that the headline leaves without one. X and V, which can be read as
/// operators, are left out.
const FRESH: &str = "ABCDEFGHIJKLMNOPQRSTUWYZΓΔΘΛΞΠΣΦΨΩБЖЯ";

/// The capital letter of each digit, where it has one.
#[derive(Clone)]
pub(super) struct Lettering(Vec<Option<char>>);

impl Lettering {
    pub fn empty(base: u32) -> Lettering {
        Lettering(vec![None; base as usize])
    }

    pub fn from_key(key: &str, order: &KeyOrder, base: u32) -> Result<Lettering> {
        let key = capitals(&normalise(key));
        let letters = key.chars().filter(|&symbol| symbol != ' ').collect_vec();
        let is_key = letters.len() == base as usize
            && letters.iter().all_unique()
            && letters.iter().all(|&symbol| is_letter(symbol));
        if !is_key {
            return Err(Error::usage(message!(
                Setting::Key,
                format!(" must have {base} letters, all different")
            )));
        }
        let mut lettering = Lettering::empty(base);
        for (digit, letter) in order.digits(base).into_iter().zip(letters) {
            lettering.0[usize::from(digit)] = Some(letter);
        }
        Ok(lettering)
    }

    pub fn with_letters_of(&self, solution: &Solution) -> Lettering {
        let mut lettering = self.clone();
        for (letter, digit) in solution.letters() {
            lettering.0[usize::from(digit)] = Some(capital(letter));
        }
        lettering
    }

    /// Each letter with its digit.
    pub fn pairs(&self) -> impl Iterator<Item = (char, u8)> {
        self.0.iter().zip(0..).filter_map(|(&letter, digit)| Some((letter?, digit)))
    }

    pub fn is_complete(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    pub fn has(&self, letter: char) -> bool {
        self.0.contains(&Some(capital(letter)))
    }

    /// The letter of a digit, which gets a fresh one if it has none.
    pub fn letter_for(&mut self, digit: u8) -> char {
        if let Some(letter) = self.0[usize::from(digit)] {
            return letter;
        }
        // There are more fresh letters than digits in any base.
        let fresh = FRESH.chars().find(|&letter| !self.0.contains(&Some(letter))).unwrap_or('?');
        self.0[usize::from(digit)] = Some(fresh);
        fresh
    }
}
