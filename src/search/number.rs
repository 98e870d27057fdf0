//! The integer types that the general search runs on: the narrowest that is proved to fit.

use std::ops::{AddAssign, SubAssign};

use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_traits::{Signed, ToPrimitive};

pub(super) trait Number:
    Clone
    + Integer
    + Signed
    + Roots
    + ToPrimitive
    + From<u8>
    + TryFrom<BigInt>
    + for<'a> AddAssign<&'a Self>
    + for<'a> SubAssign<&'a Self>
    + 'static
{
    /// Nodes between two looks at the clock.
    const POLL: u64;

    fn times(&self, other: &Self) -> Self;
}

impl Number for i64 {
    const POLL: u64 = 1 << 10;

    fn times(&self, other: &Self) -> Self {
        self * other
    }
}

impl Number for i128 {
    const POLL: u64 = 1 << 10;

    fn times(&self, other: &Self) -> Self {
        self * other
    }
}

impl Number for BigInt {
    const POLL: u64 = 1;

    fn times(&self, other: &Self) -> Self {
        self * other
    }
}
