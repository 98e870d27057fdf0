//! `cryptarith find products`

use std::ops::RangeInclusive;

use clap::Args;
use cryptarith::find::{self, FactorQuery, KeyForm};

use super::listed::ListFlags;
use crate::cli::Status;
use crate::cli::failure::Failure;
use crate::cli::flags::range;

/// Every product of listed words that has exactly one solution
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith find products two square six twelve
  cryptarith find products --words animals.txt --ideal --sort smallest
  cryptarith find products --words greek.txt --factors 2..3 --result-factors 1..3
  cryptarith find products --words /usr/share/dict/words --key \"BLACK HORSE\" --worked")]
pub struct Products {
    /// How many words stand on the left, such as 2..3
    #[arg(long, value_name = "RANGE", default_value = "2", value_parser = range, conflicts_with = "keyed")]
    factors: RangeInclusive<usize>,
    /// How many words stand on the right, such as 1..3
    #[arg(long, value_name = "RANGE", default_value = "1", value_parser = range, conflicts_with = "keyed")]
    result_factors: RangeInclusive<usize>,
    /// With a key: print the partial products
    #[arg(long, requires = "keyed", conflicts_with_all = ["factors", "result_factors"])]
    worked: bool,
    #[command(flatten)]
    listed: ListFlags,
}

impl Products {
    pub fn run(&self) -> Result<Status, Failure> {
        let listed = &self.listed;
        if listed.has_key() {
            let form = if self.worked { KeyForm::WorkedProducts } else { KeyForm::Products };
            return listed.run_keyed(form);
        }
        let options = listed.search.run.start();
        let words = listed.words.list(&options)?;
        if self.factors == (2..=2) && self.result_factors == (1..=1) {
            let query = listed.query();
            return listed
                .search
                .run(false, |report| find::products(&words, &query, &options, report));
        }
        let mut query = FactorQuery::default();
        query.base = listed.search.base();
        query.factors = self.factors.clone();
        query.result_factors = self.result_factors.clone();
        query.ideal = listed.search.ideal;
        query.words = listed.word_use();
        query.selection = listed.search.selection();
        listed.search.run(false, |report| find::factors(&words, &query, &options, report))
    }
}
