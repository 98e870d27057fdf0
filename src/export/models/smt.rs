//! SMT-LIB 2, in the theory of integers.

use std::fmt::Write;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::problem::Problem;
use super::term::{Claim, Node, Term};
use super::{Document, as_range, different_groups, operator};
use crate::puzzle::digits_in;

pub(super) fn write(Document { problem, comments, blocked }: &Document) -> String {
    let mut out = comments.iter().map(|comment| format!("; {comment}\n")).join("");
    let writer = Writer(problem);
    let mut is_linear = true;
    // The linear logic has no `div` or `mod`, even by a constant.
    problem.walk(&mut |term| {
        is_linear &=
            !matches!(*term.node, Node::Product(..) | Node::Quotient(..) | Node::Remainder(..));
    });
    _ = writeln!(out, "(set-option :produce-models true)");
    _ = writeln!(out, "(set-logic {})", if is_linear { "QF_LIA" } else { "QF_NIA" });

    out += "\n; The digits\n";
    let (digits, others) = problem.variables.split_at(problem.model.unknowns.len());
    for (variable, unknown) in digits.iter().zip(&problem.model.unknowns) {
        let name = &variable.name;
        let allowed = digits_in(unknown.domain()).collect_vec();
        let domain = match as_range(&allowed) {
            Some((least, most)) => format!("(<= {least} {name} {most})"),
            None => {
                joined("or", "false", allowed.iter().map(|digit| format!("(= {name} {digit})")))
            }
        };
        _ = writeln!(out, "(declare-const {name} Int) (assert {domain})");
    }
    for group in different_groups(problem.model) {
        _ = writeln!(
            out,
            "(assert (distinct {}))",
            group.iter().map(|&index| &digits[index].name).join(" ")
        );
    }

    out += "\n; The arithmetic\n";
    for variable in others {
        let name = &variable.name;
        _ = match &variable.definition {
            Some(term) => writeln!(out, "(define-fun {name} () Int {})", writer.term(term)),
            None => {
                let (least, most) = (number(&variable.least), number(&variable.most));
                writeln!(out, "(declare-const {name} Int) (assert (<= {least} {name} {most}))")
            }
        };
    }
    for claim in &problem.claims {
        _ = writeln!(out, "(assert {})", writer.claim(claim));
    }

    if blocked.is_some_and(|solutions| !solutions.is_empty()) {
        out += "\n; The solutions that are ruled out\n";
    }
    for solution in blocked.unwrap_or_default() {
        let each = digits
            .iter()
            .zip(solution.digits())
            .map(|(one, digit)| format!("(= {} {digit})", one.name));
        _ = writeln!(out, "(assert (not {}))", joined("and", "true", each));
    }
    out += "\n(check-sat)\n";
    if blocked.is_none() && !digits.is_empty() {
        _ = writeln!(out, "(get-value ({}))", digits.iter().map(|one| &one.name).join(" "));
    }
    out
}

/// The standard has no negative numerals.
fn number(value: &BigInt) -> String {
    if value.is_negative() { format!("(- {})", value.abs()) } else { value.to_string() }
}

/// The standard wants at least two arguments.
fn joined(operator: &str, if_none: &str, arguments: impl Iterator<Item = String>) -> String {
    match &arguments.collect_vec()[..] {
        [] => if_none.into(),
        [only] => only.clone(),
        several => format!("({operator} {})", several.join(" ")),
    }
}

struct Writer<'a>(&'a Problem<'a>);

impl Writer<'_> {
    fn term(&self, term: &Term) -> String {
        let both = |operator, a, b| format!("({operator} {} {})", self.term(a), self.term(b));
        match &*term.node {
            Node::Constant(value) => number(value),
            Node::Variable(index) => self.0.variables[*index].name.clone(),
            Node::Sum(parts) => joined(
                "+",
                "0",
                parts.iter().map(|(coefficient, part)| self.part(coefficient, part)),
            ),
            Node::Product(a, b) => both("*", a, b),
            Node::Quotient(a, b) => both("div", a, b),
            Node::Remainder(a, b) => both("mod", a, b),
            Node::Choice(branches, otherwise) => {
                let open = branches.iter().map(|(claim, term)| {
                    format!("(ite {} {} ", self.claim(claim), self.term(term))
                });
                open.collect::<String>() + &self.term(otherwise) + &")".repeat(branches.len())
            }
        }
    }

    fn part(&self, coefficient: &BigInt, term: &Term) -> String {
        match (coefficient.abs().is_one(), coefficient.is_negative()) {
            (true, false) => self.term(term),
            (true, true) => format!("(- {})", self.term(term)),
            _ => format!("(* {} {})", number(coefficient), self.term(term)),
        }
    }

    fn claim(&self, claim: &Claim) -> String {
        match claim {
            Claim::Compare(left, comparison, right) => {
                let operator = operator(*comparison, "distinct");
                format!("({operator} {} {})", self.term(left), self.term(right))
            }
            Claim::All(claims) => joined("and", "true", claims.iter().map(|one| self.claim(one))),
            Claim::Any(claims) => joined("or", "false", claims.iter().map(|one| self.claim(one))),
            Claim::Not(claim) => format!("(not {})", self.claim(claim)),
        }
    }
}
