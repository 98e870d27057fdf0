//! What a solver prints: the `s` and `v` lines of the SAT competitions, or MiniSat's result file.

use super::cnf::{Assignment, Cnf, Lit};
use super::dimacs;
use crate::error::{Error, Result};

/// Reads an answer a line at a time, and checks it against the formula.
pub(crate) struct Parser<'a> {
    cnf: &'a Cnf,
    satisfiable: Option<bool>,
    /// MiniSat's model has no `v` before it.
    bare_model: bool,
    model: Assignment,
    has_values: bool,
    ended: bool,
}

fn mismatch(why: impl std::fmt::Display) -> Error {
    Error::solver(format!("the answer does not belong to this formula: {why}"))
}

impl<'a> Parser<'a> {
    pub fn new(cnf: &'a Cnf) -> Self {
        let model = Assignment::default();
        Parser { cnf, satisfiable: None, bare_model: false, model, has_values: false, ended: false }
    }

    pub fn line(&mut self, line: &str) -> Result<()> {
        let mut words = line.split_whitespace();
        let first = words.next().unwrap_or_default().to_ascii_uppercase();
        match first.as_str() {
            "S" => self.status(&words.next().unwrap_or_default().to_ascii_uppercase()),
            "V" => words.try_for_each(|word| self.value(word)),
            "SAT" | "UNSAT" | "INDET" | "SATISFIABLE" | "UNSATISFIABLE"
                if words.next().is_none() =>
            {
                self.bare_model = true;
                self.status(&first)
            }
            // CaDiCaL repeats the header it read: the one sign of whose "unsatisfiable" this is.
            "C" => match line.find("p cnf").and_then(|at| dimacs::header(&line[at..])) {
                Some(sizes) if sizes != (self.cnf.variables(), self.cnf.len()) => Err(mismatch(
                    format!("it is for {} variables and {} clauses", sizes.0, sizes.1),
                )),
                _ => Ok(()),
            },
            _ if self.bare_model && first.parse::<i64>().is_ok() => {
                line.split_whitespace().try_for_each(|word| self.value(word))
            }
            _ => Ok(()),
        }
    }

    fn status(&mut self, word: &str) -> Result<()> {
        let satisfiable = match word {
            "SAT" | "SATISFIABLE" => true,
            "UNSAT" | "UNSATISFIABLE" => false,
            _ => return Err(Error::solver("the solver gave up, or its answer is cut short")),
        };
        if self.satisfiable.replace(satisfiable) == Some(!satisfiable) {
            return Err(Error::solver("the answer says both satisfiable and unsatisfiable"));
        }
        Ok(())
    }

    fn value(&mut self, word: &str) -> Result<()> {
        self.has_values = true;
        let Ok(number) = word.parse::<i64>() else {
            return Err(Error::solver(
                "the model is cut short, or holds something that is not a literal",
            ));
        };
        if std::mem::replace(&mut self.ended, number == 0) {
            return Err(Error::solver("the answer holds more than one model"));
        }
        match Lit::from_dimacs(number, self.cnf.variables()) {
            None if number == 0 => Ok(()),
            None => Err(mismatch(format!("there is no variable {}", number.unsigned_abs()))),
            Some(literal) if self.model.set(literal) => Ok(()),
            Some(_) => Err(mismatch(format!("variable {} is both true and false", number.abs()))),
        }
    }

    /// The model, or `None` for "unsatisfiable".
    pub fn finish(self) -> Result<Option<Assignment>> {
        let fail = |why: &str| Err(Error::solver(why));
        match self.satisfiable {
            None => fail("the answer says neither satisfiable nor unsatisfiable"),
            Some(false) if self.has_values => {
                fail("the answer says unsatisfiable but holds a model")
            }
            Some(false) => Ok(None),
            Some(true) if !self.has_values => fail(
                "the answer says satisfiable but holds no model; MiniSat writes its model only to \
                 the file named by its second argument",
            ),
            Some(true) if !self.ended => fail("the model is cut short: it does not end in 0"),
            Some(true) => match self.cnf.clauses().position(|clause| !self.model.satisfies(clause))
            {
                Some(index) => Err(mismatch(format!("its model fails clause {}", index + 1))),
                None => Ok(Some(self.model)),
            },
        }
    }
}
