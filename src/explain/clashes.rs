//! What is plainly wrong with a player's entries, as far as they go. It takes no reasoning and no
//! solver, so it gives nothing away.

use itertools::Itertools;

use super::Site;
use super::board::Var;
use super::facts::{Column, Facts, Operation, Scope};
use super::techniques::reduced::Reduced;
use super::values::Values;
use super::voice::{Names, all, sentence};
use crate::error::Result;
use crate::puzzle::{Puzzle, holds};
use crate::runtime::Watch;

/// A carry or a borrow that a player can write down.
#[derive(Clone, Debug)]
pub(crate) struct Carry {
    pub name: String,
    /// What a sentence calls it.
    pub label: String,
    /// Going only by the number of words that are added.
    pub values: Vec<i64>,
    /// The column that it goes into, or that lends it.
    pub into: Site,
}

pub(crate) struct Conflict {
    pub text: String,
    /// The letters and blanks that break a rule.
    pub names: Vec<String>,
    /// The arithmetic that is false.
    pub site: Option<Site>,
}

/// Holds entries against the rules and the facts. An entry is a name with its value.
pub(crate) struct Referee {
    facts: Facts,
}

impl Referee {
    /// Fails if the puzzle is past a limit of what is explained.
    pub fn of(puzzle: &Puzzle) -> Result<Referee> {
        Ok(Referee { facts: Facts::of(puzzle)? })
    }

    fn names(&self) -> Names<'_> {
        Names::of(&self.facts)
    }

    /// The columns that hold however the puzzle is read.
    fn columns(&self) -> impl Iterator<Item = (usize, &Column)> {
        let columns = self.facts.columns.iter().enumerate();
        columns.filter(|(_, column)| self.facts.statements[column.statement].reading.is_none())
    }

    /// What a sentence calls each letter and blank, in the puzzle's own order.
    pub fn labels(&self) -> Vec<String> {
        let names = self.names();
        let label =
            |var| if names.is_box(var) { names.noun(var) } else { names.symbol(var).into() };
        self.in_own_order().map(label).collect()
    }

    fn in_own_order(&self) -> impl Iterator<Item = Var> {
        (0..self.facts.old_index.len()).sorted_by_key(|&var| self.facts.old_index[var])
    }

    pub fn carries(&self) -> Vec<Carry> {
        let names = self.names();
        let carries = self.columns().filter_map(|(_, column)| {
            let var = column.carry_in?;
            Some(Carry {
                name: names.keys[var].clone(),
                label: names.noun(var),
                values: self.facts.variables[var].start.iter().collect(),
                into: self.facts.column_site(column),
            })
        });
        carries.collect()
    }

    pub fn conflicts(&self, entries: &[(&str, i64)], watch: &Watch) -> Result<Vec<Conflict>> {
        let names = self.names();
        let mut left = self.entered(entries, &names);
        let mut conflicts = self.broken_rules(&left, &names);
        let mut false_statements = Vec::new();
        let falsehood =
            |text, site| Conflict { text: sentence(text), names: Vec::new(), site: Some(site) };
        for (index, column) in self.columns() {
            if !self.narrow_carries(index, &mut left) {
                let what = match column.operation {
                    Operation::Add => "adding",
                    Operation::Subtract => "subtracting",
                    Operation::Multiply => "multiplying",
                };
                let site = self.facts.column_site(column);
                conflicts.push(falsehood(
                    format!("the {what} is wrong in {}", names.place(column)),
                    site,
                ));
                false_statements.push(column.statement);
            }
        }
        let digits = left.iter().map(|values| values.least() as u8).collect_vec();
        for whole in self.facts.wholes.iter().filter(|whole| whole.scope == Scope::All) {
            let statement = whole.statement;
            if self.facts.statements[statement].reading.is_none()
                && !false_statements.contains(&statement)
                && whole.vars.iter().all(|&var| left[var].is_single())
                && !holds(&whole.relation, self.facts.model.base, &digits, watch)?
            {
                let title = names.title(statement).unwrap_or("the equation");
                let site = self.facts.site(statement, Vec::new());
                conflicts
                    .push(falsehood(format!("With these digits, {title} does not hold"), site));
            }
        }
        Ok(conflicts)
    }

    /// The carries that the entries fix.
    pub fn carried(&self, entries: &[(&str, i64)]) -> Vec<(String, i64)> {
        let names = self.names();
        let mut left = self.entered(entries, &names);
        for (index, _) in self.columns() {
            self.narrow_carries(index, &mut left);
        }
        let carries = names.keys.into_iter().zip(left).skip(self.facts.old_index.len());
        carries.filter_map(|(name, values)| Some((name, values.single()?))).collect()
    }

    /// For each variable, its entry, or else every value.
    fn entered(&self, entries: &[(&str, i64)], names: &Names) -> Vec<Values> {
        let entry = |key: &String| entries.iter().find(|(name, _)| name == key);
        let variables = self.facts.variables.iter().zip(&names.keys);
        variables
            .map(|(own, key)| entry(key).map_or(own.start, |&(_, value)| Values::only(value)))
            .collect()
    }

    fn broken_rules(&self, left: &[Values], names: &Names) -> Vec<Conflict> {
        let board = self.facts.board();
        let filled = self.in_own_order().filter(|&var| left[var].is_single()).collect_vec();
        let breach = |vars: &[Var], text: String| Conflict {
            text: sentence(text),
            names: vars.iter().map(|&var| names.keys[var].clone()).collect(),
            site: None,
        };
        let mut conflicts = Vec::new();
        for digit in 0..self.facts.base {
            let holders = filled.iter().copied().filter(|&var| left[var].has(digit)).collect_vec();
            let has_rival = |&var: &Var| holders.iter().any(|&other| board.must_differ(var, other));
            let rivals = holders.iter().copied().filter(has_rival).collect_vec();
            if !rivals.is_empty() {
                let nouns = all(rivals.iter().map(|&var| names.noun(var)));
                conflicts.push(breach(&rivals, format!("{nouns} cannot share the digit {digit}")));
            }
            for &var in &holders {
                let unknown = &self.facts.model.unknowns[var];
                let reason = match digit {
                    0 if unknown.leads > 0 => "no number starts with 0",
                    _ if unknown.allowed >> digit & 1 == 0 => "the rules do not allow it",
                    _ => continue,
                };
                let noun = names.noun(var);
                conflicts
                    .push(breach(&[var], format!("{noun} cannot be {digit}, because {reason}")));
            }
        }
        conflicts
    }

    /// If all the column's digits are known, keeps the carries that fit it. False if none do.
    fn narrow_carries(&self, index: usize, left: &mut [Values]) -> bool {
        let reduced = Reduced::of(index, &self.facts, &self.facts.board());
        let column = reduced.column;
        if reduced.letters().any(|var| !left[var].is_single()) {
            return true;
        }
        let digit = |var: Var| left[var].least();
        let carries = |carry: Option<Var>| carry.map_or(Values::only(0), |var| left[var]);
        let ways = carries(column.carry_in).iter().filter_map(|carry_in| {
            let (last, out) = reduced.split(reduced.total(digit, carry_in));
            let fits = column.is_open_ended || carries(column.carry_out).has(out);
            (fits && last == reduced.result.map_or(reduced.digit, digit)).then_some((carry_in, out))
        });
        let ways = ways.collect_vec();
        if ways.is_empty() {
            return false;
        }
        if let Some(var) = column.carry_in {
            left[var] = ways.iter().map(|way| way.0).collect();
        }
        if let Some(var) = column.carry_out {
            left[var] = ways.iter().map(|way| way.1).collect();
        }
        true
    }
}
