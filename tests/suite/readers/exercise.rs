//! What must hold for any bytes at all. The fuzzer and the tests both use this file.

use std::sync::LazyLock;
use std::time::Duration;

use cryptarith::find::{Pattern, WordList};
use cryptarith::{
    Entry, ErrorKind, Formula, LeadingZero, LetterCase, Options, Puzzle, Reader, Rules,
};

type Exercise = fn(&[u8]);

pub const READERS: [(&str, Exercise); 4] =
    [("puzzles", puzzles), ("words", words), ("cnf", cnf), ("answer", answer)];

pub const CNF: &[u8] = include_bytes!("../../stored/format-1/sum.cnf");
pub const ANSWER: &[u8] = include_bytes!("../../stored/format-1/sum.answer");

/// The length picks the rules, so that the bytes stay a plain file.
fn rules_for(bytes: &[u8]) -> Rules {
    let mut rules = Rules::default();
    match bytes.len() % 8 {
        0 => rules.system = true,
        1 => (rules.blanks, rules.blanks_differ) = (vec!['X'.into(), '#'.into()], true),
        2 => (rules.case, rules.leading_zero) = (LetterCase::DoubleKey, LeadingZero::Any),
        3 => rules.base = Some(4),
        _ => {}
    }
    rules
}

fn puzzles(bytes: &[u8]) {
    let (rules, mut options) = (rules_for(bytes), Options::default());
    (options.timeout, options.threads) = (Some(Duration::from_millis(10)), 1);
    check_claims(bytes, &rules);
    for entry in Reader::new(bytes, &rules) {
        let Entry::Puzzle(source) = entry else { continue };
        // `parse` gives an internal error if any token has no claim, or two.
        match source.parse().and_then(|puzzle| solve_and_export(&puzzle, &options)) {
            Err(error) if error.kind() == ErrorKind::Internal => panic!("{error}"),
            _ => {}
        }
    }
}

/// The same seen from outside: in a text with no markup, each letter and digit is in one span.
fn check_claims(bytes: &[u8], rules: &Rules) {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b" \n+-=()?.,:;!".contains(byte);
    let Some(text) = str::from_utf8(bytes).ok().filter(|_| bytes.iter().all(is_plain)) else {
        return;
    };
    let (mut spans, mut titles) = (Vec::new(), Vec::new());
    for entry in Reader::new(bytes, rules) {
        match entry {
            Entry::Puzzle(source) => spans.extend(source.spans()),
            Entry::Title { line, .. } => titles.push(line),
            _ => {}
        }
    }
    // A title that belongs to no puzzle is an entry, and has no span.
    titles.retain(|&line| spans.iter().all(|span| span.line != line));
    // Puzzles side by side share their caption.
    spans.sort_by_key(|span| (span.line, span.columns.start));
    spans.dedup();
    for (line, text) in
        (1..).zip(text.lines()).filter(|(line, _)| !spans.is_empty() && !titles.contains(line))
    {
        for (column, _) in (1..).zip(text.bytes()).filter(|(_, byte)| byte.is_ascii_alphanumeric())
        {
            let claims =
                spans.iter().filter(|span| span.line == line && span.columns.contains(&column));
            assert_eq!(claims.count(), 1, "line {line}, column {column}");
        }
    }
}

fn solve_and_export(puzzle: &Puzzle, options: &Options) -> Result<(), cryptarith::Error> {
    for solution in puzzle.cross_check(options)?.solutions {
        assert_eq!(solution.layout().lines().count(), puzzle.layout().lines().count());
    }
    let mut text = Vec::new();
    puzzle.encode(options)?.write(&mut text).expect("memory takes any bytes");
    let formula = Formula::read(&text[..]).expect("what is exported reads back");
    let mut again = Vec::new();
    if formula.puzzle().encode(options)?.write(&mut again).is_ok() {
        assert_eq!(clauses(&again), clauses(&text), "it reads back as the same puzzle");
    }
    Ok(())
}

/// The header and the clauses of a CNF, without its comments.
fn clauses(cnf: &[u8]) -> Vec<&str> {
    let text = str::from_utf8(cnf).expect("an exported CNF is text");
    text.lines().filter(|line| !line.starts_with('c')).collect()
}

fn words(bytes: &[u8]) {
    let Ok(list) = WordList::read(bytes) else { return };
    for word in list.words() {
        // A search prints listed words, and `solve` must read them as the same letters.
        let puzzle: Puzzle =
            format!("{word} + {word} = {word}").parse().expect("a listed word is a word");
        assert_eq!(puzzle.to_string(), format!("{word} + {word} = {word}"));
        assert_eq!(puzzle.letters().count(), Pattern::of(word).distinct_letters());
    }
}

fn cnf(bytes: &[u8]) {
    if let Ok(formula) = Formula::read(bytes) {
        _ = formula.decode(ANSWER);
    }
}

fn answer(bytes: &[u8]) {
    static FORMULA: LazyLock<Formula> =
        LazyLock::new(|| Formula::read(CNF).expect("it is stored whole"));
    if let Ok(Some(solution)) = FORMULA.decode(bytes) {
        assert_eq!(solution.numbers(), "21 + 81 = 102");
    }
}
