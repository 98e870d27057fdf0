//! What a text seems to be, before it is known which puzzle it belongs to.

use crate::notation::english::{
    Clause, Fact, Known, Sense, Text, Verb, is_harmless, symbols_of, words_of,
};
use crate::notation::line::Line;

pub(super) struct Glance {
    /// It has relations and nothing else, or a sum in a sentence. `If T = 7, find W` has neither.
    pub has_equation: bool,
    /// It has a sum or the like, and not just `O = 4` or `prime(AB)`.
    pub has_arithmetic: bool,
    /// And words of several letters.
    pub has_long_sum: bool,
    /// The puzzle above has all its letters.
    pub is_covered: bool,
    pub is_harmless: bool,
    pub is_answer: bool,
    pub is_hint: bool,
    pub sets_puzzle: bool,
    pub asks: bool,
    /// The letters whose values it asks for.
    pub asked: Known,
    /// It speaks of a sum below, and has none of its own.
    pub looks_forward: bool,
    pub has_condition: bool,
    pub names_digits: bool,
    /// Its first clause that departs from the usual rules, or is not understood.
    pub rule: Option<Line>,
    pub base: Option<usize>,
}

impl Glance {
    pub fn of(text: &Text, above: &Known) -> Glance {
        let own = text.known();
        // Equations alone read the same under any puzzle, and a system may have thousands.
        let clauses = if text.is_formal() {
            text.read(&own)
        } else {
            let mut both = above.clone();
            text.learn(&mut both);
            text.read(&both)
        };
        let facts = || clauses.iter().flat_map(Clause::facts);
        let mut asked = Known::default();
        for word in facts().filter(|fact| fact.verb.asks()).flat_map(|fact| words_of(&fact.text)) {
            asked.learn_word(&symbols_of(word));
        }
        let has = |verb| facts().any(|fact| fact.verb == verb);
        let is_unknown = |clause: &Clause| matches!(clause.sense, Sense::Unknown(_));
        let is_broken = clauses.iter().any(|clause| clause.sense == Sense::Broken);
        let is_sum = |clause: &Clause| {
            clause.sense == Sense::Equation
                && clause.text.text.contains(['+', '-', '×', '*', 'x', '/', '÷', '^'])
        };
        let is_answer = has(Verb::Answer) && !clauses.iter().any(is_sum);
        let has_sum = text.has_arithmetic() && !is_answer;
        // An equation in a sentence that is not understood still starts a puzzle, to be refused.
        let has_relation = clauses.iter().any(|clause| clause.sense == Sense::Equation);
        let is_in_sentence = !has_sum && text.has_sentence() && !has(Verb::Solve);
        let has_equation = is_broken
            || (has_relation && !is_in_sentence)
            || (has_sum && clauses.iter().any(is_unknown));
        let is_rule = |clause: &&Clause| {
            is_unknown(clause)
                || clause.sense == Sense::Equation
                || clause.facts().iter().any(is_unusual)
        };
        Glance {
            has_equation,
            has_arithmetic: has_sum || is_broken,
            has_long_sum: (has_sum && own.has_words()) || is_broken,
            is_covered: above.covers(&own) && own.has_unknowns(),
            is_harmless: is_harmless(&clauses),
            is_answer,
            is_hint: has(Verb::Hint),
            sets_puzzle: has(Verb::Solve),
            asks: facts().any(|fact| fact.verb.asks())
                || (text.line.text.ends_with('?') && clauses.iter().any(is_unknown)),
            asked,
            has_condition: has_relation || has(Verb::Holds),
            looks_forward: text.looks_forward() && !(has_sum && own.has_words()),
            names_digits: has(Verb::Digit),
            rule: clauses.iter().find(is_rule).map(|clause| clause.text.clone()),
            base: has(Verb::Base).then_some(text.line.number),
        }
    }
}

fn is_unusual(fact: &Fact) -> bool {
    use Verb::{CaseSensitive, DoubleKey, Holds, Lead, Never, Once, Only, Shared};
    match fact.verb {
        Only => fact.text != "0,1,2,3,4,5,6,7,8,9",
        verb => matches!(verb, CaseSensitive | DoubleKey | Holds | Lead | Never | Once | Shared),
    }
}
