//! A sheet as a Word document: tables for the cards, and tables in those for figures and boxes.

mod xml;

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use itertools::Itertools;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::document::{AnswerBox, Document, Sentence, UNFINISHED};
use super::figure::{BlockKind, Cell, Glyph};
use super::paper::{self, Band, Drawing, GAP, PADDING, PAGE_WIDTH, Placed};
use crate::error::{Error, Result};
use crate::explain::{self, Explanation, Table};
use xml::{Edge, SIDES, cell, paragraph, row, run, sized_run, spacer, table, twips};

/// Word refuses a wider table.
const MOST_COLUMNS: usize = 63;
/// The size of a figure's font, as a share of its square.
const FONT_IN_SQUARE: f64 = 0.62;

pub(super) fn write(document: &Document) -> Result<Vec<u8>> {
    let mut body = paragraph("Title", "", &run(document.heading()));
    if let Some(instruction) = &document.instruction {
        body += &paragraph("Name", "", &run(&format!("Name: {}", "_".repeat(45))));
        body += &paragraph("Normal", "", &run(instruction));
    }
    body.extend(paper::bands(document).iter().map(band));
    // A table cannot end a document.
    body += &spacer(0.1, false);
    packed(&xml::parts(&body)).map_err(|cause| Error::io("pack the Word document", cause))
}

/// The archive has no dates of its own, so the same sheet always gives the same bytes.
fn packed(parts: &[(&str, String)]) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, contents) in parts {
        let (mut entry, counter) =
            archive.new_file(name).compression_method(CompressionMethod::DEFLATE).start()?;
        let mut writer = counter.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(contents.as_bytes())?;
        let (encoder, sizes) = writer.finish()?;
        encoder.finish()?;
        entry.finish(sizes)?;
    }
    archive.finish()
}

/// Word would mirror a run of Hebrew or Arabic letters, so a left-to-right mark follows each.
fn left_to_right(text: &str) -> String {
    let runs_leftward = |symbol| matches!(symbol, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FEFC}');
    let runs = text.split_inclusive(runs_leftward).map(run);
    runs.collect_vec().join(xml::LEFT_TO_RIGHT_MARK)
}

fn band(band: &Band) -> String {
    let frame = SIDES.map(|side| (side, Edge::Faint));
    let cards = band.cards.iter().map(|placed| cell(placed.width, &frame, "top", &card(placed)));
    let between = cell(GAP, &[], "top", &spacer(0.1, false));
    let widths = band.cards.iter().flat_map(|placed| [GAP, placed.width]).skip(1).collect_vec();
    let cards =
        row(band.height, "atLeast", !band.is_too_tall(), &cards.collect_vec().join(&between));
    let mut xml = spacer(GAP, band.starts_page) + &table(&widths, 0.0, 0.0, &cards);
    xml.extend(band.cards.iter().flat_map(|placed| &placed.card.steps).map(explanation));
    xml
}

fn card(placed: &Placed) -> String {
    let grade = placed.card.grade.map(|grade| xml::styled_run("Grade", &format!(" {grade}")));
    let mut xml =
        paragraph("Heading2", "", &(run(&placed.card.heading) + &grade.unwrap_or_default()));
    for one in &placed.drawings {
        xml += &(drawing(one) + &spacer(2.0, false));
    }
    xml.extend(placed.card.sentences.iter().map(|sentence| match sentence {
        Sentence::OfPuzzle(text) => paragraph("Card", "", &left_to_right(text)),
        Sentence::Prose(text) => paragraph("Card", "", &run(text)),
    }));
    for (caption, rows) in &placed.strips {
        xml.extend(caption.map(|caption| paragraph("Heading3", "", &run(caption))));
        xml.extend(rows.iter().map(|boxes| strip(boxes, placed.box_side) + &spacer(1.0, false)));
    }
    xml
}

fn centred(side: f64, edges: &[(&str, Edge)], runs: &str) -> String {
    cell(side, edges, "center", &paragraph("Square", "", runs))
}

