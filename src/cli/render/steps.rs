//! Steps for people: numbered, wrapped, and with each case set in under its step.

use cryptarith::explain::Step;
use unicode_width::UnicodeWidthStr;

use crate::cli::style::printable;

const LINE_WIDTH: usize = 100;
/// Text that is set in far still gets this much room.
const NARROWEST: usize = 50;

/// The sentences to read first, between blank lines.
pub fn preface(out: &mut String, sentences: &[String]) {
    out.push('\n');
    for sentence in sentences {
        paragraph(out, 0, "", sentence);
    }
    if !sentences.is_empty() {
        out.push('\n');
    }
}

pub fn numbered(out: &mut String, steps: &[Step]) {
    let width = steps.len().to_string().len();
    for (number, one) in (1..).zip(steps) {
        step(out, 0, &format!("{number:>width$}. "), one);
    }
}

pub fn step(out: &mut String, indent: usize, label: &str, shown: &Step) {
    paragraph(out, indent, label, &shown.text);
    let indent = indent + label.len();
    for case in &shown.cases {
        paragraph(out, indent, "", &case.text);
        for inner in &case.steps {
            step(out, indent + 2, "- ", inner);
        }
        let is_split_again =
            case.steps.last().is_some_and(|last| last.cases.iter().any(|one| one.holds));
        if !is_split_again {
            let outcome = if case.holds { "That gives a solution." } else { "This case fails." };
            paragraph(out, indent + 2, "", outcome);
        }
    }
}

/// Wraps `text` so that its lines start under each other, after the label.
fn paragraph(out: &mut String, indent: usize, label: &str, text: &str) {
    let margin = indent + label.len();
    let room = LINE_WIDTH.saturating_sub(margin).max(NARROWEST);
    *out += &" ".repeat(indent);
    *out += label;
    let mut used = 0;
    for phrase in phrases(&printable(text)) {
        if used > 0 && used + 1 + phrase.width() > room {
            out.push('\n');
            *out += &" ".repeat(margin);
            used = 0;
        } else if used > 0 {
            out.push(' ');
            used += 1;
        }
        *out += &phrase;
        used += phrase.width();
    }
    out.push('\n');
}

/// The words of a text, but with a short piece of arithmetic kept in one.
fn phrases(text: &str) -> Vec<String> {
    let is_sign = |word: &str| matches!(word, "+" | "-" | "×" | "=" | "<" | "≤");
    let mut phrases: Vec<String> = Vec::new();
    let mut follows_sign = false;
    for word in text.split(' ') {
        match phrases.last_mut() {
            Some(last) if (follows_sign || is_sign(word)) && last.width() < NARROWEST / 2 + 10 => {
                last.extend([" ", word]);
            }
            _ => phrases.push(word.into()),
        }
        follows_sign = is_sign(word);
    }
    phrases
}
