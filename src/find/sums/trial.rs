//! A sum that grows and shrinks by one addend at a time, and is solved by trying digits.
//!
//! The weights are always those of the pool's result, with a minus sign, and then the addends so far.

use super::pool::AddendPool;
use super::weights::LetterWeights;
use crate::error::Result;
use crate::find::Query;
use crate::find::lexicon::Lexicon;
use crate::find::run::Finds;
use crate::find::tables::Steps;
use crate::runtime::Watch;
use crate::search::linear::Equation;
use crate::search::{Pace, TreeWalk, Walk};

const STEPS_TO_START: Steps = 32;
const NODES_IN_A_STEP: u64 = 2;

pub(super) struct TrialSum<'a> {
    lexicon: &'a Lexicon<'a>,
    query: &'a Query,
    watch: Watch,
    walk: TreeWalk<Equation>,
    weights: LetterWeights,
    result: Option<usize>,
    addends: Vec<usize>,
}

impl<'a> TrialSum<'a> {
    pub fn new(lexicon: &'a Lexicon<'a>, query: &'a Query, watch: &Watch) -> Self {
        TrialSum {
            lexicon,
            query,
            watch: watch.clone(),
            walk: TreeWalk::new(Equation::default(), Pace::alone(watch)),
            weights: LetterWeights::new(lexicon.base, lexicon.alphabet),
            result: None,
            addends: Vec::new(),
        }
    }

    pub fn addends(&self) -> &[usize] {
        &self.addends
    }

    pub fn push(&mut self, word: usize) {
        self.addends.push(word);
        self.weights.push(self.lexicon.letters(word), 1);
    }

    pub fn pop(&mut self) {
        if let Some(word) = self.addends.pop() {
            self.weights.pop(self.lexicon.letters(word), 1);
        }
    }

    /// Leaves only this result.
    pub fn restart(&mut self, result: usize) {
        while !self.addends.is_empty() {
            self.pop();
        }
        if let Some(old) = self.result.replace(result) {
            self.weights.pop(self.lexicon.letters(old), -1);
        }
        self.weights.push(self.lexicon.letters(result), -1);
    }

    /// Reports the addends so far, if they make a puzzle. Returns the work that it took to tell.
    pub fn try_sum(&mut self, pool: &AddendPool, finds: &mut Finds) -> Result<Steps> {
        let base = self.lexicon.base;
        if !self.query.addends.contains(&self.addends.len()) {
            return Ok(0);
        }
        let letters = self.weights.distinct_letters() as u32;
        let has_right_letters = if self.query.ideal { letters == base } else { letters <= base };
        if !has_right_letters && !self.lexicon.has_numbers {
            return Ok(0);
        }
        if !pool.fits_machine || self.lexicon.has_numbers {
            finds.add_if_some(self.lexicon.confirm(
                &self.addends,
                " + ",
                &[pool.result],
                &self.watch,
            )?);
            return Ok(0);
        }
        let nodes_before = self.walk.nodes();
        self.walk.restart(|equation| equation.set(base, self.weights.terms()));
        if self.walk.count_to(2)? == 1 {
            finds.add_known(|| {
                self.lexicon.confirm(&self.addends, " + ", &[pool.result], &self.watch)
            })?;
        }
        Ok(STEPS_TO_START + (self.walk.nodes() - nodes_before) / NODES_IN_A_STEP)
    }
}
