//! Equations in which digits and carries are only added and subtracted.

use itertools::Itertools;

use crate::explain::board::{Board, Var};

#[derive(Clone, Copy, Debug, Default, Eq)]
pub(in crate::explain) struct Term {
    pub var: Var,
    /// How often it counts. It is negative on the right of the equals sign, and never 0.
    pub times: i64,
    /// Its position as it is read. Only wording may depend on this.
    pub seat: usize,
}

impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        self.var == other.var && self.times == other.times
    }
}

impl Term {
    pub fn new(var: Var, times: i64) -> Term {
        Term { var, times, seat: 0 }
    }
}

/// The terms and the constant add up to 0. No variable has two terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::explain) struct Linear {
    /// The heaviest first, and otherwise by variable.
    pub terms: Vec<Term>,
    pub constant: i64,
}

impl Linear {
    /// Collects like terms, which come as they are read.
    pub fn new(terms: impl IntoIterator<Item = Term>, constant: i64) -> Linear {
        let mut collected: Vec<Term> = Vec::new();
        for term in terms {
            match collected.iter_mut().find(|other| other.var == term.var) {
                Some(other) => other.times += term.times,
                None => collected.push(Term { seat: collected.len(), ..term }),
            }
        }
        collected.retain(|term| term.times != 0);
        collected.sort_by_key(|term| (-term.times.abs(), -term.times, term.var));
        Linear { terms: collected, constant }
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> {
        self.terms.iter().map(|term| term.var)
    }

    pub fn times(&self, var: Var) -> i64 {
        self.terms.iter().find(|term| term.var == var).map_or(0, |term| term.times)
    }

    /// This equation plus `factor` times another.
    pub fn plus(&self, factor: i64, other: &Linear) -> Linear {
        let as_read =
            |equation: &Linear| equation.terms.iter().copied().sorted_by_key(|term| term.seat);
        let scaled = as_read(other).map(|term| Term::new(term.var, term.times * factor));
        let terms = as_read(self).chain(scaled);
        Linear::new(terms, self.constant + factor * other.constant)
    }

    /// With the settled variables put in.
    pub fn reduced(&self, board: &Board) -> Linear {
        let mut reduced =
            Linear { terms: Vec::with_capacity(self.terms.len()), constant: self.constant };
        for &term in &self.terms {
            match board.value(term.var) {
                Some(value) => reduced.constant += term.times * value,
                None => reduced.terms.push(term),
            }
        }
        reduced
    }

    /// The terms as they are read: digits before carries.
    pub fn in_reading_order(&self, board: &Board) -> Vec<Term> {
        let order = |term: &Term| (term.times < 0, !board.is_digit(term.var), term.seat);
        self.terms.iter().copied().sorted_by_key(order).collect()
    }

    /// Such as `D + E = Y + 10`.
    pub fn written(&self, board: &Board) -> String {
        self.written_with(board, |var| board.name(var).into())
    }

    pub fn written_with(&self, board: &Board, symbol: impl Fn(Var) -> String) -> String {
        let terms = self.in_reading_order(board);
        let side = |sign: i64| {
            let own = terms.iter().filter(|term| term.times.signum() == sign);
            let mut parts =
                own.map(|term| multiple(term.times.abs(), &symbol(term.var))).collect_vec();
            if self.constant.signum() == sign {
                parts.push(self.constant.abs().to_string());
            }
            added(&parts)
        };
        format!("{} = {}", side(1), side(-1))
    }
}

/// `E`, or `2×E`.
pub(in crate::explain) fn multiple(times: i64, symbol: &str) -> String {
    let symbol = if symbol.starts_with('-') { format!("({symbol})") } else { symbol.into() };
    if times == 1 { symbol } else { format!("{times}×{symbol}") }
}

pub(in crate::explain) fn added(parts: &[String]) -> String {
    if parts.is_empty() { "0".into() } else { parts.join(" + ") }
}
