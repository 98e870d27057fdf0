//! A folder with one file for each of many puzzles, and a table of what a solver should find.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{ExportFormat, not_ours};
use crate::error::{Error, Result};
use crate::limits;
use crate::output::{NewFolders, Outputs};
use crate::puzzle::Puzzle;
use crate::solve::Options;

const HEADING: &str = "file,base,unknowns,solutions,expected\n";

/// A benchmark family that is being written. Nothing appears until it is [published](Self::publish).
///
/// ```
/// use cryptarith::{Family, ExportFormat, Options};
///
/// let folder = tempfile::tempdir()?;
/// let mut family = Family::new(folder.path(), ExportFormat::Smt2, false)?;
/// family.add(&"TWO + TWO = FOUR".parse()?, &Options::default())?;
/// family.publish()?;
/// let table = std::fs::read_to_string(folder.path().join("counts.csv"))?;
/// assert!(table.ends_with("00001.smt2,10,6,7,sat\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Family {
    folder: PathBuf,
    format: ExportFormat,
    block: bool,
    table: String,
    added: usize,
    /// The files of an earlier family in the folder, which alone may be replaced or removed.
    earlier: HashSet<String>,
    // The outputs are dropped first, so that the folders are empty by their turn.
    outputs: Outputs,
    new_folders: NewFolders,
}

impl Family {
    /// The name of the table in its folder.
    pub const TABLE: &str = "counts.csv";

    /// With `block`, each file rules out its puzzle's solutions, and so is unsatisfiable.
    pub fn new(folder: impl AsRef<Path>, format: ExportFormat, block: bool) -> Result<Family> {
        let folder = folder.as_ref();
        let table = folder.join(Self::TABLE);
        let old = Some(&table)
            .filter(|path| path.is_file())
            .and_then(|path| fs::read_to_string(path).ok());
        let rows = old.as_deref().and_then(|old| old.strip_prefix(HEADING));
        let names = rows.into_iter().flat_map(str::lines).filter_map(|row| row.split(',').next());
        let names = names.filter(|name| is_member_name(name));
        let earlier = names.chain(rows.map(|_| Self::TABLE)).map(String::from).collect();
        let family = Family {
            folder: folder.into(),
            format,
            block,
            table: HEADING.into(),
            added: 0,
            earlier,
            outputs: Outputs::default(),
            new_folders: NewFolders::create(folder)?,
        };
        family.path_of(Self::TABLE)?;
        Ok(family)
    }

    /// The user named only the folder, so no file of theirs in it may be replaced.
    fn path_of(&self, name: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        if path.symlink_metadata().is_ok() && !self.earlier.contains(name) {
            return Err(not_ours(&path, "family"));
        }
        Ok(path)
    }

    /// Counts the puzzle's solutions, and writes its file.
    pub fn add(&mut self, puzzle: &Puzzle, options: &Options) -> Result<()> {
        self.added += 1;
        limits::FAMILY_FILES.check(self.added)?;
        let name = format!("{:05}.{}", self.added, self.format.extension());
        let path = self.path_of(&name)?;
        let (text, blocked) = puzzle.exported(self.format, self.block, options)?;
        let count = if self.block {
            blocked as u64
        } else {
            let counted = puzzle.solutions(&options.for_listing()).count_all()?;
            counted.count.ok_or_else(Error::stopped)?
        };
        let expected = if count > 0 && !self.block { "sat" } else { "unsat" };
        let unknowns = puzzle.model().unknowns.len();
        self.table += &format!("{name},{},{unknowns},{count},{expected}\n", puzzle.base());
        self.outputs.add(&path, |file| file.write_all(text.as_bytes()))
    }

    /// Makes all the files appear together, with the table. Returns how many puzzles there are.
    pub fn publish(mut self) -> Result<usize> {
        let path = self.path_of(Self::TABLE)?;
        self.outputs.add(&path, |file| file.write_all(self.table.as_bytes()))?;
        self.outputs.publish()?;
        self.new_folders.keep();
        // A file that is left from a larger family would pass for a member of this one.
        let listed: HashSet<&str> =
            self.table.lines().filter_map(|row| row.split(',').next()).collect();
        for name in self
            .earlier
            .iter()
            .filter(|name| *name != Self::TABLE && !listed.contains(name.as_str()))
        {
            _ = fs::remove_file(self.folder.join(name));
        }
        Ok(self.added)
    }
}

/// Whether it is a name that `add` gives, such as `00012.cnf`. Anyone may have edited the table.
fn is_member_name(name: &str) -> bool {
    let Some((number, _)) = name.split_once('.') else { return false };
    let format = ExportFormat::of_path(Path::new(name));
    number.parse::<u32>().is_ok()
        && format.is_some_and(|one| name == format!("{number}.{}", one.extension()))
}
