//! `cryptarith find`

use std::ops::{ControlFlow, RangeInclusive};

use clap::{Args, Subcommand, ValueEnum};
use cryptarith::Error;
use cryptarith::find::{self, Event, Found, Query};
use cryptarith::record::{self, Listed};

use crate::cli::Status;
use crate::cli::console::console;
use crate::cli::failure::Failure;
use crate::cli::flags::{BaseFlag, ListFormat, RunFlags, range};
use crate::cli::style::plural;
use crate::cli::words::WordFlags;

/// Search for new puzzles
#[derive(Subcommand)]
#[command(after_help = "Examples:
  cryptarith find sums --words animals.txt --addends 2..4 --ideal
  cryptarith find shapes '5 x 1 = 5' --ideal --sort smallest")]
pub enum Find {
    /// Every sum of the listed words that has exactly one solution
    #[command(after_help = "Examples:
  cryptarith find sums earth saturn uranus planets neptune --addends 2..4
  cryptarith find sums --words /usr/share/dict/words --length 13 --ideal")]
    Sums {
        /// How many words are added, such as 3 or 2..6
        #[arg(long, value_name = "RANGE", default_value = "2", value_parser = range)]
        addends: RangeInclusive<usize>,
        #[command(flatten)]
        listed: ListFlags,
    },
    /// Every product of two listed words that has exactly one solution
    #[command(after_help = "Examples:
  cryptarith find products two square six twelve
  cryptarith find products --words animals.txt --ideal --sort smallest")]
    Products(ListFlags),
    /// Every arrangement of letters over given word lengths, with its number of solutions
    #[command(after_help = "Examples:
  cryptarith find shapes '5 x 1 = 5' --format json
  cryptarith find shapes '4 + 4 = 4' '4 + 3 = 4' --ideal --sort smallest --limit 5")]
    Shapes {
        /// Word lengths, such as '5 + 4 = 5' or '5 x 1 = 5'
        #[arg(required = true, value_name = "SHAPE")]
        shapes: Vec<String>,
        #[command(flatten)]
        search: SearchFlags,
    },
}

#[derive(Args)]
pub struct ListFlags {
    #[command(flatten)]
    words: WordFlags,
    /// Use no word twice
    #[arg(long)]
    no_repeats: bool,
    /// The word on the right
    #[arg(long, value_name = "WORD")]
    result: Option<String>,
    /// A word that must occur; repeatable
    #[arg(long, value_name = "WORD")]
    include: Vec<String>,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Sort {
    Smallest,
}

#[derive(Args)]
#[command(mut_arg("timeout", |flag| flag.help("Stop the whole search after this long")))]
pub struct SearchFlags {
    /// Only puzzles with one solution, in which every digit occurs
    #[arg(long)]
    ideal: bool,
    #[command(flatten)]
    base: BaseFlag,
    /// smallest: sums by their result, products by their multiplicand
    #[arg(long, value_name = "ORDER", hide_possible_values = true)]
    sort: Option<Sort>,
    /// Stop after N puzzles
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
    /// Search one of N disjoint parts, from 1/N to N/N
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    /// text or json
    #[arg(long, default_value = "text", hide_possible_values = true)]
    format: ListFormat,
    #[command(flatten)]
    run: RunFlags,
}

fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let (part, parts) = text.split_once('/').unwrap_or_default();
    match (part.parse(), parts.parse()) {
        (Ok(part), Ok(parts)) if (1..=parts).contains(&part) => Ok((part, parts)),
        _ => Err("expected one of 1/N to N/N, such as 3/8"),
    }
}

type OnEvent<'a> = dyn FnMut(Event) -> ControlFlow<()> + Send + 'a;

impl Find {
    pub fn run(&self) -> Result<Status, Failure> {
        match self {
            Find::Sums { addends, listed } => {
                let options = listed.search.run.start();
                let words = listed.words.list(&options)?;
                let mut query = listed.query();
                query.addends = addends.clone();
                listed.search.run(false, |report| find::sums(&words, &query, &options, report))
            }
            Find::Products(listed) => {
                let options = listed.search.run.start();
                let words = listed.words.list(&options)?;
                let query = listed.query();
                listed.search.run(false, |report| find::products(&words, &query, &options, report))
            }
            Find::Shapes { shapes, search } => {
                let options = search.run.start();
                search.run(true, |report| find::shapes(shapes, &search.query(), &options, report))
            }
        }
    }
}

impl ListFlags {
    fn query(&self) -> Query {
        let mut query = self.search.query();
        query.no_repeats = self.no_repeats;
        query.result = self.result.clone();
        query.include = self.include.clone();
        query
    }
}

impl SearchFlags {
    fn query(&self) -> Query {
        let mut query = Query::default();
        query.base = self.base.base.unwrap_or(query.base);
        query.ideal = self.ideal;
        query.shard = self.shard.unwrap_or(query.shard);
        query.smallest_first = self.sort.is_some() && !self.count;
        query.limit = self.limit;
        query
    }

    fn run(
        &self,
        are_shapes: bool,
        search: impl FnOnce(&mut OnEvent) -> Result<(), Error>,
    ) -> Result<Status, Failure> {
        console().start_progress();
        let mut count = 0;
        let searched = search(&mut |event| {
            match event {
                Event::Found(found) => {
                    count += 1;
                    if !self.count {
                        return console().print(self.line(&found, are_shapes) + "\n");
                    }
                }
                Event::Progress { done, .. } => console().set_progress(done),
                _ => {}
            }
            ControlFlow::Continue(())
        });
        let incomplete =
            format!("the search is incomplete; it had found {}", plural(count, "puzzle"));
        searched.map_err(Failure::or_stopped(&incomplete))?;
        if self.count {
            _ = console().print(format!("{count}\n"));
        } else if count == 0 && self.shard.is_none() && self.limit != Some(0) {
            let wanted = if self.ideal { "is ideal" } else { "has exactly one solution" };
            console().note(&format!("the search is complete, and no candidate {wanted}"));
        }
        Ok(Status::Passed)
    }

    fn line(&self, found: &Found, is_shape: bool) -> String {
        match (self.format, &found.solution) {
            (ListFormat::Json, _) => {
                let mut listed = Listed::from(found);
                if is_shape {
                    listed.solutions = &[];
                }
                record::json(&listed)
            }
            (ListFormat::Text, _) if !is_shape => found.to_string(),
            (ListFormat::Text, Some(only)) => format!("{found}  # 1 solution: {}", only.numbers()),
            (ListFormat::Text, None) => format!("{found}  # {}", plural(found.count, "solution")),
        }
    }
}
