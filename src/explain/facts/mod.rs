//! What a puzzle says, cut into facts that a step can cite: columns, and whole equations.

mod columns;
mod decimals;
mod numbering;
pub(super) mod print;
mod restating;
mod wholes;

use itertools::Itertools;

use super::Site;
use super::board::{Board, Narrowing, Var, VarKind, Variable};
use super::values::Values;
use crate::error::Result;
use crate::limits;
use crate::puzzle::worked::Origin;
use crate::puzzle::{Cell, Expr, Model, Puzzle, Relation, all_digits};
pub(super) use columns::{Column, Operation};
pub(super) use wholes::{Scope, Whole, as_division, as_multiple};

/// One relation of the puzzle, in the form in which a person reasons about it.
pub(super) struct Statement {
    pub relation: Relation,
    /// Its number among those that are written out, from 1.
    pub equation: Option<usize>,
    /// The only reading of the puzzle in which it holds.
    pub reading: Option<i64>,
    /// In a subtraction of a working, how many of its last columns only bring a digit down.
    pub brought_down: usize,
    /// How many of its last columns stood after a decimal point, which has been left out.
    pub decimals: usize,
    /// How many columns it is cut into.
    pub width: usize,
}

impl Statement {
    /// Whether it only adds and subtracts words.
    pub fn is_sum(&self) -> bool {
        self.relation.as_sum(|_, _| ())
    }

    /// Whether it is a sum of single digits, which has no columns to tell apart.
    pub fn is_one_column(&self) -> bool {
        self.width == 1 && self.is_sum()
    }
}

pub(super) struct Facts {
    pub puzzle: Puzzle,
    /// Renumbered, so that an unknown's index is its variable.
    pub model: Model,
    pub base: i64,
    /// For each letter or box, its index in the puzzle's own model.
    pub old_index: Vec<usize>,
    pub variables: Vec<Variable>,
    /// The variable that chooses among the model's cases, if it has any.
    pub reading: Option<Var>,
    pub statements: Vec<Statement>,
    pub columns: Vec<Column>,
    pub wholes: Vec<Whole>,
    /// The expressions whose values the puzzle asks for.
    pub asked: Vec<Expr>,
}

impl Facts {
    /// Fails if the puzzle is past a limit of what is explained.
    pub fn of(puzzle: &Puzzle) -> Result<Facts> {
        let mut symbols = 0;
        for relation in numbering::all_relations(puzzle.model()) {
            relation.left.each_word(&mut |word| symbols += word.len());
            relation.right.each_word(&mut |word| symbols += word.len());
        }
        limits::EXPLAINED_SYMBOLS.check(symbols)?;
        limits::EXPLAINED_READINGS.check(puzzle.model().cases.len())?;

        let numbering::Renumbered { model, old_index, new_index } =
            numbering::renumber(puzzle.model());
        let mut asked = puzzle.asked().iter().map(|one| one.expr.clone()).collect_vec();
        asked.iter_mut().for_each(|expr| numbering::rename(expr, &new_index));
        let mut facts = Facts {
            puzzle: puzzle.clone(),
            base: model.base.into(),
            old_index,
            variables: digit_variables(&model),
            reading: None,
            statements: statements(&model),
            columns: Vec::new(),
            wholes: Vec::new(),
            asked,
            model,
        };
        // Saved games name the carries of sums by number, so those of products come after them all.
        let indices = 0..facts.statements.len();
        let others = indices.filter(|&index| !facts.add_sum(index)).collect_vec();
        for index in others {
            facts.add_product(index);
            facts.add_wholes(index);
        }
        if let Some(last) = facts.model.cases.len().checked_sub(1) {
            facts.reading =
                Some(facts.add_variable(VarKind::Reading, Values::between(0, last as i64)));
        }
        Ok(facts)
    }

