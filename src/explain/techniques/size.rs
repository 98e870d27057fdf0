//! The size of whole numbers, going by their first unknown digits.
//!
//! If A were 3 or more, ABCD × 4 would be at least 3000 × 4 = 12000, and DCBA is at most 9999.

use num_traits::ToPrimitive;

use super::{Reason, Scene};
use crate::explain::board::{Board, Var};
use crate::explain::deduction::{Cite, Deduction, Gain};
use crate::explain::facts::{Whole, digit_of, var_of};
use crate::explain::values::Values;
use crate::explain::{Grade, Rule};
use crate::puzzle::worked::Origin;
use crate::puzzle::{Cell, Comparison, Expr, Sign};

/// One side of a relation is too large for the other.
#[derive(Clone, Copy, Debug)]
pub(in crate::explain) struct Oversize {
    /// The variable and the run of its values for which that is so, unless it is so anyway.
    pub supposed: Option<(Var, Values)>,
    pub is_left_too_large: bool,
}

/// Works out the most or the least that an expression can be. After a word's first unknown
/// digit, the other unknown ones are taken as 9 or 0, so that the numbers are round.
pub(in crate::explain) struct Estimate<'a> {
    pub board: &'a Board<'a>,
    pub base: i64,
    pub supposed: Option<(Var, Values)>,
    /// Each bound that has been used: a variable, and whether it is its most.
    pub used: Option<Vec<(Var, bool)>>,
}

impl Estimate<'_> {
    fn word(&mut self, word: &[Cell], is_most: bool) -> Option<i128> {
        let mut is_first = true;
        word.iter().try_fold(0i128, |value, &cell| {
            let digit = match (digit_of(cell, self.board), var_of(&cell)) {
                (Some(digit), _) => digit,
                (None, var) => {
                    let digit = self.open_digit(var?, is_first, is_most);
                    is_first = false;
                    digit
                }
            };
            value.checked_mul(self.base.into())?.checked_add(digit.into())
        })
    }

    fn open_digit(&mut self, var: Var, is_first: bool, is_most: bool) -> i64 {
        let values = match self.supposed {
            _ if !is_first => return self.board.start(var).extreme(is_most),
            Some((subject, values)) if subject == var => values,
            _ => self.board.left(var),
        };
        if let Some(used) = &mut self.used {
            used.push((var, is_most));
        }
        values.extreme(is_most)
    }

    /// `None` if it is too large, or is not made of parts that only grow with their digits.
    pub fn extreme(&mut self, expr: &Expr, is_most: bool) -> Option<i128> {
        match expr {
            Expr::Word(word) => self.word(word, is_most),
            Expr::Constant(value) => value.to_i128(),
            Expr::Sum(terms) => terms.iter().try_fold(0i128, |total, (sign, term)| match sign {
                Sign::Plus => total.checked_add(self.extreme(term, is_most)?),
                Sign::Minus => total.checked_sub(self.extreme(term, !is_most)?),
            }),
            _ if !is_never_negative(expr) => None,
            Expr::Product(factors) => factors
                .iter()
                .try_fold(1i128, |total, factor| total.checked_mul(self.extreme(factor, is_most)?)),
            Expr::Power(root, exponent) => {
                let root = self.extreme(root, is_most).filter(|&root| root > 0)?;
                root.checked_pow(self.extreme(exponent, is_most)?.to_u32()?)
            }
            Expr::Factorial(inner) => {
                (1..=self.extreme(inner, is_most)?).try_fold(1, i128::checked_mul)
            }
            _ => None,
        }
    }

    /// The expression with each word replaced by the number that `extreme` takes for it.
    pub fn filled(&mut self, expr: &Expr, is_most: bool) -> Expr {
        let mut part = |expr, is_most| self.filled(expr, is_most);
        match expr {
            Expr::Sum(terms) => {
                let terms = terms.iter();
                Expr::Sum(
                    terms
                        .map(|(sign, one)| (*sign, part(one, is_most == (*sign == Sign::Plus))))
                        .collect(),
                )
            }
            Expr::Product(factors) => {
                Expr::Product(factors.iter().map(|one| part(one, is_most)).collect())
            }
            Expr::Power(a, b) => Expr::Power(part(a, is_most).into(), part(b, is_most).into()),
            Expr::Factorial(inner) => Expr::Factorial(part(inner, is_most).into()),
            _ => Expr::Constant(self.extreme(expr, is_most).unwrap_or(0).into()),
        }
    }

    fn is_too_large(&mut self, whole: &Whole, is_left: bool) -> bool {
        let relation = &whole.relation;
        let (large, small, margin) = match (relation.comparison, is_left) {
            (Comparison::Less, true) => (&relation.left, &relation.right, 0),
            (Comparison::Equal | Comparison::AtMost, true) => (&relation.left, &relation.right, 1),
            (Comparison::Equal, false) => (&relation.right, &relation.left, 1),
            _ => return false,
        };
        let Some(least) = self.extreme(large, false) else { return false };
        self.extreme(small, true).is_some_and(|most| least.saturating_sub(most) >= margin)
    }
}

