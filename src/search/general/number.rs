//! The integer types that the general search runs on: the narrowest that is proved to fit.

use std::ops::AddAssign;

use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_traits::{Signed, ToPrimitive};

/// Both ends are included.
#[derive(Clone, Copy)]
pub(super) struct Interval<N> {
    pub least: N,
    pub most: N,
}

pub(super) trait Number:
    Clone
    + Integer
    + Signed
    + Roots
    + ToPrimitive
    + From<u8>
    + TryFrom<BigInt>
    + Into<BigInt>
    + for<'a> AddAssign<&'a Self>
    + Send
    + 'static
{
    /// Its length in machine words, or `None` for a type of fixed size.
    #[inline(always)]
    fn heap_words(&self) -> Option<u64> {
        None
    }

    /// A long number has its own way, which copies neither factor.
    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        self.clone() * other.clone()
    }
}

impl Number for i64 {}

impl Number for i128 {}

impl Number for BigInt {
    fn heap_words(&self) -> Option<u64> {
        Some(self.iter_u64_digits().len() as u64 + 1)
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }
}
