//! Runs a DIMACS solver as a child process, once for each solve.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use super::answer::AnswerReader;
use super::cnf::{Assignment, Cnf, Lit};
use super::{Solver, dimacs};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Setting, message};
use crate::runtime::{Instant, Watch, threads};

const CNF_SLOT: &str = "{cnf}";
const ANSWER_SLOT: &str = "{answer}";

pub(crate) struct External {
    program: String,
    arguments: Vec<String>,
    cnf: Cnf,
    watch: Watch,
}

/// The files of one run.
struct RunFiles {
    cnf: PathBuf,
    answer: PathBuf,
    stdout: PathBuf,
    stderr: PathBuf,
}

/// A solver that is killed, with whatever it started, when this is dropped.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> io::Result<Running> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(Running)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Each of these fails only if the process has gone already.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn create(path: &Path) -> Result<File> {
    File::create(path).map_err(|error| Error::io("create a temporary file", error))
}

impl External {
    pub fn new(command: &[String], cnf: Cnf, watch: &Watch) -> Result<Self> {
        let Some((program, arguments)) = command.split_first() else {
            return Err(Error::usage(message!(Setting::Solver, " is empty")));
        };
        let mut solver = External {
            program: program.clone(),
            arguments: arguments.to_vec(),
            cnf,
            watch: watch.clone(),
        };
        solver.complete_arguments();
        Ok(solver)
    }

    fn has_argument(&self, part: &str) -> bool {
        self.arguments.iter().any(|word| word.contains(part))
    }

    /// Adds what the solver needs in order to read the formula and to give its model.
    fn complete_arguments(&mut self) {
        if !self.has_argument(CNF_SLOT) {
            self.arguments.push(CNF_SLOT.into());
        }
        if self.has_argument(ANSWER_SLOT) {
            return;
        }
        let name = Path::new(&self.program).file_name().unwrap_or_default();
        let name = name.to_string_lossy().to_lowercase();
        if name.starts_with("minisat") {
            self.arguments.push(ANSWER_SLOT.into());
        } else if name.starts_with("glucose") && !self.has_argument("-model") {
            self.arguments.insert(0, "-model".into());
        }
    }

    fn failure(&self, what: impl std::fmt::Display) -> Error {
        Error::solver(format!("solver {:?}: {what}", self.program))
    }

    fn start(&self, files: &RunFiles) -> Result<Running> {
        if let Err(error) = dimacs::write(&self.cnf, &[], self.watch.over(create(&files.cnf)?)) {
            self.watch.check()?;
            return Err(Error::io("write a temporary file", error));
        }
        let mut command = Command::new(&self.program);
        for word in &self.arguments {
            let word = word.replace(CNF_SLOT, &files.cnf.to_string_lossy());
            command.arg(word.replace(ANSWER_SLOT, &files.answer.to_string_lossy()));
        }
        command.stdin(Stdio::null()).stdout(create(&files.stdout)?).stderr(create(&files.stderr)?);
        Running::start(&mut command)
            .map_err(|error| self.failure(format!("cannot run it: {error}")))
    }

    fn wait(&self, mut running: Running, files: &RunFiles) -> Result<ExitStatus> {
        let started = Instant::now();
        loop {
            self.watch.check()?;
            let outputs = [&files.answer, &files.stdout, &files.stderr];
            let sizes = outputs.iter().filter_map(|path| path.metadata().ok());
            limits::EXPORT_BYTES.check(sizes.map(|file| file.len() as usize).sum())?;
            if let Some(status) = running.0.try_wait().map_err(|error| self.failure(error))? {
                return Ok(status);
            }
            // Polling adds at most a tenth to the time of a quick solver.
            let pause = started.elapsed() / 10;
            threads::sleep(pause.clamp(Duration::from_micros(200), Duration::from_millis(20)));
        }
    }

    /// The solver's answer, if its exit status bears it out.
    fn judge(&self, status: ExitStatus, files: &RunFiles) -> Result<Option<Assignment>> {
        // On giving up, Glucose leaves its result file empty and says so on standard output.
        let has_answer_file = files.answer.metadata().is_ok_and(|file| file.len() > 0);
        let answer = self.read(if has_answer_file { &files.answer } else { &files.stdout });
        // Solvers that give up exit in all sorts of ways.
        if answer.as_ref().is_err_and(Error::is_stop) {
            return answer;
        }
        let complaint = first_line(&files.stderr);
        let claimed = match status.code() {
            Some(0) => None,
            Some(10) => Some(true),
            Some(20) => Some(false),
            _ => return Err(self.failure(format!("it failed ({status}){complaint}"))),
        };
        let model = answer.map_err(|error| self.failure(format!("{error}{complaint}")))?;
        if claimed.is_some_and(|satisfiable| satisfiable != model.is_some()) {
            return Err(self.failure(format!("its answer contradicts its {status}")));
        }
        if model.as_ref().is_some_and(|model| !model.satisfies(&self.cnf)) {
            return Err(self.failure("its model leaves out variables that the formula needs"));
        }
        Ok(model)
    }

    fn read(&self, path: &Path) -> Result<Option<Assignment>> {
        let unreadable = |error| Error::io("read its answer", error);
        let mut reader = AnswerReader::new(&self.cnf);
        for line in BufReader::new(File::open(path).map_err(unreadable)?).split(b'\n') {
            self.watch.check()?;
            reader.line(&String::from_utf8_lossy(&line.map_err(unreadable)?))?;
        }
        reader.finish()
    }
}

/// What the solver said first on stderr, to quote after a message.
fn first_line(path: &Path) -> String {
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| file.take(200).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    start.trim().lines().next().map(|line| format!("; it said {line:?}")).unwrap_or_default()
}

impl Solver for External {
    fn solve(&mut self) -> Result<Option<Assignment>> {
        let folder = tempfile::Builder::new().prefix("cryptarith-").tempdir();
        let folder = folder.map_err(|error| Error::io("create a temporary folder", error))?;
        let files = RunFiles {
            cnf: folder.path().join("puzzle.cnf"),
            answer: folder.path().join("answer"),
            stdout: folder.path().join("out"),
            stderr: folder.path().join("err"),
        };
        let running = self.start(&files)?;
        let status = self.wait(running, &files)?;
        self.judge(status, &files)
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.cnf.add(clause.iter().copied());
    }
}
