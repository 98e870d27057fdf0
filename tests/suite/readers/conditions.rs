//! Conditions, questions and school notation, as puzzles word them.

use cryptarith::{Goal, Options, Puzzle, Rules};

use super::readings::{Table, assert_noted, assert_read_as, assert_refused};
use crate::support::{FOUR, agreed_solutions};

pub const TABLES: &[Table] = &[PROPERTIES, SCHOOL, REFUSED];

const ODD: &str = "TWO + TWO = FOUR && odd(TWO)";

const PROPERTIES: Table = &[
    ("TWO + TWO = FOUR; odd(TWO)", ODD),
    ("TWO + TWO = FOUR, is_odd(TWO)", ODD),
    ("TWO + TWO = FOUR and TWO is odd", ODD),
    ("TWO + TWO = FOUR, where TWO is an odd number.", ODD),
    ("TWO + TWO = FOUR (TWO is odd)", ODD),
    ("TWO + TWO = FOUR (ODD(TWO))", ODD),
    ("TWO + TWO = FOUR (base 10) (where TWO is odd)", ODD),
    ("TWO + TWO = FOUR (Two words, 0-9, TWO is odd)", ODD),
    ("TWO + TWO = FOUR\nTWO IS ODD", ODD),
    ("TWO + TWO = FOUR\n\nTWO is odd.", ODD),
    ("TWO + TWO = FOUR\n- TWO must be odd", ODD),
    ("TWO + TWO = FOUR (TWO isn’t odd)", "TWO + TWO = FOUR && not odd(TWO)"),
    ("TWO + TWO = FOUR\nTWO > 700, TWO is odd", "TWO + TWO = FOUR && TWO > 700 && odd(TWO)"),
    ("TWO is odd\nTWO + TWO = FOUR", ODD),
    (" TWO\n+TWO\nFOUR\n(TWO is odd)", ODD),
    (" TWO   (TWO is odd)\n+TWO\nFOUR", ODD),
    (
        " TWO\n+TWO\nFOUR\nwhere -TO + WO = 10\nand O = 4",
        "TWO + TWO = FOUR && -TO + WO = 10 && O = 4",
    ),
    (" TWO\n+TWO\nFOUR\nwhere X < W", "TWO + TWO = FOUR && X < W"),
    ("T W O + T W O = F O U R where O = 4", "TWO + TWO = FOUR && O = 4"),
    ("A + B = C (A, B and C are prime)", "A + B = C && prime(A) && prime(B) && prime(C)"),
    ("A + B = C; both A and B are squares", "A + B = C && square(A) && square(B)"),
    ("A + B = C; A + 1 is odd and not prime", "A + B = C && odd(A + 1) && not prime(A + 1)"),
    ("not cube(AB)\nBA is a triangular number", "not cube(AB) && triangular(BA)"),
    ("A + B = C, A and B are not both odd", "A + B = C && not odd(A) or not odd(B)"),
    ("A + B = C\nC is odd or prime", "A + B = C && odd(C) or prime(C)"),
    ("A + B = C; A = 1 || B = 2", "A + B = C && A = 1 or B = 2"),
    (" TWO\n+TWO\nFOUR\nO = 4 or O = 5", "TWO + TWO = FOUR && O = 4 or O = 5"),
    ("AND + OR = NOR", "AND + OR = NOR"),
    ("X is a perfect cube", "cube(X)"),
    ("even(123456)", "even(123456)"),
    ("AND + IS = FIND", "AND + IS = FIND"),
    ("AND x A = ODD and A x IS = ARE", "AND * A = ODD && A * IS = ARE"),
    ("AB + CD = ODD (base 8)", "AB + CD = ODD"),
];

const SCHOOL: Table = &[
    ("A!+B!=C", "A! + B != C"),
    ("A! == BC", "A! = BC"),
    ("(A + 1)! = BC", "(A + 1)! = BC"),
    ("2(A + B)(A - B) = CD", "2 * (A + B) * (A - B) = CD"),
    ("(A + B)C = 6 (DE)", "(A + B) * C = 6 * (DE)"),
    ("GCD(AB, CD, 12) = 4", "gcd(AB, CD, 12) = 4"),
    ("A = cbrt(B - 0)", "A = cbrt(B - 0)"),
    ("A = Sqrt (B - 0)", "A = sqrt(B - 0)"),
    ("A / B = .CC…", "A / B = .CC..."),
    ("AB : C = D", "AB / C = D"),
    ("   A.B\n5)CD\n  C0\n   D0\n   D0", "CD0 / 5 = AB; - C0 = D0; - D0"),
    ("   .AB\n4)1\n  8\n  20\n  20", "100 / 4 = AB; - 8 = 20; - 20"),
    ("  1.3\n7)861", "861 / 7 = 1?3"),
];

