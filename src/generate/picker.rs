//! Picks true arithmetic at random.

use itertools::Itertools;
use num_bigint::BigUint;

use super::numbers::{Number, Numbers, least_in_factor};
use super::{Kind, Request, Symbols, lengths};
use crate::explain::Grade;
use crate::find::working;
use crate::puzzle::worked::Worked;
use crate::random::Random;

/// Numbers are far cheaper to pick than a puzzle is to solve, so an attempt may pick this often.
pub(super) const MOST_PICKS: usize = 60;
/// A palette is so small that its letters would have about this many solutions by chance, or fewer.
const CHANCE_SOLUTIONS: f64 = 40.0;
/// How often a column is drawn again, to make its total end in a digit of the palette.
const TRIES_FOR_A_COLUMN: usize = 40;

/// Numbers that suit the request and the grade that is aimed at, unless none came up.
pub(super) fn pick(request: &Request, aim: Option<Grade>, random: &mut Random) -> Option<Numbers> {
    let Request { kind, ideal, .. } = *request;
    let base = request.base();
    let lengths = lengths::pick(request, aim, random);
    let palette = palette(request, &lengths, random);
    let mut picker = Picker { base, palette: &palette, random };
    (0..MOST_PICKS).filter_map(|_| picker.pick(kind, &lengths)).find(|numbers| {
        let digits = numbers.digits().iter().fold(0u64, |set, digit| set | 1 << digit);
        let digits = digits.count_ones() as usize;
        if ideal { digits == base as usize } else { digits <= palette.len() + 1 }
    })
}

/// The digits to use, in rising order. A short sum with many different letters nearly always has
/// many solutions, since each column rules out only nine in ten of them. So it gets few digits.
fn palette(request: &Request, lengths: &[usize], random: &mut Random) -> Vec<u8> {
    let Request { kind, ideal, symbols, .. } = *request;
    let base = request.base();
    let mut digits = (0..base as u8).collect_vec();
    if ideal || kind.is_worked() || symbols == Symbols::Boxes {
        return digits;
    }
    let columns = match kind {
        Kind::Product => lengths.iter().sum::<usize>() - 1,
        _ => lengths.iter().copied().max().unwrap_or(0),
    };
    let mut room = (0..columns).fold(CHANCE_SOLUTIONS, |room, _| room * f64::from(base));
    let mut most = 0;
    while most < base && room >= f64::from(base - most) {
        room /= f64::from(base - most);
        most += 1;
    }
    // Where the columns are more than enough, every digit is used.
    let fewer = if room > CHANCE_SOLUTIONS { 0 } else { random.below(3) };
    random.shuffle(&mut digits);
    digits.truncate((most as usize).saturating_sub(fewer).max(2));
    digits.sort_unstable();
    digits
}

struct Picker<'a> {
    base: u32,
    /// The digits that the operands may have. At least one is not 0.
    palette: &'a [u8],
    random: &'a mut Random,
}

