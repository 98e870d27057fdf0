//! Which digits are left for each letter, since different letters have different digits.

use itertools::Itertools;

use super::{Reason, Scene};
use crate::explain::board::Var;
use crate::explain::deduction::{Cite, Deduction};

use crate::explain::values::Values;
use crate::explain::{Grade, Rule};
use crate::puzzle::{Expr, holds};

/// The most letters that a person sees at a glance to use up some digits.
const LARGEST_GROUP: usize = 3;
/// With more letters left than this, it is too much work to check who can take a digit.
const MOST_TAKERS: usize = 5;

/// A letter has one digit left, or none: R is 8 or 9, and 9 is taken.
///
/// This comes before all other techniques, so they never meet such a letter.
pub(super) fn last_digit(&Scene { board, .. }: &Scene) -> Option<Deduction> {
    let open = board.digit_vars().filter(|&var| board.is_open(var));
    let var =
        open.filter(|&var| board.left(var).len() <= 1).min_by_key(|&var| board.left(var).len())?;
    let mut deduction = Deduction::new(Rule::DigitsTaken, Grade::Starter, Reason::LastDigit);
    deduction.needs_all(var, board);
    deduction.narrow(var, board.left(var), board);
    Some(deduction)
}

/// A condition that speaks of one digit alone, such as A < 3 or "D is odd", needs no trying.
pub(super) fn condition(scene: &Scene) -> Option<Deduction> {
    let Scene { facts, board, watch, .. } = *scene;
    let is_simple = |expr: &Expr| match expr {
        Expr::Has(_, inner) => matches!(&**inner, Expr::Word(word) if word.len() == 1),
        Expr::Word(word) => word.len() == 1,
        other => matches!(other, Expr::Constant(_)),
    };
    scene.full_wholes().find_map(|(index, whole)| {
        let relation = &whole.relation;
        let is_plain = is_simple(&relation.left) && is_simple(&relation.right);
        let &var =
            whole.vars.iter().filter(|&&var| is_plain && board.is_open(var)).exactly_one().ok()?;
        let mut digits = board.digits();
        let mut fitting = Values::NONE;
        for digit in board.start(var).iter() {
            digits[var] = digit as u8;
            if holds(relation, facts.model.base, &digits, watch).ok()? {
                fitting = fitting.or(Values::only(digit));
            }
        }
        let deduction = Deduction::new(Rule::Allowed, Grade::Starter, Reason::Condition);
        let mut deduction = deduction.citing(Cite::Whole(index), &whole.vars, board);
        deduction.narrow(var, fitting, board);
        deduction.if_news()
    })
}

pub(super) fn left(scene: &Scene) -> Option<Deduction> {
    let board = scene.board;
    (0..2).find_map(|key| {
        let is_open = |&var: &Var| board.is_open(var);
        let is_in_key = |&var: &Var| board.key(var) == Some(key);
        let letters = board.digit_vars().filter(is_open).filter(is_in_key).collect_vec();
        let digits = letters.iter().fold(Values::NONE, |all, &var| all.or(board.left(var)));
        let mut groups = letters.iter().map(|&var| board.left(var));
        let used_up = |digits| used_up(&letters, digits, scene);
        (groups.find_map(|own| if own.len() <= LARGEST_GROUP { used_up(own) } else { None }))
            .or_else(|| used_up(digits))
            .or_else(|| only_taker(&letters, digits, scene))
    })
}

/// A and B can each only be 3 or 4, so no other letter can.
fn used_up(letters: &[Var], digits: Values, &Scene { board, .. }: &Scene) -> Option<Deduction> {
    let is_within = |var: &Var| board.left(*var).is_within(digits);
    if letters.is_empty() || letters.iter().filter(|var| is_within(var)).count() < digits.len() {
        return None;
    }
    let (mut vars, others): (Vec<Var>, Vec<Var>) = letters.iter().copied().partition(is_within);
    vars.truncate(digits.len() + 1);
    let reason = Reason::UsedUp { vars: vars.clone(), digits };
    let mut deduction = Deduction::new(Rule::DigitsLeft, Grade::Medium, reason);
    vars.iter().for_each(|&var| deduction.needs(var, digits, board));
    if vars.len() > digits.len() {
        return Some(deduction.contradicting());
    }
    others.iter().for_each(|&var| deduction.narrow(var, Values::ALL.without(digits), board));
    deduction.if_news()
}

/// Three letters are left for 0, 3 and 7, and only one of them can be 0.
fn only_taker(letters: &[Var], digits: Values, &Scene { board, .. }: &Scene) -> Option<Deduction> {
    if letters.len() != digits.len() || letters.len() > MOST_TAKERS {
        return None;
    }
    let takers = |digit| letters.iter().copied().filter(move |&var| board.left(var).has(digit));
    let (taker, digit) =
        digits.iter().find_map(|one| Some((takers(one).exactly_one().ok()?, one)))?;
    let reason = Reason::OnlyTaker { vars: letters.to_vec(), digits };
    let mut deduction = Deduction::new(Rule::DigitsLeft, Grade::Medium, reason);
    for &var in letters {
        let values = if var == taker { digits } else { digits.without(Values::only(digit)) };
        deduction.needs(var, values, board);
    }
    deduction.narrow(taker, Values::only(digit), board);
    Some(deduction)
}
