//! From the facts of a text to the rules of its puzzle.
//!
//! The text fills in what the caller's rules leave at their defaults, so a flag overrides it.

use itertools::Itertools;

use super::known::Known;
use super::meaning::{Fact, Verb};
use crate::Letter;
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::notation::line::Line;
use crate::puzzle::{Goal, KeyOrder, LeadingZero, LetterCase, Rules, Tally, check_base};

/// A clause and its facts.
pub(in crate::notation) type Said<'a> = (&'a Line, &'a [Fact]);

/// A condition in the notation of one line, and the clause that states it.
pub(in crate::notation) type Condition<'a> = (&'a Line, String);

pub(in crate::notation) struct Terms<'a> {
    pub said: &'a [Said<'a>],
    pub known: &'a Known,
    pub has_equation: bool,
}

impl<'a> Terms<'a> {
    pub fn all(&self, verb: Verb) -> impl Iterator<Item = (&'a Line, &'a str)> + Clone + use<'a> {
        let facts = self.facts().filter(move |(_, fact)| fact.verb == verb);
        facts.map(|(line, fact)| (line, fact.text.as_str()))
    }

    fn facts(&self) -> impl Iterator<Item = (&'a Line, &'a Fact)> + Clone + use<'a> {
        self.said.iter().flat_map(|&(line, facts)| facts.iter().map(move |fact| (line, fact)))
    }

    pub fn has(&self, verb: Verb) -> bool {
        self.all(verb).next().is_some()
    }

    /// What the caption says of the key, such as `Two words`.
    pub fn key_words(&self) -> Option<String> {
        self.all(Verb::Words).next().map(|(_, words)| words.into())
    }

    /// The one thing that the text says under this verb, if it says any.
    fn only(&self, verb: Verb) -> Result<Option<(&'a Line, &'a str)>> {
        let mut all = self.all(verb).dedup_by(|one, other| one.1 == other.1);
        let first = all.next();
        all.next()
            .map_or(Ok(first), |(line, _)| Err(line.refuse("this puzzle's captions disagree")))
    }

    fn base(&self, verb: Verb) -> Result<Option<u32>> {
        let parse = |(line, text): (&Line, &str)| {
            check_base(text.parse().unwrap_or(u32::MAX)).map_err(|error| in_caption(line, error))
        };
        self.only(verb)?.map(parse).transpose()
    }

    /// Sets the base and the key's order, and returns a note if that order cannot be used.
    /// `marked` is the base that the marks on the words give.
    pub fn fill_base(&self, marked: Option<u32>, rules: &mut Rules) -> Result<Option<String>> {
        let mut stated = self.base(Verb::Base)?;
        let asked_in = self.base(Verb::AskedIn)?;
        let has_other = rules.base.or(stated).or(marked).is_some();
        stated = stated.or(asked_in.filter(|_| !has_other));
        rules.answer_base =
            rules.answer_base.or(self.base(Verb::AnswerBase)?).or(asked_in.filter(|_| has_other));
        let parse = |(line, text): (&'a Line, &str)| match text.to_uppercase().parse::<KeyOrder>() {
            Ok(order) => Ok((line, order)),
            Err(error) => Err(in_caption(line, error)),
        };
        let order = self.only(Verb::Order)?.map(parse).transpose()?;
        if let (Some(base), Some((line, order))) = (stated, &order)
            && !order.agrees_with(base)
        {
            return Err(
                line.refuse(format!("the caption's order {order} is not one of base {base}"))
            );
        }
        let order = order.map(|(_, order)| order);
        let implied =
            [&rules.key_order, &order].into_iter().flatten().find_map(KeyOrder::implied_base);
        rules.base = rules.base.or(stated).or(marked).or(implied);
        Ok(match order.filter(|_| rules.key_order.is_none()) {
            Some(order) if !order.suits(rules.base.unwrap_or(10)) => {
                Some(format!("the key order {order} is for another base"))
            }
            order => {
                rules.key_order = rules.key_order.take().or(order);
                None
            }
        })
    }

    /// Sets the rules on digits. What holds for only some letters comes back as conditions.
    pub fn fill_digits(&self, rules: &mut Rules) -> Result<Vec<Condition<'a>>> {
        if rules.case == LetterCase::Ignored && self.has(Verb::DoubleKey) {
            rules.case = LetterCase::DoubleKey;
        } else if rules.case == LetterCase::Ignored && self.has(Verb::CaseSensitive) {
            rules.case = LetterCase::Sensitive;
        }
        if let Some((line, _)) = self.all(Verb::Lead).next().filter(|_| self.has(Verb::NoLead)) {
            return Err(line.refuse("the text both allows leading zeros and forbids them"));
        }
        if rules.leading_zero == LeadingZero::Never && self.has(Verb::Lead) {
            rules.leading_zero = LeadingZero::Any;
        }
        rules.digits_once |= self.has(Verb::Once);
        if let Some(line) = self.unrepeated().filter(|_| !rules.digits_once) {
            if self.known.has_printed_digits() {
                return Err(line.refuse(message!(
                    "this may or may not count the digits that are printed; say that letters differ, and if it does, use ",
                    Setting::Switch("digits_differ")
                )));
            }
            // Blanks that all differ can be had only if they use every digit.
            rules.digits_once = self.known.blanks > 0;
        }
        let mut conditions = self.fill_sets(rules)?;
        conditions.extend(self.fill_differences(rules)?);
        Ok(conditions)
    }

    /// The clause that says that digits differ, where it might have said so of letters alone.
    fn unrepeated(&self) -> Option<&'a Line> {
        let forbids_repeats = |facts: &[Fact]| {
            says(facts, Verb::Unrepeated) || (says(facts, Verb::Different) && !is_of_letters(facts))
        };
        self.said.iter().find(|(_, facts)| forbids_repeats(facts)).map(|&(line, _)| line)
    }

    /// The letters that a clause is about, if they are not all the puzzle's.
    fn subjects(&self, facts: &'a [Fact]) -> Option<Vec<&'a str>> {
        let about = facts.iter().filter(|fact| fact.verb == Verb::About);
        let letters = about.flat_map(|fact| fact.text.split(',')).collect_vec();
        Some(letters).filter(|letters| !letters.is_empty() && !self.are_all(letters))
    }

    fn are_all(&self, letters: &[&str]) -> bool {
        !letters.is_empty() && self.known.is_among(letters)
    }

    /// Which digits letters and blanks may take.
    fn fill_sets(&self, rules: &mut Rules) -> Result<Vec<Condition<'a>>> {
        let base = rules.checked_base()? as u8;
        let mut conditions = Vec::new();
        for &(line, facts) in self.said {
            for fact in facts.iter().filter(|fact| matches!(fact.verb, Verb::Only | Verb::Never)) {
                let listed: Vec<u8> =
                    fact.text.split(',').map(|digit| digit.parse().unwrap_or(u8::MAX)).collect();
                if let Some(digit) = listed.iter().find(|&&digit| digit >= base) {
                    return Err(line.refuse(format!("{digit} is not a digit in base {base}")));
                }
                let banned = (0..base)
                    .filter(|digit| listed.contains(digit) == (fact.verb == Verb::Never))
                    .collect_vec();
                if let Some(letters) = self.subjects(facts) {
                    let pairs = letters.iter().cartesian_product(&banned);
                    conditions.extend(
                        pairs.map(|(letter, digit)| (line, format!("{letter} != '{digit}'"))),
                    );
                    continue;
                }
                let on_blanks =
                    self.known.blanks > 0 && !is_of_letters(facts) && !rules.digits_once;
                let on_letters = !says(facts, Verb::Blanks) || rules.digits_once;
                for (set, applies) in
                    [(&mut rules.digits, on_letters), (&mut rules.blank_digits, on_blanks)]
                {
                    if applies && !banned.is_empty() {
                        set.get_or_insert_with(|| (0..base).collect())
                            .retain(|digit| !banned.contains(digit));
                    }
                }
            }
        }
        Ok(conditions)
    }

    /// Which letters differ. Those that are called digits, and not different, may be equal.
    fn fill_differences(&self, rules: &mut Rules) -> Result<Vec<Condition<'a>>> {
        let saying = |verb| self.said.iter().filter(move |(_, facts)| says(facts, verb));
        let spelt = self
            .all(Verb::Number)
            .chain(self.all(Verb::Numeral).filter(|_| !self.has_equation))
            .flat_map(|(_, word)| Letter::split(word))
            .map(String::from)
            .collect_vec();
        let digits = self.all(Verb::Digit).map(|(_, letter)| letter);
        let are_digits = self
            .are_all(&digits.chain(spelt.iter().map(String::as_str)).collect_vec())
            && !self.has(Verb::Usual);
        if are_digits && rules.leading_zero == LeadingZero::Never && self.known.has_lone_letter {
            rules.leading_zero = LeadingZero::Single;
        }
        let of_all = |verb| saying(verb).find(|(_, facts)| self.subjects(facts).is_none());
        let all_differ =
            of_all(Verb::Different).is_some() || self.has(Verb::Unrepeated) || self.has(Verb::Once);
        if let Some((line, _)) = saying(Verb::Shared).next().filter(|_| all_differ) {
            return Err(
                line.refuse("the text says both that letters differ and that they need not")
            );
        }
        let groups = |verb| {
            saying(verb)
                .filter_map(|&(line, facts)| Some((line, self.subjects(facts)?)))
                .collect_vec()
        };
        let mut equal = groups(Verb::Shared);
        equal.extend(
            groups(Verb::Digit)
                .into_iter()
                .filter(|(_, letters)| letters.len() > 1 && !self.has(Verb::Usual)),
        );
        let all_share = are_digits || of_all(Verb::Shared).is_some();
        let different = groups(Verb::Different);
        let is_among = |groups: &[(&'a Line, Vec<&str>)], pair: [&String; 2]| {
            let has_both = |letters: &[&str]| {
                pair.iter().all(|one| {
                    letters.iter().any(|letter| letter.to_lowercase() == one.to_lowercase())
                })
            };
            groups.iter().any(|(_, letters)| has_both(letters))
        };
        let pairs = self.known.letters().iter().array_combinations::<2>();
        let may_be_equal = |pair: &[&String; 2]| {
            (all_share || is_among(&equal, *pair)) && !is_among(&different, *pair)
        };
        if all_differ
            || (!all_share && equal.is_empty())
            || !pairs.clone().any(|pair| may_be_equal(&pair))
        {
            return Ok(Vec::new());
        }
        rules.shared_digits = true;
        let Some(&(line, _)) = different.first().or(equal.first()) else { return Ok(Vec::new()) };
        crate::limits::TERMS.check(self.known.letters().len().pow(2))?;
        Ok(pairs
            .filter(|pair| !may_be_equal(pair))
            .map(|[one, other]| (line, format!("{one} != {other}")))
            .collect())
    }

    /// Sets what is asked. `spell` checks an expression, and writes it as the rules will hold it.
    pub fn fill_question(
        &self,
        rules: &mut Rules,
        spell: impl Fn(&Line, &str) -> Result<String>,
    ) -> Result<()> {
        let tallies =
            [(Verb::Count, Tally::Count), (Verb::Sum, Tally::Sum), (Verb::Product, Tally::Product)];
        let tally = tallies.into_iter().find(|&(verb, _)| self.has(verb)).map(|(_, tally)| tally);
        let questions =
            self.said.iter().filter(|(_, facts)| facts.iter().any(|fact| fact.verb.asks()));
        let goals = self.all(Verb::Max).chain(self.all(Verb::Min)).count();
        if let Some((line, _)) =
            questions.into_iter().nth(1).filter(|_| tally.is_some() || goals > 1)
        {
            return Err(line.refuse("this is a second question; ask one at a time"));
        }
        rules.tally = rules.tally.or(tally);
        for (line, fact) in self.facts() {
            if !matches!(fact.verb, Verb::Ask | Verb::Max | Verb::Min) {
                continue;
            }
            let it = self.all(Verb::It).map(|(_, text)| text).next().or(self.known.only_word());
            let asked = if fact.text == "@it" { it } else { Some(fact.text.as_str()) };
            let asked =
                asked.ok_or_else(|| line.refuse("it is not clear what `it` is; name the word"));
            let text = spell(line, asked?)?;
            match fact.verb {
                Verb::Max => _ = rules.goal.get_or_insert(Goal::Maximize(text.clone())),
                Verb::Min => _ = rules.goal.get_or_insert(Goal::Minimize(text.clone())),
                _ => {}
            }
            // With a goal, a question for another value is the one to answer.
            if fact.verb == Verb::Ask || !self.has(Verb::Ask) {
                rules.shown.push(text);
            }
        }
        Ok(())
    }
}

fn says(facts: &[Fact], verb: Verb) -> bool {
    facts.iter().any(|fact| fact.verb == verb)
}

/// Whether a clause speaks of letters, and not of digits in general.
fn is_of_letters(facts: &[Fact]) -> bool {
    says(facts, Verb::Letters) || says(facts, Verb::About)
}

fn in_caption(line: &Line, cause: Error) -> Error {
    line.refuse(format!("in the caption: {cause}"))
}
