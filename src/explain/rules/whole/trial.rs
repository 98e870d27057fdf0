//! Works a whole number out, or tries the few digits that could go in it.
//!
//! Where the right side is a word, only the left side's digits are tried, and the word's are read
//! off the answer. For last digits this is the times table.

use std::ops::ControlFlow;

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::arithmetic::value;
use crate::explain::Rule;
use crate::explain::board::{Board, Var};
use crate::explain::facts::print::Printer;
use crate::explain::facts::tidy::is_polynomial;
use crate::explain::facts::{Fact, WholeFact, ending_text, vars_of};
use crate::explain::rules::ways::MOST_TRIES;
use crate::explain::rules::{Finding, View, Ways};
use crate::explain::values::Values;
use crate::explain::wording::{Text, equalities, settled};
use crate::puzzle::worked::Origin;
use crate::puzzle::{Cell, Comparison, Expr, Puzzle, Word};
use crate::runtime::Watch;

/// A word of more places than this may not fit an `i64`.
const LONGEST_READ_OFF: usize = 12;
/// When nothing fits, so many tries are shown.
const MOST_SHOWN_FAILURES: usize = 5;

pub(super) struct Trial<'a> {
    whole: &'a WholeFact,
    puzzle: &'a Puzzle,
    watch: &'a Watch,
    /// The variables that are tried, and then those that are only read off.
    vars: Vec<Var>,
    tried: usize,
    answer: Option<&'a Word>,
}

/// The digits of one try. Only those of the `placed` variables mean anything.
struct Attempt {
    digits: Vec<u8>,
    placed: Vec<Var>,
}

impl Attempt {
    fn free_for(&self, board: &Board, var: Var) -> Values {
        let rivals = self.placed.iter().filter(|&&other| board.must_differ(var, other));
        board.left(var).without(rivals.map(|&other| self.digits[other].into()).collect())
    }

    fn place(&mut self, var: Var, digit: i64) {
        self.digits[var] = digit as u8;
        self.placed.push(var);
    }
}

impl<'a> Trial<'a> {
    pub fn new(whole: &'a WholeFact, puzzle: &'a Puzzle, watch: &'a Watch) -> Self {
        let relation = &whole.relation;
        let answer = match &relation.right {
            Expr::Word(word)
                if relation.comparison == Comparison::Equal && word.len() <= LONGEST_READ_OFF =>
            {
                Some(word)
            }
            _ => None,
        };
        let vars = vars_of(&[&relation.left, &relation.right]);
        let tried = if answer.is_some() { vars_of(&[&relation.left]).len() } else { vars.len() };
        Trial { whole, puzzle, watch, vars, tried, answer }
    }

    fn base(&self) -> u32 {
        self.puzzle.base()
    }

    fn open_inputs(&self, board: &Board) -> impl Iterator<Item = Var> {
        self.vars[..self.tried].iter().copied().filter(|&var| board.is_open(var))
    }

    fn is_small(&self, board: &Board) -> bool {
        let tries = self
            .open_inputs(board)
            .fold(1usize, |all, var| all.saturating_mul(board.left(var).len()));
        let is_times_table = self.whole.places == Some(1) && self.tried <= 2 && self.base() <= 12;
        is_times_table || tries <= MOST_TRIES
    }

    /// Calls `visit` with each way to give the tried variables their digits.
    fn each_attempt(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(&mut Attempt) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        fn extend(
            board: &Board,
            inputs: &[Var],
            attempt: &mut Attempt,
            visit: &mut dyn FnMut(&mut Attempt) -> ControlFlow<()>,
        ) -> ControlFlow<()> {
            let [var, rest @ ..] = inputs else { return visit(attempt) };
            let placed = attempt.placed.len();
            for digit in attempt.free_for(board, *var).iter() {
                attempt.place(*var, digit);
                extend(board, rest, attempt, visit)?;
                attempt.placed.truncate(placed);
            }
            ControlFlow::Continue(())
        }
        let size = self.vars.iter().max().map_or(0, |last| last + 1);
        let mut attempt =
            Attempt { digits: vec![0; size], placed: Vec::with_capacity(self.vars.len()) };
        for &var in &self.vars {
            attempt.digits[var] = board.value(var).unwrap_or(0) as u8;
        }
        extend(board, &self.open_inputs(board).collect_vec(), &mut attempt, visit)
    }

