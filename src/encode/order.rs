//! The order encoding: small integers, and the gadgets on them: sum, product and split.
//!
//! An integer has a variable "at least v" for each of its values but the lowest (as in Tamura's
//! Sugar solver). Unit propagation then keeps the bounds of every gadget tight in all directions.
//! The weakness is size: a gadget has about two clauses for each pair of input values.

use std::collections::HashMap;

use itertools::Itertools;

use super::interval::Interval;
use super::pool::Pool;
use crate::error::Result;
use crate::limits;
use crate::runtime::Watch;
use crate::sat::cnf::{Cnf, Lit};

/// `factor * variable + offset`. Scaling and shifting cost no clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Int {
    pub variable: usize,
    pub factor: i64,
    pub offset: i64,
}

impl Int {
    /// Variable 0 is always 0.
    pub const fn constant(offset: i64) -> Int {
        Int { variable: 0, factor: 1, offset }
    }

    pub fn is_constant(self) -> bool {
        self.variable == 0
    }

    pub fn times(self, factor: i64) -> Int {
        match factor {
            0 => Int::constant(0),
            _ => Int { factor: self.factor * factor, offset: self.offset * factor, ..self },
        }
    }

    pub fn plus(self, offset: i64) -> Int {
        Int { offset: self.offset + offset, ..self }
    }
}

/// Ascending values, each with the literal "at least this value".
type Ladder = Vec<(i64, Lit)>;

/// Gadgets are built once for the same inputs. In a long sum most columns repeat an earlier one.
#[derive(PartialEq, Eq, Hash)]
enum Gadget {
    Sum(Int, Int, Vec<i64>),
    Product(Int, Int),
    Quotient(Int, i64),
    Remainder(Int, i64),
}

pub(super) struct Circuit {
    pub cnf: Cnf,
    pub pool: Pool,
    ladders: Vec<Ladder>,
    built: HashMap<Gadget, Int>,
    watch: Watch,
}

pub(super) fn distinct(values: impl IntoIterator<Item = i64>) -> Vec<i64> {
    values.into_iter().sorted_unstable().dedup().collect()
}

impl Circuit {
    pub fn new(watch: &Watch) -> Self {
        let zero = vec![(0, Lit::TRUE)];
        Circuit {
            cnf: Cnf::default(),
            pool: Pool::default(),
            ladders: vec![zero],
            built: HashMap::new(),
            watch: watch.clone(),
        }
    }

    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// Fails once the formula is too large or the time is up.
    pub fn check(&self) -> Result<()> {
        limits::CLAUSES.check(self.cnf.len())?;
        self.watch.check()
    }

    /// A new integer with one of these ascending values. With none, the formula is unsatisfiable.
    pub fn integer(&mut self, values: Vec<i64>) -> Int {
        if values.len() < 2 {
            if values.is_empty() {
                self.cnf.add([]);
            }
            return Int::constant(values.first().copied().unwrap_or(0));
        }
        let mut ladder = vec![(values[0], Lit::TRUE)];
        for &value in &values[1..] {
            let at_least = self.cnf.fresh();
            let (_, below) = ladder[ladder.len() - 1];
            self.cnf.add([!at_least, below]);
            ladder.push((value, at_least));
        }
        self.variable(ladder)
    }

    /// 1 if `literal` is true, else 0.
    pub fn bit(&mut self, literal: Lit) -> Int {
        match literal {
            Lit::TRUE => Int::constant(1),
            Lit::FALSE => Int::constant(0),
            _ => self.variable(vec![(0, Lit::TRUE), (1, literal)]),
        }
    }

    fn variable(&mut self, ladder: Ladder) -> Int {
        self.ladders.push(ladder);
        Int { variable: self.ladders.len() - 1, factor: 1, offset: 0 }
    }

    fn ladder(&self, int: Int) -> Ladder {
        let own = &self.ladders[int.variable];
        let scaled = |index: usize| own[index].0 * int.factor + int.offset;
        if int.factor > 0 {
            return (0..own.len()).map(|index| (scaled(index), own[index].1)).collect();
        }
        let at_most = |index: usize| own.get(index + 1).map_or(Lit::TRUE, |above| !above.1);
        (0..own.len()).rev().map(|index| (scaled(index), at_most(index))).collect()
    }

