//! Random puzzles under random rules: both engines and the CNF's models against brute force.
//!
//! `CRYPTARITH_ROUNDS=20` runs twenty times as many.

use cryptarith::{LeadingZero, LetterCase, Puzzle, Rules};
use fastrand::Rng;
use itertools::Itertools;

use crate::brute_force::{Problem, Relation, Tree};
use crate::support::{agreed_solutions, answers, cipher, dimacs, written};

pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("CRYPTARITH_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

struct Maker {
    random: Rng,
    base: u32,
    letters: Vec<char>,
    blanks_left: u32,
}

impl Maker {
    /// It keeps the number of assignments to a few thousand.
    fn new(seed: u64, bases: &[u32]) -> Maker {
        let mut random = Rng::with_seed(seed);
        let base = *random.choice(bases).unwrap();
        let unknowns = 5_000u32.ilog(base).min(5);
        let blanks_left = random.u32(..6).saturating_sub(3).min(unknowns - 1);
        let letters = "AbЖdE".chars().take((unknowns - blanks_left).min(base) as usize).collect();
        Maker { random, base, letters, blanks_left }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *self.random.choice(choices).unwrap()
    }

    fn word(&mut self, longest: usize) -> Tree {
        let length = self.random.usize(1..=longest);
        let symbol = |_| match self.random.u32(..8) {
            0 => char::from_digit(self.random.u32(..self.base.min(10)), 10).unwrap(),
            1 if self.blanks_left > 0 => {
                self.blanks_left -= 1;
                '?'
            }
            _ => *self.random.choice(&self.letters).unwrap(),
        };
        Tree::Word((0..length).map(symbol).collect())
    }

    fn chain(&mut self, signs: &[&'static str], most: usize, longest: usize) -> Tree {
        let first = self.word(longest);
        let rest = (1..self.random.usize(1..=most)).map(|_| (self.pick(signs), self.word(longest)));
        let rest = rest.collect_vec();
        if rest.is_empty() { first } else { Tree::Chain(first.into(), rest) }
    }

    fn tree(&mut self, depth: u32) -> Tree {
        let Some(less) = depth.checked_sub(1) else { return self.word(2) };
        match self.random.u32(..12) {
            0 => Tree::Constant(self.random.u32(..30)),
            1 | 2 => self.word(3),
            3 => Tree::Apply(self.pick(&["-", "sqrt", "cbrt"]), self.tree(less).into()),
            4 => Tree::Chain(self.tree(0).into(), vec![("^", self.chain(&["-", "%", "//"], 2, 1))]),
            5 => Tree::Chain(
                self.tree(less).into(),
                vec![("^", Tree::Constant(self.random.u32(..4)))],
            ),
            _ => {
                let sign = self.pick(&["+", "-", "*", "/", "//", "%"]);
                Tree::Chain(self.tree(less).into(), vec![(sign, self.tree(less))])
            }
        }
    }

    fn problem(&mut self, relations: Vec<Relation>) -> Problem {
        let (mut problem, base) = (Problem { relations, rules: Rules::default() }, self.base);
        let first = problem.words().concat().chars().find(|symbol| symbol.is_alphabetic());
        let (rules, random) = (&mut problem.rules, &mut self.random);
        rules.base = Some(base);
        let zeros = [LeadingZero::Never, LeadingZero::Never, LeadingZero::Single, LeadingZero::Any];
        rules.leading_zero = random.choice(zeros).unwrap();
        rules.shared_digits = random.u32(..8) == 0;
        rules.case = if random.u32(..8) == 0 { LetterCase::DoubleKey } else { LetterCase::Ignored };
        rules.givens.extend(
            first.filter(|_| random.u32(..6) == 0).map(|one| (one, random.u8(..base as u8))),
        );
        rules.blanks_differ = random.bool();
        rules.blank_digits =
            (random.u32(..4) == 0).then(|| (0..base as u8).filter(|_| random.bool()).collect());
        problem
    }
}

/// Returns whether the problem has a solution.
fn compare(problem: &Problem) -> bool {
    let (text, truth) = (problem.text(), problem.solutions());
    let context = format!("{text} under {:?}", problem.rules);
    let puzzle = Puzzle::parse(&text, &problem.rules).expect(&context);
    assert_eq!(agreed_solutions(&puzzle), truth, "{context}");
    assert_eq!(answers(&dimacs(&puzzle)).count(), truth.len(), "models of {context}");
    !truth.is_empty()
}

/// A run in which nearly everything is unsolvable would show little.
fn compare_all(usual: u64, make: impl Fn(u64) -> Problem) {
    let solvable = seeds(usual).filter(|&seed| compare(&make(seed))).count();
    assert!(solvable * 12 > seeds(usual).count(), "only {solvable} had a solution");
}

#[test]
fn sums_and_differences() {
    compare_all(400, |seed| {
        let mut maker = Maker::new(seed, &[2, 3, 4, 5, 6, 7, 10, 16, 36]);
        let relation = (maker.chain(&["+", "+", "-"], 5, 2), "=", maker.chain(&["+", "-"], 2, 3));
        maker.problem(vec![relation])
    });
}

#[test]
fn products() {
    compare_all(300, |seed| {
        let mut maker = Maker::new(seed, &[3, 4, 5, 6, 8, 10]);
        let relation = (maker.chain(&["*"], 3, 2), "=", maker.chain(&["*"], 2, 2));
        maker.problem(vec![relation])
    });
}

#[test]
fn expressions_and_systems() {
    compare_all(300, |seed| {
        let mut maker = Maker::new(seed, &[2, 3, 4, 5, 6]);
        let relations = (0..1 + seed % 4 / 3).map(|_| {
            (maker.tree(2), maker.pick(&["=", "=", "=", "!=", "<", "<=", ">", ">="]), maker.tree(1))
        });
        let relations = relations.collect();
        maker.problem(relations)
    });
}

/// These have tall columns and use all digits or all but one, so the encoder centres them.
#[test]
fn true_sums_of_many_words() {
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let base = random.u32(3..=5);
        let encipher = cipher(&mut random, base);
        let numbers = (0..random.usize(5..120)).map(|_| random.u32(1..base.pow(3))).collect_vec();
        let word = |number: u32| Tree::Word(encipher(&written(number, base)));
        let rest = numbers[1..].iter().map(|&number| ("+", word(number))).collect();
        let relation =
            (Tree::Chain(word(numbers[0]).into(), rest), "=", word(numbers.iter().sum()));
        let mut rules = Rules::default();
        rules.base = Some(base + random.u32(..2));
        let is_planted = rules.base == Some(base);
        assert!(compare(&Problem { relations: vec![relation], rules }) || !is_planted);
    }
}