impl Picker<'_> {
    /// `None` if the numbers that came up do not have these lengths, or are trivial.
    fn pick(&mut self, kind: Kind, lengths: &[usize]) -> Option<Numbers> {
        let rows = match (kind, lengths) {
            (Kind::Sum, _) => self.sum(lengths),
            (Kind::Difference, &[first, second]) => self.difference(first, second)?,
            (Kind::Product | Kind::LongProduct, &[first, second]) => {
                self.product(kind, first, second)?
            }
            (Kind::Division, &[dividend, divisor]) => self.division(dividend, divisor)?,
            (Kind::Root, &[radicand]) => self.root(radicand)?,
            _ => return None,
        };
        Some(Numbers { kind, base: self.base, rows }).filter(|numbers| !numbers.is_trivial())
    }

    fn digit_from(&mut self, least: u8) -> u8 {
        let start =
            self.palette.partition_point(|&digit| digit < least).min(self.palette.len() - 1);
        self.random.one_of(&self.palette[start..])
    }

    fn number(&mut self, length: usize) -> BigUint {
        self.number_from(length, 0)
    }

    /// A multiplier, quotient or root.
    fn factor(&mut self, length: usize) -> BigUint {
        self.number_from(length, least_in_factor(self.base))
    }

    fn number_from(&mut self, length: usize, least: u8) -> BigUint {
        let least_at = |place| if place == 0 { least.max(1) } else { least };
        let base = self.base;
        (0..length)
            .fold(BigUint::ZERO, |number, place| number * base + self.digit_from(least_at(place)))
    }

    /// What is left over: half of the time nothing, and otherwise less than `bound`.
    fn remainder(&mut self, bound: &BigUint) -> BigUint {
        if self.random.below(2) == 0 {
            return BigUint::ZERO;
        }
        self.number(bound.to_radix_be(self.base).len() + 2) % bound
    }

    /// It goes column by column from the right, so that the total keeps to the palette too.
    fn sum(&mut self, lengths: &[usize]) -> Vec<Number> {
        let base = self.base as usize;
        let mut rows = lengths.iter().map(|&length| vec![0; length]).collect_vec();
        let mut total = Vec::new();
        let mut carry = 0;
        while carry > 0 || lengths.iter().any(|&length| length > total.len()) {
            let mut column = carry;
            for _ in 0..TRIES_FOR_A_COLUMN {
                column = carry;
                for row in rows.iter_mut().filter(|row| row.len() > total.len()) {
                    let place = row.len() - 1 - total.len();
                    row[place] = self.digit_from(u8::from(place == 0));
                    column += usize::from(row[place]);
                }
                if self.palette.contains(&((column % base) as u8)) {
                    break;
                }
            }
            total.push((column % base) as u8);
            carry = column / base;
        }
        total.reverse();
        rows.push(total);
        rows
    }

    fn difference(&mut self, first: usize, second: usize) -> Option<Vec<Number>> {
        let left = (first - self.random.below(2)).max(1);
        let mut rows = self.sum(&[second, left]);
        rows.rotate_right(1);
        Some(rows).filter(|rows| rows[0].len() == first)
    }

    fn product(&mut self, kind: Kind, first: usize, second: usize) -> Option<Vec<Number>> {
        let product = working::product(self.number(first), self.factor(second));
        let Worked { operand, factor, whole, rows, .. } = self.worked(&product);
        match kind {
            Kind::LongProduct if rows.len() < 2 => None,
            Kind::LongProduct => Some([vec![operand?, factor], rows, vec![whole]].concat()),
            _ => Some(vec![operand?, factor, whole]),
        }
    }

    fn division(&mut self, dividend: usize, divisor: usize) -> Option<Vec<Number>> {
        let steps = dividend.checked_sub(divisor)? + self.random.below(2);
        // A single step is no long division, but it is all that some lengths allow.
        let steps = steps.max(if dividend > divisor { 2 } else { 1 });
        let (divisor, quotient) = (self.number(divisor), self.factor(steps));
        let whole = &divisor * &quotient + self.remainder(&divisor);
        let Worked { operand, factor, whole, rows, .. } =
            self.worked(&working::division(whole, divisor));
        (whole.len() == dividend).then_some([vec![whole, operand?, factor], rows].concat())
    }

    fn root(&mut self, radicand: usize) -> Option<Vec<Number>> {
        let root = self.number(radicand.div_ceil(2));
        let whole = &root * &root + self.remainder(&(&root * 2u8 + 1u8));
        let Worked { factor, whole, rows, .. } = self.worked(&working::root(2, whole));
        (whole.len() == radicand).then(|| [vec![whole, factor], rows].concat())
    }

    /// The working. A remainder of 0 gets no row, as in a printed skeleton.
    fn worked(&self, headline: &Worked<BigUint>) -> Worked<Number> {
        let (mut worked, _) = headline.calculate(self.base);
        worked.rows.pop_if(|last| *last == [0]);
        worked
    }
}
