//! Searches a word list for sums with exactly one solution.
//!
//! For each result, the words that could be addends are put in groups that bring the same new
//! letters. Addends are then chosen in group order, so each sum comes up once, and a whole group is
//! dropped as soon as its letters are too many.

use std::ops::{ControlFlow, Range};

use itertools::Itertools;

use super::lexicon::{Letters, Lexicon, Unit};
use super::runner::{self, Worker};
use super::sieve::{Columns, Sieve};
use super::tally::Tally;
use super::{Event, Found, Query, WordList};
use crate::error::{Error, Result};
use crate::limits;
use crate::runtime::Watch;
use crate::search::linear::Equation;
use crate::search::{Pace, TreeWalk};
use crate::solve::Options;

/// Reports every sum of the listed words that has exactly one solution, each once, until `report`
/// breaks. A word may be added to itself. See the [module](super) for an example.
pub fn sums(
    words: &WordList,
    query: &Query,
    options: &Options,
    report: impl FnMut(Event) -> ControlFlow<()> + Send,
) -> Result<()> {
    let (least, most) = (*query.addends.start(), *query.addends.end());
    if least < 2 || least > most {
        return Err(Error::usage("--addends must be 2 or more"));
    }
    limits::ADDENDS.check(most)?;
    let lexicon = Lexicon::new(words, query)?;
    if query.no_repeats && lexicon.words.len() <= least {
        let why =
            format!("{least} addends and a result need {} words with --no-repeats", least + 1);
        return Err(Error::usage(format!("nothing can match: {why}")));
    }
    let units = Unit::all(&lexicon.results, lexicon.words.len());
    runner::run(units, query, options, |watch| Adder::new(&lexicon, query, watch), report)
}

/// Addends that bring the same letters to a result, and are all long or all short.
#[derive(Clone)]
struct Group {
    set: Letters,
    /// Every sum needs one addend that is long enough to reach the result.
    is_long: bool,
    members: Range<usize>,
}

struct Adder<'a> {
    lexicon: &'a Lexicon,
    query: &'a Query,
    watch: Watch,
    search: TreeWalk<Equation>,
    tally: Tally,
    /// The result that the fields below are for.
    result: Option<usize>,
    fits_machine: bool,
    sieve: Option<Sieve>,
    /// The words that may be added, group by group, and their columns if there is a sieve.
    pool: Vec<usize>,
    columns: Vec<Columns>,
    groups: Vec<Group>,
    addends: Vec<usize>,
}

impl<'a> Adder<'a> {
    fn new(lexicon: &'a Lexicon, query: &'a Query, watch: Watch) -> Self {
        Adder {
            lexicon,
            query,
            search: TreeWalk::new(Equation::default(), Pace::alone(&watch)),
            watch,
            tally: Tally::new(lexicon.base, lexicon.alphabet),
            result: None,
            fits_machine: false,
            sieve: None,
            pool: Vec::new(),
            columns: Vec::new(),
            groups: Vec::new(),
            addends: Vec::new(),
        }
    }

    fn length(&self, word: usize) -> usize {
        self.lexicon.words[word].letters.len()
    }

    fn is_long(&self, word: usize, result: usize) -> bool {
        let carry_places = (self.query.addends.end() - 1).ilog(self.lexicon.base as usize) + 1;
        self.length(word) + carry_places as usize >= self.length(result)
    }

    fn push(&mut self, word: usize) {
        self.addends.push(word);
        self.tally.push(&self.lexicon.words[word].letters, 1);
    }

    fn pop(&mut self) {
        self.addends.pop().inspect(|&word| self.tally.pop(&self.lexicon.words[word].letters, 1));
    }

    /// The letters of the result and of the addends so far.
    fn set(&self) -> Letters {
        self.addends
            .iter()
            .chain(&self.result)
            .fold(0, |set, &word| set | self.lexicon.words[word].set)
    }

