//! Worked layouts on one line, as the American Cryptogram Association and Science Olympiad write them.

use super::line::Line;
use super::token::{EQUALS, Kind, Tokens};
use super::working::{self, Printed};
use crate::error::Result;
use crate::limits;
use crate::puzzle::worked::{Operation, Worked};
use crate::puzzle::{Builder, Rules};

struct Cursor<'a> {
    tokens: &'a Tokens<'a>,
    next: usize,
    /// A semicolon or `gives root` has been seen, so this cannot be a chain of equalities.
    committed: bool,
}

/// Adds the worked form that starts at token `start`, if there is one, and returns its end.
pub(super) fn read(tokens: &Tokens, start: usize, builder: &mut Builder) -> Result<Option<usize>> {
    let mut cursor = Cursor { tokens, next: start, committed: false };
    let Some(mut worked) = cursor.headline()? else { return Ok(None) };
    let complete = match worked.operation {
        Operation::Multiplication => cursor.partial_products(&mut worked),
        _ => cursor.subtractions(&mut worked),
    };
    let ended = matches!(tokens.kind(cursor.next), Kind::End | Kind::Semicolon | Kind::And);
    if !(complete && ended) {
        if !cursor.committed {
            return Ok(None);
        }
        let wanted = match worked.operation {
            Operation::Multiplication => "`; + PARTIAL` or `= TOTAL`",
            _ => "`; - SUBTRACTED = LEFT`",
        };
        let at = tokens.list[cursor.next].at;
        return Err(tokens.line.error(at, format!("expected the working to go on as {wanted}")));
    }
    if !cursor.committed && worked.steps() > worked.factor.symbols.len() {
        builder
            .notes
            .push("read as a chain of equalities: it has too many rows to be working".into());
        return Ok(None);
    }
    working::add(builder, worked, &[])?;
    Ok(Some(cursor.next))
}

/// Reads a line that is only a headline, such as `THIRTEEN / TALENT = AH`, with no working.
pub(crate) fn headline(text: &str, rules: &Rules) -> Result<Worked<Vec<char>>> {
    limits::PUZZLE_BYTES.check(text.len())?;
    let line = Line { number: 1, text: super::line::normalise(text) };
    let tokens = Tokens::new(&line, rules)?;
    let mut cursor = Cursor { tokens: &tokens, next: 0, committed: false };
    match cursor.headline()? {
        Some(worked) if tokens.kind(cursor.next) == Kind::End => {
            Ok(worked.map(|printed| printed.symbols.clone()))
        }
        _ => Err(line.refuse(
            "expected a headline such as `SLEEP * BED = COVERED`, `THIRTEEN / TALENT = AH` or \
             `√STOREHOUSE = DEMON`",
        )),
    }
}

impl<'a> Cursor<'a> {
    fn skip(&mut self, kind: Kind) -> bool {
        let found = self.tokens.kind(self.next) == kind;
        self.next += usize::from(found);
        found
    }

    fn skip_keyword(&mut self, keyword: &str) -> bool {
        let found = self.tokens.is_keyword(self.next, keyword);
        self.next += usize::from(found);
        found
    }

