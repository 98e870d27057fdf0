//! Does the working for a headline's numbers, and writes it in letters.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{Composed, Style};
use crate::error::Result;
use crate::find::lettering::Lettering;
use crate::find::working::{one_line, spelt};
use crate::find::{Candidate, Key};
use crate::notation::print;
use crate::puzzle::letter::digit_symbol;
use crate::puzzle::worked::Worked;
use crate::runtime::Watch;

pub(super) struct WorkingWriter<'a> {
    pub style: &'a Style,
    pub key: Option<&'a Arc<Key>>,
    pub base: u32,
    pub watch: &'a Watch,
}

impl WorkingWriter<'_> {
    /// `None` unless the numbers have a working, and one that the style allows.
    pub fn write(
        &self,
        numbers: &Worked<BigUint>,
        mut lettering: Lettering,
    ) -> Result<Option<Composed>> {
        let WorkingWriter { style, key, base, watch } = *self;
        let has_barred_zero = style.no_zero && numbers.factor.to_radix_be(base).contains(&0);
        if has_barred_zero || numbers.factor == BigUint::ZERO {
            return Ok(None);
        }
        let (digits, placement) = numbers.calculate(base);
        let letters = spelt(&digits, |digit| lettering.letter_for(digit));
        let text =
            if style.stacked { print::stacked(&letters, &placement) } else { one_line(&letters) };
        let unkeyed = Candidate::layout(text.clone(), base);
        let candidate = key.map_or_else(|| unkeyed.clone(), |key| Candidate::keyed(text, key));
        Ok(Some(Composed {
            text: unkeyed.to_string(),
            printed: candidate.to_string(),
            numbers: one_line(&spelt(&digits, digit_symbol)),
            is_unique: candidate.if_unique_as_made(watch)?.is_some(),
            phrase: key.map(|key| key.phrase().into()),
            caption: key.map(|key| key.caption().into()),
            missing: key.map_or(Vec::new(), |key| key.missing_from(&letters)),
        }))
    }
}
