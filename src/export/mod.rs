//! Files for other tools: self-describing DIMACS, decoding their answers, proof folders, and other
//! solvers' languages.

mod blocked;
mod family;
mod header;
mod models;
mod proof;
mod refutation;

use std::io::{Read, Write};
use std::path::Path;

pub use family::Family;
pub use models::ExportFormat;

use crate::encode::{DigitMap, encode};
use crate::error::{Error, Result};
use crate::limits;
use crate::notation::line::{Lines, NOT_TEXT, decoded, is_undecoded};
use crate::puzzle::{Puzzle, Solution};
use crate::runtime::Watch;
use crate::sat::answer::{AnswerReader, mismatch};
use crate::sat::cnf::{Assignment, Cnf, Lit};
use crate::sat::{Builtin, Solver, dimacs};
use crate::setting::Choice;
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
    projection: Option<Projection>,
}

/// A comment that names the digit variables, for projected model counters and samplers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Projection {
    /// `c p show`, of the model counting competitions.
    Show,
    /// `c ind`, which older tools read.
    Ind,
}

impl Choice for Projection {
    const ALL: &[(&str, Self)] = &[("show", Projection::Show), ("ind", Projection::Ind)];
}

impl Puzzle {
    /// Encodes the puzzle. The same puzzle and rules always give the same formula.
    ///
    /// A puzzle with a [goal](crate::Rules::goal) is solved first, and its formula asks for the best
    /// value or a better one. Otherwise, of the options only the encoding, timeout and cancellation apply.
    pub fn encode(&self, options: &Options) -> Result<Formula> {
        Formula::new(self, options, &options.watch())
    }
}

impl Formula {
    fn new(puzzle: &Puzzle, options: &Options, watch: &Watch) -> Result<Formula> {
        let puzzle = puzzle.settled(&options.for_listing(), watch)?;
        let encoding = options.encoding.resolve(puzzle.model())?;
        // The comments hold this text, and it may be longer than what was typed.
        limits::PUZZLE_BYTES.check(puzzle.layout().len() + 1)?;
        let (cnf, map) = encode(puzzle.model(), encoding, watch)?;
        Ok(Formula { puzzle, cnf, map, blocked: 0, projection: None })
    }

    /// Reads a file that [`write`](Self::write) made, in this release or an earlier one.
    pub fn read(input: impl Read) -> Result<Formula> {
        let mut reader = dimacs::CnfReader::default();
        each_line(input, |line| reader.line(line))?;
        let (comments, cnf) = reader.finish()?;
        header::read(comments, cnf)
    }

    /// The same formula, to be written with a projection line. Otherwise it has none.
    pub fn projected(self, projection: Projection) -> Formula {
        Formula { projection: Some(projection), ..self }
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

    /// Each clause, as DIMACS literals.
    ///
    /// ```
    /// use cryptarith::{Options, Puzzle};
    ///
    /// let formula = "A + A = B".parse::<Puzzle>()?.encode(&Options::default())?;
    /// let (letter, variables) = formula.digit_variables().next().expect("there is an A");
    /// assert_eq!(letter, Some('A'.into()));
    /// assert!(formula.clause_list().any(|clause| clause == [-variables[0]])); // A is not 0
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn clause_list(&self) -> impl Iterator<Item = Vec<i32>> + '_ {
        self.cnf.clauses().map(numbers)
    }

    /// Each letter, or `None` for a blank, in reading order, with the variables that say that it is
    /// 0, 1, 2, ...
    pub fn digit_variables(&self) -> impl Iterator<Item = (Option<crate::Letter>, Vec<i32>)> + '_ {
        let unknowns = self.puzzle.model().unknowns.iter();
        unknowns.zip(&self.map.0).map(|(unknown, hot)| (unknown.letter, numbers(hot)))
    }

    /// How many solutions are blocked: 0, except in the formula of a proof.
    pub fn blocked(&self) -> usize {
        self.blocked
    }

    /// Writes DIMACS CNF, whose comments hold the puzzle, its rules and the digit variables.
    pub fn write(&self, out: impl Write) -> std::io::Result<()> {
        dimacs::write(&self.cnf, &header::comments(self), out)
    }

    /// What [`write`](Self::write) writes.
    pub fn dimacs(&self) -> String {
        let mut bytes = Vec::new();
        // Memory takes any bytes, and these are ASCII.
        _ = self.write(&mut bytes);
        String::from_utf8(bytes).unwrap_or_default()
    }

    /// Reads a solver's answer to this formula. Its model is checked against the clauses and the
    /// arithmetic, and may list only the digit variables. `None` means that the solver said
    /// "unsatisfiable", and that a quick run of our own found nothing against it. If it gave up,
    /// the error is of kind [`Stopped`](crate::ErrorKind::Stopped).
    pub fn decode(&self, answer: impl Read) -> Result<Option<Solution>> {
        let mut reader = AnswerReader::new(&self.cnf);
        each_line(answer, |line| reader.line(line))?;
        let Some(model) = reader.finish()? else {
            self.puzzle.doubt_solver(
                self.blocked as u64,
                &Options::default(),
                &Watch::default(),
            )?;
            return Ok(None);
        };
        let digits = self.map.read(&model);
        let digits =
            digits.ok_or_else(|| mismatch("its model does not give each letter a digit"))?;
        if !model.satisfies(&self.cnf) && !self.can_complete(&model)? {
            return Err(mismatch("its model cannot be completed"));
        }
        let misfit =
            || Error::solver("the model does not solve the puzzle that the CNF's comments name");
        Solution::checked(&self.puzzle, digits, &Watch::default())?.ok_or_else(misfit).map(Some)
    }

    /// Whether the variables that a model leaves out have values that satisfy every clause. They
    /// follow from the digits, so this takes next to no search.
    fn can_complete(&self, model: &Assignment) -> Result<bool> {
        let mut solver = Builtin::new(&self.cnf, &Watch::default())?;
        for literal in model.literals() {
            solver.add_clause(&[literal]);
        }
        Ok(solver.solve()?.is_some())
    }
}

/// The refusal to replace a file that is no part of an earlier `kind` of output. The user named only
/// its folder.
fn not_ours(path: &Path, kind: &str) -> Error {
    let why = format!("it is not part of an earlier {kind}; move it, or choose another folder");
    Error::io(format_args!("write {}", path.display()), why)
}

fn numbers(literals: &[Lit]) -> Vec<i32> {
    literals.iter().map(|literal| literal.dimacs()).collect()
}

fn each_line(input: impl Read, mut take: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let mut bytes = 0;
    for line in Lines::new(decoded(input), limits::EXPORT_LINE_BYTES) {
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
