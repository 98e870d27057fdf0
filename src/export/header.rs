//! The comments that make a CNF file self-describing. `docs/encoding.md` specifies them.
//!
//! Users keep these files, so every released format must stay readable: `tests/stored` holds
//! samples. Reading relies on the stored map and clauses, never on today's encoder.

use itertools::Itertools;
use serde_json::{Value, json};

use super::Formula;
use crate::encode::DigitMap;
use crate::error::{Error, Result};
use crate::puzzle::{LeadingZero, LetterCase, Puzzle, Rules};
use crate::sat::cnf::{Cnf, Lit};

const FORMAT: u32 = 1;

const LEADING_ZERO: [(&str, LeadingZero); 3] =
    [("never", LeadingZero::Never), ("single", LeadingZero::Single), ("any", LeadingZero::Any)];
const CASE: [(&str, LetterCase); 3] = [
    ("ignored", LetterCase::Ignored),
    ("sensitive", LetterCase::Sensitive),
    ("double-key", LetterCase::DoubleKey),
];

/// JSON in printable ASCII, so that users' text can neither end a comment nor upset a solver.
fn ascii(value: Value) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..0x7F) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    value.to_string().encode_utf16().map(escape).collect()
}

fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: T) -> Option<&'static str> {
    names.iter().find(|(_, known)| *known == value).map(|(name, _)| *name)
}

fn rules_json(puzzle: &Puzzle) -> Value {
    let rules = puzzle.rules();
    // The one-line text has `?` for every blank, and another blank might be one of its operators.
    let blanks: String = rules.blanks.iter().filter(|_| puzzle.is_stacked()).collect();
    json!({
        "base": puzzle.base(),
        "leading_zero": name_of(&LEADING_ZERO, rules.leading_zero),
        "givens": rules.givens,
        "shared_digits": rules.shared_digits,
        "case": name_of(&CASE, rules.case),
        "blanks": blanks,
        "blank_digits": rules.blank_digits,
        "blanks_differ": rules.blanks_differ,
        "key_order": rules.key_order.as_ref().map(ToString::to_string),
    })
}

fn rules_from(value: &Value) -> Option<Rules> {
    fn named<T: Copy>(names: &[(&str, T)], value: &Value) -> Option<T> {
        names.iter().find(|(name, _)| value == name).map(|&(_, known)| known)
    }
    let field = |name: &str| value.get(name).cloned();
    let order: Option<String> = serde_json::from_value(field("key_order")?).ok()?;
    Some(Rules {
        base: Some(serde_json::from_value(field("base")?).ok()?),
        leading_zero: named(&LEADING_ZERO, &value["leading_zero"])?,
        givens: serde_json::from_value(field("givens")?).ok()?,
        shared_digits: value["shared_digits"].as_bool()?,
        case: named(&CASE, &value["case"])?,
        blanks: value["blanks"].as_str()?.chars().collect(),
        blank_digits: serde_json::from_value(field("blank_digits")?).ok()?,
        blanks_differ: value["blanks_differ"].as_bool()?,
        system: false,
        key_order: order.map(|order| order.parse()).transpose().ok()?,
    })
}

/// Each letter, and `?1`, `?2`, ... for the blanks in reading order.
fn names(puzzle: &Puzzle) -> impl Iterator<Item = String> + '_ {
    puzzle.model().unknowns.iter().scan(0, |blanks, unknown| {
        *blanks += usize::from(unknown.letter.is_none());
        Some(ascii(unknown.letter.map_or(format!("?{blanks}"), String::from).into()))
    })
}

pub(super) fn comments(formula: &Formula) -> Vec<String> {
    let Formula { puzzle, map, blocked, .. } = formula;
    let numbers = |literals: &mut dyn Iterator<Item = &Lit>| {
        literals.map(|one| format!("{} ", one.dimacs())).join("")
    };
    let mut comments = vec![format!("cryptarith format {FORMAT}")];
    comments.extend(puzzle.layout().lines().map(|line| format!("puzzle {}", ascii(line.into()))));
    comments.push(format!("rules {}", ascii(rules_json(puzzle))));
    comments.push(
        "Each map line gives the variables that say a letter or blank is 0, 1, 2, ...".into(),
    );
    for (name, hot) in names(puzzle).zip(&map.0) {
        comments.push(format!("map {name} {}", numbers(&mut hot.iter()).trim_end()));
    }
    comments.push(
        "Every other variable is determined by those: there is one model for each solution.".into(),
    );
    comments.extend((*blocked > 0).then(|| format!("blocked {blocked}")));
    // Model counters read one or the other of these spellings.
    let shown = numbers(&mut map.0.iter().flatten());
    comments.extend(["t pmc".into(), format!("p show {shown}0"), format!("ind {shown}0")]);
    comments
}

pub(super) fn read(comments: &[String], cnf: Cnf) -> Result<Formula> {
    let fields =
        |name: &'static str| comments.iter().filter_map(move |comment| comment.strip_prefix(name));
    let damaged =
        |what: &str| Error::input(format!("the CNF's `{what}` comments are missing or damaged"));
    match fields("cryptarith format ").next().map(|version| version.trim().parse::<u32>()) {
        Some(Ok(FORMAT)) => {}
        Some(Ok(version)) if version > FORMAT => {
            return Err(Error::input(format!(
                "this CNF has format {version}; it needs a newer cryptarith"
            )));
        }
        _ => {
            return Err(Error::input(
                "this CNF was not written by cryptarith, or has lost its comments",
            ));
        }
    }
    let rules =
        fields("rules ").exactly_one().ok().and_then(|text| serde_json::from_str(text).ok());
    let rules = rules.as_ref().and_then(rules_from).ok_or_else(|| damaged("rules"))?;
    let lines: Option<Vec<String>> =
        fields("puzzle ").map(|text| serde_json::from_str(text).ok()).collect();
    let puzzle = Puzzle::parse(&lines.ok_or_else(|| damaged("puzzle"))?.join("\n"), &rules);
    let puzzle = puzzle.map_err(|error| {
        Error::new(error.kind(), format!("in the CNF's `puzzle` comments: {error}"))
    })?;
    let variables = |(name, line): (String, &str)| {
        let numbers = line.strip_prefix(&name)?.split_whitespace();
        let hot: Vec<Lit> = numbers
            .map(|number| Lit::from_dimacs(number.parse().ok()?, cnf.variables()))
            .collect::<Option<_>>()?;
        (hot.len() == puzzle.base() as usize).then_some(hot)
    };
    let map: Option<Vec<_>> = names(&puzzle).zip(fields("map ")).map(variables).collect();
    let is_whole = fields("map ").count() == puzzle.model().unknowns.len();
    let map = DigitMap(map.filter(|_| is_whole).ok_or_else(|| damaged("map"))?);
    let blocked =
        fields("blocked ").next().map_or(Ok(0), str::parse).map_err(|_| damaged("blocked"))?;
    Ok(Formula { puzzle, cnf, map, blocked })
}
