//! Reads one sentence as a row of clauses and joints, and picks its cheapest reading.
//!
//! Words that no clause takes are harmless or not understood, and both cost more than any clause.
//! If two readings are as cheap as each other and say different things, neither is taken.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::atom::{Atom, AtomKind};
use super::harmless::{can_be_left_out, is_on_replying};
use super::matcher::{Matcher, is_bare_product, with_coefficient};
use super::meaning::{Fact, Verb};
use crate::notation::line::Style;
use crate::notation::names::takes_argument;

/// A sentence of more words and signs than this, its equations aside, is not understood.
const LONGEST: usize = 160;

/// Words that no clause takes are judged in pieces of at most this many stops.
const MOST_STOPS: usize = 16;

const HARMLESS_COST: usize = 40;
const UNKNOWN_COST: usize = 10_000;

/// What a piece of text comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::notation) enum Sense {
    /// A relation, for `one_line` to read.
    Equation,
    /// What is meant as an equation and is none. `one_line` will say why.
    Broken,
    /// Rules, conditions and questions. A joint, such as `where`, has none.
    Facts(Vec<Fact>),
    Harmless,
    /// With the reason, if it is more than that the words are not in the table.
    Unknown(Option<&'static str>),
}

impl Sense {
    pub fn facts(&self) -> &[Fact] {
        if let Sense::Facts(facts) = self { facts } else { &[] }
    }
}

pub(super) type Clauses = Vec<(Range<usize>, Sense)>;

/// One way to read a sentence, or the start of it.
#[derive(Clone, Default)]
struct Parse {
    clauses: Clauses,
    cost: usize,
}

impl Parse {
    fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.clauses.iter().flat_map(|(_, sense)| sense.facts())
    }

    fn has_harmless(&self) -> bool {
        self.clauses.iter().any(|(_, sense)| *sense == Sense::Harmless)
    }

    /// What it says that could change the answer.
    fn gist(&self) -> (Vec<&Fact>, Vec<&Range<usize>>) {
        use Verb::{About, Blanks, Hint, If, Letters, Solve};
        let matters =
            |fact: &&Fact| !matches!(fact.verb, About | Blanks | Hint | If | Letters | Solve);
        let equations = self.clauses.iter().filter(|(_, sense)| *sense == Sense::Equation);
        (
            self.facts().filter(matters).sorted().dedup().collect(),
            equations.map(|(at, _)| at).collect(),
        )
    }
}

/// Reads the atoms from `start` to the matcher's end. `dangles` says that the sentence goes on below.
pub(super) fn read(matcher: &mut Matcher, start: usize, dangles: bool) -> Clauses {
    let end = matcher.atoms.len();
    let whole = |sense| vec![(start..end, sense)];
    let stops = stops(matcher, start);
    let in_equations =
        stops.iter().filter_map(|&at| matcher.formula_at(at)).filter(|one| one.is_relation);
    if end - start > LONGEST + in_equations.map(|one| one.atoms.len() - 1).sum::<usize>() {
        return whole(Sense::Unknown(Some("is too long to be understood")));
    }
    let mut readings = cheapest(matcher, start, &stops);
    let Some(reading) = readings.pop().filter(|_| !matcher.has_overflowed) else {
        return whole(Sense::Unknown(None));
    };
    if reading.cost >= UNKNOWN_COST {
        return if is_on_replying(&matcher.atoms[start..]) {
            whole(Sense::Harmless)
        } else {
            widened(reading.clauses, matcher.atoms)
        };
    }
    let alone = || reading.clauses.iter().filter(|(at, _)| at.len() == 1);
    let count = |bracket| alone().filter(|(at, _)| matcher.atoms[at.start].is(bracket)).count();
    if count("(") != count(")") && !reading.has_harmless() {
        return whole(Sense::Unknown(Some("has a bracket that is not closed")));
    }
    if !readings.is_empty() {
        return whole(Sense::Unknown(Some("can be read in two ways")));
    }
    if let Some(why) = doubt(matcher, &reading, dangles) {
        return whole(Sense::Unknown(Some(why)));
    }
    let says_nothing =
        reading.gist().1.is_empty() && reading.facts().all(|fact| fact.verb == Verb::If);
    let has_noun = matcher.atoms[start..]
        .iter()
        .any(|atom| atom.kind == AtomKind::Word && !atom.is_in("dangling"));
    if says_nothing && has_noun && !dangles { whole(Sense::Harmless) } else { reading.clauses }
}

/// Half a sentence may not mean what it seems to, so words that are not understood spoil all that
/// stands between two equations. In a bracket, each part stands alone.
fn widened(clauses: Clauses, atoms: &[Atom]) -> Clauses {
    let mut wide = Vec::new();
    let is_equation = |clause: &(Range<usize>, Sense)| clause.1 == Sense::Equation;
    let is_joint = |clause: &&(Range<usize>, Sense)| {
        clause.0.len() == 1 && atoms[clause.0.start].is_any(&[",", ";", "."])
    };
    for run in clauses.chunk_by(|one, next| !is_equation(one) && !is_equation(next)) {
        let (joints, words) = run.split_at(run.iter().take_while(is_joint).count());
        let is_unknown = words.iter().any(|(_, sense)| matches!(sense, Sense::Unknown(_)));
        wide.extend_from_slice(joints);
        match words {
            [(first, _), .., (last, _)] if is_unknown && !atoms[first.start].is("(") => {
                wide.push((first.start..last.end, Sense::Unknown(None)));
            }
            _ => wide.extend_from_slice(words),
        }
    }
    wide
}

