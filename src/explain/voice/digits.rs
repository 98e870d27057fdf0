//! Steps about the digits themselves: the rules, the digits that are left, and links.

use itertools::Itertools;

use super::Voice;
use super::conclusion::are_taken;
use super::words::{all, choices, signed};
use crate::explain::Rule;
use crate::explain::board::Var;
use crate::explain::deduction::Cite;
use crate::explain::facts::{digit_of, var_of};
use crate::explain::techniques::Nines;
use crate::explain::values::Values;

impl Voice<'_> {
    fn nouns(&self, vars: impl IntoIterator<Item = Var>) -> String {
        let in_reading_order = vars.into_iter().sorted_by_key(|&var| self.facts.old_index[var]);
        all(in_reading_order.map(|var| self.names.noun(var)))
    }

    pub(super) fn rules(&mut self) {
        let narrowings = &self.deduction.narrowings;
        let nouns = self.nouns(narrowings.iter().map(|one| one.var));
        let values = narrowings[0].values;
        match self.deduction.rule {
            Rule::Given => {
                let givens = all(narrowings.iter().map(|one| self.claim(one.var, one.values)));
                self.text.say_or(
                    format!("We are given that {givens}"),
                    "Write in the digits that are given",
                );
            }
            Rule::Allowed if values.is_empty() => {
                self.text.say(format!("The rules leave no digit for {nouns}"))
            }
            Rule::Allowed => {
                let allowed = format!("The rules allow only {}", choices(values));
                self.text.say_or(format!("{allowed} for {nouns}"), allowed);
            }
            _ => {
                let rule = "No number starts with 0";
                let has_boxes =
                    narrowings.iter().filter(|one| self.names.is_box(one.var)).count() > 1;
                let nouns = if has_boxes { "the first digit of a row" } else { &nouns };
                self.text.say_or(format!("{rule}, so {nouns} cannot be 0"), rule);
                if values.is_single() {
                    self.text.say("The only other digit is 1");
                    return self.conclude();
                }
            }
        }
        self.strike_out();
    }

    pub(super) fn last_digit(&mut self) {
        let var = self.deduction.narrowings[0].var;
        let (said, left) = (self.board.said(var), self.board.left(var));
        let noun = self.names.noun(var);
        let is_free = |&digit: &i64| self.board.owner(digit, var).is_none();
        let free: Values = self.board.start(var).iter().filter(is_free).collect();
        if free == left {
            self.text.say(match left.single() {
                Some(digit) => format!("Every digit but {digit} is taken"),
                None => format!("Every digit is taken, so none is left for {noun}"),
            });
        } else if let Some(digit) = left
            .single()
            .filter(|_| free.without(left) == Values::only(0) && self.starts_a_number(var))
        {
            self.text.say(format!(
                "Every digit but 0 and {digit} is taken, and no number starts with 0"
            ));
        } else {
            let taken = are_taken(said.without(left));
            self.text.say(format!("We know that {}, but {taken}", self.claim(var, said)));
        }
        if !left.is_empty() {
            self.conclude();
        } else if free != left {
            self.text.say(format!("No digit is left for {noun}"));
        }
    }

    pub(super) fn used_up(&mut self, vars: &[Var], digits: Values) {
        let nouns = self.nouns(vars.iter().copied());
        self.text.say(format!("Only {} are left for {nouns}", all(digits.iter())));
        if self.deduction.is_contradiction {
            return self.text.say(format!("That is too few for {} different letters", vars.len()));
        }
        self.text.say("Between them they use those digits up");
        self.conclude();
    }

    pub(super) fn only_taker(&mut self, vars: &[Var], digits: Values) {
        let taker = self.deduction.narrowings[0];
        let nouns = self.nouns(vars.iter().copied());
        self.text
            .say(format!("Only {} are left for {nouns}, so each must be used", all(digits.iter())));
        let others = self.nouns(vars.iter().copied().filter(|&var| var != taker.var));
        self.text.say(format!("We have ruled out {} for {others}", taker.values.least()));
        self.conclude();
    }

    pub(super) fn follows(&mut self, from: Var) {
        let Cite::Link(link) = &self.deduction.cites[0] else { unreachable!("it cites a link") };
        self.text.say(format!("We know that {}, and {}", self.link(link), self.can_be(from)));
        let to = self.deduction.narrowings[0].var;
        let is_own_partner =
            |&digit: &i64| link.partner(from, digit) == digit && self.board.must_differ(from, to);
        if let Some(digit) = self.board.left(from).iter().find(is_own_partner) {
            self.text.say(format!("They cannot both be {digit}"));
        }
        self.conclude();
    }

    pub(super) fn chain(&mut self, chain: &[Var]) {
        let order = chain.iter().map(|&var| self.names.noun(var)).join(", which is less than ");
        let order = order.replacen(", which is", " is", 1);
        let has_box = chain.iter().any(|&var| self.names.is_box(var));
        let signs = chain.iter().map(|&var| self.names.symbol(var)).join(" < ");
        self.text.say(format!(
            "We know that {}",
            if has_box || chain.len() == 2 { order } else { signs }
        ));
        let ends = [(chain[0], false), (chain[chain.len() - 1], true)].into_iter();
        let bounds = ends.filter_map(|(var, is_most)| match self.board.value(var) {
            Some(_) => Some(self.claim(var, self.board.left(var))),
            None => self.bound(var, self.board.left(var).extreme(is_most), is_most),
        });
        let bounds = bounds.collect_vec();
        if !bounds.is_empty() {
            self.text.say(format!("Here {}", all(bounds)));
        }
        self.conclude();
    }

    pub(super) fn nines(&mut self, nines: &Nines) {
        let sum = |counts: &[(Var, i64)], constant| signed(self.names.terms(counts, constant));
        let nine = self.facts.base - 1;
        let of = self.names.of_title(nines.statement);
        let mut sides = [(Vec::new(), 0), (Vec::new(), 0)];
        self.facts.statements[nines.statement].relation.as_sum(|sign, word| {
            let (letters, known) = &mut sides[usize::from(sign < 0)];
            *known += word.iter().filter_map(|&cell| digit_of(cell, self.board)).sum::<i64>();
            letters.extend(word.iter().filter_map(var_of).filter(|&var| self.board.is_open(var)));
        });
        let [added, total] = sides.map(|(letters, known)| {
            let counts = letters.into_iter().sorted().dedup_with_count();
            sum(&counts.map(|(count, var)| (var, count as i64)).collect_vec(), known)
        });
        self.text.say_or(
            format!("Add up the digits on each side{of}: {added}, and {total}"),
            format!("Add up the digits on each side{of}"),
        );
        let difference = sum(&nines.counts, nines.constant);
        self.text.say(format!(
            "In a true sum the difference is a multiple of {nine}, and here it is {difference}"
        ));
        if nines.usual != 0 {
            let total: i64 = nines.digits.iter().sum();
            let rest = sum(&[nines.odd_one], nines.constant + nines.usual * total);
            let nouns = self.nouns(nines.counts.iter().map(|one| one.0));
            let digits = nines.digits.iter().join(" + ");
            self.text
                .say(format!("Between them {nouns} make {digits} = {total}, so that is {rest}"));
        }
        self.conclude();
    }
}
