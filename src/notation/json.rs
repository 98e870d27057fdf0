//! Sums given as a list of words and a result, in JSON or from Rust.

use itertools::Itertools;
use serde_json::Value;

use super::line::{Line, is_symbol, normalise, plain, stray};
use crate::error::{Error, Result};
use crate::puzzle::{Builder, Expr, Relation, Role, Rules};

const KNOWN_FIELDS: [&str; 3] = ["words", "result", "base"];

pub(super) fn read(lines: &[Line], mut rules: Rules) -> Result<Builder> {
    let text = lines.iter().map(|line| &line.text).join("\n");
    let value: Value = serde_json::from_str(&text).map_err(|error| syntax_error(&error, lines))?;
    let words = words(&value).ok_or_else(wrong_shape)?;
    rules.base = rules.base.or(base(&value)?);
    let result = value["result"].as_str().ok_or_else(wrong_shape)?;
    let mut builder = sum(&words, result, rules)?;
    note_unknown_fields(&value, &mut builder);
    Ok(builder)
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

fn wrong_shape() -> Error {
    Error::input(r#"expected JSON such as {"words":["SEND","MORE"],"result":"MONEY"}"#)
}

fn words(value: &Value) -> Option<Vec<&str>> {
    value["words"].as_array()?.iter().map(Value::as_str).collect()
}

fn base(value: &Value) -> Result<Option<u32>> {
    let Some(field) = value.get("base") else { return Ok(None) };
    match field.as_u64().map(u32::try_from) {
        Some(Ok(base)) => Ok(Some(base)),
        _ => Err(Error::input("\"base\" must be a number from 2 to 36")),
    }
}

fn note_unknown_fields(value: &Value, builder: &mut Builder) {
    let Some(object) = value.as_object() else { return };
    for field in object.keys() {
        if !KNOWN_FIELDS.contains(&field.as_str()) {
            builder.notes.push(format!("the field {field:?} is ignored"));
        }
    }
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
    if let Some(&symbol) = symbols.iter().find(|&&symbol| !is_symbol(symbol, builder.rules())) {
        return Err(Error::input(format!("{} in a word", stray(symbol))));
    }
    if symbols.is_empty() {
        return Err(Error::input("a word is empty"));
    }
    let cells = builder.word(&symbols, Role::Operand).map_err(|(_, error)| error)?;
    builder.one_line.push_text(before);
    builder.one_line.push_word(&symbols, &cells);
    Ok(Expr::Word(cells))
}
