//! Where the words of a search come from, and which of them are left out.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::find::{Pattern, WordList};
use crate::message::{Message, message};
use crate::runtime::Ticker;
use crate::setting::Setting::{Named, Switch};
use crate::solve::Options;

/// The words for a search, and the filters on them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WordSource {
    /// A list, whose slurs and obscenities are skipped.
    pub list: Option<WordList>,
    /// More words, which somebody chose one by one. None is skipped as offensive.
    pub given: Vec<String>,
    /// Keeps the slurs and obscenities of `list`.
    pub all_words: bool,
    /// Words to leave out.
    pub exclude: Vec<String>,
    /// Only words of these lengths.
    pub length: Option<RangeInclusive<usize>>,
    /// Only words whose [`Pattern`] is at least this long.
    pub min_pattern: Option<usize>,
}

impl WordSource {
    /// Takes out the words that pass the filters, and tells `note` what was skipped. It is an error
    /// if there are none.
    pub fn take_list(
        &mut self,
        options: &Options,
        mut note: impl FnMut(Message),
    ) -> Result<WordList> {
        let given = WordList::new_within(&self.given, options)?;
        let mut list = self.list.take().unwrap_or_default();
        list.notes().iter().chain(given.notes()).for_each(|text| note(text.as_str().into()));
        list.add(&given);
        list.check_not_empty()?;
        let listed = list.words().len();

        let watch = options.watch();
        let mut ticker = Ticker::new(&watch);
        let mut is_stopped = false;
        list.retain(|word| {
            is_stopped = is_stopped || ticker.tick().is_err();
            !is_stopped && self.fits(word)
        });
        watch.check()?;
        if list.words().is_empty() {
            let none = format!(" leaves none of the {listed} words");
            return Err(Error::usage(message!(
                Named("length"),
                " or ",
                Named("min_pattern"),
                none
            )));
        }

        let excluded = self.excluded()?;
        list.retain(|word| !excluded.has(word));
        if !self.all_words {
            let (offensive, before) = (WordList::offensive(), list.words().len());
            list.retain(|word| !offensive.has(word) || given.has(word));
            let skipped = match before - list.words().len() {
                0 => None,
                1 => Some("skipped 1 word that is a slur or obscenity".into()),
                count => Some(format!("skipped {count} slurs and obscenities")),
            };
            if let Some(skipped) = skipped {
                note(message!(skipped, "; ", Switch("all_words"), " keeps every word"));
            }
        }
        if list.words().is_empty() {
            return Err(Error::usage("every word of the list is left out"));
        }
        Ok(list)
    }

    pub(super) fn has_any(&self) -> bool {
        self.list.is_some() || !self.given.is_empty()
    }

    /// Whether a word has the length and pattern that are asked for.
    pub(super) fn fits(&self, word: &str) -> bool {
        self.length.as_ref().is_none_or(|lengths| lengths.contains(&word.chars().count()))
            && self.min_pattern.is_none_or(|least| Pattern::of(word).length() >= least)
    }

    pub(super) fn excluded(&self) -> Result<WordList> {
        WordList::new(&self.exclude)
    }

    /// Fails if a word that must occur is also to be left out.
    pub(super) fn check_not_excluded<'a>(
        &self,
        named: impl Iterator<Item = &'a String>,
    ) -> Result<()> {
        let excluded = self.excluded()?;
        match WordList::new(named)?.words().iter().find(|word| excluded.has(word)) {
            Some(word) => {
                let why =
                    message!(format!("{word} must occur, but "), Named("exclude"), " bars it");
                Err(Error::usage(why))
            }
            None => Ok(()),
        }
    }
}
