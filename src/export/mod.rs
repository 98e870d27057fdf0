//! Files for other tools: self-describing DIMACS, decoding their answers, and proof folders.

mod atomic;
mod header;
mod proof;

use std::io::{Read, Write};
use std::path::Path;

use crate::encode::{DigitMap, encode};
use crate::error::{Error, Result};
use crate::limits;
use crate::notation::line::{Lines, NOT_TEXT, is_undecoded};
use crate::puzzle::{Puzzle, Solution};
use crate::runtime::Watch;
use crate::sat::cnf::Cnf;
use crate::sat::{answer, dimacs};
use crate::solve::Options;

/// A puzzle as a CNF formula, with exactly one model for each solution.
///
/// ```
/// use cryptarith::{Formula, Options, Puzzle};
///
/// let puzzle: Puzzle = "SEND + MORE = MONEY".parse()?;
/// let mut dimacs = Vec::new();
/// puzzle.encode(&Options::default())?.write(&mut dimacs)?;
///
/// let formula = Formula::read(&dimacs[..])?;
/// assert_eq!(formula.puzzle().to_string(), "SEND + MORE = MONEY");
/// assert!(formula.decode("s SATISFIABLE\nv 1 0\n".as_bytes()).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    puzzle: Puzzle,
    cnf: Cnf,
    map: DigitMap,
    /// How many solutions its last clauses rule out.
    blocked: usize,
}

impl Puzzle {
    /// Encodes the puzzle. The same puzzle and rules always give the same formula.
    /// Of the options, only the timeout and cancellation apply.
    pub fn encode(&self, options: &Options) -> Result<Formula> {
        Formula::new(self, &options.watch())
    }
}

impl Formula {
    fn new(puzzle: &Puzzle, watch: &Watch) -> Result<Formula> {
        // The comments hold this text, and it may be longer than what was typed.
        limits::PUZZLE_BYTES.check(puzzle.layout().len() + 1)?;
        let (cnf, map) = encode(puzzle.model(), watch)?;
        Ok(Formula { puzzle: puzzle.clone(), cnf, map, blocked: 0 })
    }

    /// Reads a file that [`write`](Self::write) made, in this release or an earlier one.
    pub fn read(input: impl Read) -> Result<Formula> {
        let mut parser = dimacs::Parser::default();
        each_line(input, |line| parser.line(line))?;
        let (comments, cnf) = parser.finish()?;
        header::read(&comments, cnf)
    }

    /// The puzzle that it encodes.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The number of variables.
    pub fn variables(&self) -> usize {
        self.cnf.variables()
    }

    /// The number of clauses.
    pub fn clauses(&self) -> usize {
        self.cnf.len()
    }

    /// How many solutions are blocked: 0, except in the formula of a proof.
    pub fn blocked(&self) -> usize {
        self.blocked
    }

    /// Writes DIMACS CNF, whose comments hold the puzzle, its rules and the digit variables.
    pub fn write(&self, out: impl Write) -> std::io::Result<()> {
        dimacs::write(&self.cnf, &header::comments(self), out)
    }

    /// Writes DIMACS CNF to a file, which appears whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut draft = atomic::Draft::new(path.as_ref())?;
        draft.fill(|file| self.write(file))?;
        draft.publish()
    }

    /// Reads a solver's answer to this formula. Its model is checked against the clauses and the
    /// arithmetic. `None` means that the solver said "unsatisfiable", which cannot be checked.
    pub fn decode(&self, answer: impl Read) -> Result<Option<Solution>> {
        let mut parser = answer::Parser::new(&self.cnf);
        each_line(answer, |line| parser.line(line))?;
        let Some(model) = parser.finish()? else { return Ok(None) };
        let solution =
            self.map.read(&model).and_then(|digits| Solution::checked(&self.puzzle, digits));
        let misfit =
            || Error::solver("the model does not solve the puzzle that the CNF's comments name");
        solution.ok_or_else(misfit).map(Some)
    }
}

fn each_line(input: impl Read, mut take: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let mut bytes = 0;
    for line in Lines::new(input, limits::EXPORT_LINE_BYTES) {
        let line = line?;
        bytes += line.text.len() + 1;
        limits::EXPORT_BYTES.check(bytes)?;
        if line.text.starts_with(is_undecoded) || line.text.contains('\0') {
            return Err(line.error(0, NOT_TEXT));
        }
        take(&line.text).map_err(|error| line.locate(0, error))?;
    }
    Ok(())
}
