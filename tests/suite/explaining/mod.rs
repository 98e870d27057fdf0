//! Explanations, hints and grades. The tests of random puzzles and layouts call `check` too.

mod checker;
mod commands;
mod facts;
mod hints;

use cryptarith::explain::{Explanation, Grade, Rule, Step};
use cryptarith::{Choice, Options, Puzzle, Rules, Verdict};
use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::random_puzzles::seeds;
use crate::support::{DIVISION, FOUR, MONEY, ROOT, cipher, run};
use checker::Checker;

fn record(explanation: &Explanation) -> Value {
    serde_json::to_value(explanation).unwrap()
}

/// Explains a puzzle and checks every step. `solutions` are all of them, in digits.
pub fn check(puzzle: &Puzzle, solutions: &[String]) -> Explanation {
    let context = format!("{puzzle} under {:?}", puzzle.rules());
    let explanation = puzzle.explain(&Options::default()).expect(&context);
    let record = record(&explanation);
    if let Err(fault) = Checker::new(puzzle, &record).explanation(&record, solutions) {
        panic!("{context}: {fault}");
    }
    let rules = all_steps(&explanation.steps).into_iter().map(|step| step.rule.word());
    let tables = all_steps(&explanation.steps).into_iter().filter_map(|step| step.table.as_ref());
    assert_eq!(explanation.rating.is_none(), solutions.is_empty(), "{context}");
    if let Some(rating) = explanation.rating {
        let listed = rating.techniques.iter().map(Rule::word);
        assert!(rules.sorted().dedup().eq(listed.sorted()), "{context}");
        let longest = tables.map(|table| table.rows.len()).max().unwrap_or(0);
        assert!(longest <= 5 || rating.grade > Grade::Easy, "{context}");
    }
    if explanation.complete && !puzzle.has_question() {
        let reached = explanation.solutions.iter().map(|one| one.numbers()).sorted();
        assert!(reached.eq(solutions.iter().cloned().sorted()), "{context}");
    }
    explanation
}

fn solutions(puzzle: &Puzzle) -> Vec<String> {
    puzzle.solutions(&Options::default()).map(|one| one.unwrap().numbers()).collect()
}

fn checked(text: &str) -> Explanation {
    let puzzle: Puzzle = text.parse().unwrap();
    let explanation = check(&puzzle, &solutions(&puzzle));
    assert!(explanation.complete, "{text}");
    explanation
}

fn all_steps(steps: &[Step]) -> Vec<&Step> {
    let nested = steps.iter().flat_map(|step| &step.cases).flat_map(|case| all_steps(&case.steps));
    steps.iter().chain(nested).collect()
}

/// The letters in the order in which the steps find them. Those of one step are in that of the alphabet.
fn order_of_finding(explanation: &Explanation) -> String {
    let found = |step: &Step| {
        let solved = step.digits.iter().filter(|left| left.values.len() == 1);
        solved.map(|left| left.name.clone()).sorted().join("")
    };
    explanation.steps.iter().map(found).join("")
}

#[test]
fn the_classics_go_as_in_the_books() {
    let mut rules = Rules::default();
    rules.givens.push(('D', 5));
    let donald = Puzzle::parse("DONALD + GERALD = ROBERT", &rules).unwrap();
    let donald = check(&donald, &solutions(&donald));
    assert_eq!(donald.steps[0].rule, Rule::Given);
    for (explanation, start) in [
        (checked(MONEY), "MOSR"),
        (donald, "DTEAR"),
        (checked("FORTY + TEN + TEN = SIXTY"), "NEIO"),
        (checked("ABCD * 4 = DCBA"), "ADBC"),
    ] {
        assert!(order_of_finding(&explanation).starts_with(start), "{start}");
        assert!(explanation.steps.iter().all(|step| step.cases.is_empty()));
    }
}

