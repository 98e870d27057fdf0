//! The search by theme: first the puzzles of the theme's words alone, and then, for each of those
//! words in turn, puzzles that have it among the words of the list.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::FxHashSet;

use super::{Report, Request};
use crate::error::{Error, ErrorKind, Result};
use crate::find::named::excess_letters;
use crate::find::run::{Demand, Reporter};
use crate::find::{Event, Found, Likeness, Selection, Sort, WordList};
use crate::limits;
use crate::message::{Message, message};
use crate::random::{Shuffle, scrambled};
use crate::solve::Options;

pub(super) const USUAL_SAMPLE: usize = 10;

impl Request {
    pub(super) fn search_theme(
        &mut self,
        mut theme: WordList,
        mut options: Options,
        report: &mut Report,
    ) -> Result<()> {
        let mut note = |note: Message| _ = report(Event::Note(note));
        theme.notes().iter().for_each(|text| note(text.as_str().into()));
        let (excluded, base) = (self.words.excluded()?, self.base());
        theme.retain(|word| {
            let Some(excess) = excess_letters(word, base) else { return !excluded.has(word) };
            note(format!("the theme word {excess}").into());
            false
        });
        if theme.words().is_empty() {
            return Err(Error::usage("the theme has no word that a puzzle could use"));
        }
        let mut both = if self.words.has_any() {
            options.spend(|options| self.words.take_list(options, note))?
        } else {
            WordList::default()
        };
        both.add(&theme);

        // A search with a limit of 0 only checks the request. Any usage error after this one is due
        // to a theme word.
        let selection = self.selection();
        let nothing = Selection { limit: Some(0), ..selection.clone() };
        options
            .spend(|options| self.search_list(&both, self.word_use(), nothing, options, report))?;

        let demand = Demand::new(&selection);
        let mut search = ThemeSearch {
            request: self,
            options,
            reporter: Reporter::new(&selection, &demand, 1.0, report),
            wanted: selection.most().unwrap_or(0),
            taken: FxHashSet::default(),
            caller: Continue(()),
        };
        let ended = search.run(&theme, &both).map(|()| search.caller);
        search.reporter.finish(ended, &search.options.watch())
    }
}

struct ThemeSearch<'a, R> {
    request: &'a Request,
    /// With the time that is left.
    options: Options,
    reporter: Reporter<'a, R>,
    wanted: usize,
    taken: FxHashSet<Likeness>,
    caller: ControlFlow<()>,
}

impl<R: FnMut(Event) -> ControlFlow<()> + Send> ThemeSearch<'_, R> {
    fn lacking(&self) -> usize {
        if self.caller.is_break() { 0 } else { self.wanted - self.taken.len() }
    }

    fn run(&mut self, theme: &WordList, both: &WordList) -> Result<()> {
        match self.take(self.wanted, theme, None) {
            // The theme may have too few words or letters to do without the list.
            Err(error) if error.kind() == ErrorKind::Usage => {}
            alone => _ = alone?,
        }
        let words = theme.words();
        if both.words().len() == words.len() {
            return Ok(());
        }
        let shuffle = Shuffle::new(words.len() as u64, self.request.selection().seed);
        let in_turn = (0..words.len() as u64).map(|place| &words[shuffle.at(place) as usize]);
        let mut waiting = VecDeque::from_iter(in_turn);
        while self.lacking() > 0
            && let Some(word) = waiting.pop_front()
        {
            let share = self.lacking().div_ceil(waiting.len() + 1);
            match self.take(share, both, Some(word)) {
                Ok(taken) if taken == share => waiting.push_back(word),
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::Usage => {
                    let note = message!(word.as_str(), " is left out: ", error.message().clone());
                    self.caller = self.reporter.tell(Event::Note(note));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Reports up to `share` new puzzles that have `word`, and returns how many there were.
    fn take(&mut self, share: usize, list: &WordList, word: Option<&String>) -> Result<usize> {
        let (request, before) = (self.request, self.taken.len());
        let mut usage = request.word_use();
        usage.include.extend(word.cloned());
        // Any of those taken so far may come again.
        let sample = Some((share + before).min(limits::SAMPLE.most));
        // With one seed, every word would meet the same results first.
        let seed = scrambled(request.selection().seed) ^ before as u64;
        let selection = Selection { sample, seed, limit: None, sort: None, ..request.selection() };
        let mut failure = Ok(());
        let mut options = self.options.clone();
        let report = &mut |event| {
            match event {
                Event::Found(found) => failure = self.offer(found),
                Event::Progress { done } => {
                    let finds = (self.taken.len() as f64).max(before as f64 + done * share as f64);
                    let done = finds / self.wanted as f64;
                    self.caller = self.reporter.tell(Event::Progress { done });
                }
                _ => {}
            }
            let is_over = failure.is_err() || self.taken.len() == before + share;
            if is_over { Break(()) } else { self.caller }
        };
        let searched =
            options.spend(|options| request.search_list(list, usage, selection, options, report));
        self.options = options;
        searched?;
        failure.map(|()| self.taken.len() - before)
    }

    fn offer(&mut self, mut found: Found) -> Result<()> {
        if !self.taken.insert(found.likeness()) {
            return Ok(());
        }
        if self.request.sort == Some(Sort::Difficulty) && found.rating.is_none() {
            found.rating = Some(found.puzzle.grade(&self.options)?);
        }
        self.caller = self.reporter.accept(found)?;
        Ok(())
    }
}
