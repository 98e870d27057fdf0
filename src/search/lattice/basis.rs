//! The integer points that satisfy some linear equations, as one point and a basis.
//!
//! Invariant: the points are exactly `point + Σ zᵢ·basis[i]` for integers `zᵢ`. Vectors change only
//! by [`Vector::subtract`] and by changing places, and neither gains or loses a point. A number
//! that would overflow is an error.

use crate::error::{Error, Result};

pub(super) fn overflow() -> Error {
    Error::internal("a number in the lattice is out of its range")
}

#[derive(Clone, Debug, Default)]
pub(super) struct Vector {
    pub entries: Vec<i32>,
    /// What it carries out of the columns that have been imposed. This is no part of its length.
    carry: i64,
}

impl Vector {
    /// Takes away a multiple of another vector.
    pub fn subtract(&mut self, times: i32, other: &Vector) -> Result<()> {
        for (own, &other) in self.entries.iter_mut().zip(&other.entries) {
            let difference = i64::from(*own) - i64::from(times) * i64::from(other);
            *own = difference.try_into().map_err(|_| overflow())?;
        }
        let carry = i128::from(self.carry) - i128::from(times) * i128::from(other.carry);
        self.carry = carry.try_into().map_err(|_| overflow())?;
        Ok(())
    }
}

/// `constant + Σ factor * coordinate`. A coordinate may come more than once.
#[derive(Default)]
pub(super) struct LinearForm {
    pub constant: i64,
    pub terms: Vec<(i32, usize)>,
}

impl LinearForm {
    /// Its value without the constant.
    fn along(&self, vector: &Vector) -> i128 {
        let term = |&(factor, at): &(i32, usize)| i64::from(factor) * i64::from(vector.entries[at]);
        self.terms.iter().map(term).map(i128::from).sum()
    }
}

/// How many of the points an equation left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kept {
    All,
    Some,
    None,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lattice {
    pub point: Vector,
    pub basis: Vec<Vector>,
}

impl Lattice {
    /// Adds a coordinate that has this value, or else may have any.
    pub fn add_coordinate(&mut self, value: Option<u8>) {
        for vector in &mut self.basis {
            vector.entries.push(0);
        }
        if value.is_none() {
            let mut entries = vec![0; self.point.entries.len()];
            entries.push(1);
            self.basis.push(Vector { entries, carry: 0 });
        }
        self.point.entries.push(value.unwrap_or(0).into());
    }

    /// Whether all the points agree in this coordinate.
    pub fn is_fixed(&self, coordinate: usize) -> bool {
        self.basis.iter().all(|vector| vector.entries[coordinate] == 0)
    }

    /// Whether any point carries something out of the last column.
    pub fn has_carry(&self) -> bool {
        self.basis.iter().chain([&self.point]).any(|vector| vector.carry != 0)
    }

    /// Keeps the points at which `form` is 0.
    pub fn impose(&mut self, form: &LinearForm) -> Result<Kept> {
        let values = self.basis.iter().map(|vector| converted(form.along(vector)));
        let values = values.collect::<Result<Vec<_>>>()?;
        let at_point = converted(form.along(&self.point) + i128::from(form.constant))?;
        self.solve(values, at_point)
    }

    /// Keeps the points at which a column, with the carry into it, adds up to a multiple of the
    /// base. That multiple is the next carry.
    pub fn impose_column(&mut self, column: &LinearForm, base: u32) -> Result<Kept> {
        let remainder = |vector: &mut Vector, constant: i64| -> Result<i32> {
            let total: i64 =
                converted(column.along(vector) + i128::from(vector.carry) + i128::from(constant))?;
            vector.carry = total / i64::from(base);
            converted((total % i64::from(base)).into())
        };
        let values = self.basis.iter_mut().map(|vector| remainder(vector, 0));
        let mut values = values.collect::<Result<Vec<_>>>()?;
        let at_point = remainder(&mut self.point, column.constant)?;
        if values.iter().all(|&value| value == 0) {
            return Ok(if at_point == 0 { Kept::All } else { Kept::None });
        }
        // The carry is one more unknown: to carry one more leaves a whole base less in the column.
        self.basis.push(Vector { entries: vec![0; self.point.entries.len()], carry: 1 });
        values.push(-(base as i32));
        self.solve(values, at_point)
    }

    /// Keeps the points at which a form is 0, given its value along each vector and at the point.
    ///
    /// This is Euclid's algorithm on all the values at once. The largest is always reduced by the
    /// second largest, as Brun did, since small quotients keep the vectors short. In the end one
    /// vector alone changes the form. It takes the point to where the form is 0, and is then dropped.
    fn solve(&mut self, mut values: Vec<i32>, at_point: i32) -> Result<Kept> {
        let mut live: Vec<usize> = (0..values.len()).filter(|&one| values[one] != 0).collect();
        live.sort_by_key(|&one| values[one].abs());
        while let [.., second, largest] = live[..] {
            let times = values[largest] / values[second];
            values[largest] %= values[second];
            self.subtract(largest, times, second)?;
            live.pop();
            let size = values[largest].abs();
            if size > 0 {
                live.insert(live.partition_point(|&one| values[one].abs() < size), largest);
            }
        }
        let Some(&last) = live.first() else {
            return Ok(if at_point == 0 { Kept::All } else { Kept::None });
        };
        if at_point % values[last] != 0 {
            return Ok(Kept::None);
        }
        let dropped = self.basis.remove(last);
        self.point.subtract(at_point / values[last], &dropped)?;
        Ok(Kept::Some)
    }

    /// Takes a multiple of one vector of the basis from another.
    pub fn subtract(&mut self, from: usize, times: i32, other: usize) -> Result<()> {
        let [from, other] = self.basis.get_disjoint_mut([from, other]).map_err(Error::internal)?;
        from.subtract(times, other)
    }

    /// Keeps the points that take the last vector of the basis so many times.
    pub fn fix_last(&mut self, times: i32) -> Result<()> {
        self.basis.pop().map_or(Ok(()), |last| self.point.subtract(-times, &last))
    }
}

pub(super) fn converted<N: TryFrom<i128>>(value: i128) -> Result<N> {
    value.try_into().map_err(|_| overflow())
}
