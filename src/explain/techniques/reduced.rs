//! A column with what is known filled in, which is what the techniques for columns look at.
//!
//! With D = 5, the column `D + G + carry` over `R` has the part `G`, the constant 5 and the result `R`.

use crate::explain::board::{Board, Link, Var};
use crate::explain::deduction::{Cite, Deduction};
use crate::explain::facts::{Column, Facts, Operation, digit_of, var_of};
use crate::explain::techniques::Reason;
use crate::explain::{Grade, Rule};
use crate::puzzle::Cell;

/// It says that `parts + pair + constant + direction × carry in` equals
/// `result + direction × base × carry out`.
#[derive(Clone)]
pub(in crate::explain) struct Reduced<'a> {
    pub index: usize,
    pub column: &'a Column,
    pub base: i64,
    /// The open letters above the line, each with how often it counts, in the order of the variables.
    pub parts: Vec<(Var, i64)>,
    /// Two open letters that are multiplied, or one twice.
    pub pair: Option<[Var; 2]>,
    pub constant: i64,
    /// The open letter below the line. If there is none, the result is `digit`.
    pub result: Option<Var>,
    pub digit: i64,
    pub direction: i64,
    /// An open letter that stood above the line and below it, and so has dropped out.
    pub unchanged: Option<Var>,
    /// The letters of a link have dropped out.
    pub is_linked: bool,
}

impl<'a> Reduced<'a> {
    pub fn of(index: usize, facts: &'a Facts, board: &Board) -> Reduced<'a> {
        let column = &facts.columns[index];
        let known = |cell| digit_of(cell, board);
        let mut reduced = Reduced {
            index,
            column,
            base: facts.base,
            parts: Vec::new(),
            pair: None,
            constant: 0,
            result: var_of(&column.result).filter(|&var| board.is_open(var)),
            digit: known(column.result).unwrap_or(0),
            direction: column.direction(),
            unchanged: None,
            is_linked: false,
        };
        if let (Operation::Multiply, &[(_, a), (_, b)]) = (column.operation, &column.terms[..]) {
            match (known(a), known(b)) {
                (Some(times), _) => reduced.add(b, times, board),
                (_, Some(times)) => reduced.add(a, times, board),
                _ => reduced.pair = var_of(&a).zip(var_of(&b)).map(|(a, b)| [a.min(b), a.max(b)]),
            }
        } else {
            column.terms.iter().for_each(|&(sign, cell)| reduced.add(cell, sign, board));
        }
        let most_times = if column.operation == Operation::Multiply { 1 } else { i64::MAX };
        if let Some(var) =
            reduced.result.filter(|&var| (1..=most_times).contains(&reduced.times(var)))
        {
            reduced.unchanged = Some(var);
            reduced.cancel_result(var, 1, 0);
        }
        reduced
    }

    fn add(&mut self, cell: Cell, times: i64, board: &Board) {
        match (digit_of(cell, board), var_of(&cell)) {
            (Some(digit), _) => self.constant += times * digit,
            (None, Some(var)) => self.add_part(var, times),
            (None, None) => {}
        }
    }

    fn add_part(&mut self, var: Var, times: i64) {
        match self.parts.binary_search_by_key(&var, |&(own, _)| own) {
            Ok(at) if self.parts[at].1 == -times => _ = self.parts.remove(at),
            Ok(at) => self.parts[at].1 += times,
            Err(at) if times != 0 => self.parts.insert(at, (var, times)),
            Err(_) => {}
        }
    }

    /// How often a letter counts above the line.
    pub fn times(&self, var: Var) -> i64 {
        self.parts.iter().find(|&&(own, _)| own == var).map_or(0, |&(_, times)| times)
    }

    /// Uses that `times × var` is `excess` more than the result. What is left must end in 0, and
    /// if it is all taken away, it is easier to think of it as added up.
    fn cancel_result(&mut self, var: Var, times: i64, excess: i64) {
        self.add_part(var, -times);
        self.constant += excess;
        self.result = None;
        if self.direction < 0 {
            self.parts.iter_mut().for_each(|(_, times)| *times = -*times);
            self.constant = -self.constant;
            self.direction = 1;
        }
    }

    /// The same column without the letters of `link`, if they drop out together.
    pub fn through(&self, link: &Link) -> Option<Reduced<'a>> {
        let is_result = |var| self.result == Some(var) && self.times(var) == 0;
        let (equation, value) = link.equation()?;
        let own = |var| if is_result(var) { -1 } else { self.times(var) };
        let scale = own(equation[0].0) * equation[0].1;
        if scale == 0 || equation.iter().any(|&(var, sign)| own(var) != scale * sign) {
            return None;
        }
        let mut reduced = Reduced { is_linked: true, ..self.clone() };
        let above = equation.iter().filter(|&&(var, _)| !is_result(var));
        above.for_each(|&(var, sign)| reduced.add_part(var, -scale * sign));
        match equation.iter().find(|&&(var, _)| is_result(var)) {
            Some(&(var, _)) => reduced.cancel_result(var, 0, scale * value),
            None => reduced.constant += scale * value,
        }
        Some(reduced)
    }

    /// The open letters, each once.
    pub fn letters(&self) -> impl Iterator<Item = Var> {
        let pair = self.pair.iter().flat_map(|&[a, b]| [Some(a), Some(b).filter(|&b| b != a)]);
        let above = self.parts.iter().map(|&(var, _)| var).chain(pair.flatten());
        above.chain(self.result.filter(|&var| !self.is_above(var)))
    }

    pub fn is_above(&self, var: Var) -> bool {
        self.times(var) != 0 || self.pair.is_some_and(|pair| pair.contains(&var))
    }

    /// Whether the open letter below the line is above it too.
    pub fn is_tangled(&self) -> bool {
        self.result.is_some_and(|var| self.is_above(var))
    }

    /// The `total`, where `value` gives the carry in too.
    pub fn total_with(&self, value: impl Fn(Var) -> i64) -> i64 {
        self.total(&value, self.column.carry_in.map_or(0, &value))
    }

    /// What the column comes to, before anything is carried out or borrowed.
    pub fn total(&self, digit: impl Fn(Var) -> i64, carry_in: i64) -> i64 {
        let parts: i64 = self.parts.iter().map(|&(var, times)| times * digit(var)).sum();
        let pair = self.pair.map_or(0, |[a, b]| digit(a) * digit(b));
        parts + pair + self.constant + self.direction * carry_in
    }

    /// The digit that a total leaves below the line, and what it carries out or borrows.
    pub fn split(&self, total: i64) -> (i64, i64) {
        (total.rem_euclid(self.base), self.direction * total.div_euclid(self.base))
    }

    /// The letters with the result among them, so that they and `excess` make a multiple of the base.
    /// `None` if letters are multiplied, or the result is above the line too.
    pub fn linear(&self) -> Option<Vec<(Var, i64)>> {
        let is_linear = self.pair.is_none() && !self.is_tangled();
        let result = self.result.map(|var| (var, -1));
        is_linear.then(|| self.parts.iter().copied().chain(result).collect())
    }

    /// What is known above the line, less what is known below it.
    pub fn excess(&self, carry_in: i64) -> i64 {
        self.constant + self.direction * carry_in - self.digit
    }

    /// A deduction that rests on this column and on what is settled in it.
    pub fn deduction(&self, rule: Rule, grade: Grade, reason: Reason, board: &Board) -> Deduction {
        let cite = Cite::Column(self.index);
        Deduction::new(rule, grade, reason).citing(cite, &self.column.vars, board)
    }
}
