//! A question above or under several equations. They are one problem, so none is answered as a puzzle.

use super::Gatherer;
use super::draft::Draft;
use super::glance::Glance;
use super::item::Item;
use crate::message::{Setting, message};
use crate::notation::claim::Claim;
use crate::notation::english::{Known, Text};
use crate::notation::line::Line;

/// More equations than this above another are a list of puzzles, which are given out as they come.
const MOST_ABOVE: usize = 16;

impl Gatherer {
    /// Records the equation in the line above a new puzzle, or that there is none.
    pub(super) fn note_equation_above(&mut self, above: Option<Line>) {
        let Some(line) = above else { return self.equations_above.clear() };
        if self.equations_above.len() > MOST_ABOVE {
            self.equations_above.pop_front();
        }
        self.equations_above.push_back(line);
    }

    /// How many of the last passages a question could yet show to be parts of the open one.
    pub fn count_in_doubt(&self) -> usize {
        let count = self.equations_above.len();
        if count > MOST_ABOVE { 0 } else { count.min(self.ready.len()) }
    }

    /// Whether a text asks what the `last` equation cannot answer without those above it.
    pub(super) fn asks_of_system(&self, text: &Text, glance: &Glance, last: &Known) -> bool {
        let is_open_sum = text.line.text.ends_with("= ?");
        let asks =
            glance.asks && (glance.is_covered || !glance.has_condition) && !glance.has_long_sum;
        if !(asks || is_open_sum) || self.waiting.has_label {
            return false;
        }
        let mut above = Known::default();
        self.equations_above.iter().for_each(|line| Text::new(line, &self.rules).learn(&mut above));
        let asked = if is_open_sum { &text.known() } else { &glance.asked };
        let is_about_last = asks || asked.shares_letter(last);
        is_about_last && (above.shares_letter(last) || asked.needs_letter_of(&above, last))
    }

    /// Whether an equation stands right under another, which has a question above it and shares a
    /// letter with it.
    pub(super) fn is_under_same_question(&mut self, item: &Item) -> bool {
        let is_adjacent = self.paragraph_has_puzzle && self.waiting.is_empty();
        let Some(open) = self.open.as_mut().filter(|open| is_adjacent && open.has_question) else {
            return false;
        };
        let mut own = Known::default();
        item.learn(&mut own, &self.rules);
        let is_second =
            open.last_equation().is_some() && own.shares_letter(open.known(&self.rules));
        item.is_equation() && (is_second || open.heads_system)
    }

    pub(super) fn refuse_further_equation(&mut self, equation: &Item) {
        let lines = equation.lines().to_vec();
        let why = "one question stands above several equations; to read them as one puzzle, use ";
        let error = lines[0].refuse(message!(why, Setting::System));
        self.join(Item::Claimed(Claim::Fault(lines, error)));
        self.open.iter_mut().for_each(|open| open.heads_system = true);
    }

    /// Takes back the equations that have not been given out, and refuses them with their question.
    pub(super) fn refuse_system(&mut self, question: Line) {
        let why = "this question follows several equations; to read them as one puzzle, use ";
        let error = question.refuse(message!(why, Setting::System));
        self.join(Item::Claimed(Claim::Fault(vec![question], error)));
        for _ in 0..self.count_in_doubt() {
            let Some(open) = &mut self.open else { break };
            let Some(above) = self.ready.pop_back_if(|above| !above.has_puzzles_side_by_side())
            else {
                break;
            };
            above.lexed.into_iter().rev().for_each(|line| self.lexed.push_front(line));
            let mut whole = Draft::default();
            above.claims.into_iter().for_each(|claim| whole.push(Item::Claimed(claim)));
            let count = open.len();
            whole.take_from(open, count);
            *open = whole;
        }
        self.equations_above.clear();
    }
}
