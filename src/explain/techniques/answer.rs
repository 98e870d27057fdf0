//! Answers the puzzle's question as soon as the board allows: from the digits of its letters, or
//! from links such as A + B = 11, which leave the letters themselves open.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::{Reason, Scene};
use crate::explain::board::{Board, Var};
use crate::explain::deduction::{Cite, Deduction};
use crate::explain::facts::{digit_of, var_of, vars_of};
use crate::explain::{Grade, Rule};
use crate::puzzle::Expr;

/// The most links that an answer may rest on.
const MOST_LINKS: usize = 4;

/// The value of an expression, or `None` where it is undefined.
pub(in crate::explain) type Value = Option<BigRational>;

/// The last step, if every expression that is asked for has one value by now.
pub(in crate::explain) fn look(scene: &Scene) -> Option<Deduction> {
    let board = scene.board;
    let mut deduction = Deduction::new(Rule::Answer, Grade::Starter, Reason::Rules);
    let mut values = Vec::new();
    for expr in &scene.facts.asked {
        let (open, settled): (Vec<Var>, _) =
            vars_of(&[expr]).into_iter().partition(|&var| board.is_open(var));
        settled.into_iter().for_each(|var| deduction.needs_all(var, board));
        values.push(if open.is_empty() {
            scene.facts.puzzle.value_of(expr, &board.digits(), scene.watch).ok()?
        } else {
            Some(BigInt::from(by_links(expr, &mut deduction.cites, scene)?).into())
        });
    }
    deduction.reason = Reason::Answer(values);
    Some(deduction).filter(|deduction| deduction.cites.len() <= MOST_LINKS)
}

fn by_links(expr: &Expr, cites: &mut Vec<Cite>, scene: &Scene) -> Option<i128> {
    let mut linear = Linear::default();
    linear.add(expr, 1, scene.board, scene.facts.base.into())?;
    for link in &scene.board.links {
        let Some((terms, value)) = link.equation() else { continue };
        let times = |var| linear.terms.get(&var).copied().unwrap_or(0);
        let scale = times(terms[0].0);
        if scale != 0 && terms.iter().all(|&(var, sign)| times(var) == scale * i128::from(sign)) {
            terms.iter().for_each(|(var, _)| _ = linear.terms.remove(var));
            linear.constant = linear.constant.checked_add(scale.checked_mul(value.into())?)?;
            cites.push(Cite::Link(link.clone()));
        }
    }
    linear.terms.values().all(|&times| times == 0).then_some(linear.constant)
}

/// A sum of multiples of open letters, and a number.
#[derive(Default)]
struct Linear {
    terms: BTreeMap<Var, i128>,
    constant: i128,
}

impl Linear {
    /// `None` if the expression is not a sum of words, or is too large.
    fn add(&mut self, expr: &Expr, sign: i128, board: &Board, base: i128) -> Option<()> {
        match expr {
            Expr::Constant(value) => {
                self.constant = self.constant.checked_add(value.to_i128()?.checked_mul(sign)?)?;
            }
            Expr::Sum(terms) => {
                for (own, term) in terms {
                    self.add(term, sign * i128::from(own.factor()), board, base)?;
                }
            }
            Expr::Word(word) => {
                for (place, cell) in (0..).zip(word.iter().rev()) {
                    let weight = base.checked_pow(place)? * sign;
                    let (total, added) = match digit_of(*cell, board) {
                        Some(digit) => (&mut self.constant, weight.checked_mul(digit.into())?),
                        None => (self.terms.entry(var_of(cell)?).or_insert(0), weight),
                    };
                    *total = total.checked_add(added)?;
                }
            }
            _ => return None,
        }
        Some(())
    }
}
