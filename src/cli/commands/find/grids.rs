//! `cryptarith find grids`

use std::ops::RangeInclusive;

use clap::Args;
use cryptarith::find::{self, GridQuery};

use super::search::SearchFlags;
use crate::cli::Status;
use crate::cli::failure::Failure;
use crate::cli::flags::range;

/// The whole search would never end, so this many are taken unless the flags say how many.
const USUAL_SAMPLE: usize = 10;

/// 3 × 3 grids of crossing equations; ten, unless --sample or --limit says
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith find grids --sample 4 --seed 7 --ideal
  cryptarith find grids --operators '+-*/' --length 1..2")]
pub struct Grids {
    /// The lengths of the four words at the top left
    #[arg(long, value_name = "RANGE", default_value = "2..3", value_parser = range)]
    length: RangeInclusive<usize>,
    /// Some of + - * /
    #[arg(long, value_name = "SIGNS", default_value = "+-", allow_hyphen_values = true)]
    operators: String,
    #[command(flatten)]
    search: SearchFlags,
}

impl Grids {
    pub fn run(&self) -> Result<Status, Failure> {
        let options = self.search.run.start();
        let mut query = GridQuery::default();
        query.base = self.search.base();
        query.lengths = self.length.clone();
        let operators = self.operators.replace(['x', '×'], "*").replace('÷', "/");
        query.operators = operators.chars().filter(|sign| !matches!(sign, ' ' | ',')).collect();
        query.ideal = self.search.ideal;
        query.selection = self.search.selection();
        if query.selection.limit.is_none() && !self.search.count {
            query.selection.sample.get_or_insert(USUAL_SAMPLE);
        }
        self.search.run(false, |report| find::grids(&query, &options, report))
    }
}
