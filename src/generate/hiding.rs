//! Hides the digits of true numbers, for as long as they stay the only solution.
//!
//! A box hides one place. A letter hides its digit in every place, since a 7 in view beside a letter
//! that is also 7 would mislead a solver. Either way, what is hidden in one go is a *group* of places.

use std::cell::Cell;

use itertools::Itertools;

use super::Symbols;
use super::numbers::Numbers;
use crate::error::Result;
use crate::find::{Candidate, Found, searched};
use crate::random::Random;
use crate::runtime::Watch;

/// I and O look like digits, and V and X like signs, so they are used only in large bases.
const LETTERS: &str = "ABCDEFGHJKLMNPQRSTUWYZIOVXΓΔΘΛΞΠΣΦΨΩ";
pub(super) const SHAPES: &str = "●▲★♥◆♣■♠▼▶◀△";
const BOX: char = '□';
/// So many solutions of a skeleton are compared, to find the digits that tell most.
const MOST_COMPARED: usize = 1500;
/// The work of reading and solving the smallest puzzle. Each place adds one.
const WORK_TO_SOLVE: usize = 20;

pub(super) type Group = Vec<usize>;

pub(super) struct Hider<'a> {
    pub numbers: Numbers,
    digits: Vec<u8>,
    symbols: Symbols,
    watch: &'a Watch,
    /// As [`Tried::work`](super::attempt::Tried::work).
    work: Cell<usize>,
}

impl<'a> Hider<'a> {
    pub fn new(numbers: Numbers, symbols: Symbols, watch: &'a Watch) -> Self {
        Hider { digits: numbers.digits(), numbers, symbols, watch, work: Cell::new(0) }
    }

    pub fn work(&self) -> usize {
        self.work.get()
    }

    pub fn charge(&self, work: usize) {
        self.work.update(|done| done + work);
    }

    pub fn places(&self) -> usize {
        self.digits.len()
    }

    /// The groups that may be shown, in a random order. A digit above 9 would be read as a letter,
    /// so it is in none of them, and is always hidden.
    pub fn groups(&self, random: &mut Random) -> Vec<Group> {
        let places = (0..self.places()).filter(|&place| self.digits[place] < 10);
        let mut groups = if self.symbols == Symbols::Boxes {
            places.map(|place| vec![place]).collect_vec()
        } else {
            let having =
                |digit| places.clone().filter(|&place| self.digits[place] == digit).collect_vec();
            (0..10).map(having).filter(|group| !group.is_empty()).collect_vec()
        };
        random.shuffle(&mut groups);
        groups
    }

    fn candidate(&self, shown: &[Group]) -> Candidate {
        let mut is_shown = vec![false; self.places()];
        shown.iter().flatten().for_each(|&place| is_shown[place] = true);
        let mut fresh = if self.symbols == Symbols::Shapes { SHAPES } else { LETTERS }.chars();
        let mut letters = [None; 36];
        let symbol = |(&digit, is_shown): (&u8, bool)| match self.symbols {
            _ if is_shown => char::from(b'0' + digit),
            Symbols::Boxes => BOX,
            _ => *letters[usize::from(digit)].get_or_insert_with(|| fresh.next().unwrap_or(BOX)),
        };
        let symbols = self.digits.iter().zip(is_shown).map(symbol).collect_vec();
        self.charge(WORK_TO_SOLVE + symbols.len());
        Candidate::layout(self.numbers.text(&symbols), self.numbers.base)
    }

    /// The puzzle that shows only these groups, if it has one solution.
    pub fn puzzle(&self, shown: &[Group]) -> Result<Option<Found>> {
        self.candidate(shown).if_unique_as_made(self.watch)
    }

