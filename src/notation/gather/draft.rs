//! A passage while it is being gathered, and what is known of it so far.

use std::sync::Arc;

use super::claims;
use super::glance::Glance;
use super::item::Item;
use crate::Letter;
use crate::notation::claim::{Claim, Passage};
use crate::notation::english::{Known, Text, is_harmless};
use crate::notation::line::{Line, is_symbol};
use crate::puzzle::Rules;

#[derive(Default)]
pub(super) struct Draft {
    items: Vec<Item>,
    /// The words of the first `learnt` items. Most puzzles of a large file never need them.
    known: Option<Arc<Known>>,
    learnt: usize,
    pub bytes: usize,
    /// It holds what follows an object, which takes nothing more.
    pub is_after_json: bool,
    pub has_arithmetic: bool,
    pub has_question: bool,
    pub has_condition: bool,
    /// Its question stands above several equations, and it is refused for that.
    pub heads_system: bool,
    /// It has a title or a sentence.
    pub has_own_text: bool,
    /// Its last text speaks of a sum below.
    pub looks_forward: bool,
    names_digits: bool,
    pub has_label: bool,
    /// The first clause of its text that departs from the usual rules, or is not understood.
    pub rule: Option<Line>,
    /// The line of its text that states a base; and the same, if that heads the puzzle.
    pub base: Option<usize>,
    pub base_above: Option<usize>,
    /// A line under it that may have been meant to head the next puzzle.
    pub between: Option<usize>,
    pub doubt: Option<Line>,
    pub notes: Vec<String>,
}

