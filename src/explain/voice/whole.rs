//! Steps about whole numbers: their size, the rows of a working, and conditions.

use itertools::Itertools;
use num_bigint::BigInt;

use super::Voice;
use super::arithmetic::Filling;
use super::names::row_of_working;
use super::words::{all, as_needed, at, choices, description};
use crate::explain::deduction::Cite;
use crate::explain::facts::print::Printer;
use crate::explain::facts::{Scope, Whole, as_division, as_multiple, var_of};
use crate::explain::techniques::RowDifference;
use crate::explain::techniques::size::{Estimate, Oversize};
use crate::puzzle::worked::Origin;
use crate::puzzle::{Cell, Comparison, Expr, Relation};

/// A row's equation is quoted in its letters too, if each side is no longer than about this.
const LONGEST_RECALLED: usize = 11;

/// An expression that is longer than this is not written out.
const LONGEST_SIDE: usize = 80;
const LONG_SIDE: &str = "the long side";

impl Voice<'_> {
    /// An expression with the digits that are known filled in.
    pub(super) fn expr(&self, expr: &Expr, filling: Filling) -> String {
        let known = |var| self.filled(var, filling);
        let written =
            Printer(&|word| self.names.word(word, &known)).expr(expr).replace(" / ", " ÷ ");
        if written.chars().count() > LONGEST_SIDE { LONG_SIDE.into() } else { written }
    }

    /// A relation as it is printed, or with the digits that are known filled in.
    pub(super) fn relation(&self, relation: &Relation, is_filled: bool) -> String {
        let known = |var| self.board.value(var).filter(|_| is_filled);
        let word = |word: &[Cell]| self.names.word(word, &known);
        let printer = Printer(&word);
        match as_division(relation).map(|parts| parts.map(|part| printer.expr(part))) {
            Some([number, divisor, rest]) if rest == "0" => {
                format!("{number} is a multiple of {divisor}")
            }
            Some([number, divisor, rest]) => {
                format!("{number} leaves {rest} when divided by {divisor}")
            }
            None => printer.relation(relation),
        }
    }

    /// What a whole fact requires, and where that comes from.
    pub(super) fn whole_statement(&self, whole: &Whole) -> String {
        let own = &self.facts.statements[whole.statement].relation;
        let relation = if whole.scope == Scope::Quotient { own } else { &whole.relation };
        let filled = self.relation(relation, true);
        let [left, right] =
            [&relation.left, &relation.right].map(|side| self.expr(side, &|_| None));
        let source = self.relation(own, false);
        match (whole.scope, relation.origin) {
            (Scope::Ending(places), _) => {
                let digits = if places == 1 { "digit".into() } else { format!("{places} digits") };
                let of = self.names.of_title(whole.statement);
                let same = if whole.total().is_some() { "ends in" } else { "ends as does" };
                format!("For the last {digits}{of}, {left} {same} {right}")
            }
            (Scope::LastDigitsTest, _) => {
                format!("We know that {source}. Going by its end alone, {filled}")
            }
            (Scope::DigitSumTest, _) => {
                format!("We know that {source}. Going by the sum of its digits, {filled}")
            }
            (_, Origin::Remainder { .. }) if relation.comparison == Comparison::Less => {
                format!("The remainder {left} must be less than the divisor {right}")
            }
            (_, Origin::Remainder { .. }) => {
                format!("The remainder {left} is at most {right}, or the root would be larger")
            }
            (_, Origin::Multiple { row } | Origin::RootStep { row })
                if source != filled
                    && source.len() < 2 * LONGEST_RECALLED
                    && whole.vars.iter().all(|&var| !self.names.is_box(var)) =>
            {
                format!("In {}, {source}. That is now {filled}", row_of_working(row))
            }
            (_, Origin::Multiple { row } | Origin::RootStep { row }) => {
                format!("In {}, {filled}", row_of_working(row))
            }
            (_, Origin::Goal) => {
                format!("A computer's search for the best value shows that {filled}")
            }
            _ => format!("We need {}", as_needed(&filled)),
        }
    }

    pub(super) fn condition(&mut self) {
        let whole = self.whole(0);
        let statement = self.whole_statement(whole);
        if !self.need_outright(whole.statement, &statement) {
            self.text.say(statement);
            self.conclude();
        }
    }

    pub(super) fn size(&mut self, size: Oversize) {
        let whole = self.whole(0);
        let statement = self.whole_statement(whole);
        self.text.say_or(
            statement,
            format!(
                "Look at the size of {}",
                self.names.title(whole.statement).unwrap_or("each side")
            ),
        );
        let (left, right) = (&whole.relation.left, &whole.relation.right);
        let mut estimate = Estimate {
            board: self.board,
            base: self.facts.base,
            supposed: size.supposed,
            used: Some(Vec::new()),
        };
        // The side that the supposition changes is told first.
        let sides = [(left, !size.is_left_too_large), (right, size.is_left_too_large)];
        let mut sides = sides.map(|(side, is_most)| {
            let filled = estimate.filled(side, is_most);
            let value = estimate.extreme(side, is_most).unwrap_or(0);
            let mut open = Vec::new();
            side.each_word(&mut |word| {
                open.extend(word.iter().filter_map(var_of).filter(|&var| self.board.is_open(var)))
            });
            let is_supposed = size.supposed.is_some_and(|(var, _)| open.contains(&var));
            (
                is_supposed,
                self.side(side, &filled, value.into(), (!open.is_empty()).then_some(is_most)),
            )
        });
        sides.sort_by_key(|(is_supposed, _)| !is_supposed);

        let is_other =
            |&(var, _): &(usize, bool)| size.supposed.is_none_or(|(subject, _)| subject != var);
        let used = estimate.used.into_iter().flatten().filter(is_other).unique().sorted();
        let bounds = used.filter_map(|(var, is_most)| {
            self.bound(var, self.board.left(var).extreme(is_most), is_most)
        });
        let bounds = bounds.collect_vec();
        if !bounds.is_empty() {
            self.text.say_if_room(format!("Here {}", all(bounds)));
        }
        let supposition = size.supposed.map_or("But".into(), |(var, run)| {
            let values =
                if run.len() > 2 { description(run, self.board.start(var)) } else { choices(run) };
            format!("If {} is {values}, then", self.names.noun(var))
        });
        self.named = size.supposed.map(|(var, _)| var);
        let [(_, first), (_, second)] = sides;
        let second = second.map(|second| format!(", while {second}")).unwrap_or_default();
        self.text.say(format!("{supposition} {}{second}", first.unwrap_or("that is false".into())));
        self.conclude();
    }

    /// `ABCD × 4 is at least 3000 × 4 = 12000`. There is nothing to say of a plain number.
    fn side(
        &self,
        side: &Expr,
        filled: &Expr,
        value: BigInt,
        is_most: Option<bool>,
    ) -> Option<String> {
        let (name, value) = (self.expr(side, &|_| None), self.names.number(value));
        let working = match filled {
            Expr::Constant(_) => value,
            _ if self.expr(filled, &|_| None) == LONG_SIDE => value,
            _ => format!("{} = {value}", self.expr(filled, &|_| None)),
        };
        match is_most {
            Some(is_most) => Some(format!("{name} is {} {working}", at(is_most))),
            None => (!matches!(filled, Expr::Constant(_))).then_some(working),
        }
    }

    /// The number that is multiplied, the digit and the row of a cited multiple, as they are printed.
    fn multiple_at(&self, index: usize) -> [String; 3] {
        let (operand, digit, row) =
            as_multiple(&self.whole(index).relation).expect("it cites a multiple");
        [&operand[..], &[digit], row].map(|word| self.names.printed(word))
    }

    fn multiple_statement(&self, index: usize) -> String {
        let [operand, digit, row] = self.multiple_at(index);
        match self.whole(index).relation.origin {
            Origin::Multiple { row: own } => {
                format!("in {}, {operand} × {digit} = {row}", row_of_working(own))
            }
            _ => format!("we know that {operand} × {digit} = {row}"),
        }
    }

    pub(super) fn same_row(&mut self, difference: Option<RowDifference>) {
        let [operand, _, row] = self.multiple_at(0);
        self.text.say(self.multiple_statement(0));
        self.text.say(match difference {
            None => "Only multiplying by 1 leaves a number as it was".into(),
            Some(RowDifference::Length) => {
                format!("Times 0 or times 1 would not make {operand} longer")
            }
            Some(RowDifference::Digits(_)) => {
                format!("Times 0 would give 0, and times 1 would give {operand}, not {row}")
            }
        });
        self.conclude();
    }

    pub(super) fn larger_row(&mut self, difference: RowDifference) {
        self.text.say(format!(
            "{}, and {}",
            self.multiple_statement(0),
            self.multiple_statement(1)
        ));
        let why = match difference {
            RowDifference::Length => "it is longer".into(),
            RowDifference::Digits(cells) => {
                let is_link = matches!(self.deduction.cites.last(), Some(Cite::Link(_)));
                let digits = [(cells[0], false), (cells[1], true)].map(|(cell, is_most)| {
                    let name = self.names.printed(&[cell]);
                    match var_of(&cell).filter(|_| !is_link).map(|var| self.board.left(var)) {
                        Some(left) if left.is_single() => format!("{name} ({})", left.least()),
                        Some(left) => format!("{name} ({} {})", at(is_most), left.extreme(is_most)),
                        None => name,
                    }
                });
                format!("{} is more than {}", digits[0], digits[1])
            }
        };
        self.text
            .say(format!("The first is the larger, as {why}, so it belongs to the larger digit"));
        self.conclude();
    }

    pub(super) fn first_digits(&mut self) {
        self.text.say(self.whole_statement(self.whole(0)));
        self.text.say("They are equally long, so the first digits that differ decide it");
        self.conclude();
    }
}
