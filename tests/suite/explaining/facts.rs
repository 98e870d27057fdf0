//! Reads a fact as a step prints it, and tells whether it holds. It knows nothing of the explainer.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

/// The least and the most that each name can be. They are equal once it has its value.
pub type Ranges = BTreeMap<String, (i64, i64)>;

#[derive(Clone, Debug)]
enum Term {
    Number(BigInt),
    Name(String),
    /// Its digits, from the left.
    Word(Vec<Term>),
    Call(String, Vec<Term>),
}

#[derive(Clone, Debug)]
enum Claim {
    Compare(Term, String, Term),
    SameEnding(Term, Term, u32),
    Among(String, Vec<i64>),
    Has(Term, String, bool),
}

#[derive(Clone, Debug)]
pub struct Fact {
    claims: Vec<Claim>,
    base: u32,
}

struct Reader<'a> {
    tokens: std::iter::Peekable<std::vec::IntoIter<String>>,
    carries: &'a [String],
}

impl Reader<'_> {
    fn take(&mut self, choices: &[&str]) -> Option<String> {
        self.tokens.next_if(|token| choices.contains(&token.as_str()))
    }

    fn chain(&mut self, signs: &[&str], operand: fn(&mut Self) -> Term) -> Term {
        let mut term = operand(self);
        while let Some(sign) = self.take(signs) {
            term = Term::Call(sign, vec![term, operand(self)]);
        }
        term
    }

    fn sum(&mut self) -> Term {
        self.chain(&["+", "-"], |reader| {
            reader.chain(&["×", "/", "mod"], |reader| reader.chain(&["^"], Self::factorial))
        })
    }

    fn factorial(&mut self) -> Term {
        let atom = self.atom();
        if self.take(&["!"]).is_some() { Term::Call("!".into(), vec![atom]) } else { atom }
    }

    fn arguments(&mut self) -> Vec<Term> {
        let mut arguments = vec![self.sum()];
        while self.take(&[","]).is_some() {
            arguments.push(self.sum());
        }
        self.take(&[")"]).expect("a closing bracket");
        arguments
    }

    fn atom(&mut self) -> Term {
        let token = self.tokens.next().expect("an operand");
        if token == "(" {
            return self.arguments().remove(0);
        }
        if token == "-" {
            return Term::Call(token, vec![Term::Number(0.into()), self.atom()]);
        }
        if self.take(&["("]).is_some() {
            return Term::Call(token, self.arguments());
        }
        if self.carries.contains(&token) {
            return Term::Name(token);
        }
        if let Ok(number) = token.parse() {
            return Term::Number(number);
        }
        let cell = |name: String| name.parse().map_or(Term::Name(name), Term::Number);
        Term::Word(symbols(&token).into_iter().map(cell).collect())
    }
}

/// Splits a text into characters, but keeps a blank's number with it.
pub fn symbols(text: &str) -> Vec<String> {
    let mut symbols: Vec<String> = Vec::new();
    for symbol in text.chars() {
        match symbols.last_mut() {
            Some(last) if ('₀'..='₉').contains(&symbol) => last.push(symbol),
            _ => symbols.push(symbol.into()),
        }
    }
    symbols
}

fn term(text: &str, carries: &[String]) -> Term {
    let mut spaced = text.to_string();
    for sign in ["(", ")", "×", "^", "!", ",", "-"] {
        spaced = spaced.replace(sign, &format!(" {sign} "));
    }
    let tokens: Vec<String> = spaced.split_whitespace().map(String::from).collect();
    let mut reader = Reader { tokens: tokens.into_iter().peekable(), carries };
    let term = reader.sum();
    assert_eq!(reader.tokens.next(), None, "in {text}");
    term
}

fn claims(text: &str, base: u32, carries: &[String]) -> Vec<Claim> {
    let term = |text: &str| term(text, carries);
    if let Some((both, count)) = text.split_once(" end in the same ") {
        let (left, right) = both.split_once(" and ").unwrap();
        let places = count.strip_suffix(" digits").map_or(1, |count| count.parse().unwrap());
        return vec![Claim::SameEnding(term(left), term(right), places)];
    }
    if let Some((left, right)) = text.split_once(" ends in ") {
        let places = if base == 10 { symbols(right).len() as u32 } else { 1 };
        return vec![Claim::SameEnding(term(left), term(right), places)];
    }
    if text.contains(" and ") {
        return text.split(" and ").flat_map(|part| claims(part, base, carries)).collect();
    }
    if let Some((names, set)) = text.split_once(" in {") {
        let digits: Vec<i64> = set.split([',', ' ', '}']).flat_map(str::parse).collect();
        return names.split(", ").map(|name| Claim::Among(name.into(), digits.clone())).collect();
    }
    if let Some(names) = text.strip_suffix(" ≠ 0").filter(|names| !names.contains('(')) {
        let nonzero = |name| Claim::Compare(term(name), "≠".into(), term("0"));
        return names.split(", ").map(nonzero).collect();
    }
    if let Some((subject, said)) = text.split_once(" is ") {
        let property = said.rsplit(' ').next().unwrap().into();
        return vec![Claim::Has(term(subject), property, !said.starts_with("not "))];
    }
    let mut signs = ["=", "≠", "<", "≤", ">", "≥"].into_iter();
    let sign = signs.find(|sign| text.contains(sign)).unwrap_or_else(|| panic!("unread: {text}"));
    let (left, right) = text.split_once(sign).unwrap();
    vec![Claim::Compare(term(left), sign.into(), term(right))]
}

impl Fact {
    pub fn read(text: &str, base: u32, carries: &[String]) -> Fact {
        Fact { claims: claims(text, base, carries), base }
    }

