//! One-line equations, by recursive descent. The parser writes back what it has read as it goes.
//!
//! ```text
//! relation = sum (comparison sum)+
//! sum      = product (("+" | "-") product)*       product  = signed (("*" | "/" | "//" | "%") signed)*
//! signed   = ("+" | "-" | "√" | "∛") signed | power
//! power    = primary "!"? superscript? ("^" signed)?
//! primary  = word base? | decimal | constant | "sqrt"? "(" sum ")" | "gcd" "(" sum ("," sum)+ ")"
//! ```
//!
//! In a product, the `*` may be left out beside a bracket.

use itertools::Itertools;
use num_bigint::BigInt;

use super::decimal;
use super::lexer::{EQUALS, TokenKind};
use super::token::Tokens;
use crate::error::{Error, Result};
use crate::limits;
use crate::notation::names::{
    property_named, split_base, subscript, superscript_value, takes_argument,
};
use crate::puzzle::{Builder, Comparison, Expr, Letter, Relation, Role, Sign};

/// The relations of the chain that starts at token `start`, and its end.
pub(super) fn read(
    tokens: &Tokens,
    start: usize,
    role: Role,
    builder: &mut Builder,
) -> Result<(Vec<Relation>, usize)> {
    let role = if gives_digit(tokens, start, builder) { Role::Condition } else { role };
    let mut parser = EquationParser { tokens, next: start, depth: 0, role, builder };
    Ok((parser.chain()?, parser.next))
}

/// The expression that starts at token `start`, and its end.
pub(super) fn expression(
    tokens: &Tokens,
    start: usize,
    role: Role,
    builder: &mut Builder,
) -> Result<(Expr, usize)> {
    let mut parser = EquationParser { tokens, next: start, depth: 0, role, builder };
    Ok((parser.sum()?, parser.next))
}

/// `O = 0` names a letter's digit, and is no sum of one-letter words.
fn gives_digit(tokens: &Tokens, start: usize, builder: &Builder) -> bool {
    if tokens.kind(start + 1) != EQUALS || !tokens.ends_part(start + 3) {
        return false;
    }
    let only_symbol = |index| Letter::group(tokens.symbols(index)).exactly_one().ok();
    let (Some(left), Some(right)) = (only_symbol(start), only_symbol(start + 2)) else {
        return false;
    };
    let has_blank = builder.rules().is_blank(left) || builder.rules().is_blank(right);
    !has_blank && left.first().is_ascii_digit() != right.first().is_ascii_digit()
}

