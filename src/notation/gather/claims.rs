//! Reads the texts of a passage that is whole, by the words of its puzzle, and claims their clauses.

use std::sync::Arc;

use super::item::Item;
use crate::notation::claim::{Claim, Passage, Standing};
use crate::notation::english::{Clause, Known, Sense, Text, Verb, is_harmless};
use crate::puzzle::Rules;

/// `passage` must know the words of the items, if any of them is a text.
pub(super) fn add(items: Vec<Item>, passage: &mut Passage, rules: &Rules) {
    let Passage { claims, known, titles, .. } = passage;
    let mut readings =
        known.as_mut().map(|known| read_texts(&items, known)).unwrap_or_default().into_iter();
    for item in items {
        match item {
            Item::Claimed(claim) => claims.push(claim),
            Item::Text(text, standing) => {
                let clauses = readings.next().unwrap_or_default();
                if is_harmless(&clauses) {
                    titles.push((text.line.first_number(), text.line.text.trim().into()));
                }
                claims.extend(claimed(
                    &text,
                    clauses,
                    standing,
                    known.get_or_insert_default(),
                    rules,
                ));
            }
            Item::Rest(notation, lines) => {
                match claims.iter_mut().rfind(|claim| matches!(claim, Claim::Body(..))) {
                    Some(Claim::Body(body, _)) => {
                        body.notation = notation;
                        body.lines.extend(lines);
                    }
                    _ => claims.extend(lines.into_iter().map(|line| Claim::Unknown(line, None))),
                }
            }
        }
    }
}

/// The clauses of each text. If a condition brings a new word, all are read again with it.
fn read_texts(items: &[Item], known: &mut Arc<Known>) -> Vec<Vec<Clause>> {
    let texts = || items.iter().filter_map(Item::text);
    let at_first = known.clone();
    let mut readings = Vec::new();
    for text in texts() {
        let clauses = text.read(known);
        for fact in clauses.iter().flat_map(Clause::facts).filter(|fact| fact.verb == Verb::Holds) {
            Arc::make_mut(known).learn_condition(&fact.text);
        }
        readings.push(clauses);
    }
    if *known == at_first { readings } else { texts().map(|text| text.read(known)).collect() }
}

fn claimed(
    text: &Text,
    clauses: Vec<Clause>,
    mut standing: Standing,
    known: &Known,
    rules: &Rules,
) -> Vec<Claim> {
    let is_in_sentence = text.has_sentence();
    // It is a list of relations, from which the conditions have been cut.
    let equations = clauses.iter().filter(|clause| clause.sense == Sense::Equation);
    let is_cut = equations.count() > 1 && text.is_formal();
    let mut follows_where = false;
    let mut claims = Vec::new();
    for mut clause in clauses {
        let typed = &clause.text.text;
        follows_where |= clause.sense != Sense::Equation && typed.to_lowercase().contains("where");
        let mut own = standing;
        if clause.sense == Sense::Equation
            && (is_in_sentence || is_cut || !text.is_formal() || standing == Standing::Condition)
        {
            let relation = Text::new(&clause.text, rules);
            let (letters, is_sum) = (relation.known(), relation.has_arithmetic());
            // A sum that has `;` in it has rows of working.
            let narrows =
                !is_sum || ((follows_where || !letters.has_words()) && !typed.contains(';'));
            let is_condition = match standing {
                // `&&` is how equations are written back, so what it joins is read as it stands.
                Standing::Condition => is_in_sentence || (narrows && !typed.contains("&&")),
                _ => (!is_sum || is_in_sentence || is_cut) && !letters.has_words(),
            };
            if is_sum && !is_cut && !letters.has_unknowns() && known.has_unknowns() {
                // `(9567 + 1085 = 10652)`
                clause.sense = Sense::Harmless;
            } else if is_condition && known.has_words() {
                own = Standing::Aside;
            }
        }
        if clause.facts().iter().any(|fact| fact.verb == Verb::Answer) {
            clause.sense = Sense::Harmless;
        }
        if clause.sense == Sense::Equation && own != Standing::Aside {
            standing = Standing::Condition;
        }
        claims.push(Claim::of_clause(clause, own));
    }
    claims
}
