//! What one line of a stacked puzzle is, judged on its own.

use std::ops::Range;

use itertools::Itertools;

use crate::error::Result;
use crate::notation::line::{Line, first_symbol, is_symbol, stray};
use crate::notation::printed::Printed;
use crate::puzzle::Rules;

const DIVISION_BRACKETS: [char; 3] = [')', '|', '\\'];

/// An operator beside a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::notation) enum Mark {
    Plus,
    Minus,
    Times,
    Divide,
    Equals,
    /// The degree, where the sign states it.
    Radical(Option<usize>),
}

/// A row that holds a word.
#[derive(Clone, Debug)]
pub(in crate::notation) struct Row<'a> {
    pub before: Option<Mark>,
    pub word: Printed<'a>,
    pub after: Option<Mark>,
    /// A rule line stands directly above.
    pub under_rule: bool,
    pub bracket: Option<Bracket<'a>>,
}

/// What stands beside the dividend, on the line of a division bracket.
#[derive(Clone, Debug)]
pub(in crate::notation) struct Bracket<'a> {
    pub divisor: Printed<'a>,
    /// Only if it is written on the right.
    pub quotient: Option<Printed<'a>>,
}

pub(in crate::notation) enum RowOrRule<'a> {
    /// A rule line, perhaps with the operator beside it.
    Rule(Option<Mark>),
    /// An operator alone on its line, which belongs to the row under it.
    Sign(Mark),
    Row(Box<Row<'a>>),
}

fn mark(symbol: char) -> Option<Mark> {
    Some(match symbol {
        '+' => Mark::Plus,
        '-' => Mark::Minus,
        '×' => Mark::Times,
        '=' => Mark::Equals,
        '√' => Mark::Radical(Some(2)),
        '∛' => Mark::Radical(Some(3)),
        _ => return None,
    })
}

/// The operator that a symbol would be, if it is not a letter or blank.
fn doubtful_mark(symbol: char) -> Option<Mark> {
    match symbol {
        'x' | 'X' | '*' => Some(Mark::Times),
        'V' | 'v' => Some(Mark::Radical(None)),
        _ => None,
    }
}

/// Whether the only small letter in these rows is one `x`, which may then be a times sign.
pub(in crate::notation) fn has_lone_small_x(rows: &[Row], rules: &Rules) -> bool {
    let symbols = rows.iter().flat_map(|row| &row.word.symbols);
    let small_letters = symbols.filter(|symbol| symbol.is_lowercase());
    small_letters.copied().eq(['x']) && !rules.is_blank('x')
}

impl<'a> Row<'a> {
    /// The row with its first symbol as an operator, if that could be one and is set off by a gap.
    pub fn with_operator(&self) -> Option<Row<'a>> {
        let Printed { symbols, at, .. } = &self.word;
        let [first, second, ..] = at[..] else { return None };
        let mark = doubtful_mark(symbols[0].first())?;
        if second == first + 1 {
            return None;
        }
        let mut row = Row { before: Some(mark), ..self.clone() };
        row.word.remove(0);
        Some(row)
    }

    /// Whether it is the row of a division that has the bracket, or of a root that has the radical.
    pub fn is_head(&self) -> bool {
        self.bracket.is_some() || matches!(self.before, Some(Mark::Radical(_)))
    }

    /// The word of a row that has no operator, except perhaps `allowed`.
    pub fn word_after(&self, allowed: Option<Mark>) -> Result<Printed<'a>> {
        let has_other_operator = self.before.is_some() && self.before != allowed;
        if has_other_operator || self.bracket.is_some() {
            return Err(self.word.error(match allowed {
                Some(Mark::Plus) => "expected a partial product in this row",
                Some(Mark::Minus) => "expected a row to subtract here",
                Some(_) => "expected a result in this row, with no operator",
                None => "expected no operator in this row",
            }));
        }
        Ok(self.word.clone())
    }
}