struct EquationParser<'a> {
    tokens: &'a Tokens<'a>,
    next: usize,
    depth: usize,
    role: Role,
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
        self.accept(&self.tokens.text(self.next));
    }

    fn unexpected(&self, wanted: &str) -> Error {
        self.tokens.unexpected(self.next, wanted)
    }

    fn deeper(&mut self) -> Result<()> {
        self.depth += 1;
        limits::NESTING.check(self.depth).map_err(|error| self.tokens.locate(self.next, error))
    }

    fn chain(&mut self) -> Result<Vec<Relation>> {
        let mut relations = Vec::with_capacity(1);
        let mut left = self.sum()?;
        loop {
            let TokenKind::Compare(comparison) = self.peek() else {
                return Err(self.unexpected("`=` or an operator"));
            };
            self.accept(spelling(comparison));
            let right = self.sum()?;
            if !matches!(self.peek(), TokenKind::Compare(_)) {
                relations.push(Relation::new(left, comparison, right));
                return Ok(relations);
            }
            // In a chain, each right side is the next left side.
            relations.push(Relation::new(left, comparison, right.clone()));
            left = right;
        }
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
                TokenKind::Times => {
                    self.next += 1;
                    self.multiply(left)?
                }
                TokenKind::Open | TokenKind::Word if self.is_implied_product() => {
                    if self.depth > depth {
                        let why =
                            "this may multiply the divisor or the quotient; write * or brackets";
                        return Err(self.tokens.error(self.next, why));
                    }
                    self.multiply(left)?
                }
                TokenKind::Divide => Expr::Divide(left.into(), self.divisor(" / ")?),
                TokenKind::FloorDivide => Expr::FloorDivide(left.into(), self.divisor(" // ")?),
                TokenKind::Modulo => Expr::Modulo(left.into(), self.divisor(" % ")?),
                _ => break,
            };
        }
        self.depth = depth;
        Ok(left)
    }

    /// `7(AB)`, `(A + B)(C + D)` or `(A + B)C`. After a space a bracket may be a remark.
    fn is_implied_product(&self) -> bool {
        let is_joined = self.tokens.is_joined(self.next);
        let follows_bracket = self.tokens.kind(self.next - 1) == TokenKind::Close;
        if self.peek() == TokenKind::Word {
            let may_be_times = matches!(self.tokens.symbols(self.next), ['x' | 'X', ..]);
            return follows_bracket && is_joined && !may_be_times;
        }
        let follows_number = self.tokens.symbols(self.next - 1).iter().all(char::is_ascii_digit);
        is_joined || follows_bracket || follows_number
    }

    fn multiply(&mut self, left: Expr) -> Result<Expr> {
        self.write(" * ");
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
        if self.peek() == TokenKind::Factorial {
            self.accept("!");
            base = Expr::Factorial(base.into());
        }
        if self.peek() == TokenKind::Superscript {
            let digits =
                self.tokens.symbols(self.next).iter().copied().filter_map(superscript_value);
            let exponent =
                digits.fold(0usize, |all, digit| all.saturating_mul(10).saturating_add(digit));
            self.copy();
            base = Expr::Power(base.into(), Expr::Constant(exponent.into()).into());
        }
        if self.peek() != TokenKind::Power {
            return Ok(base);
        }
        self.accept(" ^ ");
        let start = self.next;
        let exponent = self.nested(Self::signed)?;
        decimal::power(base, exponent, self.builder.model().base)
            .map_err(|error| self.tokens.locate(start, error))
    }

    fn primary(&mut self) -> Result<Expr> {
        match self.peek() {
            TokenKind::Word if self.tokens.kind(self.next + 1) == TokenKind::Open => self.call(),
            TokenKind::Word => self.word(),
            TokenKind::Based => self.based_word(),
            TokenKind::Decimal => self.decimal(),
            TokenKind::Constant => self.constant(),
            TokenKind::Open => self.bracketed(),
            TokenKind::Grouped => {
                let why = "apostrophes belong only in the radicand of a worked root";
                Err(self.tokens.error(self.next, why))
            }
            _ => Err(self.unexpected("a word")),
        }
    }

    /// A word before a bracket: a function, or the first factor of a product.
    fn call(&mut self) -> Result<Expr> {
        if let Some((name, degree)) = self.tokens.root_called(self.next) {
            self.accept(name);
            return Ok(Expr::Root(degree, self.bracketed()?.into()));
        }
        if self.tokens.calls(self.next, "gcd") {
            return self.gcd();
        }
        let name = self.tokens.text(self.next);
        if property_named(&name).is_some() {
            let why = format!("{name}(…) is a condition, and has no value; join it on with `;`");
            return Err(self.tokens.error(self.next, why));
        }
        let argument = self.tokens.symbols(self.next + 2);
        let is_small_before_capitals = name.matches(char::is_lowercase).count() > 1
            && !argument.iter().any(|symbol| symbol.is_lowercase());
        if takes_argument(&name) || name.contains('_') || is_small_before_capitals {
            let why = format!(
                "`{name}` is not a known function; there are sqrt, cbrt and gcd, and a product \
                 needs a * here"
            );
            return Err(self.tokens.error(self.next, why));
        }
        self.word()
    }

    fn gcd(&mut self) -> Result<Expr> {
        let depth = self.depth;
        self.accept("gcd");
        self.accept("(");
        let mut all = self.nested(Self::sum)?;
        while self.tokens.symbols(self.next) == [','] {
            self.deeper()?;
            self.accept(", ");
            all = Expr::Gcd(all.into(), self.sum()?.into());
        }
        if self.depth == depth {
            return Err(self.unexpected("a comma and a second number"));
        }
        if self.peek() != TokenKind::Close {
            return Err(self.unexpected("a closing bracket"));
        }
        self.accept(")");
        self.depth = depth;
        Ok(all)
    }

    fn word(&mut self) -> Result<Expr> {
        let symbols = self.tokens.symbols(self.next);
        // A large file spends much of its time here, and most words have no emoji to look for.
        if symbols.iter().all(char::is_ascii) {
            return self.word_of(symbols.iter().map(|&symbol| symbol.into()));
        }
        self.word_of(Letter::group(symbols))
    }

    fn word_of(&mut self, symbols: impl Iterator<Item = Letter> + Clone) -> Result<Expr> {
        let cells = self.builder.word(symbols.clone(), self.role);
        let cells = cells.map_err(|(index, error)| self.at_symbol(index, error))?;
        self.builder.one_line.push_word(symbols, &cells);
        self.next += 1;
        Ok(Expr::Word(cells))
    }

    /// A word in a base of its own. The mark is written back unless that is the puzzle's base.
    fn based_word(&mut self) -> Result<Expr> {
        let (symbols, base) = split_base(self.tokens.symbols(self.next));
        let (symbols, base) = (Letter::group(symbols), base.unwrap_or_default());
        let (cells, value) = self
            .builder
            .word_in_base(symbols.clone(), base, self.role)
            .map_err(|(index, error)| self.at_symbol(index, error))?;
        self.builder.one_line.push_word(symbols, &cells);
        let is_own = base != self.builder.model().base;
        self.accept(&if is_own { subscript(base) } else { String::new() });
        Ok(value)
    }

    /// Points an error at one symbol of the next token.
    fn at_symbol(&self, index: usize, error: Error) -> Error {
        let before = Letter::group(self.tokens.symbols(self.next)).take(index);
        let offset: usize = before.map(|symbol| symbol.code_points()).sum();
        self.tokens.line.locate(self.tokens.list[self.next].at + offset, error)
    }

    fn decimal(&mut self) -> Result<Expr> {
        let written = Letter::group(self.tokens.symbols(self.next)).collect_vec();
        let point = written.iter().position(|&symbol| symbol == '.').unwrap_or_default();
        let symbols = written.iter().copied().filter(|&symbol| symbol != '.' && symbol != '…');
        let registered = match point {
            0 => self.builder.places(symbols.clone(), self.role),
            _ => self.builder.word(symbols.clone(), self.role),
        };
        let cells = registered
            .map_err(|(index, error)| self.at_symbol(index + usize::from(index >= point), error))?;
        self.builder.one_line.push_word(symbols.clone(), &cells[..point]);
        self.write(".");
        self.builder.one_line.push_word(symbols.skip(point), &cells[point..]);
        let places = cells.len() - point;
        let base = self.builder.model().base;
        let recurs = written.len() > cells.len() + 1;
        if !recurs {
            self.next += 1;
            return Ok(decimal::plain(&cells, places, base));
        }
        self.accept("...");
        decimal::recurring(&cells, places, base)
            .map_err(|error| self.tokens.locate(self.next - 1, error))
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
