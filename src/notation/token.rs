//! Splits a one-line puzzle into words and operators.

use std::ops::Range;

use super::line::{Line, is_symbol, stray};
use crate::error::Result;
use crate::puzzle::{Comparison, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// A word with apostrophes between its groups of digits, as radicands have.
    Grouped,
    Constant,
    Plus,
    Minus,
    Times,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    Superscript,
    Radical(u32),
    Open,
    Close,
    Compare(Comparison),
    Semicolon,
    /// `,` or `&&`.
    And,
    End,
}

pub(super) const EQUALS: Kind = Kind::Compare(Comparison::Equal);

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// Where its symbols are in `Tokens::symbols`.
    symbols: Range<usize>,
    /// Where it starts in the line.
    pub at: usize,
}

/// The tokens of a line. The last one is `End`.
pub(super) struct Tokens<'a> {
    pub line: &'a Line,
    pub list: Vec<Token>,
    symbols: Vec<char>,
    pub ended_in_full_stop: bool,
}

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub(super) fn superscript_value(symbol: char) -> Option<usize> {
    SUPERSCRIPTS.iter().position(|&known| known == symbol)
}

fn operator(rest: &[char]) -> Option<(Kind, usize)> {
    use Comparison::*;
    Some(match rest {
        ['+', ..] => (Kind::Plus, 1),
        ['-', ..] => (Kind::Minus, 1),
        ['*', '*', ..] => (Kind::Power, 2),
        ['^', ..] => (Kind::Power, 1),
        ['*' | '×' | '·' | '⋅', ..] => (Kind::Times, 1),
        ['/', '/', ..] => (Kind::FloorDivide, 2),
        ['/' | '÷' | '∕', ..] => (Kind::Divide, 1),
        ['%', ..] => (Kind::Modulo, 1),
        ['√', ..] => (Kind::Radical(2), 1),
        ['∛', ..] => (Kind::Radical(3), 1),
        ['³', '√', ..] => (Kind::Radical(3), 2),
        ['(' | '[', ..] => (Kind::Open, 1),
        [')' | ']', ..] => (Kind::Close, 1),
        ['=', '=', ..] => (EQUALS, 2),
        ['=', ..] => (EQUALS, 1),
        ['!', '=', ..] => (Kind::Compare(NotEqual), 2),
        ['≠', ..] => (Kind::Compare(NotEqual), 1),
        ['<', '=', ..] => (Kind::Compare(AtMost), 2),
        ['≤', ..] => (Kind::Compare(AtMost), 1),
        ['<', ..] => (Kind::Compare(Less), 1),
        ['>', '=', ..] => (Kind::Compare(AtLeast), 2),
        ['≥', ..] => (Kind::Compare(AtLeast), 1),
        ['>', ..] => (Kind::Compare(Greater), 1),
        [';', ..] => (Kind::Semicolon, 1),
        [',', ..] => (Kind::And, 1),
        ['&', '&', ..] => (Kind::And, 2),
        _ => return None,
    })
}

