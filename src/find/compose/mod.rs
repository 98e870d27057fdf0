//! Writes out a worked multiplication, division or root as a puzzle.

mod number_headline;
mod word_headline;
mod writer;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::lettering::Lettering;
use super::{Key, searched};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Setting, message};
use crate::notation::line::normalise;
use crate::notation::without_caption;
use crate::puzzle::{KeyOrder, Rules};
use crate::solve::Options;
use word_headline::WordHeadline;
use writer::WorkingWriter;

/// How to write out the working. Start from the default, which is one line in base 10.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// 2 to 36. When `None`, the caption, the key or its order decides, or else it is 10.
    pub base: Option<u32>,
    /// In columns, and not on one line.
    pub stacked: bool,
    /// The root, quotient or multiplier has no digit 0.
    pub no_zero: bool,
    /// A letter for each digit, in `key_order`. Spaces are ignored.
    pub key: Option<String>,
    /// The order of the digits in `key`; `0-9` by default.
    pub key_order: KeyOrder,
}

/// The working for one assignment that fits the headline. It displays as it is printed: with the
/// caption of its key, if it has one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Composed {
    /// The puzzle, in a form that [`Puzzle::parse`](crate::Puzzle::parse) reads back.
    pub text: String,
    /// The working in digits, on one line.
    pub numbers: String,
    /// Whether the puzzle has exactly one solution.
    pub is_unique: bool,
    /// The key, in capitals.
    pub phrase: Option<String>,
    /// The caption of the key, such as `(One word, 1-0)`.
    pub caption: Option<String>,
    /// The letters of the key that the puzzle does not show, so that a solver has to guess them.
    pub missing: Vec<char>,
    printed: String,
}

impl fmt::Display for Composed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.printed)
    }
}

/// Reports the working for each assignment that fits `headline`, until `report` breaks.
///
/// A headline is words, such as `THIRTEEN / TALENT = AH` or `√STOREHOUSE = DEMON`, where a remainder
/// may be left; or numbers with no `=`, such as `387769 / 1407`. With a key, words need no result
/// either. A caption may follow.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use cryptarith::Options;
/// use cryptarith::find::{self, Style};
///
/// let mut style = Style::default();
/// (style.key, style.key_order) = (Some("my red light".into()), "0-1".parse()?);
/// let mut text = String::new();
/// find::compose("387769 / 1407", &style, &Options::default(), |composed| {
///     text = composed.text;
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(text, "GREEDY / TIME = HEL; - HRTI = TMDGD; - YRIY = EREY; - EMGL = RII");
/// # Ok::<(), cryptarith::Error>(())
/// ```
pub fn compose(
    headline: &str,
    style: &Style,
    options: &Options,
    mut report: impl FnMut(Composed) -> ControlFlow<()>,
) -> Result<()> {
    let watch = options.watch();
    limits::PUZZLE_BYTES.check(headline.len())?;
    let mut rules = Rules { base: style.base, ..Rules::default() };
    if style.key_order != KeyOrder::default() {
        rules.key_order = Some(style.key_order.clone());
    }
    let headline = &without_caption(headline, &mut rules)?;
    let shared_key = key_under(style, &rules)?.map(Arc::new);
    let key = shared_key.as_deref();
    let base = key.map_or_else(|| rules.checked_base(), |key| Ok(key.base()))?;
    let known = key.map_or_else(|| Lettering::empty(base), Lettering::from_key);
    let writer = WorkingWriter { style, key: shared_key.as_ref(), base, watch: &watch };
    watch.check()?;
    if !states_result(headline) {
        let numbers = number_headline::read(headline, key, &rules, base)?;
        _ = writer.write(&numbers, known)?.map(report);
        return Ok(());
    }
    let headline = WordHeadline::read(headline, &known, base)?;
    for solution in searched(&headline.puzzle, &watch) {
        let solution = solution?;
        watch.check()?;
        let composed =
            writer.write(&headline.numbers(&solution), known.with_letters_of(&solution))?;
        if composed.is_some_and(|composed| report(composed).is_break()) {
            break;
        }
    }
    Ok(())
}

/// The style's key. Its length is the base, which the rules must not contradict.
fn key_under(style: &Style, rules: &Rules) -> Result<Option<Key>> {
    let Some(phrase) = &style.key else { return Ok(None) };
    let order = rules.key_order.clone().unwrap_or_default();
    let key = Key::new(phrase, &order)?;
    if let Some(base) = rules.base.filter(|&base| base != key.base()) {
        let why = format!(" must have {base} letters in base {base}, and has {}", key.base());
        return Err(Error::usage(message!(Setting::Key, why)));
    }
    Ok(Some(key))
}

fn states_result(headline: &str) -> bool {
    normalise(headline).contains(['=', '＝']) || headline.contains(" root ")
}
