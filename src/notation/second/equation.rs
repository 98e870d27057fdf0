//! The second readings of a puzzle on one line.

use super::rereading::{Rereading, without_punctuation};
use crate::notation::body::Notation;
use crate::notation::line::{Line, is_symbol};
use crate::puzzle::Rules;

pub(super) fn offers(line: &Line, rules: &Rules) -> Vec<Rereading> {
    let mut offers =
        Vec::from_iter(without_punctuation(Notation::Equation, std::slice::from_ref(line)));
    offers.extend(as_question(line));
    offers.extend(x_as_times(line, rules));
    offers.extend(without_list_mark(line, rules));
    offers.extend(as_chain(line, rules));
    offers
}

/// `A + B = 10; A - B = 2; A * B = ?`, which asks for the last value.
fn as_question(line: &Line) -> Option<Rereading> {
    let asked = line.text.strip_suffix('?')?.trim_end().strip_suffix('=')?;
    let (equations, asked) = asked.rsplit_once([';', ','])?;
    let taken = "`= ?` is read as a question, since no single digit fits there";
    let offered = "`= ?` is read as one digit; to ask for the value, write `find` before it in place of `= ?`";
    let rereading = Rereading::of_equation(line.part(0..equations.len())?).taken(taken);
    let is_asked = !asked.contains('?')
        && asked.contains(|symbol: char| symbol.is_alphabetic() || !symbol.is_ascii());
    Some(Rereading { asks: Some(asked.trim().into()), ..rereading.offered(offered) })
        .filter(|_| is_asked)
}

/// `ABCDx4=DCBA`. The `X` of `SIXTY + TEN` is not offered, since nothing sets it apart.
fn x_as_times(line: &Line, rules: &Rules) -> Option<Rereading> {
    let letter = ['x', 'X'].into_iter().find(|&letter| line.text.contains(letter))?;
    let is_other_letter = |symbol: char| symbol.is_alphabetic() && symbol != letter;
    let mut others = line.text.chars().filter(|&symbol| is_other_letter(symbol));
    let differs_in_case = others.all(|symbol| symbol.is_lowercase() != letter.is_lowercase());
    let has_operator = line.text.contains(['+', '-', '*', '×', '/', '÷']);
    let has_digit = line.text.contains(|symbol: char| symbol.is_ascii_digit());
    if (!differs_in_case && has_operator && !has_digit) || rules.is_blank(letter) {
        return None;
    }
    let chars = line.chars();
    let is_operand = |symbol: &char| is_symbol(*symbol, rules) || matches!(symbol, '(' | ')');
    let mut signs = Vec::new();
    for index in (1..chars.len() - 1).filter(|&index| chars[index] == letter) {
        let before = chars[..index].iter().rfind(|symbol| **symbol != ' ');
        let after = chars[index + 1..].iter().find(|symbol| **symbol != ' ');
        let neighbours = [chars[index - 1], chars[index + 1]];
        let is_set_off = neighbours.iter().any(|&symbol| !symbol.is_alphabetic());
        if neighbours != [' '; 2]
            && before.is_some_and(is_operand)
            && after.is_some_and(is_operand)
            && (differs_in_case || !has_operator || is_set_off)
        {
            signs.push(index);
        }
    }
    if signs.is_empty() {
        return None;
    }
    let reread = line.changed(|glyphs| signs.iter().for_each(|&at| glyphs[at].symbol = '×'))?;
    let taken = "`x` is read as times, since as a letter it would make a word too long";
    let offered = "`x` is read as a letter; if it is times, write × or put spaces round it";
    Some(Rereading::of_equation(reread).taken(taken).offered(offered))
}

/// The bullet of `- SEND + MORE = MONEY`, or the number of `1.SEND + MORE = MONEY`.
fn without_list_mark(line: &Line, rules: &Rules) -> Option<Rereading> {
    let text = line.text.trim_start();
    let after_digits = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let (rest, taken, offered) = if let Some(rest) = text.strip_prefix("- ") {
        (
            rest,
            "the first `-` is read as a bullet, since no negative number fits there",
            "the first `-` is read as a minus sign; if it is a bullet, leave it out",
        )
    } else if after_digits.len() < text.len() && !rules.is_blank('.') {
        (
            after_digits.strip_prefix('.').filter(|rest| rest.starts_with(char::is_alphabetic))?,
            "the first number is read as the puzzle's own, since no decimal fits there",
            "the first `.` is read as a decimal point; if it ends a list number, put a space after it",
        )
    } else {
        return None;
    };
    let skipped = line.text[..line.text.len() - rest.len()].chars().count();
    let reread = line.changed(|glyphs| _ = glyphs.drain(..skipped))?;
    Some(Rereading::of_equation(reread).taken(taken).offered(offered))
}

/// `AB / C = D - E = F`, if it does not fit as working. `one_line/worked` names this reading itself.
fn as_chain(line: &Line, rules: &Rules) -> Option<Rereading> {
    let (head, rest) = line.text.split_once('=')?;
    if !rest.trim_start_matches('=').contains('=') || line.text.contains([';', ',', '&']) {
        return None;
    }
    let start = head.chars().position(|symbol| !symbol.is_whitespace())?;
    let length = head.chars().skip(start).take_while(|&symbol| is_symbol(symbol, rules)).count();
    let reread = line.changed(|glyphs| {
        glyphs.insert(start + length, glyphs[start].with(')'));
        glyphs.insert(start, glyphs[start].with('('));
    })?;
    let taken = "read as a chain of equalities, since its words do not fit as working";
    Some(Rereading::of_equation(reread).taken(taken))
}
