//! MiniZinc. Its own integers have 64 bits, and those of Gecode, its usual solver, have 32.

use std::fmt::Write;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::problem::Problem;
use super::term::{Claim, Node, Term};
use super::{Document, as_range, different_groups, operator};
use crate::error::{Error, Result};
use crate::puzzle::digits_in;

const GECODE_MOST: i32 = i32::MAX - 1;
/// The compiler subtracts one side of a relation from the other, so it needs a bit to spare.
const MOST_BITS: u64 = 62;

pub(super) fn write(Document { problem, comments, blocked }: &Document) -> Result<String> {
    let mut reach = BigInt::ZERO;
    problem.walk(&mut |term| reach = term.reach().max(reach.clone()));
    if reach.bits() > MOST_BITS {
        return Err(Error::usage(
            "MiniZinc cannot hold this puzzle: its values could pass 64 bits",
        ));
    }
    let mut out = comments.iter().map(|comment| format!("% {comment}\n")).join("");
    if reach > GECODE_MOST.into() {
        out += "% Some values pass 32 bits, which is too large for Gecode.\n";
    }
    out += "include \"all_different.mzn\";\n\n% The digits\n";
    let writer = Writer(problem);
    let (digits, others) = problem.variables.split_at(problem.model.unknowns.len());
    for (variable, unknown) in digits.iter().zip(&problem.model.unknowns) {
        let allowed = digits_in(unknown.domain()).collect_vec();
        let domain = match as_range(&allowed) {
            Some((least, most)) => format!("{least}..{most}"),
            None if allowed.is_empty() => {
                out += "constraint false;\n";
                "0..0".into()
            }
            None => format!("{{{}}}", allowed.iter().join(", ")),
        };
        _ = writeln!(out, "var {domain}: {} :: add_to_output;", variable.name);
    }
    for group in different_groups(problem.model) {
        let names = group.iter().map(|&index| &digits[index].name).join(", ");
        _ = writeln!(out, "constraint all_different([{names}]);");
    }

    out += "\n% The arithmetic\n";
    for variable in others {
        let definition =
            variable.definition.iter().map(|term| format!(" = {}", writer.term(term))).join("");
        _ = writeln!(
            out,
            "var {}..{}: {}{definition};",
            variable.least, variable.most, variable.name
        );
    }
    for claim in &problem.claims {
        _ = writeln!(out, "constraint {};", writer.claim(claim));
    }

    if blocked.is_some_and(|solutions| !solutions.is_empty()) {
        out += "\n% The solutions that are ruled out\n";
    }
    for solution in blocked.unwrap_or_default() {
        let each = digits
            .iter()
            .zip(solution.digits())
            .map(|(one, digit)| format!("{} != {digit}", one.name));
        _ = writeln!(out, "constraint {};", joined(" \\/ ", "false", each));
    }
    Ok(out + "\nsolve satisfy;\n")
}

fn joined(
    operator: &str,
    if_none: &str,
    mut arguments: impl ExactSizeIterator<Item = String>,
) -> String {
    if arguments.len() == 0 { if_none.into() } else { arguments.join(operator) }
}

struct Writer<'a>(&'a Problem<'a>);

impl Writer<'_> {
    fn term(&self, term: &Term) -> String {
        let both = |operator, a, b| format!("{} {operator} {}", self.factor(a), self.factor(b));
        match &*term.node {
            Node::Constant(value) => value.to_string(),
            Node::Variable(index) => self.0.variables[*index].name.clone(),
            Node::Sum(parts) => {
                let parts =
                    parts.iter().map(|(coefficient, part)| self.part(coefficient, part)).join(" ");
                parts.trim_start_matches("+ ").into()
            }
            Node::Product(a, b) => both("*", a, b),
            Node::Quotient(a, b) => both("div", a, b),
            Node::Remainder(a, b) => both("mod", a, b),
            Node::Choice(branches, otherwise) => {
                let mut branches = branches
                    .iter()
                    .map(|(claim, term)| format!("{} then {}", self.claim(claim), self.term(term)));
                format!("if {} else {} endif", branches.join(" elseif "), self.term(otherwise))
            }
        }
    }

    /// One term of a sum, with its sign.
    fn part(&self, coefficient: &BigInt, term: &Term) -> String {
        match (&*term.node, coefficient.is_negative(), coefficient.abs()) {
            // An added sum needs no brackets, and keeps its own first sign.
            (Node::Sum(_), false, size) if size.is_one() => match self.term(term) {
                negative if negative.starts_with('-') => negative,
                positive => format!("+ {positive}"),
            },
            (_, false, size) if size.is_one() => format!("+ {}", self.factor(term)),
            (_, true, size) if size.is_one() => format!("- {}", self.factor(term)),
            (_, is_negative, size) => {
                format!("{} {size} * {}", if is_negative { '-' } else { '+' }, self.factor(term))
            }
        }
    }

    fn factor(&self, term: &Term) -> String {
        match &*term.node {
            Node::Variable(_) | Node::Choice(..) => self.term(term),
            Node::Constant(value) if !value.is_negative() => self.term(term),
            _ => format!("({})", self.term(term)),
        }
    }

    fn claim(&self, claim: &Claim) -> String {
        let inner = |claim: &Claim| match claim {
            Claim::Compare(..) => self.claim(claim),
            _ => format!("({})", self.claim(claim)),
        };
        match claim {
            Claim::Compare(left, comparison, right) => {
                let operator = operator(*comparison, "!=");
                format!("{} {operator} {}", self.term(left), self.term(right))
            }
            Claim::All(claims) => joined(" /\\ ", "true", claims.iter().map(inner)),
            Claim::Any(claims) => joined(" \\/ ", "false", claims.iter().map(inner)),
            Claim::Not(claim) => format!("not ({})", self.claim(claim)),
        }
    }
}
