//! Writes the distance of a lattice's points from a ball's centre as a sum of squares, in integers
//! that only ever round it down. This is why the search cannot miss a point.
//!
//! Let a point take vector `i` of the basis `zᵢ` times, for `i < k`, and let `zₖ = 1` stand for the
//! lattice's own point. The square of its distance, times `SCALE²`, is `Q(z) = Σᵢⱼ Aᵢⱼ zᵢ zⱼ`, where
//! the integers `A` are scaled dot products. We complete the square in `z₀`:
//!
//! ```text
//! t₀ = ⌊√A₀₀⌋ − k,   and for j > 0,   A₀ⱼ = t₀ tⱼ + eⱼ   with |eⱼ| < t₀
//!
//! Q(z) = (Σⱼ tⱼ zⱼ)²  +  (A₀₀ − t₀²) z₀²  +  Σⱼ 2 eⱼ z₀ zⱼ  +  Σᵢⱼ (Aᵢⱼ − tᵢ tⱼ) zᵢ zⱼ
//! ```
//!
//! The last two sums are over `i, j > 0`. Now `2 eⱼ z₀ zⱼ ≥ −|eⱼ| (z₀² + zⱼ²)`, and
//! `A₀₀ − t₀² ≥ k t₀ ≥ Σ |eⱼ|`. So the terms in `z₀²` come to at least 0, and
//!
//! ```text
//! Q(z) ≥ (Σⱼ tⱼ zⱼ)² + Q′(z₁ … zₖ),   where A′ᵢⱼ = Aᵢⱼ − tᵢ tⱼ, less |eⱼ| if i = j.
//! ```
//!
//! The same is done to `Q′`, and so on, until only a constant is left. So at every point of the
//! ball, the `k` squares add up to at most `SCALE² × radius²` less that constant. Rounding lets in
//! a few points from just outside the ball, and those are no solutions.

use std::f64::consts::PI;

use super::ball::Ball;
use super::basis::{Lattice, converted, overflow};
use crate::error::Result;

/// With the widest ball, that of 2,000 blanks in base 36, the budget still fits 50 bits.
pub(super) const SCALE: i128 = 1 << 14;
/// A float holds any integer below this.
const MOST_BUDGET: i128 = 1 << 53;
/// Far above any factor of a reduced basis. A row of them adds up within 52 bits.
const MOST_FACTOR: i128 = 1 << 40;
/// A layer's promise is its volume to this power, if the volume through the centre is 1.
const OFF_CENTRE: f64 = 3.0;

/// At each point of the ball, `Σᵢ (Σⱼ rows[i][j] zⱼ)² ≤ budget`.
#[derive(Clone, Debug, Default)]
pub(super) struct Squares {
    /// Row `i` is 0 before place `i`, positive there, and ends with the factor of `zₖ = 1`.
    pub rows: Vec<Vec<i64>>,
    pub budget: i64,
    /// What the budget would be if the lattice's span went through the centre.
    full_budget: f64,
}

impl Squares {
    /// `None` if the lattice passes the ball by.
    pub fn new(lattice: &Lattice, ball: &Ball) -> Result<Option<Squares>> {
        let rank = lattice.basis.len();
        let mut form = dot_products(lattice, ball)?;
        let mut rows = Vec::with_capacity(rank);
        for i in 0..rank {
            let (done, later) = form.split_at_mut(i + 1);
            let own = &done[i];
            let lead = own[i].max(0).isqrt() - (rank - i) as i128;
            if lead <= 0 {
                return Err(overflow());
            }
            let mut row = vec![0; rank + 1];
            row[i] = factor(lead)?;
            for j in i + 1..=rank {
                row[j] = factor(own[j] / lead)?;
            }
            for (j, products) in (i + 1..).zip(later) {
                products[j] -= (own[j] - lead * i128::from(row[j])).abs();
                for (product, &other) in products[j..].iter_mut().zip(&row[j..]) {
                    *product -= i128::from(row[j]) * i128::from(other);
                }
            }
            rows.push(row);
        }
        let full_budget = SCALE * SCALE * i128::from(ball.radius_squared);
        let budget = full_budget - form[rank][rank];
        match budget {
            ..0 => Ok(None),
            0..MOST_BUDGET => Ok(Some(Squares {
                rows,
                budget: converted(budget)?,
                full_budget: full_budget as f64,
            })),
            _ => Err(overflow()),
        }
    }

