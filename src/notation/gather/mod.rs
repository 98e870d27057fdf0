//! Gathers blocks into passages: which text belongs to which puzzle.
//!
//! A stack, an object or an equation opens a passage. Other text waits until it is known where it
//! belongs: with the puzzle in its paragraph; else with the one above, unless it heads what follows,
//! as a label, a title or a line that ends in a colon does. No text is left without a passage.

mod claims;
mod draft;
mod glance;
mod item;
mod system;
mod text;

use std::collections::VecDeque;
use std::sync::Arc;

use draft::Draft;
use item::Item;

use super::blocks::Block;
use super::body::Body;
use super::claim::{Claim, Passage, Standing};
use super::english::Text;
use super::line::Line;
use crate::puzzle::Rules;

const AFTER_JSON: &str = "a JSON puzzle takes no caption or condition after it; put that in the \
    object, or if this line is for the next puzzle, end it with a colon";

/// Whether a sentence is open, so that the equations that follow are all part of it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Sentence {
    #[default]
    Closed,
    /// The last text ended in a word such as `that`.
    Announcing,
    /// And equations have followed.
    Running,
}

#[derive(Default)]
pub(super) struct Gatherer {
    rules: Arc<Rules>,
    /// The last puzzle, to which more may yet be added. After an object it is there, but empty.
    open: Option<Draft>,
    /// What has come since, and has no passage yet.
    waiting: Draft,
    /// How many of the waiting items come before the first heading. `None` if there is no heading.
    above_heading: Option<usize>,
    paragraph_has_puzzle: bool,
    /// A paragraph has ended since the first of the waiting items.
    is_heading_apart: bool,
    sentence: Sentence,
    /// The last text was `Answer:`, or a request for a format.
    awaits_answer: bool,
    /// A rule that headed an earlier puzzle, and whether it reaches beyond that paragraph.
    heading_rule: Option<(Line, bool)>,
    /// The equations in the lines just above the open puzzle, each of which ended a passage.
    equations_above: VecDeque<Line>,
    /// The lines that the lexer has given, and no passage has yet.
    lexed: VecDeque<Line>,
    pub ready: VecDeque<Passage>,
}

impl Gatherer {
    pub fn new(rules: Arc<Rules>) -> Gatherer {
        Gatherer { rules, ..Gatherer::default() }
    }

    pub fn record(&mut self, lexed: &Line) {
        if !lexed.text.trim_start().is_empty() {
            self.lexed.push_back(lexed.clone());
        }
    }

    pub fn has_open_puzzle(&self) -> bool {
        self.open.as_ref().is_some_and(|open| !open.is_after_json)
    }

    /// The size of the text that is held.
    pub fn bytes(&self) -> usize {
        self.waiting.bytes + self.open.as_ref().map_or(0, |open| open.bytes)
    }

    /// A line that is known to be one equation and no condition, as most lines of a large file are.
    pub fn add_plain_sum(&mut self, line: Line) {
        if self.sentence != Sentence::Closed || self.awaits_answer {
            return self.add(Block::Text(line));
        }
        self.add_body(Item::Claimed(Claim::Body(Body::equation(line), Standing::Main)));
    }

    pub fn add(&mut self, block: Block) {
        match block {
            Block::Text(line) => self.add_text(line),
            Block::Beside(line) => {
                self.join(Item::Text(Text::new(&line, &self.rules), Standing::Beside))
            }
            Block::Aside(line) => {
                self.join(Item::Text(Text::new(&line, &self.rules), Standing::Condition))
            }
            Block::Rest(notation, lines) => self.join(Item::Rest(notation, lines)),
            Block::Claimed(claim) => self.add_claim(claim),
            Block::Note(note) => self.open.iter_mut().for_each(|open| open.notes.push(note.into())),
            Block::ParagraphEnd => self.end_paragraph(),
        }
    }

