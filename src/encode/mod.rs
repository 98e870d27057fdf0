//! Puzzle to clauses. `docs/encoding.md` teaches the method.
//!
//! Invariant: every variable besides the one-hot digits is a function of those digits, so the
//! formula has exactly as many models as the puzzle has solutions.

mod adder;
mod centre;
mod column;
mod digits;
mod expression;
mod form;
mod functions;
mod interval;
mod order;
mod power;
mod property;
#[cfg(test)]
mod tests;

pub(crate) use digits::DigitMap;

use crate::error::Result;
use crate::puzzle::Model;
use crate::runtime::Watch;
use crate::sat::cnf::Cnf;
use order::Circuit;

struct Encoder<'a> {
    model: &'a Model,
    circuit: Circuit,
    /// The letters and blanks, in the model's order.
    digits: Vec<digits::Digit>,
    /// Sets of digits that hold each digit of the base exactly once, as indices into `digits`.
    permutations: Vec<Vec<usize>>,
}

pub(crate) fn encode(model: &Model, watch: &Watch) -> Result<(Cnf, DigitMap)> {
    let circuit = Circuit::new(watch);
    let mut encoder = Encoder { model, circuit, digits: Vec::new(), permutations: Vec::new() };
    let map = encoder.unknowns();
    if !model.lacks_digits() {
        encoder.all_different();
        encoder.relations()?;
    }
    encoder.circuit.check()?;
    Ok((encoder.circuit.cnf, map))
}
