//! Repairs a puzzle that has several solutions, by finding the fewest givens that leave one.

use std::collections::HashMap;
use std::time::Duration;

use itertools::Itertools;

use super::{Engine, Options, Solutions};
use crate::error::{ErrorKind, Result};
use crate::puzzle::Puzzle;
use crate::runtime::Watch;
use crate::search::{Prepared, Stream};

/// Givens that leave a puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clues {
    /// Letters with their digits, as [`Rules::givens`](crate::Rules::givens) takes them.
    pub givens: Vec<(char, u8)>,
    /// No smaller set works. If false there were too many solutions to compare them all, and it is
    /// known only that none of these givens can be left out.
    pub fewest: bool,
}

/// The most digits, over all solutions, that are held for the exact method.
const MOST_HELD: usize = 12_000_000;
/// The time for each of the two methods. A suggestion is not worth a longer wait.
const PATIENCE: Duration = Duration::from_secs(3);

/// Indices of unknowns, with their digits.
type Givens = Vec<(usize, u8)>;

impl Puzzle {
    /// The fewest givens that leave exactly one solution. `None` if no givens can, because there is
    /// no solution or solutions differ only in blanks.
    ///
    /// It takes some seconds at most, and fails with [`ErrorKind::Stopped`] if that was too little.
    ///
    /// ```
    /// use cryptarith::{Options, Puzzle};
    ///
    /// let clues = "TWO + TWO = FOUR".parse::<Puzzle>()?.clues(&Options::default())?;
    /// assert_eq!(clues.map(|clues| clues.givens.len()), Some(1));
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn clues(&self, options: &Options) -> Result<Option<Clues>> {
        let (watch, unknowns) = (options.watch(), &self.model().unknowns);
        let letters = unknowns.iter().positions(|unknown| unknown.letter.is_some()).collect_vec();
        if letters.is_empty() {
            return Ok(None);
        }
        let patient = || watch.clone().within(Some(PATIENCE));
        let options = Options { engine: Engine::Auto, solver: None, threads: 1, ..options.clone() };
        let (mut all, exact) = (Vec::new(), patient());
        let mut solutions = Solutions::watched(self, &options, true, exact.clone());
        let listed = solutions.try_for_each(|solution| {
            all.extend_from_slice(solution?.digits());
            if all.len() > MOST_HELD { Err(crate::Error::stopped()) } else { Ok(()) }
        });
        let all = all.chunks(unknowns.len()).collect_vec();
        let (givens, fewest) =
            match (listed.and_then(|()| fewest(&all, &letters, &exact)), all.first()) {
                (Ok(givens), _) => (givens, true),
                (Err(error), Some(first)) if error.kind() == ErrorKind::Stopped => {
                    let givens = letters.iter().map(|&letter| (letter, first[letter])).collect();
                    (Some(self.thinned(givens, &patient())?.ok_or(error)?), false)
                }
                (Err(error), _) => return Err(error),
            };
        let named = |givens: Givens| {
            givens
                .into_iter()
                .filter_map(|(index, digit)| Some((unknowns[index].letter?, digit)))
                .collect()
        };
        Ok(givens.map(|givens| Clues { givens: named(givens), fewest }))
    }

    /// Drops each given that is not needed. `None` if even all of them leave several solutions.
    fn thinned(&self, mut givens: Givens, watch: &Watch) -> Result<Option<Givens>> {
        let suffice = |givens: &Givens| -> Result<bool> {
            let mut model = self.model().clone();
            givens.iter().for_each(|&(index, digit)| model.unknowns[index].allowed = 1 << digit);
            let mut stream = Stream::new(&Prepared::new(&model, watch)?, 1, watch)?;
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
fn fewest(solutions: &[&[u8]], letters: &[usize], watch: &Watch) -> Result<Option<Givens>> {
    let singled_out = |chosen: &[usize]| -> Result<Option<Givens>> {
        // Each solution's class is refined by one letter at a time.
        let (mut classes, mut count) = (vec![0; solutions.len()], 1);
        for &letter in chosen {
            watch.check()?;
            let mut ids: HashMap<usize, usize> = HashMap::new();
            let is_small = count * 36 <= 1 << 20;
            for (class, solution) in classes.iter_mut().zip(solutions) {
                let (refined, next) = (*class * 36 + usize::from(solution[letter]), ids.len());
                *class = if is_small { refined } else { *ids.entry(refined).or_insert(next) };
            }
            count = if is_small { count * 36 } else { ids.len() };
        }
        let mut sizes = vec![0u32; count];
        classes.iter().for_each(|&class| sizes[class] += 1);
        let alone = classes.iter().position(|&class| sizes[class] == 1);
        Ok(alone
            .map(|index| chosen.iter().map(|&letter| (letter, solutions[index][letter])).collect()))
    };
    if singled_out(letters)?.is_none() {
        return Ok(None);
    }
    letters
        .iter()
        .copied()
        .powerset()
        .find_map(|chosen| singled_out(&chosen).transpose())
        .transpose()
}
