//! A region to search: a lattice, and the digits that its coordinates may still take.

use itertools::Itertools;

use super::ball::{Ball, Coordinate, OpenLetters};
use super::basis::{Kept, Lattice, LinearForm, converted};
use super::reduce::{Effort, reduce};
use super::squares::Squares;
use crate::error::Result;
use crate::puzzle::{Digits, digits_in};
use crate::runtime::Watch;

/// To read the digits of a point takes as long as to visit so many nodes.
const NODES_IN_A_POINT: f64 = 4.0;
/// A basis is reduced deeply if its search would take this many times as long as making it did.
const WORTH_DEPTH: f64 = 6.0;

#[derive(Clone, Default)]
pub(super) struct Region {
    pub coordinates: Vec<Coordinate>,
    pub lattice: Lattice,
    /// As of the last `settle`.
    pub squares: Squares,
}

impl Region {
    pub fn add(&mut self, unknown: Option<usize>, key: Option<usize>, domain: Digits) {
        self.coordinates.push(Coordinate { unknown, key, domain, is_fixed: false });
        self.lattice.add_coordinate(digits_in(domain).exactly_one().ok());
    }

    /// Draws the consequences of a change to the lattice or the domains, and reduces the basis.
    /// False if no solution is left.
    ///
    /// A vector that is too long to be taken in two ways within the ball leaves the basis. That
    /// keeps the numbers small, however many columns are imposed.
    pub fn settle(&mut self, effort: Effort, watch: &Watch) -> Result<bool> {
        loop {
            if !self.note_fixed_digits() {
                return Ok(false);
            }
            match self.impose_totals()? {
                Kept::None => return Ok(false),
                Kept::Some => continue,
                Kept::All => {}
            }
            let ball = Ball::new(&self.coordinates);
            reduce(&mut self.lattice, &ball.centre, effort, watch)?;
            let Some(squares) = Squares::new(&self.lattice, &ball)? else { return Ok(false) };
            self.squares = squares;
            match self.squares.last_range() {
                Some((least, most)) if least > most => return Ok(false),
                Some((least, most)) if least == most => {
                    self.lattice.fix_last(converted(most.into())?)?
                }
                _ => return Ok(true),
            }
        }
    }

    /// As `settle`, and then reduces the basis deeply if the search is long enough to repay that.
    pub fn polish(&mut self, watch: &Watch) -> Result<bool> {
        if !self.settle(Effort::Plain, watch)? {
            return Ok(false);
        }
        Ok(self.work() < WORTH_DEPTH * self.overhead() || self.settle(Effort::Deep, watch)?)
    }

    /// Takes the digit of each fixed letter away from the others. False if one is left with none.
    fn note_fixed_digits(&mut self) -> bool {
        for index in 0..self.coordinates.len() {
            let own = self.coordinates[index];
            if own.is_fixed || !self.lattice.is_fixed(index) {
                continue;
            }
            let digit = bit(self.lattice.point.entries[index].into());
            if let Some(key) = own.key {
                self.withhold(key, digit);
            }
            self.coordinates[index] =
                Coordinate { domain: own.domain & digit, is_fixed: true, ..own };
        }
        self.coordinates.iter().all(|one| one.domain != 0)
    }

    /// Takes digits away from all the letters of a key.
    pub fn withhold(&mut self, key: usize, digits: Digits) {
        for coordinate in self.coordinates.iter_mut().filter(|one| one.key == Some(key)) {
            coordinate.domain &= !digits;
        }
    }

    /// Letters that use up a set of digits have a known total, which is one more equation.
    fn impose_totals(&mut self) -> Result<Kept> {
        for open in OpenLetters::of_each_key(&self.coordinates) {
            let kept = match open.spare() {
                None => Kept::None,
                Some(0) => self.lattice.impose(&LinearForm {
                    constant: -digits_in(open.digits).map(i64::from).sum::<i64>(),
                    terms: open.members.iter().map(|&member| (1, member)).collect(),
                })?,
                Some(_) => Kept::All,
            };
            if kept != Kept::All {
                return Ok(kept);
            }
        }
        Ok(Kept::All)
    }

    /// About how long its ball takes to search if it is not split, counted in nodes.
    pub fn work(&self) -> f64 {
        let (nodes, points) =
            self.squares.widths().fold((0.0, 1.0), |(all, _), last| (all + last, last));
        nodes + NODES_IN_A_POINT * points
    }

    /// About how long it takes to make a region of this size, counted in nodes.
    pub fn overhead(&self) -> f64 {
        (self.lattice.basis.len() as f64).powi(3)
    }
}

/// The set of just this digit, which is empty if the number is no digit.
#[inline]
pub(super) fn bit(number: i64) -> Digits {
    if (0..Digits::BITS.into()).contains(&number) { 1 << number } else { 0 }
}
