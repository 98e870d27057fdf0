//! The JSON format. An object is written in parts, so that its solutions can stream.

use std::fmt::{Display, Write};

use cryptarith::{Engine, Solution};

use super::style::is_unsafe;

/// A JSON string that is also safe to show on a terminal.
pub fn string(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    if quoted.bytes().all(|byte| byte < 0x7F) {
        return quoted;
    }
    let escaped = |symbol: char| match is_unsafe(symbol) {
        true => format!("\\u{:04x}", u32::from(symbol)),
        false => symbol.to_string(),
    };
    quoted.chars().map(escaped).collect()
}

fn or_null(value: Option<impl Display>) -> String {
    value.map_or("null".into(), |value| value.to_string())
}

/// Everything up to the first solution.
pub fn open(out: &mut String, line: usize, puzzle: &str, base: Option<u32>) {
    let (puzzle, base) = (string(puzzle), or_null(base));
    _ = write!(out, r#"{{"line":{line},"puzzle":{puzzle},"base":{base},"solutions":["#);
}

/// An object from letters to digits. No letter needs escaping.
pub fn map(out: &mut String, letters: impl Iterator<Item = (char, u8)>) {
    out.push('{');
    for (index, (letter, digit)) in letters.enumerate() {
        out.extend((index > 0).then_some(','));
        out.extend(['"', letter, '"', ':']);
        super::text::push_decimal(out, digit);
    }
    out.push('}');
}

pub fn letters(out: &mut String, solution: &Solution) {
    map(out, solution.letters());
}

pub fn solution(out: &mut String, solution: &Solution, is_first: bool) {
    out.push_str(if is_first { r#"{"letters":"# } else { r#",{"letters":"# });
    letters(out, solution);
    let key = solution.key().map_or("null".into(), |key| string(&key));
    out.extend([r#","numbers":"#, &string(&solution.numbers()), r#","key":"#, &key, "}"]);
}

/// Everything after the last solution, but for optional fields and the closing brace.
pub fn outcome(
    out: &mut String,
    verdict: impl Display,
    count: Option<u64>,
    ideal: Option<bool>,
    engine: Option<Engine>,
) {
    let (count, ideal) = (or_null(count), or_null(ideal));
    let engine = or_null(engine.map(|engine| format!("\"{engine}\"")));
    _ = write!(out, r#"],"verdict":"{verdict}","count":{count},"ideal":{ideal},"engine":{engine}"#);
}
