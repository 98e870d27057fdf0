//! Reasons for having no solution that can be seen without solving.

use itertools::Itertools;

use super::{Cell, Model, Word};

impl Model {
    /// A plain reason why there is no solution, with the flag that would change it.
    pub fn obstacle(&self) -> Option<String> {
        self.too_many_letters().or_else(|| self.impossible_given()).or_else(|| self.short_side())
    }

    fn too_many_letters(&self) -> Option<String> {
        let letters = (0..2).map(|key| self.key_members(key).count()).max()?;
        let base = self.base;
        let larger = if letters <= 36 { format!("--base {letters} or ") } else { String::new() };
        (letters > base as usize).then(|| {
            format!(
                "there are {letters} letters and base {base} has only {base} digits \
                 (try {larger}--shared-digits)"
            )
        })
    }

    fn impossible_given(&self) -> Option<String> {
        if let Some(unknown) = self.unknowns.iter().find(|unknown| unknown.domain() == 0) {
            let name = unknown.letter.map_or("a blank".into(), String::from);
            let flag = if unknown.leads == 1 { "single" } else { "any" };
            return Some(match unknown.allowed {
                0 => format!("the rules leave no digit for {name}"),
                _ => format!("{name} must be 0 but starts a word (try --leading-zero {flag})"),
            });
        }
        let fixed = self.unknowns.iter().filter(|unknown| unknown.allowed.is_power_of_two());
        let fixed = fixed.filter(|unknown| unknown.key.is_some()).collect_vec();
        let mut pairs = fixed.iter().array_combinations();
        let [a, b] = pairs.find(|[a, b]| a.key == b.key && a.allowed == b.allowed)?;
        let (a, b) = (a.letter?, b.letter?);
        Some(format!("{a} and {b} are given the same digit (try --shared-digits)"))
    }

    /// One side of a sum cannot reach the length of a word on the other.
    fn short_side(&self) -> Option<String> {
        let mut sides: [Vec<&Word>; 2] = Default::default();
        if !self.as_sum(|sign, word| sides[usize::from(sign < 0)].push(word)) {
            return None;
        }
        let starts_above_zero = |word: &&&Word| match word.first() {
            Some(&Cell::Unknown(index)) => self.unknowns[usize::from(index)].leads > 0,
            first => first != Some(&Cell::Digit(0)),
        };
        [(0, 1), (1, 0)].into_iter().find_map(|(long, short)| {
            let needed = sides[long].iter().filter(starts_above_zero).map(|w| w.len()).max()?;
            let longest = sides[short].iter().map(|word| word.len()).max()?;
            let carries = (sides[short].len() - 1).checked_ilog(self.base as usize);
            let reach = longest + carries.map_or(0, |digits| digits as usize + 1);
            (reach < needed).then(|| {
                format!(
                    "one side is too short: it has at most {reach} digits and the other at least \
                     {needed} (try --leading-zero any)"
                )
            })
        })
    }
}
