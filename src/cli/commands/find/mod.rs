//! `cryptarith find`

mod grids;
mod listed;
mod products;
mod search;
mod sums;

use clap::{Subcommand, value_parser};
use cryptarith::find::{self, KeyForm};

use crate::cli::Status;
use crate::cli::failure::Failure;
use listed::ListFlags;
use search::SearchFlags;

/// Search for new puzzles
#[derive(Subcommand)]
#[command(after_help = "Examples:
  cryptarith find sums --words animals.txt --addends 2..4 --ideal
  cryptarith find divisions --words /usr/share/dict/words --key \"BLACK HORSE\" --sample 5
  cryptarith find shapes '5 x 1 = 5' --ideal --sort smallest")]
pub enum Find {
    Sums(sums::Sums),
    Products(products::Products),
    /// Long divisions of listed words that are true under a key
    #[command(after_help = "Examples:
  cryptarith find divisions --words /usr/share/dict/words --key BLOCKADING --length 3.. --ideal
  cryptarith find divisions --words animals.txt --keys keys.txt --any-quotient")]
    Divisions {
        /// The quotient need not be a word
        #[arg(long)]
        any_quotient: bool,
        #[command(flatten)]
        listed: ListFlags,
    },
    /// Worked roots of listed words that are true under a key
    #[command(after_help = "Examples:
  cryptarith find roots --words /usr/share/dict/words --key ATMOSPHERIC --key-order 1-0 --degree 3")]
    Roots {
        /// 2 for square roots, 3 for cube roots
        #[arg(long, value_name = "N", default_value = "2", value_parser = value_parser!(u8).range(2..=3))]
        degree: u8,
        #[command(flatten)]
        listed: ListFlags,
    },
    Grids(grids::Grids),
    /// Every arrangement of letters over given word lengths, with its number of solutions
    #[command(
        mut_arg("sample", |flag| flag.hide(true)),
        mut_arg("seed", |flag| flag.hide(true)),
        after_help = "Examples:
  cryptarith find shapes '5 x 1 = 5' --format json
  cryptarith find shapes '4 + 4 = 4' '4 + 3 = 4' --ideal --sort smallest --limit 5"
    )]
    Shapes {
        /// Word lengths, such as '5 + 4 = 5' or '5 x 1 = 5'
        #[arg(required = true, value_name = "SHAPE")]
        shapes: Vec<String>,
        #[command(flatten)]
        search: SearchFlags,
    },
}

impl Find {
    pub fn run(&self) -> Result<Status, Failure> {
        match self {
            Find::Sums(command) => command.run(),
            Find::Products(command) => command.run(),
            Find::Divisions { any_quotient: false, listed } => listed.run_keyed(KeyForm::Divisions),
            Find::Divisions { listed, .. } => listed.run_keyed(KeyForm::DivisionsWithAnyQuotient),
            Find::Roots { degree, listed } => listed.run_keyed(KeyForm::Roots((*degree).into())),
            Find::Grids(command) => command.run(),
            Find::Shapes { shapes, search } => {
                let options = search.run.start();
                search.run(true, |report| find::shapes(shapes, &search.query(), &options, report))
            }
        }
    }
}
