//! The many ways to type one thing: a blank, a long number, the base of a word, a rule.

use itertools::Itertools;

use crate::notation::line::{Glyph, Line, is_symbol, plain};
use crate::notation::names::{is_comparison, is_equation, lowered, takes_argument};
use crate::puzzle::Rules;

/// The line with one spelling for each of those.
pub(super) fn standard(line: Line, rules: &Rules) -> Line {
    let mut line = boxed(line, rules);
    let mut respell = |marks: &[char], respell: fn(&mut [char], &Rules)| {
        if line.text.contains(|symbol| marks.contains(&plain(symbol)) && !rules.is_blank(symbol)) {
            let typed = line.chars();
            let mut chars = typed.clone();
            respell(&mut chars, rules);
            let changes = line.glyphs().into_iter().zip(typed.iter().zip(&chars));
            let kept = changes.filter(|(_, (_, new))| **new != GONE);
            let glyphs =
                kept.map(|(glyph, (old, new))| if old == new { glyph } else { glyph.with(*new) });
            line = Line::of_glyphs(glyphs.collect()).unwrap_or_else(|| line.clone());
        }
    };
    respell(&['-', '_', '─'], unflatten);
    respell(&[','], drop_thousands_commas);
    respell(&['('], lower_bracketed_bases);
    respell(&['_'], settle_underscores);
    line
}

/// Stands in the place of a character that is left out.
const GONE: char = '\u{FFFF}';

fn symbols_in<'a>(chars: impl Iterator<Item = &'a char>, rules: &Rules) -> usize {
    chars.take_while(|&&symbol| is_symbol(symbol, rules)).count()
}

/// `EGG +EGG ------ PAGE`, a stack that has lost its line ends.
fn unflatten(chars: &mut [char], rules: &Rules) {
    let is_stroke = |symbol: &char| "-_─".contains(*symbol);
    let Some(start) = chars.windows(3).position(|three| three.iter().all(is_stroke)) else {
        return;
    };
    let end = start + chars[start..].iter().take_while(|symbol| is_stroke(symbol)).count();
    let words = String::from_iter(&chars[..start]);
    let has_sign =
        words.trim().chars().skip(1).any(|sign| "+-×*".contains(sign)) || words.contains(" x ");
    let has_total = chars[end..].iter().any(|&symbol| is_symbol(symbol, rules));
    if has_sign && has_total && !chars.iter().any(|&symbol| is_comparison(symbol) || symbol == '|')
    {
        chars[start..end].fill(GONE);
        chars[start] = '=';
        let closing =
            chars.iter_mut().rev().take_while(|symbol| is_stroke(symbol) || **symbol == ' ');
        closing.for_each(|symbol| *symbol = GONE);
    }
}

/// `AB,CDE × 4 = ED,CBA` and `25,1x8`; but not `A=1,BCD=2`, `gcd(AB,CDE)` or `AB,CDE are prime`.
fn drop_thousands_commas(chars: &mut [char], rules: &Rules) {
    let commas = chars.iter().positions(|&symbol| matches!(symbol, ',' | ';')).collect_vec();
    let compares = |part: &[char]| part.iter().any(|&symbol| is_comparison(symbol));
    let mut from_first_word = chars.iter().skip_while(|&&one| !is_symbol(one, rules));
    let is_row = !from_first_word.any(|one| one.is_whitespace());
    for (index, &at) in commas.iter().enumerate() {
        let left = &chars[index.checked_sub(1).map_or(0, |before| commas[before] + 1)..at];
        let right = &chars[at + 1..commas.get(index + 1).copied().unwrap_or(chars.len())];
        let before = symbols_in(left.iter().rev(), rules);
        let after = symbols_in(right.iter().take_while(|&&symbol| symbol != '?'), rules);
        if chars[at] != ','
            || !(1..=3).contains(&before)
            || after != 3
            || (compares(left) && compares(right))
        {
            continue;
        }
        let (outside, word) = left.split_at(left.len() - before);
        let goes_on = outside.is_empty() && index > 0 && chars[commas[index - 1]] == GONE;
        let neighbours =
            [outside.iter().rfind(|one| **one != ' '), right[3..].iter().find(|one| **one != ' ')];
        let is_sign = |&sign: &char| "+-×*/÷".contains(sign) || is_comparison(sign);
        let is_operand = neighbours.into_iter().flatten().any(is_sign)
            || right[3..].starts_with(&[' ', 'x', ' ']);
        let has_digit = word.iter().chain(&right[..3]).any(char::is_ascii_digit);
        let is_argument = String::from_iter(outside).to_lowercase().contains("gcd(");
        let is_english = right[..3].iter().all(char::is_ascii_lowercase)
            && !word.iter().all(char::is_ascii_lowercase);
        if (is_operand || has_digit || goes_on || is_row) && !is_argument && !is_english {
            chars[at] = GONE;
        }
    }
}