#[test]
fn every_form_of_puzzle_is_explained() {
    for text in [
        DIVISION,
        ROOT,
        FOUR,
        "CARROT + CELERY = POTATO",
        "COUNT - COIN = SNUB",
        "AB + CD = EA + BC; A < 3; D is odd",
        "TWO * TWO = THREE",
        "ABC * DE = FEC; + DEC = HGBC",
        "LACKING / COOK = KID; - LONGD = OKALN; - OOADN = LGABG; - LGCKK = LDA",
        "SEVEN / TWO = TWO; - BOB = JOE; - OVV = VESN; - VESN",
        "KLA'EBR'COH gives root RKK; - CKC = OEEBR; - OAAAK = ROSCCOH; - OOBORSK = LBROHSL",
        "?? * 8? = ???; + ?? = ????",
        "??E7 - NNN = EEE",
        "HE * HE = SHE (base 6)",
        "T^E * S^T = TEST",
        "A.B * 4 = B.C",
        "A.B - C.DA = 1.05",
        "AB + BA = CDC; prime(AB)",
        "ABCDE + FGHIJ = KABCD",
        "A + B = AA",
    ] {
        checked(text);
    }
}

/// The manual's table gives a puzzle for each technique, in its last column.
#[test]
fn every_technique_fires_in_its_example() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/explaining.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    for &(name, rule) in Rule::ALL {
        let row = manual.lines().find(|line| line.starts_with(&format!("| `{name}` |")));
        let example = row.and_then(|row| row.rsplit('`').nth(1)).expect(name);
        let (text, flags) = example.split_at(example.find(" --").unwrap_or(example.len()));
        let graded = run(&format!("grade --format json{flags}"), text).json().remove(0);
        assert!(
            graded["techniques"].as_array().unwrap().contains(&json!(rule)),
            "{name} in {text}"
        );
        if flags.is_empty() {
            checked(text);
        }
    }
}

#[test]
fn the_steps_stop_at_the_answer() {
    let sum = checked("AB + BA = CDC. What is A + B?");
    assert!(sum.steps.iter().all(|step| step.cases.is_empty()));
    assert!(sum.steps.last().unwrap().text.ends_with("the answer is 11."));
    assert_eq!(record(&sum)["answer"], "11");
    assert_eq!(order_of_finding(&checked(&format!("{MONEY}. What is O?"))), "MO");
    let product = checked("AB + BA = CDC. What is A * B?");
    assert!(product.steps.last().unwrap().text.contains("24, 28 or 30"));
    assert!(checked("A + B = AA. What is A?").steps.last().unwrap().contradiction);
}

#[test]
fn each_form_is_told_in_its_own_terms() {
    let said = |text| checked(text).steps.iter().map(|step| &step.text).join(" ");
    let boxes = said("4? + ?7 = 82");
    assert!(boxes.contains("the ones box of the top row is 5"), "{boxes}");
    let difference = said("7?3 - 25? = ?09");
    assert!(difference.contains("borrowed") && !difference.contains("carr"), "{difference}");
    let division = said("LACKING / COOK = KID; - LONGD = OKALN; - OOADN = LGABG; - LGCKK = LDA");
    assert!(division.contains("OKALN - OOADN = LGAB") && !division.contains("LONGD0"));
    assert!(said("1.? + ?.7 = 4.2").starts_with("In the tenths, □ + 7 ends in 2."));
    assert!(said("to + go = out").contains("‘o’"));
    run("explain", "👍🏽 + 👍🏽 = 👍").expect(0, "👍🏽 + 👍🏽 must be");
    run("hint", "👍🏽 + 👍🏽 = 👍").expect(0, "👍🏽 = ");
}