/// The length of a list number such as `12. ` or `3) ` at the start of a line.
pub(super) fn list_number(chars: &[char]) -> usize {
    let indent = chars.iter().take_while(|symbol| symbol.is_whitespace()).count();
    let digits = chars[indent..].iter().take_while(|symbol| symbol.is_ascii_digit()).count();
    match chars[indent + digits..] {
        ['.' | ')', ' ' | '\t', ..] if digits > 0 => indent + digits + 1,
        _ => 0,
    }
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a Line, rules: &Rules) -> Result<Self> {
        let symbols = line.chars();
        let in_word = |symbol: &char| is_symbol(*symbol, rules);
        let run = |from: usize, accept: &dyn Fn(&char) -> bool| {
            from + symbols[from..].iter().take_while(|symbol| accept(symbol)).count()
        };
        let mut list = Vec::with_capacity(symbols.len() / 2 + 2);
        let mut ended_in_full_stop = false;
        let mut at = if rules.is_blank('.') { 0 } else { list_number(&symbols) };
        while let Some(&first) = symbols.get(at) {
            let (kind, end) = if in_word(&first) {
                let (mut kind, mut end) = (Kind::Word, at);
                loop {
                    end += symbols[end..].iter().take_while(|symbol| in_word(symbol)).count();
                    match symbols[end..] {
                        ['\'', next, ..] if in_word(&next) => {
                            (kind, end) = (Kind::Grouped, end + 1)
                        }
                        _ => break (kind, end),
                    }
                }
            } else if let Some((kind, length)) = operator(&symbols[at..]) {
                (kind, at + length)
            } else if first == '\'' {
                let end = run(at + 1, &char::is_ascii_digit);
                if end == at + 1 || symbols.get(end) != Some(&'\'') {
                    return Err(line.error(at, "a constant is decimal digits in quotes, as '10'"));
                }
                (Kind::Constant, end + 1)
            } else if superscript_value(first).is_some() {
                (Kind::Superscript, run(at, &|&symbol| superscript_value(symbol).is_some()))
            } else if first.is_whitespace() || (first == '.' && at + 1 == symbols.len()) {
                ended_in_full_stop = first == '.';
                at += 1;
                continue;
            } else if first == '.' {
                return Err(line.error(at, "on one line a blank is `?`; or say --blank ."));
            } else {
                return Err(line.error(at, stray(first)));
            };
            list.push(Token { kind, symbols: at..end, at });
            at = end;
        }
        list.push(Token { kind: Kind::End, symbols: at..at, at });
        let mut tokens = Tokens { line, list, symbols, ended_in_full_stop };
        // Only where two words meet can there be letter spacing, or an `x` for times.
        let ends_operand = |token: &Token| {
            matches!(token.kind, Kind::Word | Kind::Constant | Kind::Close | Kind::Superscript)
        };
        if tokens.list.windows(2).any(|pair| ends_operand(&pair[0]) && pair[1].kind == Kind::Word) {
            tokens.join_spaced_letters()?;
            for index in 1..tokens.list.len() {
                if ends_operand(&tokens.list[index - 1]) && tokens.may_be_times(index) {
                    tokens.list[index].kind = Kind::Times;
                }
            }
        }
        Ok(tokens)
    }

    pub fn kind(&self, index: usize) -> Kind {
        self.list.get(index).map_or(Kind::End, |token| token.kind)
    }

    pub fn symbols(&self, index: usize) -> &[char] {
        self.list.get(index).map_or(&[], |token| &self.symbols[token.symbols.clone()])
    }

    pub fn is_keyword(&self, index: usize, keyword: &str) -> bool {
        self.symbols(index).iter().map(char::to_ascii_lowercase).eq(keyword.chars())
    }

    fn may_be_times(&self, index: usize) -> bool {
        matches!(self.symbols(index), ['x' | 'X' | '*'])
    }

    /// Reads `S E N D + M O R E` as `SEND + MORE`, if the whole line is spaced so.
    fn join_spaced_letters(&mut self) -> Result<()> {
        let is_word = |index: usize| self.kind(index) == Kind::Word;
        let words = || (0..self.list.len()).filter(|&index| is_word(index));
        let is_plain = |index: usize| is_word(index) && !self.may_be_times(index);
        if words().any(|index| self.symbols(index).len() > 1)
            || !words().any(|index| is_plain(index) && is_plain(index + 1))
        {
            return Ok(());
        }
        let only_x_is_small = words().all(|i| !is_plain(i) || !self.symbols(i)[0].is_lowercase());
        let (mut list, mut symbols) = (Vec::<Token>::new(), Vec::new());
        for (index, token) in self.list.iter().enumerate() {
            let mut kind = token.kind;
            let follows_word = list.last().is_some_and(|last| last.kind == Kind::Word);
            if follows_word && self.may_be_times(index) && is_word(index) && is_word(index + 1) {
                if !(only_x_is_small && self.symbols(index) == ['x']) {
                    let why = "this may be a letter or a times sign; close up the words, or use ×";
                    return Err(self.line.error(token.at, why));
                }
                kind = Kind::Times;
            }
            let start = symbols.len();
            symbols.extend_from_slice(self.symbols(index));
            match list.last_mut() {
                Some(last)
                    if follows_word
                        && kind == Kind::Word
                        && token.at == self.list[index - 1].at + 2 =>
                {
                    last.symbols.end = symbols.len();
                }
                _ => list.push(Token { kind, symbols: start..symbols.len(), at: token.at }),
            }
        }
        (self.list, self.symbols) = (list, symbols);
        Ok(())
    }
}
