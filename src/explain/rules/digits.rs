//! Digits taken and digits left: what follows from letters being different, with no arithmetic.

use itertools::Itertools;

use super::{Finding, View};
use crate::explain::Rule;
use crate::explain::board::{Board, Kind, Narrowing, Var};
use crate::explain::facts::{Fact, Facts};
use crate::explain::values::Values;
use crate::explain::wording::{Text, all, any, equalities, every, names};

/// The largest group of letters that a reader is asked to see as using up its digits.
const LARGEST_GROUP: usize = 4;

/// `Taken` comes first.
pub(super) fn views(facts: &Facts) -> Vec<Box<dyn View + '_>> {
    let board = facts.board();
    let mut views: Vec<Box<dyn View>> = vec![Box::new(Taken(board.digit_vars().collect()))];
    for key in 0..2 {
        let of_key = |&var: &Var| board.kind(var) == Kind::Letter { key: Some(key) };
        let letters = board.vars().filter(of_key).collect_vec();
        if letters.len() > 1 {
            views.push(Box::new(Crowd(letters.clone())));
            views.push(Box::new(OnlyPlace(letters)));
        }
    }
    views
}

fn open(board: &Board, vars: &[Var]) -> impl Iterator<Item = Var> + Clone {
    vars.iter().copied().filter(|&var| board.is_open(var))
}

fn union(board: &Board, vars: impl Iterator<Item = Var>) -> Values {
    vars.fold(Values::NONE, |all, var| all.or(board.left(var)))
}

/// A letter has one digit left, or none.
struct Taken(Vec<Var>);

impl Taken {
    fn singles(&self, board: &Board) -> Vec<Narrowing> {
        let singles = open(board, &self.0).filter(|&var| board.left(var).is_single());
        singles.map(|var| Narrowing { var, values: board.left(var) }).collect()
    }

    fn clash(board: &Board, singles: &[Narrowing]) -> Option<[Narrowing; 2]> {
        let mut pairs = singles.iter().copied().array_combinations();
        pairs.find(|[a, b]| a.values == b.values && board.must_differ(a.var, b.var))
    }
}

impl View for Taken {
    fn facts(&self) -> Vec<&Fact> {
        Vec::new()
    }

    fn vars(&self) -> Vec<Var> {
        self.0.clone()
    }

    fn look(&self, board: &Board) -> Option<Finding> {
        let mut singles = self.singles(board);
        if Taken::clash(board, &singles).is_some() {
            return Some(Finding::Contradiction);
        }
        singles.truncate(LARGEST_GROUP);
        Finding::of(board, singles)
    }

    fn tell(&self, board: &Board, finding: &Finding) -> Text {
        let mut text = Text::new(Rule::DigitsTaken);
        if let Some(var) = board.emptied() {
            text.say(format!("Every digit that {} could be is now taken.", board.name(var)));
        } else if let Some([a, b]) = Taken::clash(board, &self.singles(board)) {
            let who = names(board, &[a.var, b.var]);
            text.say(format!(
                "Only {} is left for both {who}, but they must differ.",
                a.values.least()
            ));
        } else if let [only] = finding.narrowings() {
            let name = board.name(only.var);
            let digit = only.values.least();
            text.say(format!("The only digit left for {name} is {digit}, so {name} = {digit}."));
        } else {
            let vars = finding.narrowings().iter().map(|one| one.var).collect_vec();
            let solved = equalities(board, finding.narrowings());
            text.say(format!(
                "{} have only one digit left each, so {solved}.",
                names(board, &vars)
            ));
        }
        text
    }
}

/// Some letters need all the digits that they share, or more.
struct Crowd(Vec<Var>);

impl Crowd {
    fn within(&self, board: &Board, digits: Values) -> impl Iterator<Item = Var> {
        open(board, &self.0).filter(move |&var| board.left(var).is_within(digits))
    }

    /// The digits of the crowd, and what follows.
    fn find(&self, board: &Board) -> Option<(Values, Finding)> {
        let each = open(board, &self.0).map(|var| board.left(var));
        for digits in each.chain([union(board, open(board, &self.0))]) {
            let count = self.within(board, digits).count();
            if count > digits.len() {
                return Some((digits, Finding::Contradiction));
            }
            if count < digits.len() || !(2..=LARGEST_GROUP).contains(&count) {
                continue;
            }
            let others = open(board, &self.0).filter(|&var| !board.left(var).is_within(digits));
            let others = others.filter(|&var| !board.left(var).and(digits).is_empty());
            let kept = others.map(|var| Narrowing { var, values: board.left(var).without(digits) });
            if let Some(finding) = Finding::of(board, kept) {
                return Some((digits, finding));
            }
        }
        None
    }
}

impl View for Crowd {
    fn facts(&self) -> Vec<&Fact> {
        Vec::new()
    }

    fn vars(&self) -> Vec<Var> {
        self.0.clone()
    }

    fn look(&self, board: &Board) -> Option<Finding> {
        self.find(board).map(|(_, finding)| finding)
    }

    fn tell(&self, board: &Board, finding: &Finding) -> Text {
        let mut text = Text::new(Rule::DigitsLeft);
        let Some((digits, _)) = self.find(board) else { return text };
        let crowd = self.within(board, digits).collect_vec();
        let count = crowd.len();
        text.say_or(
            format!("{} can only be {}.", names(board, &crowd), any(digits)),
            format!("There are {count} letters that share {} digits.", digits.len()),
        );
        if *finding == Finding::Contradiction {
            text.say(format!("That is too few digits for {count} different letters."));
            return text;
        }
        text.say(format!(
            "Between them they use up {}, which no other letter can have.",
            every(digits)
        ));
        text.conclude(board, finding.narrowings());
        text
    }
}

/// Every digit that is left must be used, and only one letter can take this one.
struct OnlyPlace(Vec<Var>);

impl View for OnlyPlace {
    fn facts(&self) -> Vec<&Fact> {
        Vec::new()
    }

    fn vars(&self) -> Vec<Var> {
        self.0.clone()
    }

    fn look(&self, board: &Board) -> Option<Finding> {
        let letters = open(board, &self.0);
        let mut once = Values::NONE;
        let mut twice = Values::NONE;
        for var in letters.clone() {
            twice = twice.or(once.and(board.left(var)));
            once = once.or(board.left(var));
        }
        if once.len() != letters.clone().count() {
            return None;
        }
        let digit = once.without(twice).iter().next()?;
        let var = letters.into_iter().find(|&var| board.left(var).has(digit))?;
        Finding::of(board, [Narrowing::to(var, digit)])
    }

    fn tell(&self, board: &Board, finding: &Finding) -> Text {
        let mut text = Text::new(Rule::DigitsLeft);
        let letters = open(board, &self.0).collect_vec();
        let digits = union(board, letters.iter().copied());
        let count = letters.len();
        if count > 1 {
            text.say_or(
                format!(
                    "{} share the {count} digits {}, so each of these digits is used.",
                    all(letters.iter().map(|&var| board.name(var))),
                    every(digits)
                ),
                format!("There are {count} digits left for {count} letters, so each is used."),
            );
        }
        for one in finding.narrowings() {
            text.say(format!("Only {} can be {}.", board.name(one.var), one.values.least()));
        }
        text.conclude(board, finding.narrowings());
        text
    }
}
