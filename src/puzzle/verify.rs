//! Checks digits against a puzzle in exact arithmetic. It shares no code with the engines, and
//! nothing is shown as a solution until it has passed.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{Cell, Expr, Model, Relation, Sign};

pub(super) fn is_solution(model: &Model, digits: &[u8]) -> bool {
    let all_hold = |relations: &Vec<Relation>| holds(relations, model.base, digits);
    follows_rules(model, digits)
        && all_hold(&model.relations)
        && (model.cases.is_empty() || model.cases.iter().any(all_hold))
}

fn holds(relations: &[Relation], base: u32, digits: &[u8]) -> bool {
    let values = Values { base, digits };
    relations.iter().all(|Relation { left, comparison, right }| {
        let order = match (values.small(left), values.small(right)) {
            (Some(left), Some(right)) => Some(left.cmp(&right)),
            _ => values.exact(left).zip(values.exact(right)).map(|(left, right)| left.cmp(&right)),
        };
        order.is_some_and(|order| comparison.accepts(order))
    })
}

fn follows_rules(model: &Model, digits: &[u8]) -> bool {
    if digits.len() != model.unknowns.len() {
        return false;
    }
    let (mut in_key, mut letters, mut blanks) = ([0u64; 2], 0u64, 0u64);
    for (unknown, &digit) in model.unknowns.iter().zip(digits) {
        if u32::from(digit) >= model.base || (digit == 0 && unknown.leads > 0) {
            return false;
        }
        let bit = 1 << digit;
        if unknown.allowed & bit == 0 || unknown.key.is_some_and(|key| in_key[key] & bit != 0) {
            return false;
        }
        if let Some(key) = unknown.key {
            in_key[key] |= bit;
        }
        *(if unknown.letter.is_some() { &mut letters } else { &mut blanks }) |= bit;
    }
    !model.blanks_differ || letters & blanks == 0
}

struct Values<'a> {
    base: u32,
    digits: &'a [u8],
}

impl Values<'_> {
    fn digit(&self, cell: &Cell) -> u8 {
        match *cell {
            Cell::Digit(digit) => digit,
            Cell::Unknown(index) => self.digits[usize::from(index)],
        }
    }

    /// The value of an everyday expression, or `None` if it needs `exact`.
    fn small(&self, expr: &Expr) -> Option<i64> {
        match expr {
            Expr::Word(word) => word.iter().try_fold(0i64, |value, cell| {
                value.checked_mul(self.base.into())?.checked_add(self.digit(cell).into())
            }),
            Expr::Sum(terms) => terms.iter().try_fold(0i64, |total, (sign, term)| match sign {
                Sign::Plus => total.checked_add(self.small(term)?),
                Sign::Minus => total.checked_sub(self.small(term)?),
            }),
            Expr::Product(factors) => {
                factors.iter().try_fold(1i64, |total, one| total.checked_mul(self.small(one)?))
            }
            _ => None,
        }
    }

    /// The value of any expression, or `None` if it is undefined.
    fn exact(&self, expr: &Expr) -> Option<BigRational> {
        let quotient = |a, b| {
            let (a, b) = (self.exact(a)?, self.exact(b)?);
            (!b.is_zero()).then(|| (&a / &b, b))
        };
        // Fractions are reduced after each step, which is slow for long integers and not needed.
        let integers = |a: &BigRational, b: &BigRational| a.is_integer() && b.is_integer();
        Some(match expr {
            Expr::Word(word) => {
                let digits: Vec<u8> = word.iter().map(|cell| self.digit(cell)).collect();
                BigInt::from(BigUint::from_radix_be(&digits, self.base)?).into()
            }
            Expr::Constant(value) => value.clone().into(),
            Expr::Sum(terms) => terms.iter().try_fold(BigRational::zero(), |a, (sign, term)| {
                let b = if *sign == Sign::Plus { self.exact(term)? } else { -self.exact(term)? };
                Some(if integers(&a, &b) { (a.numer() + b.numer()).into() } else { a + b })
            })?,
            Expr::Product(factors) => {
                factors.iter().try_fold(BigRational::from(BigInt::from(1)), |a, factor| {
                    let b = self.exact(factor)?;
                    Some(if integers(&a, &b) { (a.numer() * b.numer()).into() } else { a * b })
                })?
            }
            Expr::Divide(a, b) => quotient(a, b)?.0,
            Expr::FloorDivide(a, b) => quotient(a, b)?.0.floor(),
            Expr::Modulo(a, b) => {
                let (quotient, divisor) = quotient(a, b)?;
                (&quotient - quotient.floor()) * divisor
            }
            Expr::Power(a, b) => {
                let (base, exponent) = (self.exact(a)?, self.exact(b)?);
                if !exponent.is_integer() || (base.is_zero() && exponent.is_negative()) {
                    return None;
                }
                base.pow(exponent.to_integer().to_i32()?)
            }
            Expr::Root(degree, a) => {
                let radicand = self.exact(a)?;
                if !radicand.is_integer() || (radicand.is_negative() && degree % 2 == 0) {
                    return None;
                }
                let root = radicand.numer().nth_root(*degree);
                (root.pow(*degree) == *radicand.numer()).then_some(root)?.into()
            }
        })
    }
}
