//! Why a puzzle has no solution, or fewer than its writer may expect, where a setting would change that.

use std::time::Duration;

use itertools::Itertools;

use super::{Outcome, Verdict};
use crate::alphabet::emoji::is_pictograph;
use crate::message::{Message, Setting, message};
use crate::puzzle::{LeadingZero, Model, Puzzle, Rules};
use crate::runtime::Watch;
use crate::search::Stream;

/// A diagnosis is not worth a wait.
const PATIENCE: Duration = Duration::from_millis(200);

impl Puzzle {
    /// For a puzzle with no solution: the cause, if it is a plain one, and the setting that would
    /// change it.
    pub fn obstacle(&self) -> Option<Message> {
        self.model()
            .obstacle()
            .or_else(|| self.mistaken_blank())
            .or_else(|| self.shape_for_blanks())
            .or_else(|| self.needs_single_zero())
            .or_else(|| self.needs_leading_zero())
    }

    /// Notes on the reading that matter only in view of this outcome, such as what else the text
    /// may have meant if it has no solution.
    pub fn notes_on(&self, outcome: &Outcome) -> Vec<Message> {
        match (outcome.verdict, outcome.solutions.first()) {
            (Verdict::None, _) => self.other_readings().to_vec(),
            // A solution's own puzzle is held to the best value of the goal.
            (Verdict::Unique | Verdict::Multiple, Some(one)) => {
                one.puzzle().hidden_zero().into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// In a formula such as `A^3 + B^3 + C^3 = ABC`, a lone letter is a digit more than a word.
    fn hidden_zero(&self) -> Option<Message> {
        let model = self.model();
        if model.unknowns.iter().all(|unknown| unknown.leads != 1) || model.as_sum(|_, _| ()) {
            return None;
        }
        let (relaxed, freed) = relaxed(model, |length| length == 1);
        let watch = Watch::default().within(Some(PATIENCE));
        let may_be_zero = |&index: &usize| {
            let mut model = relaxed.clone();
            model.unknowns[index].allowed &= 1;
            first_solution(&model, &watch).is_some()
        };
        let letter =
            model.unknowns[freed.into_iter().find(may_be_zero)?].letter.unwrap_or('?'.into());
        let cause = format!("there are more solutions if the one-letter word {letter} may be 0");
        Some(message!(cause).advising(Setting::LeadingZero(LeadingZero::Single)))
    }

    /// Books draw skeletons with `x`.
    fn mistaken_blank(&self) -> Option<Message> {
        let unknowns = &self.model().unknowns;
        let index = unknowns
            .iter()
            .position(|unknown| unknown.letter.is_some_and(|one| one == 'x' || one == 'X'))?;
        let uses = self.model().uses();
        let fills_most_places = uses[index] > 4 && 2 * uses[index] > uses.iter().sum();
        if !fills_most_places {
            return None;
        }
        let letter = unknowns[index].letter?;
        Some(message!(format!("every {letter} is the same digit")).advising(Setting::Blank(letter)))
    }

    /// Worksheets draw every missing digit with one shape, as in `7♦ - ♦5 = 34`.
    fn shape_for_blanks(&self) -> Option<Message> {
        let shape = self.letters().exactly_one().ok().filter(|one| is_pictograph(one.first()))?;
        let rules = Rules { blanks: vec![shape], ..self.rules().clone() };
        let with_blanks = Puzzle::parse(&self.to_string(), &rules).ok()?;
        first_solution(with_blanks.model(), &Watch::default().within(Some(PATIENCE)))?;
        let cause = format!("every {shape} is the same digit, and not a blank of its own");
        Some(message!(cause).advising(Setting::Blank(shape)))
    }

    fn needs_single_zero(&self) -> Option<Message> {
        let name = self.zero_if_allowed(|length| length == 1)?;
        let cause = format!("the one-letter word {name} would have to be 0");
        Some(message!(cause).advising(Setting::LeadingZero(LeadingZero::Single)))
    }

    /// Some books print rows of working such as `0000` or `060`.
    fn needs_leading_zero(&self) -> Option<Message> {
        if self.model().relations.len() <= 1 {
            return None;
        }
        let name = self.zero_if_allowed(|length| length > 0)?;
        let cause = format!("{name} starts a word but would have to be 0");
        Some(message!(cause).advising(Setting::LeadingZero(LeadingZero::Any)))
    }

    /// A symbol that is 0 in a solution, once words of the `allowed` lengths may start with 0.
    fn zero_if_allowed(&self, allowed: fn(usize) -> bool) -> Option<crate::Letter> {
        let (relaxed, freed) = relaxed(self.model(), allowed);
        if freed.is_empty() {
            return None;
        }
        let digits = first_solution(&relaxed, &Watch::default().within(Some(PATIENCE)))?;
        let zero = freed.into_iter().find(|&index| digits[index] == 0)?;
        Some(relaxed.unknowns[zero].letter.unwrap_or('?'.into()))
    }
}

/// The model in which words of the `allowed` lengths may start with 0, and the unknowns that this frees.
fn relaxed(model: &Model, allowed: fn(usize) -> bool) -> (Model, Vec<usize>) {
    let freed = model.unknowns.iter().positions(|unknown| allowed(unknown.leads)).collect_vec();
    let mut relaxed = model.clone();
    for &index in &freed {
        relaxed.unknowns[index].leads = 0;
    }
    (relaxed, freed)
}

/// `None` too if the watch stops the search.
fn first_solution(model: &Model, watch: &Watch) -> Option<Vec<u8>> {
    Stream::alone(model, watch).ok()?.next().ok()?
}
