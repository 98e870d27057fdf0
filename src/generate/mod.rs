//! Make puzzles to order from numbers, with no word list.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use cryptarith::Options;
//! use cryptarith::explain::Grade;
//! use cryptarith::find::Event;
//! use cryptarith::generate::{Kind, Request, Symbols};
//!
//! let mut request = Request::default();
//! request.kind = Kind::Sum;
//! request.symbols = Symbols::Boxes;
//! request.grade = Some(Grade::Starter..=Grade::Starter);
//! let mut made = Vec::new();
//! request.run(&Options::default(), |event| {
//!     if let Event::Found(one) = event {
//!         made.push(one.to_string());
//!     }
//!     ControlFlow::Continue(())
//! })?;
//! assert!(made.len() == 10 && made[0].contains('□'));
//! # Ok::<(), cryptarith::Error>(())
//! ```
//!
//! The work is a stream of *attempts*. Each picks numbers, hides digits for as long as one solution
//! is left, and grades the result. An attempt depends only on the seed and on its own number, and
//! their results are taken in order, so the threads cannot change what is made.

mod attempt;
mod hiding;
mod lengths;
mod numbers;
mod picker;
mod series;

use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};

use crate::error::{Error, Result};
use crate::explain::{Grade, Rule};
use crate::find::Event;
use crate::limits;
use crate::message::message;
use crate::puzzle::check_base;
use crate::setting::{Choice, Setting};
use crate::solve::Options;
use series::Series;

const USUAL_SAMPLE: usize = 10;

/// The arithmetic of a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// Two or more addends, and their total.
    #[default]
    Sum,
    /// One number less another.
    Difference,
    /// Two factors and their product, with no working.
    Product,
    /// The same with its partial products.
    LongProduct,
    /// A long division, which may leave a remainder.
    Division,
    /// A worked square root, which may leave a remainder.
    Root,
}

impl Choice for Kind {
    const ALL: &[(&str, Self)] = &[
        ("sum", Kind::Sum),
        ("difference", Kind::Difference),
        ("product", Kind::Product),
        ("long-product", Kind::LongProduct),
        ("division", Kind::Division),
        ("root", Kind::Root),
    ];
}

impl Kind {
    fn is_worked(self) -> bool {
        matches!(self, Kind::LongProduct | Kind::Division | Kind::Root)
    }
}

/// What hides a digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Symbols {
    /// A letter for each digit. A digit is hidden everywhere or nowhere.
    #[default]
    Letters,
    /// `□`, which says nothing of the other boxes.
    Boxes,
    /// Shapes such as `▲`, which work as letters do.
    Shapes,
}

impl Choice for Symbols {
    const ALL: &[(&str, Self)] =
        &[("letters", Symbols::Letters), ("boxes", Symbols::Boxes), ("shapes", Symbols::Shapes)];
}

/// How many digits stay visible. As text, or in JSON, it is a number or `fewest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shown {
    /// So many places of the puzzle hold a digit.
    Exactly(usize),
    /// None can be hidden without losing uniqueness.
    Fewest,
}

impl FromStr for Shown {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shown> {
        match text.parse() {
            Ok(count) => Ok(Shown::Exactly(count)),
            Err(_) if text == "fewest" => Ok(Shown::Fewest),
            Err(_) => Err(Error::usage("expected a number of digits, or fewest")),
        }
    }
}

impl<'de> Deserialize<'de> for Shown {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(input)?;
        value.as_str().unwrap_or(&value.to_string()).parse().map_err(de::Error::custom)
    }
}

/// Which puzzles to make. Start from the default, which is ten sums in letters.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The arithmetic.
    pub kind: Kind,
    /// The digits in each operand: the addends, the two numbers of a difference or product, the
    /// dividend and divisor, or the radicand. If it is empty, they suit the grade.
    pub lengths: Vec<RangeInclusive<usize>>,
    /// What hides a digit.
    pub symbols: Symbols,
    /// How many digits stay visible. The default suits the symbols and the grade.
    pub shown: Option<Shown>,
    /// Equal shares of these grades, the easiest first.
    pub grade: Option<RangeInclusive<Grade>>,
    /// Only puzzles whose explanation uses this rule.
    pub technique: Option<Rule>,
    /// How many to make; ten by default.
    pub sample: Option<usize>,
    /// The same seed gives the same puzzles, on any machine and with any number of threads.
    pub seed: u64,
    /// 2 to 36; 10 by default.
    pub base: Option<u32>,
    /// Only puzzles in which every digit occurs.
    pub ideal: bool,
}

impl Request {
    /// Reports the puzzles as they are made, until `report` breaks. Each has exactly one solution,
    /// and no two are alike after renaming letters or reordering addends.
    ///
    /// If a long run of attempts makes nothing new, it fails with
    /// [`ErrorKind::Usage`](crate::ErrorKind::Usage), and says what to loosen.
    pub fn run(
        &self,
        options: &Options,
        report: impl FnMut(Event) -> ControlFlow<()> + Send,
    ) -> Result<()> {
        self.check()?;
        let wanted = self.sample.unwrap_or(USUAL_SAMPLE);
        limits::SAMPLE.check(wanted)?;
        let grades = self.grades();
        let mut series = Series::new(self, wanted, options, report);
        for (index, &grade) in grades.iter().enumerate() {
            let share = wanted / grades.len() + usize::from(index < wanted % grades.len());
            if series.make(share, grade)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn base(&self) -> u32 {
        self.base.unwrap_or(10)
    }

    /// `None` stands for any grade.
    fn grades(&self) -> Vec<Option<Grade>> {
        let Some(range) = &self.grade else { return vec![None] };
        let all = Grade::ALL.iter().map(|&(_, grade)| grade);
        all.filter(|grade| range.contains(grade)).map(Some).collect()
    }

    fn check(&self) -> Result<()> {
        check_base(self.base())?;
        if self.grades().is_empty() {
            let why = " must rise, from the easiest to the hardest";
            return Err(Error::usage(message!(Setting::Named("grade"), why)));
        }
        let shapes = hiding::SHAPES.chars().count();
        if self.symbols == Symbols::Shapes && self.base() as usize > shapes {
            let why = format!("there are {shapes} shapes, so a larger base needs other ");
            return Err(Error::usage(message!(why, Setting::Named("symbols"))));
        }
        lengths::check(self)
    }
}
