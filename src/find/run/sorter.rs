//! Holds the smallest or easiest finds until a search ends.
//!
//! They are in order at all times, so no sort is left for the end, and never more are held than
//! will be reported. Finds of one rank keep the order in which they came.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::packed::Packed;
use crate::error::{Error, ErrorKind, Result};
use crate::find::found::value;
use crate::find::{Found, Sort};
use crate::limits::{self, Limit};
use crate::message::message;
use crate::puzzle::layout::{Layout, Working};
use crate::puzzle::worked::Operation;
use crate::puzzle::{Puzzle, Word};
use crate::setting::Setting;

/// Where a find stands in the order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// The result of a sum, the multiplicand of a product, or a difficulty in tenths.
    Number(BigUint),
    /// A puzzle without exactly one solution has no number, and comes last.
    Last,
}

impl Rank {
    pub fn of(found: &Found, sort: Sort) -> Rank {
        match sort {
            Sort::Smallest => Rank::by_size(found),
            Sort::Difficulty => match found.rating {
                Some(rating) => Rank::Number(((rating.difficulty * 10.0).round() as u64).into()),
                None => Rank::Last,
            },
        }
    }

    fn by_size(found: &Found) -> Rank {
        match (&found.solution, measured_word(&found.puzzle)) {
            (Some(solution), Some(word)) => Rank::Number(value(&word, solution)),
            _ => Rank::Last,
        }
    }
}

/// The word by which [`Sort::Smallest`] orders a puzzle.
fn measured_word(puzzle: &Puzzle) -> Option<Word> {
    let row = match puzzle.layouts().into_iter().next()? {
        Layout::Sum(sum) => sum.total,
        Layout::Worked(Working { worked, .. }) => match worked.operation {
            Operation::Multiplication => worked.operand?,
            _ => worked.whole,
        },
        Layout::Grid(grid) => grid.words[2][2].clone(),
        // A product of many factors.
        Layout::Line(_) => {
            let mut first = None;
            let left = &puzzle.model().relations.first()?.left;
            left.each_word(&mut |word| _ = first.get_or_insert_with(|| word.clone()));
            return first;
        }
    };
    Some(row.iter().map(|symbol| symbol.cell).collect())
}

pub(super) struct Sorter {
    /// No list is empty.
    by_rank: BTreeMap<Rank, Vec<Packed>>,
    wanted: usize,
    held: usize,
    held_bytes: usize,
    most_held: Limit,
    most_bytes: Limit,
}

impl Sorter {
    pub fn new(wanted: usize) -> Sorter {
        Sorter {
            by_rank: BTreeMap::new(),
            wanted,
            held: 0,
            held_bytes: 0,
            most_held: limits::SORTED_FINDS,
            most_bytes: limits::SORTED_BYTES,
        }
    }

    /// Fails if that leaves more held than the limits allow.
    pub fn offer(&mut self, rank: Rank, find: Packed) -> Result<()> {
        self.held += 1;
        self.held_bytes += find.text_bytes();
        self.by_rank.entry(rank).or_default().push(find);
        if self.held > self.wanted {
            self.drop_largest();
        }
        self.most_held.check(self.held).map_err(with_advice)?;
        self.most_bytes.check(self.held_bytes).map_err(with_advice)
    }

    /// The rank of the last find, once as many are held as are wanted.
    pub fn largest_wanted(&self) -> Option<u64> {
        match self.by_rank.last_key_value()? {
            (Rank::Number(number), _) if self.held == self.wanted => number.try_into().ok(),
            _ => None,
        }
    }

    fn drop_largest(&mut self) {
        let Some(mut largest) = self.by_rank.last_entry() else { return };
        let finds = largest.get_mut();
        if let Some(find) = finds.pop() {
            self.held -= 1;
            self.held_bytes -= find.text_bytes();
        }
        if finds.is_empty() {
            largest.remove();
        }
    }

    pub fn into_ascending(self) -> impl Iterator<Item = Packed> {
        self.by_rank.into_values().flatten()
    }
}

fn with_advice(error: Error) -> Error {
    Error::new(
        ErrorKind::Limit,
        message!(format!("{error}; a small enough "), Setting::Limit, " avoids it"),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::find::Candidate;
    use crate::runtime::Watch;

    /// Offers ten lines of four bytes, the largest first.
    fn fill(sorter: &mut Sorter) -> Result<()> {
        for number in (10..20u32).rev() {
            let found = Candidate::equation(format!("A={number}"), 10).counted(&Watch::default())?;
            let find = Packed::of(found);
            sorter.offer(Rank::Number(number.into()), find)?;
        }
        Ok(())
    }

    #[test]
    fn only_a_small_enough_limit_avoids_the_refusal() {
        for (most_held, most_bytes) in [(3, 100), (100, 12)] {
            let holding = |wanted| {
                let mut sorter = Sorter::new(wanted);
                sorter.most_held.most = most_held;
                sorter.most_bytes.most = most_bytes;
                sorter
            };
            for wanted in [4, usize::MAX - 1, usize::MAX] {
                let error = fill(&mut holding(wanted)).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::Limit);
                assert!(error.to_string().contains("a small enough `limit`"));
            }
            let mut sorter = holding(3);
            fill(&mut sorter).unwrap();
            let lines: Vec<String> =
                sorter.into_ascending().map(|find| find.unpack().unwrap().to_string()).collect();
            assert_eq!(lines, ["A=10", "A=11", "A=12"]);
        }
    }
}
