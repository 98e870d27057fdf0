//! Collects words and relations into a `Puzzle`. Every notation goes through here, so the rules
//! and limits are applied in one place.

mod words;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use itertools::Itertools;

use super::layout::{JOINER, RowsOfWorking, Statement};
use super::{
    Asked, Digits, Expr, Goal, Letter, Model, Objective, Parts, Puzzle, Relation, Rules, Template,
    size,
};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Message, Setting};
pub(crate) use words::Role;

pub(crate) struct Builder {
    rules: Rules,
    model: Model,
    letter_domain: Digits,
    printed_digits: Digits,
    terms: usize,
    /// Files of many puzzles spend much of their time here, so ASCII letters skip the hash map.
    ascii_letters: [Option<u16>; 128],
    other_letters: HashMap<Letter, u16>,
    pub one_line: Template,
    pub layout: Option<Template>,
    /// Never empty. Relations are added to the last.
    statements: Vec<Statement>,
    /// What the caption says of the key, such as `Two words`.
    pub key_words: Option<String>,
    /// The whole key, from JSON. It is an answer, which only a sheet's answer key shows.
    pub key_phrase: Option<String>,
    /// What a sheet spells in this puzzle's digits, from JSON.
    pub message: Option<String>,
    pub notes: Vec<Message>,
    /// What else the text may have meant, and how to ask for it. It is told if there is no solution.
    other_readings: Vec<Message>,
    pub label: Option<String>,
    objective: Option<Objective>,
    asked: Vec<Asked>,
    asked_texts: BTreeSet<String>,
    /// While this is set, a word may have no new letter and no blank.
    pub is_closed: bool,
    /// The pieces of the text that were left out.
    pub ignored: Vec<String>,
}