#[test]
fn a_step_skips_no_reason_and_repeats_nothing() {
    for (text, words) in [
        ("COUNT - COIN = SNUB", "Put N + 1 in place of U, and N cancels"),
        ("EGG + EGG = PAGE", "G + G ends in E, so it must be at least 2"),
        ("EGG + EGG = PAGE", "E is at least 2 (it cannot be 0, and 1 is taken)"),
        (
            "SEVEN / TWO = TWO; - BOB = JOE; - OVV = VESN; - VESN",
            "Every digit but 0 and 8 is taken",
        ),
        ("AB + B = CA; even(B)", "We need B to be even: 0, 2, 4, 6 or 8."),
    ] {
        let said = all_steps(&checked(text).steps).iter().map(|step| &step.text).join(" ");
        assert!(said.contains(words), "{said}");
    }
    run("explain", "AB + BA = CC; A = 1 or B = 1; C > 8").expect(0, "- Write 1 for A.");
}

#[test]
fn grades_follow_the_hardest_technique() {
    let options = Options::default();
    let mut last = 0.0;
    for (text, grade) in [
        ("4? + ?7 = 82", Grade::Starter),
        ("AB + B = BA", Grade::Easy),
        ("EAT + THAT = APPLE", Grade::Easy),
        (MONEY, Grade::Medium),
        ("HE * HE = SHE", Grade::Hard),
        ("CARROT + CELERY = POTATO", Grade::Expert),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        let rating = puzzle.grade(&options).unwrap();
        assert!(rating.grade == grade && rating.difficulty > last, "{text}: {rating:?}");
        last = rating.difficulty;
        for &(_, hardest) in Grade::ALL {
            let expected = Some(rating).filter(|_| grade <= hardest);
            assert_eq!(puzzle.grade_up_to(hardest, &options).unwrap(), expected, "{text}");
        }
    }
    let impossible: Puzzle = "A + B = AA".parse().unwrap();
    assert!(impossible.grade(&options).is_err());
    assert_eq!(impossible.assess(&options).unwrap().rating, None);
}

/// A true sum of two numbers under a random key.
fn random_sum(seed: u64) -> [String; 3] {
    let mut random = Rng::with_seed(seed);
    let encipher = cipher(&mut random, 10);
    let a = random.u64(10_000..10_000_000);
    let b = random.u64(10_000..10_000_000);
    [a, b, a + b].map(|number| encipher(&number.to_string()))
}

#[test]
fn sums_of_full_size_are_sound() {
    for seed in seeds(12) {
        let [a, b, total] = random_sum(seed);
        checked(&format!("{a} + {b} = {total}"));
    }
}

#[test]
fn difficulty_ignores_names_and_the_order_of_addends() {
    let grade = |text: &str| text.parse::<Puzzle>().unwrap().grade(&Options::default()).unwrap();
    for seed in seeds(25) {
        let [a, b, total] = random_sum(seed);
        let rating = grade(&format!("{a} + {b} = {total}"));
        let mirror = |letter: char| char::from(b'z' - (letter as u8 - b'A'));
        let [x, y, z] = [&a, &b, &total].map(|word| word.chars().map(mirror).collect::<String>());
        assert_eq!(grade(&format!("{y} + {x} = {z}")), rating, "{a} + {b}");
        assert_eq!(grade(&format!("{total} = {a} + {b}")), rating, "{a} + {b}");
    }
    let stacked = "      HEL\nTIME)GREEDY\n     HRTI\n     TMDGD\n      YRIY\n       EREY\n       EMGL\n        RII";
    assert_eq!(grade(stacked), grade(DIVISION));
    assert!(grade("TO + GO = OUT").difficulty < grade(MONEY).difficulty);
}

