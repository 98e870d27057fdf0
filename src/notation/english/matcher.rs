//! Matches the phrases of the table against a sentence, in every way that they fit.
//!
//! Each kind of phrase is tried once at each place, and its matches are kept (a packrat parser).

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::atom::{Atom, AtomKind};
use super::formula::Formula;
use super::known::Known;
use super::meaning::{self, Captures, Match};
use super::phrasebook::{ANY_WORD, Pattern, WORDINGS, filter_of, matches_word};
use crate::notation::line::Style;
use crate::notation::names::takes_argument;

/// The cost of reading a word against its looks, as `IS` for English or `two` for `TWO`.
const UNLIKELY: usize = 3;

/// A sentence in which one phrase can be read in more ways than this is not understood.
const MOST_MATCHES: usize = 200;

/// Nor is one in which a wording tries more phrases than this at one place.
const MOST_STEPS: usize = 4 * MOST_MATCHES;

const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";

/// The kinds of phrase that `built_in` knows.
#[cfg(test)]
pub(super) const BUILT_IN: &str = "formula expression added word long-word relation letter number \
    number-word only-word only-letter all-letters end key-words order written-out";

/// A wording while it is being matched at one place.
struct Attempt<'a> {
    meaning: &'static str,
    /// The phrases on the way to where it has got.
    captures: Captures,
    /// How many phrases it has taken, on all its ways.
    steps: usize,
    found: &'a mut Vec<Match>,
}

/// What is left of a pattern: the rest of a row, and then of each row that it is a choice in.
#[derive(Clone, Copy)]
struct Rest<'a> {
    row: &'static [Pattern],
    outer: Option<&'a Rest<'a>>,
}

pub(super) struct Matcher<'a> {
    /// Up to the end of the sentence.
    pub atoms: &'a [Atom],
    pub known: &'a Known,
    formulas: &'a [Formula],
    matches: FxHashMap<(&'static str, usize), Rc<[Rc<Match>]>>,
    pub has_overflowed: bool,
}

impl<'a> Matcher<'a> {
    pub fn new(atoms: &'a [Atom], formulas: &'a [Formula], known: &'a Known) -> Self {
        Matcher { atoms, known, formulas, matches: FxHashMap::default(), has_overflowed: false }
    }

    /// The phrases of a kind that start at atom `start`.
    pub fn phrases(&mut self, kind: &'static str, start: usize) -> Rc<[Rc<Match>]> {
        if let Some(matches) = self.matches.get(&(kind, start)) {
            return matches.clone();
        }
        let wordings = WORDINGS.get(kind).map_or(&[][..], Vec::as_slice);
        let mut all =
            Vec::from_iter(wordings.is_empty().then(|| self.built_in(kind, start)).flatten());
        // A hyphen may be passed over, so it does not show what the first word is.
        let atom = self.atoms.get(start).filter(|atom| !atom.is("-"));
        let word = atom.map_or(ANY_WORD, |atom| filter_of(&atom.small));
        for wording in wordings.iter().filter(|wording| wording.first_words & word != 0) {
            let mut attempt = Attempt {
                meaning: wording.meaning,
                captures: Vec::new(),
                steps: 0,
                found: &mut all,
            };
            let whole = Rest { row: std::slice::from_ref(&wording.pattern), outer: None };
            self.follow(whole, start, 0, &mut attempt);
            if attempt.steps > MOST_STEPS || all.len() > MOST_MATCHES {
                self.has_overflowed = true;
                all.clear();
            }
        }
        let all = all.into_iter().map(Rc::new).collect();
        self.matches.entry((kind, start)).or_insert(all).clone()
    }

    /// Matches the rest of a pattern from atom `at`, in every way. `cost` is that of the way so far.
    fn follow(&mut self, rest: Rest, at: usize, cost: usize, attempt: &mut Attempt) {
        let Some((first, row)) = rest.row.split_first() else {
            if let Some(&outer) = rest.outer {
                self.follow(outer, at, cost, attempt);
            } else if let Some(found) = meaning::apply(attempt.meaning, &attempt.captures, at, cost)
            {
                keep_cheapest(attempt.found, found);
            }
            return;
        };
        let rest = Rest { row, ..rest };
        match first {
            Pattern::Word(words) => {
                let at = self.after_hyphen(at);
                if let Some(atom) = self.atoms.get(at)
                    && words.iter().any(|word| matches_word(word, &atom.small))
                    && let Some(more) = cost_as_english(atom, at == 0)
                {
                    self.follow(rest, at + 1, cost + more, attempt);
                }
            }
            Pattern::Phrase { kind, name } => {
                for found in self.phrases(kind, self.after_hyphen(at)).iter() {
                    attempt.steps += 1;
                    if attempt.steps > MOST_STEPS {
                        return;
                    }
                    attempt.captures.push((name, found.clone()));
                    self.follow(rest, found.end, cost + found.cost, attempt);
                    attempt.captures.pop();
                }
            }
            Pattern::Choice(rows) => {
                for row in rows {
                    self.follow(Rest { row, outer: Some(&rest) }, at, cost, attempt);
                }
            }
        }
    }