    pub fn names(&self) -> Vec<String> {
        self.claims.iter().flat_map(Claim::names).collect()
    }

    /// Exact once all its names have values. Before that it may say yes in error, but never no.
    pub fn may_hold(&self, ranges: &Ranges) -> bool {
        self.claims.iter().all(|claim| {
            if claim.names().iter().all(|name| ranges[name].0 == ranges[name].1) {
                return self.holds(claim, ranges) == Some(true);
            }
            let Claim::Compare(left, sign, right) = claim else { return true };
            let (Some(left), Some(right)) = (self.range(left, ranges), self.range(right, ranges))
            else {
                return true;
            };
            match sign.as_str() {
                "=" => left.0 <= right.1 && right.0 <= left.1,
                "<" => left.0 < right.1,
                "≤" => left.0 <= right.1,
                _ => true,
            }
        })
    }

    fn holds(&self, claim: &Claim, values: &Ranges) -> Option<bool> {
        let value = |term| self.value(term, values);
        Some(match claim {
            Claim::Among(name, digits) => digits.contains(&values[name].0),
            Claim::SameEnding(left, right, places) => {
                let difference = whole(value(left)? - value(right)?)?;
                (difference % BigInt::from(self.base).pow(*places)).is_zero()
            }
            Claim::Has(subject, property, truth) => {
                whole(value(subject)?).is_some_and(|number| has(property, &number)) == *truth
            }
            Claim::Compare(left, sign, right) => {
                let order = value(left)?.cmp(&value(right)?);
                match sign.as_str() {
                    "=" => order.is_eq(),
                    "≠" => order.is_ne(),
                    "<" => order.is_lt(),
                    "≤" => order.is_le(),
                    ">" => order.is_gt(),
                    _ => order.is_ge(),
                }
            }
        })
    }

    /// `None` where it is undefined.
    fn value(&self, term: &Term, values: &Ranges) -> Option<BigRational> {
        if let Some((least, _)) = self.range(term, values) {
            return Some(BigInt::from(least).into());
        }
        let (name, arguments) = match term {
            Term::Call(name, arguments) => (name, arguments),
            Term::Number(number) => return Some(number.clone().into()),
            _ => panic!("too long a word"),
        };
        let a = self.value(&arguments[0], values)?;
        let b = self.value(arguments.last()?, values)?;
        Some(match name.as_str() {
            "+" => a + b,
            "-" => a - b,
            "×" => a * b,
            "/" | "mod" if b.is_zero() => return None,
            "/" => a / b,
            "mod" => &a - (&a / &b).floor() * &b,
            "floor" => a.floor(),
            "^" if a.is_zero() && b.is_negative() => return None,
            "^" => a.pow(whole(b)?.to_i32()?),
            "!" => (1..=whole(a)?.to_u32()?).map(BigInt::from).product::<BigInt>().into(),
            "gcd" => whole(a)?.gcd(&whole(b)?).into(),
            "root" => root(whole(a)?.to_u32()?, &whole(b)?)?.into(),
            _ => panic!("unknown function {name}"),
        })
    }

    /// Only for sums and products.
    fn range(&self, term: &Term, ranges: &Ranges) -> Option<(i128, i128)> {
        match term {
            Term::Number(number) => number.to_i128().map(|number| (number, number)),
            Term::Name(name) => Some((ranges[name].0.into(), ranges[name].1.into())),
            Term::Word(digits) => digits.iter().try_fold((0, 0), |(least, most), digit| {
                let (low, high) = self.range(digit, ranges)?;
                Some((least * i128::from(self.base) + low, most * i128::from(self.base) + high))
            }),
            Term::Call(sign, arguments) => {
                let a = self.range(&arguments[0], ranges)?;
                let b = self.range(arguments.get(1)?, ranges)?;
                match sign.as_str() {
                    "+" => Some((a.0 + b.0, a.1 + b.1)),
                    "-" => Some((a.0 - b.1, a.1 - b.0)),
                    "×" => {
                        let corners = [a.0 * b.0, a.0 * b.1, a.1 * b.0, a.1 * b.1];
                        Some((*corners.iter().min()?, *corners.iter().max()?))
                    }
                    _ => None,
                }
            }
        }
    }
}

impl Claim {
    fn names(&self) -> Vec<String> {
        match self {
            Claim::Compare(a, _, b) | Claim::SameEnding(a, b, _) => [a.names(), b.names()].concat(),
            Claim::Among(name, _) => vec![name.clone()],
            Claim::Has(subject, ..) => subject.names(),
        }
    }
}

impl Term {
    fn names(&self) -> Vec<String> {
        match self {
            Term::Number(_) => Vec::new(),
            Term::Name(name) => vec![name.clone()],
            Term::Word(parts) | Term::Call(_, parts) => {
                parts.iter().flat_map(Term::names).collect()
            }
        }
    }
}

fn whole(number: BigRational) -> Option<BigInt> {
    if number.is_integer() { Some(number.to_integer()) } else { None }
}

fn root(degree: u32, number: &BigInt) -> Option<BigInt> {
    if number.is_negative() && degree.is_multiple_of(2) {
        return None;
    }
    Some(number.nth_root(degree)).filter(|root| root.pow(degree) == *number)
}

fn has(property: &str, number: &BigInt) -> bool {
    let small = number.to_i64().unwrap();
    match property {
        "prime" => small > 1 && (2..=small.isqrt()).all(|factor| small % factor != 0),
        "square" => root(2, number).is_some(),
        "cube" => root(3, number).is_some(),
        "triangular" => root(2, &(number * 8 + 1)).is_some(),
        "even" => small % 2 == 0,
        "odd" => small % 2 != 0,
        _ => panic!("unknown property {property}"),
    }
}
