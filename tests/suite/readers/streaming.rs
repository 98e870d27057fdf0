//! When a `Reader` gives out its entries, and what becomes of a caption that comes too late.

use std::io::{self, Read};

use cryptarith::{Entry, Puzzle, Reader, Rules};

const OBJECT: &str = r#"{"words": ["TO", "GO"], "result": "OUT"}"#;
const OBJECT_READ: &str = "TO + GO = OUT in base 10";

/// A pipe whose writer waits for an answer, so that reading it would never return.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader asked for more input");
    }
}

fn describe(entry: Entry) -> String {
    match entry {
        Entry::Puzzle(source) => match source.parse() {
            Ok(puzzle) => format!("{puzzle} in base {}", puzzle.base()),
            Err(error) => format!("line {}: {error}", source.line()),
        },
        Entry::Title { text, .. } => format!("title {text}"),
        other => panic!("unknown entry {other:?}"),
    }
}

fn entries(text: &str, rules: &Rules) -> Vec<String> {
    Reader::new(text.as_bytes(), rules).map(describe).collect()
}

fn assert_given_at_once(bytes: &[u8], expected: &[&str]) {
    let reader = Reader::new(bytes.chain(Waiting), &Rules::default());
    let given: Vec<String> = reader.take(expected.len()).map(describe).collect();
    assert_eq!(given, expected);
}

#[test]
fn a_json_object_is_given_out_without_reading_on() {
    for text in [
        format!("{OBJECT}\n"),
        format!("{OBJECT}\r"),
        format!("\u{feff}{OBJECT} # a comment\r\n"),
        format!("{}\n", OBJECT.replace(' ', "\n ")),
    ] {
        assert_given_at_once(text.as_bytes(), &[OBJECT_READ]);
    }
    let marked = format!("\u{feff}{OBJECT}\n");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_given_at_once(&utf16, &[OBJECT_READ]);
    assert_given_at_once(b"{,}\n", &["line 1: this is not valid JSON: key must be a string"]);
}

#[test]
fn an_equation_is_given_out_when_the_next_starts_although_a_question_might_follow() {
    for text in
        ["A + A = B\nA + B = C\n", "A + A = B\r\nA + B = C\r\n", "A + A = B\nA + B = C\n(base 8)\n"]
    {
        assert_given_at_once(text.as_bytes(), &["A + A = B in base 10"]);
    }
}

#[test]
fn what_stands_before_a_json_object_comes_out_with_it() {
    let text = format!("A + A = B\nSome more\n\nBase 8:\n{OBJECT}\n{OBJECT}\n");
    let expected =
        ["A + A = B in base 10", "title Some more", "TO + GO = OUT in base 8", OBJECT_READ];
    assert_given_at_once(text.as_bytes(), &expected);
}

#[test]
fn a_caption_after_a_json_object_is_refused_and_reaches_no_puzzle() {
    for (between, line) in [("(base 8)\n", 2), ("\nBase 8\n\n", 3), ("A is odd\n", 2)] {
        let mut given = entries(&format!("{OBJECT}\n{between}A + A = B\n"), &Rules::default());
        given.retain(|entry| !entry.starts_with("title"));
        let [object, refusal, next] = &given[..] else { panic!("{given:?}") };
        assert_eq!(object, OBJECT_READ);
        let cause = format!("line {line}: a JSON puzzle takes no caption");
        assert!(refusal.starts_with(&cause), "{refusal}");
        assert_eq!(next, "A + A = B in base 10");
    }
    let error = format!("{OBJECT}\n(base 8)").parse::<Puzzle>().unwrap_err();
    assert!(error.to_string().contains("takes no caption"), "{error}");
}

#[test]
fn the_puzzle_after_a_json_object_keeps_its_own_caption() {
    for next in ["A + A = B (base 8)", "A + A = B\n(base 8)", "\nBase 8:\n\nA + A = B"] {
        let mut given = entries(&format!("{OBJECT}\n{next}\n"), &Rules::default());
        given.retain(|entry| !entry.starts_with("title"));
        assert_eq!(given, [OBJECT_READ, "A + A = B in base 8"], "{next}");
    }
}

#[test]
fn a_system_is_read_to_its_end() {
    let mut rules = Rules::default();
    rules.system = true;
    assert_eq!(entries(&format!("{OBJECT}\n(base 8)\n"), &rules), ["TO + GO = OUT in base 8"]);
}

#[test]
fn a_json_object_that_ends_the_input_is_known_to_be_the_last() {
    let mut reader = Reader::new(OBJECT.as_bytes(), &Rules::default());
    assert_eq!(reader.next().map(describe).as_deref(), Some(OBJECT_READ));
    assert!(!reader.has_more() && reader.next().is_none());
}
