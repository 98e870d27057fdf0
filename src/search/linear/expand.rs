//! How a vector of nodes of a sum gets its children.

use fearless_simd::prelude::*;

use super::{Equation, Term};
use crate::puzzle::Digits;
use crate::search::tree::{Block, Parents, Tree, float, take_lowest};

impl Tree for Equation {
    /// A node's free digits, ascending, as bits and as values.
    type Scratch<S: Simd> = [(S::u64s, S::f64s); 37];

    #[inline(always)]
    fn scratch<S: Simd>(simd: S) -> Self::Scratch<S> {
        [(S::u64s::splat(simd, 0), S::f64s::splat(simd, 0.0)); 37]
    }

    fn root(&self) -> Option<(u64, Digits)> {
        if self.terms.is_empty() && self.target != 0 {
            return None;
        }
        Some(((self.target as f64).to_bits(), self.free))
    }

    fn levels(&self) -> usize {
        self.terms.len()
    }

    /// The open letters reach most when weights and digits are paired in the same order, and least
    /// in opposite orders.
    #[inline(always)]
    fn expand<S: Simd>(
        &self,
        depth: usize,
        parents: &Parents<S>,
        children: &mut Block,
        digits: &mut Self::Scratch<S>,
    ) {
        let Term { weight, domain, .. } = self.terms[depth];
        let rest = S::f64s::from_bits(parents.values);
        let open = &self.sorted[self.starts[depth]..][..self.sorted.len() - depth - 1];
        // One slot more than the free digits, so that the last child has a pair too.
        let digits = &mut digits[..open.len() + 2];
        let mut untaken = parents.free;
        for slot in &mut digits[..=open.len()] {
            let (bit, digit) = take_lowest::<S>(&mut untaken);
            *slot = (bit, float::<S>(digit));
        }
        // The bounds for the child that takes the lowest digit.
        let [mut least, mut most] = [S::f64s::splat(rest.token(), 0.0); 2];
        for ((&(_, digit), &up), &down) in digits[1..].iter().zip(open).zip(open.iter().rev()) {
            least = digit.mul_add(down, least);
            most = digit.mul_add(up, most);
        }
        for (index, pair) in digits.windows(2).enumerate() {
            let (bit, digit) = pair[0];
            let left = digit.mul_add(-weight as f64, rest);
            let keep = least.simd_le(left) & left.simd_le(most) & (bit & domain).simd_ne(0);
            children.push(parents, bit, left.to_bits(), keep);
            // The next child gives this digit back, to the weights that had the next one.
            let Some(&up) = open.get(index) else { break };
            let down = open[open.len() - 1 - index];
            let (_, next_digit) = pair[1];
            let change = digit - next_digit;
            least = change.mul_add(down, least);
            most = change.mul_add(up, most);
        }
    }

    fn given_digits(&self) -> &[u8] {
        &self.start
    }

    #[inline(always)]
    fn unknown_at(&self, level: usize) -> usize {
        self.terms[level].letter
    }
}
