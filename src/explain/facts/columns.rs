//! Cuts a sum, a subtraction or a product by one digit into columns, with a carry between each
//! and the next.

use itertools::Itertools;

use super::{Facts, as_multiple, var_of};
use crate::explain::board::{Board, Touched, Var, VarKind};
use crate::explain::values::Values;
use crate::puzzle::worked::Origin;
use crate::puzzle::{Cell, Expr, Relation, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::explain) enum Operation {
    Add,
    Subtract,
    Multiply,
}

/// One column, as it is printed. It says that
///
/// ```text
/// terms + carry in = result + base × carry out       in a sum or a product
/// terms - carry in = result - base × carry out       in a subtraction, whose carries are borrows
/// ```
#[derive(Clone, Debug)]
pub(in crate::explain) struct Column {
    pub statement: usize,
    /// From 0 on the right.
    pub place: usize,
    pub operation: Operation,
    /// What is above the line, with its sign. In a product it is the two digits that are multiplied.
    pub terms: Vec<(i64, Cell)>,
    /// What is below the line. Where nothing is, it is 0.
    pub result: Cell,
    pub carry_in: Option<Var>,
    pub carry_out: Option<Var>,
    /// It is the ones column of a longer product, so anything may be carried out of it.
    pub is_open_ended: bool,
    /// Its letters, boxes and carries, in the order of the variables.
    pub vars: Vec<Var>,
    pub touched: Touched,
}

impl Column {
    /// 1 if a carry is added, and -1 if it is taken away.
    pub fn direction(&self) -> i64 {
        if self.operation == Operation::Subtract { -1 } else { 1 }
    }

    pub fn carries_in(&self, board: &Board) -> Values {
        self.carry_in.map_or(Values::only(0), |var| board.left(var))
    }

    /// The carry in, if it is not settled yet.
    pub fn open_in(&self, board: &Board) -> Option<Var> {
        self.carry_in.filter(|&var| board.is_open(var))
    }

    pub fn open_out(&self, board: &Board) -> Option<Var> {
        self.carry_out.filter(|&var| board.is_open(var))
    }

    pub fn known_in(&self, board: &Board) -> Option<i64> {
        self.carry_in.map_or(Some(0), |var| board.value(var))
    }

    pub fn known_out(&self, board: &Board) -> Option<i64> {
        self.carry_out.map_or(Some(0), |var| board.value(var)).filter(|_| !self.is_open_ended)
    }
}

/// An equation of added and subtracted words, with one word alone below the line.
struct SignedWords {
    terms: Vec<(i64, Word)>,
    total: Word,
    /// -1 if more words are taken away than added, counting the total, so that it borrows.
    direction: i64,
}

impl SignedWords {
    fn of(relation: &Relation) -> Option<SignedWords> {
        let mut words = Vec::new();
        if !relation.as_sum(|sign, word| words.push((sign, word.clone()))) {
            return None;
        }
        let larger_side = if words.iter().map(|(sign, _)| sign).sum::<i64>() < 0 { -1 } else { 1 };
        let (total_sign, total) = match (&relation.left, &relation.right) {
            (Expr::Word(_), Expr::Sum(_)) => words.remove(0),
            _ => words.remove(words.iter().rposition(|&(sign, _)| sign < 0)?),
        };
        words.iter_mut().for_each(|(sign, _)| *sign *= -total_sign);
        Some(SignedWords { terms: words, total, direction: larger_side * -total_sign })
    }

    fn terms_at(&self, place: usize) -> impl Iterator<Item = (i64, Cell)> {
        self.terms.iter().filter_map(move |(sign, word)| Some((*sign, at(word, place)?)))
    }

    /// What each column but the last can carry, going only by how many digits it has.
    /// `None` if there are so many words that a carry is out of range.
    fn carries(&self, base: i64) -> Option<Vec<Values>> {
        let lengths = self.terms.iter().map(|(_, word)| word.len());
        let width = lengths.fold(self.total.len(), usize::max);
        let mut carries = Vec::new();
        let (mut least, mut most) = (0, 0);
        for place in 0..width.saturating_sub(1) {
            let mut cells = self.terms_at(place).collect_vec();
            cells.extend(at(&self.total, place).map(|cell| (-1, cell)));
            let count = |side: i64| {
                let is_on_side = |&&(sign, cell): &&(i64, Cell)| sign == side && cell != ZERO;
                cells.iter().filter(is_on_side).count() as i64
            };
            // Both divisions round towards 0, as they should.
            most = (most + (base - 1) * count(self.direction)) / base;
            least = (least - (base - 1) * count(-self.direction)) / base;
            if least < Values::LOWEST || most > Values::HIGHEST {
                return None;
            }
            carries.push(Values::between(least, most));
        }
        Some(carries)
    }
}

