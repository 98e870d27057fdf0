//! What is known at one point of an argument.
//!
//! A variable is *settled* once a step has named its one value. Only then does its digit leave
//! the others, so nothing is ever concluded that no step has said.

use super::values::Values;

/// An index into the variables. The letters and blanks come first, as in the renumbered model.
pub(super) type Var = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The letters of one key all differ.
    Letter {
        key: Option<usize>,
    },
    Blank {
        avoids_letters: bool,
    },
    Carry,
    /// Which of the model's cases holds: where the rows of a worked layout stand.
    Reading,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub name: String,
    pub kind: Kind,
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

/// A set of variables that may hold more than were put in, which costs only a needless look.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Touched(u64);

impl Touched {
    pub const ALL: Touched = Touched(u64::MAX);

    pub fn add(&mut self, var: Var) {
        self.0 |= 1 << (var % 64);
    }

    pub fn is_all(self) -> bool {
        self.0 == u64::MAX
    }

    pub fn meets(self, other: Touched) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Copy)]
struct Slot {
    left: Values,
    is_settled: bool,
}

#[derive(Clone)]
pub(super) struct Board<'a> {
    variables: &'a [Variable],
    slots: Vec<Slot>,
    emptied: Option<Var>,
}

impl<'a> Board<'a> {
    pub fn new(variables: &'a [Variable]) -> Self {
        let slots = variables.iter().map(|one| Slot { left: one.start, is_settled: false });
        Board { variables, slots: slots.collect(), emptied: None }
    }

    pub fn vars(&self) -> std::ops::Range<Var> {
        0..self.slots.len()
    }

    /// The letters and blanks.
    pub fn digit_vars(&self) -> impl Iterator<Item = Var> + Clone {
        self.vars().take_while(|&var| self.is_digit(var))
    }

    pub fn name(&self, var: Var) -> &'a str {
        &self.variables[var].name
    }

    pub fn kind(&self, var: Var) -> Kind {
        self.variables[var].kind
    }

    pub fn is_digit(&self, var: Var) -> bool {
        matches!(self.kind(var), Kind::Letter { .. } | Kind::Blank { .. })
    }

    pub fn left(&self, var: Var) -> Values {
        self.slots[var].left
    }

    pub fn is_open(&self, var: Var) -> bool {
        !self.slots[var].is_settled
    }

    /// The value of a settled variable.
    pub fn value(&self, var: Var) -> Option<i64> {
        if self.is_open(var) { None } else { Some(self.left(var).least()) }
    }

    /// A variable that has no value left.
    pub fn emptied(&self) -> Option<Var> {
        self.emptied
    }

    /// Whether every letter and blank is settled.
    pub fn is_full(&self) -> bool {
        self.digit_vars().all(|var| !self.is_open(var))
    }

    /// Whether the rules keep two variables from having the same digit.
    pub fn must_differ(&self, a: Var, b: Var) -> bool {
        match (self.kind(a), self.kind(b)) {
            (Kind::Letter { key: Some(own) }, Kind::Letter { key: Some(other) }) => {
                own == other && a != b
            }
            (Kind::Letter { .. }, Kind::Blank { avoids_letters })
            | (Kind::Blank { avoids_letters }, Kind::Letter { .. }) => avoids_letters,
            _ => false,
        }
    }

    /// The settled variable that keeps `var` from being `value`.
    pub fn owner(&self, value: i64, var: Var) -> Option<Var> {
        self.vars().find(|&other| self.value(other) == Some(value) && self.must_differ(var, other))
    }

    /// Whether a narrowing removes a value, or names the last one for the first time.
    pub fn is_news(&self, Narrowing { var, values }: Narrowing) -> bool {
        values != self.left(var) || (values.is_single() && self.is_open(var))
    }

    pub fn apply(&mut self, narrowings: &[Narrowing]) -> Touched {
        let mut touched = Touched::default();
        for &Narrowing { var, values } in narrowings {
            self.keep(var, values, &mut touched);
            let left = self.left(var);
            if !left.is_single() || !self.is_open(var) {
                continue;
            }
            self.slots[var].is_settled = true;
            if !self.is_digit(var) {
                continue;
            }
            for other in self.vars() {
                if left.is_within(self.left(other)) && self.must_differ(var, other) {
                    self.keep(other, self.left(other).without(left), &mut touched);
                }
            }
        }
        touched
    }

    fn keep(&mut self, var: Var, values: Values, touched: &mut Touched) {
        let slot = &mut self.slots[var];
        slot.left = slot.left.and(values);
        touched.add(var);
        if slot.left.is_empty() {
            slot.is_settled = false;
            self.emptied.get_or_insert(var);
        }
    }
}
