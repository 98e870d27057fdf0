//! A sheet as one HTML file.
//!
//! Invariant: every text that comes from a user or a puzzle goes through `escaped`, and never into
//! an attribute.

use itertools::Itertools;

use super::document::{AnswerBox, Document, Sentence, UNFINISHED, escaped};
use super::figure::{BlockKind, Cell, Figure, Glyph};
use super::paper::{self, Band, Drawing, Placed, line_words};
use crate::explain::{self, Explanation};

const STYLE: &str = include_str!("sheet.css");
const FIGURE_STYLE: &str = include_str!("figure.css");

const DIVISION_BRACKET: &str = "M3 0Q11 5 3 10M3 0H10";
const RADICAL: &str = "M0 6.5L2.5 5.5L5.5 10L9 0H10";

pub(super) fn write(document: &Document) -> String {
    let name = escaped(document.heading());
    let mut body = format!("<h1 dir=\"auto\">{name}</h1>\n");
    if let Some(instruction) = &document.instruction {
        body += &element("p", "name", "Name:");
        body += &element("p", "instruction", &escaped(instruction));
    }
    body.extend(paper::bands(document).iter().map(band));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{name}</title>\n<style>\n{STYLE}{FIGURE_STYLE}</style>\n</head>\n<body>\n{body}</body>\n</html>\n"
    )
}

/// Its styles reach nothing else on the page that it is put in.
pub(super) fn fragment(figure: &Figure) -> String {
    let mut html = format!("<style>\n{FIGURE_STYLE}</style>\n");
    html.extend(figure.blocks.iter().map(|block| drawing(&Drawing::usual(block))));
    html.extend(figure.terms.iter().map(|term| left_to_right(term)));
    element("div", "", &html)
}

/// `content` is HTML already.
fn element(tag: &str, class: &str, content: &str) -> String {
    let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
    let end = if matches!(tag, "td" | "span" | "small") { "" } else { "\n" };
    format!("<{tag}{class}>{content}</{tag}>{end}")
}

/// A `div` that sets one length of the style sheet, in millimetres.
fn measured(class: &str, name: &str, length: f64, content: &str) -> String {
    format!("<div class=\"{class}\" style=\"--{name}:{length:.2}mm\">\n{content}</div>\n")
}

/// A browser would mirror Hebrew or Arabic letters, and the signs between them, but not the digits.
fn left_to_right(text: &str) -> String {
    left_to_right_html(&escaped(text))
}

fn left_to_right_html(html: &str) -> String {
    format!("<p><bdo dir=\"ltr\">{html}</bdo></p>\n")
}

fn band(band: &Band) -> String {
    let class = if band.starts_page { "band new-page" } else { "band" };
    let height = if band.is_too_tall() { 0.0 } else { band.height };
    let mut html = measured(class, "height", height, &band.cards.iter().map(card).join(""));
    html.extend(band.cards.iter().flat_map(|placed| &placed.card.steps).map(explanation));
    html
}

fn card(placed: &Placed) -> String {
    let grade = placed.card.grade.map(|grade| element("small", "", &grade.to_string()));
    let heading = format!("{} {}", escaped(&placed.card.heading), grade.unwrap_or_default());
    let mut html = element("h2", "", &heading);
    html.extend(placed.drawings.iter().map(drawing));
    html.extend(placed.card.sentences.iter().map(|sentence| match sentence {
        Sentence::OfPuzzle(text) => left_to_right(text),
        Sentence::Prose(text) => element("p", "", &escaped(text)),
    }));
    for (caption, rows) in &placed.strips {
        html.extend(caption.map(|caption| element("h3", "", caption)));
        let row = |row: &Vec<AnswerBox>| {
            measured("boxes", "box", placed.box_side, &row.iter().map(answer_box).join(""))
        };
        html.extend(rows.iter().map(row));
    }
    element("section", "", &html)
}

fn answer_box(answer_box: &AnswerBox) -> String {
    let mut parts = element("span", "", &escaped(&answer_box.above));
    parts
        .extend(answer_box.inside.iter().map(|inside| element("span", "inside", &escaped(inside))));
    element("span", "box", &parts)
}

fn drawing(Drawing { block, square, .. }: &Drawing) -> String {
    let drawn = match block.kind {
        BlockKind::Columns => {
            let row = |cells: &Vec<Cell>| element("tr", "", &cells.iter().map(table_cell).join(""));
            element("table", "", &block.rows.iter().map(row).join(""))
        }
        BlockKind::Line => {
            let word = |cells: &[Cell]| element("span", "word", &cells.iter().map(symbol).join(""));
            left_to_right_html(&line_words(block).map(word).join(""))
        }
    };
    measured("cryptarith", "cell", *square, &drawn)
}

fn symbol(cell: &Cell) -> String {
    match cell.glyph() {
        Glyph::Box(inside) => element("span", "blank", &escaped(inside)),
        Glyph::Text(text) => escaped(text),
    }
}

fn table_cell(cell: &Cell) -> String {
    let class = match (cell.sign_text(), cell.rule_above, cell.rule_below) {
        (Some(")"), ..) => return bracket(DIVISION_BRACKET, ""),
        (Some("√"), ..) => return bracket(RADICAL, ""),
        (Some("∛"), ..) => return bracket(RADICAL, "<sup>3</sup>"),
        (_, true, _) => "over",
        (_, _, true) => "under",
        _ => "",
    };
    element("td", class, symbol(cell).trim())
}

fn bracket(path: &str, index: &str) -> String {
    let drawing = format!(
        "<svg viewBox=\"0 0 10 10\" preserveAspectRatio=\"none\"><path d=\"{path}\"/></svg>"
    );
    element("td", "bracket", &(drawing + index))
}

fn explanation(explanation: &Explanation) -> String {
    let mut html: String = explanation.preface.iter().map(|text| left_to_right(text)).collect();
    html += &explain::html(&explain::lines(&explanation.steps));
    if !explanation.complete {
        html += &element("p", "", UNFINISHED);
    }
    element("div", "explanation", &html)
}