const ZERO: Cell = Cell::Digit(0);

fn at(word: &[Cell], place: usize) -> Option<Cell> {
    word.iter().rev().nth(place).copied()
}

impl Facts {
    /// False if the statement is no sum that can be cut into columns.
    pub(super) fn add_sum(&mut self, statement: usize) -> bool {
        let Some(sum) = SignedWords::of(&self.statements[statement].relation) else { return false };
        let Some(carries) = sum.carries(self.base) else { return false };
        let operation = if sum.direction < 0 { Operation::Subtract } else { Operation::Add };
        // The rows of a working are padded with zeros that are not on the page.
        let own = &self.statements[statement];
        let is_total = matches!(own.relation.origin, Origin::Total { .. });
        let brought_down = own.brought_down;
        let terms = |place| {
            let is_padding = |&(sign, cell): &(i64, Cell)| {
                cell == ZERO && (is_total || (sign < 0 && place < brought_down))
            };
            sum.terms_at(place).filter(|term| !is_padding(term)).collect()
        };
        self.add_columns(statement, operation, &sum.total, &carries, terms);
        true
    }

    /// Of a product by one digit it adds every column, and of other products the ones column.
    pub(super) fn add_product(&mut self, statement: usize) {
        let relation = self.statements[statement].relation.clone();
        if let Some((operand, digit, total)) = as_multiple(&relation) {
            let most = if let Cell::Digit(digit) = digit { digit.into() } else { self.base - 1 };
            let carry =
                |place| Values::between(0, if place < operand.len() { most - 1 } else { 0 });
            let carries = (0..operand.len().max(total.len()) - 1).map(carry).collect_vec();
            let terms =
                |place| at(operand, place).map_or(Vec::new(), |cell| vec![(1, cell), (1, digit)]);
            self.add_columns(statement, Operation::Multiply, total, &carries, terms);
        } else if let Some((factors, total)) = last_digits(&relation) {
            let terms = |_| factors.map(|cell| (1, cell)).to_vec();
            self.add_columns(statement, Operation::Multiply, total, &[], terms);
            self.columns.last_mut().expect("a product has a column").is_open_ended = true;
        }
    }

    fn add_columns(
        &mut self,
        statement: usize,
        operation: Operation,
        total: &[Cell],
        carries: &[Values],
        terms_at: impl Fn(usize) -> Vec<(i64, Cell)>,
    ) {
        self.statements[statement].width = carries.len() + 1;
        let mut carry_in = None;
        for place in 0..=carries.len() {
            let range = carries.get(place).filter(|range| range.len() > 1);
            let carry_out = range.map(|&range| self.add_variable(VarKind::Carry, range));
            let terms = terms_at(place);
            let result = at(total, place).unwrap_or(ZERO);
            let is_copy = terms == [(1, result)] || (terms.is_empty() && result == ZERO);
            if !is_copy || carry_in.is_some() || carry_out.is_some() {
                let cells = terms.iter().map(|(_, cell)| cell).chain([&result]);
                let vars = cells.filter_map(var_of).chain(carry_in).chain(carry_out);
                let vars = vars.sorted_unstable().dedup().collect_vec();
                self.columns.push(Column {
                    statement,
                    place,
                    operation,
                    terms,
                    result,
                    carry_in,
                    carry_out,
                    is_open_ended: false,
                    touched: Touched::of(vars.iter().copied()),
                    vars,
                });
            }
            carry_in = carry_out;
        }
    }
}

/// The two digits whose product gives the last digit of an equation's total, and that total.
fn last_digits(relation: &Relation) -> Option<([Cell; 2], &Word)> {
    let (factors, total) = super::wholes::as_product(relation)?;
    match factors {
        [Expr::Word(a), Expr::Word(b)] => Some(([*a.last()?, *b.last()?], total)),
        // A step of a square root subtracts (20 × the root so far + d) × d.
        [Expr::Sum(terms), Expr::Word(digit)]
            if terms.len() == 2 && matches!(relation.origin, Origin::RootStep { .. }) =>
        {
            Some(([digit[0]; 2], total))
        }
        _ => None,
    }
}
