//! Solving and counting: the options, the choice of engine, and the verdict.

mod auto;
mod clues;
mod enumerate;
mod hints;
mod options;
mod outcome;
mod solutions;

use std::collections::{BTreeMap, BTreeSet};

pub use clues::Clues;
pub use options::{Engine, Options};
pub use outcome::{Outcome, Stats, Verdict};
pub use solutions::Solutions;

use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Puzzle, Rules};

/// How many solutions a cross-check compares. Past that, both engines have said "multiple".
const MOST_COMPARED: usize = 1_000;

/// Solves the sum of `words` in base 10, and returns each letter's digit.
///
/// `Ok(None)` means that there is no solution. If there are several, one is returned; use
/// [`Puzzle::solve`] to learn whether it is the only one.
///
/// ```
/// let digits = cryptarith::solve_words(&["SEND", "MORE"], "MONEY")?.expect("it has a solution");
/// assert_eq!(digits[&'S'], 9);
/// assert_eq!(cryptarith::solve_words(&["A", "B"], "AA")?, None);
/// # Ok::<(), cryptarith::Error>(())
/// ```
pub fn solve_words(words: &[impl AsRef<str>], result: &str) -> Result<Option<BTreeMap<char, u8>>> {
    let puzzle = Puzzle::sum(words, result, &Rules::default())?;
    let first = Solutions::new(&puzzle, &Options::default(), false).next().transpose()?;
    Ok(first.map(|solution| solution.letters().collect()))
}

impl Puzzle {
    /// The solutions, found one at a time as they are asked for.
    ///
    /// ```
    /// use cryptarith::{Options, Puzzle};
    ///
    /// let puzzle: Puzzle = "TWO + TWO = FOUR".parse()?;
    /// for solution in puzzle.solutions(&Options::default()).take(3) {
    ///     assert_eq!(solution?.digit('F'), Some(1));
    /// }
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn solutions(&self, options: &Options) -> Solutions {
        Solutions::new(self, options, true)
    }

    /// Finds out whether there are no solutions, one, or several, and so whether the puzzle is ideal.
    ///
    /// ```
    /// use cryptarith::{Options, Puzzle, Verdict};
    ///
    /// let outcome = "SEND + MORE = MONEY".parse::<Puzzle>()?.solve(&Options::default())?;
    /// assert_eq!(outcome.verdict, Verdict::Unique);
    /// assert_eq!(outcome.solutions[0].numbers(), "9567 + 1085 = 10652");
    /// assert_eq!(outcome.is_ideal(), Some(false)); // 3 and 4 do not occur
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn solve(&self, options: &Options) -> Result<Outcome> {
        Solutions::new(self, options, false).finish()
    }

    /// As [`solve`](Self::solve), but it goes on to count every solution.
    ///
    /// ```
    /// use cryptarith::{Options, Puzzle};
    ///
    /// let outcome = "TWO + TWO = FOUR".parse::<Puzzle>()?.count(&Options::default())?;
    /// assert_eq!(outcome.count, Some(7));
    /// # Ok::<(), cryptarith::Error>(())
    /// ```
    pub fn count(&self, options: &Options) -> Result<Outcome> {
        self.solutions(options).count_all()
    }

    /// As [`solve`](Self::solve), with both engines. It fails with [`ErrorKind::Internal`] if their
    /// sets of solutions differ; sets of more than 1,000 are not compared.
    pub fn cross_check(&self, options: &Options) -> Result<Outcome> {
        let watch = options.watch();
        let run = |engine, solver| {
            let options = Options { engine, solver, ..options.clone() };
            let mut solutions = Solutions::watched(self, &options, true, watch.clone());
            let found = solutions.by_ref().take(MOST_COMPARED + 1).map_while(Result::ok);
            let found: BTreeSet<Vec<u8>> =
                found.map(|solution| solution.digits().to_vec()).collect();
            solutions.finish().map(|outcome| (found, outcome))
        };
        let searched = run(Engine::Search, None)?;
        if searched.1.verdict == Verdict::Unknown {
            return Ok(searched.1);
        }
        compare(searched, run(Engine::Sat, options.solver.clone())?)
    }
}

type Found = (BTreeSet<Vec<u8>>, Outcome);

fn compare((by_search, searched): Found, (by_sat, outcome): Found) -> Result<Outcome> {
    let both_many = by_search.len().min(by_sat.len()) > MOST_COMPARED;
    if outcome.verdict == Verdict::Unknown
        || both_many
        || (by_search == by_sat && searched.count == outcome.count)
    {
        return Ok(outcome);
    }
    Err(Error::new(
        ErrorKind::Internal,
        format!(
            "THE ENGINES DISAGREE: search found {} solutions and SAT {}, with {} in common; please \
             report this puzzle",
            by_search.len(),
            by_sat.len(),
            by_search.intersection(&by_sat).count()
        ),
    ))
}
