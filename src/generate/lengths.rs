//! The lengths of the operands: those that a request may give, and those that suit each grade.

use itertools::Itertools;

use super::{Kind, Request, Symbols};
use crate::error::{Error, Result};
use crate::explain::Grade::{self, Easy, Expert, Hard, Medium, Starter};
use crate::limits;
use crate::message::message;
use crate::random::Random;
use crate::setting::Setting;

pub(super) const LENGTHS: Setting = Setting::Named("lengths");

pub(super) fn check(request: &Request) -> Result<()> {
    let refuse = |why: &str| Err(Error::usage(message!(LENGTHS, " ", why)));
    let lengths = &request.lengths[..];
    if lengths.iter().any(|range| range.is_empty() || *range.start() == 0) {
        return refuse("must each be 1 or more");
    }
    limits::ADDENDS.check(lengths.len())?;
    for range in lengths {
        let limit = match request.kind {
            Kind::Sum | Kind::Difference => limits::GENERATED_ADDEND,
            _ => limits::GENERATED_FACTOR,
        };
        limit.check(*range.end())?;
    }
    match (request.kind, lengths) {
        (_, []) | (Kind::Sum, [_, _, ..]) | (Kind::Root, [_]) => Ok(()),
        (Kind::Sum, _) => refuse("needs one for each addend, and a sum has two or more, as in 3,3"),
        (Kind::Root, _) => refuse("takes one for a root, that of the radicand"),
        (Kind::Difference | Kind::Division, [first, second]) if first.end() < second.start() => {
            refuse("makes the second number longer than the first")
        }
        (Kind::LongProduct, [_, multiplier]) if *multiplier.end() < 2 => {
            refuse("must give the multiplier 2 or more digits, or it has no working")
        }
        (_, [_, _]) => Ok(()),
        _ => refuse("takes two here, as in 4,2"),
    }
}

/// The lengths for one attempt.
pub(super) fn pick(request: &Request, grade: Option<Grade>, random: &mut Random) -> Vec<usize> {
    if !request.lengths.is_empty() {
        return request.lengths.iter().map(|range| random.within(range)).collect();
    }
    let in_base_ten = random.one_of(usual(request, grade));
    // More digits need more columns to tell them apart.
    let needs_more = request.ideal && request.base() > 10;
    let base = if needs_more { request.base() as usize } else { 10 };
    let mut longer = 0;
    if request.ideal && !request.kind.is_worked() && request.symbols != Symbols::Boxes {
        longer = random.below(4);
    }
    in_base_ten.iter().map(|length| (length + longer) * base / 10).collect_vec()
}

/// The choices of lengths that most often give a grade. They were found by trial.
fn usual(request: &Request, grade: Option<Grade>) -> &'static [&'static [usize]] {
    let is_boxes = request.symbols == Symbols::Boxes;
    // Shapes are for the young, so they are few unless a grade needs more.
    let grade = grade.or((request.symbols == Symbols::Shapes).then_some(Easy));
    match (request.kind, grade) {
        (Kind::Sum | Kind::Difference, Some(Starter)) => &[&[2, 2], &[2, 2], &[3, 2], &[3, 3]],
        (Kind::Sum | Kind::Difference, _) if is_boxes => &[&[3, 2], &[3, 3], &[4, 3], &[4, 4]],
        (Kind::Sum, Some(Easy)) => {
            &[&[2, 1], &[2, 2], &[3, 2], &[3, 3], &[4, 3], &[4, 4], &[2, 2, 2], &[3, 3, 2]]
        }
        (Kind::Sum, Some(Medium)) => &[&[4, 4], &[5, 4], &[5, 5], &[3, 3, 3], &[4, 4, 3]],
        (Kind::Sum, Some(Hard)) => &[&[5, 5], &[6, 5], &[6, 6], &[4, 4, 4], &[5, 4, 4]],
        (Kind::Sum, Some(Expert)) => &[&[6, 6, 6], &[7, 7, 6], &[6, 6, 5, 5]],
        (Kind::Sum, None) => &[&[4, 4], &[5, 5], &[6, 5], &[6, 6], &[7, 7], &[5, 5, 4]],
        (Kind::Difference, Some(Easy)) => &[&[2, 2], &[3, 2], &[3, 3], &[4, 3], &[4, 4]],
        (Kind::Difference, Some(Medium)) => &[&[4, 4], &[5, 4], &[5, 5]],
        (Kind::Difference, Some(Expert)) => &[&[6, 6], &[7, 7], &[8, 8]],
        (Kind::Difference, _) => &[&[5, 4], &[5, 5], &[6, 5], &[6, 6], &[7, 7]],
        (Kind::Product, Some(Starter)) => &[&[2, 1], &[3, 1]],
        (Kind::Product, Some(Easy)) => &[&[2, 1], &[3, 1], &[4, 1]],
        (Kind::Product, Some(Medium) | None) => &[&[3, 1], &[4, 1], &[5, 1], &[2, 2]],
        (Kind::Product, Some(Hard)) => &[&[4, 1], &[5, 1], &[2, 2], &[3, 2]],
        (Kind::Product, Some(Expert)) => &[&[3, 2], &[3, 3], &[4, 2], &[4, 3]],
        (Kind::LongProduct, Some(Starter | Easy)) => &[&[2, 2], &[3, 2]],
        (Kind::LongProduct, Some(Medium) | None) => &[&[2, 2], &[3, 2], &[3, 3]],
        (Kind::LongProduct, Some(Expert)) if !is_boxes => &[&[2, 2], &[3, 2], &[4, 2], &[3, 3]],
        (Kind::LongProduct, _) => &[&[3, 2], &[3, 3], &[4, 2], &[4, 3]],
        (Kind::Division, Some(Starter | Easy)) => &[&[3, 1], &[3, 2], &[4, 2]],
        (Kind::Division, Some(Medium) | None) => &[&[4, 2], &[5, 2], &[5, 3]],
        (Kind::Division, Some(Expert)) if !is_boxes => &[&[4, 2], &[5, 2], &[5, 3]],
        (Kind::Division, _) => &[&[4, 2], &[5, 3], &[6, 3], &[6, 4]],
        (Kind::Root, Some(Starter | Easy)) => &[&[3], &[4]],
        (Kind::Root, Some(Medium)) => &[&[4], &[5]],
        (Kind::Root, Some(Expert)) => &[&[5], &[6]],
        (Kind::Root, _) => &[&[4], &[5], &[6]],
    }
}
