//! Sets a puzzle out in columns, starting from the one line that every puzzle displays as.
//!
//! Invariant: a figure says what the puzzle says. A worked layout is read back to see to that, and
//! what has no safe figure stays as it was typed. Each emoji is one `char` here.

use itertools::Itertools;

use crate::notation::print::{self, Grid, Shown};
use crate::puzzle::emoji::{self, is_pictograph};
use crate::puzzle::letter::is_letter;
use crate::puzzle::worked::{Operation, Placement, Worked};
use crate::puzzle::{Puzzle, Rules, Solution};

#[derive(Clone, Debug)]
pub(super) enum Figure {
    /// As `print::stacked` writes it: one symbol a column, with `-` under a row and `_` over one.
    Columns(String),
    Grid(Box<Grid>),
    Line(String),
    /// Several lines, whose spacing matters.
    AsTyped(String),
}

/// A puzzle's figures, and the same with its solution filled in.
#[derive(Default)]
pub(super) struct Layouts {
    pub letters: Vec<Figure>,
    pub digits: Vec<Figure>,
}

impl Layouts {
    fn push(&mut self, [letters, digits]: [Figure; 2]) {
        self.letters.push(letters);
        self.digits.push(digits);
    }
}

pub(super) fn of(solution: &Solution) -> Layouts {
    let puzzle = solution.puzzle();
    let letters = emoji::join(&puzzle.to_string());
    let digits = solution.numbers();
    let [letters, digits] = [&letters, &digits].map(|line| line.split(" && ").collect_vec());
    let mut layouts = Layouts::default();
    if let (Some(letters), Some(digits)) = (grid(&letters), grid(&digits)) {
        layouts.push([letters, digits].map(|grid| Figure::Grid(grid.into())));
        return layouts;
    }
    for (letters, digits) in letters.into_iter().zip(digits) {
        if let Some(columns) = in_columns(letters, digits, puzzle) {
            layouts.push(columns.map(Figure::Columns));
        } else if letters.contains(';') && puzzle.is_stacked() {
            // On one line, its working would lose what the indentation shows.
            let mut layouts = Layouts::default();
            layouts.push([puzzle.layout(), solution.layout()].map(Figure::AsTyped));
            return layouts;
        } else {
            layouts.push([letters, digits].map(|line| Figure::Line(line.into())));
        }
    }
    layouts
}

fn in_columns(letters: &str, digits: &str, puzzle: &Puzzle) -> Option<[String; 2]> {
    if let (Some(letters), Some(digits)) = (sum(letters), sum(digits)) {
        return Some([letters, digits]);
    }
    let in_letters = worked(letters)?;
    let in_digits = worked(digits)?;
    let placement = placement(&in_digits)?;
    let stacks = [&in_letters, &in_digits].map(|worked| print::stacked(worked, &placement));
    if !in_letters.rows.is_empty() && !reads_back_as(&stacks[0], letters, puzzle.rules()) {
        return None;
    }
    Some(stacks)
}

fn is_word(token: &str) -> bool {
    let is_symbol = |symbol: char| {
        is_letter(symbol) || is_pictograph(symbol) || matches!(symbol, '0'..='9' | '?' | '□')
    };
    !token.is_empty() && token.chars().all(is_symbol)
}

fn sum(line: &str) -> Option<String> {
    let tokens = [" "].into_iter().chain(line.split(' ')).collect_vec();
    let (rows, []) = tokens.as_chunks::<2>() else { return None };
    let (["=", total], addends @ [_, _, ..]) = rows.split_last()? else { return None };
    let is_added = |&[sign, word]: &[&str; 2]| matches!(sign, " " | "+" | "-") && is_word(word);
    if !addends.iter().all(is_added) || !is_word(total) {
        return None;
    }
    let width = rows.iter().map(|[_, word]| word.chars().count()).max()?;
    let mut lines =
        addends.iter().map(|[sign, word]| format!("{sign} {word:>width$}")).collect_vec();
    lines.push("-".repeat(width + 2));
    lines.push(format!("  {total:>width$}"));
    Some(lines.join("\n"))
}

