//! Chooses what to suppose: the variable whose values look likely to fail soonest.

use itertools::Itertools;

use super::{Attempt, End, Search};
use crate::explain::board::{Board, Narrowing, Var};
use crate::explain::facts::{Facts, Operation, Scope, var_of};
use crate::explain::techniques::{QUICK_STAGES, STAGES};

/// How many variables are supposed just to see where they lead, and how many of those are
/// followed further. More made the published sums no shorter.
const PROBED: usize = 3;
const FOLLOWED: usize = 2;
/// The doubt, in sixteenths of a bit, that doubles the work of a case.
const DOUBLING: u64 = 80;
/// The doubt of a million ways to fill the board. With less, to suppose a first digit made random
/// products no shorter.
const WIDE_OPEN: u32 = 320;

/// Each value of a variable, with the argument from supposing it.
type Cases<'a> = Vec<(i64, Attempt<'a>)>;

impl<'a> Search<'a> {
    /// The variable, and its cases as far as they go without further cases.
    pub(super) fn choose(
        &mut self,
        attempt: &Attempt<'a>,
        reading: Option<Var>,
    ) -> (Var, Cases<'a>) {
        let (facts, board) = (self.facts, &attempt.board);
        let mut probed = Vec::new();
        for var in reading.map_or_else(|| candidates(facts, board), |var| vec![var]) {
            probed.push((var, self.cases_of(var, attempt, QUICK_STAGES)));
        }
        probed.sort_by_cached_key(|(_, cases)| work_left(cases));
        let mut followed = Vec::new();
        for (var, mut cases) in probed.into_iter().take(FOLLOWED) {
            cases.iter_mut().for_each(|(_, inner)| self.deduce(inner, STAGES.len(), false));
            let is_decisive =
                count(&cases, End::Open) <= 1 && count(&cases, End::Contradiction) > 0;
            followed.push((var, cases));
            if is_decisive {
                return with_least_work(followed);
            }
        }
        // The quick stages do not show how much a first digit tells, so it is not probed. What is
        // left of its cases is harder than it looks, so it counts only if two in five fail outright.
        let is_new = |var: &Var| followed.iter().all(|(own, _)| own != var);
        if reading.is_none()
            && doubt(board) >= WIDE_OPEN
            && let Some(var) = first_digits(facts, board).into_iter().find(is_new)
        {
            let cases = self.cases_of(var, attempt, STAGES.len());
            if 5 * count(&cases, End::Contradiction) >= 2 * cases.len() {
                followed.push((var, cases));
            }
        }
        with_least_work(followed)
    }

    /// Supposes each value, and follows it by the first so many `stages`.
    fn cases_of(&mut self, var: Var, attempt: &Attempt<'a>, stages: usize) -> Cases<'a> {
        let mut cases = Vec::new();
        for value in attempt.board.left(var).iter() {
            let mut inner = attempt.supposing(Narrowing::to(var, value), self.facts);
            self.deduce(&mut inner, stages, false);
            cases.push((value, inner));
        }
        cases
    }
}

fn count(cases: &Cases, end: End) -> usize {
    cases.iter().filter(|(_, inner)| inner.end == end).count()
}

fn with_least_work(splits: Vec<(Var, Cases)>) -> (Var, Cases) {
    let best = splits.into_iter().min_by_key(|(_, cases)| work_left(cases));
    best.expect("an open board has an open variable")
}

/// The open variables that are in the most facts that are nearly known, for the fewest values.
fn candidates(facts: &Facts, board: &Board) -> Vec<Var> {
    let mut pull = vec![1; board.vars().len()];
    let columns = facts.columns.iter().map(|column| (column.statement, &column.vars));
    let wholes = facts
        .wholes
        .iter()
        .filter(|whole| whole.scope != Scope::Quotient)
        .map(|whole| (whole.statement, &whole.inputs));
    for (_, vars) in columns.chain(wholes).filter(|&(own, _)| facts.is_in_force(own, board)) {
        let open = vars.iter().filter(|&&var| board.is_open(var));
        let count = open.clone().count();
        open.for_each(|&var| pull[var] += 3600 / count);
    }
    // People suppose a letter, or the carry of a sum, but not the carry of a product.
    let sums = facts.columns.iter().filter(|column| column.operation != Operation::Multiply);
    let sums = sums.filter(|column| facts.is_in_force(column.statement, board));
    // A letter that is all that a column lacks above the line sets off a run of calculations.
    for column in sums.clone().filter(|column| column.known_in(board).is_some()) {
        let above = column.terms.iter().filter_map(|(_, cell)| var_of(cell));
        if let Ok(var) = above.filter(|&var| board.is_open(var)).all_equal_value() {
            pull[var] *= 3;
        }
    }
    let open = board.digit_vars().chain(sums.filter_map(|column| column.carry_out));
    let open = open.filter(|&var| board.is_open(var));
    let merit = |var: Var| 100 * pull[var] / (board.left(var).len() + 1);
    open.sorted_by_key(|&var| std::cmp::Reverse(merit(var))).take(PROBED).collect()
}

/// The first open digit of each number in a product or the like, those furthest left first. They
/// are in few facts, but they decide its size: in SIX × TWO = TWELVE, nearly every S fails.
fn first_digits(facts: &Facts, board: &Board) -> Vec<Var> {
    let mut firsts = Vec::new();
    for whole in &facts.wholes {
        if whole.scope != Scope::All || !facts.is_in_force(whole.statement, board) {
            continue;
        }
        whole.relation.left.each_word(&mut |word| {
            let before_last = word.iter().dropping_back(1).enumerate();
            let mut vars =
                before_last.filter_map(|(from_left, cell)| Some((from_left, var_of(cell)?)));
            firsts.extend(vars.find(|&(_, var)| board.is_open(var)));
        });
    }
    firsts.sort_by_key(|&(from_left, var)| (from_left, board.left(var).len()));
    firsts.into_iter().map(|(_, var)| var).collect()
}

/// How much is unknown of the letters and boxes, in sixteenths of a bit.
pub(super) fn doubt(board: &Board) -> u32 {
    board.digit_vars().map(|var| board.left(var).doubt()).sum()
}

/// A guess at the steps that the cases will take in all. That of an open case doubles with every
/// few bits of doubt.
fn work_left(cases: &Cases) -> u64 {
    let work = |inner: &Attempt| {
        let doubt = u64::from(doubt(&inner.board));
        let ahead = (DOUBLING + doubt % DOUBLING) << (doubt / DOUBLING).min(40);
        DOUBLING + if inner.end == End::Open { 2 * ahead } else { 0 }
    };
    cases.iter().map(|(_, inner)| work(inner)).sum()
}
