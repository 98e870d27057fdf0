//! The settings that messages refer to, and the choices that they hold.
//!
//! A setting has one name, such as `leading_zero`. It is the JSON field and the Python keyword, and
//! with hyphens the program's flag.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::alphabet::Letter;

/// A setting whose values are a few words, which every front end spells alike.
pub trait Choice: Copy + PartialEq + 'static {
    /// Each value with its word.
    const ALL: &[(&str, Self)];

    /// The word for this value.
    fn word(self) -> &'static str {
        Self::ALL.iter().find(|(_, value)| *value == self).map_or("", |(word, _)| word)
    }

    /// The value for a word.
    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|(known, _)| *known == word).map(|&(_, value)| value)
    }
}

/// Whether a letter or blank that starts a word may be 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LeadingZero {
    /// No word starts with 0, one-letter words included.
    #[default]
    Never,
    /// A one-letter word may be 0.
    Single,
    /// Any word may start with 0.
    Any,
}

/// What finds the solutions. Both engines take every form of puzzle and give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The likelier one first, and both at once if that is not done promptly.
    #[default]
    Auto,
    /// Encode to CNF and run a SAT solver.
    Sat,
    /// Backtrack over digit assignments.
    Search,
}

impl Choice for Engine {
    const ALL: &[(&str, Self)] =
        &[("auto", Engine::Auto), ("sat", Engine::Sat), ("search", Engine::Search)];
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// How a puzzle's arithmetic becomes clauses. The digit variables are the same in all.
///
/// `Direct` and `Primes` each take equations of one form, and leave a puzzle's other relations to
/// `Order`. It is an error to ask for one where the puzzle has no such equation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// `Primes` where that is quicker; else `Order`.
    #[default]
    Auto,
    /// Column-carry adders on order-encoded integers. It takes every puzzle.
    Order,
    /// For sums: one-hot totals and carries, with a table of clauses for each step of a column.
    Direct,
    /// For products: a variable for each value of each word, and each prime's exponents in balance.
    Primes,
}

impl Choice for Encoding {
    const ALL: &[(&str, Self)] = &[
        ("auto", Encoding::Auto),
        ("order", Encoding::Order),
        ("direct", Encoding::Direct),
        ("primes", Encoding::Primes),
    ];
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// A rule or option that a [`Message`](crate::Message) refers to, perhaps with a value to try.
///
/// Each variant is the field of that name in [`Rules`](crate::Rules), [`Options`](crate::Options),
/// a search's query or a sheet's design. A front end words it from its [`name`](Self::name) and
/// [`value`](Self::value).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Setting {
    Base(Option<u32>),
    LeadingZero(LeadingZero),
    Given(Letter, u8),
    SharedDigits,
    Blank(Letter),
    BlankDigits,
    BlankSet(Letter),
    Digits,
    Conditions,
    Maximize,
    Minimize,
    Shown,
    System,
    IgnoreText,
    Engine(Engine),
    Encoding(Encoding),
    Solver,
    Addends,
    Ideal,
    NoRepeats,
    Result,
    Include,
    Shard,
    Limit,
    Key,
    Sample,
    Factors,
    ResultFactors,
    Hints,
    Message,
    /// Any other setting that takes a value, by its name.
    Named(&'static str),
    /// Any other setting that is only on or off, by its name.
    Switch(&'static str),
}

impl Setting {
    /// Its name as a JSON field or a keyword, such as `leading_zero`.
    pub fn name(&self) -> &'static str {
        self.parts().0
    }

    /// The value to try, as JSON has it, or `null` if none is suggested.
    pub fn value(&self) -> Value {
        self.parts().1
    }

    fn parts(&self) -> (&'static str, Value) {
        let (on, open) = (Value::Bool(true), Value::Null);
        match *self {
            Setting::Base(base) => ("base", json!(base)),
            Setting::LeadingZero(when) => ("leading_zero", json!(when)),
            Setting::Given(letter, digit) => ("givens", json!({ letter: digit })),
            Setting::SharedDigits => ("shared_digits", on),
            Setting::Blank(symbol) => ("blanks", json!(symbol)),
            Setting::BlankDigits => ("blank_digits", open),
            Setting::BlankSet(symbol) => ("blank_sets", json!({ symbol: open })),
            Setting::Digits => ("digits", open),
            Setting::Conditions => ("where", open),
            Setting::Maximize => ("maximize", open),
            Setting::Minimize => ("minimize", open),
            Setting::Shown => ("show", open),
            Setting::System => ("system", on),
            Setting::IgnoreText => ("ignore_text", on),
            Setting::Engine(engine) => ("engine", json!(engine.word())),
            Setting::Encoding(encoding) => ("encoding", json!(encoding.word())),
            Setting::Solver => ("solver", open),
            Setting::Addends => ("addends", open),
            Setting::Ideal => ("ideal", on),
            Setting::NoRepeats => ("no_repeats", on),
            Setting::Result => ("result", open),
            Setting::Include => ("include", open),
            Setting::Shard => ("shard", open),
            Setting::Limit => ("limit", open),
            Setting::Key => ("key", open),
            Setting::Sample => ("sample", open),
            Setting::Factors => ("factors", open),
            Setting::ResultFactors => ("result_factors", open),
            Setting::Hints => ("hints", open),
            Setting::Message => ("message", open),
            Setting::Named(name) => (name, open),
            Setting::Switch(name) => (name, on),
        }
    }
}

/// As a JSON field, such as `` `leading_zero` "single" ``.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            (name, Value::Null | Value::Bool(_)) => write!(f, "`{name}`"),
            (name, value) => write!(f, "`{name}` {value}"),
        }
    }
}
