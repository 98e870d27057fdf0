//! Collects words and relations into a `Puzzle`. Every notation goes through here, so the rules
//! and limits are applied in one place.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::letter::is_letter;
use super::{
    Cell, Digits, LeadingZero, LetterCase, Model, Parts, Puzzle, Relation, Rules, Template,
    Unknown, Word, all_digits, size,
};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::Setting;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Operand,
    /// A row of working, which may be 0 if it has one symbol.
    Working,
}

pub(crate) struct Builder {
    rules: Rules,
    model: Model,
    blank_domain: Digits,
    printed_digits: Digits,
    terms: usize,
    /// Files of many puzzles spend much of their time here, so ASCII letters skip the hash map.
    ascii_letters: [Option<u16>; 128],
    other_letters: HashMap<char, u16>,
    pub one_line: Template,
    pub layout: Option<Template>,
    pub notes: Vec<String>,
}

impl Builder {
    pub fn new(mut rules: Rules) -> Result<Self> {
        let base = rules.checked_base()?;
        rules.base = Some(base);
        Ok(Builder {
            model: Model {
                base,
                unknowns: Vec::with_capacity(10),
                blanks_differ: rules.blanks_differ,
                relations: Vec::new(),
                cases: Vec::new(),
            },
            blank_domain: rules.blank_domain(base)?,
            rules,
            printed_digits: 0,
            terms: 0,
            ascii_letters: [None; 128],
            other_letters: HashMap::new(),
            one_line: Template::with_capacity(128),
            layout: None,
            notes: Vec::new(),
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Counts one more word or constant against the limits.
    pub fn count_term(&mut self, length: usize) -> Result<()> {
        self.terms += 1;
        limits::TERMS.check(self.terms)?;
        limits::WORD_LENGTH.check(length)
    }

    /// Registers a word. A symbol that is neither a letter nor a digit is a blank.
    /// An error comes with the index of the symbol at fault.
    pub fn word(&mut self, symbols: &[char], role: Role) -> Result<Word, (usize, Error)> {
        self.count_term(symbols.len()).map_err(|error| (0, error))?;
        let mut word = Vec::with_capacity(symbols.len());
        for (index, &symbol) in symbols.iter().enumerate() {
            word.push(self.cell(symbol).map_err(|error| (index, error))?);
        }
        let may_be_zero = match self.rules.leading_zero {
            LeadingZero::Never => word.len() == 1 && role == Role::Working,
            LeadingZero::Single => word.len() == 1,
            LeadingZero::Any => true,
        };
        if !may_be_zero && let Some(&Cell::Unknown(index)) = word.first() {
            let leads = &mut self.model.unknowns[usize::from(index)].leads;
            *leads = word.len().max(*leads);
        }
        Ok(word)
    }

    fn cell(&mut self, symbol: char) -> Result<Cell> {
        let identity = self.rules.identity(symbol);
        if let Some(index) = self.index_of(identity) {
            return Ok(Cell::Unknown(index));
        }
        let base = self.model.base;
        let blank = self.rules.is_blank(symbol);
        if !blank && let Some(digit) = symbol.to_digit(10) {
            if digit >= base {
                return Err(Error::input(format!(
                    "{digit} is not a digit in base {base}; put a decimal constant in quotes, as '{digit}'"
                )));
            }
            self.printed_digits |= 1 << digit;
            return Ok(Cell::Digit(digit as u8));
        }
        limits::UNKNOWNS.check(self.model.unknowns.len() + 1)?;
        let index = self.model.unknowns.len() as u16;
        let mut unknown = Unknown { letter: None, key: None, allowed: self.blank_domain, leads: 0 };
        if is_letter(symbol) && !blank {
            let second_key = self.rules.case == LetterCase::DoubleKey && symbol.is_lowercase();
            unknown.letter = Some(symbol);
            unknown.key = if self.rules.shared_digits { None } else { Some(second_key.into()) };
            unknown.allowed = all_digits(base);
            match self.ascii_letters.get_mut(identity as usize) {
                Some(slot) => *slot = Some(index),
                None => _ = self.other_letters.insert(identity, index),
            }
        }
        self.model.unknowns.push(unknown);
        Ok(Cell::Unknown(index))
    }

    fn index_of(&self, identity: char) -> Option<u16> {
        match self.ascii_letters.get(identity as usize) {
            Some(&slot) => slot,
            None => self.other_letters.get(&identity).copied(),
        }
    }

    pub fn require(&mut self, relation: Relation) -> Result<()> {
        size::check(&relation, self.model.base)?;
        self.model.relations.push(relation);
        Ok(())
    }

    /// Requires all the relations of at least one of `cases`.
    pub fn require_any(&mut self, mut cases: Vec<Vec<Relation>>) -> Result<()> {
        let first = cases.first().cloned().unwrap_or_default();
        for relation in first {
            if cases.iter().all(|case| case.contains(&relation)) {
                for case in &mut cases {
                    case.retain(|other| *other != relation);
                }
                self.require(relation)?;
            }
        }
        if cases.iter().any(Vec::is_empty) {
            return Ok(());
        }
        if !self.model.cases.is_empty() {
            limits::PLACEMENTS.check(cases.len() * self.model.cases.len())?;
            let pairs = self.model.cases.iter().cartesian_product(&cases);
            cases = pairs.map(|(old, new)| [&old[..], new].concat()).collect();
        }
        self.model.cases = cases;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Puzzle> {
        for &(letter, digit) in &self.rules.givens {
            let refuse = |why: &str| Error::usage(why).within(Setting::Given(letter, digit));
            let index = self.index_of(self.rules.identity(letter));
            let index = index.ok_or_else(|| refuse("the puzzle has no such letter"))?;
            if u32::from(digit) >= self.model.base {
                return Err(refuse(&format!("no such digit in base {}", self.model.base)));
            }
            self.model.unknowns[usize::from(index)].allowed &= 1 << digit;
        }
        // On one line `*` is an operator and a blank `X` looks like a letter; `?` is always a blank.
        let unknowns = &self.model.unknowns;
        if unknowns.iter().any(|unknown| unknown.letter.is_none()) {
            self.one_line.mask(|index| unknowns[index].letter.is_none());
        }
        let Builder { model, rules, printed_digits, one_line, layout, notes, .. } = self;
        Ok(Puzzle(Arc::new(Parts { model, rules, printed_digits, one_line, layout, notes })))
    }
}
