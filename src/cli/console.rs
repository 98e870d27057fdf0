//! Standard output and error, the progress line, and the signals that end the program.
//!
//! Output is buffered in whole records and flushed by a timer, so it is quick in bulk, prompt when
//! results are rare, and never ends in half a line.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use signal_hook::consts::signal;

use super::{Status, style};

const TICK: Duration = Duration::from_millis(50);
const TICKS_BEFORE_PROGRESS: u32 = 10;
/// After a signal, the work has this long to stop by itself and report what it knows.
const TICKS_OF_GRACE: u32 = 10;
/// The same, while files or solvers would be left behind.
const TICKS_OF_GRACE_TO_TIDY: u32 = 600;
const BUFFER: usize = 1 << 16;
const BAR_STEPS: u64 = 1_000_000;
/// What a shell reports for a program that a closed pipe ended.
const CLOSED_PIPE: u8 = 141;

#[cfg(unix)]
const SIGNALS: [i32; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGQUIT];
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [signal::SIGINT, signal::SIGTERM];

pub struct Console {
    buffer: Mutex<Vec<u8>>,
    write_error: OnceLock<io::Error>,
    bar: ProgressBar,
    shows_progress: AtomicBool,
    untidy: AtomicUsize,
    /// Set by a signal, or when standard output takes no more.
    pub cancel: Arc<AtomicBool>,
}

pub fn console() -> &'static Console {
    static CONSOLE: LazyLock<Console> = LazyLock::new(Console::start);
    &CONSOLE
}

impl Console {
    fn start() -> Console {
        let cancel = Arc::<AtomicBool>::default();
        // Without these threads or handlers the program still works; it only ends less politely.
        if thread::Builder::new().spawn(|| console().watch_for_cancel()).is_ok() {
            SIGNALS.iter().for_each(|&one| _ = signal_hook::flag::register(one, cancel.clone()));
        }
        // A file size limit must give a write error, which is cleaned up after, and not a kill.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal::SIGXFSZ, Arc::default());
        // Under `nohup` a hang-up is ignored, and there is no terminal. A handler would undo that.
        #[cfg(unix)]
        if io::stderr().is_terminal() {
            _ = signal_hook::flag::register(signal::SIGHUP, cancel.clone());
        }
        _ = thread::Builder::new().spawn(|| console().keep_flushing());
        Console {
            buffer: Mutex::default(),
            write_error: OnceLock::new(),
            bar: ProgressBar::hidden(),
            shows_progress: AtomicBool::new(false),
            untidy: AtomicUsize::new(0),
            cancel,
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Relaxed)
    }

    fn lock(&self) -> MutexGuard<'_, Vec<u8>> {
        self.buffer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn flush(&self, buffer: &mut Vec<u8>) {
        if !buffer.is_empty() && self.write_error.get().is_none() {
            let write = || io::stdout().write_all(buffer).and_then(|()| io::stdout().flush());
            if let Err(error) = self.bar.suspend(write) {
                _ = self.write_error.set(error);
                self.cancel.store(true, Relaxed);
            }
        }
        buffer.clear();
    }

    /// Writes a result to standard output. Breaks if nobody can read it any more.
    pub fn print(&self, record: impl AsRef<[u8]>) -> ControlFlow<()> {
        let mut buffer = self.lock();
        buffer.extend_from_slice(record.as_ref());
        if buffer.len() >= BUFFER {
            self.flush(&mut buffer);
        }
        self.write_error.get().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
    }

    /// Writes whole lines to standard error, after the results so far.
    pub fn tell(&self, lines: &str) {
        let mut buffer = self.lock();
        self.flush(&mut buffer);
        if self.write_error.get().is_none() {
            _ = self.bar.suspend(|| io::stderr().write_all(lines.as_bytes()));
        }
    }

    pub fn note(&self, message: &str) {
        self.tell(&style::labelled("note", message));
    }

    /// Shows that work is going on, if it lasts and standard error is a terminal.
    pub fn start_progress(&self) {
        self.restyle("{spinner} working, {elapsed}");
        self.shows_progress.store(io::stderr().is_terminal(), Relaxed);
    }

    /// `done` runs from 0 to 1.
    pub fn set_progress(&self, done: f64) {
        if !self.shows_progress.load(Relaxed) {
            return;
        }
        if self.bar.length().is_none() {
            self.bar.set_length(BAR_STEPS);
            self.restyle("{wide_bar} {percent}%, {elapsed} gone, {eta} left");
        }
        self.bar.set_position((done * BAR_STEPS as f64) as u64);
    }

    fn restyle(&self, template: &str) {
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.bar.set_style(style);
        }
    }

    /// Runs work that has temporary files or child processes, which a signal must not cut short.
    pub fn tidily<T>(&self, work: impl FnOnce() -> T) -> T {
        self.untidy.fetch_add(1, Relaxed);
        let result = work();
        self.untidy.fetch_sub(1, Relaxed);
        result
    }

    fn keep_flushing(&self) {
        let mut busy_ticks = 0;
        loop {
            thread::sleep(TICK);
            let mut buffer = self.lock();
            self.flush(&mut buffer);
            if self.shows_progress.load(Relaxed) {
                busy_ticks += 1;
                if busy_ticks == TICKS_BEFORE_PROGRESS {
                    self.bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                self.bar.tick();
            }
        }
    }

    /// Ends the program after a signal if the work cannot, as when it waits for input.
    fn watch_for_cancel(&self) {
        let mut ticks = 0;
        while ticks
            < if self.untidy.load(Relaxed) > 0 { TICKS_OF_GRACE_TO_TIDY } else { TICKS_OF_GRACE }
        {
            thread::sleep(TICK);
            ticks += u32::from(self.is_cancelled());
        }
        // Whoever holds the lock for this long is stuck on a full pipe.
        let code = match self.buffer.try_lock().map(drop) {
            Ok(()) => {
                self.tell(&style::labelled("stopped", "interrupted; the output is incomplete"));
                self.close(Status::Stopped)
            }
            Err(_) => Status::Stopped as u8,
        };
        std::process::exit(code.into());
    }

    /// Writes what is left, and returns the exit code.
    pub fn close(&self, status: Status) -> u8 {
        let mut buffer = self.lock();
        self.shows_progress.store(false, Relaxed);
        self.bar.finish_and_clear();
        self.flush(&mut buffer);
        match self.write_error.get() {
            None => status as u8,
            Some(error) if error.kind() == ErrorKind::BrokenPipe => CLOSED_PIPE,
            Some(error) => {
                let message =
                    style::labelled("error", &format!("cannot write the output: {error}"));
                _ = io::stderr().write_all(message.as_bytes());
                Status::BadInput as u8
            }
        }
    }
}

impl Write for &Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.print(bytes) {
            ControlFlow::Continue(()) if !self.is_cancelled() => Ok(bytes.len()),
            _ => Err(io::Error::other("the output is incomplete")),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
