//! Counts the values that the words of a product can take, which says whether this encoding fits a
//! puzzle, whether it is the quicker one, and where to split the puzzle.

use itertools::Itertools;

use super::factor::{Factor, factors};
use crate::puzzle::{Model, Relation, Unknown};

pub(in crate::encode) const NEEDS: &str = "an equation between products of words that cannot be 0, are below \
    2^32, and have at most a million values in all";
const MOST_VALUES: f64 = 1e6;
/// With more values than this, listing them takes longer than the order encoding takes to solve.
const MOST_VALUES_TO_WIN: f64 = 1e5;
/// A part of a puzzle is solved soonest with about so many values.
const VALUES_IN_A_PART: f64 = 2_000.0;
/// Each part is encoded anew, so a split into more costs seconds before anything is solved.
const MOST_PARTS: f64 = 6_000.0;

/// About how many ways the `open` unknowns can take digits, once so many letters have `taken` theirs.
fn assignments(open: impl Iterator<Item = usize>, model: &Model, mut taken: u32) -> f64 {
    let choices = |Unknown { key, allowed, .. }: &Unknown| {
        let free = model.base.saturating_sub(if key.is_some() { taken } else { 0 });
        taken += u32::from(key.is_some());
        f64::from(allowed.count_ones().min(free).max(1))
    };
    open.map(|index| &model.unknowns[index]).map(choices).product()
}

/// About how many values the words have in all, once the `fixed` unknowns have a digit each.
fn value_count(factors: &[Factor], model: &Model, fixed: &[usize]) -> f64 {
    let of_word = |factor: &Factor| -> f64 {
        let open = factor.unknowns().filter(|index| !fixed.contains(index));
        assignments(open, model, fixed.len() as u32)
    };
    factors.iter().map(of_word).sum()
}

/// The factors of a relation, if this encoding takes it.
fn taken(relation: &Relation, model: &Model) -> Option<Vec<Factor>> {
    factors(relation, model).filter(|factors| value_count(factors, model, &[]) <= MOST_VALUES)
}

pub(in crate::encode) fn takes(relation: &Relation, model: &Model) -> bool {
    taken(relation, model).is_some()
}

/// A side that is one word is read off the other's columns, which the order encoding does well.
pub(in crate::encode) fn is_quicker(model: &Model) -> bool {
    let products = model.relations.iter().filter_map(|relation| taken(relation, model));
    let Ok(factors) = products.exactly_one() else { return false };
    let open = factors.iter().filter(|factor| factor.unknowns().next().is_some());
    let (left, right): (Vec<&Factor>, Vec<&Factor>) = open.partition(|factor| factor.power > 0);
    left.len().min(right.len()) >= 2
        && value_count(&factors, model, &[]) <= MOST_VALUES_TO_WIN
        && value_count(&factors, model, &letters_to_split_on(model)) <= VALUES_IN_A_PART
}

/// The unknowns to fix, in turn, so that each part of the puzzle has few values to list.
pub(crate) fn letters_to_split_on(model: &Model) -> Vec<usize> {
    let factors =
        model.relations.iter().filter_map(|one| taken(one, model)).flatten().collect_vec();
    let mut fixed = Vec::new();
    while value_count(&factors, model, &fixed) > VALUES_IN_A_PART {
        let open =
            factors.iter().flat_map(Factor::unknowns).unique().filter(|one| !fixed.contains(one));
        let left =
            open.map(|one| (one, value_count(&factors, model, &[&fixed[..], &[one]].concat())));
        let Some((best, _)) = left.min_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        if assignments(fixed.iter().copied().chain([best]), model, 0) > MOST_PARTS {
            break;
        }
        fixed.push(best);
    }
    fixed
}
