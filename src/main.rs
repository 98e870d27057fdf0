//! The `cryptarith` program. It uses only the public API of the library.

mod cli;
#[path = "runtime/ordered.rs"]
mod ordered;

fn main() -> std::process::ExitCode {
    cli::run()
}
