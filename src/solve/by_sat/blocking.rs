//! The solutions of one formula, and the sizes of the formulas so far.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::encode::{DigitMap, Encoding, encode};
use crate::error::{Error, Result};
use crate::puzzle::Model;
use crate::runtime::Watch;
use crate::sat::Solver;
use crate::sat::cnf::Cnf;
use crate::solve::Stats;

/// Of the largest formula so far, and how many there have been.
#[derive(Default)]
pub(super) struct Sizes {
    variables: AtomicUsize,
    clauses: AtomicUsize,
    formulas: AtomicUsize,
}

impl Sizes {
    /// Makes a formula, and counts it.
    pub fn encode(
        &self,
        model: &Model,
        encoding: Encoding,
        watch: &Watch,
    ) -> Result<(Cnf, DigitMap)> {
        let (cnf, map) = encode(model, encoding, watch)?;
        self.variables.fetch_max(cnf.variables(), Relaxed);
        self.clauses.fetch_max(cnf.len(), Relaxed);
        self.formulas.fetch_add(1, Relaxed);
        Ok((cnf, map))
    }

    pub fn record(&self, stats: &mut Stats) {
        stats.variables = self.variables.load(Relaxed);
        stats.clauses = self.clauses.load(Relaxed);
        stats.formulas = self.formulas.load(Relaxed);
    }
}

pub(super) struct Blocking {
    solver: Box<dyn Solver>,
    map: DigitMap,
}

impl Blocking {
    pub fn new(solver: impl Solver + 'static, map: DigitMap) -> Blocking {
        Blocking { solver: Box::new(solver), map }
    }

    pub fn next(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(model) = self.solver.solve()? else { return Ok(None) };
        let digits =
            self.map.read(&model).ok_or_else(|| Error::internal("a model has no digits"))?;
        self.solver.add_clause(&self.map.block(&digits));
        Ok(Some(digits))
    }
}
