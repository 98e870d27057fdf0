//! What is known at one point of an argument: the digits left for each letter, the carries, and
//! the links between letters.
//!
//! A variable is *settled* once a step has named its one value. Only then does its digit leave
//! the others, so nothing is ever concluded that no step has said.

use super::values::Values;

/// An index into the variables. The letters and boxes come first, as in the renumbered model.
pub(super) type Var = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum VarKind {
    Letter,
    Blank {
        avoids_letters: bool,
    },
    /// A carry or a borrow.
    Carry,
    /// Which of the model's cases holds: where the rows of a working stand, or which side of an `or`.
    Reading,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub kind: VarKind,
    /// Those of one key all differ. Boxes have one if each digit is to be used once.
    pub key: Option<usize>,
    /// Its values before any step.
    pub start: Values,
}

/// A variable, with the values that it is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Narrowing {
    pub var: Var,
    pub values: Values,
}

impl Narrowing {
    pub fn to(var: Var, value: i64) -> Narrowing {
        Narrowing { var, values: Values::only(value) }
    }
}

/// A relation between letters that a step has found, and that later steps can use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Link {
    /// `high` is `by` more than `low`, and `by` is not negative.
    Gap {
        high: Var,
        low: Var,
        by: i64,
    },
    /// They add up to `sum`.
    Total {
        vars: Vec<Var>,
        sum: i64,
    },
    Less {
        low: Var,
        high: Var,
    },
}

impl Link {
    pub fn vars(&self) -> Vec<Var> {
        match self {
            &Link::Gap { high, low, .. } | &Link::Less { low, high } => vec![low, high],
            Link::Total { vars, .. } => vars.clone(),
        }
    }

    /// As an equation: each variable with its sign, and what they come to.
    pub fn equation(&self) -> Option<(Vec<(Var, i64)>, i64)> {
        match self {
            &Link::Gap { high, low, by } => Some((vec![(high, 1), (low, -1)], by)),
            Link::Total { vars, sum } => Some((vars.iter().map(|&var| (var, 1)).collect(), *sum)),
            Link::Less { .. } => None,
        }
    }

    /// Its two variables, if it is an equation between two.
    pub fn pair(&self) -> Option<[Var; 2]> {
        match self {
            &Link::Gap { high, low, .. } => Some([low, high]),
            Link::Total { vars, .. } => vars[..].try_into().ok(),
            Link::Less { .. } => None,
        }
    }

    /// The value of the other variable of a `pair`, when `var` has `value`.
    pub fn partner(&self, var: Var, value: i64) -> i64 {
        match *self {
            Link::Gap { low, by, .. } if var == low => value + by,
            Link::Gap { by, .. } => value - by,
            Link::Total { sum, .. } => sum - value,
            Link::Less { .. } => unreachable!("an inequality has no pair"),
        }
    }
}

/// A set of variables that may hold more than were put in, which costs only a needless look.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Touched(u64);

impl Touched {
    pub const ALL: Touched = Touched(u64::MAX);

    pub fn of(vars: impl IntoIterator<Item = Var>) -> Touched {
        Touched(vars.into_iter().fold(0, |set, var| set | 1 << (var % 64)))
    }

    pub fn add(&mut self, others: Touched) {
        self.0 |= others.0;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Touched) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether a fact with these variables needs a look. One with none is looked at at the start.
    pub fn concerns(self, vars: Touched) -> bool {
        self.meets(vars) || self.0 == u64::MAX
    }
}

#[derive(Clone, Copy)]
struct State {
    left: Values,
    /// What the steps have said of it, before the digits that are taken are struck out.
    said: Values,
    is_settled: bool,
}

/// What one narrowing did to a board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effect {
    pub before: Values,
    pub after: Values,
    /// The variables that lost the digit which it settled.
    pub robbed: Touched,
}

#[derive(Clone)]
pub(super) struct Board<'a> {
    variables: &'a [Variable],
    /// How many of the variables are letters and boxes.
    digits: usize,
    states: Vec<State>,
    pub links: Vec<Link>,
}

impl<'a> Board<'a> {
    pub fn new(variables: &'a [Variable], digits: usize) -> Self {
        let state = |one: &Variable| State { left: one.start, said: one.start, is_settled: false };
        Board {
            variables,
            digits,
            states: variables.iter().map(state).collect(),
            links: Vec::new(),
        }
    }

    pub fn vars(&self) -> std::ops::Range<Var> {
        0..self.states.len()
    }

    /// The letters and boxes.
    pub fn digit_vars(&self) -> std::ops::Range<Var> {
        0..self.digits
    }

    pub fn kind(&self, var: Var) -> VarKind {
        self.variables[var].kind
    }

    pub fn key(&self, var: Var) -> Option<usize> {
        self.variables[var].key
    }

    pub fn is_digit(&self, var: Var) -> bool {
        var < self.digits
    }

    pub fn start(&self, var: Var) -> Values {
        self.variables[var].start
    }

    pub fn left(&self, var: Var) -> Values {
        self.states[var].left
    }

    pub fn said(&self, var: Var) -> Values {
        self.states[var].said
    }

    pub fn is_open(&self, var: Var) -> bool {
        !self.states[var].is_settled
    }

    /// Whether every letter and box is settled.
    pub fn is_full(&self) -> bool {
        self.digit_vars().all(|var| !self.is_open(var))
    }

    /// The value of a settled variable.
    pub fn value(&self, var: Var) -> Option<i64> {
        if self.is_open(var) { None } else { Some(self.left(var).least()) }
    }

    /// The digit of each letter and box, or 0 for one that is open.
    pub fn digits(&self) -> Vec<u8> {
        self.digit_vars().map(|var| self.value(var).unwrap_or(0) as u8).collect()
    }

    /// Whether the rules keep two variables from having the same digit.
    pub fn must_differ(&self, a: Var, b: Var) -> bool {
        match (self.kind(a), self.kind(b)) {
            _ if self.key(a).is_some() && self.key(a) == self.key(b) => a != b,
            (VarKind::Letter, VarKind::Blank { avoids_letters })
            | (VarKind::Blank { avoids_letters }, VarKind::Letter) => avoids_letters,
            _ => false,
        }
    }

    /// The settled variable that keeps `var` from being `value`.
    pub fn owner(&self, value: i64, var: Var) -> Option<Var> {
        let has_it = |other: Var| self.value(other) == Some(value) && self.must_differ(var, other);
        self.digit_vars().find(|&other| has_it(other))
    }

    /// Whether a narrowing removes a value, or names the last one for the first time.
    pub fn is_news(&self, Narrowing { var, values }: Narrowing) -> bool {
        let left = self.left(var);
        !left.is_within(values) || (left.len() <= 1 && self.is_open(var))
    }

    pub fn apply_all<'n>(&mut self, narrowings: impl IntoIterator<Item = &'n Narrowing>) {
        for &narrowing in narrowings {
            self.apply(narrowing);
        }
    }

    pub fn apply(&mut self, Narrowing { var, values }: Narrowing) -> Effect {
        let state = &mut self.states[var];
        let before = state.left;
        let after = before.and(values);
        *state = State { left: after, said: state.said.and(values), is_settled: after.is_single() };
        let mut robbed = Touched::default();
        if after.is_single() && self.is_digit(var) {
            for other in self.digit_vars() {
                if after.is_within(self.left(other)) && self.must_differ(var, other) {
                    self.states[other].left = self.left(other).without(after);
                    robbed.add(Touched::of([other]));
                }
            }
        }
        Effect { before, after, robbed }
    }
}
