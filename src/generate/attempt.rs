//! One attempt at a puzzle.

use std::cell::Cell;

use itertools::Itertools;

use super::hiding::{Group, Hider};
use super::numbers::{Numbers, Picker};
use super::{Kind, Request, Shown, Symbols, lengths};
use crate::error::Result;
use crate::explain::Grade;
use crate::find::Found;
use crate::random::Random;
use crate::runtime::Watch;
use crate::setting::Choice;
use crate::solve::Options;

/// Numbers are far cheaper to pick than a puzzle is to solve, so an attempt may pick this often.
const MOST_PICKS: usize = 60;
/// A palette is so small that its letters would have about this many solutions by chance, or fewer.
const CHANCE_SOLUTIONS: f64 = 40.0;

/// Why an attempt made nothing, from the earliest stage to the latest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Miss {
    NoNumbers,
    SeveralSolutions,
    TooHard,
    TooEasy,
    NoTechnique,
    /// It is like a puzzle that was made before.
    Repeat,
}

pub(super) struct Made {
    pub found: Found,
    pub total: Vec<u8>,
}

pub(super) struct Tried {
    pub made: Result<Made, Miss>,
    /// In steps of about a microsecond. It is counted, not timed, so it is the same on any machine.
    pub work: usize,
}

pub(super) struct Attempt<'a> {
    pub request: &'a Request,
    /// The grade that it must have.
    pub grade: Option<Grade>,
    pub random: Random,
    pub grading: &'a Options,
    pub watch: &'a Watch,
}

impl Attempt<'_> {
    pub fn run(mut self) -> Result<Tried> {
        self.watch.check()?;
        // A technique may turn up at any grade.
        let any_grade = self.request.technique.map(|_| self.random.one_of(Grade::ALL).1);
        let aim = self.grade.or(any_grade);
        let Some(numbers) = self.pick_numbers(aim) else {
            return Ok(Tried { made: Err(Miss::NoNumbers), work: 2 * MOST_PICKS });
        };
        let work = Cell::new(0);
        let mut hider = Hider::new(numbers, self.request.symbols, self.watch, &work);
        let found = self.hide(&mut hider, aim, &work)?;
        let made = found.map(|found| Made { found, total: hider.numbers.total().to_vec() });
        Ok(Tried { made, work: work.get() })
    }

    fn pick_numbers(&mut self, aim: Option<Grade>) -> Option<Numbers> {
        let Request { kind, ideal, .. } = *self.request;
        let base = self.request.base();
        let lengths = lengths::pick(self.request, aim, &mut self.random);
        let palette = self.palette(&lengths);
        let mut picker = Picker { base, palette: &palette, random: &mut self.random };
        (0..MOST_PICKS).filter_map(|_| picker.pick(kind, &lengths)).find(|numbers| {
            let digits = numbers.digits().iter().fold(0u64, |set, digit| set | 1 << digit);
            let digits = digits.count_ones() as usize;
            if ideal { digits == base as usize } else { digits <= palette.len() + 1 }
        })
    }

    /// The digits to use, in rising order. A short sum with many different letters nearly always has
    /// many solutions, since each column rules out only nine in ten of them. So it gets few digits.
    fn palette(&mut self, lengths: &[usize]) -> Vec<u8> {
        let Request { kind, ideal, symbols, .. } = *self.request;
        let base = self.request.base();
        let mut digits = (0..base as u8).collect_vec();
        if ideal || kind.is_worked() || symbols == Symbols::Boxes {
            return digits;
        }
        let columns = match kind {
            Kind::Product => lengths.iter().sum::<usize>() - 1,
            _ => lengths.iter().copied().max().unwrap_or(0),
        };
        let mut room = (0..columns).fold(CHANCE_SOLUTIONS, |room, _| room * f64::from(base));
        let mut most = 0;
        while most < base && room >= f64::from(base - most) {
            room /= f64::from(base - most);
            most += 1;
        }
        // Where the columns are more than enough, every digit is used.
        let fewer = if room > CHANCE_SOLUTIONS { 0 } else { self.random.below(3) };
        self.random.shuffle(&mut digits);
        digits.truncate((most as usize).saturating_sub(fewer).max(2));
        digits.sort_unstable();
        digits
    }

    fn hide(
        &mut self,
        hider: &mut Hider,
        aim: Option<Grade>,
        work: &Cell<usize>,
    ) -> Result<Result<Found, Miss>> {
        let Request { kind, symbols, ideal, .. } = *self.request;
        let is_boxes = symbols == Symbols::Boxes;
        // An easy puzzle in letters alone is rare and prized, so most attempts try for one.
        let shows_none = match aim {
            _ if is_boxes => false,
            Some(Grade::Starter) => false,
            Some(Grade::Easy) => self.random.below(8) > 0,
            _ => true,
        };
        let shown = self.request.shown.or(shows_none.then_some(Shown::Exactly(0)));
        let judge = Judge { attempt: self, aim, work };
        if shown == Some(Shown::Exactly(0)) {
            return judge.judge(hider, &[]);
        }
        let mut groups = match shown {
            Some(Shown::Exactly(count)) if count * 4 > hider.places() => {
                hider.groups(&mut self.random)
            }
            Some(_) if is_boxes && kind.is_worked() && !ideal => {
                hider.move_to_sparse(&mut self.random)?
            }
            _ => hider.groups(&mut self.random),
        };
        let hidden = hider.hide_most(&mut groups)?;
        let judge = Judge { attempt: self, aim, work };
        match shown {
            _ if hidden == 0 => Ok(Err(Miss::SeveralSolutions)),
            Some(Shown::Fewest) => judge.judge(hider, &groups[hidden..]),
            Some(Shown::Exactly(count)) => match showing(count, &groups, hidden) {
                Some(shown) if count < hider.places() => judge.judge(hider, &shown),
                _ => Ok(Err(Miss::SeveralSolutions)),
            },
            // A skeleton that shows its fewest digits is for experts.
            None if aim.is_none() && kind.is_worked() => {
                judge.judge(hider, &groups[hidden - hidden / 4..])
            }
            None if aim.is_none() => judge.judge(hider, &groups[hidden..]),
            None => judge.hardest_within_aim(hider, &groups, hidden),
        }
    }
}