pub(in crate::notation) fn read<'a>(line: &'a Line, rules: &Rules) -> Result<RowOrRule<'a>> {
    let chars = line.chars();
    let mut scan = RowScan { line, chars: &chars, rules, rest: 0..chars.len() };
    scan.trim(char::is_whitespace);
    // The bar of a division may run down beside the rows under its head.
    if scan.unread().first() == Some(&'|') && !rules.is_blank('|') {
        scan.rest.start += 1;
        scan.trim(char::is_whitespace);
    }
    if let [sign @ ('+' | '×' | '÷')] = *scan.unread() {
        return Ok(RowOrRule::Sign(mark(sign).unwrap_or(Mark::Divide)));
    }
    if let Some(rule) = scan.as_rule() {
        return Ok(rule);
    }
    let before = scan.take_operator_before();
    let after = scan.take_operator_after();
    // Underscores round a word are its underlining.
    scan.trim(|symbol| symbol.is_whitespace() || (symbol == '_' && !rules.is_blank('_')));
    let bracket = scan.take_bracket()?;
    let word = scan.word(scan.rest.clone())?;
    Ok(RowOrRule::Row(Box::new(Row { before, word, after, under_rule: false, bracket })))
}

/// `None` unless the line is a row that holds a word.
pub(in crate::notation) fn with_word<'a>(line: &'a Line, rules: &Rules) -> Option<Row<'a>> {
    if let Ok(RowOrRule::Row(row)) = read(line, rules) { Some(*row) } else { None }
}

/// Reads a line from both ends inwards, until only its word is left.
struct RowScan<'a, 'b> {
    line: &'a Line,
    chars: &'b [char],
    rules: &'b Rules,
    /// The part of `chars` that is not yet read.
    rest: Range<usize>,
}

