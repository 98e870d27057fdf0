//! What the builder records of each statement, and the layouts that this gives.

use std::ops::Range;

use itertools::Itertools;

use super::{Grid, Inline, Layout, Row, Sum, Symbol, Working};
use crate::puzzle::letter::digit_symbol;
use crate::puzzle::worked::{Operation, Placement, Worked};
use crate::puzzle::{Cell, Comparison, Expr, Letter, Piece, Puzzle, Relation, Sign, Word};

/// What joins two statements on one line.
pub(crate) const JOINER: &str = " && ";

/// One equation, chain, condition or worked layout of a puzzle's text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Statement {
    /// The byte of the one line at which it starts.
    pub start: usize,
    /// What it adds to `Model::relations`.
    pub relations: Range<usize>,
    pub working: Option<Box<RowsOfWorking>>,
}

/// A statement that has rows of working, in the order in which they were typed.
#[derive(Clone, Debug)]
pub(crate) struct RowsOfWorking {
    pub worked: Worked,
    pub indent: Indent,
}

/// Where the rows of a working stand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Indent {
    Placed(Placement),
    /// Flush right, since partial products may end in zeros that pad them.
    Padded,
    /// The puzzle does not say. Only a solution can tell which digits of the factor have no row.
    Open,
}

impl Puzzle {
    /// The layout of each statement, in order. The six equations of a grid have one between them.
    pub(crate) fn layouts(&self) -> Vec<Layout> {
        let statements = &self.0.statements;
        let ends = statements.iter().skip(1).map(|next| next.start - JOINER.len());
        let mut all = Vec::new();
        let mut equations = 0;
        for (statement, end) in statements.iter().zip(ends.chain([self.one_line().len()])) {
            let relations = &self.model().relations[statement.relations.clone()];
            let first = equations + 1;
            equations += relations.iter().filter(|relation| !relation.is_working()).count();
            let pieces = self.one_line().pieces(statement.start..end);
            let line = Inline { pieces, equations: first..equations + 1 };
            all.push(Stated { statement, relations, line });
        }
        let grid = all.first_chunk().and_then(grid);
        let in_grid = if grid.is_some() { 6 } else { 0 };
        let others = all.into_iter().skip(in_grid).map(Stated::into_layout);
        grid.map(|grid| Layout::Grid(grid.into())).into_iter().chain(others).collect()
    }

    /// Whether it is one equation in which words are added or subtracted, and nothing else, with at
    /// most `most_words` words of at most `longest` symbols.
    #[doc(hidden)]
    pub fn is_sum_within(&self, most_words: usize, longest: usize) -> bool {
        let mut lengths = Vec::new();
        // The model is asked first, since the layout of a large sum takes much room.
        self.model().as_sum(|_, word| lengths.push(word.len()))
            && lengths.len() <= most_words
            && lengths.iter().all(|&length| length <= longest)
            && matches!(self.layouts()[..], [Layout::Sum(_)])
    }
}

/// A statement, with its relations and its part of the one line.
struct Stated<'a> {
    statement: &'a Statement,
    relations: &'a [Relation],
    line: Inline,
}

/// An equation of whole words: the first, the others with their operators, and the result.
struct Plain {
    first: Row,
    rest: Vec<(char, Row)>,
    result: Row,
}

impl Stated<'_> {
    fn into_layout(self) -> Layout {
        if let Some(working) = &self.statement.working {
            let symbols = self.symbols_of_unknowns();
            let row = |word: &Word| {
                let unknown = |index| symbols.iter().find(|&&(_, own)| own == index);
                word.iter().map(|&cell| symbol(cell, |index| Some(unknown(index)?.0))).collect()
            };
            let (worked, indent) = (working.worked.map(row), working.indent.clone());
            return Layout::Worked(Working { worked, indent, line: self.line });
        }
        let Some(Plain { first, mut rest, result }) = self.plain() else {
            return Layout::Line(self.line);
        };
        if rest.iter().all(|(operator, _)| matches!(operator, '+' | '-')) {
            let sign = |operator| if operator == '+' { Sign::Plus } else { Sign::Minus };
            let rest = rest.into_iter().map(|(operator, row)| (sign(operator), row));
            let terms = [(Sign::Plus, first)].into_iter().chain(rest).collect();
            return Layout::Sum(Sum { terms, total: result, equation: self.line.equations.start });
        }
        let (Some(('×', factor)), []) = (rest.pop(), &rest[..]) else {
            return Layout::Line(self.line);
        };
        let operation = Operation::Multiplication;
        let worked =
            Worked { operation, operand: Some(first), factor, whole: result, rows: Vec::new() };
        Layout::Worked(Working { worked, indent: Indent::Placed(Vec::new()), line: self.line })
    }

    fn symbols_of_unknowns(&self) -> Vec<(Letter, u16)> {
        let unknowns =
            self.line.pieces.iter().filter_map(|&(shown, slot): &Piece| Some((shown, slot?)));
        unknowns.unique_by(|&(_, index)| index).collect()
    }

    fn plain(&self) -> Option<Plain> {
        let [Relation { left, comparison: Comparison::Equal, right, .. }] = self.relations else {
            return None;
        };
        let operands: Vec<(char, &Expr)> = match left {
            Expr::Sum(terms) if terms.first()?.0 == Sign::Plus => {
                terms.iter().map(|(sign, term)| (sign.symbol(), term)).collect()
            }
            Expr::Product(factors) => factors.iter().map(|factor| ('×', factor)).collect(),
            Expr::Divide(dividend, divisor) => vec![('÷', dividend), ('÷', divisor)],
            _ => return None,
        };
        // Each unknown is shown as it was typed in that place, which may be in either case.
        let mut typed = self.line.pieces.iter().filter(|(_, slot)| slot.is_some());
        let mut is_as_typed = true;
        let mut row = |expr: &Expr| -> Option<Row> {
            let Expr::Word(word) = expr else { return None };
            let mut next = |index| {
                let piece = typed.next().filter(|piece| piece.1 == Some(index));
                is_as_typed &= piece.is_some();
                Some(piece?.0)
            };
            Some(word.iter().map(|&cell| symbol(cell, &mut next)).collect())
        };
        let ((_, first), rest @ [_, ..]) = operands.split_first()? else { return None };
        let first = row(first)?;
        let rest =
            rest.iter().map(|&(sign, expr)| Some((sign, row(expr)?))).collect::<Option<_>>()?;
        let result = row(right)?;
        (is_as_typed && typed.next().is_none()).then_some(Plain { first, rest, result })
    }
}

fn symbol(cell: Cell, mut shown_for: impl FnMut(u16) -> Option<Letter>) -> Symbol {
    let shown = match cell {
        Cell::Digit(digit) => digit_symbol(digit).into(),
        Cell::Unknown(index) => shown_for(index).unwrap_or('?'.into()),
    };
    Symbol { shown, cell }
}

/// Six equations, of which the last three run down the words of the first three.
fn grid(all: &[Stated; 6]) -> Option<Grid> {
    let mut words = Vec::new();
    let mut signs = Vec::new();
    for stated in all {
        let Plain { first, rest, result } = stated.plain()?;
        let [(sign, second)] = rest.try_into().ok()?;
        words.push([first, second, result]);
        signs.push(sign);
    }
    let mut crossings = (0..3).cartesian_product(0..3);
    if !crossings.all(|(row, column)| words[row][column] == words[3 + column][row]) {
        return None;
    }
    words.truncate(3);
    Some(Grid {
        words: words.try_into().ok()?,
        row_signs: *signs.first_chunk()?,
        column_signs: *signs.last_chunk()?,
    })
}
