//! The words that a query names: the result, and those that must occur.

use std::borrow::Cow;

use itertools::Itertools;

use super::{WordList, WordUse};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::message;
use crate::setting::Setting;

/// They are in the form that lists hold. Any may be a number, such as 2027.
pub(super) struct NamedWords {
    pub result: Option<String>,
    /// A puzzle has these in this order, from left to right, so only the last can be its result.
    pub included: Vec<String>,
}

impl NamedWords {
    pub fn new(usage: &WordUse, base: u32) -> Result<NamedWords> {
        let result =
            usage.result.as_ref().map(|text| one_word(Setting::Result, text, base)).transpose()?;
        let included: Vec<String> = usage
            .include
            .iter()
            .map(|text| one_word(Setting::Include, text, base))
            .try_collect()?;
        let included = included.into_iter().unique().filter(|word| Some(word) != result.as_ref());
        Ok(NamedWords { included: included.collect(), result })
    }

    /// In the order of a list.
    pub fn all(&self) -> Vec<String> {
        self.included.iter().chain(&self.result).cloned().sorted().collect()
    }

    /// These and the listed words, in order, each once.
    pub fn with_listed<'a>(
        &self,
        list: &'a WordList,
    ) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        let listed = list.words().iter().map(|word| Cow::Borrowed(word.as_str()));
        listed.merge(self.all().into_iter().map(Cow::Owned)).dedup()
    }

    pub fn has_numbers(&self) -> bool {
        self.included.iter().chain(&self.result).any(|word| is_number(word))
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn one_word(setting: Setting, text: &str, base: u32) -> Result<String> {
    let refuse = |why: String| Err(Error::usage(message!(setting.clone(), why)));
    let text = text.trim();
    if is_number(text) {
        limits::LISTED_LENGTH.check(text.len())?;
        if text.starts_with('0') || !text.chars().all(|digit| digit.is_digit(base)) {
            return refuse(format!(
                " {text} must be a number of base {base}, and not start with 0"
            ));
        }
        return Ok(text.into());
    }
    let list = WordList::new([text])?;
    let ([word], []) = (list.words(), list.notes()) else {
        return refuse(" takes one word, all of letters, or one number".into());
    };
    match excess_letters(word, base) {
        Some(excess) => refuse(format!(" {excess}")),
        None => Ok(word.clone()),
    }
}

/// Whether the base has a digit for each of the word's letters.
pub(super) fn fits_base(word: &str, base: u32) -> bool {
    word.len() <= base as usize || different_letters(word) <= base as usize
}

/// Why the word does not [fit the base](fits_base), if it does not.
pub(super) fn excess_letters(word: &str, base: u32) -> Option<String> {
    let letters = different_letters(word);
    (letters > base as usize).then(|| {
        format!("{word} has {letters} different letters, and base {base} has only {base} digits")
    })
}

fn different_letters(word: &str) -> usize {
    word.char_indices().filter(|&(at, letter)| !word[..at].contains(letter)).count()
}
