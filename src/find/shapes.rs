//! Tries every arrangement of letters over words of given lengths.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::run::{self, Finds, UnitSearch, Workload};
use super::tables::{Ledger, Steps, SymbolMap, TablePurpose, Tables, ThirdWord};
use super::{Candidate, Event, Query};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Setting, message};
use crate::puzzle::check_base;
use crate::runtime::Watch;
use crate::solve::Options;

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZΓΔΘΛΞΠΣΦΨΩ";
const ARRANGEMENTS_IN_A_UNIT: usize = 16;
/// About what it costs to read an arrangement and solve it.
const STEPS_TO_SOLVE: Steps = 2000;

/// Reports every arrangement of letters over each shape, such as `5 + 4 = 5` or `5 x 1 = 5`, that has
/// as many letters as the base has digits, with its number of solutions.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use cryptarith::Options;
/// use cryptarith::find::{self, Event, Query};
///
/// let mut counts = Vec::new();
/// find::shapes(&["4 x 1 = 5"], &Query::default(), &Options::default(), |event| {
///     if let Event::Found(one) = event {
///         counts.push((one.to_string(), one.count));
///     }
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(counts, [("ABCD * E = FGHIJ".to_string(), 13)]);
/// # Ok::<(), cryptarith::Error>(())
/// ```
pub fn shapes(
    shapes: &[impl AsRef<str>],
    query: &Query,
    options: &Options,
    report: impl FnMut(Event) -> ControlFlow<()> + Send,
) -> Result<()> {
    let watch = options.watch();
    if query.sample.is_some() {
        return Err(Error::usage(message!("shapes take no ", Setting::Sample)));
    }
    let base = check_base(query.base)? as usize;
    let shapes: Vec<WordLengths> =
        shapes.iter().map(|text| WordLengths::parse(text.as_ref(), base)).try_collect()?;
    let shapes = shapes.into_iter().unique().collect_vec();
    let total: f64 = shapes.iter().map(|shape| count_arrangements(shape.places(), base)).sum();
    let all = shapes.iter().enumerate().flat_map(|(shape, lengths)| {
        arrangements(lengths.places(), base).map(move |letters| Arrangement { shape, letters })
    });
    let units = all.batching(|all| {
        let unit = all.take(ARRANGEMENTS_IN_A_UNIT).collect_vec();
        if unit.is_empty() { None } else { Some(unit) }
    });
    let count = total / ARRANGEMENTS_IN_A_UNIT as f64;
    let work = Workload::dealt(units, count);
    let tables = shapes.iter().map(|shape| shape.tables(query)).collect_vec();
    let new_searcher = |watch| {
        let ledgers = tables.iter().map(|tables| Some(Ledger::new(tables.as_ref()?, &watch)));
        ShapeSearch { shapes: &shapes, query, ledgers: ledgers.collect(), watch }
    };
    run::search(work, &query.selection(), options, &watch, new_searcher, report)
}

#[derive(Clone)]
struct Arrangement {
    /// Its index among the shapes.
    shape: usize,
    /// The number of each letter, from left to right.
    letters: Vec<usize>,
}

struct ShapeSearch<'a> {
    shapes: &'a [WordLengths],
    query: &'a Query,
    /// One for each shape that has tables.
    ledgers: Vec<Option<Ledger<'a>>>,
    watch: Watch,
}

impl ShapeSearch<'_> {
    /// False if a table shows that the arrangement is not ideal.
    fn may_be_ideal(&mut self, arrangement: &Arrangement) -> Result<bool> {
        let Some(ledger) = &mut self.ledgers[arrangement.shape] else { return Ok(true) };
        let shape = &self.shapes[arrangement.shape];
        // Tables read words from the right.
        let backwards = arrangement.letters.iter().rev().copied().collect_vec();
        let (result, operands) = backwards.split_at(shape.result);
        let (second, first) = operands.split_at(shape.operands[1]);
        // The tables of the shorter addend are the quicker to build.
        let [short, long] =
            if first.len() < second.len() { [first, second] } else { [second, first] };
        let words = if shape.is_sum { [result, short, long] } else { [first, second, result] };
        let mut symbols = SymbolMap::new();
        let pair = [symbols.name(words[0]), symbols.name(words[1])];
        let table = ledger.table_or(pair, || Ok(STEPS_TO_SOLVE))?;
        Ok(table.is_none_or(|table| table.has(symbols.name(words[2]), u64::MAX)))
    }
}

