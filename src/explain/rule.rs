//! The names of the techniques.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::setting::Choice;

/// A technique: a kind of reasoning. `docs/explaining.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// Letters are given.
    Given,
    /// The rules allow only some digits.
    Allowed,
    /// No number starts with 0.
    LeadingZero,
    /// A letter has one digit left, or none.
    DigitsTaken,
    /// A total is longer than what is added, so it starts with a carry.
    Carry,
    /// Enough is known to work a column or a row out.
    Calculation,
    /// A column or a times table has one unknown.
    Column,
    /// A row is, or is not, the multiplicand or divisor itself.
    SameRow,
    /// What is added or taken away leaves a digit as it was.
    ZeroOrNine,
    /// A column would make two letters equal.
    DifferentLetters,
    /// The most and the least that a column can come to.
    Bounds,
    /// Odd and even, or other multiples.
    Parity,
    /// A product ends in one of its own digits, as with times 1, 5 and 6.
    LastDigits,
    /// The most and the least that a whole number can be.
    Size,
    /// The first digit of a root, from the table of squares or cubes.
    FirstPower,
    /// Each possibility is tried in a table.
    Trial,
    /// Letters are tied to each other, such as one being 3 more than another.
    Relation,
    /// What one column says is used in another.
    TwoColumns,
    /// Some letters use up some digits, or a digit has only one letter left.
    DigitsLeft,
    /// The larger row belongs to the larger digit.
    RowOrder,
    /// A remainder is less than its divisor.
    Remainder,
    /// Several letters are each less than the next.
    Chain,
    /// A number and the sum of its digits leave the same remainder when divided by 9.
    CastingOutNines,
    /// Each possibility is supposed, and followed up.
    Cases,
    /// The question is answered.
    Answer,
}

impl Choice for Rule {
    const ALL: &[(&str, Rule)] = &[
        ("given", Rule::Given),
        ("allowed", Rule::Allowed),
        ("leading-zero", Rule::LeadingZero),
        ("digits-taken", Rule::DigitsTaken),
        ("carry", Rule::Carry),
        ("calculation", Rule::Calculation),
        ("column", Rule::Column),
        ("same-row", Rule::SameRow),
        ("zero-or-nine", Rule::ZeroOrNine),
        ("different-letters", Rule::DifferentLetters),
        ("bounds", Rule::Bounds),
        ("parity", Rule::Parity),
        ("last-digits", Rule::LastDigits),
        ("size", Rule::Size),
        ("first-power", Rule::FirstPower),
        ("trial", Rule::Trial),
        ("relation", Rule::Relation),
        ("two-columns", Rule::TwoColumns),
        ("digits-left", Rule::DigitsLeft),
        ("row-order", Rule::RowOrder),
        ("remainder", Rule::Remainder),
        ("chain", Rule::Chain),
        ("casting-out-nines", Rule::CastingOutNines),
        ("cases", Rule::Cases),
        ("answer", Rule::Answer),
    ];
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// A set of rules. In JSON it is a list of their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Techniques(u32);

impl Techniques {
    pub(super) const NONE: Techniques = Techniques(0);

    /// Whether `rule` is one of them.
    pub fn contains(self, rule: Rule) -> bool {
        self.0 >> rule as u32 & 1 == 1
    }

    /// The rules, simplest first.
    pub fn iter(self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().map(|&(_, rule)| rule).filter(move |&rule| self.contains(rule))
    }

    pub(super) fn add(&mut self, rule: Rule) {
        self.0 |= 1 << rule as u32;
    }
}

impl Serialize for Techniques {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter())
    }
}
