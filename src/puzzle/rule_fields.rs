//! Rules as JSON fields: in a CNF's comments, and beside a puzzle that is given in JSON.
//!
//! Stored files hold these names and shapes, so fields may be added but never changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Goal, KeyOrder, LeadingZero, LetterCase, Rules};
use crate::error::{Error, Result};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RuleFields {
    base: Option<u32>,
    leading_zero: Option<LeadingZero>,
    givens: Option<Givens>,
    shared_digits: Option<bool>,
    case: Option<LetterCase>,
    blanks: Option<String>,
    blank_digits: Option<Vec<u8>>,
    blanks_differ: Option<bool>,
    key_order: Option<KeyOrder>,
    #[serde(skip_serializing_if = "Option::is_none")]
    digits: Option<Vec<u8>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    digits_differ: bool,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    blank_sets: BTreeMap<char, Vec<u8>>,
    #[serde(default, rename = "where", skip_serializing_if = "Vec::is_empty")]
    conditions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maximize: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimize: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    show: Vec<String>,
    #[serde(default, skip_serializing)]
    system: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = r#"expected letters with their digits, such as {"A": 3}"#)]
enum Givens {
    Pairs(Vec<(Letter, u8)>),
    /// As `clues` and `letters` are printed.
    Map(BTreeMap<Letter, u8>),
}

/// One character, or one emoji.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
struct Letter(char);

impl TryFrom<String> for Letter {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Letter, Self::Error> {
        super::letter_from(&text).map(Letter).ok_or("expected one letter")
    }
}

impl From<&Rules> for RuleFields {
    fn from(rules: &Rules) -> Self {
        let mut blank_sets: BTreeMap<char, Vec<u8>> = BTreeMap::new();
        for (symbol, digits) in &rules.blank_sets {
            blank_sets.entry(*symbol).or_default().extend(digits);
        }
        let (maximize, minimize) = match rules.goal.clone() {
            Some(Goal::Maximize(text)) => (Some(text), None),
            Some(Goal::Minimize(text)) => (None, Some(text)),
            None => (None, None),
        };
        RuleFields {
            base: rules.base,
            leading_zero: Some(rules.leading_zero),
            givens: Some(Givens::Pairs(
                rules.givens.iter().map(|&(letter, digit)| (Letter(letter), digit)).collect(),
            )),
            shared_digits: Some(rules.shared_digits),
            case: Some(rules.case),
            blanks: Some(rules.blanks.iter().collect()),
            blank_digits: rules.blank_digits.clone(),
            blanks_differ: Some(rules.blanks_differ),
            key_order: rules.key_order.clone(),
            digits: rules.digits.clone(),
            digits_differ: rules.digits_differ,
            blank_sets,
            conditions: rules.conditions.clone(),
            maximize,
            minimize,
            show: rules.shown.clone(),
            system: rules.system,
        }
    }
}

impl RuleFields {
    pub const NAMES: [&str; 17] = [
        "base",
        "leading_zero",
        "givens",
        "shared_digits",
        "case",
        "blanks",
        "blank_digits",
        "blanks_differ",
        "key_order",
        "digits",
        "digits_differ",
        "blank_sets",
        "where",
        "maximize",
        "minimize",
        "show",
        "system",
    ];

    /// Whether it has each field that is always written.
    pub fn are_whole(&self) -> bool {
        self.base.is_some()
            && self.leading_zero.is_some()
            && self.givens.is_some()
            && self.shared_digits.is_some()
            && self.case.is_some()
            && self.blanks.is_some()
            && self.blanks_differ.is_some()
    }

    /// Sets what `rules` leave at the default, and adds to their lists.
    pub fn fill(self, rules: &mut Rules) -> Result<()> {
        rules.base = rules.base.or(self.base);
        if rules.leading_zero == LeadingZero::default() {
            rules.leading_zero = self.leading_zero.unwrap_or_default();
        }
        let givens = match self.givens {
            Some(Givens::Pairs(pairs)) => pairs,
            Some(Givens::Map(map)) => map.into_iter().collect(),
            None => Vec::new(),
        };
        rules.givens.extend(givens.into_iter().map(|(Letter(letter), digit)| (letter, digit)));
        rules.shared_digits |= self.shared_digits.unwrap_or_default();
        if rules.case == LetterCase::default() {
            rules.case = self.case.unwrap_or_default();
        }
        rules.blanks.extend(super::emoji::join(&self.blanks.unwrap_or_default()).chars());
        rules.blank_digits = rules.blank_digits.take().or(self.blank_digits);
        rules.blanks_differ |= self.blanks_differ.unwrap_or_default();
        rules.key_order = rules.key_order.take().or(self.key_order);
        rules.digits = rules.digits.take().or(self.digits);
        rules.digits_differ |= self.digits_differ;
        rules.blank_sets.extend(self.blank_sets);
        rules.conditions.extend(self.conditions);
        let goal = match (self.maximize, self.minimize) {
            (Some(_), Some(_)) => {
                return Err(Error::input("give \"maximize\" or \"minimize\", not both"));
            }
            (maximize, minimize) => maximize.map(Goal::Maximize).or(minimize.map(Goal::Minimize)),
        };
        rules.goal = rules.goal.take().or(goal);
        rules.shown.extend(self.show);
        rules.system |= self.system;
        Ok(())
    }
}
