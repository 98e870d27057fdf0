//! The flags that several commands share, and their conversion to the library's settings.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum, value_parser};
use cryptarith::{Engine, KeyOrder, LeadingZero, LetterCase, Options, Rules};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{shell, signals};

#[derive(Clone, Copy, ValueEnum)]
enum ZeroFlag {
    Never,
    Single,
    Any,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineFlag {
    Auto,
    Sat,
    Search,
}

/// The formats of the commands that list things other than solutions.
#[derive(Clone, Copy, ValueEnum)]
pub enum ListFormat {
    Text,
    Json,
}

#[derive(Args)]
pub struct BaseFlag {
    /// Number base, 2 to 36 [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=36))]
    pub base: Option<u32>,
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    #[command(flatten)]
    base: BaseFlag,
    /// When a word may start with 0: never, single, any
    #[arg(long, value_name = "WHEN", default_value = "never", hide_possible_values = true)]
    leading_zero: ZeroFlag,
    /// Fix a letter; repeatable
    #[arg(long, value_name = "A=3", value_delimiter = ',', value_parser = given)]
    given: Vec<(char, u8)>,
    /// Different letters may take the same digit
    #[arg(long)]
    shared_digits: bool,
    /// Upper and lower case are different letters
    #[arg(long)]
    case_sensitive: bool,
    /// Each case is all-different only within itself
    #[arg(long)]
    double_key: bool,
    /// More blank characters
    #[arg(long, value_name = "CHARS")]
    blank: Vec<String>,
    /// The digits that blanks may take, such as 2357
    #[arg(long, value_name = "DIGITS", value_parser = digits)]
    blank_digits: Option<Box<[u8]>>,
    /// Blanks differ from every letter
    #[arg(long)]
    blanks_differ: bool,
    /// All the lines of the input are one puzzle
    #[arg(long)]
    system: bool,
    /// 0-9, 1-0, 9-0, 0-1, or the digits themselves
    #[arg(long, value_name = "ORDER")]
    key_order: Option<KeyOrder>,
}

impl RuleFlags {
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        rules.base = self.base.base;
        rules.leading_zero = match self.leading_zero {
            ZeroFlag::Never => LeadingZero::Never,
            ZeroFlag::Single => LeadingZero::Single,
            ZeroFlag::Any => LeadingZero::Any,
        };
        rules.givens = self.given.clone();
        rules.shared_digits = self.shared_digits;
        rules.case = match (self.double_key, self.case_sensitive) {
            (true, _) => LetterCase::DoubleKey,
            (_, true) => LetterCase::Sensitive,
            _ => LetterCase::Ignored,
        };
        rules.blanks = self.blank.concat().nfc().collect();
        rules.blank_digits = self.blank_digits.as_deref().map(Vec::from);
        rules.blanks_differ = self.blanks_differ;
        rules.system = self.system;
        rules.key_order = self.key_order.clone();
        rules
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunFlags {
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,
}

impl RunFlags {
    /// Starts the clock of a command whose timeout covers all that it does.
    pub fn start(&self) -> Options {
        if let Some(timeout) = self.timeout {
            signals::cancel_after(timeout);
        }
        self.options()
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        options.threads = self.threads.unwrap_or_else(cores);
        options.timeout = self.timeout;
        options.cancel = Some(signals::cancel_flag());
        options
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct EngineFlags {
    /// auto, sat or search
    #[arg(long, value_name = "NAME", default_value = "auto", hide_possible_values = true)]
    engine: EngineFlag,
    /// Run SAT on an external solver, such as 'cadical -q'
    #[arg(long, value_name = "COMMAND", value_parser = command_line)]
    solver: Option<Box<[String]>>,
    #[command(flatten)]
    pub run: RunFlags,
    /// Print the engine, sizes and times on stderr
    #[arg(long)]
    pub stats: bool,
}

impl EngineFlags {
    pub fn options(&self) -> Options {
        let mut options = self.run.options();
        options.engine = match self.engine {
            EngineFlag::Auto => Engine::Auto,
            EngineFlag::Sat => Engine::Sat,
            EngineFlag::Search => Engine::Search,
        };
        options.solver = self.solver.as_deref().map(Vec::from);
        options
    }
}

fn given(text: &str) -> Result<(char, u8), &'static str> {
    let expected = "expected one letter and its digit, as in A=3";
    let (letter, digit) = text.split_once('=').ok_or(expected)?;
    let letter = letter.trim().nfc().exactly_one().map_err(|_| expected)?;
    Ok((letter, one_digit(digit.trim()).ok_or(expected)?))
}

/// `11` or `B`.
fn one_digit(text: &str) -> Option<u8> {
    if let Ok(digit) = text.parse() {
        return Some(digit);
    }
    let symbol = text.chars().exactly_one().ok()?;
    Some(symbol.to_digit(36)? as u8)
}

fn digits(text: &str) -> Result<Box<[u8]>, &'static str> {
    let symbols = text.chars().filter(|symbol| !matches!(symbol, ',' | ' '));
    let digits: Option<Box<[u8]>> =
        symbols.map(|symbol| Some(symbol.to_digit(36)? as u8)).collect();
    digits.filter(|digits| !digits.is_empty()).ok_or("expected digits, as in 2357, with A for ten")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 5 or 0.5")
}

fn command_line(text: &str) -> Result<Box<[String]>, &'static str> {
    let words = shell::split(text).filter(|words| !words.is_empty());
    words.map(Vec::into).ok_or("expected a program and its arguments, with every quote closed")
}

/// `5`, `5..12`, `5..` or `..12`. Both ends are included.
pub fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let ends = ["..=", "..", "-"].iter().find_map(|dots| text.split_once(dots));
    let (least, most) = ends.unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    match (end(least, 0), end(most, usize::MAX)) {
        (Some(least), Some(most)) if least <= most => Ok(least..=most),
        _ => Err("expected a number, or a rising range such as 2..6"),
    }
}