    /// The least and the most times that a point of the ball can take the last vector.
    pub fn last_range(&self) -> Option<(i64, i64)> {
        let [.., lead, constant] = self.rows.last()?[..] else { return None };
        let reach = self.budget.isqrt();
        Some((-(reach + constant).div_euclid(lead), (reach - constant).div_euclid(lead)))
    }

    /// How likely the ball is to hold solutions, beside others of its size. Where there are many,
    /// this decides how soon the first is found.
    ///
    /// More points mean more solutions. They lie in layers, one for each value of the last `z`.
    /// Near its surface a ball has whole regions where some letter is past the highest or lowest
    /// digit, so a layer that is far from the centre counts for much less than its volume.
    pub fn promise(&self) -> f64 {
        let (Some((least, most)), [others @ .., last]) = (self.last_range(), &self.rows[..]) else {
            return 1.0;
        };
        let (lead, constant) = (last[others.len()], last[others.len() + 1]);
        let layer = |z: i64| {
            let share = (self.budget - (lead * z + constant).pow(2)) as f64 / self.full_budget;
            share.powf(OFF_CENTRE * others.len() as f64 / 2.0)
        };
        let density = (0..others.len()).map(|i| self.full_budget.sqrt() / others[i][i] as f64);
        (least..=most).map(layer).sum::<f64>() * density.product::<f64>()
    }

    /// About how many nodes each level of the search has, from the last row to the first.
    ///
    /// The nodes at depth `d` are the points of a lattice in a ball of `d` dimensions. There are
    /// about as many as the ball's volume over that of one cell of the lattice.
    pub fn widths(&self) -> impl Iterator<Item = f64> {
        let radius = (self.budget as f64).sqrt();
        let mut width = 1.0;
        // The volume of the unit ball over that of one with a dimension less: 2, π/2, 4/3, …
        let mut growth = PI;
        (1..).zip(self.rows.iter().enumerate().rev()).map(move |(depth, (index, row))| {
            growth = 2.0 * PI / (f64::from(depth) * growth);
            width *= growth * radius / row[index] as f64;
            width
        })
    }
}

fn factor(value: i128) -> Result<i64> {
    if value.abs() < MOST_FACTOR { converted(value) } else { Err(overflow()) }
}

/// `A`, on and above its diagonal, with lengths doubled as the ball has them.
fn dot_products(lattice: &Lattice, ball: &Ball) -> Result<Vec<Vec<i128>>> {
    // With entries of 25 bits, the dot product of 2,000 coordinates fits 63.
    let doubled = |entry: i32, centre: i32| match 2 * i64::from(entry) - i64::from(centre) {
        small if small.abs() < 1 << 25 => Ok(small),
        _ => Err(overflow()),
    };
    let mut vectors: Vec<Vec<i64>> = Vec::new();
    for vector in &lattice.basis {
        vectors.push(vector.entries.iter().map(|&entry| doubled(entry, 0)).collect::<Result<_>>()?);
    }
    let point = lattice.point.entries.iter().zip(&ball.centre);
    vectors.push(point.map(|(&entry, &centre)| doubled(entry, centre)).collect::<Result<_>>()?);

    let mut products = vec![vec![0; vectors.len()]; vectors.len()];
    for (i, a) in vectors.iter().enumerate() {
        for (j, b) in vectors.iter().enumerate().skip(i) {
            let dot: i64 = a.iter().zip(b).map(|(a, b)| a * b).sum();
            products[i][j] = SCALE * SCALE * i128::from(dot);
        }
    }
    Ok(products)
}
