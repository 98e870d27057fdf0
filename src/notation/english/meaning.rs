//! What a phrase of the table means.
//!
//! A meaning is a list of parts with ` ; ` between them. `= TEXT` is a value of the phrase, and
//! `VERB TEXT` is a fact. With no `=`, the values are those of the pattern's phrases.
//!
//! In `TEXT`, `{term}` is the value of the pattern's `<term>`. A phrase may have several values, as
//! `A and B` has, and then `TEXT` is written once for each. `({term})` keeps its brackets only where
//! they are needed, and `{term|digits|sum}` goes through `filtered`.

use std::rc::Rc;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

use crate::notation::names::{is_subscript, subscript};

/// What a fact says. Its text, if it has one, is in the notation of one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::notation) enum Verb {
    /// The clause is a relation, as it stands.
    Equation,
    Holds,
    /// This letter is called a digit.
    Digit,
    /// This word is said to have so many digits, so its letters are digits.
    Number,
    /// This word is called a number, which says the same if the text has no equation.
    Numeral,
    /// The clause's other facts are about these letters alone, or about all letters, or all blanks.
    About,
    Letters,
    Blanks,
    /// The text calls the puzzle a cryptarithm, so the usual rules hold.
    Usual,
    Different,
    Shared,
    /// No digit is used twice, by letters or blanks.
    Unrepeated,
    Once,
    Only,
    Never,
    Lead,
    NoLead,
    Base,
    /// The base after a question: the answer's if the puzzle has another, else the puzzle's.
    AskedIn,
    AnswerBase,
    Words,
    Order,
    DoubleKey,
    CaseSensitive,
    Ask,
    Max,
    Min,
    Count,
    Sum,
    Product,
    /// What `it` stands for in a question.
    It,
    /// The sentence sets the puzzle, as `Solve` does.
    Solve,
    If,
    /// What follows is about the puzzle above, as after `Hint:`.
    Hint,
    /// The clause writes out the answer.
    Answer,
}

impl Verb {
    /// The table writes `NoLead` as `no-lead`.
    pub(super) fn named(name: &str) -> Option<Verb> {
        Verb::deserialize(StrDeserializer::<value::Error>::new(name)).ok()
    }

    pub fn asks(self) -> bool {
        matches!(self, Verb::Ask | Verb::Max | Verb::Min | Verb::Count)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::notation) struct Fact {
    pub verb: Verb,
    pub text: String,
}

/// A stretch of a sentence, as one phrase reads it.
pub(super) struct Match {
    /// The atom after its last.
    pub end: usize,
    pub values: Vec<String>,
    pub facts: Vec<Fact>,
    /// How far-fetched it is. Of two readings of a sentence, the cheaper is taken.
    pub cost: usize,
}

/// The phrases that a pattern has matched, by name.
pub(super) type Captures = Vec<(&'static str, Rc<Match>)>;

/// A sentence that would say more than this is not understood.
const MOST_VALUES: usize = 64;

/// What a pattern that has matched up to `end` comes to. `None` if its meaning does not fit the values.
pub(super) fn apply(meaning: &str, captures: &Captures, end: usize, cost: usize) -> Option<Match> {
    let facts = captures.iter().flat_map(|(_, phrase)| &phrase.facts).cloned().collect();
    let mut found = Match { end, values: Vec::new(), facts, cost };
    let parts = meaning.split(" ; ").filter(|part| !part.is_empty());
    if !parts.clone().any(|part| part.starts_with('=')) {
        found.values = captures.iter().flat_map(|(_, phrase)| &phrase.values).cloned().collect();
    }
    for part in parts {
        let (verb, template) = part.split_once(' ').unwrap_or((part, ""));
        let texts = fill(template, captures)?;
        match verb {
            "=" => found.values.extend(texts.into_iter().filter(|text| !text.is_empty())),
            "cost" => found.cost += template.parse::<usize>().ok()?,
            // `the three-digit number N` does not speak of the word N.
            "length" => texts.iter().all(|text| has_length(text)).then_some(())?,
            "same" => texts.iter().all(|text| text.split(' ').all_equal()).then_some(())?,
            _ => {
                let verb = Verb::named(verb)?;
                found.facts.extend(texts.into_iter().map(|text| Fact { verb, text }));
            }
        }
    }
    Some(found)
}

fn has_length(word_and_length: &str) -> bool {
    let Some((word, length)) = word_and_length.rsplit_once(' ') else { return false };
    digits_of(word).is_some_and(|digits| length.parse() == Ok(digits.len()))
}

fn captured<'a>(name: &str, captures: &'a Captures) -> Option<&'a Vec<String>> {
    captures.iter().find(|(known, _)| *known == name).map(|(_, phrase)| &phrase.values)
}

