//! The entries that are not yet given out.
//!
//! In the order of the text they are `ready`, then the open puzzle, then `held_titles`. Only the
//! open puzzle can still change, and titles are held only while there is one.

use std::collections::VecDeque;

use super::Entry;
use crate::notation::line::Line;
use crate::notation::source::Source;

/// How many titles may queue up behind a puzzle that still waits for its caption.
const MOST_HELD: usize = 64;

#[derive(Default)]
enum LastPuzzle {
    /// There has been none, or it is too far above to take a caption.
    #[default]
    None,
    /// A caption or more working may still follow.
    Open(Source),
    /// It takes nothing more, and has been made ready.
    Closed,
}

#[derive(Default)]
pub(super) struct Queue {
    ready: VecDeque<Entry>,
    last: LastPuzzle,
    held_titles: Vec<Entry>,
    ends_in_puzzle: bool,
}

impl Queue {
    /// Adds a puzzle, which stays open. The one before it is now ready.
    pub fn push_puzzle(&mut self, source: Source) {
        self.release();
        self.last = LastPuzzle::Open(source);
        self.ends_in_puzzle = true;
    }

    pub fn push_closed(&mut self, source: Source) {
        self.push_puzzle(source);
        self.close_puzzle();
    }

    pub fn push_title(&mut self, line: &Line) {
        let title = Entry::Title { line: line.number, text: line.as_typed() };
        match self.last {
            LastPuzzle::Open(_) => self.held_titles.push(title),
            LastPuzzle::None | LastPuzzle::Closed => self.ready.push_back(title),
        }
        self.end_puzzle_text();
    }

    /// What follows does not stand directly under the last puzzle.
    pub fn end_puzzle_text(&mut self) {
        self.ends_in_puzzle = false;
    }

    pub fn open_puzzle(&mut self) -> Option<&mut Source> {
        match &mut self.last {
            LastPuzzle::Open(source) => Some(source),
            LastPuzzle::None | LastPuzzle::Closed => None,
        }
    }

    pub fn drop_open_puzzle(&mut self) {
        self.last = LastPuzzle::None;
    }

    pub fn has_open_puzzle(&self) -> bool {
        matches!(self.last, LastPuzzle::Open(_))
    }

    pub fn close_puzzle(&mut self) {
        self.release();
        self.last = LastPuzzle::Closed;
    }

    pub fn last_puzzle_is_closed(&self) -> bool {
        matches!(self.last, LastPuzzle::Closed)
    }

    /// Whether there has been a puzzle, and no title since.
    pub fn ends_in_puzzle(&self) -> bool {
        self.ends_in_puzzle
    }

    pub fn holds_too_many_titles(&self) -> bool {
        self.held_titles.len() >= MOST_HELD
    }

    /// Makes every entry ready.
    pub fn release(&mut self) {
        match std::mem::take(&mut self.last) {
            LastPuzzle::Open(row) if !row.more.is_empty() && !row.is_system() => {
                self.ready.extend(row.one_by_one().map(Entry::Puzzle));
            }
            LastPuzzle::Open(source) => self.ready.push_back(Entry::Puzzle(source)),
            LastPuzzle::None | LastPuzzle::Closed => {}
        }
        self.ready.extend(self.held_titles.drain(..));
    }

    pub fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    pub fn has_ready_puzzle(&self) -> bool {
        self.ready.iter().any(|entry| matches!(entry, Entry::Puzzle(_)))
    }

    pub fn pop_ready(&mut self) -> Option<Entry> {
        self.ready.pop_front()
    }
}
