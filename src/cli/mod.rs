//! The command line, and the exit codes that it ends with.

mod batch;
mod commands;
mod console;
mod ending;
mod failure;
mod finds;
mod flags;
mod input;
mod lesson;
mod naming;
mod outputs;
mod puzzles;
mod render;
mod report;
mod rule_flags;
mod shell;
mod signals;
mod style;
mod words;

use clap::Parser;
use clap::error::ErrorKind;
use itertools::Itertools;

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
    bin_name = "cryptarith",
    max_term_width = 100,
    after_help = "Exit codes: 0 done; 1 no solution or check failed; 2 bad input; 3 stopped early.

Examples:
  cryptarith solve \"SEND + MORE = MONEY\"
  cryptarith check -f puzzles.txt
  cryptarith find sums --words animals.txt --ideal"
)]
struct Program {
    #[command(subcommand)]
    command: commands::Command,
}

pub fn run() -> ! {
    signals::listen();
    let ended = parse().and_then(|program| program.command.run());
    let status = ended.unwrap_or_else(|failure| {
        if failure.status() == Status::BadInput && asks_for_json() {
            _ = console().print(render::json::error(&failure));
        }
        console().tell(&failure.render(None));
        failure.status()
    });
    signals::end(console().close(status))
}

fn parse() -> Result<Program, Failure> {
    Program::try_parse().map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => error.exit(),
        _ => Failure::Arguments(error),
    })
}

/// Looks at the arguments themselves, since the error may be that they do not parse.
fn asks_for_json() -> bool {
    let flags = std::env::args_os().take_while(|word| word != "--");
    flags.tuple_windows().any(|(a, b)| b == "--format=json" || (a == "--format" && b == "json"))
}