fn strip(boxes: &[AnswerBox], side: f64) -> String {
    let above = boxes.iter().map(|answer_box| centred(side, &[], &run(&answer_box.above))).join("");
    let boxed = |answer_box: &AnswerBox| match &answer_box.inside {
        Some(inside) => {
            centred(side, &SIDES.map(|side| (side, Edge::Thin)), &sized_run(inside, 5.0))
        }
        None => centred(side, &[], ""),
    };
    let rows = row(4.6, "exact", true, &above)
        + &row(side, "exact", true, &boxes.iter().map(boxed).join(""));
    table(&vec![side; boxes.len()], PADDING, 0.0, &rows)
}

fn drawing(Drawing { block, square, .. }: &Drawing) -> String {
    let font = square * FONT_IN_SQUARE;
    let columns = block.rows[0].len();
    if block.kind == BlockKind::Line {
        let symbol = |cell: &Cell| match cell.glyph() {
            Glyph::Box("") => sized_run("□", *square),
            Glyph::Box(text) | Glyph::Text(text) if text.is_ascii() => sized_run(text, font),
            Glyph::Box(text) | Glyph::Text(text) => sized_run(text, font) + xml::LEFT_TO_RIGHT_MARK,
        };
        return paragraph("Figure", "", &block.rows[0].iter().map(symbol).join(""));
    }
    if columns > MOST_COLUMNS {
        return block
            .to_string()
            .lines()
            .map(|line| paragraph("Figure", "", &sized_run(line, *square)))
            .join("");
    }
    let cells = |cells: &Vec<Cell>| cells.iter().map(|cell| figure_cell(cell, *square)).join("");
    let rows = block.rows.iter().map(|one| row(*square, "exact", true, &cells(one))).join("");
    table(&vec![*square; columns], PADDING, 0.0, &rows)
}

fn figure_cell(cell: &Cell, square: f64) -> String {
    let (Glyph::Box(text) | Glyph::Text(text)) = cell.glyph();
    let edge = |side| match side {
        "top" if cell.rule_above => Some((side, Edge::Thick)),
        "bottom" if cell.rule_below => Some((side, Edge::Thick)),
        _ => cell.is_box.then_some((side, Edge::Thin)),
    };
    let is_bracket = matches!(cell.sign_text(), Some(")" | "√" | "∛"));
    let runs = sized_run(text.trim(), square * if is_bracket { 0.85 } else { FONT_IN_SQUARE });
    let edges = SIDES.into_iter().filter_map(edge).collect_vec();
    xml::cell(
        square,
        &edges,
        "center",
        &paragraph(if is_bracket { "Bracket" } else { "Square" }, "", &runs),
    )
}

fn explanation(explanation: &Explanation) -> String {
    let mut xml = spacer(GAP, false);
    xml.extend(
        explanation.preface.iter().map(|text| paragraph("Normal", "", &left_to_right(text))),
    );
    for line in explain::lines(&explanation.steps) {
        let indent = 9.0 + 6.0 * line.depth.min(12) as f64;
        let hanging = format!(r#"<w:ind w:left="{}" w:hanging="{}"/>"#, twips(indent), twips(7.0));
        xml += &paragraph(
            "Step",
            &hanging,
            &(run(&line.label) + xml::TAB + &left_to_right(line.text)),
        );
        xml.extend(line.table.map(|table| tried(table, indent) + &spacer(1.0, false)));
    }
    if !explanation.complete {
        xml += &paragraph("Normal", "", &run(UNFINISHED));
    }
    xml
}

fn tried(tried: &Table, indent: f64) -> String {
    let grid = tried.grid();
    let longest =
        |column: usize| grid.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let wanted = (0..grid[0].len()).map(|column| 5.0 + 2.1 * longest(column) as f64).collect_vec();
    let squeeze = ((PAGE_WIDTH - indent) / wanted.iter().sum::<f64>()).min(1.0);
    let widths = wanted.iter().map(|width| width * squeeze).collect_vec();
    let entry = |(text, &width): (&&str, &f64)| {
        cell(
            width,
            &SIDES.map(|side| (side, Edge::Faint)),
            "center",
            &paragraph("Normal", "", &left_to_right(text)),
        )
    };
    let rows = grid
        .iter()
        .map(|texts| row(5.0, "atLeast", true, &texts.iter().zip(&widths).map(entry).join("")));
    table(&widths, indent, 1.5, &rows.collect::<String>())
}
