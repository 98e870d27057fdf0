//! Lets one sum or product drive a tuned search, while the other relations filter what it finds.
//!
//! That wins unless the driver alone has very many solutions, and the general search could use
//! the other relations to avoid them.

use super::Prepared;
use super::expected::{expected_solutions, selectivity};
use super::general::{Filter, compile};
use super::linear::Equation;
use super::product::Products;
use crate::error::Result;
use crate::puzzle::{Model, Relation};
use crate::runtime::Watch;

/// So few solutions, as a power of ten, are filtered sooner than a general search is planned.
const FEW_SOLUTIONS: f64 = 3.0;
/// So many take too long to filter, whatever the forecast of the general search.
const TOO_MANY_SOLUTIONS: f64 = 9.5;
/// How many solutions are filtered in the time of one level's node of the general search.
const ADVANTAGE: f64 = 0.5;

/// The quicker of a driven search, if there is one, and the general search.
pub(super) fn driven_or_general(model: &Model, watch: &Watch) -> Result<Prepared> {
    let Some((driven, solutions)) = driven(model, watch)? else {
        return Prepared::general(model, watch);
    };
    if solutions <= FEW_SOLUTIONS {
        return Ok(driven);
    }
    let general = Prepared::general(model, watch)?;
    Ok(if solutions <= general.width().unwrap_or(0.0) + ADVANTAGE { driven } else { general })
}

/// A driven search, with the number of solutions that it is expected to filter, as a power of ten.
fn driven(model: &Model, watch: &Watch) -> Result<Option<(Prepared, f64)>> {
    if !model.cases.is_empty() || model.unknowns.iter().any(|unknown| unknown.key != Some(0)) {
        return Ok(None);
    }
    // The rows of a worked layout prune far more than any one of them does alone.
    if model.relations.iter().any(Relation::is_working) {
        return Ok(None);
    }
    // The equation with the largest values lets the fewest assignments through.
    let selectivities = model.relations.iter().map(|one| selectivity(one, model.base));
    let equations = selectivities.enumerate().filter_map(|(index, one)| Some((index, one?)));
    let Some((index, _)) = equations.max_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(None) };
    let driver = &model.relations[index];
    let solutions = expected_solutions(model, [driver]);
    if solutions > TOO_MANY_SOLUTIONS {
        return Ok(None);
    }
    let others = model.relations[..index].iter().chain(&model.relations[index + 1..]);
    let filter = || Filter::new(others, model.base, watch);
    if let Some(equation) = Equation::new(model, driver) {
        return Ok(Some((Prepared::Linear(equation, filter()?), solutions)));
    }
    let program = compile([driver].into_iter(), model.base, watch)?;
    let Some(products) = Products::new(model, &program) else { return Ok(None) };
    Ok(Some((Prepared::Products(products, filter()?), solutions)))
}
