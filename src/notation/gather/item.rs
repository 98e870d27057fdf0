//! One piece of a passage that is being gathered.

use crate::Letter;
use crate::notation::body::{Body, Notation};
use crate::notation::claim::{Claim, Standing};
use crate::notation::english::{Known, Text};
use crate::notation::line::Line;
use crate::notation::stacked::operators;
use crate::puzzle::Rules;

pub(super) enum Item {
    Claimed(Claim),
    /// It is read when the passage is whole, since its words may depend on a puzzle further down.
    Text(Text, Standing),
    /// More lines of the last equation, which make it a body in this notation.
    Rest(Notation, Vec<Line>),
}

impl Item {
    pub fn lines(&self) -> &[Line] {
        match self {
            Item::Claimed(claim) => claim.lines(),
            Item::Text(text, _) => std::slice::from_ref(&text.line),
            Item::Rest(_, lines) => lines,
        }
    }

    pub fn text(&self) -> Option<&Text> {
        if let Item::Text(text, _) = self { Some(text) } else { None }
    }

    /// Whether it is a puzzle with no sentence round it.
    pub fn is_bare(&self) -> bool {
        self.text().is_none_or(Text::opens_with_sum)
    }

    /// Whether it is an equation on one line, with no sentence round it.
    pub fn is_equation(&self) -> bool {
        match self {
            Item::Text(text, _) => text.is_formal(),
            Item::Claimed(Claim::Body(Body { notation, .. }, _)) | Item::Rest(notation, _) => {
                *notation == Notation::Equation
            }
            Item::Claimed(_) => false,
        }
    }

    pub fn learn(&self, known: &mut Known, rules: &Rules) {
        match self {
            Item::Text(text, _) => text.learn(known),
            Item::Claimed(Claim::Body(Body { notation: Notation::Stacked, lines }, _))
            | Item::Rest(Notation::Stacked, lines) => {
                words_of_stack(lines, rules).iter().for_each(|word| known.learn_word(word));
            }
            Item::Claimed(Claim::Body(Body { lines, .. }, _)) | Item::Rest(_, lines) => {
                lines.iter().for_each(|line| Text::new(line, rules).learn(known));
            }
            Item::Claimed(_) => {}
        }
    }
}

/// With `?` for each blank.
fn words_of_stack(lines: &[Line], rules: &Rules) -> Vec<Vec<Letter>> {
    let mut rows = operators::rows(lines, rules).unwrap_or_default();
    operators::settle_doubtful(&mut rows);
    let brackets = rows.iter().flat_map(|row| &row.bracket);
    let beside = brackets.flat_map(|bracket| bracket.quotient.iter().chain([&bracket.divisor]));
    let words = beside.chain(rows.iter().map(|row| &row.word));
    let plain = |&symbol: &Letter| {
        if rules.is_blank(symbol) || symbol == '*' || symbol == '.' { '?'.into() } else { symbol }
    };
    words.map(|word| word.symbols.iter().map(plain).collect()).collect()
}
