//! A digit that would make one side too large or too small, whatever the other digits are.

use itertools::Itertools;

use super::arithmetic::{Span, span};
use crate::explain::Rule;
use crate::explain::board::{Board, Narrowing, Var};
use crate::explain::facts::print::Printer;
use crate::explain::facts::{Fact, Facts, WholeFact, var_of, vars_of};
use crate::explain::rules::{Finding, View};
use crate::explain::values::Values;
use crate::explain::wording::{Text, any};
use crate::puzzle::worked::Origin;
use crate::puzzle::{Comparison, Expr, Word};

pub(super) struct Size<'a> {
    whole: &'a WholeFact,
    base: u32,
    words: Vec<Word>,
}

/// Two sides that cannot meet: `small` is at most `most`, and `large` is at least `least`.
struct Gap<'a> {
    small: &'a Expr,
    most: i128,
    large: &'a Expr,
    least: i128,
}

/// The values that are cut from each end of a variable's.
struct Cut {
    var: Var,
    low: Values,
    high: Values,
}

impl<'a> Size<'a> {
    pub fn new(whole: &'a WholeFact, facts: &Facts) -> Option<Self> {
        let relation = &whole.relation;
        if whole.places.is_some()
            || relation.comparison == Comparison::NotEqual
            || relation.as_property().is_some()
        {
            return None;
        }
        let mut words = Vec::new();
        relation.left.each_word(&mut |word| words.push(word.clone()));
        relation.right.each_word(&mut |word| words.push(word.clone()));
        Some(Size { whole, base: facts.model.base, words })
    }

    /// Why the relation fails, if it must when one variable is held to some values.
    fn gap(&self, board: &Board, held: Option<Narrowing>) -> Option<Gap<'a>> {
        let relation = &self.whole.relation;
        let left_for =
            |var: Var| held.filter(|one| one.var == var).map_or(board.left(var), |one| one.values);
        let left = span(&relation.left, self.base, &left_for)?;
        let right = span(&relation.right, self.base, &left_for)?;
        let gap = |small, below: Span, large, above: Span| Gap {
            small,
            most: below.most,
            large,
            least: above.least,
        };
        let (is_too_small, is_too_large) = match relation.comparison {
            Comparison::Equal => (left.most < right.least, left.least > right.most),
            Comparison::Less => (false, left.least >= right.most),
            Comparison::AtMost => (false, left.least > right.most),
            Comparison::Greater => (left.most <= right.least, false),
            Comparison::AtLeast => (left.most < right.least, false),
            Comparison::NotEqual => (false, false),
        };
        if is_too_small {
            Some(gap(&relation.left, left, &relation.right, right))
        } else if is_too_large {
            Some(gap(&relation.right, right, &relation.left, left))
        } else {
            None
        }
    }

    fn cut(&self, board: &Board, var: Var) -> Cut {
        let fails = |values: Values| self.gap(board, Some(Narrowing { var, values })).is_some();
        let mut kept = board.left(var);
        let mut low = Values::NONE;
        while !kept.is_empty() && fails(low.or(Values::only(kept.least()))) {
            low = low.or(Values::only(kept.least()));
            kept = kept.without(low);
        }
        let mut high = Values::NONE;
        while !kept.is_empty() && fails(high.or(Values::only(kept.most()))) {
            high = high.or(Values::only(kept.most()));
            kept = kept.without(high);
        }
        Cut { var, low, high }
    }

    /// Only the first open place of a word has much effect on its size.
    fn best(&self, board: &Board) -> Option<(Cut, Finding)> {
        let firsts = self.words.iter().filter_map(|word| {
            word.iter().filter_map(var_of).find(|&var| board.left(var).len() > 1)
        });
        let findings = firsts.sorted().dedup().filter_map(|var| {
            let cut = self.cut(board, var);
            let values = board.left(var).without(cut.low).without(cut.high);
            Some((cut, Finding::of(board, [Narrowing { var, values }])?))
        });
        findings.max_by_key(|(_, finding)| finding.gain(board))
    }

    /// `AB × C is at most 98 × 3 = 294, but DEF is at least 301`, with and without the working.
    fn describe(&self, board: &Board, held: Option<Narrowing>) -> [String; 2] {
        let Some(gap) = self.gap(board, held) else { return Default::default() };
        let left_for =
            |var: Var| held.filter(|one| one.var == var).map_or(board.left(var), |one| one.values);
        let side = |expr: &Expr, word: &str, end: fn(Values) -> i64, bound: i128| {
            let name = Printer::plain(board, self.base).expr(expr);
            let digit = |var: Var| Some(end(left_for(var)));
            let working = Printer { board, base: self.base, digit: &digit }.expr(expr);
            let is_fixed = vars_of(&[expr]).iter().all(|&var| left_for(var).is_single());
            let verb = if is_fixed { "is".into() } else { format!("is at {word}") };
            // A subtracted word is at its other end, so its working cannot be written this way.
            if matches!(expr, Expr::Word(_) | Expr::Constant(_)) || working.contains('-') {
                format!("{name} {verb} {bound}")
            } else {
                format!("{name} {verb} {working} = {bound}")
            }
        };
        let small = side(gap.small, "most", Values::most, gap.most);
        let large = side(gap.large, "least", Values::least, gap.least);
        let is_left_small = std::ptr::eq(gap.small, &self.whole.relation.left);
        let long = if matches!(gap.large, Expr::Constant(_)) {
            format!("{small}, which is too small")
        } else if matches!(gap.small, Expr::Constant(_)) {
            format!("{large}, which is too large")
        } else if is_left_small {
            format!("{small}, but {large}")
        } else {
            format!("{large}, but {small}")
        };
        let short =
            format!("the left side is too {}", if is_left_small { "small" } else { "large" });
        [long, short]
    }
}

impl View for Size<'_> {
    fn facts(&self) -> Vec<&Fact> {
        vec![&self.whole.fact]
    }

    fn vars(&self) -> Vec<Var> {
        vars_of(&[&self.whole.relation.left, &self.whole.relation.right])
    }

    fn effort(&self) -> usize {
        1 + self.words.len() * self.words.iter().map(Vec::len).sum::<usize>() / 40
    }

    fn look(&self, board: &Board) -> Option<Finding> {
        if self.gap(board, None).is_some() {
            return Some(Finding::Contradiction);
        }
        self.best(board).map(|(_, finding)| finding)
    }

    fn tell(&self, board: &Board, finding: &Finding) -> Text {
        let mut text = Text::new(match self.whole.relation.origin {
            Origin::Remainder { .. } => Rule::Remainder,
            _ => Rule::Size,
        });
        super::introduce(self.whole, &mut text);
        if self.gap(board, None).is_some() {
            let [long, short] = self.describe(board, None);
            text.say_or(format!("Now {long}."), format!("Now {short}."));
            return text;
        }
        let Some((Cut { var, low, high }, _)) = self.best(board) else { return text };
        let name = board.name(var);
        for (values, edge) in
            [(low, format!("{} or less", low.most())), (high, format!("{} or more", high.least()))]
        {
            if !values.is_empty() {
                let range = if values.is_single() { any(values) } else { edge };
                let [long, short] = self.describe(board, Some(Narrowing { var, values }));
                text.say_or(
                    format!("If {name} is {range}, then {long}."),
                    format!("If {name} is {range}, {short}."),
                );
            }
        }
        match finding {
            Finding::Narrows(narrowings) => text.conclude(board, narrowings),
            Finding::Contradiction => text.say(format!("No digit is left for {name}.")),
        }
        text
    }
}