#[test]
fn the_checker_refuses_a_step_that_does_not_follow() {
    let puzzle: Puzzle = MONEY.parse().unwrap();
    let honest = record(&puzzle.explain(&Options::default()).unwrap());
    let fault = |path: &str, value: Value| {
        let mut forged = honest.clone();
        *forged.pointer_mut(path).unwrap() = value;
        Checker::new(&puzzle, &forged).explanation(&forged, &solutions(&puzzle)).unwrap_err()
    };
    assert!(fault("/steps/1/digits", json!({"M": [1], "Y": [2]})).contains("does not follow"));
    assert!(fault("/steps/1/digits", json!({"M": [2]})).contains("loses a solution"));
    assert!(fault("/steps/1/uses", json!([])).contains("does not follow"));
    assert!(fault("/steps/3/relations", json!(["N = E + 2"])).contains("does not follow"));

    assert!(fault("/steps/0/uses", json!(["S, M, O ≠ 0"])).contains("are not true"));
}

#[test]
fn a_step_says_where_it_is() {
    let money = checked(MONEY);
    assert_eq!(record(&money)["steps"][1]["sites"], json!([{"equation": 1, "columns": [5]}]));
    let root = checked(ROOT);
    let first = root.steps.iter().find(|step| step.uses == ["C × C = AS"]).unwrap();
    assert_eq!(first.sites[0].rows, [1]);
}

#[test]
fn too_many_solutions_leave_the_steps_so_far() {
    let puzzle: Puzzle = "ABC + DEF = GHIJ (base 16)".parse().unwrap();
    let explanation = puzzle.explain(&Options::default()).unwrap();
    assert_eq!((explanation.verdict, explanation.complete), (Verdict::Multiple, false));
    assert!(explanation.too_hard.unwrap().contains("2000 steps"));
    assert!(explanation.steps.iter().any(|step| step.rule == Rule::Carry));
}

#[test]
fn a_wide_open_product_starts_from_its_size() {
    let product = checked("SIX * TWO = TWELVE");
    let first = product.steps.iter().find_map(|step| step.cases.first()).unwrap();
    assert_eq!(first.assume[0].name, "S");
}

#[test]
fn hundreds_of_solutions_are_listed_in_tables() {
    let sum = checked("ABC + DEF = GHI; even(ABC); odd(DEF)");
    assert_eq!(sum.count, Some(276));
    let lists = all_steps(&sum.steps).into_iter().filter(|step| !step.cases.is_empty());
    let lists = lists.filter_map(|step| Some((step.table.as_ref()?, &step.cases))).collect_vec();
    assert!(!lists.is_empty());
    for (table, cases) in lists {
        assert_eq!(table.rows.iter().filter(|row| row.fails.is_none()).count(), cases.len());
    }
}

#[test]
fn a_stop_gives_no_verdict_and_no_grade() {
    let puzzle: Puzzle = MONEY.parse().unwrap();
    let mut options = Options::default();
    options.cancel = Some(std::sync::Arc::new(true.into()));
    let explanation = puzzle.explain(&options).unwrap();
    assert_eq!((explanation.verdict, explanation.rating), (Verdict::Unknown, None));
    assert_eq!(puzzle.grade(&options).unwrap_err().kind(), cryptarith::ErrorKind::Stopped);
    assert_eq!(puzzle.hint(&[], &options).unwrap_err().kind(), cryptarith::ErrorKind::Stopped);
}

#[test]
fn a_best_value_is_not_passed_off_as_part_of_the_puzzle() {
    let said = |flags, text| run(flags, text).expect(0, "answer").out.split_whitespace().join(" ");
    let few = said("explain --maximize FOUR", FOUR);
    assert!(few.contains("The largest is 1876.") && !few.contains("search"), "{few}");
    let many = said("explain --maximize EF", "AB + CD = EF");
    assert!(many.contains("search for the best value shows that 98 ≤"), "{many}");
}

#[test]
fn boxes_may_have_to_use_each_digit_once() {
    let mut rules = Rules::default();
    (rules.digits_once, rules.digits) = (true, Some((1..=5).collect()));
    let puzzle = Puzzle::parse("?? * ? = ??", &rules).unwrap();
    let explanation = puzzle.explain(&Options::default()).unwrap();
    assert_eq!(explanation.solutions[0].numbers(), "13 * 4 = 52");
}
