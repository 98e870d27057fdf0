//! What only a hint says: where to look, the idea, and that a guess is wrong.

use itertools::Itertools;

use super::Narrator;
use super::names::row_of_working;
use super::words::{Text, all, sentence};
use crate::explain::board::{Board, Narrowing, Var};
use crate::explain::deduction::{Cite, Deduction, Move};
use crate::explain::facts::{Operation, Scope};
use crate::explain::techniques::Reason;
use crate::explain::{Rule, Step};
use crate::puzzle::worked::Origin;

/// The most places that a hint points at.
const MOST_PLACES: usize = 3;

impl<'a> Narrator<'a> {
    /// Level 1 or 2 of a hint: where some moves look, and the idea of the hardest. It names no
    /// digit but that of the `wrong` guess which they refute.
    pub fn pointer(
        &self,
        moves: &[Move],
        level: u8,
        wrong: Option<Narrowing>,
        board: &Board,
    ) -> Step {
        let mut text = Text::default();
        if let Some(guess) = wrong {
            text.say(self.denial(guess));
        }
        let deductions = moves.iter().map(|made| &made.deduction);
        let is_bookkeeping = |one: &Deduction| one.rule == Rule::DigitsTaken;
        let Some(key) =
            deductions.clone().rev().max_by_key(|one| (one.grade, !is_bookkeeping(one)))
        else {
            return Step::new(Rule::Cases, text.finish());
        };
        let places = deductions.clone().flat_map(|one| self.places(one)).unique().collect_vec();
        let is_short = places.len() <= MOST_PLACES;
        let near = format!("Look at {}", all(self.places(key)));
        text.say_or(
            if is_short { format!("Look at {}", places.join(", then at ")) } else { near.clone() },
            near,
        );
        if level > 1 {
            let idea = self.idea(key);
            let lead = if is_short && places.len() > 1 {
                format!("The key is in {}. ", all(self.places(key)))
            } else {
                String::new()
            };
            text.say_or(format!("{lead}{idea}"), idea);
        }
        let sites = deductions.filter(|&one| is_short || std::ptr::eq(one, key));
        let sites = sites.flat_map(|one| self.voice(one, board).sites()).dedup().collect();
        Step { sites, ..Step::new(key.rule, text.finish()) }
    }

    fn denial(&self, guess: Narrowing) -> String {
        format!("{} cannot be {}", self.names.noun(guess.var), guess.values.least())
    }

    /// The step that supposes a wrong guess. It warns first if that shows the digits of others.
    pub fn refutation(
        &self,
        deduction: &Deduction,
        guess: Narrowing,
        given_away: &[Var],
        board: &Board<'a>,
    ) -> Step {
        let mut text = Text::default();
        if !given_away.is_empty() {
            let nouns = all(given_away.iter().map(|&var| self.names.noun(var)));
            text.say_or(
                format!("The reason below gives away {nouns}"),
                "The reason below gives away some digits",
            );
        }
        text.say(self.denial(guess));
        text.say("See what goes wrong if it is");
        let mut step = Step { text: text.finish(), ..self.step(deduction, &mut board.clone()) };
        // What is left for the letter might give its digit away.
        step.digits.retain(|left| left.values.len() > 1);
        step.others.retain(|left| left.values.len() > 1);
        step
    }

    /// For a guess that needs no arithmetic to refute.
    pub fn broken_rule(&self, guess: Narrowing, board: &Board) -> Step {
        let digit = guess.values.least();
        let unknown = &self.facts.model.unknowns[guess.var];
        let (rule, reason) = if let Some(owner) = board.owner(digit, guess.var) {
            (Rule::DigitsTaken, format!("{digit} is taken by {}", self.names.noun(owner)))
        } else if digit == 0 && unknown.leads > 0 {
            (Rule::LeadingZero, "no number starts with 0".into())
        } else if let Some(value) = board.value(guess.var) {
            (Rule::Given, format!("it is already {value}"))
        } else {
            (Rule::Allowed, "the rules do not allow it".into())
        };
        Step::new(rule, sentence(format!("{}, because {reason}", self.denial(guess))))
    }

    /// Where several solutions are still open, there is nothing to deduce.
    pub fn free_choice(&self, choice: Narrowing, level: u8, board: &Board) -> Step {
        let mut text = Text::default();
        text.say("There is more than one way to go on from here");
        text.say(match level {
            ..=2 => format!("Try a digit for {}", self.names.noun(choice.var)),
            _ => format!("In one of them, {}", self.claim(choice, board)),
        });
        Step::new(Rule::Cases, text.finish())
    }

