//! Worked multiplications, divisions and roots, reduced to relations so that no engine needs to
//! know them.
//!
//! The *factor* is the number that the working goes through digit by digit: the multiplier,
//! quotient or root. A *step* is the working for one of its digits. A zero digit may have no step,
//! so a *placement* says which digit each step belongs to.

mod calculate;
mod fit;
mod origin;
mod padding;
mod placement;
mod relations;

pub(crate) use origin::Origin;
pub(crate) use placement::Misfit;

use super::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Multiplication,
    Division,
    /// Of degree 2 or 3.
    Root(usize),
}

/// For each step, how many digits of the factor stand to the right of its digit.
pub(crate) type Placement = Vec<usize>;

/// A worked layout. `W` is a word in whatever form the caller has it.
#[derive(Clone, Debug)]
pub(crate) struct Worked<W = Word> {
    pub operation: Operation,
    /// The multiplicand or divisor. A root has none.
    pub operand: Option<W>,
    /// The multiplier, quotient or root.
    pub factor: W,
    /// The product, dividend or radicand.
    pub whole: W,
    /// Partial products; or in turn what is subtracted and what is left, where the last
    /// remainder may be missing.
    pub rows: Vec<W>,
}

impl<W> Worked<W> {
    pub fn words(&self) -> impl Iterator<Item = &W> {
        self.operand.iter().chain([&self.factor, &self.whole]).chain(&self.rows)
    }

    pub fn try_map<V, E>(
        &self,
        mut convert: impl FnMut(&W) -> Result<V, E>,
    ) -> Result<Worked<V>, E> {
        Ok(Worked {
            operation: self.operation,
            operand: self.operand.as_ref().map(&mut convert).transpose()?,
            factor: convert(&self.factor)?,
            whole: convert(&self.whole)?,
            rows: self.rows.iter().map(convert).collect::<Result<_, E>>()?,
        })
    }

    pub fn map<V>(&self, mut convert: impl FnMut(&W) -> V) -> Worked<V> {
        let Ok(mapped) = self.try_map(|word| Ok::<V, std::convert::Infallible>(convert(word)));
        mapped
    }

    fn rows_per_step(&self) -> usize {
        if self.operation == Operation::Multiplication { 1 } else { 2 }
    }

    pub fn steps(&self) -> usize {
        self.rows.len().div_ceil(self.rows_per_step())
    }

    /// How many places of the whole go with one digit of the factor.
    pub fn group(&self) -> usize {
        if let Operation::Root(degree) = self.operation { degree } else { 1 }
    }

    /// How many places each row ends to the left of the whole's last digit.
    pub fn shifts(&self, placement: &[usize]) -> Vec<usize> {
        // What is left after one step stands over what the next step subtracts.
        let step_of = |row: usize| row.div_ceil(self.rows_per_step());
        let shift = |row| placement.get(step_of(row)).map_or(0, |place| place * self.group());
        (0..self.rows.len()).map(shift).collect()
    }

    /// The placement that puts the rows at `shifts`, if only the first row of each step is heeded.
    pub fn placement_at(&self, shifts: &[usize]) -> Placement {
        shifts.iter().step_by(self.rows_per_step()).map(|shift| shift / self.group()).collect()
    }
}
