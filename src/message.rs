//! Sentences that refer to settings, which each front end names in its own way.

use std::fmt;

use crate::encode::Encoding;
use crate::puzzle::LeadingZero;
use crate::solve::Engine;

/// A rule or option that a [`Message`] refers to.
///
/// It displays as the Rust field that holds it. A front end has its own name for it: a flag, a
/// keyword argument, or the label of a control.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The base, with the value to try if one is known.
    Base(Option<u32>),
    /// [`Rules::leading_zero`](crate::Rules::leading_zero), with this value.
    LeadingZero(LeadingZero),
    /// One of [`Rules::givens`](crate::Rules::givens).
    Given(char, u8),
    /// [`Rules::shared_digits`](crate::Rules::shared_digits).
    SharedDigits,
    /// One of [`Rules::blanks`](crate::Rules::blanks).
    Blank(char),
    /// [`Rules::blank_digits`](crate::Rules::blank_digits).
    BlankDigits,
    /// The one of [`Rules::blank_sets`](crate::Rules::blank_sets) for this character.
    BlankSet(char),
    /// [`Rules::digits`](crate::Rules::digits).
    Digits,
    /// [`Rules::conditions`](crate::Rules::conditions).
    Conditions,
    /// [`Goal::Maximize`](crate::Goal::Maximize).
    Maximize,
    /// [`Goal::Minimize`](crate::Goal::Minimize).
    Minimize,
    /// [`Rules::shown`](crate::Rules::shown).
    Shown,
    /// [`Rules::system`](crate::Rules::system).
    System,
    /// [`Options::engine`](crate::Options::engine), with this value.
    Engine(Engine),
    /// [`Options::encoding`](crate::Options::encoding), with this value.
    Encoding(Encoding),
    /// [`Options::solver`](crate::Options::solver).
    Solver,
    /// [`Query::addends`](crate::find::Query::addends).
    Addends,
    /// [`Query::ideal`](crate::find::Query::ideal).
    Ideal,
    /// [`Query::no_repeats`](crate::find::Query::no_repeats).
    NoRepeats,
    /// [`Query::result`](crate::find::Query::result).
    Result,
    /// [`Query::include`](crate::find::Query::include).
    Include,
    /// [`Query::shard`](crate::find::Query::shard).
    Shard,
    /// [`Query::limit`](crate::find::Query::limit).
    Limit,
    /// [`Style::key`](crate::find::Style::key).
    Key,
    /// [`Selection::sample`](crate::find::Selection::sample).
    Sample,
    /// [`FactorQuery::factors`](crate::find::FactorQuery::factors).
    Factors,
    /// [`FactorQuery::result_factors`](crate::find::FactorQuery::result_factors).
    ResultFactors,
    /// [`Design::hints`](crate::sheet::Design::hints).
    Hints,
    /// [`Design::message`](crate::sheet::Design::message).
    Message,
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Setting::Base(None) => write!(f, "`base`"),
            Setting::Base(Some(base)) => write!(f, "`base` {base}"),
            Setting::LeadingZero(when) => write!(f, "`LeadingZero::{when:?}`"),
            Setting::Given(letter, digit) => write!(f, "{letter}={digit} in `givens`"),
            Setting::SharedDigits => write!(f, "`shared_digits`"),
            Setting::Blank(symbol) => write!(f, "{symbol:?} in `blanks`"),
            Setting::BlankDigits => write!(f, "`blank_digits`"),
            Setting::BlankSet(symbol) => write!(f, "{symbol:?} in `blank_sets`"),
            Setting::Digits => write!(f, "`digits`"),
            Setting::Conditions => write!(f, "`conditions`"),
            Setting::Maximize => write!(f, "`Goal::Maximize`"),
            Setting::Minimize => write!(f, "`Goal::Minimize`"),
            Setting::Shown => write!(f, "`shown`"),
            Setting::System => write!(f, "`system`"),
            Setting::Engine(engine) => write!(f, "`Engine::{engine:?}`"),
            Setting::Encoding(encoding) => write!(f, "`Encoding::{encoding:?}`"),
            Setting::Solver => write!(f, "`solver`"),
            Setting::Addends => write!(f, "`addends`"),
            Setting::Ideal => write!(f, "`ideal`"),
            Setting::NoRepeats => write!(f, "`no_repeats`"),
            Setting::Result => write!(f, "`result`"),
            Setting::Include => write!(f, "`include`"),
            Setting::Shard => write!(f, "`shard`"),
            Setting::Limit => write!(f, "`limit`"),
            Setting::Key => write!(f, "`key`"),
            Setting::Sample => write!(f, "`sample`"),
            Setting::Factors => write!(f, "`factors`"),
            Setting::ResultFactors => write!(f, "`result_factors`"),
            Setting::Hints => write!(f, "`hints`"),
            Setting::Message => write!(f, "`message`"),
        }
    }
}

/// A sentence for a user, in which settings are not yet named.
///
/// ```
/// use cryptarith::{Puzzle, Setting};
///
/// let cause = "A + B = A".parse::<Puzzle>()?.obstacle().expect("B would have to be 0");
/// let sentence = cause.worded(|setting| match setting {
///     Setting::LeadingZero(_) => "the box marked Zero".into(),
///     other => other.to_string(),
/// });
/// assert_eq!(sentence, "the one-letter word B would have to be 0 (try the box marked Zero)");
/// # Ok::<(), cryptarith::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Phrase>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Phrase {
    Text(String),
    Setting(Setting),
}

impl Message {
    /// The sentence, with each setting as `name` calls it.
    pub fn worded(&self, name: impl Fn(&Setting) -> String) -> String {
        let mut sentence = String::new();
        for phrase in &self.0 {
            match phrase {
                Phrase::Text(text) => sentence += text,
                Phrase::Setting(setting) => sentence += &name(setting),
            }
        }
        crate::puzzle::emoji::into_whole(sentence)
    }

    pub(crate) fn then(mut self, more: impl Into<Message>) -> Message {
        self.0.extend(more.into().0);
        self
    }

    /// Adds the advice to try a setting.
    pub(crate) fn advising(self, setting: Setting) -> Message {
        self.then(" (try ").then(setting).then(")")
    }
}

/// Joins texts, settings and other messages into one message.
macro_rules! message {
    ($($part:expr),+ $(,)?) => { $crate::message::Message::default()$(.then($part))+ };
}
pub(crate) use message;

impl From<String> for Message {
    fn from(text: String) -> Message {
        Message(vec![Phrase::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Message {
        text.to_string().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Message {
        Message(vec![Phrase::Setting(setting)])
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Setting::to_string))
    }
}