impl UnitSearch<Vec<Arrangement>> for ShapeSearch<'_> {
    fn search(&mut self, unit: Vec<Arrangement>, finds: &mut Finds) -> Result<()> {
        let base = self.query.base;
        for arrangement in unit {
            if !self.may_be_ideal(&arrangement)? {
                continue;
            }
            let line = self.shapes[arrangement.shape].line(&arrangement.letters);
            let candidate = Candidate::equation(line, base);
            if self.query.ideal {
                // Every digit has a letter, so one solution makes an arrangement ideal.
                finds.add_if_some(candidate.if_unique(&self.watch)?);
            } else {
                finds.add(candidate.counted(&self.watch)?);
            }
        }
        Ok(())
    }
}

/// A shape, such as `5 + 4 = 5`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct WordLengths {
    operands: Vec<usize>,
    /// Else it is a product.
    is_sum: bool,
    result: usize,
}

impl WordLengths {
    fn parse(text: &str, base: usize) -> Result<WordLengths> {
        let Some(shape) = WordLengths::read(text) else {
            return Err(Error::input(format!(
                "{text:?} is no shape; write word lengths, as in '5 + 4 = 5' or '5 x 1 = 5'"
            )));
        };
        let places = shape.places();
        limits::SHAPE_LENGTH.check(places)?;
        if places < base {
            return Err(Error::usage(format!(
                "nothing can match: {text:?} has {places} places, too few for {base} different letters"
            )));
        }
        Ok(shape)
    }

    fn read(text: &str) -> Option<WordLengths> {
        let length = |text: &str| text.trim().parse().ok().filter(|&length: &usize| length > 0);
        let (left, right) = text.split_once('=')?;
        let is_sum = left.contains('+');
        let signs: &[char] = if is_sum { &['+'] } else { &['x', 'X', '*', '×'] };
        let operands: Vec<usize> = left.split(signs).map(length).collect::<Option<_>>()?;
        if operands.len() < 2 {
            return None;
        }
        Some(WordLengths { operands, is_sum, result: length(right)? })
    }

    /// `None` where tables do not serve. They hold only the ideals of two operands.
    fn tables(&self, query: &Query) -> Option<Tables> {
        let [first, second] = self.operands[..] else { return None };
        if !query.ideal || first.max(second) > self.result {
            return None;
        }
        let third_word = if self.is_sum { ThirdWord::Difference } else { ThirdWord::Product };
        Tables::new(TablePurpose {
            third_word,
            base: query.base,
            ideal: true,
            longest: self.result,
        })
    }

    fn places(&self) -> usize {
        self.operands.iter().fold(self.result, |places, &length| places.saturating_add(length))
    }

    /// The puzzle that has the letters with these numbers, from left to right.
    fn line(&self, numbers: &[usize]) -> String {
        let mut letters = numbers.iter().filter_map(|&number| LETTERS.chars().nth(number));
        let mut line = String::new();
        for &length in &self.operands {
            if !line.is_empty() {
                line.push_str(if self.is_sum { " + " } else { " * " });
            }
            line.extend(letters.by_ref().take(length));
        }
        line.push_str(" = ");
        line.extend(letters);
        line
    }
}

/// How many [`arrangements`] there are: the Stirling number of the second kind.
fn count_arrangements(places: usize, letters: usize) -> f64 {
    // By the number of letters used in the places so far.
    let mut ways = vec![0.0; letters + 1];
    ways[0] = 1.0;
    for _ in 0..places {
        for used in (1..=letters).rev() {
            // The next place repeats a letter, or brings a new one.
            ways[used] = used as f64 * ways[used] + ways[used - 1];
        }
        ways[0] = 0.0;
    }
    ways[letters]
}

/// Every way to fill `places` with exactly `letters` letters, numbered by first occurrence.
fn arrangements(places: usize, letters: usize) -> impl Iterator<Item = Vec<usize>> {
    let first = completed(vec![0], places, letters);
    std::iter::successors(Some(first), move |previous| {
        // A letter's first occurrence cannot be raised, for that would skip a number.
        let can_raise = |&place: &usize| {
            let letter = previous[place];
            letter + 1 < letters && previous[..place].contains(&letter)
        };
        let place = (1..places).rev().find(can_raise)?;
        let mut start = previous[..=place].to_vec();
        start[place] += 1;
        Some(completed(start, places, letters))
    })
}

/// The first arrangement with this start: it repeats letter 0 while the new letters can wait.
fn completed(mut start: Vec<usize>, places: usize, letters: usize) -> Vec<usize> {
    let used = start.iter().max().map_or(0, |last| last + 1);
    start.resize(places - (letters - used), 0);
    start.extend(used..letters);
    start
}
