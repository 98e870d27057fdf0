//! `cryptarith encode`

use std::path::PathBuf;

use clap::Args;
use cryptarith::{Encoding, ExportFormat, Family, Options, Projection, Puzzle};

use crate::cli::console::console;
use crate::cli::failure::Failure;
use crate::cli::flags::{EncodingFlag, RuleFlags, RunFlags, choice};
use crate::cli::naming::worded;
use crate::cli::puzzles::InputFlags;
use crate::cli::style::{labelled, plural};
use crate::cli::{Status, outputs, signals};

const NOTHING_WRITTEN: &str = "nothing was written";

/// Write a puzzle for a SAT, SMT, constraint or pseudo-Boolean solver
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarith encode \"SEND + MORE = MONEY\" -o money.cnf
  cadical money.cnf | cryptarith decode money.cnf -
  cryptarith encode \"SEND + MORE = MONEY\" --block -o money.smt2; z3 money.smt2
  cryptarith encode -f puzzles.txt --to minizinc -o family/")]
pub struct Encode {
    #[command(flatten)]
    input: InputFlags,
    /// A file; or a folder, such as family/, for a file of puzzles [default: standard output]
    #[arg(short, long, value_name = "PATH", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// dimacs, smt2, minizinc or opb [default: by the file's name, else dimacs]
    #[arg(long, value_name = "FORMAT", hide_possible_values = true)]
    #[arg(value_parser = choice::<ExportFormat>())]
    to: Option<ExportFormat>,
    #[command(flatten)]
    encoding: EncodingFlag,
    /// Also rule out every solution, so that "unsatisfiable" confirms the count
    #[arg(long)]
    block: bool,
    /// Name the digit variables in a `c p show` or a `c ind` line: show or ind
    #[arg(long, value_name = "KIND", hide_possible_values = true)]
    #[arg(value_parser = choice::<Projection>())]
    projection: Option<Projection>,
    /// Print the size of a CNF on stderr
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Encode {
    pub fn run(&self) -> Result<Status, Failure> {
        let format = self.to.or(ExportFormat::of_path(&self.output)).unwrap_or_default();
        let ends_as_folder = self.output.to_string_lossy().ends_with(std::path::is_separator);
        let is_folder = ends_as_folder || (self.output != *"-" && self.output.is_dir());
        if format != ExportFormat::Dimacs && self.encoding.encoding != Encoding::Auto {
            return Err(Failure::Usage("--encoding is for DIMACS only".into()));
        }
        if (format != ExportFormat::Dimacs || is_folder)
            && (self.projection.is_some() || self.stats)
        {
            return Err(Failure::Usage("--projection and --stats are for one DIMACS file".into()));
        }
        // Reading may solve too, to find the smallest base, and the encoding is not meant for that.
        let for_reading = self.run.start();
        let mut options = for_reading.clone();
        options.encoding = self.encoding.encoding;
        if is_folder {
            let puzzles = self.input.all_puzzles(&self.rules, &for_reading)?;
            return self.write_family(&puzzles, format, options);
        }
        outputs::check(self.input.path(), &[&self.output])?;
        let puzzle = self.input.one_puzzle(&self.rules, &for_reading)?;
        if format == ExportFormat::Dimacs {
            return self.write_cnf(&puzzle, &options);
        }
        let text = puzzle.export(format, self.block, &options);
        let text = text.map_err(Failure::or_stopped(NOTHING_WRITTEN))?;
        outputs::write(&[(&self.output, &|out| out.write_all(text.as_bytes()))])?;
        Ok(Status::Passed)
    }

    fn write_cnf(&self, puzzle: &Puzzle, options: &Options) -> Result<Status, Failure> {
        let formula =
            if self.block { puzzle.encode_blocked(options) } else { puzzle.encode(options) };
        let mut formula = formula.map_err(Failure::or_stopped(NOTHING_WRITTEN))?;
        if let Some(projection) = self.projection {
            formula = formula.projected(projection);
        }
        outputs::write(&[(&self.output, &|out| formula.write(out))])?;
        if self.stats {
            let size = format!("{} variables, {} clauses", formula.variables(), formula.clauses());
            console().tell(&labelled("stats", &size));
        }
        Ok(Status::Passed)
    }

    fn write_family(
        &self,
        puzzles: &[(usize, Puzzle)],
        format: ExportFormat,
        mut options: Options,
    ) -> Result<Status, Failure> {
        options.bulk = true;
        console().start_progress();
        let written = signals::tidily(|| {
            let mut family = Family::new(&self.output, format, self.block)?;
            for (done, (line, puzzle)) in puzzles.iter().enumerate() {
                for note in puzzle.notes() {
                    console().note(&format!("line {line}: {}", worded(note)));
                }
                let added = family.add(puzzle, &options);
                added.map_err(|error| Failure::InFile(format!("line {line}"), error))?;
                console().set_progress(done as f64 / puzzles.len() as f64);
            }
            Ok::<_, Failure>(family.publish()?)
        })?;
        let table = self.output.join(Family::TABLE);
        console().note(&format!(
            "wrote {}, listed in {}",
            plural(written as u64, "file"),
            table.display()
        ));
        Ok(Status::Passed)
    }
}
