//! The properties of numbers, for the check alone. The engines have tests of their own.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::puzzle::Property;

/// No composite below 3.3 × 10²⁴ passes the first 13 of these (Sorenson and Webster).
const WITNESSES: [u8; 25] = [
    2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97,
];

pub(super) fn has(property: Property, number: &BigInt) -> bool {
    match property {
        Property::Prime => is_prime(number),
        Property::Square => !number.is_negative() && number.sqrt().pow(2) == *number,
        Property::Cube => number.cbrt().pow(3) == *number,
        Property::Triangular if number.is_negative() => false,
        Property::Triangular => {
            let twice: BigInt = number * 2;
            let side = twice.sqrt();
            &side * (&side + 1) == twice
        }
        Property::Even => number.is_even(),
        Property::Odd => number.is_odd(),
    }
}

fn is_prime(number: &BigInt) -> bool {
    if *number < BigInt::from(2) {
        return false;
    }
    if let Some(&factor) = WITNESSES.iter().find(|&&prime| (number % prime).is_zero()) {
        return *number == BigInt::from(factor);
    }
    // A composite has a factor no larger than its root.
    *number < BigInt::from(100 * 100) || WITNESSES.iter().all(|&witness| passes(number, witness))
}

/// Modulo a prime, `witness ^ (number - 1)` is 1, and the only square roots of 1 are 1 and -1.
fn passes(number: &BigInt, witness: u8) -> bool {
    let minus_one: BigInt = number - 1;
    let halvings = minus_one.trailing_zeros().unwrap_or(0);
    let mut power = BigInt::from(witness).modpow(&(&minus_one >> halvings), number);
    if power.is_one() {
        return true;
    }
    for _ in 0..halvings {
        if power == minus_one {
            return true;
        }
        power = &power * &power % number;
    }
    false
}
