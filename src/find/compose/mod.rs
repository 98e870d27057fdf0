//! Writes out a worked multiplication, division or root as a puzzle.

mod layout;
mod lettering;
mod number_headline;
mod word_headline;

use std::ops::ControlFlow;

use crate::error::Result;
use crate::find::found::searched;
use crate::notation::line::normalise;
use crate::puzzle::{KeyOrder, Rules};
use crate::solve::Options;
use lettering::Lettering;
use word_headline::WordHeadline;

/// How to write out the working. Start from the default, which is one line in base 10.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// 2 to 36. When `None`, the key order decides, or else it is 10.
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

/// The working for one assignment that fits the headline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Composed {
    /// The puzzle, in a form that [`Puzzle::parse`] reads back.
    pub text: String,
    /// The working in digits, on one line.
    pub numbers: String,
    /// Whether the puzzle has exactly one solution.
    pub is_unique: bool,
}

/// Reports the working for each assignment that fits `headline`, until `report` breaks.
///
/// A headline is words, such as `THIRTEEN / TALENT = AH` or `√STOREHOUSE = DEMON`, where a remainder
/// may be left; or numbers with no `=`, such as `387769 / 1407`.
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
    let rules =
        Rules { base: style.base, key_order: Some(style.key_order.clone()), ..Rules::default() };
    let base = rules.checked_base()?;
    let key = match &style.key {
        Some(key) => Lettering::from_key(key, &style.key_order, base)?,
        None => Lettering::empty(base),
    };
    watch.check()?;
    if !is_in_words(headline) {
        let numbers = number_headline::read(headline, base)?;
        if layout::suits(&numbers, style, base) {
            _ = report(layout::write(&numbers, key, style, base, &watch)?);
        }
        return Ok(());
    }
    let headline = WordHeadline::read(headline, &key, base)?;
    for solution in searched(&headline.puzzle, &watch) {
        let solution = solution?;
        watch.check()?;
        let numbers = headline.numbers(&solution);
        if !layout::suits(&numbers, style, base) {
            continue;
        }
        let lettering = key.with_letters_of(&solution);
        if report(layout::write(&numbers, lettering, style, base, &watch)?).is_break() {
            break;
        }
    }
    Ok(())
}

/// A headline of words states its result, and one of numbers leaves it to be worked out.
fn is_in_words(headline: &str) -> bool {
    normalise(headline).contains(['=', '＝']) || headline.contains(" root ")
}
