//! The value of any expression, in whole-number terms.
//!
//! A value is a fraction whose denominator is always positive. Where an expression is undefined, as
//! in a division by zero, it gets some harmless value, and a claim that is needed for its relation fails.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};

use super::problem::Problem;
use super::term::{Claim, Term};
use crate::error::Result;
use crate::limits;
use crate::puzzle::Comparison::{AtLeast, AtMost, Equal, Less, NotEqual};
use crate::puzzle::{Expr, Property, Relation};

#[derive(Clone)]
struct Fraction {
    top: Term,
    bottom: Term,
}

impl From<Term> for Fraction {
    fn from(top: Term) -> Fraction {
        Fraction { top, bottom: Term::constant(1) }
    }
}

impl Problem<'_> {
    /// Claims that all hold just when the relation does, with each side as one number.
    pub(super) fn whole_relation(&mut self, relation: &Relation) -> Result<Vec<Claim>> {
        let mut values = Values { problem: self, needs: Vec::new() };
        let claim = match relation.as_property() {
            Some((property, subject, true)) => values.has(property, subject)?,
            Some((property, subject, false)) => values.has(property, subject)?.negated(),
            None => {
                let (left, right) = (values.of(&relation.left)?, values.of(&relation.right)?);
                let [left, right] = cross(&left, &right);
                Claim::Compare(left, relation.comparison, right)
            }
        };
        values.needs.push(claim);
        Ok(values.needs)
    }
}

/// The two numerators over the product of the denominators.
fn cross(a: &Fraction, b: &Fraction) -> [Term; 2] {
    [a.top.times(&b.bottom), b.top.times(&a.bottom)]
}

struct Values<'a, 'm> {
    problem: &'a mut Problem<'m>,
    /// What must hold for the values so far to be defined.
    needs: Vec<Claim>,
}

impl Values<'_, '_> {
    fn named(&mut self, term: Term) -> Term {
        self.problem.named("value", term)
    }

    /// A value that will be used more than once.
    fn kept(&mut self, value: Fraction) -> Fraction {
        Fraction { top: self.named(value.top), bottom: self.named(value.bottom) }
    }

    fn of(&mut self, expr: &Expr) -> Result<Fraction> {
        self.problem.watch.check()?;
        Ok(match expr {
            Expr::Word(word) => self.problem.word(word)?.into(),
            Expr::Constant(value) => Term::constant(value.clone()).into(),
            Expr::Sum(terms) => {
                let mut tops = Vec::new();
                let mut bottom = Term::constant(1);
                for (sign, term) in terms {
                    let term = self.of(term)?;
                    let own = self.named(term.bottom);
                    if !own.most.is_one() {
                        tops = vec![(1.into(), self.named(Term::sum(tops).times(&own)))];
                    }
                    tops.push((sign.factor().into(), term.top.times(&bottom)));
                    bottom = self.named(bottom.times(&own));
                }
                Fraction { top: Term::sum(tops), bottom }
            }
            Expr::Product(factors) => {
                let mut product = Fraction::from(Term::constant(1));
                for (index, factor) in factors.iter().enumerate() {
                    let factor = self.of(factor)?;
                    // Naming the product so far keeps a long one from nesting deeply.
                    let so_far = if index > 2 { self.kept(product) } else { product };
                    product = times(&so_far, &factor);
                }
                product
            }
            Expr::Divide(a, b) => {
                let (a, b) = (self.of(a)?, self.of(b)?);
                times(&a, &self.inverse(b))
            }
            Expr::FloorDivide(a, b) => {
                let (a, b) = (self.of(a)?, self.of(b)?);
                let ratio = times(&a, &self.inverse(b));
                let ratio = self.kept(ratio);
                ratio.top.divided_by(&ratio.bottom).0.into()
            }
            Expr::Modulo(a, b) => self.modulo(a, b)?,
            Expr::Power(base, exponent) => self.power(base, exponent)?,
            Expr::Root(degree, radicand) => {
                let radicand = self.whole(radicand)?;
                if degree.is_multiple_of(2) && radicand.least.is_negative() {
                    self.needs.push(radicand.is(AtLeast, 0));
                }
                let (root, is_exact) = self.root(*degree, &radicand);
                self.needs.push(is_exact);
                root.signed_as(&radicand).into()
            }
            Expr::Factorial(argument) => self.factorial(argument)?.into(),
            Expr::Gcd(a, b) => self.gcd(a, b)?.into(),
            Expr::Has(property, subject) => {
                let holds = self.has(*property, subject)?;
                Term::choice(vec![(holds, Term::constant(1))], Term::constant(0)).into()
            }
        })
    }

