//! Steps and their cases as one row of frames, to be shown one at a time on the figure.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::{Entries, Game};
use crate::error::{Error, Result};
use crate::explain::{Left, Line, LineKind, Table, hint, lines};
use crate::solve::{Options, Verdict};

/// An explanation or a hint.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lesson {
    /// The puzzle's own verdict, as the solver confirmed it.
    pub verdict: Verdict,
    /// Sentences to read first, if the frames need any.
    pub preface: Vec<String>,
    /// The argument. A hint has none if there is nothing left to find.
    pub frames: Vec<Frame>,
    /// The limit at which the frames break off, if they do.
    pub too_hard: Option<String>,
}

/// A step, or the start or end of a case.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// Its sentences.
    pub text: String,
    /// As in a [`Line`].
    pub depth: usize,
    /// As in a [`Line`].
    pub label: String,
    /// What it tries.
    pub table: Option<Table>,
    /// The cells of the figure that it rests on.
    pub cells: Vec<usize>,
    /// What is left for each letter, blank and carry that it narrows.
    pub left: BTreeMap<String, Vec<i64>>,
    /// All that is settled after it, or supposed by the cases that it is inside.
    pub known: Entries,
}

impl Game {
    /// The whole [explanation](crate::Puzzle::explain). If the work is stopped, that is an error.
    pub fn lesson(&self, options: &Options) -> Result<Lesson> {
        let explanation = self.puzzle.explain(options)?;
        if explanation.verdict == Verdict::Unknown {
            return Err(Error::stopped());
        }
        let frames = self.frames(lines(&explanation.steps), Entries::new());
        Ok(Lesson {
            verdict: explanation.verdict,
            preface: explanation.preface,
            frames,
            too_hard: explanation.too_hard,
        })
    }

    /// A hint at `level` 1, 2 or 3, as from [`Puzzle::hint_at`](crate::Puzzle::hint_at). It goes
    /// by the letters and blanks alone, and not by the player's carries.
    pub fn hint(&self, entries: &Entries, level: u8, options: &Options) -> Result<Lesson> {
        let mut values = self.values(entries)?;
        let hint = hint(&self.puzzle, &self.guesses(&values), level, options)?;
        values.truncate(self.unknowns());
        let known = self.named(&values).into_iter().map(|(name, value)| (name.to_string(), value));
        let frames = self.frames(lines(hint.steps()), known.collect());
        Ok(Lesson { verdict: hint.verdict, preface: hint.preface, frames, too_hard: hint.too_hard })
    }

    fn frames(&self, lines: Vec<Line>, known: Entries) -> Vec<Frame> {
        // For each depth, what was known before its latest step, and what is known after it.
        let mut levels = vec![(known.clone(), known)];
        let mut frames = Vec::new();
        for Line { depth, label, text, table, kind } in lines {
            let (mut cells, mut left) = (Vec::new(), BTreeMap::new());
            let mut known = levels[depth.min(levels.len() - 1)].1.clone();
            match kind {
                LineKind::Step(step) => {
                    let lit = step.sites.iter().flat_map(|site| self.figure.cells_at(site));
                    cells = lit.sorted().dedup().collect();
                    left = by_name(step.digits.iter().chain(&step.others));
                    let after = settled(&known, &left);
                    levels[depth] = (known.clone(), after.clone());
                    // What cases show is known only after them.
                    known = if step.cases.is_empty() { after } else { known };
                }
                LineKind::CaseStart(case) => {
                    left = by_name(case.assume.iter());
                    known = settled(&levels[depth - 1].0, &left);
                    levels.truncate(depth);
                    levels.push((known.clone(), known.clone()));
                }
                LineKind::Remark => {}
            }
            frames.push(Frame {
                text: text.into(),
                depth,
                label,
                table: table.cloned(),
                cells,
                left,
                known,
            });
        }
        frames
    }
}

fn by_name<'a>(all: impl Iterator<Item = &'a Left>) -> BTreeMap<String, Vec<i64>> {
    all.map(|left| (left.name.clone(), left.values.clone())).collect()
}

/// What is `known`, with whatever has just one value `left`.
fn settled(known: &Entries, left: &BTreeMap<String, Vec<i64>>) -> Entries {
    let singles = left.iter().filter(|(_, values)| values.len() == 1);
    known
        .clone()
        .into_iter()
        .chain(singles.map(|(name, values)| (name.clone(), values[0])))
        .collect()
}
