//! Tests whole assignments against relations that took no part in finding them.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::compile::compile;
use super::program::{Check, Operation, Program, Register};
use crate::error::Result;
use crate::puzzle::Relation;
use crate::runtime::Watch;

pub(crate) struct Filter {
    program: Program,
    /// For each check, its leaves in machine integers, if every value of the program fits one.
    small_leaves: Option<Vec<Vec<SmallLeaf>>>,
}

struct SmallLeaf {
    register: Register,
    constant: i64,
    weights: Vec<(usize, i64)>,
}

impl Filter {
    /// `None` if there is nothing to test.
    pub fn new<'a>(
        relations: impl Iterator<Item = &'a Relation>,
        base: u32,
        watch: &Watch,
    ) -> Result<Option<Arc<Filter>>> {
        let program = compile(relations, base, watch)?;
        if program.checks.is_empty() {
            return Ok(None);
        }
        let leaves_of =
            |check: &Check| check.leaves.iter().map(|&one| SmallLeaf::new(&program, one)).collect();
        let small_leaves =
            if program.bits() < 64 { program.checks.iter().map(leaves_of).collect() } else { None };
        Ok(Some(Arc::new(Filter { program, small_leaves })))
    }

    /// `values` is room to work in, which the caller keeps so that it is allocated once.
    #[inline]
    pub fn accepts(&self, digits: &[u8], values: &mut Vec<i64>, watch: &Watch) -> Result<bool> {
        let Some(small_leaves) = &self.small_leaves else {
            return self.program.accepts(digits, watch);
        };
        values.resize(self.program.len(), 0);
        for (check, leaves) in self.program.checks.iter().zip(small_leaves) {
            for leaf in leaves {
                values[leaf.register] = leaf.at(digits);
            }
            for &Operation { operator, inputs: [a, b], output } in &check.operations {
                values[output] = operator.apply(&values[a], &values[b]);
            }
            if !check.comparison.accepts(values[check.result].cmp(&0)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// About how many operations one test takes.
    pub fn cost(&self) -> usize {
        self.program.len()
    }
}

impl SmallLeaf {
    fn new(program: &Program, register: Register) -> Option<SmallLeaf> {
        let leaf = program.leaf(register)?;
        let weights =
            leaf.weights.iter().map(|(&unknown, weight)| Some((unknown, weight.to_i64()?)));
        Some(SmallLeaf {
            register,
            constant: leaf.constant.to_i64()?,
            weights: weights.collect::<Option<_>>()?,
        })
    }

    #[inline]
    fn at(&self, digits: &[u8]) -> i64 {
        let terms =
            self.weights.iter().map(|&(unknown, weight)| weight * i64::from(digits[unknown]));
        terms.fold(self.constant, |total, term| total + term)
    }
}
