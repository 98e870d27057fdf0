//! The searches for new puzzles, against naive ones and against published figures.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cryptarith::find::{self, Event, Query, Style, WordList};
use cryptarith::{Engine, Error, ErrorKind, Options, Puzzle, Rules, Verdict};
use fastrand::Rng;
use itertools::Itertools;

use crate::random_puzzles::seeds;
use crate::support::{DIVISION, Folder, cipher, options, run, written};

const NINE: &str = "average decoder organdy coolest terrace deports octopus scallop results";

fn found(sign: &str, words: &[String], query: &Query, threads: usize) -> Vec<Puzzle> {
    let (list, options, mut all) =
        (WordList::new(words).unwrap(), options(Engine::Auto, threads), Vec::new());
    let report = |event| {
        if let Event::Found(one) = event {
            all.push(one.puzzle);
        }
        ControlFlow::Continue(())
    };
    let searched = match sign {
        " + " => find::sums(&list, query, &options, report),
        _ => find::products(&list, query, &options, report),
    };
    assert!(
        searched
            .as_ref()
            .err()
            .is_none_or(|error| error.to_string().starts_with("nothing can match")),
        "{searched:?}"
    );
    all
}

/// The same for any order of the operands.
fn canonical(puzzle: &Puzzle) -> String {
    let text = puzzle.to_string();
    let (left, result) = text.split_once(" = ").unwrap();
    format!("{} = {result}", left.split(' ').step_by(2).sorted().join(" "))
}

fn naive(sign: &str, words: &[String], query: &Query) -> BTreeSet<String> {
    let mut rules = Rules::default();
    rules.base = Some(query.base);
    let operands =
        query.addends.clone().flat_map(|count| words.iter().combinations_with_replacement(count));
    let candidates = operands.cartesian_product(words).filter(|(operands, result)| {
        let all = || operands.iter().chain([result]);
        !operands.contains(result)
            && (!query.no_repeats || all().all_unique())
            && query.result.iter().all(|only| only == *result)
            && query.include.iter().all(|word| all().contains(&word))
    });
    let unique = candidates.filter_map(|(operands, result)| {
        let puzzle =
            Puzzle::parse(&format!("{} = {result}", operands.iter().join(sign)), &rules).unwrap();
        let outcome = puzzle.solve(&options(Engine::Search, 1)).unwrap();
        let is_wanted = outcome.verdict == Verdict::Unique
            && (!query.ideal || outcome.is_ideal() == Some(true));
        is_wanted.then(|| canonical(&puzzle))
    });
    unique.collect()
}

/// Returns how many were found.
fn compare(sign: &str, words: Vec<String>, query: &Query) -> usize {
    let words = words.into_iter().unique().collect_vec();
    let puzzles = found(sign, &words, query, 1);
    let lines = puzzles.iter().map(canonical).collect_vec();
    let truth = Vec::from_iter(naive(sign, &words, query));
    assert_eq!(lines.iter().cloned().sorted().collect_vec(), truth, "{words:?} {query:?}");
    assert_eq!(found(sign, &words, query, 3).iter().map(canonical).collect_vec(), lines);
    let shards = (1..=3).flat_map(|part| {
        let mut query = query.clone();
        query.shard = (part, 3);
        found(sign, &words, &query, 2)
    });
    assert_eq!(shards.map(|one| canonical(&one)).sorted().collect_vec(), truth);
    for puzzle in puzzles.iter().take(5) {
        assert_eq!(
            puzzle.solve(&options(Engine::Sat, 1)).unwrap().verdict,
            Verdict::Unique,
            "{puzzle}"
        );
    }
    lines.len()
}

#[test]
fn short_words_agree_with_a_naive_search() {
    for sign in [" + ", " * "] {
        let finds = seeds(40).map(|seed| {
            let (mut random, mut query) = (Rng::with_seed(seed), Query::default());
            query.base = random.u32(3..=7);
            let last = char::from(b'A' + query.base as u8);
            let mut word =
                || (0..random.usize(1..=4)).map(|_| random.char('A'..=last)).collect::<String>();
            let words = (0..9).map(|_| word()).collect_vec();
            let usable = |word: &&String| word.chars().unique().count() <= query.base as usize;
            let named = |index: usize, one_in: u64| {
                Some(&words[index]).filter(usable).filter(|_| seed % one_in == 1).cloned()
            };
            (query.result, query.include) = (named(0, 7), named(1, 5).into_iter().collect());
            (query.ideal, query.no_repeats) = (random.u32(..3) == 0, random.bool());
            query.addends =
                if sign == " + " { random.usize(2..=3)..=random.usize(3..=4) } else { 2..=2 };
            compare(sign, words, &query)
        });
        assert!(finds.sum::<usize>() > 50);
    }
}

