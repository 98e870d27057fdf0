//! One-line equations, by recursive descent. The parser writes back what it has read as it goes.
//!
//! ```text
//! relation = sum (comparison sum)+
//! sum      = product (("+" | "-") product)*       product  = signed (("*" | "/" | "//" | "%") signed)*
//! signed   = ("+" | "-" | "√" | "∛") signed | power
//! power    = primary superscript? ("^" signed)?   primary  = word | constant | "sqrt"? "(" sum ")"
//! ```

use num_bigint::BigInt;

use super::token::{TokenKind, Tokens, superscript_value};
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Builder, Comparison, Expr, Relation, Role, Sign};

/// Adds the relation or chain that starts at token `start`, and returns its end.
pub(super) fn read(tokens: &Tokens, start: usize, builder: &mut Builder) -> Result<usize> {
    let mut parser = EquationParser { tokens, next: start, depth: 0, builder };
    parser.relation()?;
    Ok(parser.next)
}

struct EquationParser<'a> {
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

impl EquationParser<'_> {
    fn peek(&self) -> TokenKind {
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

    fn unexpected(&self, wanted: &str) -> Error {
        self.tokens.unexpected(self.next, wanted)
    }

    fn deeper(&mut self) -> Result<()> {
        self.depth += 1;
        limits::NESTING.check(self.depth).map_err(|error| self.tokens.locate(self.next, error))
    }

    fn relation(&mut self) -> Result<()> {
        let start = self.next;
        let mut left = self.sum()?;
        loop {
            let TokenKind::Compare(comparison) = self.peek() else {
                return Err(self.unexpected("`=` or an operator"));
            };
            self.accept(spelling(comparison));
            let right = self.sum()?;
            if !matches!(self.peek(), TokenKind::Compare(_)) {
                return self.require(Relation::new(left, comparison, right), start);
            }
            // In a chain, each right side is the next left side.
            self.require(Relation::new(left, comparison, right.clone()), start)?;
            left = right;
        }
    }

    fn require(&mut self, relation: Relation, start: usize) -> Result<()> {
        self.builder.require(relation).map_err(|error| self.tokens.locate(start, error))
    }

    fn sum(&mut self) -> Result<Expr> {
        let first = self.product()?;
        if !matches!(self.peek(), TokenKind::Plus | TokenKind::Minus) {
            return Ok(first);
        }
        let mut terms = Vec::with_capacity(8);
        terms.push((Sign::Plus, first));
        loop {
            let (sign, text) = match self.peek() {
                TokenKind::Plus => (Sign::Plus, " + "),
                TokenKind::Minus => (Sign::Minus, " - "),
                _ => return Ok(Expr::Sum(terms)),
            };
            self.accept(text);
            // A doubled sign in a sum is a lost word far more often than a negation.
            if self.peek() == TokenKind::Plus {
                return Err(self.unexpected("a word"));
            }
            terms.push((sign, self.product()?));
        }
    }

    fn product(&mut self) -> Result<Expr> {
        let depth = self.depth;
        let mut left = self.signed()?;
        loop {
            left = match self.peek() {
                TokenKind::Times => self.multiply(left)?,
                TokenKind::Divide => Expr::Divide(left.into(), self.divisor(" / ")?),
                TokenKind::FloorDivide => Expr::FloorDivide(left.into(), self.divisor(" // ")?),
                TokenKind::Modulo => Expr::Modulo(left.into(), self.divisor(" % ")?),
                _ => break,
            };
        }
        self.depth = depth;
        Ok(left)
    }

    fn multiply(&mut self, left: Expr) -> Result<Expr> {
        self.accept(" * ");
        let mut factors = match left {
            Expr::Product(factors) => factors,
            other => vec![other],
        };
        factors.push(self.signed()?);
        Ok(Expr::Product(factors))
    }

    /// Each division wraps all that stands left of it, so it counts as a level until the product ends.
    fn divisor(&mut self, operator: &str) -> Result<Box<Expr>> {
        self.deeper()?;
        self.accept(operator);
        Ok(self.signed()?.into())
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        self.deeper()?;
        let inner = parse(self);
        self.depth -= 1;
        inner
    }

    fn signed(&mut self) -> Result<Expr> {
        match self.peek() {
            kind @ (TokenKind::Plus | TokenKind::Minus) => {
                let sign = if kind == TokenKind::Plus { Sign::Plus } else { Sign::Minus };
                self.copy();
                Ok(Expr::Sum(vec![(sign, self.nested(Self::signed)?)]))
            }
            TokenKind::Radical(degree) => {
                self.accept(if degree == 2 { "√" } else { "∛" });
                Ok(Expr::Root(degree, self.nested(Self::signed)?.into()))
            }
            _ => self.power(),
        }
    }

    fn power(&mut self) -> Result<Expr> {
        let mut base = self.primary()?;
        if self.peek() == TokenKind::Superscript {
            let mut exponent: usize = 0;
            for digit in
                self.tokens.symbols(self.next).iter().copied().filter_map(superscript_value)
            {
                exponent = exponent.saturating_mul(10).saturating_add(digit);
            }
            self.copy();
            base = Expr::Power(base.into(), Expr::Constant(exponent.into()).into());
        }
        if self.peek() != TokenKind::Power {
            return Ok(base);
        }
        self.accept(" ^ ");
        Ok(Expr::Power(base.into(), self.nested(Self::signed)?.into()))
    }

    fn primary(&mut self) -> Result<Expr> {
        match self.peek() {
            TokenKind::Word if self.tokens.kind(self.next + 1) == TokenKind::Open => self.call(),
            TokenKind::Word => self.word(),
            TokenKind::Constant => self.constant(),
            TokenKind::Open => self.bracketed(),
            TokenKind::Grouped => {
                let why = "apostrophes belong only in the radicand of a worked root";
                Err(self.tokens.error(self.next, why))
            }
            _ => Err(self.unexpected("a word")),
        }
    }

    fn call(&mut self) -> Result<Expr> {
        let Some(function) = self.tokens.root_function(self.next) else {
            return Err(self.tokens.unexpected(self.next + 1, "an operator"));
        };
        self.accept(function.name);
        Ok(Expr::Root(function.degree, self.bracketed()?.into()))
    }

    fn word(&mut self) -> Result<Expr> {
        let symbols = self.tokens.symbols(self.next);
        let start = self.tokens.list[self.next].at;
        let cells = self
            .builder
            .word(symbols, Role::Operand)
            .map_err(|(index, error)| self.tokens.line.locate(start + index, error))?;
        self.builder.one_line.push_word(symbols, &cells);
        self.next += 1;
        Ok(Expr::Word(cells))
    }

    fn constant(&mut self) -> Result<Expr> {
        let quoted = self.tokens.symbols(self.next);
        let digits = &quoted[1..quoted.len() - 1];
        self.builder
            .count_term(digits.len())
            .map_err(|error| self.tokens.locate(self.next, error))?;
        let value: BigInt = String::from_iter(digits).parse().map_err(Error::internal)?;
        self.copy();
        Ok(Expr::Constant(value))
    }

    fn bracketed(&mut self) -> Result<Expr> {
        let opening = self.next;
        self.accept("(");
        let inner = self.nested(Self::sum)?;
        match self.peek() {
            TokenKind::Close => self.accept(")"),
            TokenKind::Word => return Err(self.unexpected("an operator")),
            _ => return Err(self.tokens.error(opening, "this bracket is not closed")),
        }
        Ok(inner)
    }
}
