//! Puzzle to clauses. `docs/encoding.md` teaches the methods.
//!
//! Invariant: every variable besides the one-hot digits is a function of those digits, so the
//! formula has exactly as many models as the puzzle has solutions.
//!
//! All encodings share `digits`. `direct` and `primes` each take the relations of one form. The
//! order encoding takes all the others: `expression` turns them into columns for the `adder`, which
//! builds on the small integers of `order`.

mod adder;
mod centre;
mod choice;
mod column;
mod column_sum;
mod digits;
mod direct;
mod expression;
mod functions;
mod interval;
mod lookup;
mod one_hot;
mod order;
mod pool;
mod power;
mod power_table;
mod primes;
mod property;
#[cfg(test)]
mod tests;

pub(crate) use crate::setting::Encoding;
pub(crate) use digits::DigitMap;
pub(crate) use primes::letters_to_split_on;

use crate::error::Result;
use crate::puzzle::{Digits, Model, Relation};
use crate::runtime::Watch;
use crate::sat::cnf::Cnf;
use order::{Circuit, Int};

struct Encoder<'a> {
    model: &'a Model,
    circuit: Circuit,
    map: DigitMap,
    /// For each letter and blank, the digits that the rules leave it.
    domains: Vec<Digits>,
    /// Each one's digit in the order encoding, if that is in use.
    digits: Vec<Int>,
}

/// `encoding` must be one that `Encoding::resolve` gave for this model, or for one with wider domains.
pub(crate) fn encode(model: &Model, encoding: Encoding, watch: &Watch) -> Result<(Cnf, DigitMap)> {
    let mut circuit = Circuit::new(watch);
    let map = DigitMap::new(model, &mut circuit.cnf);
    let Some(domains) = digits::domains(model) else {
        circuit.cnf.add([]);
        return Ok((circuit.cnf, map));
    };
    let (own, by_order): (Vec<&Relation>, Vec<&Relation>) =
        model.relations.iter().partition(|relation| encoding.takes(relation, model));
    let mut encoder = Encoder { model, circuit, map, domains, digits: Vec::new() };
    encoder.digit_rules(own.is_empty() || !by_order.is_empty() || !model.cases.is_empty());
    for relation in own {
        match encoding {
            Encoding::Direct => encoder.require_directly(relation)?,
            _ => encoder.require_by_primes(relation)?,
        }
    }
    for relation in by_order {
        encoder.require(relation)?;
    }
    encoder.require_a_case()?;
    encoder.circuit.check()?;
    Ok((encoder.circuit.cnf, encoder.map))
}
