//! Refutes a puzzle's formula cube by cube, on all cores, in one DRAT proof.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use super::Formula;
use crate::cubes::{ALONE, Cube, Cubes};
use crate::encode::Encoding;
use crate::error::{Error, Result};
use crate::puzzle::digits_in;
use crate::runtime::ordered::Emit;
use crate::runtime::{Watch, in_order};
use crate::sat::cnf::Lit;
use crate::sat::{drat, unwritable};

/// Threads hand over their text in chunks of this size, and hold back some thousands at most.
const CHUNK: usize = 1 << 14;

enum Chunk {
    Text(Vec<u8>),
    /// A cube is done, and had this share of the work.
    Done(Result<f64>),
}

struct Chunks<'a, 'e>(&'a mut Emit<'e, Chunk>);

impl Write for Chunks<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK)];
        match (self.0)(Chunk::Text(chunk.into())) {
            ControlFlow::Continue(()) => Ok(chunk.len()),
            ControlFlow::Break(()) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) struct Refuter<'a> {
    pub formula: &'a Formula,
    pub encoding: Encoding,
    pub threads: usize,
    pub watch: &'a Watch,
}

impl Refuter<'_> {
    /// `report` is told how much is done, from 0 to 1.
    pub fn write(
        &self,
        proof: &mut (impl Write + Send),
        report: impl FnMut(f64) + Send,
    ) -> Result<()> {
        let model = self.formula.puzzle.model();
        if let Some(cubes) = Cubes::planned(model, self.encoding) {
            return self.in_cubes(cubes, proof, report);
        }
        if !Cubes::may_help(&self.formula.cnf, self.threads) {
            return self.refute(&[], proof, self.watch);
        }
        let mut text = Vec::new();
        match self.refute(&[], &mut text, &self.watch.clone().within(Some(ALONE))) {
            Ok(()) => proof.write_all(&text).map_err(unwritable),
            Err(error) if error.is_stop() => self.in_cubes(Cubes::on_busiest(model), proof, report),
            Err(error) => Err(error),
        }
    }

    fn in_cubes(
        &self,
        cubes: Cubes,
        proof: &mut (impl Write + Send),
        mut report: impl FnMut(f64) + Send,
    ) -> Result<()> {
        let mut done = 0.0;
        let mut ended = Ok(());
        let work = |cube, emit: &mut Emit<Chunk>| {
            let mut text = BufWriter::with_capacity(CHUNK, Chunks(emit));
            let share = self.cube(cube, &mut text);
            let flushed = text.flush().map_err(unwritable);
            drop(text);
            _ = emit(Chunk::Done(share.and_then(|share| flushed.map(|()| share))));
        };
        in_order(cubes, self.threads, work, |chunk| {
            ended = match chunk {
                Chunk::Text(text) => proof.write_all(&text).map_err(unwritable),
                Chunk::Done(share) => share.map(|share| {
                    done += share;
                    report(f64::min(done, 1.0));
                }),
            };
            if ended.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        ended
    }

    /// Denies one cube, and returns its share of the work.
    fn cube(&self, cube: Cube, text: &mut impl Write) -> Result<f64> {
        let map = &self.formula.map;
        match cube {
            Cube::Open { fixed, share } => {
                self.refute(&map.literals(&fixed), text, self.watch).map(|()| share)
            }
            Cube::RuledOut { fixed, unknown, survive, share } => {
                let hot = &map.0[unknown];
                let mut literals = map.literals(&fixed);
                literals.extend(digits_in(survive).map(|digit| !hot[usize::from(digit)]));
                self.refute(&literals, text, self.watch).map(|()| share)
            }
            // Each digit of the next letter has been denied, so unit propagation does the rest.
            Cube::Closed { fixed } => drat::deny(&map.literals(&fixed), text).map(|()| 0.0),
        }
    }

    fn refute(&self, literals: &[Lit], text: &mut impl Write, watch: &Watch) -> Result<()> {
        if drat::refute(&self.formula.cnf, literals, text, watch)? {
            return Ok(());
        }
        Err(Error::internal("the formula has a model that is not among the solutions found"))
    }
}
