//! Puts a relation in the form in which a person would reason about it. The solutions stay the same.

use super::numbering::edit_words;
use crate::puzzle::worked::Origin;
use crate::puzzle::{Cell, Comparison, Expr, Property, Relation, Sign};

/// Relations that together say what `relation` does. In an equation, a lone word is on the right.
pub(super) fn restated(relation: &Relation, base: u32) -> Vec<Relation> {
    let mut relation = relation.clone();
    if let Some((property @ (Property::Even | Property::Odd), Expr::Word(word), holds)) =
        relation.as_property()
        && base.is_multiple_of(2)
    {
        let last = Expr::Word(word[word.len().saturating_sub(1)..].to_vec());
        return vec![Relation::property(property, last, holds)];
    }
    if matches!(relation.origin, Origin::RootStep { .. }) {
        relation.left = without_zeros(relation.left);
    }
    if relation.comparison != Comparison::Equal {
        return vec![relation];
    }
    if matches!(relation.left, Expr::Word(_)) && !relation.as_sum(|_, _| ()) {
        std::mem::swap(&mut relation.left, &mut relation.right);
    }
    match (&relation.left, &relation.right) {
        (Expr::Divide(dividend, divisor), quotient @ Expr::Word(_)) => {
            let divisor = (**divisor).clone();
            let product = Expr::Product(vec![divisor.clone(), quotient.clone()]);
            let is_defined = Relation::new(divisor, Comparison::NotEqual, zero());
            vec![Relation::equal(product, (**dividend).clone()), is_defined]
        }
        (Expr::Root(degree @ (2 | 3), radicand), root @ Expr::Word(_)) => {
            let power = Expr::Product(vec![root.clone(); *degree as usize]);
            vec![Relation::equal(power, (**radicand).clone())]
        }
        _ => vec![relation],
    }
}

/// Whether it only adds, subtracts, multiplies and raises to fixed powers, so that its last
/// digits depend only on the last digits of its words.
pub(in crate::explain) fn is_polynomial(expr: &Expr) -> bool {
    match expr {
        Expr::Word(_) | Expr::Constant(_) => true,
        Expr::Sum(terms) => terms.iter().all(|(_, term)| is_polynomial(term)),
        Expr::Product(factors) => factors.iter().all(is_polynomial),
        Expr::Power(root, exponent) => {
            let is_fixed = match &**exponent {
                Expr::Word(word) => matches!(word[..], [Cell::Digit(1..)]),
                Expr::Constant(value) => value.sign() == num_bigint::Sign::Plus,
                _ => false,
            };
            is_fixed && is_polynomial(root)
        }
        _ => false,
    }
}

/// A polynomial with each word cut down to its last `places`.
pub(super) fn ending(expr: &Expr, places: usize) -> Expr {
    let mut cut = expr.clone();
    edit_words(&mut cut, &mut |word| _ = word.drain(..word.len().saturating_sub(places)));
    without_zeros(cut)
}

fn zero() -> Expr {
    Expr::Word(vec![Cell::Digit(0)])
}

fn is_zero(expr: &Expr) -> bool {
    matches!(expr, Expr::Word(word) if word.iter().all(|&cell| cell == Cell::Digit(0)))
}

/// Drops the terms of a polynomial that are plainly 0.
fn without_zeros(expr: Expr) -> Expr {
    match expr {
        Expr::Sum(terms) => {
            let terms = terms.into_iter().map(|(sign, term)| (sign, without_zeros(term)));
            let terms: Vec<_> = terms.filter(|(_, term)| !is_zero(term)).collect();
            match &terms[..] {
                [] => zero(),
                [(Sign::Plus, only)] => only.clone(),
                _ => Expr::Sum(terms),
            }
        }
        Expr::Product(factors) => {
            let factors: Vec<_> = factors.into_iter().map(without_zeros).collect();
            if factors.iter().any(is_zero) { zero() } else { Expr::Product(factors) }
        }
        other => other,
    }
}
