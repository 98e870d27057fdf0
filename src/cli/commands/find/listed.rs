//! The flags of the searches that go through words: the list, its use, and keys.

use std::path::PathBuf;

use clap::Args;
use cryptarith::find::{self, Key, KeyForm, KeyQuery, Query, WordUse};
use cryptarith::{KeyOrder, Options};

use super::search::SearchFlags;
use crate::cli::Status;
use crate::cli::failure::Failure;
use crate::cli::input::read_file;
use crate::cli::words::WordFlags;

#[derive(Args)]
pub struct ListFlags {
    #[command(flatten)]
    pub words: WordFlags,
    /// Use no word twice
    #[arg(long)]
    no_repeats: bool,
    /// The word on the right
    #[arg(long, value_name = "WORD")]
    result: Option<String>,
    /// A word that must occur; repeatable
    #[arg(long, value_name = "WORD")]
    include: Vec<String>,
    /// Only puzzles that are true under this key; its length is the base
    #[arg(long, value_name = "PHRASE", group = "keyed")]
    key: Option<String>,
    /// Try each key of a file, one a line
    #[arg(long, value_name = "FILE", group = "keyed")]
    keys: Option<PathBuf>,
    /// The order of the key: 0-9, 1-0, 9-0, 0-1, or the digits themselves
    #[arg(long, value_name = "ORDER", requires = "keyed")]
    key_order: Option<KeyOrder>,
    #[command(flatten)]
    pub search: SearchFlags,
}

impl ListFlags {
    pub fn has_key(&self) -> bool {
        self.key.is_some() || self.keys.is_some()
    }

    pub fn word_use(&self) -> WordUse {
        let mut usage = WordUse::default();
        usage.no_repeats = self.no_repeats;
        usage.result = self.result.clone();
        usage.include = self.include.clone();
        usage
    }

    pub fn query(&self) -> Query {
        let mut query = self.search.query();
        query.no_repeats = self.no_repeats;
        query.result = self.result.clone();
        query.include = self.include.clone();
        query
    }

    pub fn run_keyed(&self, form: KeyForm) -> Result<Status, Failure> {
        let options = self.search.run.start();
        let keys = self.keys(&options)?;
        let words = self.words.list(&options)?;
        let mut query = KeyQuery::new(form);
        query.ideal = self.search.ideal;
        query.words = self.word_use();
        query.selection = self.search.selection();
        self.search.run(false, |report| find::from_keys(&keys, &words, &query, &options, report))
    }

    fn keys(&self, options: &Options) -> Result<Vec<Key>, Failure> {
        let order = self.key_order.clone().unwrap_or_default();
        let keys = match (&self.key, &self.keys) {
            (Some(phrase), _) => vec![Key::new(phrase, &order)?],
            (_, Some(path)) if path == "-" && self.words.reads_standard_input() => {
                let why = "the keys and the words cannot both come from standard input";
                return Err(Failure::Usage(why.into()));
            }
            (_, Some(path)) => read_file(path, |input| Key::read_all(input, &order, options))?,
            _ => return Err(Failure::Usage("this search needs --key or --keys".into())),
        };
        if let Some(base) = self.search.base.base
            && let Some(key) = keys.iter().find(|key| key.base() != base)
        {
            let has = format!("the key {} has {} letters", key.phrase(), key.base());
            return Err(Failure::Usage(format!("{has}, and --base {base} needs {base}")));
        }
        Ok(keys)
    }
}
