//! A sheet as a LaTeX document, which needs only the base packages.
//!
//! Invariant: every text that comes from a user or a puzzle goes through `Writer::text`.

mod glyphs;

use std::collections::BTreeSet;
use std::fmt::Write;

use itertools::Itertools;

use super::document::{AnswerBox, Document, UNFINISHED, harmless};
use super::figure::{BlockKind, Cell, Glyph};
use super::paper::{self, Band, Drawing, PADDING, Placed, line_words};
use crate::explain::{self, Explanation, Table};
use crate::puzzle::Letter;

const PREAMBLE: &str = include_str!("preamble.tex");

pub(super) fn write(document: &Document) -> String {
    Writer::of(document).out
}

/// The symbols of the document that the base fonts lack.
pub(super) fn lacking(document: &Document) -> BTreeSet<Letter> {
    Writer::of(document).lacking
}

struct Writer {
    out: String,
    lacking: BTreeSet<Letter>,
}

impl Writer {
    fn of(document: &Document) -> Writer {
        let mut writer = Writer { out: PREAMBLE.into(), lacking: BTreeSet::new() };
        writer.out += "\n\\begin{document}\n";
        writer.command("sheettitle", &[document.heading()]);
        if let Some(instruction) = &document.instruction {
            writer.command("instruction", &[instruction]);
        }
        paper::bands(document).iter().for_each(|band| writer.band(band));
        writer.out += "\\end{document}\n";
        writer
    }

    fn text(&mut self, text: &str) -> String {
        let mut set = String::new();
        for symbol in Letter::split(&harmless(text)) {
            set += &glyphs::of(symbol).unwrap_or_else(|| {
                self.lacking.insert(symbol);
                glyphs::by_code_point(symbol)
            });
        }
        set
    }

    /// One of the preamble's commands, on a line of its own, with texts as its arguments.
    fn command(&mut self, name: &str, texts: &[&str]) {
        let arguments = texts.iter().map(|text| format!("{{{}}}", self.text(text))).join("");
        _ = writeln!(self.out, "\\{name}{arguments}");
    }

    fn band(&mut self, band: &Band) {
        self.out += if band.starts_page { "\n\\newpage\n" } else { "\n" };
        for (index, placed) in band.cards.iter().enumerate() {
            // A frame cannot be broken across pages.
            if band.is_too_tall() {
                self.card(placed);
                continue;
            }
            let [width, height] = [placed.width, band.height].map(|outer| outer - 2.0 * PADDING);
            self.out += if index > 0 { "\\hfill\n" } else { "" };
            _ = writeln!(self.out, "\\begin{{card}}{{{width:.1}mm}}{{{height:.1}mm}}");
            self.card(placed);
            self.out += "\\end{card}";
        }
        self.out += "\\bandgap\n";
        band.cards
            .iter()
            .flat_map(|placed| &placed.card.steps)
            .for_each(|steps| self.explanation(steps));
    }

    fn card(&mut self, placed: &Placed) {
        let grade = placed.card.grade.map(|grade| grade.to_string()).unwrap_or_default();
        self.command("cardheading", &[&placed.card.heading, &grade]);
        placed.drawings.iter().for_each(|drawing| self.drawing(drawing));
        for sentence in &placed.card.sentences {
            self.command("sentence", &[sentence.text()]);
        }
        for (caption, rows) in &placed.strips {
            caption.iter().for_each(|caption| self.command("stripcaption", &[caption]));
            for row in rows {
                let boxes = row.iter().map(|answer_box| self.answer_box(answer_box)).join("");
                _ = writeln!(self.out, "\\strip{{{:.1}mm}}{{{boxes}}}", placed.box_side);
            }
        }
    }

    fn answer_box(&mut self, AnswerBox { above, inside }: &AnswerBox) -> String {
        match inside {
            Some(inside) => format!("\\field{{{}}}{{{}}}", self.text(above), self.text(inside)),
            None => format!("\\nofield{{{}}}", self.text(above)),
        }
    }

    fn drawing(&mut self, Drawing { block, square, .. }: &Drawing) {
        let body = match block.kind {
            BlockKind::Columns => {
                let mut row = |row: &Vec<Cell>| row.iter().map(|cell| self.square(cell)).join("");
                block.rows.iter().map(|cells| format!("\\row{{{}}}", row(cells))).join("\n")
            }
            BlockKind::Line => {
                let mut word = |word: &[Cell]| word.iter().map(|cell| self.symbol(cell)).join("");
                line_words(block).map(|cells| format!("\\word{{{}}}", word(cells))).join("%\n")
            }
        };
        _ = writeln!(self.out, "\\begin{{squares}}{{{square:.2}mm}}\n{body}\n\\end{{squares}}");
    }

    fn symbol(&mut self, cell: &Cell) -> String {
        match cell.glyph() {
            Glyph::Box(inside) => format!("\\blank{{{}}}", self.text(inside)),
            Glyph::Text(text) => self.text(text),
        }
    }

    fn square(&mut self, cell: &Cell) -> String {
        let name = match (cell.sign_text(), cell.rule_above, cell.rule_below) {
            (Some(")"), ..) => return "\\divisionbracket".into(),
            (Some("√"), ..) => return "\\rootsign{}".into(),
            (Some("∛"), ..) => return "\\rootsign{3}".into(),
            (_, true, _) => "sqo",
            (_, _, true) => "squ",
            _ => "sq",
        };
        format!("\\{name}{{{}}}", self.symbol(cell).trim())
    }

    fn explanation(&mut self, explanation: &Explanation) {
        explanation.preface.iter().for_each(|text| self.command("sentence", &[text]));
        for line in explain::lines(&explanation.steps) {
            let depth = line.depth.to_string();
            self.command("step", &[&depth, &line.label, line.text]);
            line.table.iter().for_each(|table| self.table(&depth, table));
        }
        if !explanation.complete {
            self.command("sentence", &[UNFINISHED]);
        }
        self.out += "\\bigskip\n";
    }

    fn table(&mut self, depth: &str, table: &Table) {
        let grid = table.grid();
        let columns = "l|".repeat(grid[0].len());
        _ = writeln!(self.out, "\\tried{{{depth}}}{{|{columns}}}{{");
        for row in grid {
            // The braces keep a `[` or `*` from being taken as part of the `\\` before it.
            let cells = row.iter().map(|cell| format!("{{{}}}", self.text(cell))).join(" & ");
            _ = writeln!(self.out, "{cells} \\\\ \\hline");
        }
        self.out += "}\n";
    }
}
