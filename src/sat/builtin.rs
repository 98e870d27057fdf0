//! The built-in solver, `varisat`.
//!
//! varisat has no interrupt, but it stops when its proof writer fails. So a solver that may have
//! to stop writes a proof to nowhere, through a writer that polls the watch.

use std::io;

use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat};

use super::Solver;
use super::cnf::{Assignment, Cnf, Lit};
use crate::error::{Error, Result};
use crate::runtime::Watch;

/// Eight times the default. Proving uniqueness visits the whole tree, so restarts gain little.
const CONFLICTS_BEFORE_RESTART: u64 = 1024;

fn converted(literal: Lit) -> varisat::Lit {
    varisat::Lit::from_dimacs(literal.dimacs() as isize)
}

pub(crate) fn unwritable(error: io::Error) -> Error {
    Error::io("write the proof", error)
}

pub(crate) struct Builtin<'a> {
    solver: varisat::Solver<'a>,
    variables: usize,
    watch: Watch,
    clause: Vec<varisat::Lit>,
}

impl<'a> Builtin<'a> {
    pub fn new(cnf: &Cnf, watch: &Watch) -> Result<Self> {
        let mut solver = varisat::Solver::new();
        if watch.can_stop() {
            // Only the native format allows clauses to be added after a solve.
            solver.write_proof(watch.over(io::sink()), ProofFormat::Varisat);
        }
        Self::load(solver, cnf, watch)
    }

    /// For a formula whose every solve is known to be brief. It stops only between them, and so
    /// saves the tenth of its time that the proof would take.
    pub fn for_brief_solves(cnf: &Cnf, watch: &Watch) -> Result<Self> {
        Self::load(varisat::Solver::new(), cnf, watch)
    }

    /// Later solves look only for models in which these literals are true.
    fn assume(&mut self, literals: &[Lit]) {
        self.solver.assume(&literals.iter().map(|&one| converted(one)).collect::<Vec<_>>());
    }

    pub(super) fn load(mut solver: varisat::Solver<'a>, cnf: &Cnf, watch: &Watch) -> Result<Self> {
        let mut config = varisat::config::SolverConfigUpdate::new();
        config.luby_restart_interval_scale = Some(CONFLICTS_BEFORE_RESTART);
        solver.config(&config).map_err(Error::internal)?;
        let mut loaded = Builtin {
            solver,
            variables: cnf.variables(),
            watch: watch.clone(),
            clause: Vec::new(),
        };
        for (index, clause) in cnf.clauses().enumerate() {
            if index % 4096 == 0 {
                loaded.watch.check()?;
            }
            loaded.add_clause(clause);
        }
        Ok(loaded)
    }

    pub(super) fn close_proof(mut self) -> Result<()> {
        self.solver.close_proof().map_err(|error| self.failure(error))
    }

    fn failure(&self, error: SolverError) -> Error {
        match (self.watch.check(), error) {
            (Err(stopped), _) => stopped,
            (_, SolverError::ProofIoError { cause }) => unwritable(cause),
            (_, other) => Error::internal(other),
        }
    }
}

impl Solver for Builtin<'_> {
    /// Must not be called again after an error, which leaves varisat unusable.
    fn solve(&mut self) -> Result<Option<Assignment>> {
        self.watch.check()?;
        if !self.solver.solve().map_err(|error| self.failure(error))? {
            return Ok(None);
        }
        let mut model = Assignment::default();
        for literal in self.solver.model().unwrap_or_default() {
            if let Some(literal) = Lit::from_dimacs(literal.to_dimacs() as i64, self.variables) {
                model.set(literal);
            }
        }
        Ok(Some(model))
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.clause.clear();
        self.clause.extend(clause.iter().map(|&one| converted(one)));
        self.solver.add_clause(&self.clause);
    }
}

/// Solves under each of several sets of assumptions in turn, and keeps what it learns.
pub(crate) struct Branching {
    solver: Builtin<'static>,
    /// Those that may still have a model. The last is the current one.
    branches: Vec<Vec<Lit>>,
}

impl Branching {
    pub fn new(solver: Builtin<'static>, branches: Vec<Vec<Lit>>) -> Branching {
        Branching { solver, branches }
    }
}

impl Solver for Branching {
    fn solve(&mut self) -> Result<Option<Assignment>> {
        while let Some(branch) = self.branches.last() {
            self.solver.assume(branch);
            if let Some(model) = self.solver.solve()? {
                return Ok(Some(model));
            }
            self.branches.pop();
        }
        Ok(None)
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(clause);
    }
}
