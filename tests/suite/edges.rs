//! Numbers at the edges of what machine types hold: 53, 64 and 128 bits.

use cryptarith::{Engine, Puzzle, Rules, Verdict};
use fastrand::Rng;
use num_bigint::BigUint;

use crate::support::{agreed_solutions, cipher, options, written};

const EDGES: [u64; 12] = [31, 32, 51, 52, 53, 54, 62, 63, 64, 65, 127, 128];

/// A number of exactly `bits` bits, which is often next to a power of two.
fn number(random: &mut Rng, bits: u64) -> BigUint {
    let (top, near) = (BigUint::from(1u8) << (bits - 1), random.u32(1..100));
    match random.u32(..3) {
        0 => top + near,
        1 => top * 2u8 - near,
        _ => BigUint::from(random.u128(..)) % &top + top,
    }
}

/// `form` has `{}` for each of the numbers, and is true of them.
fn plant(random: &mut Rng, base: u32, form: &str, numbers: &[BigUint]) {
    let encipher = cipher(random, base);
    let fill = |word: &dyn Fn(String) -> String| {
        let words = numbers.iter().map(|number| word(written(number.clone(), base)));
        words.fold(form.to_string(), |text, word| text.replacen("{}", &word, 1))
    };
    let mut rules = Rules::default();
    rules.base = Some(base);
    let puzzle = Puzzle::parse(&fill(&|word| encipher(&word)), &rules).unwrap();
    assert!(agreed_solutions(&puzzle).contains(&fill(&|word| word)), "{puzzle} in base {base}");
}

#[test]
fn sums() {
    let random = &mut Rng::with_seed(1);
    for (bits, base) in itertools::iproduct!(EDGES, [2, 7, 10, 12]) {
        let [a, b] = [bits, bits - 1].map(|bits| number(random, bits));
        plant(random, base, "{} + {} = {}", &[a.clone(), b.clone(), &a + &b]);
        plant(random, base, "{} - {} - {} = {}", &[&a * 2u8 + &b, a.clone(), b, a]);
    }
}

#[test]
fn products_and_quotients() {
    let random = &mut Rng::with_seed(2);
    for (bits, base) in itertools::iproduct!(EDGES, [3, 6]) {
        let [a, b] = [bits - 9, 9].map(|bits| number(random, bits));
        plant(random, base, "{} * {} = {}", &[a.clone(), b.clone(), &a * &b]);
        plant(random, base, "({} // {}) = {}", &[&a * &b + 1u8, b, a]);
    }
}

/// Each holds modulo the size of a machine type, or after rounding, but not in the integers.
#[test]
fn wrapping_and_rounding_make_no_solutions() {
    for bits in EDGES {
        let power = BigUint::from(1u8) << bits;
        let texts = [
            format!("A + {power} = A"),
            format!("A + {power} = B + {power}"),
            format!("A * {power} = B * {power}"),
            format!("A * {power} + 1 = A * {power}"),
            format!("A * {power} < 0"),
            format!("(A + {power}) / {power} = 1"),
            format!("sqrt({power} * {power} + A) > 0"),
        ];
        for text in texts {
            assert_eq!(agreed_solutions(&text.parse().unwrap()).len(), 0, "{text}");
        }
    }
}

#[test]
fn two_words_of_2000_digits() {
    let random = &mut Rng::with_seed(3);
    let [a, b] =
        [(); 2].map(|()| (0..2000).fold(BigUint::ZERO, |all, _| all * 10u8 + random.u8(..10)));
    plant(random, 10, "{} + {} = {}", &[a.clone(), b.clone(), a + b]);
}

#[test]
fn a_remainder_is_as_small_as_its_divisor_however_long_the_dividend() {
    let count = |text: &str| agreed_solutions(&text.parse().unwrap()).len();
    assert_eq!(count("C ^ (ABBBBBBBBBBBBBBBBBBBBBB % 7) = DE"), 39);
    assert_eq!(count("(ABBBBBBBBBBBBBBBBBBBBBB % 2) ^ 9999 = 1"), 40);
}

/// Every value here has tens of thousands of digits, and stays unreduced.
#[test]
fn fractions_of_very_long_numbers_get_the_right_verdict() {
    let above = "('1234567891' / '987654323') ^ '4999'";
    let below = "('987654323' / '1234567891') ^ '4999'";
    let cases = [
        (format!("{above} * {below} = A"), Verdict::Unique),
        (format!("({above} + {below}) // {above} = A"), Verdict::Unique),
        (format!("({below} * A) % {above} = {below} * '7'"), Verdict::Unique),
        (format!("sqrt({above} * {below} * '49') = A"), Verdict::Unique),
        (format!("{above} + {below} > A"), Verdict::Multiple),
        (format!("{above} + {below} < A"), Verdict::None),
    ];
    for (text, verdict) in cases {
        let puzzle: Puzzle = text.parse().unwrap();
        let outcome = puzzle.solutions(&options(Engine::Search, 1)).finish().unwrap();
        assert_eq!(outcome.verdict, verdict, "{text}");
    }
}
