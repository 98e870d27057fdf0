//! Reads lines of text: equations, and the English round them.
//!
//! ```text
//! line ─ atom ─ formula ─▶ sentences ─ matcher ─▶ clauses, each with its `Sense`
//!                                         └─ phrases.txt
//! ```
//!
//! All the English that is understood is in `phrases.txt`. What is not there is left out only if
//! `harmless` says that it can be. Every atom of a line ends in exactly one clause.
//! `terms` then turns the facts of all the clauses into rules.

mod atom;
mod clauses;
mod formula;
mod harmless;
mod known;
mod matcher;
mod meaning;
mod phrasebook;
mod sentence;
mod terms;

use std::ops::Range;

pub(super) use atom::symbols_of;
use atom::{Atom, AtomKind};
use formula::{Formula, is_sum};
pub(super) use known::Known;
pub(super) use meaning::{Fact, Verb};
pub(super) use phrasebook::is_listed;
pub(super) use sentence::{Sense, words_of};
pub(super) use terms::{Condition, Terms};

use super::line::{Line, Style};
use crate::puzzle::Rules;

/// A piece of a line, and what it comes to.
pub(super) struct Clause {
    pub text: Line,
    pub sense: Sense,
}

impl Clause {
    pub fn facts(&self) -> &[Fact] {
        self.sense.facts()
    }
}

/// Whether a text is harmless from end to end, as a title is.
pub(super) fn is_harmless(clauses: &[Clause]) -> bool {
    clauses.iter().all(|clause| clause.sense == Sense::Harmless)
}

/// A line that is no row of a stack, cut into words and formulas.
#[derive(Clone, Debug)]
pub(super) struct Text {
    pub line: Line,
    atoms: Vec<Atom>,
    formulas: Vec<Formula>,
}

impl Text {
    pub fn new(line: &Line, rules: &Rules) -> Text {
        let atoms = atom::atoms(line, rules);
        Text { line: line.clone(), formulas: formula::formulas(&atoms), atoms }
    }

    fn relations(&self) -> impl Iterator<Item = &[Atom]> {
        let relations = self.formulas.iter().filter(|formula| formula.is_relation);
        relations.map(|formula| &self.atoms[formula.atoms.clone()])
    }

    /// What it has itself of a puzzle's words.
    pub fn known(&self) -> Known {
        let mut known = Known::default();
        self.learn(&mut known);
        known
    }

    /// Adds the words of its equations, and those that can be nothing but a puzzle's, as `52A4` is.
    pub fn learn(&self, known: &mut Known) {
        for formula in &self.formulas {
            let Range { start, end } = formula.atoms;
            let run = &self.atoms[start..end];
            let is_word = |at: usize| self.atoms.get(at).is_some_and(Atom::is_prose);
            // `base = 8`, and `same letter = same digit`.
            let is_english =
                run.len() == 3 && run[0].is_prose() && (run[0].is("base") || is_word(end));
            if formula.is_relation && !is_english {
                let is_times =
                    |at: usize| at > 0 && run[at].is("x") && run[at - 1].kind == AtomKind::Word;
                let is_name =
                    |at: usize| run[at].is_prose() && run[at].is_any(&["gives", "root", "not"]);
                (0..run.len())
                    .filter(|&at| !is_times(at) && !is_name(at))
                    .for_each(|at| known.learn(&run[at]));
            } else if let [atom] = run
                && self.is_surely_term(start)
            {
                known.learn(atom);
            }
        }
    }

    fn is_surely_term(&self, at: usize) -> bool {
        let atom = &self.atoms[at];
        let follows_noun = at > 0
            && self.atoms[at - 1].is_any(&["number", "numbers", "integer", "numeral", "form"]);
        let is_subject =
            self.atoms.get(at + 1).is_some_and(|next| next.is_any(&["is", "are", "be"]));
        let is_ordinal = ["st", "nd", "rd", "th", "s"]
            .iter()
            .any(|end| atom.text.trim_start_matches(char::is_numeric) == *end);
        let is_mixed = atom.has_digit() && !is_ordinal && !atom.is_number();
        !atom.is_prose()
            && !atom.is_single()
            && (is_mixed || follows_noun || is_subject || atom.style == Style::Digits)
    }

    fn ends_in_relation(&self) -> bool {
        self.formulas
            .last()
            .is_some_and(|last| last.is_relation && last.atoms.end == self.atoms.len())
    }

    /// Whether the sentence goes on below, as after `such that`.
    pub fn dangles(&self) -> bool {
        let is_dangling = |last: &Atom| last.has_small_letter() && last.is_in("dangling");
        !self.ends_in_relation() && self.atoms.last().is_some_and(is_dangling)
    }

    /// Whether it ends in a word of English or a comma, so that its sentence may be wrapped.
    pub fn is_unfinished(&self) -> bool {
        let Some(last) = self.atoms.last().filter(|_| !self.ends_in_relation()) else {
            return false;
        };
        let is_sentence = self.atoms.iter().filter(|atom| atom.is_prose()).count() > 3;
        last.is_prose() || (is_sentence && (last.text == "a" || last.is_any(&[",", "-"])))
    }

    /// Whether it is only relations, with `;`, `and`, `or` or the like between them.
    pub fn is_formal(&self) -> bool {
        self.formal().is_some()
    }

    /// Whether its first words are an equation with arithmetic in it.
    pub fn opens_with_sum(&self) -> bool {
        let first =
            self.formulas.first().filter(|first| first.is_relation && first.atoms.start == 0);
        first.is_some_and(|first| is_sum(&self.atoms[first.atoms.clone()]))
    }

