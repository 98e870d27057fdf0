//! What a technique finds. It is data: only the voice turns it into words.

use super::board::{Board, Effect, Link, Narrowing, Var};
use super::facts::Facts;
use super::techniques::Reason;
use super::values::Values;
use super::{Grade, Rule};

/// A fact that a deduction rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cite {
    /// An index into `Facts::columns`.
    Column(usize),
    /// An index into `Facts::wholes`.
    Whole(usize),
    Link(Link),
}

impl Cite {
    /// The statement that it is cut from. A link has none.
    pub fn statement(&self, facts: &Facts) -> Option<usize> {
        match *self {
            Cite::Column(index) => Some(facts.columns[index].statement),
            Cite::Whole(index) => Some(facts.wholes[index].statement),
            Cite::Link(_) => None,
        }
    }
}

/// Something that a deduction needs earlier steps to have shown. A step that nothing needs is
/// dropped, so the voice may rely on a deduction's premises and on nothing else.
#[derive(Clone, Copy, Debug)]
pub(super) enum Premise {
    Settled(Var),
    Within(Var, Values),
}

#[derive(Clone, Debug)]
pub(super) struct Deduction {
    pub rule: Rule,
    /// The lowest grade of puzzle that may need it.
    pub grade: Grade,
    pub reason: Reason,
    pub cites: Vec<Cite>,
    pub premises: Vec<Premise>,
    /// What the argument itself shows, such as "0 or 9". The board then strikes out what it knows
    /// to be impossible, which may leave one value, or none.
    pub narrowings: Vec<Narrowing>,
    pub link: Option<Link>,
    /// The argument itself shows that nothing fits.
    pub is_contradiction: bool,
}

/// A deduction that has been made, with what each of its narrowings did.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub deduction: Deduction,
    pub effects: Vec<Effect>,
}

impl Move {
    pub fn is_dead_end(&self) -> bool {
        self.deduction.is_contradiction || self.effects.iter().any(|effect| effect.after.is_empty())
    }

    /// The letters and boxes that it settles, with their digits.
    pub fn digits_found(&self, board: &Board) -> impl Iterator<Item = (Var, i64)> {
        let pairs = self.deduction.narrowings.iter().zip(&self.effects);
        let digits = pairs.filter(|(narrowing, _)| board.is_digit(narrowing.var));
        digits.filter_map(|(narrowing, effect)| Some((narrowing.var, effect.after.single()?)))
    }
}

impl Deduction {
    pub fn new(rule: Rule, grade: Grade, reason: Reason) -> Deduction {
        Deduction {
            rule,
            grade,
            reason,
            cites: Vec::new(),
            premises: Vec::new(),
            narrowings: Vec::new(),
            link: None,
            is_contradiction: false,
        }
    }

    /// Rests it on a fact, and on those of the fact's `vars` that are settled.
    pub fn citing(mut self, cite: Cite, vars: &[Var], board: &Board) -> Deduction {
        self.cites.push(cite);
        let settled = vars.iter().filter(|&&var| !board.is_open(var));
        self.premises.extend(settled.map(|&var| Premise::Settled(var)));
        self
    }

    /// Rests it on `var` having none but `values`.
    pub fn needs(&mut self, var: Var, values: Values, board: &Board) {
        let premise =
            if board.is_open(var) { Premise::Within(var, values) } else { Premise::Settled(var) };
        self.premises.push(premise);
    }

    /// Rests it on all that is known of `var`.
    pub fn needs_all(&mut self, var: Var, board: &Board) {
        self.needs(var, board.left(var), board);
    }

    /// Rests it on `var` not being `value`.
    pub fn needs_not(&mut self, var: Var, value: i64, board: &Board) {
        self.needs(var, Values::ALL.without(Values::only(value)), board);
    }

    /// Rests it on `var` being at most `bound`, or else at least that.
    pub fn needs_bound(&mut self, var: Var, bound: i64, is_most: bool, board: &Board) {
        let values = if is_most { Values::ALL.at_most(bound) } else { Values::ALL.at_least(bound) };
        self.needs(var, values, board);
    }

    /// Concludes that `var` is one of `values`, unless that is known.
    pub fn narrow(&mut self, var: Var, values: Values, board: &Board) {
        let narrowing = Narrowing { var, values: values.and(board.start(var)) };
        if board.is_news(narrowing) {
            self.narrowings.push(narrowing);
        }
    }

    pub fn contradicting(self) -> Deduction {
        Deduction { is_contradiction: true, narrowings: Vec::new(), ..self }
    }

    /// Itself, if it concludes anything.
    pub fn if_news(self) -> Option<Deduction> {
        let is_news = self.is_contradiction || self.link.is_some() || !self.narrowings.is_empty();
        is_news.then_some(self)
    }

    pub fn gain(&self, board: &Board) -> Gain {
        let gains = self.narrowings.iter().map(|one| Gain::of(board.left(one.var), one.values));
        if self.is_contradiction { Gain::Settles } else { gains.max().unwrap_or(Gain::Much) }
    }
}

/// How far a deduction moves a person on. Small gains are left until nothing else helps, since
/// they make an argument long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gain {
    Little,
    /// It removes a third or more of what is left for a variable.
    Much,
    /// It leaves a variable one value, or none.
    Settles,
}

impl Gain {
    pub fn of(left: Values, kept: Values) -> Gain {
        match left.and(kept).len() {
            0 | 1 => Gain::Settles,
            after if 3 * after <= 2 * left.len() => Gain::Much,
            _ => Gain::Little,
        }
    }
}
