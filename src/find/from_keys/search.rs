//! Finds the true sums, products, divisions and roots among the numbers of one key.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Roots;

use super::vocabulary::{KeyedWord, Vocabulary};
use super::{KeyForm, KeyQuery};
use crate::error::Result;
use crate::find::run::{Finds, UnitSearch, WordUnit};
use crate::find::working;
use crate::find::{Candidate, Key};
use crate::puzzle::worked::Worked;
use crate::puzzle::{Digits, all_digits};
use crate::random::scrambled;
use crate::runtime::{Ticker, Watch};

/// A unit is a key, and a stretch of its words: the results of sums, or the first words of the rest.
pub(super) struct KeySearch<'a> {
    keys: &'a [Arc<Key>],
    vocabulary: &'a Vocabulary<'a>,
    query: &'a KeyQuery,
    watch: Watch,
    /// The words of the last key, which the next unit most likely has too.
    table: Vec<KeyedWord<'a>>,
    table_key: Option<usize>,
}

impl<'a> KeySearch<'a> {
    pub fn new(
        keys: &'a [Arc<Key>],
        vocabulary: &'a Vocabulary,
        query: &'a KeyQuery,
        watch: Watch,
    ) -> Self {
        KeySearch { keys, vocabulary, query, watch, table: Vec::new(), table_key: None }
    }
}

impl UnitSearch<WordUnit> for KeySearch<'_> {
    fn search(&mut self, unit: WordUnit, finds: &mut Finds) -> Result<()> {
        let key = &self.keys[unit.word];
        if self.table_key != Some(unit.word) {
            self.table = self.vocabulary.under(key, &self.watch)?;
            self.table_key = Some(unit.word);
        }
        let mut maker = Maker {
            key,
            table: &self.table,
            vocabulary: self.vocabulary,
            query: self.query,
            ticker: Ticker::new(&self.watch),
            finds,
        };
        for &word in &self.table[unit.share(self.table.len())] {
            match &self.query.form {
                KeyForm::Sums(counts) => maker.sums(word, counts)?,
                KeyForm::Products | KeyForm::WorkedProducts => maker.products(word)?,
                KeyForm::Divisions | KeyForm::DivisionsWithAnyQuotient => maker.divisions(word)?,
                KeyForm::Roots(degree) => maker.root(word, *degree)?,
            }
        }
        Ok(())
    }
}

struct Maker<'a, 'f> {
    key: &'a Arc<Key>,
    table: &'a [KeyedWord<'a>],
    vocabulary: &'a Vocabulary<'a>,
    query: &'a KeyQuery,
    ticker: Ticker,
    finds: &'a mut Finds<'f>,
}