/// Long words go through the sieve, which must never reject a sum that has a solution.
#[test]
fn long_words_agree_with_a_naive_search() {
    let finds = seeds(120).map(|seed| {
        let (mut random, mut query) = (Rng::with_seed(seed), Query::default());
        (query.base, query.ideal) = (random.u32(4..=12), random.bool());
        let (base, length) = (query.base, random.u32(8.max(query.base)..=17));
        let encipher = cipher(&mut random, base);
        // Words of few different digits give equations that are far from independent.
        let digits = random.u64(2..=base.into());
        let mut number = |length| {
            (1..length).fold(1, |all, _| all * u128::from(base) + u128::from(random.u64(..digits)))
        };
        let [a, b, c] = [number(length), number(length), number(length - seed as u32 % 4)];
        let numbers = [a, b, c, a + b, a + c, b + c, a + a];
        compare(" + ", numbers.map(|one| encipher(&written(one, base))).into(), &query)
    });
    assert!(finds.sum::<usize>() > 200);
}

#[test]
fn nothing_is_reported_after_a_break() {
    let (words, mut query, mut events) = (WordList::new([NINE]).unwrap(), Query::default(), 0);
    query.smallest_first = true;
    let report = |event| {
        assert!(matches!(event, Event::Progress { .. }));
        events += 1;
        if events < 60 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    find::sums(&words, &query, &options(Engine::Auto, 2), report).unwrap();
    assert_eq!(events, 60);
}

#[test]
fn nine_words_in_three_bases() {
    for (base, count) in [(10, 9), (11, 3), (12, 2)] {
        let lines = run(&format!("find sums {NINE} --ideal --base {base}"), "").out;
        assert_eq!(run("check", &lines).expect(0, "ideal").out.matches("ideal:").count(), count);
    }
    assert_eq!(run(&format!("find sums {NINE} --ideal --count"), "").out, "9\n");
    assert_eq!(run(&format!("find sums {NINE} --limit 2"), "").out.lines().count(), 2);
}

/// The counts are from Table III of "Cryptarithmetic Playtime" (Malapert et al., ICTAI 2025).
#[test]
fn the_greek_alphabet() {
    let greek = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho \
                 sigma tau upsilon phi chi psi omega";
    for (addends, count) in (2..).zip([4, 38, 128, 207, 184, 30, 2]) {
        assert_eq!(
            run(&format!("find sums --no-repeats --count --addends {addends}"), greek).out,
            format!("{count}\n")
        );
    }
}

#[test]
fn shapes_of_five_by_one() {
    let json = run("find shapes '5 x 1 = 5' --format json", "").json();
    let counts = json.iter().counts_by(|one| one["count"].as_u64().unwrap().min(2));
    assert_eq!([counts[&0], counts[&1], counts[&2]], [6, 7, 42]);
    let smallest = run("find shapes '5 x 1 = 5' --ideal --sort smallest", "").out;
    let multiplicands =
        smallest.lines().map(|line| &line.split_once(": ").unwrap().1[..5]).join(" ");
    assert_eq!(multiplicands, "11562 13604 13907 14317 15907 30794 48553");
}

#[test]
fn composed_layouts_read_back_as_unique() {
    let roots = run("compose '√STOREHOUSE = DEMON' --format json", "");
    roots.expect(0, "31 assignments fit").expect(0, "gives root 39786; - 9 = 682;");
    for (headline, style) in itertools::iproduct!(
        [
            "√STOREHOUSE = DEMON",
            "THIRTEEN / TALENT = AH",
            "SLEEP * BED = COVERED",
            "∛STOREHOUSE = ????",
            "AB * CDE = FGHAB"
        ],
        ["", "--stacked", "--base 11 --stacked", "--no-zero"]
    ) {
        let composed = run(&format!("compose '{headline}' {style} --limit 12"), "");
        let expected = match (headline, style) {
            ("SLEEP * BED = COVERED", "--base 11 --stacked") => {
                composed.expect(1, "no assignment fits");
                assert_eq!(composed.out, "");
                continue;
            }
            ("SLEEP * BED = COVERED", _) => 1,
            _ => 12,
        };
        assert_eq!(composed.code, 0, "{headline} {style}");
        let checked = run("check --unique --format json", &composed.out);
        assert_eq!((checked.code, checked.json().len()), (0, expected), "{headline} {style}");
    }
    assert_eq!(
        run("compose '387769 / 1407' --key MYREDLIGHT --key-order 0-1", "").out,
        format!("{DIVISION} (One word, 0-1)\n")
    );
}

#[test]
fn patterns_and_their_filters() {
    let words = "irrelievable irrevertible affinitative";
    let listed = |flags: &str| run(&format!("patterns {flags}"), words).out;
    assert_eq!(listed("--min-pattern 9"), "AFFINITATIVE 12-224351537\nIRREVERTIBLE 12-224325173\n");
    assert_eq!(listed("--match 12-22413743"), "IRRELIEVABLE 12-22413743\n");
    assert_eq!(listed("--distinct 8.."), "");
}

#[test]
fn key_phrases_come_with_captions_that_spell_them() {
    let folder = Folder::new();
    folder.write("words", "vibrant elf left brain prelim coda");
    let phrases = |puzzle: &str| folder.run("keys --words words", puzzle).out;
    assert_eq!(phrases("PLACE + DOOM = REDID").lines().next(), Some("PRELIM CODA  (2 words, 1-0)"));
    let puzzle = "IRRELIEVABLE + IRREVERTIBLE = AFFINITATIVE";
    assert!(phrases(puzzle).contains("VIBRANT ELF  (2 words, 8153274096)"));
    for (phrase, caption) in phrases(puzzle).lines().map(|line| line.split_once("  ").unwrap()) {
        run("solve", format!("{puzzle} {caption}")).expect(0, &phrase.replace(' ', ""));
    }
}

#[test]
fn a_search_that_cannot_match_says_why() {
    run("find sums --ideal", "ab ba").expect(2, "--ideal needs 10");
    run("find sums --length 9", "ab ba").expect(2, "leaves none");
    run("find shapes '2 + 2 = 2'", "").expect(2, "too few for 10");
    run("find sums", "abc def").expect(0, "no candidate");
}

/// The working, in digits, for a headline of numbers.
fn worked_out(headline: &str) -> Result<String, Error> {
    let mut numbers = String::new();
    find::compose(headline, &Style::default(), &Options::default(), |composed| {
        numbers = composed.numbers;
        ControlFlow::Continue(())
    })?;
    Ok(numbers)
}

#[test]
fn a_headline_of_numbers_may_be_typed_in_many_ways() {
    let spellings = [
        (
            "12 * 34 = 48",
            &[
                "12 x 34",
                "12 X 34",
                "12*34",
                "１２ × ３４",
                "1 2 x 3 4",
                "1  2 x 3  4",
                "7. 12 · 034",
            ][..],
        ),
        (
            "387769 / 1407 = 275",
            &["387769 / 1407", "387769÷1407", "3) 387769 ∕ 1407", "387769 : 1407"],
        ),
        ("gives root 1258", &["√1582925", "√1'58'29'25", "SQRT(1582925)", "sqrt [1582925]"]),
        ("root 116", &["∛1582925", "³√1'582'925", "cbrt(1582925)"]),
    ];
    for (expected, headlines) in spellings {
        for headline in headlines {
            let numbers = worked_out(headline).unwrap();
            assert!(numbers.contains(expected), "{headline}: {numbers}");
        }
    }
    for headline in [
        "",
        "12",
        "12x34",
        "12 ** 3",
        "12 // 3",
        "0 * 5",
        "1'2 * 3",
        "√15'829",
        "√'12",
        "1 2 X 3 4",
        "3 / 4",
        "1A * 2",
        "1_2 * 3",
        "1? * 3",
    ] {
        assert_eq!(worked_out(headline).unwrap_err().kind(), ErrorKind::Input, "{headline}");
    }
    let long = format!("{} * 2", "1".repeat(201));
    assert_eq!(worked_out(&long).unwrap_err().kind(), ErrorKind::Limit);
}

/// Each find with its solution, in the order reported.
fn shapes_found(shape: &str, query: &Query, threads: usize) -> Vec<(String, Option<String>)> {
    let mut all = Vec::new();
    let report = |event| {
        if let Event::Found(one) = event {
            all.push((one.to_string(), one.solution.map(|solution| solution.numbers())));
        }
        ControlFlow::Continue(())
    };
    find::shapes(&[shape], query, &options(Engine::Auto, threads), report).unwrap();
    all
}

#[test]
fn ideal_shapes_are_those_that_count_one_solution() {
    let shapes =
        [("3 + 3 = 3", 6), ("2 + 3 = 3", 6), ("3 + 3 = 4", 4), ("2 x 2 = 4", 5), ("3 x 2 = 4", 5)];
    for (shape, base) in shapes {
        let mut query = Query::default();
        query.base = base;
        let mut expected = shapes_found(shape, &query, 2);
        expected.retain(|(_, solution)| solution.is_some());
        query.ideal = true;
        assert!(!expected.is_empty(), "{shape}");
        assert_eq!(shapes_found(shape, &query, 2), expected, "{shape}");
    }
}

#[test]
fn a_sorted_search_is_the_plain_one_in_a_stable_order() {
    for (shape, measured) in [("2 + 2 = 3", 4), ("3 x 1 = 3", 0)] {
        let mut query = Query::default();
        query.base = 5;
        let mut expected = shapes_found(shape, &query, 1);
        expected.sort_by_key(|(_, numbers)| match numbers {
            Some(numbers) => {
                u32::from_str_radix(numbers.split(' ').nth(measured).unwrap(), 5).unwrap()
            }
            None => u32::MAX,
        });
        assert!(expected[2].1.is_some() && expected[99].1.is_none());
        query.smallest_first = true;
        // With so many threads, each find is held back as several messages.
        assert_eq!(shapes_found(shape, &query, 64), expected);
        for limit in [1, 3, 100] {
            query.limit = Some(limit);
            assert_eq!(shapes_found(shape, &query, 2), expected[..limit]);
        }
    }
}

fn cancellable(flag: &Arc<AtomicBool>) -> Options {
    let mut options = options(Engine::Auto, 2);
    options.cancel = Some(flag.clone());
    options
}

#[test]
fn nothing_goes_on_once_it_is_cancelled() {
    let options = cancellable(&Arc::new(AtomicBool::new(true)));
    let words = WordList::new([NINE]).unwrap();
    let query = Query::default();
    let mut far_shard = Query::default();
    far_shard.shard = (u64::MAX, u64::MAX);
    let solved =
        "PLACE + DOOM = REDID".parse::<Puzzle>().unwrap().solve(&Options::default()).unwrap();
    let report = |event| panic!("{event:?}");
    let compose =
        |headline| find::compose(headline, &Style::default(), &options, |one| panic!("{one:?}"));
    let results = [
        WordList::read_within(NINE.as_bytes(), &options).map(drop),
        WordList::new_within([NINE], &options).map(drop),
        find::sums(&words, &query, &options, report),
        find::products(&words, &query, &options, report),
        find::shapes(&["9 + 9 = 9"], &query, &options, report),
        find::shapes(&["9 + 9 = 9"], &far_shard, &options, report),
        find::keys(&solved.solutions[0], &words, &options).map(drop),
        compose("12 x 34"),
        compose("AB * CDE = FGHAB"),
    ];
    for (index, result) in results.into_iter().enumerate() {
        assert_eq!(result.map_err(|error| error.kind()), Err(ErrorKind::Stopped), "call {index}");
    }
}

#[test]
fn cancelling_stops_the_report_of_a_sorted_search() {
    let flag = Arc::new(AtomicBool::new(false));
    let mut query = Query::default();
    query.smallest_first = true;
    let mut finds = 0;
    let searched = find::shapes(&["5 x 1 = 5"], &query, &cancellable(&flag), |event| {
        if let Event::Found(_) = event {
            finds += 1;
            flag.store(true, Ordering::Relaxed);
        }
        ControlFlow::Continue(())
    });
    assert_eq!((searched.unwrap_err().kind(), finds), (ErrorKind::Stopped, 1));
}

#[test]
fn a_list_on_one_long_line_keeps_its_accents() {
    let line = "cafe\u{301} the\u{301}, ".repeat(30_000);
    let list = WordList::read(line.as_bytes()).unwrap();
    assert_eq!(list.words(), ["CAFÉ", "THÉ"]);
    assert!(list.notes().is_empty());
}
