//! Stacked sums and differences, and products that show no working.

use super::row::{Mark, Row, has_lone_small_x};
use crate::error::Result;
use crate::notation::printed::Measure;
use crate::puzzle::{Builder, Expr, Relation, Role, Sign};

/// What the stack as a whole says about each of its rows.
struct Operations<'a> {
    multiplies: bool,
    subtracts: bool,
    /// The first total that has more rows under it.
    subtotal: Option<&'a Row<'a>>,
}

/// Adds the rows to the puzzle, and returns the measure by which they line up, if any.
pub(super) fn read(rows: &[Row], builder: &mut Builder) -> Result<Option<Measure>> {
    let [_, middle @ .., total] = rows else { return Ok(None) };
    let operations = Operations {
        multiplies: middle.iter().any(|row| row.before == Some(Mark::Times)),
        subtracts: middle.iter().any(|row| row.before == Some(Mark::Minus)),
        subtotal: middle.iter().find(|row| is_marked_as_total(row)),
    };
    if !operations.multiplies && has_lone_small_x(rows, builder.rules()) {
        let note =
            "`x` is read as a letter; as a times sign it needs a space, and then its multiplier";
        builder.notes.push(note.into());
    }
    let last = rows.len() - 1;
    let mut terms: Vec<(Sign, Expr)> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let shown = row.word.register(builder, Role::Operand)?;
        let word = Expr::Word(shown.cells.clone());
        let is_total = index == last || (index > 0 && is_marked_as_total(row));
        if !is_total {
            let (sign, text) = operations.sign(row, index == 0)?;
            shown.write(text, &mut builder.one_line);
            terms.push((sign, word));
            continue;
        }
        if terms.len() < 2 || row.before.is_some_and(|mark| mark != Mark::Equals) {
            return Err(row.word.error("expected a total here, under at least two rows"));
        }
        let relation = Relation::equal(operations.combine(terms), word.clone());
        builder.require(relation).map_err(|error| row.word.line.locate(0, error))?;
        shown.write(" = ", &mut builder.one_line);
        // A subtotal is also the first term of the next equation.
        terms = vec![(Sign::Plus, word)];
        if index < last {
            builder.begin_statement();
            shown.write("", &mut builder.one_line);
        }
    }
    let operands = || rows[..last].iter().map(|row| &row.word);
    Ok(Measure::ALL.into_iter().find(|measure| measure.flush_right(&total.word, operands())))
}

fn is_marked_as_total(row: &Row) -> bool {
    row.under_rule || row.before == Some(Mark::Equals)
}

impl Operations<'_> {
    /// The sign of an operand, and what is written before it on one line.
    fn sign(&self, row: &Row, is_first: bool) -> Result<(Sign, &'static str)> {
        match row.before {
            None | Some(Mark::Plus) if is_first => Ok((Sign::Plus, "")),
            Some(Mark::Minus) if is_first && !self.multiplies => Ok((Sign::Minus, "-")),
            Some(Mark::Times) if !is_first => Ok((Sign::Plus, " * ")),
            _ if self.multiplies => Err(row.word.error("expected a times sign before this row")),
            Some(Mark::Plus) => Ok((Sign::Plus, " + ")),
            Some(Mark::Minus) => Ok((Sign::Minus, " - ")),
            Some(_) => Err(row.word.error("expected + or - before this row")),
            None => {
                self.check_is_plain_sum(row)?;
                Ok((Sign::Plus, " + "))
            }
        }
    }

    /// A row with no operator is added only where nothing else could be meant.
    fn check_is_plain_sum(&self, row: &Row) -> Result<()> {
        if let Some(subtotal) = self.subtotal {
            return Err(subtotal.word.error(
                "expected only the total under the rule of a sum; for a multiplication, put × \
                 and a space before the multiplier",
            ));
        }
        if self.subtracts {
            let why = "this row may be added or subtracted; put + or - before it";
            return Err(row.word.error(why));
        }
        Ok(())
    }

    fn combine(&self, terms: Vec<(Sign, Expr)>) -> Expr {
        if self.multiplies {
            Expr::Product(terms.into_iter().map(|(_, factor)| factor).collect())
        } else {
            Expr::Sum(terms)
        }
    }
}
