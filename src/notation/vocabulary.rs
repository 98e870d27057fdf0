//! The English that conditions and questions are written in, and whether a text looks like one.
//!
//! The reader asks here before anything is parsed, so these judge by shape alone.

use super::line::plain;
use crate::puzzle::Property;

/// What may stand between `is` and the name of a property.
pub(super) const PREDICATE_FILLERS: [&str; 8] =
    ["be", "both", "all", "also", "not", "a", "an", "perfect"];

/// What may stand between `find` and its expression.
pub(super) const QUESTION_FILLERS: [&str; 6] = ["is", "the", "possible", "value", "values", "of"];

pub(super) const LARGEST: [&str; 4] = ["largest", "greatest", "biggest", "maximum"];
pub(super) const SMALLEST: [&str; 3] = ["smallest", "least", "minimum"];

pub(super) const VERBS: [&str; 5] = ["is", "are", "must", "isn't", "aren't"];

/// A bracket after one of these is never a product, although only the first three can be called.
const FUNCTIONS: [&str; 20] = [
    "sqrt",
    "cbrt",
    "gcd",
    "abs",
    "ceil",
    "cos",
    "exp",
    "fact",
    "factorial",
    "floor",
    "int",
    "lcm",
    "ln",
    "log",
    "max",
    "min",
    "mod",
    "pow",
    "sin",
    "tan",
];

const PRONOUNS: [&str; 7] = ["this", "that", "it", "these", "here", "what", "which"];

/// `prime`, `primes`, `is_prime` or `isPrime`, in any case.
pub(super) fn property_named(word: &str) -> Option<Property> {
    let word = word.to_ascii_lowercase();
    let name = word.strip_prefix("is_").or(word.strip_prefix("is")).unwrap_or(&word);
    let name = name.strip_suffix('s').unwrap_or(name);
    Property::ALL.into_iter().find(|property| property.name() == name)
}

/// Whether a bracket after this word holds its argument.
pub(super) fn takes_argument(word: &str) -> bool {
    is_among(word, &FUNCTIONS) || property_named(word).is_some()
}

/// Whether a word may go on with a sentence, where it follows an equation.
pub(super) fn is_english(word: &str) -> bool {
    is_among(word, &["and", "where", "find", "what", "is", "are", "gives"])
}

fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|one| word.eq_ignore_ascii_case(one))
}

fn has_small_letter(text: &str) -> bool {
    text.contains(char::is_lowercase)
}

pub(super) fn has_comparison(text: &str) -> bool {
    text.contains(|symbol| matches!(plain(symbol), '=' | '<' | '>' | '≠' | '≤' | '≥'))
}

/// How much a text that has no comparison looks like a condition or a question.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    None,
    /// It is one if it follows a puzzle: `TWO is lucky`, `find A + B`.
    AfterPuzzle,
    /// It is one wherever it stands: `TWO is odd`, `prime(AB)`.
    Sure,
}

pub(super) fn likeness(text: &str) -> Likeness {
    let text = text.trim();
    if is_call(text) {
        return Likeness::Sure;
    }
    let words: Vec<&str> =
        text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect();
    // `LUCKY(TWO)` or `TWO odd`
    let is_near_miss = match words[..] {
        [word] => {
            word.starts_with(char::is_alphabetic)
                && word.ends_with(')')
                && word.split_once('(').is_some_and(|(_, rest)| !has_small_letter(rest))
        }
        [subject, name] => {
            !has_small_letter(subject) && has_small_letter(name) && property_named(name).is_some()
        }
        _ => false,
    };
    if is_near_miss || is_question(&words) {
        Likeness::AfterPuzzle
    } else {
        sentence_likeness(&words)
    }
}

/// `prime(AB)`, `not odd(A + B)` or `lucky(TWO)`, with anything after it.
fn is_call(text: &str) -> bool {
    let Some((head, rest)) = text.split_once('(') else { return false };
    let name = head.strip_prefix("not ").or(head.strip_prefix("NOT ")).unwrap_or(head).trim_start();
    let is_small = |symbol: char| symbol.is_ascii_lowercase() || symbol == '_';
    let is_unknown_call = name.len() > 2 && name.chars().all(is_small) && rest.ends_with(')');
    // `Square (easy)` is a title.
    let is_title = name.ends_with(' ') && name.starts_with(char::is_uppercase);
    is_unknown_call || (property_named(name.trim_end()).is_some() && !is_title)
}

fn sentence_likeness(words: &[&str]) -> Likeness {
    let Some(verb) =
        words.iter().skip(1).position(|word| is_among(&word.replace('’', "'"), &VERBS))
    else {
        return Likeness::None;
    };
    let (subjects, predicate) = words.split_at(verb + 1);
    let name = predicate[1..].iter().find(|word| !is_among(word, &PREDICATE_FILLERS));
    let is_known = name.is_some_and(|name| property_named(name.trim_end_matches('.')).is_some());
    let is_in_capitals = subjects
        .iter()
        .all(|word| !has_small_letter(word) || is_among(word, &["and", "both", "x"]));
    let is_pronoun = !is_in_capitals && is_among(subjects[0], &PRONOUNS);
    let is_capitalised = !is_in_capitals && subjects[0].starts_with(char::is_uppercase);
    if is_known && !is_pronoun {
        return if is_capitalised { Likeness::AfterPuzzle } else { Likeness::Sure };
    }
    if is_in_capitals && has_small_letter(predicate[0]) {
        return Likeness::AfterPuzzle;
    }
    Likeness::None
}

/// `Find the value of A + B`, but not `Find the digits` or `FIND THE DIGITS`.
fn is_question(words: &[&str]) -> bool {
    let [first, rest @ ..] = words else { return false };
    let asks =
        is_among(first, &["find"]) || (is_among(first, &["what"]) && rest.first() == Some(&"is"));
    if !asks || !has_small_letter(first) {
        return false;
    }
    let fillers = rest
        .iter()
        .take_while(|word| {
            [&QUESTION_FILLERS[..], &LARGEST, &SMALLEST].iter().any(|known| known.contains(word))
        })
        .count();
    let asked = &rest[fillers..];
    let is_prose = |word: &&str| {
        let letters = word.trim_end_matches(['.', '?', '!', ':']);
        *word != "and"
            && letters.len() > 1
            && letters.chars().all(char::is_alphabetic)
            && has_small_letter(word)
    };
    !asked.is_empty() && !asked.iter().any(is_prose)
}

/// The length in bytes of a `where` or `and` that opens a condition, with the space before it.
pub(super) fn opening_joiner(text: &str) -> Option<usize> {
    let (word, rest) = text.trim_start().split_once([' ', '\t'])?;
    if !is_among(word, &["where", "and"]) {
        return None;
    }
    // Before an operator it is a word of the puzzle.
    let starts_operand =
        |text: &str| text.starts_with(|first: char| !"+-−–*×·⋅/÷∕:%^=<>≠≤≥! \t".contains(first));
    let next = rest.trim_start();
    let opens = if let Some(after) = next.strip_prefix(['+', '-']) {
        has_small_letter(word) && !after.starts_with(' ')
    } else if let Some(after) = next.strip_prefix("x ").or(next.strip_prefix("X ")) {
        let after = after.trim_start();
        !starts_operand(after) || after.starts_with("is ") || after.starts_with("and ")
    } else {
        // `WHERE gives root ABC`
        starts_operand(next) && !next.split(' ').next().is_some_and(|one| is_among(one, &["gives"]))
    };
    if opens { Some(text.len() - rest.len()) } else { None }
}
