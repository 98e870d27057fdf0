//! What one line of a stacked puzzle is, judged on its own.

use std::ops::Range;

use itertools::Itertools;

use super::line::{Line, is_symbol, stray};
use super::working::Printed;
use crate::error::Result;
use crate::puzzle::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Plus,
    Minus,
    Times,
    Equals,
    /// The degree, where the sign states it.
    Radical(Option<usize>),
}

/// A row that holds a word.
#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    pub before: Option<Mark>,
    pub word: Printed<'a>,
    pub after: Option<Mark>,
    /// A rule line stands directly above.
    pub under_rule: bool,
    /// On the line of a division bracket: the divisor, and the quotient if it is on the right.
    pub bracket: Option<(Printed<'a>, Option<Printed<'a>>)>,
}

pub(super) enum Shape<'a> {
    /// A rule line, perhaps with the operator beside it.
    Rule(Option<Mark>),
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
pub(super) fn doubtful_mark(symbol: char) -> Option<Mark> {
    match symbol {
        'x' | 'X' | '*' => Some(Mark::Times),
        'V' | 'v' => Some(Mark::Radical(None)),
        _ => None,
    }
}

/// Whether the only small letter in these rows is one `x`, which may then be a times sign.
pub(super) fn has_lone_small_x(rows: &[Row], rules: &Rules) -> bool {
    let symbols = rows.iter().flat_map(|row| &row.word.symbols);
    symbols.filter(|symbol| symbol.is_lowercase()).eq(&['x']) && !rules.is_blank('x')
}

fn rule(text: &str) -> Option<Shape<'static>> {
    let is_run = |text: &str| {
        let run = text.trim_start_matches(['+', '┌']).trim_end_matches('+');
        !run.trim().is_empty() && run.chars().all(|c| "-=_─━═‾¯".contains(c) || c.is_whitespace())
    };
    let signed = |run: &str, sign: Mark| {
        let run = run.trim();
        (is_run(run) && run.len() > 1 && !run.contains(' ')).then_some(Shape::Rule(Some(sign)))
    };
    let after = text.rsplit_once(' ').and_then(|(run, sign)| {
        let sign = sign.chars().exactly_one().ok()?;
        let sign = mark(sign).or(doubtful_mark(sign));
        signed(run, sign.filter(|mark| !matches!(mark, Mark::Radical(_)))?)
    });
    let before = text.split_once(' ').and_then(|(sign, run)| {
        let sign = mark(sign.chars().exactly_one().ok()?);
        signed(run, sign.filter(|mark| matches!(mark, Mark::Minus | Mark::Times))?)
    });
    after.or(before).or_else(|| is_run(text).then_some(Shape::Rule(None)))
}

struct Scan<'a, 'b> {
    line: &'a Line,
    chars: &'b [char],
    rules: &'b Rules,
}

impl<'a> Scan<'a, '_> {
    fn trim(&self, mut range: Range<usize>, also: &[char]) -> Range<usize> {
        let skip =
            |index: usize| self.chars[index].is_whitespace() || also.contains(&self.chars[index]);
        while !range.is_empty() && skip(range.start) {
            range.start += 1;
        }
        while !range.is_empty() && skip(range.end - 1) {
            range.end -= 1;
        }
        range
    }

    fn word(&self, range: Range<usize>) -> Result<Printed<'a>> {
        let mut word = Printed { line: self.line, symbols: Vec::new(), at: Vec::new() };
        for index in range.clone() {
            let symbol = self.chars[index];
            if is_symbol(symbol, self.rules) || matches!(symbol, '*' | '.') {
                word.symbols.push(symbol);
                word.at.push(index);
            } else if mark(symbol).is_some() || ")|\\".contains(symbol) {
                let why =
                    "expected one word in this row; puzzles printed side by side must be separated";
                return Err(self.line.error(index, why));
            } else if !symbol.is_whitespace() && symbol != '\'' {
                return Err(self.line.error(index, stray(symbol)));
            }
        }
        if word.symbols.is_empty() {
            return Err(self.line.error(range.start, "expected a word here"));
        }
        Ok(word)
    }
}

pub(super) fn shape<'a>(line: &'a Line, rules: &Rules) -> Result<Shape<'a>> {
    let chars = line.chars();
    let scan = Scan { line, chars: &chars, rules };
    let mut rest = scan.trim(0..chars.len(), &[]);
    if !rest.is_empty()
        && !chars[rest.clone()].iter().any(|&symbol| rules.is_blank(symbol))
        && !is_symbol(chars[rest.start], rules)
        && let Some(rule) = rule(&String::from_iter(&chars[rest.clone()]))
    {
        return Ok(rule);
    }
    let (mut before, mut after, mut bracket) = (None, None, None);
    if let ['³' | '3', '√', ..] = chars[rest.clone()] {
        (before, rest.start) = (Some(Mark::Radical(Some(3))), rest.start + 2);
    } else if let Some(found) = chars[rest.clone()].first().copied().and_then(mark) {
        // Some books set the operator off with a bracket, as `+) MORE`.
        let skipped = 1 + usize::from(chars.get(rest.start + 1) == Some(&')'));
        (before, rest.start) = (Some(found), rest.start + skipped);
    }
    if let Some(found) = chars[rest.clone()].last().copied().and_then(mark) {
        (after, rest.end) = (Some(found), rest.end - 1);
    }
    rest = scan.trim(rest, if rules.is_blank('_') { &[] } else { &['_'] });
    if let Some(at) = rest.clone().find(|&index| ")|\\".contains(chars[index])) {
        let opening = (at..rest.end).find(|&index| chars[index] == '(');
        let quotient = opening.map(|opening| scan.word(opening + 1..rest.end)).transpose()?;
        bracket = Some((scan.word(rest.start..at)?, quotient));
        rest = at + 1..opening.unwrap_or(rest.end);
    }
    let word = scan.word(rest)?;
    Ok(Shape::Row(Box::new(Row { before, word, after, under_rule: false, bracket })))
}

impl Printed<'_> {
    /// The distance from each symbol to the next, if it is the same throughout.
    /// A single symbol has pitch 0.
    pub fn pitch(&self) -> Option<usize> {
        let mut steps = self.at.iter().tuple_windows().map(|(a, b)| b - a).peekable();
        let first = steps.peek().copied().unwrap_or(0);
        steps.all(|step| step == first).then_some(first)
    }

    /// The word without its first symbol, if that is set off by a gap and could be an operator.
    pub fn after_doubtful_mark(&self) -> Option<(Mark, Self)> {
        let mark = doubtful_mark(*self.symbols.first()?)?;
        let (symbols, at) = (self.symbols[1..].to_vec(), self.at[1..].to_vec());
        (*at.first()? > self.at[0] + 1).then_some((mark, Printed { line: self.line, symbols, at }))
    }
}
