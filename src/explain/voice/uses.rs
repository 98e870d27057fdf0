//! The facts that a step rests on, written for programs, and where they are in the puzzle.
//!
//! Here carries and boxes go by their keys. `docs/explaining.md` gives the grammar.

use itertools::Itertools;

use super::Voice;
use super::words::signed;
use crate::explain::board::{Link, Var};
use crate::explain::deduction::Cite;
use crate::explain::facts::print::Printer;
use crate::explain::facts::{Column, Operation, Scope, Whole, as_multiple};
use crate::explain::techniques::Reason;
use crate::explain::{Rule, Site};
use crate::puzzle::Cell;

impl Voice<'_> {
    fn key(&self, var: Var) -> &str {
        &self.names.keys[var]
    }

    pub(super) fn uses(&self) -> Vec<String> {
        let narrowings = &self.deduction.narrowings;
        let keys = || narrowings.iter().map(|one| self.key(one.var)).join(", ");
        let base = self.facts.base;
        let only = match (&self.deduction.reason, self.deduction.rule) {
            (Reason::Rules, Rule::Given) => narrowings
                .iter()
                .map(|one| format!("{} = {}", self.key(one.var), one.values.least()))
                .join(" and "),
            (Reason::Rules, Rule::Allowed) => {
                format!("{} in {{{}}}", keys(), narrowings[0].values.iter().join(", "))
            }
            (Reason::Rules, _) => format!("{} ≠ 0", keys()),
            (Reason::CarryLimit, _) => {
                let digit = as_multiple(&self.whole(0).relation).map(|(_, digit, _)| digit);
                let digit = self.names.keyed_word(digit.as_slice());
                let limit = |var| format!("{base}×{} ≤ {}×{digit}", self.key(var), base - 1);
                narrowings.iter().map(|one| limit(one.var)).join(" and ")
            }
            (Reason::Nines(nines), _) => {
                let mut terms = Vec::new();
                self.facts.statements[nines.statement].relation.as_sum(|sign, word| {
                    terms.extend(word.iter().map(|&cell| (sign, self.names.keyed_word(&[cell]))));
                });
                format!("({}) mod {} = 0", signed(terms), base - 1)
            }
            _ => return self.deduction.cites.iter().map(|cite| self.fact(cite)).collect(),
        };
        vec![only]
    }

    fn fact(&self, cite: &Cite) -> String {
        match *cite {
            Cite::Column(index) => self.column_fact(&self.facts.columns[index]),
            Cite::Whole(index) => self.whole_fact(&self.facts.wholes[index]),
            Cite::Link(ref link) => self.link_fact(link),
        }
    }

    /// Such as `N + R + c1 = E + 10×c2`. A subtraction is written as the addition that checks it.
    fn column_fact(&self, column: &Column) -> String {
        let key = |cell: Cell| self.names.keyed_word(&[cell]);
        let cells = column.terms.iter().copied().chain([(-1, column.result)]);
        let side = |sign: i64| cells.clone().filter(move |own| own.0 == sign).map(|own| key(own.1));
        let mut added = side(column.direction()).collect_vec();
        let mut totals = side(-column.direction()).collect_vec();
        if column.operation == Operation::Multiply && !added.is_empty() {
            added = vec![added.join(" × ")];
        }
        if column.is_open_ended {
            return format!("{} ends in {}", added[0], totals[0]);
        }
        added.extend(column.carry_in.map(|var| self.key(var).into()));
        totals.extend(column.carry_out.map(|var| format!("{}×{}", self.facts.base, self.key(var))));
        let sum = |terms: Vec<String>| signed(terms.into_iter().map(|term| (1, term)));
        format!("{} = {}", sum(added), sum(totals))
    }

    fn whole_fact(&self, whole: &Whole) -> String {
        let word = |word: &[Cell]| self.names.keyed_word(word);
        let printer = Printer(&word);
        if whole.scope == Scope::Quotient {
            return printer.relation(&self.facts.statements[whole.statement].relation);
        }
        let Scope::Ending(places) = whole.scope else { return printer.relation(&whole.relation) };
        let [left, right] =
            [&whole.relation.left, &whole.relation.right].map(|side| printer.expr(side));
        match whole.total() {
            // Outside base ten a known word is written in base ten, which hides its length.
            Some(total) if total.len() == places && (places == 1 || self.facts.base == 10) => {
                format!("{left} ends in {right}")
            }
            _ if places == 1 => format!("{left} and {right} end in the same digit"),
            _ => format!("{left} and {right} end in the same {places} digits"),
        }
    }

    pub(super) fn link_fact(&self, link: &Link) -> String {
        match *link {
            Link::Gap { high, low, by } => format!("{} = {} + {by}", self.key(high), self.key(low)),
            Link::Total { ref vars, sum } => {
                format!("{} = {sum}", vars.iter().map(|&var| self.key(var)).join(" + "))
            }
            Link::Less { low, high } => format!("{} < {}", self.key(low), self.key(high)),
        }
    }

    pub(super) fn sites(&self) -> Vec<Site> {
        let facts = self.facts;
        let sites = self.deduction.cites.iter().filter_map(|cite| match *cite {
            Cite::Column(index) => Some(facts.column_site(&facts.columns[index])),
            Cite::Whole(index) => {
                let whole = &facts.wholes[index];
                Some(facts.site(whole.statement, (1..=whole.ending().unwrap_or(0)).collect()))
            }
            Cite::Link(_) => None,
        });
        let whole_sum = match &self.deduction.reason {
            Reason::Nines(nines) => Some(facts.site(nines.statement, Vec::new())),
            _ => None,
        };
        sites
            .chain(whole_sum)
            .filter(|site| site.equation.is_some() || !site.rows.is_empty())
            .collect()
    }
}
