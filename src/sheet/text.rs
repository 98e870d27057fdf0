//! A sheet for a fixed-width font.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::document::{AnswerBox, Card, Document, Strip, UNFINISHED, harmless};
use super::figure::BlockKind;
use crate::explain::{self, Explanation};

const PAGE_WIDTH: usize = 78;
const MARGIN: usize = 4;
const LINES_FOR_WORKING: usize = 6;
const FIELD_WIDTH: usize = 5;

pub(super) fn write(document: &Document) -> String {
    let mut page = Page::default();
    if let Some(title) = &document.title {
        page.line(0, title);
        page.line(0, &"=".repeat(harmless(title).width().min(PAGE_WIDTH)));
        page.gap();
    }
    if let Some(instruction) = &document.instruction {
        page.line(0, &format!("Name: {}", "_".repeat(30)));
        page.paragraph(0, instruction);
    }
    for card in &document.cards {
        page.card(card);
        if document.instruction.is_some() {
            page.text += &"\n".repeat(LINES_FOR_WORKING);
        }
    }
    page.text
}

#[derive(Default)]
struct Page {
    text: String,
}

impl Page {
    fn line(&mut self, indent: usize, line: &str) {
        let line = " ".repeat(indent) + &harmless(line);
        self.text += line.trim_end();
        self.text.push('\n');
    }

    fn lines(&mut self, text: &str) {
        text.lines().for_each(|line| self.line(MARGIN, line));
    }

    fn paragraph(&mut self, indent: usize, text: &str) {
        for line in explain::wrapped(text, PAGE_WIDTH - indent) {
            self.line(indent, &line);
        }
    }

    /// One empty line, unless there is one already.
    fn gap(&mut self) {
        if !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    fn card(&mut self, card: &Card) {
        self.gap();
        let grade = card.grade.map(|grade| format!(" ({grade})")).unwrap_or_default();
        self.line(0, &format!("{}{grade}", card.heading));
        self.gap();
        for mut block in card.blocks.iter().cloned() {
            for cell in block.rows.iter_mut().flatten().filter(|cell| cell.is_empty_box()) {
                cell.text = "□".into();
            }
            match block.kind {
                BlockKind::Columns => self.lines(&block.to_string()),
                BlockKind::Line => self.paragraph(MARGIN, &block.to_string()),
            }
            self.gap();
        }
        for sentence in &card.sentences {
            self.paragraph(MARGIN, sentence.text());
        }
        card.strips.iter().for_each(|strip| self.strip(strip));
        card.steps.iter().for_each(|steps| self.explanation(steps));
    }

    fn strip(&mut self, strip: &Strip) {
        let padded = |text: String| {
            let padding = " ".repeat(FIELD_WIDTH.saturating_sub(text.width()));
            text + &padding
        };
        let above = |answer_box: &AnswerBox| match answer_box.above.as_str() {
            "" => " /".into(),
            text => format!(" {text}"),
        };
        let inside = |answer_box: &AnswerBox| match answer_box.inside.as_deref() {
            None => String::new(),
            Some("") => "___".into(),
            Some(digit) => format!("_{digit}_"),
        };
        for (index, row) in strip.rows((PAGE_WIDTH - MARGIN) / FIELD_WIDTH).iter().enumerate() {
            self.gap();
            if let (0, Some(caption)) = (index, strip.caption) {
                self.line(MARGIN, &format!("{caption}:"));
            }
            self.line(MARGIN, &row.iter().map(above).map(padded).join(""));
            self.line(MARGIN, &row.iter().map(inside).map(padded).join(""));
        }
    }

    fn explanation(&mut self, explanation: &Explanation) {
        self.gap();
        for sentence in &explanation.preface {
            self.paragraph(MARGIN, sentence);
        }
        self.gap();
        self.lines(&explain::text(&explain::lines(&explanation.steps), PAGE_WIDTH - MARGIN));
        if !explanation.complete {
            self.paragraph(MARGIN, UNFINISHED);
        }
    }
}