impl<'a> Maker<'a, '_> {
    fn word_for(&self, value: u128) -> Option<KeyedWord<'a>> {
        let place = self.table.binary_search_by_key(&value, |word| word.value).ok()?;
        Some(self.table[place])
    }

    fn count_up_to(&self, value: u128) -> usize {
        self.table.partition_point(|word| word.value <= value)
    }

    /// The words at these places. A sample takes the first find, so it starts anywhere among them.
    fn partners(
        &self,
        word: KeyedWord,
        places: Range<usize>,
    ) -> impl Iterator<Item = KeyedWord<'a>> + use<'a> {
        let words = self.table.get(places).unwrap_or_default();
        let selection = &self.query.selection;
        let mut start = 0;
        if selection.sample.is_some() && !words.is_empty() {
            let noise = scrambled(scrambled(selection.seed) ^ word.value as u64);
            start = (noise % words.len() as u64) as usize;
        }
        words[start..].iter().chain(&words[..start]).copied()
    }

    fn sums(&mut self, total: KeyedWord<'a>, counts: &RangeInclusive<usize>) -> Result<()> {
        if self.vocabulary.named.result.as_ref().is_some_and(|result| result != total.text) {
            return Ok(());
        }
        for count in counts.clone() {
            self.add(total, total.value, count, &mut Vec::new())?;
        }
        Ok(())
    }

    /// Makes up `rest` with `count` more addends. Each is at most the one before it.
    fn add(
        &mut self,
        total: KeyedWord<'a>,
        rest: u128,
        count: usize,
        addends: &mut Vec<KeyedWord<'a>>,
    ) -> Result<()> {
        let most = addends.last().map_or(rest, |last| last.value.min(rest));
        let least = rest.div_ceil(count as u128).max(1);
        for addend in self.partners(total, self.count_up_to(least - 1)..self.count_up_to(most)) {
            self.ticker.tick()?;
            let rest = rest - addend.value;
            addends.push(addend);
            if count > 2 {
                self.add(total, rest, count - 1, addends)?;
            } else if let Some(last) = self.word_for(rest) {
                addends.push(last);
                self.offer_plain(addends, " + ", total)?;
                addends.pop();
            }
            addends.pop();
        }
        Ok(())
    }

    fn products(&mut self, first: KeyedWord<'a>) -> Result<()> {
        let is_worked = self.query.form == KeyForm::WorkedProducts;
        let largest = self.table.last().map_or(0, |word| word.value);
        let mut most = largest / first.value;
        if !is_worked {
            // Without working, the order of the factors makes no new puzzle.
            most = most.min(first.value);
        }
        for second in self.partners(first, 0..self.count_up_to(most)) {
            self.ticker.tick()?;
            let Some(product) = self.word_for(first.value * second.value) else { continue };
            // A word that stands on both sides would cancel.
            if product.value == first.value.max(second.value) {
                continue;
            }
            if !is_worked {
                self.offer_plain(&[first, second], " * ", product)?;
            } else if self.obeys_query(&[first, second], Some(product)) {
                self.offer_worked(&working::product(first.value.into(), second.value.into()))?;
            }
        }
        Ok(())
    }

    fn divisions(&mut self, dividend: KeyedWord<'a>) -> Result<()> {
        for divisor in self.partners(dividend, 0..self.count_up_to(dividend.value)) {
            self.ticker.tick()?;
            let word = self.word_for(dividend.value / divisor.value);
            let may_be_quotient = word.is_some() || self.query.form != KeyForm::Divisions;
            if may_be_quotient && self.obeys_query(&[dividend, divisor], word) {
                self.offer_worked(&working::division(dividend.value.into(), divisor.value.into()))?;
            }
        }
        Ok(())
    }

    fn root(&mut self, radicand: KeyedWord<'a>, degree: usize) -> Result<()> {
        self.ticker.tick()?;
        let Some(root) = self.word_for(radicand.value.nth_root(degree as u32)) else {
            return Ok(());
        };
        if !self.obeys_query(&[radicand], Some(root)) {
            return Ok(());
        }
        self.offer_worked(&working::root(degree, radicand.value.into()))
    }

    /// The operands are in their printed order. `result` is `None` for a quotient that is no word.
    fn obeys_query(&self, operands: &[KeyedWord], result: Option<KeyedWord>) -> bool {
        let texts = || operands.iter().chain(&result).map(|word| word.text);
        if self.query.words.no_repeats && !texts().all_unique() {
            return false;
        }
        if let Some(wanted) = &self.vocabulary.named.result
            && result.is_none_or(|result| result.text != wanted)
        {
            return false;
        }
        let mut rest = texts();
        self.vocabulary.named.included.iter().all(|word| rest.any(|text| text == word))
    }

    fn offer_plain(&mut self, operands: &[KeyedWord], sign: &str, result: KeyedWord) -> Result<()> {
        let shown = operands.iter().fold(result.digits, |set, word| set | word.digits);
        if self.query.ideal && shown != all_digits(self.key.base()) {
            return Ok(());
        }
        // Included words stand first, and then the longest, which says nothing of their values.
        let mut operands = operands.to_vec();
        operands.sort_by_key(|word| {
            let turn = self.vocabulary.named.included.iter().position(|text| text == word.text);
            (turn.unwrap_or(usize::MAX), Reverse(word.text.chars().count()), word.text)
        });
        if !self.obeys_query(&operands, Some(result)) {
            return Ok(());
        }
        let left = operands.iter().map(|word| word.text).join(sign);
        self.offer(format!("{left} = {}", result.text))
    }

    fn offer_worked(&mut self, numbers: &Worked<BigUint>) -> Result<()> {
        let base = self.key.base();
        let (digits, _) = numbers.calculate(base);
        let shown: Digits = digits.words().flatten().fold(0, |set, digit| set | 1 << digit);
        // To multiply or divide by 1 only copies digits, so any two above 1 could change places.
        // There is such a layout for every word, and it is slow to solve.
        let only_copies = digits.operand.as_ref().is_some_and(|operand| operand[..] == [1]);
        if only_copies && (shown >> 2).count_ones() >= 2 {
            return Ok(());
        }
        if self.query.ideal && shown != all_digits(base) {
            return Ok(());
        }
        let letters = working::spelt(&digits, |digit| self.key.letter(digit));
        self.offer(working::one_line(&letters))
    }

    fn offer(&mut self, line: String) -> Result<()> {
        self.finds
            .add_if_some(Candidate::keyed(line, self.key).if_unique_as_made(self.ticker.watch())?);
        Ok(())
    }
}
