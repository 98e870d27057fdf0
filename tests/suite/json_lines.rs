//! JSON in and out: what a program that drives `cryptarith` relies on.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{FOUR, MONEY, program, run};

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let mut command = program("solve --format json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (text, verdict) in [(MONEY, "unique"), ("A + {", "error"), (FOUR, "multiple")] {
        writeln!(questions, "{}", json!({ "puzzle": text })).unwrap();
        let answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["verdict"], verdict);
    }
    drop(questions);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn fields_mean_what_the_flags_do() {
    for (text, fields, flags) in [
        (FOUR, json!({"base": 9}), "--base 9"),
        (FOUR, json!({"givens": {"O": 4}}), "--given O=4"),
        (
            FOUR,
            json!({"leading_zero": "any", "key_order": "1-0"}),
            "--leading-zero any --key-order 1-0",
        ),
        ("A + a = B", json!({"case": "sensitive"}), "--case-sensitive"),
        ("A + B = C", json!({"shared_digits": true}), "--shared-digits"),
        (
            " Ax\n+xA\n AB0",
            json!({"blanks": "x", "blank_digits": [9, 8, 1]}),
            "--blank x --blank-digits 981",
        ),
        ("A + B = 9\nA - B = 1", json!({"system": true}), "--system"),
    ] {
        let mut object = fields.clone();
        object["puzzle"] = text.into();
        let by_fields = run("count --format json", object.to_string());
        assert_eq!(by_fields, run(&format!("count --format json {flags}"), text), "{fields}");
        assert_ne!(by_fields.out, run("count --format json", text).out, "{fields}");
    }
    run("solve", r#"{"puzzle":"A+A=B","base":"ten"}"#).expect(2, "in the field \"base\"");
    run("solve", r#"{"puzzle":"A+A=B","bass":8}"#).expect(2, "the nearest is \"base\"");
    run("solve --ignore-text", r#"{"puzzle":"A+A=B","bass":8}"#).expect(0, "\"bass\" is left out");
}

#[test]
fn what_the_searches_print_is_solved() {
    for command in [
        "find sums send more money",
        "find sums to go out --base 7",
        "compose '387769 / 1407' --stacked",
    ] {
        let found = run(&format!("{command} --format json"), "");
        let solved = run("solve --format json", &found.out);
        assert_eq!((solved.json().len(), &*solved.err), (found.json().len(), ""), "{command}");
        assert!(
            !solved.out.is_empty() && solved.json().iter().all(|one| one["verdict"] == "unique")
        );
    }
}

#[test]
fn what_a_command_prints_reads_back_as_the_same_puzzle() {
    let text = "A title\nC-1. TO + GO = OUT, where T is even. What is T + G?";
    let solved = run("solve --format json", text).json().remove(0);
    for command in ["solve", "count", "check", "explain", "hint", "grade"] {
        let printed = run(&format!("{command} --format json"), text).out;
        let again = run("solve --format json", &printed).expect(0, "unique").json().remove(0);
        for field in ["puzzle", "label", "answer"] {
            assert_eq!(again[field], solved[field], "{command}");
        }
    }
}

#[test]
fn every_error_is_an_object() {
    for (command, input) in [
        ("solve", "A title\n"),
        ("solve -f absent", ""),
        ("solve --base 99", MONEY),
        ("count --no-such-flag", MONEY),
        ("decode absent", ""),
        ("find sums --addends 1", "a b"),
        ("compose A+B", ""),
        ("patterns", ""),
        ("keys --words absent A+A=B", ""),
    ] {
        for format in ["--format json", "--format=json"] {
            let done = run(&format!("{command} {format}"), input);
            let [error] = &done.json()[..] else { panic!("{command}: {done:?}") };
            assert_eq!((done.code, &error["verdict"]), (2, &json!("error")), "{command}");
            assert!(done.err.contains(error["error"].as_str().unwrap()), "{command}");
        }
    }
    let error = run("solve --format json", " AB\n+B9\n CC\n(base 8)").json().remove(0);
    assert_eq!([&error["line"], &error["error_line"], &error["column"]], [1, 2, 3]);
}

/// What one command prints must mean the same puzzle to every other.
#[test]
fn an_object_that_is_cut_short_spoils_no_other() {
    let whole = r#"{"puzzle": "TO + GO = OUT"}"#;
    for cut in ["{", r#"{"puzzle": "A + B = C""#, r#"{"puzzle": "A + "#] {
        let json = run("solve --format json", format!("{cut}\n{whole}\n{cut}\n{cut}")).json();
        let verdicts = Vec::from_iter(json.iter().map(|one| one["verdict"].clone()));
        assert_eq!(verdicts, ["error", "unique", "error", "error"], "{cut}");
        assert!(json.iter().all(|one| !one["error"].to_string().contains("internal")), "{json:?}");
    }
}

#[test]
fn each_commands_json_is_each_others_input() {
    let ruled = "--given O=4 --leading-zero any --where 'F > 0' --show W+U";
    let mut printed = Vec::new();
    for command in ["solve", "count", "check", "explain", "hint --level 2", "grade"] {
        printed.push((run(&format!("{command} --format json {ruled}"), FOUR), "734 + 734 = 1468"));
    }
    for (command, numbers) in [
        ("find sums send more money", " = 10652"),
        ("find sums to go out --base 7 --sort difficulty --limit 1", " = 1"),
        ("compose '387769 / 1407' --key 'MY RED LIGHT' --key-order 0-1", "387769 / 1407"),
        ("generate difference --symbols boxes --grade starter --sample 1", " - "),
        ("solve 'Week 3\n4□ + □7 = 82'", "45 + 37 = 82"),
    ] {
        printed.push((run(&format!("{command} --format json"), ""), numbers));
    }
    for (source, numbers) in printed {
        let solved = run("solve --format json", &source.out);
        solved.expect(0, r#""verdict":"unique""#).expect(0, numbers);
        for command in ["count", "check --unique", "explain", "hint", "grade", "encode", "sheet"] {
            let done = run(command, &source.out);
            assert_eq!((done.code, &*done.err), (0, ""), "{command} on {}", source.out);
        }
    }
    // These records have the fields that only a faulty puzzle gets.
    for (text, count) in [("SEND + MORE = MONY", 0), (FOUR, 7), ("4□ + □□ = 82", 10)] {
        let checked = run("check --format json", text);
        assert_eq!(run("count --format json", &checked.out).json()[0]["count"], count);
    }
}
