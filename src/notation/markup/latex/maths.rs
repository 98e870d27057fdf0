//! Bases, exponents, fractions, roots and bars, in the notation of one line.

use super::{Typesetter, fault};
use crate::error::Result;
use crate::limits;
use crate::notation::line::{Glyph, Style, is_symbol, text_of};
use crate::notation::markup::table;
use crate::notation::names::subscript;

const BASE_NAMES: &str = "two three four five six seven eight nine ten eleven twelve";

impl Typesetter<'_> {
    /// The base of a word. Any other `_` is a blank or emphasis.
    pub(super) fn subscript(&mut self, place: &Glyph) -> Result<()> {
        let base = match self.peek() {
            Some('{' | '\\') => text_of(&self.argument(place)?),
            Some(next) if self.is_in_formula() && next.is_alphanumeric() => {
                let digits =
                    self.input[self.next..].iter().take_while(|one| one.symbol.is_ascii_digit());
                let base = String::from_iter(digits.map(|glyph| glyph.symbol));
                self.next += base.len();
                base
            }
            _ => {
                self.write(place, "_");
                return Ok(());
            }
        };
        let base = base.trim_matches(['(', ')', ' ']);
        let named = (2..).zip(BASE_NAMES.split(' ')).find(|&(_, name)| name == base);
        let Some(base) = base.parse().ok().or(named.map(|(number, _)| number)) else {
            return Err(fault(place, "a subscript is understood only as a base, such as _{7}"));
        };
        while self.cell.pop_if(|last| last.symbol == ' ').is_some() {}
        self.write(place, &subscript(base));
        Ok(())
    }

    fn is_word(&self, glyphs: &[Glyph]) -> bool {
        glyphs.iter().all(|glyph| is_symbol(glyph.symbol, self.rules))
    }

    /// Writes an expression, in brackets unless it is one word.
    fn write_operand(&mut self, place: &Glyph, operand: Vec<Glyph>) {
        let operand = table::tidied(operand);
        if self.is_word(&operand) {
            self.cell.extend(operand);
        } else {
            self.write_bracketed(place, operand);
        }
    }

    fn write_bracketed(&mut self, place: &Glyph, inside: Vec<Glyph>) {
        self.write(place, "(");
        self.cell.extend(inside);
        self.write(place, ")");
    }

    /// An exponent ends with its braces, so a word straight after it is another factor.
    pub(super) fn exponent(&mut self, place: &Glyph) -> Result<()> {
        self.write(place, "^");
        self.skip_spaces();
        let has_braces = self.peek() == Some('{');
        let exponent = self.argument(place)?;
        self.write_operand(place, exponent);
        let end = self.cell.len();
        let may_print_word = |next| matches!(next, '\\' | '{') || is_symbol(next, self.rules);
        while self.cell.len() == end && self.peek().is_some_and(may_print_word) {
            self.step()?;
        }
        if !self.cell.get(end).is_some_and(|next| is_symbol(next.symbol, self.rules)) {
            return Ok(());
        }
        if !has_braces {
            return Err(fault(place, "put braces round this exponent, to show where it ends"));
        }
        self.cell.insert(end, place.with('×'));
        Ok(())
    }

    pub(super) fn fraction(&mut self, place: &Glyph) -> Result<()> {
        let before = self.cell.iter().rev().find(|glyph| !glyph.symbol.is_whitespace());
        if before.is_some_and(|glyph| glyph.symbol.is_ascii_digit() || glyph.symbol.is_uppercase())
        {
            let why = "this may be a mixed number or a product; write + or \\times";
            return Err(fault(place, why));
        }
        let above = self.argument(place)?;
        let below = self.argument(place)?;
        self.write(place, "(");
        self.write_operand(place, above);
        self.write(place, "/");
        self.write_operand(place, below);
        self.write(place, ")");
        Ok(())
    }

    pub(super) fn root(&mut self, place: &Glyph) -> Result<()> {
        let degree = self.raw(['[', ']']).map_or("2".into(), text_of);
        let radicand = table::tidied(self.argument(place)?);
        let last = self.cell.last().map(|glyph| glyph.symbol);
        if last.is_some_and(|symbol| is_symbol(symbol, self.rules) || symbol == ')') {
            self.write(place, "×");
        }
        match degree.trim() {
            // The sign alone also suits the head of a worked root.
            sign @ ("2" | "3") if self.is_word(&radicand) && self.is_at_end_of_row() => {
                self.write(place, if sign == "2" { "√" } else { "∛" });
                self.cell.extend(radicand);
            }
            name @ ("2" | "3") => {
                self.write(place, if name == "2" { "sqrt" } else { "cbrt" });
                self.write_bracketed(place, radicand);
            }
            other if other.parse::<u32>().is_ok() => {
                self.write(place, "(");
                self.write_bracketed(place, radicand);
                self.write(place, &format!("^(1/'{other}'))"));
            }
            _ => return Err(fault(place, "the degree of a root must be a number")),
        }
        Ok(())
    }

    fn is_at_end_of_row(&mut self) -> bool {
        self.skip_spaces();
        self.ahead(2) == "\\\\"
    }

    /// A bar marks a number's digits, or after a point the digits that recur.
    pub(super) fn overline(&mut self, place: &Glyph) -> Result<()> {
        let barred = self.styled(place, Style::Digits)?;
        let before = self.cell.iter().rev().take(limits::WORKED_LENGTH.most);
        let places = before.take_while(|glyph| is_symbol(glyph.symbol, self.rules)).count();
        let point = self.cell.len().checked_sub(places + 1);
        if barred.is_empty() || point.is_none_or(|index| self.cell[index].symbol != '.') {
            // `4\overline{AB}` and `\overline{AB}\,\overline{CD}` are products.
            let last =
                self.cell.iter().rfind(|glyph| glyph.symbol != ' ' || glyph.style == Style::Plain);
            let follows_factor =
                last.is_some_and(|last| is_symbol(last.symbol, self.rules) && last.symbol != 'x');
            if follows_factor && barred.len() > 1 && self.is_word(&barred) {
                self.write(place, "×");
            }
            self.cell.extend(barred);
            return Ok(());
        }
        if !self.is_word(&barred) {
            return Err(fault(place, "only digits can recur"));
        }
        // By Fine and Wilf's theorem, no other group then seems to recur in a longer run.
        for _ in 0..2 + places.div_ceil(barred.len()) {
            self.cell.extend_from_slice(&barred);
        }
        self.write(place, "...");
        Ok(())
    }
}
