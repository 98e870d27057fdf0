//! Turns deductions into steps: sentences and tables for people, and facts for programs.
//!
//! It replays the moves on a board of its own, so it sees only what the reader has been told. It
//! decides nothing, and a grade needs none of it.

mod answer;
mod arithmetic;
mod bounds;
mod cases;
mod column;
mod conclusion;
mod digits;
mod faults;
mod hints;
mod names;
mod preface;
mod table;
mod uses;
mod ways;
mod whole;
mod words;

use super::board::{Board, Narrowing, Var, VarKind};
use super::deduction::{Cite, Deduction, Move};
use super::facts::{Facts, Whole};
use super::techniques::Reason;
use super::techniques::reduced::Reduced;
use super::{Left, Step};

use crate::runtime::Watch;
pub(super) use answer::end_with_answer;
pub(super) use names::Names;
use words::Text;
pub(super) use words::{all, sentence};

pub(super) struct Narrator<'a> {
    facts: &'a Facts,
    names: Names<'a>,
    watch: &'a Watch,
}

/// The telling of one deduction.
struct Voice<'a> {
    watch: &'a Watch,
    facts: &'a Facts,
    names: &'a Names<'a>,
    /// As it stands before the deduction.
    board: &'a Board<'a>,
    deduction: &'a Deduction,
    text: Text,
    /// The box that has just been named in full, and can now be "this box".
    named: Option<Var>,
}

impl<'a> Narrator<'a> {
    pub fn new(facts: &'a Facts, watch: &'a Watch) -> Narrator<'a> {
        Narrator { facts, names: Names::of(facts), watch }
    }

    /// Tells each move, and makes it on the board.
    pub fn steps(&self, moves: &[Move], board: &mut Board<'a>) -> Vec<Step> {
        moves.iter().map(|made| self.step(&made.deduction, board)).collect()
    }

    fn voice<'v>(&'v self, deduction: &'v Deduction, board: &'v Board<'v>) -> Voice<'v> {
        let Narrator { facts, names, watch } = self;
        Voice { watch, facts, names, board, deduction, text: Text::default(), named: None }
    }

    fn step(&self, deduction: &Deduction, board: &mut Board<'a>) -> Step {
        let before = board.clone();
        let mut voice = self.voice(deduction, &before);
        let mut step = Step::new(deduction.rule, String::new());
        match &deduction.reason {
            Reason::Rules => voice.rules(),
            Reason::Condition => voice.condition(),
            Reason::LastDigit => voice.last_digit(),
            Reason::UsedUp { vars, digits } => voice.used_up(vars, *digits),
            Reason::OnlyTaker { vars, digits } => voice.only_taker(vars, *digits),
            Reason::Ways(ways) => voice.ways(ways),
            Reason::WouldBeEqual { pair, culprit } => voice.would_be_equal(*pair, *culprit),
            Reason::OneMore { from, to, wrap } => voice.one_more(*from, *to, *wrap),
            Reason::Bounds(bounds) => voice.bounds(bounds),
            Reason::CarryLimit => voice.carry_limit(),
            Reason::Multiple(factor) => voice.multiple(*factor),
            Reason::OddProduct => voice.odd_product(),
            Reason::KeepsDigit { kept, other } => voice.keeps_digit(*kept, *other),
            Reason::ColumnLink => voice.column_link(),
            Reason::Follows(from) => voice.follows(*from),
            Reason::Twins => voice.twins(),
            Reason::RoundTrip(trip) => voice.round_trip(*trip),
            Reason::SameRow(difference) => voice.same_row(*difference),
            Reason::LargerRow(difference) => voice.larger_row(*difference),
            Reason::FirstDigits => voice.first_digits(),
            Reason::Chain(chain) => voice.chain(chain),
            Reason::Size(size) => voice.size(*size),
            Reason::Nines(nines) => voice.nines(nines),
            Reason::Trial(trial) => step.table = voice.trial(trial),
            Reason::Listing(trial) => {
                step.table = voice.trial(trial);
                voice.text.say("Each that fits is a solution");
                step.cases =
                    trial.fitting().map(|row| self.listed_case(trial, row, &before)).collect();
            }
            Reason::Cases(split) => {
                voice.cases(split);
                let case = |branch| self.case(split.var, branch, &before);
                step.cases = split.branches.iter().map(case).collect();
            }
            Reason::Answer(values) => voice.answer(values),
        }
        step.uses = voice.uses();
        step.sites = voice.sites();
        step.relations = deduction.link.iter().map(|link| voice.link_fact(link)).collect();
        step.text = voice.text.finish();

        step.contradiction = deduction.is_contradiction;
        for &narrowing in &deduction.narrowings {
            step.contradiction |= board.apply(narrowing).after.is_empty();
        }

        if !step.contradiction {
            let narrowed = &deduction.narrowings;
            step.digits = self.listed(narrowed, board, |kind| kind == VarKind::Letter);
            step.others = self.listed(narrowed, board, |kind| {
                matches!(kind, VarKind::Blank { .. } | VarKind::Carry)
            });
        }
        step
    }

    /// What the board has left for the narrowed variables of some kinds.
    fn listed(
        &self,
        narrowed: &[Narrowing],
        board: &Board,
        is_wanted: fn(VarKind) -> bool,
    ) -> Vec<Left> {
        let vars = narrowed.iter().map(|one| one.var).filter(|&var| is_wanted(board.kind(var)));
        vars.map(|var| self.left(var, board)).collect()
    }

    fn left(&self, var: Var, board: &Board) -> Left {
        Left { name: self.names.keys[var].clone(), values: board.left(var).iter().collect() }
    }

    /// The puzzle's one line with each box under its key, if it has boxes.
    pub fn numbered(&self) -> Option<String> {
        let model = self.facts.puzzle.model();
        let names = model.names();
        let has_boxes = model.unknowns.iter().any(|unknown| unknown.letter.is_none());
        has_boxes.then(|| self.facts.puzzle.one_line().named(|unknown| &names[unknown]))
    }

    /// What the board has left for each carry.
    pub fn carries(&self, board: &Board) -> Vec<Left> {
        let carries = board.vars().filter(|&var| board.kind(var) == VarKind::Carry);
        carries.map(|var| self.left(var, board)).collect()
    }
}

impl<'a> Voice<'a> {
    /// The column that is cited at `index`, with what is known filled in.
    fn column(&self, index: usize) -> Reduced<'a> {
        let Cite::Column(column) = self.deduction.cites[index] else {
            unreachable!("this reason cites a column")
        };
        Reduced::of(column, self.facts, self.board)
    }

    fn whole(&self, index: usize) -> &'a Whole {
        let Cite::Whole(whole) = self.deduction.cites[index] else {
            unreachable!("this reason cites an equation")
        };
        &self.facts.wholes[whole]
    }
}
