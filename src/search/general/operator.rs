//! The operations of a program, on points and on intervals. Each is defined for all inputs.

use super::number::{Interval, Number};
use super::properties;
use crate::puzzle::Property;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Floor division, with 0 for a divisor of 0.
    Floor,
    /// What `Floor` leaves, with 0 for a divisor of 0.
    Modulo,
    /// A negative exponent counts as 0. The compiler sees to it that none is too large.
    Power,
    /// The root of this degree, rounded towards 0. The square root of a negative number is 0.
    Root(u32),
    /// Of the first input, with 1 for a negative one. The compiler sees to it that it is small.
    Factorial,
    Gcd,
    /// 1 if the first input over the second is an integer with the property, else 0.
    Has(Property),
}

impl Operator {
    /// Whether the low digits of the result depend only on the low digits of the inputs.
    pub(super) fn keeps_residues(self) -> bool {
        matches!(self, Operator::Add | Operator::Subtract | Operator::Multiply)
    }

    #[inline]
    pub(super) fn apply<N: Number>(self, a: &N, b: &N) -> N {
        match self {
            Operator::Add => a.clone() + b.clone(),
            Operator::Subtract => a.clone() - b.clone(),
            Operator::Multiply => a.times(b),
            _ => self.apply_rare(a, b),
        }
    }

    fn apply_rare<N: Number>(self, a: &N, b: &N) -> N {
        match self {
            Operator::Floor if !b.is_zero() => a.div_floor(b),
            Operator::Modulo if !b.is_zero() => a.mod_floor(b),
            Operator::Power => num_traits::pow(a.clone(), b.to_usize().unwrap_or(0)),
            Operator::Root(degree) if degree % 2 == 1 || !a.is_negative() => a.nth_root(degree),
            Operator::Factorial => factorial(a),
            Operator::Gcd => a.gcd(b),
            Operator::Has(property) if b.is_one() => {
                N::from(u8::from(properties::has(property, a)))
            }
            Operator::Has(_) if !b.is_zero() && a.is_multiple_of(b) => {
                self.apply_rare(&a.div_floor(b), &N::one())
            }
            _ => N::zero(),
        }
    }

    /// Bounds on the result. They are exact if each input is a single value.
    #[inline]
    pub(super) fn span<N: Number>(self, a: Interval<&N>, b: Interval<&N>) -> Interval<N> {
        match self {
            Operator::Subtract => {
                Interval { least: self.apply(a.least, b.most), most: self.apply(a.most, b.least) }
            }
            Operator::Add | Operator::Root(_) | Operator::Factorial => {
                Interval { least: self.apply(a.least, b.least), most: self.apply(a.most, b.most) }
            }
            Operator::Multiply if !a.least.is_negative() && !b.least.is_negative() => {
                Interval { least: a.least.times(b.least), most: a.most.times(b.most) }
            }
            _ => self.span_rare(a, b),
        }
    }

    fn span_rare<N: Number>(self, a: Interval<&N>, b: Interval<&N>) -> Interval<N> {
        if a.least == a.most && b.least == b.most {
            let value = self.apply(a.least, b.least);
            return Interval { least: value.clone(), most: value };
        }
        let magnitude = || a.least.abs().max(a.most.abs());
        match self {
            Operator::Has(_) => up_to(N::one(), false),
            Operator::Gcd => up_to(magnitude().max(b.least.abs()).max(b.most.abs()), false),
            Operator::Modulo => Interval {
                least: (b.least.clone() + N::one()).min(N::zero()),
                most: (b.most.clone() - N::one()).max(N::zero()),
            },
            Operator::Floor if !b.least.is_positive() && !b.most.is_negative() => {
                up_to(magnitude(), a.least.is_negative() || b.least.is_negative())
            }
            Operator::Power if !a.least.is_positive() => {
                let most = self.apply(&magnitude(), b.most).max(N::one());
                up_to(most, a.least.is_negative())
            }
            _ => self.span_of_corners(a, b),
        }
    }

    /// For inputs on which the operator is monotone in each.
    fn span_of_corners<N: Number>(self, a: Interval<&N>, b: Interval<&N>) -> Interval<N> {
        let corners = [(a.least, b.least), (a.least, b.most), (a.most, b.least), (a.most, b.most)];
        let mut values = corners.map(|(x, y)| self.apply(x, y));
        values.sort_unstable();
        let [least, _, _, most] = values;
        Interval { least, most }
    }
}

fn factorial<N: Number>(argument: &N) -> N {
    let mut product = N::one();
    let mut factor = N::one();
    while factor < *argument {
        factor += &N::one();
        product = product.times(&factor);
    }
    product
}

/// The numbers whose magnitude is at most `most`.
fn up_to<N: Number>(most: N, may_be_negative: bool) -> Interval<N> {
    let least = if may_be_negative { -most.clone() } else { N::zero() };
    Interval { least, most }
}
