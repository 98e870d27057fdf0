//! Which part of a worked layout a relation stands for, so that it can be explained.

use crate::puzzle::Relation;

/// Where a relation comes from. A `row` is an index into the rows of working.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The puzzle or a condition says it outright.
    Stated,
    /// It holds a goal to a value that an engine has found.
    Goal,
    /// A digit of the factor has no step, so it is 0.
    MissingStep,
    /// The symbol that pads the partial products is 0.
    Padding,
    /// The row is the multiplicand or divisor times one digit of the factor.
    Multiple { row: usize },
    /// The row is what one more digit of the root adds to its square or cube.
    RootStep { row: usize },
    /// The partial products, so many `rows` of them, add up to the product.
    Total { rows: usize },
    /// The row is subtracted from the one before it, or from the whole. What is left is in the
    /// next row, unless that is a last remainder of 0 that is not written.
    Subtraction { row: usize, is_result_written: bool },
    /// What is left is too small for a larger digit of the factor. It may be an unwritten 0.
    Remainder { row: Option<usize> },
}

impl Relation {
    pub fn is_working(&self) -> bool {
        !matches!(self.origin, Origin::Stated | Origin::Goal)
    }

    pub fn arising(self, origin: Origin) -> Relation {
        Relation { origin, ..self }
    }
}
