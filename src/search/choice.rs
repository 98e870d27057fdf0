//! Chooses the path of the search for a puzzle, by forecasts of their work.
//!
//! Forecasts are powers of ten. Work is counted in nodes of a tuned path, of about 10 ns each.

use std::borrow::Cow;
use std::sync::Arc;

use super::driver::driven_or_general;
use super::general::{CaseSearch, Filter, compile};
use super::lattice::{self, LatticeSearch};
use super::linear::Equation;
use super::product::Products;
use super::{Prepared, narrow};
use crate::error::Result;
use crate::puzzle::{Model, Relation};
use crate::runtime::Watch;

/// A node of the general search takes about five times as long.
const GENERAL_NODE: f64 = 0.7;
/// With more columns, the weights of the general search take longer to work out than the lattice.
const MANY_COLUMNS: usize = 500;
/// A lattice with no more work than this is searched within a blink, and needs no comparing.
const QUICK: f64 = 6.5;

impl Prepared {
    pub fn new(model: &Model, watch: &Watch) -> Result<Prepared> {
        Prepared::hurried(model, watch, watch)
    }

    /// As `new`, but it also stops if `brief` does while a search digit by digit is planned. That
    /// can take seconds, where a lattice takes hundredths.
    pub fn hurried(model: &Model, brief: &Watch, watch: &Watch) -> Result<Prepared> {
        if model.lacks_digits() {
            return Ok(Prepared::General(Arc::new([])));
        }
        let long = if longest_word(model) > MANY_COLUMNS {
            match Prepared::lattice(model, watch)? {
                Some(quick) if quick.is_quick_lattice() => return Ok(quick),
                other => Some(other),
            }
        } else {
            None
        };
        let by_digits = Prepared::by_digits(model, brief)?;
        let Some(work) = by_digits.work() else { return Ok(by_digits) };
        let lattice = match long {
            Some(tried) => tried,
            None if lattice::may_beat(model, work) => Prepared::lattice(model, watch)?,
            None => None,
        };
        Ok(lattice.filter(|lattice| lattice.work() < Some(work)).unwrap_or(by_digits))
    }

    /// The lattice, if it takes the puzzle.
    pub(super) fn lattice(model: &Model, watch: &Watch) -> Result<Option<Prepared>> {
        let Some(search) = LatticeSearch::new(model, watch)? else { return Ok(None) };
        let is_left = |relation: &&Relation| !lattice::takes(relation, model.base);
        let filter = Filter::new(model.relations.iter().filter(is_left), model.base, watch)?;
        Ok(Some(Prepared::Lattice(Arc::new(search), filter)))
    }

    /// The best of the paths that give one letter its digit at a time. The model must not lack digits.
    pub fn by_digits(model: &Model, watch: &Watch) -> Result<Prepared> {
        let mut model = Cow::Borrowed(model);
        if model.relations.len() > 1 || !model.cases.is_empty() {
            narrow::narrow(model.to_mut());
            if model.lacks_digits() {
                return Ok(Prepared::General(Arc::new([])));
            }
        }
        if let ([relation], []) = (&model.relations[..], &model.cases[..]) {
            return Prepared::for_one(&model, relation, watch);
        }
        driven_or_general(&model, watch)
    }

    fn for_one(model: &Model, relation: &Relation, watch: &Watch) -> Result<Prepared> {
        if let Some(equation) = Equation::new(model, relation) {
            return Ok(Prepared::Linear(equation, None));
        }
        let program = compile([relation].into_iter(), model.base, watch)?;
        Ok(match Products::new(model, &program) {
            Some(products) => Prepared::Products(products, None),
            None => Prepared::General(Arc::new([CaseSearch::new(model, program, watch)?])),
        })
    }

    pub(super) fn general(model: &Model, watch: &Watch) -> Result<Prepared> {
        let no_cases = [Vec::new()];
        let cases = if model.cases.is_empty() { &no_cases[..] } else { &model.cases };
        let search = |case| {
            let program = compile(model.relations.iter().chain(case), model.base, watch)?;
            CaseSearch::new(model, program, watch)
        };
        Ok(Prepared::General(cases.iter().map(search).collect::<Result<_>>()?))
    }

    /// A rough forecast of the widest level, if this is the general search.
    pub fn width(&self) -> Option<f64> {
        let Prepared::General(searches) = self else { return None };
        searches.iter().map(CaseSearch::forecast).reduce(f64::max)
    }

    /// A forecast of the whole search. A product has none.
    pub fn work(&self) -> Option<f64> {
        match self {
            Prepared::Linear(equation, _) => Some(equation.forecast()),
            Prepared::Products(..) => None,
            Prepared::Lattice(search, _) => Some(search.forecast()),
            Prepared::General(_) => self.width().map(|width| width + GENERAL_NODE),
        }
    }

    pub fn is_quick_lattice(&self) -> bool {
        matches!(self, Prepared::Lattice(search, _) if search.forecast() <= QUICK)
    }
}

fn longest_word(model: &Model) -> usize {
    let mut longest = 0;
    for side in model.relations.iter().flat_map(|relation| [&relation.left, &relation.right]) {
        side.each_word(&mut |word| longest = word.len().max(longest));
    }
    longest
}
