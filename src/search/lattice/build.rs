//! Imposes a puzzle's sums on the lattice of all integer points, a column at a time.

use super::ball::OpenLetters;
use super::basis::{Kept, LinearForm};
use super::reduce::Effort;
use super::region::Region;
use super::sum::Sum;
use crate::error::Result;
use crate::puzzle::{Cell, Model};
use crate::runtime::Watch;

/// The most vectors that a basis may have. A larger one would take seconds for each column.
const MOST_RANK: usize = 100;
/// About how many cells are read between two polls of the watch.
const CELLS_PER_POLL: usize = 1 << 12;

pub(super) enum Built {
    Region(Region),
    NoSolution,
    /// Too many unknowns were open at once.
    TooWide,
}

struct Builder<'a> {
    model: &'a Model,
    region: Region,
    /// The coordinate of each unknown that has one yet.
    places: Vec<Option<usize>>,
    unpolled: usize,
    watch: &'a Watch,
}

pub(super) fn build(model: &Model, sums: Vec<Sum>, watch: &Watch) -> Result<Built> {
    let places = vec![None; model.unknowns.len()];
    let mut builder = Builder { model, region: Region::default(), places, unpolled: 0, watch };
    builder.add_keys();
    for mut sum in sums {
        let columns = sum.columns();
        // Past the end of the words, the columns are empty and use up the carry.
        for column in 0.. {
            if column >= columns && !builder.region.lattice.has_carry() {
                break;
            }
            if let Some(end) = builder.impose_column(&mut sum)? {
                return Ok(end);
            }
        }
    }
    builder.finish()
}

impl Builder<'_> {
    /// The letters of a key share a ball, so they all come in at the start. A blank waits for its
    /// column: in a long sum, the blanks before it are known by then and do not widen the ball.
    fn add_keys(&mut self) {
        for unknown in (0..2).flat_map(|key| self.model.key_members(key)) {
            self.place(unknown);
        }
        // A stand-in for the one unused digit makes the total of the digits known.
        for (key, open) in OpenLetters::of_each_key(&self.region.coordinates).iter().enumerate() {
            if open.spare() == Some(1) {
                self.region.add(None, Some(key), open.digits);
            }
        }
    }

    fn place(&mut self, unknown: usize) -> usize {
        *self.places[unknown].get_or_insert_with(|| {
            let own = &self.model.unknowns[unknown];
            self.region.add(Some(unknown), own.key, own.domain());
            self.region.coordinates.len() - 1
        })
    }

    fn is_too_wide(&self) -> bool {
        self.region.lattice.basis.len() > MOST_RANK
    }

    /// Returns the end of the work, if this is it.
    fn impose_column(&mut self, sum: &mut Sum) -> Result<Option<Built>> {
        let mut column = LinearForm::default();
        for (factor, cell) in sum.next_column() {
            self.unpolled += 1;
            match cell {
                Cell::Digit(digit) => column.constant += i64::from(factor) * i64::from(digit),
                Cell::Unknown(unknown) => column.terms.push((factor, self.place(unknown.into()))),
            }
            if self.is_too_wide() {
                return Ok(Some(Built::TooWide));
            }
        }
        if self.unpolled >= CELLS_PER_POLL {
            self.unpolled = 0;
            self.watch.check()?;
        }
        let may_be_solved = match self.region.lattice.impose_column(&column, self.model.base)? {
            Kept::All => true,
            Kept::Some => self.region.settle(Effort::Plain, self.watch)?,
            Kept::None => false,
        };
        Ok(if may_be_solved { None } else { Some(Built::NoSolution) })
    }

    /// Adds the unknowns that are in no sum.
    fn finish(mut self) -> Result<Built> {
        for unknown in 0..self.places.len() {
            self.place(unknown);
            if self.is_too_wide() {
                return Ok(Built::TooWide);
            }
        }
        Ok(if self.region.polish(self.watch)? {
            Built::Region(self.region)
        } else {
            Built::NoSolution
        })
    }
}
