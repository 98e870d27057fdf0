//! The weights of the letters in a sum that grows and shrinks by one word at a time.

use crate::search::linear::Term;

#[derive(Clone, Copy, Default)]
struct Letter {
    weight: i64,
    uses: u32,
    leads: u32,
}

pub(super) struct Tally {
    base: i64,
    letters: Vec<Letter>,
    /// The letters in use, in order of first use.
    present: Vec<usize>,
}

impl Tally {
    pub fn new(base: u32, alphabet: usize) -> Tally {
        Tally { base: base.into(), letters: vec![Letter::default(); alphabet], present: Vec::new() }
    }

    /// Adds a word, given from the right, whose last place has the weight `sign`.
    ///
    /// Weights wrap, so they mean something only for sums that `Equation::fits` accepts.
    pub fn push(&mut self, word: &[usize], sign: i64) {
        let mut place = sign;
        for &number in word {
            let letter = &mut self.letters[number];
            self.present.extend((letter.uses == 0).then_some(number));
            (letter.weight, letter.uses) = (letter.weight.wrapping_add(place), letter.uses + 1);
            place = place.wrapping_mul(self.base);
        }
        word.last().inspect(|&&first| self.letters[first].leads += 1);
    }

    /// Undoes the latest `push`.
    pub fn pop(&mut self, word: &[usize], sign: i64) {
        let (mut place, mut gone) = (sign, 0);
        for &number in word {
            let letter = &mut self.letters[number];
            (letter.weight, letter.uses) = (letter.weight.wrapping_sub(place), letter.uses - 1);
            gone += usize::from(letter.uses == 0);
            place = place.wrapping_mul(self.base);
        }
        self.present.truncate(self.present.len() - gone);
        word.last().inspect(|&&first| self.letters[first].leads -= 1);
    }

    pub fn distinct_letters(&self) -> usize {
        self.present.len()
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.present.iter().enumerate().map(|(letter, &number)| {
            let Letter { weight, leads, .. } = self.letters[number];
            Term { weight, may_be_zero: leads == 0, letter }
        })
    }
}
