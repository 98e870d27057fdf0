//! The oracle: puzzles as trees of its own, solved by trying every assignment.
//! It shares nothing with the library but the text that it prints.

use std::collections::BTreeSet;

use cryptarith::{LeadingZero, LetterCase, Rules};
use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational as Number;
use num_traits::{One, Signed, ToPrimitive, Zero};

#[derive(Clone, Debug)]
pub enum Tree {
    /// Letters, decimal digits, and `?` for blanks.
    Word(String),
    Constant(u32),
    /// A chain of operators of one precedence, taken from the left.
    Chain(Box<Tree>, Vec<(&'static str, Tree)>),
    /// `-`, `sqrt` or `cbrt`.
    Apply(&'static str, Box<Tree>),
}

pub type Relation = (Tree, &'static str, Tree);

fn apply(operator: &str, a: Number, b: Number) -> Option<Number> {
    let quotient = || (!b.is_zero()).then(|| &a / &b);
    Some(match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => quotient()?,
        "//" => quotient()?.floor(),
        "%" => &a - quotient()?.floor() * &b,
        _ => {
            let power = (0..b.abs().to_u32()?).fold(Number::one(), |power, _| power * &a);
            if b.is_negative() { (!power.is_zero()).then(|| power.recip())? } else { power }
        }
    })
}

impl Tree {
    fn words(&self) -> Vec<&str> {
        match self {
            Tree::Word(word) => vec![word],
            Tree::Constant(_) => vec![],
            Tree::Chain(first, rest) => first
                .words()
                .into_iter()
                .chain(rest.iter().flat_map(|(_, one)| one.words()))
                .collect(),
            Tree::Apply(_, inner) => inner.words(),
        }
    }

    /// `word` gives the text of each word in turn.
    fn text(&self, is_top: bool, word: &mut impl FnMut() -> String) -> String {
        match self {
            Tree::Word(_) => word(),
            Tree::Constant(value) => format!("'{value}'"),
            Tree::Chain(first, rest) => {
                let mut text = first.text(false, word);
                rest.iter()
                    .for_each(|(sign, one)| text += &format!(" {sign} {}", one.text(false, word)));
                // Without brackets, `AB / C = D - E = F` would be a long division.
                if is_top && rest[0].0 != "/" { text } else { format!("({text})") }
            }
            Tree::Apply("-", inner) => format!("(-{})", inner.text(false, word)),
            Tree::Apply(name, inner) => format!("{name}({})", inner.text(true, word)),
        }
    }

    fn value(&self, words: &mut impl Iterator<Item = Number>) -> Option<Number> {
        match self {
            Tree::Word(_) => words.next(),
            Tree::Constant(value) => Some(BigInt::from(*value).into()),
            Tree::Chain(first, rest) => {
                rest.iter().try_fold(first.value(words)?, |all, (sign, one)| {
                    apply(sign, all, one.value(words)?)
                })
            }
            Tree::Apply("-", inner) => Some(-inner.value(words)?),
            Tree::Apply(name, inner) => {
                let (value, degree) = (inner.value(words)?, if *name == "sqrt" { 2 } else { 3 });
                let size = value.abs().to_integer().nth_root(degree as u32);
                [size.clone(), -size]
                    .map(Number::from)
                    .into_iter()
                    .find(|root| root.pow(degree) == value)
            }
        }
    }
}

pub struct Problem {
    pub relations: Vec<Relation>,
    pub rules: Rules,
}

impl Problem {
    pub fn words(&self) -> Vec<&str> {
        self.relations
            .iter()
            .flat_map(|(left, _, right)| [left.words(), right.words()].concat())
            .collect()
    }

    fn text_with(&self, mut words: impl Iterator<Item = String>) -> String {
        let word = &mut || words.next().unwrap();
        let relation = |(left, sign, right): &Relation| {
            format!("{} {sign} {}", left.text(true, word), right.text(true, word))
        };
        self.relations.iter().map(relation).join(" && ")
    }

    pub fn text(&self) -> String {
        self.text_with(self.words().into_iter().map(String::from))
    }

    fn holds(&self, words: &[Vec<u8>]) -> bool {
        let base = self.rules.base.unwrap();
        let number = |word: &Vec<u8>| {
            word.iter().fold(BigInt::zero(), |all, &digit| all * base + digit).into()
        };
        let values = &mut words.iter().map(number);
        self.relations.iter().all(|(left, sign, right)| {
            left.value(values).zip(right.value(values)).is_some_and(|(a, b)| match *sign {
                "=" => a == b,
                "!=" => a != b,
                "<" => a < b,
                "<=" => a <= b,
                ">" => a > b,
                _ => a >= b,
            })
        })
    }

    fn follows_rules(&self, letters: &[(char, u8)], blanks: &[u8]) -> bool {
        let rules = &self.rules;
        let may_match = |a: char, b: char| {
            rules.shared_digits
                || (rules.case == LetterCase::DoubleKey && a.is_lowercase() != b.is_lowercase())
        };
        let may_be_blank = |digit: &u8| {
            rules.blank_digits.as_ref().is_none_or(|allowed| allowed.contains(digit))
                && !(rules.blanks_differ && letters.iter().any(|letter| letter.1 == *digit))
        };
        letters.iter().array_combinations().all(|[a, b]| a.1 != b.1 || may_match(a.0, b.0))
            && rules.givens.iter().all(|given| letters.contains(given))
            && blanks.iter().all(may_be_blank)
    }

    /// Every solution, as the puzzle's text in digits.
    pub fn solutions(&self) -> BTreeSet<String> {
        let (words, base) = (self.words(), self.rules.base.unwrap() as u8);
        let symbols = words.concat();
        let names = symbols.chars().filter(|symbol| symbol.is_alphabetic()).unique().collect_vec();
        let choices = (0..names.len() + symbols.matches('?').count()).map(|_| 0..base);
        let solved = choices.multi_cartesian_product().filter_map(|choice| {
            let letters = names.iter().copied().zip(choice.iter().copied()).collect_vec();
            self.follows_rules(&letters, &choice[names.len()..]).then_some(())?;
            let mut blanks = choice[names.len()..].iter();
            let mut digit = |symbol: char| match symbol {
                '?' => *blanks.next().unwrap(),
                '0'..='9' => symbol as u8 - b'0',
                _ => letters.iter().find(|letter| letter.0 == symbol).unwrap().1,
            };
            let digits =
                words.iter().map(|word| word.chars().map(&mut digit).collect_vec()).collect_vec();
            let starts_well = |(word, digits): (&&str, &Vec<u8>)| {
                digits[0] > 0
                    || word.starts_with('0')
                    || self.rules.leading_zero == LeadingZero::Any
                    || (self.rules.leading_zero == LeadingZero::Single && digits.len() == 1)
            };
            (words.iter().zip(&digits).all(starts_well) && self.holds(&digits)).then_some(digits)
        });
        let symbol = |&digit: &u8| char::from_digit(digit.into(), 36).unwrap().to_ascii_uppercase();
        solved
            .map(|words| self.text_with(words.iter().map(|word| word.iter().map(symbol).collect())))
            .collect()
    }
}
