//! Rows that are multiples of one number, compared with that number and with each other.

use itertools::Itertools;

use super::whole::arithmetic::word_span;
use super::{Finding, Tier, View};
use crate::explain::Rule;
use crate::explain::board::{Board, Narrowing, Var};
use crate::explain::facts::print::Printer;
use crate::explain::facts::{Fact, Facts, WholeFact, var_of};
use crate::explain::values::Values;
use crate::explain::wording::Text;
use crate::puzzle::{Cell, Comparison, Expr};

/// Rows are compared among this many.
const MOST_ROWS: usize = 12;

/// A fact that says `operand × digit = row`.
#[derive(Clone, Copy)]
struct Multiple<'a> {
    fact: &'a Fact,
    operand: &'a [Cell],
    digit: Cell,
    row: &'a [Cell],
    base: u32,
}

pub(super) fn views(facts: &Facts) -> Vec<Box<dyn View + '_>> {
    let multiples =
        facts.wholes.iter().filter_map(|whole| Multiple::of(whole, facts.model.base)).collect_vec();
    let mut views: Vec<Box<dyn View>> = Vec::new();
    for &multiple in &multiples {
        views.push(Box::new(SameRow(multiple)));
    }
    for [&a, &b] in multiples.iter().take(MOST_ROWS).array_combinations() {
        if a.operand == b.operand && a.digit != b.digit {
            views.push(Box::new(RowOrder([a, b])));
        }
    }
    views
}

impl<'a> Multiple<'a> {
    fn of(whole: &'a WholeFact, base: u32) -> Option<Self> {
        let relation = &whole.relation;
        if whole.places.is_some() || relation.comparison != Comparison::Equal {
            return None;
        }
        let (Expr::Product(factors), Expr::Word(row)) = (&relation.left, &relation.right) else {
            return None;
        };
        let [Expr::Word(operand), Expr::Word(digit)] = &factors[..] else { return None };
        let [digit] = digit[..] else { return None };
        Some(Multiple { fact: &whole.fact, operand, digit, row, base })
    }

    fn vars(&self) -> impl Iterator<Item = Var> {
        self.operand.iter().chain([&self.digit]).chain(self.row).filter_map(var_of)
    }
}

fn values(board: &Board, cell: Cell) -> Values {
    match cell {
        Cell::Digit(digit) => Values::only(digit.into()),
        Cell::Unknown(var) => board.left(var.into()),
    }
}

/// Holds each cell to some values. A printed digit can only agree or contradict.
fn held(board: &Board, cells: &[(Cell, Values)]) -> Option<Finding> {
    if cells.iter().any(|(_, values)| values.is_empty()) {
        return Some(Finding::Contradiction);
    }
    let narrowed = cells.iter().filter(|&&(cell, kept)| kept != values(board, cell));
    Finding::of(
        board,
        narrowed
            .filter_map(|(cell, values)| Some(Narrowing { var: var_of(cell)?, values: *values })),
    )
}

fn close(board: &Board, finding: &Finding, text: &mut Text) {
    match finding {
        Finding::Narrows(narrowings) => text.conclude(board, narrowings),
        Finding::Contradiction => text.say("The digits that are left do not allow that."),
    }
}

/// Only 1 leaves a number as it is.
struct SameRow<'a>(Multiple<'a>);