/// The groups from `hidden` on, which must be shown, and enough others to show `count` places.
fn showing(count: usize, groups: &[Group], hidden: usize) -> Option<Vec<Group>> {
    let mut shown = groups[hidden..].to_vec();
    let mut lacking = count.checked_sub(shown.iter().map(Vec::len).sum())?;
    for group in groups[..hidden].iter().rev() {
        if group.len() <= lacking {
            lacking -= group.len();
            shown.push(group.clone());
        }
    }
    Some(shown).filter(|_| lacking == 0)
}

/// Holds puzzles to the grade and technique that are asked for.
struct Judge<'a> {
    attempt: &'a Attempt<'a>,
    /// Nothing harder is wanted.
    aim: Option<Grade>,
    work: &'a Cell<usize>,
}

impl Judge<'_> {
    fn judge(&self, hider: &Hider, shown: &[Group]) -> Result<Result<Found, Miss>> {
        if hider.numbers.operands().all(|place| shown.iter().any(|group| group.contains(&place))) {
            // It could be worked straight through, like any exercise.
            return Ok(Err(Miss::TooEasy));
        }
        let Some(mut found) = hider.puzzle(shown)? else { return Ok(Err(Miss::SeveralSolutions)) };
        let Some(aim) = self.aim else { return Ok(Ok(found)) };
        self.work.set(self.work.get() + hider.places() * work_to_grade(aim));
        found.rating = found.puzzle.grade_up_to(aim, self.attempt.grading)?;
        let Some(rating) = found.rating else { return Ok(Err(Miss::TooHard)) };
        if self.attempt.grade.is_some_and(|grade| rating.grade < grade) {
            return Ok(Err(Miss::TooEasy));
        }
        if self.attempt.request.technique.is_some_and(|rule| !rating.techniques.contains(rule)) {
            return Ok(Err(Miss::NoTechnique));
        }
        Ok(Ok(found))
    }

    /// Hides as many of the first `most` groups as the aim allows. To hide more seldom makes a puzzle
    /// easier, so it finds that number by halving.
    fn hardest_within_aim(
        &self,
        hider: &Hider,
        groups: &[Group],
        most: usize,
    ) -> Result<Result<Found, Miss>> {
        let (mut least, mut most) = (1, most);
        let mut hidden = most;
        let mut best = Err(Miss::TooHard);
        while least <= most {
            match self.judge(hider, &groups[hidden..])? {
                Err(Miss::TooHard | Miss::SeveralSolutions) => most = hidden - 1,
                within_aim => (best, least) = (within_aim, hidden + 1),
            }
            hidden = (least + most).div_ceil(2);
        }
        Ok(best)
    }
}

/// For each place of a puzzle.
fn work_to_grade(aim: Grade) -> usize {
    match aim {
        Grade::Starter | Grade::Easy => 10,
        Grade::Medium => 30,
        Grade::Hard | Grade::Expert => 100,
    }
}
