//! Steps about the patterns in a column or two: letters that must differ, odd and even, and links.

use super::Voice;
use super::arithmetic::{carry_of, carry_word};
use super::words::{all, counted, signed};
use crate::explain::board::{Link, Var};
use crate::explain::facts::Operation;
use crate::explain::techniques::RoundTrip;
use crate::explain::values::Values;
use crate::puzzle::Cell;

impl Voice<'_> {
    pub(super) fn would_be_equal(&mut self, [a, b]: [Var; 2], culprit: Option<(Var, i64)>) {
        let reduced = self.column(0);
        self.text.say(self.statement(&reduced));
        let both = all([a, b].map(|var| self.names.noun(var)));
        self.text.say(match culprit {
            None => format!("That would give {both} the same digit"),
            Some((var, value)) if self.board.is_digit(var) => {
                format!("If {} were {value}, {both} would be the same digit", self.names.noun(var))
            }
            Some((_, carry)) => {
                format!("With {}, {both} would be the same digit", carry_of(reduced.column, carry))
            }
        });
        self.conclude();
    }

    pub(super) fn one_more(&mut self, from: Var, to: Var, wrap: Option<(Var, i64)>) {
        let reduced = self.column(0);
        let change = if reduced.direction > 0 { "added to" } else { "taken from" };
        let (from, to, word) =
            (self.names.noun(from), self.names.noun(to), carry_word(reduced.column));
        let opening = self.opening(&reduced);
        self.text.say(format!("{opening}only the {word} is {change} {from}, yet it becomes {to}"));
        if let Some((var, value)) = wrap {
            let why = self.exclusions(var, Values::only(value), self.board);
            let (first, second) =
                if reduced.direction > 0 { (reduced.base - 1, 0) } else { (0, reduced.base - 1) };
            self.text.say(format!("It cannot go from {first} to {second}, as {why}"));
        }
        self.conclude();
    }

    pub(super) fn multiple(&mut self, factor: i64) {
        let reduced = self.column(0);
        self.text.say(self.statement(&reduced));
        let part = match reduced.column.terms[..] {
            [(_, a), (_, b)] if reduced.column.operation == Operation::Multiply => {
                format!("{} × {}", self.cell(a, &|_| None), self.cell(b, &|_| None))
            }
            _ => signed(
                reduced
                    .parts
                    .iter()
                    .flat_map(|&(var, times)| counted(self.names.symbol(var).into(), times.abs())),
            ),
        };
        let kind = if factor == 2 { "even".into() } else { format!("a multiple of {factor}") };
        let is_carry_open = reduced.column.known_in(self.board).is_none();
        let result = reduced.result.filter(|_| is_carry_open).map(|var| {
            let rest = self.board.left(var).least() % factor;
            let alike = (0..reduced.base).filter(|digit| digit % factor == rest);
            format!(", and we know that {}", self.claim(var, alike.collect()))
        });
        self.text.say(format!("Now {part} is always {kind}{}", result.unwrap_or_default()));
        if self.deduction.is_contradiction {
            self.text.say("So that cannot be");
        }
        self.conclude();
    }

    pub(super) fn odd_product(&mut self) {
        self.text.say(self.statement(&self.column(0)));
        self.text.say("Only two odd digits make an odd product");
        self.conclude();
    }

    pub(super) fn keeps_digit(&mut self, kept: Var, other: Var) {
        self.text.say(self.statement(&self.column(0)));
        let (k, o) = (self.names.symbol(kept), self.names.symbol(other));
        self.text.say(format!(
            "The times tables allow that only if {o} is 1, or {k} is 0, or {k} is 5 and {o} is odd, or {o} is 6 and {k} is even"
        ));
        let is_narrowed = |var| self.deduction.narrowings.iter().any(|one| one.var == var);
        let cases =
            [(kept, other, 1), (other, kept, 0)].into_iter().filter(|case| is_narrowed(case.0));
        let ruled_out =
            cases.map(|(_, var, digit)| format!("{} is not {digit}", self.names.noun(var)));
        self.text.say(format!("We know that {}", all(ruled_out)));
        self.conclude();
    }

    pub(super) fn column_link(&mut self) {
        let reduced = self.column(0);
        let statement = self.statement(&reduced);
        self.text.say(&statement);
        // With nothing else in it, the column as it stands is the link.
        if self.deduction.link.iter().any(|link| statement.ends_with(&self.link(link))) {
            return;
        }
        if let Some(Link::Less { low, .. }) = self.deduction.link {
            self.text.say(match reduced.times(low) > 0 {
                true => "When a column borrows, its top digit is less than the other two",
                false => "When a column does not borrow, its top digit is more than the other two",
            });
        }
        self.conclude();
    }

    pub(super) fn round_trip(&mut self, trip: RoundTrip) {
        let [there, back] = [0, 1].map(|index| self.column(index));
        let (from, to) = (self.names.noun(trip.from), self.names.noun(trip.to));
        for (reduced, from, to) in [(&there, &from, &to), (&back, &to, &from)] {
            let shorter = format!("In {}, {from} becomes {to}", self.names.place(reduced.column));
            self.text.say_or(self.statement(reduced), shorter);
        }
        let mut terms = self.names.terms(&[trip.letter], trip.constant);
        terms.extend(trip.carry.map(|_| (1, carry_word(there.column).into())));
        let verb = if there.direction > 0 { "added" } else { "taken away" };
        self.text.say(format!(
            "That takes {from} to {to} and back, so all that is {verb}, {}, ends in 0",
            signed(terms)
        ));
        self.conclude();
    }

    pub(super) fn twins(&mut self) {
        let [known, other] = [0, 1].map(|index| self.column(index).column);
        let cell = |cell: Cell| self.names.printed(&[cell]);
        let terms = signed(known.terms.iter().map(|&(sign, own)| (sign, cell(own))));
        let places = [known, other].map(|column| self.names.place(column));
        self.text.say(format!("Both {} and {} have {terms}", places[0], places[1]));
        let word = carry_word(known);
        self.text.say(match known.result == other.result {
            true => format!(
                "Both end in {}, so the {word} that they get is the same",
                cell(known.result)
            ),
            false => format!(
                "One ends in {} and the other in {}, so just one of them gets a {word}",
                cell(known.result),
                cell(other.result)
            ),
        });
        self.text.say(format!(
            "The first gets {}",
            carry_of(known, known.known_in(self.board).unwrap_or(0))
        ));
        self.conclude();
    }
}
