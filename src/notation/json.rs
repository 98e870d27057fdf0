//! Sums given as a list of words and a result, in JSON or from Rust.

use serde_json::Value;

use super::line::{Line, is_symbol, normalise, plain, stray};
use crate::error::{Error, Result};
use crate::puzzle::{Builder, Expr, Relation, Role, Rules};

pub(super) fn read(lines: &[Line], mut rules: Rules) -> Result<Builder> {
    let text: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
    let value: Value = serde_json::from_str(&text.join("\n")).map_err(|error| {
        let line = &lines[error.line().clamp(1, lines.len()) - 1];
        let index = line.text.char_indices().take_while(|&(at, _)| at + 1 < error.column()).count();
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        line.error(index, format!("this is not valid JSON: {cause}"))
    })?;
    let shape =
        || Error::input(r#"expected JSON such as {"words":["SEND","MORE"],"result":"MONEY"}"#);
    let words = value["words"].as_array().ok_or_else(shape)?;
    let words: Vec<&str> =
        words.iter().map(Value::as_str).collect::<Option<_>>().ok_or_else(shape)?;
    if let Some(base) = value.get("base") {
        let base = base.as_u64().and_then(|base| u32::try_from(base).ok());
        let base = base.ok_or_else(|| Error::input("\"base\" must be a number from 2 to 36"))?;
        rules.base.get_or_insert(base);
    }
    let mut builder = sum(&words, value["result"].as_str().ok_or_else(shape)?, rules)?;
    for field in value.as_object().into_iter().flat_map(|object| object.keys()) {
        if !["words", "result", "base"].contains(&field.as_str()) {
            builder.notes.push(format!("the field {field:?} is ignored"));
        }
    }
    Ok(builder)
}

pub(super) fn sum(words: &[impl AsRef<str>], result: &str, rules: Rules) -> Result<Builder> {
    if words.is_empty() {
        return Err(Error::input("a sum needs at least one word"));
    }
    let mut builder = Builder::new(rules)?;
    let mut add = |before: &str, word: &str| {
        let symbols: Vec<char> = normalise(word.trim()).chars().map(plain).collect();
        if let Some(&symbol) = symbols.iter().find(|&&c| !is_symbol(c, builder.rules())) {
            return Err(Error::input(format!("{} in a word", stray(symbol))));
        }
        if symbols.is_empty() {
            return Err(Error::input("a word is empty"));
        }
        let cells = builder.word(&symbols, Role::Operand).map_err(|(_, error)| error)?;
        builder.one_line.push_text(before);
        builder.one_line.push_word(&symbols, &cells);
        Ok(Expr::Word(cells))
    };
    let addends = words.iter().enumerate();
    let addends =
        addends.map(|(index, word)| add(if index == 0 { "" } else { " + " }, word.as_ref()));
    let relation =
        Relation::equal(Expr::sum(addends.collect::<Result<Vec<_>>>()?), add(" = ", result)?);
    builder.require(relation)?;
    Ok(builder)
}
