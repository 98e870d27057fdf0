//! Turns the symbols of a word into cells, and makes an unknown of each new letter and each blank.

use num_bigint::BigInt;

use super::Builder;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::emoji::is_pictograph;
use crate::puzzle::letter::is_letter;
use crate::puzzle::{Cell, Expr, LeadingZero, Letter, LetterCase, Unknown, Word, all_digits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Operand,
    /// A row of working, which may be 0 if it has one symbol.
    Working,
    /// A word of a condition. It may be 0 if it has one symbol, and its digits do not count as printed.
    Condition,
    /// A word whose value is only shown. It puts no rule on its digits.
    Shown,
}

/// The symbols of a word, such as `Letter::group` makes of its characters.
pub(crate) trait Spelling: Iterator<Item = Letter> + Clone {}

impl<T: Iterator<Item = Letter> + Clone> Spelling for T {}

impl Builder {
    /// Counts one more word or constant against the limits.
    pub fn count_term(&mut self, length: usize) -> Result<()> {
        self.terms += 1;
        limits::TERMS.check(self.terms)?;
        limits::WORD_LENGTH.check(length)
    }

    /// As `word`, for the places of a decimal that starts with its point, whose first may be 0.
    #[inline]
    pub fn places(&mut self, symbols: impl Spelling, role: Role) -> Result<Word, (usize, Error)> {
        let length = symbols.clone().count();
        self.count_term(length).map_err(|error| (0, error))?;
        let mut word = Vec::with_capacity(length);
        for (index, symbol) in symbols.enumerate() {
            word.push(match symbol.as_char().and_then(|single| self.known_ascii(single)) {
                Some(known) => Cell::Unknown(known),
                None => self.cell(symbol, role).map_err(|error| (index, error))?,
            });
        }
        Ok(word)
    }

    /// Registers a word. A symbol that is neither a letter nor a digit is a blank.
    /// An error comes with the index of the symbol at fault.
    pub fn word(&mut self, symbols: impl Spelling, role: Role) -> Result<Word, (usize, Error)> {
        let word = self.places(symbols, role)?;
        let may_be_zero = match self.rules.leading_zero {
            _ if role == Role::Shown => true,
            LeadingZero::Never => word.len() == 1 && role != Role::Operand,
            LeadingZero::Single => word.len() == 1,
            LeadingZero::Any => true,
        };
        if !may_be_zero && let Some(&Cell::Unknown(index)) = word.first() {
            let leads = &mut self.model.unknowns[usize::from(index)].leads;
            *leads = word.len().max(*leads);
        }
        Ok(word)
    }

    /// Registers a word that has a base of its own, and gives its value too. Its letters are digits
    /// of that base, which is at most the puzzle's.
    pub fn word_in_base(
        &mut self,
        symbols: impl Spelling,
        base: u32,
        role: Role,
    ) -> Result<(Word, Expr), (usize, Error)> {
        let word = self.word(symbols, role)?;
        if base == self.model.base {
            return Ok((word.clone(), Expr::Word(word)));
        }
        if !(2..self.model.base).contains(&base) {
            let why =
                format!("a word's own base must be from 2 to {}, not {base}", self.model.base);
            return Err((0, Error::input(why)));
        }
        limits::WORKED_LENGTH.check(word.len()).map_err(|error| (0, error))?;
        let mut terms = Vec::new();
        for (index, &cell) in word.iter().enumerate() {
            match cell {
                Cell::Digit(digit) if u32::from(digit) >= base => {
                    return Err((
                        index,
                        Error::input(format!("{digit} is not a digit in base {base}")),
                    ));
                }
                Cell::Unknown(unknown) if role != Role::Shown => {
                    self.model.unknowns[usize::from(unknown)].allowed &= all_digits(base);
                }
                _ => {}
            }
            let weight = BigInt::from(base).pow((word.len() - 1 - index) as u32);
            terms.push(Expr::Product(vec![Expr::Constant(weight), Expr::Word(vec![cell])]));
        }
        Ok((word, Expr::sum(terms)))
    }

    /// Whether this letter has been registered.
    pub fn has_letter(&self, letter: Letter) -> bool {
        self.index_of(self.rules.identity(letter)).is_some()
    }

    fn cell(&mut self, symbol: Letter, role: Role) -> Result<Cell> {
        let identity = self.rules.identity(symbol);
        if let Some(index) = self.index_of(identity) {
            return Ok(Cell::Unknown(index));
        }
        let base = self.model.base;
        let blank = self.rules.is_blank(symbol);
        if !blank && let Some(digit) = symbol.first().to_digit(10) {
            if digit >= base {
                return Err(Error::input(format!(
                    "{digit} is not a digit in base {base}; put a decimal constant in quotes, as '{digit}'"
                )));
            }
            if matches!(role, Role::Operand | Role::Working) {
                self.printed_digits |= 1 << digit;
            }
            return Ok(Cell::Digit(digit as u8));
        }
        if self.is_closed {
            let why =
                if blank { "is a blank, which cannot be named" } else { "is not in the puzzle" };
            return Err(Error::input(format!("{symbol} {why}")));
        }
        limits::UNKNOWNS.check(self.model.unknowns.len() + 1)?;
        let index = self.model.unknowns.len() as u16;
        let unknown = if (is_letter(symbol.first()) || is_pictograph(symbol.first())) && !blank {
            self.new_letter(symbol, index)
        } else {
            let allowed = self.rules.blank_domain(symbol, base);
            Unknown { letter: None, key: None, allowed, leads: 0 }
        };
        self.model.unknowns.push(unknown);
        Ok(Cell::Unknown(index))
    }

    fn new_letter(&mut self, letter: Letter, index: u16) -> Unknown {
        let identity = self.rules.identity(letter);
        match self.ascii_letters.get_mut(identity.first() as usize) {
            Some(slot) => *slot = Some(index),
            None => _ = self.other_letters.insert(identity, index),
        }
        let second_key = self.rules.case == LetterCase::DoubleKey && letter.is_lowercase();
        let key = if self.rules.shared_digits { None } else { Some(second_key.into()) };
        Unknown { letter: Some(letter), key, allowed: self.letter_domain, leads: 0 }
    }

    /// The quick way to the index of an ASCII letter that has been seen before.
    #[inline]
    fn known_ascii(&self, letter: char) -> Option<u16> {
        let is_folded = self.rules.case == LetterCase::Ignored;
        let identity = if is_folded { letter.to_ascii_lowercase() } else { letter };
        *self.ascii_letters.get(identity as usize)?
    }

    pub(super) fn index_of(&self, identity: Letter) -> Option<u16> {
        match self.ascii_letters.get(identity.first() as usize) {
            Some(&slot) => slot,
            None => self.other_letters.get(&identity).copied(),
        }
    }
}
