//! The rule by which `Engine::Auto` chooses. `docs/benchmarks.md` has the measurements behind it.

use super::Engine;
use crate::puzzle::Model;

/// `many` is set when many solutions or many puzzles are to come. `forecast` is the search's
/// estimate of its own widest level, as a power of ten.
pub(super) fn choose(model: &Model, many: bool, forecast: Option<f64>) -> Engine {
    let (mut words, mut longest) = (0, 0);
    let is_sum = model.as_sum(|_, word| (words, longest) = (words + 1, word.len().max(longest)));
    // SAT answers these within milliseconds.
    let is_ordinary =
        is_sum && words <= 4 && longest <= 30 && model.base <= 10 && model.unknowns.len() <= 20;
    // Learning from conflicts pays where the search would have to guess many blanks. A wide sum
    // with few of them is wide because of its letters, and those are the search's strength.
    let blanks = model.unknowns.iter().filter(|unknown| unknown.letter.is_none()).count();
    let is_open_skeleton =
        blanks > if is_sum { 8 } else { 0 } && forecast.is_some_and(|width| width > 9.0);
    if (is_ordinary && !many) || is_open_skeleton { Engine::Sat } else { Engine::Search }
}