/// `AB(7)`; and `AB (7)` if another word of the equation has such a mark.
fn lower_bracketed_bases(chars: &mut [char], rules: &Rules) {
    let mut marks = Vec::new();
    for open in chars.iter().positions(|&symbol| symbol == '(') {
        let digits = String::from_iter(
            chars[open + 1..].iter().take_while(|one| one.is_ascii_digit()).take(3),
        );
        let end = open - usize::from(chars[..open].ends_with(&[' ']));
        let word = &chars[end - symbols_in(chars[..end].iter().rev(), rules)..end];
        let is_base = digits.parse().is_ok_and(|base: u32| (2..=36).contains(&base));
        let is_name = takes_argument(&String::from_iter(word))
            || word.iter().filter(|one| one.is_lowercase()).count() > 3;
        if is_base && chars.get(open + 1 + digits.len()) == Some(&')') && word.len() > 1 && !is_name
        {
            let is_sure = end == open && !word.iter().all(char::is_ascii_digit);
            marks.push((end..open + digits.len() + 2, is_sure));
        }
    }
    let are_several = marks.len() > 1 && is_equation(&String::from_iter(&*chars), rules);
    for (mark, _) in marks.into_iter().filter(|&(_, is_sure)| is_sure || are_several) {
        for symbol in &mut chars[mark] {
            *symbol = if symbol.is_ascii_digit() { lowered(*symbol) } else { GONE };
        }
    }
}

/// After a word with letters, `_7` is its base. Elsewhere in an equation or a sentence, `_` is a blank.
/// In a row it may also underline, which `second` settles.
fn settle_underscores(chars: &mut [char], rules: &Rules) {
    let text = String::from_iter(&*chars);
    let is_word = |word: &&str| !word.contains(char::is_lowercase) || word.contains('_');
    let words = text.split_whitespace().filter(is_word);
    let is_letter =
        |one: char| is_symbol(one, rules) && !one.is_ascii_digit() && !"?□x".contains(one);
    let has_letters =
        words.filter(|word| !matches!(*word, "X" | "A" | "I")).any(|word| word.contains(is_letter));
    let is_row = !is_equation(&text, rules) && text.matches(char::is_lowercase).count() < 4;
    // `Name: ______` is a line to write on.
    if text.contains("____") && !is_equation(&text, rules) {
        return;
    }
    for at in 0..chars.len() {
        if chars[at] != '_' || chars[..at].ends_with(&['i', 's']) {
            continue;
        }
        let digits = chars[at + 1..].iter().take_while(|symbol| symbol.is_ascii_digit()).count();
        let follows_word = at > 0 && is_symbol(chars[at - 1], rules);
        let ends_word = chars
            .get(at + 1 + digits)
            .is_none_or(|&next| next == '?' || !(is_symbol(next, rules) || next == '_'));
        if has_letters && follows_word && ends_word && (1..=2).contains(&digits) {
            chars[at] = GONE;
            chars[at + 1..=at + digits].iter_mut().for_each(|digit| *digit = lowered(*digit));
        } else if !(is_row
            || (follows_word && chars[at - 1].is_lowercase() && digits == 0 && !ends_word))
        {
            chars[at] = '□';
        }
    }
}

/// Writes `□` for each pair of empty brackets.
fn boxed(line: Line, rules: &Rules) -> Line {
    let marks = line.text.chars().map(plain).filter(|symbol| !symbol.is_whitespace());
    if !marks.tuple_windows().any(|(opening, closing)| is_pair(opening, closing)) {
        return line;
    }
    let mut glyphs: Vec<Glyph> = Vec::new();
    let mut last_mark: Option<usize> = None;
    for glyph in line.glyphs() {
        if glyph.symbol.is_whitespace() {
            glyphs.push(glyph);
        } else if let Some(index) = last_mark
            && is_pair(plain(glyphs[index].symbol), plain(glyph.symbol))
        {
            glyphs.truncate(index + 1);
            glyphs[index].symbol = '□';
        } else {
            last_mark = Some(glyphs.len());
            glyphs.push(glyph);
        }
    }
    let is_equation = is_equation(&line.text, rules);
    Line::of_glyphs(closed_up(glyphs, is_equation, rules)).unwrap_or(line)
}

fn is_pair(opening: char, closing: char) -> bool {
    matches!((opening, closing), ('(', ')') | ('[', ']'))
}

/// People space such words by eye, so a single space inside one is dropped. An `x` may be times,
/// and in an equation small letters may be English.
fn closed_up(glyphs: Vec<Glyph>, is_equation: bool, rules: &Rules) -> Vec<Glyph> {
    let symbols: Vec<char> = glyphs.iter().map(|glyph| plain(glyph.symbol)).collect();
    let is_part = |symbol: char| {
        let may_be_other = matches!(symbol, 'x' | 'X') || (is_equation && symbol.is_lowercase());
        is_symbol(symbol, rules) && !may_be_other
    };
    let is_inside_word = |index: usize| {
        matches!(symbols[index.saturating_sub(1)..], [before, ' ', after, ..]
            if index > 0 && is_part(before) && is_part(after))
    };
    let kept = glyphs.into_iter().enumerate().filter(|&(index, _)| !is_inside_word(index));
    kept.map(|(_, glyph)| glyph).collect()
}
