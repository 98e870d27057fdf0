//! Doubly-true sums, such as FORTY + TEN + TEN = SIXTY, which also hold when read aloud.
//!
//! For each result, addends are chosen from the largest down, so each sum comes up once. A choice
//! is dropped as soon as its letters are too many, and the last addend is looked up.

mod list;
mod names;

use std::ops::{ControlFlow, Range, RangeInclusive};

use itertools::Itertools;

use super::lexicon::{Letters, Lexicon};
use super::query::check_addends;
use super::run::{self, Finds, UnitSearch, WordUnit};
use super::{Event, Selection, WordList, WordUse};
use crate::error::{Error, Result};
use crate::runtime::Ticker;
use crate::solve::Options;
pub use list::NumberWords;
pub use names::Language;

/// Which doubly-true sums to search for. Start from the default.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ValueQuery {
    /// The base of the puzzle, 2 to 36; 10 by default.
    pub base: u32,
    /// How many words are added; 2 by default.
    pub addends: RangeInclusive<usize>,
    /// Only puzzles in which every digit occurs.
    pub ideal: bool,
    /// How the words are used. Words that it names must be listed.
    pub words: WordUse,
    /// Which finds are reported.
    pub selection: Selection,
}

impl Default for ValueQuery {
    fn default() -> Self {
        ValueQuery {
            base: 10,
            addends: 2..=2,
            ideal: false,
            words: WordUse::default(),
            selection: Selection::default(),
        }
    }
}

/// Reports every sum of the words that is true of their numbers and has exactly one solution as a
/// puzzle, each once, until `report` breaks.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use cryptarith::Options;
/// use cryptarith::find::{self, Event, Language, NumberWords, ValueQuery};
///
/// let mut query = ValueQuery::default();
/// query.addends = 3..=3;
/// let mut found = Vec::new();
/// let names = NumberWords::spelt(1..=60, Language::English)?;
/// find::doubly_true(&names, &query, &Options::default(), |event| {
///     if let Event::Found(one) = event {
///         found.push(one.to_string());
///     }
///     ControlFlow::Continue(())
/// })?;
/// assert!(found.contains(&"FORTY + TEN + TEN = SIXTY".to_string()));
/// # Ok::<(), cryptarith::Error>(())
/// ```
pub fn doubly_true(
    words: &NumberWords,
    query: &ValueQuery,
    options: &Options,
    report: impl FnMut(Event) -> ControlFlow<()> + Send,
) -> Result<()> {
    let watch = options.watch();
    check_addends(&query.addends)?;
    let list = WordList::of_sorted(words.words().map(|(word, _)| word));
    let lexicon = Lexicon::new(&list, query.base, query.ideal, &query.words, &watch)?;
    let mut values = Vec::new();
    for word in 0..lexicon.words.len() {
        let text = lexicon.text(word);
        let unlisted =
            || Error::usage(format!("nothing can match: {text} has no number in the list"));
        values.push(words.value(text).ok_or_else(unlisted)?);
    }
    let by_value = (0..values.len()).sorted_by_key(|&word| values[word]).collect_vec();
    let results = lexicon.results.iter().copied().sorted_by_key(|&word| values[word]).collect_vec();
    let work = lexicon.work(&results, 0).cut(&query.selection);
    let new_searcher = |watch| ValueSearch {
        lexicon: &lexicon,
        values: &values,
        by_value: &by_value,
        query,
        ticker: Ticker::new(&watch),
        result: 0,
        pool: Vec::new(),
        addends: Vec::new(),
    };
    run::search(work, &query.selection, options, &watch, new_searcher, report)
}

struct ValueSearch<'a> {
    lexicon: &'a Lexicon<'a>,
    values: &'a [u64],
    by_value: &'a [usize],
    query: &'a ValueQuery,
    ticker: Ticker,
    result: usize,
    /// The words that could be addends of the result, by value.
    pool: Vec<usize>,
    addends: Vec<usize>,
}

/// What the addends that are still to come must do.
#[derive(Clone, Copy)]
struct Shortfall {
    count: usize,
    value: u64,
    /// The letters so far.
    letters: Letters,
}

impl UnitSearch<WordUnit> for ValueSearch<'_> {
    fn search(&mut self, unit: WordUnit, finds: &mut Finds) -> Result<()> {
        let lexicon = self.lexicon;
        let result = unit.word;
        let letters = lexicon.set(result);
        let value = self.values[result];
        let may_be_added = |&word: &usize| {
            lexicon.length(word) <= lexicon.length(result)
                && lexicon.has_room(letters | lexicon.set(word))
                && !(self.query.words.no_repeats && word == result)
        };
        self.result = result;
        self.pool = self.by_value.iter().copied().filter(may_be_added).collect();
        for count in self.query.addends.clone() {
            self.add(unit.share(self.pool.len()), Shortfall { count, value, letters }, finds)?;
        }
        Ok(())
    }
}

impl ValueSearch<'_> {
    /// Takes the largest of the remaining addends from these places of the pool.
    fn add(&mut self, places: Range<usize>, short: Shortfall, finds: &mut Finds) -> Result<()> {
        if short.count == 0 {
            return self.offer(short.letters, finds);
        }
        let least = short.value.div_ceil(short.count as u64);
        let start = self.pool.partition_point(|&word| self.values[word] < least);
        for place in start.max(places.start)..places.end {
            self.ticker.tick()?;
            let word = self.pool[place];
            let Some(value) = short.value.checked_sub(self.values[word]) else { break };
            let letters = short.letters | self.lexicon.set(word);
            if !self.lexicon.has_room(letters) {
                continue;
            }
            let end = if self.query.words.no_repeats { place } else { place + 1 };
            self.addends.push(word);
            self.add(0..end, Shortfall { count: short.count - 1, value, letters }, finds)?;
            self.addends.pop();
        }
        Ok(())
    }

    fn offer(&self, letters: Letters, finds: &mut Finds) -> Result<()> {
        let lexicon = self.lexicon;
        let occurs = |word: &usize| *word == self.result || self.addends.contains(word);
        if !lexicon.may_complete(letters) || !lexicon.included.iter().all(occurs) {
            return Ok(());
        }
        finds.add_if_some(lexicon.confirm(
            &self.addends,
            " + ",
            &[self.result],
            self.ticker.watch(),
        )?);
        Ok(())
    }
}
