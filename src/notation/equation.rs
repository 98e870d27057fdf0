//! One-line equations, by recursive descent. The parser writes back what it has read as it goes.
//!
//! ```text
//! line     = relation (separator relation)*       relation = sum (comparison sum)+
//! sum      = product (("+" | "-") product)*       product  = signed (("*" | "/" | "//" | "%") signed)*
//! signed   = ("+" | "-" | "√" | "∛") signed | power
//! power    = primary superscript? ("^" signed)?   primary  = word | constant | "sqrt"? "(" sum ")"
//! ```

use num_bigint::BigInt;

use super::line::Line;
use super::token::{Kind, Tokens, superscript_value};
use super::worked_line;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Builder, Comparison, Expr, Relation, Role, Sign};

/// Adds the equations of one line to the puzzle.
pub(super) fn read(line: &Line, builder: &mut Builder) -> Result<()> {
    let tokens = Tokens::new(line, builder.rules())?;
    if tokens.ended_in_full_stop {
        builder.notes.push("the last `.` is read as a full stop, not as a blank".into());
    }
    let mut parser = Parser { tokens: &tokens, next: 0, depth: 0, builder };
    loop {
        if !parser.builder.one_line.is_empty() {
            parser.write(" && ");
        }
        match worked_line::read(&tokens, parser.next, parser.builder)? {
            Some(end) => parser.next = end,
            None => parser.relation()?,
        }
        match parser.peek() {
            Kind::Semicolon | Kind::And => parser.next += 1,
            Kind::End => {}
            _ => return Err(parser.unexpected("an operator")),
        }
        if parser.peek() == Kind::End {
            return Ok(());
        }
    }
}

struct Parser<'a> {
    tokens: &'a Tokens<'a>,
    next: usize,
    depth: usize,
    builder: &'a mut Builder,
}

fn spelling(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => " = ",
        Comparison::NotEqual => " != ",
        Comparison::Less => " < ",
        Comparison::AtMost => " <= ",
        Comparison::Greater => " > ",
        Comparison::AtLeast => " >= ",
    }
}

