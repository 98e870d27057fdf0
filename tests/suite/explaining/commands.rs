//! What `explain`, `hint` and `grade` promise to scripts.

use serde_json::json;

use crate::support::{ENDLESS, FOUR, MONEY, run};

#[test]
fn exit_codes() {
    run("explain", MONEY).expect(0, "unique: 9567 + 1085 = 10652");
    run("explain", FOUR).expect(0, "multiple: 7 solutions");
    run("explain", "A + B = AA").expect(1, "none: no solution");
    run("explain --base 16", "ABC + DEF = GHIJ").expect(2, "too hard: past the limit");
    run("explain --timeout 0.05", ENDLESS).expect(3, "unknown: stopped early");
    run("grade --base 16", "ABC + DEF = GHIJ").expect(0, "expert, difficulty 10000");
    run("grade --timeout 0.05", ENDLESS).expect(3, "stopped");
    run("grade", "A + B = AA").expect(1, "no grade");
    run("hint --level 1", MONEY).expect(0, "Look at the ten thousands.");
    run("hint", MONEY).expect(0, "hint: give the digits that you find");
    run("hint --guess M=1", MONEY).expect(0, "hint: nothing so far is wrong");
    run("grade --format map", MONEY).expect(2, "text or json");
    run("hint --guess M=1,O=0,S=8", MONEY).expect(0, "wrong: S");
    run("hint --guess X=1", MONEY).expect(2, "no such letter");
    run("hint", "A + B = AA").expect(1, "no solution");
}

#[test]
fn a_file_gets_one_object_for_each_puzzle() {
    let file = format!("{MONEY}\nA + = B\nTO + GO = OUT\n");
    let explained = run("explain --format json", &file).json();
    let graded = run("grade --format json", &file).json();
    for (index, verdict) in ["unique", "error", "unique"].into_iter().enumerate() {
        assert_eq!(explained[index]["verdict"], verdict);
        assert_eq!(explained[index]["line"], index + 1);
        assert_eq!(explained[index]["notes"], json!([]));
        for field in ["line", "puzzle", "verdict", "difficulty", "grade", "techniques", "notes"] {
            assert_eq!(graded[index][field], explained[index][field]);
        }
    }
    assert!(graded[0]["difficulty"].is_number() && graded[0].get("steps").is_none());
    assert_eq!(explained[0]["solutions"], run("solve --format json", MONEY).json()[0]["solutions"]);
    let hint = run("hint --format json --guess M=1,O=0,S=8", MONEY).json().remove(0);
    assert_eq!(hint["wrong"], json!(["S"]));
    assert_eq!(hint["step"]["cases"][0]["assume"], json!({"S": [8]}));
}

#[test]
fn a_puzzle_past_the_size_limit_still_gets_its_verdict() {
    let text = format!("{} + {} = {}", "A".repeat(700), "A".repeat(700), "B".repeat(700));
    run("explain", text).expect(2, "2000 symbols").expect(2, "multiple");
}
