//! Splits a puzzle into cubes: parts in which some letters have their digits, so that each is far
//! easier for a SAT solver than its share of the whole.
//!
//! Invariant: the open and the ruled-out cubes together cover every assignment, each once. Solving
//! needs only the open ones. A proof refutes the others too, and so does not trust the bounds.

mod sum;

use std::time::Duration;

use itertools::Itertools;

use crate::encode::{Encoding, letters_to_split_on};
use crate::puzzle::{Digits, Model, digits_in};
use crate::sat::cnf::Cnf;
use sum::SumBounds;

/// How long one solver works alone, where no split is planned. Most puzzles are done long before.
pub(crate) const ALONE: Duration = Duration::from_millis(250);
/// A larger formula is slow because of its size, and a copy for each thread would not help.
const MOST_CLAUSES_TO_SPLIT: usize = 200_000;
/// How many letters past a cube's own are split on within its formula, by assumptions.
const LOOKAHEAD: usize = 3;
/// What seven letters can take of seven digits.
const MOST_BRIEF_ASSIGNMENTS: f64 = 5040.0;

/// Unknowns with their digits.
pub(crate) type Fixed = Vec<(usize, u8)>;

/// A step of the walk through the tree of cubes.
pub(crate) enum Cube {
    Open {
        fixed: Fixed,
        /// Its share of the whole work, at a guess.
        share: f64,
    },
    /// Besides `fixed`, the `unknown` has none of the digits that `survive`. The rules or the
    /// bounds show that there is no solution here.
    RuledOut { fixed: Fixed, unknown: usize, survive: Digits, share: f64 },
    /// All the cubes within this one have been given out.
    Closed { fixed: Fixed },
}

/// An open cube, ready to encode.
pub(crate) struct OpenCube {
    /// The puzzle within the cube, with the domains of the next letters narrowed too.
    pub model: Model,
    /// The digits of those letters that the bounds allow. Each solution has one of these.
    pub branches: Vec<Fixed>,
    /// So few assignments are left in a branch that no solve can take long.
    pub is_brief: bool,
}

/// Which letters to split on. It is an iterator over the cubes, depth first.
pub(crate) struct Cubes {
    model: Model,
    /// The unknowns in the order of splitting. Those past `depth` are only looked ahead at.
    order: Vec<usize>,
    depth: usize,
    bounds: Option<SumBounds>,
    /// An open cube here is split further when its turn comes, unless it is deep enough.
    pending: Vec<Cube>,
}

impl Cubes {
    /// The split that is known to pay for this form of puzzle, if there is one.
    pub fn planned(model: &Model, encoding: Encoding) -> Option<Cubes> {
        if encoding == Encoding::Primes {
            return Some(Cubes::on(model, letters_to_split_on(model)))
                .filter(|cubes| !cubes.is_whole());
        }
        let bounds = SumBounds::new(model)?;
        let mut cubes = Cubes::on(model, bounds.heaviest_first());
        cubes.depth = bounds.depth_to_split(model, &cubes.order);
        cubes.bounds = Some(bounds);
        Some(cubes)
    }

    /// Whether a formula that is not solved within `ALONE` is worth splitting with no plan.
    pub fn may_help(cnf: &Cnf, threads: usize) -> bool {
        threads > 1 && cnf.len() <= MOST_CLAUSES_TO_SPLIT
    }

    /// One cube for each digit of the open unknown that occurs most often, to give threads a part each.
    pub fn on_busiest(model: &Model) -> Cubes {
        let uses = model.uses();
        let open = (0..uses.len()).filter(|&index| model.unknowns[index].domain().count_ones() > 1);
        Cubes::on(model, open.max_by_key(|&index| uses[index]).into_iter().collect())
    }

    fn on(model: &Model, order: Vec<usize>) -> Cubes {
        let whole = Cube::Open { fixed: Vec::new(), share: 1.0 };
        Cubes {
            model: model.clone(),
            depth: order.len(),
            order,
            bounds: None,
            pending: vec![whole],
        }
    }

    /// Whether the whole puzzle is its one cube.
    pub fn is_whole(&self) -> bool {
        self.depth == 0
    }

    /// The digits of `unknown` that neither the rules nor the bounds forbid beside `fixed`.
    fn survivors(&self, fixed: &mut Fixed, unknown: usize) -> Digits {
        let taken = self.model.digits_taken(unknown, fixed.iter().copied());
        let mut digits = self.model.unknowns[unknown].domain() & !taken;
        let Some(bounds) = &self.bounds else { return digits };
        for digit in digits_in(digits) {
            fixed.push((unknown, digit));
            if !bounds.may_balance(fixed) {
                digits &= !(1 << digit);
            }
            fixed.pop();
        }
        digits
    }

    fn split(&mut self, mut fixed: Fixed, share: f64) {
        let unknown = self.order[fixed.len()];
        let survive = self.survivors(&mut fixed, unknown);
        let each = share / f64::from(survive.count_ones().max(1));
        self.pending.push(Cube::Closed { fixed: fixed.clone() });
        for digit in digits_in(survive).collect_vec().into_iter().rev() {
            let fixed = [&fixed[..], &[(unknown, digit)]].concat();
            self.pending.push(Cube::Open { fixed, share: each });
        }
        let share = if survive == 0 { share } else { 0.0 };
        self.pending.push(Cube::RuledOut { fixed, unknown, survive, share });
    }

    pub fn open(&self, fixed: &Fixed) -> OpenCube {
        let depth = self.order.len().min(fixed.len() + LOOKAHEAD);
        let mut branches = vec![fixed.clone()];
        for &unknown in &self.order[fixed.len()..depth] {
            let mut longer = Vec::new();
            for mut branch in branches {
                let digits = digits_in(self.survivors(&mut branch, unknown));
                longer.extend(digits.map(|digit| [&branch[..], &[(unknown, digit)]].concat()));
            }
            branches = longer;
        }
        let mut model = self.model.clone();
        for (level, &unknown) in self.order[..depth].iter().enumerate() {
            let seen = branches.iter().fold(0, |set: Digits, branch| set | 1 << branch[level].1);
            model.unknowns[unknown].allowed &= seen;
        }
        let open = (depth..model.unknowns.len()).map(|taken| f64::from(model.base) - taken as f64);
        let is_plain_sum = self.bounds.is_some() && model.relations.len() == 1;
        let is_brief = is_plain_sum && open.product::<f64>() <= MOST_BRIEF_ASSIGNMENTS;
        OpenCube { model, branches, is_brief }
    }
}

impl Iterator for Cubes {
    type Item = Cube;

    fn next(&mut self) -> Option<Cube> {
        loop {
            match self.pending.pop()? {
                Cube::Open { fixed, share } if fixed.len() < self.depth => self.split(fixed, share),
                cube => return Some(cube),
            }
        }
    }
}
