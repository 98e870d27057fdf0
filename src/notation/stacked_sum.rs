//! Stacked sums and differences, and products that show no working.

use super::columns::Measure;
use super::row::{Mark, Row, has_lone_small_x};
use crate::error::Result;
use crate::puzzle::{Builder, Expr, Relation, Role, Sign};

/// Adds the rows to the puzzle, and returns the measure by which they line up, if any.
pub(super) fn read(rows: &[Row], builder: &mut Builder) -> Result<Option<Measure>> {
    let [first, operands @ .., total] = rows else { return Ok(None) };
    let is_total = |index: usize| {
        let row = &rows[index];
        index > 0 && (index + 1 == rows.len() || row.under_rule || row.before == Some(Mark::Equals))
    };
    let has = |mark| operands.iter().any(|row| row.before == Some(mark));
    let subtotal = (1..rows.len() - 1).find(|&index| is_total(index));
    let (multiplies, subtracts) = (has(Mark::Times), has(Mark::Minus));
    if !multiplies && has_lone_small_x(rows, builder.rules()) {
        builder.notes.push(
            "`x` is read as a letter; as a times sign it needs a space, and then its multiplier"
                .into(),
        );
    }
    let mut terms: Vec<(Sign, Expr)> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let shown = row.word.register(builder, Role::Operand)?;
        let word = Expr::Word(shown.cells.clone());
        if is_total(index) {
            if terms.len() < 2 || row.before.is_some_and(|mark| mark != Mark::Equals) {
                return Err(row.word.error("expected a total here, under at least two rows"));
            }
            let left = match multiplies {
                true => Expr::Product(terms.drain(..).map(|(_, factor)| factor).collect()),
                false => Expr::Sum(std::mem::take(&mut terms)),
            };
            let relation = Relation::equal(left, word.clone());
            builder.require(relation).map_err(|error| row.word.line.locate(0, error))?;
            shown.write(" = ", &mut builder.one_line);
            if index + 1 < rows.len() {
                shown.write(" && ", &mut builder.one_line);
            }
            terms.push((Sign::Plus, word));
            continue;
        }
        let (sign, text) = match (index, row.before, subtotal) {
            (0, None | Some(Mark::Plus), _) => (Sign::Plus, ""),
            (0, Some(Mark::Minus), _) if !multiplies => (Sign::Minus, "-"),
            (1.., Some(Mark::Times), _) => (Sign::Plus, " * "),
            _ if multiplies => return Err(row.word.error("expected a times sign before this row")),
            (_, Some(Mark::Plus), _) => (Sign::Plus, " + "),
            (_, Some(Mark::Minus), _) => (Sign::Minus, " - "),
            (_, Some(_), _) => return Err(row.word.error("expected + or - before this row")),
            (_, None, Some(subtotal)) => {
                return Err(rows[subtotal].word.error(
                    "expected only the total under the rule of a sum; for a multiplication, put × \
                     and a space before the multiplier",
                ));
            }
            (_, None, _) if subtracts => {
                return Err(row
                    .word
                    .error("this row may be added or subtracted; put + or - before it"));
            }
            (_, None, None) => (Sign::Plus, " + "),
        };
        shown.write(text, &mut builder.one_line);
        terms.push((sign, word));
    }
    let words = || [first].into_iter().chain(operands).map(|row| &row.word);
    Ok(Measure::ALL.into_iter().find(|measure| measure.flush_right(&total.word, words())))
}
