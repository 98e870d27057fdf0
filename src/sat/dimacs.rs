//! The DIMACS CNF format.

use std::io::{self, BufWriter, Write};

use super::cnf::{Cnf, Lit};
use crate::error::{Error, Result};
use crate::limits;

/// Writes a formula under its comments, which must not hold line ends.
pub(crate) fn write(cnf: &Cnf, comments: &[String], out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    for comment in comments {
        writeln!(out, "c {comment}")?;
    }
    writeln!(out, "p cnf {} {}", cnf.variables(), cnf.len())?;
    for clause in cnf.clauses() {
        for literal in clause {
            write!(out, "{} ", literal.dimacs())?;
        }
        out.write_all(b"0\n")?;
    }
    out.flush()
}

/// Reads a formula and its comments, a line at a time.
#[derive(Default)]
pub(crate) struct CnfReader {
    comments: Vec<String>,
    cnf: Cnf,
    /// The number of clauses that the `p` line promises, once it has been read.
    promised: Option<usize>,
    clause: Vec<Lit>,
    read: usize,
}

/// Far more variables than any formula within the clause limit has.
const MOST_VARIABLES: usize = 4 * limits::CLAUSES.most;

impl CnfReader {
    pub fn line(&mut self, line: &str) -> Result<()> {
        let line = line.trim();
        if let Some(comment) = line.strip_prefix('c') {
            self.comments.push(comment.trim_start().into());
        } else if line.starts_with('p') && self.promised.is_none() {
            let (variables, clauses) =
                header(line).ok_or_else(|| Error::input("expected `p cnf VARIABLES CLAUSES`"))?;
            if variables > MOST_VARIABLES {
                return Err(limits::CLAUSES.error());
            }
            self.cnf = Cnf::with_variables(variables);
            self.promised = Some(clauses);
        } else {
            line.split_whitespace().try_for_each(|word| self.literal(word))?;
        }
        Ok(())
    }

    fn literal(&mut self, word: &str) -> Result<()> {
        if self.promised.is_none() {
            return Err(Error::input("expected a comment or the `p cnf` line"));
        }
        let number = word.parse::<i64>().ok();
        if number == Some(0) {
            self.read += 1;
            self.cnf.add(self.clause.drain(..));
            // A proof's formula also has a clause for each solution.
            return limits::CLAUSES.check(self.read.saturating_sub(limits::PROVED_SOLUTIONS.most));
        }
        let literal = number.and_then(|number| Lit::from_dimacs(number, self.cnf.variables()));
        let literal = literal.ok_or_else(|| Error::input("expected a literal of this formula"))?;
        self.clause.push(literal);
        Ok(())
    }

    pub fn finish(self) -> Result<(Vec<String>, Cnf)> {
        match self.promised {
            None => Err(Error::input("this is not DIMACS CNF: it has no `p cnf` line")),
            Some(promised) if promised != self.read || !self.clause.is_empty() => {
                Err(Error::input(format!(
                    "the CNF is cut short or altered: it promises {promised} clauses and has {}",
                    self.read
                )))
            }
            Some(_) => Ok((self.comments, self.cnf)),
        }
    }
}

/// The numbers of variables and clauses in text that starts `p cnf V C`.
pub(super) fn header(text: &str) -> Option<(usize, usize)> {
    let mut words = text.split([' ', '\t', '\'']).filter(|word| !word.is_empty());
    if words.next()? != "p" || words.next()? != "cnf" {
        return None;
    }
    let variables = words.next()?.parse().ok()?;
    let clauses = words.next()?.parse().ok()?;
    Some((variables, clauses))
}