impl<'a> RowScan<'a, '_> {
    fn unread(&self) -> &[char] {
        &self.chars[self.rest.clone()]
    }

    fn trim(&mut self, is_padding: impl Fn(char) -> bool) {
        while !self.rest.is_empty() && is_padding(self.chars[self.rest.start]) {
            self.rest.start += 1;
        }
        while !self.rest.is_empty() && is_padding(self.chars[self.rest.end - 1]) {
            self.rest.end -= 1;
        }
    }

    fn as_rule(&self) -> Option<RowOrRule<'a>> {
        let first = *self.unread().first()?;
        let has_blank = self.unread().iter().any(|&symbol| self.rules.is_blank(symbol));
        if has_blank || is_symbol(first, self.rules) {
            return None;
        }
        let text = String::from_iter(self.unread());
        let operator = operator_after_rule(&text).or_else(|| operator_before_rule(&text));
        (operator.is_some() || is_rule(&text)).then_some(RowOrRule::Rule(operator))
    }

    fn take_operator_before(&mut self) -> Option<Mark> {
        let (found, length) = match *self.unread() {
            ['³' | '3', '√', ..] => (Mark::Radical(Some(3)), 2),
            [sign @ ('/' | '÷' | ':'), ..] if !self.rules.is_blank(sign) => (Mark::Divide, 1),
            // Some books set the operator off with a bracket, as `+) MORE`.
            [first, ')', ..] => (mark(first)?, 2),
            ['·' | '⋅', ' ', ..] if !self.rules.is_blank('·') => (Mark::Times, 1),
            [first, ..] => (mark(first)?, 1),
            [] => return None,
        };
        self.rest.start += length;
        Some(found)
    }

    fn take_operator_after(&mut self) -> Option<Mark> {
        let found = mark(*self.unread().last()?)?;
        self.rest.end -= 1;
        Some(found)
    }

    fn find(&self, signs: &[char], from: usize) -> Option<usize> {
        let is_sign = |symbol: char| signs.contains(&symbol) && !self.rules.is_blank(symbol);
        (from..self.rest.end).find(|&index| is_sign(self.chars[index]))
    }

    /// Takes all but the dividend from the Dutch `DIVISOR / DIVIDEND \ QUOTIENT`, or from
    /// `DIVIDEND : DIVISOR = QUOTIENT`.
    fn take_headline(&mut self) -> Result<Option<Bracket<'a>>> {
        let Range { start, end } = self.rest;
        let Some(first) = self.find(&['/', ':', '÷'], start) else { return Ok(None) };
        let Some(second) = self.find(&['\\', '='], first) else { return Ok(None) };
        let (divisor, dividend) = match self.chars[second] {
            '=' => (first + 1..second, start..first),
            _ => (start..first, first + 1..second),
        };
        let bracket =
            Bracket { divisor: self.word(divisor)?, quotient: Some(self.word(second + 1..end)?) };
        self.rest = dividend;
        Ok(Some(bracket))
    }

    /// Takes all but the dividend from `DIVISOR)DIVIDEND(QUOTIENT`.
    fn take_bracket(&mut self) -> Result<Option<Bracket<'a>>> {
        if let Some(bracket) = self.take_headline()? {
            return Ok(Some(bracket));
        }
        let Range { start, end } = self.rest;
        let is_bracket = |&index: &usize| DIVISION_BRACKETS.contains(&self.chars[index]);
        let Some(bracket) = (start..end).find(is_bracket) else { return Ok(None) };
        let opening = (bracket..end).find(|&index| self.chars[index] == '(');
        let quotient = opening.map(|opening| self.word(opening + 1..end)).transpose()?;
        let divisor = self.word(start..bracket)?;
        self.rest = bracket + 1..opening.unwrap_or(end);
        Ok(Some(Bracket { divisor, quotient }))
    }

    fn word(&self, range: Range<usize>) -> Result<Printed<'a>> {
        let mut word = Printed::empty(self.line);
        let mut index = range.start;
        while index < range.end {
            let symbol = self.chars[index];
            let whole = first_symbol(&self.chars[index..range.end]);
            if is_symbol(symbol, self.rules) || matches!(symbol, '*' | '.') {
                word.push(whole, index);
            } else if mark(symbol).is_some() || DIVISION_BRACKETS.contains(&symbol) {
                let why = "expected one word in this row; puzzles side by side need two spaces between them";
                return Err(self.line.error(index, why));
            } else if !symbol.is_whitespace() && symbol != '\'' {
                return Err(self.line.error(index, stray(symbol)));
            }
            index += whole.code_points();
        }
        if word.symbols.is_empty() {
            return Err(self.line.error(range.start, "expected a word here"));
        }
        Ok(word)
    }
}

fn is_rule(text: &str) -> bool {
    let strokes = text.trim_start_matches(['+', '┌']).trim_end_matches('+');
    let is_stroke = |symbol: char| "-=_─━═‾¯".contains(symbol) || symbol.is_whitespace();
    !strokes.trim().is_empty() && strokes.chars().all(is_stroke)
}

/// Beside a broken rule such as `- - -`, a sign is just one more stroke.
fn is_unbroken_rule(text: &str) -> bool {
    let text = text.trim();
    is_rule(text) && text.len() > 1 && !text.contains(' ')
}

/// `----- +`
fn operator_after_rule(text: &str) -> Option<Mark> {
    let (rule, sign) = text.rsplit_once(' ')?;
    let sign = sign.chars().exactly_one().ok()?;
    match mark(sign).or(doubtful_mark(sign))? {
        Mark::Radical(_) => None,
        operator if is_unbroken_rule(rule) => Some(operator),
        _ => None,
    }
}

/// `- -----`
fn operator_before_rule(text: &str) -> Option<Mark> {
    let (sign, rule) = text.split_once(' ')?;
    let sign = sign.chars().exactly_one().ok()?;
    match mark(sign)? {
        operator @ (Mark::Minus | Mark::Times) if is_unbroken_rule(rule) => Some(operator),
        _ => None,
    }
}
