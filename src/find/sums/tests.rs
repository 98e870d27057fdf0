//! Each quick method against the plain one, on seeded lists.

use std::ops::{ControlFlow, RangeInclusive};

use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::find::run::{Demand, Finds, UnitSearch, WordUnit};
use crate::find::{Candidate, Found, Selection};
use crate::runtime::Watch;

/// Words that spell true sums under one key, so that even long ones make puzzles, and as many others.
fn seeded_words(random: &mut Rng, base: u32, lengths: RangeInclusive<usize>) -> WordList {
    let mut words = Vec::new();
    for _ in 0..5 {
        let mut number = || {
            let length = random.usize(lengths.clone()) as u32;
            random.u128(u128::from(base).pow(length - 1)..u128::from(base).pow(length))
        };
        let first = number();
        let second = number();
        for number in [first, second, first + second, number()] {
            let digits = num_bigint::BigUint::from(number).to_radix_be(base);
            words.push(String::from_iter(digits.into_iter().map(|digit| char::from(b'A' + digit))));
        }
        // Letters that the key lacks.
        let last = char::from(b'A' + base as u8 + 1);
        let length = random.usize(lengths.clone());
        words.push((0..length).map(|_| random.char('C'..=last)).collect());
    }
    WordList::new(words).unwrap()
}

/// What each unit gives.
fn lines(mut search: impl UnitSearch<WordUnit>, lexicon: &Lexicon) -> Vec<Vec<String>> {
    let selection = Selection::default();
    let demand = Demand::new(&selection);
    let work = lexicon.work(&lexicon.results, 0).cut(&selection);
    let of_unit = |(_, unit)| {
        let mut lines = Vec::new();
        let mut report = |found: Found| lines.push(found.to_string());
        search.search(unit, &mut Finds::new(&demand, &mut report)).unwrap();
        lines
    };
    work.units.map(of_unit).collect()
}

/// Returns how many sums there were. Every table is built at once.
fn compare(words: &WordList, query: &Query, with_tables: bool) -> usize {
    let watch = Watch::default();
    let Ok(lexicon) = Lexicon::new(words, query.base, query.ideal, &query.word_use(), &watch)
    else {
        return 0;
    };
    let tables =
        SumTables::new(&lexicon, query, &watch).filter(|_| with_tables).map(SumTables::free);
    let quick = PairSearch::new(&lexicon, query, tables.as_ref(), &watch);
    let plain = AddendSearch::new(&lexicon, query, &watch);
    let expected = lines(Pooled::new(plain, &lexicon, query, watch.clone()), &lexicon);
    let found = lines(Pooled::new(quick, &lexicon, query, watch.clone()), &lexicon);
    assert_eq!(found, expected, "{:?} {query:?}", words.words());
    expected.concat().len()
}

fn seeded_query(random: &mut Rng, base: u32, words: &WordList) -> Query {
    let included = random.choose_multiple(words.words(), 2).into_iter().cloned();
    let included_count = [0, 0, 0, 0, 0, 0, 1, 2][random.usize(..8)];
    Query {
        base,
        ideal: random.bool(),
        no_repeats: random.bool(),
        include: included.take(included_count).collect(),
        ..Query::default()
    }
}

#[test]
fn tables_give_the_sums_that_trying_digits_gives() {
    let mut sums = 0;
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let base = random.u32(2..=8);
        let words = seeded_words(random, base, 1..=4);
        sums += compare(&words, &seeded_query(random, base, &words), true);
    }
    assert!(sums > 1000, "{sums}");
}

#[test]
fn tables_serve_words_of_five_and_six_letters() {
    let words = "place doom redid bison prop plop abets burst else abhor belie trip plus spa money";
    let query = Query { ideal: true, ..Query::default() };
    assert!(compare(&WordList::new([words]).unwrap(), &query, true) >= 6);
    for (seed, base) in [(1, 4), (2, 5), (3, 6), (4, 7)] {
        let words = seeded_words(&mut Rng::with_seed(seed), base, 5..=6);
        assert!(compare(&words, &Query { base, ..Query::default() }, true) > 0);
    }
}

