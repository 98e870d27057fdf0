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
        if !(1..=most).contains(&number.unsigned_abs()) {
            return None;
        }
        Some(Lit(number as i32))
    }

    pub fn dimacs(self) -> i32 {
        self.0
    }

    fn variable(self) -> usize {
        self.0.unsigned_abs() as usize
    }

    fn is_positive(self) -> bool {
        self.0 > 0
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
    pub fn with_variables(variables: usize) -> Cnf {
        Cnf { variables, ..Cnf::default() }
    }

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
                for &one in &literals {
                    self.add([!all, one]);
                }
                self.add(literals.iter().map(|&one| !one).chain([all]));
                all
            }
        }
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.literals[start..end])
    }
}

/// Values for some or all variables. A solver may leave out those that do not matter.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assignment(Vec<Option<bool>>);

impl Assignment {
    /// Makes a literal true. False if it was false already.
    pub fn set(&mut self, literal: Lit) -> bool {
        let value = literal.is_positive();
        if self.0.len() <= literal.variable() {
            self.0.resize(literal.variable() + 1, None);
        }
        *self.0[literal.variable()].get_or_insert(value) == value
    }

    /// How many variables have a value.
    pub fn len(&self) -> usize {
        self.0.iter().flatten().count()
    }

    /// The literals that are true.
    pub fn literals(&self) -> impl Iterator<Item = Lit> + '_ {
        let values = (0..).zip(&self.0);
        values.filter_map(|(number, &value)| Some(if value? { Lit(number) } else { Lit(-number) }))
    }

    pub fn is_true(&self, literal: Lit) -> bool {
        self.0.get(literal.variable()) == Some(&Some(literal.is_positive()))
    }

    pub fn satisfies(&self, cnf: &Cnf) -> bool {
        cnf.clauses().all(|clause| clause.iter().any(|&literal| self.is_true(literal)))
    }

    pub fn falsifies(&self, clause: &[Lit]) -> bool {
        clause.iter().all(|&literal| self.is_true(!literal))
    }
}
