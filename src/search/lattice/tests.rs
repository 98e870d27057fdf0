//! The lattice against the general search, on seeded sums. The two share no arithmetic.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use super::LatticeSearch;
use super::ball::Ball;
use super::split::branches;
use crate::puzzle::{Cell, Comparison, Expr, Model, Relation, Sign, Unknown, all_digits};
use crate::runtime::Watch;
use crate::search::{Prepared, Stream, count};

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("CRYPTARITH_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

/// Makes puzzles that are true for the digits in `planted`.
struct Planter {
    random: Rng,
    model: Model,
    planted: Vec<u8>,
    blanks_left: usize,
}

impl Planter {
    /// `keys` has the key of each letter.
    fn new(mut random: Rng, base: u32, keys: &[Option<usize>]) -> Planter {
        let mut unused = [0, 1].map(|_| (0..base as u8).collect_vec());
        let mut digit_for = |key: &Option<usize>| match key {
            Some(key) => unused[*key].swap_remove(random.usize(..unused[*key].len())),
            None => random.u8(..base as u8),
        };
        let planted = keys.iter().map(&mut digit_for).collect();
        let letter =
            |&key| Unknown { letter: Some('A'.into()), key, allowed: all_digits(base), leads: 0 };
        let unknowns = keys.iter().map(letter).collect();
        let model =
            Model { base, unknowns, blanks_differ: false, relations: vec![], cases: vec![] };
        Planter { random, model, planted, blanks_left: 0 }
    }

    /// A letter that has the digit, or else the digit as printed, or now and then a blank.
    fn cell(&mut self, digit: u8) -> Cell {
        if self.blanks_left > 0 && self.random.u8(..12) == 0 {
            self.blanks_left -= 1;
            let allowed = all_digits(self.model.base);
            self.model.unknowns.push(Unknown { letter: None, key: None, allowed, leads: 0 });
            self.planted.push(digit);
            return Cell::Unknown(self.planted.len() as u16 - 1);
        }
        let letters = self.planted.iter().positions(|&own| own == digit);
        let letters =
            letters.filter(|&one| self.model.unknowns[one].letter.is_some()).collect_vec();
        self.random.choice(letters).map_or(Cell::Digit(digit), |index| Cell::Unknown(index as u16))
    }

    /// Adds an equation in which each word stands so many times.
    fn add_sum(&mut self, factors: &[u32], columns: usize) {
        let base = self.model.base;
        let mut words = vec![Vec::new(); factors.len()];
        let mut total = Vec::new();
        let mut carry = 0;
        while total.len() < columns || carry > 0 {
            for (word, factor) in words.iter_mut().zip(factors).filter(|_| total.len() < columns) {
                let digit = self.planted[self.random.usize(..self.planted.len())];
                carry += factor * u32::from(digit);
                word.push(self.cell(digit));
            }
            total.push(self.cell((carry % base) as u8));
            carry /= base;
        }
        let word = |cells: Vec<Cell>| Expr::Word(cells.into_iter().rev().collect());
        let mut terms = words.into_iter().zip(factors).map(|(cells, &factor)| match factor {
            1 => word(cells),
            _ => Expr::Product(vec![Expr::Constant(factor.into()), word(cells)]),
        });
        let relation = if self.random.bool() {
            Relation::equal(Expr::sum(terms), word(total))
        } else {
            let difference = terms.next().unwrap();
            let taken = terms.map(|term| (Sign::Minus, term));
            Relation::equal(
                Expr::Sum([(Sign::Plus, word(total))].into_iter().chain(taken).collect()),
                difference,
            )
        };
        self.model.relations.push(relation);
    }

    /// Gives some unknowns a digit set or a given, or forbids them 0.
    fn restrict(&mut self) {
        for (unknown, &digit) in self.model.unknowns.iter_mut().zip(&self.planted) {
            match self.random.u8(..12) {
                0 => unknown.allowed = 1 << digit,
                1 | 2 => unknown.allowed &= self.random.u64(..) | 1 << digit,
                3..6 => unknown.leads = usize::from(digit > 0),
                _ => {}
            }
        }
    }
}

/// A puzzle of any kind that the lattice takes, small enough for the general search.
fn small_puzzle(seed: u64) -> Model {
    let mut random = Rng::with_seed(seed);
    let base = if seed.is_multiple_of(4) { random.u32(9..=36) } else { random.u32(2..=8) };
    let letters = random.usize(1..=if base <= 8 { base as usize } else { 3 });
    let keys = match random.u8(..8) {
        0 => vec![None; letters.min(4)],
        1 => (0..letters.min(5)).map(|index| Some(index % 2)).collect(),
        2..5 if base <= 8 => vec![Some(0); base as usize],
        _ => vec![Some(0); letters],
    };
    let mut planter = Planter::new(random.fork(), base, &keys);
    planter.blanks_left = random.usize(..if base <= 8 { 4 } else { 2 });
    for _ in 0..1 + usize::from(seed.is_multiple_of(5)) {
        let factors = (0..random.usize(1..6)).map(|_| random.u32(..8).saturating_sub(4).max(1));
        let factors = factors.collect_vec();
        planter.add_sum(&factors, if seed.is_multiple_of(7) { 30 } else { random.usize(1..6) });
    }
    planter.restrict();
    let mut model = planter.model;
    model.blanks_differ = random.u8(..8) == 0;
    let letter = |index: usize| Expr::Word(vec![Cell::Unknown(index as u16)]);
    match random.u8(..8) {
        0 => model.relations.push(Relation::new(
            letter(0),
            Comparison::AtMost,
            letter(keys.len() - 1),
        )),
        // This spoils the planted solution.
        1 | 2 => {
            let right = &mut model.relations[0].right;
            *right = Expr::sum([right.clone(), Expr::Constant(random.i32(-40..40).into())]);
        }
        _ => {}
    }
    model
}

fn solutions(prepared: &Prepared, threads: usize) -> Vec<Vec<u8>> {
    let mut stream = Stream::new(prepared.clone(), threads, &Watch::default());
    std::iter::from_fn(|| stream.next().unwrap()).sorted().collect()
}

fn lattice(model: &Model) -> Prepared {
    Prepared::lattice(model, &Watch::default()).unwrap().unwrap()
}

#[test]
fn it_finds_what_the_general_search_finds() {
    // How many puzzles had no solution, one, and several.
    let mut verdicts = [0; 3];
    for seed in seeds(2_000) {
        let model = small_puzzle(seed);
        let expected = solutions(&Prepared::general(&model, &Watch::default()).unwrap(), 1);
        let threads = if seed.is_multiple_of(9) { 3 } else { 1 };
        assert_eq!(solutions(&lattice(&model), threads), expected, "seed {seed}");
        verdicts[expected.len().min(2)] += 1;
    }
    assert!(verdicts.iter().all(|&puzzles| puzzles > 200), "{verdicts:?}");
}

#[test]
fn the_branches_of_a_split_have_each_solution_once() {
    let watch = Watch::default();
    let mut splits = 0;
    for seed in seeds(300) {
        let whole = lattice(&small_puzzle(seed));
        let Prepared::Lattice(search, filter) = &whole else { unreachable!() };
        let Some(region) = search.whole.as_ref().filter(|region| !branches(region).is_empty())
        else {
            continue;
        };
        let found = branches(region).into_iter().flat_map(|branch| {
            let whole = branch.of(region, &watch).unwrap();
            let search = LatticeSearch { whole, is_blank: search.is_blank.clone(), ..**search };
            solutions(&Prepared::Lattice(Arc::new(search), filter.clone()), 1)
        });
        assert_eq!(found.sorted().collect_vec(), solutions(&whole, 1), "seed {seed}");
        splits += 1;
    }
    assert!(splits > 100, "{splits}");
}

/// Here the balls are large enough to be split, and for threads to share one.
#[test]
fn threads_share_crowded_balls_without_loss() {
    let watch = Watch::default();
    let sizes = [(12, 12, 5), (12, 11, 6), (11, 11, 4)];
    for (seed, (base, letters, columns)) in seeds(3).zip(sizes.into_iter().cycle()) {
        let mut planter = Planter::new(Rng::with_seed(seed), base, &vec![Some(0); letters]);
        planter.add_sum(&[1; 6], columns);
        let by_digits = Prepared::by_digits(&planter.model, &watch).unwrap();
        let expected = count(&by_digits, 1, &watch).solutions.unwrap();
        for threads in [1, 3] {
            let counted = count(&lattice(&planter.model), threads, &watch);
            assert_eq!(counted.solutions.unwrap(), expected, "seed {seed}");
        }
    }
}

#[test]
fn it_finds_the_planted_solution_in_a_large_base() {
    for seed in seeds(12) {
        let mut random = Rng::with_seed(seed);
        let base = random.u32(16..=36);
        let letters = base as usize - [0, 0, 1, 2, 7][random.usize(..5)];
        let mut planter = Planter::new(random.fork(), base, &vec![Some(0); letters]);
        planter.blanks_left = random.usize(..3);
        let columns = base as usize + 3 * planter.blanks_left + random.usize(2..8);
        planter.add_sum(&vec![1; random.usize(3..12)], columns);
        if seed.is_multiple_of(2) {
            planter.restrict();
        }
        assert!(solutions(&lattice(&planter.model), 2).contains(&planter.planted), "seed {seed}");
    }
}

/// The claim of `squares`, tried far outside the ball too, where the rounding counts for most.
#[test]
fn the_squares_never_overstate_a_distance() {
    for seed in seeds(12) {
        let mut random = Rng::with_seed(seed);
        let base = random.u32(12..=36);
        let mut planter = Planter::new(random.fork(), base, &vec![Some(0); base as usize]);
        planter.add_sum(&[1; 5], random.usize(1..base as usize / 2));
        let search = LatticeSearch::new(&planter.model, &Watch::default()).unwrap().unwrap();
        let region = search.whole.unwrap();
        let ball = Ball::new(&region.coordinates);
        for reach in [1, 3, 1000].into_iter().cycle().take(60) {
            let mut z =
                region.lattice.basis.iter().map(|_| random.i32(-reach..=reach)).collect_vec();
            let mut point = region.lattice.point.clone();
            for (vector, &times) in region.lattice.basis.iter().zip(&z) {
                point.subtract(-times, vector).unwrap();
            }
            z.push(1);
            let offsets =
                point.entries.iter().zip(&ball.centre).map(|(own, centre)| 2 * own - centre);
            let distance: i128 = offsets.map(|offset| i128::from(offset).pow(2)).sum();
            let square = |row: &Vec<i64>| {
                i128::from(row.iter().zip(&z).map(|(&a, &b)| a * i64::from(b)).sum::<i64>()).pow(2)
            };
            let squares: i128 = region.squares.rows.iter().map(square).sum();
            let room = super::squares::SCALE.pow(2) * (i128::from(ball.radius_squared) - distance);
            assert!(i128::from(region.squares.budget) - squares >= room, "seed {seed}");
        }
    }
}
