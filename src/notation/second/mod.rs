//! Second readings, of texts that people write and that mean something else when taken literally.
//!
//! One rule decides. If the literal reading could hold, it is kept, and the other is only named. If
//! it cannot be read, or the lengths of its words rule it out, and a second reading could hold,
//! that one is taken, with a note. So is one that the layout itself shows, such as points that stand
//! in a column. Each second reading is a rewritten text, which `equation` and `stack` offer, so what
//! is printed and stored says literally what was solved.

mod equation;
mod lengths;
mod rereading;
mod stack;

use std::borrow::Cow;

use rereading::Rereading;

use super::body::{Body, Notation};
use crate::puzzle::{Builder, Rules};

/// The body as it is to be read.
pub(super) fn settle<'a>(body: Cow<'a, Body>, builder: &mut Builder) -> Cow<'a, Body> {
    reread(&body, builder).map_or(body, Cow::Owned)
}

/// `None` if the body is to be read as it stands.
fn reread(body: &Body, builder: &mut Builder) -> Option<Body> {
    let rereadings = offers(body, builder.rules());
    if rereadings.is_empty() {
        return None;
    }
    let is_shown = |one: &Rereading| one.is_shown && can_hold(&one.body, builder.rules());
    if !rereadings.iter().any(is_shown) && can_hold(body, builder.rules()) {
        name_others(rereadings, builder);
        return None;
    }
    let mut taken = first_that_can_hold(rereadings, builder.rules())?;
    for rereading in &mut taken {
        builder.notes.extend(rereading.taken.map(Into::into));
        rereading.asks.take().into_iter().for_each(|text| builder.ask(text));
    }
    let reread = taken.pop()?.body;
    name_others(offers(&reread, builder.rules()), builder);
    Some(reread)
}

/// Those that the layout shows come first.
fn offers(body: &Body, rules: &Rules) -> Vec<Rereading> {
    let mut offers = match body.notation {
        Notation::Equation if body.lines.len() == 1 => equation::offers(&body.lines[0], rules),
        Notation::Stacked => stack::offers(&body.lines, rules),
        _ => Vec::new(),
    };
    offers.sort_by_key(|offer| !offer.is_shown);
    offers
}

fn can_hold(body: &Body, rules: &Rules) -> bool {
    let Ok(mut trial) = Builder::new(rules.clone()) else { return false };
    body.read(&mut trial).is_ok() && lengths::can_hold(trial.model())
}

fn name_others(rereadings: Vec<Rereading>, builder: &mut Builder) {
    for Rereading { body, offered, .. } in rereadings {
        if let Some(offered) = offered
            && can_hold(&body, builder.rules())
        {
            builder.name_other_reading(offered);
        }
    }
}

/// Tries each rereading alone, and then two together, as `ABCDx4=DCBA!` needs.
fn first_that_can_hold(mut rereadings: Vec<Rereading>, rules: &Rules) -> Option<Vec<Rereading>> {
    let holds = |rereading: &Rereading| can_hold(&rereading.body, rules);
    if let Some(index) = rereadings.iter().position(holds) {
        return Some(vec![rereadings.swap_remove(index)]);
    }
    rereadings.into_iter().find_map(|first| {
        let second = offers(&first.body, rules).into_iter().find(holds)?;
        Some(vec![first, second])
    })
}