    /// The hyphen of `two-digit` counts as a space.
    fn after_hyphen(&self, at: usize) -> usize {
        let Some([before, hyphen, after]) = self.atoms.get(at.wrapping_sub(1)..at + 2) else {
            return at;
        };
        let is_inside = hyphen.is("-") && before.touches(hyphen) && hyphen.touches(after);
        at + usize::from(is_inside && (before.is_prose() || after.is_prose()))
    }

    pub fn formula_at(&self, start: usize) -> Option<&'a Formula> {
        let index =
            self.formulas.binary_search_by_key(&start, |formula| formula.atoms.start).ok()?;
        Some(&self.formulas[index]).filter(|formula| formula.atoms.end <= self.atoms.len())
    }

    fn built_in(&self, kind: &str, start: usize) -> Option<Match> {
        let found = |length: usize, values: &[String], cost: usize| {
            Some(Match { end: start + length, values: values.to_vec(), facts: Vec::new(), cost })
        };
        match kind {
            "only-word" => return found(0, &[self.known.only_word()?.into()], 1),
            "only-letter" => return found(0, &[self.known.only_letter()?.into()], 1),
            "all-letters" => return found(0, self.known.all_letters()?, 1),
            "end" => return found(0, &[], 1).filter(|_| start == self.atoms.len()),
            _ => {}
        }
        let atom = self.atoms.get(start)?;
        let formula =
            || self.formula_at(start).map(|one| (&self.atoms[one.atoms.clone()], one.is_relation));
        match kind {
            "number" if atom.is_number() => found(1, std::slice::from_ref(&atom.text), 0),
            "number" | "number-word" if atom.has_small_letter() => {
                found(1, &[number_word(atom)?.to_string()], 0)
            }
            "letter" if atom.is_single() && !atom.is_number() => {
                found(1, std::slice::from_ref(&atom.text), self.cost_as_term(start)?)
            }
            "relation" => {
                let (run, _) = formula().filter(|&(_, is_relation)| is_relation)?;
                // `base = 8` and `letter = digit` are English if they can be.
                let cost = UNLIKELY * run.iter().filter(|atom| atom.is_prose()).count().min(2);
                found(run.len(), &[written(run, |atom| atom.text.clone())], cost)
            }
            "formula" | "expression" | "added" | "word" | "long-word" => {
                let (run, _) = formula().filter(|&(_, is_relation)| !is_relation)?;
                let fits = match kind {
                    "expression" => run.len() > 1,
                    "added" => {
                        run.len() > 1
                            && run.iter().all(|one| one.kind != AtomKind::Sign || one.is("+"))
                    }
                    "word" => run.len() == 1,
                    "long-word" => run.len() == 1 && atom.symbols().len() > 2,
                    _ => true,
                };
                let words =
                    (start..start + run.len()).filter(|&at| self.atoms[at].kind == AtomKind::Word);
                let cost = words.map(|at| self.cost_as_term(at)).sum::<Option<usize>>()?;
                found(run.len(), &[self.expression(run)], cost).filter(|_| fits)
            }
            "key-words" => {
                let next =
                    self.atoms.get(start + 1).filter(|next| next.is_any(&["word", "words"]))?;
                let is_count = atom.is_number() || number_word(atom).is_some();
                found(2, &[format!("{} {}", atom.text, next.text)], 0).filter(|_| is_count)
            }
            "order" => {
                let run = key_order(&self.atoms[start..], self.atoms[..start].last())?;
                found(run.len(), &[run.iter().map(|atom| atom.text.as_str()).collect()], 0)
            }
            "written-out" => {
                let rest = &self.atoms[start..];
                let is_part = |atom: &Atom| !atom.is_prose() || atom.is_any(&["and", "or", "i.e"]);
                let mut words = rest.iter().filter(|one| one.kind == AtomKind::Word);
                let is_choice = rest.len() < 4
                    && rest.iter().any(Atom::is_single)
                    && words.all(|one| one.is_any(&["a", "b", "c", "d", "e"]));
                let is_answer =
                    rest.iter().all(is_part) && (rest.iter().any(Atom::has_digit) || is_choice);
                found(rest.len(), &[], 0).filter(|_| is_answer && is_written_out(rest))
            }
            _ => None,
        }
    }

    /// `None` if the word cannot be one of the puzzle's.
    fn cost_as_term(&self, at: usize) -> Option<usize> {
        let atom = &self.atoms[at];
        let is_small = self.known.is_in_small_letters();
        let follows_capitals = at > 0 && {
            let before = &self.atoms[at - 1];
            before.style == Style::Plain
                && before.text.len() > 1
                && before.text.chars().all(char::is_uppercase)
        };
        let is_function = self.atoms.get(at + 1).is_some_and(|next| next.is("("));
        Some(match atom.style {
            _ if atom.text.chars().all(|symbol| symbol == '?') => return None,
            _ if is_function && takes_argument(&atom.text) => 0,
            // In a formula, `ab` is a product unless it has been called a number.
            Style::Math if is_bare_product(atom) && !self.known.has_word(atom) => return None,
            Style::Math | Style::Digits => 0,
            _ if atom.text == "a" && is_small => 1,
            _ if atom.text == "a" => UNLIKELY,
            _ if atom.is_single() || atom.has_digit() => 0,
            _ if self.known.has_word(atom) => UNLIKELY * usize::from(atom.is_prose() && !is_small),
            _ if atom.is_prose() || follows_capitals => return None,
            _ => UNLIKELY - 1,
        })
    }

    /// In `100A + 10B + C` the numbers are factors, unless the puzzle has such words.
    fn expression(&self, run: &[Atom]) -> String {
        let is_wrapped = run.len() > 2
            && run[0].kind == AtomKind::Open
            && run.iter().position(|atom| atom.kind == AtomKind::Close) == Some(run.len() - 1);
        let run = if is_wrapped { &run[1..run.len() - 1] } else { run };
        written(run, |atom| match with_coefficient(atom) {
            Some((number, letter)) if run.len() > 1 && !self.known.has_word(atom) => {
                format!("({number} * {letter})")
            }
            _ => atom.text.clone(),
        })
    }
}

