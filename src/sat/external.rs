//! Runs a DIMACS solver as a child process, once for each solve.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::cnf::{Assignment, Cnf, Lit};
use super::{Solver, answer, dimacs};
use crate::error::{Error, Result};
use crate::limits;
use crate::runtime::Watch;

pub(crate) struct External {
    program: String,
    arguments: Vec<String>,
    cnf: Cnf,
    watch: Watch,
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

impl External {
    pub fn new(command: &[String], cnf: Cnf, watch: &Watch) -> Result<Self> {
        let (program, arguments) =
            command.split_first().ok_or_else(|| Error::usage("--solver is empty"))?;
        let (program, mut arguments) = (program.clone(), arguments.to_vec());
        let has = |arguments: &[String], slot| arguments.iter().any(|word| word.contains(slot));
        if !has(&arguments, "{cnf}") {
            arguments.push("{cnf}".into());
        }
        let name = Path::new(&program).file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with("minisat") && !has(&arguments, "{answer}") {
            arguments.push("{answer}".into());
        }
        Ok(External { program, arguments, cnf, watch: watch.clone() })
    }

    fn failure(&self, what: impl std::fmt::Display) -> Error {
        Error::solver(format!("solver {:?}: {what}", self.program))
    }

    fn run(&self, folder: &Path) -> Result<Option<Assignment>> {
        let [cnf, answer, stdout, stderr] =
            ["puzzle.cnf", "answer", "out", "err"].map(|name| folder.join(name));
        let create =
            |path| File::create(path).map_err(|error| Error::io("create a temporary file", error));
        dimacs::write(&self.cnf, &[], create(&cnf)?)
            .map_err(|error| Error::io("write a temporary file", error))?;
        let fill = |word: &String| -> OsString {
            word.replace("{cnf}", &cnf.to_string_lossy())
                .replace("{answer}", &answer.to_string_lossy())
                .into()
        };
        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(fill));
        command.stdin(Stdio::null()).stdout(create(&stdout)?).stderr(create(&stderr)?);
        let running = Running::start(&mut command)
            .map_err(|error| self.failure(format!("cannot run it: {error}")))?;
        let status = self.wait(running, [&answer, &stdout, &stderr])?;
        let claimed = match status.code() {
            Some(0) => None,
            Some(10) => Some(true),
            Some(20) => Some(false),
            _ => return Err(self.failure(format!("it failed ({status}){}", first_line(&stderr)))),
        };
        let uses_answer = self.arguments.iter().any(|word| word.contains("{answer}"));
        let model = self.read(if uses_answer { &answer } else { &stdout });
        let model =
            model.map_err(|error| self.failure(format!("{error}{}", first_line(&stderr))))?;
        if claimed.is_some_and(|satisfiable| satisfiable != model.is_some()) {
            return Err(self.failure(format!("its answer contradicts its {status}")));
        }
        Ok(model)
    }

    fn wait(&self, mut running: Running, outputs: [&Path; 3]) -> Result<ExitStatus> {
        let started = Instant::now();
        loop {
            self.watch.check()?;
            let sizes = outputs.iter().filter_map(|path| path.metadata().ok());
            limits::EXPORT_BYTES.check(sizes.map(|file| file.len() as usize).sum())?;
            if let Some(status) = running.0.try_wait().map_err(|error| self.failure(error))? {
                return Ok(status);
            }
            // Polling adds at most a tenth to the time of a quick solver.
            let pause = started.elapsed() / 10;
            std::thread::sleep(pause.clamp(Duration::from_micros(200), Duration::from_millis(20)));
        }
    }

    fn read(&self, path: &Path) -> Result<Option<Assignment>> {
        let unreadable = |error| Error::io("read its answer", error);
        let mut parser = answer::Parser::new(&self.cnf);
        for line in BufReader::new(File::open(path).map_err(unreadable)?).split(b'\n') {
            parser.line(&String::from_utf8_lossy(&line.map_err(unreadable)?))?;
        }
        parser.finish()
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
        self.run(folder.map_err(|error| Error::io("create a temporary folder", error))?.path())
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.cnf.add(clause.iter().copied());
    }
}
