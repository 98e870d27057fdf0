//! Steps as a flat list of lines, and those lines as plain text and as HTML.
//!
//! Every front end shows steps through this list, so none of them walks the tree of cases.

use std::fmt::Write;

use itertools::Itertools;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Case, Step, Table};

/// Text that is set in far still gets this much room.
const NARROWEST: usize = 50;
/// How far each case is set in, in plain text.
const INDENT: usize = 4;

/// One paragraph of an argument: a step, or the start or end of a case.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Line<'a> {
    /// How many cases it is inside. The start and the end of a case are inside it.
    pub depth: usize,
    /// `3.` for the third step, `-` for a step in a case, and empty for its start or end.
    pub label: String,
    /// Its sentences.
    pub text: &'a str,
    /// What it tries, to be shown after the text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<&'a Table>,
    #[serde(skip)]
    pub(crate) kind: LineKind<'a>,
}

impl<'a> Line<'a> {
    /// A line that is no step, such as a sentence of a preface.
    pub fn plain(text: &'a str) -> Line<'a> {
        Line { depth: 0, label: String::new(), text, table: None, kind: LineKind::Remark }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum LineKind<'a> {
    Step(&'a Step),
    CaseStart(&'a Case),
    /// The end of a case, or a sentence outside the steps.
    Remark,
}

/// The steps and all their cases, in the order in which they are read.
pub fn lines<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for (number, step) in (1..).zip(steps) {
        unfold(step, 0, format!("{number}."), &mut lines);
    }
    lines
}

fn unfold<'a>(step: &'a Step, depth: usize, label: String, lines: &mut Vec<Line<'a>>) {
    let table = step.table.as_ref();
    lines.push(Line { depth, label, text: &step.text, table, kind: LineKind::Step(step) });
    let depth = depth + 1;
    let plain = |text, kind| Line { depth, kind, ..Line::plain(text) };
    for case in &step.cases {
        lines.push(plain(&case.text, LineKind::CaseStart(case)));
        for inner in &case.steps {
            unfold(inner, depth, "-".into(), lines);
        }
        lines.extend(case.outcome.as_deref().map(|outcome| plain(outcome, LineKind::Remark)));
    }
}

/// The lines for a fixed-width font, wrapped to `width` columns. Tables are not wrapped.
pub fn text(lines: &[Line], width: usize) -> String {
    let numbers = lines.iter().filter(|line| line.depth == 0).map(|line| line.label.len());
    let margin = numbers.max().filter(|&widest| widest > 0).map_or(0, |widest| widest + 1);
    let mut out = String::new();
    for line in lines {
        let indent = margin + INDENT * line.depth;
        let (indent, label) = match line.kind {
            LineKind::CaseStart(_) => (indent - INDENT, ""),
            LineKind::Remark => (indent.saturating_sub(INDENT / 2), ""),
            LineKind::Step(_) => (indent, line.label.as_str()),
        };
        let mut start = if label.is_empty() { String::new() } else { format!("{label} ") };
        for row in wrapped(line.text, width.saturating_sub(indent).max(NARROWEST)) {
            _ = writeln!(out, "{start:>indent$}{row}");
            start.clear();
        }
        for row in line.table.iter().flat_map(|table| aligned(table)) {
            _ = writeln!(out, "{:indent$}  {}", "", row.trim_end());
        }
    }
    out
}

/// Breaks a text into rows at its spaces, but not inside a short piece of arithmetic.
pub(crate) fn wrapped(text: &str, room: usize) -> Vec<String> {
    let is_sign = |word: &str| matches!(word, "+" | "-" | "×" | "÷" | "=" | "<" | "≤");
    let mut phrases: Vec<String> = Vec::new();
    let mut follows_sign = false;
    for word in text.split(' ') {
        match phrases.last_mut() {
            Some(last) if (follows_sign || is_sign(word)) && last.width() < room / 2 => {
                last.extend([" ", word]);
            }
            _ => phrases.push(word.into()),
        }
        follows_sign = is_sign(word);
    }
    let mut rows: Vec<String> = Vec::new();
    for phrase in phrases {
        match rows.last_mut() {
            Some(row) if row.width() + 1 + phrase.width() <= room => row.extend([" ", &phrase]),
            _ => rows.push(phrase),
        }
    }
    rows
}

fn aligned(table: &Table) -> Vec<String> {
    let grid = table.grid();
    let width = |column: usize| grid.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let padded = |(column, cell): (usize, &&str)| {
        format!("{cell}{}", " ".repeat(width(column) - cell.width()))
    };
    let mut rows =
        grid.iter().map(|row| row.iter().enumerate().map(padded).join(" | ")).collect_vec();
    rows.insert(1, (0..grid[0].len()).map(|column| "-".repeat(width(column))).join("-+-"));
    rows
}

/// The lines as one HTML element of class `steps`. It has no script, and needs no style sheet.
pub fn html(lines: &[Line]) -> String {
    let mut out = String::from("<div class=\"steps\">\n");
    for line in lines {
        let (class, indent) = match line.kind {
            LineKind::Step(_) => ("step", 2 * line.depth + 2),
            LineKind::CaseStart(_) => ("case", 2 * line.depth),
            LineKind::Remark => ("outcome", 2 * line.depth + 1),
        };
        _ = write!(out, "<div class=\"{class}\" style=\"margin:.3em 0 .3em {indent}em\">");
        if !line.label.is_empty() {
            let style = "display:inline-block;width:3em;margin-left:-3.3em;text-align:right";
            _ = write!(out, "<span style=\"{style}\">{}</span> ", escaped(&line.label));
        }
        out += &escaped(line.text);
        out.extend(line.table.map(html_table));
        out += "</div>\n";
    }
    out + "</div>\n"
}

fn html_table(table: &Table) -> String {
    let mut out = String::from("\n<table style=\"border-collapse:collapse;margin:.3em 0\">\n");
    let style = "border:1px solid #999;padding:0 .5em;text-align:left";
    for (index, row) in table.grid().iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        let cell = |cell: &&str| format!("<{tag} style=\"{style}\">{}</{tag}>", escaped(cell));
        _ = writeln!(out, "<tr>{}</tr>", row.iter().map(cell).join(""));
    }
    out + "</table>"
}

/// A text as the content of an element of HTML or XML.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
