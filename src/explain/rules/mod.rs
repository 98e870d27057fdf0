//! The rules of reasoning, each as a *view*: a few facts, and a way to look at them.
//!
//! A view sees only its own facts and the board. Looking is kept apart from telling, because the
//! search looks thousands of times for each step that is told.

mod chain;
mod column;
mod digits;
pub(super) mod opening;
mod rows;
mod ways;
mod whole;

use super::board::{Board, Narrowing, Touched, Var};
use super::facts::{Fact, Facts};
use super::wording::Text;
use crate::puzzle::Puzzle;
use crate::runtime::Watch;
pub(super) use ways::Ways;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    /// At least one narrowing, and each is news.
    Narrows(Vec<Narrowing>),
    Contradiction,
}

impl Finding {
    /// What some narrowings come to, if anything.
    pub fn of(board: &Board, narrowings: impl IntoIterator<Item = Narrowing>) -> Option<Finding> {
        let mut news = Vec::new();
        for narrowing in narrowings {
            if narrowing.values.is_empty() {
                return Some(Finding::Contradiction);
            }
            if board.is_news(narrowing) {
                news.push(narrowing);
            }
        }
        if news.is_empty() { None } else { Some(Finding::Narrows(news)) }
    }

    pub fn narrowings(&self) -> &[Narrowing] {
        match self {
            Finding::Narrows(narrowings) => narrowings,
            Finding::Contradiction => &[],
        }
    }

    /// Whether they agree, in whatever order.
    pub fn is_same_as(&self, other: &Finding) -> bool {
        let (own, theirs) = (self.narrowings(), other.narrowings());
        own.len() == theirs.len() && own.iter().all(|one| theirs.contains(one))
    }

    /// How much it tells, in the units of `Values::doubt`.
    pub fn gain(&self, board: &Board) -> u32 {
        /// A solved letter also takes its digit from the others.
        const FOR_SOLVING: u32 = 16;
        let Finding::Narrows(narrowings) = self else { return 1 << 20 };
        let gain = |one: &Narrowing| {
            let bonus = if one.values.is_single() { FOR_SOLVING } else { 1 };
            board.left(one.var).doubt() - one.values.doubt() + bonus
        };
        narrowings.iter().map(gain).sum()
    }
}

/// How willingly a person turns to a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    /// It has one fact, or none.
    Plain,
    /// It puts facts together.
    Joined,
    /// It multiplies one fact before it puts it with another.
    Scaled,
}

pub(super) trait View {
    fn facts(&self) -> Vec<&Fact>;

    /// The variables on which what it finds depends.
    fn vars(&self) -> Vec<Var>;

    fn tier(&self) -> Tier {
        Tier::Plain
    }

    /// The work of one look, where a column's is 1.
    fn effort(&self) -> usize {
        1
    }

    /// Every variable has a value left.
    fn look(&self, board: &Board) -> Option<Finding>;

    /// Words what `look` found on the same board.
    fn tell(&self, board: &Board, finding: &Finding) -> Text;

    /// All the ways to satisfy its facts, if they are few and easily found.
    fn ways(&self, _board: &Board) -> Option<Ways> {
        None
    }

    /// Words what `ways` found on the same board.
    fn tell_ways(&self, _board: &Board, _ways: &Ways, _text: &mut Text) {}
}

pub(super) struct Listed<'a> {
    pub view: Box<dyn View + 'a>,
    pub vars: Vec<Var>,
    pub watches: Touched,
    pub has_facts: bool,
    pub tier: Tier,
    pub effort: usize,
    /// The only reading of the layout in which its facts hold.
    reading: Option<i64>,
}

/// Every view of a puzzle. A proof refers to them by index.
pub(super) struct Views<'a> {
    pub facts: &'a Facts,
    /// The opening views come first, then `digits::Taken`, then the rest by tier.
    pub all: Vec<Listed<'a>>,
    pub openings: usize,
    /// The first view is that of the givens.
    pub has_givens: bool,
}

impl<'a> Views<'a> {
    pub fn of(facts: &'a Facts, puzzle: &'a Puzzle, watch: &'a Watch) -> Views<'a> {
        let mut views = opening::views(facts, puzzle);
        let openings = views.len();
        views.extend(digits::views(facts));
        views.extend(column::views(facts));
        views.extend(rows::views(facts));
        views.extend(whole::views(facts, puzzle, watch));
        views.extend(chain::views(facts));
        views.sort_by_key(|view| view.tier());
        let has_givens = !puzzle.rules().givens.is_empty();
        Views { facts, all: views.into_iter().filter_map(listed).collect(), openings, has_givens }
    }

    /// The view that tells of a variable with no value left.
    pub fn taken(&self) -> usize {
        self.openings
    }

    pub fn is_active(&self, index: usize, board: &Board) -> bool {
        let Some(own) = self.all[index].reading else { return true };
        self.facts.reading.and_then(|var| board.value(var)) == Some(own)
    }

    pub fn look(&self, index: usize, board: &Board) -> Option<Finding> {
        if board.emptied().is_some() {
            return if index == self.taken() { Some(Finding::Contradiction) } else { None };
        }
        if !self.is_active(index, board) {
            return None;
        }
        self.all[index].view.look(board)
    }
}

/// `None` if its facts belong to different readings.
fn listed<'a>(view: Box<dyn View + 'a>) -> Option<Listed<'a>> {
    let mut reading = None;
    for own in view.facts().iter().filter_map(|fact| fact.reading) {
        if *reading.get_or_insert(own) != own {
            return None;
        }
    }
    let mut watches = Touched::default();
    let vars = view.vars();
    for &var in &vars {
        watches.add(var);
    }
    let has_facts = !view.facts().is_empty();
    Some(Listed {
        vars,
        watches,
        has_facts,
        tier: view.tier(),
        effort: view.effort(),
        reading,
        view,
    })
}
