//! What the tests share.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cryptarith::{Encoding, Engine, ErrorKind, Options, Puzzle};
use itertools::Itertools;
use serde_json::Value;
use varisat::ExtendFormula;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_cryptarith");
pub const MONEY: &str = "SEND + MORE = MONEY";
pub const FOUR: &str = "TWO + TWO = FOUR";
pub const DIVISION: &str = "GREEDY / TIME = HEL; - HRTI = TMDGD; - YRIY = EREY; - EMGL = RII";
pub const ROOT: &str = "CO'IN gives root CA; - AS = SUIN; - SUHR = IF";
/// It has no solution, and either engine would need years to find that out.
pub const ENDLESS: &str =
    "ABCDEFGHIJKL * MNOPQRSTUVWX % YZABCDEFGHIJ = YZABCDEFGHIJ + 0 * (A - B) (base 36)";

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn options(engine: Engine, threads: usize) -> Options {
    let mut options = Options::default();
    (options.engine, options.threads) = (engine, threads);
    options
}

/// Every solution, in digits. Both engines must list the same ones, each once, and count as many.
pub fn agreed_solutions(puzzle: &Puzzle) -> BTreeSet<String> {
    let [by_sat, by_search, by_threads] =
        [(Engine::Sat, 1), (Engine::Search, 1), (Engine::Search, 3)].map(|(engine, threads)| {
            let solutions = puzzle.solutions(&options(engine, threads));
            let numbers =
                solutions.map(|one| one.unwrap_or_else(|e| panic!("{puzzle}: {e}")).numbers());
            numbers.sorted().collect_vec()
        });
    let context = format!("{puzzle} under {:?}", puzzle.rules());
    assert_eq!(by_sat, by_search, "{context}");
    assert_eq!(by_sat, by_threads, "{context}");
    assert!(by_sat.iter().all_unique(), "{context}");
    for threads in [1, 2] {
        let counted = puzzle.count(&options(Engine::Search, threads)).unwrap().count;
        assert_eq!(counted, Some(by_sat.len() as u64), "{context}");
    }
    by_sat.into_iter().collect()
}

/// Options for each encoding that fits the puzzle, besides the one that the default takes.
pub fn fitting_encodings(puzzle: &Puzzle) -> Vec<Options> {
    let mut known = vec![dimacs(puzzle)];
    let mut fitting = Vec::new();
    for encoding in [Encoding::Order, Encoding::Direct, Encoding::Primes] {
        let mut options = options(Engine::Sat, 2);
        options.encoding = encoding;
        match puzzle.encode(&options) {
            Err(error) => assert_eq!(error.kind(), ErrorKind::Usage, "{puzzle}: {error}"),
            Ok(_) if known.contains(&dimacs_under(puzzle, &options)) => {}
            Ok(_) => {
                known.push(dimacs_under(puzzle, &options));
                fitting.push(options);
            }
        }
    }
    fitting
}

pub fn dimacs(puzzle: &Puzzle) -> String {
    dimacs_under(puzzle, &Options::default())
}

pub fn dimacs_under(puzzle: &Puzzle, options: &Options) -> String {
    let mut text = Vec::new();
    puzzle.encode(options).unwrap().write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The whole models of a CNF, not projected on the digits, as a solver would print them.
pub fn answers(dimacs: &str) -> impl Iterator<Item = String> + use<> {
    let mut solver = varisat::Solver::new();
    let formula = varisat::dimacs::DimacsParser::parse(dimacs.as_bytes()).unwrap();
    solver.add_formula(&formula);
    std::iter::from_fn(move || {
        let model = solver.solve().unwrap().then(|| solver.model().unwrap())?;
        assert_eq!(model.len(), formula.var_count(), "a variable is in no clause");
        solver.add_clause(&model.iter().map(|&literal| !literal).collect_vec());
        Some(format!("s SATISFIABLE\nv {} 0\n", model.iter().map(|one| one.to_dimacs()).join(" ")))
    })
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    #[track_caller]
    pub fn expect(&self, code: i32, text: &str) -> &Self {
        assert_eq!(self.code, code, "{self:#?}");
        assert!(self.out.contains(text) || self.err.contains(text), "no {text:?} in {self:#?}");
        self
    }
}

pub fn finish(command: &mut Command, input: &[u8]) -> Run {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may rightly end before it has read everything.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap_or(-1), out, err }
}

/// The program, with arguments quoted as for a shell.
pub fn program(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(shlex::split(arguments).unwrap());
    command
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut program(arguments), input.as_ref())
}

/// A temporary folder to run programs in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.path("")).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
    }

    /// The program, with this as its current and temporary folder.
    pub fn program(&self, arguments: &str) -> Command {
        let mut command = program(arguments);
        command.current_dir(self.path("")).env("TMPDIR", self.path(""));
        command
    }

    pub fn run(&self, arguments: &str, input: &str) -> Run {
        finish(&mut self.program(arguments), input.as_bytes())
    }

    /// Runs a shell command, in which `cryptarith` is the built program.
    pub fn shell(&self, line: &str) -> Run {
        let known = std::env::var_os("PATH").unwrap();
        let paths = [Path::new(PROGRAM).parent().unwrap().into()].into_iter();
        let path = std::env::join_paths(paths.chain(std::env::split_paths(&known))).unwrap();
        finish(
            Command::new("sh").args(["-c", line]).env("PATH", path).current_dir(self.path("")),
            b"",
        )
    }
}

/// `number` in `base`, with `A` for ten.
pub fn written(number: impl Into<num_bigint::BigUint>, base: u32) -> String {
    number.into().to_str_radix(base).to_uppercase()
}

/// A random letter for each digit. `X` and `V` are among them, since they can pass for operators.
pub fn cipher(random: &mut fastrand::Rng, base: u32) -> impl Fn(&str) -> String + use<> {
    let mut letters: Vec<char> = ('A'..='Z').chain('Б'..='К').collect();
    letters.truncate(26.max(base as usize));
    random.shuffle(&mut letters);
    move |digits| {
        digits
            .chars()
            .map(|one| one.to_digit(base).map_or(one, |digit| letters[digit as usize]))
            .collect()
    }
}
