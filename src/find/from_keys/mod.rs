//! Searches for puzzles that are true under a given key.
//!
//! Under a key each word is a number, so a result is looked up and not solved for. Only whether
//! that solution is the only one is left to the solver.

mod search;
mod vocabulary;

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use itertools::Itertools;

use super::query::check_addends;
use super::run::{self, Feature, WordWork};
use super::{Event, Key, Selection, WordList, WordUse};
use crate::error::{Error, Result};
use crate::solve::Options;
use search::KeySearch;
use vocabulary::Vocabulary;

/// The kind of puzzle to make from a key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyForm {
    /// Sums of so many words.
    Sums(RangeInclusive<usize>),
    /// Products of two words.
    Products,
    /// The same with their partial products. Either factor may be the multiplier.
    WorkedProducts,
    /// Long divisions whose dividend, divisor and quotient are words. A remainder may be left.
    Divisions,
    /// The same, but the quotient need not be a word.
    DivisionsWithAnyQuotient,
    /// Worked roots of this degree, 2 or 3, whose radicand and root are words.
    Roots(usize),
}

/// What to make from keys.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KeyQuery {
    /// The kind of puzzle.
    pub form: KeyForm,
    /// Only puzzles that show every letter of their key.
    pub ideal: bool,
    /// How the words are used. The result of a division or root is its quotient or root. Words
    /// that it names need not be listed.
    pub words: WordUse,
    /// Which finds are reported.
    pub selection: Selection,
}

impl KeyQuery {
    /// Asks for every puzzle of this form.
    pub fn new(form: KeyForm) -> KeyQuery {
        KeyQuery { form, ideal: false, words: WordUse::default(), selection: Selection::default() }
    }
}

/// Reports, key by key, every puzzle of listed words that is true under the key and has no other
/// solution, until `report` breaks.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use cryptarith::Options;
/// use cryptarith::find::{self, Event, Key, KeyForm, KeyQuery, WordList};
///
/// let keys = [Key::new("atmospheric", &"1-0".parse()?)?];
/// let words = WordList::new(["triceratops", "mare", "horse"])?;
/// let mut found = Vec::new();
/// find::from_keys(&keys, &words, &KeyQuery::new(KeyForm::Roots(3)), &Options::default(), |event| {
///     if let Event::Found(one) = event {
///         found.push(one.to_string());
///     }
///     ControlFlow::Continue(())
/// })?;
/// assert!(found[0].starts_with("TR'ICE'RAT'OPS gives root MARE;"));
/// # Ok::<(), cryptarith::Error>(())
/// ```
pub fn from_keys(
    keys: &[Key],
    words: &WordList,
    query: &KeyQuery,
    options: &Options,
    report: impl FnMut(Event) -> ControlFlow<()> + Send,
) -> Result<()> {
    let watch = options.watch();
    match &query.form {
        KeyForm::Sums(addends) => check_addends(addends)?,
        KeyForm::Roots(degree) if !matches!(degree, 2 | 3) => {
            return Err(Error::usage("the degree of a root must be 2 or 3"));
        }
        _ => {}
    }
    let vocabulary = Vocabulary::new(words, &query.words, &watch)?;
    if let [only] = keys {
        vocabulary.check_named(only).map_err(|error| error.within("nothing can match"))?;
    }
    let keys = keys.iter().unique_by(|key| (key.letters(), key.caption()));
    let keys = keys.cloned().map(Arc::new).collect_vec();
    let numbers = (0..keys.len()).collect_vec();
    let named = vocabulary.named.all();
    let work = WordWork { words: &numbers, listed: vocabulary.len(), named, picks: 0 };
    let mut work = work.cut(&query.selection);
    if let [only] = &keys[..] {
        work.common.push(Feature::Key(only.phrase().into()));
    }
    let new_searcher = |watch| KeySearch::new(&keys, &vocabulary, query, watch);
    run::search(work, &query.selection, options, &watch, new_searcher, report)
}