impl View for SameRow<'_> {
    fn facts(&self) -> Vec<&Fact> {
        vec![self.0.fact]
    }

    fn vars(&self) -> Vec<Var> {
        self.0.vars().collect()
    }

    fn look(&self, board: &Board) -> Option<Finding> {
        let Multiple { operand, digit, row, .. } = self.0;
        let left = values(board, digit);
        let is_above_zero = |cells: &[Cell]| cells.iter().any(|&cell| !values(board, cell).has(0));
        if operand == row && is_above_zero(operand) {
            return held(board, &[(digit, left.and(Values::only(1)))]);
        }
        if left.least() > 1 {
            return None;
        }
        let differ = |(&a, &b): (&Cell, &Cell)| {
            let are_rivals =
                var_of(&a).zip(var_of(&b)).is_some_and(|(a, b)| board.must_differ(a, b));
            are_rivals || values(board, a).and(values(board, b)).is_empty()
        };
        let extra_places = &row[..row.len().saturating_sub(operand.len())];
        let is_other =
            is_above_zero(extra_places) || operand.iter().rev().zip(row.iter().rev()).any(differ);
        if is_other && is_above_zero(row) {
            held(board, &[(digit, left.at_least(2))])
        } else {
            None
        }
    }

    fn tell(&self, board: &Board, finding: &Finding) -> Text {
        let Multiple { fact, operand, row, base, .. } = self.0;
        let printer = Printer::plain(board, base);
        let mut text = Text::new(Rule::SameRow);
        text.say_or(fact.sentence(), fact.pointer());
        if operand == row {
            text.say("Only multiplying by 1 leaves a number as it is.");
        } else {
            text.say_or(
                format!(
                    "Times 0 would give 0, and times 1 would give {}, but {} is neither.",
                    printer.word(operand),
                    printer.word(row)
                ),
                "Times 0 would give 0, and times 1 the number itself, but the answer is neither.",
            );
        }
        close(board, finding, &mut text);
        text
    }
}

/// Of two multiples of one number, the larger has the larger digit.
struct RowOrder<'a>([Multiple<'a>; 2]);

/// The `small` row is at most `most`, which is less than `least`, the least of the `large` one.
struct Order<'a> {
    small: Multiple<'a>,
    most: i128,
    large: Multiple<'a>,
    least: i128,
}

impl<'a> RowOrder<'a> {
    fn order(&self, board: &Board) -> Option<Order<'a>> {
        let [a, b] = self.0;
        let span_a = word_span(a.row, a.base, &|var| board.left(var))?;
        let span_b = word_span(b.row, b.base, &|var| board.left(var))?;
        if span_a.most < span_b.least {
            return Some(Order { small: a, most: span_a.most, large: b, least: span_b.least });
        }
        if span_b.most < span_a.least {
            return Some(Order { small: b, most: span_b.most, large: a, least: span_a.least });
        }
        None
    }
}

impl View for RowOrder<'_> {
    fn facts(&self) -> Vec<&Fact> {
        self.0.iter().map(|multiple| multiple.fact).collect()
    }

    fn vars(&self) -> Vec<Var> {
        self.0.iter().flat_map(Multiple::vars).collect()
    }

    fn tier(&self) -> Tier {
        Tier::Joined
    }

    fn look(&self, board: &Board) -> Option<Finding> {
        let Order { small, large, .. } = self.order(board)?;
        let low = values(board, small.digit);
        let high = values(board, large.digit);
        held(
            board,
            &[
                (small.digit, low.at_most(high.most() - 1)),
                (large.digit, high.at_least(low.least() + 1)),
            ],
        )
    }

    fn tell(&self, board: &Board, finding: &Finding) -> Text {
        let mut text = Text::new(Rule::RowOrder);
        let Some(Order { small, most, large, least }) = self.order(board) else { return text };
        let printer = Printer::plain(board, small.base);
        text.say_or(
            format!("Compare {} with {}.", small.fact.text, large.fact.text),
            "Compare two rows.",
        );
        let claim = format!(
            "{} is less than {}",
            printer.word(&[small.digit]),
            printer.word(&[large.digit])
        );
        text.say_or(
            format!("The first is at most {most} and the second is at least {least}, so {claim}."),
            format!("The first is smaller, so {claim}."),
        );
        text.recall_values(
            board,
            &[small.digit, large.digit].iter().filter_map(var_of).collect_vec(),
        );
        close(board, finding, &mut text);
        text
    }
}
