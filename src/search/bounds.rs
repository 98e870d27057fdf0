//! The least and the most that the open letters of a sum can add up to, with the digits still free.

use super::linear::{Term, UNREACHABLE};
use crate::puzzle::Digits;

pub(super) trait Bounds {
    fn of(&self, free: Digits) -> (i64, i64);
}

/// Exact bounds for every set of free digits. The size of a set tells which letters are open.
#[derive(Default)]
pub(super) struct Table(Vec<(i64, i64)>);

impl Table {
    /// Whether the search is likely to visit more nodes than the table has entries.
    pub fn pays(base: u32, letters: usize) -> bool {
        base <= 16 && 2 * letters >= base as usize
    }

    /// `digits` is how many are free at the start.
    pub fn fill(&mut self, base: u32, terms: &[Term], digits: usize) {
        self.0.resize(1 << base, (0, 0));
        let table = &mut self.0[..];
        let spare = digits - terms.len();
        sets(base, spare).for_each(|set| table[set] = (0, 0));
        // The root's own bounds are never looked up.
        for (index, term) in terms.iter().enumerate().skip(1).rev() {
            let lightest =
                terms[index + 1..].iter().map(|other| other.weight).chain((spare > 0).then_some(0));
            let is_heaviest = lightest.max().is_none_or(|other| term.weight >= other);
            // The heaviest letter makes the sum least with the lowest digit it may have, and most
            // with the highest, unless it is needed to take the 0. For the lightest, the reverse.
            let allowed = !usize::from(!term.may_be_zero);
            for set in sets(base, digits - index) {
                if set & allowed == 0 {
                    table[set] = (UNREACHABLE, -UNREACHABLE);
                    continue;
                }
                let with = |digit: u32| {
                    let ((least, most), own) =
                        (table[set ^ 1 << digit], term.weight * i64::from(digit));
                    (least + own, most + own)
                };
                let (low, high) = (with((set & allowed).trailing_zeros()), with(set.ilog2()));
                table[set] = match is_heaviest {
                    true => (low.0, high.1.max(low.1)),
                    false => (high.0.min(low.0), low.1),
                };
            }
        }
    }
}

/// Every set of `size` digits, by Gosper's method.
fn sets(base: u32, size: usize) -> impl Iterator<Item = usize> {
    let next = |&set: &usize| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |set| set >> base == 0)
}

impl Bounds for Table {
    #[inline]
    fn of(&self, free: Digits) -> (i64, i64) {
        self.0[free as usize]
    }
}

/// Bounds worked out at each node by pairing sorted weights with sorted digits. They ignore the
/// rule on leading zeros.
pub(super) struct Computed {
    /// By falling magnitude.
    weights: [i64; 36],
    count: usize,
}

impl Computed {
    pub fn new(open: &[Term]) -> Self {
        let mut weights = [0; 36];
        weights.iter_mut().zip(open).for_each(|(weight, term)| *weight = term.weight);
        weights[..open.len()].sort_unstable_by_key(|weight| -weight.abs());
        Computed { weights, count: open.len() }
    }
}

impl Bounds for Computed {
    fn of(&self, free: Digits) -> (i64, i64) {
        let extreme = |sign: i64| {
            let mut free = free;
            let products = self.weights[..self.count].iter().map(|&weight| {
                let digit = if weight * sign > 0 {
                    63 - (free | 1).leading_zeros()
                } else {
                    free.trailing_zeros()
                };
                free ^= 1 << digit;
                weight * i64::from(digit)
            });
            products.sum()
        };
        (extreme(-1), extreme(1))
    }
}
