//! `cryptarith find sums`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use cryptarith::Options;
use cryptarith::find::{self, KeyForm, Language, NumberWords, ValueQuery};

use super::listed::ListFlags;
use crate::cli::Status;
use crate::cli::console::console;
use crate::cli::failure::Failure;
use crate::cli::flags::range;
use crate::cli::input::read_file;

/// Every sum of the listed words that has exactly one solution
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith find sums earth saturn uranus planets neptune --addends 2..4
  cryptarith find sums --words /usr/share/dict/words --length 13 --ideal
  cryptarith find sums --words /usr/share/dict/words --key \"BLACK HORSE\" --sample 5
  cryptarith find sums --numbers 1..100 --language en --addends 2..6")]
pub struct Sums {
    /// How many words are added, such as 3 or 2..6
    #[arg(long, value_name = "RANGE", default_value = "2", value_parser = range)]
    addends: RangeInclusive<usize>,
    /// Doubly-true sums, from lines such as FORTY 40
    #[arg(long, value_name = "FILE", conflicts_with_all = ["word", "words", "keyed", "numbers"])]
    values: Option<PathBuf>,
    /// Doubly-true sums of the names of these numbers, such as 1..100
    #[arg(long, value_name = "RANGE", value_parser = range, conflicts_with_all = ["word", "words", "keyed"])]
    numbers: Option<RangeInclusive<usize>>,
    /// The language of --numbers: en, fr, de, es, it or nl [default: en]
    #[arg(long, value_name = "CODE", requires = "numbers", conflicts_with_all = ["word", "words", "keyed", "values"])]
    language: Option<Language>,
    #[command(flatten)]
    listed: ListFlags,
}

impl Sums {
    pub fn run(&self) -> Result<Status, Failure> {
        let Sums { addends, listed, .. } = self;
        if listed.has_key() {
            return listed.run_keyed(KeyForm::Sums(addends.clone()));
        }
        let options = listed.search.run.start();
        if let Some(mut names) = self.number_words(&options)? {
            names.retain(|word| listed.words.keeps(word));
            let mut query = ValueQuery::default();
            query.base = listed.search.base();
            query.addends = addends.clone();
            query.ideal = listed.search.ideal;
            query.words = listed.word_use();
            query.selection = listed.search.selection();
            return listed
                .search
                .run(false, |report| find::doubly_true(&names, &query, &options, report));
        }
        let words = listed.words.list(&options)?;
        let mut query = listed.query();
        query.addends = addends.clone();
        listed.search.run(false, |report| find::sums(&words, &query, &options, report))
    }

    fn number_words(&self, options: &Options) -> Result<Option<NumberWords>, Failure> {
        if let Some(numbers) = &self.numbers {
            let numbers = *numbers.start() as u64..=*numbers.end() as u64;
            return Ok(Some(NumberWords::spelt(numbers, self.language.unwrap_or_default())?));
        }
        let Some(path) = &self.values else { return Ok(None) };
        let names = read_file(path, |input| NumberWords::read(input, options))?;
        for note in names.notes() {
            console().note(note);
        }
        Ok(Some(names))
    }
}
