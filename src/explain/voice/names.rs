//! What a teacher calls things: the tens, the second subtraction, the ones box of the top row.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};

use super::words::{counted, ordinal};
use crate::explain::board::{Var, VarKind};
use crate::explain::facts::print::Printer;
use crate::explain::facts::{Column, Facts, Operation, Statement, var_of, vars_of};
use crate::puzzle::layout::{Layout, RowName};
use crate::puzzle::worked::{self, Origin};
use crate::puzzle::{Cell, Expr, Sign};

const BOX: &str = "□";
/// An equation that is longer than this when written is referred to by its number.
const LONGEST_QUOTED: usize = 32;
/// A number with more digits than this is not written out.
const LONGEST_NUMBER: usize = 30;
const FRACTIONS: [&str; 3] = ["tenths", "hundredths", "thousandths"];
const PLACES: [&str; 9] = [
    "ones",
    "tens",
    "hundreds",
    "thousands",
    "ten thousands",
    "hundred thousands",
    "millions",
    "ten millions",
    "hundred millions",
];

pub(in crate::explain) struct Names<'a> {
    facts: &'a Facts,
    /// What JSON and saved games call each variable. The voice never says these for boxes or carries.
    pub keys: Vec<String>,
    /// What a sentence calls each letter and box.
    nouns: Vec<String>,
    /// What a sentence calls each statement, unless it goes without saying.
    titles: Vec<Option<String>>,
}

impl<'a> Names<'a> {
    pub fn of(facts: &'a Facts) -> Names<'a> {
        let mut names = Names { facts, keys: facts.keys(), nouns: Vec::new(), titles: Vec::new() };
        let has_boxes = (0..facts.old_index.len()).any(|var| names.is_box(var));
        let layouts = if has_boxes { facts.puzzle.layouts() } else { Vec::new() };
        names.titles = facts.statements.iter().map(|one| names.title_of(one)).collect();
        names.nouns = (0..facts.old_index.len()).map(|var| names.noun_of(var, &layouts)).collect();
        names
    }

    pub fn is_box(&self, var: Var) -> bool {
        matches!(self.facts.variables[var].kind, VarKind::Blank { .. })
    }

    /// A letter or box as it stands in arithmetic.
    pub fn symbol(&self, var: Var) -> &str {
        if self.is_box(var) { BOX } else { &self.keys[var] }
    }

    /// A variable as it stands in a sentence.
    pub fn noun(&self, var: Var) -> String {
        match self.carried_out_of(var) {
            Some(column) if column.operation == Operation::Subtract => {
                format!("the borrow for {}", self.place(column))
            }
            Some(column) => format!("the carry into {}", self.place_after(column)),
            None => self.nouns[var].clone(),
        }
    }

    pub fn carried_out_of(&self, var: Var) -> Option<&'a Column> {
        self.facts.columns.iter().find(|column| column.carry_out == Some(var))
    }

    /// A word with the digits that `known` gives. Outside base ten, it is written as a number only
    /// if all of it is known, since the steps write numbers in base ten.
    pub fn word(&self, word: &[Cell], known: &dyn Fn(Var) -> Option<i64>) -> String {
        self.spelt(word, known, &|var| self.symbol(var))
    }

    /// The same, with no digit filled in.
    pub fn printed(&self, word: &[Cell]) -> String {
        self.word(word, &|_| None)
    }

    /// The same, with every unknown under its key.
    pub fn keyed_word(&self, word: &[Cell]) -> String {
        self.spelt(word, &|_| None, &|var| &self.keys[var])
    }

