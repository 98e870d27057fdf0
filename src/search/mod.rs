//! Direct search over digit assignments.
//!
//! | Path | Takes | Works by |
//! |---|---|---|
//! | `linear` | a sum that fits machine integers | one weight for each letter, and bounds |
//! | `product` | a product of words that equals another | low columns and ranges |
//! | `lattice` | sums of any length, and systems of them | listing the points of a lattice in a ball |
//! | `general` | anything | low columns and intervals |
//!
//! `choice` picks one by forecasts of their work. The first three may leave some relations to a
//! filter, and the first two share the vector walk in `tree`. Each path walks its tree with an
//! explicit stack, so a search can pause and go on, and several threads can share one tree.

mod choice;
mod driver;
mod expected;
mod filtered;
mod general;
mod lattice;
pub(crate) mod linear;
mod narrow;
mod parallel;
mod product;
mod tree;
mod walk;

use std::sync::Arc;

pub(crate) use expected::expected_solutions;
pub(crate) use general::Filter;
pub(crate) use parallel::{Stream, count};
pub(crate) use tree::TreeWalk;
pub(crate) use walk::{Pace, Walk};

use filtered::filtered;
use general::CaseSearch;
use lattice::{LatticeSearch, LatticeWalk};
use linear::Equation;
use product::Products;

/// Adding this to a float and taking it off again rounds it to an integer.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// A search that is ready to run, on one thread or many.
#[derive(Clone)]
pub(crate) enum Prepared {
    /// A filter holds the relations besides the one that drives.
    Linear(Equation, Option<Arc<Filter>>),
    Products(Products, Option<Arc<Filter>>),
    Lattice(Arc<LatticeSearch>, Option<Arc<Filter>>),
    /// One search for each case of the puzzle.
    General(Arc<[CaseSearch]>),
}

impl Prepared {
    /// The name of its path, for statistics.
    pub fn path(&self) -> &'static str {
        match self {
            Prepared::Linear(..) => "sum",
            Prepared::Products(..) => "product",
            Prepared::Lattice(..) => "lattice",
            Prepared::General(_) => "general",
        }
    }

    pub fn walk(self, pace: Pace) -> Box<dyn Walk> {
        match self {
            Prepared::Linear(equation, filter) => filtered(TreeWalk::new(equation, pace), filter),
            Prepared::Products(products, filter) => filtered(TreeWalk::new(products, pace), filter),
            Prepared::Lattice(search, filter) => filtered(LatticeWalk::new(search, pace), filter),
            Prepared::General(searches) => Box::new(general::Cases::new(searches, pace)),
        }
    }
}