    /// `Ok(None)` where the expression is undefined, and `Err` if the watch stopped the work.
    fn exact(&self, expr: &Expr, digits: &[u8]) -> Result<Option<BigRational>, ()> {
        self.puzzle.value_of(expr, digits, self.watch).map_err(|_| ())
    }

    /// Whether the fact holds, with the answer's digits read off. `None` if that cannot be told.
    fn fits(&self, board: &Board, attempt: &mut Attempt) -> Option<bool> {
        let relation = &self.whole.relation;
        let small = |expr| value(expr, self.base(), &attempt.digits);
        if let Some(places) = self.whole.places {
            let modulus = i64::from(self.base()).pow(places as u32);
            let ending = small(&relation.left)?.rem_euclid(modulus);
            return Some(match self.answer {
                Some(word) => self.read_off(board, word, ending, attempt),
                None => ending == small(&relation.right)?.rem_euclid(modulus),
            });
        }
        if let Some(word) = self.answer {
            let number = match small(&relation.left) {
                Some(number) => Some(number),
                None => {
                    let exact = self.exact(&relation.left, &attempt.digits).ok()?;
                    exact.filter(BigRational::is_integer).and_then(|whole| whole.numer().to_i64())
                }
            };
            return Some(number.is_some_and(|number| self.read_off(board, word, number, attempt)));
        }
        if let (Some(left), Some(right)) = (small(&relation.left), small(&relation.right)) {
            return Some(relation.comparison.accepts(left.cmp(&right)));
        }
        let left = self.exact(&relation.left, &attempt.digits).ok()?;
        let right = self.exact(&relation.right, &attempt.digits).ok()?;
        Some(
            left.zip(right)
                .is_some_and(|(left, right)| relation.comparison.accepts(left.cmp(&right))),
        )
    }

    /// Whether `word` can spell `number`. Its open variables are placed as it is read.
    fn read_off(
        &self,
        board: &Board,
        word: &[Cell],
        mut number: i64,
        attempt: &mut Attempt,
    ) -> bool {
        let base = i64::from(self.base());
        if number < 0 {
            return false;
        }
        for &cell in word.iter().rev() {
            let digit = number % base;
            number /= base;
            let var = match cell {
                Cell::Digit(printed) if i64::from(printed) == digit => continue,
                Cell::Digit(_) => return false,
                Cell::Unknown(var) => Var::from(var),
            };
            if !board.left(var).has(digit) {
                return false;
            }
            if attempt.placed.contains(&var) {
                if i64::from(attempt.digits[var]) != digit {
                    return false;
                }
            } else if board.is_open(var) {
                if !attempt.free_for(board, var).has(digit) {
                    return false;
                }
                attempt.place(var, digit);
            }
        }
        number == 0
    }

    fn written(&self, printer: &Printer) -> String {
        match self.whole.places {
            Some(places) => ending_text(printer, &self.whole.relation, places),
            None => printer.relation(&self.whole.relation),
        }
    }

    /// One try with its digits filled in. A product is multiplied out.
    fn filled(&self, board: &Board, digit: &dyn Fn(Var) -> Option<i64>) -> String {
        let printer = Printer { board, base: self.base(), digit };
        let relation = &self.whole.relation;
        if self.answer.is_none() {
            return self.written(&printer);
        }
        let mut digits = vec![0; board.digit_vars().count()];
        for &var in &self.vars[..self.tried] {
            digits[var] = digit(var).unwrap_or(0) as u8;
        }
        let working = printer.expr(&relation.left);
        match self.exact(&relation.left, &digits) {
            Ok(Some(number)) => format!("{working} = {number}{}", self.in_own_base(&number)),
            _ => format!("{working} has no value"),
        }
    }

    /// Outside base ten a reader needs a number's digits as well, such as ` (digits 1 11 in base 12)`.
    fn in_own_base(&self, number: &BigRational) -> String {
        if self.base() == 10 || !number.is_integer() || *number.numer() < self.base().into() {
            return String::new();
        }
        let (_, digits) = number.numer().to_radix_be(self.base());
        format!(" (digits {} in base {})", digits.iter().join(" "), self.base())
    }