    /// Whether it speaks of what stands under it, as `In the sum below` does.
    pub fn looks_forward(&self) -> bool {
        self.atoms.iter().any(|atom| atom.is_prose() && atom.is_in("forward"))
    }

    /// Whether it is only `prime(AB)` and the like.
    pub fn is_only_properties(&self) -> bool {
        self.is_formal()
            && self.atoms.iter().all(|atom| atom.kind != AtomKind::Comparison && !atom.is("gives"))
    }

    /// Whether it is a formula that LaTeX sets apart.
    pub fn is_displayed(&self) -> bool {
        self.is_formal() && self.atoms[0].style != Style::Plain
    }

    /// Whether it has English outside its relations, besides the words that join those.
    pub fn has_sentence(&self) -> bool {
        let others = self.formulas.iter().filter(|formula| !formula.is_relation);
        let mut others = others.map(|formula| &self.atoms[formula.atoms.start]);
        others.any(|atom| atom.is_prose() && !atom.is_any(&["and", "where", "or"]))
    }

    /// `Answer:` or `Reply in this format:`, after which numbers for the letters are no givens.
    pub fn announces_answer(&self) -> bool {
        let mut words = self.atoms.iter().filter(|atom| atom.kind == AtomKind::Word);
        let is_heading = words.clone().any(|word| word.is_in("announcing"))
            && words.all(|word| word.is_in("announcing") || word.is_in("round-answer"));
        is_heading || (self.line.text.ends_with(':') && harmless::is_on_replying(&self.atoms))
    }

    /// Whether it starts with `where` or `and`, and so goes on from the puzzle above.
    pub fn opens_with_joint(&self) -> bool {
        let opening = self.formulas.first().filter(|first| first.atoms.start == 0);
        let is_operand = opening.is_some_and(|first| first.atoms.end > 1);
        let first = self.atoms.iter().find(|atom| !atom.is(","));
        first.is_some_and(|first| first.is_any(&["where", "and"]) && !is_operand)
    }

    /// Whether some relation is a sum or the like, and not just a condition such as `O = 4` or `A + B < 9`.
    pub fn has_arithmetic(&self) -> bool {
        self.relations().any(is_sum)
    }

    /// The letters to which it gives numbers, if that is all that it does: `S = 9, E = 5`.
    pub fn assigned(&self) -> Option<Vec<&str>> {
        fn letter(run: &[Atom]) -> Option<&str> {
            let [letter, sign, value] = run else { return None };
            Some(letter.text.as_str())
                .filter(|_| letter.is_single() && sign.is("=") && value.is_number())
        }
        let letters: Vec<&str> = self.relations().map(letter).collect::<Option<_>>()?;
        let has_english = self.atoms.iter().any(|atom| atom.is_prose() && !atom.is("and"));
        Some(letters).filter(|all| !has_english && !all.is_empty())
    }

    /// The atoms of the relations of a formal line, with the punctuation that ends it.
    fn formal(&self) -> Option<Range<usize>> {
        self.formal_up_to(self.atoms.len())
    }

    fn relations_up_to(&self, end: usize) -> impl Iterator<Item = &Formula> {
        self.formulas.iter().filter(move |formula| formula.is_relation && formula.atoms.end <= end)
    }

    fn formal_up_to(&self, end: usize) -> Option<Range<usize>> {
        let start = usize::from(self.opens_with_joint() && !self.atoms[0].is(","));
        let mut at = start;
        let is_joint = |atom: &Atom| atom.is_any(&[";", ",", "&&", "and", "where", "or", "||"]);
        for formula in self.relations_up_to(end) {
            let between = self.atoms.get(at..formula.atoms.start)?;
            let is_base = self.atoms[formula.atoms.start].is("base") && formula.atoms.len() == 3;
            if !between.iter().all(is_joint)
                || between.is_empty() != (at == start)
                || between.len() > 2
                || is_base
            {
                return None;
            }
            at = formula.atoms.end;
        }
        let is_end = |atom: &Atom| {
            atom.is_any(&[".", "!", ";", ","]) || atom.text.chars().all(|one| one == '?')
        };
        Some(start..end).filter(|_| at > start && self.atoms[at..end].iter().all(is_end))
    }

    /// `A + B = ?` asks for a value, under a puzzle that has those letters.
    pub fn as_question(&self, above: &Known) -> Option<Clause> {
        let sense = self.question_from(0)?;
        let [left @ .., _equals, _mark] = &self.atoms[..] else { return None };
        let is_of_puzzle = |atom: &Atom| above.has_letters_of(atom) && !atom.is_prose();
        left.iter().all(is_of_puzzle).then(|| Clause { text: self.line.clone(), sense })
    }

    /// The question, if the line has the form `A + B = ?` from the atom `start` to its end.
    fn question_from(&self, start: usize) -> Option<Sense> {
        let [left @ .., equals, mark] = &self.atoms[start..] else { return None };
        let is_plain = |atom: &Atom| atom.kind != AtomKind::Comparison && !atom.text.contains('?');
        let has_letter = left.iter().any(|atom| atom.kind == AtomKind::Word && !atom.is_number());
        if !(equals.is("=") && mark.is("?") && has_letter && left.iter().all(is_plain)) {
            return None;
        }
        let chars = self.line.text.chars().take(left.last()?.at.end);
        let text = chars.skip(left[0].at.start).collect();
        Some(Sense::Facts(vec![Fact { verb: Verb::Ask, text }]))
    }
}

#[cfg(test)]
mod tests;
