//! What each technique hands to the voice.

use super::size::Oversize;
use super::table::Trial;
use super::{Bounds, Nines, RoundTrip, RowDifference, Way, answer};
use crate::explain::board::Var;
use crate::explain::search::Split;
use crate::explain::values::Values;

/// Why a deduction holds, beyond the facts that it cites.
#[derive(Clone, Debug)]
pub(in crate::explain) enum Reason {
    /// The rules of the puzzle say so.
    Rules,
    /// A condition on one digit says so.
    Condition,
    /// The other digits of a letter are taken or ruled out.
    LastDigit,
    /// So many letters have only these digits between them.
    UsedUp {
        vars: Vec<Var>,
        digits: Values,
    },
    /// The letters need every one of the digits, and only one of them can have this one.
    OnlyTaker {
        vars: Vec<Var>,
        digits: Values,
    },
    /// The ways to fill a column that has one unknown, once any link that is cited has been used.
    Ways(Vec<Way>),
    /// With this value of a variable, or else as it stands, a column would make two letters equal.
    WouldBeEqual {
        pair: [Var; 2],
        culprit: Option<(Var, i64)>,
    },
    /// Nothing but the carry changes `from` into `to`. It may have to be shown that it does not
    /// wrap round from 9 to 0, which would give a variable a value that it cannot have.
    OneMore {
        from: Var,
        to: Var,
        wrap: Option<(Var, i64)>,
    },
    Bounds(Bounds),
    /// A carry is less than the digit that is multiplied by.
    CarryLimit,
    /// The unknown part of a column is a multiple of this.
    Multiple(i64),
    /// The product of two digits is odd.
    OddProduct,
    /// `kept` times `other` ends in `kept`.
    KeepsDigit {
        kept: Var,
        other: Var,
    },
    /// A column whose carries are known ties its letters together, or puts them in order.
    ColumnLink,
    /// What is left for this letter limits the one that is linked to it.
    Follows(Var),
    /// Two columns have the same digits above the line.
    Twins,
    RoundTrip(RoundTrip),
    /// A row is the number that is multiplied, or else how it differs.
    SameRow(Option<RowDifference>),
    /// The first row that is cited is larger than the second.
    LargerRow(RowDifference),
    /// The first digits in which a smaller and a larger number differ.
    FirstDigits,
    /// Each letter is less than the next.
    Chain(Vec<Var>),
    Size(Oversize),
    Nines(Nines),
    Trial(Trial),
    /// Each row that fits is a solution, and there are several.
    Listing(Trial),
    Cases(Split),
    /// The value of each expression that is asked for.
    Answer(Vec<answer::Value>),
}