#[test]
fn squares_and_the_sieve_give_the_sums_that_trying_digits_gives() {
    for lengths in [5..=6, 7..=9, 10..=13, 15..=20] {
        let mut sums = 0;
        for seed in 0..25 {
            let random = &mut Rng::with_seed(seed);
            let base = [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 11][seed as usize % 12];
            let words = seeded_words(random, base, lengths.clone());
            sums += compare(&words, &seeded_query(random, base, &words), false);
        }
        assert!(sums > 20, "{lengths:?}: {sums}");
    }
}

#[test]
fn a_sum_may_carry_only_past_the_columns_that_the_sieve_sees() {
    let sum = "BABBBBBBABABAAABAAA BBAABBAAAAAABBAAABA BBAAABABBABABBBABABA";
    // Enough other words that end like the second addend for the sieve to be used.
    let others = (0..4).map(|_| ['A', 'B']).multi_cartesian_product();
    let others = others.map(|start| format!("BB{}AAAAAABBAAABA", String::from_iter(start)));
    let words = WordList::new(others.chain([sum.to_string()])).unwrap();
    assert!(compare(&words, &Query { base: 2, ..Query::default() }, false) > 0);
}

#[test]
fn squares_solve_true_sums_in_large_bases() {
    let mut judged = 0;
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let base = random.u32(12..=16);
        let length = random.u32(base - 4..=base + 3);
        let least = u128::from(base).pow(length - 1);
        let addends = [0, 1].map(|_| random.u128(least..least * u128::from(base)));
        let [first, second, result] =
            [addends[0], addends[1], addends[0] + addends[1]].map(|number| {
                let digits = num_bigint::BigUint::from(number).to_radix_le(base);
                digits.into_iter().map(usize::from).collect_vec()
            });
        let words = [&first[..], &second, &result];
        let set = words.concat().into_iter().fold(0, |set, letter| set | 1 << letter);
        let Some(ruling) = squares::SquareSolver::new(base).judge(words, set) else { continue };
        let [first, second, result] = words.map(|word| {
            String::from_iter(word.iter().rev().map(|&at| char::from(b'A' + at as u8)))
        });
        let line = format!("{first} + {second} = {result}");
        let solved = Candidate::equation(&*line, base).if_unique(&Watch::default()).unwrap();
        assert_eq!(ruling.is_unique, solved.is_some(), "{line} in base {base}");
        judged += 1;
    }
    assert!(judged > 20, "{judged}");
}

/// The lines that a search reports, and how many more it counts.
fn reported(words: &WordList, query: &Query) -> (Vec<String>, u64) {
    let mut lines = Vec::new();
    let mut counted = 0;
    let report = |event| {
        match event {
            Event::Found(found) => lines.push(found.to_string()),
            Event::Counted { finds } => counted += finds,
            Event::Progress { .. } | Event::Note(_) => {}
        }
        ControlFlow::Continue(())
    };
    sums(words, query, &Options { threads: 2, ..Options::default() }, report).unwrap();
    (lines, counted)
}

#[test]
fn counts_and_the_smallest_agree_with_the_whole_list() {
    let random = &mut Rng::with_seed(1);
    let mut word = || String::from_iter((0..random.usize(2..=3)).map(|_| random.char('A'..='H')));
    let words = WordList::new((0..60).map(|_| word())).unwrap();
    for ideal in [false, true] {
        let plain = Query { base: 6, ideal, ..Query::default() };
        let (sorted, _) = reported(&words, &Query { smallest_first: true, ..plain.clone() });
        for limit in [1, 7, 100] {
            let query = Query { smallest_first: true, limit: Some(limit), ..plain.clone() };
            assert_eq!(reported(&words, &query).0, sorted[..limit]);
        }
        for limit in [sorted.len() / 2, usize::MAX] {
            let query = Query { count_only: true, limit: Some(limit), ..plain.clone() };
            let (lines, counted) = reported(&words, &query);
            assert!(counted > 0);
            assert_eq!(lines.len() + counted as usize, sorted.len().min(limit));
        }
    }
}
