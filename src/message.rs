//! Sentences that refer to settings, which each front end names in its own way.

use std::fmt;

pub use crate::setting::Setting;

/// A sentence for a user, in which settings are not yet named.
///
/// ```
/// use cryptarith::Puzzle;
///
/// let cause = "A + B = A".parse::<Puzzle>()?.obstacle().expect("B would have to be 0");
/// let sentence = cause.worded(|setting| match setting.name() {
///     "leading_zero" => "the box marked Zero".into(),
///     _ => setting.to_string(),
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
        sentence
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

/// `24, 28 or 30`, if the conjunction is `or`.
pub fn listed(items: impl IntoIterator<Item: fmt::Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}
