//! Direct search over digit assignments.
//!
//! Plain sums go to `linear`, plain products to `product`, and everything else to `general`. Each
//! walks its tree with an explicit stack, so a search can pause at each solution and several
//! threads can share one tree.

mod block;
mod compile;
mod general;
pub(crate) mod linear;
mod number;
mod parallel;
mod plan;
mod product;
mod program;
mod registers;
mod tree;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use parallel::{Stream, count};
pub(crate) use tree::TreeWalk;

use crate::error::Result;
use crate::puzzle::Model;
use crate::runtime::Watch;
use general::Search;
use linear::Equation;
use product::Products;

/// A search that is ready to run, on one thread or many.
#[derive(Clone)]
pub(crate) enum Prepared {
    Linear(Equation),
    Products(Products),
    /// One search for each case of the puzzle.
    General(Arc<[Search]>),
}

impl Prepared {
    pub fn new(model: &Model, watch: &Watch) -> Result<Prepared> {
        if model.lacks_digits() {
            return Ok(Prepared::General(Arc::new([])));
        }
        if let Some(equation) = Equation::from_model(model) {
            return Ok(Prepared::Linear(equation));
        }
        let no_cases = [Vec::new()];
        let cases = if model.cases.is_empty() { &no_cases[..] } else { &model.cases };
        let searches = cases.iter().map(|case| Search::new(model, case, watch));
        let searches: Arc<[Search]> = searches.collect::<Result<_>>()?;
        if let [only] = &searches[..]
            && let Some(products) = Products::new(model, &only.program, &only.plan)
        {
            return Ok(Prepared::Products(products));
        }
        Ok(Prepared::General(searches))
    }

    /// A rough forecast of the widest level of the general search, as a power of ten.
    pub fn forecast(&self) -> Option<f64> {
        let Prepared::General(searches) = self else { return None };
        searches.iter().map(Search::forecast).reduce(f64::max)
    }

    fn walk(&self, pace: Pace) -> Box<dyn Walk> {
        match self {
            Prepared::Linear(equation) => Box::new(TreeWalk::new(equation.clone(), pace)),
            Prepared::Products(products) => Box::new(TreeWalk::new(products.clone(), pace)),
            Prepared::General(searches) => Box::new(general::Cases::new(searches.clone(), pace)),
        }
    }
}

/// One thread's walk through the tree.
trait Walk {
    /// Moves to the next solution. False if there is none.
    fn advance(&mut self) -> Result<bool>;

    /// The solution that `advance` found.
    fn digits(&self) -> Vec<u8>;

    /// The number of solutions not yet visited.
    fn count(&mut self) -> Result<u64>;

    fn nodes(&self) -> u64;
}

/// Tells a walk when to stop, and which subtrees are its own.
///
/// Every thread walks the top of the tree in the same order, numbering the nodes of one level.
/// It descends only into those whose number it has drawn from a shared counter.
#[derive(Clone, Default)]
pub(crate) struct Pace {
    watch: Watch,
    tickets: Option<Arc<AtomicU64>>,
    ticket: Option<u64>,
    passed: u64,
    nodes: u64,
    next_poll: u64,
}

impl Pace {
    pub fn alone(watch: &Watch) -> Pace {
        Pace { watch: watch.clone(), ..Pace::default() }
    }

    fn shared(watch: &Watch) -> Pace {
        Pace { tickets: Some(Arc::default()), ..Pace::alone(watch) }
    }

    fn is_shared(&self) -> bool {
        self.tickets.is_some()
    }

    /// Whether the next node of the split level is this thread's.
    fn claim(&mut self) -> bool {
        let Some(tickets) = &self.tickets else { return true };
        let ticket = *self.ticket.get_or_insert_with(|| tickets.fetch_add(1, Ordering::Relaxed));
        self.passed += 1;
        self.ticket.take_if(|_| ticket + 1 == self.passed).is_some()
    }

    /// Counts nodes, and looks at the watch once in `interval` of them.
    #[inline]
    fn visit(&mut self, nodes: u64, interval: u64) -> Result<()> {
        self.nodes += nodes;
        if self.nodes < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.nodes + interval;
        self.watch.check()
    }
}