    fn spelt<'s>(
        &'s self,
        word: &[Cell],
        known: &dyn Fn(Var) -> Option<i64>,
        name: &dyn Fn(Var) -> &'s str,
    ) -> String {
        let digit = |cell: &Cell| match *cell {
            Cell::Digit(digit) => Some(digit),
            Cell::Unknown(var) => known(var.into()).map(|digit| digit as u8),
        };
        let base = self.facts.model.base;
        let digits: Option<Vec<u8>> = word.iter().map(digit).collect();
        if let Some(value) =
            digits.filter(|_| base != 10).and_then(|all| BigUint::from_radix_be(&all, base))
        {
            return value.to_string();
        }
        let has_digit = word.iter().any(|cell| digit(cell).is_some() && var_of(cell).is_some());
        let symbol = |cell: &Cell| match (digit(cell), var_of(cell).map(name)) {
            (Some(digit), name) if base == 10 || name.is_none() => digit.to_string(),
            // Beside digits that have been filled in, these letters would read as 0 and 1.
            (_, Some(name @ ("O" | "o" | "I" | "l"))) if has_digit && base == 10 => {
                format!("[{name}]")
            }
            (_, name) => name.unwrap_or_default().to_string(),
        };
        word.iter().map(symbol).collect()
    }

    /// Letters that each count so many times, and a number: `A + A - B + 3`.
    pub fn terms(&self, letters: &[(Var, i64)], constant: i64) -> Vec<(i64, String)> {
        let letters =
            letters.iter().flat_map(|&(var, times)| counted(self.symbol(var).into(), times));
        letters.chain((constant != 0).then(|| (constant, constant.abs().to_string()))).collect()
    }

    /// A number in base ten, and also as the puzzle's base would write it if that differs.
    pub fn number(&self, number: impl Into<BigInt>) -> String {
        let (number, base) = (number.into(), self.facts.model.base);
        let decimal = number.to_string();
        if decimal.len() > LONGEST_NUMBER {
            return format!("a number of {} digits", decimal.len());
        }
        if base == 10 || number < base.into() {
            return decimal;
        }
        let digits = number.to_radix_be(base).1.iter().join(if base > 10 { ":" } else { "" });
        format!("{decimal} ({digits} in base {base})")
    }

    /// `the tens`, or `the tens of the second subtraction`.
    pub fn place(&self, column: &Column) -> String {
        self.place_in(column.statement, column.place)
    }

    /// The place that a column carries into.
    pub fn place_after(&self, column: &Column) -> String {
        self.place_in(column.statement, column.place + 1)
    }

    fn place_in(&self, statement: usize, place: usize) -> String {
        match self.title(statement) {
            Some(title) if self.facts.statements[statement].is_one_column() => title.into(),
            _ => self.short_place(statement, place) + &self.of_title(statement),
        }
    }

    /// `the tens`, where it is plain of what.
    pub fn short_place(&self, statement: usize, place: usize) -> String {
        let own = &self.facts.statements[statement];
        // A product's point is put back only at the end, so its columns are those of whole numbers.
        let decimals = if own.is_sum() { own.decimals } else { 0 };
        if place < decimals {
            let named = FRACTIONS.get(decimals - place - 1).filter(|_| self.facts.base == 10);
            let numbered = format!("the {} place after the point", ordinal(decimals - place - 1));
            return named.map_or(numbered, |name| format!("the {name}"));
        }
        let place = (place - decimals).saturating_sub(own.brought_down);
        match self.place_name(place) {
            Some(name) => format!("the {name}"),
            None => format!("the {} column from the right", ordinal(place)),
        }
    }

    fn place_name(&self, place: usize) -> Option<&'static str> {
        PLACES.get(place).copied().filter(|_| place == 0 || self.facts.base == 10)
    }

    pub fn title(&self, statement: usize) -> Option<&str> {
        self.titles[statement].as_deref()
    }

    /// ` of the second subtraction`, or nothing if that goes without saying.
    pub fn of_title(&self, statement: usize) -> String {
        self.title(statement).map(|title| format!(" of {title}")).unwrap_or_default()
    }

    fn title_of(&self, statement: &Statement) -> Option<String> {
        let relation = &statement.relation;
        let is_alone = self.facts.statements.iter().filter(|one| one.width > 1).count() == 1
            && statement.width > 1;
        let is_only = self.facts.statements.iter().all(|one| one.equation == Some(1));
        if statement.equation.is_some() && (is_alone || is_only) {
            return None;
        }
        let mut quoted = relation.clone();
        if let (Expr::Sum(terms), Expr::Word(result)) = (&mut quoted.left, &mut quoted.right) {
            // What is brought down is no part of a subtraction as it is printed.
            let words = terms.iter_mut().filter_map(|(_, term)| match term {
                Expr::Word(word) => Some(word),
                _ => None,
            });
            for word in words.chain([result]) {
                word.truncate(word.len().saturating_sub(statement.brought_down).max(1));
            }
        }
        let has_box =
            vars_of(&[&relation.left, &relation.right]).iter().any(|&var| self.is_box(var));
        let quoted = Printer(&|word| self.printed(word)).relation(&quoted);
        Some(match relation.origin {
            Origin::Total { .. } => "the final addition".into(),
            Origin::RootStep { row } => row_of_working(row),
            _ if !has_box && quoted.chars().count() <= LONGEST_QUOTED => quoted,
            Origin::Multiple { row } => row_of_working(row),
            Origin::Subtraction { row, .. } => format!("the {} subtraction", ordinal(row / 2)),
            Origin::Remainder { .. } => "the remainder".into(),
            _ => match statement.equation {
                Some(number) => format!("the {} equation", ordinal(number - 1)),
                None => "the condition".into(),
            },
        })
    }

    fn noun_of(&self, var: Var, layouts: &[Layout]) -> String {
        let key = &self.keys[var];
        if !self.is_box(var) {
            // In a sentence, a small letter such as a or i would read as a word.
            let is_small = key.chars().all(|symbol| symbol.is_ascii_lowercase());
            return if is_small { format!("‘{key}’") } else { key.clone() };
        }
        let mut boxes = (0..self.facts.old_index.len()).filter(|&other| self.is_box(other));
        let old = self.facts.old_index[var];
        let spots = layouts.iter().enumerate();
        let spot = spots.filter_map(|(index, one)| Some((index, one, one.spot_of(old)?))).next();
        let Some((index, layout, spot)) = spot.filter(|_| boxes.clone().nth(1).is_some()) else {
            let before = boxes.clone().filter(|&other| self.facts.old_index[other] < old).count();
            return if boxes.nth(1).is_none() {
                "the box".into()
            } else {
                format!("the {} box", ordinal(before))
            };
        };
        let mut row = row_name(layout, spot.row);
        if layouts.iter().filter(|one| !one.rows().is_empty()).count() > 1 {
            row += &format!(" in the {} part", ordinal(index));
        }
        let is_whole_row =
            layout.rows().iter().any(|(name, own)| *name == spot.row && own.len() == 1);
        match self.place_name(spot.place) {
            _ if is_whole_row => format!("the box of {row}"),
            Some(place) => format!("the {place} box of {row}"),
            None => format!("the {} place from the right in {row}", ordinal(spot.place)),
        }
    }
}

