//! The commands, and the exit codes that they end with.

mod batch;
mod check;
mod compose;
mod console;
mod count;
mod decode;
mod encode;
mod failure;
mod find;
mod flags;
mod input;
mod json;
mod keys;
mod patterns;
mod prove;
mod report;
mod solve;
mod style;
mod text;
mod words;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use console::console;
use failure::Failure;

/// How a command ended. With many puzzles, the highest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    BadInput = 2,
    Stopped = 3,
}

impl Status {
    fn passed_if(passed: bool) -> Status {
        if passed { Status::Passed } else { Status::Failed }
    }
}

/// Solve, count, prove and find cryptarithms such as SEND + MORE = MONEY
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Exit codes: 0 done; 1 no solution or check failed; 2 bad input; 3 stopped early.

Examples:
  cryptarith solve \"SEND + MORE = MONEY\"
  cryptarith check -f puzzles.txt
  cryptarith find sums --words animals.txt --ideal"
)]
struct Program {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    Check(check::Check),
    Encode(encode::Encode),
    Decode(decode::Decode),
    Prove(prove::Prove),
    #[command(subcommand)]
    Find(find::Find),
    Compose(compose::Compose),
    Patterns(patterns::Patterns),
    Keys(keys::Keys),
    /// Print shell completions
    #[command(after_help = "Examples:
  source <(cryptarith completions bash)
  cryptarith completions fish > ~/.config/fish/completions/cryptarith.fish")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

pub fn run() -> ExitCode {
    let ended = match Program::parse().command {
        Command::Solve(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Encode(command) => command.run(),
        Command::Decode(command) => command.run(),
        Command::Prove(command) => command.run(),
        Command::Find(command) => command.run(),
        Command::Compose(command) => command.run(),
        Command::Patterns(command) => command.run(),
        Command::Keys(command) => command.run(),
        Command::Completions { shell } => completions(shell),
    };
    let status = ended.unwrap_or_else(|failure| {
        console().tell(&failure.render(None));
        failure.status()
    });
    ExitCode::from(console().close(status))
}

fn completions(shell: clap_complete::Shell) -> Result<Status, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Program::command(), "cryptarith", &mut script);
    _ = console().print(&script);
    Ok(Status::Passed)
}
