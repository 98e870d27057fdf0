//! Literals, clauses and assignments.

use std::ops::Not;

/// A DIMACS literal, or one of two constants that `Cnf::add` simplifies away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lit(i32);

impl Lit {
    pub const TRUE: Lit = Lit(i32::MAX);
    pub const FALSE: Lit = Lit(-i32::MAX);

    /// The literal with this DIMACS number, if it is one of a formula with so many `variables`.
    pub fn from_dimacs(number: i64, variables: usize) -> Option<Lit> {
        let most = variables.min(i32::MAX as usize - 1) as u64;
        (1..=most).contains(&number.unsigned_abs()).then_some(Lit(number as i32))
    }

    pub fn dimacs(self) -> i32 {
        self.0
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(-self.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cnf {
    variables: usize,
    literals: Vec<Lit>,
    /// Where each clause ends in `literals`.
    ends: Vec<usize>,
}

impl Cnf {
    pub fn variables(&self) -> usize {
        self.variables
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit(self.variables as i32)
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let start = self.literals.len();
        for literal in clause {
            match literal {
                Lit::TRUE => return self.literals.truncate(start),
                Lit::FALSE => {}
                _ => self.literals.push(literal),
            }
        }
        if self.literals.len() > start {
            return self.ends.push(self.literals.len());
        }
        // Not every tool reads an empty clause, so a contradiction is spelled out.
        let variable = self.fresh();
        self.add([variable]);
        self.add([!variable]);
    }

    /// A literal that is true exactly when all of `literals` are.
    pub fn all_of(&mut self, literals: impl IntoIterator<Item = Lit>) -> Lit {
        let literals: Vec<Lit> = literals.into_iter().filter(|&one| one != Lit::TRUE).collect();
        match literals[..] {
            [] => Lit::TRUE,
            [only] => only,
            _ if literals.contains(&Lit::FALSE) => Lit::FALSE,
            _ => {
                let all = self.fresh();
                literals.iter().for_each(|&one| self.add([!all, one]));
                self.add(literals.iter().map(|&one| !one).chain([all]));
                all
            }
        }
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.literals[std::mem::replace(start, end)..end]))
    }
}

/// Values for some or all variables. A solver may leave out those that do not matter.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assignment(Vec<Option<bool>>);

impl Assignment {
    /// Makes a literal true. False if it was false already.
    pub fn set(&mut self, literal: Lit) -> bool {
        let (index, value) = (literal.0.unsigned_abs() as usize, literal.0 > 0);
        if self.0.len() <= index {
            self.0.resize(index + 1, None);
        }
        *self.0[index].get_or_insert(value) == value
    }

    pub fn is_true(&self, literal: Lit) -> bool {
        self.0.get(literal.0.unsigned_abs() as usize) == Some(&Some(literal.0 > 0))
    }

    pub fn satisfies(&self, clause: &[Lit]) -> bool {
        clause.iter().any(|&literal| self.is_true(literal))
    }
}