    fn word(&mut self) -> Option<Printed<'a>> {
        self.word_of(Kind::Word)
    }

    fn word_of(&mut self, kind: Kind) -> Option<Printed<'a>> {
        let (index, line) = (self.next, self.tokens.line);
        self.skip(kind).then(|| {
            let placed = self.tokens.symbols(index).iter().zip(self.tokens.list[index].at..);
            let (symbols, at) =
                placed.filter(|(symbol, _)| **symbol != '\'').map(|(&s, at)| (s, at)).unzip();
            Printed { line, symbols, at }
        })
    }

    fn word_after(&mut self, kind: Kind) -> Option<Printed<'a>> {
        self.skip(kind).then(|| self.word())?
    }

    fn headline(&mut self) -> Result<Option<Worked<Printed<'a>>>> {
        let (first, second) = (self.tokens.kind(self.next), self.tokens.kind(self.next + 1));
        if first == Kind::Word && matches!(second, Kind::Times | Kind::Divide) {
            return Ok(self.product_or_quotient(second));
        }
        let mut degree = None;
        let called =
            ["sqrt", "cbrt"].iter().position(|name| self.tokens.is_keyword(self.next, name));
        let called = called.filter(|_| second == Kind::Open);
        if let Kind::Radical(stated) = first {
            (degree, self.next) = (Some(stated as usize), self.next + 1);
        } else if let Some(index) = called {
            (degree, self.next) = (Some(index + 2), self.next + 2);
        } else if !self.tokens.is_keyword(self.next + 1, "gives") {
            return Ok(None);
        }
        self.committed = self.tokens.kind(self.next) == Kind::Grouped;
        let Some(whole) = self.word().or_else(|| self.word_of(Kind::Grouped)) else {
            return Ok(None);
        };
        let factor = if degree.is_some() {
            (called.is_none() || self.skip(Kind::Close)).then(|| self.word_after(EQUALS)).flatten()
        } else {
            self.committed = self.skip_keyword("gives");
            degree = self.skip_keyword("square").then_some(2);
            degree = degree.or_else(|| self.skip_keyword("cube").then_some(3));
            self.skip_keyword("root").then(|| self.word()).flatten()
        };
        let Some(factor) = factor else { return Ok(None) };
        let operation = Operation::Root(working::degree(degree, &whole, &factor)?);
        Ok(Some(Worked { operation, operand: None, factor, whole, rows: Vec::new() }))
    }

    fn product_or_quotient(&mut self, sign: Kind) -> Option<Worked<Printed<'a>>> {
        let (a, b, c) = (self.word()?, self.word_after(sign)?, self.word_after(EQUALS)?);
        let (operation, operand, factor, whole) = match sign {
            Kind::Times => (Operation::Multiplication, a, b, c),
            _ => (Operation::Division, b, c, a),
        };
        Some(Worked { operation, operand: Some(operand), factor, whole, rows: Vec::new() })
    }

    /// Steps over `sign`, which may follow a separator.
    fn skip_step(&mut self, sign: Kind) -> bool {
        let is_comma = self.tokens.symbols(self.next) == [','];
        let separated = self.tokens.kind(self.next) == Kind::Semicolon || is_comma;
        if separated && self.tokens.kind(self.next + 1) == sign {
            (self.committed, self.next) = (true, self.next + 1);
        }
        self.skip(sign)
    }

    fn partial_products(&mut self, worked: &mut Worked<Printed<'a>>) -> bool {
        // What the headline took for the product is the first partial one.
        worked.rows.push(worked.whole.clone());
        while self.skip_step(Kind::Plus) {
            let Some(row) = self.word() else { return false };
            worked.rows.push(row);
        }
        let Some(total) = self.skip_step(EQUALS).then(|| self.word()).flatten() else {
            return false;
        };
        // `AB * C0 = DE = DE0` has one row, and as a chain it would equate words of two lengths.
        let zeros = worked.factor.symbols.len() - 1;
        let shifts = zeros > 0 && total.symbols.len() == worked.whole.symbols.len() + zeros;
        worked.whole = total;
        worked.rows.len() > 1 || shifts || self.committed
    }

    fn subtractions(&mut self, worked: &mut Worked<Printed<'a>>) -> bool {
        while self.skip_step(Kind::Minus) {
            let Some(subtracted) = self.word() else { return false };
            worked.rows.push(subtracted);
            if self.tokens.kind(self.next) != EQUALS {
                break;
            }
            let Some(left) = self.word_after(EQUALS) else { return false };
            worked.rows.push(left);
        }
        // `AB / C = D - E` is an ordinary equation.
        worked.rows.len() > 1 || self.committed
    }
}
