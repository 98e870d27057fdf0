//! Repairs a puzzle that has several solutions, by finding the fewest givens that leave one, or in a
//! skeleton the fewest boxes to fill in.

use std::collections::HashMap;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use super::{Options, Solutions, Verdict, Wanted};
use crate::cubes::Fixed;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::runtime::Watch;
use crate::search::Stream;

/// Givens that leave a puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Clues {
    /// Letters with their digits, as [`Rules::givens`](crate::Rules::givens) takes them.
    #[serde(serialize_with = "crate::json::as_map")]
    pub givens: Vec<(crate::Letter, u8)>,
    /// No smaller set works. If false there were too many solutions to compare them all, and it is
    /// known only that none of these givens can be left out.
    pub fewest: bool,
}

/// A skeleton with so many of its boxes filled in that it has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Boxes {
    /// The puzzle in its own layout, with the digits in those boxes.
    pub puzzle: String,
    /// Each of those boxes, numbered from 1 in reading order, with its digit.
    #[serde(serialize_with = "crate::json::as_map")]
    pub shown: Vec<(usize, u8)>,
    /// The letters that must be given as well, and whether no fewer boxes and letters would do.
    #[serde(flatten)]
    pub clues: Clues,
}

/// The most digits, over all solutions, that are held for the exact method.
const MOST_HELD: usize = 12_000_000;
/// Past this many class numbers, those that are in use are renumbered.
const MOST_CLASSES: usize = 1 << 20;
/// The time for each of the two methods. A suggestion is not worth a longer wait.
const PATIENCE: Duration = Duration::from_secs(3);

impl Puzzle {
    /// The fewest givens that leave exactly one solution. `None` if no givens can, because there is
    /// no solution or solutions differ only in blanks.
    ///
    /// It takes some seconds at most, and fails with [`Stopped`](crate::ErrorKind::Stopped) if that was too little.
    ///
    /// ```
    /// use cryptarith::{Options, Puzzle};
    ///
    /// let clues = "TWO + TWO = FOUR".parse::<Puzzle>()?.clues(&Options::default())?;
    /// assert_eq!(clues.map(|clues| clues.givens.len()), Some(1));
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn clues(&self, options: &Options) -> Result<Option<Clues>> {
        let watch = options.watch();
        let puzzle =
            self.settled(&Options { threads: options.threads, ..Options::default() }, &watch)?;
        let letters = puzzle.model().unknowns.iter().positions(|unknown| unknown.letter.is_some());
        let telling = puzzle.telling(&letters.collect_vec(), watch)?;
        Ok(telling.map(|(givens, fewest)| puzzle.named(givens, fewest)))
    }

    /// As [`clues`](Self::clues), for a skeleton whose solutions differ in their blanks: the fewest
    /// boxes to fill in. `None` if it found none that leave one solution when the puzzle is read again.
    ///
    /// ```
    /// use cryptarith::{Options, Puzzle};
    ///
    /// let boxes = "4□ + □□ = 82".parse::<Puzzle>()?.boxes_to_show(&Options::default())?;
    /// assert_eq!(boxes.map(|boxes| boxes.shown.len()), Some(1));
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn boxes_to_show(&self, options: &Options) -> Result<Option<Boxes>> {
        let watch = options.watch();
        let options = Options { threads: options.threads, ..Options::default() };
        let unknowns = &self.model().unknowns;
        let all = (0..unknowns.len()).collect_vec();
        let Some((givens, fewest)) =
            self.settled(&options, &watch)?.telling(&all, watch.clone())?
        else {
            return Ok(None);
        };
        let blanks = unknowns.iter().positions(|unknown| unknown.letter.is_none());
        let digit_of = |unknown| Some(givens.iter().find(|(own, _)| *own == unknown)?.1);
        let shown =
            (1..).zip(blanks).filter_map(|(number, blank)| Some((number, digit_of(blank)?)));
        let in_box =
            |unknown: usize| digit_of(unknown).filter(|_| unknowns[unknown].letter.is_none());
        let boxes = Boxes {
            puzzle: self.layout_template().partly_filled(in_box),
            shown: shown.collect(),
            clues: self.named(givens.clone(), fewest),
        };
        // Some rules treat a printed digit otherwise than a blank, and a digit above 9 reads as a letter.
        let mut rules = self.rules().clone();
        rules.givens.extend(boxes.clues.givens.iter().copied());
        let Ok(repaired) = Puzzle::parse(&boxes.puzzle, &rules) else { return Ok(None) };
        match Solutions::new(&repaired, &options, Wanted::Few, watch).finish()?.verdict {
            Verdict::Unknown => Err(Error::stopped()),
            verdict => Ok(Some(boxes).filter(|_| verdict == Verdict::Unique)),
        }
    }