/// Where words that no clause takes may start and end: at punctuation, `and`, or an equation.
fn stops(matcher: &Matcher, start: usize) -> Vec<usize> {
    let mut stops = vec![start];
    let mut at = start;
    while let Some(atom) = matcher.atoms.get(at) {
        let relation = matcher.formula_at(at).filter(|formula| formula.is_relation);
        let end = relation.map_or(at + 1, |formula| formula.atoms.end);
        let is_dash = atom.is("-") && at > 0 && !matcher.atoms[at - 1].touches(atom);
        if relation.is_some() || is_dash || atom.is_any(&[",", ";", ":", "(", ")", "and", "but"]) {
            stops.extend([at, end]);
        }
        at = end;
    }
    stops.push(at);
    stops.dedup();
    stops
}

/// The cheapest readings of the whole sentence: one, or two that differ.
fn cheapest(matcher: &mut Matcher, start: usize, stops: &[usize]) -> Vec<Parse> {
    let mut ending_at = BTreeMap::from([(start, vec![Parse::default()])]);
    while let Some((at, readings)) = ending_at.pop_first() {
        if at == matcher.atoms.len() {
            return readings;
        }
        for (end, sense, cost) in steps(matcher, at, stops) {
            for reading in &readings {
                let mut longer = reading.clone();
                longer.clauses.push((at..end, sense.clone()));
                longer.cost += cost;
                let rivals = ending_at.entry(end).or_default();
                rivals.retain(|rival| rival.cost <= longer.cost);
                let is_new =
                    |rival: &Parse| rival.cost == longer.cost && rival.gist() != longer.gist();
                if rivals.len() < 2 && rivals.iter().all(is_new) {
                    rivals.push(longer);
                }
            }
        }
    }
    Vec::new()
}

/// Each thing that can start at atom `at`, with its end and cost.
fn steps(matcher: &mut Matcher, at: usize, stops: &[usize]) -> Vec<(usize, Sense, usize)> {
    let mut steps = Vec::new();
    let atoms = matcher.atoms;
    // The minus sign of a formula is no dash.
    let is_minus = atoms[at].is("-") && at > 0 && matcher.formula_at(at).is_some();
    for (kind, own_cost) in [("joint", usize::from(is_minus) * UNKNOWN_COST), ("clause", 1)] {
        for found in matcher.phrases(kind, at).iter().filter(|found| found.end > at) {
            let is_vacuous = |fact: &Fact| fact.verb == Verb::Holds && !has_unknown(&fact.text);
            let sense = match found.facts.iter().any(|fact| fact.verb == Verb::Equation) {
                true => Sense::Equation,
                false if found.facts.iter().any(is_vacuous) => continue,
                false => Sense::Facts(found.facts.clone()),
            };
            steps.push((found.end, sense, found.cost + own_cost));
        }
    }
    if stops.binary_search(&at).is_err() {
        return steps;
    }
    let later_stops = &stops[stops.partition_point(|&stop| stop <= at)..];
    for &end in later_stops.iter().take(MOST_STOPS).take_while(|&&end| end - at <= LONGEST) {
        let is_apart = |atom: Option<&Atom>| atom.is_none_or(|atom| atom.kind != AtomKind::Word);
        let before = atoms[stops[0]..at].last();
        let is_set_off = before.is_none_or(|atom| !atom.is(",") || is_in_bracket(&atoms[..at]));
        let opens_apart = is_apart(before) || atoms[at].is_any(&["[", "#"]);
        let may_be_title = opens_apart && is_apart(atoms.get(end)) && is_set_off;
        steps.push(match can_be_left_out(matcher, at..end, may_be_title) {
            true => (end, Sense::Harmless, HARMLESS_COST + end - at),
            false => (end, Sense::Unknown(None), UNKNOWN_COST + 2 * HARMLESS_COST * (end - at)),
        });
    }
    steps
}

fn is_in_bracket(before: &[Atom]) -> bool {
    let bracket = before.iter().rev().take(LONGEST).find(|atom| atom.is_any(&["(", ")"]));
    bracket.is_some_and(|atom| atom.is("("))
}

/// The words of a formula that the table has written, less its own names.
pub(in crate::notation) fn words_of(formula: &str) -> impl Iterator<Item = &str> {
    let is_sign = |one: char| "+-*×·⋅/÷:%^()[],=<>!≠≤≥√∛²³".contains(one);
    let words = formula.split(move |one: char| {
        !one.is_ascii_alphanumeric() && (one.is_whitespace() || is_sign(one))
    });
    words.filter(|word| {
        let is_function = word.contains(char::is_lowercase) && takes_argument(word);
        !is_function && !matches!(*word, "" | "or" | "not")
    })
}

