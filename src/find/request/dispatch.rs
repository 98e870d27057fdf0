//! Hands a request to the search that it asks for.

use std::ops::RangeInclusive;

use super::{Kind, Report, Request};
use crate::error::Result;
use crate::find::{
    self, Event, FactorQuery, GridQuery, KeyForm, KeyQuery, NumberWords, Query, Selection,
    ValueQuery, WordList, WordUse,
};
use crate::message::Message;
use crate::solve::Options;

impl Request {
    pub(super) fn dispatch(&mut self, mut options: Options, report: &mut Report) -> Result<()> {
        let (usage, selection) = (self.word_use(), self.selection());
        let mut note = |note: Message| _ = report(Event::Note(note));
        match self.kind {
            Kind::Grids => return find::grids(&self.grid_query(), &options, report),
            Kind::Shapes => {
                let query = self.query(usage, selection);
                return find::shapes(&self.shapes, &query, &options, report);
            }
            _ => self.words.check_not_excluded(self.include.iter().chain(&self.result))?,
        }
        if let Some(names) = self.number_words(&mut note)? {
            let (base, addends, ideal) = (self.base(), self.addends(), self.ideal);
            let query = ValueQuery { base, addends, ideal, words: usage, selection };
            return find::doubly_true(&names, &query, &options, report);
        }
        match self.theme.take() {
            Some(theme) => self.search_theme(theme, options, report),
            None => {
                let list = options.spend(|options| self.words.take_list(options, note))?;
                self.search_list(&list, usage, selection, &options, report)
            }
        }
    }

    pub(super) fn search_list(
        &self,
        list: &WordList,
        words: WordUse,
        selection: Selection,
        options: &Options,
        report: &mut Report,
    ) -> Result<()> {
        let ideal = self.ideal;
        if !self.keys.is_empty() {
            let query = KeyQuery { form: self.key_form(), ideal, words, selection };
            return find::from_keys(&self.keys, list, &query, options, report);
        }
        let factors = self.factors.clone().unwrap_or(2..=2);
        let result_factors = self.result_factors.clone().unwrap_or(1..=1);
        if self.kind == Kind::Sums {
            find::sums(list, &self.query(words, selection), options, report)
        } else if factors == (2..=2) && result_factors == (1..=1) {
            find::products(list, &self.query(words, selection), options, report)
        } else {
            let base = self.base();
            let query = FactorQuery { base, factors, result_factors, ideal, words, selection };
            find::factors(list, &query, options, report)
        }
    }

    pub(super) fn base(&self) -> u32 {
        self.base.or(self.keys.first().map(|key| key.base())).unwrap_or(10)
    }

    pub(super) fn word_use(&self) -> WordUse {
        let (result, include) = (self.result.clone(), self.include.clone());
        WordUse { no_repeats: self.no_repeats, result, include }
    }

    /// The included words are all addends, or else the last is the result.
    fn addends(&self) -> RangeInclusive<usize> {
        let included = self.include.len();
        self.addends.clone().unwrap_or(included.saturating_sub(1).max(2)..=included.max(2))
    }

    fn query(&self, words: WordUse, selection: Selection) -> Query {
        Query::of(self.base(), self.addends(), self.ideal, words, selection)
    }

    fn key_form(&self) -> KeyForm {
        match self.kind {
            Kind::Products if self.worked => KeyForm::WorkedProducts,
            Kind::Products => KeyForm::Products,
            Kind::Divisions if self.any_quotient => KeyForm::DivisionsWithAnyQuotient,
            Kind::Divisions => KeyForm::Divisions,
            Kind::Roots => KeyForm::Roots(self.degree.unwrap_or(2)),
            _ => KeyForm::Sums(self.addends()),
        }
    }

    fn grid_query(&self) -> GridQuery {
        let usual = GridQuery::default();
        let operators = self.operators.as_ref().map(|typed| {
            let signs = typed.replace(['x', '×'], "*").replace('÷', "/");
            signs.chars().filter(|sign| !matches!(sign, ' ' | ',')).collect()
        });
        GridQuery {
            base: self.base(),
            lengths: self.words.length.clone().unwrap_or(usual.lengths),
            operators: operators.unwrap_or(usual.operators),
            ideal: self.ideal,
            selection: self.selection(),
        }
    }

    /// `None` unless the request is for doubly-true sums.
    fn number_words(&mut self, note: impl FnMut(Message)) -> Result<Option<NumberWords>> {
        let mut names = match (self.values.take(), self.numbers.clone()) {
            (Some(names), _) => names,
            (_, Some(numbers)) => NumberWords::spelt(numbers, self.language.unwrap_or_default())?,
            _ => return Ok(None),
        };
        names.notes().iter().map(|text| text.as_str().into()).for_each(note);
        let excluded = self.words.excluded()?;
        names.retain(|word| self.words.fits(word) && !excluded.has(word));
        Ok(Some(names))
    }
}
