//! Stacked puzzles: which layout the rows make, and what each row is in it.

use itertools::Itertools;

use super::columns::Measure;
use super::line::Line;
use super::row::{self, Mark, Row, Shape};
use super::stacked_sum;
use super::working::{self, Printed};
use crate::error::Result;
use crate::limits;
use crate::puzzle::worked::{Operation, Worked};
use crate::puzzle::{Builder, Rules, Template};

/// One way to read the rows.
struct Reading {
    builder: Builder,
    lines_up: bool,
}

pub(super) fn read(lines: &[Line], rules: &Rules) -> Result<Builder> {
    limits::STACKED_LINES.check(lines.len())?;
    let mut rows = rows(lines, rules)?;
    let attempt = |rows: &[Row]| reading(lines, rows, rules);
    // `x`, `X`, `*` and `V` have a place as an operator at the start of the second row, and a
    // times sign also in the rows that follow one.
    for index in 1..rows.len().max(1) - usize::from(rows.len() > 2) {
        let row = &rows[index];
        let has_place =
            index == 1 || (rows[index - 1].before == Some(Mark::Times) && !row.under_rule);
        let is_free = has_place && row.before.is_none() && rows.iter().all(|r| r.bracket.is_none());
        let Some((mark, rest)) = is_free.then(|| row.word.after_doubtful_mark()).flatten() else {
            break;
        };
        let apart = stands_apart(&rows, index, &rest);
        let mut with_operator = rows.clone();
        (with_operator[index].before, with_operator[index].word) = (Some(mark), rest);
        if apart && (index == 1 || mark == Mark::Times) {
            rows = with_operator;
        } else if index == 1 {
            return choose(attempt(&with_operator), attempt(&rows), &rows[1].word);
        } else {
            break;
        }
    }
    Ok(attempt(&rows)?.builder)
}

/// The rows that hold words, with each operator moved before the row that it applies to.
fn rows<'a>(lines: &'a [Line], rules: &Rules) -> Result<Vec<Row<'a>>> {
    let (mut rows, mut under_rule) = (Vec::<Row>::new(), false);
    for line in lines {
        match (row::shape(line, rules)?, rows.last_mut()) {
            (Shape::Row(row), _) => {
                rows.push(Row { under_rule: std::mem::take(&mut under_rule), ..*row })
            }
            (Shape::Rule(beside), last) => {
                under_rule = true;
                if let (Some(last), Some(_)) = (last, beside) {
                    last.after = last.after.or(beside);
                }
            }
        }
    }
    // A small `x` after a word, among capitals, is a times sign.
    if row::has_lone_small_x(&rows, rules) {
        for Row { word, after, .. } in rows.iter_mut().take(2).filter(|row| row.after.is_none()) {
            if let ([.., 'x'], [.., before, at]) = (&word.symbols[..], &word.at[..])
                && before + 1 < *at
            {
                (_, _, *after) = (word.symbols.pop(), word.at.pop(), Some(Mark::Times));
            }
        }
    }
    // After the first row an operator leads on to the next row; else it goes with its own.
    let leads_on = rows.first().is_some_and(|row| row.after.is_some());
    for index in 0..rows.len() {
        let Some(mark) = rows[index].after.take() else { continue };
        let target = index + usize::from(leads_on || mark == Mark::Equals);
        match rows.get_mut(target) {
            Some(row) if row.before.is_none() => row.before = Some(mark),
            _ => {
                return Err(rows[index]
                    .word
                    .error("the operator after this row applies to nothing"));
            }
        }
    }
    Ok(rows)
}

/// Whether the first symbol of a row is set off from `rest` more than letter spacing explains.
fn stands_apart(rows: &[Row], index: usize, rest: &Printed) -> bool {
    let word = &rows[index].word;
    let others =
        || rows.iter().enumerate().filter(|&(at, _)| at != index).map(|(_, row)| &row.word);
    // The root above a radical is spaced out even where the rest is not.
    let spacing = match rest.pitch() {
        Some(0) => others().filter_map(Printed::pitch).filter(|&pitch| pitch > 0).min(),
        own => own,
    };
    let mut symbols = others().chain([rest]).flat_map(|word| &word.symbols);
    let only_small_letter = word.symbols[0] == 'x' && !symbols.any(|symbol| symbol.is_lowercase());
    spacing != Some(rest.at[0] - word.at[0]) || only_small_letter
}

/// Picks between reading a symbol as an operator and as part of its word.
fn choose(operator: Result<Reading>, symbol: Result<Reading>, word: &Printed) -> Result<Builder> {
    let (operator, symbol) = match (operator, symbol) {
        (Ok(operator), Ok(symbol)) => (operator, symbol),
        (Ok(only), Err(_)) | (Err(_), Ok(only)) => return Ok(only.builder),
        (Err(error), Err(_)) => return Err(error),
    };
    if operator.lines_up != symbol.lines_up {
        return Ok(if operator.lines_up { operator.builder } else { symbol.builder });
    }
    Err(word.error(format!(
        "`{}` may be an operator, giving {}, or part of the row, giving {}; write × or √ for the \
         first, or + before the row for the second",
        word.symbols[0],
        operator.builder.one_line.text(),
        symbol.builder.one_line.text(),
    )))
}