const REFUSED: Table = &[
    ("A + B = C, A, B and C aren't all odd", "`A, B and C aren't all odd` is not understood"),
    ("A + B = C, A and B are prime and not both odd", "is not understood"),
    ("A + B = C; A = 1 and B = 2 or A = 2 and B = 1", "can be read in two ways"),
    ("A + B = C && A = 1 || B = 2", "can be read in two ways"),
    ("A + B = C; lucky(A)", "the properties are prime, square, cube, triangular, even, odd"),
    ("A + B = C (C is lucky)", "`C is lucky` is not understood"),
    ("A + B = C\nlucky(C)", "`lucky` is not a known property"),
    ("A + B = C\nLUCKY(C)", "`LUCKY(C)` is not understood"),
    ("A + B = C (C IS LUCKY)", "`C IS LUCKY` is not understood"),
    ("A + B = C (C odd)", "`C odd` is not understood"),
    ("a + b = c\nc is lucky", "`c is lucky` is not understood"),
    ("A + B = C\nThe total is even", "`The total is even` is not understood"),
    ("A + B = C (sum is even)", "`sum is even` is not understood"),
    ("A + B = C, find A + Z", "Z is not in the puzzle"),
    ("log(AB) = C", "not a known function"),
    ("MAX(A, B) = C", "not a known function"),
    ("prime(A) + 1 = B", "is a condition"),
    ("A / B(C) = D", "the divisor or the quotient"),
    ("A / B = .CD...", "recur twice"),
    ("A ^ (1 / 99999) = B", "past the limit"),
    ("A ^ (B / 2) = C", "must be an integer"),
    ("ABCD! + 1 = E + F", "past the limit"),
];

fn solutions(text: &str) -> Vec<String> {
    agreed_solutions(&text.parse().unwrap()).into_iter().collect()
}

#[test]
fn conditions_are_read_wherever_they_stand() {
    assert_read_as(PROPERTIES, &Rules::default());
}

#[test]
fn school_notation_is_read() {
    assert_read_as(SCHOOL, &Rules::default());
}

#[test]
fn what_is_not_understood_is_refused_or_noted() {
    assert_refused(REFUSED);
    assert_noted(&[
        ("A + B = 9; A - B = 3; AB + BA = ?", "`= ?` is read as a question"),
        ("EAT + TH\u{410}T = APPLE", "(U+0410) look alike"),
        ("SEND + MORE = M0NEY", "O and 0 look alike"),
    ]);
}

#[test]
fn decimals_and_fractional_powers_have_their_values() {
    assert_eq!(solutions("1 / 6 = .ABB..."), ["1 / 6 = .166..."]);
    assert_eq!(solutions("1 / 11 = .ABAB..."), ["1 / 11 = .0909..."]);
    assert_eq!(solutions("7 / 6 = A.ABBB..."), ["7 / 6 = 1.1666..."]);
    assert_eq!(solutions("1 / 2 = 0.A (base 8)"), ["1 / 2 = 0.4"]);
    assert_eq!(solutions("1 / 2 = A.B"), [""; 0]);
    assert_eq!(solutions("AB ^ (2/3) = C"), ["27 ^ (2 / 3) = 9"]);
    assert_eq!(solutions("AB ^ -0.25 = 1 / 3"), ["81 ^ -0.25 = 1 / 3"]);
    assert_eq!(solutions("A ^ (4/2) = 9"), ["3 ^ (4 / 2) = 9"]);
}

