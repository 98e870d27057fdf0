//! A caption that comes apart from a puzzle's text: after a headline to compose from, or in JSON.

use super::english::{Fact, Known, Sense, Terms, Text, Verb};
use super::line::Line;
use crate::error::Result;
use crate::puzzle::Rules;

/// Fills in the base and key order that `rules` leave open, and returns what it says of the key.
pub(super) fn apply(caption: &Line, rules: &mut Rules) -> Result<Option<String>> {
    let known = Known::default();
    let clauses = Text::new(caption, rules).read(&known);
    let is_allowed = |fact: &Fact| matches!(fact.verb, Verb::Words | Verb::Order | Verb::Base);
    for clause in &clauses {
        if !matches!(&clause.sense, Sense::Facts(facts) if facts.iter().all(is_allowed)) {
            let why = "this caption can give only the words of the key, its order, and the base";
            return Err(clause.text.refuse(why));
        }
    }
    let said: Vec<_> = clauses.iter().map(|clause| (&clause.text, clause.facts())).collect();
    let terms = Terms { said: &said, known: &known, has_equation: true };
    if let Some(why) = terms.fill_base(None, rules)? {
        return Err(caption.refuse(why));
    }
    Ok(terms.key_words())
}

/// Cuts a caption in brackets off one line, and applies it.
pub(crate) fn without_caption(text: &str, rules: &mut Rules) -> Result<String> {
    let line = Line::alone(text.trim_end());
    let ends_headline = |&at: &usize| {
        line.text[..at].trim_end().ends_with(|last: char| last.is_alphanumeric() || last == ')')
    };
    let start = line.text.rfind(" (").filter(|_| line.text.ends_with(')')).filter(ends_headline);
    let Some((Some(headline), Some(caption))) = start.map(|start| line.split_at(start)) else {
        return Ok(text.into());
    };
    apply(&caption, rules)?;
    Ok(headline.text)
}