    /// The size of a divisor, or 1 in place of 0.
    fn positive(&mut self, divisor: &Term) -> Term {
        if divisor.least.is_positive() {
            return divisor.clone();
        }
        let size =
            Term::choice(vec![(divisor.is(Equal, 0), Term::constant(1))], divisor.absolute());
        self.named(Term { least: 1.into(), ..size })
    }

    fn divisor(&mut self, term: Term) -> (Term, Term) {
        let term = self.named(term);
        if !term.least.is_positive() {
            self.needs.push(term.is(NotEqual, 0));
        }
        (self.positive(&term), term)
    }

    fn inverse(&mut self, value: Fraction) -> Fraction {
        let (size, sign) = self.divisor(value.top);
        Fraction { top: self.named(value.bottom).signed_as(&sign), bottom: size }
    }

    /// The remainder has the sign of the divisor.
    fn modulo(&mut self, a: &Expr, b: &Expr) -> Result<Fraction> {
        let (a, b) = (self.of(a)?, self.of(b)?);
        let (a, b) = (self.kept(a), self.kept(b));
        let [dividend, modulus] = cross(&a, &b);
        let (size, sign) = self.divisor(modulus);
        let remainder = dividend.signed_as(&sign).divided_by(&size).1;
        Ok(Fraction {
            top: self.named(remainder).signed_as(&sign),
            bottom: a.bottom.times(&b.bottom),
        })
    }

    /// A value rounded down, and the claims that it was whole.
    fn rounded(&mut self, expr: &Expr) -> Result<(Term, Vec<Claim>)> {
        let value = self.of(expr)?;
        let value = self.kept(value);
        let (quotient, remainder) = value.top.divided_by(&value.bottom);
        let is_whole =
            if value.bottom.most.is_one() { vec![] } else { vec![remainder.is(Equal, 0)] };
        Ok((self.named(quotient), is_whole))
    }

    /// A value that is defined only if it is whole.
    fn whole(&mut self, expr: &Expr) -> Result<Term> {
        let (value, is_whole) = self.rounded(expr)?;
        self.needs.extend(is_whole);
        Ok(value)
    }

    fn raised(&mut self, base: &Term, exponent: u32) -> Term {
        match exponent {
            0 => Term::constant(1),
            1 => base.clone(),
            _ if exponent % 2 == 1 => self.raised(base, exponent - 1).times(base),
            _ => {
                let half = self.raised(base, exponent / 2);
                let half = self.named(half);
                half.times(&half)
            }
        }
    }

    /// A choice among the powers for each value that the exponent can have.
    fn power(&mut self, base: &Expr, exponent: &Expr) -> Result<Fraction> {
        let base = self.of(base)?;
        let base = self.kept(base);
        let exponent = self.whole(exponent)?;
        let values = each_value(&exponent.least, &exponent.most)?;
        let mut inverse = base.clone();
        if exponent.least.is_negative() {
            self.needs.push(Claim::Any(vec![exponent.is(AtLeast, 0), base.top.is(NotEqual, 0)]));
            let top = self.named(base.bottom.signed_as(&base.top));
            inverse = Fraction { top, bottom: self.positive(&base.top) };
        }
        let (mut tops, mut bottoms) = (Vec::new(), Vec::new());
        for value in values {
            let Fraction { top, bottom } = if value < 0 { &inverse } else { &base };
            tops.push((exponent.is(Equal, value), self.raised(top, value.unsigned_abs())));
            bottoms.push((exponent.is(Equal, value), self.raised(bottom, value.unsigned_abs())));
        }
        Ok(Fraction { top: among(tops), bottom: among(bottoms) })
    }

