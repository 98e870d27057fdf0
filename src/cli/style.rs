//! Colour, and making users' text safe to show on a terminal.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::LazyLock;

use cryptarith::record::is_unsafe;

use super::Status;

fn allows_colour(stream: impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|value| value != "dumb")
        // A Windows console must be asked to obey escape codes. Elsewhere this is `None`.
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}

static COLOURS_OUT: LazyLock<bool> = LazyLock::new(|| allows_colour(io::stdout()));
static COLOURS_ERR: LazyLock<bool> = LazyLock::new(|| allows_colour(io::stderr()));

const RED: u8 = 31;
const GREEN: u8 = 32;
const YELLOW: u8 = 33;

fn paint(text: &str, colour: u8, allowed: bool) -> Cow<'_, str> {
    if allowed { format!("\x1b[1;{colour}m{text}\x1b[0m").into() } else { text.into() }
}

/// The word that opens a verdict on standard output.
pub fn verdict(word: &str, status: Status) -> Cow<'_, str> {
    let colour = match status {
        Status::Passed => GREEN,
        Status::Stopped => YELLOW,
        Status::Failed | Status::BadInput => RED,
    };
    paint(word, colour, *COLOURS_OUT)
}

/// A line for standard error.
pub fn labelled(label: &str, message: &str) -> String {
    let colour = if label == "error" { RED } else { YELLOW };
    format!("{}: {}\n", paint(label, colour, *COLOURS_ERR), printable(message))
}

pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let shown = |symbol: char| match symbol {
        '\t' => " ".into(),
        _ if is_unsafe(symbol) => symbol.escape_default().to_string(),
        _ => symbol.to_string(),
    };
    text.chars().map(shown).collect::<String>().into()
}

/// The start of a text that may be very long.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// `1 solution`, `2 solutions`.
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `A`, `A and B`, `A, B and C`.
pub fn listed(items: &[impl Display]) -> String {
    cryptarith::listed(items, "and")
}
