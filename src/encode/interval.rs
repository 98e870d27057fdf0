//! Ranges of small integers.

use std::ops::{Add, RangeInclusive, Sub};

use num_integer::Integer;

/// Both ends are included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub least: i64,
    pub most: i64,
}

impl Interval {
    pub const fn point(value: i64) -> Interval {
        Interval { least: value, most: value }
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub fn width(self) -> i64 {
        self.most - self.least
    }

    pub fn values(self) -> RangeInclusive<i64> {
        self.least..=self.most
    }

    pub fn intersect(self, other: Interval) -> Interval {
        Interval { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    /// `factor` must be positive.
    pub fn times(self, factor: i64) -> Interval {
        Interval { least: self.least * factor, most: self.most * factor }
    }

    /// The quotients of its multiples of a positive `divisor`.
    pub fn exact_quotients(self, divisor: i64) -> Interval {
        Interval {
            least: Integer::div_ceil(&self.least, &divisor),
            most: Integer::div_floor(&self.most, &divisor),
        }
    }

    /// The range of a sum, once a term with the range `part` is left out of it.
    pub fn without(self, part: Interval) -> Interval {
        Interval { least: self.least - part.least, most: self.most - part.most }
    }
}

impl Add for Interval {
    type Output = Interval;

    fn add(self, other: Interval) -> Interval {
        Interval { least: self.least + other.least, most: self.most + other.most }
    }
}

impl Sub for Interval {
    type Output = Interval;

    fn sub(self, other: Interval) -> Interval {
        Interval { least: self.least - other.most, most: self.most - other.least }
    }
}
