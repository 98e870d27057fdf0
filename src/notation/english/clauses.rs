//! Cuts a text into equations and sentences, and those into clauses.

use std::cell::LazyCell;
use std::ops::Range;

use itertools::Itertools;

use super::atom::{Atom, AtomKind};
use super::formula::is_sum;
use super::matcher::Matcher;
use super::{Clause, Known, Sense, Text, harmless, sentence};
use crate::notation::line::Line;

/// The sense of what only joins or ends equations.
const JOINT: Sense = Sense::Facts(Vec::new());

fn is_or(atom: &Atom) -> bool {
    atom.is_any(&["or", "||"])
}

impl Text {
    /// What each piece of the line comes to.
    pub fn read(&self, known: &Known) -> Vec<Clause> {
        let mut ends = self.relations_up_to(self.atoms.len()).map(|formula| formula.atoms.end);
        let caption = ends.find(|&end| self.atoms.get(end).is_some_and(|next| next.is("(")));
        let formal = self.formal().or_else(|| self.formal_up_to(caption?));
        let start = formal.as_ref().map_or(0, |formal| formal.end);
        let mut clauses = formal.map(|formal| self.formal_clauses(formal)).unwrap_or_default();
        if harmless::is_choices(&self.atoms) {
            clauses = vec![(0..self.atoms.len(), Sense::Harmless)];
        } else {
            clauses.extend(self.read_sentences(start, known));
        }
        let mut unknown = clauses.iter().filter(|(_, sense)| matches!(sense, Sense::Unknown(_)));
        if start == 0 && unknown.any(|(atoms, _)| self.is_broken_equation(atoms.clone())) {
            clauses = vec![(0..self.atoms.len(), Sense::Broken)];
        }
        let glyphs = LazyCell::new(|| self.line.glyphs());
        let text = |run: &[Atom]| match run.first()?.at.start..run.last()?.at.end {
            chars if chars.len() == self.line.text.chars().count() => Some(self.line.clone()),
            chars => Line::of_glyphs(glyphs[chars].to_vec()),
        };
        let clause = |(atoms, sense): (Range<usize>, Sense)| {
            Some(Clause { text: text(&self.atoms[atoms])?, sense })
        };
        clauses.into_iter().filter_map(clause).collect()
    }

    /// The line is one equation, or several, with any conditions cut out of it.
    fn formal_clauses(&self, formal: Range<usize>) -> sentence::Clauses {
        let relations = self.relations_up_to(formal.end).map(|one| one.atoms.clone());
        // Alternatives stay together.
        let relations = relations.coalesce(|one, next| {
            let is_either = self.atoms[one.end..next.start].iter().any(is_or);
            if is_either { Ok(one.start..next.end) } else { Err((one, next)) }
        });
        let relations = relations.collect_vec();
        let are_conditions = self.conditions_among(&relations);
        let mut clauses = vec![(0..formal.start, JOINT)];
        let mut start = formal.start;
        for (pair, kinds) in relations.windows(2).zip(are_conditions.windows(2)) {
            if kinds.contains(&true) {
                clauses.push((start..pair[0].end, Sense::Equation));
                clauses.push((pair[0].end..pair[1].start, JOINT));
                start = pair[1].start;
            }
        }
        // After a condition, `A * B = ?` is a question, as it is on a line of its own.
        let last = relations.last().filter(|last| last.start == start && start > formal.start);
        if let Some(question) = last.and_then(|last| self.question_from(last.start)) {
            clauses.push((start..formal.end, question));
            return clauses;
        }
        // The punctuation after a sum may be a blank or a factorial.
        let end = match (&relations[..], are_conditions.last()) {
            ([only], _) if !is_sum(&self.atoms[only.clone()]) => only.end,
            ([.., last], Some(true)) => last.end,
            _ => formal.end,
        };
        clauses.extend([(start..end, Sense::Equation), (end..formal.end, JOINT)]);
        clauses
    }

