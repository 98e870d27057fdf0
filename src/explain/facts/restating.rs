//! Puts a relation of the model as a person would: a division as a product, a working without padding.

use super::numbering::all_relations;
use super::wholes::{as_product, constant, plain_number};
use crate::puzzle::worked::Origin;
use crate::puzzle::{Cell, Comparison, Expr, Model, Property, Relation, Sign, Word};

/// Relations that together say what `relation` does, as a person would put it. In an equation a
/// lone word is on the right, and in an inequality the smaller side is on the left.
pub(super) fn restated(relation: &Relation, model: &Model) -> Vec<Relation> {
    let base = i64::from(model.base);
    let Relation { mut left, mut comparison, mut right, origin } = relation.clone();
    if let Some((property @ (Property::Even | Property::Odd), Expr::Word(word), holds)) =
        relation.as_property()
        && base % 2 == 0
    {
        let last = Expr::Word(word[word.len().saturating_sub(1)..].to_vec());
        return vec![Relation::property(property, last, holds).arising(origin)];
    }
    let is_backwards = match comparison {
        Comparison::Equal => matches!(left, Expr::Word(_)) && !relation.as_sum(|_, _| ()),
        other => matches!(other, Comparison::Greater | Comparison::AtLeast),
    };
    if is_backwards {
        std::mem::swap(&mut left, &mut right);
        comparison = match comparison {
            Comparison::Greater => Comparison::Less,
            Comparison::AtLeast => Comparison::AtMost,
            same => same,
        };
    }
    let mut others = Vec::new();
    match (left.clone(), comparison, right.clone()) {
        (Expr::Product(factors), ..) if matches!(origin, Origin::RootStep { .. }) => {
            left = root_step(&factors, base).unwrap_or(left);
        }
        (Expr::Divide(dividend, divisor), Comparison::Equal, quotient @ Expr::Word(_)) => {
            if plain_number(&divisor, base).is_none_or(|divisor| divisor == 0) {
                others.push(Relation::new((*divisor).clone(), Comparison::NotEqual, constant(0)));
            }
            (left, right) = (Expr::Product(vec![*divisor, quotient]), *dividend);
        }
        (Expr::Root(degree @ (2 | 3), radicand), Comparison::Equal, root @ Expr::Word(_)) => {
            (left, right) = (Expr::Product(vec![root; degree as usize]), *radicand);
        }
        (Expr::Power(root, exponent), Comparison::Equal, _)
            if plain_number(&exponent, base) == Some(2) =>
        {
            left = Expr::Product(vec![*root; 2]);
        }
        (Expr::Word(mut row), Comparison::Less, Expr::Word(mut bound))
            if matches!(origin, Origin::Remainder { .. }) =>
        {
            // The divisor was padded with a 0 for each digit that is brought down.
            let divisor = multiples(model).next().map_or(bound.len(), |(_, word, _)| word.len());
            while bound.len() > divisor && row.len() > 1 && bound.ends_with(&[Cell::Digit(0)]) {
                bound.pop();
                row.pop();
            }
            (left, right) = (Expr::Word(row), Expr::Word(bound));
        }
        _ => {}
    }
    others.insert(0, Relation::new(left, comparison, right));
    others.into_iter().map(|one| one.arising(origin)).collect()
}

/// What school subtracts for one more digit `d` of a root `r`: `(20 × r + d) × d` for a square root,
/// and `(300 × r × r + 30 × r × d + d × d) × d` for a cube root.
fn root_step(factors: &[Expr], base: i64) -> Option<Expr> {
    let [Expr::Sum(terms), digit] = factors else { return None };
    let (is_square, with_digit) = match &terms.first()?.1 {
        Expr::Word(word) => (true, word),
        Expr::Product(factors) => match factors.last()? {
            Expr::Word(word) => (false, word),
            _ => return None,
        },
        _ => return None,
    };
    let d = || digit.clone();
    if with_digit.len() == 1 {
        return Some(Expr::Product(vec![d(); if is_square { 2 } else { 3 }]));
    }
    let r = || Expr::Word(with_digit[..with_digit.len() - 1].to_vec());
    let parts = match is_square {
        true => vec![Expr::Product(vec![constant(2 * base), r()]), d()],
        false => vec![
            Expr::Product(vec![constant(3 * base * base), r(), r()]),
            Expr::Product(vec![constant(3 * base), r(), d()]),
            Expr::Product(vec![d(), d()]),
        ],
    };
    Some(Expr::Product(vec![Expr::sum(parts), d()]))
}

/// Each row of working that is a multiple: its index, the number that is multiplied, and the row.
fn multiples(model: &Model) -> impl Iterator<Item = (usize, &Word, &Word)> {
    all_relations(model).filter_map(|relation| {
        let (Origin::Multiple { row } | Origin::RootStep { row }) = relation.origin else {
            return None;
        };
        let (factors, total) = as_product(relation)?;
        Some((row, if let Expr::Word(operand) = &factors[0] { operand } else { total }, total))
    })
}

/// How many digits a subtraction of a working brings down: the zeros that pad what it takes away.
pub(super) fn brought_down(relation: &Relation, model: &Model) -> Option<usize> {
    let (Origin::Subtraction { row, .. }, Expr::Sum(terms)) = (relation.origin, &relation.left)
    else {
        return None;
    };
    let [_, (Sign::Minus, Expr::Word(padded))] = &terms[..] else { return None };
    let is_it = |&(own, _, word): &(usize, &Word, &Word)| own == row && padded.starts_with(word);
    multiples(model).find(is_it).map(|(_, _, word)| padded.len() - word.len())
}
