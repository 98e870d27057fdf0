//! Small pieces of English: lists, sets of digits, and a text that keeps within its length.

use std::fmt::Display;

use itertools::Itertools;

use crate::explain::values::Values;
use crate::message::listed;

/// The most characters in a step's text.
const LONGEST: usize = 300;

/// The sentences of one step. Each may have a shorter form, for when they do not all fit.
#[derive(Default)]
pub(super) struct Text {
    sentences: Vec<(String, Option<String>)>,
}

impl Text {
    pub fn say(&mut self, clause: impl Display) {
        self.sentences.push((sentence(clause), None));
    }

    /// For a reminder, which can be left out.
    pub fn say_if_room(&mut self, clause: impl Display) {
        self.sentences.push((sentence(clause), Some(String::new())));
    }

    pub fn say_or(&mut self, clause: impl Display, shorter: impl Display) {
        self.sentences.push((sentence(clause), Some(sentence(shorter))));
    }

    /// Reminders go first, then long sentences are shortened, and at worst the middle is left out.
    pub fn finish(mut self) -> String {
        loop {
            let sentences = self.sentences.iter().map(|(full, _)| full);
            let text = sentences.filter(|full| !full.is_empty()).join(" ");
            if text.chars().count() <= LONGEST {
                return text;
            }
            let shortenable = self.sentences.iter_mut().filter(|(_, shorter)| shorter.is_some());
            let saving = |(full, shorter): &&mut (String, Option<String>)| {
                (shorter.as_ref().is_some_and(String::is_empty), full.len())
            };
            if let Some((full, shorter)) = shortenable.max_by_key(saving) {
                *full = shorter.take().unwrap_or_default();
            } else if self.sentences.len() > 1 {
                self.sentences.remove(self.sentences.len() - 2);
            } else {
                return text.chars().take(LONGEST - 1).chain(['…']).collect();
            }
        }
    }
}

/// A clause with a capital and a full stop. A letter of the puzzle is never changed, and A and I
/// are not left where they would read as words.
pub(in crate::explain) fn sentence(clause: impl Display) -> String {
    let clause = clause.to_string();
    if clause.ends_with(['.', '?']) {
        return clause;
    }
    let opening = ["the ", "in the ", "we ", "it ", "nothing ", "no "]
        .into_iter()
        .find(|&own| clause.starts_with(own));
    let is_word_like = ["A ", "I "].iter().any(|letter| {
        clause.strip_prefix(letter).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    });
    match opening {
        Some(_) => format!("{}{}.", clause[..1].to_uppercase(), &clause[1..]),
        None if is_word_like => format!("The letter {clause}."),
        None => format!("{clause}."),
    }
}

/// `A, B and C`.
pub(in crate::explain) fn all(items: impl IntoIterator<Item: Display>) -> String {
    listed(items, "and")
}

/// `1, 2 or 3`.
pub(super) fn any(items: impl IntoIterator<Item: Display>) -> String {
    listed(items, "or")
}

/// `2 to 5, 7 or 9`.
pub(super) fn choices(values: Values) -> String {
    let runs = values.iter().map(|value| (value, value));
    let runs = runs.coalesce(|a, b| if a.1 + 1 == b.0 { Ok((a.0, b.1)) } else { Err((a, b)) });
    any(runs.flat_map(|(first, last)| match last - first {
        ..3 => (first..=last).map(|value| value.to_string()).collect(),
        _ => vec![format!("{first} to {last}")],
    }))
}

/// What follows "is", for some of the values of `start`: `0 or 9`, `odd`, `at least 5`, `not 3`.
pub(super) fn description(values: Values, start: Values) -> String {
    let with_parity = |parity| start.iter().filter(|value| value % 2 == parity).collect::<Values>();
    let others = start.without(values);
    match values {
        _ if values.len() <= 2 || others.is_empty() => choices(values),
        _ if values == start.at_least(values.least()) => format!("at least {}", values.least()),
        _ if values == start.at_most(values.most()) => format!("at most {}", values.most()),
        _ if values == with_parity(0) => "even".into(),
        _ if values == with_parity(1) => "odd".into(),
        _ if others.len() <= 2 => format!("not {}", choices(others)),
        _ => choices(values),
    }
}

/// A clause as it follows "we need": `A is odd` becomes `A to be odd`.
pub(super) fn as_needed(clause: &str) -> String {
    clause.replacen(" is ", " to be ", 1).replacen(" leaves ", " to leave ", 1)
}

pub(super) fn at(is_most: bool) -> &'static str {
    if is_most { "at most" } else { "at least" }
}

/// `first` for 0, and so on.
pub(super) fn ordinal(index: usize) -> String {
    const WORDS: [&str; 10] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth",
    ];
    let number = index + 1;
    let ending = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    WORDS.get(index).map_or_else(|| format!("{number}{ending}"), |word| word.to_string())
}

/// `, as A and B`, or nothing if there are no reasons.
pub(super) fn since(reasons: &[String]) -> String {
    if reasons.is_empty() { String::new() } else { format!(", as {}", all(reasons)) }
}

/// `3 + A - B`, from terms with their signs.
pub(super) fn signed(terms: impl IntoIterator<Item = (i64, String)>) -> String {
    let mut terms = terms.into_iter().collect_vec();
    // Nobody starts with a minus.
    match terms.iter().position(|&(sign, _)| sign > 0) {
        Some(first) => terms[..=first].rotate_right(1),
        None => terms.insert(0, (1, "0".into())),
    }
    let rest = terms[1..]
        .iter()
        .map(|(sign, term)| format!(" {} {term}", if *sign < 0 { '-' } else { '+' }));
    terms[0].1.clone() + &rest.collect::<String>()
}

/// A term that counts so many `times`, for `signed`: `A`, `A + A`, or `3 × A`.
pub(super) fn counted(term: String, times: i64) -> Vec<(i64, String)> {
    match times.abs() {
        count @ ..=2 => vec![(times, term); count as usize],
        count => vec![(times, format!("{count} × {term}"))],
    }
}
