//! Steps about a column with one unknown, or none: the ways to fill it, and which of them fit.

use itertools::Itertools;

use super::Voice;
use super::arithmetic::{MOST_LISTED, carry_of, carry_word};
use super::words::{any, as_needed, choices, signed};
use crate::explain::Rule;
use crate::explain::board::Link;
use crate::explain::deduction::Cite;
use crate::explain::facts::{Column, Operation, var_of};
use crate::explain::techniques::Way;
use crate::explain::techniques::reduced::Reduced;
use crate::explain::values::Values;
use crate::puzzle::Cell;

impl Voice<'_> {
    /// Whether it is a column of some arithmetic, and not a copy or a condition.
    fn is_ordinary(&self, column: &Column) -> bool {
        let own = &self.facts.statements[column.statement];
        column.place >= own.brought_down
            && (own.width > 1 || column.operation == Operation::Multiply)
    }

    pub(super) fn ways(&mut self, ways: &[Way]) {
        let mut reduced = self.column(0);
        let column = reduced.column;
        if self.deduction.rule == Rule::Carry {
            return self.leading_carry(&reduced, ways);
        }
        if self.deduction.rule == Rule::Calculation && self.is_ordinary(column) {
            self.calculation(&reduced, ways);
        } else {
            if column.operation == Operation::Multiply
                && reduced.unchanged.is_some()
                && column.carry_in.is_none()
            {
                self.text.say(self.opening(&reduced).trim_end_matches(" So "));
                return self.conclude();
            }
            let statement = self.statement(&reduced);
            if self.need_outright(column.statement, &statement) {
                return;
            }
            self.text.say(statement);
            if let Some(Cite::Link(link)) = self.deduction.cites.get(1) {
                reduced = reduced.through(link).expect("the link was used in this column");
                let rest = match (reduced.letters().next(), ways, var_of(&column.result)) {
                    (None, [way], Some(var))
                        if column.known_in(self.board).is_some()
                            && column.operation == Operation::Add
                            && self.board.is_open(var) =>
                    {
                        let (link, carried) = (self.link(link), way.carry_out * reduced.base);
                        self.text.say(format!(
                            "We know that {link}, so that comes to {carried} + {}",
                            self.names.symbol(var)
                        ));
                        self.rule_out_ways(&reduced, ways);
                        return self.conclude();
                    }
                    _ => self.requirement(&reduced),
                };
                self.use_link(link, &rest);
            }
            self.list_ways(&reduced, ways);
        }
        self.rule_out_ways(&reduced, ways);
        self.conclude();
    }

    /// Says how a link turns what the column requires into the `rest`.
    fn use_link(&mut self, link: &Link, rest: &str) {
        let known = format!("We know that {}", self.link(link));
        let briefly = format!("{known}, so {rest}");
        match *link {
            Link::Gap { high, low, by: by @ 1.. }
                if !self.names.is_box(high) && !self.names.is_box(low) =>
            {
                let sum = format!("{} + {by}", self.names.symbol(low));
                let [high, low] = [high, low].map(|var| self.names.noun(var));
                self.text.say_or(
                    format!("{known}. Put {sum} in place of {high}, and {low} cancels, so {rest}"),
                    briefly,
                );
            }
            _ => self.text.say(briefly),
        }
    }

    fn calculation(&mut self, reduced: &Reduced, ways: &[Way]) {
        let column = reduced.column;
        let has_letter =
            |(_, cell): &(i64, Cell)| var_of(cell).is_some_and(|var| !self.names.is_box(var));
        let printed = column.terms.iter().map(|&(sign, cell)| (sign, self.names.printed(&[cell])));
        let printed = match column.operation {
            _ if column.terms.len() > MOST_LISTED || !column.terms.iter().any(has_letter) => {
                String::new()
            }
            Operation::Multiply => printed.map(|(_, text)| text).join(" × "),
            _ => signed(printed),
        };
        let carried = column.known_in(self.board).filter(|&carry| carry > 0);
        let carried = carried
            .map(|carry| format!(" {} {carry}", if reduced.direction > 0 { '+' } else { '-' }));
        let printed = if printed.is_empty() {
            printed
        } else {
            format!("{printed}{} is ", carried.unwrap_or_default())
        };
        let worked = self.worked(reduced, &|_| None, None);
        let opening = self.opening_with(reduced, false);
        self.text.say(match worked.contains(['+', '-', '×']) || column.terms.len() > 1 {
            true => format!("{opening}{printed}{worked}"),
            false => format!("{opening}there is only {worked}"),
        });

        let (last, carry_out) =
            reduced.split(reduced.total(|_| 0, column.known_in(self.board).unwrap_or(0)));
        if ways.is_empty() && reduced.result.is_none() && last != reduced.digit {
            self.text.say(format!("But it must end in {}", reduced.digit));
        } else if let ([], Some(needed)) = (ways, column.known_out(self.board)) {
            let (gives, needs) = (carry_of(column, carry_out), carry_of(column, needed));
            self.text.say(format!("That makes {gives}, but it must make {needs}"));
        }
    }

    fn list_ways(&mut self, reduced: &Reduced, ways: &[Way]) {
        let column = reduced.column;
        let letter = reduced.letters().next();
        let worked = |way: &Way| {
            let filling = |var| match Some(var) {
                own if own == column.carry_in => Some(way.carry_in),
                own => Some(way.digit).filter(|_| own == letter),
            };
            self.worked(reduced, &filling, None)
        };
        let carries = column.carries_in(self.board);
        let word = carry_word(column);
        let is_below = letter.is_none_or(|var| !reduced.is_above(var));
        let text = match (ways, letter) {
            ([], _) if !carries.is_single() => {
                format!("No {word} of {} makes that work", choices(carries))
            }
            ([], Some(_)) => "No digit does that".into(),
            ([], None) => "That is false".into(),
            ([_], _) if carries.is_single() && column.known_out(self.board).is_some() => return,
            ([only], _) if carries.is_single() && !worked(only).contains(' ') => return,
            ([only], _) if carries.is_single() && is_below => format!("That is {}", worked(only)),
            ([only], _) if carries.is_single() => format!("Only {} does", worked(only)),
            (_, Some(var)) if carries.is_single() => {
                let (digits, products) =
                    (any(ways.iter().map(|way| way.digit)), any(ways.iter().map(worked)));
                format!("That needs {} to be {digits}: {products}", self.names.symbol(var))
            }
            ([only], None) => format!(
                "That works only with {}: {}",
                carry_of(column, only.carry_in),
                worked(only)
            ),
            _ => {
                let mut clauses = Vec::new();
                for (carry, ways) in &ways.iter().chunk_by(|way| way.carry_in) {
                    let outcome = match letter.filter(|_| !is_below) {
                        Some(var) => format!(
                            "{} is {}",
                            self.names.symbol(var),
                            any(ways.map(|way| way.digit))
                        ),
                        None => format!("it is {}", any(ways.map(worked))),
                    };
                    clauses.push(format!("{}, {outcome}", carry_of(column, carry)));
                }
                let hopeless = carries.without(ways.iter().map(|way| way.carry_in).collect());
                if !hopeless.is_empty() {
                    let carry = hopeless
                        .single()
                        .map_or(format!("a {word} of {}", choices(hopeless)), |one| {
                            carry_of(column, one)
                        });
                    let double = match reduced.parts[..] {
                        [(var, 2)]
                            if reduced.base % 2 == 0
                                && hopeless.is_single()
                                && column.known_out(self.board).is_none() =>
                        {
                            format!(", as {0} + {0} is even", self.names.symbol(var))
                        }
                        _ => String::new(),
                    };
                    clauses.push(format!("{carry}, no digit fits{double}"));
                }
                format!("With {}", clauses.join("; with "))
            }
        };
        self.text.say(text);
    }

    fn rule_out_ways(&mut self, reduced: &Reduced, ways: &[Way]) {
        let unfit = ways.iter().filter(|way| !way.fits);
        let letter = reduced.letters().next();
        let is_out = |way: &&Way| letter.is_some_and(|var| !self.board.left(var).has(way.digit));
        let (by_digit, by_carry): (Vec<&Way>, Vec<&Way>) = unfit.partition(is_out);
        let mut reasons = Vec::new();
        if let Some(var) = letter.filter(|_| !by_digit.is_empty()) {
            let digits: Values = by_digit.iter().map(|way| way.digit).collect();
            let why = self.exclusions(var, digits, self.board);
            let is_unsaid = ways.len() == 1 && reduced.column.carries_in(self.board).is_single();
            if is_unsaid {
                self.text.say(format!("That needs {}", as_needed(&self.claim(var, digits))));
            }
            reasons.push(why);
        }
        if let Some(var) = reduced.column.carry_out.filter(|_| !by_carry.is_empty()) {
            reasons.push(format!("we know that {}", self.claim(var, self.board.left(var))));
        }
        if !reasons.is_empty() {
            self.text.say(format!("But {}", reasons.join(", and ")));
        }
    }

    fn leading_carry(&mut self, reduced: &Reduced, ways: &[Way]) {
        let column = reduced.column;
        let below = match var_of(&column.result) {
            Some(var) if self.names.is_box(var) && self.board.is_open(var) => "the box".into(),
            Some(var) if !self.names.is_box(var) => self.names.noun(var),
            _ => format!("the {}", reduced.digit),
        };
        let verb = if column.operation == Operation::Multiply { "multiplied" } else { "added" };
        let carries = column.carries_in(self.board);
        let place = self.names.place(column);
        self.text.say(format!("Nothing is {verb} in {place}, so {below} there is just the carry"));
        if reduced.result.is_some() || ways.is_empty() {
            let is_of_two =
                column.carry_in.is_some_and(|var| self.board.start(var) == Values::between(0, 1));
            self.text.say(match carries.single() {
                None if is_of_two => "That carry is 1 at most".into(),
                _ => format!("That carry is {}", choices(carries)),
            });
        }
        if ways.is_empty() {
            self.text.say(format!("But it must be {}", reduced.digit));
        }
        let unfit: Values = ways.iter().filter(|way| !way.fits).map(|way| way.digit).collect();
        if let Some(var) = reduced.result.filter(|_| !unfit.is_empty()) {
            self.text.say(format!("But {}", self.exclusions(var, unfit, self.board)));
        }
        // The carry and the digit are one thing, and must not read as two.
        if let [digit, carry] = self.deduction.narrowings[..]
            && let (true, Some(amount)) =
                (Some(carry.var) == column.carry_in, carry.values.single())
        {
            self.text.say(format!("The carry must be {amount}"));
            return self.text.say(format!("So {}", self.claim(digit.var, digit.values)));
        }
        self.conclude();
    }
}
