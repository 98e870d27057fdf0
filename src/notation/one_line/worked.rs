//! Worked layouts on one line, as the American Cryptogram Association and Science Olympiad write them.
//!
//! Many of them would also parse as a chain of equalities. So nothing is added to the puzzle until
//! the whole form is read, and one that breaks off is an error only if it cannot be such a chain.

use super::lexer::{EQUALS, TokenKind};
use super::spacing;
use super::token::Tokens;
use crate::error::Result;
use crate::limits;
use crate::notation::line::Line;
use crate::notation::printed::Printed;
use crate::notation::working;
use crate::puzzle::worked::{Operation, Worked};
use crate::puzzle::{Builder, Letter, Rules};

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
    let is_complete = match worked.operation {
        Operation::Multiplication => cursor.partial_products(&mut worked),
        _ => cursor.subtractions(&mut worked),
    };
    if !is_complete || !tokens.ends_part(cursor.next) {
        if !cursor.committed {
            return Ok(None);
        }
        let wanted = match worked.operation {
            Operation::Multiplication => "`; + PARTIAL` or `= TOTAL`",
            _ => "`; - SUBTRACTED = LEFT`",
        };
        return Err(tokens.error(cursor.next, format!("expected the working to go on as {wanted}")));
    }
    if !cursor.committed && worked.steps() > worked.factor.symbols.len() {
        let note = "read as a chain of equalities: it has too many rows to be working";
        builder.notes.push(note.into());
        return Ok(None);
    }
    if !cursor.committed {
        let other =
            "this is read as working; for a chain of equalities, put its first word in brackets";
        builder.name_other_reading(other);
    }
    working::add(builder, worked, &[])?;
    Ok(Some(cursor.next))
}

/// Reads a line that is only a headline, such as `THIRTEEN / TALENT = AH`, with no working.
pub(crate) fn headline(text: &str, rules: &Rules) -> Result<Worked<Vec<Letter>>> {
    limits::PUZZLE_BYTES.check(text.len())?;
    let line = Line::alone(text);
    let tokens = spacing::tokens(&line, rules)?;
    let mut cursor = Cursor { tokens: &tokens, next: 0, committed: false };
    match cursor.headline()? {
        Some(worked) if cursor.peek(0) == TokenKind::End => {
            Ok(worked.map(|printed| printed.symbols.clone()))
        }
        _ => Err(line.refuse(
            "expected a headline such as `SLEEP * BED = COVERED`, `THIRTEEN / TALENT = AH` or \
             `√STOREHOUSE = DEMON`",
        )),
    }
}

/// The degree if it is stated, the radicand, and the root.
type RootHeadline<'a> = (Option<usize>, Printed<'a>, Printed<'a>);

impl<'a> Cursor<'a> {
    fn peek(&self, ahead: usize) -> TokenKind {
        self.tokens.kind(self.next + ahead)
    }

    fn skip(&mut self, kind: TokenKind) -> bool {
        let found = self.peek(0) == kind;
        self.next += usize::from(found);
        found
    }

    fn skip_keyword(&mut self, keyword: &str) -> bool {
        let found = self.tokens.is_keyword(self.next, keyword);
        self.next += usize::from(found);
        found
    }

