//! Whether an integer has a property, quickly where it fits a machine word.

use std::sync::LazyLock;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::number::Number;
use crate::puzzle::Property;

/// The primes below this come from a table.
const SIEVED: usize = 1 << 16;
/// Miller and Rabin's test is exact for 64 bits with the first 12 primes as bases, and below
/// 3.3 × 10²⁴ with the first 13.
const BASES_FOR_64_BITS: usize = 12;
const BASES_BEYOND: usize = 25;

/// The sieve of Eratosthenes.
static IS_PRIME: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut is_prime = vec![true; SIEVED];
    is_prime[..2].fill(false);
    for factor in 2..=SIEVED.isqrt() {
        if is_prime[factor] {
            for multiple in (factor * factor..SIEVED).step_by(factor) {
                is_prime[multiple] = false;
            }
        }
    }
    is_prime
});

fn first_primes(count: usize) -> impl Iterator<Item = u64> {
    (2..SIEVED).filter(|&number| IS_PRIME[number]).take(count).map(|prime| prime as u64)
}

pub(super) fn has<N: Number>(property: Property, number: &N) -> bool {
    let is_square =
        |number: &N| !number.is_negative() && num_traits::pow(number.sqrt(), 2) == *number;
    match property {
        Property::Even => number.is_even(),
        Property::Odd => number.is_odd(),
        Property::Square => is_square(number),
        Property::Cube => num_traits::pow(number.cbrt(), 3) == *number,
        // A number type has bits to spare for this.
        Property::Triangular => is_square(&(number.times(&N::from(8)) + N::one())),
        Property::Prime => match number.to_u64() {
            Some(small) => is_small_prime(small),
            None => number.clone().into().to_biguint().is_some_and(|large| is_large_prime(&large)),
        },
    }
}

fn is_small_prime(number: u64) -> bool {
    if number < SIEVED as u64 {
        return IS_PRIME[number as usize];
    }
    if [2, 3, 5, 7, 11, 13].iter().any(|&prime| number.is_multiple_of(prime)) {
        return false;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    first_primes(BASES_FOR_64_BITS).all(|base| {
        let mut power = 1;
        for bit in (0..=odd.ilog2()).rev() {
            power = times(power, power);
            if odd >> bit & 1 == 1 {
                power = times(power, base);
            }
        }
        let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
        power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

fn is_large_prime(number: &BigUint) -> bool {
    if first_primes(BASES_BEYOND).any(|prime| (number % prime).is_zero()) {
        return false;
    }
    let last = number - 1u8;
    let twos = last.trailing_zeros().unwrap_or(0);
    first_primes(BASES_BEYOND).all(|base| {
        let power = BigUint::from(base).modpow(&(&last >> twos), number);
        let squares = std::iter::successors(Some(power.clone()), |power| {
            Some((power * power).mod_floor(number))
        });
        power.is_one() || squares.take(twos as usize).any(|square| square == last)
    })
}
