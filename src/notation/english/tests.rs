//! The table is its own test: each example must be read as it says, and the manual must show it.

use itertools::Itertools;

use super::matcher::BUILT_IN;
use super::meaning::Verb;
use super::phrasebook::{PHRASES, Pattern, WORDINGS};
use crate::puzzle::fields::Fields;
use crate::puzzle::{Puzzle, Rules};

const PUZZLE: &str = "AB + BA = CDC";

/// Each example, with its heading and the reading that it should have.
fn examples() -> Vec<(&'static str, &'static str, &'static str)> {
    let mut heading = "";
    let mut examples = Vec::new();
    for line in PHRASES.lines().map(str::trim) {
        heading = line.strip_prefix("## ").unwrap_or(heading);
        if let Some((text, reading)) =
            line.strip_prefix("e.g. ").and_then(|rest| rest.split_once(" -> "))
        {
            examples.push((heading, text, reading));
        }
    }
    examples
}

/// The puzzle on one line, and its rules in JSON unless they are the usual ones.
fn reading(puzzle: &Puzzle) -> String {
    let rules =
        Rules { base: Some(puzzle.base()).filter(|&base| base != 10), ..puzzle.rules().clone() };
    let rules = serde_json::to_string(&Fields::of(&rules)).unwrap();
    format!("{puzzle} {rules}").trim_end_matches(" {}").into()
}

#[test]
fn each_example_is_read_as_the_table_says_and_reads_back() {
    let mut wrong = String::new();
    for (_, text, wanted) in examples() {
        let whole = text.strip_prefix('!').map_or(format!("{PUZZLE}\n{text}"), String::from);
        let read = whole.parse::<Puzzle>();
        let got = read.as_ref().map_or_else(ToString::to_string, reading);
        match read {
            Ok(puzzle) if got == wanted => {
                let again = Puzzle::parse(&puzzle.to_string(), puzzle.rules()).unwrap();
                assert_eq!(again.model(), puzzle.model(), "{text}");
            }
            _ => wrong += &format!("{text}\n  wanted: {wanted}\n  got: {got}\n"),
        }
    }
    assert!(wrong.is_empty(), "\n{wrong}");
}

#[test]
fn the_manual_shows_the_first_examples_of_each_heading() {
    let manual = include_str!("../../../docs/notation.md");
    let mut table = String::new();
    for (heading, examples) in &examples().into_iter().chunk_by(|example| example.0) {
        for (index, (_, text, reading)) in examples.take(2).enumerate() {
            let added = reading.strip_prefix(PUZZLE).unwrap_or(reading).trim();
            let added = if added.is_empty() { "nothing".into() } else { format!("`{added}`") };
            let heading = if index == 0 { heading } else { "" };
            table += &format!(
                "| {heading} | {} | {added} |\n",
                text.trim_start_matches('!').replace('*', "\\*")
            );
        }
    }
    assert!(manual.contains(&table), "docs/notation.md should have these rows:\n{table}");
}

fn names_in(pattern: &Pattern, names: &mut Vec<(&'static str, &'static str)>) {
    match pattern {
        Pattern::Word(_) => {}
        Pattern::Phrase { kind, name } => names.push((kind, name)),
        Pattern::Choice(rows) => rows.iter().flatten().for_each(|one| names_in(one, names)),
    }
}

/// A slip in the table would otherwise only make its phrase match nothing.
#[test]
fn the_table_names_only_what_exists() {
    for wording in WORDINGS.values().flatten() {
        let mut names = Vec::new();
        names_in(&wording.pattern, &mut names);
        for (kind, _) in &names {
            assert!(WORDINGS.contains_key(kind) != BUILT_IN.split(' ').contains(kind), "<{kind}>");
        }
        for slot in wording.meaning.split('{').skip(1) {
            let name = slot.split(['|', '}']).next().unwrap();
            assert!(names.iter().any(|(_, known)| *known == name), "{}", wording.meaning);
        }
        for part in wording.meaning.split(" ; ").filter(|part| !part.is_empty()) {
            let verb = part.split(' ').next().unwrap();
            assert!(
                ["=", "cost", "length", "same"].contains(&verb) || Verb::named(verb).is_some(),
                "{part}"
            );
        }
    }
}