    /// For each relation, whether it only narrows the solutions of the puzzle. `A < B` does, and
    /// `A + B = 6`, and anything after `where`. But `&&` is how a puzzle is written back, so what it
    /// joins are equations.
    fn conditions_among(&self, relations: &[Range<usize>]) -> Vec<bool> {
        // The parser refuses `X or Y and Z`, and needs the line whole to see that.
        if relations.iter().any(|one| self.is_ambiguous_beside_and(one.clone())) {
            return vec![false; relations.len()];
        }
        let first_where = self.atoms.iter().position(|atom| atom.is("where"));
        let is_apart = |before: &Range<usize>, after: &Range<usize>| {
            let (joints, after) =
                (&self.atoms[before.end..after.start], &self.atoms[after.clone()]);
            // As in `; - A = B`.
            let is_working = after[0].kind == AtomKind::Sign && is_sum(after);
            joints.iter().all(|joint| joint.is_any(&[";", ",", "and", "where"])) && !is_working
        };
        let is_long = |atom: &Atom| {
            atom.kind == AtomKind::Word && !atom.is_single() && !atom.is_number() && !is_or(atom)
        };
        let is_long_sum = |one: &Range<usize>| {
            let atoms = &self.atoms[one.clone()];
            is_sum(atoms) && atoms.iter().any(is_long)
        };
        // The second reading of `…; A * B = ?` needs it beside the equation before it.
        let asks = relations.last().is_some_and(|last| self.question_from(last.start).is_some());
        let stated = &relations[..relations.len() - usize::from(asks)];
        let first_sum = stated.iter().position(is_long_sum).unwrap_or(0);
        // Where all the words are lone letters, every sum is part of the puzzle.
        let has_long = stated.iter().any(|one| self.atoms[one.clone()].iter().any(is_long));
        let is_condition = |index: usize| {
            let own = &relations[index];
            let follows_where = first_where.is_some_and(|at| at < own.start);
            let is_equation =
                if has_long { is_long_sum(own) } else { is_sum(&self.atoms[own.clone()]) };
            index != first_sum
                && index < stated.len()
                && relations[..index].last().is_none_or(|before| is_apart(before, own))
                && relations.get(index + 1).is_none_or(|next| is_apart(own, next))
                && (follows_where || !is_equation)
        };
        (0..relations.len()).map(is_condition).collect()
    }

    /// Whether `and` stands beside alternatives that have different subjects.
    fn is_ambiguous_beside_and(&self, relation: Range<usize>) -> bool {
        let atoms = &self.atoms[relation.clone()];
        let Some(or) = atoms.iter().rposition(is_or) else { return false };
        let beside = [self.atoms[..relation.start].last(), self.atoms.get(relation.end)];
        beside.into_iter().flatten().any(|atom| atom.is("and"))
            && atoms.get(or + 1).is_none_or(|subject| subject.text != atoms[0].text)
    }

    fn read_sentences(&self, mut start: usize, known: &Known) -> sentence::Clauses {
        let mut clauses = Vec::new();
        for end in self.sentence_ends() {
            if end <= start {
                continue;
            }
            let mut matcher = Matcher::new(&self.atoms[..end], &self.formulas, known);
            let is_open = self.dangles() || self.atoms[end - 1].is_any(&[":", ","]);
            for (atoms, sense) in
                sentence::read(&mut matcher, start, end == self.atoms.len() && is_open)
            {
                // `A + B = C is true` is an equation, and words that add nothing.
                let relation = matcher.formula_at(atoms.start).filter(|_| sense == Sense::Equation);
                let middle = relation.map_or(atoms.end, |relation| relation.atoms.end);
                clauses.extend([(atoms.start..middle, sense), (middle..atoms.end, JOINT)]);
            }
            start = end;
        }
        clauses
    }

    /// `SEND + = MONEY`: the line has an operator and no English, and its fault is in no remark.
    fn is_broken_equation(&self, unknown: Range<usize>) -> bool {
        let is_bullet = |atom: &Atom| atom.is("-") && atom.at == self.atoms[0].at;
        let is_operator = |atom: &Atom| {
            matches!(atom.kind, AtomKind::Sign | AtomKind::Comparison)
                && !atom.is(":")
                && !is_bullet(atom)
        };
        let is_english = |pair: &[Atom]| {
            pair.iter().all(|atom| atom.kind == AtomKind::Word) && pair.iter().any(Atom::is_prose)
        };
        let before = self.atoms[..unknown.start].last();
        let is_remark = before.is_some_and(|atom| atom.is_any(&["(", ",", "."]))
            || self.atoms[unknown.end - 1].is(":");
        let is_hyphenated =
            !self.atoms.iter().any(|atom| is_operator(atom) && !atom.is_any(&["-", "/"]))
                && self.atoms.iter().any(Atom::is_prose);
        !is_remark
            && !is_hyphenated
            && self.atoms.iter().any(is_operator)
            && !self.atoms.windows(2).any(is_english)
    }

    /// The atom after each `.`, `?` or `!` that is in no formula or bracket, and the last.
    fn sentence_ends(&self) -> Vec<usize> {
        let mut ends = Vec::new();
        let mut depth = 0usize;
        let mut formulas = self.formulas.iter().peekable();
        for (at, pair) in self.atoms.windows(2).enumerate() {
            while formulas.next_if(|formula| formula.atoms.end <= at).is_some() {}
            let is_in_formula = formulas.peek().is_some_and(|formula| formula.atoms.contains(&at));
            depth =
                (depth + usize::from(pair[0].is("("))).saturating_sub(usize::from(pair[0].is(")")));
            let is_short_form = at > 0
                && self.atoms[at - 1].is_any(&["e.g", "i.e", "no", "p", "vol"])
                && self.atoms[at - 1].has_small_letter()
                && !pair[1].text.starts_with(char::is_uppercase);
            let is_stop = pair[0].is_any(&[".", "?", "!"]) && !pair[1].is_any(&["?", "!", ")"]);
            if is_stop && depth == 0 && !is_in_formula && !is_short_form {
                ends.push(at + 1);
            }
        }
        ends.extend(Some(self.atoms.len()).filter(|&end| end > 0));
        ends
    }
}
