//! Puzzles in JSON, with their rules: as text, or as the words and result of a sum.

use std::cmp::Reverse;

use itertools::Itertools;
use serde_json::Value;

use super::caption;
use super::line::{Line, excerpt, normalise, plain, stray, word_length};
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::puzzle::{Builder, Expr, Letter, Relation, Role, Rules, fields};

/// The fields that hold the puzzle, or go with it onto a sheet.
const PUZZLE_FIELDS: &str = "puzzle words result caption label message phrase";

/// What this program's commands print beside a puzzle. It says nothing about how to read it.
const RESULT_FIELDS: &str = "line verdict count ideal engine notes ignored solutions answer answers \
    optimum reason slips trusted cross_checked clues blocked passed boxes numbers missing difficulty grade \
    techniques preface carries too_hard complete steps step before level gives_away wrong stuck \
    error error_line column";

const WRONG_SHAPE: &str =
    r#"expected JSON such as {"puzzle":"A + A = B"} or {"words":["A","A"],"result":"B"}"#;

/// Reads the text in the field `puzzle`, which goes through every stage of the reader.
pub(super) type ReadText = fn(&str, &Rules) -> Result<Builder>;

pub(super) fn read(lines: &[Line], mut rules: Rules, read_text: ReadText) -> Result<Builder> {
    let text = lines.iter().map(|line| &line.text).join("\n");
    let value: Value = serde_json::from_str(&text).map_err(|error| syntax_error(&error, lines))?;
    fields::fill(&mut rules, &value)?;
    let unknown = value.as_object().into_iter().flat_map(|object| object.keys());
    let unknown = unknown.filter(|name| !known_fields().any(|known| known == *name)).collect_vec();
    if let Some(name) = unknown.first().filter(|_| !rules.ignore_text) {
        return Err(unknown_field(name));
    }
    let number = lines[0].number;
    let caption = value["caption"].as_str().map(|text| Line::new(number, normalise(text)));
    let key_words = caption.map(|line| caption::apply(&line, &mut rules)).transpose()?.flatten();
    let mut builder = match (words(&value), value["result"].as_str(), value["puzzle"].as_str()) {
        (Some(words), Some(result), _) => sum(&words, result, rules)?,
        (_, _, Some(text)) => read_text(text, &rules).map_err(|error| error.on_line(number))?,
        _ => return Err(Error::input(WRONG_SHAPE)),
    };
    builder.label = value["label"].as_str().map(String::from).or(builder.label);
    builder.key_words = key_words.or(builder.key_words);
    builder.key_phrase = value["phrase"].as_str().map(String::from);
    builder.message = value["message"].as_str().map(String::from);
    for name in unknown {
        builder.notes.push(format!("the field {name:?} is left out").into());
        builder.ignored.push(name.clone());
    }
    Ok(builder)
}

fn known_fields() -> impl Iterator<Item = &'static str> {
    let rules = fields::FIELDS.iter().map(|field| field.name);
    rules.chain(PUZZLE_FIELDS.split(' ')).chain(RESULT_FIELDS.split(' '))
}

/// The nearest known name is the one that shares the largest part of its pairs of letters.
fn unknown_field(name: &str) -> Error {
    let name = excerpt(name);
    let pairs = |text: &str| -> Vec<(char, char)> {
        let padded = format!(" {text} ").to_lowercase().replace('-', "_");
        padded.chars().tuple_windows().collect()
    };
    let typed = pairs(&name);
    let nearest = known_fields().min_by_key(|known| {
        let known = pairs(known);
        let shared = known.iter().filter(|pair| typed.contains(pair)).count();
        Reverse(shared * 1000 / (known.len() + typed.len()))
    });
    let why =
        format!("there is no field {name:?}; the nearest is {:?}", nearest.unwrap_or_default());
    Error::input(message!(why, ". To leave it out, use ", Setting::IgnoreText))
}

fn syntax_error(error: &serde_json::Error, lines: &[Line]) -> Error {
    let line = &lines[error.line().clamp(1, lines.len()) - 1];
    // The column is in bytes, from 1.
    let index = line.text.char_indices().take_while(|&(at, _)| at + 1 < error.column()).count();
    // The message counts lines from the start of the object, not of the file.
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    line.error(index, format!("this is not valid JSON: {cause}"))
}

fn words(value: &Value) -> Option<Vec<&str>> {
    value["words"].as_array()?.iter().map(Value::as_str).collect()
}

pub(super) fn sum(words: &[impl AsRef<str>], result: &str, rules: Rules) -> Result<Builder> {
    if words.is_empty() {
        return Err(Error::input("a sum needs at least one word"));
    }
    let mut builder = Builder::new(rules)?;
    let mut addends = Vec::with_capacity(words.len());
    for word in words {
        let before = if addends.is_empty() { "" } else { " + " };
        addends.push(add_word(&mut builder, before, word.as_ref())?);
    }
    let total = add_word(&mut builder, " = ", result)?;
    builder.require(Relation::equal(Expr::sum(addends), total))?;
    Ok(builder)
}

/// Adds a word to the puzzle, and writes it after the operator `before`.
fn add_word(builder: &mut Builder, before: &str, word: &str) -> Result<Expr> {
    let symbols: Vec<char> = normalise(word.trim()).chars().map(plain).collect();
    if let Some(&symbol) = symbols.get(word_length(&symbols, builder.rules())) {
        return Err(Error::input(format!("{} in a word", stray(symbol))));
    }
    if symbols.is_empty() {
        return Err(Error::input("a word is empty"));
    }
    let cells = builder.word(Letter::group(&symbols), Role::Operand).map_err(|(_, error)| error)?;
    builder.one_line.push_text(before);
    builder.one_line.push_word(Letter::group(&symbols), &cells);
    Ok(Expr::Word(cells))
}