    /// Starts on a new result, with the words that must be included as its first addends.
    fn prepare(&mut self, result: usize) {
        let (lexicon, query) = (self.lexicon, self.query);
        (0..self.addends.len()).for_each(|_| self.pop());
        self.result.replace(result).inspect(|&old| self.tally.pop(&lexicon.words[old].letters, -1));
        self.tally.push(&lexicon.words[result].letters, -1);
        lexicon.included.iter().filter(|&&word| word != result).for_each(|&word| self.push(word));
        let (set, length) = (self.set(), self.length(result));
        let usable = lexicon.words.iter().enumerate().filter(|&(word, entry)| {
            let is_spent = word == result || (query.no_repeats && self.addends.contains(&word));
            lexicon.has_room(set | entry.set) && entry.letters.len() <= length && !is_spent
        });
        let keyed =
            usable.map(|(word, entry)| ((!self.is_long(word, result), set | entry.set), word));
        let keyed = keyed.sorted_unstable().collect_vec();
        self.pool.clear();
        self.groups.clear();
        for group in keyed.chunk_by(|a, b| a.0 == b.0) {
            let ((is_short, set), start) = (group[0].0, self.pool.len());
            self.pool.extend(group.iter().map(|&(_, word)| word));
            self.groups.push(Group { set, is_long: !is_short, members: start..self.pool.len() });
        }
        self.fits_machine = Equation::fits(lexicon.base, query.addends.end() + 1, length);
        let suits_sieve = *query.addends.end() == 2 && lexicon.has_exact_sets();
        self.sieve =
            Sieve::new(lexicon.base, &lexicon.words[result].letters).filter(|_| suits_sieve);
        let sieved = self.pool.iter().filter(|_| self.sieve.is_some());
        self.columns = sieved.map(|&word| Columns::of(&lexicon.words[word].letters)).collect();
    }

    /// The groups that can follow addends with the letters of `set`, when `count` are chosen.
    fn narrowed(&self, groups: &[Group], set: Letters, count: usize) -> Vec<Group> {
        let is_last = count + 1 == *self.query.addends.end();
        let joined = groups.iter().map(|group| Group { set: group.set | set, ..group.clone() });
        match is_last {
            true => joined.filter(|group| self.lexicon.may_complete(group.set)).collect(),
            false => joined.filter(|group| self.lexicon.has_room(group.set)).collect(),
        }
    }

    /// Adds each word of `groups` whose place in the pool is in `places`, and goes on from there.
    fn extend(
        &mut self,
        groups: &[Group],
        places: Range<usize>,
        found: &mut dyn FnMut(Found),
    ) -> Result<()> {
        let (Some(result), count) = (self.result, self.addends.len() + 1) else { return Ok(()) };
        self.watch.check()?;
        let needs_long = !self.addends.iter().any(|&word| self.is_long(word, result));
        let groups_to_try = &groups[..groups.partition_point(|group| group.is_long || !needs_long)];
        let within = |group: &Group| {
            group.members.start.max(places.start)..group.members.end.min(places.end)
        };
        if let (Some(sieve), &[first]) = (&self.sieve, &self.addends[..]) {
            let first = Columns::of(&self.lexicon.words[first].letters);
            let batches = groups_to_try.iter().map(|group| (group.set, within(group)));
            return sieve.survivors(&first, &self.columns, batches).into_iter().try_for_each(
                |place| {
                    self.push(self.pool[place]);
                    self.try_sum(found).map(|()| self.pop())
                },
            );
        }
        for (index, group) in
            groups_to_try.iter().enumerate().filter(|(_, group)| !within(group).is_empty())
        {
            let is_last = count == *self.query.addends.end();
            let next = if is_last {
                Vec::new()
            } else {
                self.narrowed(&groups[index..], group.set, count)
            };
            for place in within(group) {
                self.push(self.pool[place]);
                self.try_sum(found)?;
                if !next.is_empty() {
                    self.extend(
                        &next,
                        place + usize::from(self.query.no_repeats)..usize::MAX,
                        found,
                    )?;
                }
                self.pop();
            }
        }
        Ok(())
    }

    /// Reports the addends so far, if they make a puzzle.
    fn try_sum(&mut self, found: &mut dyn FnMut(Found)) -> Result<()> {
        let (Some(result), base) = (self.result, self.lexicon.base) else { return Ok(()) };
        let letters = self.tally.distinct_letters() as u32;
        let has_right_letters = if self.query.ideal { letters == base } else { letters <= base };
        if !has_right_letters || !self.query.addends.contains(&self.addends.len()) {
            return Ok(());
        }
        if self.fits_machine {
            self.search.restart(|equation| equation.set(base, self.tally.terms()));
            if self.search.count_to(2)? != 1 {
                return Ok(());
            }
        }
        let line = self.lexicon.line(&self.addends, " + ", result);
        Found::solve(&line, base, true, &self.watch)
            .map(|unique| unique.into_iter().for_each(found))
    }
}

impl Worker<Unit> for Adder<'_> {
    fn search(&mut self, unit: Unit, found: &mut dyn FnMut(Found)) -> Result<()> {
        if self.result != Some(unit.word) {
            self.prepare(unit.word);
        }
        let (set, count) = (self.set(), self.addends.len());
        if self.addends.iter().any(|&word| self.length(word) > self.length(unit.word)) {
            return Ok(());
        }
        if unit.is_first() {
            self.try_sum(found)?;
        }
        if count >= *self.query.addends.end() {
            return Ok(());
        }
        self.extend(&self.narrowed(&self.groups, set, count), unit.share(self.pool.len()), found)
    }
}