    pub fn board(&self) -> Board<'_> {
        Board::new(&self.variables, self.old_index.len())
    }

    fn add_variable(&mut self, kind: VarKind, start: Values) -> Var {
        self.variables.push(Variable { kind, key: None, start });
        self.variables.len() - 1
    }

    /// The digit for an unknown of the puzzle's own model.
    pub fn guess(&self, unknown: usize, digit: u8) -> Narrowing {
        let var = self.old_index.iter().position(|&old| old == unknown);
        Narrowing::to(var.expect("each unknown has a variable"), digit.into())
    }

    /// Digits by variable, in the order of the puzzle's own unknowns.
    pub fn in_own_order(&self, by_var: &[u8]) -> Vec<u8> {
        let pairs = self.old_index.iter().zip(by_var).sorted();
        pairs.map(|(_, &digit)| digit).collect()
    }

    /// Whether a statement is known to hold: it belongs to no reading, or to the one that is settled.
    pub fn is_in_force(&self, statement: usize, board: &Board) -> bool {
        let own = self.statements[statement].reading;
        own.is_none() || own == self.reading.and_then(|var| board.value(var))
    }

    /// The variable that chooses the reading, while that is still open.
    pub fn open_reading(&self, board: &Board) -> Option<Var> {
        self.reading.filter(|&var| board.is_open(var))
    }

    /// What JSON and saved games call each variable: `M`, `?₁` for a box, and `c4` for a carry.
    pub fn keys(&self) -> Vec<String> {
        let names = self.puzzle.model().names();
        let is_free = |prefix: &&str| names.iter().all(|name| name != prefix);
        let prefix = ["c", "k", "q", "z"].into_iter().find(is_free).unwrap_or("#");
        let digits = self.old_index.iter().map(|&old| names[old].clone());
        let carries = (1..).map(|number| format!("{prefix}{number}"));
        digits.chain(carries).take(self.variables.len()).collect()
    }

    pub fn column_site(&self, column: &Column) -> Site {
        self.site(column.statement, vec![column.place + 1])
    }

    /// Where a statement is in the puzzle. `columns` count from 1, and none means all of it.
    pub fn site(&self, statement: usize, columns: Vec<usize>) -> Site {
        let Statement { relation, equation, .. } = &self.statements[statement];
        let rows = match relation.origin {
            Origin::Stated | Origin::Goal | Origin::MissingStep | Origin::Padding => Vec::new(),
            Origin::Multiple { row } | Origin::RootStep { row } => vec![row + 1],
            Origin::Total { rows } => (1..=rows).collect(),
            Origin::Subtraction { row, is_result_written } => {
                (row.max(1)..=row + 1 + usize::from(is_result_written)).collect()
            }
            Origin::Remainder { row } => row.iter().map(|row| row + 1).collect(),
        };
        let origin = Some(relation.origin).filter(|_| !rows.is_empty());
        Site { equation: *equation, rows, columns, origin }
    }
}

fn digit_variables(model: &Model) -> Vec<Variable> {
    let start = Values::of_digits(all_digits(model.base));
    let variables = model.unknowns.iter().map(|unknown| {
        let blank = VarKind::Blank { avoids_letters: model.blanks_differ };
        Variable {
            kind: unknown.letter.map_or(blank, |_| VarKind::Letter),
            key: unknown.key,
            start,
        }
    });
    variables.collect()
}

fn statements(model: &Model) -> Vec<Statement> {
    let common = model.relations.iter().map(|relation| (None, relation));
    let cases = (0..).zip(&model.cases);
    let in_cases =
        cases.flat_map(|(reading, case)| case.iter().map(move |one| (Some(reading), one)));
    let mut statements = Vec::new();
    let mut stated = 0;
    for (reading, relation) in common.chain(in_cases) {
        let is_stated = relation.origin == Origin::Stated && reading.is_none();
        stated += usize::from(is_stated);
        let equation = is_stated.then_some(stated);
        let brought_down = restating::brought_down(relation, model).unwrap_or(0);
        let scaled = decimals::without_points(relation, model.base);
        let (relation, decimals) =
            scaled.as_ref().map_or((relation, 0), |(own, places)| (own, *places));
        for relation in restating::restated(relation, model) {
            statements.push(Statement {
                relation,
                equation,
                reading,
                brought_down,
                decimals,
                width: 0,
            });
        }
    }
    statements
}

pub(super) fn var_of(cell: &Cell) -> Option<Var> {
    cell.unknown().map(Var::from)
}

/// A cell's digit, if it is printed or settled.
pub(super) fn digit_of(cell: Cell, board: &Board) -> Option<i64> {
    match cell {
        Cell::Digit(digit) => Some(digit.into()),
        Cell::Unknown(index) => board.value(index.into()),
    }
}

/// The letters and boxes of some expressions, each once, in the order of the variables.
pub(super) fn vars_of(exprs: &[&Expr]) -> Vec<Var> {
    let mut vars = Vec::new();
    for expr in exprs {
        expr.each_word(&mut |word| vars.extend(word.iter().filter_map(var_of)));
    }
    vars.sort_unstable();
    vars.dedup();
    vars
}