fn is_never_negative(expr: &Expr) -> bool {
    match expr {
        Expr::Word(_) => true,
        Expr::Constant(value) => value.sign() != num_bigint::Sign::Minus,
        Expr::Sum(terms) => {
            terms.iter().all(|(sign, one)| *sign == Sign::Plus && is_never_negative(one))
        }
        Expr::Product(factors) => factors.iter().all(is_never_negative),
        Expr::Power(root, exponent) => is_never_negative(root) && is_never_negative(exponent),
        Expr::Factorial(inner) => is_never_negative(inner),
        _ => false,
    }
}

pub(super) fn first_digits(scene: &Scene) -> Option<Deduction> {
    scene.full_wholes().find_map(|(index, whole)| {
        let size = too_large(whole, scene)?;
        let board = scene.board;
        let mut estimate = estimate(size.supposed, scene);
        estimate.used = Some(Vec::new());
        estimate.is_too_large(whole, size.is_left_too_large);

        let is_remainder = matches!(whole.relation.origin, Origin::Remainder { .. });
        let rule = if is_remainder { Rule::Remainder } else { Rule::Size };
        let deduction = Deduction::new(rule, Grade::Easy, Reason::Size(size));
        let mut deduction = deduction.citing(Cite::Whole(index), &whole.vars, board);
        for (var, is_most) in estimate.used? {
            let bound = board.left(var).extreme(is_most);
            // One end of a supposed run is where it is cut off, which no step has to show.
            if size
                .supposed
                .is_none_or(|(subject, run)| subject != var || run.extreme(is_most) == bound)
            {
                deduction.needs_bound(var, bound, is_most, board);
            }
        }
        let Some((var, run)) = size.supposed else { return Some(deduction.contradicting()) };
        let is_top = run.has(board.left(var).most());
        let kept = if is_top {
            Values::ALL.at_most(run.least() - 1)
        } else {
            Values::ALL.at_least(run.most() + 1)
        };
        deduction.narrow(var, kept, board);
        Some(deduction)
    })
}

fn estimate<'a>(supposed: Option<(Var, Values)>, scene: &Scene<'a>) -> Estimate<'a> {
    Estimate { board: scene.board, base: scene.facts.base, supposed, used: None }
}

fn too_large(whole: &Whole, scene: &Scene) -> Option<Oversize> {
    let board = scene.board;
    let fails = |supposed, is_left| {
        scene.spend(1);
        estimate(supposed, scene).is_too_large(whole, is_left)
    };
    if let Some(is_left_too_large) = [true, false].into_iter().find(|&is_left| fails(None, is_left))
    {
        return Some(Oversize { supposed: None, is_left_too_large });
    }
    let mut firsts = Vec::new();
    for side in [&whole.relation.left, &whole.relation.right] {
        side.each_word(&mut |word| {
            let first = word.iter().filter_map(var_of).find(|&var| board.is_open(var));
            firsts.extend(first.filter(|var| !firsts.contains(var)));
        });
    }
    let ends = [(true, true), (true, false), (false, true), (false, false)];
    firsts.into_iter().find_map(|var| {
        let left = board.left(var);
        ends.into_iter().find_map(|(is_top, is_left_too_large)| {
            let end = left.extreme(is_top);
            let runs = (0..left.most() - left.least()).map(|more| match is_top {
                true => Values::between(end - more, end),
                false => Values::between(end, end + more),
            });
            let run = runs.take_while(|&run| fails(Some((var, run)), is_left_too_large)).last()?;
            // If it fails all the way to 9 or to 0, no step need show that it cannot be those.
            let start = board.start(var);
            let wide = if is_top { start.at_least(run.least()) } else { start.at_most(run.most()) };
            let run = if fails(Some((var, wide)), is_left_too_large) { wide } else { run };
            let is_enough = Gain::of(left, left.without(run)) >= scene.least_gain;
            is_enough.then_some(Oversize { supposed: Some((var, run)), is_left_too_large })
        })
    })
}
