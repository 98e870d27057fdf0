//! Whether words that no phrase has read can be left out.
//!
//! They can if they name nothing that bears on the answer, and are either a title or talk about the
//! puzzle. Both halves are needed: a rule in another language names nothing that the lists know.

use std::ops::Range;

use super::atom::{Atom, AtomKind};
use super::matcher::{Matcher, number_word};
use crate::notation::line::{Style, is_undecoded};

const LONGEST_TITLE: usize = 10;

/// Numbers, negation, parity and `base`, in Chinese and Japanese.
const WEIGHTY_IDEOGRAPHS: &str = "零〇一二三四五六七八九十不无無没非奇偶质質素进進";

/// `may_be_title` says that the words stand apart, as a whole sentence or a bracket does.
pub(super) fn can_be_left_out(
    matcher: &mut Matcher,
    range: Range<usize>,
    may_be_title: bool,
) -> bool {
    let atoms = &matcher.atoms[range.clone()];
    let words = || atoms.iter().filter(|atom| atom.kind == AtomKind::Word);
    if words().count() > 1 && words().all(|word| matcher.known.has_word(word)) {
        // `SEND MORE MONEY`, above that puzzle.
        return may_be_title && words().count() == atoms.len();
    }
    // A caption says something of its puzzle, so `(sexagesimal)` is no title.
    let is_caption = range.start > 0 && matcher.atoms[range.start - 1].is("(") || atoms[0].is("(");
    let is_known = |word: &Atom| {
        word.text != word.small || word.is_number() || word.is_in("headings") || word.is_in("cues")
    };
    let is_premise = atoms.windows(2).any(|pair| pair[0].is("given") && pair[1].is("that"));
    if is_premise || (is_caption && words().count() == 1 && !words().all(is_known)) {
        return false;
    }
    let is_title = may_be_title && looks_like_title(atoms);
    let mut is_talk = words().any(|word| word.is_in("cues") && word.text != "i");
    let mut at = range.start;
    while at < range.end {
        let pleasantries = matcher.phrases("pleasantry", at);
        // The `#4` of `2#4` is no number of a puzzle.
        let is_joined = at > 0
            && matcher.atoms[at - 1].kind == AtomKind::Word
            && matcher.atoms[at - 1].touches(&matcher.atoms[at]);
        let end = pleasantries
            .iter()
            .map(|found| found.end)
            .filter(|&end| end <= range.end && !is_joined)
            .max();
        is_talk |= end.is_some();
        if end.is_none() && bears_on_answer(matcher, at, range.clone(), is_title) {
            return false;
        }
        at = end.unwrap_or(at + 1);
    }
    (is_title || is_talk)
        && atoms.split(|atom| atom.is_any(&[",", ";", ":", "(", ")"])).all(is_english_or_name)
}

fn looks_like_title(atoms: &[Atom]) -> bool {
    let mut words = atoms.iter().filter(|atom| atom.kind == AtomKind::Word);
    words.clone().count() <= LONGEST_TITLE
        && !words.clone().any(|word| word.is_in("verbs"))
        && !words.next().is_some_and(|word| word.is_in("asking"))
}

/// Whether a few words can be told from a rule in another language. One or two always pass,
/// since most short titles have no listed word; the list `weighty` catches the likeliest such rules.
fn is_english_or_name(atoms: &[Atom]) -> bool {
    let words: Vec<&Atom> =
        atoms.iter().filter(|atom| atom.kind == AtomKind::Word && !atom.is_number()).collect();
    let is_english = |word: &&Atom| {
        ["common", "cues", "headings", "mild", "verbs", "asking"]
            .iter()
            .any(|list| word.is_in(list))
    };
    let is_name =
        words.iter().all(|word| word.text.is_ascii() && word.text.starts_with(char::is_uppercase))
            && words.iter().any(|word| word.has_small_letter());
    words.len() <= 2 || is_name || words.iter().any(is_english)
}