    /// Hides each group in turn that can be hidden. It moves those to the front, in that order, and
    /// returns how many they are.
    pub fn hide_most(&self, groups: &mut [Group]) -> Result<usize> {
        let mut hidden = 0;
        self.hide_run(groups, &mut hidden, 0, groups.len())?;
        // A new letter must differ from the others, so to hide one digit may free another.
        let mut before = 0;
        while self.symbols != Symbols::Boxes && before < hidden && hidden < groups.len() {
            before = hidden;
            for start in before..groups.len() {
                self.hide_run(groups, &mut hidden, start, 1)?;
            }
        }
        Ok(hidden)
    }

    /// Hides `length` groups from `start` at once if it can, and otherwise each half of them.
    fn hide_run(
        &self,
        groups: &mut [Group],
        hidden: &mut usize,
        start: usize,
        length: usize,
    ) -> Result<()> {
        let end = start + length;
        if self.puzzle(&[&groups[*hidden..start], &groups[end..]].concat())?.is_some() {
            groups[*hidden..end].rotate_right(length);
            *hidden += length;
        } else if length > 1 {
            self.hide_run(groups, hidden, start, length / 2)?;
            self.hide_run(groups, hidden, start + length / 2, length - length / 2)?;
        }
        Ok(())
    }

    /// Moves to other numbers of the same lengths, which very few boxes give away, and returns the
    /// groups with those boxes last.
    ///
    /// Random numbers need five or six digits shown in a product of 3 by 3. So it shows only enough
    /// to list the solutions, and then each time the digit that the fewest of those have.
    pub fn move_to_sparse(&mut self, random: &mut Random) -> Result<Vec<Group>> {
        let mut shown = Vec::new();
        let mut unused = self.groups(random);
        let mut solutions = loop {
            let Some(group) = unused.pop() else { return Ok(shown) };
            shown.push(group);
            if let Some(solutions) = self.solutions(&shown)? {
                break solutions;
            }
        };
        let mut is_fit = solutions
            .iter()
            .map(|digits| !self.numbers.with_digits(digits).is_trivial())
            .collect_vec();
        while solutions.len() > 1 {
            let mut counts = vec![[0; 36]; self.places()];
            for (place, &digit) in solutions.iter().flat_map(|digits| digits.iter().enumerate()) {
                counts[place][usize::from(digit)] += 1;
            }
            let fit = solutions.iter().zip(&is_fit).filter(|(_, is_fit)| **is_fit);
            let choices = fit.flat_map(|(digits, _)| digits.iter().copied().enumerate());
            let count = |&(place, digit): &(usize, u8)| counts[place][usize::from(digit)];
            let telling = choices.filter(|choice| choice.1 < 10 && count(choice) < solutions.len());
            let Some((place, digit)) = telling.min_by_key(count) else { break };
            shown.push(vec![place]);
            let left =
                solutions.into_iter().zip(is_fit).filter(|(digits, _)| digits[place] == digit);
            (solutions, is_fit) = left.unzip();
        }
        if let ([only], [true]) = (&solutions[..], &is_fit[..]) {
            self.numbers = self.numbers.with_digits(only);
            self.digits = only.clone();
        }
        let mut groups = self.groups(random);
        groups.sort_by_key(|group| shown.contains(group));
        Ok(groups)
    }

    /// The digits of every place, in each solution of a skeleton. `None` if those are too many.
    fn solutions(&self, shown: &[Group]) -> Result<Option<Vec<Vec<u8>>>> {
        let puzzle = self.candidate(shown).read_back()?;
        let boxes = (0..self.places()).filter(|&place| !shown.contains(&vec![place])).collect_vec();
        let mut all = Vec::new();
        for solution in searched(&puzzle, self.watch).take(MOST_COMPARED + 1) {
            let mut digits = self.digits.clone();
            // Blanks are numbered in reading order.
            for (&place, &digit) in boxes.iter().zip(solution?.digits()) {
                digits[place] = digit;
            }
            all.push(digits);
        }
        self.charge(all.len());
        Ok(Some(all).filter(|all| all.len() <= MOST_COMPARED))
    }
}