    /// What a deduction looks at, to follow "Look at".
    fn places(&self, deduction: &Deduction) -> Vec<String> {
        let (facts, names) = (self.facts, &self.names);
        let nouns = |vars: &[Var]| all(vars.iter().map(|&var| names.noun(var)));
        let places = deduction.cites.iter().filter_map(|cite| match *cite {
            Cite::Column(index) => {
                let column = &facts.columns[index];
                let is_copy = column.place < facts.statements[column.statement].brought_down;
                Some(if is_copy {
                    "a digit that is brought down".into()
                } else {
                    names.place(column)
                })
            }
            Cite::Whole(index) => {
                let whole = &facts.wholes[index];
                let title = match whole.relation.origin {
                    Origin::Multiple { row } => row_of_working(row),
                    Origin::Remainder { row: Some(row) } => {
                        format!("the remainder in {}", row_of_working(row))
                    }
                    Origin::Goal => "the best value".into(),
                    _ => names.title(whole.statement).unwrap_or("the puzzle as a whole").into(),
                };
                Some(if matches!(whole.scope, Scope::All | Scope::Quotient | Scope::DigitSumTest) {
                    title
                } else {
                    format!("the last digits of {}", title.trim_end_matches(" as a whole"))
                })
            }
            Cite::Link(_) => None,
        });
        let places = places.collect_vec();
        let narrowed = deduction.narrowings.iter().map(|one| one.var).collect_vec();
        match &deduction.reason {
            _ if !places.is_empty() => places,
            Reason::Cases(split) if Some(split.var) == facts.reading => {
                vec!["the ways to read the puzzle".into()]
            }
            Reason::Cases(split) => vec![names.noun(split.var)],
            Reason::UsedUp { vars, .. } | Reason::OnlyTaker { vars, .. } | Reason::Chain(vars) => {
                vec![nouns(vars)]
            }
            Reason::Nines(_) => vec!["all the digits of the sum".into()],
            _ => vec![nouns(&narrowed[..narrowed.len().min(3)])],
        }
    }

    fn idea(&self, deduction: &Deduction) -> &'static str {
        let operation = deduction.cites.iter().find_map(|cite| match *cite {
            Cite::Column(index) => Some(self.facts.columns[index].operation),
            _ => None,
        });
        let borrows = operation == Some(Operation::Subtract);
        match deduction.rule {
            Rule::Given | Rule::Allowed => "Which digits do the rules allow?",
            Rule::LeadingZero => "No number starts with 0.",
            Rule::DigitsTaken => {
                "Different letters have different digits. Which are not taken yet?"
            }
            Rule::Carry => {
                "Nothing stands above the line there, so the digit can only come from a carry."
            }
            Rule::Calculation => "You know enough there to work it out.",
            Rule::Column if operation == Some(Operation::Multiply) => {
                "Go through the times table. Which products end in the right digit?"
            }
            Rule::Column if borrows => {
                "Only one digit is missing there. Which makes the subtraction right? It may have to borrow."
            }
            Rule::Column => {
                "Only one digit is missing there. Which makes the column end in the right digit?"
            }
            Rule::SameRow => {
                "Compare the row with the number that is multiplied. What would times 1 give?"
            }
            Rule::ZeroOrNine if borrows => {
                "The same letter stands twice there. What happens with a borrow, and without?"
            }
            Rule::ZeroOrNine => {
                "A letter is left as it was. What can be added to a digit without changing it?"
            }
            Rule::DifferentLetters => {
                "Two different letters there must not come out as the same digit."
            }
            Rule::Bounds => "What is the most, and the least, that the column can come to?",
            Rule::Parity => "Think of odd and even, or of how the multiples of a number end.",
            Rule::LastDigits => "Only a few products in the times tables end like that.",
            Rule::Size => "Go by the first digits. How large can the numbers be, and how small?",
            Rule::FirstPower => "Go through the squares, or the cubes, of the digits.",
            Rule::Trial => "Only a few digits are left to try there. Make a table of them.",
            Rule::Relation => "Two letters are tied together. What does one say about the other?",
            Rule::TwoColumns => {
                "Some letters stand together in two columns. Use what one column says in the other."
            }
            Rule::DigitsLeft => {
                "List the digits that are left for each letter. Which must be used up?"
            }
            Rule::RowOrder => {
                "Both rows are multiples of one number. The larger belongs to the larger digit."
            }
            Rule::Remainder => "A remainder is always less than the divisor.",
            Rule::Chain => "Put some letters in order of size, and see what room that leaves.",
            Rule::CastingOutNines => {
                "A number and the sum of its digits leave the same remainder when divided by 9."
            }
            Rule::Cases => {
                "Suppose each thing that it can be, and follow that up until it goes wrong."
            }
            Rule::Answer => "You know enough to answer the question.",
        }
    }
}
