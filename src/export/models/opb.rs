//! OPB, the format of the pseudo-Boolean competitions: linear constraints on variables that are 0 or 1.
//!
//! A letter has one variable for each digit, of which exactly one is 1. A carry or a remainder is
//! written in binary. Coefficients stay within 32 bits, which is all that some solvers read.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::problem::Problem;
use super::term::{Claim, Node, Term};
use super::{Document, different_groups};
use crate::error::{Error, Result};
use crate::puzzle::{Comparison, digits_in};

const MOST_BITS: u64 = 31;

/// A weighted sum of the variables, by their numbers, and a constant.
#[derive(Clone, Default)]
struct BitSum {
    weights: BTreeMap<usize, BigInt>,
    constant: BigInt,
}

impl BitSum {
    fn constant(value: impl Into<BigInt>) -> BitSum {
        BitSum { constant: value.into(), ..BitSum::default() }
    }

    fn of(
        weights: impl IntoIterator<Item = (usize, BigInt)>,
        constant: impl Into<BigInt>,
    ) -> BitSum {
        BitSum { weights: weights.into_iter().collect(), constant: constant.into() }
    }

    fn plus(mut self, factor: impl Into<BigInt>, other: &BitSum) -> BitSum {
        let factor = factor.into();
        for (variable, weight) in &other.weights {
            *self.weights.entry(*variable).or_default() += &factor * weight;
        }
        self.constant += factor * &other.constant;
        self
    }

    /// A bound on its absolute value.
    fn reach(&self) -> BigInt {
        self.weights.values().map(Signed::abs).sum::<BigInt>() + self.constant.abs()
    }
}

pub(super) fn write(Document { problem, comments, blocked }: &Document) -> Result<String> {
    let model = problem.model;
    let mut writer = Writer {
        problem,
        values: HashMap::new(),
        variables: 0,
        constraints: 0,
        body: String::new(),
    };
    let hot: Vec<_> = (0..model.unknowns.len()).map(|index| writer.digit(index)).try_collect()?;
    let one_each = |pairs: &mut dyn Iterator<Item = (usize, u8)>| {
        pairs
            .filter_map(|(index, digit)| Some((*hot[index].get(&digit)?, (-1).into())))
            .collect_vec()
    };
    writer.body += "* No two of a group have the same digit\n";
    for (group, digit) in different_groups(model).iter().cartesian_product(0..model.base as u8) {
        let takers = one_each(&mut group.iter().map(|&index| (index, digit)));
        if takers.len() > 1 {
            writer.require(BitSum::of(takers, 1), ">=")?;
        }
    }
    writer.body += "* The arithmetic\n";
    for claim in &problem.claims {
        writer.claim(claim)?;
    }
    for solution in blocked.unwrap_or_default() {
        writer.body += "* A solution that is ruled out\n";
        let taken = one_each(&mut solution.digits().iter().copied().enumerate());
        writer.require(BitSum::of(taken, hot.len() as i64 - 1), ">=")?;
    }
    let Writer { variables, constraints, body, .. } = writer;
    let comments = comments.iter().map(|comment| format!("* {comment}\n")).join("");
    Ok(format!("* #variable= {variables} #constraint= {constraints}\n{comments}{body}"))
}

fn refusal(why: &str) -> Error {
    Error::usage(format!("OPB cannot hold this puzzle: {why}; SMT-LIB can"))
}

fn not_linear() -> Error {
    refusal("it is not linear")
}

struct Writer<'a> {
    problem: &'a Problem<'a>,
    /// What each of the problem's variables has become.
    values: HashMap<usize, BitSum>,
    variables: usize,
    constraints: usize,
    body: String,
}

