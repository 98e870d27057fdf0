//! One column of a sum, or two together.
//!
//! Each rule here takes the column's equation with the settled variables put in. A list of all the
//! ways finds whatever the others would, so they are needed only when it is too long. But they are
//! easier to follow, so a finding is told by the first rule that gives the same.

mod bounds;
mod different;
mod listing;
mod pairs;
mod parity;

use itertools::Itertools;

use super::{Finding, Tier, View, Ways};
use crate::explain::Rule;
use crate::explain::board::{Board, Var};
use crate::explain::facts::linear::Linear;
use crate::explain::facts::{ColumnFact, Fact, Facts};
use crate::explain::wording::{Text, capitalised, equalities, names, settled};
use pairs::Pair;

/// An equation of at most so many characters is kept in a step, however short of room that is.
const LONGEST_KEPT: usize = 50;
/// So many ways are tedious to read.
const LONG_LIST: usize = 7;

enum Source<'a> {
    One(&'a ColumnFact),
    Two(Pair<'a>),
}

struct Columns<'a> {
    source: Source<'a>,
    equation: Linear,
    base: i64,
}

pub(super) fn views(facts: &Facts) -> Vec<Box<dyn View + '_>> {
    let base = facts.model.base.into();
    let mut views: Vec<Box<dyn View>> = Vec::new();
    for column in &facts.columns {
        views.push(Box::new(Columns {
            source: Source::One(column),
            equation: column.equation.clone(),
            base,
        }));
    }
    for pair in pairs::useful(facts) {
        views.push(Box::new(Columns {
            equation: pair.equation(),
            source: Source::Two(pair),
            base,
        }));
    }
    views
}

impl Columns<'_> {
    /// States the facts, and brings them down to the `open` equation.
    fn introduce(&self, board: &Board, open: &Linear, text: &mut Text) {
        let in_order = self.equation.in_reading_order(board);
        let known = settled(board, in_order.iter().map(|term| term.var));
        let with = equalities(board, &known);
        let now = open.written(board);
        let is_short = now.chars().count() <= LONGEST_KEPT;
        let short = if is_short { format!("That comes to {now}.") } else { String::new() };
        let column = match &self.source {
            Source::One(column) => column,
            Source::Two(pair) => {
                pair.introduce(board, text);
                let lead =
                    if known.is_empty() { "That".into() } else { format!("With {with}, that") };
                return text.say_or(format!("{lead} leaves {now}."), short);
            }
        };
        text.say_or(column.fact.sentence(), column.fact.pointer());
        let both = names(board, &column.cancelled);
        let long = match (column.cancelled.is_empty(), known.is_empty()) {
            (true, true) => return,
            (true, false) => format!("With {with}, that is {now}."),
            (false, true) => format!("Take {both} from both sides: {now}."),
            (false, false) => format!("Take {both} from both sides, and put in {with}: {now}."),
        };
        text.say_or(long, short);
    }

    /// States a column with its known digits in their places, which shows the arithmetic.
    fn fill_in(&self, board: &Board, column: &ColumnFact, text: &mut Text) {
        let fact = &column.fact;
        let symbol =
            |var: Var| board.value(var).map_or(board.name(var).into(), |value| value.to_string());
        let filled = column.written_with(self.base, symbol);
        if filled == fact.text {
            text.say_or(fact.sentence(), fact.pointer());
        } else {
            text.say_or(
                format!("{} ({}) is now {filled}.", capitalised(&fact.name), fact.text),
                fact.pointer(),
            );
        }
        if !column.cancelled.is_empty() {
            text.say_if_room(format!("Take {} from both sides.", names(board, &column.cancelled)));
        }
    }

    /// What the rules that need no list find.
    fn look_simply(&self, board: &Board, open: &Linear) -> Option<Finding> {
        let findings = [
            different::look(board, open, self.base),
            parity::look(board, open),
            bounds::look(board, open),
        ];
        findings.into_iter().flatten().max_by_key(|finding| finding.gain(board))
    }

    /// Gives the reason for a finding, and returns the rule.
    fn argue(&self, board: &Board, open: &Linear, finding: &Finding, text: &mut Text) -> Rule {
        let is_same = |other: Option<Finding>| other.is_some_and(|other| other.is_same_as(finding));
        if listing::is_calculation(board, open, self.base) {
            listing::tell_calculation(board, open, finding, self.base, text);
            Rule::Calculation
        } else if is_same(bounds::look(board, open)) {
            bounds::tell(board, open, text);
            Rule::Bounds
        } else if is_same(different::look(board, open, self.base)) {
            different::tell(board, open, self.base, text);
            Rule::DifferentLetters
        } else if is_same(parity::look(board, open)) {
            parity::tell(board, open, text);
            Rule::Parity
        } else {
            if let Some(ways) = listing::ways(board, open) {
                listing::tell(board, open, &ways, text);
            }
            Rule::Column
        }
    }

    /// A letter cancelled, and left one other digit that must make 0 or the base with the carry.
    fn is_zero_or_nine(&self, board: &Board, column: &ColumnFact, finding: &Finding) -> bool {
        let Ok(var) = self.equation.vars().filter(|&var| board.is_digit(var)).exactly_one() else {
            return false;
        };
        let is_extreme = |digit: i64| digit == 0 || digit == self.base - 1;
        let mut narrowed = finding.narrowings().iter();
        !column.cancelled.is_empty()
            && narrowed.any(|one| one.var == var && one.values.iter().all(is_extreme))
    }
}