impl Parser<'_> {
    fn peek(&self) -> Kind {
        self.tokens.kind(self.next)
    }

    fn write(&mut self, text: &str) {
        self.builder.one_line.push_text(text);
    }

    /// Steps over a token and writes `text` for it.
    fn accept(&mut self, text: &str) {
        self.next += 1;
        self.write(text);
    }

    /// Steps over a token and writes it as it stands.
    fn copy(&mut self) {
        self.accept(&String::from_iter(self.tokens.symbols(self.next)));
    }

    fn locate(&self, token: usize, error: Error) -> Error {
        self.tokens.line.locate(self.tokens.list[token].at, error)
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let at = self.tokens.list[self.next].at;
        let after_gap =
            at >= 2 && self.tokens.line.chars()[at - 2..at].iter().all(|c| c.is_whitespace());
        let message = match self.peek() {
            Kind::End => format!("expected {wanted}, but the line ends"),
            Kind::Close => format!("expected {wanted}, not a closing bracket"),
            Kind::Word if after_gap => {
                format!("expected {wanted}; puzzles printed side by side need a line each")
            }
            _ => format!("expected {wanted} here"),
        };
        self.locate(self.next, Error::input(message))
    }

    fn deeper(&mut self) -> Result<()> {
        self.depth += 1;
        limits::NESTING.check(self.depth).map_err(|error| self.locate(self.next, error))
    }

    fn relation(&mut self) -> Result<()> {
        let start = self.next;
        let mut left = self.sum()?;
        loop {
            let Kind::Compare(comparison) = self.peek() else {
                return Err(self.unexpected("`=` or an operator"));
            };
            self.accept(spelling(comparison));
            let right = self.sum()?;
            let chained = matches!(self.peek(), Kind::Compare(_)).then(|| right.clone());
            let relation = Relation::new(left, comparison, right);
            self.builder.require(relation).map_err(|error| self.locate(start, error))?;
            match chained {
                Some(right) => left = right,
                None => return Ok(()),
            }
        }
    }

    fn sum(&mut self) -> Result<Expr> {
        let first = self.product()?;
        if !matches!(self.peek(), Kind::Plus | Kind::Minus) {
            return Ok(first);
        }
        let mut terms = Vec::with_capacity(8);
        terms.push((Sign::Plus, first));
        loop {
            let (sign, text) = match self.peek() {
                Kind::Plus => (Sign::Plus, " + "),
                Kind::Minus => (Sign::Minus, " - "),
                _ => return Ok(Expr::Sum(terms)),
            };
            self.accept(text);
            // A doubled sign in a sum is a lost word far more often than a negation.
            if self.peek() == Kind::Plus {
                return Err(self.unexpected("a word"));
            }
            terms.push((sign, self.product()?));
        }
    }

    fn product(&mut self) -> Result<Expr> {
        let depth = self.depth;
        let mut left = self.signed()?;
        loop {
            let (text, make): (_, fn(_, _) -> Expr) = match self.peek() {
                Kind::Times => {
                    self.accept(" * ");
                    let mut factors = match left {
                        Expr::Product(factors) => factors,
                        other => vec![other],
                    };
                    factors.push(self.signed()?);
                    left = Expr::Product(factors);
                    continue;
                }
                Kind::Divide => (" / ", Expr::Divide),
                Kind::FloorDivide => (" // ", Expr::FloorDivide),
                Kind::Modulo => (" % ", Expr::Modulo),
                _ => break,
            };
            self.deeper()?;
            self.accept(text);
            left = make(left.into(), self.signed()?.into());
        }
        self.depth = depth;
        Ok(left)
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        self.deeper()?;
        let inner = parse(self);
        self.depth -= 1;
        inner
    }

    fn signed(&mut self) -> Result<Expr> {
        match self.peek() {
            kind @ (Kind::Plus | Kind::Minus) => {
                let sign = if kind == Kind::Plus { Sign::Plus } else { Sign::Minus };
                self.copy();
                Ok(Expr::Sum(vec![(sign, self.nested(Self::signed)?)]))
            }
            Kind::Radical(degree) => {
                self.accept(if degree == 2 { "√" } else { "∛" });
                Ok(Expr::Root(degree, self.nested(Self::signed)?.into()))
            }
            _ => self.power(),
        }
    }

    fn power(&mut self) -> Result<Expr> {
        let mut base = self.primary()?;
        if self.peek() == Kind::Superscript {
            let digits =
                self.tokens.symbols(self.next).iter().filter_map(|&c| superscript_value(c));
            let exponent =
                digits.fold(0usize, |all, one| all.saturating_mul(10).saturating_add(one));
            self.copy();
            base = Expr::Power(base.into(), Expr::Constant(exponent.into()).into());
        }
        if self.peek() != Kind::Power {
            return Ok(base);
        }
        self.accept(" ^ ");
        Ok(Expr::Power(base.into(), self.nested(Self::signed)?.into()))
    }

    fn primary(&mut self) -> Result<Expr> {
        let (tokens, start) = (self.tokens, self.next);
        let symbols = tokens.symbols(start);
        match self.peek() {
            Kind::Word if tokens.kind(start + 1) == Kind::Open => {
                let mut roots = [("sqrt", 2), ("cbrt", 3)].into_iter();
                let Some((name, degree)) = roots.find(|(name, _)| tokens.is_keyword(start, name))
                else {
                    self.next += 1;
                    return Err(self.unexpected("an operator"));
                };
                self.accept(name);
                Ok(Expr::Root(degree, self.primary()?.into()))
            }
            Kind::Word => {
                let word =
                    self.builder.word(symbols, Role::Operand).map_err(|(index, error)| {
                        tokens.line.locate(tokens.list[start].at + index, error)
                    })?;
                self.builder.one_line.push_word(symbols, &word);
                self.next += 1;
                Ok(Expr::Word(word))
            }
            Kind::Constant => {
                let digits = &symbols[1..symbols.len() - 1];
                self.builder.count_term(digits.len()).map_err(|error| self.locate(start, error))?;
                let value: BigInt = String::from_iter(digits).parse().map_err(Error::internal)?;
                self.copy();
                Ok(Expr::Constant(value))
            }
            Kind::Open => {
                self.accept("(");
                let inner = self.nested(Self::sum)?;
                match self.peek() {
                    Kind::Close => self.accept(")"),
                    Kind::Word => return Err(self.unexpected("an operator")),
                    _ => return Err(self.locate(start, Error::input("this bracket is not closed"))),
                }
                Ok(inner)
            }
            Kind::Grouped => Err(self.locate(
                start,
                Error::input("apostrophes belong only in the radicand of a worked root"),
            )),
            _ => Err(self.unexpected("a word")),
        }
    }
}
