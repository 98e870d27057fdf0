//! Reasons for having no solution that can be seen without solving.

use itertools::Itertools;

use super::{Cell, LeadingZero, Model, Word};
use crate::message::{Message, Setting, message};

impl Model {
    /// A plain reason why there is no solution, with the setting that would change it.
    pub fn obstacle(&self) -> Option<Message> {
        self.too_many_letters()
            .or_else(|| self.empty_domain())
            .or_else(|| self.clashing_givens())
            .or_else(|| self.short_side())
    }

    fn too_many_letters(&self) -> Option<Message> {
        let letters = (0..2).map(|key| self.key_members(key).count() as u32).max()?;
        let base = self.base;
        if letters <= base {
            return self.too_few_allowed();
        }
        let cause = format!("there are {letters} letters and base {base} has only {base} digits");
        if letters > 36 {
            return Some(message!(cause).advising(Setting::SharedDigits));
        }
        let larger = Setting::Base(Some(letters));
        Some(message!(cause, " (try ", larger, " or ", Setting::SharedDigits, ")"))
    }

    fn too_few_allowed(&self) -> Option<Message> {
        let counts =
            (0..2).map(|key| (self.key_members(key).count(), self.key_digits(key).count_ones()));
        let (letters, digits) =
            counts.into_iter().find(|&(letters, digits)| letters > digits as usize)?;
        // Clashing givens have a plainer cause of their own.
        let cause =
            format!("there are {letters} letters, and the rules leave them only {digits} digits");
        self.empty_domain().or_else(|| self.clashing_givens()).or(Some(cause.into()))
    }

    fn empty_domain(&self) -> Option<Message> {
        let unknown = self.unknowns.iter().find(|unknown| unknown.domain() == 0)?;
        let name = unknown.letter.map_or("a blank".into(), String::from);
        if unknown.allowed == 0 {
            return Some(format!("the rules leave no digit for {name}").into());
        }
        let needed = if unknown.leads == 1 { LeadingZero::Single } else { LeadingZero::Any };
        Some(message!(name, " must be 0 but starts a word").advising(Setting::LeadingZero(needed)))
    }

    fn clashing_givens(&self) -> Option<Message> {
        let fixed = self.unknowns.iter().filter(|unknown| unknown.allowed.is_power_of_two());
        let fixed = fixed.filter(|unknown| unknown.key.is_some()).collect_vec();
        let mut pairs = fixed.iter().array_combinations();
        let [a, b] = pairs.find(|[a, b]| a.key == b.key && a.allowed == b.allowed)?;
        let cause = format!("{} and {} are given the same digit", a.letter?, b.letter?);
        Some(message!(cause).advising(Setting::SharedDigits))
    }

    /// One side of a sum cannot reach the length of a word on the other.
    fn short_side(&self) -> Option<Message> {
        let mut added = Vec::new();
        let mut subtracted = Vec::new();
        let is_sum = self.as_sum(|sign, word| {
            let side = if sign > 0 { &mut added } else { &mut subtracted };
            side.push(word);
        });
        if !is_sum {
            return None;
        }
        self.shortfall(&subtracted, &added).or_else(|| self.shortfall(&added, &subtracted))
    }

    fn shortfall(&self, short: &[&Word], long: &[&Word]) -> Option<Message> {
        let full_length = long.iter().filter(|word| self.starts_above_zero(word));
        let needed = full_length.map(|word| word.len()).max()?;
        let longest = short.iter().map(|word| word.len()).max()?;
        let carries = (short.len() - 1).checked_ilog(self.base as usize);
        let reach = longest + carries.map_or(0, |digits| digits as usize + 1);
        if reach >= needed {
            return None;
        }
        let cause = format!(
            "one side is too short: it has at most {reach} digits and the other at least {needed}"
        );
        Some(message!(cause).advising(Setting::LeadingZero(LeadingZero::Any)))
    }

    fn starts_above_zero(&self, word: &Word) -> bool {
        match word.first() {
            Some(&Cell::Unknown(index)) => self.unknowns[usize::from(index)].leads > 0,
            first => first != Some(&Cell::Digit(0)),
        }
    }
}