impl View for Columns<'_> {
    fn facts(&self) -> Vec<&Fact> {
        match &self.source {
            Source::One(column) => vec![&column.fact],
            Source::Two(pair) => vec![&pair.first.fact, &pair.second.fact],
        }
    }

    fn vars(&self) -> Vec<Var> {
        self.equation.vars().collect()
    }

    fn tier(&self) -> Tier {
        match &self.source {
            Source::One(_) => Tier::Plain,
            Source::Two(pair) if pair.factor.abs() == 1 => Tier::Joined,
            Source::Two(_) => Tier::Scaled,
        }
    }

    fn effort(&self) -> usize {
        1 + self.equation.terms.len().pow(2) / 50
    }

    fn look(&self, board: &Board) -> Option<Finding> {
        let open = self.equation.reduced(board);
        let Some(ways) = listing::ways(board, &open) else { return self.look_simply(board, &open) };
        let listed = ways.finding(board)?;
        // A plain reason that solves something goes before a long list.
        if ways.len() >= LONG_LIST
            && let Some(simple) = self.look_simply(board, &open)
            && simple.narrowings().iter().any(|one| one.values.is_single())
        {
            return Some(simple);
        }
        Some(listed)
    }

    fn tell(&self, board: &Board, finding: &Finding) -> Text {
        let open = self.equation.reduced(board);
        let mut text = Text::new(Rule::Column);
        let mut rule = Rule::Carry;
        if let Source::One(column) = &self.source
            && column.is_only_carry
            && open.terms.len() == 2
            && let Finding::Narrows(_) = finding
        {
            let (name, equation) = (&column.fact.name, &column.fact.text);
            text.say(format!(
                "Nothing is added in {name}, so its digit is just the carry: {equation}."
            ));
            text.recall_values(board, &open.vars().collect_vec());
        } else if let Source::One(column) = &self.source
            && listing::is_calculation(board, &open, self.base)
        {
            self.fill_in(board, column, &mut text);
            rule = self.argue(board, &open, finding, &mut text);
        } else if let Source::One(column) = &self.source
            && let Some(row) = listing::only_way_for_one_digit(board, &open)
        {
            self.fill_in(board, column, &mut text);
            text.recall_values(
                board,
                &open.vars().filter(|&var| board.is_digit(var)).collect_vec(),
            );
            let symbol = |var: Var| {
                let chosen = row.iter().find(|one| one.var == var).map(|one| one.values.least());
                chosen
                    .or(board.value(var))
                    .map_or(board.name(var).into(), |value| value.to_string())
            };
            text.say_or(
                format!("Only {} fits.", column.written_with(self.base, symbol)),
                "Only one way fits.",
            );
            rule = Rule::Calculation;
        } else {
            self.introduce(board, &open, &mut text);
            rule = self.argue(board, &open, finding, &mut text);
        }
        if let Finding::Narrows(narrowings) = finding {
            text.conclude(board, narrowings);
        }
        text.rule = match &self.source {
            Source::Two(_) => Rule::TwoColumns,
            Source::One(column) if self.is_zero_or_nine(board, column, finding) => Rule::ZeroOrNine,
            Source::One(_) => rule,
        };
        text
    }

    fn ways(&self, board: &Board) -> Option<Ways> {
        listing::ways(board, &self.equation.reduced(board))
    }

    fn tell_ways(&self, board: &Board, ways: &Ways, text: &mut Text) {
        let open = self.equation.reduced(board);
        self.introduce(board, &open, text);
        listing::tell(board, &open, ways, text);
    }
}