    fn add_claim(&mut self, claim: Claim) {
        match claim {
            Claim::Body(body, _) if self.is_written_out(&body.lines) => {
                for line in body.lines {
                    self.join(Item::Claimed(Claim::Harmless(line)));
                }
                self.awaits_answer = false;
            }
            Claim::Body(_, Standing::Beside) | Claim::Facts(..) | Claim::Unknown(..) => {
                self.join(Item::Claimed(claim))
            }
            Claim::Body(..) => self.add_body(Item::Claimed(claim)),
            // Markup inside the sentences of a puzzle must stop that puzzle.
            Claim::Fault(ref lines, _)
                if self.paragraph_has_puzzle && !lines[0].text.contains(['=', '&']) =>
            {
                self.join(Item::Claimed(claim));
            }
            Claim::Fault(..) => self.add_body(Item::Claimed(claim)),
            Claim::Json(_) => {
                self.add_body(Item::Claimed(claim));
                // A program that sends one object must get its answer before it sends another.
                if !self.rules.system {
                    // An object that is not closed ends only when the next has been lexed.
                    self.close_before(self.line_after_open(), false);
                    self.open = Some(Draft::after_json());
                    self.note_equation_above(None);
                }
            }
            Claim::Margin(_) | Claim::Harmless(_)
                if self.waiting.is_empty() && self.has_open_puzzle() =>
            {
                self.join(Item::Claimed(claim));
            }
            _ => self.wait(matches!(claim, Claim::Label(..)), Item::Claimed(claim)),
        }
    }

    fn wait(&mut self, heads: bool, item: Item) {
        if heads {
            self.above_heading.get_or_insert(self.waiting.len());
        }
        self.waiting.push(item);
    }

    /// Adds an item to the open puzzle, with all that waits.
    fn join(&mut self, item: Item) {
        self.waiting.push(item);
        self.give_to_open(self.waiting.len());
    }

    fn give_to_open(&mut self, count: usize) {
        let Some(open) = &mut self.open else { return };
        if count > 0 {
            open.take_from(&mut self.waiting, count);
            self.above_heading = Some(0).filter(|_| !self.waiting.is_empty());
            self.is_heading_apart = false;
        }
    }

    fn add_body(&mut self, item: Item) {
        let follows_joint = self.waiting.is_empty() || self.above_heading.is_none();
        let is_in_sentence = self.sentence != Sentence::Closed && follows_joint;
        let is_near = self.paragraph_has_puzzle;
        let open = self.open.as_mut().filter(|open| !open.is_after_json);
        let is_system = open.is_some_and(|open| {
            let may_join =
                follows_joint || ((is_near || open.has_question) && !open.has_arithmetic);
            self.rules.system
                || (may_join
                    && open.is_part_of_problem(&item, is_near, is_in_sentence, &self.rules))
        });
        if is_system {
            self.join(item);
        } else if self.is_under_same_question(&item) {
            self.refuse_further_equation(&item);
        } else {
            if is_near {
                let count =
                    self.above_heading.unwrap_or_else(|| self.waiting.count_before_titles());
                self.give_ambiguous_to_open(count);
            }
            let above = self.open.as_ref().filter(|_| is_near && self.waiting.is_empty());
            let above = above.and_then(Draft::last_equation).cloned();
            self.start(Some(item));
            self.note_equation_above(above);
        }
        self.paragraph_has_puzzle = true;
        self.awaits_answer = false;
        if self.sentence == Sentence::Announcing {
            self.sentence = Sentence::Running;
        }
    }

    /// Text between two puzzles goes to the upper one, which its writer may not have meant.
    fn give_ambiguous_to_open(&mut self, count: usize) {
        if let Some(open) = &mut self.open {
            open.between = open.between.or(self.waiting.first_rule_among(count));
        }
        self.give_to_open(count);
    }

