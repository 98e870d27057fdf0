//! The weights of the letters in a sum that grows and shrinks by one word at a time.

use crate::search::linear::Term;

#[derive(Clone, Copy, Default)]
struct LetterUse {
    weight: i64,
    uses: u32,
    /// How many words start with it.
    leads: u32,
}

pub(super) struct LetterWeights {
    base: i64,
    letters: Vec<LetterUse>,
    /// The letters in use, in order of first use.
    present: Vec<usize>,
}

impl LetterWeights {
    pub fn new(base: u32, alphabet: usize) -> LetterWeights {
        LetterWeights {
            base: base.into(),
            letters: vec![LetterUse::default(); alphabet],
            present: Vec::new(),
        }
    }

    /// Adds a word, given from the right, whose last place has the weight `sign`.
    ///
    /// Weights wrap, so they mean something only for sums that `Equation::fits` accepts.
    pub fn push(&mut self, word: &[usize], sign: i64) {
        let mut place = sign;
        for &number in word {
            let letter = &mut self.letters[number];
            if letter.uses == 0 {
                self.present.push(number);
            }
            letter.weight = letter.weight.wrapping_add(place);
            letter.uses += 1;
            place = place.wrapping_mul(self.base);
        }
        if let Some(&first) = word.last() {
            self.letters[first].leads += 1;
        }
    }

    /// Undoes the latest `push`.
    pub fn pop(&mut self, word: &[usize], sign: i64) {
        let mut place = sign;
        let mut gone = 0;
        for &number in word {
            let letter = &mut self.letters[number];
            letter.weight = letter.weight.wrapping_sub(place);
            letter.uses -= 1;
            gone += usize::from(letter.uses == 0);
            place = place.wrapping_mul(self.base);
        }
        // The letters that this word brought are the latest.
        self.present.truncate(self.present.len() - gone);
        if let Some(&first) = word.last() {
            self.letters[first].leads -= 1;
        }
    }

    pub fn distinct_letters(&self) -> usize {
        self.present.len()
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.present.iter().enumerate().map(|(letter, &number)| {
            let LetterUse { weight, leads, .. } = self.letters[number];
            Term { weight, domain: if leads == 0 { !0 } else { !1 }, letter }
        })
    }
}