pub(super) fn row_of_working(row: usize) -> String {
    format!("the {} row of working", ordinal(row))
}

fn row_name(layout: &Layout, row: RowName) -> String {
    use worked::Operation::{Division, Multiplication, Root};
    let operation = match layout {
        Layout::Worked(working) => Some(working.worked.operation),
        _ => None,
    };
    let is_addition =
        matches!(layout, Layout::Sum(sum) if sum.terms.iter().all(|(sign, _)| *sign == Sign::Plus));
    match (row, operation) {
        (RowName::Term(0), _) | (RowName::Operand, Some(Multiplication)) => "the top row".into(),
        (RowName::Term(index), _) => format!("the {} row", ordinal(index)),
        (RowName::Total, _) if is_addition => "the total".into(),
        (RowName::Total, _) => "the answer".into(),
        (RowName::Operand, _) => "the divisor".into(),
        (RowName::Factor, Some(Division)) => "the quotient".into(),
        (RowName::Factor, Some(Root(_))) => "the root".into(),
        (RowName::Factor, _) => "the multiplier".into(),
        (RowName::Whole, Some(Division)) => "the dividend".into(),
        (RowName::Whole, Some(Root(_))) => "the number under the root sign".into(),
        (RowName::Whole, _) => "the product".into(),
        (RowName::Working(index), _) => row_of_working(index),
        (RowName::InGrid { row, column }, _) => {
            format!("the {} number in the {} row", ordinal(column), ordinal(row))
        }
    }
}
