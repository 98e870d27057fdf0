//! Proof folders: the solutions, the formula with them blocked, and a refutation of it.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;

use super::Formula;
use super::draft::{Draft, publish_together};
use super::refutation::Refuter;
use crate::encode::Encoding;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Puzzle, Solution, spelt};
use crate::record;
use crate::runtime::Watch;
use crate::solve::{Options, Solutions, Wanted};

impl Puzzle {
    /// Finds every solution, and writes evidence that there is no other into `folder`:
    /// `solutions.txt`, `puzzle.cnf` with those solutions blocked, and `proof.drat`, which refutes it.
    /// With a [goal](crate::Rules::goal), that also shows that no value is better.
    ///
    /// The files replace earlier ones together, once all three are complete. The proof always comes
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
        let watch = options.watch();
        let Blocked { formula, encoding, solutions } = self.blocked(options, &watch)?;
        let refuter = Refuter {
            formula: &formula,
            encoding,
            threads: options.thread_count()?,
            watch: &watch,
        };

        let is_new = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
        let new_folders = folder.ancestors().take_while(is_new).collect_vec();
        let created = fs::create_dir_all(folder)
            .map_err(|error| Error::io(format_args!("create {}", folder.display()), error));
        let written = created.and_then(|()| write(folder, &refuter, &solutions, report));
        if written.is_err() {
            for path in new_folders {
                _ = fs::remove_dir(path);
            }
        }
        written.map(|()| solutions)
    }

    /// The formula that [`prove`](Self::prove) refutes: that of [`encode`](Self::encode), with a
    /// clause for each solution that rules it out.
    pub fn encode_blocked(&self, options: &Options) -> Result<Formula> {
        self.blocked(options, &options.watch()).map(|blocked| blocked.formula)
    }

    fn blocked(&self, options: &Options, watch: &Watch) -> Result<Blocked> {
        let listing = options.for_listing();
        let puzzle = self.settled(&listing, watch)?;
        let encoding = options.encoding.resolve(puzzle.model())?;
        let mut formula = Formula::new(&puzzle, encoding, watch)?;
        let found = Solutions::new(&puzzle, &listing, Wanted::All, watch.clone());
        let mut solutions: Vec<Solution> =
            found.take(limits::PROVED_SOLUTIONS.most + 1).try_collect()?;
        limits::PROVED_SOLUTIONS.check(solutions.len())?;
        solutions.sort_by(|a, b| a.digits().cmp(b.digits()));
        for solution in &solutions {
            formula.cnf.add(formula.map.block(solution.digits()));
        }
        formula.blocked = solutions.len();
        Ok(Blocked { formula, encoding, solutions })
    }
}

struct Blocked {
    formula: Formula,
    encoding: Encoding,
    solutions: Vec<Solution>,
}

fn write(
    folder: &Path,
    refuter: &Refuter,
    solutions: &[Solution],
    report: impl FnMut(f64) + Send,
) -> Result<()> {
    let Refuter { formula, watch, .. } = refuter;
    let mut listing = Draft::new(&folder.join("solutions.txt"))?;
    let mut cnf = Draft::new(&folder.join("puzzle.cnf"))?;
    let mut proof = Draft::new(&folder.join("proof.drat"))?;
    listing.fill(|file| list(&formula.puzzle, solutions, file))?;
    formula.fill(&mut cnf, watch)?;
    refuter.write(&mut proof.file, report)?;
    proof.fill(Write::flush)?;
    watch.check()?;
    publish_together(vec![listing, cnf, proof])
}

fn list(puzzle: &Puzzle, solutions: &[Solution], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# {puzzle}")?;
    writeln!(out, "# base {}; solutions: {}", puzzle.base(), solutions.len())?;
    for condition in &puzzle.rules().conditions {
        writeln!(out, "# where {}", record::json(condition))?;
    }
    if let (Some(goal), Some(value)) = (&puzzle.rules().goal, puzzle.optimum()) {
        writeln!(out, "# {}: {}", record::json(goal), spelt(value, puzzle.base()))?;
    }
    for solution in solutions {
        let letters = solution
            .letters()
            .map(|(letter, digit)| format!(" {}={digit}", crate::letter_text(letter)));
        writeln!(out, "{}  #{}", solution.numbers(), letters.format(""))?;
    }
    Ok(())
}
