//! Does the working for a headline's numbers, and writes it in letters.

use num_bigint::BigUint;

use super::{Composed, Style};
use crate::error::{Error, Result};
use crate::find::Key;
use crate::find::candidate::{captioned, searched};
use crate::find::lettering::Lettering;
use crate::find::working::{one_line, spelt};
use crate::notation::print;
use crate::puzzle::letter::digit_symbol;
use crate::puzzle::worked::Worked;
use crate::puzzle::{Puzzle, Rules};
use crate::runtime::Watch;
use crate::solve::Verdict;

/// Whether the numbers have a working, and one that the style allows.
pub(super) fn suits(numbers: &Worked<BigUint>, style: &Style, base: u32) -> bool {
    if style.no_zero && numbers.factor.to_radix_be(base).contains(&0) {
        return false;
    }
    numbers.factor != BigUint::ZERO
}

pub(super) fn write(
    numbers: &Worked<BigUint>,
    mut lettering: Lettering,
    key: Option<&Key>,
    style: &Style,
    base: u32,
    watch: &Watch,
) -> Result<Composed> {
    let (digits, placement) = numbers.calculate(base);
    let letters = spelt(&digits, |digit| lettering.letter_for(digit));
    let text =
        if style.stacked { print::stacked(&letters, &placement) } else { one_line(&letters) };
    let (printed, missing) = match key {
        Some(key) => (print::with_caption(&text, key.caption()), key.missing_from(&letters)),
        None => (captioned(text.clone(), base), Vec::new()),
    };
    let caption = key.map(|key| key.caption().to_string());
    let text = captioned(text, base);
    let numbers = one_line(&spelt(&digits, digit_symbol));
    // What counts is the text as a solver will read it.
    let puzzle = Puzzle::parse(&printed, &Rules::default())?;
    match searched(&puzzle, watch).finish()?.verdict {
        Verdict::Unknown => Err(Error::stopped()),
        Verdict::None => {
            Err(Error::internal(format!("the working {numbers} does not solve its own puzzle")))
        }
        verdict => {
            let is_unique = verdict == Verdict::Unique;
            let phrase = key.map(|key| key.phrase().to_string());
            Ok(Composed { text, numbers, is_unique, phrase, caption, missing, printed })
        }
    }
}