    fn word(&mut self) -> Option<Printed<'a>> {
        (self.peek(0) == TokenKind::Word).then(|| self.take_printed())
    }

    fn word_after(&mut self, kind: TokenKind) -> Option<Printed<'a>> {
        if self.skip(kind) { self.word() } else { None }
    }

    /// Steps over a word, whose apostrophes become gaps between its groups.
    fn take_printed(&mut self) -> Printed<'a> {
        let mut at = self.tokens.list[self.next].at;
        let mut word = Printed::empty(self.tokens.line);
        for symbol in Letter::group(self.tokens.symbols(self.next)) {
            if symbol != '\'' {
                word.push(symbol, at);
            }
            at += symbol.code_points();
        }
        self.next += 1;
        word
    }

    fn headline(&mut self) -> Result<Option<Worked<Printed<'a>>>> {
        if let (TokenKind::Word, sign @ (TokenKind::Times | TokenKind::Divide)) =
            (self.peek(0), self.peek(1))
        {
            return Ok(self.product_or_quotient(sign));
        }
        let Some((stated_degree, whole, factor)) = self.root() else { return Ok(None) };
        let operation = Operation::Root(working::degree(stated_degree, &whole, &factor)?);
        Ok(Some(Worked { operation, operand: None, factor, whole, rows: Vec::new() }))
    }

    fn product_or_quotient(&mut self, sign: TokenKind) -> Option<Worked<Printed<'a>>> {
        let (first, second, result) =
            (self.word()?, self.word_after(sign)?, self.word_after(EQUALS)?);
        let (operation, operand, factor, whole) = match sign {
            TokenKind::Times => (Operation::Multiplication, first, second, result),
            _ => (Operation::Division, second, result, first),
        };
        Some(Worked { operation, operand: Some(operand), factor, whole, rows: Vec::new() })
    }

    /// `√RADICAND = ROOT`, `sqrt(RADICAND) = ROOT` or `RADICAND gives root ROOT`.
    fn root(&mut self) -> Option<RootHeadline<'a>> {
        if let TokenKind::Radical(degree) = self.peek(0) {
            self.next += 1;
            return Some((Some(degree as usize), self.radicand()?, self.word_after(EQUALS)?));
        }
        if let Some((_, degree)) = self.tokens.root_called(self.next) {
            self.next += 2;
            let radicand = self.radicand().filter(|_| self.skip(TokenKind::Close))?;
            return Some((Some(degree as usize), radicand, self.word_after(EQUALS)?));
        }
        self.root_in_words()
    }

    fn radicand(&mut self) -> Option<Printed<'a>> {
        if self.peek(0) == TokenKind::Grouped {
            self.committed = true;
            return Some(self.take_printed());
        }
        self.word()
    }

    fn root_in_words(&mut self) -> Option<RootHeadline<'a>> {
        if !self.tokens.is_keyword(self.next + 1, "gives") {
            return None;
        }
        let radicand = self.radicand()?;
        self.next += 1;
        self.committed = true;
        let named =
            [("square", 2), ("cube", 3)].into_iter().find(|(name, _)| self.skip_keyword(name));
        if !self.skip_keyword("root") {
            return None;
        }
        Some((named.map(|(_, degree)| degree), radicand, self.word()?))
    }

    /// Steps over `sign`, which may follow a separator.
    fn skip_step(&mut self, sign: TokenKind) -> bool {
        let is_comma = self.tokens.symbols(self.next) == [','];
        let is_separator = is_comma || self.peek(0) == TokenKind::Semicolon;
        if is_separator && self.peek(1) == sign {
            self.committed = true;
            self.next += 1;
        }
        self.skip(sign)
    }

    /// Reads the rest of a multiplication. False if it breaks off, or is not working at all.
    fn partial_products(&mut self, worked: &mut Worked<Printed<'a>>) -> bool {
        // What the headline took for the product is the first partial one.
        worked.rows.push(worked.whole.clone());
        while self.skip_step(TokenKind::Plus) {
            let Some(row) = self.word() else { return false };
            worked.rows.push(row);
        }
        if !self.skip_step(EQUALS) {
            return false;
        }
        let Some(total) = self.word() else { return false };
        // `AB * C0 = DE = DE0` has one row, and as a chain it would equate words of two lengths.
        let zeros = worked.factor.symbols.len() - 1;
        let is_shifted = zeros > 0 && total.symbols.len() == worked.whole.symbols.len() + zeros;
        worked.whole = total;
        worked.rows.len() > 1 || is_shifted || self.committed
    }

    /// Reads the rest of a division or root. False if it breaks off, or is not working at all.
    fn subtractions(&mut self, worked: &mut Worked<Printed<'a>>) -> bool {
        while self.skip_step(TokenKind::Minus) {
            let Some(subtracted) = self.word() else { return false };
            worked.rows.push(subtracted);
            if !self.skip(EQUALS) {
                break;
            }
            let Some(left) = self.word() else { return false };
            worked.rows.push(left);
        }
        // `AB / C = D - E` is an ordinary equation.
        worked.rows.len() > 1 || self.committed
    }
}