fn has_unknown(formula: &str) -> bool {
    words_of(formula).any(|word| word.contains(|one: char| !one.is_numeric() && one != '\''))
}

/// Why a reading that covers every word may still not be what was meant.
fn doubt(matcher: &Matcher, reading: &Parse, dangles: bool) -> Option<&'static str> {
    let has = |verb| reading.facts().any(|fact| fact.verb == verb);
    let says = |sense: &Sense| match sense {
        Sense::Facts(facts) => facts.iter().any(|fact| !matches!(fact.verb, Verb::If | Verb::Hint)),
        other => *other == Sense::Equation,
    };
    let statements = reading.clauses.iter().filter(|(_, sense)| says(sense)).count();
    if has(Verb::Hint) && reading.has_harmless() {
        return Some("is not understood");
    }
    let opens_with_if = reading.facts().next().is_some_and(|fact| fact.verb == Verb::If);
    let sets_task = (dangles && opens_with_if)
        || has(Verb::Solve)
        || reading.facts().any(|fact| fact.verb.asks());
    // `B is odd if C is even` and `then B is odd` are no plain conditions, even in a question.
    let is_condition = |(_, sense): &(Range<usize>, Sense)| {
        let verbs = || sense.facts().iter().map(|fact| fact.verb);
        verbs().contains(&Verb::Holds) && !verbs().any(Verb::asks)
    };
    let is_joint = |(at, _): &(Range<usize>, Sense), words| {
        at.len() == 1 && matcher.atoms[at.start].is_any(words)
    };
    let depends = reading.clauses.iter().tuple_windows().any(|(one, next)| {
        (is_condition(one) && is_joint(next, &["if", "when"]))
            || (is_joint(one, &["then"]) && is_condition(next))
    });
    if depends || (has(Verb::If) && statements > 1 && !sets_task) {
        return Some("makes one thing depend on another, which is not understood");
    }
    let equations = reading.gist().1.into_iter().map(|at| &matcher.atoms[at.clone()]).collect_vec();
    let conditions = reading.facts().filter(|fact| fact.verb == Verb::Holds).collect_vec();
    let others =
        equations.iter().filter(|run| run.iter().all(|atom| atom.kind != AtomKind::Sign)).count();
    let has_loose_or = conditions.iter().any(|fact| {
        !fact.text.split(" or ").map(|alternative| words_of(alternative).next()).all_equal()
    });
    let has_and = reading.clauses.iter().any(|(at, _)| matcher.atoms[at.start].is("and"));
    if has_loose_or && has_and && conditions.len() + others > 1 {
        return Some("has both `and` and `or`, so it can be read in two ways");
    }
    let mut asked =
        reading.facts().filter(|fact| fact.verb.asks()).flat_map(|fact| words_of(&fact.text));
    let is_pair =
        |word: &str| word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let mut atoms = reading.clauses.iter().flat_map(|(at, _)| &matcher.atoms[at.clone()]);
    let pair =
        asked.find(|word| is_pair(word)).and_then(|word| atoms.find(|atom| atom.text == word));
    let is_called_number = has(Verb::Number);
    if pair.is_some_and(|atom| {
        !matcher.known.has_word(atom) && atom.style != Style::Digits && !is_called_number
    }) {
        return Some("asks for two letters side by side, which may be a number or a product");
    }
    let is_prose = reading
        .clauses
        .iter()
        .any(|(at, sense)| *sense != Sense::Equation && matcher.atoms[at.start].is_prose());
    equations.into_iter().filter(|_| is_prose).find_map(|run| doubt_of_algebra(matcher, run))
}

/// An equation in a sentence may be one of algebra, whose letters are no digits.
fn doubt_of_algebra(matcher: &Matcher, equation: &[Atom]) -> Option<&'static str> {
    if let [name, _, value] = equation
        && name.is_single()
        && !name.is_number()
        && !matcher.known.spells_with(&name.text)
        && value.symbols().len() > 1
    {
        return Some("gives a number a name, but a letter is one digit");
    }
    // Where some words have a bar to show that they are digits, one without it is a product.
    let may_be_product = |atom: &Atom| {
        let is_small = is_bare_product(atom)
            || with_coefficient(atom).is_some_and(|_| atom.has_small_letter());
        let is_unmarked =
            matcher.known.has_marked_digits && !atom.is_single() && has_unknown(&atom.text);
        atom.kind == AtomKind::Word
            && atom.style == Style::Math
            && !takes_argument(&atom.text)
            && (is_small || is_unmarked)
    };
    let is_called_number = |atom: &Atom| {
        let mut pairs = matcher.atoms.iter().tuple_windows();
        pairs.any(|(noun, word)| noun.small.starts_with("number") && word.text == atom.text)
    };
    let why = "has letters side by side that may be a product; write × or \\overline";
    equation.iter().any(|atom| may_be_product(atom) && !is_called_number(atom)).then_some(why)
}