impl Builder {
    pub fn new(mut rules: Rules) -> Result<Self> {
        let base = rules.checked_base()?;
        rules.base = Some(base);
        rules.check_digits(base)?;
        Ok(Builder {
            model: Model {
                base,
                unknowns: Vec::with_capacity(10),
                blanks_differ: rules.blanks_differ,
                relations: Vec::new(),
                cases: Vec::new(),
            },
            letter_domain: rules.letter_domain(base),
            rules,
            printed_digits: 0,
            terms: 0,
            ascii_letters: [None; 128],
            other_letters: HashMap::new(),
            one_line: Template::roomy(),
            layout: None,
            statements: vec![Statement::default()],
            key_words: None,
            key_phrase: None,
            message: None,
            notes: Vec::new(),
            other_readings: Vec::new(),
            label: None,
            objective: None,
            asked: Vec::new(),
            asked_texts: BTreeSet::new(),
            is_closed: false,
            ignored: Vec::new(),
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn require(&mut self, relation: Relation) -> Result<()> {
        size::check(&relation, self.model.base)?;
        self.model.relations.push(relation);
        let count = self.model.relations.len();
        self.statement().relations.end = count;
        Ok(())
    }

    fn statement(&mut self) -> &mut Statement {
        let last = self.statements.len() - 1;
        &mut self.statements[last]
    }

    /// Starts another equation or condition on the one line, unless nothing has been written yet.
    pub fn begin_statement(&mut self) {
        if self.one_line.is_empty() {
            return;
        }
        self.one_line.push_text(JOINER);
        let next = self.model.relations.len();
        let start = self.one_line.len();
        self.statements.push(Statement { start, relations: next..next, working: None });
    }

    /// Records that the statement has rows of working.
    pub fn set_working(&mut self, working: RowsOfWorking) {
        self.statement().working = Some(working.into());
    }

    /// Reads something that is about the puzzle and no part of its text, and so may bring no new
    /// letter. The string is what it wrote.
    pub fn aside<T>(
        &mut self,
        read: impl FnOnce(&mut Builder) -> Result<T>,
    ) -> Result<(String, T)> {
        let one_line = std::mem::take(&mut self.one_line);
        let statements = std::mem::replace(&mut self.statements, vec![Statement::default()]);
        self.is_closed = true;
        let result = read(self);
        self.is_closed = false;
        self.statements = statements;
        let written = std::mem::replace(&mut self.one_line, one_line);
        Ok((written.text(), result?))
    }

    /// As `require_any`, for alternatives that a text states, of which there is usually one.
    pub fn require_one_of(&mut self, mut cases: Vec<Vec<Relation>>) -> Result<()> {
        if let [only] = &mut cases[..] {
            return only.drain(..).try_for_each(|relation| self.require(relation));
        }
        limits::PLACEMENTS.check(cases.len())?;
        cases.iter().flatten().try_for_each(|relation| size::check(relation, self.model.base))?;
        self.require_any(cases)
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

    /// Takes the expression of the rules' goal.
    pub fn aim_at(&mut self, expr: Expr) -> Result<()> {
        size::check_shown(&expr, self.model.base)?;
        let maximizes = matches!(self.rules.goal, Some(Goal::Maximize(_)));
        // Digits that give the expression no value are no candidates for its best.
        if !expr.signed_words(1, &mut |_, _| ()) {
            let is_defined = Relation::equal(expr.clone(), expr.clone());
            size::check(&is_defined, self.model.base)?;
            self.model.relations.push(is_defined);
        }
        self.objective = Some(Objective { expr, maximizes });
        Ok(())
    }

    pub fn name_other_reading(&mut self, advice: &str) {
        let advice = Message::from(advice);
        if !self.other_readings.contains(&advice) {
            self.other_readings.push(advice);
        }
    }

    /// Adds a condition that the text states to those of the rules.
    pub fn add_condition(&mut self, text: String) {
        self.rules.conditions.push(text);
    }

    /// Adds an expression that the text asks for to those that the rules do.
    pub fn ask(&mut self, text: String) {
        self.rules.shown.push(text);
    }

    /// Has each solution give the value of `expr`, under the name `text`.
    pub fn show(&mut self, text: String, expr: Expr) -> Result<()> {
        size::check_shown(&expr, self.model.base)?;
        if self.asked_texts.insert(text.clone()) {
            self.asked.push(Asked { text, expr });
        }
        Ok(())
    }

    fn apply_givens(&mut self) -> Result<()> {
        for &(letter, digit) in self.rules.givens.iter() {
            let refuse = |why: &str| Error::usage(why).within(Setting::Given(letter, digit));
            let index = self.index_of(self.rules.identity(letter));
            let index = index.ok_or_else(|| refuse("the puzzle has no such letter"))?;
            if u32::from(digit) >= self.model.base {
                return Err(refuse(&format!("no such digit in base {}", self.model.base)));
            }
            self.model.unknowns[usize::from(index)].allowed &= 1 << digit;
        }
        Ok(())
    }

    /// On one line `*` is an operator and a blank `X` looks like a letter, but `?` is always a blank.
    /// A blank that has digits of its own keeps its symbol.
    fn mask_blanks(&mut self) {
        let unknowns = &self.model.unknowns;
        if unknowns.iter().all(|unknown| unknown.letter.is_some()) {
            return;
        }
        let mask = if self.rules.has_blank_set('?'.into()) { '□' } else { '?' };
        self.one_line.mask(mask, |symbol, index| {
            unknowns[index].letter.is_none() && !self.rules.has_blank_set(symbol)
        });
    }

    /// Letters and blanks all differ, and are as many as the digits. If they are too few, the digits
    /// that are printed may make up the number, as the 4 does in `□□ × 4 = □□` with 1 to 5.
    fn use_digits_once(&mut self) -> Result<()> {
        let unknowns = &mut self.model.unknowns;
        let choices = [self.letter_domain, self.letter_domain & !self.printed_digits];
        let fits = |digits: &Digits| digits.count_ones() as usize == unknowns.len();
        let Some(digits) = choices.into_iter().find(fits) else {
            let (places, digits) = (unknowns.len(), self.letter_domain.count_ones());
            let why =
                format!("{places} letters and blanks cannot use each of {digits} digits once");
            return Err(Error::input(why));
        };
        for unknown in unknowns {
            unknown.allowed &= digits;
            unknown.key = Some(0);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Puzzle> {
        self.apply_givens()?;
        if self.rules.digits_once {
            self.use_digits_once()?;
        }
        if self.rules.digits_differ {
            for letter in self.model.unknowns.iter_mut().filter(|one| one.letter.is_some()) {
                letter.allowed &= !self.printed_digits;
            }
        }
        self.mask_blanks();
        self.notes.extend(super::look_alike::note(&self.model).map(Message::from));
        if self.printed_digits & 1 != 0 {
            self.notes.extend(super::look_alike::zero_note(&self.model).map(Message::from));
        }
        Ok(Puzzle(Arc::new(Parts {
            model: self.model,
            rules: self.rules,
            printed_digits: self.printed_digits,
            one_line: self.one_line,
            stacked: self.layout,
            statements: self.statements,
            key_words: self.key_words,
            key_phrase: self.key_phrase,
            message: self.message,
            notes: self.notes,
            other_readings: self.other_readings,
            label: self.label,
            ignored: self.ignored,
            objective: self.objective,
            optimum: None,
            asked: self.asked,
        })))
    }
}
