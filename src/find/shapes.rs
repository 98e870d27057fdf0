//! Tries every arrangement of letters over words of given lengths.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::runner::{self, Worker};
use super::{Event, Found, Query};
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::check_base;
use crate::runtime::Watch;
use crate::solve::Options;

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZΓΔΘΛΞΠΣΦΨΩ";
const ARRANGEMENTS_IN_A_UNIT: usize = 16;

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
    let base = check_base(query.base)? as usize;
    let shapes: Vec<Shape> =
        shapes.iter().map(|text| Shape::parse(text.as_ref(), base)).try_collect()?;
    let shapes = shapes.into_iter().unique().collect_vec();
    let total: f64 = shapes.iter().map(|shape| count_arrangements(shape.places(), base)).sum();
    let lines = shapes
        .iter()
        .flat_map(|shape| arrangements(shape.places(), base).map(|letters| shape.line(&letters)));
    let units = lines.batching(|lines| {
        Some(lines.take(ARRANGEMENTS_IN_A_UNIT).collect_vec()).filter(|unit| !unit.is_empty())
    });
    let units = (units, total / ARRANGEMENTS_IN_A_UNIT as f64);
    runner::run(units, query, options, |watch| Counter { query, watch }, report)
}

struct Counter<'a> {
    query: &'a Query,
    watch: Watch,
}

impl Worker<Vec<String>> for Counter<'_> {
    fn search(&mut self, lines: Vec<String>, found: &mut dyn FnMut(Found)) -> Result<()> {
        for line in lines {
            // Every digit has a letter, so one solution makes an arrangement ideal.
            Found::solve(&line, self.query.base, self.query.ideal, &self.watch)?
                .into_iter()
                .for_each(&mut *found);
        }
        Ok(())
    }
}

/// Each word's length, and the sign before it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Shape(Vec<(&'static str, usize)>);

impl Shape {
    fn parse(text: &str, base: usize) -> Result<Shape> {
        let signs = ['+', 'x', 'X', '*', '×'];
        let parsed = text.split_once('=').and_then(|(left, right)| {
            let sign = if left.contains('+') { " + " } else { " * " };
            let mixes_signs = left.contains('+') && left.contains(&signs[1..]);
            let length = |text: &str| text.trim().parse().ok().filter(|&length| length > 0);
            let left = left.split(signs).enumerate();
            let left =
                left.map(|(index, word)| Some((if index == 0 { "" } else { sign }, length(word)?)));
            let words: Vec<_> =
                left.chain([length(right).map(|length| (" = ", length))]).collect::<Option<_>>()?;
            (words.len() >= 3 && !mixes_signs).then_some(Shape(words))
        });
        let shape = parsed.ok_or_else(|| {
            Error::input(format!(
                "{text:?} is no shape; write word lengths, as in '5 + 4 = 5' or '5 x 1 = 5'"
            ))
        })?;
        limits::SHAPE_LENGTH.check(shape.places())?;
        if shape.places() < base {
            let places = shape.places();
            return Err(Error::usage(format!(
                "nothing can match: {text:?} has {places} places, too few for {base} different letters"
            )));
        }
        Ok(shape)
    }

    fn places(&self) -> usize {
        self.0.iter().fold(0, |places, &(_, length)| places.saturating_add(length))
    }

    fn line(&self, letters: &[usize]) -> String {
        let (mut line, mut letters) =
            (String::new(), letters.iter().filter_map(|&letter| LETTERS.chars().nth(letter)));
        for &(sign, length) in &self.0 {
            line.push_str(sign);
            line.extend(letters.by_ref().take(length));
        }
        line
    }
}

/// The Stirling number of the second kind.
fn count_arrangements(places: usize, letters: usize) -> f64 {
    let mut ways = vec![0.0; letters + 1];
    ways[0] = 1.0;
    for _ in 0..places {
        ways = (0..=letters)
            .map(|k| if k == 0 { 0.0 } else { k as f64 * ways[k] + ways[k - 1] })
            .collect();
    }
    ways[letters]
}

/// Every way to fill `places` with exactly `letters` letters, numbered by first occurrence.
fn arrangements(places: usize, letters: usize) -> impl Iterator<Item = Vec<usize>> {
    // The first way to go on from `start`: repeat letter 0 for as long as the new letters can wait.
    let complete = move |mut start: Vec<usize>| {
        let used = start.iter().max().map_or(0, |last| last + 1);
        start.resize(places - (letters - used), 0);
        start.extend(used..letters);
        start
    };
    std::iter::successors(Some(complete(vec![0])), move |last| {
        let can_grow = |&place: &usize| {
            last[place] + 1 < letters && last[..place].iter().any(|&seen| seen >= last[place])
        };
        let place = (1..places).rev().find(can_grow)?;
        Some(complete([&last[..place], &[last[place] + 1]].concat()))
    })
}
