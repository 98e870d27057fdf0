//! A puzzle for SMT, constraint and pseudo-Boolean solvers.
//!
//! These formats are written from the `Model`, and share no code with the CNF encoder or the
//! engines. So when such a solver finds no further solution, that confirms a count independently.
//!
//! `problem` and `values` turn the relations into `term`s, and each format has a file that prints them.

mod minizinc;
mod opb;
mod problem;
mod smt;
mod term;
mod values;

use std::path::Path;

use itertools::Itertools;

use super::header::ascii;
use crate::error::Result;
use crate::puzzle::fields::Fields;
use crate::puzzle::{Comparison, Model, Puzzle, Solution};
use crate::setting::Choice;
use crate::solve::Options;
use problem::Problem;

/// A format in which a puzzle is given to another solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// DIMACS CNF, for SAT solvers.
    #[default]
    Dimacs,
    /// SMT-LIB 2, in the theory of integers.
    Smt2,
    /// MiniZinc, for constraint solvers.
    MiniZinc,
    /// OPB, for pseudo-Boolean solvers. It holds only linear puzzles.
    Opb,
}

impl Choice for ExportFormat {
    const ALL: &[(&str, Self)] = &[
        ("dimacs", ExportFormat::Dimacs),
        ("smt2", ExportFormat::Smt2),
        ("minizinc", ExportFormat::MiniZinc),
        ("opb", ExportFormat::Opb),
    ];
}

impl ExportFormat {
    /// How the names of its files end, such as `mzn`.
    pub fn extension(self) -> &'static str {
        match self {
            ExportFormat::Dimacs => "cnf",
            ExportFormat::MiniZinc => "mzn",
            other => other.word(),
        }
    }

    /// The format that a file's name asks for, if it asks for one.
    pub fn of_path(path: &Path) -> Option<ExportFormat> {
        let ending = path.extension()?;
        let mut all = ExportFormat::ALL.iter().map(|&(_, format)| format);
        all.find(|format| ending.eq_ignore_ascii_case(format.extension()))
    }
}

/// What each format prints.
struct Document<'a> {
    problem: Problem<'a>,
    /// In printable ASCII, so that users' text cannot end a comment.
    comments: Vec<String>,
    blocked: Option<&'a [Solution]>,
}

impl Puzzle {
    /// The text of a file for another solver, with one solution for each of the puzzle's. With `block`
    /// every solution is ruled out, so "unsatisfiable" from that solver confirms the count.
    ///
    /// A puzzle that the format cannot hold is an error.
    ///
    /// ```
    /// use cryptarith::{ExportFormat, Options, Puzzle};
    ///
    /// let puzzle: Puzzle = "SEND + MORE = MONEY".parse()?;
    /// let text = puzzle.export(ExportFormat::Smt2, false, &Options::default())?;
    /// assert!(text.contains("(assert (= (+ w_SEND w_MORE) w_MONEY))"));
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn export(&self, format: ExportFormat, block: bool, options: &Options) -> Result<String> {
        self.exported(format, block, options).map(|(text, _)| text)
    }

    /// That text, and how many solutions it rules out.
    pub(super) fn exported(
        &self,
        format: ExportFormat,
        block: bool,
        options: &Options,
    ) -> Result<(String, usize)> {
        if format == ExportFormat::Dimacs {
            let formula = if block { self.encode_blocked(options) } else { self.encode(options) }?;
            return Ok((formula.dimacs(), formula.blocked));
        }
        let watch = options.watch();
        let puzzle = self.settled(&options.for_listing(), &watch)?;
        // A PB solver does much better on columns, whose coefficients are small. Gecode needs them
        // past 32 bits, and z3 gains from them there too.
        let widest = if format == ExportFormat::Opb { puzzle.base() } else { i32::MAX as u32 / 2 };
        let problem = Problem::new(puzzle.model(), widest, &watch)?;
        let solutions =
            if block { Some(puzzle.solutions_to_block(options, &watch)?) } else { None };
        let comments = comments(&puzzle, &problem, solutions.as_deref());
        let document = Document { problem, comments, blocked: solutions.as_deref() };
        let text = match format {
            ExportFormat::MiniZinc => minizinc::write(&document)?,
            ExportFormat::Opb => opb::write(&document)?,
            _ => smt::write(&document),
        };
        Ok((text, document.blocked.map_or(0, <[_]>::len)))
    }
}

fn comments(puzzle: &Puzzle, problem: &Problem, blocked: Option<&[Solution]>) -> Vec<String> {
    let mut comments = vec![format!("puzzle {}", ascii(&puzzle.to_string()))];
    comments.push(format!("rules {}", ascii(&Fields::of(puzzle.rules()))));
    for (variable, unknown) in problem.variables.iter().zip(&puzzle.model().unknowns) {
        if let Some(letter) = unknown.letter.filter(|letter| letter.as_str() != variable.name) {
            comments.push(format!("{} is {}", variable.name, ascii(&letter)));
        }
    }
    if puzzle.model().unknowns.iter().any(|unknown| unknown.letter.is_none()) {
        comments.push("Blanks are numbered in reading order.".into());
    }
    if let Some(solutions) = blocked {
        let count = solutions.len();
        comments.push(format!(
            "Unsatisfiable means that there is no solution but the {count} ruled out here."
        ));
    }
    comments
}

/// The ends of some ascending digits, if they are two or more and have no gap.
fn as_range(digits: &[u8]) -> Option<(u8, u8)> {
    let &[least, .., most] = digits else { return None };
    (usize::from(most - least) < digits.len()).then_some((least, most))
}

/// How SMT-LIB and MiniZinc write a comparison. They differ only in `not_equal`.
fn operator(comparison: Comparison, not_equal: &str) -> &str {
    match comparison {
        Comparison::Equal => "=",
        Comparison::NotEqual => not_equal,
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}

/// Groups of two or more unknowns, whose digits all differ.
fn different_groups(model: &Model) -> Vec<Vec<usize>> {
    let mut groups = (0..2).map(|key| model.key_members(key).collect_vec()).collect_vec();
    if model.blanks_differ {
        let (letters, blanks): (Vec<_>, Vec<_>) =
            (0..model.unknowns.len()).partition(|&index| model.unknowns[index].letter.is_some());
        let pairs = blanks.iter().cartesian_product(&letters);
        groups.extend(pairs.map(|(&blank, &letter)| vec![blank, letter]));
    }
    groups.retain(|group| group.len() > 1);
    groups
}
