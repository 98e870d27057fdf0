//! Sentences, and how a step is kept short.

use std::fmt::Display;

use itertools::Itertools;

use super::Rule;
use super::board::{Board, Narrowing, Var};
use super::values::Values;

const MOST_CHARACTERS: usize = 300;

#[derive(Clone)]
struct Sentence {
    long: String,
    /// What stands in for it when there is no room. It may be empty.
    short: Option<String>,
    loss: Loss,
}

/// How much the reader loses when a sentence is shortened.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Loss {
    Working,
    Reminder,
    Conclusion,
}

/// The wording of a step. The short forms together must fit, whatever the puzzle.
#[derive(Clone)]
pub(super) struct Text {
    pub rule: Rule,
    sentences: Vec<Sentence>,
}

impl Text {
    pub fn new(rule: Rule) -> Text {
        Text { rule, sentences: Vec::new() }
    }

    pub fn say(&mut self, sentence: impl Into<String>) {
        self.sentences.push(Sentence { long: sentence.into(), short: None, loss: Loss::Working });
    }

    pub fn say_or(&mut self, long: impl Into<String>, short: impl Into<String>) {
        self.push(long.into(), short.into(), Loss::Working);
    }

    pub fn say_if_room(&mut self, sentence: impl Into<String>) {
        self.push(sentence.into(), String::new(), Loss::Reminder);
    }

    /// A reminder, unless it has been given already.
    pub fn say_once(&mut self, sentence: &str) {
        if self.sentences.iter().all(|old| old.long != sentence) {
            self.say_if_room(sentence);
        }
    }

    fn push(&mut self, long: String, short: String, loss: Loss) {
        self.sentences.push(Sentence { long, short: Some(short), loss });
    }

    /// Adds "So ...". `board` is as it was before the narrowings.
    pub fn conclude(&mut self, board: &Board, narrowings: &[Narrowing]) {
        let (solved, narrowed): (Vec<&Narrowing>, Vec<_>) =
            narrowings.iter().partition(|one| one.values.is_single());
        let mut claims =
            solved.iter().chain(&narrowed).map(|&&one| claim(board, one)).collect_vec();
        let long = format!("So {}.", clauses(&claims));
        if claims.len() > 2 {
            claims.truncate(1);
            claims.push("the rest can be read off in the same way".into());
        }
        self.push(long, format!("So {}.", clauses(&claims)), Loss::Conclusion);
    }

    /// Reminds the reader which values the open ones of `vars` may still take.
    pub fn recall_values(&mut self, board: &Board, vars: &[Var]) {
        let mut groups: Vec<(Values, Vec<&str>)> = Vec::new();
        for &var in vars.iter().filter(|&&var| board.is_open(var)) {
            match groups.iter_mut().find(|(left, _)| *left == board.left(var)) {
                Some((_, names)) => names.push(board.name(var)),
                None => groups.push((board.left(var), vec![board.name(var)])),
            }
        }
        let each = groups.iter().map(|(left, names)| {
            let verb = if left.is_single() { "can only be" } else { "can be" };
            format!("{} {verb} {}", all(names), any(*left))
        });
        if !groups.is_empty() {
            self.say_if_room(format!("Here {}.", each.format("; ")));
        }
    }

    /// Goes on with another text, less what that repeats. False if the two do not fit in full.
    pub fn absorb(&mut self, next: &Text) -> bool {
        let is_new = |one: &&Sentence| self.sentences.iter().all(|old| old.long != one.long);
        let added = next.sentences.iter().skip_while(|one| !is_new(one)).cloned().collect_vec();
        let lengths = self.sentences.iter().chain(&added).map(|one| one.long.chars().count() + 1);
        if lengths.sum::<usize>() > MOST_CHARACTERS {
            return false;
        }
        self.sentences.extend(added);
        true
    }

    /// Shortens sentences until the whole fits.
    pub fn finish(mut self) -> String {
        loop {
            let said = self.sentences.iter().map(|one| &one.long);
            let text = said.filter(|sentence| !sentence.is_empty()).join(" ");
            let excess = text.chars().count().saturating_sub(MOST_CHARACTERS);
            if excess == 0 {
                return text;
            }
            let shortenable = self.sentences.iter_mut().filter(|one| one.short.is_some());
            // The least cut that is enough, or else the largest.
            let best = shortenable.min_by_key(|one| {
                let short = one.short.as_deref().unwrap_or_default();
                let saved = one.long.chars().count().saturating_sub(short.chars().count());
                (one.loss, saved < excess, saved.abs_diff(excess))
            });
            match best {
                Some(sentence) => sentence.long = sentence.short.take().unwrap_or_default(),
                None => return text,
            }
        }
    }
}

/// `E = 5`, `E is 5 or 6`, `E is at most 6` or `E is not 0`.
fn claim(board: &Board, Narrowing { var, values }: Narrowing) -> String {
    let name = board.name(var);
    let before = board.left(var);
    let removed = before.without(values);
    if values.is_single() {
        format!("{name} = {}", values.least())
    } else if values.len() <= 3 || removed.is_empty() {
        format!("{name} is {}", any(values))
    } else if removed.is_single() {
        format!("{name} is not {}", removed.least())
    } else if values == before.at_most(values.most()) {
        format!("{name} is at most {}", values.most())
    } else if values == before.at_least(values.least()) {
        format!("{name} is at least {}", values.least())
    } else {
        format!("{name} is {}", any(values))
    }
}

/// `E = 5 and N = 6`, for variables that have one value each.
pub(super) fn equalities(board: &Board, narrowings: &[Narrowing]) -> String {
    let each =
        narrowings.iter().map(|one| format!("{} = {}", board.name(one.var), one.values.least()));
    all(each)
}

/// Those of `vars` that are settled.
pub(super) fn settled(board: &Board, vars: impl IntoIterator<Item = Var>) -> Vec<Narrowing> {
    vars.into_iter().filter_map(|var| Some(Narrowing::to(var, board.value(var)?))).collect()
}

/// Joins clauses, with semicolons if they hold lists of their own.
fn clauses(clauses: &[String]) -> String {
    if clauses.iter().any(|clause| clause.contains(',')) {
        clauses.join("; ")
    } else {
        all(clauses)
    }
}

/// `A, B and C`.
pub(super) fn all(items: impl IntoIterator<Item = impl Display>) -> String {
    joined(items, "and")
}

pub(super) fn names(board: &Board, vars: &[Var]) -> String {
    all(vars.iter().map(|&var| board.name(var)))
}

/// `1, 3 or 5 to 9`.
pub(super) fn any(values: Values) -> String {
    joined(runs(values), "or")
}

/// `1, 3 and 5 to 9`.
pub(super) fn every(values: Values) -> String {
    joined(runs(values), "and")
}

fn runs(mut values: Values) -> Vec<String> {
    let mut runs = Vec::new();
    while !values.is_empty() {
        let first = values.least();
        let mut last = first;
        while values.has(last + 1) {
            last += 1;
        }
        if last - first >= 3 {
            runs.push(format!("{first} to {last}"));
        } else {
            runs.extend((first..=last).map(|value| value.to_string()));
        }
        values = values.at_least(last + 1);
    }
    runs
}

pub(super) fn joined(items: impl IntoIterator<Item = impl Display>, word: &str) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match &items[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} {word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// For a phrase that starts with an English word, never with one of the puzzle's letters.
pub(super) fn capitalised(phrase: &str) -> String {
    let mut symbols = phrase.chars();
    symbols.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(symbols).collect()
}
