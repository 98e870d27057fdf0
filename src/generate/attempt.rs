//! One attempt at a puzzle.

use super::hiding::{Group, Hider};
use super::picker::{self, MOST_PICKS};
use super::{Request, Shown, Symbols};
use crate::error::Result;
use crate::explain::Grade;
use crate::find::Found;
use crate::random::Random;
use crate::runtime::Watch;
use crate::setting::Choice;
use crate::solve::Options;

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
        let Some(numbers) = picker::pick(self.request, aim, &mut self.random) else {
            return Ok(Tried { made: Err(Miss::NoNumbers), work: 2 * MOST_PICKS });
        };
        let mut hider = Hider::new(numbers, self.request.symbols, self.watch);
        let found = self.hide(&mut hider, aim)?;
        let made = found.map(|found| Made { found, total: hider.numbers.total().to_vec() });
        Ok(Tried { made, work: hider.work() })
    }

    fn hide(&mut self, hider: &mut Hider, aim: Option<Grade>) -> Result<Result<Found, Miss>> {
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
        if shown == Some(Shown::Exactly(0)) {
            return self.judge(hider, aim, &[]);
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
        match shown {
            _ if hidden == 0 => Ok(Err(Miss::SeveralSolutions)),
            Some(Shown::Fewest) => self.judge(hider, aim, &groups[hidden..]),
            Some(Shown::Exactly(count)) => match showing(count, &groups, hidden) {
                Some(shown) if count < hider.places() => self.judge(hider, aim, &shown),
                _ => Ok(Err(Miss::SeveralSolutions)),
            },
            // A skeleton that shows its fewest digits is for experts.
            None if aim.is_none() && kind.is_worked() => {
                self.judge(hider, aim, &groups[hidden - hidden / 4..])
            }
            None if aim.is_none() => self.judge(hider, aim, &groups[hidden..]),
            None => self.hardest_within_aim(hider, aim, &groups, hidden),
        }
    }

    /// The puzzle that shows these groups, if it has the grade and technique that are asked for,
    /// and is no harder than `aim`.
    fn judge(
        &self,
        hider: &Hider,
        aim: Option<Grade>,
        shown: &[Group],
    ) -> Result<Result<Found, Miss>> {
        if hider.numbers.operands().all(|place| shown.iter().any(|group| group.contains(&place))) {
            // It could be worked straight through, like any exercise.
            return Ok(Err(Miss::TooEasy));
        }
        let Some(mut found) = hider.puzzle(shown)? else { return Ok(Err(Miss::SeveralSolutions)) };
        let Some(aim) = aim else { return Ok(Ok(found)) };
        hider.charge(hider.places() * work_to_grade(aim));
        found.rating = found.puzzle.grade_up_to(aim, self.grading)?;
        let Some(rating) = found.rating else { return Ok(Err(Miss::TooHard)) };
        if self.grade.is_some_and(|grade| rating.grade < grade) {
            return Ok(Err(Miss::TooEasy));
        }
        if self.request.technique.is_some_and(|rule| !rating.techniques.contains(rule)) {
            return Ok(Err(Miss::NoTechnique));
        }
        Ok(Ok(found))
    }

    /// Hides as many of the first `most` groups as the aim allows. To hide more seldom makes a puzzle
    /// easier, so it finds that number by halving.
    fn hardest_within_aim(
        &self,
        hider: &Hider,
        aim: Option<Grade>,
        groups: &[Group],
        most: usize,
    ) -> Result<Result<Found, Miss>> {
        let (mut least, mut most) = (1, most);
        let mut hidden = most;
        let mut best = Err(Miss::TooHard);
        while least <= most {
            match self.judge(hider, aim, &groups[hidden..])? {
                Err(Miss::TooHard | Miss::SeveralSolutions) => most = hidden - 1,
                within_aim => (best, least) = (within_aim, hidden + 1),
            }
            hidden = (least + most).div_ceil(2);
        }
        Ok(best)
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

/// For each place of a puzzle.
fn work_to_grade(aim: Grade) -> usize {
    match aim {
        Grade::Starter | Grade::Easy => 10,
        Grade::Medium => 30,
        Grade::Hard | Grade::Expert => 100,
    }
}
