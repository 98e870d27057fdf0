//! Proof folders: the solutions, the formula with them blocked, and a refutation of it.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use itertools::Itertools;

use super::not_ours;
use super::refutation::Refuter;
use crate::error::Result;
use crate::json;
use crate::limits;
use crate::output::{NewFolders, Outputs};
use crate::puzzle::{Puzzle, Solution, spelt};
use crate::solve::{Options, SatTrial};

const FILES: [&str; 3] = ["solutions.txt", "puzzle.cnf", "proof.drat"];

impl Puzzle {
    /// Finds every solution, and writes evidence that there is no other into `folder`:
    /// `solutions.txt`, `puzzle.cnf` with those solutions blocked, and `proof.drat`, which refutes it.
    /// With a [goal](crate::Rules::goal), that also shows that no value is better.
    ///
    /// The files replace those of an earlier proof together, once all three are complete. Other files
    /// of those names are not replaced, and that is an error. The proof always comes
    /// from the built-in SAT solver, whichever engine lists the solutions.
    ///
    /// ```
    /// use cryptarith::{Options, Puzzle};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let puzzle: Puzzle = "SEND + MORE = MONEY".parse()?;
    /// assert_eq!(puzzle.prove(folder.path(), &Options::default())?.len(), 1);
    /// assert!(folder.path().join("proof.drat").exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(&self, folder: impl AsRef<Path>, options: &Options) -> Result<Vec<Solution>> {
        self.prove_reporting(folder, options, |_| ())
    }

    /// As [`prove`](Self::prove). `report` is told how much of the refutation is done, from 0 to 1,
    /// where that can be known.
    pub fn prove_reporting(
        &self,
        folder: impl AsRef<Path>,
        options: &Options,
        report: impl FnMut(f64) + Send,
    ) -> Result<Vec<Solution>> {
        let folder = folder.as_ref();
        spare_strangers(folder)?;
        let watch = options.watch();
        let (formula, solutions) = self.blocked(options, &watch)?;
        let trial = SatTrial::new(&formula.puzzle, options, &watch)?;
        let refuter = Refuter {
            formula: &formula,
            encoding: options.encoding.resolve(formula.puzzle.model())?,
            threads: options.thread_count()?,
            watch: &trial.watch,
        };

        let new_folders = NewFolders::create(folder)?;
        match write(folder, &refuter, &solutions, report) {
            Err(error) if error.is_stop() => Err(trial.defeat(solutions.len()).unwrap_or(error)),
            written => written,
        }?;
        new_folders.keep();
        Ok(solutions)
    }
}

fn write(
    folder: &Path,
    refuter: &Refuter,
    solutions: &[Solution],
    report: impl FnMut(f64) + Send,
) -> Result<()> {
    let Refuter { formula, watch, .. } = refuter;
    let mut outputs = Outputs::open(&FILES.map(|name| folder.join(name)))?;
    outputs.fill(0, |file| list(&formula.puzzle, solutions, file))?;
    let filled = outputs.fill(1, |file| formula.write(watch.over(file)));
    // A stop is reported as that, and not as a failure to write.
    watch.check().and(filled)?;
    refuter.write(outputs.file(2)?, report)?;
    outputs.fill(2, Write::flush)?;
    watch.check()?;
    // Such a file may have appeared during a long proof.
    spare_strangers(folder)?;
    outputs.publish()
}

/// The user named only the folder, so the files in it are replaced only if they are a proof of ours.
fn spare_strangers(folder: &Path) -> Result<()> {
    let [listing, cnf, proof] = FILES.map(|name| folder.join(name));
    let is_listing = line_of(&listing, 1)
        .is_some_and(|line| line.starts_with("# base ") && line.contains("; solutions: "));
    let is_cnf = line_of(&cnf, 0).is_some_and(|line| line.starts_with("c cryptarith format "));
    // A DRAT file has no mark of its own, and `encode` writes such a CNF too.
    let files = [(listing, is_listing), (cnf, is_listing && is_cnf), (proof, is_listing)];
    match files.iter().find(|(path, is_ours)| path.is_file() && !is_ours) {
        Some((path, _)) => Err(not_ours(path, "proof")),
        None => Ok(()),
    }
}

/// `None` too for what is no plain file, which could keep a reader waiting.
fn line_of(path: &Path, index: usize) -> Option<String> {
    let file = fs::File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    let most_bytes = 4 * limits::PUZZLE_BYTES.most as u64;
    BufReader::new(file.take(most_bytes)).lines().nth(index)?.ok()
}

fn list(puzzle: &Puzzle, solutions: &[Solution], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# {puzzle}")?;
    writeln!(out, "# base {}; solutions: {}", puzzle.base(), solutions.len())?;
    for condition in &puzzle.rules().conditions {
        writeln!(out, "# where {}", json::json(condition))?;
    }
    if let (Some(goal), Some(value)) = (&puzzle.rules().goal, puzzle.optimum()) {
        writeln!(out, "# {}: {}", json::json(goal), spelt(value, puzzle.base()))?;
    }
    for solution in solutions {
        let letters = solution.letters().map(|(letter, digit)| format!(" {letter}={digit}"));
        writeln!(out, "{}  #{}", solution.numbers(), letters.format(""))?;
    }
    Ok(())
}