    /// The root of the radicand's size, rounded down, and the claim that nothing was rounded off.
    fn root(&mut self, degree: u32, radicand: &Term) -> (Term, Claim) {
        let size = self.named(radicand.absolute());
        let (least, most) = (size.least.nth_root(degree), size.most.nth_root(degree));
        let root = self.problem.declare(self.problem.fresh_name("root"), least, most);
        let next = self.named(root.plus(&Term::constant(1)));
        let (below, above) = (self.raised(&root, degree), self.raised(&next, degree));
        let below = self.named(below);
        self.problem.claims.push(Claim::Compare(below.clone(), AtMost, size.clone()));
        self.problem.claims.push(Claim::Compare(size.clone(), Less, above));
        (root, below.equals(&size))
    }

    fn factorial(&mut self, argument: &Expr) -> Result<Term> {
        let argument = self.whole(argument)?;
        if argument.least.is_negative() {
            self.needs.push(argument.is(AtLeast, 0));
        }
        let [least, most] = [&argument.least, &argument.most].map(|end| end.clone().max(0.into()));
        let factorial = |value| Term::constant((1..=value).product::<BigInt>());
        let values = each_value(&least, &most)?;
        Ok(among(values.map(|value| (argument.is(Equal, value), factorial(value))).collect()))
    }

    /// Euclid's algorithm, written out for as many steps as it can take.
    fn gcd(&mut self, a: &Expr, b: &Expr) -> Result<Term> {
        let (a, b) = (self.whole(a)?.absolute(), self.whole(b)?.absolute());
        let (mut a, mut b) = (self.named(a), self.named(b));
        // By Lamé's theorem, the second number shrinks at least as the Fibonacci numbers do.
        let steps = b.most.bits() as usize * 3 / 2 + 1;
        limits::MODELLED_CHOICES.check(steps)?;
        for _ in 0..steps {
            let remainder = a.divided_by(&self.positive(&b)).1;
            let larger = Term::choice(vec![(b.is(Equal, 0), a)], b);
            a = self.named(larger);
            b = self.named(remainder);
        }
        Ok(a)
    }

    fn has(&mut self, property: Property, subject: &Expr) -> Result<Claim> {
        let (value, mut claims) = self.rounded(subject)?;
        let remainder = |divisor: u32| value.divided_by(&Term::constant(divisor)).1;
        match property {
            Property::Even => claims.push(remainder(2).is(Equal, 0)),
            Property::Odd => claims.push(remainder(2).is(Equal, 1)),
            Property::Cube => claims.push(self.root(3, &value).1),
            Property::Square => claims.extend([value.is(AtLeast, 0), self.root(2, &value).1]),
            // n is triangular just when 8n + 1 is a square.
            Property::Triangular => {
                let square = self.named(value.scaled(8).plus(&Term::constant(1)));
                claims.extend([value.is(AtLeast, 0), self.root(2, &square).1]);
            }
            Property::Prime => {
                let most = value.most.clone().max(0.into()).to_usize().unwrap_or(usize::MAX);
                limits::ENCODED_PRIME.check(most)?;
                claims.push(value.is(AtLeast, 2));
                let is_prime =
                    |&number: &u32| (2..=number.isqrt()).all(|divisor| number % divisor != 0);
                for prime in (2..=most.isqrt() as u32).filter(is_prime) {
                    claims.push(Claim::Any(vec![
                        value.is(Equal, prime),
                        remainder(prime).is(NotEqual, 0),
                    ]));
                }
            }
        }
        Ok(Claim::all(claims))
    }
}

fn times(a: &Fraction, b: &Fraction) -> Fraction {
    Fraction { top: a.top.times(&b.top), bottom: a.bottom.times(&b.bottom) }
}

fn each_value(least: &BigInt, most: &BigInt) -> Result<std::ops::RangeInclusive<i32>> {
    let too_many = || limits::MODELLED_CHOICES.error();
    let values = least.to_i32().ok_or_else(too_many)?..=most.to_i32().ok_or_else(too_many)?;
    limits::MODELLED_CHOICES.check(values.clone().count())?;
    Ok(values)
}

/// A choice in which one of the claims always holds, so the last need not be tested.
fn among(mut branches: Vec<(Claim, Term)>) -> Term {
    let last = branches.pop().map_or(Term::constant(1), |(_, term)| term);
    let is_same = |(_, term): &(Claim, Term)| {
        term.as_constant().is_some_and(|one| Some(one) == last.as_constant())
    };
    if branches.iter().all(is_same) { last } else { Term::choice(branches, last) }
}
