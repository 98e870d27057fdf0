//! Turns the layouts of a puzzle into cells.

use itertools::Itertools;

use super::lighting::Anchor;
use super::{Block, BlockKind, Cell, Figure};
use crate::puzzle::layout::{
    Columns, Content, Indent, Inline, Layout, Row, RowName, Spot, Square, Working,
};
use crate::puzzle::letter::digit_symbol;
use crate::puzzle::worked::{Operation, Placement, Worked};
use crate::puzzle::{self, Piece, Puzzle};
use crate::sheet::terms;

struct Typesetter<'a> {
    names: Vec<String>,
    /// Those of the solution, if that is what is set.
    digits: Option<&'a [u8]>,
    blocks: Vec<Block>,
    anchors: Vec<Anchor>,
}

/// The figure of a puzzle or, with `digits`, of its solution.
pub(super) fn figure(puzzle: &Puzzle, digits: Option<&[u8]>) -> Figure {
    let names = puzzle.model().names();
    let mut setter = Typesetter { names, digits, blocks: Vec::new(), anchors: Vec::new() };
    let mut workings = 0;
    for layout in puzzle.layouts() {
        let equations = layout.equations();
        let in_equation = |spot: Spot| Anchor::in_equations(vec![equations.clone()], spot.place);
        match &layout {
            Layout::Sum(sum) => setter.set_columns(Columns::of_sum(sum), in_equation),
            Layout::Grid(grid) => setter.set_columns(Columns::of_grid(grid), Anchor::in_grid),
            Layout::Worked(Working { worked, .. }) if worked.rows.is_empty() => {
                setter.set_columns(Columns::of_working(worked, &[]), in_equation);
            }
            Layout::Worked(working) => {
                workings += 1;
                setter.set_working(working);
            }
            Layout::Line(line) => setter.set_line(line),
        }
        if let (Layout::Sum(_), Some(block)) = (layout, setter.blocks.last_mut()) {
            block.is_sum = true;
        }
    }
    if workings > 1 {
        // A site does not say which of them its rows are in.
        setter.anchors.iter_mut().for_each(|anchor| anchor.row = None);
    }
    Figure { blocks: setter.blocks, terms: terms::of_figure(puzzle), anchors: setter.anchors }
}

impl Typesetter<'_> {
    fn set_working(&mut self, Working { worked, indent, line }: &Working) {
        let placement = match indent {
            Indent::Placed(placement) => placement.clone(),
            Indent::Padded => Vec::new(),
            // To indent the rows would show which digits are 0, and that is for the solver to find.
            Indent::Open => match self.digits.and_then(|digits| placement(worked, digits)) {
                Some(placement) => placement,
                None => return self.set_line(line),
            },
        };
        let shifts = worked.shifts(&placement);
        let rows_per_step = if worked.operation == Operation::Multiplication { 1 } else { 2 };
        self.set_columns(Columns::of_working(worked, &shifts), |Spot { row, place }| {
            let step = placement.iter().position(|&own| own == place && row == RowName::Factor);
            Anchor {
                row: Some(row),
                gives_row: step.map(|step| step * rows_per_step),
                place: place + 1,
                shift: if let RowName::Working(index) = row { shifts[index] } else { 0 },
                ..Anchor::default()
            }
        });
    }

    fn cell(&self, (symbol, slot): Piece) -> Cell {
        let unknown = slot.map(usize::from);
        let digit = self.digits.zip(unknown).map(|(digits, unknown)| digit_symbol(digits[unknown]));
        Cell {
            text: digit.map_or(symbol.into(), String::from),
            name: unknown.map(|unknown| self.names[unknown].clone()),
            rule_above: false,
            rule_below: false,
            is_box: unknown.is_some() && (symbol == '?' || symbol == '□'),
        }
    }

    fn set_columns(&mut self, Columns(squares): Columns, anchor_at: impl Fn(Spot) -> Anchor) {
        let mut cell = |&Square { content, rule_above, rule_below }: &Square| {
            let (piece, anchor) = match content {
                Content::Sign(sign) => ((sign.into(), None), Anchor::default()),
                Content::Symbol(symbol, spot) => {
                    ((symbol.shown, symbol.cell.unknown()), anchor_at(spot))
                }
            };
            self.anchors.push(anchor);
            Cell { rule_above, rule_below, ..self.cell(piece) }
        };
        let rows = squares.iter().map(|row| row.iter().map(&mut cell).collect()).collect();
        self.blocks.push(Block { kind: BlockKind::Columns, rows, is_sum: false });
    }

    fn set_line(&mut self, Inline { pieces, equations }: &Inline) {
        let is_in_word = |(symbol, slot): &Piece| slot.is_some() || symbol.first().is_ascii_digit();
        for run in pieces.chunk_by(|left, right| is_in_word(left) && is_in_word(right)) {
            self.anchors.extend((0..run.len()).rev().map(|place| match is_in_word(&run[0]) {
                true => Anchor::in_equations(vec![equations.clone()], place),
                false => Anchor::default(),
            }));
        }
        let row = pieces.iter().map(|&piece| self.cell(piece)).collect();
        self.blocks.push(Block { kind: BlockKind::Line, rows: vec![row], is_sum: false });
    }
}

/// Either every digit of the factor has a step, or just those that are not 0.
fn placement(worked: &Worked<Row>, digits: &[u8]) -> Option<Placement> {
    let is_zero = |cell: puzzle::Cell| match cell {
        puzzle::Cell::Digit(digit) => digit == 0,
        puzzle::Cell::Unknown(unknown) => digits[usize::from(unknown)] == 0,
    };
    let places = worked.factor.iter().rev();
    let mut placement = places.positions(|symbol| !is_zero(symbol.cell)).collect_vec();
    if worked.steps() == worked.factor.len() {
        placement = (0..worked.factor.len()).collect();
    }
    if worked.operation != Operation::Multiplication {
        placement.reverse();
    }
    Some(placement).filter(|placement| placement.len() == worked.steps())
}
