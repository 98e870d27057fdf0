//! Captions: `(Two words, 1-0)`, `base: 8`, `Duodecimal`.

use super::line::{Line, is_symbol, plain};
use crate::error::{Error, Result};
use crate::puzzle::{KeyOrder, Rules, check_base};

#[derive(Clone, Debug, Default)]
pub(super) struct Caption {
    base: Option<u32>,
    order: Option<KeyOrder>,
    /// A caption that cannot be read fails its puzzle, which it would otherwise misdescribe.
    fault: Option<Error>,
    /// It states a base with no brackets, as a heading would.
    pub may_be_heading: bool,
}

fn base_named(word: &str) -> Option<u32> {
    let names = [("undecimal", 11), ("duodecimal", 12), ("hexadecimal", 16)];
    names.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|&(_, base)| base)
}

/// These could be words of a puzzle, so they name a base only in brackets.
fn base_in_words(text: &str) -> Option<u32> {
    let numbers = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen";
    match text {
        "binary" => Some(2),
        "ternary" => Some(3),
        "octal" => Some(8),
        _ => numbers
            .split(' ')
            .zip(2..)
            .find(|&(name, _)| text.strip_prefix("base ") == Some(name))
            .map(|(_, base)| base),
    }
}

/// After an operator, what looks like a caption is part of the puzzle: `A = B * (1-0)`.
fn awaits_operand(before: &str, rules: &Rules) -> bool {
    let Some(last) = before.chars().next_back() else { return false };
    let is_rule = !before.chars().any(|symbol| is_symbol(symbol, rules));
    let is_equation = before.contains(['=', '<', '>']);
    let after_word = |operator| {
        let rest = before.strip_suffix(operator);
        rest.is_some_and(|rest: &str| {
            rest.trim_end().ends_with(|c| is_symbol(c, rules) || c == ')')
        })
    };
    let multiplies =
        last == '*' || after_word(" x") || after_word(" X") || before.ends_with("sqrt");
    !is_rule && ("+-×·/÷%^√∛(=<>≠≤≥".contains(last) || (is_equation && multiplies))
}

impl Caption {
    /// Cuts a caption off the end of a line, or out of a title.
    pub fn take(line: &mut Line, rules: &Rules) -> Option<Caption> {
        // Most lines are told apart by their last character alone.
        let last = plain(line.text.chars().next_back()?);
        if !matches!(last, ')' | '.' | 'l' | 'L' | '0'..='9') {
            return None;
        }
        let text: String = line.chars().into_iter().collect();
        let (start, mut caption) =
            Self::bracketed(&text).or_else(|| Self::bare(&text)).or_else(|| Self::remark(&text))?;
        if awaits_operand(text[..start].trim_end(), rules) {
            return None;
        }
        let kept = text[..start].chars().count();
        caption.fault = caption.fault.map(|fault| line.locate(kept, fault));
        line.text = line.text.chars().take(kept).collect();
        line.trim_end();
        Some(caption)
    }

    fn of_base(base: u32) -> Caption {
        Caption { base: Some(base), ..Caption::default() }
    }

    /// A title such as `Duodecimal division`, `Base 8:` or `C-1. (Two words, 0-9) RAMBLER` says as
    /// much as a caption does.
    pub fn in_title(title: &str) -> Option<Caption> {
        let named = title.split(|symbol: char| !symbol.is_alphabetic()).find_map(base_named);
        let bracketed = title.find(')').and_then(|end| Self::bracketed(&title[..=end]));
        let stated = bracketed.or_else(|| Self::bare(title.trim().strip_suffix(':')?));
        [named.map(Caption::of_base), stated.map(|(_, caption)| caption)]
            .into_iter()
            .flatten()
            .reduce(|mut all, one| {
                all.merge(one);
                all
            })
    }

    /// `(Dudeney)` after an equation in capitals.
    fn remark(text: &str) -> Option<(usize, Caption)> {
        let (equation, remark) = text.strip_suffix(')')?.rsplit_once(" (")?;
        let is_prose = |symbol: char| symbol.is_alphanumeric() || " ,.'".contains(symbol);
        let is_remark =
            remark.chars().all(is_prose) && remark.matches(char::is_lowercase).count() > 2;
        let is_in_capitals = equation.contains('=') && !equation.contains(char::is_lowercase);
        (is_remark && is_in_capitals).then(|| (equation.len() + 1, Caption::default()))
    }