    pub fn values(&self, int: Int) -> impl Iterator<Item = i64> + Clone + use<'_> {
        self.ladders[int.variable].iter().map(move |(value, _)| value * int.factor + int.offset)
    }

    pub fn size(&self, int: Int) -> usize {
        self.ladders[int.variable].len()
    }

    pub fn bounds(&self, int: Int) -> Interval {
        let own = &self.ladders[int.variable];
        let [a, b] = [own[0].0, own[own.len() - 1].0].map(|value| value * int.factor + int.offset);
        Interval { least: a.min(b), most: a.max(b) }
    }

    /// The bounds of the sum of `terms`.
    pub fn range(&self, terms: &[Int]) -> Interval {
        terms.iter().fold(Interval::point(0), |total, &term| total + self.bounds(term))
    }

    /// The literals "at least `value`" and "at most `value`".
    pub fn equals(&self, int: Int, value: i64) -> [Lit; 2] {
        [self.is_at_least(int, value), !self.is_at_least(int, value.saturating_add(1))]
    }

    fn is_at_least(&self, int: Int, value: i64) -> Lit {
        let own = &self.ladders[int.variable];
        let reaches = |&(own_value, _): &(i64, Lit)| own_value * int.factor + int.offset >= value;
        let rung = |index: usize| own.get(index).map_or(Lit::FALSE, |&(_, literal)| literal);
        if int.factor > 0 {
            return rung(own.partition_point(|step| !reaches(step)));
        }
        !rung(own.partition_point(reaches))
    }

    /// For each pair of values: `a ≥ x` and `b ≥ y` imply `c ≥ f(x, y)`. `f` must not decrease
    /// in either argument. A clause is left out if one for a lower `x` or `y` implies it.
    fn at_least(&mut self, [a, b, c]: [Int; 3], f: impl Fn(i64, i64) -> i64) {
        let [a, b, c] = [a, b, c].map(|int| self.ladder(int));
        let mut for_lower_x = vec![0; b.len()];
        for &(x, x_literal) in &a {
            let mut reached = 0;
            for (&(y, y_literal), lower) in b.iter().zip(&mut for_lower_x) {
                let implied = reached.max(*lower);
                let passed = c[implied..].iter().take_while(|&&(value, _)| value < f(x, y));
                reached = implied + passed.count();
                if reached > implied {
                    let rung = c.get(reached).map_or(Lit::FALSE, |&(_, literal)| literal);
                    self.cnf.add([!x_literal, !y_literal, rung]);
                }
                *lower = reached;
            }
        }
    }

    fn require(&mut self, ints: [Int; 3], f: impl Fn(i64, i64) -> i64) {
        self.at_least(ints, &f);
        self.at_least(ints.map(|int| int.times(-1)), |x, y| -f(-x, -y));
    }

    /// Requires `a + b = c`.
    pub fn require_sum(&mut self, a: Int, b: Int, c: Int) {
        self.require([a, b, c], |x, y| x + y);
    }

    fn once(&mut self, gadget: Gadget, build: impl FnOnce(&mut Self) -> Int) -> Int {
        if let Some(&int) = self.built.get(&gadget) {
            return int;
        }
        let int = build(self);
        self.built.insert(gadget, int);
        int
    }

    fn pairs(&self, a: Int, b: Int) -> impl Iterator<Item = (i64, i64)> + use<'_> {
        self.values(a).cartesian_product(self.values(b))
    }

    /// `a + b`, which is required to be one of the `allowed` values, given in ascending order.
    pub fn sum(&mut self, a: Int, b: Int, allowed: impl Iterator<Item = i64>) -> Int {
        let allowed = allowed.collect_vec();
        self.once(Gadget::Sum(a.min(b), a.max(b), allowed.clone()), |circuit| {
            let sums = circuit.pairs(a, b).map(|(x, y)| x + y);
            let values = distinct(sums.filter(|sum| allowed.binary_search(sum).is_ok()));
            let sum = circuit.integer(values);
            circuit.require_sum(a, b, sum);
            sum
        })
    }

    /// `a * b`, where neither has both positive and negative values.
    pub fn product(&mut self, a: Int, b: Int) -> Int {
        if a.is_constant() || b.is_constant() {
            return if a.is_constant() { b.times(a.offset) } else { a.times(b.offset) };
        }
        let [a_sign, b_sign] = [a, b].map(|int| if self.bounds(int).least < 0 { -1 } else { 1 });
        let (a, b) = (a.times(a_sign), b.times(b_sign));
        let product = self.once(Gadget::Product(a.min(b), a.max(b)), |circuit| {
            if a == b {
                // Squaring keeps the order, so the square has the same literals.
                let squares =
                    circuit.ladder(a).into_iter().map(|(value, lit)| (value * value, lit));
                return circuit.variable(squares.collect());
            }
            let values = distinct(circuit.pairs(a, b).map(|(x, y)| x * y));
            let product = circuit.integer(values);
            circuit.require([a, b, product], |x, y| x * y);
            product
        });
        product.times(a_sign * b_sign)
    }

    /// The remainder and floor quotient of `int` by `radix`.
    pub fn split(&mut self, int: Int, radix: i64) -> (Int, Int) {
        let quotient = self.once(Gadget::Quotient(int, radix), |circuit| {
            // The quotient keeps the order too, so it has some of the same literals.
            let steps =
                circuit.ladder(int).into_iter().map(|(value, lit)| (value.div_euclid(radix), lit));
            let steps = steps.dedup_by(|a, b| a.0 == b.0).collect_vec();
            if let [(only, _)] = steps[..] {
                return Int::constant(only);
            }
            circuit.variable(steps)
        });
        let remainder = self.once(Gadget::Remainder(int, radix), |circuit| {
            let values = distinct(circuit.values(int).map(|value| value.rem_euclid(radix)));
            let remainder = circuit.integer(values);
            circuit.require_sum(remainder, quotient.times(radix), int);
            remainder
        });
        (remainder, quotient)
    }
}
