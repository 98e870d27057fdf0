//! Cuts a text into equations and sentences, and those into clauses.

use std::cell::LazyCell;
use std::ops::Range;

use super::atom::{Atom, AtomKind};
use super::formula::{Formula, is_sum};
use super::matcher::Matcher;
use super::{Clause, Known, Sense, Text, harmless, sentence};
use crate::notation::line::Line;

/// The sense of what only joins or ends equations.
const JOINT: Sense = Sense::Facts(Vec::new());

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

    /// The line is one equation, but for any conditions such as `A < B` at its end. After `&&`, which
    /// is how a puzzle is written back, those are equations too.
    fn formal_clauses(&self, mut equation: Range<usize>) -> sentence::Clauses {
        let mut clauses = Vec::new();
        let relations: Vec<&Formula> = self.relations_up_to(equation.end).collect();
        let has_or = self.atoms.iter().any(|atom| atom.is_any(&["or", "||"]));
        for pair in relations.windows(2).rev() {
            let (before, condition) = (pair[0].atoms.end, pair[1].atoms.clone());
            let is_apart = self.atoms[before..condition.start]
                .iter()
                .all(|joint| joint.is_any(&[";", ",", "and", "where"]));
            if !is_apart || is_sum(&self.atoms[condition.clone()]) || has_or {
                break;
            }
            clauses.push((condition.end..equation.end, JOINT));
            clauses
                .extend([(condition.clone(), Sense::Equation), (before..condition.start, JOINT)]);
            equation.end = before;
        }
        if let [only] = relations[..]
            && !is_sum(&self.atoms[only.atoms.clone()])
        {
            clauses.push((only.atoms.end..equation.end, JOINT));
            equation.end = only.atoms.end;
        }
        clauses.extend([(equation.clone(), Sense::Equation), (0..equation.start, JOINT)]);
        clauses.reverse();
        clauses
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