    /// Opens a passage with all that waits, and `item`.
    fn start(&mut self, item: Option<Item>) {
        let mut draft = std::mem::take(&mut self.waiting);
        let is_bare = item.as_ref().is_some_and(Item::is_bare);
        let reaching = self.heading_rule.take().filter(|(_, is_apart)| {
            is_bare && !draft.has_own_text && (*is_apart || self.paragraph_has_puzzle)
        });
        draft.doubt = reaching.as_ref().map(|(line, _)| line.clone());
        let own = draft.rule.take().filter(|_| is_bare && !draft.has_label);
        self.heading_rule = reaching.or(own.map(|line| (line, self.is_heading_apart)));
        draft.looks_forward &= item.is_none();
        draft.base_above = draft.base.filter(|_| item.is_some());
        item.into_iter().for_each(|item| draft.push(item));
        (self.above_heading, self.is_heading_apart) = (None, false);
        self.close(draft.first_spot());
        self.open = Some(draft);
    }

    /// Conditions are a puzzle by themselves if they are about other words, or ask a second question.
    fn open_if_whole(&mut self) {
        let own = self.waiting.known(&self.rules).clone();
        let is_whole = match &mut self.open {
            _ if !own.has_words() || self.rules.system => false,
            Some(open) if open.is_after_json => {
                self.waiting.has_condition && self.waiting.has_question
            }
            Some(open) if self.waiting.has_question && open.has_question => {
                !open.known(&self.rules).covers(&own) || self.waiting.has_condition
            }
            Some(open) => {
                let is_new = !open.has_arithmetic
                    || (self.waiting.has_question && !open.known(&self.rules).covers(&own));
                self.waiting.has_condition && !self.paragraph_has_puzzle && is_new
            }
            None => self.waiting.has_condition,
        };
        if is_whole {
            self.start(None);
            self.note_equation_above(None);
            self.paragraph_has_puzzle = true;
        }
    }

    fn end_paragraph(&mut self) {
        if !self.waiting.is_empty() {
            if self.sentence != Sentence::Announcing {
                self.open_if_whole();
            }
            let count = self.above_heading.unwrap_or(self.waiting.len());
            if self.paragraph_has_puzzle {
                self.give_to_open(count)
            } else {
                self.give_ambiguous_to_open(count)
            }
            self.is_heading_apart = !self.waiting.is_empty();
        }
        self.paragraph_has_puzzle = false;
        if self.sentence == Sentence::Running {
            self.sentence = Sentence::Closed;
        }
    }

    pub fn finish(&mut self) {
        self.end_paragraph();
        self.open.get_or_insert_default();
        self.give_to_open(self.waiting.len());
        self.close(None);
    }

    /// Makes the open passage ready, unless the text that could not be read may be part of it.
    pub fn give_up(&mut self, keeps_open: bool) -> Option<usize> {
        let first_line = self.open.as_ref().filter(|_| !keeps_open).and_then(Draft::first_spot);
        if keeps_open && self.waiting.is_empty() {
            self.close(self.line_after_open());
        }
        first_line.or(self.waiting.first_spot()).map(|(line, _)| line)
    }

    /// Makes the open passage ready. The next one starts at `next`, if there is one.
    fn close(&mut self, next: Option<(usize, usize)>) {
        self.close_before(next, next.is_some());
    }

    fn line_after_open(&self) -> Option<(usize, usize)> {
        let (line, _) = self.open.as_ref()?.last_spot().unwrap_or_default();
        Some((line + 1, 0))
    }

    /// The passage takes the lines that were lexed before `next`.
    fn close_before(&mut self, next: Option<(usize, usize)>, is_followed: bool) {
        let Some(draft) = self.open.take() else { return };
        let is_after_json = draft.is_after_json;
        let mut passage = draft.into_passage(is_followed, &self.rules);
        let is_before = |line: &Line| next.is_none() || line.last_spot() < next;
        while let Some(line) = self.lexed.pop_front_if(|line| is_before(line)) {
            passage.lexed.push(line);
        }
        if let Some(claim) = passage.claims.iter_mut().find(|one| is_after_json && one.matters()) {
            let error = claim.lines()[0].error(0, AFTER_JSON);
            *claim = Claim::Fault(claim.lines().to_vec(), error);
        }
        self.ready.push_back(passage);
    }
}