fn bears_on_answer(matcher: &Matcher, at: usize, range: Range<usize>, is_title: bool) -> bool {
    let atom = &matcher.atoms[at];
    let before = matcher.atoms[range.start..at].last();
    let after = matcher.atoms[at + 1..range.end].first();
    match atom.kind {
        AtomKind::Comparison => return true,
        AtomKind::Postfix => return !atom.is("!"),
        AtomKind::Sign => return !atom.is_any(&["-", ":", "/", "//"]),
        AtomKind::Open | AtomKind::Close => return false,
        // What is left of a damaged word, as in `F@RTY` or `9#`.
        AtomKind::Punctuation => {
            let is_term = |word: &Atom| word.kind == AtomKind::Word && !word.is_prose();
            let follows_term =
                matcher.atoms[..at].last().is_some_and(|word| is_term(word) && word.touches(atom));
            let precedes_term = matcher
                .atoms
                .get(at + 1)
                .is_some_and(|word| is_term(word) && !word.is_number() && atom.touches(word));
            let is_stop = atom.text.chars().all(|symbol| ".,;!?'…".contains(symbol));
            return (!is_stop && (follows_term || precedes_term))
                || atom.text.contains(is_undecoded);
        }
        AtomKind::Word => {}
    }
    let is_subject = after.is_some_and(|next| next.is_in("verbs"));
    if atom.is_number() {
        let is_year = atom.text.parse().is_ok_and(|year: u32| (1500..2100).contains(&year));
        let is_name =
            |word: &Atom| word.text.len() > 2 && word.text.starts_with(char::is_uppercase);
        let is_dated = before.is_some_and(is_name) || after.is_some_and(is_name);
        let is_footnote = before.is_some_and(|open| open.is("[")) && atom.text.len() <= 3;
        return is_subject || !(is_year || is_footnote || (is_title && is_dated));
    }
    let names_base = ["simal", "cimal", "enary"].iter().any(|ending| atom.small.ends_with(ending));
    if names_base || atom.style != Style::Plain || atom.text.contains(['?', '□']) {
        return true;
    }
    if atom.text.ends_with('.') {
        // An initial.
        return false;
    }
    if atom.is_single() && atom.text.is_ascii() {
        // `I am stuck`, `A classic` and `a friend` name no letter.
        let opens_phrase =
            after.is_some_and(|next| next.is_prose() && !next.is_any(&["is", "equals"]));
        let is_english =
            atom.text == "a" || atom.is("i") || (before.is_none() && atom.is("a") && !is_subject);
        let is_named = is_title && before.is_some_and(|word| word.is_in("headings"));
        return !(is_named || (is_english && opens_phrase));
    }
    let is_common = atom.is_in("common") || atom.is_in("headings") || atom.is_in("cues");
    let may_be_term = !atom.is_prose() || (matcher.known.is_in_small_letters() && !is_common);
    let is_made_of_letters = !atom.is_prose() && !is_common && matcher.known.has_letters_of(atom);
    if (may_be_term && matcher.known.has_word(atom)) || is_made_of_letters {
        return true;
    }
    let is_ideographic = atom.text.contains(|one| ('\u{2E80}'..='\u{D7FF}').contains(&one));
    if is_ideographic {
        return atom.text.chars().count() > 4
            || atom.text.contains(|one| WEIGHTY_IDEOGRAPHS.contains(one));
    }
    // `Two old sums` and `a sum from school`, but not `the sum is` or `sum of`.
    let is_counting =
        is_title && before.is_none_or(|word| word.kind != AtomKind::Word) && after.is_some();
    let is_mild = atom.is_in("mild")
        && !is_subject
        && match number_word(atom).is_some() {
            true => is_counting,
            false => is_title || before.is_some_and(|word| word.is_any(&["a", "this", "these"])),
        };
    (atom.has_digit() && !is_title)
        || (!is_mild && (atom.is_in("weighty") || atom.is_in("suspect")))
}

/// `Reply with pairs in brackets, for example [A=1, B=2]`. Its example may name anything.
pub(super) fn is_on_replying(atoms: &[Atom]) -> bool {
    let example = atoms.iter().position(|atom| atom.is_in("examples")).unwrap_or(atoms.len());
    let (request, example) = atoms.split_at(example);
    let names_nothing = request.iter().skip(1).all(|atom| {
        atom.is_prose() || atom.kind != AtomKind::Word || atom.is_any(&["a", "□", "json"])
    });
    let is_weighty = |atom: &Atom| {
        (atom.is_in("weighty") && !atom.is("double"))
            || atom.is_any(&["if", "such", "where", "not", "no", "+", "×", "*"])
    };
    atoms.iter().take(4).any(|atom| atom.is_in("replying"))
        && atoms.iter().any(|atom| atom.is_in("formats"))
        && names_nothing
        && !request.iter().chain(example).any(is_weighty)
}

/// `(A) 7 (B) 8 (C) 9`, the choices of a test.
pub(super) fn is_choices(atoms: &[Atom]) -> bool {
    let opens_choice =
        |pair: &[Atom], letter: &str| pair[0].is(letter) && pair[1].is_any(&[")", "."]);
    let has = |letter| atoms.windows(2).any(|pair| opens_choice(pair, letter));
    let is_part = |atom: &Atom| match atom.kind {
        AtomKind::Word => atom.is_number() || atom.is_any(&["a", "b", "c", "d", "e"]),
        kind => kind != AtomKind::Comparison,
    };
    ["a", "b", "c"].into_iter().all(has) && atoms.iter().all(is_part)
}