/// Undoes `print::one_line`. Of the forms with no working, only a product is taken.
fn worked(line: &str) -> Option<Worked<Shown>> {
    let tokens = line.split(' ').map(|token| token.trim_end_matches(';')).collect_vec();
    let has_working = line.contains(';');
    let (operation, operand, factor, whole, working) = match tokens[..] {
        [first, "*" | "×", second, "=", product] => {
            (Operation::Multiplication, Some(first), second, product, &[][..])
        }
        [first, "*", second, "=", .., "=", product] => {
            (Operation::Multiplication, Some(first), second, product, &tokens[3..tokens.len() - 2])
        }
        _ if !has_working => return None,
        [dividend, "/", divisor, "=", quotient, ..] => {
            (Operation::Division, Some(divisor), quotient, dividend, &tokens[5..])
        }
        [radical, "=", root, ..] => match radical.strip_prefix('∛') {
            Some(radicand) => (Operation::Root(3), None, root, radicand, &tokens[3..]),
            None => (Operation::Root(2), None, root, radical.strip_prefix('√')?, &tokens[3..]),
        },
        [radicand, "gives", "cube", "root", root, ..] => {
            (Operation::Root(3), None, root, radicand, &tokens[5..])
        }
        [radicand, "gives", "root", root, ..] => {
            let degree = radicand.rsplit('\'').next()?.chars().count().clamp(2, 3);
            (Operation::Root(degree), None, root, radicand, &tokens[4..])
        }
        _ => return None,
    };
    let rows = working.iter().skip(1).step_by(2).copied().collect();
    let whole = if operand.is_none() { &whole.replace('\'', "") } else { whole };
    let worked = Worked { operation, operand, factor, whole, rows };
    if !worked.words().all(|word| is_word(word)) {
        return None;
    }
    Some(worked.map(|word| Shown { symbols: word.chars().collect(), cells: Vec::new() }))
}

/// Either every digit of the factor has a step, or just those that are not 0.
fn placement(digits: &Worked<Shown>) -> Option<Placement> {
    if digits.rows.is_empty() {
        return Some(Placement::new());
    }
    let factor = &digits.factor.symbols;
    let mut placement = factor.iter().rev().positions(|&digit| digit != '0').collect_vec();
    if digits.steps() == factor.len() {
        placement = (0..factor.len()).collect();
    }
    if digits.operation != Operation::Multiplication {
        placement.reverse();
    }
    Some(placement).filter(|placement| placement.len() == digits.steps())
}

/// A note would say that the reader had to overlook something, such as the indentation.
fn reads_back_as(stack: &str, line: &str, rules: &Rules) -> bool {
    let rules = Rules {
        givens: Vec::new(),
        conditions: Vec::new(),
        goal: None,
        shown: Vec::new(),
        ..rules.clone()
    };
    Puzzle::parse(&emoji::whole(stack), &rules)
        .is_ok_and(|puzzle| puzzle.notes().is_empty() && puzzle.to_string() == emoji::whole(line))
}

/// Six equations, of which the last three run down the words of the first three.
fn grid(parts: &[&str]) -> Option<Grid> {
    let equations: [&str; 6] = parts.try_into().ok()?;
    let mut words = Vec::new();
    let mut signs = Vec::new();
    for equation in equations {
        let [left, sign, right, "=", result] = equation.split(' ').collect_array()? else {
            return None;
        };
        words.push([left, right, result]);
        signs.push(match sign {
            "+" => '+',
            "-" => '-',
            "*" | "×" => '×',
            "/" | "÷" => '÷',
            _ => return None,
        });
    }
    let mut cells = (0..3).cartesian_product(0..3);
    if !cells.all(|(row, column)| {
        words[row][column] == words[3 + column][row] && is_word(words[row][column])
    }) {
        return None;
    }
    Some(Grid {
        words: [0, 1, 2].map(|row| words[row].map(String::from)),
        row_signs: [signs[0], signs[1], signs[2]],
        column_signs: [signs[3], signs[4], signs[5]],
    })
}