impl Draft {
    pub fn after_json() -> Draft {
        Draft { is_after_json: true, ..Draft::default() }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn push(&mut self, item: Item) {
        self.bytes +=
            item.lines().iter().map(|line| line.text.trim_start().len() + 1).sum::<usize>();
        self.has_arithmetic |= matches!(item, Item::Claimed(Claim::Body(..) | Claim::Json(_)));
        self.looks_forward &= !matches!(item, Item::Claimed(Claim::Body(..)));
        self.has_label |= matches!(item, Item::Claimed(Claim::Label(..)));
        self.items.push(item);
    }

    /// Records what the last text that was pushed seems to be.
    pub fn note(&mut self, glance: &Glance) {
        self.has_arithmetic |= glance.has_arithmetic;
        self.has_question |= glance.asks;
        self.has_condition |= glance.has_condition;
        self.has_own_text = true;
        self.looks_forward |= glance.looks_forward && (glance.has_equation || !self.has_arithmetic);
        self.names_digits |= glance.names_digits;
        self.rule = self.rule.take().or_else(|| glance.rule.clone());
        self.base = self.base.or(glance.base);
    }

    /// Moves the first items of `other` to the end of this one.
    pub fn take_from(&mut self, other: &mut Draft, count: usize) {
        let mut rest = Draft::default();
        let takes_all = count == other.len();
        for (index, item) in std::mem::take(&mut other.items).into_iter().enumerate() {
            if index < count { self.push(item) } else { rest.push(item) }
        }
        if takes_all {
            self.has_question |= other.has_question;
            self.names_digits |= other.names_digits;
            *other = rest;
        } else {
            (other.items, other.bytes, other.known, other.learnt) =
                (rest.items, rest.bytes, None, 0);
        }
    }

    /// How many items there are, but for any titles at the end.
    pub fn count_before_titles(&self) -> usize {
        let is_title = |item: &&Item| {
            item.text().is_some_and(|text| {
                !is_caption(&text.line) && is_harmless(&text.read(&Known::default()))
            })
        };
        self.len() - self.items.iter().rev().take_while(is_title).count()
    }

    /// The line of the first rule among the first `count` items, unless it is a caption in brackets.
    pub fn first_rule_among(&self, count: usize) -> Option<usize> {
        let number =
            self.rule.as_ref().map(|line| line.number).into_iter().chain(self.base).min()?;
        let mut lines = self.items[..count].iter().flat_map(Item::lines);
        lines.any(|line| line.number == number && !is_caption(line)).then_some(number)
    }

    pub fn first_spot(&self) -> Option<(usize, usize)> {
        self.items.iter().flat_map(Item::lines).filter_map(|line| line.spots().next()).min()
    }

    pub fn last_spot(&self) -> Option<(usize, usize)> {
        self.items.iter().flat_map(Item::lines).filter_map(Line::last_spot).max()
    }

    /// Its last item, if that is an equation.
    pub fn last_equation(&self) -> Option<&Line> {
        self.items.last().filter(|item| item.is_equation())?.lines().last()
    }

    pub fn known(&mut self, rules: &Rules) -> &Arc<Known> {
        let known = self.known.get_or_insert_default();
        self.items[self.learnt..].iter().for_each(|item| item.learn(Arc::make_mut(known), rules));
        self.learnt = self.items.len();
        known
    }

    /// Whether one of its last items has words of the same lengths as these lines have.
    pub fn has_shape_of(&self, lines: &[Line], rules: &Rules) -> bool {
        let wanted = shape(lines, rules);
        let is_letter = |one| is_symbol(one, rules) && !one.is_ascii_digit();
        let has_letter =
            |item: &&Item| item.lines().iter().any(|line| line.text.contains(is_letter));
        self.items
            .iter()
            .rev()
            .take(8)
            .filter(has_letter)
            .any(|item| shape(item.lines(), rules) == wanted)
    }

    /// Whether a body that follows is one more equation of this problem.
    pub fn is_part_of_problem(
        &mut self,
        item: &Item,
        is_near: bool,
        is_in_sentence: bool,
        rules: &Rules,
    ) -> bool {
        // `If A, B and C are digits:`, above several displayed equations.
        let is_displayed = is_near
            && (self.names_digits || self.has_question)
            && item.text().is_some_and(Text::is_displayed);
        // Conditions that stand above a puzzle are its own.
        let may_be_heading = !self.has_arithmetic || self.looks_forward;
        if matches!(item, Item::Claimed(Claim::Json(_)))
            || !(is_in_sentence || is_displayed || may_be_heading)
        {
            return false;
        }
        let mut own = Known::default();
        item.learn(&mut own, rules);
        // A whole problem such as `Is 4A a square?` heads nothing, unless the sum has its words.
        let is_whole = self.has_question && !is_near;
        let known = self.known(rules);
        let is_spelt = || item.lines().first().is_some_and(|line| known.is_spelt_in(&line.text));
        let may_be_heading = may_be_heading && (!is_whole || own.has_words_of(known) || is_spelt());
        let is_new_sum = item.text().is_none_or(Text::has_arithmetic);
        (may_be_heading && is_new_sum && own.covers(known) && known.has_unknowns())
            || ((is_in_sentence || is_displayed) && own.shares_letter(known))
    }

    /// Reads its texts. `is_followed` says that another puzzle comes after it.
    pub fn into_passage(mut self, is_followed: bool, rules: &Rules) -> Passage {
        let has_words =
            |item: &Item| matches!(item, Item::Text(..) | Item::Claimed(Claim::Facts(..)));
        if self.items.iter().any(has_words) {
            self.known(rules);
        }
        let mut passage = Passage {
            notes: self.notes,
            doubt: self.doubt,
            known: self.known,
            ..Passage::default()
        };
        claims::add(self.items, &mut passage, rules);
        if let Some(line) = self.between.filter(|_| is_followed) {
            passage.notes.push(format!(
                "line {line} is applied to this puzzle; if it heads the next, end it with a colon"
            ));
        }
        if let Some(line) = self.base_above.filter(|_| is_followed) {
            passage.notes.push(format!("the base on line {line} is applied to this puzzle only"));
        }
        passage
    }
}

fn is_caption(line: &Line) -> bool {
    line.text.trim_start().starts_with('(')
}

/// The lengths of the words.
fn shape(lines: &[Line], rules: &Rules) -> Vec<usize> {
    let parts = lines.iter().flat_map(|line| line.text.split(|sign| "+-=×*/÷)".contains(sign)));
    let length = |part: &str| {
        let symbols = Letter::split(part.trim().trim_start_matches("x "));
        symbols.filter(|one| is_symbol(one.first(), rules)).count()
    };
    parts.map(length).filter(|&length| length > 0).collect()
}
