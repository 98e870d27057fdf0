//! Decides what a text is to the puzzle above: its answer, a question, a condition, or none of it.

use super::glance::Glance;
use super::item::Item;
use super::{Gatherer, Sentence};
use crate::notation::body::Notation;
use crate::notation::claim::{Claim, Standing};
use crate::notation::english::Text;
use crate::notation::line::{Line, plain};

impl Gatherer {
    pub(super) fn add_text(&mut self, line: Line) {
        let text = Text::new(&line, &self.rules);
        let above =
            self.open.as_mut().map(|open| open.known(&self.rules).clone()).unwrap_or_default();
        let glance = Glance::of(&text, &above);
        let is_unannounced =
            self.waiting.is_empty() && self.sentence == Sentence::Closed && !self.awaits_answer;
        let gives_all = is_unannounced
            && above.letters().len() > 1
            && text.assigned().is_some_and(|letters| above.is_among(&letters));
        let is_answer = (glance.is_answer && !text.announces_answer())
            || gives_all
            || (self.awaits_answer && text.assigned().is_some())
            || (glance.has_equation && self.is_written_out(std::slice::from_ref(&line)));
        let goes_on =
            self.sentence != Sentence::Closed && text.is_formal() && !line.text.ends_with('.');
        let (dangles, announces_answer) = (text.dangles(), text.announces_answer());
        if is_answer && above.has_unknowns() && (self.awaits_answer || !text.opens_with_joint()) {
            if let Some(open) = self.open.as_mut().filter(|_| gives_all) {
                let number = line.number;
                open.notes.push(format!(
                    "line {number} is left out as the answer; for givens, put `where` before it"
                ));
            }
            self.join(if glance.is_answer {
                Item::Text(text, Standing::Condition)
            } else {
                Item::Claimed(Claim::Harmless(line))
            });
        } else if self.asks_of_system(&text, &glance, &above) {
            self.refuse_system(line);
        } else if let Some(question) = text.as_question(&above) {
            self.join(Item::Claimed(Claim::of_clause(question, Standing::Condition)));
        } else if glance.has_equation && self.goes_on_with_working(&line) {
            self.join(Item::Rest(Notation::Equation, vec![line]));
        } else if glance.has_equation && self.is_condition(&text, &glance) {
            self.join(Item::Text(text, Standing::Condition));
            self.paragraph_has_puzzle = true;
        } else if glance.has_equation {
            self.add_body(Item::Text(text, Standing::Main));
        } else {
            let is_title = glance.is_harmless && !self.paragraph_has_puzzle;
            let leads_on = line.text.ends_with(':') || dangles || glance.looks_forward;
            let heads = (leads_on || is_title) && !text.opens_with_joint();
            self.wait(heads && !announces_answer, Item::Text(text, Standing::Condition));
            self.waiting.note(&glance);
            if glance.asks {
                self.open_if_whole();
            }
        }
        if let Some(open) =
            self.open.as_mut().filter(|_| glance.has_equation || self.waiting.is_empty())
        {
            open.note(&glance);
        }
        self.awaits_answer = announces_answer || (self.awaits_answer && is_answer);
        self.sentence = match (dangles, goes_on) {
            (true, _) => Sentence::Announcing,
            (false, true) => Sentence::Running,
            (false, false) => Sentence::Closed,
        };
    }

    /// Whether digits alone are the answer to the puzzle above: they follow `Answer:`, or have its shape.
    pub(super) fn is_written_out(&mut self, lines: &[Line]) -> bool {
        let is_numeric = |one: char| one.is_ascii_digit() || " \t+-=×x/÷:()|_─^√".contains(one);
        let are_numbers =
            lines.iter().all(|line| line.text.chars().all(is_numeric) && !line.text.contains(" _"));
        let Some(open) = self.open.as_mut().filter(|_| are_numbers) else { return false };
        open.known(&self.rules).has_unknowns()
            && (self.awaits_answer || open.has_shape_of(lines, &self.rules))
    }

    /// Whether a line carries on working that was wrapped just before or after a semicolon.
    fn goes_on_with_working(&self, line: &Line) -> bool {
        let is_just_below = self.paragraph_has_puzzle && self.waiting.is_empty();
        let Some(open) = self.open.as_ref().filter(|_| is_just_below) else { return false };
        let is_cut = || open.last_equation().map(|last| last.text.ends_with(';'));
        match line.text.trim_start().chars().next().map(plain) {
            Some('+' | '-') => is_cut() == Some(true),
            Some(';') => is_cut() == Some(false),
            _ => false,
        }
    }

    /// Whether a text with a relation is about the puzzle above, and is no puzzle itself.
    fn is_condition(&self, text: &Text, glance: &Glance) -> bool {
        let Some(open) = &self.open else { return false };
        let is_own_problem =
            self.waiting.has_label || glance.sets_puzzle || (glance.asks && open.has_question);
        let is_near = self.paragraph_has_puzzle || open.has_arithmetic;
        let is_in_words = !text.is_formal() && !text.opens_with_sum() && !glance.has_long_sum;
        let narrows = glance.is_covered && (!glance.has_arithmetic || is_in_words);
        text.opens_with_joint()
            || (glance.is_hint && glance.is_covered)
            || (!is_own_problem && is_near && (narrows || text.is_only_properties()))
    }
}