fn reading(lines: &[Line], rows: &[Row], rules: &Rules) -> Result<Reading> {
    let mut builder = Builder::new(rules.clone())?;
    builder.layout =
        Some(Template::from_lines(lines.iter().map(|line| (line.number, &*line.text))));
    let worked = worked(rows)?;
    // Only a root sets its digits off in groups.
    if worked.as_ref().is_none_or(|worked| worked.operand.is_some()) {
        let divisors = rows.iter().flat_map(|row| &row.bracket).map(|(divisor, _)| divisor);
        let mut words = rows.iter().map(|row| &row.word).chain(divisors);
        if let Some(word) = words.find(|word| word.pitch().is_none()) {
            return Err(word.error(
                "expected one evenly spaced word in this row; a remark needs a # before it, and puzzles printed side by side must be separated",
            ));
        }
    }
    let order = match &worked {
        Some(worked) if worked.operation == Operation::Multiplication => {
            ", and the first partial product is taken to be the last digit's"
        }
        _ => "",
    };
    let measure = match worked {
        Some(worked) => add_worked(worked, &mut builder)?,
        None if rows.len() < 3 => {
            let why = "a stacked puzzle needs at least three rows, with no blank line among them";
            return Err(lines[0].refuse(why));
        }
        None => stacked_sum::read(rows, &mut builder)?,
    };
    if measure.is_none() {
        builder
            .notes
            .push(format!("the rows do not fit their columns, so indentation is ignored{order}"));
    }
    if let Some(layout) = &mut builder.layout {
        layout.by_width = measure.is_some_and(|measure| measure != Measure::CodePoints);
    }
    Ok(Reading { builder, lines_up: measure.is_some() })
}

fn add_worked(worked: Worked<Printed>, builder: &mut Builder) -> Result<Option<Measure>> {
    let multiplies = worked.operation == Operation::Multiplication;
    // People put a last remainder of 0 wherever they like.
    let loose_zero = !multiplies
        && worked.rows.len().is_multiple_of(2)
        && worked.rows.last().is_some_and(|row| row.symbols.iter().all(|&symbol| symbol == '0'));
    let placed = &worked.rows[..worked.rows.len() - usize::from(loose_zero)];
    let factors = || worked.operand.iter().chain([&worked.factor]).filter(|_| multiplies);
    let (measures, indents): (Vec<_>, Vec<_>) = Measure::ALL
        .into_iter()
        .filter(|measure| measure.flush_right(&worked.whole, factors()))
        .filter_map(|measure| Some((measure, measure.shifts(&worked.whole, placed)?)))
        .unzip();
    let unworked = worked.rows.is_empty().then_some(0);
    Ok(working::add(builder, worked, &indents)?.or(unworked).map(|index| measures[index]))
}

/// The worked layout that the rows make, or `None` if they are a sum or a plain product.
fn worked<'a>(rows: &[Row<'a>]) -> Result<Option<Worked<Printed<'a>>>> {
    let is_head = |row: &Row| row.bracket.is_some() || matches!(row.before, Some(Mark::Radical(_)));
    let Some((index, head)) = rows.iter().find_position(|row| is_head(row)) else {
        let [first, second, partial @ .., total] = rows else { return Ok(None) };
        if second.before != Some(Mark::Times)
            || partial.first().is_none_or(|r| r.before == second.before)
        {
            return Ok(None);
        }
        if let Some(row) = partial[1..].iter().find(|row| row.under_rule) {
            return Err(row.word.error("expected only the product under this rule"));
        }
        return Ok(Some(Worked {
            operation: Operation::Multiplication,
            operand: Some(word(first, None)?),
            factor: second.word.clone(),
            whole: word(total, Some(Mark::Equals))?,
            rows: partial.iter().map(|row| word(row, Some(Mark::Plus))).try_collect()?,
        }));
    };
    let (operand, beside) = head.bracket.clone().map_or((None, None), |(d, q)| (Some(d), q));
    let factor = match (&rows[..index], beside) {
        ([], Some(quotient)) => quotient,
        ([above], None) => word(above, None)?,
        ([], None) => return Err(head.word.error("expected the quotient or root above this row")),
        ([first, ..], _) => {
            return Err(first
                .word
                .error("expected just one quotient or root, and no row above it"));
        }
    };
    let operation = match (head.before, &operand) {
        (Some(Mark::Radical(stated)), None) => {
            Operation::Root(working::degree(stated, &head.word, &factor)?)
        }
        (None, Some(_)) => Operation::Division,
        _ => return Err(head.word.error("expected either a divisor or a radical before this row")),
    };
    let working = rows[index + 1..].iter().enumerate().map(|(index, row)| match index % 2 {
        0 => word(row, Some(Mark::Minus)),
        _ => word(row, Some(Mark::Equals)),
    });
    Ok(Some(Worked {
        operation,
        operand,
        factor,
        whole: head.word.clone(),
        rows: working.try_collect()?,
    }))
}

/// The word of a row that has no operator but perhaps `allowed`.
fn word<'a>(row: &Row<'a>, allowed: Option<Mark>) -> Result<Printed<'a>> {
    if row.bracket.is_some() || (row.before.is_some() && row.before != allowed) {
        return Err(row.word.error(match allowed {
            Some(Mark::Plus) => "expected a partial product in this row",
            Some(Mark::Minus) => "expected a row to subtract here",
            Some(_) => "expected a result in this row, with no operator",
            None => "expected no operator in this row",
        }));
    }
    Ok(row.word.clone())
}