/// 765 + 765 = 1530 has R = 0, and without it the puzzle would pass for unique.
#[test]
fn a_condition_has_one_meaning_however_it_is_joined() {
    for rest in [
        ", where W + R = 6",
        " where W + R = 6",
        ", W + R = 6",
        "; W + R = 6; T * W = ?",
        " and R = 0 or R > 7",
        " and R < 1 or R > 7",
        ", W + R = 6!",
        " where W + R = 6?",
        "; R < 1 or W = 2",
        ", W + R = 6 (base 10)",
        "; W + R = 6",
        " and W + R = 6",
        " (W + R = 6)",
        ". W + R = 6",
        "\nwhere W + R = 6",
        "\nwhere -W - R = -6",
        "\nHint: W + R = 6",
        ", W + R = 6. What is T?",
        "; W + R = 6; TWO * 2 = FOUR",
        "; R < 7; FOUR - TWO = TWO; 6 = R + W",
    ] {
        for space in [" ", "  ", "\t", "\u{A0}", "\u{A0} "] {
            let text = format!("TWO + TWO = FOUR{rest}").replace(' ', space);
            assert_eq!(solutions(&text).len(), 2, "{text:?}");
        }
    }
    assert_eq!(solutions("TWO + TWO = FOUR; 1 + 1 = 3").len(), 0);
    assert_eq!(solutions("W + R = 6; TWO + TWO = FOUR").len(), 2);
    assert_eq!(solutions("R < 3, TWO + TWO = FOUR").len(), 3);
}

#[test]
fn a_lone_letter_may_be_zero_only_in_a_condition() {
    assert_eq!(solutions("AB + 1 = 21; B = 0").len(), 1);
    assert_eq!(solutions("AB + 1 = 21; even(B)").len(), 1);
    assert_eq!(solutions("AB + 1 = 21; B < 1").len(), 1);
    assert_eq!(solutions("AB + 1 = 21 && B < 1").len(), 0);
    assert_eq!(solutions("AB + 1 = 21; A + B = 2").len(), 1);
    assert_eq!(solutions("AB + 1 = 21 && A + B = 2").len(), 0);
    assert_eq!(solutions("AB + 1 = 21 where AB + B = 20").len(), 1);
    assert_eq!(solutions("AB + 1 = 21; AB + B = 20").len(), 0);
    assert_eq!(solutions("AB + 1 = 21 (no zeros)").len(), 0);
    assert_eq!(solutions("AB + 1 = 21, no zero").len(), 0);
    let mut rules = Rules::default();
    rules.digits_differ = true;
    let puzzle = Puzzle::parse("A + 1 = B where B = 5", &rules).unwrap();
    assert_eq!(agreed_solutions(&puzzle).len(), 1);
}

#[test]
fn a_question_is_shown_and_is_no_part_of_the_puzzle() {
    for text in [
        "TO + GO = OUT, find T+O, and G",
        "TO + GO = OUT. Find the values of T + O and G.",
        "If $TO + GO = OUT$, what is $T+O$ and G?",
        " TO\n+GO\nOUT\n\nFind T + O, G?",
    ] {
        let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(puzzle.to_string(), "TO + GO = OUT");
        let outcome = puzzle.solve(&Options::default()).unwrap();
        let values = [("T + O", Some("3".into())), ("G", Some("8".into()))];
        assert_eq!(outcome.solutions[0].values(), values, "{text}");
    }
}

#[test]
fn a_question_may_ask_for_the_best_value() {
    for (question, best) in [("the largest possible value of", "1876"), ("the least", "1468")] {
        let puzzle: Puzzle = format!("{FOUR}\nFind {question} FOUR.").parse().unwrap();
        let outcome = puzzle.solve(&Options::default()).unwrap();
        assert_eq!(outcome.solutions[0].values(), [("FOUR", Some(best.into()))]);
    }
}

#[test]
fn the_texts_in_the_rules_reach_every_form_and_bring_no_letter() {
    let mut rules = Rules::default();
    rules.conditions.push("TWO is odd".into());
    let json = r#"{"words": ["TWO", "TWO"], "result": "FOUR"}"#;
    let sum = Puzzle::sum(&["TWO", "TWO"], "FOUR", &rules);
    for puzzle in [sum, Puzzle::parse(json, &rules), Puzzle::parse("TWO\nTWO\nFOUR", &rules)] {
        let puzzle = puzzle.unwrap();
        assert_eq!((puzzle.to_string().as_str(), agreed_solutions(&puzzle).len()), (FOUR, 2));
    }
    rules.goal = Some(Goal::Minimize("T + Z".into()));
    let error = Puzzle::parse(FOUR, &rules).unwrap_err().to_string();
    assert_eq!(error, "`minimize`: Z is not in the puzzle, in `T + Z`");
}
