//! Equations and conditions that are taken whole, and what they say of their last digits.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::numbering::edit_words;
use super::{Facts, vars_of};
use crate::explain::board::{Touched, Var};

use crate::puzzle::{Cell, Comparison, Expr, Relation, Word};

/// The most last digits of an equation that are looked at apart from the rest.
const LONGEST_ENDING: usize = 6;

/// How much of its statement a fact says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::explain) enum Scope {
    All,
    /// The two sides agree in so many last digits.
    Ending(usize),
    /// A product divided by one of its factors gives the other, unless that divides by 0.
    Quotient,
    /// A test for a divisor that looks only at a number's last digits, as the test for 4 does.
    LastDigitsTest,
    /// A test for a divisor that adds up a number's digits, as the test for 9 does.
    DigitSumTest,
}

#[derive(Clone, Debug)]
pub(in crate::explain) struct Whole {
    pub statement: usize,
    pub relation: Relation,
    pub scope: Scope,
    pub vars: Vec<Var>,
    /// The variables that must be known to work it out. Any others are read off the answer.
    pub inputs: Vec<Var>,
    pub touched: Touched,
}

impl Whole {
    /// How many last digits it speaks of, if it is an ending.
    pub fn ending(&self) -> Option<usize> {
        if let Scope::Ending(places) = self.scope { Some(places) } else { None }
    }

    /// The word that the left side must come to, if it is such an equation.
    pub fn total(&self) -> Option<&Word> {
        total_of(&self.relation)
    }
}

fn total_of(relation: &Relation) -> Option<&Word> {
    match (relation.comparison, &relation.right) {
        (Comparison::Equal, Expr::Word(word)) => Some(word),
        _ => None,
    }
}

pub(super) fn as_product(relation: &Relation) -> Option<(&[Expr], &Word)> {
    let Expr::Product(factors) = &relation.left else { return None };
    Some((factors, total_of(relation)?))
}

/// The word, the digit and the total of an equation such as `TIME × H = HRTI`.
pub(in crate::explain) fn as_multiple(relation: &Relation) -> Option<(&Word, Cell, &Word)> {
    let ([Expr::Word(a), Expr::Word(b)], total) = as_product(relation)? else { return None };
    match (&a[..], &b[..]) {
        (_, &[digit]) => Some((a, digit, total)),
        (&[digit], _) => Some((b, digit, total)),
        _ => None,
    }
}

/// The number, the divisor and the remainder of a condition such as `AB mod 7 = 2`.
pub(in crate::explain) fn as_division(relation: &Relation) -> Option<[&Expr; 3]> {
    match (&relation.left, relation.comparison) {
        (Expr::Modulo(number, divisor), Comparison::Equal) => {
            Some([number, divisor, &relation.right])
        }
        _ => None,
    }
}

impl Facts {
    pub(super) fn add_wholes(&mut self, statement: usize) {
        let relation = self.statements[statement].relation.clone();
        // The columns that it has already say what its shortest endings would.
        let shortest = self.statements[statement].width + 1;
        let endings = endings(&relation).filter(|&(places, _)| places >= shortest);
        let endings = endings.map(|(places, cut)| (Scope::Ending(places), cut));
        let tests = divisibility_tests(&relation, self.base).unwrap_or_default();
        let quotients = quotients(&relation).into_iter().map(|one| (Scope::Quotient, one));
        for (scope, relation) in
            endings.chain(tests).chain(quotients).chain([(Scope::All, relation.clone())])
        {
            let vars = vars_of(&[&relation.left, &relation.right]);
            let inputs = total_of(&relation).map_or(vars.clone(), |_| vars_of(&[&relation.left]));
            let touched = Touched::of(vars.iter().copied());
            self.wholes.push(Whole { statement, relation, scope, vars, inputs, touched });
        }
    }
}

fn quotients(relation: &Relation) -> Vec<Relation> {
    let Some(([a @ Expr::Word(_), b @ Expr::Word(_)], _)) = as_product(relation) else {
        return Vec::new();
    };
    let divided = |[divisor, other]: [&Expr; 2]| {
        let left = Expr::Divide(relation.right.clone().into(), divisor.clone().into());
        Relation::equal(left, other.clone()).arising(relation.origin)
    };
    [[a, b], [b, a]].into_iter().filter(|_| a != b).map(divided).collect()
}

/// The equation with each word cut down to its last digit, to its last two, and so on.
fn endings(relation: &Relation) -> impl Iterator<Item = (usize, Relation)> {
    let sides = [&relation.left, &relation.right];
    let mut longest = 0;
    if relation.comparison == Comparison::Equal && sides.into_iter().all(is_polynomial) {
        sides.iter().for_each(|side| side.each_word(&mut |word| longest = longest.max(word.len())));
    }
    (1..longest.min(LONGEST_ENDING + 1)).map(move |places| {
        let [left, right] = sides.map(|side| {
            let mut cut = side.clone();
            edit_words(&mut cut, &mut |word| _ = word.drain(..word.len().saturating_sub(places)));
            cut
        });
        (places, Relation::equal(left, right))
    })
}

/// Whether it only adds, subtracts, multiplies and raises to fixed powers, so that its last
/// digits depend only on the last digits of its words.
fn is_polynomial(expr: &Expr) -> bool {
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

/// The value of a number that has no unknown.
pub(super) fn plain_number(expr: &Expr, base: i64) -> Option<i64> {
    match expr {
        Expr::Constant(value) => value.to_i64(),
        Expr::Word(word) => word.iter().try_fold(0i64, |value, cell| match *cell {
            Cell::Digit(digit) => value.checked_mul(base)?.checked_add(digit.into()),
            Cell::Unknown(_) => None,
        }),
        _ => None,
    }
}

/// If `A679B` is a multiple of 72, then `79B` is a multiple of 8, and its digits add up to one of 9.
fn divisibility_tests(relation: &Relation, base: i64) -> Option<Vec<(Scope, Relation)>> {
    let [Expr::Word(word), divisor, remainder] = as_division(relation)? else { return None };
    let divisor = plain_number(divisor, base).filter(|&divisor| divisor > 1)?;
    let remainder = plain_number(remainder, base)?;
    let test = |number: Expr, factor: i64| {
        let left = Expr::Modulo(number.into(), constant(factor).into());
        Relation::equal(left, constant(remainder.rem_euclid(factor)))
    };
    let mut tests = Vec::new();
    let mut tested = 1;
    for places in 1..word.len().min(4) {
        let factor = divisor.gcd(&base.pow(places as u32));
        if factor > tested {
            let last = Expr::Word(word[word.len() - places..].to_vec());
            tests.push((Scope::LastDigitsTest, test(last, factor)));
            tested = factor;
        }
    }
    let factor = divisor.gcd(&(base - 1));
    if factor > 1 && word.len() > 1 {
        let digits = Expr::sum(word.iter().map(|&cell| Expr::Word(vec![cell])));
        tests.push((Scope::DigitSumTest, test(digits, factor)));
    }
    Some(tests)
}

pub(super) fn constant(value: i64) -> Expr {
    Expr::Constant(BigInt::from(value))
}