/// Of two matches that say the same, only the cheaper is kept.
fn keep_cheapest(all: &mut Vec<Match>, mut found: Match) {
    for fact in std::mem::take(&mut found.facts) {
        if !found.facts.contains(&fact) {
            found.facts.push(fact);
        }
    }
    let is_same = |other: &&mut Match| {
        (other.end, &other.values, &other.facts) == (found.end, &found.values, &found.facts)
    };
    match all.iter_mut().find(is_same) {
        Some(same) => same.cost = same.cost.min(found.cost),
        None => all.push(found),
    }
}

pub(super) fn number_word(atom: &Atom) -> Option<usize> {
    NUMBER_WORDS.split(' ').position(|word| atom.is(word))
}

fn cost_as_english(atom: &Atom, is_first: bool) -> Option<usize> {
    let is_capital = !atom.has_small_letter() && atom.text != atom.small;
    match atom.style {
        Style::Math | Style::Digits if atom.is_single() && !atom.is_number() => None,
        _ if is_capital && is_first && atom.is_single() => Some(1),
        _ => Some(UNLIKELY * usize::from(is_capital)),
    }
}

/// The atoms, with a space wherever they had any.
fn written(run: &[Atom], text: impl Fn(&Atom) -> String) -> String {
    let gaps =
        run.iter().tuple_windows().map(|(left, right)| if left.touches(right) { "" } else { " " });
    run.iter().zip(gaps.chain([""])).map(|(atom, gap)| text(atom) + gap).collect()
}

/// `ab` or `abc`, which in algebra are products.
pub(super) fn is_bare_product(atom: &Atom) -> bool {
    atom.text.len() > 1 && atom.text.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// `10B`, which in algebra is 10 times B.
pub(super) fn with_coefficient(atom: &Atom) -> Option<(&str, &str)> {
    let (number, letter) = atom.text.split_at(atom.text.find(|one: char| !one.is_ascii_digit())?);
    let is_letter = letter.len() == 1 && letter.starts_with(char::is_alphabetic);
    Some((number, letter))
        .filter(|_| is_letter && !number.is_empty() && atom.style != Style::Digits)
}

/// What was meant as an order of digits, such as `1-0` or `2061795483`, even if it is mistyped.
fn key_order<'a>(rest: &'a [Atom], before: Option<&Atom>) -> Option<&'a [Atom]> {
    let before = before
        .filter(|atom| atom.is_any(&["(", ",", ";", ".", ":", "word", "words", "key", "order"]))?;
    if let [first, dash, last, ..] = rest
        && dash.is("-")
    {
        let is_range = first.is_single() && last.is_single() && (first.is("0") || last.is("0"));
        return Some(&rest[..3]).filter(|_| is_range);
    }
    // A year is too short. Of the first ten symbols, one may be a slip.
    let run = &rest[..rest.iter().take_while(|atom| atom.has_digit()).count()];
    let text: String = run.iter().map(|atom| atom.text.as_str()).collect();
    let digits = text.matches(char::is_numeric).count();
    let is_mostly_digits = digits >= 6 && digits + 1 >= text.len().min(10);
    let is_order = !before.is("(") && text.parse::<crate::KeyOrder>().is_ok();
    let is_closed = rest.get(run.len()).is_some_and(|atom| atom.is_any(&[")", ",", ";", "."]));
    Some(run).filter(|_| is_closed && (is_mostly_digits || is_order))
}

/// Whether it only gives numbers, as `S = 9, E = 5` and `21 + 81 = 102` do. `A > 5` is a condition.
fn is_written_out(atoms: &[Atom]) -> bool {
    atoms.iter().all(|atom| atom.kind != AtomKind::Comparison || atom.is_any(&["=", "==", ">"]))
        && !atoms
            .iter()
            .tuple_windows()
            .any(|(word, sign)| word.kind == AtomKind::Word && sign.is(">"))
}
