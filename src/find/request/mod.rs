//! Any search as one value, which the program, the page and Python all fill in and run.

mod check;
mod dispatch;
mod source;
mod theme;

use std::ops::{ControlFlow, RangeInclusive};

use serde::Deserialize;

use super::{Event, Key, Language, NumberWords, Selection, Sort, WordList};
use crate::error::Result;
use crate::explain::Grade;
use crate::message::Message;
use crate::setting::Choice;
use crate::solve::Options;
pub use source::WordSource;

/// What a search makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Sums of words, which may be doubly true or true under a key.
    #[default]
    Sums,
    /// Products of words.
    Products,
    /// Long divisions under a key.
    Divisions,
    /// Worked roots under a key.
    Roots,
    /// Grids of crossing equations, made from numbers.
    Grids,
    /// Every arrangement of letters over given word lengths.
    Shapes,
}

impl Choice for Kind {
    const ALL: &[(&str, Self)] = &[
        ("sums", Kind::Sums),
        ("products", Kind::Products),
        ("divisions", Kind::Divisions),
        ("roots", Kind::Roots),
        ("grids", Kind::Grids),
        ("shapes", Kind::Shapes),
    ];
}

/// A search of any kind. Start from the default, which is sums of two words. A field that does not
/// go with the others is an error.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use cryptarith::Options;
/// use cryptarith::find::{Event, Request, WordList};
///
/// let mut request = Request::default();
/// request.words.list = Some(WordList::everyday());
/// request.include = vec!["send".into(), "more".into()];
/// let mut found = Vec::new();
/// request.run(&Options::default(), |event| {
///     if let Event::Found(one) = event {
///         found.push(one.to_string());
///     }
///     ControlFlow::Continue(())
/// })?;
/// assert!(found.contains(&"SEND + MORE = MONEY".to_string()));
/// # Ok::<(), cryptarith::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// What to make.
    pub kind: Kind,
    /// The words to make it of.
    pub words: WordSource,
    /// Every puzzle has one of these words, and those that need no other come first. The search is
    /// then a sample, of ten unless `sample` or `limit` says otherwise.
    pub theme: Option<WordList>,
    /// Only puzzles that are true under one of these keys.
    pub keys: Vec<Key>,
    /// Doubly-true sums of the names of these numbers, in place of `words`.
    pub numbers: Option<RangeInclusive<u64>>,
    /// The language of `numbers`; English by default.
    pub language: Option<Language>,
    /// Doubly-true sums of these words, in place of `words`.
    pub values: Option<NumberWords>,
    /// For shapes: word lengths, such as `5 + 4 = 5`.
    pub shapes: Vec<String>,
    /// How many words are added. The default is 2, or as many as `include` needs.
    pub addends: Option<RangeInclusive<usize>>,
    /// How many words are multiplied on the left; 2 by default.
    pub factors: Option<RangeInclusive<usize>>,
    /// How many words are multiplied on the right; 1 by default.
    pub result_factors: Option<RangeInclusive<usize>>,
    /// For products under a key: with their partial products.
    pub worked: bool,
    /// For divisions: the quotient need not be a word.
    pub any_quotient: bool,
    /// For roots: 2, the default, or 3.
    pub degree: Option<usize>,
    /// For grids: some of `+-*/`. The lengths of their words are `words.length`.
    pub operators: Option<String>,
    /// 2 to 36. The default is 10, or the length of the key.
    pub base: Option<u32>,
    /// Only puzzles with one solution, in which every digit occurs.
    pub ideal: bool,
    /// No word is used twice.
    pub no_repeats: bool,
    /// The word or number on the right.
    pub result: Option<String>,
    /// Words or numbers that must occur, in this order.
    pub include: Vec<String>,
    /// As [`Selection::shard`].
    pub shard: Option<(u64, u64)>,
    /// As [`Selection::sort`].
    pub sort: Option<Sort>,
    /// As [`Selection::limit`].
    pub limit: Option<usize>,
    /// As [`Selection::sample`].
    pub sample: Option<usize>,
    /// As [`Selection::seed`]; 0 by default.
    pub seed: Option<u64>,
    /// As [`Selection::grade`].
    pub grade: Option<Grade>,
    /// As [`Selection::count_only`].
    pub count: bool,
}

type Report<'a> = dyn FnMut(Event) -> ControlFlow<()> + Send + 'a;

impl Request {
    /// Searches until `report` breaks. If the search ends with fewer puzzles than its user would
    /// expect, it returns a note that says why.
    pub fn run(
        mut self,
        options: &Options,
        mut report: impl FnMut(Event) -> ControlFlow<()> + Send,
    ) -> Result<Option<Message>> {
        self.check()?;
        if self.theme.is_some() {
            self.sample = self.sample.or(self.limit).or(Some(theme::USUAL_SAMPLE));
        }
        let mut found = 0;
        let mut flow = ControlFlow::Continue(());
        self.dispatch(options.clone(), &mut |event| {
            found += event.finds();
            if flow.is_continue() {
                flow = report(event);
            }
            flow
        })?;
        Ok(self.closing_note(found).filter(|_| flow.is_continue()))
    }

    fn selection(&self) -> Selection {
        Selection {
            shard: self.shard.unwrap_or((1, 1)),
            sort: self.sort.filter(|_| !self.count),
            limit: self.limit,
            sample: self.sample,
            seed: self.seed.unwrap_or(0),
            grade: self.grade,
            count_only: self.count,
        }
    }

    fn closing_note(&self, found: u64) -> Option<Message> {
        let wanted = self.selection().most().map(|wanted| wanted as u64);
        if self.count || wanted.is_some_and(|wanted| found >= wanted) {
            return None;
        }
        let shard = self.shard.filter(|&(_, shards)| shards > 1);
        if found == 0 && shard.is_none() {
            let wanted = if self.ideal { "is ideal" } else { "has exactly one solution" };
            let grade = self.grade.map(|grade| format!(" and is {grade}")).unwrap_or_default();
            return Some(
                format!("the search is complete, and no candidate {wanted}{grade}").into(),
            );
        }
        self.sample?;
        let searched = match shard {
            Some((shard, shards)) => format!("shard {shard}/{shards}"),
            None => "the whole search".into(),
        };
        let puzzles = if found == 1 { "puzzle" } else { "puzzles" };
        Some(format!("{searched} has only {found} {puzzles}, not counting renamed copies").into())
    }
}
