//! Takes the attempts' puzzles in order, keeps them varied, and gives up when none come.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::FxHashSet;

use super::attempt::{Attempt, Made, Miss, Tried};
use super::lengths::LENGTHS;
use super::{Kind, Request, Symbols};
use crate::error::{Error, Result};
use crate::explain::Grade;
use crate::find::{Event, Likeness, search_alone};
use crate::message::{Message, message};
use crate::random::Random;
use crate::runtime::Watch;
use crate::runtime::ordered::{self, Emit};
use crate::setting::Setting;
use crate::solve::Options;

/// It gives up after this much work with nothing new, which takes a second or two.
const PATIENCE: usize = 1_500_000;
/// So many puzzles in a row that are all repeats show sooner that there are no more.
const MOST_REPEATS: usize = 2_000;
/// A puzzle is passed over if it has the total of one of the last so many.
const RECENT_TOTALS: usize = 20;
/// Some requests have few totals. So for each of this many that are passed over in a row, one
/// recent total is forgotten.
const PASSES_TO_FORGET: usize = 4;

pub(super) struct Series<'a, R> {
    request: &'a Request,
    options: &'a Options,
    watch: Watch,
    report: R,
    wanted: usize,
    made: FxHashSet<Likeness>,
    /// The latest first.
    totals: VecDeque<Vec<u8>>,
    drought: Drought,
}

/// What has happened since the last puzzle was made.
#[derive(Default)]
struct Drought {
    work: usize,
    passed_over: usize,
    misses: BTreeMap<Miss, usize>,
}

impl<'a, R: FnMut(Event) -> ControlFlow<()> + Send> Series<'a, R> {
    pub fn new(request: &'a Request, wanted: usize, options: &'a Options, report: R) -> Self {
        Series {
            request,
            options,
            watch: options.watch(),
            report,
            wanted,
            made: FxHashSet::default(),
            totals: VecDeque::new(),
            drought: Drought::default(),
        }
    }

    /// Makes so many more of one grade. Breaks if the caller wants nothing more.
    pub fn make(&mut self, count: usize, grade: Option<Grade>) -> Result<ControlFlow<()>> {
        if count == 0 {
            return Ok(Continue(()));
        }
        let (request, enough) = (self.request, self.made.len() + count);
        let (grading, threads) = (&search_alone(self.options), self.options.thread_count()?);
        let (watch, abandon) = &self.watch.with_flag();
        let attempt = |number: u64, emit: &mut Emit<Result<Tried>>| {
            let random =
                Random::new([request.seed, grade.map_or(0, |grade| grade as u64 + 1), number]);
            _ = emit(Attempt { request, grade, random, grading, watch }.run());
        };
        let mut caller = Continue(());
        let take = |tried: Result<Tried>| {
            caller = self.take(tried?, grade)?;
            Ok(if self.made.len() < enough { caller } else { Break(()) })
        };
        _ = ordered::run(0.., threads, abandon, || attempt, take)?;
        Ok(caller)
    }

    fn take(&mut self, tried: Tried, grade: Option<Grade>) -> Result<ControlFlow<()>> {
        match tried.made.and_then(|made| self.if_new(made)) {
            Ok(Made { found, total }) => {
                self.totals.push_front(total);
                self.totals.truncate(RECENT_TOTALS);
                self.drought = Drought::default();
                let done = self.made.len() as f64 / self.wanted as f64;
                let flow = (self.report)(Event::Found(found));
                Ok(if flow.is_break() { flow } else { (self.report)(Event::Progress { done }) })
            }
            Err(miss) => {
                self.drought.work += tried.work;
                let misses = self.drought.misses.entry(miss).or_default();
                *misses += 1;
                let is_spent = miss == Miss::Repeat && *misses > MOST_REPEATS;
                if is_spent || self.drought.work > PATIENCE {
                    Err(self.refusal(grade))
                } else {
                    Ok(Continue(()))
                }
            }
        }
    }

    fn if_new(&mut self, made: Made) -> Result<Made, Miss> {
        let likeness = made.found.likeness();
        if self.made.contains(&likeness) {
            return Err(Miss::Repeat);
        }
        let remembered = RECENT_TOTALS.saturating_sub(self.drought.passed_over / PASSES_TO_FORGET);
        if self.totals.iter().take(remembered).any(|total| *total == made.total) {
            self.drought.passed_over += 1;
            return Err(Miss::Repeat);
        }
        self.made.insert(likeness);
        Ok(made)
    }

    /// Says what stopped the attempts that got furthest.
    fn refusal(&self, grade: Option<Grade>) -> Error {
        let count = |miss| self.drought.misses.get(&miss).copied().unwrap_or(0);
        let furthest = match self.drought.misses.last_key_value() {
            Some((Miss::TooEasy, &easy)) if easy < count(Miss::TooHard) => Miss::TooHard,
            last => last.map_or(Miss::NoNumbers, |(&miss, _)| miss),
        };
        let graded = grade.map(|grade| format!(" {grade}")).unwrap_or_default();
        let outcome = match self.made.len() {
            0 => format!("no{graded} puzzle could be made: "),
            made => {
                format!("after {made} of {}, no more{graded} puzzles could be made: ", self.wanted)
            }
        };
        Error::usage(message!(outcome, advice(self.request, furthest)))
    }
}

fn advice(request: &Request, miss: Miss) -> Message {
    let (shown, grade) = (Setting::Named("shown"), Setting::Named("grade"));
    let longer = || message!("longer ", LENGTHS);
    let has_plain_boxes =
        request.symbols == Symbols::Boxes && matches!(request.kind, Kind::Sum | Kind::Difference);
    let (cause, remedy) = match miss {
        Miss::NoNumbers | Miss::SeveralSolutions if request.ideal => (
            "none that was tried has every digit and one solution",
            message!(longer(), ", or leave out ", Setting::Ideal),
        ),
        Miss::NoNumbers => (
            "the numbers that fit are trivial, as with × 1",
            message!(longer(), " or a larger ", Setting::Base(None)),
        ),
        Miss::SeveralSolutions => (
            "none that was tried has just one solution with that many digits shown",
            message!("another ", shown, ", or other ", LENGTHS),
        ),
        Miss::TooHard if request.shown.is_some() => {
            ("most are harder", message!("a larger ", shown, ", or a harder ", grade))
        }
        Miss::TooHard => {
            ("most are harder", message!("shorter ", LENGTHS, ", or a harder ", grade))
        }
        Miss::TooEasy if has_plain_boxes => (
            "boxes in a sum or difference are easier",
            message!("letters as ", Setting::Named("symbols"), ", or an easier ", grade),
        ),
        Miss::TooEasy => {
            ("most are easier", message!(longer(), ", a smaller ", shown, ", or an easier ", grade))
        }
        Miss::NoTechnique => (
            "none that was tried needs that rule",
            message!("another kind, ", grade, " or ", Setting::Named("technique")),
        ),
        Miss::Repeat => {
            ("the same ones keep coming", message!(longer(), ", or a smaller ", Setting::Sample))
        }
    };
    message!(cause, "; try ", remedy)
}