/// The template, once for each choice of values. A phrase that the match lacks adds nothing.
fn fill(template: &str, captures: &Captures) -> Option<Vec<String>> {
    let Some((before, rest)) = template.split_once('{') else { return Some(vec![template.into()]) };
    let (slot, after) = rest.split_once('}')?;
    let mut filters = slot.split('|');
    let mut values = vec![String::new()];
    if let Some(found) = captured(filters.next()?, captures) {
        values = filters.try_fold(found.clone(), |all, filter| filtered(all, filter, captures))?;
    }
    let endings = fill(after, captures)?;
    let texts = values.iter().cartesian_product(&endings);
    let texts: Vec<String> = texts.map(|(value, ending)| joined(before, value, ending)).collect();
    Some(texts).filter(|texts| (1..=MOST_VALUES).contains(&texts.len()))
}

/// Puts a value between two texts, without the brackets round it if it is one word.
fn joined(before: &str, value: &str, after: &str) -> String {
    let unbracketed = before.strip_suffix('(').zip(after.strip_prefix(')'));
    match unbracketed {
        Some((before, after)) if is_one_word(value) && !before.ends_with(char::is_alphabetic) => {
            format!("{before}{value}{after}")
        }
        _ => format!("{before}{value}{after}"),
    }
}

fn is_one_word(value: &str) -> bool {
    !value.contains(|symbol| " +-*/×÷·:%^()".contains(symbol))
}

fn digits_of(word: &str) -> Option<Vec<String>> {
    let is_word = is_one_word(word) && !word.contains(['\'', '.', '!', '_']);
    let symbols = crate::Letter::split(word).map(|letter| letter.to_string());
    let digits = symbols.filter(|symbol| !symbol.starts_with(is_subscript));
    is_word.then(|| digits.collect())
}

fn filtered(values: Vec<String>, filter: &str, captures: &Captures) -> Option<Vec<String>> {
    let (filter, name) = filter.split_once(' ').unwrap_or((filter, ""));
    let other = captured(name, captures);
    let only = || values.iter().exactly_one().ok();
    let bracketed = || values.iter().map(|value| joined("(", value, ")"));
    Some(match filter {
        "one" => vec![only()?.clone()],
        "list" => vec![values.join(",")],
        "sum" => vec![bracketed().join(" + ")],
        "product" => vec![bracketed().join(" * ")],
        "any" => vec![values.join(" or ")],
        "not" => only()?.split(" or ").map(negated).collect(),
        "digits" => digits_of(only()?)?,
        "first" => vec![values.first()?.clone()],
        "last" => vec![values.last()?.clone()],
        "but-last" => values.split_last()?.1.to_vec(),
        // A divisor is decimal, whatever the base of the puzzle.
        "decimal" => values.iter().map(|value| quoted_if_number(value)).collect(),
        "in" => vec![in_base(only()?, other?.first()?.parse().ok()?)?],
        "up-to" => {
            let [least, most] = [only()?, other?.first()?].map(|number| number.parse::<u8>().ok());
            (least?..=most.filter(|&most| least < Some(most))?).map(|one| one.to_string()).collect()
        }
        "below" => (0..only()?.parse::<u8>().ok()?).map(|one| one.to_string()).collect(),
        "as" => values
            .iter()
            .map(|value| Some(format!("{} = {value}", other?.first()?)))
            .collect::<Option<_>>()?,
        "of" => {
            let pairs = other?.iter().cartesian_product(&values);
            pairs.map(|(subject, predicate)| said_of(subject, predicate)).collect()
        }
        _ => return None,
    })
}

fn quoted_if_number(value: &str) -> String {
    if value.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("'{value}'")
    } else {
        value.into()
    }
}

fn in_base(word: &str, base: u32) -> Option<String> {
    let mark = subscript(base);
    let bare = word.strip_suffix(&mark).unwrap_or(word);
    Some(format!("{bare}{mark}"))
        .filter(|_| digits_of(bare).is_some_and(|all| all.concat() == bare))
}

/// Puts `subject` for each `#`.
fn said_of(subject: &str, predicate: &str) -> String {
    let mut pieces = predicate.split('#');
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |before, after| joined(&before, subject, after))
}

fn negated(relation: &str) -> String {
    const OPPOSITES: [(&str, &str); 3] = [(" = ", " != "), (" < ", " >= "), (" > ", " <= ")];
    let mut signs = OPPOSITES.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
    match signs.find(|(sign, _)| relation.contains(sign)) {
        Some((sign, opposite)) => relation.replacen(sign, opposite, 1),
        None => relation.strip_prefix("not ").map_or(format!("not {relation}"), String::from),
    }
}
