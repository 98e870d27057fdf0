//! DRAT refutations, of a whole formula or of the part of it in which some literals are true.
//!
//! A part is simplified under its literals and given to a fresh solver. Each clause that the solver
//! learns, with the negations of those literals added, follows from the whole formula by unit
//! propagation. So the parts' proofs can simply be written one after another.

use std::io::{self, Write};

use varisat::ProofFormat;

use super::Solver;
use super::builtin::{Builtin, unwritable};
use super::cnf::{Assignment, Cnf, Lit};
use crate::error::Result;
use crate::runtime::Watch;

/// A part's lemmas are deleted after it, which keeps a checker quick. No more bytes are held for that.
const MOST_HELD: usize = 32 << 20;

/// Writes the lemma that `literals` are not all true.
pub(crate) fn deny(literals: &[Lit], proof: &mut impl Write) -> Result<()> {
    proof.write_all(denial(literals).as_bytes()).map_err(unwritable)
}

fn denial(literals: &[Lit]) -> String {
    let negated: String =
        literals.iter().map(|&literal| format!("{} ", (!literal).dimacs())).collect();
    negated + "0\n"
}

/// Writes a proof that ends by denying `literals`. False if `cnf` has a model in which they hold.
pub(crate) fn refute(
    cnf: &Cnf,
    literals: &[Lit],
    proof: &mut impl Write,
    watch: &Watch,
) -> Result<bool> {
    if literals.is_empty() {
        let is_refuted = solve(cnf, proof, watch)?;
        // A formula that is refuted while it loads would leave no empty clause, or no proof at all.
        deny(literals, proof)?;
        return Ok(is_refuted);
    }
    let mut lemmas =
        Lemmas { proof, ending: denial(literals), line: Vec::new(), deletions: Vec::new() };
    if let Some(part) = simplified(cnf, literals, watch)?
        && !solve(&part, &mut lemmas, watch)?
    {
        return Ok(false);
    }
    deny(literals, lemmas.proof)?;
    lemmas.proof.write_all(&lemmas.deletions).map_err(unwritable)?;
    Ok(true)
}

/// Whether `cnf` is unsatisfiable. DRAT output cannot follow added clauses, so the solver is fresh.
fn solve(cnf: &Cnf, proof: &mut impl Write, watch: &Watch) -> Result<bool> {
    let mut solver = varisat::Solver::new();
    solver.write_proof(watch.over(proof), ProofFormat::Drat);
    let mut solver = Builtin::load(solver, cnf, watch)?;
    let is_refuted = solver.solve()?.is_none();
    solver.close_proof()?;
    Ok(is_refuted)
}

/// What is left of `cnf` after unit propagation from `literals`. `None` if that finds a conflict.
fn simplified(cnf: &Cnf, literals: &[Lit], watch: &Watch) -> Result<Option<Cnf>> {
    let mut known = Assignment::default();
    if !literals.iter().all(|&literal| known.set(literal)) {
        return Ok(None);
    }
    let mut left: Option<Cnf> = None;
    loop {
        watch.check()?;
        let mut next = Cnf::with_variables(cnf.variables());
        let mut has_new_unit = false;
        for clause in left.as_ref().unwrap_or(cnf).clauses() {
            if clause.iter().any(|&literal| known.is_true(literal)) {
                continue;
            }
            let mut open = clause.iter().copied().filter(|&literal| !known.is_true(!literal));
            match (open.next(), open.next()) {
                (None, _) => return Ok(None),
                (Some(unit), None) => has_new_unit |= known.set(unit),
                (Some(first), Some(second)) => next.add([first, second].into_iter().chain(open)),
            }
        }
        if !has_new_unit {
            return Ok(Some(next));
        }
        left = Some(next);
    }
}

/// Turns the lines of a part's proof into lemmas of the whole formula.
struct Lemmas<'a, W> {
    proof: &'a mut W,
    /// What takes the place of each lemma's final `0`.
    ending: String,
    /// The start of a line whose end has not come yet.
    line: Vec<u8>,
    deletions: Vec<u8>,
}

impl<W: Write> Lemmas<'_, W> {
    fn end_line(&mut self) -> io::Result<()> {
        // The solver's own deletions name clauses of the part, which the whole formula lacks.
        let lemma = self
            .line
            .strip_suffix(b"0\n")
            .filter(|lemma| !lemma.is_empty() && !lemma.starts_with(b"d"));
        if let Some(lemma) = lemma {
            self.proof.write_all(lemma)?;
            self.proof.write_all(self.ending.as_bytes())?;
            if self.deletions.len() < MOST_HELD {
                self.deletions.extend([b"d ", lemma, self.ending.as_bytes()].concat());
            }
        }
        self.line.clear();
        Ok(())
    }
}

impl<W: Write> Write for Lemmas<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                self.end_line()?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