    /// Digits for few of the `choices` of unknown that leave one solution, and whether they are
    /// known to be the fewest.
    fn telling(&self, choices: &[usize], watch: Watch) -> Result<Option<(Fixed, bool)>> {
        if choices.is_empty() {
            return Ok(None);
        }
        let exact_watch = watch.clone().within(Some(PATIENCE));
        let mut held = Vec::new();
        let listed = self.list_digits(&mut held, &exact_watch);
        let solutions = held.chunks(self.model().unknowns.len()).collect_vec();
        let exact = listed.and_then(|()| fewest(&solutions, choices, &exact_watch));
        match (exact, solutions.first()) {
            (Ok(givens), _) => Ok(givens.map(|givens| (givens, true))),
            (Err(error), Some(first)) if error.is_stop() => {
                let all = choices.iter().map(|&unknown| (unknown, first[unknown])).collect();
                let givens = self.thinned(all, &watch.within(Some(PATIENCE)))?.ok_or(error)?;
                Ok(Some((givens, false)))
            }
            (Err(error), _) => Err(error),
        }
    }

    /// Appends the digits of each solution. Having too many to hold is a stop.
    fn list_digits(&self, held: &mut Vec<u8>, watch: &Watch) -> Result<()> {
        let options = Options { threads: 1, ..Options::default() };
        for solution in Solutions::new(self, &options, Wanted::All, watch.clone()) {
            held.extend_from_slice(solution?.digits());
            if held.len() > MOST_HELD {
                return Err(Error::stopped());
            }
        }
        Ok(())
    }

    fn named(&self, givens: Fixed, fewest: bool) -> Clues {
        let unknowns = &self.model().unknowns;
        let named = |(index, digit): (usize, u8)| Some((unknowns[index].letter?, digit));
        Clues { givens: givens.into_iter().filter_map(named).collect(), fewest }
    }

    /// Drops each given that is not needed. `None` if even all of them leave several solutions.
    fn thinned(&self, mut givens: Fixed, watch: &Watch) -> Result<Option<Fixed>> {
        let suffice = |givens: &Fixed| -> Result<bool> {
            let mut model = self.model().clone();
            for &(index, digit) in givens {
                model.unknowns[index].allowed = 1 << digit;
            }
            let mut stream = Stream::alone(&model, watch)?;
            Ok(stream.next()?.is_some() && stream.next()?.is_none())
        };
        if !suffice(&givens)? {
            return Ok(None);
        }
        for index in (0..givens.len()).rev() {
            let dropped = givens.remove(index);
            if !suffice(&givens)? {
                givens.insert(index, dropped);
            }
        }
        Ok(Some(givens))
    }
}

/// Tries sets of letters by rising size, for one on which some solution differs from all others.
fn fewest(solutions: &[&[u8]], letters: &[usize], watch: &Watch) -> Result<Option<Fixed>> {
    if singled_out(solutions, letters, watch)?.is_none() {
        return Ok(None);
    }
    for chosen in letters.iter().copied().powerset() {
        if let Some(solution) = singled_out(solutions, &chosen, watch)? {
            return Ok(Some(chosen.into_iter().map(|letter| (letter, solution[letter])).collect()));
        }
    }
    Ok(None)
}

/// A solution that differs from every other in one of the `chosen` letters.
fn singled_out<'a>(
    solutions: &[&'a [u8]],
    chosen: &[usize],
    watch: &Watch,
) -> Result<Option<&'a [u8]>> {
    // Solutions that agree in the letters so far are in one class.
    let mut classes = vec![0; solutions.len()];
    let mut class_count = 1;
    for &letter in chosen {
        watch.check()?;
        for (class, solution) in classes.iter_mut().zip(solutions) {
            *class = *class * 36 + usize::from(solution[letter]);
        }
        class_count *= 36;
        if class_count > MOST_CLASSES {
            class_count = renumber(&mut classes);
        }
    }
    let mut sizes = vec![0u32; class_count];
    for &class in &classes {
        sizes[class] += 1;
    }
    Ok(classes.iter().position(|&class| sizes[class] == 1).map(|index| solutions[index]))
}

/// Numbers the classes from 0 without gaps, and returns how many there are.
fn renumber(classes: &mut [usize]) -> usize {
    let mut numbers = HashMap::new();
    for class in classes {
        let next = numbers.len();
        *class = *numbers.entry(*class).or_insert(next);
    }
    numbers.len()
}