    fn bracketed(text: &str) -> Option<(usize, Caption)> {
        let inner = text.trim_end_matches('.').strip_suffix(')')?;
        let start = inner.rfind('(')?;
        let (mut caption, mut counts_words) = (Caption::default(), false);
        for part in inner[start + 1..].split([',', ';', '.']) {
            let part = part.trim().to_lowercase();
            let words: Vec<&str> = part.split_whitespace().collect();
            let order = match words[..] {
                [_, "word" | "words", ref rest @ ..] => {
                    counts_words = true;
                    rest.concat()
                }
                _ => words.concat(),
            };
            let digits = order.chars().filter(char::is_ascii_digit).count();
            let is_range = order.len() == 3 && order.contains('-') && order.contains('0');
            let is_list = order.chars().all(|symbol| symbol.is_ascii_alphanumeric())
                && (digits >= 6 && digits >= order.len().min(10) - 1
                    || counts_words && order.parse::<KeyOrder>().is_ok());
            let part = part.strip_prefix("in ").unwrap_or(&part);
            if let Some(base) =
                Self::stated_base(part).or(base_in_words(part).map(Caption::of_base))
            {
                caption.merge(base);
            } else if is_range || is_list {
                let (order, fault) = split(order.to_uppercase().parse());
                caption.merge(Caption { order, fault, ..Caption::default() });
            }
        }
        let says_something =
            caption.base.is_some() || caption.order.is_some() || caption.fault.is_some();
        (counts_words || says_something).then_some((start, caption))
    }

    fn bare(text: &str) -> Option<(usize, Caption)> {
        let text = text.trim_end_matches('.');
        let starts = text.char_indices().rev().take(16).map(|(index, _)| index);
        starts.filter(|&start| start == 0 || text[..start].ends_with([' ', '\t'])).find_map(
            |start| {
                Some((
                    start,
                    Caption { may_be_heading: true, ..Self::stated_base(&text[start..])? },
                ))
            },
        )
    }

    fn stated_base(text: &str) -> Option<Caption> {
        if let Some(base) = base_named(text) {
            return Some(Caption::of_base(base));
        }
        let (word, rest) = text.split_at_checked(4)?;
        let number = rest.trim_start_matches([':', ' ', '\t']);
        let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
        (word.eq_ignore_ascii_case("base") && is_number && number != rest).then(|| {
            let (base, fault) = split(check_base(number.parse().unwrap_or(u32::MAX)));
            Caption { base, fault, ..Caption::default() }
        })
    }

    pub fn merge(&mut self, other: Caption) {
        fn clash<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_some() && b.is_some() && a != b
        }
        let disagree = clash(&self.base, &other.base) || clash(&self.order, &other.order);
        let disagreement = disagree.then(|| Error::input("this puzzle's captions disagree"));
        self.fault = self.fault.take().or(other.fault).or(disagreement);
        self.may_be_heading |= other.may_be_heading;
        self.base = self.base.or(other.base);
        self.order = self.order.take().or(other.order);
    }

    /// Fills in what the rules leave open.
    pub fn apply(&self, rules: &mut Rules, notes: &mut Vec<String>) -> Result<()> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        if let (Some(base), Some(order)) = (self.base, &self.order)
            && !order.agrees_with(base)
        {
            return Err(Error::input(format!(
                "the caption's order {order} is not one of base {base}"
            )));
        }
        let implied = |order: &Option<KeyOrder>| order.as_ref().and_then(KeyOrder::implied_base);
        rules.base =
            rules.base.or(self.base).or(implied(&rules.key_order)).or(implied(&self.order));
        match (&self.order, &rules.key_order) {
            (Some(order), None) if order.suits(rules.base.unwrap_or(10)) => {
                rules.key_order = Some(order.clone());
            }
            (Some(order), None) => notes.push(format!("the key order {order} is for another base")),
            _ => {}
        }
        Ok(())
    }
}

fn split<T>(result: Result<T>) -> (Option<T>, Option<Error>) {
    match result {
        Ok(value) => (Some(value), None),
        Err(error) => (None, Some(Error::input(format!("in the caption: {error}")))),
    }
}
