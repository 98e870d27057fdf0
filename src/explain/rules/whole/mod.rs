//! Rules that look at whole numbers, or at their last digits: rows of working, products and conditions.

pub(super) mod arithmetic;
mod size;
mod trial;

use super::View;
use crate::explain::facts::{Facts, WholeFact};
use crate::explain::wording::Text;
use crate::puzzle::Puzzle;
use crate::puzzle::worked::Origin;
use crate::runtime::Watch;

pub(super) fn views<'a>(
    facts: &'a Facts,
    puzzle: &'a Puzzle,
    watch: &'a Watch,
) -> Vec<Box<dyn View + 'a>> {
    let mut views: Vec<Box<dyn View>> = Vec::new();
    for whole in &facts.wholes {
        views.push(Box::new(trial::Trial::new(whole, puzzle, watch)));
        if let Some(size) = size::Size::new(whole, facts) {
            views.push(Box::new(size));
        }
    }
    views
}

/// States a fact, with the reason for it if that is not plain.
fn introduce(whole: &WholeFact, text: &mut Text) {
    let fact = &whole.fact;
    let sentence = match whole.relation.origin {
        Origin::Remainder { .. } => {
            format!("What is left over must be too small for one more: {}.", fact.text)
        }
        _ if whole.places.is_some() => format!("In {}, {}.", fact.name, fact.text),
        _ => fact.sentence(),
    };
    text.say_or(sentence, fact.pointer());
}
