//! Suppositions, and how each ends.

use itertools::Itertools;

use super::words::{all, choices, sentence};
use super::{Narrator, Voice};
use crate::explain::board::{Board, Narrowing, Var, VarKind};
use crate::explain::deduction::Deduction;
use crate::explain::facts::{var_of, vars_of};
use crate::explain::search::{Branch, Split};
use crate::explain::techniques::Reason;
use crate::explain::techniques::table::{Trial, Try};
use crate::explain::values::Values;
use crate::explain::{Case, Grade, Rule};
use crate::puzzle::worked::Origin;
use crate::puzzle::{Expr, Solution};

/// A solution that is longer than this when written is left out of the end of its case.
const LONGEST_SHOWN: usize = 200;

impl<'a> Narrator<'a> {
    pub fn case(&self, var: Var, branch: &Branch, board: &Board<'a>) -> Case {
        let supposed = Narrowing::to(var, branch.value);
        let text = sentence(format!("Suppose that {}", self.claim(supposed, board)));
        let mut inner = board.clone();
        inner.apply(supposed);
        let assume = self.listed(&[supposed], &inner, |kind| kind != VarKind::Reading);
        let steps = self.steps(&branch.moves, &mut inner);
        let is_split_again =
            steps.last().is_some_and(|last| last.cases.iter().any(|one| one.holds));
        let outcome = match (branch.holds, is_split_again) {
            (false, _) => Some("This case fails.".into()),
            (true, false) => Some(self.solution(&inner)),
            (true, true) => None,
        };
        Case { text, assume, steps, holds: branch.holds, outcome }
    }

    /// A row of a table that is a whole solution.
    pub fn listed_case(&self, trial: &Trial, row: &Try, board: &Board<'a>) -> Case {
        let letters = trial.vars.iter().filter(|&&var| board.is_digit(var));
        let fixed = letters
            .filter_map(|&var| Some(Narrowing::to(var, trial.value(row, var, board)?)))
            .collect_vec();
        let mut inner = board.clone();
        inner.apply_all(&fixed);
        Case {
            text: sentence(format!(
                "Take the row in which {}",
                all(fixed.iter().map(|&one| self.claim(one, board)))
            )),
            assume: self.listed(&fixed, &inner, |_| true),
            steps: Vec::new(),
            holds: true,
            outcome: Some(self.solution(&inner)),
        }
    }

    /// That a variable has a value, as a clause.
    pub fn claim(&self, narrowing: Narrowing, board: &Board) -> String {
        let nothing = Deduction::new(Rule::Cases, Grade::Hard, Reason::Rules);
        self.voice(&nothing, board).supposition(narrowing.var, narrowing.values.least())
    }

    fn solution(&self, board: &Board) -> String {
        let digits = self.facts.in_own_order(&board.digits());
        let Ok(Some(solution)) = Solution::checked(&self.facts.puzzle, digits, self.watch) else {
            return "That gives a solution.".into();
        };
        let values = solution.values().into_iter();
        let values =
            values.filter_map(|(name, value)| Some(format!(", in which {name} = {}", value?)));
        let shown = solution.numbers().replace(" * ", " × ").replace(" && ", "; ")
            + &values.take(1).join("").replace(" * ", " × ");
        let colon = Some(format!(": {shown}")).filter(|_| shown.chars().count() <= LONGEST_SHOWN);
        format!("That gives a solution{}.", colon.unwrap_or_default())
    }
}

impl Voice<'_> {
    pub(super) fn cases(&mut self, split: &Split) {
        let (var, left) = (split.var, self.board.left(split.var));
        let is_reading = Some(var) == self.facts.reading;
        let told: Values = split.branches.iter().map(|branch| branch.value).collect();
        self.text.say(match is_reading {
            true => format!("The puzzle leaves {} possibilities open", left.len()),
            false => self.can_be(var),
        });
        if split.branches.iter().any(|branch| branch.holds) {
            let same = if self.deduction.narrowings.is_empty() { "a" } else { "the same" };
            return self
                .text
                .say(format!("More than one leads to {same} solution, so follow up each"));
        }
        let kept = left.without(told);
        self.text.say(match told.len() {
            _ if kept.is_empty() => "Each goes wrong, as shown below".into(),
            1 if is_reading => "One goes wrong, as shown below".into(),
            count if is_reading => format!("Of those, {count} go wrong, as shown below"),
            _ => format!("It goes wrong if it is {}, as shown below", choices(told)),
        });
        match kept.single() {
            Some(value) => self.text.say_if_room(format!("So {}", self.supposition(var, value))),
            None if !kept.is_empty() && !is_reading => {
                self.text.say(format!("That leaves {}", choices(kept)))
            }
            None => {}
        }
    }

    fn supposition(&self, var: Var, value: i64) -> String {
        if Some(var) != self.facts.reading {
            return self.claim(var, Values::only(value));
        }
        let relations = self.facts.statements.iter().filter(|one| one.reading == Some(value));
        let marks = relations.map(|one| &one.relation).filter_map(|relation| {
            let noun = vars_of(&[&relation.left]).first().map(|&var| self.names.noun(var));
            let is_printed = matches!(&relation.left, Expr::Word(word) if word.iter().all(|cell| var_of(cell).is_none()));
            match relation.origin {
                Origin::Stated => Some(self.relation(relation, false)),
                Origin::MissingStep if !is_printed => Some(format!("{} is 0 and has no row", noun?)),
                Origin::Padding => Some(format!("the rows are padded with {}", noun.unwrap_or("0".into()))),
                _ => None,
            }
        });
        Some(all(marks.unique()))
            .filter(|marks| !marks.is_empty())
            .unwrap_or("no row is padded".into())
    }
}