impl Writer<'_> {
    fn fresh(&mut self) -> usize {
        self.variables += 1;
        self.variables
    }

    /// Writes that `sum` is equal to 0, or at least 0.
    fn require(&mut self, mut sum: BitSum, relation: &str) -> Result<()> {
        self.problem.watch.check()?;
        if sum.reach().bits() > MOST_BITS {
            return Err(refusal("its values could pass 32 bits"));
        }
        sum.weights.retain(|_, weight| !weight.is_zero());
        // clasp 3.3 finds a solution of `10 x1 + 20 x2 = 23`, so common factors are taken out here.
        let factor = sum.weights.values().fold(BigInt::ZERO, |factor, weight| factor.gcd(weight));
        if !factor.is_zero() {
            let (constant, rest) = sum.constant.div_mod_floor(&factor);
            let weights =
                sum.weights.into_iter().map(|(variable, weight)| (variable, weight / &factor));
            let is_impossible = relation == "=" && !rest.is_zero();
            sum = if is_impossible { BitSum::constant(1) } else { BitSum::of(weights, constant) };
        }
        // A constraint needs a term, so one without gets a variable that is held to 0.
        if sum.weights.is_empty() {
            let zero = self.fresh();
            self.require(BitSum::of([(zero, 1.into())], 0), "=")?;
            sum.weights.insert(zero, 1.into());
        }
        let terms = sum.weights.iter().map(|(variable, weight)| format!("{weight:+} x{variable}"));
        _ = writeln!(self.body, "{} {relation} {} ;", terms.format(" "), -sum.constant);
        self.constraints += 1;
        Ok(())
    }

    /// The variable for each digit that an unknown may have.
    fn digit(&mut self, index: usize) -> Result<BTreeMap<u8, usize>> {
        let digits = digits_in(self.problem.model.unknowns[index].domain());
        let hot: BTreeMap<u8, usize> = digits.map(|digit| (digit, self.fresh())).collect();
        let map = hot.iter().map(|(digit, variable)| format!("{digit} if x{variable}")).join(", ");
        _ = writeln!(self.body, "* {} is {map}", self.problem.variables[index].name);
        self.require(BitSum::of(hot.values().map(|&variable| (variable, 1.into())), -1), "=")?;
        let value = BitSum::of(hot.iter().map(|(&digit, &variable)| (variable, digit.into())), 0);
        self.values.insert(index, value);
        Ok(hot)
    }

    fn binary(&mut self, name: &str, least: &BigInt, most: &BigInt) -> Result<BitSum> {
        let bits = (0..(most - least).bits())
            .map(|bit| (self.fresh(), BigInt::from(1) << bit))
            .collect_vec();
        let terms =
            bits.iter().map(|(variable, weight)| format!(" + {weight} x{variable}")).join("");
        _ = writeln!(self.body, "* {name} is {least}{terms}");
        let value = BitSum::of(bits, least.clone());
        if (most - least + 1u8).magnitude().count_ones() > 1 {
            self.require(BitSum::constant(most.clone()).plus(-1, &value), ">=")?;
        }
        Ok(value)
    }

    fn term(&mut self, term: &Term) -> Result<BitSum> {
        match &*term.node {
            Node::Constant(value) => Ok(BitSum::constant(value.clone())),
            Node::Variable(index) => self.variable(*index),
            Node::Sum(parts) => {
                parts.iter().try_fold(BitSum::default(), |sum, (coefficient, part)| {
                    Ok(sum.plus(coefficient.clone(), &self.term(part)?))
                })
            }
            Node::Quotient(a, b) => Ok(self.divided(a, b)?.0),
            Node::Remainder(a, b) => Ok(self.divided(a, b)?.1),
            Node::Product(..) | Node::Choice(..) => Err(not_linear()),
        }
    }

    fn variable(&mut self, index: usize) -> Result<BitSum> {
        if let Some(known) = self.values.get(&index) {
            return Ok(known.clone());
        }
        let variable = &self.problem.variables[index];
        let value = match &variable.definition {
            Some(term) => self.term(term)?,
            None => self.binary(&variable.name, &variable.least, &variable.most)?,
        };
        self.values.insert(index, value.clone());
        Ok(value)
    }

    fn divided(&mut self, dividend: &Term, divisor: &Term) -> Result<(BitSum, BitSum)> {
        let divisor = divisor.as_constant().ok_or_else(not_linear)?;
        let whole = self.term(dividend)?;
        let quotient = self.binary("a quotient", &BigInt::ZERO, &(&dividend.most / divisor))?;
        let remainder = self.binary("its remainder", &BigInt::ZERO, &(divisor - 1))?;
        self.require(whole.plus(-divisor, &quotient).plus(-1, &remainder), "=")?;
        Ok((quotient, remainder))
    }

    fn claim(&mut self, claim: &Claim) -> Result<()> {
        let (left, comparison, right) = match claim {
            Claim::Compare(left, comparison, right) => (left, comparison, right),
            Claim::All(claims) => return claims.iter().try_for_each(|one| self.claim(one)),
            Claim::Any(_) | Claim::Not(_) => return Err(not_linear()),
        };
        let excess = self.term(left)?.plus(-1, &self.term(right)?);
        let lack = BitSum::default().plus(-1, &excess);
        let less_one = |sum: BitSum| sum.plus(-1, &BitSum::constant(1));
        match comparison {
            Comparison::Equal => self.require(excess, "="),
            Comparison::AtLeast => self.require(excess, ">="),
            Comparison::AtMost => self.require(lack, ">="),
            Comparison::Greater => self.require(less_one(excess), ">="),
            Comparison::Less => self.require(less_one(lack), ">="),
            // One more variable says which side is the larger, and excuses the other inequality.
            Comparison::NotEqual => {
                let excuse = excess.reach() + 1u8;
                let is_less = BitSum::of([(self.fresh(), 1.into())], 0);
                let is_greater = BitSum::constant(1).plus(-1, &is_less);
                self.require(less_one(excess).plus(excuse.clone(), &is_less), ">=")?;
                self.require(less_one(lack).plus(excuse, &is_greater), ">=")
            }
        }
    }
}