    /// States the fact, and then again with what is known put in.
    fn introduce(&self, board: &Board, text: &mut Text) {
        super::introduce(self.whole, text);
        let known = settled(board, self.vars.iter().copied());
        if known.is_empty() {
            return;
        }
        if self.base() == 10 {
            let printer = Printer { board, base: 10, digit: &|var| board.value(var) };
            text.say_if_room(format!("Put in the digits we know: {}.", self.written(&printer)));
        } else {
            text.say_if_room(format!("We know {}.", equalities(board, &known)));
        }
    }

    fn tell_failures(&self, board: &Board, text: &mut Text) {
        let mut shown = Vec::new();
        let listed = self.each_attempt(board, &mut |attempt| {
            let is_known = |var: Var| !board.is_open(var) || attempt.placed.contains(&var);
            shown
                .push(self.filled(board, &|var| is_known(var).then(|| attempt.digits[var].into())));
            if shown.len() > MOST_SHOWN_FAILURES {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let is_calculation = self.open_inputs(board).next().is_none();
        let short = if is_calculation { "That is false." } else { "Try them: none fits." };
        if self.answer.is_none() || listed.is_break() || shown.is_empty() {
            text.recall_values(board, &self.vars);
            text.say(short);
        } else if is_calculation {
            text.say_or(format!("But {}, which does not fit.", shown.concat()), short);
            text.recall_values(board, &self.vars);
        } else {
            text.recall_values(board, &self.vars);
            text.say_or(format!("None of these fits: {}.", shown.join("; ")), short);
        }
    }
}

impl View for Trial<'_> {
    fn facts(&self) -> Vec<&Fact> {
        vec![&self.whole.fact]
    }

    fn vars(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn effort(&self) -> usize {
        let relation = &self.whole.relation;
        if is_polynomial(&relation.left) && is_polynomial(&relation.right) { 1 } else { 5 }
    }

    fn look(&self, board: &Board) -> Option<Finding> {
        self.ways(board)?.finding(board)
    }

    fn tell(&self, board: &Board, finding: &Finding) -> Text {
        let is_calculation = self.open_inputs(board).next().is_none();
        let mut text = Text::new(match self.whole.relation.origin {
            _ if is_calculation => Rule::Calculation,
            _ if self.whole.places.is_some() => Rule::LastDigits,
            Origin::RootStep { row: 0 } => Rule::FirstPower,
            _ => Rule::Trial,
        });
        match (finding, self.ways(board)) {
            (Finding::Narrows(narrowings), Some(ways)) => {
                if is_calculation {
                    super::introduce(self.whole, &mut text);
                    text.say_or(
                        format!("Work it out: {}.", self.filled(board, &|var| board.value(var))),
                        "Work it out.",
                    );
                } else {
                    self.tell_ways(board, &ways, &mut text);
                }
                text.conclude(board, narrowings);
            }
            _ => {
                self.introduce(board, &mut text);
                self.tell_failures(board, &mut text);
            }
        }
        text
    }

    fn ways(&self, board: &Board) -> Option<Ways> {
        if !self.is_small(board) {
            return None;
        }
        let open = self.vars.iter().copied().filter(|&var| board.is_open(var)).collect_vec();
        let mut ways = Ways::new(open.clone());
        let listed = self.each_attempt(board, &mut |attempt| match self.fits(board, attempt) {
            Some(false) => ControlFlow::Continue(()),
            Some(true) if ways.push(open.iter().map(|&var| attempt.digits[var].into())) => {
                ControlFlow::Continue(())
            }
            _ => ControlFlow::Break(()),
        });
        if listed.is_break() { None } else { Some(ways) }
    }

    fn tell_ways(&self, board: &Board, ways: &Ways, text: &mut Text) {
        self.introduce(board, text);
        text.recall_values(board, &ways.vars);
        ways.tell(board, text, |row| {
            self.filled(board, &|var| ways.value(row, var).or(board.value(var)))
        });
    }
}
